"""Regions, creatures, tables and rulings, and what every named thing can do."""

import shlex

from tests.history.laws.features import CREATURES, REGIONS
from tests.history.laws.game import commands
from tests.history.laws.play import action

RULINGS = ("month-days 3", "month-days 8", "regrowth off", "crowd literal", "miles-per-day 12", "week-days 2")


@action(late=True)
def edit_region(play):
    change = play.pick(["--terrain clear", "--terrain heavy", "--river", "--notes Burnt"])
    play.do(f"region edit {play.pick(REGIONS)} {change}")


@action(late=True)
def edit_creature(play):
    change = play.pick(["--no-lair", "--wants honey", "--season winter", "--rarity rare"])
    play.do(f"creature edit {play.pick(CREATURES[:2])} {change}")


@action(late=True)
def ruling(play):
    play.do(f"ruling set {play.pick(RULINGS)}")


@action(weight=0.3)
def add_region(play):
    play.do("creature add hare --rarity common --habitat moor")
    play.do("region add Moor --biome moor --terrain clear")
    play.do("region stock Moor")


@action(weight=0.2)
def rename_biome(play):
    play.dated(0)
    play.do("region biome wild waste")
    play.do("region biome waste wild")


@action(weight=0.2)
def edit_table(play):
    play.do("table add town --dice 1d2 --row '1-2 A guard'")
    play.do("table edit town --row '1-2 A thief'")


def named_thing(play):
    """Pick a named thing of any kind. That of a party, or of its hunter, dates the step."""
    verbs = ("add", "list", "retire", "restore")
    groups = sorted({name.split()[0] for name in commands()} - {"supply"})  # its `retire` takes a record
    group = play.rng.choice([each for each in groups if all(f"{each} {v}" in commands() for v in verbs)])
    row = play.pick(row for row in play.ask(f"{group} list") if "name" in row)
    if party := row["name"] if group == "party" else row.get("party"):
        play.party(among=[party])
    return group, shlex.quote(row["name"])


@action(weight=0.5)
def rename(play):
    group, name = named_thing(play)
    play.dated(0)
    play.do(f"{group} edit {name} --name Renamed")
    play.do(f"{group} edit Renamed --name {name}")


@action(weight=0.7)
def retire(play):
    group, name = named_thing(play)
    play.do(f"{group} retire {name}")
    if play.chance(0.7):
        play.do(f"{group} restore {name}")


@action(late=True, weight=0.5)
def change_rarity(play):
    play.do(f"creature edit {play.pick(CREATURES)} --rarity {play.pick(['uncommon', 'legendary', 'unique'])}")
