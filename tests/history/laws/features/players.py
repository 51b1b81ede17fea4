"""Notes, encounters, and what players are shown."""

from tests.history.laws.features import REGIONS
from tests.history.laws.play import action
from tests.history.laws.views import view

view("knowledge {party}", own=True)
view("recap {party} --all", own=True)  # without --all, a recap goes by the order of entry
view("export map --party {party} --format json", own=True)


@action("notes", late=True)
def note(play):
    readers = f"--for {play.party()}" if play.chance(0.5) else "--public"
    play.do(f"note {play.pick(['Smoke', 'Bells'], amend='--text')} {readers} --about {play.pick(REGIONS)}")


@action(weight=0.5)
def encounter(play):
    play.do(f"encounter wild --roll 1 --party {play.party()}")
