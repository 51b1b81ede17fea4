from tests.history.laws.features import CREATURES, PLACES, REGIONS
from tests.history.laws.play import action


@action(weight=0.5)
def add(play):
    play.do("party add East --size 4")


@action(late=True)
def edit(play):
    party = play.party()
    change = play.pick(["--size 5", "--size 20", "--harpy", "--fact bear", "--knows boar", "--pace 12"])
    play.do(f"party edit {party} {change}")


@action()
def lair(play):
    party = play.party()
    play.do(f"party lair {party} {play.pick(CREATURES)} {play.pick(REGIONS)} {play.maybe('--forget', 0.3)}")


@action("party change", late=True, weight=1.5)
def place(play):
    play.do(f"party place {play.party()} {play.pick(PLACES + REGIONS, amend='--place')}")


@action("party change", late=True, weight=1.5)
def split(play):
    party = play.party()
    held = [f"--captive {row['name']}" for row in play.ask("creature captives") if row["party"] == party]
    hunters = [f"--hunter {row['name']}" for row in play.ask("hunter list") if row["party"] == party]
    sent = " ".join(play.maybe(each, 0.4) for each in held + hunters)
    play.do(f"party split {party} Band{play.step.number} --size {play.pick([2, 3], amend='--size')} {sent}")


@action("party change", late=True, weight=2, after=["parties.gather"])
def merge(play):
    play.do(f"party merge {play.party()} {play.pick(play.companions())}")


@action()
def gather(play):
    """Put a party where another is, so that they can merge."""
    party = play.party()
    place = play.ask(f"party show {play.pick(play.companions())}")["hex"]
    play.require(place)
    play.do(f"party place {party} {place}")
