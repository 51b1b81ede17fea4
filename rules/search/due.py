"""The hunts and forages that wait on the GM. The briefing asks this without loading their actions."""

from collections import Counter
from collections.abc import Collection, Iterable

from rules.base.record import ref
from rules.records.search import Hunt
from rules.records.unfinished import Forage
from rules.records.world import Creature, Party
from rules.state.campaign import Campaign


def is_due(campaign: Campaign, hunt: Hunt) -> bool:
    """Return whether a hunt's party has reached the day of its Save."""
    return hunt.in_progress and hunt.due <= campaign.party_day(hunt.party)


def due_hunts(campaign: Campaign, parties: Collection[int] | None = None) -> list[Hunt]:
    """Return the hunts whose Save is due, of some parties or of all, by number."""
    hunts = (hunt for hunt in campaign.all(Hunt) if parties is None or hunt.party in parties)
    return sorted((hunt for hunt in hunts if is_due(campaign, hunt)), key=lambda hunt: hunt.id)


def whose_saves(campaign: Campaign, hunts: Iterable[Hunt]) -> str:
    """Return the party of each hunt as journal text, with its creature if the party has other hunts out."""
    out = Counter(hunt.party for hunt in campaign.all(Hunt) if hunt.in_progress)
    return ", ".join(
        ref(Party, hunt.party) + (f" after {ref(Creature, hunt.creature)}" if out[hunt.party] > 1 else "")
        for hunt in hunts
    )


def interrupted_forages(campaign: Campaign, parties: Collection[int] | None = None) -> list[Forage]:
    """Return the forages with days or a search still to play, the latest last."""

    def open_still(forage: Forage) -> bool:
        day = campaign.party_day(forage.party)
        playing = forage.started <= day < forage.end or campaign.get(Hunt, forage.last_hunt) is not None
        return playing and not campaign.require(Party, forage.party).retired

    forages = (forage for forage in campaign.all(Forage) if parties is None or forage.party in parties)
    return sorted(filter(open_still, forages), key=lambda forage: forage.last_hunt)


def last_hunt(campaign: Campaign, party: int) -> Hunt | None:
    """Return the last hunt that a party has set out on, which is the one to repeat."""
    day = campaign.party_day(party)
    on_the_way = (hunt for hunt in campaign.all(Hunt) if hunt.party == party and hunt.started > day)
    return next(on_the_way, None) or campaign.index().last_begun(Hunt, day, party)
