"""The campaign as one party knows it on its own day. It is the only way from the records to the players."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from rules.base.links import without_links
from rules.base.refusal import Refusal
from rules.derived.order import FOREVER, LAST_ORDER
from rules.hexes.picture import Picture
from rules.players.party_knowledge import PartyKnowledge
from rules.players.party_map import joined_pictures, party_picture
from rules.players.recap import nothing_yet, story
from rules.players.recap_period import Period, since_each_evening
from rules.players.sheet import sheet
from rules.players.view import Knowledge, Story, View
from rules.records.map import HexMap
from rules.records.search import Hunt
from rules.records.world import Party
from rules.state.campaign import Campaign
from rules.state.days import typed_day, typed_evening
from rules.state.earlier import world_on
from rules.state.turn import Past
from rules.world.evenings import EveningSpan, evening_spans, find_evening
from rules.world.groups import refuse_rival
from rules.world.places import map_edition

WATCHED_HUNTS = 200  # the story on the players' screen goes back no further


class RecapRequest(NamedTuple):
    """With nothing given, a recap runs from the party's last evening, or else from the beginning."""

    since: str | None = None  # a day, or an evening
    until: str | None = None  # the same
    evening: int | None = None
    whole: bool = False


class Recap(NamedTuple):
    story: Story
    period: Period  # that its handout tells of. It is for the GM


def _without_links(value: Any) -> Any:
    """Return a view with every link in its text reduced to what was typed."""
    if isinstance(value, str):
        return without_links(value)
    if not isinstance(value, tuple):
        return value
    parts = map(_without_links, value)
    return type(value)(*parts) if hasattr(value, "_fields") else tuple(parts)


class Projection:
    def __init__(self, campaign: Campaign, past: Past, party: int) -> None:
        refuse_rival(campaign.now.require(Party, party), "be given a recap, a sheet or a map")
        self._known = PartyKnowledge(campaign.now, past, party)

    @classmethod
    def named(cls, campaign: Campaign, past: Past, party: str) -> "Projection":
        return cls(campaign, past, campaign.now.id_of(Party, party))

    def recap(self, request: RecapRequest) -> Recap:
        """Return the party's story for the evening or the days that are asked for."""
        world, past, party = self._known.world.now, self._known.past, self._known.party.id
        if request.evening is not None:
            if request.since or request.until or request.whole:
                raise Refusal(
                    "An evening has its own days. Give either the evening or days.", field="evening"
                )
            return self.recap_of(find_evening(world, request.evening))
        known, end = self._until(request.until)
        if request.since:
            period = self._since(request.since, known.today)
        elif request.whole or not evening_spans(world):
            period = Period(past, party)
        elif request.until:
            periods = since_each_evening(world, past, party)
            for period in periods:
                period.end = end
                has_begun = period.first <= known.today and (period.start or 0) < end
                if has_begun and not nothing_yet(known, period, story(known, period)):
                    break
        else:
            return self._latest()
        period.end = end
        return Recap(story(known, period), period)

    def recap_of(self, span: EveningSpan) -> Recap:
        """Return the recap of one evening."""
        world, past, party = self._known.world.now, self._known.past, self._known.party.id
        last = span.last_day_of(world, party)
        period = Period(past, party, min(span.evening.day_of(party), last), span.start, span.end)
        return Recap(story(PartyKnowledge(world, past, party, last), period), period)

    def _latest(self) -> Recap:
        """Return the recap since their last evening began, with the one before if it has only just begun."""
        known = self._known
        periods = since_each_evening(known.world.now, known.past, known.party.id)
        period = next(periods)
        told = story(known, period)
        if nothing_yet(known, period, told):
            for longer in periods:
                earlier = story(known, longer)
                if not nothing_yet(known, longer, earlier):
                    return Recap(told._replace(last_evening=earlier), longer)
        return Recap(told, period)

    def _evening(self, text: str) -> EveningSpan | None:
        world = self._known.world.now
        evening = typed_evening(world, text, self._known.party.id)
        return find_evening(world, evening.id) if evening else None

    def _since(self, text: str, last: int) -> Period:
        known = self._known
        if span := self._evening(text):
            first, start = span.evening.day_of(known.party.id), span.start
        else:
            first, start = self._day(text, "start"), None
        if first > last:
            raise Refusal(
                f"A recap cannot start on {known.world.almanac.dated(first)} "
                f"and end on {known.world.almanac.dated(last)}. Give an earlier start."
            )
        return Period(known.past, known.party.id, first, start)

    def _until(self, text: str | None) -> tuple[PartyKnowledge, int]:
        """Return what the party knew at the end of a day or an evening, and the order at which that ends."""
        known = self._known
        if not text:
            return known, LAST_ORDER
        span = self._evening(text)
        if span:
            day, end = span.last_day_of(known.world.now, known.party.id), span.end
        else:
            day, end = max(self._day(text, "end"), 0), LAST_ORDER
        return PartyKnowledge(known.world.now, known.past, known.party.id, day), end

    def _day(self, text: str, verb: str) -> int:
        known = self._known
        day = typed_day(known.world, text)
        if day > known.today:
            raise Refusal(
                f"A recap cannot {verb} on {known.world.almanac.dated(day)}, "
                f"as {known.party.name} is on {known.world.almanac.dated(known.today)}. Give that day or "
                "an earlier one."
            )
        return day

    def sheet(self) -> Knowledge:
        return cast("Knowledge", _without_links(sheet(self._known)))

    def chart(self) -> Picture:
        """Return the party's map, or refuse if the campaign has none."""
        return party_picture(self._known)

    def map(self) -> Picture | None:
        """Return the party's map, or None if it has seen no hex."""
        picture = self.chart() if self._known.world.get(HexMap) else None
        return picture if picture and picture.tiles else None

    def view(self) -> View:
        """Return all that the players' screen shows."""
        known = PartyKnowledge(self._known.world.now, self._known.past, self._known.party.id, live=True)
        hunts = known.deeds(Hunt)
        first = hunts[-WATCHED_HUNTS].started if len(hunts) > WATCHED_HUNTS else -FOREVER
        told = story(known, Period(known.past, known.party.id, first))
        return View(told, _without_links(sheet(known)), self.map())


def chart_of(campaign: Campaign, past: Past, parties: Sequence[str]) -> Picture:
    """Return the map of what any of some parties knows, each on its own day."""
    now = campaign.now
    numbers = sorted({now.id_of(Party, party) for party in parties})
    numbers.sort(key=now.party_day)
    if len({map_edition(world_on(now, now.party_day(number))) for number in numbers}) > 1:
        raise Refusal("The map was replaced between those parties' days. Bring them to one day first.")
    return joined_pictures([Projection(now, past, number).chart() for number in numbers])
