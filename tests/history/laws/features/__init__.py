"""Each file here tells the laws of history about one feature. Every file is loaded, with no list to keep.

    setup("supply set North rations 40 --each 1")     # what its actions need
    view("supply list {party}", own=True)             # plain `list` and `show` commands are found unaided

    @action("supply", late=True)                      # `supply amend|retire|restore ID` correct it
    def spend(play):
        play.do(f"supply spend {play.party()} rations {play.pick(range(1, 9), amend='--count')}")

That entry is then entered late, amended, struck out, restored, and hidden from the past and from a party that
is behind. Type every roll, so that twins roll alike. `play.py` and `views.py` document the options.
"""

import pkgutil
from importlib import import_module

from tests.history.laws.play import setup

REGIONS = ("Wood", "Fen", "Hill")
CREATURES = ("boar", "bear", "Stag", "hydra")
PLACES = ("0102", "0201", "0302", "0403", "0502", "0603")
SEEN_HEXES = ("0102", "0201", "0202", "0302", "0402")  # from where the parties begin

# A small world with short months, so that steps often bear on each other.
setup(
    "ruling set month-days 5",
    "ruling set regrowth on",
    "region add Wood --biome wild --terrain clear",
    "region add Fen --biome wild --terrain clear",
    "region add Hill --biome wild --terrain rough",
    "table add wild --dice 1d2 --row '1-2 A pedlar'",
    "map new 8x3 --miles 12",
    "hex set 0101 0102 0103 0201 0202 0203 --region Wood",
    "hex set 0301 0302 0303 0401 0402 0403 --region Fen",
    "hex set 0501 0502 0503 0601 0602 0603 --region Hill --terrain rough",
    "creature add boar --rarity common",
    "creature add bear --rarity uncommon",
    "creature add hydra --rarity legendary",
    "creature add Stag --rarity unique",
    "population set boar 12 --in Wood --in Fen",
    "population set bear 4 --in Wood --in Fen --in Hill",
    "population set hydra 3 --in Fen --in Hill",
    "population set Stag 1 --in Wood --in Fen",
    "party add North --size 8 --harpy",
    "party add South --size 12",
    "party place North 0102",
    "party place South 0302",
)


def load():
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")


def settle_doubts(play):
    """Keep or revise the doubts that a step has raised, as a part of that step."""
    if play.ask("doubt list"):
        play.dated(0)  # revising changes earlier facts
        play.do(play.pick(["doubt keep", "doubt revise --settle keep"]))
