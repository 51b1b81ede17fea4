"""What each strip of the screen shows: banner, tabs, page, side panel, message and keys."""

from collections.abc import Sequence
from time import sleep
from typing import Any

from rules.records.world import Party
from rules.state.active_group import Group, playing
from rules.state.campaign import Campaign
from tui.shell.state import UiState
from tui.shell.subjects import Subjects
from tui.text.groups import behind_text, party_names
from tui.text.lines import Line, OnClick, Span, clipped, fit, muted, title, width_of, wrapped
from tui.text.phrases import date_text

SMALLEST = 80, 24
WIDE = 130  # from here, details stand beside a list
MESSAGE_ROWS = 3
REST_SECONDS = 0.12


def _spread(left: Sequence[str | Span], right: Sequence[str | Span], width: int) -> Line:
    room = min(width_of(right), width - min(width_of(left), 20) - 1)
    return [*fit(left, width - room - 1), " ", *fit(right, room)]


def _table_banner(campaign: Campaign, table: Group, date: str, width: int) -> Line:
    """Who is at the table and how far behind come first: the campaign's name and the long date give way."""
    behind = behind_text(campaign, table.day)
    lag = Span(behind and f" · {behind}", "warn")
    who = Span(party_names(campaign, table.parties), "key")
    if width_of([who, date, lag]) >= width:
        date = f"Day {table.day} · {campaign.almanac.short(table.day)}"
    named = [title(campaign.name), muted(" · "), who]
    room = width - width_of([date, lag]) - 1
    return [*fit(named if width_of(named) <= room else who, max(room, 8)), " ", date, lag]


class Frame:
    def __init__(self, ui: UiState, subjects: Subjects) -> None:
        self.ui = ui
        self._subjects = subjects
        self.beside = False  # the side panel is showing
        self.free_rows = MESSAGE_ROWS  # rows of the message that no dialog covers
        self._shown: tuple[Any, object] = (None, None)  # the side panel's subject, and its campaign
        self._details: Sequence[Line] = []
        self._wrapped: tuple[object, int, Sequence[Line]] = (None, 0, [])
        self._reading = self._owed = False

    def banner(self, width: int, height: int) -> list[Line]:
        ui = self.ui
        if not ui.ready:
            return [title("Gamewarden")]
        campaign = ui.campaign
        date = f"Day {campaign.day} · {date_text(campaign.almanac, campaign.day)}"
        if ui.then:
            label = " THE PAST: Esc returns " if ui.then.day < ui.table_world.day else " AHEAD: Esc returns "
            return [[Span(label, "caret"), " ", *fit(date, width - len(label) - 1, right=True)]]
        table = playing(campaign)
        if not table.parties or len(table.parties) == len(campaign.now.active(Party)):
            return [_spread([title(campaign.name)], [date], width)]
        return [_table_banner(campaign, table, date, width)]

    def tabs(self, width: int, height: int) -> list[Line]:
        if not self.ui.ready:
            return []
        pages, gap = self.ui.pages, " " * (1 if width < 90 else 3)
        top: list[str | Span] = []
        for number, section in enumerate(pages.sections, 1):
            here, click = section == pages.current.section, OnClick(pages.show_section, section)
            if top:
                top.append(gap)
            top += [
                Span(f"{number} ", "cursor" if here else "key", click),
                Span(section, "cursor" if here else "", click),
            ]
        own: list[str | Span] = []
        siblings = pages.sections[pages.current.section]
        for page in siblings if len(siblings) > 1 else ():
            here = page is pages.current
            own.append(
                Span(
                    f"[{page.name}]" if here else f" {page.name} ",
                    "title" if here else "muted",
                    OnClick(pages.show, page.name),
                )
            )
        if own:
            own += [Span("  tab", "key"), muted(" turns")]
        return [top, _spread(own, pages.current.corner(), width)]

    def body(self, width: int, height: int) -> Sequence[Line]:
        return self.ui.page.draw(width, height, self.beside) if self.ui.ready else []

    def side(self, width: int, height: int) -> Sequence[Line]:
        """What is in memory comes at once, and the history follows from another thread."""
        ui = self.ui
        if not ui.ready:
            return []
        shown = subject, campaign = ui.subject, ui.campaign
        if subject is not self._shown[0] or campaign is not self._shown[1]:
            self._details = self._subjects.describe(campaign, subject, None)
            self._shown, self._owed = shown, True
        if self._owed and not self._reading and self._subjects.kind(subject).history:
            self._reading, self._owed = True, False
            ui.host.background(lambda: self._in_full(campaign, subject), self._read)
        if self._wrapped[0] is not self._details or self._wrapped[1] != width:
            self._wrapped = self._details, width, wrapped(self._details[: height + 1], width)
        return clipped(self._wrapped[2], height, "… Enter shows all")

    def _in_full(self, campaign: Campaign, subject: object) -> Sequence[Line]:
        """Waits for the cursor to rest, so that running down a list reads and sends no history."""
        sleep(REST_SECONDS)
        return [] if self._owed else self._subjects.describe(campaign, subject, self.ui.past)

    def _read(self, lines: Sequence[Line]) -> None:
        self._reading = False
        if not self._owed:
            self._details = lines

    def overflows(self, width: int) -> bool:
        return len(wrapped(self.ui.message, width)) > MESSAGE_ROWS

    def message(self, width: int, height: int) -> Sequence[Line]:
        lines = wrapped(self.ui.message[: height + 1], width)
        if self.free_rows < min(len(lines), height):
            return []  # the scraps round a dialog would not make sense
        if len(lines) <= height:
            return [*[""] * (height - len(lines)), *lines]
        more = f" … {self.ui.actions.key('message')} shows all"
        return [*lines[: height - 1], [*fit(lines[height - 1], width - len(more)), Span(more, "key")]]

    def keys(self, width: int, height: int) -> list[Line]:
        ui, always = self.ui, []
        if ui.dialogs:
            hints = ui.dialogs[-1].hints()
        elif not ui.ready:
            hints = []
        elif ui.page.typing:
            hints = ui.page.own_hints()
        elif ui.then:
            hints = ui.actions.hints(["back", "details", "past", "search"])
            if ui.page.steps_days:
                hints.insert(1, ("←→", "day"))
            elif ui.page.stays_for_past:
                hints[1:1] = ui.page.own_hints()
            always = ui.actions.hints(["palette", "help"])
        else:
            more = "" if width < 100 else " details note dice undo redo quit"
            hints = ui.page.own_hints() + ui.actions.hints(
                list(dict.fromkeys((ui.page.hints + more).split()))
            )
            always = ui.actions.hints(["palette", "help"])
        while len(hints) > 1 and sum(len(key) + len(label) + 3 for key, label in hints + always) - 2 > width:
            hints = hints[:-1]
        line: list[str | Span] = []
        for key, label in hints + always:
            click = OnClick(ui.press, {"esc": "escape", "space": " "}.get(key, key))
            if line:
                line.append("  ")
            line += [Span(key, "key", click), Span(f" {label}", "", click)]
        return [line]

    def dialog(self, width: int, height: int) -> Sequence[Line]:
        return self.ui.dialogs[-1].draw(width, height) if self.ui.dialogs else []

    def too_small(self, width: int, height: int) -> Sequence[Line]:
        text = (
            f"Gamewarden needs {SMALLEST[0]}x{SMALLEST[1]}, and this is {width}x{height}. "
            f"Enlarge it, or press q to quit."
        )
        return wrapped([Span(text, "warn"), "Everything is saved."], width)
