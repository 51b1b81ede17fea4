"""Making a clock, and ticking it."""

from rules.base import limits
from rules.base.refusal import Refusal
from rules.records.schedule import Tick
from rules.records.story import Topic
from rules.schedule.clocks import TICKS, TickRequest, amend_tick, tick_clock
from rules.state.campaign import World
from rules.state.turn import Past, Turn
from rules.story.topics import TopicRequest, add_topic, edit_topic
from rules.world.scheduled import clock_driver
from tui.features.schedule.forms import chance_field, repeat_field
from tui.kit.dialogs import Chooser
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.actions import Action
from tui.shell.correcting import toggle_struck
from tui.shell.feature import Feature, Kind
from tui.shell.pickers import day_field, selected_name
from tui.shell.state import UiState
from tui.text.chart import clock_spans
from tui.text.lines import Line, key_values, signed, title
from tui.text.listing import Listing
from tui.text.phrases import day_text

_USUAL_SEGMENTS = 6


def clock_form(ui: UiState) -> None:
    """Open the form for the clock of the topic under the cursor, or for a new clock on any topic."""

    def act(turn: Turn, v: Values) -> None:
        changes = v.changes(old if old and old.segments else None)
        request, filled = changes.request(TopicRequest), changes.number("filled")
        topic = old or turn.campaign.lookup(Topic, v["topic"])
        if topic is None:
            add_topic(turn, request._replace(name=v["topic"]))
            return
        if request != TopicRequest():
            edit_topic(turn, topic.name, request)
        if filled is not None and (by := filled - turn.world.require(Topic, topic.id).filled):
            tick_clock(turn, topic.name, by)

    old = ui.world.find(Topic, selected_name(ui, Topic))
    driver = clock_driver(ui.world, old.id) if old else None
    segments = (old and old.segments) or _USUAL_SEGMENTS
    hint = f"2 to {limits.CLOCK_SEGMENTS}, or 0 for no clock."
    ticks = repeat_field(ui, driver)
    ticks.label, ticks.blank = "Ticks", "by hand"
    fields = [Field("clock", "Segments", segments, hint=hint), ticks, chance_field(driver)]
    if old is None:
        fields.insert(
            0, Field("topic", "Topic", "", "open", ui.names(Topic), "What it counts down to.", new="topic")
        )
    elif old.segments:
        hint = "A lower number winds it back."
        fields.insert(0, Field("filled", "Filled", old.filled, hint=hint, between=(0, limits.CLOCK_SEGMENTS)))
    ui.ask(
        Form(
            f"Clock of {old.name}" if old else "Add a clock",
            fields,
            lambda v: ui.do(act, v),
            about=[old, driver],
        )
    )


def _tick(ui: UiState) -> None:
    """Tick the clock under the cursor, or the only one, or else ask which. With none, offer to add one."""

    def tick(topic: Topic) -> None:
        if topic.is_full:
            raise Refusal(f"The clock of {topic.name} is full. Close the topic, or wind it back with :clock.")
        ui.do(tick_clock, topic.name)

    clocks = [topic for topic in ui.world.active(Topic) if topic.segments and not topic.closed]
    if isinstance(ui.subject, Topic) and ui.subject.segments:
        tick(ui.subject)
    elif isinstance(ui.subject, Topic) or not clocks:
        clock_form(ui)
    elif len(clocks) == 1:
        tick(clocks[0])
    else:
        listing = Listing(("Topic", "Clock"), clocks, lambda topic: (topic.name, clock_spans(topic)), "")
        ui.open(Chooser(ui, "Which clock?", listing, tick, "tick", about=clocks))


def _tick_form(ui: UiState, old: Tick) -> None:
    def submit(v: Values) -> None:
        ui.do(amend_tick, old.id, v.changes(old).request(TickRequest))

    fields = [
        Field("by", "Segments", old.by, hint="A negative number winds it back."),
        day_field(ui, old.day),
    ]
    ui.ask(Form("Amend a tick", fields, submit, "Amend", about=[old]))


def _tick_lines(world: World, tick: Tick, past: Past | None) -> list[Line]:
    heading = title(f"Tick {tick.id}: {world.require(Topic, tick.topic).name}")
    return [heading, *key_values(("On", day_text(world, tick.day)), ("By", signed(tick.by)))]


def _is_on_clock(ui: UiState) -> bool:
    return isinstance(ui.subject, Topic) and ui.subject.segments > 0


FEATURE = Feature(
    actions=[
        Action(
            "clock",
            "Clock: add one, change it or wind it back",
            clock_form,
            on=(Topic,),
            words="countdown front untick",
        ),
        Action("tick", "Tick a clock", _tick, on=(Topic,), listed=_is_on_clock),
    ],
    kinds=[Kind(Tick, _tick_lines, _tick_form, toggle_struck(TICKS))],
)
