from tests.history.laws.features import REGIONS
from tests.history.laws.play import action, setup
from tests.history.laws.views import view

setup(
    "hunter add Aki --party North --set hunting=3 --set kyujutsu=3 --weapon yumi",
    "hunter add Ben --party South --set hunting=1 --set kyujutsu=2 --weapon yumi",
)
view("event standings {event}")
view("chase post {chase}")


def hunter(play):
    """Pick a hunter, whose party dates the step."""
    row = play.pick(play.ask("hunter list"))
    play.party(among=[row["party"]])
    return row["name"]


def start(play, flags="", total=31):
    play.do(f"chase start {hunter(play)} {flags}")
    play.do(f"chase track {play.id} --total {total} {play.maybe('--void', 0.3)}")


def award_glory(play, reply):
    if reply["glory"]:
        play.do(f"chase glory {play.id} {play.pick([1, 3])}")


@action("chase", late=True, weight=1.2)
def chase(play):
    start(play, play.maybe(f"--region {play.pick(REGIONS)}", 0.8))
    total = play.pick([30, 35, 30, 5], amend="attack --total")
    quarry = play.pick([1, 2, 3], amend="attack --quarry")
    award_glory(play, play.do(f"chase strike {play.id} {quarry} --total {total}"))


@action("chase", late=True, weight=1.8)
def chase_with_damage(play):
    start(play, play.maybe(f"--region {play.pick(REGIONS)}", 0.8))
    total = play.pick([30, 35, 30, 5], amend="attack --total")
    play.require(play.do(f"chase strike {play.id} 4 --total {total} --pause")["hit"])
    award_glory(play, play.do(f"chase damage {play.id} --total 20"))


@action("chase", late=True, weight=0.3)
def abandoned_chase(play):
    start(play, total=play.pick([12, 22, 31], amend="track --total"))
    play.do(f"chase abandon {play.id}")


@action(weight=0.3)
def move_chase(play):
    step = play.pick(step for step in play.earlier if step.group == "chase")
    play.dated(*step.days)
    play.do(f"chase edit {step.id} --region {play.pick(REGIONS)}")


@action(late=True, weight=1.5)
def edit_hunter(play):
    name = hunter(play)
    play.do(
        f"hunter edit {name} {play.pick(['--set hunting=5', '--wounds 5', '--glory 2', '--void-left 0'])}"
    )


@action(late=True, weight=0.5)
def event(play):
    play.party(among=[play.ask("hunter show Aki")["party"]])
    play.do(f"event add Meet --hunter Aki --region {play.pick(REGIONS)}")


@action(weight=0.7)
def chase_at_event(play):
    play.require(play.ask("event list"))
    name = hunter(play)
    play.dated(play.day, play.ask("event show Meet")["day"])
    play.do(f"event edit Meet --enter {name}")
    play.do(f"chase start {name} --event Meet")
    play.do(f"chase track {play.id} --total 20")
    play.do(f"chase strike {play.id} 2 --total 5")


@action(late=True, weight=0.7)
def move_hunter(play):
    play.do(f"hunter edit {hunter(play)} --party {play.pick(play.companions())}")


@action("chase", late=True, weight=0.7)
def group_chase(play):
    parties = [play.ask(f"hunter show {name}")["party"] for name in ("Aki", "Ben")]
    play.party(among=parties)
    play.require(all(each in (play.step.party, *play.companions()) for each in parties))
    play.do(f"chase start Aki Ben --region {play.pick(REGIONS[:2])}")
    play.do(f"chase track {play.id} --total 31")
    play.do(
        f"chase strike {play.id} 4 --total {play.pick([30, 35], amend='attack --total')} --damage-total 20"
    )
