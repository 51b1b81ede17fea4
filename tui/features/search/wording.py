"""Listings and descriptions of the search."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.base.text import plural
from rules.records.search import Band, Hunt, Modifier, Stage
from rules.records.unfinished import Forage
from rules.records.world import Creature, Party, Region
from rules.search.due import is_due
from rules.search.modifiers import Search
from rules.search.outcome import fate_text, hunt_text, learned_text, save_text
from rules.search.plan import Plan, cautions, coming_save
from rules.state.campaign import World
from rules.state.turn import Past
from rules.supplies.levels import yield_of
from rules.world.amounts import amounts_text
from rules.world.conflicts import open_doubts
from rules.world.seasons import out_of_season
from tui.text.lines import Line, Span, bar, key_values, muted, percent, section, signed, title
from tui.text.listing import Listing
from tui.text.phrases import day_text

_BAND_ROLES = {
    Band.CRIT: "good",
    Band.PASS: "good",
    Band.SEVEN: "warn",
    Band.FAILURE: "muted",
    Band.FUMBLE: "bad",
}
_WAITS = {
    Stage.FIND_DIE: "passed: roll the d6",
    Stage.ENCOUNTER: "fumbled: roll what came",
    Stage.FOUND: "found: record its fate",
}


def mean_text(days: float | None) -> str:
    return "never" if days is None else f"{days:,.1f}"


def modifier_lines(world: World, modifiers: Iterable[Modifier]) -> list[Line]:
    return [[" ", signed(each.value), f"  {world.render(each.label)}"] for each in modifiers]


def extras_text(world: World, modifiers: Iterable[Modifier]) -> str:
    """Return modifiers as the GM would type them, such as "+1 tracker; -2 fog"."""
    from saves.cells import joined

    return joined(f"{each.value:+} {world.render(each.label)}" for each in modifiers)


def forage_limits_text(world: World, job: Forage) -> str:
    """Return what ends a forage, such as "until 3 Seed or 10 kills in all"."""
    ends = [] if job.open_ended else [world.almanac.short(job.end)]
    if job.kills:
        ends.append(f"{plural(job.kills, 'kill')} in all")
    if job.supply:
        ends.append(f"they have {amounts_text([job.supply])}")
    return f"until {' or '.join(ends)}"


def forage_lines(world: World, job: Forage, past: Past | None) -> list[Line]:
    """Return the details of an interrupted forage."""
    about = key_values(
        (
            "After",
            f"{world.require(Creature, job.creature).name} in {world.require(Region, job.region).name}",
        ),
        ("Began", day_text(world, job.started)),
        ("Goes on", forage_limits_text(world, job)),
        ("Dice", "real" if job.real_dice else ""),
    )
    return [title(f"The interrupted forage of {world.require(Party, job.party).name}"), *about]


def odds_lines(world: World, plan: Plan) -> list[Line]:
    """Return the chance of a find, a bar for each result of the Save, and the modifiers."""
    bands: list[Line] = [
        [f"{band:<8}", *bar(float(chance), 18, _BAND_ROLES[band]), f" {percent(chance):>6}"]
        for band, chance in plan.odds.items()
    ]
    if plan.none_to_find:
        verdict = Span(f"A find is impossible. {plan.none_to_find}.", "bad")
    elif not plan.find:
        verdict = Span("A find is impossible: no roll reaches 8.", "bad")
    else:
        verdict = title(f"Find {percent(plan.find)}, in {mean_text(plan.mean_days)} days on average")
    net: Line = [" ", signed(plan.net), title("  on 2d6, made up of")]
    return [verdict, *bands, net, *modifier_lines(world, plan.modifiers)]


def plan_lines(world: World, plan: Plan) -> list[Line]:
    """Return a planned hunt's days and due date, and then its odds."""
    way = f"{plan.travel_days:,} on the road + " if plan.travel_days else ""
    who = f"{plan.search.size:,} go, " if plan.search.size < plan.search.party.size else ""
    return [
        f"{who}{way}{plural(plan.days, 'day')}: Save on {day_text(world, plan.due)}",
        *odds_lines(world, plan),
    ]


def state_text(world: World, hunt: Hunt) -> Line:
    """Return a hunt's progress, what it waits for, or its outcome."""
    if hunt.retired:
        return muted("struck out")
    if hunt.stage is Stage.SEARCHING:
        today = world.party_day(hunt.party)
        if (wait := hunt.started + hunt.travel_days - today) > 0:
            return f"begins in {plural(wait, 'day')}"
        spent = max(hunt.period - (hunt.due - today), 0)
        if hunt.due <= today:
            return Span("Save due today" if hunt.due == today else "Save overdue", "warn")
        # Small squares, since solid blocks would read backwards under the reversed cursor.
        return [*bar(spent / hunt.period, 6, marks="■·"), f" {spent}/{plural(hunt.period, 'day')}"]
    if hunt.stage is Stage.UNTOLD:
        return Span("failed: say why" if hunt.saves[-1].reason else "fumbled: say what came", "warn")
    if hunt.stage in _WAITS:
        return Span(_WAITS[hunt.stage], "warn")
    if hunt.fate:
        count = f" {hunt.count:,}" if hunt.count > 1 else ""
        return Span(f"{hunt.fate}{count}", "good" if hunt.taken else "")
    return "gave up" if hunt.abandoned else world.render(learned_text(hunt.saves[-1]))


