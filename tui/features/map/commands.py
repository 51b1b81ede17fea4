"""Commands for the map and its hexes."""

from collections.abc import Iterator

from rules.map import new_map, painting
from rules.map.atlas import Atlas
from rules.map.painting import Paint
from rules.map.regions_from_land import grow_regions
from rules.play.map_marks import marked_picture
from rules.records.world import Region
from rules.story.links import Links
from rules.travel.fog import RevealRequest, discover
from tui.cli.base import Answer, CommandGroup, Reply, Session, reply
from tui.cli.json_output import Json
from tui.cli.options import AS_OF, EARLIER_DAY, EDIT_DAY, NOTES, arg, flag, opt, switch
from tui.features.map.wording import hex_listing, land_text, map_text, printed_map, visitor_facts
from tui.text.lines import Line, key_values
from tui.text.notes import pinned_lines
from tui.text.story import links_json, story_lines, with_links

map_group = CommandGroup("map", "The hex map. See also: hex, import map and export map.")
hex_group = CommandGroup("hex", "The map's hexes, each known by its label, such as 0304.")

MILES = opt("--miles", "N", "The width of a hex. By default, 6.")
LOW = opt("--low", "odd|even", "Which columns lie half a hex lower; with pointed tops, which rows lie right.")
REPLACE = flag("--replace replacing", "Replace the campaign's existing map.")


def map_json(atlas: Atlas) -> Json:
    record = atlas.map
    return {
        "hexes": len(atlas.hexes),
        "columns": record.bounds.columns,
        "rows": record.bounds.rows,
        "miles": record.miles,
        "tops": "pointed" if record.layout.pointed else "flat",
        "low": record.layout.low,
    }


def hex_json(atlas: Atlas, key: int) -> Json:
    cell, region, site = atlas.hexes[key], atlas.region_of(key), atlas.site(key)
    return {
        "hex": atlas.label(key),
        "terrain": cell.ground.value,
        "land": cell.land,
        "region": region.name if region else None,
        "road": cell.road,
        "river": cell.river,
        "name": site.name or None,
        "secret": site.secret,
        "notes": site.notes,
        "text": site.text,
    }


@map_group.subcommand(
    "map new 20x15 --miles 6",
    arg("size", metavar="COLUMNSxROWS"),
    MILES,
    LOW,
    flag("--pointed", "Use hexes with pointed tops instead of flat ones."),
    REPLACE,
)
def new(
    session: Session, size: str, miles: int | None, low: str | None, pointed: bool, replacing: bool
) -> Reply:
    """Make a map of clear hexes."""
    width = new_map.USUAL_MILES if miles is None else miles
    done = session.ledger.do(new_map.new_map, size, width, low or "even", pointed, replacing)
    return reply(done, **map_json(Atlas(session.ledger.campaign)))


@map_group.subcommand("map show", AS_OF)
def show_map(session: Session, on: str | None) -> Reply:
    """Draw the map in characters."""
    atlas = Atlas(session.world(on))

    def lines() -> Iterator[Line]:
        picture = marked_picture(atlas)
        yield f"{map_text(picture)}: {atlas.extent}"
        yield from printed_map(picture)

    return Reply(map_json(atlas), lines())


@map_group.subcommand(
    "map edit --miles 12",
    MILES,
    LOW,
    opt("--size", "COLUMNSxROWS", "Add or cut hexes at the right and the bottom."),
)
def edit(session: Session, miles: int | None, low: str | None, size: str | None) -> Reply:
    """Correct the map's scale, layout or size. A journey that it would change is put in doubt."""
    done = session.ledger.do(new_map.edit_map, miles, low, size)
    return reply(done, **map_json(Atlas(session.ledger.campaign)))


@map_group.subcommand("map grow --least 4", opt("--least", "N", "The fewest hexes for a region.", default=3))
def grow(session: Session, least: int) -> Reply:
    """Make a region of each stretch of one terrain. Small stretches join the nearest region."""
    done = session.ledger.do(grow_regions, least)
    return reply(done, regions=[region.name for region in done.value])


@hex_group.subcommand(
    "hex set 0304 0305 --terrain swamp --river",
    arg("hexes", nargs=-1, required=True, metavar="HEX..."),
    opt("--terrain", "TERRAIN", "clear, rough, heavy, mountainous, extreme, water, or a land such as swamp."),
    opt("--land", "TEXT", "Your own word for the land."),
    opt("--region", "REGION", 'The region that they belong to, or "" for none.'),
    switch("road", "A road runs through it."),
    switch("river", "A river runs through it."),
    opt("--name", "TEXT", "The name of a place there."),
    switch("secret", "Players do not know the name."),
    NOTES,
    opt("--text", "TEXT", "For players who know the place. It goes on their sheet."),
    flag("--line", "Include the hexes on a straight line from each hex to the next."),
    flag("--fill", "Include all connected hexes of the same land and region."),
    EDIT_DAY,
)
def set_hexes(
    session: Session, hexes: tuple[str, ...], line: bool, fill: bool, on: str | None, request: Paint
) -> Reply:
    """Paint or name hexes, as one action. What is not given stays as it is."""
    done = session.ledger.do(painting.set_hexes, hexes, request, line, fill, on)
    return reply(done, hexes=done.value)


@hex_group.subcommand(
    "hex list --region Elderwood",
    opt("--region", "REGION", "List only this region's hexes."),
    flag("--named", "Only those with a name."),
    AS_OF,
)
def list_hexes(session: Session, region: str | None, named: bool, on: str | None) -> Reply:
    """List the hexes."""
    atlas = Atlas(session.world(on))
    keys = atlas.hexes_of(atlas.world.named(Region, region).id) if region else sorted(atlas.hexes)
    if named:
        keys = [key for key in keys if atlas.site(key).name]

    def lines() -> Iterator[Line]:
        yield from hex_listing(atlas, keys).lines()

    return Reply([hex_json(atlas, key) for key in keys], lines())


@hex_group.subcommand("hex show 0304", arg("label", metavar="HEX"), AS_OF)
def show_hex(session: Session, label: str, on: str | None) -> Reply:
    """Show one hex, with its notes."""
    atlas = Atlas(session.world(on))
    key = atlas.find(label)
    tile, site = atlas.picture().tiles[key], atlas.site(key)
    about = key_values(
        ("Land", land_text(tile)),
        ("Region", tile.region),
        ("Name", site.name and f"{site.name} ({'secret' if site.secret else 'public'})"),
        ("Secret", ", ".join(site.hidden)),
        *visitor_facts(atlas.world, site),
        ("Notes", site.notes),
        ("For players", site.text),
    )
    story = [*pinned_lines(atlas.world, site), *story_lines(atlas.world, site)]
    lines = [
        f"Hex {atlas.label(key)}",
        *(with_links(Links(atlas.world), line, site) for line in about),
        *story,
    ]
    return Reply(hex_json(atlas, key) | links_json(atlas.world, site), lines)


@hex_group.subcommand(
    "hex discover 0507 --party Wardens",
    arg("hexes", nargs=-1, required=True, metavar="HEX..."),
    opt("--party", "PARTY", "Who found it.", required=True),
    EARLIER_DAY,
)
def discover_hexes(session: Session, hexes: tuple[str, ...], party: str, on: str | None) -> Answer:
    """Tell one party a place's secret name and its text for players. To correct it, see fog list."""
    return session.ledger.do(discover, RevealRequest(party, hexes, on))
