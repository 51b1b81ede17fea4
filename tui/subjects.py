"""Opening, editing and retiring whatever the cursor is on, so that those keys mean the same on every page."""

from typing import Any

from rules import clock
from rules.chase.play import abandon_chase
from rules.chase.records import Chase, Event, Hunter
from rules.events import Entry
from rules.history import recall
from rules.record import Named, Numbered, noun
from rules.refusal import Refusal
from rules.rulings import Ruling
from rules.search.amend import keep_saves
from rules.search.hunts import abandon_hunt
from rules.search.records import Doubt, Hunt
from rules.world import naming, notes, raids, reminders
from rules.world.records import Creature, Note, Party, Raid, Region, Reminder, Table
from tui.desk import Desk
from tui.dialogs.base import Reader, offer
from tui.forms import campaigns, chase, searching, time, world
from tui.wording.details import describe
from tui.wording.lines import Span
from tui.wording.today import waiting

_EDITORS: dict[type, Any] = {
    Region: world.region_form,
    Creature: world.creature_form,
    Party: world.party_form,
    Table: world.table_form,
    Raid: time.raid_form,
    Note: time.note_form,
    Reminder: time.reminder_form,
    Hunt: searching.edit_hunt,
    Doubt: searching.rule_on,
    Hunter: chase.hunter_form,
    Event: chase.event_form,
    Chase: chase.edit_chase,
    Ruling: campaigns.ruling_form,
}


def _behind(desk: Desk, subject: object) -> object:
    """A line of the journal stands for the note, hunt, chase or raid that it tells of, if it tells of one."""
    if not isinstance(subject, Entry):
        return subject
    kinds: dict[str, type[Numbered]] = {noun(kind): kind for kind in (Note, Hunt, Chase, Raid)}
    told = [each.split(":") for each in subject.about.split() if each.split(":")[0] in kinds]
    if subject.kind == "time" or not told:
        return subject
    # Setting out may also close the party's last hunt, so the newest is the one meant.
    name, number = max(told, key=lambda pair: int(pair[1]))
    return recall(desk.ledger.campaign, desk.past, kinds[name], int(number))


def decide(desk: Desk, subject: Hunt | Doubt | Chase) -> None:
    if isinstance(subject, Hunt):
        searching.play_hunt(desk, subject)
    elif isinstance(subject, Doubt):
        searching.rule_on(desk, subject)
    else:
        chase.play_chase(desk, subject)


def next_decision(desk: Desk) -> None:
    """Takes the first decision that waits, passing the days to one if need be."""
    if not waiting(desk.campaign):
        time.advanced(desk, desk.do(clock.advance_to_decision))
    for subject in waiting(desk.campaign)[:1]:
        decide(desk, subject)


def _open_day(desk: Desk) -> None:
    day, today, agenda = desk.pages.month.day, desk.ledger.campaign.day, desk.pages.month.agenda()
    if day == today and not desk.then:
        return desk.open(Reader(desk, "Today", agenda))
    if day <= today:
        return offer(
            desk,
            "A day gone by",
            agenda,
            (
                "See the world then",
                "regions, raids and numbers as they stood",
                lambda: time.view_past(desk, day),
            ),
        )
    return offer(
        desk,
        "A day to come",
        agenda,
        (
            "Advance to it",
            "stopping early for a Save",
            lambda: time.advanced(desk, desk.do(clock.advance, str(day - desk.campaign.day))),
        ),
        ("Add a reminder", "", lambda: time.reminder_form(desk)),
    )


def open_subject(desk: Desk) -> None:
    subject = desk.subject
    if desk.pages.page.name == "Month":
        _open_day(desk)
    elif isinstance(subject, Hunt | Doubt | Chase) and not desk.then and subject in waiting(desk.campaign):
        decide(desk, subject)
    elif isinstance(subject, Ruling):
        edit_subject(desk)
    elif subject is not None:
        lines, behind = describe(desk.campaign, subject, desk.past), _behind(desk, subject)
        if behind is not subject and not isinstance(behind, Note):
            lines += ["", *describe(desk.ledger.campaign, behind, desk.past)]
        own: dict[type, str] = {
            Region: "raid hunt population",
            Creature: "population hunt where",
            Party: "hunt repeat recap",
            Event: "copy chase",
            Table: "encounter",
            Hunt: "next" if isinstance(subject, Hunt) and subject.ended is None else "",
        }
        names = f"{'edit retire' if type(behind) in _EDITORS else ''} {own.get(type(subject), '')}".split()
        heading = "Journal" if isinstance(subject, Entry) else type(subject).__name__
        desk.open(Reader(desk, heading, lines, [] if desk.then else desk.commands.hints(names)))


def edit_subject(desk: Desk) -> None:
    desk.require_today()
    marked, subject = desk.pages.rows.chosen if desk.pages.rows else [], _behind(desk, desk.subject)
    if marked:
        (world.regions_form if isinstance(marked[0], Region) else world.creatures_form)(desk, marked)
    elif isinstance(subject, Named) and subject.retired:
        raise Refusal(f"{subject.name} is retired. Press {desk.commands.key('retire')} to restore it first.")
    elif type(subject) in _EDITORS:
        _EDITORS[type(subject)](desk, subject)
    else:
        raise Refusal(
            "There is nothing here to edit. Notes, raids, hunts and chases can be; the rest can be undone."
        )


def retire_subject(desk: Desk) -> None:
    match subject := _behind(desk, desk.subject):
        case Region() | Creature() | Party() | Table() | Hunter() | Event():
            act: Any = naming.restore if subject.retired else naming.retire
            desk.do(act, type(subject), subject.name)
        case Raid():
            time.raided(desk, desk.do(raids.retire_raid, subject.id, not subject.retired))
        case Note():
            desk.do(notes.retire_note, subject.id, not subject.retired)
        case Reminder():
            desk.do(reminders.retire_reminder, subject.id, not subject.retired)
        case Hunt():
            desk.do(abandon_hunt, subject.id)
        case Chase():
            desk.do(abandon_chase, subject.id)
        case Doubt():
            desk.do(keep_saves, subject.hunt, subject.save + 1)
        case _:
            raise Refusal("There is nothing here to retire. To take back the last action, undo.")
    desk.message.append(Span(f"{desk.commands.key('undo')} takes it back.", "muted"))


def mark(desk: Desk, everything: bool = False) -> None:
    rows = desk.pages.rows
    if rows is None or desk.pages.page.name not in ("Regions", "Creatures"):
        raise Refusal("Only regions and creatures can be marked, to edit many at once.")
    rows.mark(everything)
    desk.say(
        f"{len(rows.marked):,} marked. {desk.commands.key('edit')} edits them together, "
        f"and Esc clears the marks."
    )
