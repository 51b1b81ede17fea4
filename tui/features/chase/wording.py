"""Listings and descriptions of the chase."""

from collections.abc import Iterable
from fractions import Fraction

from rules.base.text import plural
from rules.chase.attack_rolls import Attack, SkillRoll
from rules.chase.best_choices import Offer, track_odds
from rules.chase.bonuses import total_bonus
from rules.chase.odds import chance
from rules.chase.outcome import chase_lines, hunters_text, result_text, where_text
from rules.chase.quarries import QUARRIES, hunted_out
from rules.records.chase import Chase, Event, Step
from rules.records.world import Region
from rules.state.campaign import World
from tui.text.lines import Line, Span, bar, key_values, muted, percent, section, title
from tui.text.listing import Listing
from tui.text.phrases import day_text, record_name


def chase_result(chase: Chase) -> Span:
    result = result_text(chase).replace("{{", "{")
    return Span(result, "warn" if chase.in_progress else "good" if chase.taken else "")


def chase_state(chase: Chase) -> Span:
    """Return a chase's outcome, or what it waits for."""
    if chase.retired:
        return muted("struck out")
    result = chase_result(chase)
    return Span(f"{result.text}: award glory", "warn") if chase.step is Step.GLORY else result


def chase_listing(world: World, items: Iterable[Chase]) -> Listing:
    def cells(chase: Chase) -> list[Line]:
        region = record_name(world, Region, chase.region)
        return [str(chase.id), str(chase.day), world.render(hunters_text(chase)), region, chase_state(chase)]

    return Listing((">Chase", ">Day", "Hunters", "Region", "Outcome"), items, cells, "No chases yet.")


def chase_details(world: World, chase: Chase) -> list[Line]:
    """Return a chase's detail page, with every roll."""
    about = key_values(
        ("On", day_text(world, chase.day)),
        ("Event", record_name(world, Event, chase.event)),
        ("Outcome", chase_state(chase)),
        ("Glory", plural(chase.glory, "point") if chase.glory else ""),
    )
    heading = title(world.render(f"Chase {chase.id}: {hunters_text(chase)}{where_text(chase)}"))
    return [
        heading,
        *about,
        *section("Rolls, with kept dice in brackets", [world.render(x) for x in chase_lines(chase)]),
    ]


def skill_roll_text(skill_roll: SkillRoll) -> str:
    """Return who rolls which pool, with any help, bonus and emphasis."""
    pool, bonus = skill_roll.pool, total_bonus(skill_roll.bonuses)
    helped = f" +{skill_roll.helpers} from the others" if skill_roll.helpers else ""
    parts = [f"{skill_roll.hunter.name} rolls {pool}{helped}"]
    if any(bonus):
        parts.append(f"bonus {bonus}")
    if pool.emphasis:
        parts.append("emphasis")
    if pool.unskilled:
        parts.append("unskilled")
    return ", ".join(parts)


def track_lines(world: World, chase: Chase, skill_roll: SkillRoll) -> list[Line]:
    """Return the chance that a tracking roll finds each quarry."""

    def cells(pair: tuple[int, Fraction]) -> list[Line]:
        quarry, odds = QUARRIES[pair[0]], pair[1]
        if hunted_out(world, quarry, chase.region):
            return [quarry.name, muted("none left")]
        return [quarry.name, str(quarry.track + skill_roll.hunter.wounds), percent(odds)]

    table = Listing(("Tracks of", ">TN", ">Chance"), track_odds(skill_roll).items(), cells, "")
    return [title(skill_roll_text(skill_roll)), "", *table.lines()]


def attack_lines(attack: Attack) -> list[Line]:
    """Return an attack's chances to hit, to do enough damage, and to take the quarry."""
    damage = (
        f"{attack.damage} needs {attack.needed}: {percent(chance(attack.damage, attack.needed))}"
        if attack.damage
        else ""
    )
    return [
        title(skill_roll_text(attack.skill_roll)),
        *key_values(
            ("Hit", f"{attack.label}, TN {attack.tn}: {percent(attack.hits)}"),
            ("Damage", damage),
            ("Taken", [*bar(float(attack.takes), 16), f" {percent(attack.takes)}"]),
        ),
    ]


def offer_lines(offers: list[Offer]) -> list[Line]:
    """Return the chance to take each quarry with the best leader and weapon, and what a Void point adds."""

    def cells(offer: Offer) -> list[Line]:
        quarry, best, void, _ = offer
        name = quarry.name.split(" or ")[0].split()[-1]
        if best is None:
            return [f"{quarry.number} {name}", muted("not with what they carry")]
        gain = f"+{float(void.takes - best.takes):.1%}" if void else "-"
        return [
            f"{quarry.number} {name}",
            percent(best.takes),
            gain,
            f"{best.skill_roll.hunter.name}, {best.label}",
        ]

    lines = Listing(("Quarry", ">Best", ">Void", "With"), offers[::-1], cells, "").lines() if offers else []
    if offers and (other := offers[-1].borrowed):
        hunter, number = other.skill_roll.hunter.name, offers[-1].quarry.number
        lines.append(
            muted(f"{hunter} lists no weapon. Quarry {number} by {other.label}: {percent(other.takes)}")
        )
    return lines
