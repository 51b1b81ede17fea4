"""A party's supplies after years of play, with every kill of those years adding to them."""

from functools import partial

import tui
from saves.store.ledger import Ledger
from tests.benchmark.report import ceiling, in_turns, ratio
from tests.benchmark.saving import command


def _provision(folder):
    """Give every party rations and hides from day 0. Return the world's day."""
    tui.run("creature", "edit", "boar", "wolf", "--yield", "rations=30", "--on", "0", campaign=folder)
    for party in tui.run("party", "list", campaign=folder):
        for supply in (["rations", "500", "--each", "1"], ["hides", "0"]):
            tui.run("supply", "set", party["name"], *supply, "--on", "0", campaign=folder)
    return tui.run("status", campaign=folder)["day"]


def _changes_of_an_advance(folder, keeps_supplies):
    tui.run("new", str(folder), "--seed", "1")
    if keeps_supplies:
        tui.run("supply", "set", "Wardens", "rations", "9000", "--each", "1", campaign=folder)
    assert tui.run("advance", "1000", campaign=folder)["day"] == 1000
    return len(Ledger(folder).head.changes)


def rows(campaigns):
    folders = [campaigns.played(entries) for entries in (50_000, 5_000)]
    days = [_provision(folder) for folder in folders]
    for what, part in (("today", 1), ("halfway through the campaign", 0.5)):
        works = [
            partial(command, folder, "supply", "list", "Wardens", "--on", str(int(day * part)))
            for folder, day in zip(folders, days, strict=True)
        ]
        yield ratio(f"A party's supplies {what} at 50,000, against 5,000", *in_turns(works, 9), 2)
    kept, bare = (_changes_of_an_advance(campaigns.scratch / f"eaten-{each}", each) for each in (True, False))
    yield ceiling("Changes that 1,000 days of daily use add to the journal", kept - bare, 0, str)
