"""What the rolls of a chase come to: the next step, the kill, and the words for them."""

from msgspec.structs import replace

from rules.base.record import ref
from rules.chase.dice import roll_text
from rules.chase.quarries import QUARRIES, game, hunted_out
from rules.records.chase import Chase, Hunter, Roll, Step, Strike, Trophies
from rules.records.world import Region, Take
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.populations import take


def tracked(campaign: Campaign, chase: Chase, roll: Roll) -> Chase:
    """The chase as a tracking roll leaves it. A quarry with none left leaves no tracks."""
    reached = (q for q in QUARRIES.values() if roll.total >= q.track + chase.wounds)
    quarries = tuple(q.number for q in reached if not hunted_out(campaign, q, chase.region))
    return replace(
        chase, track=roll, quarries=quarries, strike=None, step=Step.STRIKE if quarries else Step.OVER
    )


def fells(strike: Strike) -> bool:
    enough = strike.damage is not None and strike.damage.total >= strike.damage_needed
    return strike.hit and (enough or not strike.damage_needed)


def taker(campaign: Campaign, chase: Chase) -> int:
    """The party that a kill counts for: that of the first hunter, if any."""
    return campaign.the(Hunter, chase.hunters[0]).party


def count_trophy(turn: Turn, chase: Chase, quarry: int, step: int) -> None:
    for hunter in chase.hunters:
        counts = list((turn.campaign.get(Trophies, hunter) or Trophies(hunter, (0,) * len(QUARRIES))).counts)
        counts[quarry - 1] += step
        turn.put(Trophies(hunter, tuple(counts)))


def struck(turn: Turn, chase: Chase, strike: Strike) -> Chase:
    """The chase as a strike leaves it. A kill comes out of the region's count."""
    chase = replace(chase, strike=strike)
    if not fells(strike):
        return replace(chase, step=Step.DAMAGE if strike.hit and not strike.damage else Step.OVER)
    creature = game(turn.campaign, QUARRIES[strike.quarry], chase.region)
    if creature and turn.campaign.alive(creature, chase.region):
        deed = f"killed by {hunters_text(chase)}"
        take(turn, Take(creature.id, chase.region, taker(turn.campaign, chase), chase.day, deed), 1)
        chase = replace(chase, creature=creature.id)
    elif creature:
        turn.warn(f"No {creature.name} was left on record there, so the count stays at 0.")
    count_trophy(turn, chase, strike.quarry, 1)
    return replace(chase, taken=True, step=Step.GLORY if chase.solo else Step.OVER)


def hunters_text(chase: Chase) -> str:
    names = [ref(Hunter, hunter) for hunter in chase.hunters]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def place_text(chase: Chase) -> str:
    return f" in {ref(Region, chase.region)}" if chase.region else ""


def track_text(chase: Chase, roll: Roll) -> str:
    found = f"Tracks up to the {QUARRIES[chase.quarries[-1]].name}" if chase.quarries else "No tracks"
    wounds = f", wounds +{chase.wounds} TN" if chase.wounds else ""
    return f"{ref(Hunter, roll.hunter)} tracked{place_text(chase)}, {roll_text(roll)}{wounds}. {found}"


def attack_text(chase: Chase, strike: Strike) -> str:
    blow = f"struck at the {QUARRIES[strike.quarry].name}{place_text(chase)} with a {strike.weapon}"
    result = f"against TN {strike.tn}, a {'hit' if strike.hit else 'miss'}"
    return f"{ref(Hunter, strike.attack.hunter)} {blow}, {roll_text(strike.attack)} {result}"


def damage_text(strike: Strike) -> str:
    return f"Damage {roll_text(strike.damage)}, needing {strike.damage_needed}" if strike.damage else ""


def result_text(chase: Chase) -> str:
    if chase.afoot:
        return f"Waiting to {'roll damage' if chase.step is Step.DAMAGE else chase.step}"
    if chase.strike is None:
        return "No tracks" if chase.track and not chase.quarries else "Gave up"
    name = QUARRIES[chase.strike.quarry].name
    if chase.taken:
        return f"Took the {name}{' alone' if chase.solo else ''}"
    return f"The {name} got away"


def chase_lines(chase: Chase) -> list[str]:
    lines = [track_text(chase, chase.track)] if chase.track else []
    if chase.strike:
        lines += [attack_text(chase, chase.strike), damage_text(chase.strike)]
    return [line for line in lines if line]
