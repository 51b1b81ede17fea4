"""Actions, commands, imports and the calendar, with no terminal."""

import json
from statistics import mean, median
from time import perf_counter

from tinydb import TinyDB

import tui
from rules.calendar.almanac import Almanac
from rules.calendar.model import Date
from rules.world.notes import NoteRequest, add_note
from saves.calendars import load_calendar
from saves.store.journal import FILE_ENTRIES
from saves.store.ledger import Ledger
from tests.processes import gamewarden


def timed(work, *args, **kwargs):
    start = perf_counter()
    work(*args, **kwargs)
    return perf_counter() - start


def in_turns(works, rounds, middle=median):
    times = [[timed(work) for work in works] for _ in range(rounds)]
    return [middle(column) for column in zip(*times, strict=True)]


def actions_and_undos(*folders):
    """Means over one journal file's worth, so that checkpoints and the start of a new file are paid for."""
    ledgers = [Ledger(folder) for folder in folders]
    notes = [
        lambda ledger=ledger: ledger.do(add_note, NoteRequest("Smoke to the north")) for ledger in ledgers
    ]
    return in_turns(notes, FILE_ENTRIES, mean), in_turns([each.undo for each in ledgers], FILE_ENTRIES, mean)


def commands(words, *folders):
    def run(folder):
        gamewarden("-c", folder, *words).check_returncode()

    return in_turns([lambda folder=folder: run(folder) for folder in folders], 9)


def stock_tinydb(folder, path):
    """The seconds to add one entry to a single stock file that holds the same entries."""
    files = sorted((folder / "journal").iterdir())
    entries = [entry for file in files for entry in json.loads(file.read_bytes())["entries"].values()]
    with TinyDB(path) as database:
        database.insert_multiple(entries)
        return median(timed(database.insert, entries[-1]) for _ in range(3))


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
    return [each / 1000 for each in in_turns([lambda first=first: round_trips(first) for first in firsts], 5)]
