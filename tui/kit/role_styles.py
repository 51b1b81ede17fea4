"""The style of each role in a theme. Computed here, as CSS for every role would slow start-up."""

from rich.color import Color as RichColor
from rich.color import ColorType
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.color import Color

from tui.text.screen import INK

# The theme's colour, how much of it shows over the ground, and its attributes. The cursor and the caret are
# reversed, so that they show at any depth of colour and with none.
_ROLES = {
    "": ("foreground", 1.0, ""),
    "title": ("text-primary", 1.0, "bold"),
    "label": ("foreground", 0.7, ""),
    "muted": ("foreground", 0.7, ""),
    "faint": ("foreground", 0.45, ""),
    "good": ("text-success", 1.0, ""),
    "bad": ("text-error", 1.0, ""),
    "warn": ("text-warning", 1.0, ""),
    "key": ("text-accent", 1.0, "bold"),
    "link": ("text-primary", 1.0, "underline"),
    "uncommon": ("text-success", 1.0, ""),
    "rare": ("rare", 1.0, ""),
    "legendary": ("legendary", 1.0, ""),
    "unique": ("text-accent", 1.0, ""),
    "cursor": ("text-primary", 1.0, "reverse"),
    "field": ("foreground", 1.0, ""),
    "caret": ("foreground", 1.0, "reverse"),
    "border": ("primary", 1.0, ""),
    "border title": ("primary", 1.0, "bold"),
    "soft border": ("primary", 0.5, ""),
}
# At 16 colours, the nearest to a theme's soft green or red is white. These replace them: on light, on dark.
_PLAIN_COLOURS = {"good": ("2", "10"), "bad": ("1", "9"), "warn": ("3", "11")}
_PLAIN_COLOURS |= {
    "uncommon": ("2", "10"),
    "rare": ("4", "14"),
    "legendary": ("5", "13"),
    "unique": ("3", "11"),
}
# Themes have no blue or purple of their own, so these serve them all: on light, on dark.
_RARITY_COLOURS = {"rare": ("#1c5fb8", "#74b6f2"), "legendary": ("#7d35b5", "#cf9cf5")}


def _numbered(text: str) -> RichColor | None:
    """Return a colour by its number. Given its RGB value too, Textual sends the shorter numbered code."""
    if not text:
        return None
    number = int(text)
    kind = ColorType.STANDARD if number < 16 else ColorType.EIGHT_BIT
    return RichColor(f"color({number})", kind, number, RichColor.from_ansi(number).get_truecolor())


class RoleStyles:
    def __init__(self, app: App[object]) -> None:
        self.colours = app.theme_variables
        self._filters = app.get_line_filters()  # these apply NO_COLOR
        self._dark = app.current_theme.dark
        self._sixteen = app.console.color_system in ("standard", "windows") and not app.is_headless
        self._styles: dict[tuple[str, str], Style] = {}

    def style(self, role: str, ground: str) -> Style:
        """Return the style of a role. `ground` is the theme's name for the background colour."""
        if (role, ground) not in self._styles:
            behind = Color.parse(self.colours["background"])
            behind += Color.parse(self.colours["panel" if role == "field" else ground])
            segments = [Segment(" ", self._unfiltered(role, behind))]
            for each in self._filters:
                segments = each.apply(segments, behind)
            self._styles[role, ground] = segments[0].style or Style()
        return self._styles[role, ground]

    def _unfiltered(self, role: str, behind: Color) -> Style:
        if role.startswith(INK):
            inks = map(_numbered, role.removeprefix(INK).split(":"))
            return self._unfiltered("", behind) + Style.from_color(*inks)
        if self._sixteen and role in _PLAIN_COLOURS:
            return Style.from_color(_numbered(_PLAIN_COLOURS[role][self._dark]), behind.rich_color)
        name, strength, attributes = _ROLES[role]
        colour = _RARITY_COLOURS[name][self._dark] if name in _RARITY_COLOURS else self.colours[name]
        pen = behind + Color.parse(colour).multiply_alpha(strength)
        return Style.from_color(pen.rich_color, behind.rich_color) + Style.parse(attributes)
