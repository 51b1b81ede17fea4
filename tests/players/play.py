"""Random play for the property tests, with corrections, and with groups on different days."""

from contextlib import suppress
from random import Random

from rules import Refusal
from rules.records.search import Hunt, Stage
from rules.records.world import Party
from rules.world.conflicts import open_doubts

COUNT = 765_499  # no kill takes it below 765,000, and nothing else in play is near

SETTING = f"""
population set boar {COUNT} --in Wood --in Fen
creature add Unheard-of --rarity rare
population set Unheard-of 4 --in Wood --in Fen
table add forest --dice 1d2 --row '1 Wolves' --row '2 Poachers'
hunter add Aki --set kyujutsu=2 --set hunting=2 --party Band
hunter add Ben --set kyujutsu=2 --set hunting=2 --party Rivals
event add Moot --region Wood --glory 0,1,1,2,3 --animal 4=tusker
map new 12x4
region add Yonder --biome forest --terrain clear
hex set 1201 1202 --region Yonder --name Faraway
ruling set travel-encounters 2
hex set 0101 0102 0201 0202 --region Wood
hex set 0401 0402 --region Fen
hex set 0101 --name Ford
hex set 0102 --name Barrow --secret
raid add Fen
ruling set weather on
topic add Plot --clock 20 --repeat weekly
condition add Blight --value 1 --region Wood
raid add Wood Fen --on 3 --repeat weekly --chance 1/2 --auto --public --by Plot --notes Doom
raid add Yonder --on 900 --public
condition add Curse --value -1 --creature Unheard-of
creature edit boar --yield rations=30
supply set Band silver 10 --why Loot
reminder add Plot
topic add Villain --kind person
evening Prologue
hunt start Band boar Wood --modifier '+1 luck' --days 1
next
hunt save 1 --dice 4,4
raid add Wood --on 0
chase start Aki --region Wood
chase track 1 --total 31
chase strike 1 4 --total 30 --damage-total 30
""".strip().splitlines()

# A line is played in order, until one of its commands is refused. Most would be refused to a party that is
# out, so `free` ends what it is doing, and `reach` passes the days to its Save or its arrival.
MOVES = """
free; hunt start {party} {beast} {region} --days {small} --modifier '+{small} omen' --anyway
free; hunt start {party} {beast} {region} --days {small} --anyway; reach; hunt save {hunt} --dice {d6},{d6}
free; hunt start {party} boar {region}; reach; hunt save {hunt} --dice 6,6 --find-die 1;
  hunt finish {hunt} {fate}
free; hunt start {party} Stag {region} --days 2 --anyway; reach; hunt save {hunt} --dice 6,6 --modifier 9
free; hunt start {party} boar {region}; reach; hunt save {hunt} --dice 1,1
free; hunt start {party} boar {region} --days 4; reach; hunt save {hunt} --dice 4,4; hunt abandon {hunt}
free; hunt start {party} boar {region}; reach; hunt save {hunt} --pause
free; advance 3 --party {party}; hunt start {party} boar {region} --on '2 days ago'; hunt save {hunt}
free; hunt start {party} boar {region} --travel; reach; hunt save {hunt} --dice 6,6 --find-die 5
free; party place {party} 0101; hunt start {party} boar Fen --travel; travel stop {party}
free; hunt until {party} boar {region} --for 4 --modifier 3 --party {party}
free; travel start {party} 0{small}03 --days {small}; reach
free; party place {party} 0101; travel start {party} Fen; reach; travel amend {journey} --to 0402
free; travel start {party} 0{small}04 --days 5; advance 2 --party {party}; travel stop {party}
free; travel start {party} 0{small}03 --days 2; reach; travel retire {journey}
free; travel start {party} 0{small}04 --days 6; advance 1 --party {party}
free; party place {party} {region}
free; party split {party} Splinter{step}x --size 1
free; party split {party} Stray{step}x --size 1; note 'Word {step}.' --for Stray{step}x;
  party merge Stray{step}x {party}
free; party add Guests{step}x --size 2; advance 1 --party Guests{step}x; catchup --party {party};
  party merge Guests{step}x {party}
free; advance {small} --party {party}
catchup --party {party}
advance {small}
hunt amend {old} --dice {d6},{d6} --settle {settle}
hunt amend {old} --party {party}
hunt amend {old} --fate {fate}
hunt retire {old}
hunt retire {hunt}; hunt restore {hunt}
hunt revise {doubt} --settle {settle}
evening 'Title {step}' --party {party}
raid add {region} --on '{small} days ago' --kind {kind} --{public}
raid add {region} --kind besieged --on 0 --public; raid lift {region}
raid retire {small}
weather set 'Sleet {step}' --region {region} --until +{small}
population take boar {small} --in {region} --party {party}
population take boar 3 --in {region} --party {party} --captured; creature kill boar --party {party} --count 1
population take boar 2 --in Fen --party {party} --captured;
  creature release boar --in Wood --party {party} --count 1
population set Stag {tiny} --in {region}
note 'Word {step}.' --on '{small} days ago' --public
note 'Word {step}.' --about {region}
party gain {party} {small} --why 'Word {step}.'; party lose {party} 1 --on '{small} days ago'
supply set {party} rations 9000 --each 1 --why Hoard; supply spend {party} rations {small} --why Theft
population take boar 1 --in Fen --party {party} --captured;
  creature give boar --party {party} --to Duke --ransom silver={small}
note 'Word {step}.' --for {party} --about Unheard-of
note '[[Villain|A stranger]] {step}.' --for {party} --about Villain
note '[[Villain]] {step}.' --prep --about 0102
raid add {region} --tell {party} --notes '[[Villain]]'
encounter forest --party {party}
encounter forest --region Wood
fog reveal {party} 0{small}04
fog hide {party} 0{small}01
hex set 0101 --text Stepping-stones; hex discover 0101 --party {party}
free; party place {party} 0101; travel step {party} s --party {party}; reach
notes edit {small} --{public}
notes retire {small}
reminder add 'Bell {step}.' --on +{small} --{public}
chase start {hunter} --region {region}; chase track {chase} --total 31;
  chase strike {chase} 4 --total 30 --damage-total 30
chase start {hunter} --event Moot --on 0; chase track {chase} --total 31;
  chase strike {chase} 4 --total {small}5
chase start {hunter} --region {region}; chase track {chase} --total 2
chase amend 1 attack --total {small}5 --settle {settle}
chase retire {chase}
undo
undo; redo
"""


