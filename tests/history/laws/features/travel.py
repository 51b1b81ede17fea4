from tests.history.laws.features import PLACES, REGIONS, SEEN_HEXES
from tests.history.laws.play import action
from tests.history.laws.steps import Wait
from tests.history.laws.views import view

DIRECTIONS = ("ne", "se", "s", "n")

view("fog show {party}", own=True)
view("travel plan {party} 0603", own=True, past=False)
view("hex show 0202")


def start(play):
    party = play.party()
    days = play.maybe(f"--days {play.pick([1, 2, 3], amend='--days')}", 0.3)
    return play.do(f"travel start {party} {play.pick(PLACES + REGIONS, amend='--to')} {days}")


@action("travel", late=True, weight=3)
def journey(play):
    due = start(play)["due"]
    if play.chance(0.8):
        play.wait(due)


@action("travel")
def stopped_journey(play):
    start(play)
    play.wait(play.day + 1)
    play.do(f"travel stop {play.step.party}")


@action(weight=0.5)
def road_encounters(play):
    """At 1, every day on the road has an encounter, and the table has one row: there is nothing to roll."""
    play.do(f"ruling set travel-encounters {play.pick([1, 'off'])}")


@action("fog", late=True)
def fog(play):
    verb, party = play.pick(["reveal", "hide"]), play.party()
    play.do(f"fog {verb} {party} {play.pick(['0502', '0603', '0702'], amend='--place')}")


@action(late=True)
def edit_seen_hex(play):
    change = play.pick(["--name Ford", "--name Lair --secret", "--region Hill", "--terrain heavy", "--road"])
    play.do(f"hex set {play.pick(SEEN_HEXES)} {change}")


@action(weight=0.3)
def paint_distant_hexes(play):
    play.dated(0)
    play.do("hex set 0801 0802 0803 --terrain forest")
    play.do("map grow --least 1")


@action(weight=0.2)
def edit_map(play):
    play.dated(0)  # the map's scale has no day
    play.do("map edit --miles 6")
    play.do("map edit --miles 12")


def step(play, party, direction):
    """Take a step. The days that it took still pass in a twin that lacks it."""
    reply = play.do(f"travel step {party} {direction} --party {party}")
    play.dated(reply["day"])
    play.step.lines.append(Wait(reply["day"], party))
    return reply


@action()
def steps(play):
    """These may join an earlier run or be joined by a later one, so they are played around the others."""
    party = play.party()
    for _ in range(2):
        step(play, party, play.pick(DIRECTIONS))


@action("travel")
def run_of_steps(play):
    party, earlier = play.party(), [row["id"] for row in play.ask("travel list")]
    if play.chance(0.5):
        step(play, party, play.pick(DIRECTIONS))
        last = step(play, party, play.pick(DIRECTIONS))
    else:  # a run is amended by its goal, and only a single step has no other route to that
        last = step(play, party, play.pick(DIRECTIONS, amend="--to"))
    play.step.amended_as["--to"] = last["hex"]
    play.require(last["id"] not in earlier and last["id"] == play.game.ids[play.step.number])
    play.wait(last["day"] + 1)  # which ends the run


@action()
def exploring_journey(play):
    play.wait(play.do(f"travel start {play.party()} {play.pick(PLACES)} --explore")["due"])


@action("fog", late=True, after=["travel.name_secret_place"])
def discover(play):
    play.do(f"hex discover {play.pick(['0201', '0402'], amend='--place')} --party {play.party()}")


@action(late=True)
def name_secret_place(play):
    play.do(f"hex set 0201 0402 --name Tomb --secret --text {play.pick(['Shut', 'Open'])}")


@action("fog", late=True)
def share(play):
    play.do(f"fog share {play.party()} {play.pick(play.companions())}")


@action(late=True, weight=0.5)
def boats(play):
    play.do(f"party edit {play.party()} --boats")


@action("travel", late=True)
def journey_with_a_stop(play):
    way = f"{play.pick(PLACES)} --via {play.pick(PLACES, amend='--via')}"
    play.wait(play.do(f"travel start {play.party()} {way}")["due"])
