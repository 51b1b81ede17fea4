from tests.history.laws.play import action


@action(weight=7)
def advance(play):
    play.require(play.parties == list(play.game.parties()))
    play.wait(play.day + play.pick([1, 1, 2, 3, 6]))


@action(weight=3)
def advance_one_party(play):
    play.party()
    play.wait(play.day + play.pick([1, 2, 4]))


@action()
def catch_up(play):
    party = play.party(among=[name for name in play.parties if play.game.day(name) < play.game.day()])
    play.dated(play.day + 1, play.game.day())
    play.do(f"catchup --party {party}")


@action(weight=0.5)
def next_event(play):
    party = play.party()
    play.dated(play.day + 1)
    play.dated(play.do(f"next --party {party}")["day"])


@action("reminder", weight=0.5)
def reminder(play):
    day = play.pick(range(play.day + 1, play.day + 4), amend="--on")
    play.do(
        f"reminder add {play.pick(['Feast', 'Tithe'], amend='--text')} --on {day} {play.maybe('--public')}"
    )


@action(weight=0.2)
def dismiss_reminders(play):
    play.do("reminder dismiss")
