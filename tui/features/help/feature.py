"""What the UI has for the help and the palette."""

from rules.base.text import unknown_name
from saves.locations import keys_file
from tui.features.dice.forms import run_dice_request
from tui.kit.dialogs import Reader
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature
from tui.shell.state import UiState
from tui.text.lines import Line, Span, muted, title

MOVING = (
    ("1-8", "Go to a section; again for its next page"),
    ("tab", "Next page, or next field of a form"),
    ("↑↓ j k", "Move; also PgUp, PgDn, Home and End"),
    ("←→ [ ]", "On the calendar, a day or a month; Home is today"),
    ("ctrl+s", "Confirm a form from any field"),
    ("ctrl+j", "Start a new line in a note"),
    ("ctrl+←→", "Move by words; ctrl+w deletes one"),
    ("ctrl+z", "Undo typing; ctrl+y redoes it"),
    ("ctrl+e", "Write a long text in $EDITOR"),
    ("pgup/dn", "Scroll a form's preview"),
)


def _shown_key(ui: UiState, action: Action[UiState]) -> str:
    return "".join(key for key, _ in ui.actions.hints([action.name]))


def _action_line(ui: UiState, action: Action[UiState]) -> Line:
    return [Span(f" {_shown_key(ui, action):<8}", "key"), f"{action.text:<52} ", muted(action.name)]


def _on_this_page(ui: UiState) -> list[Line]:
    """The page's own keys, then its actions, which a narrow footer cuts short."""
    page = ui.page
    names = page.hints.split()
    if page.subject is not None:
        names.insert(0, "details")
    if page.adds:
        names.append("add")
    actions = [ui.actions.all[name] for name in dict.fromkeys(names)]
    if ui.then:
        actions = [action for action in actions if action.looks]
    lines: list[Line] = [title(f"On this page: {page.name}")]
    for key, label in page.own_hints() + page.other_keys():
        lines.append([Span(f" {key:<7} ", "key"), label[:1].upper() + label[1:]])
    return lines + [_action_line(ui, action) for action in actions]


def _help(ui: UiState) -> list[Line]:
    hunt, onward, undo = map(ui.actions.key, ("hunt", "next", "undo"))
    lines: list[Line] = [
        *_on_this_page(ui),
        "",
        f"Press {hunt} to send a party out, then {onward} for each decision. Any roll can be typed from "
        f"real dice. Every action is saved at once, and {undo} takes it back.",
    ]
    for heading in HelpSection:
        group = [action for action in ui.actions.all.values() if action.group is heading]
        lines += ["", title(heading), *(_action_line(ui, action) for action in group)]
    lines += ["", title("Getting about")]
    lines += [[Span(f" {keys:<8}", "key"), text] for keys, text in MOVING]
    return [
        *lines,
        "",
        muted(f'To change a key, use the name on the right, as in hunt = "z", in {keys_file()}'),
    ]


def _palette(ui: UiState) -> None:
    actions = {action.text: action for action in ui.actions.all.values() if action.name != "palette"}
    pages = {f"Go to {page.name}": page.name for page in ui.pages.all}
    names = [*actions, *pages]
    # Screens give an action that has lost its key as ":name", so that name must come before any near match.
    keyless = {action.name for action in actions.values() if action.key and not _shown_key(ui, action)}

    def run(values: Values) -> None:
        text = values["action"].strip()
        if text in actions:
            ui.actions.run(ui, actions[text].name)
        elif text in pages:
            ui.pages.show(pages[text])
        elif text in ui.actions.all:
            ui.actions.run(ui, text)
        elif not run_dice_request(ui, text):
            raise unknown_name(
                "action", text, [], "Type part of a name from the list, or dice as in roll 2d6."
            )

    field = Field(
        "action",
        "Do",
        kind="pick",
        lenient=True,
        choices=names,
        literal=lambda text: text.strip() in keyless,
        hint="Type part of a name, or dice: roll 2d6+1, odds 5k3 20.",
        remark=lambda text: _shown_key(ui, actions[text]) if text in actions else "",
    )
    ui.ask(Form("All actions", [field], run, "Do it", fleeting=True, choice_rows=14))


def _show_help(ui: UiState) -> None:
    ui.open(Reader(ui, "Help", _help(ui)))


def _show_message(ui: UiState) -> None:
    ui.open(Reader(ui, "Message", ui.message))


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.ANY_PAGE,
            80,
            "message",
            "m",
            "message",
            "Message: show the last one in full",
            _show_message,
            looks=True,
        ),
        Action(
            HelpSection.ANY_PAGE,
            85,
            "reopen",
            "ctrl+z",
            "",
            "Bring back the form that was cancelled",
            lambda ui: ui.reopen(),
            looks=True,
        ),
        Action(
            HelpSection.FILES,
            100,
            "palette",
            ":",
            "all",
            "All actions by name; also ctrl+p",
            _palette,
            looks=True,
        ),
        Action(HelpSection.FILES, 110, "help", "?", "help", "Help", _show_help, looks=True),
    ]
)
