"""A Save's dice judged again, in the world that the facts now give for its moment."""

from msgspec.structs import replace

from rules.records.doubts import Cause, Doubt
from rules.records.search import Band, Hunt, Modifier, Save, save_step
from rules.records.travel import Journey
from rules.search.modifiers import Search, modifiers
from rules.search.outcome import reason_to_fail, resolve_save
from rules.search.plan import search_days, why_none_to_find
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_before

_OWN_CAUSES = (Cause.RAID, Cause.LAIR)


def search_at(campaign: Campaign, hunt: Hunt, place: int) -> tuple[World, Search]:
    """Return the world just before one of a hunt's Saves, and the search as it was then."""
    save = hunt.saves[place]
    world = world_before(campaign, hunt, save_step(place), save.day)
    return world, Search.of(world, hunt)._replace(outfit=save.outfit or hunt.outfit)


def days_at_start(campaign: Campaign, hunt: Hunt) -> int:
    """Return the days to a hunt's first Save, as the facts give them for when it set out."""
    journey = campaign.index().get(Journey, hunt.journey) if hunt.journey else None
    world = world_before(campaign, journey or hunt)
    outfit = hunt.saves[0].outfit if hunt.saves else None
    return search_days(world, Search.of(world, hunt)._replace(outfit=outfit or hunt.outfit))


def cause_of(modifier: Modifier) -> Cause:
    """Return the cause of the doubt that a change in this modifier raises."""
    return Cause(modifier.cause) if modifier.cause in _OWN_CAUSES else Cause.MODIFIERS


def with_current_modifiers(world: World, search: Search, save: Save) -> Save:
    """Return a Save with its modifiers as a world gives them. Those typed at the Save are kept."""
    late = (modifier for modifier in save.modifiers if modifier.cause == "late")
    return resolve_save(
        replace(save, modifiers=(*modifiers(world, search, save.day, save.period), *late)), search.creature
    )


def recalculated_save(campaign: Campaign, hunt: Hunt, place: int) -> Save:
    """Return a Save as its dice would have gone, in every respect."""
    world, search = search_at(campaign, hunt, place)
    save = replace(
        hunt.saves[place], empty=bool(why_none_to_find(world, search)), why=reason_to_fail(world, search)
    )
    return with_current_modifiers(world, search, save)


def revised_save(campaign: Campaign, hunt: Hunt, doubt: Doubt) -> Save:
    """Return a Save with only the cause of one doubt put right."""
    world, search = search_at(campaign, hunt, doubt.part)
    save = hunt.saves[doubt.part]
    if doubt.cause in (Cause.ALIVE, Cause.GONE):
        save = replace(save, empty=doubt.cause is Cause.GONE)
    elif doubt.cause in (*_OWN_CAUSES, Cause.MODIFIERS):
        again = with_current_modifiers(world, search, save)
        fixed = [each for each in again.modifiers if cause_of(each) is doubt.cause]
        mixed = [each for each in save.modifiers if cause_of(each) is not doubt.cause] + fixed
        save = replace(save, modifiers=tuple(mixed))
        if save.net == again.net:
            save = again
    return resolve_save(replace(save, why=reason_to_fail(world, search)), search.creature)


def outcome_key(save: Save) -> object:
    """Return a value that is equal for two Saves that lead to the same later events."""
    if save.found:
        return "found"
    if save.band is Band.SEVEN and not save.empty:
        return "tracks"
    return save.band, save.empty, save.find_die