def _free(gm, party):
    with suppress(Refusal):
        gm(f"travel stop {party.name}")
    for hunt in gm.ledger.campaign.all(Hunt):
        if hunt.party == party.id and hunt.ended is None:
            gm(f"hunt finish {hunt.id} killed" if hunt.stage is Stage.FOUND else f"hunt abandon {hunt.id}")


def _reach(gm, party):
    with suppress(Refusal):
        while not gm(f"next --party {party.name}")["due"]:
            pass


def _move(gm, rng, step, line):
    def one_of(words):
        return rng.choice(words.split())

    campaign = gm.ledger.campaign
    party = rng.choice(campaign.active(Party))
    words = {
        "step": step,
        "party": party.name,
        "hunter": one_of("Aki Ben"),
        "beast": one_of("boar Stag"),
        "region": one_of("Wood Fen"),
        "fate": one_of("killed captured escaped"),
        "settle": one_of("strike strike keep"),
        "kind": one_of("raided besieged"),
        "public": one_of("public public no-public"),
        "doubt": rng.choice([doubt.number_of(Hunt) for doubt in open_doubts(campaign)] or [1]),
        "old": rng.randint(1, campaign.last_ids["hunt"]),
        "d6": rng.randint(1, 6),
        "small": rng.randint(1, 6),
        "tiny": rng.randint(0, 1),
    }
    for command in line.split("; "):
        if helper := {"free": _free, "reach": _reach}.get(command):
            helper(gm, party)
        else:
            gm(command.format_map(gm.ledger.campaign.last_ids | words))  # {hunt} is the newest, and so on


def play(gm, seed, rounds=1):
    """Every move once in each round, in a random order. Returns the names of the parties."""
    rng, refused = Random(seed), 0
    gm(*SETTING)
    lines = MOVES.strip().replace(";\n  ", "; ").splitlines() * rounds
    rng.shuffle(lines)
    for step, line in enumerate(lines):
        try:
            _move(gm, rng, step, line)
        except Refusal:
            refused += 1
    assert refused < len(lines) / 3, "Play that is mostly refused proves nothing."
    return [party.name for party in gm.ledger.campaign.active(Party)]
