"""The last deeds, each told once and briefly."""

from collections.abc import Collection, Hashable, Iterator
from itertools import islice

from msgspec.structs import replace

from rules.base.record import ref, tag
from rules.records.search import Hunt
from rules.records.world import Creature, Party
from rules.search.outcome import learned_text, rolled_text
from rules.state.campaign import Campaign
from rules.state.entries import Entry
from rules.state.journal_lines import journal_lines
from rules.state.turn import Past

_MOST_READ = 200  # entries


def _tags(entry: Entry, kind: str) -> list[str]:
    return [each for each in entry.about.split() if each.startswith(f"{kind}:")]


def _hunt_step(entry: Entry) -> Hunt | None:
    """The hunt as one step left it. Setting out may also close the last one; a forage is no step."""
    if entry.kind != "hunt" or len(_tags(entry, "hunt")) > 2 or " foraged for " in entry.text:
        return None
    hunts = (change.after for change in entry.changes if isinstance(change.after, Hunt))
    return max(hunts, key=lambda hunt: hunt.id, default=None)


def _without_dice(entry: Entry, hunt: Hunt) -> str:
    if not hunt.saves:
        return entry.text.partition(", Save on ")[0]
    short = f"{ref(Party, hunt.party)} after {ref(Creature, hunt.creature)}: {learned_text(hunt.saves[-1])}"
    return entry.text.replace(rolled_text(hunt), short)


def _of_others(entry: Entry, parties: Collection[int] | None) -> bool:
    if parties is None or not entry.concerns("party:"):
        return False
    return not any(entry.concerns(tag(Party, party)) for party in parties)


def deeds(campaign: Campaign, past: Past, parties: Collection[int] | None) -> Iterator[tuple[Entry, Entry]]:
    """Newest first: the entry, and it in short. The last step of a Save or a chase stands for the rest."""
    told: set[Hashable] = set()
    for entry in islice(journal_lines(campaign, past), _MOST_READ):
        only_days = entry.kind == "time" and not (entry.concerns("journey:") or entry.concerns("note:"))
        if only_days or _of_others(entry, parties):
            continue
        short = entry
        if hunt := _hunt_step(entry):
            if (hunt.id, len(hunt.saves)) in told:
                continue
            told |= {(hunt.id, len(hunt.saves)), (hunt.id, 0)}
            short = replace(entry, text=_without_dice(entry, hunt))
        elif entry.kind == "chase" and (chases := _tags(entry, "chase")):
            if chases[0] in told:
                continue
            told.add(chases[0])
        yield entry, short
