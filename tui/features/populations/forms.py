"""Forms for counts, takes and captives."""

from collections.abc import Sequence
from dataclasses import replace

from rules.base import limits
from rules.base.refusal import Refusal
from rules.records.populations import Effect, PopulationFact
from rules.records.world import WORLD, Creature, Party, Region
from rules.schedule.items import count_or_schedule, take_or_schedule
from rules.state.active_group import playing_group
from rules.state.turn import Turn
from rules.world import populations, takes
from rules.world.places import place_of
from rules.world.takes import Captives, TakeRequest
from tui.features.populations.wording import chart_lines, facts_in, held_text, population_lines
from tui.features.schedule.forms import DAY_OR_LATER, schedule_button, timing_fields, typed_timing
from tui.features.supplies.forms import amounts_field
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.correcting import do_or_warn
from tui.shell.form_defaults import chosen_party_name, default_region, game_first
from tui.shell.pickers import count_field, day_field, default_name, pick, pick_many, selected_name
from tui.shell.state import UiState
from tui.text.lines import Line, key_values, title
from tui.text.rolled_counts import rolled_count

_ENDS = {"released": takes.release_captives, "killed": takes.kill_captives, "given away": takes.give_captives}


def _alive(ui: UiState, values: Values) -> list[Line]:
    creature = ui.world.named(Creature, values["creature"])
    return population_lines(ui.world, creature) or ["Not known anywhere yet."]


def population_form(ui: UiState) -> None:
    """Open the form that sets or removes a count, or records an arrival or a take."""

    def act(turn: Turn, v: Values) -> None:
        if v.checked("remove"):
            populations.remove_population(turn, v["creature"], v.listed("regions"))
        else:
            where = v.listed("regions")
            count_or_schedule(
                turn, v["creature"], v["count"], where, v.number("capacity"), v["on"], typed_timing(v)
            )

    fields = [
        pick(ui, Creature, choices=game_first(ui, default_region(ui))),
        pick_many(ui, Region, "regions", "Regions", filter(None, [selected_name(ui, Region)])),
        Field(
            "count",
            "Count",
            hint="In each region, or for a legend or a unique in the world. +2 is an arrival, -2 a take.",
            between=(-limits.COUNT, limits.COUNT),
            resolve=rolled_count,
        ),
        Field(
            "capacity",
            "Capacity",
            blank="highest count",
            hint="What it regrows to.",
            extra=True,
            between=(0, limits.COUNT),
        ),
        day_field(ui, extra=True, hint="A later day, such as +40, schedules an arrival or a take."),
        checkbox("remove", "Remove", "It is no longer known in these regions."),
        *timing_fields(ui),
    ]
    ui.ask(
        Form(
            "Set a population",
            fields,
            lambda v: do_or_warn(ui, lambda turn: act(turn, v)),
            schedule_button(ui, "Save"),
            preview=lambda v: _alive(ui, v),
            start="regions" if selected_name(ui, Creature) else "",
        )
    )


def _homes(ui: UiState, near: Sequence[int], values: Values) -> list[str]:
    """Return the regions where the creature lives, with those that hold a party first."""
    creature = ui.world.find(Creature, values["creature"])
    homes = ui.world.homes(creature) if creature else []
    return [region.name for region in sorted(homes, key=lambda region: region.id not in near)]


def take_form(ui: UiState) -> None:
    """Open the form that records or schedules kills or captures outside a hunt."""

    def submit(v: Values) -> None:
        request = TakeRequest(v["creature"], v.needed("count"), v["region"], v.maybe("party"), v.maybe("on"))
        do_or_warn(ui, lambda turn: take_or_schedule(turn, request, v.checked("captured"), typed_timing(v)))

    near = [place_of(ui.world, party).region for party in playing_group(ui.world).parties]
    creature = default_name(ui, Creature)
    region = default_name(ui, Region)
    fields = [
        pick(
            ui,
            Creature,
            creature,
            choices=game_first(ui, default_region(ui)),
            hint="Type a few letters, then Enter.",
        ),
        pick(ui, Region, region, choices=lambda v: _homes(ui, near, v), hint="Where it lives."),
        count_field(1),
        pick(ui, Party, chosen_party_name(ui), blank="none", hint="Who did it. It goes into their recap."),
        day_field(ui, extra=True, hint=DAY_OR_LATER),
        checkbox("captured", "Captured", "They were taken alive."),
        *timing_fields(ui),
    ]
    ui.ask(
        Form(
            "A kill outside a hunt",
            fields,
            submit,
            schedule_button(ui, "Record"),
            preview=lambda v: _alive(ui, v),
            start="region" if creature else "",
        )
    )


