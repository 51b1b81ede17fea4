"""Importing a parsed map as one action."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import escape_refs
from rules.base.refusal import Advice, Refusal
from rules.base.text import clean_note, first_few, name_key, plural, unknown_name
from rules.hexes.lands import Ground, guess_ground
from rules.hexes.layout import Bounds, Layout
from rules.map.atlas import Atlas
from rules.map.new_map import (
    USUAL_MILES,
    WouldReplace,
    check_hex_count,
    hex_miles,
    low_is_odd,
    mark_used,
    put_hexes,
    put_site,
    replace_map,
)
from rules.map.painting import read_ground
from rules.map.regions_from_land import add_region_from_hexes
from rules.records.map import HexMap, Site
from rules.records.patches import Hex
from rules.records.world import Region
from rules.state.turn import Turn
from saves.left_out import LeftOut
from saves.maps.parsed_map import ParsedHex, ParsedMap

_DIFFERENT = Advice(
    "The campaign has a different map. This one would take its place, and clear the parties' hexes and "
    "what they have seen. Confirm that, or merge the two.",
    "replace, update",
)


class MapOptions(NamedTuple):
    """What the GM adds to what the file says."""

    miles: int | None = None
    low: str | None = None
    terrain: str | None = None  # for hexes whose land is blank or unknown
    lands: Sequence[str] = ()  # such as "Sludge Forest=heavy"
    pointed: bool = False
    public: bool = False  # players may know the names of which the file says nothing
    replacing: bool = False
    updating: bool = False  # it is the campaign's map, however much it has changed
    trying: bool = False  # a preview, which shows a different map without its being confirmed


class LandWord(NamedTuple):
    text: str
    hexes: int
    ground: Ground
    known: bool  # or else its terrain was filled in


class ImportedMap(NamedTuple):
    added: int
    updated: int
    words: list[LandWord]  # the commonest first
    atlas: Atlas  # the map as it then is
    left_out: list[LeftOut]
    fallbacks: list[str]


def is_same_map(atlas: Atlas, parsed: ParsedMap) -> bool:
    """Return whether the maps have much the same hexes, and the same file name or much the same land."""
    old = atlas.hexes
    shared = old.keys() & parsed.hexes.keys()
    if atlas.map.labels != parsed.labels or len(shared) < 0.6 * len(old.keys() | parsed.hexes.keys()):
        return False
    if atlas.layout.pointed != parsed.pointed and parsed.odd is not None:
        return False
    pairs = ((old[key], parsed.hexes[key]) for key in shared)
    alike = sum(was.land == new.land and new.ground in (None, was.ground) for was, new in pairs)
    return atlas.map.source == parsed.source or alike * 2 >= len(shared)


def _chosen(parsed: ParsedMap, lands: Sequence[str]) -> dict[str, Ground]:
    words = {found.word for found in parsed.hexes.values()}
    chosen: dict[str, Ground] = {}
    for setting in lands:
        text, equals, terrain = setting.rpartition("=")
        if not equals:
            raise Refusal(f"Say which terrain “{setting[:40]}” is, as in “{setting[:40]}=heavy”.")
        meant = [word for word in words if name_key(word) == name_key(text)]
        if not meant:
            raise unknown_name("land word in the file", text, sorted(words), "A dry run lists them.")
        chosen |= dict.fromkeys(meant, read_ground(terrain))
    return chosen


def _hexes(
    parsed: ParsedMap, options: MapOptions, old: Mapping[int, Hex]
) -> tuple[dict[int, Hex], list[LandWord]]:
    """Return the hexes, without new regions, and their land words. Unchanged land keeps its terrain."""
    chosen = _chosen(parsed, options.lands)
    filler = read_ground(options.terrain) if options.terrain else Ground.CLEAR
    guesses = {(x.land, x.icy) for x in parsed.hexes.values()}
    guessed = {pair: guess_ground(*pair) for pair in guesses}
    hexes = {}
    counts: Counter[tuple[str, Ground, bool]] = Counter()
    for key, found in parsed.hexes.items():
        was, land = old.get(key), found.land
        ground = chosen.get(found.word) or found.ground
        if ground is None and was and land in ("", "Blank", was.land):
            ground, land = was.ground, was.land
        ground = ground or guessed[found.land, found.icy]
        counts[found.word, ground or filler, ground is not None] += 1
        was = was or Hex()
        road = was.road if found.road is None else found.road
        river = was.river if found.river is None else found.river
        hexes[key] = Hex(ground or filler, road, river, land, was.region)
    return hexes, [
        LandWord(word, count, ground, known) for (word, ground, known), count in counts.most_common()
    ]


def _give_regions(turn: Turn, parsed: ParsedMap, hexes: dict[int, Hex]) -> None:
    wanted = defaultdict(list)
    for key, found in parsed.hexes.items():
        if found.region:
            wanted[found.region].append(key)
    if len(wanted) > limits.GROWN_REGIONS:
        raise Refusal(
            f"The file names {len(wanted):,} regions. Leave that column out.", field="column region="
        )
    made, kept = [], []
    renamed = {name_key(name): number for name, number in turn.index.former_names(Region)}
    for name, keys in wanted.items():
        region = turn.campaign.find(Region, name) or turn.campaign.get(Region, renamed.get(name_key(name)))
        free = [key for key in keys if not hexes[key].region]
        kept += [key for key in keys if hexes[key].region not in (0, region.id if region else 0)]
        if free and region is None:
            region = add_region_from_hexes(turn, name, [hexes[key] for key in free])
            made.append(region.name)
        if region:
            hexes |= {key: hexes[key]._replace(region=region.id) for key in free}
    if made:
        turn.warn(f"New regions, with a biome and terrain taken from their hexes: {first_few(made)}.")
    if kept:
        turn.warn(f"These keep the region that you gave them: {first_few(map(parsed.labels.of, kept))}.")


def _checksum(notes: str) -> int:
    return crc32(notes.encode())


def _site(old: Site, found: ParsedHex, public: bool) -> Site:
    """Return the hex's name and notes. Notes that the GM wrote are kept, and the file's are added."""
    site = replace(old, hidden=tuple(dict.fromkeys((*old.hidden, *found.hidden))))
    site = replace(site, text=clean_note(found.text[: limits.NOTE]) or old.text)
    secret = not public if found.secret is None else found.secret
    if found.name and found.name != old.name:
        site = replace(site, name=found.name, secret=secret)
    elif found.secret or (found.name and public):  # a file cannot make a secret name public by itself
        site = replace(site, secret=secret)
    brought = clean_note("\n\n".join(found.notes)[: limits.NOTE])
    if not brought or brought in old.notes or _checksum(brought) == old.brought:
        return site
    if _checksum(old.notes) == old.brought or old.notes in brought:
        # Only the file's own words may later be replaced.
        own = old.notes and _checksum(old.notes) != old.brought
        return replace(site, notes=brought, brought=0 if own else _checksum(brought))
    return replace(site, notes=f"{old.notes}\n\n{brought}"[: limits.NOTE], brought=_checksum(brought))


def _record(
    parsed: ParsedMap, options: MapOptions, old: HexMap | None, merging: bool, keys: set[int]
) -> HexMap:
    """Return the map's record. A hex key holds no layout, so it takes that of a map that the GM made."""
    odd = low_is_odd(options.low) if options.low else parsed.odd
    if odd is None:
        odd = old.layout.odd if old and (merging or (old.used and not old.source)) else False
    miles = parsed.miles if options.miles is None else hex_miles(options.miles)
    bounds = Bounds.around(keys)
    if old and merging:
        return replace(old, layout=replace(old.layout, odd=odd), bounds=bounds, miles=miles or old.miles)
    return HexMap(
        edition=1,
        layout=Layout(parsed.pointed or options.pointed, odd),
        labels=parsed.labels,
        bounds=bounds,
        miles=miles or USUAL_MILES,
        source=parsed.source,
    )


