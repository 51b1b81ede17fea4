"""Commands for a campaign as a whole, and for its journal."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from rules.base.record import Named, tag
from rules.play.settings import rename_campaign, set_ruling
from rules.records.rulings import RULINGS
from rules.records.search import Hunt
from rules.records.world import Creature, Note, Party, Region
from rules.search.hunts import due_hunts
from rules.state.history import latest, story
from rules.world import notes as writing
from rules.world.notes import NoteRequest
from saves.founding import found
from saves.locations import path_from, remember_campaign
from tui.cli import shapes
from tui.cli.base import ON, Reply, Session, arg, command, flag, number, opt, reply, switch
from tui.wording.calendar import date_text
from tui.wording.journal import journal
from tui.wording.lines import Line
from tui.wording.listing import Listing
from tui.wording.today import today
from tui.wording.world import ruling_lines

notes = click.Group("notes", help="List, edit and strike out notes.")
ruling = click.Group("ruling", help="The settings for where the rule texts are silent.")


@command(
    "new marches --world glass",
    arg("path"),
    opt("--world", "glass|empty", "The starter world, which is the default, or nothing.", default="glass"),
    opt("--calendar", "NAME|FILE", "plain, gregorian, rokugani, or a calendar file."),
    opt("--pick", "NAME", "Which calendar, if the file holds several."),
    opt("--today", "DATE", "The date of day 0."),
    opt("--seed", "N", "The same seed and the same actions give the same rolls."),
    opt("--name", "NAME", "By default, the folder's."),
)
def new(
    session: Session,
    path: str,
    world: str,
    calendar: str | None,
    pick: str | None,
    today: str | None,
    seed: int | None,
    name: str | None,
) -> Reply:
    """Make a campaign in the folder PATH. It never overwrites."""
    done = found(path_from(path), world, calendar, seed, name, pick, today)
    remember_campaign(done.value.folder)
    return reply(done, path=str(done.value.folder.resolve()))


@command("status", ON)
def status(session: Session, on: str | None) -> Reply:
    """Show the date, what waits on you, and what is under way."""
    campaign = session.world(on)

    def lines() -> Iterator[Line]:
        yield f"{campaign.name} · day {campaign.day} · {date_text(campaign.almanac, campaign.day)}\n"
        listing = today(campaign, session.ledger.past)
        yield from listing._replace(cells=_numbered).lines()

    data = {"name": campaign.name, "day": campaign.day, "date": campaign.almanac.text(campaign.day)}
    hunts = [shapes.hunt(campaign, hunt) for hunt in sorted(campaign.all(Hunt), key=lambda hunt: hunt.id)]
    return Reply(data | {"due": [hunt.id for hunt in due_hunts(campaign)], "hunts": hunts}, lines())


def _numbered(item: Any) -> list[Line]:
    """Commands name a hunt by its number, which the screens have no need to show."""
    first, *rest = item.cells
    return [f"Hunt {item.subject.id}: {first}" if isinstance(item.subject, Hunt) else first, *rest]


@command('rename "The Marches"', arg("name"))
def rename(session: Session, name: str) -> Reply:
    """Give the campaign a new name. Its folder stays."""
    return reply(session.ledger.do(rename_campaign, name))


@command(
    "log --search stag",
    opt("--search", "TEXT", "Only lines that hold all these words."),
    opt("--region", "NAME", "Only this region's history."),
    opt("--creature", "NAME", "Only this creature's."),
    opt("--party", "NAME", "Only this party's."),
    opt("--last", "N", "Only the last so many."),
)
def log(session: Session, search: str | None, last: int | None, **names: str | None) -> Reply:
    """Print the journal, oldest first, without what is undone."""
    campaign = session.world()
    kinds: dict[str, type[Named]] = {
        "region": Region,
        "creature": Creature,
        "party": Party,
    }
    tags = [
        tag(kinds[key], campaign.named(kinds[key], name, retired=True).id)
        for key, name in names.items()
        if name
    ]
    found = (e for e in story(session.ledger.past, "", search or "", campaign) if all(map(e.concerns, tags)))
    entries = sorted(found, key=lambda entry: (entry.dated, entry.number))[
        -last if last and last > 0 else 0 :
    ]

    def lines() -> Iterator[Line]:
        yield from journal(campaign, entries).lines()

    return Reply(
        [{"id": e.number, "day": e.dated, "kind": e.kind, "text": campaign.tell(e.text)} for e in entries],
        lines(),
    )


@command(
    'note "The miller saw antlers" --public',
    arg("text", nargs=-1),
    opt("--on", "DAY", "An earlier day."),
    flag("--public", "Put it in recaps. Otherwise it is for the GM alone."),
)
def note(session: Session, text: tuple[str, ...], on: str | None, public: bool) -> Reply:
    """Write a note in the journal. With no TEXT, $EDITOR opens."""
    if not text and (session.scripted or not sys.stdin.isatty()):
        raise click.UsageError("Missing argument 'TEXT'.")
    request = NoteRequest(text=" ".join(text) if text else click.edit(""), on=on, public=public)
    done = session.ledger.do(writing.add_note, request)
    return reply(done, id=done.value.id)._replace(lines=[f"Note {done.value.id} saved."])


@command("notes list", under=notes)
def list_notes(session: Session) -> Reply:
    """List the notes, with their numbers."""
    session.world()
    found = sorted(latest(session.ledger.past(), Note), key=lambda each: (each.day, each.id))

    def cells(note: Note) -> list[Line]:
        return [
            str(note.id),
            str(note.day),
            "struck out" if note.retired else "public" if note.public else "GM",
            note.text,
        ]

    return Reply(
        list(map(shapes.note, found)),
        Listing((">Note", ">Day", "For", "Text"), found, cells, "No notes yet.").lines(),
    )


@command(
    "notes edit 1 --no-public",
    number("note"),
    opt("--text", "TEXT", "New words."),
    opt("--on", "DAY", "A new day."),
    switch("public", "Whether recaps hold it."),
    under=notes,
)
def edit_note(session: Session, note: int, text: str | None, on: str | None, public: bool | None) -> Reply:
    """Change a note."""
    request = NoteRequest(text=text, on=on, public=public)
    return reply(session.ledger.do(writing.edit_note, note, request))


@command("notes retire 1", number("note"), under=notes)
def retire_note(session: Session, note: int) -> Reply:
    """Strike a note out."""
    return reply(session.ledger.do(writing.retire_note, note))


@command("notes restore 1", number("note"), under=notes)
def restore_note(session: Session, note: int) -> Reply:
    """Bring back a note that was struck out."""
    return reply(session.ledger.do(writing.retire_note, note, False))


@command('evening "Into the wood"', arg("title", default=""))
def evening(session: Session, title: str) -> Reply:
    """Mark the start of an evening's play. Recaps begin there."""
    done = session.ledger.do(writing.begin_evening, title)
    return reply(done, number=done.value.number)


@command("undo")
def undo(session: Session) -> Reply:
    """Take back the last action. There is no limit."""
    done = session.ledger.undo()
    return reply(done, id=done.value.number)


@command("redo")
def redo(session: Session) -> Reply:
    """Do again what was undone, with the same dice."""
    done = session.ledger.redo()
    return reply(done, id=done.value.number)


@command("ruling set crowd literal", arg("name"), arg("value"), under=ruling)
def change_ruling(session: Session, name: str, value: str) -> Reply:
    """Change a ruling. It affects later rolls only."""
    return reply(session.ledger.do(set_ruling, name, value))


@command("ruling list", under=ruling)
def list_rulings(session: Session) -> Reply:
    """Show each ruling, its value and its reason."""
    campaign = session.world()
    data = [
        {"name": r.name, "value": r.value(campaign.rulings), "reason": r.reason} for r in RULINGS.values()
    ]
    return Reply(data, [line for each in RULINGS.values() for line in (*ruling_lines(campaign, each), "")])
