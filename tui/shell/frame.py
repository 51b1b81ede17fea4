"""What each strip of the screen shows: the banner, the tabs, the page, the message and the keys."""

from collections.abc import Sequence

from rules.records.world import ActiveParties
from rules.state.active_group import Group, player_parties, playing_group
from rules.state.campaign import World
from rules.weather.days import playing_group_weather
from tui.shell.detail_pane import DetailPane
from tui.shell.state import UiState
from tui.text.advances import behind_text, party_names
from tui.text.lines import Line, OnClick, Span, clipped, fit, muted, title, width_of, wrapped
from tui.text.panels import framed, side_by_side
from tui.text.phrases import date_text

SMALLEST = 80, 24
MESSAGE_ROWS = 2
_LOWEST_PANE = 5  # rows, with the frame
_LOWEST_PAGE = 8
_ALWAYS = ["menu", "palette", "help"]  # the last keys in the footer


def _spread(left: Sequence[str | Span], right: Sequence[str | Span], width: int) -> Line:
    room = min(width_of(right), width - min(width_of(left), 20) - 1)
    return [*fit(left, width - room - 1), " ", *fit(right, room)]


def _group_banner(world: World, group: Group, date: str, width: int) -> Line:
    """Return a banner that names the active group. The long date and the campaign's name go if it is full."""
    behind = behind_text(world, group.day)
    lag = Span(behind and f" · {behind}", "warn")
    who = Span(party_names(world, group.parties), "key")
    if width_of([who, date, lag]) >= width:
        date = f"Day {group.day} · {world.almanac.short(group.day)}"
    named = [title(world.name), muted(" · "), who]
    room = width - width_of([date, lag]) - 1
    return [*fit(named if width_of(named) <= room else who, max(room, 8)), " ", date, lag]


