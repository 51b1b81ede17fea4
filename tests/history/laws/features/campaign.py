from tests.history.laws.play import action
from tests.history.laws.views import leave_out, view

view("status", ignore=["reminders"])  # those that an advance went by: like a halt, that is not a fact
view("timeline --from 0 --regions")
view("previously --party {party}", ignore=["changes"])  # the journal's lines, by order of entry
view("hunt doubts")
view("search ea", ignore_kinds=["journal", "note"])  # these are the newest lines, by order of entry
for sheet in ("creatures", "regions", "hunters"):
    view(f"export {sheet}")

leave_out("It prints the journal's own text.", "log")
leave_out("It works on a campaign's files.", "new", "check", "backup", "restore", "recover", "use")
leave_out("It does not read the campaign's history.", "roll", "odds", "date", "completion")
leave_out("It runs other commands, or a screen.", "run", "watch")
leave_out("It reads a file into the actions that are played here.", "import", "import map")
leave_out("It stores a calendar as `calendar edit` does.", "calendar set")
leave_out("It is another name for `doubt revise`.", "hunt revise")


@action(weight=0.2)
def rename(play):
    play.dated(0)
    play.do(f"rename {play.pick(['Marches', 'Reaches'])}")


@action(weight=0.3)
def undo_and_redo(play):
    play.do("raid add Hill")
    for line in ("undo", "redo", "undo"):
        play.do(line)


@action(weight=0.5)
def evening(play):
    play.do(f"evening --party {play.party()}")


@action(weight=0.3)
def move_seasons(play):
    play.dated(0)  # a calendar holds on every day
    first, second = play.pick([("winter", "summer"), ("summer", "winter")])
    play.do(f"calendar edit --season '{first}: 1 Thaw' --season '{second}: 6 Thaw'")
