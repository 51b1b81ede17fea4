"""The things that a note can be about, found by a name that does not say which kind is meant."""

from collections.abc import Iterable

from rules.base.record import Named, stored_tag, tag
from rules.base.refusal import Refusal
from rules.base.text import closest_names, search_key, unknown_name
from rules.records.chase import Hunter
from rules.records.kinds import NAMED
from rules.records.map import HexMap, Site
from rules.records.story import Topic
from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign

Thing = Named | Site  # a Site stands for its hex, whether or not anything is written about that

THINGS: tuple[type[Named], ...] = (Region, Creature, Party, Hunter, Topic)
_BY_NOUN = {kind.noun: kind for kind in THINGS}


def hex_thing(campaign: Campaign, key: int) -> Site:
    """Return a hex's record, or a blank one if nothing is written about it."""
    return campaign.get(Site, key) or Site(key)


def hex_labelled(campaign: Campaign, text: str) -> Site | None:
    """Return the hex with this label, if the map has one."""
    hex_map = campaign.get(HexMap)
    key = hex_map.labels.read(text) if hex_map else None
    return hex_thing(campaign, key) if hex_map and key and hex_map.bounds.contains(key) else None


def _hexes(campaign: Campaign, text: str) -> list[Thing]:
    if site := hex_labelled(campaign, text):
        return [site]
    sites = [site for site in campaign.all(Site) if site.name]
    names = closest_names(text, {site.name for site in sites})
    return [site for site in sites if site.name in names]


def _namesakes(campaign: Campaign, name: str) -> list[Thing]:
    """Return the things that a name may mean. A hex is meant only if nothing else is."""
    found: list[Named] = [thing for kind in THINGS if (thing := campaign.lookup(kind, name))]
    if not found:
        return _hexes(campaign, name)
    in_play = [thing for thing in found if not thing.retired]
    return [*(in_play or found)]


def name_of(campaign: Campaign, thing: Thing) -> str:
    """Return a thing's name. A hex without one goes by its label."""
    if isinstance(thing, Named) or thing.name:
        return thing.name
    return _label(campaign, thing)


def _label(campaign: Campaign, site: Site) -> str:
    hex_map = campaign.get(HexMap)
    return hex_map.labels.of(site.hex) if hex_map else "a hex of an earlier map"


def _with_kind(campaign: Campaign, thing: Thing) -> str:
    return f"hex:{_label(campaign, thing)}" if isinstance(thing, Site) else f"{thing.noun}:{thing.name}"


def thing_named(campaign: Campaign, text: str) -> Thing:
    """Return the thing with this name. `region:Fen` tells the region from a party of that name."""
    found = _namesakes(campaign, text)
    noun, colon, name = text.partition(":")
    if colon and not found:
        if kind := _BY_NOUN.get(search_key(noun)):
            return campaign.named(kind, name, retired=True)
        if search_key(noun) == "hex":
            found = _hexes(campaign, name)
    if len(found) == 1:
        return found[0]
    if found:
        kinds = " and ".join(f"a {thing.noun}" for thing in found)
        choices = " or ".join(_with_kind(campaign, thing) for thing in found)
        raise Refusal(f"“{text.strip()}” is ambiguous: it names {kinds}. Say which: {choices}.")
    known = (thing.name for kind in THINGS for thing in campaign.active(kind))
    what = "topic, region, creature, party, hunter or hex"
    raise unknown_name(what, text, known, "Check the lists, or add it first.")


def unambiguous_name(campaign: Campaign, thing: Thing) -> str:
    """Return the thing's name as `thing_named` takes it."""
    name = name_of(campaign, thing)
    is_alone = list(map(tag_of, _namesakes(campaign, name))) == [tag_of(thing)]
    return name if is_alone else _with_kind(campaign, thing)


def tag_of(thing: Thing) -> str:
    return tag(type(thing), thing.hex if isinstance(thing, Site) else thing.id)


def things_tagged(campaign: Campaign, tags: Iterable[str]) -> list[Thing]:
    """Return the things that these tags stand for."""
    things: list[Thing] = []
    for kind, number in (each.split(":") for each in tags):
        if kind == stored_tag(Site):
            things.append(hex_thing(campaign, int(number)))
        else:
            things.append(campaign.require(NAMED[kind], int(number)))
    return things
