"""Commands for journeys, and for what each party has seen."""

import click

from rules.derived.order import FOREVER
from rules.map.atlas import Atlas
from rules.records.travel import Journey, Reveal
from rules.records.world import Party
from rules.state.campaign import Campaign
from rules.state.history import find_by_id
from rules.travel import journeys
from rules.travel.fog import REVEALS, RevealRequest, amend_reveal, reveal, reveal_text, seen_hexes
from rules.travel.plans import JourneyRequest, plan_journey
from saves.store.ledger import Done
from tui.cli.base import (
    LATE,
    ON,
    Json,
    Reply,
    Session,
    Texts,
    arg,
    command,
    fields_of,
    many,
    number,
    opt,
    reply,
)
from tui.cli.dated import add_lifecycle_commands
from tui.features.travel.wording import (
    journey_lines,
    journey_listing,
    plan_lines,
    reveal_listing,
    route_labels,
)

travel = click.Group("travel", help="Journeys across the map.")
fog = click.Group("fog", help="The hexes that a party has seen.")

_WHERE = (arg("party"), arg("to", metavar="HEX|REGION"))
_HOW = (
    many("--via", "HEX|REGION", "A stop on the way."),
    opt("--days", "N", "The days outright, which needs no map."),
    opt("--on", "DAY", "They set out on this earlier day."),
)
_PLACES = (arg("party"), arg("places", nargs=-1, required=True, metavar="HEX|REGION..."), LATE)


def _plan_json(campaign: Campaign, journey: Journey) -> Json:
    return {"route": route_labels(campaign, journey)} | fields_of(journey, "miles days due")


def journey_json(campaign: Campaign, journey: Journey) -> Json:
    hunt = journeys.hunt_after(campaign, journey)
    more = {"party": campaign.require(Party, journey.party).name, "hunt": hunt.id if hunt else None}
    return _plan_json(campaign, journey) | fields_of(journey, "id started ended stopped retired") | more


def _changed(session: Session, done: Done[Journey]) -> Reply:
    return reply(done, **journey_json(session.ledger.campaign, done.value))


@command("travel plan Wardens Thornmere", *_WHERE, *_HOW, under=travel)
def plan(session: Session, party: str, to: str, via: Texts, days: int | None, on: str | None) -> Reply:
    """Show the cheapest route, its miles and its days. It changes nothing."""
    campaign = session.world()
    done = session.ledger.preview(plan_journey, party, JourneyRequest(to, via, days, on))
    data = _plan_json(campaign, done.value) | {"warnings": done.warnings}
    return Reply(data, plan_lines(campaign, done.value), done.warnings)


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


def _revealed(done: Done[Reveal]) -> Reply:
    return reply(done, id=done.value.id)


@command("fog reveal Wardens 0304 Thornmere", *_PLACES, under=fog)
def reveal_hexes(session: Session, party: str, places: tuple[str, ...], on: str | None) -> Reply:
    """Show a party hexes, or whole regions, that it has not been near."""
    return _revealed(session.ledger.do(reveal, RevealRequest(party, places, on)))


@command("fog hide Wardens 0304", *_PLACES, under=fog)
def hide_hexes(session: Session, party: str, places: tuple[str, ...], on: str | None) -> Reply:
    """Take hexes off a party's map, until it goes near them again."""
    return _revealed(session.ledger.do(reveal, RevealRequest(party, places, on), hidden=True))


@command("fog list", ON, under=fog)
def list_reveals(session: Session, on: str | None) -> Reply:
    """List what you have revealed and hidden, but for the struck out."""
    campaign = session.world(on)
    found = session.ledger.past.during(Reveal, 0, campaign.day)
    rows = [fields_of(each, "id day") | {"text": campaign.render(reveal_text(each))} for each in found]
    return Reply(rows, reveal_listing(campaign, found).lines())


@command(
    "fog amend 1 --place 0305",
    number("record"),
    opt("--party", "PARTY", "Another party."),
    many("--place places", "HEX|REGION", "These in place of the old ones."),
    opt("--on", "DAY", "Another day."),
    under=fog,
)
def amend_fog(session: Session, record: int, party: str | None, places: Texts, on: str | None) -> Reply:
    """Correct what was revealed or hidden."""
    return _revealed(session.ledger.do(amend_reveal, record, RevealRequest(party, places, on)))


add_lifecycle_commands(fog, REVEALS)


@command("fog show Wardens", arg("party"), ON, under=fog)
def show_seen(session: Session, party: str, on: str | None) -> Reply:
    """List the hexes that a party has seen."""
    campaign = session.world(on)
    atlas, band = Atlas(campaign), campaign.named(Party, party, retired=True)
    labels = [atlas.label(key) for key in sorted(seen_hexes(campaign, session.ledger.past, band.id))]
    return Reply(labels, [" ".join(labels) or "They have seen no hex yet."])
