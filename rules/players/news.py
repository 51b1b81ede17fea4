"""The wording for players of chases, kills, captives, raids, notes and reminders."""

from rules.base.record import escape_refs, ref
from rules.base.text import sentence
from rules.chase.outcome import hunters_text, where_text
from rules.chase.quarries import animal_of
from rules.players.party_knowledge import PartyKnowledge
from rules.players.view import StoryStep
from rules.records.chase import Chase, Event
from rules.records.groups import PartyChange
from rules.records.populations import Effect, PopulationFact
from rules.records.world import Creature, Note, Party, Raid, Region
from rules.state.earlier import world_before
from rules.world.inheritance import regroupings
from rules.world.members import loss_or_gain_text
from rules.world.populations import population_of, ransom_text
from rules.world.reminders import ReminderDays

_DEEDS = {
    Effect.KILL: "killed {} in {}",
    Effect.CAPTURE: "captured {} in {}",
    Effect.RELEASE: "released {} that they held captive, in {}",
    Effect.SLAUGHTER: "killed {} that they held captive",
}


def _chase_ending(chase: Chase) -> str:
    if chase.in_progress:
        return ". The chase goes on"
    if chase.strike is None:
        return ", and found no tracks" if chase.track and not chase.quarries else ", and gave it up"
    animal = escape_refs(animal_of(chase.strike))
    return f", and took the {animal}" if chase.taken else f", but the {animal} got away"


def chase_text(known: PartyKnowledge, chase: Chase) -> str:
    """Return a chase as one sentence."""
    at = f" at {ref(Event, chase.event)}" if chase.event else ""
    return known.world.render(
        f"{hunters_text(chase)} gave chase{where_text(chase)}{at}{_chase_ending(chase)}."
    )


def _how_many(known: PartyKnowledge, fact: PopulationFact) -> str:
    creature = known.name(Creature, fact.creature)
    if not fact.takes:
        held = population_of(world_before(known.world, fact), fact.creature).captives.get(fact.party, 0)
        if held > fact.count:
            return f"{fact.count:,} of the {held:,} {creature}"
    return f"{fact.count:,} {creature}" if fact.count > 1 else creature


def take_text(known: PartyKnowledge, fact: PopulationFact) -> str:
    """Return a sentence for a kill, capture, release or gift. Counts and arrivals are for the GM alone."""
    if fact.effect is Effect.GIFT:
        deed = f"gave {_how_many(known, fact)} to {fact.recipient}{known.world.render(ransom_text(fact))}"
        return sentence(f"{known.name(Party, fact.party)} {deed}")
    if fact.effect not in _DEEDS:
        return ""
    deed = _DEEDS[fact.effect].format(_how_many(known, fact), known.name(Region, fact.region))
    return f"{known.name(Party, fact.party)} {deed}."


def raid_steps(known: PartyKnowledge, raid: Raid) -> list[StoryStep]:
    """Return a sentence for a raid, and one for the end of its siege if the party has reached that day."""
    region = known.name(Region, raid.region)
    steps = [StoryStep(raid.day, f"{region} was {raid.kind}.")]
    if (day := raid.lifted_by(known.today)) is not None:
        steps.append(StoryStep(day, f"The siege of {region} was lifted."))
    return steps


def note_step(known: PartyKnowledge, note: Note) -> StoryStep:
    """Return a note or an encounter as players read it."""
    if not note.table:
        return StoryStep(note.day, note.text)
    where = f" in {known.name(Region, note.region)}" if note.region else ""
    return StoryStep(note.day, sentence(f"An encounter{where}: {note.text}"))


def party_change_text(known: PartyKnowledge, change: PartyChange) -> str:
    """Return a sentence for a gain, loss, use of bait, split or merge. A placing has none."""
    if change.people_gained or change.bait:
        return sentence(known.world.render(loss_or_gain_text(change)))
    if change.merged:
        splits = (each for each in regroupings(known.world.now) if not each.merged and each.day <= change.day)
        verb = (
            "rejoined" if any(set(each.party_ids) == set(change.party_ids) for each in splits) else "joined"
        )
        return f"{known.name(Party, change.party)} {verb} {known.name(Party, change.heir)}."
    if change.heir == known.party.id:
        return f"{known.party.name} split off from another party."
    return "The party split in two." if change.heir else ""


def repeated_reminder_step(known: PartyKnowledge, fall: ReminderDays) -> StoryStep:
    """Return one sentence for a reminder that fell many times."""
    times = f"{len(fall.days):,} times, last on {known.day(fall.days[-1]).date}"
    return StoryStep(fall.days[0], f"{fall.reminder.text} ({times})")
