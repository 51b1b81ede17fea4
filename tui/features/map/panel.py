"""The panels beside and under the map: the hex under the cursor, and the legend."""

from collections.abc import Iterable
from itertools import islice

from rules.base.text import plural
from rules.hexes.lands import Scenery
from rules.hexes.picture import Picture
from rules.map.atlas import Atlas
from rules.map.routes import cost_of_entering
from rules.records.patches import Hex
from rules.records.world import Creature, Note, Stock
from rules.search.modifiers import active_raids
from rules.story.links import Links
from rules.world.note_subjects import tag_of
from rules.world.scheduled import next_of_each
from tui.features.map.shading import Shaded
from tui.features.map.wording import land_text, visitor_facts
from tui.features.populations.wording import stock_cell
from tui.features.raids.wording import brief_text
from tui.text.hexes.colours import is_pale, scheme_for
from tui.text.hexes.legend import Entry, in_columns, land_entries, swatch
from tui.text.lines import Line, Span, muted, title, width_of
from tui.text.screen import Screen


def no_map_lines(add: str, bring: str) -> list[Line]:
    """Return the text of the page when there is no map, given the keys that add and import one."""
    return [
        "",
        muted("  No map yet. With one, parties stand in hexes and journeys take days."),
        "",
        ["  ", Span(add, "key"), " makes a blank map to paint."],
        [
            "  ",
            Span(bring, "key"),
            " imports yours: Worldographer, Text Mapper, or a hex key as a spreadsheet.",
        ],
    ]


def _cost_text(cell: Hex, miles: int) -> str:
    cost = cost_of_entering(Hex(), cell, miles)
    if cost is None:
        return f"{plural(miles, 'mile')}, by {'road or ' if cell.road else ''}boat only"
    if cell.road and cost != miles:
        return f"{plural(cost, 'mile')}; {miles} by road"
    return f"{plural(cost, 'mile')} to enter"


def _game_lines(game: Iterable[tuple[Creature, Stock]], width: int) -> list[list[Span]]:
    """Several to a line, so that a cursor move changes few lines and stays light on a slow link."""
    lines: list[list[Span]] = []
    for creature, stock in game:
        count = Span(f"{stock.count:,}") if stock.count == stock.capacity else stock_cell(stock)
        item = [Span(f"{creature.name} "), count]
        if lines and width_of([*lines[-1], *item]) + 2 <= width:
            lines[-1] += [Span(", "), *item]
        else:
            lines.append(item)
    return lines


def hex_lines(
    atlas: Atlas, picture: Picture, key: int, notes: Iterable[Note], width: int = 70, most: int = 200
) -> list[Line]:
    """Describe a hex and its region, with those `notes` that are about the region. `most` caps each list."""
    cell, tile, site = atlas.get(key), atlas.tile(key), atlas.site(key)
    if cell is None or tile is None:
        return [title(atlas.label(key)), muted("A gap in the map. Paint it to make it a hex.")]
    lines: list[Line] = [[title(f"{atlas.label(key)} {site.name}".strip())]]
    if (site.name and site.secret) or site.hidden:
        secrets = ["name", *site.hidden] if site.name and site.secret else site.hidden
        lines.append(Span(f"secret {', '.join(secrets)}", "warn"))
    lines += [[muted(f"{label} "), names] for label, names in visitor_facts(atlas.world, site)]
    lines += [land_text(tile), muted(_cost_text(cell, atlas.map.miles))]
    lines += [Span(f"@ {x.text}", "key") for x in picture.markers if x.hex == key and x.kind == "party"]
    lines += [
        Span(f"{x.text}, a rival", "warn") for x in picture.markers if x.hex == key and x.kind == "rival"
    ]
    lines += [muted(trail.text) for trail in picture.trails if trail.text and key in trail.hexes]
    if site.notes:
        lines += ["", site.notes]
    if site.text:
        lines += ["", [muted("For players: "), site.text]]
    region, world = atlas.region_of(key), atlas.world
    if region is None:
        return [*lines, "", muted("In no region")]
    lines += ["", [title(region.name), muted(f" {region.terrain}")]]
    if raid := active_raids(world, world.day, region.id).get(region.id):
        lines.append(Span(brief_text(world, raid), "bad"))
    for due in next_of_each(world) if world is world.now else ():
        if region.id in due.regions:
            lines.append(Span(f"{world.almanac.short(due.day)}: {world.render(due.text)}", "warn"))
    lines += _game_lines(world.game(region.id)[:most], width)
    own, links = tag_of(region), Links(world)
    for note in islice((note for note in notes if own in note.about), most):
        lines.append([muted(f"Day {note.day} "), links.as_read(note.text, note)])
    return [*lines, muted(region.notes)] if region.notes else lines


def shade_entries(shaded: Shaded, screen: Screen, names: Iterable[str] | None = None) -> list[Entry]:
    """Return the legend's entry for each shaded region, or for those in `names`."""
    wanted = shaded.shades.keys() if names is None else set(names)
    writing = scheme_for(screen).writing
    return [
        [
            swatch(shade.sign, writing[is_pale(shade.fill)], shade.fill, screen),
            Span(f" {name}"),
            muted(f" {shade.remark}".rstrip()),
        ]
        for name, shade in shaded.shades.items()
        if name in wanted
    ]


def legend_lines(looks: Iterable[Scenery], signs: list[Entry], screen: Screen, width: int) -> list[Line]:
    return [*in_columns(land_entries(looks, screen), width), *in_columns(signs, width)]


def legend_strip(entries: list[Entry], width: int, key: str) -> Line:
    """Return as much of the legend as fits on a line. `key` shows the rest."""
    more = [Span(key, "key"), muted(" legend")]
    line: list[Span] = []
    for entry in entries:
        if width_of([*line, *entry, *more]) >= width:
            break
        line += [*entry, Span(" ")]
    return [*line, Span(" " * (width - width_of([*line, *more]))), *more]
