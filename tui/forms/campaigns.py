"""Opening, making and mending campaigns, and the settings of each."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from rules.names import choose, clean_name
from rules.refusal import Refusal
from rules.rulings import Ruling
from rules.settings import rename_campaign, set_ruling
from rules.world.records import Region
from saves.backups import restore
from saves.founding import WORLDS, found
from saves.journal import Damaged, is_campaign
from saves.ledger import Done, Ledger
from saves.locations import chosen_campaign, fresh_folder, path_from, recent_campaigns
from saves.recovery import recover
from tui.desk import Desk
from tui.dialogs.base import Option, offer
from tui.dialogs.fields import Field, Values
from tui.dialogs.form import Form
from tui.forms.files import calendar_fields, calendar_source, picking
from tui.wording.lines import Line, Span, for_screen


def begin(desk: Desk, given: str | None) -> None:
    """Opens the campaign that a command would use, or offers the ways to get one."""
    folder, trouble = None, ""
    try:
        folder = chosen_campaign(given)
        if folder is not None:
            open_campaign(desk, folder)
    except Refusal as refusal:
        trouble = for_screen(refusal)
    if not desk.ready and not desk.dialogs:
        vacant = folder if given and folder and not is_campaign(folder) else None
        welcome(
            desk,
            vacant,
            f"There is no campaign in {vacant} yet. A new one will go there." if vacant else trouble,
        )
    if desk.ready:
        desk.say(f"Press {desk.commands.key('help')} for help. Every action is saved as it happens.", "muted")
    desk.guarded(desk.commands.use_own_keys)


def open_campaign(desk: Desk, folder: Path) -> None:
    try:
        desk.use(Ledger(folder))
        desk.say(f"Opened {folder}")
    except Damaged as damage:
        offer_recovery(desk, folder, damage)


def offer_recovery(desk: Desk, folder: Path | None = None, damage: Damaged | None = None) -> None:
    place, damage = folder or desk.ledger.folder, damage or desk.damage

    def mend() -> None:
        text = recover(place).text
        desk.use(Ledger(place))
        desk.say(text)
        desk.unread = True

    if damage is None:
        return mend()
    return offer(
        desk,
        "The campaign is damaged",
        [Span(f"{damage.path} {damage.fault}.", "bad"), "Nothing has been changed."],
        ("Recover", "mend it from the automatic backups, keeping the damaged file", mend),
        ("Open another", "leave this one as it is", lambda: welcome(desk)),
        ("Quit", "", desk.host.leave),
    )


def _founded(desk: Desk, done: Done[Ledger]) -> None:
    desk.use(done.value)
    first = (
        f"Press {desk.commands.key('hunt')} to hunt"
        if desk.campaign.next_id(Region) > 1
        else f"Press 2, then {desk.commands.key('add')}, to add a region"
    )
    desk.say(
        f"{first}, or {desk.commands.key('help')} for help. Every action is saved in {done.value.folder}",
        warnings=done.warnings,
    )


def _new_form(desk: Desk, folder: Path | None) -> None:
    def submit(v: Values) -> None:
        name = clean_name(v["name"])
        place = (
            path_from(v["folder"])
            if v.maybe("folder")
            else fresh_folder(re.sub(r"[^\w -]", "", name).strip() or "Campaign")
        )
        picking(
            desk,
            lambda pick: _founded(
                desk, found(place, v["world"], calendar_source(v), None, name, pick, v.maybe("today"))
            ),
        )

    built_in, *others = calendar_fields()
    fields = [
        Field("name", "Name"),
        Field("world", "World", "", "pick", WORLDS),
        Field(
            "folder",
            "Folder",
            str(folder or ""),
            "path",
            hint="A folder that is new or empty.",
            blank="with your other data",
        ),
        replace(built_in, label="Calendar", blank="plain"),
        *(replace(field, extra=True) for field in others),
    ]
    desk.ask(Form("A new campaign", fields, submit, "Begin"))


def _path_form(desk: Desk) -> None:
    field = Field(
        "folder",
        "Folder",
        "",
        "path",
        hint="The folder that holds campaign.json. Tab completes the path.",
        existing=True,
    )
    desk.ask(
        Form(
            "Open a campaign",
            [field],
            lambda v: open_campaign(desk, path_from(v["folder"])),
            "Open",
            choice_rows=10,
        )
    )


def restore_form(desk: Desk) -> None:
    def submit(v: Values) -> None:
        folder = path_from(v["folder"]) if v.maybe("folder") else fresh_folder("Restored")
        restore(path_from(v["file"]), folder)
        open_campaign(desk, folder)

    fields = [
        Field(
            "file",
            "Backup",
            "",
            "path",
            hint="A backup file, or a dated folder under a campaign's backups/.",
            existing=True,
        ),
        Field(
            "folder",
            "Into",
            "",
            "path",
            hint="A new folder. Nothing is overwritten.",
            blank="with your other data",
        ),
    ]
    desk.ask(Form("Restore a backup", fields, submit, "Restore"))


def welcome(desk: Desk, folder: Path | None = None, trouble: str = "") -> None:
    def start(world: str, name: str) -> None:
        _founded(desk, found(folder or fresh_folder(name), world))

    here = desk.ledger.folder.resolve() if desk.ready else None
    recent: list[Option] = [
        (path.name, str(path.parent), partial(open_campaign, desk, path))
        for path in recent_campaigns()
        if path != here
    ]
    intro: list[Line] = (
        [Span(trouble, "warn")]
        if trouble
        else []
        if desk.ready
        else ["Keep a living world, and run its hunts."]
    )
    fresh: list[Option] = [
        (
            "The world of Glass",
            "start with regions, creatures and two parties",
            partial(start, "glass", "Glass"),
        ),
        (
            "An empty world",
            "start with nothing, and add or import your own",
            partial(start, "empty", "Campaign"),
        ),
        ("A new campaign…", "choose its name, folder and calendar", lambda: _new_form(desk, folder)),
    ]
    offer(
        desk,
        "Campaigns" if desk.ready else "Welcome to Gamewarden",
        intro,
        *([*fresh, *recent] if folder else [*recent, *fresh]),
        ("Open a path…", "a campaign that is not listed here", lambda: _path_form(desk)),
        ("Restore a backup…", "", lambda: restore_form(desk)),
        *[("Quit", "", desk.host.leave)] * (not desk.ready),
    )


def rename_form(desk: Desk) -> None:
    desk.ask(
        Form(
            "Rename the campaign",
            [Field("name", "Name", desk.campaign.name)],
            lambda v: desk.do(rename_campaign, v["name"]),
        )
    )


def ruling_form(desk: Desk, ruling: Ruling) -> None:
    value, hint = ruling.value(desk.campaign.rulings), "It affects later rolls only."
    field = Field("value", "Value", value, hint=hint)
    field = field if isinstance(ruling.values, range) else replace(field, kind="pick", choices=ruling.values)
    desk.ask(
        Form(
            f"Ruling: {ruling.name}",
            [field],
            lambda v: desk.do(set_ruling, ruling.name, v["value"]),
            intro=[ruling.reason],
            choice_rows=2,
        )
    )


def look_form(desk: Desk) -> None:
    themes, theme, ascii = desk.host.look()
    fields = [
        Field("theme", "Theme", theme, "pick", themes, "It is remembered."),
        Field("ascii", "ASCII", ascii, "tick", hint="Draw with ASCII characters only.", extra=True),
    ]
    known = {name: name for name in themes}
    desk.ask(
        Form(
            "Theme",
            fields,
            lambda v: desk.host.look(choose("theme", v["theme"], known), v.ticked("ascii")),
            "Use it",
            choice_rows=12,
        )
    )
