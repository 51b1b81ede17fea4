"""The fields that the hunt form, the planner and the forage form share."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rules.base import limits
from rules.map.atlas import Spot
from rules.records.search import Hunt, Outfit
from rules.records.world import Creature, Party, Region
from rules.search import starting
from rules.search.modifiers import Search, read_extras
from rules.search.outfit_request import OutfitRequest, split_extras
from rules.state.active_group import playing_group
from rules.world.places import map_in_use, place_of, travels_by_default
from tui.features.search.wording import extras_text, plan_lines
from tui.kit.fields import Field, Values, checkbox
from tui.shell.form_defaults import default_region, game_first
from tui.shell.pickers import pick, selected_name
from tui.shell.state import UiState
from tui.text.lines import Line, Span

_ADVANTAGES = {
    "fact": ("Knows Fact", "A member has a Fact about hunting this kind of creature: +1."),
    "harpy": ("Harpy scout", "A harpy scouts from the air: +1."),
    "local": ("Local lore", "They have local knowledge of it, or know its lair: +1."),
    "bait": ("Has bait", "They carry bait that it wants: +1."),
}


def advantage_fields(ui: UiState, outfit: Outfit, who: Callable[[Values], Search]) -> list[Field]:
    """Return a checkbox for each +1, which follows what the party has. `who` reads the search."""

    def box(key: str) -> Field:
        def has(v: Values) -> bool:
            search = who(v)
            return search.has(ui.world_on(min(ui.world.day, ui.world.party_day(search.party.id))), key)

        label, hint = _ADVANTAGES[key]
        return checkbox(key, label, hint, getattr(outfit, key), blank="automatic", follows=has)

    return [box(key) for key in _ADVANTAGES]


def outfit_fields(ui: UiState, outfit: Outfit, who: Callable[[Values], Search]) -> list[Field]:
    """Return the fields for a hunt's modifiers, people and days."""
    extras = extras_text(ui.world, outfit.extras)
    return [
        *advantage_fields(ui, outfit, who),
        Field(
            "extras",
            "Modifiers",
            extras,
            blank="none",
            hint="Any others, as in: +1 tracker; -2 fog",
            extra=True,
            check=lambda text: read_extras(split_extras(text)),
        ),
        Field(
            "size",
            "People",
            outfit.size,
            blank="all who are free",
            hint="How many go. The rest stay where they are, and are free to hunt.",
            extra=True,
            between=(1, limits.PARTY_SIZE),
        ),
        Field(
            "days",
            "Days",
            outfit.days,
            blank="by the rules",
            hint="How long the search takes, in place of what the rules give.",
            extra=True,
            between=(1, limits.ADVANCE_DAYS),
        ),
    ]


def chosen_search(ui: UiState, values: Values) -> Search:
    return Search.named(ui.world, values["party"], values["creature"], values["region"], Outfit())


def first_field(ui: UiState) -> str:
    """Return the field to start on. With one party at the table, there is no need to ask who goes."""
    return "creature" if len(playing_group(ui.world).parties) == 1 else ""


def search_fields(ui: UiState, search: Search | None) -> list[Field]:
    """Return the fields for a hunt's party, creature and region, with the likeliest choices first."""

    @lru_cache(maxsize=4)
    def regions(creature: Creature | None, party: str, names: int) -> Sequence[str]:
        """Return the region names, with the creature's homes first: the default, the party's, the easiest.

        `names` is only a key to the cache: the UI makes a new list of names whenever the world changes.
        """
        world = ui.world
        homes = [r for r in world.homes(creature) if world.alive(creature, r.id)] if creature else []
        band = world.find(Party, party)
        place = place_of(world, band.id).region if band else 0
        homes.sort(
            key=lambda region: (
                region != ground,
                region.id != place,
                region.terrain.multiplier + region.river,
            )
        )
        return list(dict.fromkeys([*(region.name for region in homes), *ui.names(Region)]))

    ground = default_region(ui)
    out = {hunt.party for hunt in ui.world.all(Hunt) if hunt.in_progress and not hunt.detached}
    here = playing_group(ui.world).parties
    free_first = sorted(
        ui.world.active(Party), key=lambda party: (party.rival, party.id not in here, party.id in out)
    )
    parties = [party.name for party in free_first]
    held = selected_name(ui, Party)
    if isinstance(ui.subject, Hunt) and ui.subject.party in out:  # they cannot set out again yet
        held = ""
    names: list[str | None] = [held, None, None]  # None takes the name under the cursor
    if search:
        names = [search.party.name, search.creature.name, search.region.name]
    elif isinstance(ui.subject, Hunt) or not ui.page.prefills:
        names = [held, "", ""]
    hint = "Type a few letters, then Enter."
    # An empty world is asked for what it lacks in this order, so that the creature has a region to live in.
    where = pick(
        ui,
        Region,
        names[2],
        hint="Where it lives comes first.",
        choices=lambda v: regions(ui.world.find(Creature, v["creature"]), v["party"], id(ui.names(Region))),
    )
    what = pick(ui, Creature, names[1], hint=hint, choices=game_first(ui, ground))
    who = pick(ui, Party, names[0] or (parties[0] if first_field(ui) else ""), hint=hint, choices=parties)
    return [who, what, where]


ANYWAY = checkbox(
    "anyway",
    "Even if none",
    "Set out anyway: although none lives there, or for a forgotten hunt, although they were busy.",
)


def travel_fields(ui: UiState, checked: bool | None = None) -> list[Field]:
    """Return the checkbox for travelling there first. It starts checked for a hunt begun from the map."""
    on_the_map = isinstance(ui.subject, Spot)
    if not (map_in_use(ui.world) or on_the_map):
        return []
    if checked is None:
        checked = on_the_map or travels_by_default(ui.world)
    hint = "They journey there first, and search from their arrival."
    return [checkbox("travel", "Travel first", hint, checked)]


def travel_choice(ui: UiState, v: Values) -> bool | None:
    """Return whether to travel first, or None where the checkbox says what is usual."""
    return None if v.checked("travel") == travels_by_default(ui.world) else v.checked("travel")


def plan_preview(ui: UiState, v: Values) -> list[Line]:
    """Return the days, warnings and odds of the hunt that a form describes."""
    who = v["party"], v["creature"], v["region"]
    done = ui.ledger.preview(
        starting.plan_hunt, *who, outfit_request(v).outfit(), v.maybe("on"), travel_choice(ui, v)
    )
    lines = plan_lines(ui.world, done.value)
    return [lines[0], *(Span(warning, "warn") for warning in done.warnings[:3]), *lines[1:]]


def outfit_request(values: Values, old: Outfit | None = None) -> OutfitRequest:
    """Return the changes to an outfit. A field that was emptied goes back to its default."""
    changes = values.changes(old)
    extras = changes.text("extras")
    return changes.request(
        OutfitRequest,
        size=changes.number("size") if values.maybe("size") else None,
        days=changes.number("days") if values.maybe("days") else None,
        extras=None if extras is None else split_extras(extras),
        cleared=[
            key for key in (*_ADVANTAGES, "size", "days") if key in changes.keys and not values.maybe(key)
        ],
    )
