from tests.history.laws.features import REGIONS
from tests.history.laws.play import action


@action("raid", late=True, weight=2.5)
def raid(play):
    kind = play.pick(["raided", "pillaged", "besieged"])
    play.do(f"raid add {play.pick(REGIONS, amend='--region')} --kind {kind} {play.maybe('--public')}")


@action(late=True, weight=1.5, after=["raids.raid"])
def lift_siege(play):
    play.do(f"raid lift {play.pick(row['region'] for row in play.ask('raid list') if row['until'] is None)}")