def _captives_field(ui: UiState) -> tuple[Field, dict[str, Captives]]:
    """Return the field that picks captives, and what each of its choices stands for."""
    held = {f"{each.creature.name}, {held_text(each)}": each for each in takes.captives(ui.world)}
    if not held:
        raise Refusal("No creature is held. One that a hunt captures is held until it is released or killed.")
    here = next((name for name, each in held.items() if ui.subject in (each.creature, each.party)), "")
    return Field("held", "Captive", here, "pick", list(held)), held


def _gift_fields(old: PopulationFact | None = None) -> list[Field]:
    hint = "Supplies that the party gains for it, as in 200 silver."
    return [
        Field("recipient", "To", old.recipient if old else "", hint="Who gets it. Players read this."),
        amounts_field("ransom", "Ransom", old.ransom if old else (), hint),
    ]


def release_form(ui: UiState) -> None:
    """Open the form that releases or kills captives."""
    captive, held = _captives_field(ui)

    def submit(v: Values) -> None:
        creature, party = held[v["held"]].creature, held[v["held"]].party
        holder = party.name if party else ""
        gift = (v["recipient"], [v["ransom"]]) if is_gift(v) else (None, None)
        request = TakeRequest(
            creature.name, v.number("count"), v.maybe("region"), holder, v.maybe("on"), *gift
        )
        end = _ENDS[v["fate"]]
        do_or_warn(ui, lambda turn: end(turn, request))

    def is_gift(v: Values) -> bool:
        return v["fate"] == "given away"

    def regions(v: Values) -> list[str]:
        """Return the region names: first where the captors are, then where the creature lives."""
        world, chosen = ui.world, held.get(v["held"])
        near = world.homes(chosen.creature) if chosen else []
        if chosen and chosen.party:
            place = world.get(Region, place_of(world, chosen.party.id).region)
            near = [place, *near] if place and not place.retired else near
        return list(dict.fromkeys([*(region.name for region in near), *ui.names(Region)]))

    region = default_name(ui, Region)
    fields = [
        captive,
        Field("fate", "Fate", "", "pick", list(_ENDS)),
        pick(
            ui,
            Region,
            region,
            choices=regions,
            hint="Where. Those released count there again.",
            shown=lambda v: not is_gift(v),
        ),
        *(replace(field, shown=is_gift) for field in _gift_fields()),
        count_field(blank="all", extra=True),
        day_field(ui, extra=True),
    ]
    ui.ask(Form("Release, kill or give away captives", fields, submit, "Record"))


def fact_form(ui: UiState, old: PopulationFact) -> None:
    """Open the form that amends a population record."""

    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = changes.request(TakeRequest, ransom=[v["ransom"]] if "ransom" in changes.keys else None)
        do_or_warn(ui, lambda turn: takes.amend_fact(turn, old.id, request, changes.checked("captured")))

    fields = [count_field(old.count), pick(ui, Creature, old.creature)]
    if old.effect is Effect.GIFT:
        fields += _gift_fields(old)
    elif len(old.regions) == 1 and old.region != WORLD:
        fields.append(pick(ui, Region, old.region))
    fields.append(day_field(ui, old.day))
    if old.effect not in (Effect.COUNT, Effect.ARRIVAL):
        fields.append(pick(ui, Party, old.party, blank="none", extra=True))
    if old.takes:
        fields.append(checkbox("captured", "Captured", checked=old.effect is Effect.CAPTURE))
    intro = [ui.world.render(populations.fact_text(old))]
    ui.ask(Form("Amend the record", fields, submit, "Amend", intro, about=[old]))


def chart_form(ui: UiState) -> None:
    """Open a chart of a creature's numbers, in the world or in one region."""

    def preview(v: Values) -> list[Line]:
        world = ui.world
        creature = world.named(Creature, v["creature"])
        region = world.named(Region, v["region"]) if v.maybe("region") else None
        place = region.id if region else None
        lately = facts_in(world, creature, place)[::-1][:30]
        return [
            title(f"{creature.name} in {region.name if region else 'the world'}"),
            *chart_lines(world, creature, place),
            "",
            *key_values(*((f"Day {each.day}", world.render(populations.fact_text(each))) for each in lately)),
        ]

    fields = [
        pick(ui, Creature),
        pick(ui, Region, blank="all", choices=lambda v: _homes(ui, (), v), hint="↑↓ shows each region."),
    ]
    start = "region" if selected_name(ui, Creature) else ""
    ui.ask(
        Form(
            "Numbers over time",
            fields,
            lambda v: None,
            "Close",
            preview=preview,
            slow=True,
            start=start,
            left=26,
        )
    )
