"""The reply of every command that passes days, and the commands that would record an encounter's kills."""

import shlex
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from rules.encounters.creatures_met import RolledEncounter, encounters_in, killable_creatures
from rules.records.world import Note, Party, Region
from rules.search.due import due_hunts
from rules.state.campaign import World
from rules.world.scheduled import waiting_items
from saves.store.ledger import Done, Ledger
from tui.cli.base import Reply, reply
from tui.cli.json_output import Json
from tui.text.advances import deeds_json, nearby_lines, passed_lines, passed_nearby, passed_texts
from tui.text.lines import Line

if TYPE_CHECKING:
    from rules.play.clock import Advanced


def kill_hints(world: World, encounter: RolledEncounter) -> list[Line]:
    """Return the commands that would record an encounter's kills."""
    region, party = world.get(Region, encounter.region), world.get(Party, encounter.party)
    where = ["--in", region.name if region else "REGION", *(["--party", party.name] if party else [])]
    return [
        f"If they are killed: population take {shlex.join([creature.name, str(number), *where])}"
        for creature, number in killable_creatures(world, encounter)
        if number
    ]


def last_kill_hints(ledger: Ledger) -> list[Line]:
    """Return the commands that settle each encounter that the last action rolled, and record its kills."""
    world, changes = ledger.campaign, ledger.head.changes
    lines = [line for each in encounters_in(changes) for line in kill_hints(world, each)]
    for note in (change.after for change in changes if change.before is None):
        if isinstance(note, Note) and note.held:
            edit, party = f"notes edit {note.id}", shlex.quote(world.require(Party, note.parties[0]).name)
            lines.append(f"“watch” shows it when they move on, or after: {edit} --for {party}")
            lines.append(f"To reword it: {edit} --text TEXT. To hide it: {edit} --for ''")
    return lines


def halts_json(world: World, *advances: "Advanced") -> list[Json]:
    return [{"kind": halt.kind, "text": world.render(halt.text)} for each in advances for halt in each.halted]


def advance_reply(
    ledger: Ledger, done: Done[Any], advances: Sequence["Advanced"], more: Iterable[Line] = (), **data: Any
) -> Reply:
    """Return what was passed, what happened nearby and what now waits, with more lines and keys."""
    world = ledger.campaign
    parties = tuple(party for each in advances for party in each.moved.parties)
    due = [hunt.id for hunt in due_hunts(world, parties)]
    passed, nearby = passed_texts(world, *advances), passed_nearby(world, *advances)
    reached = {each.moved.day for each in advances}
    lines = [
        *passed_lines(passed),
        *last_kill_hints(ledger),
        *nearby_lines(world, nearby),
        *more,
        *(f"Next: hunt save {hunt}" for hunt in due),
        *(f"Next: schedule confirm {each.item.id}" for each in waiting_items(world) if each.day in reached),
    ]
    halted = halts_json(world, *advances)
    return reply(done, lines, due=due, halted=halted, passed=passed, nearby=deeds_json(world, nearby), **data)
