"""Words for the chase: hunters, rolls, the choice of quarry, and standings."""

from collections.abc import Iterable
from fractions import Fraction

from rules.base.text import plural
from rules.chase.attempts import Blow, Offer, SkillRoll, track_odds
from rules.chase.dice import Pool, die_text
from rules.chase.hunters import glory_text
from rules.chase.odds import chance
from rules.chase.outcome import chase_lines as rolls_told
from rules.chase.outcome import hunters_text, place_text, result_text
from rules.chase.quarries import QUARRIES, hunted_out
from rules.chase.standings import standings
from rules.records.chase import SKILLS, TRAITS, Chase, Event, Hunter, Roll, Step, Trophies
from rules.records.world import Party, Region
from rules.state.campaign import Campaign
from rules.state.turn import Past
from tui.wording.lines import Line, Span, bar, facts, muted, percent, section, title
from tui.wording.listing import Listing
from tui.wording.search import day_text
from tui.wording.world import everyone, history_lines, name_cell


def roll_lines(roll: Roll) -> list[Line]:
    dice = [Span(f"{die_text(die)} ", "good" if die.kept else "muted") for die in roll.dice]
    return [[f"{roll.pool}: ", *dice, title(f"= {roll.total}")]]


def chance_text(pool: Pool, tn: int) -> str:
    return f"{pool} reaches TN {tn}: {percent(chance(pool, tn))}"


def _ranks(hunter: Hunter, names: Iterable[str]) -> str:
    return ", ".join(f"{name} {hunter.ranks[name]}" for name in names if hunter.ranks[name])


def hunters(campaign: Campaign) -> Listing:
    def cells(h: Hunter) -> list[Line]:
        void = f"{h.void_left(campaign.day)}/{h.ranks['void']}"
        return [name_cell(h), h.weapon, void, glory_text(h.glory), _ranks(h, SKILLS) or muted("unskilled")]

    return Listing(
        ("Hunter", "Weapon", ">Void", ">Glory", "Skills"),
        everyone(campaign, Hunter),
        cells,
        "No hunters yet.",
    )


def trophies(campaign: Campaign, hunter: Hunter) -> dict[str, int]:
    won = campaign.get(Trophies, hunter.id)
    return {
        QUARRIES[number].name: count for number, count in enumerate(won.counts if won else (), 1) if count
    }


def hunter_lines(campaign: Campaign, hunter: Hunter, past: Past | None) -> list[Line]:
    about = facts(
        ("Party", campaign.the(Party, hunter.party).name if hunter.party else ""),
        ("Traits", _ranks(hunter, TRAITS)),
        ("Skills", _ranks(hunter, SKILLS) or "none"),
        ("Emphases", ", ".join(hunter.emphases)),
        ("Weapon", f"{hunter.weapon}; {hunter.arrow} arrows"),
        ("Void", f"{plural(hunter.void_left(campaign.day), 'point')} left today"),
        ("Wounds", f"+{hunter.wounds} to every TN" if hunter.wounds else ""),
        ("Glory", glory_text(hunter.glory)),
        ("Trophies", ", ".join(f"{name} ({count})" for name, count in trophies(campaign, hunter).items())),
    )
    return [title(hunter.name), *about, *history_lines(campaign, past, hunter)]


def chase_state(chase: Chase) -> Span:
    if chase.step is Step.GLORY:
        return Span(f"{result_text(chase)}: award glory", "warn")
    return Span(result_text(chase), "warn" if chase.afoot else "good" if chase.taken else "")


def chases(campaign: Campaign, items: Iterable[Chase]) -> Listing:
    def cells(chase: Chase) -> list[Line]:
        region = campaign.the(Region, chase.region).name if chase.region else ""
        return [str(chase.id), str(chase.day), campaign.tell(hunters_text(chase)), region, chase_state(chase)]

    return Listing((">Chase", ">Day", "Hunters", "Region", "Outcome"), items, cells, "No chases yet.")


def chase_lines(campaign: Campaign, chase: Chase) -> list[Line]:
    about = facts(
        ("On", day_text(campaign, chase.day)),
        ("Event", campaign.the(Event, chase.event).name if chase.event else ""),
        ("Outcome", chase_state(chase)),
        ("Glory", plural(chase.glory, "point") if chase.glory else ""),
    )
    heading = title(campaign.tell(f"Chase {chase.id}: {hunters_text(chase)}{place_text(chase)}"))
    return [
        heading,
        *about,
        *section("Rolls, with kept dice in brackets", [campaign.tell(x) for x in rolls_told(chase)]),
    ]


def skill_roll_text(skill_roll: SkillRoll) -> str:
    pool = skill_roll.pool
    notes = [f" +{skill_roll.helpers} from the others"] * bool(skill_roll.helpers) + [
        ", emphasis"
    ] * pool.emphasis
    return f"{skill_roll.hunter.name} rolls {pool}{''.join(notes)}{', unskilled' if pool.unskilled else ''}"


def track_lines(campaign: Campaign, chase: Chase, skill_roll: SkillRoll) -> list[Line]:
    def cells(pair: tuple[int, Fraction]) -> list[Line]:
        quarry, odds = QUARRIES[pair[0]], pair[1]
        if hunted_out(campaign, quarry, chase.region):
            return [quarry.name, muted("none left")]
        return [quarry.name, str(quarry.track + skill_roll.hunter.wounds), percent(odds)]

    table = Listing(("Tracks of", ">TN", ">Chance"), track_odds(skill_roll).items(), cells, "")
    return [title(skill_roll_text(skill_roll)), "", *table.lines()]


def blow_lines(blow: Blow) -> list[Line]:
    damage = (
        f"{blow.damage} needs {blow.needed}: {percent(chance(blow.damage, blow.needed))}"
        if blow.damage
        else ""
    )
    return [
        title(skill_roll_text(blow.skill_roll)),
        *facts(
            ("Hit", f"{blow.label}, TN {blow.tn}: {percent(blow.hits)}"),
            ("Damage", damage),
            ("Taken", [*bar(float(blow.takes), 16), f" {percent(blow.takes)}"]),
        ),
    ]


def offer_lines(offers: list[Offer]) -> list[Line]:
    """Each quarry's chance of being taken with the best leader and weapon, and what a Void point adds."""

    def cells(offer: Offer) -> list[Line]:
        quarry, best, void = offer
        gain = f"+{float(void.takes - best.takes):.1%}" if void else "-"
        name = quarry.name.split(" or ")[0].split()[-1]
        return [
            f"{quarry.number} {name}",
            percent(best.takes),
            gain,
            f"{best.skill_roll.hunter.name}, {best.label}",
        ]

    return Listing(("Quarry", ">Best", ">Void", "With"), offers[::-1], cells, "").lines() if offers else []


def events(campaign: Campaign) -> Listing:
    return Listing(
        ("Event", "Date", "Region"),
        sorted(campaign.all(Event), key=lambda event: (event.retired, -event.id)),
        lambda e: (
            name_cell(e),
            day_text(campaign, e.day),
            campaign.the(Region, e.region).name if e.region else "",
        ),
        "No events yet. An event groups the chases of one day, as at a court hunt.",
    )


def event_lines(campaign: Campaign, event: Event, past: Past | None) -> list[Line]:
    table = Listing(
        (">Place", "Hunters", "Result"),
        standings(past, event) if past else [],
        lambda each: (
            str(each.place or "-"),
            campaign.tell(hunters_text(each.chase)),
            chase_state(each.chase),
        ),
        "No chases yet." if past else "",
    )
    return [title(f"{event.name}, {day_text(campaign, event.day)}"), *table.lines()]