def _put_sites(turn: Turn, parsed: ParsedMap, public: bool) -> set[int]:
    """Store the hexes' names and notes, and return the hexes in which they changed."""
    changed, withheld = set(), 0
    for key, found in parsed.hexes.items():
        was = turn.campaign.get(Site, key)
        if was or found.name or found.notes or found.text or found.hidden or found.secret:
            site = _site(was or Site(key), found, public)
            if site != was:
                put_site(turn, site)
                changed.add(key)
                withheld += site.secret and found.secret is None
    if withheld:
        text = f"The file does not say what players know, so its names are secret ({withheld:,})."
        turn.warn(Advice(f"{text} You can make them public.", "public"))
    return changed


def _fallbacks(turn: Turn, parsed: ParsedMap, options: MapOptions, words: Sequence[LandWord]) -> list[str]:
    """Return a line for each value that the file does not give, and warn of land with no terrain."""
    lines = []
    if unknown := [word for word in words if not word.known]:
        count = sum(word.hexes for word in unknown)
        took = f"{count:,} of {len(parsed.hexes):,} took {unknown[0].ground}"
        lines.append(f"{took}, as the file gives no terrain for them")
        if not options.terrain:
            listed = first_few(word.text or "(blank)" for word in unknown)
            hexes = plural(count, "hex", "hexes")
            text = f"No terrain is known for {listed}, so {hexes} came in clear. Choose another."
            turn.warn(Advice(text, "terrain"))
    if parsed.odd is None and not options.low:
        layout = Atlas(turn.campaign.now).layout
        shifted = "rows to the right" if layout.pointed else "columns low"
        lines.append(f"A hex key holds no layout. The map has {layout.low} {shifted}, which you can edit")
    return lines


