"""Opening, editing and retiring whatever the cursor is on, so that those keys mean the same on every page."""

from typing import Any

from rules.base.record import Named, Numbered
from rules.base.refusal import Refusal
from rules.chase.steps import abandon_chase
from rules.play import clock, raids
from rules.play.amend_hunt import keep_saves
from rules.records.chase import Chase, Event, Hunter
from rules.records.kinds import KINDS
from rules.records.rulings import Ruling
from rules.records.search import Doubt, Hunt
from rules.records.world import Creature, Note, Party, Raid, Region, Reminder, Table
from rules.search.hunts import abandon_hunt
from rules.state.entries import Entry
from rules.state.history import recall
from rules.world import naming, notes, reminders
from tui.dialogs.base import Reader, offer
from tui.forms import campaigns, chase, searching, time, world
from tui.state import UiState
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


def _behind(ui: UiState, subject: object) -> object:
    """A line of the journal stands for the note, hunt, chase or raid that it tells of, if it tells of one."""
    if not isinstance(subject, Entry):
        return subject
    kinds = {tag: kind for tag, kind in KINDS.items() if issubclass(kind, Numbered) and kind.indexed}
    told = [each.split(":") for each in subject.about.split() if each.split(":")[0] in kinds]
    if subject.kind == "time" or not told:
        return subject
    # Setting out may also close the party's last hunt, so the newest is the one meant.
    name, number = max(told, key=lambda pair: int(pair[1]))
    return recall(ui.ledger.campaign, ui.past, kinds[name], int(number))


def decide(ui: UiState, subject: Hunt | Doubt | Chase) -> None:
    if isinstance(subject, Hunt):
        searching.play_hunt(ui, subject)
    elif isinstance(subject, Doubt):
        searching.rule_on(ui, subject)
    else:
        chase.play_chase(ui, subject)


def next_decision(ui: UiState) -> None:
    """Takes the first decision that waits, passing the days to one if need be."""
    if not waiting(ui.campaign):
        time.advanced(ui, ui.do(clock.advance_to_decision))
    for subject in waiting(ui.campaign)[:1]:
        decide(ui, subject)


def _open_day(ui: UiState) -> None:
    day, today, agenda = ui.pages.month.day, ui.ledger.campaign.day, ui.pages.month.agenda()
    if day == today and not ui.then:
        return ui.open(Reader(ui, "Today", agenda))
    if day <= today:
        return offer(
            ui,
            "A day gone by",
            agenda,
            (
                "See the world then",
                "regions, raids and numbers as they stood",
                lambda: time.view_past(ui, day),
            ),
        )
    return offer(
        ui,
        "A day to come",
        agenda,
        (
            "Advance to it",
            "stopping early for a Save",
            lambda: time.advanced(ui, ui.do(clock.advance, str(day - ui.campaign.day))),
        ),
        ("Add a reminder", "", lambda: time.reminder_form(ui)),
    )


def open_subject(ui: UiState) -> None:
    subject = ui.subject
    if ui.pages.page.name == "Month":
        _open_day(ui)
    elif isinstance(subject, Hunt | Doubt | Chase) and not ui.then and subject in waiting(ui.campaign):
        decide(ui, subject)
    elif isinstance(subject, Ruling):
        edit_subject(ui)
    elif subject is not None:
        lines, behind = describe(ui.campaign, subject, ui.past), _behind(ui, subject)
        if behind is not subject and not isinstance(behind, Note):
            lines += ["", *describe(ui.ledger.campaign, behind, ui.past)]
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
        ui.open(Reader(ui, heading, lines, [] if ui.then else ui.commands.hints(names)))


def edit_subject(ui: UiState) -> None:
    ui.require_today()
    marked, subject = ui.pages.rows.chosen if ui.pages.rows else [], _behind(ui, ui.subject)
    if marked:
        (world.regions_form if isinstance(marked[0], Region) else world.creatures_form)(ui, marked)
    elif isinstance(subject, Named) and subject.retired:
        raise Refusal(f"{subject.name} is retired. Press {ui.commands.key('retire')} to restore it first.")
    elif type(subject) in _EDITORS:
        _EDITORS[type(subject)](ui, subject)
    else:
        raise Refusal(
            "There is nothing here to edit. Notes, raids, hunts and chases can be; the rest can be undone."
        )


def retire_subject(ui: UiState) -> None:
    match subject := _behind(ui, ui.subject):
        case Region() | Creature() | Party() | Table() | Hunter() | Event():
            act: Any = naming.restore if subject.retired else naming.retire
            ui.do(act, type(subject), subject.name)
        case Raid():
            time.raided(ui, ui.do(raids.retire_raid, subject.id, not subject.retired))
        case Note():
            ui.do(notes.retire_note, subject.id, not subject.retired)
        case Reminder():
            ui.do(reminders.retire_reminder, subject.id, not subject.retired)
        case Hunt():
            ui.do(abandon_hunt, subject.id)
        case Chase():
            ui.do(abandon_chase, subject.id)
        case Doubt():
            ui.do(keep_saves, subject.hunt, subject.save + 1)
        case _:
            raise Refusal("There is nothing here to retire. To take back the last action, undo.")
    ui.message.append(Span(f"{ui.commands.key('undo')} takes it back.", "muted"))


def mark(ui: UiState, everything: bool = False) -> None:
    rows = ui.pages.rows
    if rows is None or ui.pages.page.name not in ("Regions", "Creatures"):
        raise Refusal("Only regions and creatures can be marked, to edit many at once.")
    rows.mark(everything)
    ui.say(
        f"{len(rows.marked):,} marked. {ui.commands.key('edit')} edits them together, "
        f"and Esc clears the marks."
    )
