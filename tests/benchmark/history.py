"""Looking at the past and correcting it."""

from functools import partial
from itertools import cycle
from statistics import mean, median

import tui
from rules.play import clock
from rules.play.forage import forage
from rules.records.search import Outfit
from rules.records.world import Party
from rules.search import hunts, starting
from rules.search.outcome import TypedSave
from rules.world.parties import PartyRequest, add_party
from saves.store.ledger import Ledger
from tests.benchmark.report import in_turns, ratio, timed
from tests.benchmark.saving import command


def _commands(lines_of, *folders):
    """Each folder's lines are run in a cycle, so that a correction changes something every time."""
    scripts = [(folder, cycle(lines_of(folder))) for folder in folders]
    return in_turns([lambda f=folder, s=script: command(f, *next(s)) for folder, script in scripts], 5)


def _amendments(folder):
    kill = next(hunt for hunt in tui.run("export", "hunts", campaign=folder) if hunt["fate"] == "killed")
    return [["hunt", "amend", str(kill["id"]), "--fate", fate] for fate in ("escaped", "killed")]


def _hunt(ledger, party):
    """Four actions."""
    hunt = ledger.do(starting.start_hunt, party, "boar", "Elderwood", Outfit(days=1, fact=True), True).value
    ledger.do(clock.advance, "1", [party])
    if ledger.do(hunts.roll_save, hunt.id, TypedSave("6,6"), "1").value.saves[-1].found:
        ledger.do(hunts.finish_hunt, hunt.id, "killed")


def _a_year_behind(folder):
    """The other parties play the year that one of them then hunts in."""
    ledger = Ledger(folder)
    for name in ("Ahead", "Behind", *(f"Idle {number}" for number in range(5))):
        ledger.do(add_party, PartyRequest(name, 4, harpy=True))
    for _ in range(365):
        _hunt(ledger, "Ahead")
        if ledger.campaign.day % 30 == 0:
            tui.run("population", "set", "boar", "160", "--in", "Elderwood", campaign=folder)
    works = [partial(timed, _hunt, ledger, party) for party in ("Behind", "Ahead")]
    return [seconds / 4 for seconds in in_turns(works, 50, mean)]


def _forages(folder):
    """Return the seconds of a 360-day forage by a party that is behind, and by the one that went ahead."""
    tui.run("new", str(folder), "--seed", "1")
    tui.run("population", "set", "boar", "900", "--in", "Elderwood", campaign=folder)
    ledger = Ledger(folder)
    for name in ("Ahead", "Behind"):
        ledger.do(add_party, PartyRequest(name, 120))

    def year_of(party):
        seconds = timed(
            ledger.do, forage, party, "boar", "Elderwood", Outfit(fact=True), "360", parties=[party]
        )
        assert ledger.campaign.party_day(ledger.campaign.named(Party, party).id) == 360
        return seconds

    return year_of("Ahead"), year_of("Behind")


def rows(campaigns):
    folders = [campaigns.played(entries) for entries in (50_000, 5_000)]
    late = [["population", "set", "boar", str(count), "--in", "Elderwood", "--on", "1"] for count in (50, 90)]
    for what, lines_of in (
        ("`status --on 10`", lambda folder: [["status", "--on", "10"]]),
        ("`hunter show --on 300`", lambda folder: [["hunter", "show", "Akane", "--on", "300"]]),
        ("`party show` on a past day", lambda folder: [["party", "show", "Wardens", "--on", "yesterday"]]),
        ("`map show` on a past day", lambda folder: [["map", "show", "--on", "yesterday"]]),
        ("`log --last 20`", lambda folder: [["log", "--last", "20"]]),
        ("A count for day 1", lambda folder: late),
        ("Amending the first kill", _amendments),
    ):
        yield ratio(f"{what} at 50,000, against 5,000", *_commands(lines_of, *folders), 2)
    what = "An action for a party a year behind, against one on the world's day, with 12 parties at 50,000"
    yield ratio(what, *_a_year_behind(folders[0]), 2)
    runs = [_forages(campaigns.scratch / f"forage-{run}") for run in range(3)]
    ahead, behind = map(median, zip(*runs, strict=True))
    yield ratio("A 360-day forage by a party that is behind, against the party ahead", behind, ahead, 2.5)
