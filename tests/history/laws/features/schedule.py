from tests.history.laws.features import CREATURES, PLACES, REGIONS
from tests.history.laws.play import action, setup
from tests.history.laws.views import leave_out, view

setup(
    "ruling set weather on",
    "ruling set foul-weather 1",
    "topic add Doom --clock 6",
    "party add Crows --size 4 --rival",
    "party place Crows 0502",
)
view("weather show --region Fen")
view("weather show")


def everyone_together(play):
    """What is scheduled happens as the world's day moves, so these steps pass their own days."""
    play.require(play.parties == list(play.game.parties()))
    play.require(all(play.game.day(party) == play.day for party in play.parties))


@action(weight=1.5)
def automatic_item(play):
    everyone_together(play)
    region = play.pick(REGIONS[:2])
    what = play.pick(
        [f"raid add {region}", *(f"population {verb} boar 2 --in {region}" for verb in ("take", "add"))]
    )
    play.do(f"{what} --on {play.day + 1} --auto")
    play.wait(play.day + 1)


def settle_an_item(play, verb):
    everyone_together(play)
    play.do(f"raid add {play.pick(REGIONS)} --on {play.day + 1}")
    play.wait(play.day + 1)
    play.do(f"schedule {verb}")


@action(weight=0.75)
def confirmed_item(play):
    settle_an_item(play, "confirm")


@action(weight=0.75)
def skipped_item(play):
    settle_an_item(play, "skip")


leave_out(
    "They change only what is still to come, which is no fact. tests/schedule/ has them.",
    *(f"schedule {verb}" for verb in ("postpone", "edit", "retire", "restore")),
)


@action("tick", late=True, weight=1.5)
def tick(play):
    play.do(f"topic tick Doom --by {play.pick([1, 2, -1], amend='--by')}")


@action("condition", late=True, weight=1.5)
def condition(play):
    limit = play.pick([f"--region {play.pick(REGIONS)}", f"--creature {play.pick(CREATURES)}", ""])
    until = f"--until {play.day + 1}"  # one with no end would put most later Saves in doubt
    label = play.pick(["Blight", "Curse"], amend="--label")
    value = play.pick([-1, -2, 1], amend="--value")
    play.do(f"condition add {label} --value {value} {limit} {until}")


@action("weather", late=True, weight=1.5)
def weather(play):
    sky = play.pick(["hail", "ash"], amend="--text")
    play.do(f"weather set {sky} {play.maybe('--foul', 0.7)} --region {play.pick(REGIONS, amend='--region')}")


@action(late=True)
def world_ruling(play):
    play.do(f"ruling set {play.pick(['depleted 1', 'out-of-season 1', 'climate cold', 'foul-weather 0'])}")


@action(late=True, weight=0.5)
def climate(play):
    play.do(f"region edit {play.pick(REGIONS)} --climate {play.pick(['cold', 'arid'])}")


@action("hunt", late=True)
def rival_hunt(play):
    """At +20 the first Save finds, so the step knows its days."""
    everyone_together(play)
    region = play.pick(REGIONS[:2], amend="--region")
    hunt = play.do(f"hunt start Crows boar {region} --days 1 --modifier +20 --anyway")
    play.dated(day := hunt["due"] or hunt["ended"])
    play.wait(day)


@action("travel", late=True)
def rival_journey(play):
    everyone_together(play)
    play.wait(play.do(f"travel start Crows {play.pick(PLACES, amend='--to')}")["due"])


@action("condition", late=True, weight=0.7)
def condition_of_a_party(play):
    party = play.party(amend="--party")
    play.do(f"condition add Cursed --value -1 --party {party} --until {play.day + 2}")
