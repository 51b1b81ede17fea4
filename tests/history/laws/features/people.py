from tests.history.laws.features import CREATURES, REGIONS
from tests.history.laws.features.search import roll_save, start
from tests.history.laws.play import action, setup

setup(
    "hunter add Guide --party South --fact boar",
    "creature edit bear --wants honey",
    "party edit South --bait honey --bait boar",
)


@action("party change", late=True)
def gain(play):
    play.do(f"party gain {play.party()} {play.pick([2, 9], amend='--size')} --why Recruits")


@action("party change", late=True)
def loss(play):
    party = play.party()
    named = [f"--hunter {name}" for name in play.ask(f"party show {party}")["members"] if name == "Guide"]
    play.do(f"party lose {party} {play.pick([1, 3], amend='--size')} {play.maybe(''.join(named), 0.3)}")


@action("party change", late=True, weight=0.5)
def use_bait(play):
    party = play.party(among=[row["name"] for row in play.ask("party list") if row["bait"]])
    play.do(f"party use-bait {party} {play.pick(play.ask(f'party show {party}')['bait'])}")


@action(late=True)
def member(play):
    play.party(among=[play.ask("hunter show Guide")["party"]])
    play.do(f"hunter edit Guide {play.pick([f'--fact {play.pick(CREATURES)}', '--harpy', '--no-harpy'])}")


@action("hunt", late=True, weight=2)
def detachment(play):
    """It stays out, so that later steps hunt with those who are left."""
    start(play, "--size 3")


@action("hunt", after=["people.detachment"])
def those_left(play):
    party = play.party(among=[row["party"] for row in play.ask("hunt list") if row["size"]])
    roll_save(play, play.id, play.do(f"hunt start {party} boar {play.pick(REGIONS[:2])} --days 1")["due"])


@action(late=True, weight=0.3)
def lair_days(play):
    play.do(f"ruling set lair-days {play.pick(['half', 'full'])}")
