"""Forms for raids and sieges."""

from typing import Any

from rules.base.refusal import Refusal
from rules.base.text import name_order
from rules.map.atlas import Atlas, Spot
from rules.play import raids
from rules.play.raids import RaidRequest
from rules.records.schedule import RaidKind
from rules.records.story import Topic
from rules.records.world import Party, Raid, Region, Reminder
from rules.state.turn import Turn
from rules.world.places import map_in_use
from rules.world.scheduled import next_of_each, raider_text
from saves.store.ledger import Done
from tui.features.doubts.feature import ask_about_doubts
from tui.features.raids.wording import hex_label, penalty_end_text
from tui.features.schedule.forms import DAY_OR_LATER, has_date, schedule_button, timing_fields, typed_timing
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.form_defaults import default_region_name
from tui.shell.pickers import DAY_HINT, MANY_HINT, day_field, pick, pick_many, selected_name
from tui.shell.state import UiState
from tui.text.advances import party_names
from tui.text.lines import Line, title
from tui.text.phrases import day_text, record_names


def show_first_doubt(ui: UiState, done: Done[Any]) -> None:
    """Ask about the doubts that an action raised, if any."""
    if done.doubts:
        ask_about_doubts(ui, done.doubts[0])


def _telling_fields(ui: UiState, old: Raid | None) -> list[Field]:
    if old is None:
        hint = "A party that stands there that day reads of it in its recap."
        return [checkbox("tell", "Tell those there", hint, True)]
    hint = f"They read of it in their recaps. {MANY_HINT}"
    return [pick_many(ui, Party, "told", "Told to", old.told, hint=hint, blank="no party", extra=True)]


def _raider_fields(ui: UiState, old: Raid | None) -> list[Field]:
    """Return the fields for who made a raid and where, given rivals or topics, and a map in use."""
    world, spot, fields = ui.world, ui.subject if isinstance(ui.subject, Spot) else None, []
    rivals = [party.name for party in world.active(Party) if party.rival]
    by = world.render(raider_text(old.by)) if old else ""
    if old is None and isinstance(ui.subject, Party | Topic) and ui.page.prefills:
        by = ui.subject.name if isinstance(ui.subject, Topic) or ui.subject.rival else ""
    at = hex_label(world, old) if old else ""
    if old is None and spot and (name := selected_name(ui, Party)) in rivals:
        by, at = name, Atlas(world).label(spot.hex)
    if by or rivals or ui.names(Topic):
        names = list(dict.fromkeys([*rivals, *ui.names(Topic), *ui.names(Party)]))
        hint = "A party or a topic. Players are not told."
        fields.append(Field("by", "By", by, "pick", names, hint, "nobody named", extra=True))
    if spot or map_in_use(world):
        fields.append(
            Field("at", "At hex", at, blank="anywhere there", hint="Its label or name.", extra=True)
        )
    return fields


def raid_form(ui: UiState, old: Raid | None = None) -> None:
    """Open the form that records or schedules a raid, or amends `old`. It previews the Saves affected."""

    def act(turn: Turn, v: Values) -> Raid | Reminder:
        request = v.changes(old).request(RaidRequest)
        if old:
            return raids.edit_raid(turn, old.id, request)
        request = request._replace(
            tell_witnesses=v.checked("tell"), other_regions=v.listed("others"), timing=typed_timing(v)
        )
        return raids.add_raid(turn, request)

    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(act, values)
        raid, affects = done.value, done.doubts
        if isinstance(raid, Reminder):
            return [title(f"On {day_text(ui.world, raid.day)}"), f"{done.text}."]
        lines: list[Line] = [
            title(f"On {day_text(ui.world, raid.day)}"),
            f"-1 to Saves there until {penalty_end_text(ui.world, raid)}.",
        ]
        if raid.told and not raid.public:
            lines.append(f"{party_names(ui.world, raid.told)} will read of it, without your notes.")
        if affects:
            lines += ["", title("It affects these Saves:")]
            lines += [ui.world.render(each.text) for each in affects[:20]]
        return lines

    day = ui.chosen_day if ui.page.picks_day else None
    lifted = old.until if old and old.kind is RaidKind.BESIEGED else None
    fields = [
        pick(ui, Region, old.region if old else default_region_name(ui)),
        Field(
            "kind",
            "Kind",
            old.kind if old else "",
            "pick",
            [kind.value for kind in RaidKind],
            "A siege counts until it is lifted, and for a month more.",
        ),
        day_field(ui, old.day if old else day, hint=DAY_HINT if old else DAY_OR_LATER),
        Field(
            "until",
            "Siege ended",
            "" if lifted is None else ui.world.almanac.short(lifted),
            blank="not yet",
            hint=DAY_HINT,
            shown=lambda v: v["kind"] == RaidKind.BESIEGED,
            extra=True,
        ),
        checkbox(
            "public",
            "Public",
            "Every party hears where and when, but never your notes.",
            bool(old and old.public),
        ),
        *_telling_fields(ui, old),
        Field("notes", "Notes", old.notes if old else "", blank="none", hint="For you alone.", extra=True),
        *_raider_fields(ui, old),
    ]
    if old is None:
        hint = f"A scheduled raid falls in one region, drawn from these and the first. {MANY_HINT}"
        fields += [
            *timing_fields(ui),
            pick_many(ui, Region, "others", "Or in", hint=hint, extra=True, shown=has_date),
        ]
    ui.ask(
        Form(
            "Amend a raid" if old else "Record a raid",
            fields,
            lambda v: show_first_doubt(ui, ui.do(act, v)),
            "Record" if old else schedule_button(ui, "Record"),
            preview=preview,
            slow=True,
            about=[old],
        )
    )


def lift_form(ui: UiState) -> None:
    """Open the form that ends a siege, or schedules its end."""

    def submit(v: Values) -> None:
        show_first_doubt(ui, ui.do(raids.lift_siege, v["region"], v["on"], typed_timing(v)))

    world = ui.world
    places = {raid.region for raid in world.all(Raid) if raid.until is None and not raid.retired}
    for due in next_of_each(world):
        places.update(due.regions if due.is_raid and due.move.raid_kind is RaidKind.BESIEGED else ())
    besieged = sorted((record_names(world, Region, places)), key=name_order)
    if not besieged:
        raise Refusal("No region is under siege. A raid fades by itself.")
    held = selected_name(ui, Region)
    fields = [
        Field("region", "Region", held if held in besieged else "", "pick", besieged),
        day_field(ui, hint=DAY_OR_LATER),
        *timing_fields(ui),
    ]
    ui.ask(Form("Lift a siege", fields, submit, schedule_button(ui, "Lift")))
