"""Commands for journeys, and for what each party has seen."""

import click

from rules.derived.order import FOREVER
from rules.map.atlas import Atlas
from rules.records.travel import Journey
from rules.records.world import Party
from rules.state.campaign import Campaign
from rules.state.history import find_by_id
from rules.travel import journeys
from rules.travel.fog import reveal, seen_hexes
from rules.travel.plans import JourneyRequest, plan_journey
from saves.store.ledger import Done
from tui.cli.base import ON, Json, Reply, Session, Texts, arg, command, fields_of, many, number, opt, reply
from tui.cli.dated import add_lifecycle_commands
from tui.features.travel.wording import journey_lines, journey_listing, plan_lines, route_labels

travel = click.Group("travel", help="Journeys across the map.")
fog = click.Group("fog", help="The hexes that a party has seen.")

_WHERE = (arg("party"), arg("to", metavar="HEX|REGION"))
_HOW = (
    many("--via", "HEX|REGION", "A stop on the way."),
    opt("--days", "N", "The days outright, which needs no map."),
    opt("--on", "DAY", "They set out on this earlier day."),
)
_PLACES = (arg("party"), arg("places", nargs=-1, required=True, metavar="HEX|REGION..."))


def _plan_json(campaign: Campaign, journey: Journey) -> Json:
    return {"route": route_labels(campaign, journey)} | fields_of(journey, "miles days due")


def journey_json(campaign: Campaign, journey: Journey) -> Json:
    more = {"party": campaign.require(Party, journey.party).name, "hunt": journey.hunt or None}
    return _plan_json(campaign, journey) | fields_of(journey, "id started ended stopped retired") | more


def _changed(session: Session, done: Done[Journey]) -> Reply:
    return reply(done, **journey_json(session.ledger.campaign, done.value))


@command("travel plan Wardens Thornmere", *_WHERE, *_HOW, under=travel)
def plan(session: Session, party: str, to: str, via: Texts, days: int | None, on: str | None) -> Reply:
    """Show the cheapest route, its miles and its days. It changes nothing."""
    campaign = session.world()
    journey = session.ledger.preview(plan_journey, party, JourneyRequest(to, via, days, on)).value
    return Reply(_plan_json(campaign, journey), plan_lines(campaign, journey))


@command("travel start Wardens Thornmere", *_WHERE, *_HOW, under=travel)
def start(session: Session, party: str, to: str, via: Texts, days: int | None, on: str | None) -> Reply:
    """Send a party on a journey. It moves as its days pass, and its arrival halts an advance."""
    return _changed(
        session, session.ledger.do(journeys.start_journey, party, JourneyRequest(to, via, days, on))
    )


@command("travel stop Wardens", arg("party"), under=travel)
def stop(session: Session, party: str) -> Reply:
    """End a journey where the party is."""
    return _changed(session, session.ledger.do(journeys.stop_journey, party))


@command(
    "travel amend 1 --days 4",
    number("journey"),
    opt("--to", "HEX|REGION", "Another goal."),
    *_HOW,
    under=travel,
)
def amend(
    session: Session, journey: int, to: str | None, via: Texts, days: int | None, on: str | None
) -> Reply:
    """Correct a journey's goal, stops, days or first day."""
    stops = None if via is None else [stop for stop in via if stop]
    return _changed(
        session, session.ledger.do(journeys.amend_journey, journey, JourneyRequest(to, stops, days, on))
    )


add_lifecycle_commands(travel, journeys.JOURNEYS, _changed)


@command("travel list", under=travel)
def list_journeys(session: Session) -> Reply:
    """List the journeys, but for the struck out."""
    campaign = session.world()
    found = session.ledger.past.during(Journey, 0, FOREVER)
    return Reply([journey_json(campaign, each) for each in found], journey_listing(campaign, found).lines())


@command("travel show 1", number("journey"), under=travel)
def show(session: Session, journey: int) -> Reply:
    """Show a journey and its route."""
    campaign, past = session.world(), session.ledger.past
    found = find_by_id(campaign, past, Journey, journey)
    return Reply(journey_json(campaign, found), journey_lines(campaign, found, past))


@command("fog reveal Wardens 0304 Thornmere", *_PLACES, under=fog)
def reveal_hexes(session: Session, party: str, places: tuple[str, ...]) -> Reply:
    """Show a party hexes, or whole regions, that it has not been near."""
    return reply(session.ledger.do(reveal, party, places))


@command("fog hide Wardens 0304", *_PLACES, under=fog)
def hide_hexes(session: Session, party: str, places: tuple[str, ...]) -> Reply:
    """Take hexes off a party's map, until it goes near them again."""
    return reply(session.ledger.do(reveal, party, places, hidden=True))


@command("fog show Wardens", arg("party"), ON, under=fog)
def show_seen(session: Session, party: str, on: str | None) -> Reply:
    """List the hexes that a party has seen."""
    campaign = session.world(on)
    atlas, band = Atlas(campaign), campaign.named(Party, party, retired=True)
    labels = [atlas.label(key) for key in sorted(seen_hexes(campaign, session.ledger.past, band.id))]
    return Reply(labels, [" ".join(labels) or "They have seen no hex yet."])
