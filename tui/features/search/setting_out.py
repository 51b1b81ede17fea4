"""Sending a party out: the hunt form, a repeat, the planner, and hunt until."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rules.base import limits
from rules.base.record import Named
from rules.base.refusal import Refusal
from rules.calendar.typed import parse_span
from rules.map.atlas import Spot, map_in_use
from rules.play.amend_hunt import HuntCorrection, amend_hunt
from rules.play.forage import drop_forage, forage, resume_forage
from rules.records.scales import Terrain
from rules.records.search import Hunt, Outfit
from rules.records.waiting import Forage
from rules.records.world import Creature, Party, Region
from rules.search import hunts, setting_out
from rules.search.due import due_hunts, interrupted_forages, is_due
from rules.search.modifiers import Search, read_extras
from rules.search.outfit import OutfitRequest, split_extras
from rules.search.plan import Plan, coming_save, hopeless
from rules.search.planner import rank_regions, where_to_hunt
from rules.state.seating import playing
from rules.state.turn import Turn
from tui.features.search.forms import foraged, play_hunt
from tui.features.search.wording import extras_text, help_lines, hunt_names, plan_lines, ranking
from tui.kit.dialogs import Chooser
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.at_hand import game_first, region_at_hand
from tui.shell.pickers import WHEN, day_field, pick, selected_name
from tui.shell.state import UiState
from tui.text.lines import Line, Span

_TICKS = {
    "fact": ("Fact", "A member has a Fact about hunting this kind of creature: +1."),
    "harpy": ("Harpy", "A harpy scouts from the air: +1."),
    "local": ("Local", "They have local knowledge of it, or know its lair: +1."),
    "bait": ("Bait", "They carry bait that it wants: +1."),
}


def _outfit_fields(ui: UiState, outfit: Outfit, who: Callable[[Values], Search]) -> list[Field]:
    extras = extras_text(ui.campaign, outfit.extras)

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
            check=lambda text: read_extras(split_extras(text)),
        ),
        Field(
            "size",
            "Size",
            outfit.size,
            blank="all",
            hint="How many go, if not the whole party.",
            extra=True,
            between=(1, limits.PARTY_SIZE),
        ),
        Field(
            "days",
            "Days",
            outfit.days,
            blank="by the rules",
            hint="Another duration.",
            extra=True,
            between=(1, limits.ADVANCE_DAYS),
        ),
    ]


def _who(ui: UiState, values: Values) -> Search:
    return Search.named(ui.campaign, values["party"], values["creature"], values["region"], Outfit())


def _first_open(ui: UiState) -> str:
    """With one party at the table, there is no need to ask who goes."""
    return "creature" if len(playing(ui.campaign).parties) == 1 else ""


def _who_fields(ui: UiState, search: Search | None) -> list[Field]:
    @lru_cache(maxsize=4)
    def regions(creature: Creature | None, names: int) -> Sequence[str]:
        """Where it still lives comes first: the region at hand, then the easiest going."""
        campaign = ui.campaign
        homes = [r for r in campaign.homes(creature) if campaign.alive(creature, r.id)] if creature else []
        homes.sort(key=lambda region: (region != ground, region.terrain.multiplier + region.river))
        return list(dict.fromkeys([*(region.name for region in homes), *ui.names(Region)]))

    ground = region_at_hand(ui)
    out = {hunt.party for hunt in ui.campaign.all(Hunt) if hunt.afoot}
    here = playing(ui.campaign).parties
    free_first = sorted(ui.campaign.active(Party), key=lambda party: (party.id not in here, party.id in out))
    parties = [party.name for party in free_first]
    held = selected_name(ui, Party) if isinstance(ui.subject, Party) else ""
    busy = isinstance(ui.subject, Hunt) or not ui.page.prefills
    names = (
        [each.name for each in search[:3]] if search else [held, "" if busy else None, "" if busy else None]
    )
    hint = "Type a few letters, then Enter."
    return [
        pick(ui, Party, names[0] or (parties[0] if _first_open(ui) else ""), hint=hint, choices=parties),
        pick(ui, Creature, names[1], hint=hint, choices=game_first(ui, ground)),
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


def _travel_fields(ui: UiState, ticked: bool = False) -> list[Field]:
    """A hunt that is started from the map includes the journey, unless the GM says otherwise."""
    on_the_map = isinstance(ui.subject, Spot)
    if not (map_in_use(ui.campaign) or on_the_map):
        return []
    hint = "They journey there first, and search from their arrival."
    return [Field("travel", "Travel", ticked or on_the_map, "tick", hint=hint, extra=True)]


def _planned(ui: UiState, v: Values) -> list[Line]:
    who = v["party"], v["creature"], v["region"]
    done = ui.ledger.preview(
        setting_out.plan_hunt, *who, _request(v).outfit(), v.maybe("on"), v.ticked("travel")
    )
    lines = plan_lines(ui.campaign, done.value)
    return [lines[0], *(Span(warning, "warn") for warning in done.warnings[:1]), *lines[1:]]


def hunt_form(ui: UiState, search: Search | None = None, travel: bool = False) -> None:
    def start(v: Values) -> None:
        who = v["party"], v["creature"], v["region"]
        how = v.ticked("anyway"), v.maybe("on"), v.ticked("travel")
        done = ui.do(setting_out.start_hunt, *who, _request(v).outfit(), *how)
        ui.pages.show("Today")
        if is_due(ui.campaign, done.value):
            play_hunt(ui, done.value)

    outfit = _outfit_fields(ui, search.outfit if search else Outfit(), lambda v: _who(ui, v))
    on = day_field(ui, extra=True, hint=f"For a hunt that you forgot to enter. {WHEN}")
    fields = [*_who_fields(ui, search), *_travel_fields(ui, travel), *outfit, on, _ANYWAY]
    begin = ("anyway" if hopeless(ui.campaign, search) else "button") if search else _first_open(ui)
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
    party = selected_name(ui, Party) if isinstance(ui.subject, Party) and ui.page.prefills else None
    search = setting_out.last_search(ui.campaign, party, playing(ui.campaign).parties)
    if hopeless(ui.campaign, search):
        hunt_form(ui, search)
    else:
        ui.do(setting_out.repeat_hunt, search.party.name)


def who_fields(ui: UiState, hunt: Hunt, hint: str, extra: bool = False) -> list[Field]:
    """To correct who, what and where."""
    names = hunt_names(ui.campaign, hunt)
    kinds: list[type[Named]] = [Party, Creature, Region]
    return [pick(ui, kind, name, hint=hint, extra=extra) for kind, name in zip(kinds, names, strict=True)]


def who_changed(values: Values, hunt: Hunt) -> HuntCorrection:
    changes = values.changes(hunt)
    return HuntCorrection(changes.text("party"), changes.text("creature"), changes.text("region"))


def refit_form(ui: UiState, hunt: Hunt) -> None:
    def refit(turn: Turn, values: Values) -> Hunt:
        amend_hunt(turn, hunt.id, who_changed(values, hunt))
        return hunts.refit_hunt(turn, hunt.id, _request(values, hunt.outfit))

    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(refit, values)
        return plan_lines(ui.campaign, coming_save(ui.campaign, ui.past, done.value))

    search = Search.of(ui.campaign, hunt)._replace(outfit=Outfit())
    fields = _outfit_fields(ui, hunt.outfit, lambda _: search)
    if not hunt.saves:
        fields += who_fields(ui, hunt, "If it was entered wrongly.", extra=True)
    heading = "{} after {} in {}".format(*hunt_names(ui.campaign, hunt))
    ui.ask(Form(heading, fields, lambda v: ui.do(refit, v), preview=preview))


def where_form(ui: UiState) -> None:
    def rank(values: Values) -> None:
        campaign = ui.world_on(ui.campaign.party_day(ui.campaign.named(Party, values["party"]).id))
        asked = values["party"], values["creature"], _request(values).outfit()
        travel = values.ticked("travel")
        plans = (
            rank_regions(campaign, *asked)
            if ui.then
            else ui.ledger.preview(where_to_hunt, *asked, travel).value
        )
        party, creature, _, _ = plans[0].search

        def start(chosen: Plan) -> None:
            ui.require_today()
            hunt_form(ui, chosen.search, travel)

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
    fields = [*_who_fields(ui, None)[:2], *([] if ui.then else _travel_fields(ui)), *ticks]
    ui.ask(Form("Where should they hunt?", fields, rank, "Rank the regions", start=_first_open(ui)))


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
        done = ui.do(
            forage,
            *who,
            _request(v).outfit(),
            v.maybe("span"),
            v.number("kills"),
            v.needed("each"),
            v.ticked("anyway"),
            real_dice=v.ticked("real"),
        )
        foraged(ui, done)

    until = [
        Field(
            "span",
            "For",
            blank="no limit",
            hint="Days, a span such as 2w, or a date. A fumble or another party's Save stops it sooner.",
            check=lambda text: parse_span(ui.campaign.almanac, text, ui.campaign.day),
        ),
        Field("kills", "Kills", blank="no limit", hint="Stop at this many kills.", between=(1, limits.COUNT)),
        Field(
            "each",
            "Per find",
            1,
            hint="How many are killed at each find.",
            extra=True,
            between=(1, limits.COUNT),
        ),
        Field("real", "Real dice", False, "tick", hint="It asks for the dice of each Save.", extra=True),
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
            start=_first_open(ui),
        )
    )


def resume(ui: UiState, job: Forage | None = None) -> None:
    """The forage under the cursor, or else the last to be interrupted. A Save that is due comes first."""
    here = playing(ui.campaign).parties
    jobs = [ui.subject] if isinstance(ui.subject, Forage) else interrupted_forages(ui.campaign, here)
    if not (job or jobs):
        raise Refusal(f"No forage has been interrupted. Press {ui.actions.key('forage')} to begin one.")
    job = job or jobs[-1]
    if due := due_hunts(ui.campaign, (*here, job.party)):
        play_hunt(ui, due[0])
    else:
        foraged(ui, ui.do(resume_forage, ui.campaign.the(Party, job.party).name))


def drop(ui: UiState, job: Forage) -> None:
    ui.do(drop_forage, ui.campaign.the(Party, job.party).name)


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
