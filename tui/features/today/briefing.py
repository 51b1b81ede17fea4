"""The parts of the briefing, which Today shows as panels and `status` prints."""

from typing import Literal, NamedTuple

from rules.records.search import Hunt
from rules.records.unfinished import PassedReminder
from rules.records.world import Note
from rules.world.scheduled import Due
from tui.features.today import now, story, wording
from tui.features.today.rows import Briefing, Item
from tui.features.today.setup_checklist import FirstStep, first_steps, optional_steps
from tui.text.lines import Line, Span, muted, plain, title
from tui.text.listing import Listing

_NEVER_CUT = 4  # rows of Now


class BriefingPart(NamedTuple):
    heading: str
    items: list[Item]
    column: Literal["full", "left", "right"] = "full"
    rest: str = ""  # the page that lists what is left out. A part without this is never cut
    total: int = 0  # of all that it could list, where it says how many are left out

    @property
    def listing(self) -> Listing:
        return Listing(("", ""), self.items, lambda item: item.cells, "", lambda item: item.subject)


def _step_item(step: FirstStep, is_next: bool, on_screen: bool) -> Item:
    if step.done:
        return Item(None, [muted(f"[x] {step.name}"), Span("done", "good")])
    if not on_screen:
        return Item(step, [f"[ ] {step.name}", step.command])
    return Item(step, [f"[ ] {step.name}", [step.why, Span(": press Enter" if is_next else "", "key")]])


def _checklist(heading: str, steps: list[FirstStep], on_screen: bool, leads: bool) -> BriefingPart:
    following = next((step for step in steps if leads and not step.done), None)
    return BriefingPart(heading, [_step_item(step, step is following, on_screen) for step in steps])


def briefing_parts(briefing: Briefing) -> list[BriefingPart]:
    """Return the parts that have rows. Where room is short, the earlier ones get it.

    A row has two cells: a short lead, and a text that may wrap.
    """
    world, on_screen = briefing.world, briefing.on_screen
    prep, coming = story.prep_items(briefing), wording.coming_items(briefing)
    open_count = len(prep) + len(story.open_topics(briefing))
    raids, scarce = wording.raid_items(briefing), wording.scarce_items(briefing)
    waiting = [
        *wording.decision_items(briefing),
        *wording.world_items(briefing),
        *wording.reminder_items(briefing),
    ]
    parties = now.party_items(briefing)
    parts = [
        BriefingPart("Waiting on you", waiting),
        _checklist("Before the first hunt", first_steps(world), on_screen, leads=True),
        BriefingPart("Now", parties, "full", "Parties" if len(parties) > _NEVER_CUT else ""),
        _checklist("Whenever you like", optional_steps(world), on_screen, leads=False),
        BriefingPart("Topics", [*prep, *story.topic_items(briefing)], "left", "Topics", open_count),
        BriefingPart(*story.recent_story(briefing), "right", "Journal"),
        BriefingPart("Coming up", coming, "left", "Month", len(coming)),
        BriefingPart("Raids", raids, "right", "Raids", len(raids)),
        BriefingPart("Scarce game", scarce, "right", "Creatures", len(scarce)),
    ]
    return [part for part in parts if part.items]


def _numbered(item: Item) -> Item:
    """Add the number by which a command names a hunt, a reminder or a prep note. Screens need none."""
    match item:
        case Item(PassedReminder(reminder=number), [lead, text]):
            return item._replace(cells=[f"Reminder {number}: {plain(lead)}", text])
        case Item(Hunt(id=number, live=True), [lead, text]):
            return item._replace(cells=[f"Hunt {number}: {plain(lead)}", text])
        case Item(Due() as due, ["Scheduled", text]):
            return item._replace(cells=[f"Scheduled item {due.item.id}", text])
        case Item(Note(id=number, prep=True), [_, text]):
            return item._replace(cells=[f"Prep note {number}", text])
    return item


def briefing_lines(briefing: Briefing) -> list[Line]:
    """Return the parts one below another, for a command to print."""
    lines: list[Line] = []
    for part in briefing_parts(briefing):
        shown = part.items[: briefing.most_rows] if part.column != "full" else part.items
        left_out = part.total - len(shown)
        lines += ["", [title(part.heading), muted(f"  and {left_out:,} more" if left_out > 0 else "")]]
        is_story = part.rest == "Journal"
        lines += part._replace(items=list(shown if is_story else map(_numbered, shown))).listing.lines()
    return lines
