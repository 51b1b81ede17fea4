"""The form that previews a post to the players, and copies it or writes it to a file."""

from dataclasses import replace

from rules.base.refusal import Refusal
from rules.base.text import choose
from rules.chase.outcome import hunters_text
from rules.chase.standings import chases_of
from rules.records.chase import Chase, Event
from rules.state.history import require_not_struck
from saves.exports.chat import in_one_text
from saves.exports.documents import standings_text
from saves.exports.event_post import Post
from tui.features.chase.starting import default_event
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.output import TO_FILE, copy_in_parts, copy_or_write
from tui.shell.state import UiState
from tui.text.lines import Line

_FORMATS = {"chat Markdown": "md", "BBCode": "bbcode", "plain text": "plain", "standings table": "table"}
_WHOLE = "the whole event"


def _subjects(ui: UiState) -> dict[str, Event | Chase]:
    """Return what can be posted, likeliest first: the selected chase, the event, then the other chases."""
    world, chosen = ui.world, ui.subject
    if isinstance(chosen, Chase):
        chases = [require_not_struck(world, Chase, chosen.id)]
        event = world.require(Event, chosen.event) if chosen.event else None
    else:
        chases, event = [], default_event(ui)

    def label(chase: Chase) -> str:
        return f"{world.render(hunters_text(chase))} (chase {chase.id})"

    subjects: dict[str, Event | Chase] = {label(chase): chase for chase in chases}
    if event:
        subjects[_WHOLE] = event
    others = chases_of(ui.world, event) if event else world.all(Chase)
    for chase in sorted(others, key=lambda chase: (not chase.in_progress, -chase.id)):
        subjects[label(chase)] = chase
    if not subjects:
        raise Refusal("There is nothing to post. Choose an event or a chase in the Chase section.")
    return subjects


def _parts(ui: UiState, subject: Event | Chase, form: str, rolls: bool) -> list[str]:
    world = ui.world
    if isinstance(subject, Event) and form == "table":
        return [standings_text(world, subject)]
    if form == "table":
        raise Refusal("Only a whole event has a table of standings. Choose another format.")
    post = Post(world, form, rolls)
    if isinstance(subject, Event):
        return post.of_event(subject)
    return post.of_chase(require_not_struck(world, Chase, subject.id))


def post_form(ui: UiState) -> None:
    """Open the form that copies a post, one chat message at a time, or writes it to a file."""

    def parts_of(v: Values) -> list[str]:
        subject, form = choose("group", v["subject"], subjects), choose("format", v["format"], _FORMATS)
        return _parts(ui, subject, form, v.checked("rolls"))

    def preview(v: Values) -> list[Line]:
        return [*in_one_text(parts_of(v)).splitlines()]

    def submit(v: Values) -> None:
        def write(file: str, force: bool) -> None:
            copy_or_write(ui, "The post was", in_one_text(parts), file, force, public=True)

        parts = parts_of(v)
        if file := v.maybe("file"):
            write(file, v.checked("force"))
        else:
            copy_in_parts(ui, "The post", parts, write)

    subjects = _subjects(ui)
    fields = [
        Field("subject", "Post", "", "pick", list(subjects), "The event, or one group."),
        Field("format", "Format", "", "pick", list(_FORMATS), extra=True),
        checkbox("rolls", "Rolls", "Every roll, in full.", True),
        *(replace(field, extra=True) for field in TO_FILE),
    ]
    ui.ask(Form("Post to the players", fields, submit, "Copy or write", preview=preview, left=28))
