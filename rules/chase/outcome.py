"""The results of a chase's rolls: its next step, its kill, and their wording."""

from msgspec.structs import replace

from rules.base.record import escape_refs, ref
from rules.chase.dice import roll_text
from rules.chase.quarries import QUARRIES, animal_of, quarry_creature
from rules.records.chase import Chase, Event, Hunter, Roll, Step, Strike, hunter_names
from rules.records.world import Region
from rules.state.campaign import Campaign, World
from rules.state.turn import Turn


def with_track(world: World, chase: Chase, roll: Roll) -> Chase:
    """Return the chase after a tracking roll.

    A quarry that is hunted out leaves no tracks, unless they were found before the roll was corrected.
    """
    quarries, traced, missing = [], [], []
    for quarry in QUARRIES.values():
        if roll.total < quarry.track + chase.wounds:
            continue
        creature = quarry_creature(world, quarry, chase.region)
        if creature and not world.alive(creature, chase.region) and quarry.number not in chase.quarries:
            missing.append(creature.id)
        else:
            quarries.append(quarry.number)
            traced.append(creature.id if creature else 0)
    return replace(
        without_strike(chase),
        track=roll,
        quarries=tuple(quarries),
        traced=tuple(traced),
        missing=tuple(missing),
        step=Step.STRIKE if quarries else Step.OVER,
    )


def without_tracks(chase: Chase, creature: int) -> Chase:
    """Return the chase without one creature's tracks. A strike at another quarry stands."""
    kept = {
        quarry: maker for quarry, maker in zip(chase.quarries, chase.traced, strict=True) if maker != creature
    }
    chase = replace(
        chase, quarries=tuple(kept), traced=tuple(kept.values()), missing=(*chase.missing, creature)
    )
    return chase if kept else replace(chase, step=Step.OVER)


def without_strike(chase: Chase) -> Chase:
    """Return the chase without its strike, kill and glory."""
    return replace(chase, strike=None, game=0, taken=False, creature=0, glory=0, scaled=False)


def is_kill(strike: Strike) -> bool:
    """Return whether a strike hit, and did any damage that the quarry needs."""
    enough = strike.damage is not None and strike.damage.total >= strike.damage_needed
    return strike.hit and (enough or not strike.damage_needed)


def with_strike(turn: Turn, world: World, chase: Chase, strike: Strike) -> Chase:
    """Return the chase after a strike. `world` is that of its day, before its own kill."""
    creature = quarry_creature(world, QUARRIES[strike.quarry], chase.region)
    alive = creature is not None and world.alive(creature, chase.region) > 0
    chase = replace(without_strike(chase), strike=strike, game=creature.id if creature and alive else 0)
    if not is_kill(strike):
        return replace(chase, step=Step.DAMAGE if strike.hit and not strike.damage else Step.OVER)
    if creature and not alive:
        turn.warn(f"The last {creature.name} there was taken first, so this chase takes none.")
        return replace(chase, step=Step.OVER)
    return with_glory(turn.campaign, replace(chase, taken=True, creature=chase.game, step=Step.GLORY))


def with_glory(campaign: Campaign, chase: Chase) -> Chase:
    """Return the chase with its glory.

    A solo kill wins what its event's scale gives, or waits for the GM's award, which always stands.
    """
    if not (chase.taken and chase.strike):
        return chase
    if not chase.solo:
        return replace(chase, glory=0, scaled=False, step=Step.OVER)
    if chase.step is Step.OVER and not chase.scaled:
        return chase
    if chase.event and (scale := campaign.require(Event, chase.event).scale):
        return replace(chase, glory=scale[chase.strike.quarry - 1], scaled=True, step=Step.OVER)
    return replace(chase, glory=0, scaled=False, step=Step.GLORY)


def animal_at(campaign: Campaign, chase: Chase, quarry: int) -> str:
    """Return the name that the chase's event gives a quarry, or ""."""
    return campaign.require(Event, chase.event).animal(quarry) if chase.event else ""


def with_animal(campaign: Campaign, chase: Chase, event_was: Event | None) -> Chase:
    """Return the chase with its animal named as its event now names it, unless the GM named it."""
    strike = chase.strike
    if strike is None or strike.animal not in ("", event_was and event_was.animal(strike.quarry)):
        return chase
    return replace(chase, strike=replace(strike, animal=animal_at(campaign, chase, strike.quarry)))


def hunters_text(chase: Chase) -> str:
    return hunter_names(chase.hunters)


def where_text(chase: Chase) -> str:
    return f" in {ref(Region, chase.region)}" if chase.region else ""


def track_text(chase: Chase, roll: Roll) -> str:
    """Return the tracking roll and what it found, as journal text."""
    found = f"Tracks up to the {QUARRIES[chase.quarries[-1]].name}" if chase.quarries else "No tracks"
    wounds = f", wounds +{chase.wounds} TN" if chase.wounds else ""
    return f"{ref(Hunter, roll.hunter)} tracked{where_text(chase)}, {roll_text(roll)}{wounds}. {found}"


def attack_text(chase: Chase, strike: Strike) -> str:
    """Return the attack roll and whether it hit, as journal text."""
    weapon = f"{'an' if strike.weapon.startswith('a') else 'a'} {strike.weapon}"
    attack = f"struck at the {escape_refs(animal_of(strike))}{where_text(chase)} with {weapon}"
    result = f"against TN {strike.tn}, a {'hit' if strike.hit else 'miss'}"
    return f"{ref(Hunter, strike.attack.hunter)} {attack}, {roll_text(strike.attack)} {result}"


def damage_text(strike: Strike) -> str:
    return f"Damage {roll_text(strike.damage)}, needing {strike.damage_needed}" if strike.damage else ""


def result_text(chase: Chase) -> str:
    """Return how the chase ended, or what it waits for, as journal text."""
    if chase.in_progress:
        return f"Waiting to {'roll damage' if chase.step is Step.DAMAGE else chase.step}"
    if chase.strike is None:
        return "No tracks" if chase.track and not chase.quarries else "Gave up"
    name = escape_refs(animal_of(chase.strike))
    if chase.taken:
        return f"Took the {name}{' alone' if chase.solo else ''}"
    return f"The {name} got away"


def chase_lines(chase: Chase) -> list[str]:
    """Return a line of journal text for each roll that was made."""
    lines = [track_text(chase, chase.track)] if chase.track else []
    if chase.strike:
        lines += [attack_text(chase, chase.strike), damage_text(chase.strike)]
    return [line for line in lines if line]