def import_map(turn: Turn, parsed: ParsedMap, options: MapOptions) -> ImportedMap:
    """Merge a parsed map into the campaign's, or replace that with it."""
    if parsed.unsuitable:
        raise Refusal(
            f"The file is {parsed.unsuitable}. Only a wilderness map of hexes can be travelled: give one."
        )
    before = Atlas(turn.campaign.now) if turn.campaign.get(HexMap) else None
    kept = None
    if before and not options.replacing:
        if options.updating or is_same_map(before, parsed):
            kept = before
        elif options.trying:
            turn.warn(_DIFFERENT)
        else:
            raise WouldReplace(_DIFFERENT, field=_DIFFERENT.field)
    old = kept.hexes if kept else {}
    keys = old.keys() | parsed.hexes.keys()
    check_hex_count(len(keys))
    hexes, words = _hexes(parsed, options, old)
    _give_regions(turn, parsed, hexes)
    record = _record(parsed, options, before.map if before else None, bool(kept), keys)
    if kept:
        turn.move_to(turn.campaign.day)
        turn.put(record, day=record.since)
        put_hexes(turn, hexes)
    else:
        replace_map(turn, record, hexes)
    updated = {key for key in hexes if key in old and hexes[key] != old[key]}
    for warning in parsed.report.warnings():
        turn.warn(warning)
    fallbacks = _fallbacks(turn, parsed, options, words)
    updated |= _put_sites(turn, parsed, options.public)
    added, changed = len(keys) - len(old), len(updated & old.keys())
    if turn.changes:
        mark_used(turn)
        turn.say(
            "import",
            f"Imported the map {escape_refs(parsed.source)}: {added:,} hexes added, {changed:,} updated",
        )
    long = [key for key, found in parsed.hexes.items() if len("\n\n".join(found.notes)) > limits.NOTE]
    why = f"Notes are cut to {limits.NOTE:,} characters."
    left_out = [
        *parsed.report.left_out,
        *(LeftOut(f"{parsed.source}, hex {parsed.labels.of(x)}", why) for x in long),
    ]
    return ImportedMap(added, changed, words, Atlas(turn.campaign.now), left_out, fallbacks)
