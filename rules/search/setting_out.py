"""Sending a party out, on its own day or on an earlier one."""

from msgspec.structs import replace

from rules.base.record import dated, named
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.records.search import Hunt, LastHunt, Outfit, Stage
from rules.records.world import Creature, Party, Region
from rules.search.modifiers import Search
from rules.search.plan import Plan, hopeless, plan
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.facts import at_stake
from rules.world.groups import go_to_party


def search_on(
    turn: Turn, party: str, creature: str, region: str, outfit: Outfit, on: str | None = None
) -> Search:
    """Moves the turn to the day on which they would set out, and finds them in the world of that day."""
    go_to_party(turn, turn.campaign.named(Party, party, retired=True).id, on, "A hunt")
    return Search.named(turn.world, party, creature, region, outfit)


def _plan(turn: Turn, search: Search) -> Plan:
    ahead = plan(turn.world, search)
    if not ahead.hopeless:
        for text in at_stake(turn.campaign, turn.past, ahead.search.creature, search.region.id, ahead.due)[
            :3
        ]:
            turn.warn(turn.campaign.tell(f"A kill would put later play in doubt. {text}."))
    return ahead


def plan_hunt(
    turn: Turn, party: str, creature: str, region: str, outfit: Outfit, on: str | None = None
) -> Plan:
    return _plan(turn, search_on(turn, party, creature, region, outfit, on))


def overlapping(turn: Turn, party: int, start: int, end: int, but: int = 0) -> list[Hunt]:
    """The party's other hunts within these days. One may start on the day that another ends."""
    hunts = [hunt for hunt in turn.campaign.all(Hunt) if hunt.party == party]
    if start < turn.campaign.party_day(party):
        hunts = turn.past.during(Hunt, start, end, party)
    found = []
    for hunt in hunts:
        last = hunt.saves[-1].day if hunt.saves and hunt.saves[-1].found else hunt.span[1]
        if hunt.id != but and max(hunt.started, start) < min(last, end):
            found.append(hunt)
    return found


def refuse_overlap(turn: Turn, party: int, start: int, end: int, but: int = 0) -> None:
    campaign = turn.campaign
    for other in overlapping(turn, party, start, end, but):
        raise Refusal(
            f"{campaign.the(Party, party).name} was out after {campaign.the(Creature, other.creature).name} "
            f"from day {other.started} to day {other.span[1]} (hunt {other.id}), which overlaps day {start} "
            f"to day {end}. Choose other days, or strike out that hunt."
        )


def close_untold(turn: Turn, *parties: int) -> None:
    """Play goes on without the GM's reason for a failure. It can still be given later."""
    for hunt in list(turn.campaign.all(Hunt)):
        if hunt.stage is Stage.UNTOLD and hunt.party in parties:
            turn.put(replace(hunt, stage=Stage.OVER))


def set_out(turn: Turn, search: Search, anyway: bool = False) -> Hunt:
    campaign, (party, creature, region, outfit) = turn.campaign, search
    ahead = _plan(turn, search)
    for other in campaign.all(Hunt):
        if other.party == party.id and other.afoot and turn.today == campaign.party_day(party.id):
            beast = campaign.the(Creature, other.creature).name
            raise Refusal(
                f"{party.name} is already out after {beast} (hunt {other.id}). Finish or abandon that first."
            )
    refuse_overlap(turn, party.id, turn.today, ahead.due)
    if ahead.hopeless and not anyway:
        if hopeless(turn.world, search):
            raise Refusal(
                f"{ahead.hopeless}. If the party does not know that, start the hunt “anyway” (--anyway)."
            )
        turn.warn(f"By the day of the Save there will be none to find. {ahead.hopeless}.")
    if not ahead.hopeless and not ahead.find:
        turn.warn(f"At {ahead.net:+} a find is impossible.")
    close_untold(turn, party.id)
    number = campaign.next_id(Hunt)
    hunt = turn.put(Hunt(number, party.id, creature.id, region.id, turn.today, ahead.days, ahead.due, outfit))
    if turn.today == campaign.party_day(party.id) or not campaign.get(LastHunt, party.id):
        turn.put(LastHunt(party.id, creature.id, region.id, outfit, number))
    going = f"{named(party)} set out after {named(creature)} in {named(region)}"
    turn.say("hunt", f"{going}: {plural(ahead.days, 'day')}, Save on {dated(ahead.due)}")
    return hunt


def start_hunt(
    turn: Turn,
    party: str,
    creature: str,
    region: str,
    outfit: Outfit,
    anyway: bool = False,
    on: str | None = None,
) -> Hunt:
    return set_out(turn, search_on(turn, party, creature, region, outfit, on), anyway)


def last_search(campaign: Campaign, party: str | None = None, among: tuple[int, ...] = ()) -> Search:
    """The party's last hunt. With no party, that of whichever free party set out last."""
    wanted = campaign.named(Party, party) if party else None
    among = (wanted.id,) if wanted else among
    hunts = (last for last in campaign.all(LastHunt) if not among or last.party in among)
    out = {hunt.party for hunt in campaign.now.all(Hunt) if hunt.afoot}
    last = max(hunts, key=lambda last: (last.party not in out, last.hunt), default=None)
    if last is None:
        raise Refusal(f"{wanted.name if wanted else 'The campaign'} has no hunt to repeat. Start one first.")
    names = (
        campaign.the(Party, last.party),
        campaign.the(Creature, last.creature),
        campaign.the(Region, last.region),
    )
    return Search.named(campaign, names[0].name, names[1].name, names[2].name, last.outfit)


def repeat_hunt(turn: Turn, party: str | None = None, anyway: bool = False) -> Hunt:
    band, creature, region, outfit = last_search(turn.campaign, party)
    return start_hunt(turn, band.name, creature.name, region.name, outfit, anyway)
