"""Commands for evenings of play, and for parties that are behind."""

from rules.play import clock
from rules.play.previously import Previously, previously
from rules.records.world import Party
from rules.state.active_group import playing_group
from rules.state.campaign import World
from rules.state.turn import Past
from rules.story.selection import deeds_of_evening, is_plain_note
from rules.world.evenings import EVENINGS, EveningSpan, begin_evening, find_evening, retitle_evening
from rules.world.groups import named_group
from rules.world.places import place_text
from tui.cli.advances import advance_reply
from tui.cli.base import Answer, CommandGroup, Reply, Session, command, reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json
from tui.cli.options import Texts, arg, many, number, opt
from tui.features.evenings.wording import (
    evening_lines,
    evening_listing,
    evening_parties,
    opens_with_previously,
    previously_lines,
    real_date,
    spans_until,
    under_way_line,
)
from tui.text.advances import deeds_json
from tui.text.lines import plain
from tui.text.phrases import record_names


def _previously_json(world: World, told: Previously) -> Json:
    places = {
        world.require(Party, party).name: place_text(world, place) or None
        for party, place in told.places.items()
    }
    return {
        "places": places,
        "under_way": [plain(under_way_line(world, record)) for record in told.under_way],
        "last_deeds": deeds_json(world, told.last_deeds),
        "changes": deeds_json(world, told.changes),
    }


@command(
    'evening "Into the wood"',
    arg("title", default=""),
    many("--party parties", "PARTY", "Who is at the table. By default, all on the world's day."),
)
def evening(session: Session, title: str, parties: Texts) -> Reply:
    """Mark the start of an evening's play. Recaps begin there."""
    done = session.ledger.do(begin_evening, title, parties or ())
    campaign = session.ledger.campaign
    table = playing_group(campaign)
    names = record_names(campaign, Party, table.parties)
    data: Json = {"number": done.value.id, "day": table.day, "parties": names}
    if not opens_with_previously(campaign, bool(parties)):
        return reply(done, **data)
    told = previously(campaign, table)
    lines = ["", "Previously, for you alone", *previously_lines(campaign, told)]
    return reply(done, lines, **data, previously=_previously_json(campaign, told))


@command(
    "previously",
    many("--party parties", "PARTY", "The parties to report on. By default, those at the table."),
)
def tell_previously(session: Session, parties: Texts) -> Reply:
    """Say where a group is, what is under way, its last deeds, and what has changed near it."""
    world = session.world()
    group = named_group(world, parties, "share a table") if parties else playing_group(world)
    told = previously(world, group)
    return Reply(_previously_json(world, told), previously_lines(world, told))


@command("catchup", many("--party parties", "PARTY", "A party to catch up. By default, all that are behind."))
def catch_up(session: Session, parties: Texts) -> Reply:
    """Bring parties up to the world's day. Each stops for its Save, an encounter or a stopping reminder."""
    done = session.ledger.do(clock.catch_up, parties or ())
    world = session.ledger.campaign
    days = {
        world.require(Party, party).name: each.moved.day
        for each in done.value
        for party in each.moved.parties
    }
    return advance_reply(session.ledger, done, done.value, days=days)


group = CommandGroup("evenings", "The evenings that have been played.")


def _evening_json(world: World, past: Past, span: EveningSpan) -> Json:
    evening = span.evening
    return {
        "number": evening.id,
        "title": evening.title,
        "date": real_date(past, evening),
        "parties": [party.name for party in evening_parties(world, evening)],
        "from": evening.day,
        "to": span.last_day(world),
    }


@group.subcommand("evenings list")
def list_evenings(session: Session) -> Reply:
    """List the evenings, oldest first."""
    world, past = session.world(), session.ledger.past
    listing = evening_listing(world, past)
    oldest_first = listing._replace(items=sorted(listing.items, key=lambda each: each.id))
    return Reply([_evening_json(world, past, span) for span in spans_until(world)], oldest_first.lines())


@group.subcommand("evenings show 1", number("evening"))
def show_evening(session: Session, evening: int) -> Reply:
    """Show what happened in an evening, its notes and its recap."""
    world, past = session.world(), session.ledger.past
    span = find_evening(world, evening)
    deeds = deeds_of_evening(world, span)
    story = {
        "deeds": deeds_json(world, (deed for deed in deeds if not is_plain_note(deed.record))),
        "notes": deeds_json(world, (deed for deed in deeds if is_plain_note(deed.record))),
    }
    return Reply(_evening_json(world, past, span) | story, evening_lines(world, span.evening, past))


@group.subcommand(
    'evenings edit 1 --title "The ford"',
    number("evening"),
    opt("--title", "TEXT", "Private text that players never see.", required=True),
)
def edit_evening(session: Session, evening: int, title: str) -> Answer:
    """Give an evening another title."""
    return session.ledger.do(retitle_evening, evening, title)


add_lifecycle_commands(group, EVENINGS)
