"""Sending a party out: the hunt form, a repeat, the planner, and hunt until."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rules.play.forage import forage
from rules.records.scales import Terrain
from rules.records.search import Hunt, Outfit
from rules.records.world import Creature, Party, Region
from rules.search import hunts
from rules.search.modifiers import Search
from rules.search.outfit import OutfitRequest, split_extras
from rules.search.plan import Plan, hopeless, plan, prospect
from rules.search.planner import rank_regions
from saves.cells import joined
from tui.features.search.wording import help_lines, hunt_names, plan_lines, ranking
from tui.kit.dialogs import Chooser
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.pickers import pick, selected_name
from tui.shell.state import UiState
from tui.text.lines import Line

_TICKS = {
    "fact": ("Fact", "A member has a Fact about hunting this kind of creature: +1."),
    "harpy": ("Harpy", "A harpy scouts from the air: +1."),
    "local": ("Local", "They have local knowledge of it, or know its lair: +1."),
    "bait": ("Bait", "They carry bait that it wants: +1."),
}


def _outfit_fields(ui: UiState, outfit: Outfit, who: Callable[[Values], Search]) -> list[Field]:
    extras = joined(f"{each.value:+} {ui.campaign.tell(each.label)}" for each in outfit.extras)

    def tick(key: str) -> Field:
        label, hint = _TICKS[key]
        return Field(
            key, label, getattr(outfit, key), "tick", hint=hint, extra=True, follows=lambda v: who(v).has(key)
        )

    return [
        *map(tick, _TICKS),
        Field(
            "extras",
            "Other",
            extras,
            blank="none",
            hint="Other modifiers, as in: +1 tracker; -2 fog",
            extra=True,
        ),
        Field(
            "size", "Size", outfit.size, blank="all", hint="How many go, if not the whole party.", extra=True
        ),
        Field("days", "Days", outfit.days, blank="by the rules", hint="Another duration.", extra=True),
    ]


def _who(ui: UiState, values: Values) -> Search:
    return Search.named(ui.campaign, values["party"], values["creature"], values["region"], Outfit())


def _who_fields(ui: UiState, search: Search | None) -> list[Field]:
    @lru_cache(maxsize=4)
    def regions(creature: Creature | None, names: int) -> Sequence[str]:
        """Where it still lives comes first, easiest going first."""
        campaign = ui.campaign
        homes = [r for r in campaign.homes(creature) if campaign.alive(creature, r.id)] if creature else []
        homes.sort(key=lambda region: region.terrain.multiplier + region.river)
        return list(dict.fromkeys([*(region.name for region in homes), *ui.names(Region)]))

    out = {hunt.party for hunt in ui.campaign.all(Hunt) if hunt.afoot}
    parties = [party.name for party in sorted(ui.campaign.active(Party), key=lambda party: party.id in out)]
    held = selected_name(ui, Party) if isinstance(ui.subject, Party) else ""
    busy = isinstance(ui.subject, Hunt) or not ui.page.prefills
    names = (
        [each.name for each in search[:3]] if search else [held, "" if busy else None, "" if busy else None]
    )
    hint = "Type a few letters, then Enter."
    return [
        pick(ui, Party, names[0], hint=hint, choices=parties),
        pick(ui, Creature, names[1], hint=hint),
        pick(
            ui,
            Region,
            names[2],
            hint="Where it lives comes first.",
            choices=lambda v: regions(ui.campaign.find(Creature, v["creature"]), id(ui.names(Region))),
        ),
    ]


_ANYWAY = Field(
    "anyway",
    "Anyway",
    False,
    "tick",
    hint="Go although there is none to find: the party may not know.",
    extra=True,
)


def _planned(ui: UiState, values: Values) -> list[Line]:
    return plan_lines(
        ui.campaign, plan(ui.campaign, _who(ui, values)._replace(outfit=_request(values).outfit()))
    )


def hunt_form(ui: UiState, search: Search | None = None) -> None:
    def start(v: Values) -> None:
        ui.do(
            hunts.start_hunt, v["party"], v["creature"], v["region"], _request(v).outfit(), v.ticked("anyway")
        )
        ui.pages.show("Today")

    outfit = _outfit_fields(ui, search.outfit if search else Outfit(), lambda v: _who(ui, v))
    fields = [*_who_fields(ui, search), *outfit, _ANYWAY]
    begin = ("anyway" if hopeless(ui.campaign, search) else "button") if search else ""
    ui.ask(
        Form(
            "Hunt",
            fields,
            start,
            "Set out",
            preview=lambda v: _planned(ui, v),
            preview_rows=18,
            confirm=True,
            start=begin,
        )
    )


def repeat_hunt(ui: UiState) -> None:
    """The party under the cursor, else the one that set out last and is free."""
    party = selected_name(ui, Party) if isinstance(ui.subject, Party) else None
    search = hunts.last_search(ui.campaign, party)
    if hopeless(ui.campaign, search):
        hunt_form(ui, search)
    else:
        ui.do(hunts.repeat_hunt, search.party.name)


def refit_form(ui: UiState, hunt: Hunt) -> None:
    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(hunts.refit_hunt, hunt.id, _request(values, hunt.outfit))
        return plan_lines(ui.campaign, prospect(ui.campaign, done.value))

    search = Search.of(ui.campaign, hunt)._replace(outfit=Outfit())
    ui.ask(
        Form(
            "{} after {} in {}".format(*hunt_names(ui.campaign, hunt)),
            _outfit_fields(ui, hunt.outfit, lambda _: search),
            lambda v: ui.do(hunts.refit_hunt, hunt.id, _request(v, hunt.outfit)),
            preview=preview,
        )
    )


def where_form(ui: UiState) -> None:
    def rank(values: Values) -> None:
        campaign = ui.campaign
        plans = rank_regions(campaign, values["party"], values["creature"], _request(values).outfit())
        party, creature, _, _ = plans[0].search

        def start(chosen: Plan) -> None:
            ui.require_today()
            hunt_form(ui, chosen.search)

        title = f"Where should {party.name} hunt {creature.name}?"
        ui.open(
            Chooser(
                ui,
                title,
                ranking(campaign, plans),
                start,
                "hunt there",
                below=lambda p: help_lines(campaign, p),
            )
        )

    ticks = [
        Field(key, label, None, "tick", hint=hint, extra=True, follows=_follows(ui, key))
        for key, (label, hint) in _TICKS.items()
    ]
    ui.ask(Form("Where should they hunt?", [*_who_fields(ui, None)[:2], *ticks], rank, "Rank the regions"))


def _follows(ui: UiState, key: str) -> Callable[[Values], bool]:
    """With no region chosen, a known lair cannot show here. The ranking still counts it."""
    nowhere = Region(id=0, name="", biome="", terrain=Terrain.CLEAR)
    named = ui.campaign.named
    return lambda v: Search(named(Party, v["party"]), named(Creature, v["creature"]), nowhere, Outfit()).has(
        key
    )


def forage_form(ui: UiState) -> None:
    def go(v: Values) -> None:
        who = v["party"], v["creature"], v["region"]
        ui.do(
            forage,
            *who,
            _request(v).outfit(),
            v.maybe("span"),
            v.number("kills"),
            v.needed("each"),
            v.ticked("anyway"),
        )
        ui.pages.show("Today")

    until = [
        Field(
            "span",
            "For",
            blank="no limit",
            hint="Days, a span such as 2w, or a date. A fumble or another party's Save stops it sooner.",
        ),
        Field("kills", "Kills", blank="no limit", hint="Stop at this many kills."),
        Field("each", "Per find", 1, hint="How many are killed at each find.", extra=True),
    ]
    fields = [*_who_fields(ui, None), *until, *_outfit_fields(ui, Outfit(), lambda v: _who(ui, v)), _ANYWAY]
    ui.ask(
        Form(
            "Hunt until",
            fields,
            go,
            "Forage",
            preview=lambda v: _planned(ui, v),
            preview_rows=18,
            confirm=True,
        )
    )


def _request(values: Values, old: Outfit | None = None) -> OutfitRequest:
    changes = values.changes(old)
    extras = changes.text("extras")
    return OutfitRequest(
        fact=changes.ticked("fact"),
        harpy=changes.ticked("harpy"),
        local=changes.ticked("local"),
        bait=changes.ticked("bait"),
        size=changes.number("size") if values.maybe("size") else None,
        days=changes.number("days") if values.maybe("days") else None,
        extras=None if extras is None else split_extras(extras),
        cleared=[key for key in (*_TICKS, "size", "days") if key in changes.keys and not values.maybe(key)],
    )
