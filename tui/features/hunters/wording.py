"""Listings and descriptions of hunters."""

from collections.abc import Iterable

from rules.base.text import plural
from rules.chase.hunters import bonuses_text, day_of, glory_in_full, glory_text, has_statistics, trophies_of
from rules.chase.quarries import QUARRIES
from rules.records.chase import SKILLS, TRAITS, Hunter
from rules.records.world import Creature, Party
from rules.state.campaign import World
from rules.state.turn import Past
from tui.text.lines import Line, key_values, muted, title
from tui.text.listing import Listing
from tui.text.phrases import all_by_name, history_lines, name_cell, record_name, record_names


def _ranks(hunter: Hunter, names: Iterable[str]) -> str:
    return ", ".join(f"{name} {hunter.ranks[name]}" for name in names if hunter.ranks[name])


def hunter_listing(world: World) -> Listing:
    def cells(h: Hunter) -> list[Line]:
        if not has_statistics(h):
            return [name_cell(h), "", "", "", muted("no chase statistics")]
        void = f"{h.void_left(day_of(world, h))}/{h.ranks['void']}"
        return [
            name_cell(h),
            ", ".join(h.carried) or muted("any"),
            void,
            glory_text(h.glory),
            _ranks(h, SKILLS) or muted("unskilled"),
        ]

    return Listing(
        ("Hunter", "Weapons", ">Void", ">Glory rank", "Skills"),
        all_by_name(world, Hunter),
        cells,
        "No hunters yet. Import a sheet of them, or paste its rows here.",
    )


def trophies(world: World, hunter: Hunter) -> dict[str, int]:
    return {QUARRIES[number].name: count for number, count in trophies_of(world, hunter.id).items()}


def hunter_lines(world: World, hunter: Hunter, past: Past | None) -> list[Line]:
    """Return a hunter's detail page."""
    member = [
        ("Party", record_name(world, Party, hunter.party)),
        ("Facts", ", ".join(record_names(world, Creature, hunter.facts))),
        ("Harpy", "scouts for the party" if hunter.harpy else ""),
    ]
    sheet = [
        ("Traits", _ranks(hunter, TRAITS)),
        ("Skills", _ranks(hunter, SKILLS) or "none"),
        ("Emphases", ", ".join(hunter.emphases)),
        ("Bonuses", bonuses_text(hunter)),
        ("Weapons", ", ".join(hunter.carried) or "none listed, so any"),
        ("Arrows", hunter.arrow),
        ("Void", f"{plural(hunter.void_left(day_of(world, hunter)), 'point')} left today"),
        ("Wounds", f"+{hunter.wounds} to every TN" if hunter.wounds else ""),
        ("Glory", glory_in_full(hunter.glory)),
        ("Trophies", ", ".join(f"{name} ({count})" for name, count in trophies(world, hunter).items())),
    ]
    about = key_values(*member, *(sheet if has_statistics(hunter) or trophies(world, hunter) else []))
    return [title(hunter.name), *about, *history_lines(world, past, hunter)]
