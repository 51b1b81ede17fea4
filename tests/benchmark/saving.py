"""Actions, commands, imports and the calendar, with no terminal."""

import json
import shutil
import subprocess
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import mkdtemp

from tinydb import TinyDB

import tui
from rules.calendar.almanac import Almanac
from rules.calendar.model import Date
from rules.world.notes import NoteRequest, add_note
from saves.calendars import load_calendar
from saves.store.journal import FILE_ENTRIES
from saves.store.layout import snapshots
from saves.store.ledger import Ledger
from tests.benchmark.report import ceiling, in_turns, long_and_short, ms, ratio, timed
from tests.processes import PROGRAM


def program(*words):
    """Its seconds. With a timeout, the wait for its end would be by polling, and add to them."""
    return timed(subprocess.run, words, capture_output=True, check=True)


def command(folder, *words):
    return program(PROGRAM, "-c", folder, *words)


def commands(words, *folders):
    return in_turns([partial(command, folder, *words) for folder in folders], 9)


def actions_and_undos(*folders):
    """Means over one journal file's worth, so that checkpoints and the start of a new file are paid for."""
    ledgers = [Ledger(folder) for folder in folders]
    notes = [partial(timed, ledger.do, add_note, NoteRequest("Smoke to the north")) for ledger in ledgers]
    undos = [partial(timed, ledger.undo) for ledger in ledgers]
    return in_turns(notes, FILE_ENTRIES, mean), in_turns(undos, FILE_ENTRIES, mean)


def days_first_action(folder, in_ui=False):
    """The seconds for an action on a day with no snapshot. Outside the UI, it also reads every backup."""
    for snapshot in snapshots(folder):
        shutil.rmtree(snapshot)
    ledger = Ledger(folder)
    ledger.defers_verification = in_ui
    return timed(ledger.do, add_note, NoteRequest("Smoke to the north"))


def stock_tinydb(folder, path):
    """The seconds to add one entry to a single stock file that holds the same entries."""
    files = sorted((folder / "journal").iterdir())
    entries = [entry for file in files for entry in json.loads(file.read_bytes())["entries"].values()]
    with TinyDB(path) as database:
        database.insert_multiple(entries)
        return timed(database.insert, entries[-1])


def _sheet(path, header, rows):
    path.write_text("\n".join([header, *rows]))
    return str(path)


def bestiary(folder, creatures, regions=0):
    """Makes a campaign, and gives the seconds that importing the creatures took."""
    tui.run("new", str(folder))
    places = (f"Region {n},land {n % 200},rough" for n in range(regions))
    if regions:
        tui.run("import", "regions", _sheet(folder / "r.csv", "Name,Biome,Terrain", places), campaign=folder)
    habitat = (lambda n: f"land {n % 200}") if regions else (lambda n: ("forest", "marsh")[n % 2])
    beasts = (f"Bog beast {n},{('common', 'uncommon', 'rare')[n % 3]},{habitat(n)}" for n in range(creatures))
    sheet = _sheet(folder / "c.csv", "Name,Rarity,Habitat", beasts)
    return timed(tui.run, "import", "creatures", sheet, campaign=folder)


def century(folder):
    """With game to regrow in every region."""
    tui.run("new", str(folder))
    for creature in tui.run("creature", "list", campaign=folder):
        if creature["rarity"] in ("common", "uncommon", "rare"):
            for region in tui.run("population", "show", creature["name"], campaign=folder)["regions"]:
                tui.run("population", "set", creature["name"], "1", "--in", region, campaign=folder)
    return timed(tui.run, "advance", "100 years", campaign=folder)


def dates(*years):
    """The seconds for a Gregorian day to its date and back, over more years than are cached."""
    almanac = Almanac(load_calendar("gregorian").calendar, 0)

    def round_trips(first):
        for day in range(first, first + 365_000, 365):
            almanac.day_of(almanac.date(day))

    firsts = [almanac.day_of(Date(year, 0, 1)) for year in years]
    return [each / 1000 for each in in_turns([partial(timed, round_trips, first) for first in firsts], 9)]


def rows(campaigns):
    home, large, small = campaigns.scratch, campaigns.played(50_000), campaigns.played(500)
    actions, undos = actions_and_undos(large, small)
    yield ratio("An action at 50,000, against 500", *actions, 2)
    yield ratio("An undo at 50,000, against 500", *undos, 2)
    for words in (["status"], ["note", "Smoke"], ["undo"]):
        yield ratio(f"The command `{words[0]}` at 50,000, against 500", *commands(words, large, small), 2)
    first = median(days_first_action(large) for _ in range(3))
    yield ceiling("The day's first action at 50,000 in a command, which verifies the backups", first, 1, ms)
    firsts = in_turns(
        [partial(days_first_action, each, True) for each in (large, campaigns.played(5_000))], 9
    )
    yield ratio("The day's first action in the UI at 50,000, against 5,000", *firsts, 2)
    stock = stock_tinydb(large, home / "stock.json")
    faster = stock / actions[0]
    what = "Saving an action at 50,000, against stock TinyDB"
    yield what, f"{ms(actions[0])} against {ms(stock)}", f"{faster:.0f}x faster", "100x faster", faster >= 100
    imports = [lambda size=size: bestiary(Path(mkdtemp(dir=home)), size) for size in (5_000, 500)]
    yield ratio("Importing 5,000 creatures, against 500", *long_and_short(*imports), 12)
    yield ceiling("Advancing 100 years with all game regrowing", century(home / "century"), 3, ms)
    yield ratio("Day to date and back in year 100,000, against year 1", *dates(100_000, 1), 1.5)
