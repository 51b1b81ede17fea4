from tests.history.laws.features import CREATURES, REGIONS
from tests.history.laws.play import action
from tests.history.laws.views import view

# These tell the GM the odds on the day of the Save, which for a party that is behind may have been played.
view("hunt plan {party} bear Wood", past=False)
view("hunt where {party} Stag")

FINDS = ("6,6", "5,6", "5,5")
MISSES = ("2,2", "2,3", "1,1", "4,4")


def start(play, flags="", amend="--party"):
    party = play.party(amend=amend)
    target = f"{play.pick(CREATURES, amend='--creature')} {play.pick(REGIONS, amend='--region')}"
    # A hunt that is amended keeps its days, so they are typed.
    reply = play.do(f"hunt start {party} {target} --days {play.pick([1, 2, 3])} --anyway {flags}")
    # One that is entered anyway makes no journey, and the GM is told so.
    play.require(not any("make no journey" in warning for warning in reply["warnings"]))
    return reply


def roll_save(play, hunt, due):
    """Roll until the hunt has a result, and end it."""
    play.wait(due)
    play.dated(due)
    d6 = f"--find-die {play.pick([1, 6])}"  # a crit stores none, so an amendment gives it again
    dice = play.pick(FINDS if play.chance(0.6) else MISSES, amend=f"{d6} --dice")
    save = play.do(f"hunt save {hunt} --dice {dice} {d6} --encounter-roll 1")
    if save["found"]:
        play.do(f"hunt finish {hunt} {play.pick(['killed', 'captured', 'escaped'], amend='--fate')}")
    elif save["stage"] != "over":
        play.do(f"hunt abandon {hunt}")


@action("hunt", late=True, weight=6)
def hunt(play):
    roll_save(play, play.id, start(play)["due"])


@action("hunt", late=True, weight=0.5)
def explained_failure(play):
    play.wait(start(play)["due"])
    play.require(play.do(f"hunt save {play.id} --dice 2,3 --encounter-roll 1")["band"] == "failure")
    play.do(f"hunt explain {play.id} Rain")


@action("hunt", late=True)
def begin_hunt(play):
    start(play)


@action("hunt", weight=1.5, after=["search.hunt"])
def forgotten_hunt(play):
    """It is entered some days late, and so often overlaps another hunt or a journey."""
    play.require(play.game.day(play.party()) >= 3)
    day, party = play.day - play.pick([2, 3]), play.step.party
    play.dated(*range(day, play.day + 1))
    where = play.pick(REGIONS[:2], amend="--region")
    due = play.do(f"hunt start {party} boar {where} --days 2 --on {day} --anyway --no-travel")["due"]
    roll_save(play, play.id, due)


@action(urgent=True, weight=0)
def end_hunt(play):
    row = play.pick(row for row in play.ask("hunt list") if row["due"] is not None)
    play.party(among=[row["party"]])
    step = play.step_of("hunt", row)
    play.dated(row["started"])  # a hunt is one record, ordered by when it was begun
    if play.chance(0.2):
        play.do(f"hunt edit {step.id} --bait")
    roll_save(play, step.id, row["due"])


@action()
def hunt_for_its_own_days(play):
    """The days are not typed, so they depend on the terrain, the rarity and any journey there."""
    party = play.party()
    reply = play.do(f"hunt start {party} boar {play.pick(REGIONS)} --anyway {play.maybe('--travel', 0.7)}")
    roll_save(play, play.id, reply["due"])


@action(weight=0.7)
def repeat(play):
    roll_save(play, play.id, play.do(f"hunt repeat {play.party()} --anyway")["due"])


@action(weight=0.7)
def forage(play):
    party = play.party()
    reply = play.do(f"hunt until {party} boar {play.pick(REGIONS[:2])} --for 2 --days 1 --real-dice")
    for _ in range(2):
        play.require(reply["stopped"] == "dice")
        play.dated(reply["day"])
        play.do(f"hunt save <due {party}> --dice 6,6 --find-die 1")
        reply = play.do(f"hunt resume {party}")


@action("hunt", weight=0.7)
def abandoned_hunt(play):
    start(play, amend=None)  # another party would have given up on another day
    play.wait(play.day + 1)
    play.do(f"hunt abandon {play.id}")
