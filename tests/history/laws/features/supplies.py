from tests.history.laws.features import CREATURES
from tests.history.laws.play import action, setup
from tests.history.laws.views import view

setup(
    "supply set North rations 60 --each 1",
    "supply set South rations 200 --daily 5",
    "supply set South silver 50",
    "creature edit boar --yield rations=30",
    "creature edit bear --yield rations=45 --yield hides=1",
)
view("supply list {party}", own=True)
view("supply history {party}", own=True)
view("hunt game {party} rations")

SUPPLIES = ("rations", "rations", "hides")


@action("supply", late=True, weight=1.5)
def count(play):
    what = f"{play.party(amend='--party')} {play.pick(SUPPLIES)} {play.pick([0, 25, 90], amend='--amount')}"
    play.do(f"supply set {what} {play.pick(['', '--each 1', '--daily 3', '--daily 0'])}")


@action("supply", late=True)
def gain(play):
    play.do(f"supply add {play.party()} rations {play.pick([7, 40], amend='--amount')} --why Market")


@action("supply", late=True)
def spend(play):
    play.do(f"supply spend {play.party()} rations {play.pick([3, 70], amend='--amount')}")


@action("supply", late=True, weight=0.3)
def drop(play):
    party = play.party()
    play.do(f"supply drop {party} {play.pick(row['name'] for row in play.ask(f'supply list {party}'))}")


@action(late=True, weight=0.7)
def set_yield(play):
    play.do(
        f"creature edit {play.pick(CREATURES)} --yield {play.pick(['rations=12', 'hides=2', 'rations=0'])}"
    )


@action("population", late=True, after=["populations.take"])
def ransom(play):
    row = play.pick(play.ask("creature captives"))
    party, price = play.party(among=[row["party"]]), play.pick(["silver=20", "rations=9"], amend="--ransom")
    play.do(f"creature give {row['name']} --count 1 --party {party} --to Duke --ransom {price}")
