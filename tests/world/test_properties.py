"""Random play, seeded. Whatever is done, these hold. SEEDS=200 makes a long run."""

import os
from contextlib import suppress
from random import Random

import pytest

from rules import Refusal
from rules.records.search import Hunt
from rules.state.history import as_of
from rules.world.conflicts import open_doubts
from saves.store import checkpoint

MOVES = """
hunt start {party} {beast} {region} --days {small} --modifier {small} --anyway
hunt start {party} {beast} {region} --days {small} --anyway
next
next
hunt save {hunt} --dice {d6},{d6}
hunt save {hunt}
hunt save {hunt} --pause
hunt finish {hunt} {fate} --count {small}
hunt finish {hunt} killed --count 40
hunt abandon {hunt}
hunt amend {old} --dice {d6},{d6} --settle {settle}
hunt amend {old} --fate {fate}
hunt revise {doubt} --settle {settle}
hunt until {party} boar {region} --for 9 --modifier 3 --each 9
advance {small}
advance 45
raid add {region} --on '{small} days ago' --kind {kind}
raid lift {region}
raid retire {small}
population set {beast} {tiny} --in {region}
creature edit {beast} --rarity {rarity}
note words --on '{small} days ago'
chase start Aki --region {region}
chase track {chase} --total 31
chase strike {chase} 4 --total 30 --damage-total 30
chase amend {chase} attack --total {small}5 --settle {settle}
undo
redo
""".strip().splitlines()


def move(rng, campaign):
    def one_of(words):
        return rng.choice(words.split())

    return rng.choice(MOVES).format(
        party=one_of("Band Rivals"),
        beast=one_of("boar Stag"),
        region=one_of("Wood Fen"),
        fate=one_of("killed captured escaped"),
        settle=one_of("strike strike keep"),
        kind=one_of("raided besieged"),
        rarity=one_of("common rare legendary unique"),
        hunt=rng.choice([hunt.id for hunt in campaign.all(Hunt)] or [1]),
        doubt=rng.choice([doubt.number_of(Hunt) for doubt in open_doubts(campaign)] or [1]),
        old=rng.randint(1, campaign.next_id(Hunt)),
        chase=campaign.last_ids.get("chase", 1),
        d6=rng.randint(1, 6),
        small=rng.randint(1, 6),
        tiny=rng.randint(0, 2),
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "4"))))
def test_random_play_keeps_the_world_sound_and_undoes_to_the_start(gm, seed, monkeypatch):
    monkeypatch.setattr(checkpoint, "EVERY", 7)
    gm("ruling set regrowth on", "hunter add Aki --set kyujutsu=2")
    rng, start = Random(seed), gm.ledger
    campaign = start.campaign
    for _ in range(160):
        line = move(rng, campaign)
        if line != "undo" or gm.ledger.head.top > start.head.top:
            with suppress(Refusal):
                gm(line)
        campaign = gm.ledger.campaign
        for beast in gm("creature list"):
            assert beast["rarity"] != "unique" or beast["total"] <= 1
        assert all(stock.count >= 0 for stock in campaign.all_stocks())
    end = gm.ledger
    assert all(stock.count >= 0 for stock in as_of(end.campaign, end.campaign.day // 2).all_stocks())
    assert gm("check")["ok"]
    (gm.folder / "checkpoint.cache").unlink()
    assert gm.ledger.campaign == end.campaign, "a full replay differs from the checkpoint"
    ledger, steps = gm.ledger, len(list(end.past())) - len(list(start.past()))
    assert steps > 30
    for _ in range(steps):
        ledger.undo()
    assert ledger.campaign == gm.ledger.campaign == start.campaign
    for _ in range(steps):
        ledger.redo()
    assert gm.ledger.campaign == end.campaign
    assert gm("check")["ok"]
