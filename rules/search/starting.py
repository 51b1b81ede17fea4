"""Sending a party out, on its own day or on an earlier one."""

from msgspec.structs import replace

from rules.base.record import day_ref, name_ref
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.records.search import Hunt, Outfit, Stage
from rules.records.travel import Journey
from rules.records.world import Creature, Party, Region
from rules.search.due import last_hunt
from rules.search.modifiers import Search
from rules.search.plan import Plan, cautions, hopeless, plan
from rules.search.rivals import roll_overdue_saves
from rules.state.active_group import player_parties
from rules.state.campaign import Campaign
from rules.state.history import find_by_id
from rules.state.turn import Turn
from rules.travel.journeys import begin, length_text
from rules.travel.plans import journey_to
from rules.world.conflicts import doubts_if_killed
from rules.world.groups import move_to_party_day
from rules.world.overlaps import refuse_overlap
from rules.world.places import map_edition


def search_on(
    turn: Turn, party: str, creature: str, region: str, outfit: Outfit, on: str | None = None
) -> Search:
    """Moves the turn to the day on which they would set out, and finds them in the world of that day."""
    move_to_party_day(turn, turn.campaign.named(Party, party, retired=True).id, on, "A hunt")
    return Search.named(turn.world, party, creature, region, outfit)


def _way_there(turn: Turn, search: Search, travel: bool) -> Journey | None:
    journey = journey_to(turn, search.party.id, search.region) if travel else None
    return journey if journey and journey.days else None


def _plan(turn: Turn, search: Search, journey: Journey | None, warn: bool = True) -> Plan:
    ahead = plan(turn.world, search, travel_days=journey.days if journey else 0)
    if warn and not ahead.hopeless:
        for text in cautions(turn.world, ahead):
            turn.warn(text)
        for text in doubts_if_killed(turn.campaign, ahead.search.creature, search.region.id, ahead.due)[:3]:
            turn.warn(turn.campaign.render(f"A kill would put later play in doubt. {text}."))
    return ahead


def plan_hunt(
    turn: Turn,
    party: str,
    creature: str,
    region: str,
    outfit: Outfit,
    on: str | None = None,
    travel: bool = False,
) -> Plan:
    search = search_on(turn, party, creature, region, outfit, on)
    return _plan(turn, search, _way_there(turn, search, travel))


def close_untold(turn: Turn, *parties: int) -> None:
    """Play goes on without the GM's reason for a failure. It can still be given later."""
    for hunt in list(turn.campaign.all(Hunt)):
        if hunt.stage is Stage.UNTOLD and hunt.party in parties:
            turn.put(replace(hunt, stage=Stage.OVER))


def set_out(turn: Turn, search: Search, anyway: bool = False, travel: bool = False, forage: int = 0) -> Hunt:
    """Begin a hunt. `forage` is the first hunt of the forage that it is a part of."""
    campaign, (party, creature, region, outfit) = turn.campaign, search
    journey = _way_there(turn, search, travel)
    ahead = _plan(turn, search, journey, warn=not forage)
    for other in campaign.all(Hunt):
        if other.party == party.id and other.in_progress and turn.today == campaign.party_day(party.id):
            beast = campaign.require(Creature, other.creature).name
            raise Refusal(
                f"{party.name} is already out after {beast} (hunt {other.id}). Finish or abandon that first."
            )
    refuse_overlap(turn, party.id, turn.today, ahead.due)
    if ahead.hopeless and not anyway:
        if hopeless(turn.world, search):
            raise Refusal(
                f"{ahead.hopeless}. If the party does not know that, set out anyway.", field="anyway"
            )
        turn.warn(f"By the day of the Save there will be none to find. {ahead.hopeless}.")
    if not ahead.hopeless and not ahead.find:
        turn.warn(f"At {ahead.net:+} a find is impossible.")
    close_untold(turn, party.id)
    number = campaign.next_id(Hunt)
    hunt = Hunt(
        number, party.id, creature.id, region.id, ahead.due - ahead.days, ahead.days, ahead.due, outfit
    )
    if journey:
        hunt = replace(hunt, journey=begin(turn, journey).id)
    hunt = turn.put(replace(hunt, edition=map_edition(turn.world), forage=forage))
    going = f"{name_ref(party)} set out after {name_ref(creature)} in {name_ref(region)}"
    way = f"{length_text(journey)} on the road, then " if journey else ""
    turn.say("hunt", f"{going}: {way}{plural(ahead.days, 'day')}, Save on {day_ref(ahead.due)}")
    return hunt


def start_hunt(
    turn: Turn,
    party: str,
    creature: str,
    region: str,
    outfit: Outfit,
    anyway: bool = False,
    on: str | None = None,
    travel: bool = False,
) -> Hunt:
    search = search_on(turn, party, creature, region, outfit, on)
    hunt = set_out(turn, search, anyway, travel)
    if search.party.rival and hunt.due <= turn.campaign.day:
        for event in roll_overdue_saves(turn):
            turn.warn(f"{turn.campaign.render(event.text)}.")
        hunt = find_by_id(turn.campaign, turn.past, Hunt, hunt.id)
    return hunt


def last_search(campaign: Campaign, party: str | None = None, among: tuple[int, ...] = ()) -> Search:
    """The party's last hunt. With no party, that of whichever free party set out last."""
    wanted = campaign.named(Party, party) if party else None
    among = (wanted.id,) if wanted else among
    hunts = filter(
        None,
        (last_hunt(campaign, party) for party in among or [each.id for each in player_parties(campaign)]),
    )
    out = {hunt.party for hunt in campaign.now.all(Hunt) if hunt.in_progress}
    last = max(hunts, key=lambda last: (last.party not in out, last.id), default=None)
    if last is None:
        whose = "This table" if among and campaign.any_party_behind else "The campaign"
        raise Refusal(f"{wanted.name if wanted else whose} has no hunt to repeat. Start one first.")
    outfit = last.saves[0].outfit if last.saves else None  # as they set out
    band, creature = campaign.require(Party, last.party), campaign.require(Creature, last.creature)
    region = campaign.require(Region, last.region)
    return Search.named(
        campaign, band.name, creature.name, region.name, outfit or last.outfit
    )  # refuses the retired


def repeat_hunt(turn: Turn, party: str | None = None, anyway: bool = False) -> Hunt:
    band, creature, region, outfit = last_search(turn.campaign, party)
    return start_hunt(turn, band.name, creature.name, region.name, outfit, anyway)
