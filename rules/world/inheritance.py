"""Splits and merges: the days on which a party exists, and the past that it shares with others."""

from rules.base.record import ref
from rules.base.refusal import Refusal
from rules.derived.order import Moment, start_of
from rules.derived.parties import PARTIES, Parties
from rules.derived.state import SHARED
from rules.records.groups import PartyChange
from rules.records.world import Party
from rules.state.campaign import Campaign, World
from rules.state.turn import D


def regroupings(campaign: Campaign) -> list[PartyChange]:
    """Return the splits and merges that stand, oldest first."""
    if campaign.next_id(PartyChange) == 1:
        return []
    facts = (row.value for row in campaign.index().timeline(SHARED).rows)
    return [fact for fact in facts if isinstance(fact, PartyChange)]


def regrouping_text(change: PartyChange) -> str:
    source, heir = ref(Party, change.party), ref(Party, change.heir)
    return f"{source} merged into {heir}" if change.merged else f"{heir} split from {source}"


def successor(world: World, party: int) -> int:
    """Return the party that this one has become by merging, which is itself if it has not merged."""
    while party and world.require(Party, party).retired:
        heir = world.index().state(Parties, PARTIES, world.moment).merged_into.get(party)
        if heir is None:
            break
        party = heir
    return party


def why_absent(campaign: Campaign, party: int, moment: Moment, last: int) -> str:
    """Return why a party cannot act from a moment up to the day `last`, or "" if it can."""
    for when in (moment, max(moment, start_of(last))):
        if when >= campaign.now.moment:
            then = campaign.now.require(Party, party)
        else:
            then = campaign.index().state(Parties, PARTIES, when).by_id[party]
        if not then.retired:
            continue
        for change in regroupings(campaign):
            is_its_split = then.unmade and not change.merged and change.heir == party
            if is_its_split or (not then.unmade and change.merged and change.party == party):
                text = campaign.render(regrouping_text(change))
                side = "after" if change.merged else "before"
                date = campaign.almanac.dated(change.day)
                return f"{text} on {date}, in party change {change.id}, and cannot act {side} that"
        return f"{then.name} was never formed" if then.unmade else f"The party {then.name} is retired"
    return ""


def refuse_if_absent(campaign: Campaign, party: int, moment: Moment, last: int) -> None:
    """Refuse if a party does not exist from a moment up to the day `last`."""
    if why := why_absent(campaign, party, moment, last):
        raise Refusal(f"{why}. Choose another day or party, or correct that first.")
    record = campaign.now.require(Party, party)
    if record.retired and max(last, moment.day) > campaign.now.party_day(party):
        raise Refusal(f"The party {record.name} is retired. Restore it first, or choose another.")


def ancestor_changes(campaign: Campaign, party: int, day: int) -> list[PartyChange]:
    """Return, for each party whose past this one shares by a day, the split or merge up to which it does."""
    found, known = [], {party}
    for change in reversed(regroupings(campaign)):
        if change.day <= day and change.heir in known and change.party not in known:
            known.add(change.party)
            found.append(change)
    return found


def known_to(campaign: Campaign, kind: type[D], party: int, first: int, last: int) -> list[D]:
    """Return a party's records of these days, and its forebears' as it had them. Earliest first."""
    found, index = {}, campaign.index()
    for change in ancestor_changes(campaign, party, last):
        for record in index.during(kind, first, change.day, change.party) if first <= change.day else ():
            if index.moment(record) < index.moment(change):
                found[record.id] = record.on(change.day)
    for record in index.during(kind, first, last, party):
        found[record.id] = record.on(last)
    return sorted(filter(None, found.values()), key=lambda record: (record.span[0], record.id))
