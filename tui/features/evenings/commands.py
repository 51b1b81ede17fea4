"""Commands for evenings of play, and for parties that are behind."""

from rules.play import clock
from rules.play.previously import Previously, previously
from rules.records.world import Party
from rules.search.due import due_hunts
from rules.state.active_group import playing
from rules.state.campaign import Campaign
from rules.world.evenings import begin_evening
from rules.world.groups import named_group
from rules.world.places import place_text
from tui.cli.base import Json, Reply, Session, Texts, arg, command, many, reply
from tui.features.encounters.wording import last_kill_hints
from tui.features.evenings.wording import previously_lines, under_way_line
from tui.text.groups import deeds_json, nearby_lines, passed_nearby
from tui.text.lines import plain


def _previously_json(campaign: Campaign, told: Previously) -> Json:
    places = {
        campaign.require(Party, party).name: place_text(campaign, place) or None
        for party, place in told.places.items()
    }
    return {
        "places": places,
        "under_way": [plain(under_way_line(campaign, record)) for record in told.under_way],
        "last_deeds": deeds_json(campaign, told.last_deeds),
        "changes": deeds_json(campaign, told.changes),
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
    table = playing(campaign)
    names = [campaign.require(Party, party).name for party in table.parties]
    data: Json = {"number": done.value.id, "day": table.day, "parties": names}
    if not (parties or campaign.any_party_behind):
        return reply(done, **data)
    told = previously(campaign, session.ledger.past, table)
    lines = ["", "Previously", *previously_lines(campaign, told)]
    return reply(done, lines, **data, previously=_previously_json(campaign, told))


@command("previously", many("--party parties", "PARTY", "By default, those at the table."))
def tell_previously(session: Session, parties: Texts) -> Reply:
    """Say where a group is, what is under way, its last deeds, and what has changed near it."""
    campaign = session.world()
    group = named_group(campaign, parties, "share a table") if parties else playing(campaign)
    told = previously(campaign, session.ledger.past, group)
    return Reply(_previously_json(campaign, told), previously_lines(campaign, told))


@command("catchup", many("--party parties", "PARTY", "By default, all who are behind."))
def catch_up(session: Session, parties: Texts) -> Reply:
    """Bring parties up to the world's day. Each stops for its Save, an encounter or a stopping reminder."""
    done = session.ledger.do(clock.catch_up, parties or ())
    campaign, past = session.ledger.campaign, session.ledger.past
    days = {party: each.moved.day for each in done.value for party in each.moved.parties}
    deeds = passed_nearby(campaign, past, *done.value)
    due = [hunt.id for hunt in due_hunts(campaign, tuple(days))]
    lines = [*last_kill_hints(campaign, session.ledger.head), *nearby_lines(campaign, deeds)]
    return reply(
        done,
        [*lines, *(f"Next: hunt save {hunt}" for hunt in due)],
        days={campaign.require(Party, party).name: day for party, day in days.items()},
        due=due,
        nearby=deeds_json(campaign, deeds),
    )
