"""The campaign as one party knows it on its own day. It is the only way from the records to the players."""

from itertools import islice

from rules.base.refusal import Refusal
from rules.calendar.date_parsing import normalize_time_text
from rules.derived.order import FOREVER
from rules.hexes.picture import Picture
from rules.players.party_knowledge import PartyKnowledge
from rules.players.party_map import chart
from rules.players.recap import nothing_yet, story
from rules.players.recap_period import Spell, since_each_evening
from rules.players.sheet import sheet
from rules.players.view import Knowledge, Story, View
from rules.records.map import HexMap
from rules.records.search import Hunt
from rules.records.world import Evening, Party
from rules.state.campaign import Campaign
from rules.state.days import past_day
from rules.state.turn import Past
from rules.world.evenings import evenings_of

WATCHED_HUNTS = 200  # the story on the players' screen goes back no further
_EVENINGS_AGO = {"this evening": 0, "last evening": 0, "latest evening": 0, "previous evening": 1}


class Projection:
    def __init__(self, campaign: Campaign, past: Past, party: int) -> None:
        self._eyes = PartyKnowledge(campaign.now, past, party)

    @classmethod
    def named(cls, campaign: Campaign, past: Past, party: str) -> "Projection":
        return cls(campaign, past, campaign.now.named(Party, party, retired=True).id)

    def recap(self, since: str | None = None, whole: bool = False) -> Story:
        """From the day given; else from the mark that began their last evening; else from the beginning."""
        eyes = self._eyes
        if since:
            return story(eyes, Spell(self._day(since)))
        if whole or not eyes.world.get(Evening):
            return story(eyes, Spell(-FOREVER))
        spells = since_each_evening(eyes.past, eyes.party.id)
        spell = next(spells)
        told = story(eyes, spell)
        if nothing_yet(eyes, spell, told):
            for spell in spells:
                earlier = story(eyes, spell)
                if not nothing_yet(eyes, spell, earlier):
                    return told._replace(last_evening=earlier)
        return told

    def _day(self, text: str) -> int:
        """Where groups take turns, "last evening" is the party's own."""
        eyes = self._eyes
        if (ago := _EVENINGS_AGO.get(normalize_time_text(text).removeprefix("the "))) is not None:
            for mark in islice(evenings_of(eyes.past, eyes.party.id), ago, None):
                return mark.dated
        day = past_day(eyes.world, eyes.past, text, "A recap")
        if day > eyes.today:
            raise Refusal(
                f"A recap cannot start on day {day}, as {eyes.party.name} is on day {eyes.today}. "
                "Give that day or an earlier one."
            )
        return day

    def sheet(self) -> Knowledge:
        return sheet(self._eyes)

    def chart(self) -> Picture:
        """Refuses if the campaign has no map."""
        return chart(self._eyes)

    def map(self) -> Picture | None:
        """Their chart, if there is anything on it."""
        picture = self.chart() if self._eyes.world.get(HexMap) else None
        return picture if picture and picture.tiles else None

    def view(self) -> View:
        hunts = self._eyes.deeds(Hunt)
        first = hunts[-WATCHED_HUNTS].started if len(hunts) > WATCHED_HUNTS else -FOREVER
        return View(story(self._eyes, Spell(first)), self.sheet(), self.map())
