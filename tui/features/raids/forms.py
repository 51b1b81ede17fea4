"""Forms for raids and sieges."""

from rules.base.refusal import Refusal
from rules.base.text import name_order
from rules.play import raids
from rules.play.raids import RaidRequest
from rules.records.scales import RaidKind
from rules.records.world import Party, Raid, Region
from rules.state.turn import Turn
from saves.store.ledger import Done
from tui.features.raids.wording import penalty_end_text
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.form_defaults import default_region_name
from tui.shell.pickers import MANY, WHEN, day_field, pick, selected_name, several
from tui.shell.state import UiState
from tui.text.groups import party_names
from tui.text.lines import Line, title
from tui.text.phrases import day_text


def show_first_doubt(ui: UiState, done: Done[Raid]) -> None:
    from tui.features.doubts.feature import rule_on

    if done.doubts:
        rule_on(ui, done.doubts[0])


def _telling_fields(ui: UiState, old: Raid | None) -> list[Field]:
    if old is None:
        hint = "A party that stands there that day reads of it in its recap."
        return [Field("tell", "Tell those there", True, "tick", hint=hint, extra=True)]
    names = [ui.campaign.require(Party, party).name for party in old.told]
    hint = f"They read of it in their recaps. {MANY}"
    return [several(ui, Party, "told", "Told to", names, hint=hint, blank="no party", extra=True)]


def raid_form(ui: UiState, old: Raid | None = None) -> None:
    def act(turn: Turn, v: Values) -> Raid:
        changes = v.changes(old)
        request = RaidRequest(
            region=changes.text("region"),
            kind=changes.text("kind"),
            on=changes.text("on"),
            until=changes.text("until"),
            notes=changes.text("notes"),
            public=changes.ticked("public"),
        )
        if old:
            return raids.edit_raid(turn, old.id, request._replace(told=changes.listed("told")))
        raid = raids.add_raid(turn, request)
        return raids.tell_witnesses(turn, raid) if v.ticked("tell") else raid

    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(act, values)
        raid, affects = done.value, done.doubts
        lines: list[Line] = [
            title(f"On {day_text(ui.campaign, raid.day)}"),
            f"-1 to Saves there until {penalty_end_text(ui.campaign, raid)}.",
        ]
        if raid.told and not raid.public:
            lines.append(f"{party_names(ui.campaign, raid.told)} will read of it, without your notes.")
        if affects:
            lines += ["", title("It affects these Saves:")]
            lines += [ui.campaign.render(each.text) for each in affects[:20]]
        return lines

    region = default_region_name(ui)
    day = min(ui.chosen_day, ui.campaign.day) if ui.page.picks_day else None
    if old:
        region = ui.campaign.require(Region, old.region).name
        day = old.day
    lifted = old.until if old and old.kind is RaidKind.BESIEGED else None
    fields = [
        pick(ui, Region, region),
        Field(
            "kind",
            "Kind",
            old.kind if old else "",
            "pick",
            [kind.value for kind in RaidKind],
            "A siege counts until it is lifted, and for a month more.",
        ),
        day_field(ui, day),
        Field(
            "until",
            "Siege ended",
            "" if lifted is None else ui.campaign.almanac.short(lifted),
            blank="not yet",
            hint=f"For a siege. {WHEN}",
            extra=True,
        ),
        Field(
            "public",
            "Public",
            bool(old and old.public),
            "tick",
            hint="Every party hears where and when, but never your notes.",
            extra=True,
        ),
        *_telling_fields(ui, old),
        Field("notes", "Notes", old.notes if old else "", blank="none", hint="For you alone.", extra=True),
    ]
    ui.ask(
        Form(
            "Amend a raid" if old else "Record a raid",
            fields,
            lambda v: show_first_doubt(ui, ui.do(act, v)),
            "Record",
            preview=preview,
            slow=True,
            about=[old],
        )
    )


def lift_form(ui: UiState) -> None:
    running = (raid for raid in ui.campaign.all(Raid) if raid.until is None and not raid.retired)
    besieged = sorted((ui.campaign.require(Region, raid.region).name for raid in running), key=name_order)
    if not besieged:
        raise Refusal("No region is under siege. A raid fades by itself.")
    held = selected_name(ui, Region)
    fields = [Field("region", "Region", held if held in besieged else "", "pick", besieged), day_field(ui)]
    ui.ask(
        Form(
            "Lift a siege",
            fields,
            lambda v: show_first_doubt(ui, ui.do(raids.lift_siege, v["region"], v["on"])),
            "Lift",
        )
    )
