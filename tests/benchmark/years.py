"""Years of play by the real rules, in the starter world, with every feature in use."""

from contextlib import suppress
from random import Random

from rules import Refusal
from rules.chase import steps
from rules.chase.attack_rolls import Tactic
from rules.chase.dice import TypedRoll
from rules.chase.starting import start_chase
from rules.corrections.doubts import DoubtFilter, keep
from rules.play import clock, raids
from rules.play.raids import RaidRequest
from rules.records.chase import Step
from rules.records.search import Hunt, Outfit, Stage
from rules.records.supplies import SupplyEffect
from rules.records.world import Creature, Party, Region
from rules.schedule.items import Timing, add_or_schedule
from rules.search import hunts, starting
from rules.search.due import due_hunts
from rules.state.index import Index
from rules.state.index_writer import IndexWriter
from rules.state.turn import Past, Turn
from rules.story.topics import TopicRequest, add_topic
from rules.supplies.changes import SupplyRequest, record_supply
from rules.weather.settings import WeatherRequest, set_weather
from rules.world import evenings, notes, populations
from rules.world.creatures import CreatureRequest, edit_creature
from rules.world.notes import NoteRequest
from rules.world.parties import PartyRequest, add_party
from rules.world.takes import TakeRequest
from saves.new_campaign import create_campaign
from saves.store import journal
from saves.store.ledger import Ledger, entry_for, perform
from saves.store.storage import writing

WORDS = ["the", "ford", "miller", "saw", "antlers", "rain", "toll", "debt", "oath", "smoke", "north", "fled"]


