"""Making a new campaign."""

import os
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

from rules.base import limits
from rules.base.record import escape_refs
from rules.base.refusal import check_range
from rules.base.text import choose, one_line
from rules.chase.hunters import HunterRequest, add_hunter
from rules.encounters.tables import TableRequest, add_table
from rules.play.calendar_change import set_calendar
from rules.play.settings import rename_campaign, set_ruling
from rules.records.rulings import Rulings
from rules.records.world import WorldDay
from rules.state.campaign_state import CampaignState
from rules.state.turn import Past, Turn
from rules.world.creatures import CreatureRequest, add_creature, edit_creature
from rules.world.parties import PartyRequest, add_party
from rules.world.populations import set_population
from rules.world.regions import RegionRequest, add_region
from saves.calendars import load_calendar
from saves.maps.starter import add_starter_map
from saves.store.journal import Journal, create_journal
from saves.store.ledger import Done, Ledger, entry_for
from saves.store.new_folder import new_folder
from saves.store.safeguards import Safeguards
from saves.store.storage import writing

WORLDS = ("glass", "empty")


def _add_starter_world(turn: Turn) -> None:
    world = tomllib.loads(Path(__file__).with_name("glass.toml").read_text("utf-8"))
    set_ruling(turn, "regrowth", "on")
    set_ruling(turn, "weather", "on")
    for region in world["regions"]:
        add_region(turn, RegionRequest(**region))
    for creature in world["creatures"]:
        counts, roams, quarry = (creature.pop(key, None) for key in ("counts", "roams", "quarry"))
        added = add_creature(turn, CreatureRequest(**creature))
        for region, count in (counts or {}).items():
            set_population(turn, added.name, count, [region])
        if roams:
            set_population(turn, added.name, roams["count"], roams["regions"])
        edit_creature(turn, added.name, CreatureRequest(quarry=quarry))
    for party in world["parties"]:
        add_party(turn, PartyRequest(**party))
    for hunter in world["hunters"]:
        add_hunter(turn, HunterRequest(**hunter))
    for table in world["tables"]:
        add_table(turn, TableRequest(**table))
    add_starter_map(turn)


def create_campaign(
    folder: Path,
    world: str = "glass",
    calendar: str | None = None,
    seed: int | None = None,
    name: str | None = None,
    pick: str | None = None,
    today: str | None = None,
) -> Done[Ledger]:
    """Make a campaign in a new or empty folder, and return it open."""
    glass = choose("world", world, {each: each == "glass" for each in WORLDS})
    seed = (
        int.from_bytes(os.urandom(6)) if seed is None else check_range(seed, -(2**63), 2**63 - 1, "The seed")
    )
    turn = Turn(CampaignState(), Random(seed), Past.empty())
    turn.put(WorldDay(), day=0)
    turn.put(Rulings())
    rename_campaign(turn, name or one_line(folder.absolute().name)[: limits.NAME] or "Campaign")
    set_calendar(turn, load_calendar("plain"), first=True)
    if glass:
        _add_starter_world(turn)
    if calendar or today:
        set_calendar(turn, load_calendar(calendar or "plain", pick), today, first=True)
    turn.say(
        "begin",
        f"{escape_refs(turn.campaign.name)} began, in {'the world of Glass' if glass else 'an empty world'}",
    )
    with new_folder(folder) as (staged, writer):
        create_journal(staged, writer, seed, [entry_for(turn, 1, 0)])
    with suppress(OSError), writing(folder) as writer:  # the first action tries again, and warns
        turn.warnings += Safeguards(Journal(folder)).after(writer)
    return Done(Ledger(folder), turn.campaign.render(turn.text), turn.warnings)
