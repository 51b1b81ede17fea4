"""A copy of a campaign shares its records with the original, until either changes."""

import pytest
from msgspec.structs import replace

from rules.records.world import Creature
from rules.state.entries import Change


@pytest.mark.parametrize("step", [1, -1], ids=["the copy", "the original"])
def test_a_change_to_one_does_not_reach_the_other(gm, step):
    original = gm.ledger.campaign
    boar = original.named(Creature, "boar")
    stock = next(iter(original.stocks(boar.id).values()))
    kept, changed = (original, original.copy())[::step]
    changed.apply(Change(0, boar, replace(boar, name="hog")))
    changed.apply(Change(0, stock, replace(stock, count=stock.count + 1)))
    assert (kept.find(Creature, "boar"), kept.find(Creature, "hog")) == (boar, None)
    assert (kept.require(Creature, boar.id), kept.stocks(boar.id)[stock.region]) == (boar, stock)
    assert (changed.find(Creature, "boar"), changed.find(Creature, "hog").id) == (None, boar.id)
    assert changed.stocks(boar.id)[stock.region].count == stock.count + 1
