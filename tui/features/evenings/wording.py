"""The list of evenings, an evening's page, and what a table is told as it sits down."""

from rules.base.text import first_few
from rules.chase.outcome import hunters_text, result_text, where_text
from rules.derived.order import entry_number
from rules.play.previously import Outing, Previously
from rules.players.projection import Projection
from rules.players.view import Passage
from rules.records.chase import Chase
from rules.records.story import Evening
from rules.records.travel import Journey
from rules.records.world import Party
from rules.search.outcome import hunt_text
from rules.state.active_group import Group, playing_group
from rules.state.campaign import World
from rules.state.earlier import world_on
from rules.state.turn import Past
from rules.story.deeds import Deed, join_ticks
from rules.story.links import Links
from rules.story.selection import deeds_of_evening, is_plain_note, last_played
from rules.world import places
from rules.world.evenings import EveningSpan, evening_spans, find_evening
from rules.world.notes import pinned_to, waiting_prep
from saves.local_time import local_date
from tui.features.search.wording import state_text
from tui.features.travel.wording import goal_text, journey_state
from tui.text.advances import behind_text, deed_lines, party_names
from tui.text.lines import Line, Span, key_values, muted, section, spans, title
from tui.text.listing import Listing
from tui.text.notes import note_lines
from tui.text.phrases import day_text
from tui.text.story import dated_deeds, text_lines

_LAST_TIME = 8  # deeds
_MOST = 300  # lines in one part of an evening's page


def evening_name(evening: Evening) -> str:
    return f"Evening {evening.id}" + (f": {evening.title}" if evening.title else "")


def real_date(past: Past, evening: Evening) -> str:
    return local_date(past.entry(entry_number(past.index().order(evening))))


def evening_parties(world: World, evening: Evening) -> list[Party]:
    """Return those who were at the table. If that was everyone, it is the parties of that day."""
    if evening.parties:
        return [world.require(Party, party) for party in evening.parties]
    return [party for party in world.active(Party) if not party.rival]


def spans_until(world: World) -> list[EveningSpan]:
    """Return the evenings that had begun by the campaign's day."""
    return [span for span in evening_spans(world) if span.evening.day <= world.day]


def evening_listing(world: World, past: Past) -> Listing:
    """Return the evenings, newest first, and then any that are struck out."""
    last_days = {span.evening.id: span.last_day(world) for span in spans_until(world)}
    links = Links(world)
    evenings = [each for each in world.index().every(Evening) if each.day <= world.day]

    def cells(evening: Evening) -> list[Line]:
        days = muted("struck out") if evening.retired else f"{evening.day}-{last_days[evening.id]}"
        who = muted(f"  {party_names(world, evening.parties)}")
        return [str(evening.id), real_date(past, evening), days, [links.as_read(evening.title, evening), who]]

    return Listing(
        (">Evening", "Played", "Days", "Title"),
        sorted(evenings, key=lambda each: (each.retired, -each.id)),
        cells,
        "No evening has begun yet.",
    )


def _recap_lines(world: World, past: Past, span: EveningSpan) -> list[Line]:
    """Return each party's recap. Parties that would read the same share one."""
    readers: dict[tuple[Passage, ...], list[str]] = {}
    for party in evening_parties(world, span.evening):
        if passages := Projection(world, past, party.id).recap_of(span).story.passages:
            readers.setdefault(passages, []).append(party.name)
    lines: list[Line] = []
    for passages, names in readers.items():
        told = key_values(*((world.almanac.short(each.day.number), each.text) for each in passages[:_MOST]))
        lines += section(f"Recap for {first_few(names)}", told)
    return lines


def evening_lines(world: World, evening: Evening, past: Past | None) -> list[Line]:
    """Return an evening's detail page: what happened, its notes and its recaps."""
    heading = title(evening_name(evening))
    if evening.retired:
        return [heading, muted("Struck out. What was played in it belongs to the evening before.")]
    if past is None:
        return [heading]
    span = find_evening(world, evening.id)
    deeds = deeds_of_evening(world, span)
    about = key_values(
        ("Played", real_date(past, evening)),
        ("Parties", party_names(world, evening.parties)),
        ("From", day_text(world, evening.day)),
        ("To", day_text(world, span.last_day(world))),
    )
    events = dated_deeds(world, join_ticks(deed for deed in deeds if not is_plain_note(deed.record))[:_MOST])
    notes = text_lines(world, [deed.record for deed in deeds if is_plain_note(deed.record)][::-1], _MOST)
    return [
        heading,
        *about,
        *section("What happened", events),
        *section("Notes", notes),
        *(_recap_lines(world, past, span) if world.moment.day >= span.last_day(world.now) else ()),
    ]


def under_way_line(world: World, record: Outing) -> Line:
    """Return one line on an unfinished hunt, chase or journey."""
    if isinstance(record, Journey):
        going = f"{world.require(Party, record.party).name} to {goal_text(world, record)}: "
        return [going, *spans(journey_state(world, record))]
    if isinstance(record, Chase):
        return world.render(f"{hunters_text(record)} in a chase{where_text(record)}: {result_text(record)}")
    return [f"{world.render(hunt_text(record))}: ", *spans(state_text(world, record))]


def _last_time(world: World, group: Group) -> tuple[str, list[Deed]]:
    """Return the name of a group's last evening, and its last notable deeds."""
    played = last_played(world_on(world, group.day), group.parties)
    if played is None:
        return "", []
    span, deeds = played
    notable = join_ticks([deed for deed in deeds if not deed.minor] or deeds)
    return Links(world).as_read(evening_name(span.evening), span.evening), notable[-_LAST_TIME:]


def previously_lines(world: World, told: Previously) -> list[Line]:
    """Return the summary of where a group left off, and what has changed near it since."""
    parties, day = told.group
    if not parties:
        return [muted("No party stands on the world's day. Name who is at the table.")]
    behind = behind_text(world, day)
    where = key_values(
        *(
            (
                world.require(Party, party).name,
                places.place_text(world, place) or muted("not placed yet"),
            )
            for party, place in told.places.items()
        )
    )
    pinned = {note.id: note for party in parties for note in pinned_to(world, world.require(Party, party))}
    evening, last_time = _last_time(world, told.group)
    changed = [deed for deed in told.changes if deed.day <= day and deed not in last_time]
    ahead = [deed for deed in told.changes if deed.day > day]
    return [
        [
            title(party_names(world, parties)),
            f", {day_text(world, day)}",
            Span(behind and f", {behind}", "warn"),
        ],
        *section(evening, dated_deeds(world, last_time)),
        *section("Where they are", where),
        *section("Under way", [under_way_line(world, record) for record in told.under_way]),
        *section("Their last deeds", [] if last_time else deed_lines(world, told.last_deeds)),
        *section("Prep", text_lines(world, [*waiting_prep(world)][::-1])),
        *section("Pinned", note_lines(world, pinned.values())),
        *section("Changed near them since", deed_lines(world, changed)),
        *section("Near them, and still to come", deed_lines(world, ahead)),
    ]


def opens_with_previously(world: World, is_for_named_parties: bool) -> bool:
    """Tell whether the evening that has just begun is worth a summary of where its group left off."""
    if is_for_named_parties or world.any_party_behind:
        return True
    return last_played(world, playing_group(world).parties) is not None
