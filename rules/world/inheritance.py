"""What a party has from those that it was split from, or that merged into it."""

from rules.base.record import Dated, ref
from rules.records.groups import Regrouping
from rules.records.world import Party
from rules.state.campaign import Campaign
from rules.state.turn import D, Past


def regroupings(campaign: Campaign) -> list[Regrouping]:
    """Oldest first. No party goes back in time, so for each that is the order of the days too."""
    return sorted(campaign.all(Regrouping), key=lambda regrouping: regrouping.id)


def forebears(campaign: Campaign, party: int, day: int) -> list[Regrouping]:
    """For each party whose past this one shares by the day, the split or merge up to which it does."""
    found, known = [], {party}
    for regrouping in reversed(regroupings(campaign)):
        if regrouping.day <= day and regrouping.heir in known and regrouping.source not in known:
            known.add(regrouping.source)
            found.append(regrouping)
    return found


def heirs(campaign: Campaign, party: int, record: Dated, day: int) -> list[Regrouping]:
    """The splits and merges that passed on what a party had learned from the record by the day."""
    found, knowing = [], {party}
    for regrouping in regroupings(campaign):
        passes_on = regrouping.source in knowing and day <= regrouping.day and regrouping.follows(record)
        if passes_on and regrouping.heir not in knowing:
            knowing.add(regrouping.heir)
            found.append(regrouping)
    return found


def known_to(campaign: Campaign, past: Past, kind: type[D], party: int, first: int, last: int) -> list[D]:
    """A party's records of these days, and its forebears' as they stood when it had them. Earliest first."""
    found = {}
    for regrouping in forebears(campaign, party, last):
        if first <= regrouping.day:
            for record in past.during(kind, first, regrouping.day, regrouping.source):
                if regrouping.follows(record):
                    found[record.id] = record.on(regrouping.day)
    for record in past.during(kind, first, last, party):
        found[record.id] = record.on(last)
    return sorted(filter(None, found.values()), key=lambda record: (record.span[0], record.id))


def regrouping_text(regrouping: Regrouping) -> str:
    source, heir = ref(Party, regrouping.source), ref(Party, regrouping.heir)
    return f"{source} merged into {heir}" if regrouping.merged else f"{heir} split from {source}"
