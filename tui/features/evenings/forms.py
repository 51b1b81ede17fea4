"""Beginning an evening, changing tables and catching up."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.play import clock
from rules.play.previously import previously
from rules.records.story import Evening
from rules.records.world import Party
from rules.state.active_group import Group, chosen_group, player_parties, playing_group
from rules.state.campaign import World
from rules.world.evenings import begin_evening, recent_tables, retitle_evening
from tui.features.encounters.kills import offer_last_kills
from tui.features.evenings.wording import opens_with_previously, previously_lines
from tui.kit.dialogs import Chooser, Reader
from tui.kit.fields import Field
from tui.kit.form import Form
from tui.shell.pickers import MANY_HINT, pick_many
from tui.shell.state import UiState
from tui.text.advances import behind_text, party_names, passage_lines
from tui.text.lines import Line, Span, muted
from tui.text.listing import Listing
from tui.text.phrases import record_names


class _Choice(NamedTuple):
    label: str
    group: Group | None  # None for the row that leads elsewhere


def _names(world: World, group: Group) -> list[str]:
    return record_names(world, Party, group.parties)


def show_previously(ui: UiState) -> None:
    """Show where the active group left off."""
    campaign = ui.ledger.campaign
    lines = previously_lines(campaign, previously(campaign, playing_group(campaign)))
    names = ["next", "hunt", "advance", *(["table"] if len(player_parties(ui.world)) > 1 else [])]
    ui.open(Reader(ui, "Previously, for you alone", lines, ui.actions.hints(names)))


def _begin(ui: UiState, title: str, parties: Sequence[str]) -> None:
    ui.do(begin_evening, title, parties)
    if opens_with_previously(ui.ledger.campaign, bool(parties)):
        ui.pages.show("Today")
        show_previously(ui)


def evening_form(ui: UiState, choosing: bool = False) -> None:
    """Open the form that begins an evening. With only one group, it does not ask who plays."""
    campaign = ui.ledger.campaign
    table = chosen_group(campaign)
    fields = [Field("title", "Title", blank="none", hint="For you alone. The next recap starts here.")]
    intro = []
    if choosing or table or campaign.any_party_behind:
        names = _names(campaign, table) if table and not choosing else []
        blank, hint = "all on the world's day", f"They must share a day. {MANY_HINT}"
        fields.append(
            pick_many(ui, Party, "parties", "Parties", names, blank=blank, hint=hint, extra=not choosing)
        )
    elif len(player_parties(campaign)) > 1 and (key := ui.actions.bound_key("table")):
        intro = [muted(f"Time will pass for every party. For one group alone, cancel and press {key}.")]
    ui.ask(
        Form(
            "Begin an evening of play",
            fields,
            lambda v: _begin(ui, v["title"], v.listed("parties")),
            "Begin",
            intro,
        )
    )


def title_form(ui: UiState, evening: Evening) -> None:
    """Open the form that changes an evening's title."""
    field = Field("title", "Title", evening.title, blank="none", hint="For you alone.")
    ui.ask(
        Form(
            f"Evening {evening.id}",
            [field],
            lambda v: ui.do(retitle_evening, evening.id, v["title"]),
            about=[evening],
        )
    )


def _listing(world: World, choices: list[_Choice], table: Group) -> Listing:
    def cells(choice: _Choice) -> list[Line]:
        if choice.group is None:
            return [choice.label]
        day = choice.group.day
        here = set(table.parties) == set(choice.group.parties)
        return [
            choice.label,
            muted(f"day {day}, {world.almanac.short(day)}"),
            Span(behind_text(world, day), "warn"),
            Span("at the table" if here else "", "key"),
        ]

    return Listing(("", "", "", ""), choices, cells, "")


def _each_party(world: World) -> list[_Choice]:
    return [
        _Choice(party.name, Group((party.id,), world.party_day(party.id))) for party in player_parties(world)
    ]


def _sharing_a_day(world: World) -> list[_Choice]:
    """Return the parties of each day together, and then those of them that have shared a table lately."""
    parties = sorted((party.id for party in player_parties(world)), key=world.party_day, reverse=True)
    days = [Group(tuple(ids), day) for day, ids in groupby(parties, world.party_day)]
    again = [
        Group(tuple(party for party in group.parties if party in table), group.day)
        for table in recent_tables(world)
        for group in days
    ]
    groups = dict.fromkeys([*days, *again])
    return [_Choice(party_names(world, group.parties), group) for group in groups if len(group.parties) > 1]


def change_tables(ui: UiState) -> None:
    """Ask which parties play next, and begin an evening for them."""

    def seat(choice: _Choice) -> None:
        if choice.group is None:
            evening_form(ui, choosing=True)
        elif len(choice.group.parties) == len(player_parties(campaign)):
            _begin(ui, "", ())  # everyone is one table again, and so is any party to come
        else:
            _begin(ui, "", _names(campaign, choice.group))

    campaign = ui.ledger.campaign
    if len(player_parties(campaign)) < 2:
        raise Refusal("Changing tables needs two parties. Add another first.")
    choices = [*_each_party(campaign), *_sharing_a_day(campaign), _Choice("Others, or with a title…", None)]
    intro = ["An evening begins for them. Time then passes for them alone."]
    listing = _listing(campaign, choices, playing_group(campaign))
    ui.open(Chooser(ui, "Who is at the table?", listing, seat, "begin", intro))


def catch_up(ui: UiState) -> None:
    """Ask which of the parties that are behind to bring to the world's day."""

    def catch_up_chosen(choice: _Choice) -> None:
        done = ui.do(clock.catch_up, _names(campaign, choice.group) if choice.group else ())
        ui.message += passage_lines(ui.ledger.campaign, *done.value)
        offer_last_kills(ui)

    campaign = ui.ledger.campaign
    table = playing_group(campaign)
    behind = [each for each in _each_party(campaign) if each.group and each.group.day < campaign.day]
    if not behind:
        raise Refusal("No party is behind, so there is nothing to catch up.")
    choices = [*behind, _Choice("All of them", None)] if len(behind) > 1 else behind
    if table.day < campaign.day:
        others = [choice for choice in choices if choice.group != table]
        choices = [_Choice(party_names(campaign, table.parties), table), *others]
    intro = [f"The world is on day {campaign.day}. Each stops for its own Save or encounter."]
    ui.open(
        Chooser(ui, "Who catches up?", _listing(campaign, choices, table), catch_up_chosen, "catch up", intro)
    )
