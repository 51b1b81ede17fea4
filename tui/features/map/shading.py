"""Shading the map by region: to tell them apart, by one creature's numbers, or by the days to a find."""

from string import ascii_uppercase
from typing import NamedTuple

from rules.base.text import plural
from rules.records.search import Outfit
from rules.records.world import Creature, Party, Region
from rules.search.planner import rank_regions
from rules.state.campaign import World
from tui.text.hexes.colours import scheme_for
from tui.text.hexes.terrain import Shade
from tui.text.screen import Screen


class Shading(NamedTuple):
    """What to shade by: a creature's numbers, a party's days to find it, or with neither, the regions."""

    creature: int = 0
    party: int = 0


class Shaded(NamedTuple):
    title: str
    shades: dict[str, Shade]  # by the region's name, in the legend's order


def _ranked(part: float, remark: str, screen: Screen) -> Shade:
    """Return the shade for a score from 0, the worst, to 1, the best."""
    ramp = scheme_for(screen).ramp
    step = min(int(part * len(ramp)), len(ramp) - 1)
    return Shade(ramp[step], ("12345" if screen.ascii else "⠄⠆⠖⠶⠿")[step], remark)


def _regions(world: World, screen: Screen) -> Shaded:
    fills, shades = scheme_for(screen).regions, {}
    free = dict.fromkeys(ascii_uppercase)
    for region in sorted(world.active(Region), key=lambda region: region.id):
        letter = next((each for each in (*region.name.upper(), *free) if each in free), "#")
        free.pop(letter, None)
        shades[region.name] = Shade(fills[region.id % len(fills)], letter)
    return Shaded("Regions", shades)


def _numbers(world: World, creature: Creature, screen: Screen) -> Shaded:
    counts = {region.name: world.alive(creature, region.id) for region in world.homes(creature)}
    most = max(counts.values(), default=0) or 1
    ordered = sorted(counts.items(), key=lambda pair: -pair[1])
    shades = {name: _ranked(count / most, f"{count:,}", screen) for name, count in ordered}
    return Shaded(f"{creature.name}{', in the world' if creature.rarity.worldwide else ''}", shades)


def _days(world: World, party: Party, creature: Creature, screen: Screen) -> Shaded:
    plans = rank_regions(world, party.name, creature.name, Outfit()) if world.homes(creature) else []
    best = min((plan.mean_days for plan in plans if plan.mean_days), default=1)
    shades = {}
    for plan in plans:
        if plan.mean_days:
            shade = _ranked(best / plan.mean_days, plural(round(plan.mean_days), "day"), screen)
        else:
            shade = _ranked(0, "never", screen)
        shades[plan.search.region.name] = shade
    return Shaded(f"{party.name} to find {creature.name}", shades)


def shade(world: World, shading: Shading, screen: Screen) -> Shaded | None:
    """Return each region's shade, or None if the creature or party is retired or does not exist that day."""
    if not shading.creature:
        return _regions(world, screen)
    creature, party = world.get(Creature, shading.creature), world.get(Party, shading.party)
    if creature is None or creature.retired:
        return None
    if not shading.party:
        return _numbers(world, creature, screen)
    return None if party is None or party.retired else _days(world, party, creature, screen)
