"""The text fields that players may learn, directly or indirectly. All other text is secret."""

from rules.base.record import Named
from rules.records.chase import Bonuses, Event, Roll, Strike
from rules.records.conditions import WeatherSetting
from rules.records.groups import PartyChange
from rules.records.map import HexMap, Site
from rules.records.patches import Patch
from rules.records.populations import PopulationFact
from rules.records.rulings import Rulings
from rules.records.schedule import Move
from rules.records.search import Save
from rules.records.story import Topic
from rules.records.supplies import Amount, SupplyChange
from rules.records.world import CalendarInUse, Note, Region, Reminder

SHARED = {
    Bonuses: ("standing", "once"),
    Roll: ("pool",),
    Strike: ("weapon", "damage_pool", "animal"),
    Event: ("name", "animals"),
    WeatherSetting: ("text",),
    PartyChange: ("why",),
    HexMap: ("labels",),
    Patch: ("going", "lands", "land_marks", "region_marks"),
    PopulationFact: ("recipient",),
    Rulings: ("weather", "climate"),
    Move: ("kind",),  # players learn it from what happens
    Save: ("reason", "encounter", "told"),
    Topic: (),  # players learn its name only where a shared note spells it out
    Amount: ("supply",),
    SupplyChange: ("supply",),
    CalendarInUse: ("calendar",),
    Region: ("name", "climate"),
}


def always_shared(kind):
    return SHARED.get(kind, ("name",) if issubclass(kind, Named) else ())


def shared_fields(value):
    """Return the fields that players may learn, allowing for a record's public or secret mark."""
    if isinstance(value, Site):
        return ("hidden",) if value.secret else ("name", "text", "hidden")
    if isinstance(value, Note) and (value.public or value.parties):
        return ("text", "about") if value.table else ("text",)  # they know where an encounter was
    if isinstance(value, Reminder) and value.public:
        return "text", "repeat"
    return always_shared(type(value))