class Frame:
    """Each public method draws one strip, given its width and height."""

    def __init__(self, ui: UiState) -> None:
        self.ui = ui
        self._details = DetailPane(ui)
        self._weather_of: tuple[World | None, str] = None, ""

    def _weather(self) -> str:
        world = self.ui.world
        if self._weather_of[0] is not world:
            self._weather_of = world, str(playing_group_weather(world) or "")
        return self._weather_of[1]

    def banner(self, width: int, height: int) -> list[Line]:
        ui = self.ui
        if not ui.ready:
            return [title("Gamewarden")]
        world = ui.world
        date = f"Day {world.day} · {date_text(world.almanac, world.day)}"
        if weather := self._weather():
            full, short = (
                f"{date} · {weather}",
                f"Day {world.day} · {world.almanac.short(world.day)}",
            )
            date = full if width_of(full) + 21 <= width else f"{short} · {weather}"
        if ui.page.for_players:
            party, date = ui.page.players_heading
            if not ui.past_view:
                return [_spread([title(party)], [date], width)]
        if ui.past_view:
            label = (
                " THE PAST: Esc returns " if ui.past_view.day < ui.group_world.day else " AHEAD: Esc returns "
            )
            return [[Span(label, "caret"), " ", *fit(date, width - len(label) - 1, right=True)]]
        group = playing_group(world)
        if not group.parties or len(group.parties) == len(player_parties(world.now)):
            name: list[str | Span] = [title(world.name)]
            number = (world.now.get(ActiveParties) or ActiveParties()).number
            if number and width_of([*name, f" · Evening {number} ", date]) <= width:
                name.append(muted(f" · Evening {number}"))
            return [_spread(name, [date], width)]
        return [_group_banner(world, group, date, width)]

    def tabs(self, width: int, height: int) -> list[Line]:
        if not self.ui.ready:
            return []
        pages, gap = self.ui.pages, " " * (1 if width < 90 else 3)
        line: list[str | Span] = []
        for number, section in enumerate(pages.sections, 1):
            here, click = section == pages.current.section, OnClick(pages.show_section, section)
            if line:
                line.append(gap)
            line += [
                Span(f"{number} ", "cursor" if here else "key", click),
                Span(section, "cursor" if here else "", click),
            ]
        return [line]

    def _page_title(self, width: int) -> list[Span]:
        """Return the section's pages with the present one in brackets, or the trail to a detail page."""
        pages = self.ui.pages
        if pages.current not in pages.all:
            line = [title(pages.current.name)]
            for page in reversed(pages.trail[-3:]):
                if width_of(line) + width_of(page.name) + 10 > width:
                    break
                line.insert(0, muted(f"{page.name} › "))
            return line
        siblings = pages.sections[pages.current.section]
        if len(siblings) == 1:
            return [title(pages.current.name)]
        line = []
        for page in siblings:
            click = OnClick(pages.show, page.name)
            here = page is pages.current
            line += [Span(f"[{page.name}]", "title", click) if here else Span(page.name, "muted", click)]
            line.append(Span("  "))
        return [*line, Span("tab", "key", OnClick(self.ui.press, "tab"))]

    def _page(self, width: int, height: int) -> Sequence[Line]:
        page = self.ui.page
        if not page.has_frame:
            return clipped(page.draw(width, height), height)
        lines = page.draw(width - 2, height - 2)
        return framed(
            lines, width, height, self._page_title(width), page.corner(), page.footer(), active=True
        )

    def _page_and_details(self, width: int, height: int) -> Sequence[Line]:
        page = self.ui.page
        if not page.has_details or page.subject is None:
            return self._page(width, height)
        if width >= page.details_beside_from:
            pane = max(width * 2 // 5 - 4, 42)
            lines = [fit(line, width - pane) for line in self._page(width - pane, height)]
            return side_by_side(lines, self._details.draw(pane, height))
        rows = page.rows_needed(width, height)
        if height - rows < _LOWEST_PANE or page.previewed is None:
            return self._page(width, height)
        return [*self._page(width, rows), *self._details.draw(width, height - rows)]

    def body(self, width: int, height: int) -> Sequence[Line]:
        """Return the page and its detail pane, above the message if that is too long for its own strip."""
        ui = self.ui
        ui.message_is_cut = False
        if not ui.ready:
            return []
        if ui.dialogs or len(wrapped(self._message[: MESSAGE_ROWS + 1], width - 2)) <= MESSAGE_ROWS:
            return self._page_and_details(width, height)
        most = height - _LOWEST_PAGE - 2
        lines = wrapped(self._message[: most + 1], width - 4)
        ui.message_is_cut = len(lines) > most
        footer = Span(f"{ui.actions.key('menu')} shows all" if ui.message_is_cut else "", "key")
        message = framed(lines, width, min(len(lines), most) + 2, title("Message"), footer=footer, padding=1)
        return [*self._page_and_details(width, height - len(message)), *message]

    def click(self, x: int, y: int) -> None:
        """Pass a click on the body to the page, in the page's own coordinates."""
        border = int(self.ui.page.has_frame)
        self.ui.page.click(x - border, y - border)

    @property
    def _message(self) -> list[Line]:
        """Return the message, unless players may be looking and it is not one that they may read."""
        ui = self.ui
        if ui.ready and ui.page.for_players and ui.message is not ui.public_message:
            return [muted("Your messages are hidden on this page.")] if ui.message else []
        return ui.visible_message

    def message_rows(self, width: int) -> int:
        """Return how many rows of the message strip a dialog should leave uncovered."""
        return min(len(wrapped(self._message[:MESSAGE_ROWS], width - 2)), MESSAGE_ROWS)

    def message(self, width: int, height: int) -> Sequence[Line]:
        lines: list[Line] = [*wrapped(self._message[: height + 1], width)]
        if len(lines) <= height:
            return [*[""] * (height - len(lines)), *lines]
        if self.ui.ready and not self.ui.dialogs:
            return []  # the body shows it
        return [*lines[: height - 1], [*fit(lines[height - 1], width - 2), muted(" …")]]

    def keys(self, width: int, height: int) -> list[Line]:
        ui, always = self.ui, []
        if ui.dialogs:
            hints = ui.dialogs[-1].hints()
        elif not ui.ready:
            hints = []
        elif ui.page.typing:
            hints = ui.page.own_hints()
        elif ui.past_view:
            hints = ui.actions.hints(["back", "details", "past", "search"])
            if ui.page.steps_days:
                hints.insert(1, ("←→", "day"))
            elif ui.page.stays_for_past:
                hints[1:1] = ui.page.own_hints()
            always = ui.actions.hints(_ALWAYS)
        else:
            more = "" if width < 100 else " note dice undo"
            names = [name for name in (ui.page.hints + more).split() if ui.actions.is_listed(ui, name)]
            hints = list(dict.fromkeys(ui.page.own_hints() + ui.actions.hints(names)))
            always = ui.actions.hints(_ALWAYS)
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