class Years:
    """Plays in memory and writes once, since 50,000 synced writes would take minutes."""

    def __init__(self, folder, parties, topics):
        ledger = create_campaign(folder, seed=1).value
        self.folder, self.manifest = folder, ledger.journal.manifest
        self.campaign, self.entries, self.rng = ledger.campaign, [ledger.head], Random(1)
        self.index = IndexWriter(Index())
        for name, size in (("Host", 120), ("Scouts", 3), ("Levy", 55)):
            self.do(add_party, PartyRequest(name, size))
        for number in range(parties - len(self.campaign.active(Party))):
            self.do(add_party, PartyRequest(f"Band {number + 1}", 6))
        self.topics = [f"{self.rng.choice(WORDS).title()}{number}" for number in range(topics)]
        for name in self.topics:
            self.do(add_topic, TopicRequest(name, "person", self._text()))
        self._start_supplies()
        self._start_schedule()

    def _start_supplies(self):
        for game in ("boar", "wolf", "rabbit"):
            self.do(edit_creature, game, CreatureRequest(yields=["rations=30", "hides=1"]))
        for party in self.campaign.active(Party):
            self.do(record_supply, SupplyEffect.COUNT, SupplyRequest(party.name, "rations", 900, each=1))
            self.do(record_supply, SupplyEffect.COUNT, SupplyRequest(party.name, "hides", 0))

    def _start_schedule(self):
        monthly, seasonal = Timing("monthly", "1/2", auto=True), Timing("every 3 months", auto=True)
        for region in ("Barley Vale", "Reedmarch"):
            self.do(raids.add_raid, RaidRequest(region, "raided", on="9", timing=monthly))
        for game in ("boar", "wolf"):
            self.do(add_or_schedule, TakeRequest(game, 2, "Elderwood", on="20"), seasonal)
        for number in range(3):
            self.do(add_topic, TopicRequest(f"Plot {number}", clock=20, repeat="monthly", chance="1/20"))

    def _text(self):
        """Return a text that links to the first topic and to one other, and mentions a third."""
        words = " ".join(self.rng.choices(WORDS, k=self.rng.randint(5, 40)))
        linked, mentioned = self.rng.choices(self.topics, k=2)
        return f"[[{self.topics[0]}]] {words} [[{linked}]] {mentioned}"

    def _index(self):
        for entry in self.entries[self.index.number :]:
            self.index.add_action(entry, entry.changes)
            self.index.number = entry.number
        return self.index

    def do(self, action, *args, **kwargs):
        turn = Turn(self.campaign, self.rng, Past(lambda: reversed(self.entries), None, self._index))
        value = perform(turn, action, *args, **kwargs).value
        if turn.changes or turn.text:
            self.entries.append(entry_for(turn, len(self.entries) + 1, len(self.entries)))
            self.campaign = turn.state
            self.campaign.index = self._index
        return value

    def _chase(self):
        chase = self.do(start_chase, self.rng.sample(["Akane", "Daigo", "Goro"], 2), "Elderwood")
        chase = self.do(steps.track, chase.id, TypedRoll())
        if chase.step is Step.STRIKE:
            self.do(
                steps.strike, chase.id, str(max(chase.quarries)), Tactic(), TypedRoll(), damage=TypedRoll()
            )

    def _search(self):
        campaign, rng = self.campaign, self.rng
        out = {hunt.party for hunt in campaign.all(Hunt) if hunt.in_progress}
        if found := [hunt for hunt in campaign.all(Hunt) if hunt.stage is Stage.FOUND]:
            fate = (
                "killed"
                if campaign.alive(campaign.require(Creature, found[0].creature), found[0].region)
                else "left"
            )
            self.do(hunts.finish_hunt, found[0].id, fate)
        elif due := due_hunts(campaign):
            self.do(hunts.roll_save, due[0].id)
        elif free := [party for party in campaign.active(Party) if party.id not in out]:
            [beast] = rng.choices(campaign.active(Creature), self._weights())
            where = rng.choice(campaign.homes(beast)).name
            outfit, travel = Outfit(bait=True), rng.random() < 0.1
            self.do(starting.start_hunt, free[0].name, beast.name, where, outfit, True, travel=travel)
        else:
            self.do(clock.advance_to_decision)

    def _weights(self):
        return [{"common": 60, "uncommon": 10}.get(c.rarity, 0.5) for c in self.campaign.active(Creature)]

    def step(self):
        rng, chance = self.rng, self.rng.random()
        region = rng.choice(self.campaign.active(Region)).name
        if chance < 0.02:
            self.do(raids.add_raid, RaidRequest(region, rng.choice(["raided", "pillaged"])))
        elif chance < 0.14:
            self.do(
                notes.add_note,
                NoteRequest(self._text(), public=chance < 0.08),
            )
        elif chance < 0.15:
            self.do(evenings.begin_evening)
        elif chance < 0.155:
            self.do(populations.set_population, "boar", rng.randint(40, 160), ["Elderwood"])
        elif chance < 0.18:
            self._chase()
        elif chance < 0.19:
            party = rng.choice(self.campaign.active(Party))
            bought = SupplyRequest(party.name, "rations", 100 * party.size)
            self.do(record_supply, SupplyEffect.GAIN, bought)
        elif chance < 0.193:
            self.do(set_weather, WeatherRequest("a storm", foul=True, region=region))
        else:
            self._search()

    def write(self):
        with writing(self.folder) as writer:
            journal.create_journal(self.folder, writer, self.manifest.seed, self.entries)


def play_years(folder, entries, parties=5):
    """The last actions go the usual way, which leaves the checkpoint 30 entries old, as on most days."""
    years = Years(folder, parties, topics=entries // 25)
    while len(years.entries) < entries - 30:
        with suppress(Refusal):
            years.step()
    with suppress(Refusal):
        years.do(keep, DoubtFilter())  # or years of doubts would fill the first page
    years.write()
    for stale in (folder / "backups").iterdir():
        stale.rename(folder / "writing" / stale.name)
    ledger = Ledger(folder)
    while ledger.head.number < entries:
        ledger.do(notes.add_note, NoteRequest("The miller saw antlers by the ford"))
    ledger.past.index()  # which play keeps up
    return folder
