"""Words for the opening of an evening."""

from rules.chase.outcome import hunters_text, place_text, result_text
from rules.play.previously import Outing, Previously
from rules.records.chase import Chase
from rules.records.travel import Journey
from rules.records.world import Party
from rules.search.outcome import hunt_text
from rules.state.campaign import Campaign
from rules.world import places
from rules.world.notes import pinned_to
from tui.features.search.wording import state_text
from tui.features.travel.wording import goal_text, journey_state
from tui.text.groups import behind_text, deed_lines, party_names
from tui.text.lines import Line, Span, facts, muted, section, spans, title
from tui.text.notes import note_lines
from tui.text.phrases import day_text


def under_way_line(campaign: Campaign, record: Outing) -> Line:
    if isinstance(record, Journey):
        going = f"{campaign.require(Party, record.party).name} to {goal_text(campaign, record)}: "
        return [going, *spans(journey_state(campaign, record))]
    if isinstance(record, Chase):
        return campaign.render(
            f"{hunters_text(record)} in a chase{place_text(record)}: {result_text(record)}"
        )
    return [f"{campaign.render(hunt_text(record))}: ", *spans(state_text(campaign, record))]


def previously_lines(campaign: Campaign, told: Previously) -> list[Line]:
    parties, day = told.group
    if not parties:
        return [muted("No party stands on the world's day. Name who is at the table.")]
    behind = behind_text(campaign, day)
    where = facts(
        *(
            (
                campaign.require(Party, party).name,
                places.place_text(campaign, place) or muted("not placed yet"),
            )
            for party, place in told.places.items()
        )
    )
    pinned = {
        note.id: note for party in parties for note in pinned_to(campaign, campaign.require(Party, party))
    }
    changed = [deed for deed in told.changes if deed.day <= day]
    ahead = [deed for deed in told.changes if deed.day > day]
    return [
        [
            title(party_names(campaign, parties)),
            f", {day_text(campaign, day)}",
            Span(behind and f", {behind}", "warn"),
        ],
        *section("Where they are", where),
        *section("Under way", [under_way_line(campaign, record) for record in told.under_way]),
        *section("Their last deeds", deed_lines(campaign, told.last_deeds)),
        *section("Pinned", note_lines(campaign, pinned.values())),
        *section("For the GM: changed near them since", deed_lines(campaign, changed)),
        *section("For the GM: near them, and still to come", deed_lines(campaign, ahead)),
    ]
