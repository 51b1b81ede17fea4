"""The one list of the kinds of record. Every other list is derived from it."""

from typing import get_args

from rules.base.record import Named, Record, stored_tag
from rules.records import (
    chase,
    doubts,
    groups,
    populations,
    rulings,
    search,
    story,
    travel,
    unfinished,
    world,
)
from rules.records.conditions import Condition, WeatherSetting
from rules.records.map import HexMap, Site
from rules.records.patches import Patch
from rules.records.schedule import Tick
from rules.records.supplies import SupplyChange

AnyRecord = (
    world.Title
    | world.WorldDay
    | world.CalendarInUse
    | world.ActiveParties
    | story.Evening
    | world.Region
    | world.Creature
    | world.Stock
    | populations.PopulationFact
    | world.Party
    | groups.PartyDay
    | groups.PartyChange
    | SupplyChange
    | travel.Journey
    | travel.HexStep
    | travel.Reveal
    | world.Raid
    | world.Note
    | world.Reminder
    | world.Table
    | rulings.Rulings
    | search.Hunt
    | doubts.Doubt
    | unfinished.Forage
    | unfinished.PassedReminder
    | chase.Hunter
    | chase.Chase
    | chase.Event
    | story.Topic
    | Tick
    | Condition
    | WeatherSetting
    | HexMap
    | Patch
    | Site
)

KINDS: dict[str, type[Record]] = {stored_tag(kind): kind for kind in get_args(AnyRecord)}
NAMED = {tag: kind for tag, kind in KINDS.items() if issubclass(kind, Named)}
