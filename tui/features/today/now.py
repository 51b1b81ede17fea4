"""The Now panel: where each party is, what it is doing and what it holds."""

from collections.abc import Callable, Iterable

from rules.base.text import plural
from rules.records.search import Hunt, Stage
from rules.records.travel import Journey
from rules.records.world import Creature, Party, Region
from rules.search.due import last_hunt
from rules.search.plan import coming_save
from rules.state.campaign import World
from rules.state.earlier import world_on
from rules.supplies.levels import levels
from rules.world.overlaps import people_free
from rules.world.places import place_of, place_text
from rules.world.takes import captives
from tui.features.search.wording import detachment_text, state_text, waiting_hunts
from tui.features.today.rows import MOST_ROWS, Briefing, Item
from tui.text.chart import level_span
from tui.text.lines import Line, Span, muted, signed, spans


def odds_cell(briefing: Briefing, hunt: Hunt) -> list[Span]:
    """Return the modifier and the odds of a hunt's next Save, if one is to come."""
    if hunt.stage is not Stage.SEARCHING:
        return []
    plan = coming_save(briefing.world, hunt)
    find = Span(f"find {float(plan.find):.0%}") if plan.find else Span("no find", "bad")
    return [Span("  "), signed(plan.net), Span("  "), find]


def _activity(briefing: Briefing, outing: Hunt | Journey) -> Line:
    world = briefing.world
    if isinstance(outing, Journey):
        from tui.features.travel.wording import goal_text, journey_state  # most days have no journey

        return [f"journey to {goal_text(world, outing)}  ", *spans(journey_state(world, outing))]
    creature, region = world.require(Creature, outing.creature), world.require(Region, outing.region)
    doing = f"{detachment_text(world, outing)}after {creature.name} in {region.name}  "
    return [doing, *spans(state_text(world, outing)), *odds_cell(briefing, outing)]


def _size(world: World, party: Party, day: int) -> str:
    """Return a party's size, with how many are free while any detachment is out."""
    size = plural(party.size, "person", "people")
    out = [hunt for hunt in world.all(Hunt) if hunt.party == party.id and hunt.in_progress]
    if not any(detachment_text(world, hunt) for hunt in out):
        return size
    free = people_free(world.known_on(day), party, out)
    return f"{size}, {free:,} free" if free else f"{size}, none free"


def _size_and_place(briefing: Briefing, party: Party) -> Iterable[Line]:
    world = briefing.world
    day = min(world.day, world.party_day(party.id))
    place = place_text(world, place_of(world.now, party.id, day))
    if party.rival:
        yield Span("rival", "bad")
    yield _size(world, party, day) + (f", in {place}" if place else "")
    if day < world.day:
        yield Span(f"{plural(world.day - day, 'day')} behind", "warn")


def _captives(briefing: Briefing, party: Party) -> Iterable[Line]:
    world = briefing.world
    if (day := world.party_day(party.id)) < world.day:
        world = world_on(world, day)
    if held := captives(world, party=party.id):
        names = (
            f"{each.number:,} {each.creature.name}" if each.number > 1 else each.creature.name
            for each in held
        )
        yield f"holds {', '.join(names)}"


def _supplies(briefing: Briefing, party: Party) -> Iterable[Line]:
    """Yield each supply, with the first to run out first."""
    found = levels(briefing.world, party.id)
    return map(level_span, sorted(found, key=lambda level: (level.days_left is None, level.days_left)))


# The phrases of a party's row. To add one, list its function here.
PARTY_PHRASES: list[Callable[[Briefing, Party], Iterable[Line]]] = [_size_and_place, _supplies, _captives]


def _summary(briefing: Briefing, party: Party) -> Line:
    phrases = (phrase for source in PARTY_PHRASES for phrase in source(briefing, party))
    return [span for phrase in phrases for span in (muted(" · "), *spans(phrase))][1:]


def party_items(briefing: Briefing) -> list[Item]:
    """Return each party's rows. Those with something under way come first, then those who hunted last."""
    world = briefing.world
    due = {hunt.id for hunt in waiting_hunts(world)}
    outings: list[Hunt | Journey] = [*world.all(Journey)]
    outings += [hunt for hunt in world.all(Hunt) if hunt.id not in due]
    doing: dict[int, list[Hunt | Journey]] = {}
    for outing in sorted(outings, key=lambda each: (each.due, each.id)):
        doing.setdefault(outing.party, []).append(outing)

    def rank(party: Party) -> tuple[bool, int]:
        if party.id in doing:
            return False, doing[party.id][0].due
        last = last_hunt(world, party.id)
        return True, -last.id if last else 0

    parties = [
        each for each in world.active(Party) if briefing.parties is None or each.id in briefing.parties
    ]
    parties.sort(key=lambda party: (party.rival, rank(party)))
    items = []
    for party in parties[:MOST_ROWS] if briefing.on_screen else parties:
        rows: list[tuple[object, Line]] = [
            (each, _activity(briefing, each)) for each in doing.get(party.id, ())
        ]
        rows.append((party, _summary(briefing, party)))
        items += [
            Item(subject, ["" if place else party.name, text]) for place, (subject, text) in enumerate(rows)
        ]
    return items
