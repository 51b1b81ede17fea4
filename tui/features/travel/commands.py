"""Commands for journeys, and for what each party has seen."""

from rules.base.text import plural
from rules.derived.order import FOREVER
from rules.map.atlas import Atlas
from rules.records.travel import Journey, Reveal
from rules.records.world import Party
from rules.state.campaign import World
from rules.state.earlier import world_on
from rules.state.history import find_by_id
from rules.travel import journeys
from rules.travel.fog import REVEALS, RevealRequest, amend_reveal, reveal, reveal_text, seen_hexes, share_map
from rules.travel.plans import JourneyRequest, plan_journey
from rules.travel.surroundings import look_around
from rules.world.groups import refuse_rival
from saves.store.ledger import Done
from tui.cli.advances import halts_json, last_kill_hints
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply, reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json, fields_of
from tui.cli.options import AS_OF, EARLIER_DAY, OTHER_DAY, Texts, arg, flag, many, number, opt
from tui.features.travel.wording import (
    journey_lines,
    journey_listing,
    key_line,
    legs_of,
    plan_lines,
    reveal_listing,
    route_labels,
)
from tui.text.lines import Line, key_values

fog = CommandGroup("fog", "The hexes that a party has seen.")

_WHERE = (arg("party"), arg("to", metavar="HEX|REGION|PARTY"))
_HOW = (
    many("--via", "HEX|REGION", "A stop on the way."),
    opt("--days", "N", "How many days it takes, instead of by the route. This needs no map."),
    opt("--on", "DAY", "They set out on this earlier day."),
)
_PLACES = (arg("party"), arg("places", nargs=-1, required=True, metavar="HEX|REGION..."), EARLIER_DAY)


def _plan_json(world: World, journey: Journey) -> Json:
    legs = [{"to": label, "miles": miles} for label, miles in legs_of(world, journey)]
    return {"route": route_labels(world, journey), "legs": legs} | fields_of(journey, "miles days due")


def journey_json(world: World, journey: Journey) -> Json:
    hunt = journeys.hunt_after(world, journey)
    more = {"party": world.require(Party, journey.party).name, "hunt": hunt.id if hunt else None}
    return _plan_json(world, journey) | fields_of(journey, "id started ended pace stopped retired") | more


def _journey_reply(session: Session, done: Done[Journey]) -> Reply:
    return reply(done, **journey_json(session.ledger.campaign, done.value))


travel = CommandGroup("travel", "Journeys across the map.", _journey_reply)


@travel.subcommand("travel plan Wardens Thornmere", *_WHERE, *_HOW)
def plan(session: Session, party: str, request: JourneyRequest) -> Reply:
    """Show the cheapest route, its miles and its days. It changes nothing."""
    world = session.world()
    done = session.ledger.preview(plan_journey, party, request)
    data = _plan_json(world, done.value) | {"warnings": done.warnings}
    return Reply(data, plan_lines(world, done.value), done.warnings)


@travel.subcommand(
    "travel start Wardens Thornmere",
    *_WHERE,
    *_HOW,
    flag("--explore", "Halt at each hex with a name or notes that they have not entered before."),
)
def start(session: Session, party: str, request: JourneyRequest) -> Answer:
    """Send a party on a journey. It moves as its days pass, and its arrival halts an advance."""
    return session.ledger.do(journeys.start_journey, party, request)


@travel.subcommand(
    "travel step Wardens ne",
    arg("party"),
    arg("directions", nargs=-1, required=True, metavar="DIRECTION..."),
    many("--party parties", "PARTY", "Pass the days only for these parties too. By default, all on its day."),
)
def step(session: Session, party: str, directions: tuple[str, ...], parties: Texts) -> Reply:
    """Move a party one hex for each direction: n ne se s sw nw, or with pointed tops e and w for n and s.

    Each step can be undone on its own. After a halt, the remaining steps are not taken.
    """
    from rules.play.hex_steps import check_steps, miles_left, take_step  # late, as it loads the clock

    ledger = session.ledger
    ledger.preview(check_steps, party, directions, parties or ())
    lines: list[Line] = []
    warnings: list[str] = []
    taken = 0
    for direction in directions:
        done = ledger.do(take_step, party, direction, parties or ())
        campaign, (journey, advanced) = ledger.campaign, done.value
        outlook, world = look_around(campaign, journey.party), world_on(campaign, advanced.moved.day)
        site = Atlas(world).site(outlook.hex)
        lines += [done.text, *key_values(("Read aloud", outlook.text), ("Your key", key_line(site)))]
        lines += last_kill_hints(ledger)
        warnings += done.warnings
        if not journey.live:
            taken += 1
        if advanced.halted:
            break
    left = miles_left(campaign, journey.party)
    lines.append(f"Day {world.day}, with {plural(left, 'mile')} left of its march.")
    if taken < len(directions):
        lines.append(f"Halted, with {plural(len(directions) - taken, 'step')} not taken.")
    data = {
        "id": journey.id,
        "hex": Atlas(world).label(outlook.hex),
        "day": world.day,
        "miles_left": left,
        "sees": [each._asdict() for each in outlook.sees],
        "read_aloud": outlook.text,
        "key": fields_of(site, "name secret notes"),
        "steps": taken,
        "halted": halts_json(world, advanced),
        "text": done.text,
        "warnings": warnings,
    }
    return Reply(data, lines, warnings)


