"""Commands for the campaign as a whole."""

from collections.abc import Iterator

from rules.base.refusal import Refusal
from rules.records.search import Hunt
from rules.search.due import due_hunts
from rules.world.notes import waiting_prep
from rules.world.reminders import waiting_reminders
from rules.world.scheduled import waiting_items
from saves.locations import is_default, path_from
from saves.store.layout import conflicted_copies
from saves.store.ledger import Ledger
from tui.cli.base import Answer, Reply, Session, command, reply
from tui.cli.options import AS_OF, arg, opt
from tui.features.search.json_output import hunt_json
from tui.text.lines import Line
from tui.text.phrases import date_text


@command(
    "new marches --world glass",
    arg("path"),
    opt(
        "--world",
        "glass|empty",
        "Begin with the starter world (the default) or an empty one.",
        default="glass",
    ),
    opt("--calendar", "NAME|FILE", "plain, gregorian, rokugani, or a calendar file."),
    opt("--pick", "NAME", "Which calendar, if the file holds several."),
    opt("--today", "DATE", "The date of day 0."),
    opt("--seed", "N", "The same seed and the same actions give the same rolls."),
    opt("--name", "NAME", "The campaign's name. By default, the folder's name."),
)
def new(
    session: Session,
    path: str,
    world: str,
    calendar: str | None,
    pick: str | None,
    today: str | None,
    seed: int | None,
    name: str | None,
) -> Reply:
    """Make a campaign in the folder PATH, and make it the default. It never overwrites."""
    from saves.new_campaign import create_campaign  # late, or `status` would import all that writing needs

    done = create_campaign(path_from(path), world, calendar, seed, name, pick, today)
    done.warnings.extend(session.make_default(done.value.folder))
    return reply(done, path=str(done.value.folder.resolve()))


@command("use marches", arg("path"))
def use(session: Session, path: str) -> Reply:
    """Make the campaign in PATH the default, which commands use when they have no -c."""
    folder = path_from(path).resolve()
    name = Ledger(folder).campaign.name
    warnings = session.make_default(folder)
    if not is_default(folder):
        raise Refusal(warnings[0])
    text = f"The default campaign is now {name}, in {folder}"
    return Reply({"path": str(folder), "text": text, "warnings": warnings}, [text], warnings, saved=True)


@command("status", AS_OF)
def status(session: Session, on: str | None) -> Reply:
    """Show the date, what waits on you, what is under way and what is coming."""
    world = session.world(on)

    def lines() -> Iterator[Line]:
        from rules.weather.days import playing_group_weather
        from tui.features.today.briefing import briefing_lines  # late, as JSON needs none of it
        from tui.features.today.rows import Briefing

        weather = playing_group_weather(world)
        date = date_text(world.almanac, world.day) + (f" · {weather}" if weather else "")
        yield f"{world.name} · day {world.day} · {date}"
        yield from briefing_lines(Briefing(world, session.ledger.past, None, on_screen=False))

    data = {"name": world.name, "day": world.day, "date": world.almanac.text(world.day)}
    hunts = [hunt_json(world, hunt) for hunt in sorted(world.all(Hunt), key=lambda hunt: hunt.id)]
    passed = [each.reminder for each in waiting_reminders(world)]
    data["prep"] = [note.text for note in waiting_prep(world)]
    data["scheduled"] = [due.item.id for due in waiting_items(world)]
    due = [hunt.id for hunt in due_hunts(world)]
    return Reply(data | {"due": due, "hunts": hunts, "reminders": passed}, lines(), _conflicts(session))


def _conflicts(session: Session) -> list[str]:
    """Return a warning if a conflicted copy holds play that this status does not show."""
    if conflicted_copies(session.folder):
        from saves.store.rollback_detection import require_no_conflict

        try:
            require_no_conflict(session.ledger.journal)
        except Refusal as refusal:
            return [str(refusal)]
    return []


@command('rename "The Marches"', arg("name"))
def rename(session: Session, name: str) -> Answer:
    """Give the campaign a new name. Its folder stays."""
    from rules.play.settings import rename_campaign

    return session.ledger.do(rename_campaign, name)
