"""Words for parties."""

from collections.abc import Iterable

from rules.records.search import Hunt
from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign
from rules.state.turn import Past
from rules.world.takes import captives
from tui.features.search.wording import hunt_names
from tui.text.lines import Line, facts, muted, title
from tui.text.listing import Listing
from tui.text.phrases import everyone, history_lines, name_cell


def _names(campaign: Campaign, creatures: Iterable[int]) -> str:
    return ", ".join(campaign.the(Creature, creature).name for creature in creatures)


def _doing(campaign: Campaign, party: Party) -> str:
    hunts = (hunt for hunt in campaign.all(Hunt) if hunt.party == party.id and hunt.ended is None)
    return "; ".join("after {1} in {2}".format(*hunt_names(campaign, hunt)) for hunt in hunts)


def party_listing(campaign: Campaign) -> Listing:
    return Listing(
        ("Party", ">Size", "Scout", "Doing"),
        everyone(campaign, Party),
        lambda p: (
            name_cell(p),
            f"{p.size:,}",
            "harpy" if p.harpy else "",
            _doing(campaign, p) or muted("free"),
        ),
        "No parties yet.",
    )


def party_lines(campaign: Campaign, party: Party, past: Past | None) -> list[Line]:
    lairs = (
        f"{_names(campaign, [creature])} in {campaign.the(Region, region).name}"
        for creature, region in party.known_lairs
    )
    held = captives(campaign, past, party=party.id) if past else []
    about = facts(
        ("Size", f"{party.size:,}{', with a harpy scout' if party.harpy else ''}"),
        ("Doing", _doing(campaign, party)),
        ("Facts", _names(campaign, party.facts)),
        ("Knows", _names(campaign, party.knows)),
        ("Bait", _names(campaign, party.bait)),
        ("Lairs", "; ".join(lairs)),
        ("Captives", ", ".join(f"{each.number:,} {each.creature.name}" for each in held)),
        ("Notes", party.notes),
    )
    return [title(party.name), *about, *history_lines(campaign, past, party)]
