"""The one table of actions. It feeds the keys, the footer, the palette and the help."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.text import unknown
from rules.chase.dice import TypedRoll, parse_pool
from saves.locations import keys_file, own_keys
from tui import subjects
from tui.dialogs.base import Hints, Reader
from tui.dialogs.fields import Field, Values
from tui.dialogs.form import Form
from tui.forms import campaigns, chase, files, importing, setting_out, time, world
from tui.pages import SECTIONS
from tui.state import UiState
from tui.wording.lines import Line, Span, muted, title


class Action(NamedTuple):
    name: str  # as in keys.toml
    key: str
    label: str  # in the footer
    text: str  # in the palette and the help
    run: Callable[[UiState], object]
    looks: bool = False  # it changes nothing, so it works while the past is on view


def _add(ui: UiState) -> None:
    if not ui.pages.page.adds:
        raise Refusal("Nothing can be added here. Press Enter to change a ruling.")
    ui.commands.run(ui, ui.pages.page.adds)


def _back(ui: UiState) -> None:
    if ui.then:
        ui.view(None)
        ui.say("Back to today.")
    else:
        ui.pages.show("Today")


def _undo(ui: UiState) -> None:
    ui.report(ui.ledger.undo())


def _redo(ui: UiState) -> None:
    ui.report(ui.ledger.redo())


GROUPS = {
    "The search": (
        Action("hunt", "h", "hunt", "Hunt: send a party out", setting_out.hunt_form),
        Action("next", "n", "next decision", "Next decision, passing the days to it", subjects.next_decision),
        Action("repeat", ".", "repeat", "Repeat a party's last hunt", setting_out.repeat_hunt),
        Action("where", "w", "where", "Where should they hunt?", setting_out.where_form, True),
        Action("forage", "f", "forage", "Forage: hunt until some days or kills", setting_out.forage_form),
        Action("encounter", "E", "roll", "Roll an encounter", world.encounter_form),
    ),
    "The chase": (
        Action("chase", "c", "chase", "Chase: one to three hunters", chase.chase_form),
        Action("dice", "d", "dice", "Dice and odds for roll-and-keep", chase.dice_form),
        Action(
            "copy", "y", "copy standings", "Copy an event's standings as Markdown", files.copy_standings, True
        ),
        Action("add-hunter", "", "", "Add hunter", chase.hunter_form),
        Action("add-event", "", "", "Add event: a court hunt with standings", chase.event_form),
    ),
    "Time": (
        Action("advance", "a", "advance", "Advance the days", time.advance_form),
        Action("go", "g", "go to date", "Go to a date on the calendar", time.go_form, True),
        Action("past", "v", "view past", "View the world on an earlier day", time.past_form, True),
        Action("reminder", "M", "remind", "Add reminder", time.reminder_form),
        Action("calendar", "C", "calendar", "Calendar: choose or import one", files.calendar_form),
    ),
    "The world": (
        Action("raid", "r", "raid", "Raid or siege: record one, today or late", time.raid_form),
        Action("lift", "l", "lift siege", "Lift a siege", time.lift_form),
        Action("population", "p", "population", "Population: set a count", world.population_form),
        Action("lair", "", "", "Lair: tell a party of one, or have it forgotten", world.lair_form),
        Action("add-region", "", "", "Add region", world.region_form),
        Action("add-creature", "", "", "Add creature", world.creature_form),
        Action("add-party", "", "", "Add party", world.party_form),
        Action("add-table", "", "", "Add table of encounters", world.table_form),
    ),
    "The journal": (
        Action("note", "N", "note", "Note: write one", time.note_form),
        Action("evening", "b", "evening", "Begin an evening of play", time.evening_form),
        Action("recap", "R", "recap", "Recap for a party, without spoilers", files.recap_form),
        Action("undo", "u", "undo", "Undo", _undo),
        Action("redo", "U", "redo", "Redo", _redo),
    ),
    "On any page": (
        Action("details", "enter", "open", "Open the row, or take its decision", subjects.open_subject, True),
        Action("add", "+", "add", "Add to this page", _add),
        Action("edit", "e", "edit", "Edit or rename the row, or amend its rolls", subjects.edit_subject),
        Action(
            "retire", "x", "retire", "Retire or restore the row, or abandon its hunt", subjects.retire_subject
        ),
        Action("mark", "space", "mark", "Mark the row, to edit many at once", subjects.mark),
        Action("mark-all", "*", "mark all", "Mark every row shown", lambda ui: subjects.mark(ui, True)),
        Action(
            "search",
            "/",
            "search",
            "Search this list, or the journal",
            lambda ui: ui.pages.search(),
            True,
        ),
        Action(
            "message",
            "m",
            "message",
            "Message: show the last one in full",
            lambda ui: ui.open(Reader(ui, "Message", ui.message)),
            True,
        ),
        Action("back", "escape", "back to today", "Back to Today", _back, True),
    ),
    "Files and settings": (
        Action("import", "i", "import", "Import creatures, regions or encounters", importing.import_form),
        Action("export", "X", "export", "Export a table or the chronicle", files.export_form, True),
        Action("backup", "B", "back up", "Backup: write the campaign to one file", files.backup_form, True),
        Action("restore", "", "", "Restore a backup", campaigns.restore_form, True),
        Action("check", "", "", "Check the saved campaign", files.check, True),
        Action("recover", "", "", "Recover a damaged campaign", campaigns.offer_recovery, True),
        Action("open", "O", "campaigns", "Open or make another campaign", campaigns.welcome, True),
        Action("rename", "", "", "Rename the campaign", campaigns.rename_form),
        Action("theme", "T", "theme", "Theme and ASCII mode", campaigns.look_form, True),
        Action("palette", ":", "all", "All actions by name; also ctrl+p", lambda ui: _palette(ui), True),
        Action("help", "?", "help", "Help", lambda ui: ui.open(Reader(ui, "Help", _help(ui))), True),
        Action("quit", "q", "quit", "Quit: everything is already saved", lambda ui: ui.host.leave(), True),
    ),
}
ACTIONS = {action.name: action for group in GROUPS.values() for action in group}
MOVING = (
    ("1-8", "Go to a section; again for its next page"),
    ("tab", "Next page, or next field of a form"),
    ("↑↓ j k", "Move; also PgUp, PgDn, Home and End"),
    ("←→ [ ]", "On the calendar, a day or a month; Home is today"),
    ("ctrl+s", "Confirm a form from any field"),
    ("ctrl+e", "Write a long text in $EDITOR"),
)
_ALSO = {"ctrl+p": "palette", "ctrl+c": "quit"}
_RESERVED = {
    *"12345678jk[]",
    "tab",
    "shift+tab",
    "up",
    "down",
    "left",
    "right",
    "home",
    "end",
    "pageup",
    "pagedown",
    "ctrl+q",
}


class Actions:
    def __init__(self) -> None:
        self._keys = {name: action.key for name, action in ACTIONS.items()}

    def use_own_keys(self) -> None:
        """A key that the GM gives to one action is taken from the action that had it."""
        own = own_keys()
        for name, key in own.items():
            if name not in ACTIONS:
                raise Refusal(
                    f"{keys_file()} is not used. {unknown('action', name, ACTIONS, 'The help lists them.')}"
                )
            if key in _RESERVED or (key and list(own.values()).count(key) > 1):
                raise Refusal(f"{keys_file()} is not used: “{key}” is taken. Choose another key for {name}.")
        self._keys = {name: "" if key in own.values() else key for name, key in self._keys.items()} | own

    def key(self, name: str) -> str:
        return self._keys[name] or f"{self._keys['palette']}{name}"

    def hints(self, names: Sequence[str]) -> Hints:
        keys = ((self._keys[name].replace("escape", "esc"), name) for name in names)
        return [(key, ACTIONS[name].label or name) for key, name in keys if key]

    def run(self, ui: UiState, name: str) -> None:
        if not ACTIONS[name].looks:
            ui.require_today()
        ACTIONS[name].run(ui)

    def press(self, ui: UiState, key: str) -> None:
        pressed = "space" if key == " " else key
        if name := next((name for name, own in self._keys.items() if own == pressed), _ALSO.get(key)):
            self.run(ui, name)


def _shown_key(ui: UiState, action: Action) -> str:
    return "".join(key for key, _ in ui.commands.hints([action.name]))


def _help(ui: UiState) -> list[Line]:
    hunt, onward, undo = map(ui.commands.key, ("hunt", "next", "undo"))
    lines: list[Line] = [
        f"Press {hunt} to send a party out, then {onward} for each decision. Any roll can be typed from "
        f"real dice. Every action is saved at once, and {undo} takes it back."
    ]
    for heading, group in GROUPS.items():
        lines += ["", title(heading)]
        lines += [
            [Span(f" {_shown_key(ui, a) or '':<8}", "key"), f"{a.text:<52}", muted(a.name)] for a in group
        ]
    lines += ["", title("Getting about")]
    lines += [[Span(f" {keys:<8}", "key"), text] for keys, text in MOVING]
    return [
        *lines,
        "",
        muted(f'To change a key, use the name on the right, as in hunt = "H", in {keys_file()}'),
    ]


def _palette(ui: UiState) -> None:
    actions = {action.text: action for action in ACTIONS.values() if action.name != "palette"}
    pages = {f"Go to {page.name}": page.name for pages in SECTIONS.values() for page in pages}
    names = [*actions, *pages]

    def run(values: Values) -> None:
        text = values["action"].strip()
        if text in actions:
            ui.commands.run(ui, actions[text].name)
        elif text in pages:
            ui.pages.show(pages[text])
        elif dice := re.fullmatch(
            r"(?i)(roll|odds)? *([0-9]+ ?k ?[0-9]+(?:[-+][0-9]+)?)(?: +(?:--)?(?:tn)? *([0-9]{1,9}))?", text
        ):
            if (dice[1] or "").lower() == "odds":
                chase.dice_form(ui, dice[2], dice[3] or "")
            else:
                chase.roll_dice(ui, parse_pool(dice[2]), TypedRoll(), int(dice[3]) if dice[3] else None)
        elif text in ACTIONS:
            ui.commands.run(ui, text)
        else:
            raise unknown("action", text, [], "Type part of a name from the list, or dice as in roll 5k3.")

    field = Field(
        "action",
        "Do",
        kind="pick",
        lenient=True,
        choices=names,
        hint="Type part of a name, or dice: roll 5k3, odds 5k3 20.",
        remark=lambda text: _shown_key(ui, actions[text]) if text in actions else "",
    )
    ui.ask(Form("All actions", [field], run, "Do it", choice_rows=14))
