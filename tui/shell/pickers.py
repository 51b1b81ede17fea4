"""Fields that many forms share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules.base import limits
from rules.base.record import Named, Record
from rules.base.refusal import Missing
from rules.base.text import clean_name, name_order, plural
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.unfinished import Forage
from rules.records.world import Creature, Party, Raid, Region, Table
from rules.state.active_group import player_parties, playing_group
from rules.state.days import typed_day
from rules.state.history import has_been_played
from rules.story.sightings import unique_state
from rules.world.naming import free_name
from saves.cells import joined
from tui.kit.fields import Field
from tui.shell.state import UiState
from tui.text.phrases import record_name
from tui.text.rolled_counts import rolled_count

DAY_HINT = "A day such as 212, a date such as harvest 3, yesterday, or 2w ago."
MANY_HINT = "Type a few letters and press Enter for each. Enter again moves on."


def selected_name(ui: UiState, kind: type[Named]) -> str:
    """Return the name of the record of this kind that the cursor is on, or that its row concerns."""
    subject = ui.page.named_at_cursor(kind) or ui.subject
    if isinstance(subject, Hunt | Raid | Journey | Forage) and (number := getattr(subject, kind.noun, None)):
        subject = ui.world.require(kind, number)
    return subject.name if isinstance(subject, kind) and not subject.retired else ""


def default_name(ui: UiState, kind: type[Named]) -> str:
    """Return the selected name, or "" on a page whose cursor gives forms no defaults."""
    return selected_name(ui, kind) if ui.page.prefills else ""


def _remark(ui: UiState, kind: type[Named]) -> Callable[[str], str]:
    def remark(name: str) -> str:
        match ui.world.find(kind, name):
            case Creature() as creature:
                if (state := unique_state(ui.world, creature)) and state.name != "at large":
                    return state.text
                return creature.rarity if ui.world.total(creature) else "none"
            case Party() as party:
                out = any(hunt.party == party.id and hunt.in_progress for hunt in ui.world.all(Hunt))
                if party.rival:
                    return "rival"
                if ui.world.any_party_behind and not out:
                    return f"day {ui.world.party_day(party.id)}"
                return "out" if out else plural(party.size, "person", "people")
            case Region() as region:
                return region.terrain
        return ""

    return remark


def _choices(ui: UiState, kind: type[Named]) -> Callable[[object], Sequence[str]]:
    """Return a source of the names to pick from. Parties at the table come first."""
    if kind is not Party:
        return lambda _: ui.names(kind)
    here = {ui.world.require(Party, party).name for party in playing_group(ui.world).parties}
    return lambda _: sorted(ui.names(Party), key=lambda name: name not in here)


def pick(ui: UiState, kind: type[Named], value: str | int | None = None, **more: Any) -> Field:
    """Return a field that picks a record by name. It holds a name or an id, or else the selected one."""
    what = kind.noun
    if not ui.names(kind) and not more.get("blank") and more.get("kind", "pick") == "pick":
        raise Missing(f"There is no {what} yet. Add one first.", what)
    if isinstance(value, int):
        value = record_name(ui.world, kind, value)
    usual = {"key": what, "label": what.capitalize(), "kind": "pick", "choices": _choices(ui, kind)}
    return Field(
        value=selected_name(ui, kind) if value is None else value,
        remark=_remark(ui, kind),
        **{**usual, **more},
    )


def pick_player_party(ui: UiState, value: str | None = None, **more: Any) -> Field:
    """Return a field that picks a party that is not a rival."""
    players = {party.name for party in player_parties(ui.world)}
    names = [name for name in _choices(ui, Party)(None) if name in players]
    value = selected_name(ui, Party) if value is None else value
    return pick(ui, Party, value if value in players else "", choices=names, **more)


def pick_many(
    ui: UiState, kind: type[Named], key: str, label: str, chosen: Iterable[str | int] = (), **more: Any
) -> Field:
    """Return a field that picks several records by name. `chosen` has names or ids."""
    names = (record_name(ui.world, kind, each) if isinstance(each, int) else each for each in chosen)
    usual: dict[str, Any] = {"key": key, "label": label, "kind": "many", "hint": MANY_HINT}
    return replace(pick(ui, kind, joined(names), blank=more.pop("blank", "none")), **usual | more)


def day_field(ui: UiState, day: int | None = None, **more: Any) -> Field:
    """Return a field for a date, which is empty for today."""
    typed = "" if day is None or day == ui.world.day else ui.world.almanac.short(day)
    usual: dict[str, Any] = {"key": "on", "label": "Date", "value": typed, "blank": "today", "hint": DAY_HINT}
    return Field(**usual | more, check=lambda text: typed_day(ui.world, text))


def biomes(ui: UiState) -> list[str]:
    """Return the biomes of the regions, and the names of the encounter tables."""
    return sorted({region.biome for region in ui.world.active(Region)} | set(ui.names(Table)), key=name_order)


def count_field(value: int | None = None, least: int = 0, **more: Any) -> Field:
    """Return a field for a number of creatures, in which dice are rolled as it is left."""
    more.setdefault("hint", "A number, or dice such as 1d6.")
    return Field("count", "How many", value, between=(least, limits.COUNT), resolve=rolled_count, **more)


def notes_field(text: str = "") -> Field:
    return Field("notes", "Notes", text, "note", blank="none", hint="For you alone.")


def unused_name(ui: UiState, kind: type[Named], record: Named | None) -> Callable[[str], str]:
    """Return a check that a name is free for a record, or with None for a new one."""
    return lambda text: free_name(ui.ledger.campaign, kind, text, record.id if record else 0)


def name_field(record: Named | None, hint: str = "", check: Callable[[str], object] = clean_name) -> Field:
    return Field("name", "Name", record.name if record else "", hint=hint, check=check)


def edit_day_fields(ui: UiState, old: Record | None) -> list[Field]:
    """Return the field for an edit's day, if a party is behind or the edit bears on earlier play."""
    if old is None or not (ui.world.any_party_behind or has_been_played(ui.world, old)):
        return []
    hint = "The day from which the change applies. 0 means from the start."
    return [day_field(ui, label="From", hint=hint, extra=True)]
