"""The things that a note can be about, found by a name that does not say which kind is meant."""

from collections.abc import Iterable

from rules.base.record import Named, stored_tag, tag
from rules.base.refusal import Refusal
from rules.base.text import search_key, unknown_name
from rules.records.chase import Hunter
from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign

THINGS: tuple[type[Named], ...] = (Region, Creature, Party, Hunter)
_BY_NOUN = {kind.noun: kind for kind in THINGS}
_BY_TAG = {stored_tag(kind): kind for kind in THINGS}


def _namesakes(campaign: Campaign, name: str) -> list[Named]:
    found = [thing for kind in THINGS if (thing := campaign.lookup(kind, name))]
    return [thing for thing in found if not thing.retired] or found


def _with_kind(thing: Named) -> str:
    return f"{thing.noun}:{thing.name}"


def thing_named(campaign: Campaign, text: str) -> Named:
    """`region:Fen` tells the region from a party of that name."""
    found = _namesakes(campaign, text)
    if len(found) == 1:
        return found[0]
    if found:
        kinds = " and ".join(f"a {thing.noun}" for thing in found)
        choices = " or ".join(map(_with_kind, found))
        raise Refusal(f"“{text.strip()}” is ambiguous: it names {kinds}. Say which: {choices}.")
    noun, colon, name = text.partition(":")
    if colon and (kind := _BY_NOUN.get(search_key(noun))):
        return campaign.named(kind, name, retired=True)
    known = (thing.name for kind in THINGS for thing in campaign.active(kind))
    raise unknown_name("region, creature, party or hunter", text, known, "Check the lists, or add it first.")


def unmistakable(campaign: Campaign, thing: Named) -> str:
    """Its name, as `thing_named` takes it."""
    found = [(each.noun, each.id) for each in _namesakes(campaign, thing.name)]
    return thing.name if found == [(thing.noun, thing.id)] else _with_kind(thing)


def tag_of(thing: Named) -> str:
    return tag(type(thing), thing.id)


def tagged(campaign: Campaign, tags: Iterable[str]) -> list[Named]:
    pairs = (each.split(":") for each in tags)
    return [campaign.require(_BY_TAG[kind], int(number)) for kind, number in pairs]
