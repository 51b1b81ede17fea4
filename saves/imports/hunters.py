"""Rows as hunters."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import tag
from rules.base.refusal import Refusal, check_range
from rules.base.text import name_key, one_line
from rules.chase.hunters import (
    UNTRAINED,
    bonuses_text,
    read_bonuses,
    read_emphases,
    read_glory,
    read_rank,
    trophies_of,
    with_weapons,
)
from rules.chase.weapons import arrow_named, is_non_hunting_gear, split_weapon_list
from rules.records.chase import SKILLS, Hunter
from rules.records.groups import PartyChange
from rules.records.world import Creature, Party
from rules.state.campaign import World
from rules.state.turn import Turn
from saves import cells
from saves.cells import Cell, Grid
from saves.imports.cell_checks import Check, check_cells
from saves.imports.headers import Headers, RecordSigns, header_key
from saves.imports.layout import SheetLayout
from saves.imports.matching import Matcher, matched_rows, starts_with
from saves.imports.report import ImportKind, ImportReport, ImportRequest
from saves.left_out import LeftOut
from saves.sheets.sheet import Progress, Row

_SKILL_HEADERS = {
    "hunting": "hunting, hunt",
    "kyujutsu": "kyujutsu, kyūjutsu, kyuujutsu, kyujitsu, kyu, archery, bow",
    "spears": "spears, yarijutsu, sojutsu, sōjutsu",
    "knives": "knives, tantojutsu, tantōjutsu, knife",
    "animal-handling": "animal handling, animalhandling, falconry, handling, animal, ah",
}
_RANK_HEADERS = {
    "perception": "perception, per, perc, percep",
    "reflexes": "reflexes, reflex, ref, refl, rfx",
    "agility": "agility, agi, agil, agl",
    "awareness": "awareness, awa, aware, awr",
    "strength": "strength, str",
    "void": "void, void ring, void rank",
    **{skill: f"{words}, {skill} rank, {skill} skill" for skill, words in _SKILL_HEADERS.items()},
}
HEADERS = Headers(
    {
        "name": "name, hunter, character, character name, hunter name, pc, pc name, samurai, entrant, player",
        **_RANK_HEADERS,
        "weapon": "weapon, weapons carried, carries, weapon 1, main weapon, primary weapon",
        "weapon-2": "weapon 2, second weapon, secondary weapon, other weapon, backup weapon",
        "party": "party, team, group",
        "facts": "facts about, hunting facts",
        "harpy": "harpy, harpy scout",
        "arrow": "arrow, arrow type",
        "emphases": "emphases, emphasis",
        "bonuses": "bonuses, bonus, standing bonuses, standing bonus",
        "wounds": "wound penalty",
        "glory": "glory, glory rank",
        "glory-points": "glory points",
    },
    RecordSigns(
        "hunter", frozenset(header_key(word) for key in UNTRAINED for word in _RANK_HEADERS[key].split(", "))
    ),
)
_NO_RANK = ("n/a", "na", "none")
_REMARK = re.compile(r"\([^()]*\)")


def _rank(key: str, text: str) -> int:
    """Return a rank. A spreadsheet writes 3 as 3.0, and a player may add an emphasis in brackets."""
    number = cells.without_exponent(_REMARK.sub("", text[: limits.NAME]).strip())
    return read_rank(key, re.sub(r"[.,]0+$", "", number))


def _weapons(text: str) -> list[str]:
    return split_weapon_list(_REMARK.sub("", text[: limits.NOTE]))


def _glory_rank(text: str) -> int:
    """Return a glory rank in points. On a sheet, a glory of 2 is rank 2.0."""
    text = cells.without_exponent(text)
    return read_glory(f"{text}.0" if text.isdigit() else text)


def _glory(rank: str, points: str) -> int:
    """Return the glory in points. Beside a rank, points are those towards the next rank, or the total."""
    if not points:
        return _glory_rank(rank)
    total = read_glory(str(cells.count(points)))
    if not rank:
        return total
    ranks, tenths = divmod(_glory_rank(rank), 10)
    if total < 10:
        total += 10 * ranks
    if total // 10 != ranks or tenths not in (0, total % 10):
        raise Refusal(f"A glory rank of {rank} and {points} points disagree. Fix one, or leave it empty.")
    return total


def _with_glory(turn: Turn, hunter: Hunter, glory: int, report: ImportReport) -> Hunter:
    if glory == hunter.glory or not trophies_of(turn.campaign.now, hunter.id):
        return replace(hunter, glory=glory)
    report.add_warning("Glory won in play is kept, whatever the sheet says, for: {}.", hunter.name)
    return hunter


def _checked(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    """Drop the columns, such as Bow or Animal, that hold only words where ranks are expected."""
    if layout.sheet.shape == "note" and not UNTRAINED.keys() & layout.columns.keys():
        raise Refusal("The note gives no trait or skill. Add one, as in “hunting: 2”.")

    def rank(key: str, text: str, _: Row) -> int:
        return _rank(key, text)

    wordy = (key for key in UNTRAINED if not any(layout.cell(row, key)[:1].isdigit() for row in layout.rows))
    checks: dict[str, Check] = {key: partial(rank, key) for key in wordy}
    return check_cells(
        layout, checks | {"bonuses": lambda text, _: read_bonuses({}, cells.split(text))}, report
    )


def _with_cell(
    hunter: Hunter, parties: Matcher[Party], field: str, text: str, leave_out: Callable[[str, str], None]
) -> Hunter:
    match field:
        case "weapon" | "weapon-2":
            names = _weapons(text)
            for name in filter(is_non_hunting_gear, names):
                leave_out(f"{hunter.name}'s {name[:40]}", "Swords and the like are not used on game.")
            first = hunter.carried if field == "weapon-2" else ()
            return with_weapons(hunter, [*first, *(name for name in names if not is_non_hunting_gear(name))])
        case "party":
            if party := parties.reference(text):
                return replace(hunter, party=party.id)
            leave_out(f"party {text[:40]}", "There is no such party. Add it, and import again.")
        case "harpy":
            return replace(hunter, harpy=cells.flag(text))
        case "arrow":
            return replace(hunter, arrow=arrow_named(text))
        case "emphases":
            return replace(hunter, emphases=read_emphases(cells.split(text)))
        case "bonuses":
            return replace(hunter, bonuses=read_bonuses({}, cells.split(text)))
        case "wounds":
            return replace(
                hunter, wounds=check_range(cells.count(text), 0, limits.WOUNDS, "The wound penalty")
            )
    return hunter


def _read(
    turn: Turn,
    hunter: Hunter,
    parties: Matcher[Party],
    creatures: Matcher[Creature],
    layout: SheetLayout,
    row: Row,
    report: ImportReport,
) -> Hunter:
    """Return the hunter with what the row gives. An empty cell changes nothing."""

    def leave_out(what: str, why: str) -> None:
        report.leave_out(layout.sheet, ", ".join(filter(None, (layout.where(row), what))), why)

    ranks = dict(hunter.ranks)
    for field in HEADERS.fields:
        if (text := layout.cell(row, field)) and not (field in ranks and name_key(text) in _NO_RANK):
            with layout.at(row, field):
                if field in ranks:
                    ranks[field] = _rank(field, text)
                elif field == "facts":
                    names = map(creatures.current_name, cells.split(text))
                    hunter = replace(hunter, facts=turn.campaign.ids_of(Creature, names))
                elif field == "glory" and layout.cell(row, "glory-points"):
                    _glory_rank(text)  # checked in its own column, and read with the points
                elif field in ("glory", "glory-points"):
                    glory = _glory(layout.cell(row, "glory"), layout.cell(row, "glory-points"))
                    hunter = _with_glory(turn, hunter, glory, report)
                else:
                    hunter = _with_cell(hunter, parties, field, text, leave_out)
            if field in SKILLS and "(" in text and field not in hunter.emphases:
                leave_out(
                    f"{hunter.name}'s {field}", "An emphasis in brackets is not read. Add it if it applies."
                )
    if row.secret:
        where = report.where(layout.sheet, layout.where(row))
        report.unused.append(LeftOut(f"{where} (“{one_line(row.secret)[:40]}”)", "A hunter has no notes."))
    return replace(hunter, ranks=ranks)


def _has_left(turn: Turn, hunter: Hunter, party: int) -> bool:
    """Tell whether a loss or a split took a hunter from a party. A file may simply be older than that."""
    changes = turn.index.newest_first(PartyChange, turn.campaign.day, tag(Hunter, hunter.id))
    return any(change.party == party for change in changes)


def import_hunters(
    turn: Turn, layouts: list[SheetLayout], request: ImportRequest, report: ImportReport, progress: Progress
) -> None:
    """Add or update a hunter for each row."""
    parties, creatures = Matcher(turn, Party, report), Matcher(turn, Creature, report)
    is_export = starts_with(("name", *UNTRAINED))
    rows = matched_rows(turn, Hunter, layouts, report, progress, is_export, any_accents=True)
    for layout, row, name, old in rows:
        start = old or Hunter(id=turn.campaign.next_id(Hunter), name=name, ranks=UNTRAINED)
        with report.sparing(layout.sheet, row):
            new = _read(turn, start, parties, creatures, layout, row, report)
            if old and new.party != old.party and _has_left(turn, old, new.party):
                report.add_warning("These left that party in play, so they do not rejoin it: {}.", old.name)
                new = replace(new, party=old.party)
            turn.put(new)
            report.use(layout, row)
            about = [*new.carried, *(f"{skill} {new.ranks[skill]}" for skill in SKILLS if new.ranks[skill])]
            report.count(old is None, new != old, f"{name}: {', '.join(about) or 'unskilled'}")


def export_hunters(world: World) -> Grid:
    """Return the hunters as a sheet that imports again unchanged."""
    rows, hunters = [], world.active(Hunter)
    for hunter in hunters:
        party = world.require(Party, hunter.party).name if hunter.party else ""
        facts = cells.joined(world.require(Creature, each).name for each in hunter.facts)
        row: list[Cell] = [hunter.name, *(hunter.ranks[key] for key in UNTRAINED)]
        row += [cells.joined(hunter.carried), party, hunter.arrow, cells.joined(hunter.emphases)]
        rows.append([*row, bonuses_text(hunter), hunter.wounds, hunter.glory, facts, hunter.harpy])
    rest = ("weapon", "party", "arrow", "emphases", "bonuses", "wound_penalty", "glory_points")
    grid = Grid(("name", *UNTRAINED, *rest, "facts_about", "harpy"), rows)
    return grid if any(hunter.is_specialist for hunter in hunters) else grid.without("facts_about", "harpy")


KIND = ImportKind("hunters", HEADERS, import_hunters, export_hunters, _checked)
