"""Forms for supplies."""

from collections.abc import Sequence

from rules.base import limits
from rules.base.refusal import Refusal
from rules.records.supplies import Amount, SupplyChange, SupplyEffect
from rules.records.world import Party
from rules.state.turn import Turn
from rules.supplies.changes import SupplyRequest, amend_supply, record_supply, supply_change_text
from rules.supplies.levels import full_level_text, levels, yielded_supplies
from rules.world.amounts import amounts_text, parse_amounts
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.form_defaults import chosen_party_name
from tui.shell.pickers import day_field, pick
from tui.shell.state import UiState
from tui.text.lines import Line

_EFFECTS = {"+": SupplyEffect.GAIN, "-": SupplyEffect.SPENDING, "−": SupplyEffect.SPENDING}


def kept_names(ui: UiState, party: str) -> list[str]:
    """Return the names of the supplies that a party keeps."""
    record = ui.world.find(Party, party)
    return [level.name for level in levels(ui.world, record.id)] if record else []


def _use_fields(old: SupplyChange | None = None) -> list[Field]:
    each = old.use if old and old.per_person else None
    daily = old.use if old and not old.per_person else None
    most = 0, limits.COUNT
    return [
        Field(
            "each",
            "Daily, each",
            each,
            blank="as it is",
            hint="How much each person uses a day.",
            between=most,
        ),
        Field(
            "daily",
            "Daily, in all",
            daily,
            blank="as it is",
            hint="How much the whole party uses a day. 0 stops the daily use.",
            extra=True,
            between=most,
        ),
    ]


def _why_field(text: str = "") -> Field:
    return Field("why", "Why", text, blank="no reason", hint="For you alone.", extra=True)


def supply_form(ui: UiState) -> None:
    """Open the form that counts, adds to, spends or drops a party's supply."""

    def act(turn: Turn, v: Values) -> SupplyChange:
        request = SupplyRequest(v["party"], v["supply"], why=v["why"], on=v.maybe("on"))
        if v.checked("drop"):
            return record_supply(turn, SupplyEffect.DROP, request)
        if not v.maybe("amount"):
            raise Refusal("Type how much they have now. A daily use is set with a count.", field="amount")
        request = request._replace(
            amount=abs(v.needed("amount")), each=v.number("each"), daily=v.number("daily")
        )
        return record_supply(turn, _EFFECTS.get(v["amount"].strip()[:1], SupplyEffect.COUNT), request)

    def names(v: Values) -> list[str]:
        """Return what the party keeps, and then what creatures yield."""
        return list(dict.fromkeys([*kept_names(ui, v["party"]), *yielded]))

    def preview(v: Values) -> list[Line]:
        if v.maybe("supply") and (v.maybe("amount") or v.checked("drop")):
            done = ui.ledger.preview(act, v)
            return [done.text, *done.warnings]
        found = levels(ui.world, ui.world.named(Party, v["party"]).id)
        return [full_level_text(level) for level in found] or ["They keep no supplies."]

    yielded = yielded_supplies(ui.world)
    party = chosen_party_name(ui)
    kept = kept_names(ui, party)
    fields = [
        pick(ui, Party, party),
        Field(
            "supply",
            "Supply",
            kept[0] if len(kept) == 1 else "",
            "open",
            names,
            "Any name, such as rations or silver.",
            new="supply",
        ),
        Field("amount", "Amount", hint="100 sets it, +30 is a gain, and -5 is spending."),
        *_use_fields(),
        _why_field(),
        day_field(ui, blank="their day", extra=True),
        checkbox("drop", "Stop keeping", "They no longer keep this supply."),
    ]
    ui.ask(
        Form("Supplies", fields, lambda v: ui.do(act, v), preview=preview, start="supply" if party else "")
    )


def record_form(ui: UiState, old: SupplyChange) -> None:
    """Open the form that amends a supply record."""

    def submit(v: Values) -> None:
        changes = v.changes(old)
        each, daily = (v.number(key) if key in changes.keys else None for key in ("each", "daily"))
        ui.do(amend_supply, old.id, changes.request(SupplyRequest, each=each, daily=daily))

    amount = Field("amount", "Amount", old.amount, between=(0, limits.COUNT))
    fields = [
        *([] if old.effect is SupplyEffect.DROP else [amount]),
        *(_use_fields(old) if old.effect is SupplyEffect.COUNT else []),
        Field("supply", "Supply", old.supply, "open", lambda v: kept_names(ui, v["party"]), extra=True),
        pick(ui, Party, old.party, extra=True),
        _why_field(old.why),
        day_field(ui, old.day, extra=old.effect is not SupplyEffect.DROP),
    ]
    intro = [ui.world.render(supply_change_text(old))]
    ui.ask(Form("Amend the supply record", fields, submit, "Amend", intro, about=[old]))


def amounts_field(key: str, label: str, amounts: Sequence[Amount], hint: str) -> Field:
    """Return a field for amounts of supplies, such as "30 rations; 1 hides"."""
    return Field(
        key,
        label,
        amounts_text(amounts),
        hint=hint,
        blank="nothing",
        check=lambda text: parse_amounts([text]),
    )
