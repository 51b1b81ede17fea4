"""Opening and making campaigns. The first frame needs only the opening, so the rest is imported late."""

import re
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path

from rules.base.refusal import Refusal
from rules.base.text import clean_name
from rules.records.world import Region
from saves.local_time import time_since
from saves.locations import chosen_campaign, fresh_folder, path_from, recent_campaigns, remember_campaign
from saves.store.journal import Damaged
from saves.store.layout import is_campaign
from saves.store.ledger import Done, Ledger
from saves.store.rollback_detection import require_agreement
from tui.features.campaign.recovery import offer_recovery
from tui.kit.dialogs import Option, offer
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.state import UiState
from tui.text.lines import Line, Span

_ABSENCE = timedelta(days=5)


def open_first_campaign(ui: UiState, given: str | None) -> None:
    """Open the campaign that a command would use, or offer the ways to get one."""
    folder, trouble = None, ""
    try:
        folder = chosen_campaign(given)
        if folder is not None:
            open_campaign(ui, folder)
    except Refusal as refusal:
        trouble = str(refusal)
    if not ui.ready and not ui.dialogs:
        vacant = folder if given and folder and not is_campaign(folder) else None
        welcome(
            ui,
            vacant,
            f"There is no campaign in {vacant} yet. A new one will go there." if vacant else trouble,
        )
    if ui.ready:
        ui.say(f"Press {ui.actions.key('help')} for help. Every action is saved as it happens.", "muted")
    ui.guarded(ui.actions.use_own_keys)


def open_campaign(ui: UiState, folder: Path) -> None:
    """Open a campaign and make it the default, or offer to recover it."""
    try:
        ui.use(Ledger(folder))
        ui.say(f"Opened {folder}")
        require_agreement(ui.ledger.journal)  # now, and not when the first roll of the evening is refused
        if time_since(ui.ledger.head) > _ABSENCE and ui.ledger.campaign.day > 0:
            from tui.features.evenings.forms import show_previously  # late, as most starts do without it

            show_previously(ui)
    except Damaged as damage:
        offer_recovery(ui, folder, damage)


def _open_new(ui: UiState, done: Done[Ledger]) -> None:
    ui.use(done.value)
    first = (
        f"Press {ui.actions.key('hunt')} to hunt"
        if ui.world.next_id(Region) > 1
        else "Press Enter to add a region"
    )
    ui.say(
        f"{first}, or {ui.actions.key('help')} for help. Every action is saved in {done.value.folder}",
        warnings=[*done.warnings, *remember_campaign(done.value.folder)],
    )


def _new_form(ui: UiState, folder: Path | None) -> None:
    from saves.new_campaign import WORLDS, create_campaign
    from tui.features.calendar.chooser import calendar_fields, calendar_source, with_chosen_calendar

    def submit(v: Values) -> None:
        name = clean_name(v["name"])
        place = (
            path_from(v["folder"])
            if v.maybe("folder")
            else fresh_folder(re.sub(r"[^\w -]", "", name).strip() or "Campaign")
        )
        with_chosen_calendar(
            ui,
            lambda pick: _open_new(
                ui, create_campaign(place, v["world"], calendar_source(v), None, name, pick, v.maybe("today"))
            ),
        )

    built_in, *others = calendar_fields()
    fields = [
        Field("name", "Name", check=clean_name),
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
    ui.ask(Form("A new campaign", fields, submit, "Begin"))


def _path_form(ui: UiState) -> None:
    field = Field(
        "folder",
        "Folder",
        "",
        "path",
        hint="The folder that holds campaign.json. Tab completes the path.",
        existing=True,
    )
    ui.ask(
        Form(
            "Open a campaign",
            [field],
            lambda v: open_campaign(ui, path_from(v["folder"])),
            "Open",
            choice_rows=10,
        )
    )


def _restore_form(ui: UiState) -> None:
    """Open the form that makes a new campaign from a backup, and opens it."""
    from saves.backups.archive import restore

    def submit(v: Values) -> None:
        folder = path_from(v["folder"]) if v.maybe("folder") else fresh_folder("Restored")
        restore(path_from(v["file"]), folder)
        open_campaign(ui, folder)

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
    ui.ask(Form("Restore a backup", fields, submit, "Restore"))


def _rename_form(ui: UiState) -> None:
    from rules.play.settings import rename_campaign

    field = Field("name", "Name", ui.world.name, check=clean_name)
    ui.ask(Form("Rename the campaign", [field], lambda v: ui.do(rename_campaign, v["name"])))


def welcome(ui: UiState, folder: Path | None = None, trouble: str = "") -> None:
    """Offer the recent campaigns, and the ways to make, open or restore another."""

    def start(world: str, name: str) -> None:
        from saves.new_campaign import create_campaign

        _open_new(ui, create_campaign(folder or fresh_folder(name), world))

    here = ui.ledger.folder.resolve() if ui.ready else None
    recent: list[Option] = [
        (path.name, str(path.parent), partial(open_campaign, ui, path))
        for path in recent_campaigns()
        if path != here
    ]
    intro: list[Line] = []
    if trouble:
        intro = [Span(trouble, "warn")]
    elif not ui.ready:
        intro = ["Keep a living world, and run its hunts."]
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
        ("A new campaign…", "choose its name, folder and calendar", lambda: _new_form(ui, folder)),
    ]
    offer(
        ui,
        "Campaigns" if ui.ready else "Welcome to Gamewarden",
        intro,
        *([*fresh, *recent] if folder else [*recent, *fresh]),
        ("Open a path…", "a campaign that is not listed here", lambda: _path_form(ui)),
        ("Restore a backup…", "", lambda: _restore_form(ui)),
        ("Rename this one…", "", lambda: _rename_form(ui)) if ui.ready else ("Quit", "", ui.host.leave),
    )