def hunt_names(world: World, hunt: Hunt) -> list[str]:
    party, creature = world.require(Party, hunt.party), world.require(Creature, hunt.creature)
    return [party.name, creature.name, world.require(Region, hunt.region).name]


def detachment_text(world: World, hunt: Hunt) -> str:
    """Return how many are on a hunt, such as "5 ", or nothing if that is the whole party."""
    search = Search.of(world.known_on(min(world.day, world.party_day(hunt.party))), hunt)
    return f"{search.size:,} " if search.size < search.party.size else ""


def hunt_lines(world: World, hunt: Hunt, past: Past | None) -> list[Line]:
    """Return a hunt's detail page, with every Save and modifier."""
    from tui.features.doubts.wording import doubt_text

    lines = [title(f"Hunt {hunt.id}: {world.render(hunt_text(hunt))}")]
    due = day_text(world, hunt.due) if hunt.stage is Stage.SEARCHING else ""
    fate = world.render(fate_text(hunt)) if hunt.fate else ""
    state = "" if fate and not hunt.retired else state_text(world, hunt)
    body = key_values(
        ("Set out", day_text(world, hunt.started)),
        ("People", detachment_text(world, hunt) if hunt.in_progress or hunt.outfit.size else ""),
        ("Travel", plural(hunt.travel_days, "day") if hunt.travel_days else ""),
        ("Save due", due),
        ("Now", state),
        ("Fate", fate),
    )
    for number, save in enumerate(hunt.saves, 1):
        told = [world.render(save_text(save)), *modifier_lines(world, save.modifiers)]
        body += section(f"Save {number}, {day_text(world, save.day)}", told)
    if hunt.stage is Stage.SEARCHING and not hunt.retired:
        body += ["", *odds_lines(world, coming_save(world, hunt))]
    doubts = [doubt_text(world, doubt) for doubt in open_doubts(world, hunt.id)]
    return [*lines, *body, *section("In doubt", doubts)]


class Searches(NamedTuple):
    """The searches of a forage, which the journal reports in one line."""

    hunts: list[Hunt]


def hunt_listing(world: World, items: Iterable[Hunt]) -> Listing:
    return Listing(
        (">Hunt", ">Day", "Party", "Creature", "Region", "Outcome"),
        items,
        lambda hunt: (
            str(hunt.id),
            str(hunt.started),
            *hunt_names(world, hunt),
            state_text(world, hunt),
        ),
        "No hunts yet.",
    )


def region_ranking(world: World, plans: list[Plan]) -> Listing:
    """Return a listing of plans by region, each with the change that would help most."""
    from rules.search.planner import improvements

    travels = any(plan.travel_days != 0 for plan in plans)

    def cells(plan: Plan) -> list[Line]:
        best = improvements(world, plan)[:1]
        tip: Line = (
            muted("none left")
            if plan.none_to_find
            else "".join(f"{x.what}: {mean_text(x.mean_days)} days" for x in best)
        )
        if not plan.none_to_find and out_of_season(world, plan.search.creature, plan.due):
            tip = Span("out of season by then", "warn")
        return [
            plan.search.region.name,
            str(plan.days),
            signed(plan.net),
            percent(plan.find),
            *(["no way" if plan.travel_days is None else str(plan.travel_days)] if travels else []),
            mean_text(plan.expected_days),
            tip,
        ]

    return Listing(
        (
            "Region",
            ">Days",
            ">Net",
            ">Find",
            *([">Travel"] if travels else []),
            ">Days to find",
            "What would help most",
        ),
        plans,
        cells,
        "",
    )


def yield_ranking(plans: list[Plan], supply: str) -> Listing:
    """Return a listing of plans, each with how much of a supply it yields a day."""
    from rules.search.planner import daily_yield

    def cells(plan: Plan) -> list[Line]:
        creature = plan.search.creature
        return [
            creature.name,
            plan.search.region.name,
            f"{yield_of(creature, supply):,}",
            percent(plan.find),
            mean_text(plan.expected_days),
            f"{daily_yield(plan, supply):,.1f}",
        ]

    return Listing(("Creature", "Region", ">A kill", ">Find", ">Mean days", ">A day"), plans, cells, "")


def tip_lines(world: World, plan: Plan) -> list[Line]:
    """Return a plan's warnings, and the days to a find with each possible improvement."""
    from rules.search.planner import improvements

    tips = [
        f"{mean_text(tip.mean_days)} days {'by' if tip.wait else 'with'} {tip.what}"
        for tip in improvements(world, plan)
    ]
    lines: list[Line] = [[Span("A find would take ", "label"), ", ".join(tips)]] if tips else []
    return [*(Span(text, "warn") for text in cautions(world, plan)), *lines]


def waiting_hunts(world: World) -> list[Hunt]:
    """Return the hunts that wait for the GM, with half-played ones first."""
    hunts = (hunt for hunt in world.all(Hunt) if hunt.stage is not Stage.SEARCHING or is_due(world, hunt))
    return sorted(
        hunts, key=lambda hunt: (hunt.stage is Stage.UNTOLD, hunt.stage is Stage.SEARCHING, hunt.id)
    )
