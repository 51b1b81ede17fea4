"""Random play for the property tests, with corrections, and with groups on different days."""

from contextlib import suppress
from random import Random

from rules import Refusal
from rules.records.search import Doubt, Hunt
from rules.records.world import Party

COUNT = 765_499  # no kill takes it below 765,000, and nothing else in play is near

SETTING = f"""
population set boar {COUNT} --in Wood --in Fen
creature add Unheard-of --rarity rare
population set Unheard-of 4 --in Wood --in Fen
table add forest --dice 1d2 --row '1 Wolves' --row '2 Poachers'
hunter add Aki --set kyujutsu=2 --set hunting=2 --party Band
hunter add Ben --set kyujutsu=2 --set hunting=2 --party Rivals
event add Moot
map new 12x4
region add Yonder --biome forest --terrain clear
hex set 1201 1202 --region Yonder --name Faraway
ruling set travel-encounters 2
hex set 0101 0102 0201 0202 --region Wood
hex set 0401 0402 --region Fen
hex set 0101 --name Ford
hex set 0102 --name Barrow --secret
raid add Fen
reminder add Plot
hunt start Band boar Wood --modifier '+1 luck' --days 1
next
hunt save 1 --dice 4,4
raid add Wood --on 0
chase start Aki --region Wood
chase track 1 --total 31
chase strike 1 4 --total 30 --damage-total 30
""".strip().splitlines()

MOVES = """
hunt start {party} {beast} {region} --days {small} --modifier '+{small} omen' --anyway
hunt start {party} {beast} {region} --days {small} --anyway
hunt start {party} boar {region} --on '{small} days ago'
next --party {party}
next --party {party}
hunt save {hunt} --dice {d6},{d6}
hunt save {hunt} --dice 6,6
hunt save {hunt} --dice 1,1
hunt save {hunt} --pause
hunt finish {hunt} {fate} --count {small}
hunt finish {hunt} {fate}
hunt abandon {hunt}
hunt amend {old} --dice {d6},{d6} --settle {settle}
hunt amend {old} --party {party}
hunt amend {old} --fate {fate}
hunt retire {old}
hunt restore {old}
hunt revise {doubt} --settle {settle}
hunt until {party} boar {region} --for 4 --modifier 3 --party {party}
advance {small} --party {party}
advance {small}
evening 'Title {step}' --party {party}
raid add {region} --on '{small} days ago' --kind {kind} --{public}
raid lift {region}
raid retire {small}
population take boar {small} --in {region} --party {party} --captured
population set Stag {tiny} --in {region}
creature release boar --in {region} --party {party} --count 1
note 'Word {step}.' --on '{small} days ago' --public
note 'Word {step}.' --about {region}
note 'Word {step}.' --for {party} --about Unheard-of
encounter forest --party {party}
party place {party} {region}
party place {party} 0{small}02
travel start {party} {region}
travel start {party} 0{small}03 --days {small}
travel stop {party}
travel retire {small}
hunt start {party} boar {region} --travel
fog reveal {party} 0{small}04
fog hide {party} 0{small}01
party split {party} Splinter{step}x --size 1
party merge {party} Band
notes edit {small} --{public}
notes retire {small}
reminder add 'Bell {step}.' --on +{small} --{public}
chase start {hunter} --region {region}
chase track {chase} --total 31
chase strike {chase} 4 --total 30 --damage-total 30
chase amend {chase} attack --total {small}5 --settle {settle}
chase retire {chase}
undo
redo
""".strip().splitlines()


def _move(rng, campaign, step):
    def one_of(words):
        return rng.choice(words.split())

    return rng.choice(MOVES).format(
        step=step,
        party=rng.choice(campaign.active(Party)).name,
        hunter=one_of("Aki Ben"),
        beast=one_of("boar Stag"),
        region=one_of("Wood Fen"),
        fate=one_of("killed captured escaped"),
        settle=one_of("strike strike keep"),
        kind=one_of("raided besieged"),
        public=one_of("public public no-public"),
        hunt=rng.choice([hunt.id for hunt in campaign.all(Hunt)] or [1]),
        doubt=rng.choice([doubt.hunt for doubt in campaign.all(Doubt)] or [1]),
        old=rng.randint(1, campaign.next_id(Hunt)),
        chase=campaign.last_ids.get("chase", 1),
        d6=rng.randint(1, 6),
        small=rng.randint(1, 6),
        tiny=rng.randint(0, 1),
    )


def play(gm, seed, moves=120):
    """Returns the names of the parties."""
    rng = Random(seed)
    gm(*SETTING)
    for step in range(moves):
        with suppress(Refusal):
            gm(_move(rng, gm.ledger.campaign, step))
    return [party.name for party in gm.ledger.campaign.active(Party)]
