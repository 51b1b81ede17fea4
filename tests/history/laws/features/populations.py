from tests.history.laws.features import CREATURES, REGIONS
from tests.history.laws.play import action
from tests.history.laws.views import view

view("population show {creature}")
view("population history {creature}")
view("creature captives")
view("creature fallen")


def game_in_region(play, counts):
    """Return the words for a creature, a count that suits it, and a region."""
    region = play.pick(REGIONS, amend="--in")
    if play.chance(0.3):
        return f"Stag {play.pick(counts[: counts.index(1) + 1])} --in {region}"
    creature = play.pick([name for name in CREATURES if name != "Stag"], amend="--creature")
    return f"{creature} {play.pick(counts, amend='--count')} --in {region}"


@action("population", late=True, weight=2)
def count(play):
    play.do(f"population set {game_in_region(play, [0, 1, 3, 6])}")


@action("population", late=True)
def arrival(play):
    play.do(f"population add {game_in_region(play, [1, 2, 3])}")


@action("population", late=True, weight=3)
def take(play):
    party = play.party(amend="--party")
    reply = play.do(
        f"population take {game_in_region(play, [1, 2, 3])} --party {party} {play.maybe('--captured', 0.7)}"
    )
    # Too few are a warning in order, and a doubt if a late fact is the cause. Both name the same conflict.
    play.require(not any("lived there" in warning for warning in reply["warnings"]))


@action("population", weight=0.7)
def remove(play):
    play.do(f"population remove {play.pick(CREATURES)} --in {play.pick(REGIONS, amend='--in')}")


def captive(play):
    row = play.pick(play.ask("creature captives"))
    return f"{row['name']} --count 1 --party {play.party(among=[row['party']])}"


@action("population", late=True, weight=2, after=["populations.take"])
def release(play):
    play.do(f"creature release {captive(play)} --in {play.pick(REGIONS, amend='--in')}")


@action("population", late=True, after=["populations.take"])
def kill_captive(play):
    play.do(f"creature kill {captive(play)}")