@travel.subcommand("travel stop Wardens", arg("party"))
def stop(session: Session, party: str) -> Answer:
    """End a journey where the party is."""
    return session.ledger.do(journeys.stop_journey, party)


@travel.subcommand(
    "travel amend 1 --days 4", number("journey"), opt("--to", "HEX|REGION", "Another goal."), *_HOW
)
def amend(session: Session, journey: int, via: Texts, request: JourneyRequest) -> Answer:
    """Correct a journey's goal, stops, days or first day."""
    stops = None if via is None else [stop for stop in via if stop]
    return session.ledger.do(journeys.amend_journey, journey, request._replace(via=stops))


add_lifecycle_commands(travel, journeys.JOURNEYS)


@travel.subcommand("travel list")
def list_journeys(session: Session) -> Reply:
    """List the journeys that are not struck out."""
    world = session.world()
    found = session.ledger.past.index().during(Journey, 0, FOREVER)
    return list_reply(world, journey_listing(world, found), journey_json)


@travel.subcommand("travel show 1", number("journey"))
def show(session: Session, journey: int) -> Reply:
    """Show a journey and its route."""
    world, past = session.world(), session.ledger.past
    found = find_by_id(world, Journey, journey)
    return Reply(journey_json(world, found), journey_lines(world, found, past))


@fog.subcommand("fog reveal Wardens 0304 Thornmere", *_PLACES)
def reveal_hexes(session: Session, request: RevealRequest) -> Answer:
    """Show a party hexes, or whole regions, that it has not been near."""
    return session.ledger.do(reveal, request)


@fog.subcommand("fog hide Wardens 0304", *_PLACES)
def hide_hexes(session: Session, request: RevealRequest) -> Answer:
    """Take hexes off a party's map, until it goes near them again."""
    return session.ledger.do(reveal, request, hidden=True)


@fog.subcommand(
    "fog share Wardens 'Red Company'", arg("source", metavar="FROM"), arg("party", metavar="TO"), EARLIER_DAY
)
def share(session: Session, source: str, party: str, on: str | None) -> Answer:
    """Give a party the hexes and places that another knows. What that one learns later stays its own."""
    return session.ledger.do(share_map, source, party, on)


@fog.subcommand("fog list", AS_OF)
def list_reveals(session: Session, on: str | None) -> Reply:
    """List what was revealed, hidden, found and shared, unless it is struck out."""
    world = session.world(on)
    found = session.ledger.past.index().during(Reveal, 0, world.day)
    rows = [fields_of(each, "id day") | {"text": world.render(reveal_text(world, each))} for each in found]
    return Reply(rows, reveal_listing(world, found).lines())


@fog.subcommand(
    "fog amend 1 --place 0305",
    number("record"),
    opt("--party", "PARTY", "Another party."),
    many("--place places", "HEX|REGION", "A place to replace the old ones with."),
    OTHER_DAY,
)
def amend_fog(session: Session, record: int, request: RevealRequest) -> Answer:
    """Correct what was revealed or hidden."""
    return session.ledger.do(amend_reveal, record, request)


add_lifecycle_commands(fog, REVEALS)


@fog.subcommand("fog show Wardens", arg("party"), AS_OF)
def show_seen(session: Session, party: str, on: str | None) -> Reply:
    """List the hexes that a party has seen."""
    world = session.world(on)
    atlas, band = Atlas(world), world.named(Party, party, retired=True)
    refuse_rival(band, "have fog")
    labels = [atlas.label(key) for key in sorted(seen_hexes(world, band.id))]
    return Reply(labels, [" ".join(labels) or "They have seen no hex yet."])
