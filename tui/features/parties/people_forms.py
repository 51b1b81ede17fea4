"""Forms for a party's gains and losses of people, and for its bait."""

from collections.abc import Sequence

from rules.base import limits
from rules.base.refusal import Refusal, parse_int
from rules.corrections.party_changes import ChangeRequest
from rules.play.party_changes import gain_or_lose
from rules.records.chase import Hunter
from rules.records.groups import ChangeKind, PartyChange
from rules.records.world import Creature, Party
from rules.state.turn import Turn
from rules.world.bait import wanting
from rules.world.members import members
from saves.cells import joined
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.correcting import do_or_warn
from tui.shell.form_defaults import chosen_party_name
from tui.shell.pickers import MANY_HINT, day_field, pick
from tui.shell.state import UiState
from tui.text.phrases import record_names


def is_signed(text: str) -> bool:
    return text.strip().startswith(("+", "-", "−"))


def change_size(turn: Turn, party: str, typed: str, request: ChangeRequest) -> PartyChange:
    """Record a gain or a loss as a form takes it: +2 or -3."""
    people = parse_int(typed.replace(",", ""), "People")
    if not is_signed(typed):
        raise Refusal(f"The number needs a sign: -{people} is a loss, and +{people} is a gain.", field="size")
    kind = ChangeKind.GAIN if people > 0 else ChangeKind.LOSS
    return gain_or_lose(turn, party, kind, request._replace(size=abs(people)))


def why_field(text: str = "") -> Field:
    return Field("why", "Why", text, blank="no reason", hint="Players will read this in their recap.")


def people_form(ui: UiState) -> None:
    """Open the form that records people joining or leaving a party."""

    def submit(v: Values) -> None:
        request = ChangeRequest(on=v.maybe("on"), why=v["why"], hunters=v.listed("hunters") or None)
        do_or_warn(ui, lambda turn: change_size(turn, v["party"], v["size"], request))

    def member_names(v: Values) -> list[str]:
        party = ui.world.find(Party, v["party"])
        return [each.name for each in members(ui.world, party.id)] if party else []

    party, most = chosen_party_name(ui), limits.PARTY_SIZE
    fields = [
        pick(ui, Party, party),
        Field("size", "People", hint="-3 is a loss, and +2 is a gain.", between=(-most, most)),
        why_field(),
    ]
    if any(hunter.party for hunter in ui.world.active(Hunter)):
        hint = f"Members who are among the lost, and take their Facts along. {MANY_HINT}"
        fields.append(Field("hunters", "Who", "", "many", member_names, hint, "nobody named", extra=True))
    fields.append(day_field(ui, blank="their day", extra=True))
    ui.ask(Form("Gain or lose people", fields, submit, "Record", start="size" if party else ""))


def bait_field(ui: UiState, creatures: Sequence[int], hint: str) -> Field:
    """Return a field for baits, each named by its creature or by what that wants."""
    world = ui.world
    wants = [creature.wants for creature in world.active(Creature) if creature.wants]

    def remark(choice: str) -> str:
        if creature := world.find(Creature, choice):
            return creature.wants
        return f"for {', '.join(each.name for each in wanting(world, choice))}"

    names = joined(record_names(world, Creature, creatures))
    choices = list(dict.fromkeys([*ui.names(Creature), *wants]))
    return Field("bait", "Bait for", names, "many", choices, f"{hint} {MANY_HINT}", "none", remark=remark)


def use_bait_form(ui: UiState) -> None:
    """Open the form that records a party's bait as used up."""

    def submit(v: Values) -> None:
        request = ChangeRequest(on=v.maybe("on"), bait=[carried(v).get(v["bait"], v["bait"])])
        do_or_warn(ui, lambda turn: gain_or_lose(turn, v["party"], ChangeKind.BAIT_USED, request))

    def carried(v: Values) -> dict[str, str]:
        """Return the creature for each bait of the party, by how the list shows that."""
        party = ui.world.find(Party, v["party"])
        creatures = [ui.world.require(Creature, each) for each in party.bait] if party else []
        return {f"{each.name}: {each.wants}" if each.wants else each.name: each.name for each in creatures}

    carriers = [party.name for party in ui.world.active(Party) if party.bait]
    if not carriers:
        raise Refusal("No party carries bait. Edit a party to give it some.")
    party = chosen_party_name(ui) if chosen_party_name(ui) in carriers else ""
    fields = [
        pick(ui, Party, party, choices=carriers),
        Field("bait", "Bait for", "", "pick", lambda v: list(carried(v)), "It no longer counts for a Save."),
        day_field(ui, blank="their day", extra=True),
    ]
    ui.ask(Form("Bait is used up", fields, submit, "Record", start="bait" if party else ""))
