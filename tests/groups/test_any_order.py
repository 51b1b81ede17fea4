"""Three groups play their evenings in a random order, and every day's counts are the naive fold's."""

from contextlib import suppress
from random import Random

import pytest

from rules import Refusal
from tests.history.naive import Fact
from tests.history.test_properties import PARTIES, REGIONS, Table, small_world


class Evenings(Table):
    def rest(self, party):
        self.do(f"advance {self.rng.randint(1, 12)} --party {party}")

    def search(self, party):
        self.hunt(party, late=False)

    def journey(self, party):
        region, days, start = self.rng.choice(REGIONS), self.rng.randint(1, 9), self.day(party)
        self.do(f"party place {party} {next(other for other in REGIONS if other != region)}")
        self.do(f"travel start {party} {region} --days {days}")
        assert self.do(f"advance 50 --party {party}")["day"] == start + days

    def forage(self, party):
        known = {hunt["id"] for hunt in self.gm("hunt list --all")}
        self.do(f"hunt until {party} bear Fen --for 20 --modifier 20 --anyway --party {party}")
        for hunt in sorted(self.gm("hunt list --all"), key=lambda hunt: hunt["id"]):
            if hunt["id"] not in known and hunt["fate"]:
                self.note(hunt)

    def kill(self, party):
        """Undated, it falls on the party's own day."""
        region, count, day = self.rng.choice(REGIONS), self.rng.randint(1, 3), self.day(party)
        with suppress(Refusal):
            number = self.do(f"population take bear {count} --in {region} --party {party}")["id"]
            self.facts["population", number] = "bear", Fact(day, "take", region, count), False

    def catch_up(self, party):
        if self.day(party) < self.day():
            assert self.do(f"catchup --party {party}")["days"] == {party: self.day()}


@pytest.mark.parametrize("seed", range(3))
def test_three_groups_play_their_evenings_in_any_order(tmp_path, seed):
    rng = Random(seed)
    table = Evenings(small_world(tmp_path / "world"), rng)
    deeds = [table.rest, table.journey, table.forage, table.kill] * 3 + [table.catch_up]
    for deed in rng.sample(deeds, len(deeds)):
        party = rng.choice(PARTIES)
        others = {other: table.day(other) for other in PARTIES if other != party}
        table.do(f"evening --party {party}")
        deed(party)
        table.search(party)
        with suppress(Refusal):
            rng.choice([table.correct, table.rule, lambda party=party: table.fact(party)])()
        assert {other: table.day(other) for other in others} == others
        assert table.day() == max(map(table.day, PARTIES))
    table.holds()
    assert len({table.day(party) for party in PARTIES}) > 1
