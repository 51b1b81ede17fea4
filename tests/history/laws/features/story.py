"""Topics, links, prep notes and evenings."""

from tests.history.laws.features import REGIONS
from tests.history.laws.play import action, setup
from tests.history.laws.views import leave_out

TOPICS = ("Marra", "Debt")

setup("topic add Marra", "topic add Debt --notes 'Owed to [[Marra]]'")
leave_out(
    "An evening goes by the order of entry, and not by days. tests/story covers it.",
    *(f"evenings {verb}" for verb in ("list", "show", "edit", "retire", "restore")),
)
leave_out("It writes files from views that are compared.", "export vault")


@action(late=True, weight=0.4)
def add_topic(play):
    play.do("topic add Stranger --kind person")


@action(late=True)
def edit_topic(play):
    change = play.pick(["--kind quest", "--notes 'Near [[Wood]]'", "--notes 'Fears the bear'"])
    play.do(f"topic edit {play.pick(TOPICS)} {change}")


@action(late=True)
def close_topic(play):
    play.do(f"topic close {play.pick(TOPICS)}")


@action(late=True, weight=0.5, after=["story.close_topic"])
def reopen_topic(play):
    play.do(f"topic reopen {play.pick(row['name'] for row in play.ask('topic list') if not row['open'])}")


@action("notes", late=True)
def linking_note(play):
    text = play.pick(["[[Marra]]", "[[Debt]]", "[[Stranger]]", "[[Wood]]", "Marra"], amend="--text")
    play.do(f"note {text} {play.maybe('--public')} {play.maybe('--about Debt')}")


@action("notes", late=True)
def prep_note(play):
    play.do(f"note {play.pick(['Truce', 'Ambush'], amend='--text')} --prep")


@action(late=True, after=["story.prep_note"])
def finish_prep(play):
    note = play.pick(row for row in play.ask("notes list") if row["prep"] and row["done"] is None)
    play.do(f"notes done {play.step_of('notes', note).id}")


@action("raid", late=True, weight=0.5)
def witnessed_raid(play):
    """A raid is of the world's day, even if the party that hears of it is behind."""
    play.do(f"raid add {play.pick(REGIONS, amend='--region')} --tell {play.pick(play.parties)}")
