"""Evenings of play. Each runs from its mark to the next one, by order of entry."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import escape_refs, refs
from rules.base.text import clean_note, one_line
from rules.derived.order import FOREVER, LAST_ORDER
from rules.records.groups import PartyDay
from rules.records.story import Evening
from rules.records.world import ActiveParties, Party
from rules.state.active_group import group_on_day
from rules.state.campaign import Campaign
from rules.state.history import require_not_struck
from rules.state.turn import Turn
from rules.world.groups import named_group
from rules.world.inheritance import regroupings
from rules.world.lifecycle import Lifecycle, amend

_RECENT = 6  # evenings


class EveningSpan(NamedTuple):
    """An evening with its bounds, which the next evening's mark gives."""

    evening: Evening
    start: int  # the order of its mark
    end: int  # the order of the next mark
    following: Evening | None

    def last_day_of(self, campaign: Campaign, party: int) -> int:
        """Return the day that a party had reached when the evening ended."""
        if self.following is None:
            return campaign.party_day(party)
        return min(self.following.day_of(party), campaign.party_day(party))

    def last_day(self, campaign: Campaign) -> int:
        if self.evening.parties:
            return max(self.last_day_of(campaign, party) for party in self.evening.parties)
        return min(self.following.world_day, campaign.day) if self.following else campaign.day


def evening_spans(campaign: Campaign) -> list[EveningSpan]:
    """Return the evenings that are not struck out, in the order played."""
    if campaign.next_id(Evening) == 1:
        return []
    index = campaign.index()
    evenings = sorted(index.during(Evening, -FOREVER, FOREVER), key=lambda evening: evening.id)
    orders = [*(index.moment(evening).order for evening in evenings), LAST_ORDER]
    following: list[Evening | None] = [*evenings[1:], None]
    return [
        EveningSpan(evening, orders[place], orders[place + 1], following[place])
        for place, evening in enumerate(evenings)
    ]


def recent_tables(campaign: Campaign) -> list[set[int]]:
    """Return the parties of each of the last evenings, latest first, with those that split from them."""
    splits = [change for change in regroupings(campaign) if not change.merged]
    tables = [set(span.evening.parties) for span in evening_spans(campaign)[-_RECENT:]]
    for table in tables:
        for split in splits:
            if split.party in table:
                table.add(split.heir)
    return tables[::-1]


def find_evening(campaign: Campaign, number: int) -> EveningSpan:
    """Return an evening by its number, or refuse."""
    evening = require_not_struck(campaign, Evening, number)
    return next(span for span in evening_spans(campaign) if span.evening == evening)


def _title(text: str) -> str:
    return one_line(clean_note(text))


def begin_evening(turn: Turn, title: str = "", parties: Sequence[str] = ()) -> Evening:
    """Mark the start of an evening. With no party named, it is for all who stand on the world's day."""
    campaign = turn.campaign
    group = (
        named_group(campaign, parties, "share a table") if parties else group_on_day(campaign, campaign.day)
    )
    turn.move_to(group.day)
    evening = Evening(
        id=campaign.next_id(Evening),
        day=group.day,
        title=_title(title),
        parties=group.parties if parties or campaign.any_party_behind else (),
        world_day=campaign.day,
        behind={each.party: each.day for each in campaign.all(PartyDay)},
    )
    text = f"Evening {evening.id} begins"
    if evening.parties:
        text += f" for {refs(Party, evening.parties)}"
    if evening.title:
        text += f": {escape_refs(evening.title)}"
    turn.say("evening", text)
    turn.put(ActiveParties(evening.id, group.parties if parties else ()))
    return turn.put(evening)


def _announce(turn: Turn, evening: Evening, verb: str) -> None:
    """Say the change. If it makes another evening the latest, that one's parties are at the table."""
    spans = evening_spans(turn.campaign)
    latest = ActiveParties(spans[-1].evening.id, spans[-1].evening.parties) if spans else ActiveParties()
    if latest.number != turn.campaign.require(ActiveParties).number:
        turn.put(latest)
    title = f": {escape_refs(evening.title)}" if evening.title else ""
    turn.say("amend", f"Evening {evening.id} {verb.lower()}{title}", on=evening.day)


EVENINGS = Lifecycle(Evening, _announce)


def retitle_evening(turn: Turn, number: int, title: str) -> Evening:
    return amend(turn, EVENINGS, number, lambda old: replace(old, title=_title(title)))
