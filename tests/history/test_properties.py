"""Seeded random play, held against the naive fold."""

from contextlib import suppress
from random import Random

import pytest

from rules import Refusal
from rules.records.world import Creature, Region
from rules.state.history import as_of
from tests.drivers import GM
from tests.history.naive import Fact, counts_by_day

REGIONS = ("Wood", "Fen")
PARTIES = ("North", "South", "East")
FIRST = {"bear": [Fact(0, "set", "Wood", 12), Fact(0, "set", "Fen", 25)], "Stag": [Fact(0, "set", "", 1)]}


def small_world(folder):
    gm = GM(folder)
    gm(*(f"region add {region} --biome b --terrain clear" for region in REGIONS))
    gm(*(f"party add {party} --size 4" for party in PARTIES))
    gm("creature add bear --rarity uncommon", "creature add Stag --rarity unique")
    gm("population set bear 12 --in Wood", "population set bear 25 --in Fen")
    gm("population set Stag 1 --in Wood --in Fen", "ruling set regrowth on", "ruling set month-days 5")
    return gm


def shown(gm, name):
    """The product's counts on every day. The last are those that it saved, not folded."""
    ledger = gm.ledger
    creature = ledger.campaign.named(Creature, name)
    places = {ledger.campaign.named(Region, region).id: region for region in REGIONS} | {0: "world"}
    worlds = (as_of(ledger.campaign, day) for day in range(ledger.campaign.day + 1))
    return [{places[s.region]: s.count for s in world.stocks(creature.id).values()} for world in worlds]


class Table:
    """Plays commands, and keeps its own account of the facts that they should stand for."""

    def __init__(self, gm, rng):
        self.gm, self.rng = gm, rng
        self.facts = {}  # by the command group and number that correct it: creature, fact, struck out
        self.rulings = [(0, True, 5)]
        self.undoable = []

    def do(self, line):
        before, head = (dict(self.facts), list(self.rulings)), self.gm.ledger.head.number
        answer = self.gm(line)
        if self.gm.ledger.head.number != head:
            self.undoable.append(before)
        return answer

    def undo(self):
        if self.undoable:
            self.gm("undo")
            self.facts, self.rulings = self.undoable.pop()

    def day(self, party=None):
        return self.gm(f"party show {party}" if party else "status")["day"]

    def fact(self, party=None):
        rng, day = self.rng, self.rng.randint(0, self.day(party))
        creature, region, kind = (
            rng.choice(["bear"] * 3 + ["Stag"]),
            rng.choice(REGIONS),
            rng.choice(["set", "take", "take", "add"]),
        )
        count = rng.randint(kind != "set", 1 if creature == "Stag" else 14)
        capacity = rng.choice([None, None, 9, 30]) if (creature, kind) == ("bear", "set") else None
        flags = f" --capacity {capacity}" if capacity else ""
        number = self.do(f"population {kind} {creature} {count} --in {region} --on {day}{flags}")["id"]
        self.facts["population", number] = creature, Fact(day, kind, region, count, capacity), False

    def hunt(self, party, late):
        rng = self.rng
        creature, region = rng.choice(["bear", "bear", "Stag"]), rng.choice(REGIONS)
        on = f"--on {rng.randint(0, self.day(party))}" if late else ""
        hunt = self.do(f"hunt start {party} {creature} {region} --days {rng.randint(1, 6)} --anyway {on}")
        if hunt["due"] > self.day(party):
            self.do(f"next --party {party}" if not late else "next")
        if self.do(f"hunt save {hunt['id']} --dice 6,6 --find-die 1")["found"]:
            self.note(self.do(f"hunt finish {hunt['id']} {self.fate()} --count {rng.randint(1, 9)}"))

    def fate(self):
        return self.rng.choice(["killed", "killed", "captured", "escaped"])

    def note(self, hunt):
        count = 0 if hunt["fate"] == "escaped" else hunt["count"]
        self.facts["hunt", hunt["id"]] = (
            hunt["creature"],
            Fact(hunt["day"], "take", hunt["region"], count),
            False,
        )

    def correct(self):
        rng = self.rng
        if not self.facts:
            return
        key = group, number = rng.choice(list(self.facts))
        creature, fact, struck = self.facts[key]
        if struck or rng.random() < 0.3:
            self.do(f"{group} {'restore' if struck else 'retire'} {number}")
            self.facts[key] = creature, fact, not struck
        elif group == "hunt":
            moved = f"--region {rng.choice(REGIONS)} --creature {rng.choice(list(FIRST))}"
            fate = f"--fate {self.fate()} --count {rng.randint(1, 9)}"
            self.note(self.do(f"hunt amend {number} {rng.choice([moved, fate])}"))
        else:
            new = fact._replace(
                count=1 if creature == "Stag" else rng.randint(1, 14), day=rng.randint(0, self.day())
            )
            self.do(f"population amend {number} --count {new.count} --on {new.day}")
            self.facts[key] = creature, new, False

    def rule(self):
        _, on, month = self.rulings[-1]
        if self.rng.random() < 0.5:
            on = not on
            self.do(f"ruling set regrowth {'on' if on else 'off'}")
        else:
            month = self.rng.choice([3, 5, 7])
            self.do(f"ruling set month-days {month}")
        self.rulings.append((self.day(), on, month))

    def holds(self):
        for name, first in FIRST.items():
            facts = [
                fact for creature, fact, struck in self.facts.values() if creature == name and not struck
            ]
            expected = counts_by_day([*first, *facts], self.rulings, self.day(), unique=name == "Stag")
            assert shown(self.gm, name) == expected


@pytest.mark.parametrize("seed", range(6))
def test_every_day_is_what_the_standing_facts_give(tmp_path, seed):
    rng = Random(seed)
    table = Table(small_world(tmp_path / "world"), rng)
    steps = [
        *[table.fact, table.correct] * 4,
        *[
            lambda: table.hunt(rng.choice(PARTIES), late=True),
            lambda: table.do(f"advance {rng.randint(1, 15)}"),
        ]
        * 2,
        table.rule,
        table.undo,
        table.undo,
    ]
    for step in range(90):
        with suppress(Refusal):
            rng.choice(steps)()
        if step % 15 == 14:
            table.holds()
    assert len(table.facts) > 8
    table.gm("check")


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_entry_that_keeps_each_days_own_gives_the_same_world(tmp_path, seed):
    rng = Random(seed)
    facts = [
        Fact(
            rng.randint(0, 12) * 3,
            rng.choice(["set", "take", "take", "add"]),
            rng.choice(REGIONS),
            rng.randint(1, 20),
        )
        for _ in range(25)
    ]
    expected = counts_by_day([*FIRST["bear"], *facts], [(0, True, 5)], 40)
    for attempt in range(2):
        gm, days = small_world(tmp_path / str(attempt)), [fact.day for fact in facts]
        gm("advance 40")
        rng.shuffle(days)
        waiting = list(facts)
        for day in days:
            fact = next(each for each in waiting if each.day == day)
            waiting.remove(fact)
            gm(f"population {fact.kind} bear {fact.count} --in {fact.region} --on {fact.day}")
        assert shown(gm, "bear") == expected
