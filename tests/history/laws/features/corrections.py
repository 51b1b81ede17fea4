"""Corrections to earlier steps, so that the step under test lies in a history that was corrected."""

from tests.history.laws.features import PLACES
from tests.history.laws.game import commands
from tests.history.laws.play import action


def earlier_step(play):
    step = play.pick(step for step in play.earlier if f"{step.group} retire" in commands())
    play.dated(*step.days)
    return step


@action(weight=1.5)
def amend(play):
    step = earlier_step(play)
    changes = [f"{flag} {wrong}" for flag, _, wrong in step.amendable()]
    if step.amended_as:
        changes = [f"--to {play.pick(PLACES)}", "--days 1"]
    if step.day_can_be_amended:
        day = max(0, step.typed_on - 2)
        changes.append(f"--on {day}")
        play.dated(*range(day, max(step.days)))
    play.do(f"{step.amend_command} {step.id} {play.pick(changes)}")


@action(weight=1.5)
def strike_out(play):
    step = earlier_step(play)
    play.do(f"{step.group} retire {step.id}")
    if play.chance(0.4):
        play.do(f"{step.group} restore {step.id}")


def settle_a_late_raid(play, line):
    hunt = play.pick(row for row in play.ask("hunt list --all") if row["saves"] and not row["retired"])
    play.require(not play.ask("doubt list"))
    play.dated(hunt["started"], hunt["saves"][-1]["day"])
    play.do(f"raid add {hunt['region']} --on {hunt['started']}")
    play.require(play.ask("doubt list"))
    play.do(line)


@action(weight=0.3)
def keep_doubt(play):
    settle_a_late_raid(play, "doubt keep")


@action(weight=0.1)
def keep_hunt(play):
    settle_a_late_raid(play, "hunt keep")


@action(weight=0.3)
def revise_doubt(play):
    settle_a_late_raid(play, "doubt revise --settle keep")
