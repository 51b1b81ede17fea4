"""The state of the UI: the campaign, the page, the open dialogs and the last message.

Keys are handled here, at once and in order, so that typing ahead over a slow line lands where it was meant.
"""

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from rules.base.record import Named, Record
from rules.base.refusal import Missing, Refusal
from rules.base.text import first_few
from rules.state.active_group import chosen_group, playing_group
from rules.state.campaign import World
from rules.state.earlier import world_on
from rules.state.history import as_of
from rules.state.turn import Past, Turn
from rules.story.links import link_names, missing_names
from rules.story.topics import add_topics
from saves.locations import remember_campaign
from saves.store.journal import Damaged
from saves.store.ledger import Done, Ledger
from tui.kit.dialogs import Dialog, Host, Suggestion
from tui.kit.fields import Values
from tui.kit.form import Form
from tui.kit.form_dialog import FormDialog
from tui.kit.rows import rows_moved
from tui.shell.actions import Actions
from tui.shell.binding import Binding
from tui.shell.pages import Page, Pages
from tui.text.lines import Line, Span, spans

P = ParamSpec("P")
T = TypeVar("T")
_ERRORS_KEPT = 5


class UiState:
    def __init__(
        self, host: Host, actions: Actions["UiState"], pages: Sequence[Callable[["UiState"], Page]]
    ) -> None:
        self.host = host
        self.actions = actions
        self._page_makers = pages
        self.dialogs: list[Dialog] = []
        self.message: list[Line] = []
        self.public_message: list[Line] | None = None  # the message, if players may read it
        self.last_message: list[Line] = []  # the latest one to have left the screen
        self._result: list[Line] | None = None  # the message, while it is the result of an action
        self.message_is_cut = False  # it was too long for the screen when last drawn
        self.busy = False  # another thread holds the ledger
        self.damage: Damaged | None = None
        self.past_view: World | None = None  # the past, while it is on view
        self.errors: list[Exception] = []  # bugs that were caught, to be printed on exit
        self._bindings: WeakKeyDictionary[Dialog, Binding] = WeakKeyDictionary()
        self._acting: Binding | None = None  # that of the dialog being submitted, until it has written
        self._trouble = ""  # why the last look at the disk failed, as when the folder is moved away
        self._offer: Dialog | None = None  # to recover
        self._cancelled: list[Dialog] = []  # the last form to be cancelled, after those beneath it
        self._ledger: Ledger | None = None
        self._group_world: tuple[World, World] | None = None  # the campaign, and it on the group's day
        self._pages: Pages | None = None
        self._names: dict[type[Named], list[str]] = {}

    @property
    def ready(self) -> bool:
        return self._ledger is not None

    @property
    def ledger(self) -> Ledger:
        if self._ledger is None:
            raise Refusal("No campaign is open. Open one first.")
        return self._ledger

    @property
    def pages(self) -> Pages:
        assert self._pages
        return self._pages

    @property
    def page(self) -> Page:
        return self.pages.current

    @property
    def chosen_day(self) -> int:
        """The day that the page is on, or else today."""
        return self.world.day if self.page.chosen_day is None else self.page.chosen_day

    @property
    def world(self) -> World:
        """The world that is shown: on the active group's day, or in the past."""
        return self.past_view or self.group_world

    @property
    def group_world(self) -> World:
        """The world on the active group's day, even while another day is on view."""
        now = self.ledger.campaign
        if self._group_world is None or self._group_world[0] is not now:
            group = chosen_group(now)
            self._group_world = now, world_on(now, group.day) if group else now
        return self._group_world[1]

    def world_on(self, day: int) -> World:
        """Return the world that a party meets on a day."""
        return self.past_view or world_on(self.ledger.campaign, day)

    @property
    def past(self) -> Past:
        return self.ledger.past

    @property
    def subject(self) -> Any:
        """The thing under the cursor."""
        return self.page.subject

    def names(self, kind: type[Named]) -> list[str]:
        if kind not in self._names:
            self._names[kind] = [record.name for record in self.world.active(kind)]
        return self._names[kind]

    def link_names(self) -> dict[str, str]:
        """Return the names that [[ offers in a form, each with its noun."""
        return link_names(self.ledger.campaign) if self.ready else {}

    def offer_topics(self, texts: Sequence[tuple[str, str]]) -> None:
        """Offer a topic for each new link to nothing. Each text comes with what it was before."""
        if not self.ready or self.dialogs:
            return
        new, old = ("\n".join(column) for column in zip(*texts, strict=True))
        if names := missing_names(self.ledger.campaign, new, old):
            lines = [f"Nothing is called {first_few(names)} yet. The link works as soon as something is."]
            verb = "make it a topic" if len(names) == 1 else "make them topics"
            self.open(Suggestion(self, "Make a topic?", lines, verb, lambda: self.do(add_topics, names)))

    def use(self, ledger: Ledger) -> None:
        self._ledger, self.past_view, self.damage, self._names = ledger, None, None, {}
        self._trouble = ""
        ledger.follows_group = ledger.defers_verification = True
        self._pages = Pages([make(self) for make in self._page_makers])
        self.dialogs.clear()
        self._cancelled, self._acting = [], None
        ledger.journal.watch_for_rollbacks()
        remember_campaign(ledger.folder)

    def view(self, day: int | None) -> None:
        """Show the world as it stood on a day, or with None as it stands."""
        now = self.ledger.campaign
        self.past_view = None if day is None or day == playing_group(now).day else as_of(now, day)
        self.changed()

    def step_view(self, days: int) -> None:
        day = self.world.day + days
        if 0 <= day <= self.ledger.campaign.day:
            self.view(day)
            self.say(f"The world at the end of day {day}." if self.past_view else "Back to today.")

    def changed(self) -> None:
        self._names = {}
        self.pages.reload()
        for dialog in self.dialogs:
            self._refresh_dialog(dialog)

    def _refresh_dialog(self, dialog: Dialog) -> None:
        if binding := self._bindings.get(dialog):
            dialog.outdated = binding.problem()
        dialog.world_changed()

    def say(self, text: str, role: str = "", warnings: Sequence[str] = ()) -> None:
        self.message = [Span(text, role), *(Span(warning, "warn") for warning in warnings)]

    @property
    def visible_message(self) -> list[Line]:
        """The message, unless it is a result with a dialog over it: the next step's form repeats that."""
        return [] if self.dialogs and self.message is self._result else self.message

    def clear_message(self) -> None:
        if self.message and not self.damage:
            self.last_message, self.message = self.message, []

    @property
    def _shows_refusal(self) -> bool:
        return bool(self.message) and spans(self.message[0])[0].role == "bad"

    def report(self, done: Done[T]) -> Done[T]:
        self.say(done.text or "Nothing changed.", warnings=done.warnings)
        self._result = self.message
        self.changed()
        return done

    def require_today(self) -> None:
        if self.past_view:
            when = "the past" if self.past_view.day < self.group_world.day else "ahead of this table"
            raise Refusal(
                f"This is {when}, day {self.past_view.day}, which is only for looking. Esc returns to today."
            )

    def do(self, action: Callable[Concatenate[Turn, P], T], *args: P.args, **kwargs: P.kwargs) -> Done[T]:
        """Save an action and report it. It must still match what its dialog opened on, or its page showed."""

        def bound_action(turn: Turn) -> T:
            binding.check()  # again, under the write lock, as another terminal may just have acted
            value = action(turn, *args, **kwargs)
            binding.check(turn.changes)
            return value

        self.require_today()
        head, binding = self.ledger.head, self._acting or Binding(self.ledger)
        try:
            done = self.ledger.do(bound_action)
        except Refusal:
            if self.ledger.head is not head:  # it caught up with another terminal on the way
                self.changed()
            raise
        binding.renew()
        self._acting = None
        return self.report(done)

    def catch_up(self) -> bool:
        """Read what other terminals have saved. Return whether there is something new to draw."""
        if not self.ready or self.busy:
            return False
        before = self.ledger.campaign
        try:
            news = self.ledger.refresh()
            if not (news or self._trouble):
                return False
            head, row = self.ledger.head, self.subject
            self.view(self.past_view.day if self.past_view and self.past_view.day <= head.day else None)
            if isinstance(row, Record):  # the next key is meant for it, wherever it now is
                self.page.point_at(row)
        except Refusal as refusal:
            if str(refusal) == self._trouble:
                return False
            self._trouble = str(refusal)
            self._refused(refusal)
            return True
        self._trouble, self.damage = "", None
        self._withdraw_offer()
        if news:
            self.say(f"From another terminal: {self._last_entry_text(before)}")
        else:
            self.say("The campaign's files are back.")
        return True

    def _last_entry_text(self, before: World) -> str:
        """Return what the last entry did. The names in an undone line are those of the world `before`."""
        head, now = self.ledger.head, self.ledger.campaign
        if not head.target:
            return now.render(head.text) or head.kind
        text = self.past.entry(head.target).text
        return f"Undone: {before.render(text)}" if head.kind == "undo" else f"Redone: {now.render(text)}"

    def open(self, dialog: Dialog) -> None:
        """Show a dialog. A question that a form asks before it writes is bound to that form's records."""
        if self.ready and dialog not in self._bindings:
            if self._acting and self._acting.records and not any(dialog.about):
                self._bindings[dialog] = self._acting
            else:
                self._bindings[dialog] = Binding(self.ledger, dialog.about, dialog.takes_text)
        self.dialogs.append(dialog)

    def ask(self, form: Form) -> None:
        self.open(FormDialog(self, form))

    def after_form(self, then: Callable[[], object]) -> None:
        """Arrange to run something once the form that is open has been saved."""
        if not (self.dialogs and isinstance(dialog := self.dialogs[-1], FormDialog)):
            return
        submit = dialog.form.submit

        def submit_and_go_on(values: Values) -> None:
            submit(values)
            if not self.dialogs:
                self.guarded(then)

        dialog.form.submit = submit_and_go_on

    def add_first(self, missing: Missing, then: Callable[[], object]) -> None:
        """Open the form that adds what an action lacks, and go on with the action once that is saved."""
        action = "new-map" if missing.noun == "map" else f"add-{missing.noun}"
        if self.past_view or action not in self.actions.all:
            raise missing
        self.actions.run(self, action)
        self.after_form(then)
        self.say(f"That needs a {missing.noun}, and there is none yet. Add one here, and it will go on.")

    def close(self, dialog: Dialog) -> None:
        if dialog in self.dialogs:
            self.dialogs.remove(dialog)

    def cancel(self, dialog: Dialog) -> None:
        """Close a dialog that holds typing, and keep it for `reopen`."""
        self._cancelled = list(self.dialogs)
        self.close(dialog)
        self.say(f"Cancelled. {self.actions.key('reopen')} brings it back, with what you typed.")

    def reopen(self) -> None:
        if not self._cancelled:
            undo = self.actions.key("undo")
            raise Refusal(f"There is no cancelled form to bring back. To undo an action, press {undo}.")
        for dialog in self._cancelled:
            self._refresh_dialog(dialog)
        self.dialogs[:] = self._cancelled
        self._cancelled = []
        self.message = []

    def _reopens_over_dialog(self, key: str) -> bool:
        """Return whether the key reopens a form over the dialog that it came from, or over the welcome."""
        if (
            not self._cancelled
            or key != self.actions.key("reopen")
            or isinstance(self.dialogs[-1], FormDialog)
        ):
            return False
        return self.dialogs[-1] in self._cancelled or not self.ready

    def attempt(self, dialog: Dialog, act: Callable[[], object]) -> str:
        """Close a dialog and act. If that fails, open the dialog again and return the reason."""
        self.close(dialog)
        self._acting = self._bindings.get(dialog)
        try:
            if self._acting:
                self._acting.check()
            act()
        except Exception as error:
            self._acting = None
            self.open(dialog)
            self._refresh_dialog(dialog)
            if isinstance(error, Damaged):
                self._refused(error)
            return str(error) if isinstance(error, Refusal) else self.note_error(error)
        self._acting = None
        return ""

    def _refused(self, refusal: Refusal) -> None:
        self.say(str(refusal), "bad")
        if isinstance(refusal, Damaged):
            self.damage = refusal
            self._withdraw_offer()
            self.actions.run(self, "check")
            self._offer = self.dialogs[-1]

    def _withdraw_offer(self) -> None:
        if self._offer:
            self.close(self._offer)

    def guarded(self, act: Callable[[], object]) -> None:
        """Run something, and show any exception as a message, so that nothing ends the program."""
        try:
            act()
        except Exception as error:
            self.report_error(error)

    def report_error(self, error: Exception) -> None:
        if isinstance(error, Refusal):
            self._refused(error)
        else:
            self.say(self.note_error(error), "bad")

    def note_error(self, error: Exception) -> str:
        """Keep an unexpected exception for the report on exit, and return what to tell the GM."""
        if len(self.errors) < _ERRORS_KEPT:
            self.errors.append(error)
        return (
            f"Gamewarden met a bug of its own ({type(error).__name__}: {error}). "
            "Everything done before it is saved. The details are printed when you quit."
        )

    def snapshot(self) -> Callable[[], None]:
        """Return a function that puts back the dialogs, the message, the page and the day on view."""
        dialogs, cancelled, message = list(self.dialogs), self._cancelled, self.message
        restore_page, then = self.pages.snapshot() if self.ready else None, self.past_view

        def restore() -> None:
            if restore_page:
                restore_page()
            if then and not self.past_view:
                self.view(then.day)
            self.dialogs[:], self._cancelled, self.message = dialogs, cancelled, message
            for dialog in dialogs:
                self._refresh_dialog(dialog)

        return restore

    def press(self, key: str) -> None:
        def route() -> None:
            if self.dialogs and self._reopens_over_dialog(key):
                self.reopen()
            elif self.dialogs:
                self.dialogs[-1].press(key)
            elif (
                self.past_view and key in ("left", "right") and self.page.steps_days and not self.page.typing
            ):
                self.step_view(1 if key == "right" else -1)
            elif not (self.ready and self.pages.press(key)):
                self.actions.press(self, key)

        # A result stays while the GM moves the cursor or fills in the form that followed it.
        if self._shows_refusal or not (self.dialogs or rows_moved(key, 1) or key in ("left", "right")):
            self.clear_message()
        self.guarded(route)
        if not self.ready and not self.dialogs:
            self.actions.run(self, "open")

    def paste(self, text: str) -> None:
        if self.dialogs:
            self.dialogs[-1].paste(text)
        elif self.ready:
            self.page.paste(text)
