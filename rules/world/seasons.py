"""The seasons in which a creature can be found."""

from rules.base.text import search_key
from rules.records.world import Creature
from rules.state.campaign import Campaign


def season_word(name: str) -> str:
    """Return a key for a season's name, which is the same for fall and autumn."""
    return "autumn" if search_key(name) == "fall" else search_key(name)


def seasons_in_calendar(campaign: Campaign, creature: Creature) -> set[str]:
    """Return the keys of a creature's seasons that the calendar has."""
    known = {season_word(season.name) for season in campaign.almanac.calendar.seasons}
    return known & set(map(season_word, creature.seasons))


def out_of_season(campaign: Campaign, creature: Creature, day: int) -> bool:
    """Return whether a creature is out of season. It never is if the calendar has none of its seasons."""
    seasons = seasons_in_calendar(campaign, creature)
    return bool(seasons) and season_word(campaign.almanac.season(day) or "") not in seasons
