"""The Textual app: wiring only. It hands every key to the UI state, and draws the frame."""

import gc
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual import events
from textual.app import ComposeResult, SuspendNotSupported
from textual.errors import NoWidget

from rules.base.refusal import Refusal
from rules.base.text import one_line
from saves.locations import preferences
from saves.store.journal import Damaged
from tui.features.campaign.forms import open_first_campaign
from tui.features.today.page import TodayPage
from tui.kit import terminal
from tui.kit.application import Application
from tui.kit.canvas import Canvas
from tui.kit.keyboard import EscapeWithdrawn
from tui.registry import FEATURES
from tui.shell.actions import Actions
from tui.shell.drafts import Drafts
from tui.shell.frame import MESSAGE_ROWS, SMALLEST, Frame
from tui.shell.key_input import KeyInput
from tui.shell.loading import Features
from tui.shell.spoiler_guard import SpoilerGuard
from tui.shell.state import UiState
from tui.text.lines import Span

T = TypeVar("T")
POLL_SECONDS = 0.4


class Gamewarden(Application):
    CSS = f"""
    Screen {{ layers: page dialog; overflow: hidden; }}
    #banner, #tabs, #keys {{ height: 1; }}
    #body {{ height: 1fr; }}
    #message {{ height: {MESSAGE_ROWS}; }}
    #dialog {{ layer: dialog; }}
    #too_small {{ layer: dialog; dock: top; height: 100%; }}
    """

    def __init__(self, campaign: str | None = None, ascii: bool = False) -> None:
        usual = preferences()
        super().__init__(usual.theme)
        features = self._features = Features(list(FEATURES), TodayPage)
        self._starting = True
        self._paint_owed = False
        self.ui = UiState(self, Actions(features.actions, features.load_all), features.pages)
        self.frame = Frame(self.ui)
        frame = self.frame
        canvases = [
            Canvas(frame.banner, "banner", "panel"),
            Canvas(frame.tabs, "tabs"),
            Canvas(frame.body, "body", margin=0),
            Canvas(frame.message, "message"),
            Canvas(frame.keys, "keys", "panel"),
            Canvas(frame.dialog, "dialog", "surface", "border"),
            Canvas(frame.too_small, "too_small", margin=0),
        ]
        self.canvases = {str(canvas.id): canvas for canvas in canvases}
        for canvas in canvases:
            canvas.describe_error = self._drawing_failed
        self._drafts = Drafts(self.ui)
        self._spoilers = SpoilerGuard(self.ui)
        self._keys = KeyInput(self.ui, self._press)
        self._dialog_shape: object = None
        self._dialog_top: tuple[object, int] = (None, 0)
        self._behind: object = None
        self.use_ascii(ascii or usual.ascii)
        open_first_campaign(self.ui, campaign)

    def compose(self) -> ComposeResult:
        self.ui.guarded(self._arrange)
        yield from self.canvases.values()

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)
        self.paint()

    def on_ready(self) -> None:
        self._finish_starting()
        self.paint()  # the detail pane's kinds have only now been loaded

    def _finish_starting(self) -> None:
        """Load what the first frame can do without. It runs after that frame, or before the first key."""
        if not self._starting:
            return
        self._starting = False
        self._features.load_all()
        if self.ui.ready:
            self.ui.pages.widen(make(self.ui) for make in self._features.pages)
        if not gc.isenabled():
            gc.freeze()
            gc.enable()

    def _poll(self) -> None:
        if not self.is_headless:
            terminal.leave_if_hung_up()
        self.ui.guarded(self._catch_up)

    def _catch_up(self) -> None:
        if self.ui.catch_up():
            self.paint()

    def _drawing_failed(self, error: Exception) -> str:
        """Return what a canvas shows in place of the lines that it could not get."""
        if not isinstance(error, Refusal):
            return self.ui.note_error(error)
        if isinstance(error, Damaged) and not self.ui.damage:  # offer recovery
            self.ui.report_error(error)
            self.repaint_soon()
        return str(error)

    @property
    def slow_escape(self) -> bool:
        """Whether the driver waits before it reports Esc, since a page's own typing cannot be put back."""
        return self._keys.page_is_typing

    @property
    def _cramped(self) -> bool:
        return self.size.width < SMALLEST[0] or self.size.height < SMALLEST[1]

    def _arrange(self) -> None:
        ui, (width, height), box = self.ui, self.size, self.canvases["dialog"]
        self.canvases["too_small"].display = self._cramped
        covered = box.region if box.display else None
        box.display = bool(ui.dialogs) and not self._cramped
        if covered and not box.display:  # Textual can lose track of where it was, and leave its border there
            self.screen.refresh(covered)
        if box.display:
            dialog = ui.dialogs[-1]
            height -= self.frame.message_rows(width)  # the message stays in view below the dialog
            across, down = dialog.size(width - 4, height - 4)
            if self._dialog_top[0] != (dialog, height):  # a dialog that grows keeps its top edge, if it can
                self._dialog_top = (dialog, height), 1 + (height - down - 4) // 3
            top = min(self._dialog_top[1], height - down - 3)
            if self._dialog_shape != (shape := (dialog.title, across, down, top, width, height)):
                self._dialog_shape = shape
                box.set_title(one_line(dialog.title))
                box.styles.width, box.styles.height = across + 4, down + 2
                box.styles.offset = ((width - across - 4) // 2, top)

    def paint(self) -> None:
        ui = self.ui
        ui.guarded(self._drafts.update)
        ui.guarded(self._spoilers.update)
        ui.guarded(self._redraw)
        if ui.ready and not ui.damage and ui.page.needs_more:
            self.set_timer(0.001, self._read_on)
        if ui.ready and (verify := ui.ledger.take_verification()):
            self.background(verify, self._add_warnings)

    def _add_warnings(self, warnings: list[str]) -> None:
        if warnings:
            self.ui.message = [*self.ui.message, *(Span(warning, "warn") for warning in warnings)]

    def _redraw(self) -> None:
        self._arrange()
        ui = self.ui
        # While keys go to one dialog, the page behind it changes only with the campaign.
        behind = (ui.dialogs[-1], ui.ready and ui.ledger.head.number) if ui.dialogs else None
        still, self._behind = behind is not None and behind == self._behind, behind
        for name, canvas in self.canvases.items():
            page = name in ("tabs", "body")
            if canvas.display and not (still and (page or name == "banner")):
                canvas.repaint(faint=page and bool(ui.dialogs) and ui.dialogs[-1].dims_page)

    def _read_on(self) -> None:
        if self.ui.page.needs_more:
            self.ui.guarded(self.ui.page.read)
            self.paint()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste):
            self._finish_starting()
        if isinstance(event, events.Key):
            before = list(self.ui.dialogs)
            key = self._keys.handle(event, timed=not self.is_headless)
            if len(key) == 1 and before and before == self.ui.dialogs and self.message_queue_size:
                return self._paint_after_burst()
        elif isinstance(event, EscapeWithdrawn):
            return self._keys.withdraw_escape()
        elif isinstance(event, events.Paste):
            self.ui.guarded(lambda: self.ui.paste(event.text))
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self._wheel("down" if isinstance(event, events.MouseScrollDown) else "up")
        else:
            with suppress(NoWidget):  # the window shrank while a click was on its way
                await super().on_event(event)
            return None
        return self.paint()

    def _paint_after_burst(self) -> None:
        """Paint once for all the letters that are waiting, as when a terminal types out a paste."""

        def paint() -> None:
            self._paint_owed = False
            self.paint()

        if not self._paint_owed:
            self._paint_owed = True
            self.call_later(paint)

    def _wheel(self, way: str) -> None:
        if self.ui.dialogs or not self.ui.ready or self._cramped:
            self._press(way)
        else:
            self.ui.guarded(lambda: self.ui.page.wheel(way))

    def _press(self, key: str) -> None:
        if key == "ctrl+q" or (key in ("q", "ctrl+c") and self._cramped):
            self.leave()
        elif not self._cramped:
            self.ui.press("escape" if key == "ctrl+c" and self.ui.dialogs else key)

    def on_click(self, event: events.Click) -> None:
        try:
            canvas, _ = self.get_widget_at(*event.screen_offset)
        except NoWidget:  # the window shrank while the click was on its way
            return
        if isinstance(canvas, Canvas) and (canvas.id in ("dialog", "keys") or not self.ui.dialogs):
            x, y = event.screen_offset - canvas.region.offset - canvas.inset
            if canvas.id == "tabs":
                self.ui.clear_message()
            if act := canvas.click_at(x, y):
                self.ui.guarded(act)
            elif canvas.id == "body" and self.ui.ready:
                self.ui.guarded(lambda: self.frame.click(x, y))
            self.paint()

    def on_resize(self) -> None:
        self.repaint_soon()

    def background(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Run `work` in another thread, then `done` with its result in this one."""

        def finish(act: Callable[[], object]) -> None:
            self.ui.guarded(act)
            self.paint()

        def run() -> None:
            try:
                self.call_later(finish, partial(done, work()))
            except Exception as error:
                self.call_later(finish, partial(self.ui.report_error, error))

        self.run_worker(run, thread=True)

    def edit_outside(self, text: str) -> tuple[str, str]:
        """Run the GM's editor on the text. Return the new text, and what went wrong, if anything did."""
        from tui.cli.editor import edited

        try:
            with self.suspend():
                try:
                    return edited(text)
                except Refusal as refusal:  # caught inside, or Textual would not take the screen back
                    return text, str(refusal)
        except SuspendNotSupported:
            return text, "An editor cannot be run from this terminal."

    def look(self) -> tuple[list[str], str, bool]:
        """Return the themes on offer, the present theme, and whether ASCII mode is on."""
        return sorted(self.available_themes), self.theme, self.canvases["body"].ascii

    def set_look(self, theme: str, ascii: bool) -> None:
        if (theme, ascii) != self.look()[1:]:
            self.theme = theme
            self.use_ascii(ascii)

    def repaint_soon(self) -> None:
        """Ask for a repaint. Any thread may call this."""
        self.call_later(self.paint)

    def leave(self) -> None:
        self.exit()


def open_ui(campaign: str | None, ascii: bool) -> int:
    """Run the terminal UI until the GM quits."""
    sys.setswitchinterval(0.0005)  # so that a key does not wait long behind a thread that reads history
    app = Gamewarden(campaign, ascii or terminal.wants_ascii())
    app.run()
    for error in app.ui.errors:
        traceback.print_exception(error)
    return app.return_code or 0
