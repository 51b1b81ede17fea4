"""Forms for parties."""

from collections import defaultdict

from rules.base import limits
from rules.base.refusal import Refusal
from rules.corrections.party_changes import ChangeRequest, amend_change
from rules.map.atlas import Spot
from rules.play.party_changes import merge_parties, place_party, split_party
from rules.records.chase import Hunter
from rules.records.groups import ChangeKind, PartyChange
from rules.records.world import Creature, Party, Region
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.travel.lairs import set_lair
from rules.world import parties
from rules.world.inheritance import regroupings
from rules.world.parties import PartyRequest
from rules.world.places import map_in_use, place_of
from rules.world.takes import captives
from tui.features.parties.people_forms import bait_field, change_size, is_signed, why_field
from tui.features.travel.forms import place_field, place_here
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.correcting import do_or_warn
from tui.shell.pickers import (
    MANY_HINT,
    day_field,
    edit_day_fields,
    name_field,
    notes_field,
    pick,
    pick_many,
    unused_name,
)
from tui.shell.state import UiState


def party_form(ui: UiState, old: Party | None = None) -> None:
    """Open the form that adds a party, or edits `old`. A signed size records a gain or a loss."""

    def submit(v: Values) -> None:
        changes = v.changes(old)
        is_gain_or_loss = old is not None and is_signed(v["size"])
        request = changes.request(
            PartyRequest,
            size=None if is_gain_or_loss else changes.number("size"),
            pace=(v.number("pace") or 0) if "pace" in changes.keys else None,
        )

        def act(turn: Turn) -> Party:
            party = parties.edit_party(turn, old.name, request) if old else parties.add_party(turn, request)
            if is_gain_or_loss:
                edited = turn.text
                change_size(turn, party.name, v["size"], ChangeRequest(on=request.on))
                turn.say(turn.kind, ". ".join(filter(None, (turn.text, edited))))
            return party

        do_or_warn(ui, act, lambda done: ui.pages.show("Parties", done.value))

    def about(key: str, label: str, what: str) -> Field:
        chosen = getattr(old, key, ())
        return pick_many(ui, Creature, key, label, chosen, hint=f"Creatures that {what}. {MANY_HINT}")

    fields = [
        name_field(old, check=unused_name(ui, Party, old)),
        Field(
            "size",
            "Size",
            old.size if old else "",
            hint="From 10 people, a crowd helps with common game and scares off the rare."
            + (" -3 is a loss, +2 a gain." if old else ""),
            between=(-limits.PARTY_SIZE if old else 1, limits.PARTY_SIZE),
        ),
        checkbox("harpy", "Harpy scout", "A harpy scout: +1 to Saves.", bool(old and old.harpy), extra=False),
        about("facts", "Facts about", "a member has a hunting Fact about"),
        about("knows", "Local lore of", "they have local knowledge of"),
        bait_field(ui, old.bait if old else (), "Creatures, or what one wants, such as honey."),
        notes_field(old.notes if old else ""),
    ]
    hint = "You run it. It moves with the world's day, and its Saves are rolled as the days pass."
    fields.append(checkbox("rival", "Rival", hint, bool(old and old.rival)))
    if map_in_use(ui.world):
        pace = old.pace if old and old.pace else None
        fields.append(Field("pace", "Pace", pace, blank="by the ruling", hint="Miles a day.", extra=True))
        boats = bool(old and old.boats)
        fields.append(checkbox("boats", "Boats", "They can enter water.", boats))
    fields += edit_day_fields(ui, old)
    ui.ask(Form("Edit party" if old else "Add a party", fields, submit, about=[old]))


def lair_form(ui: UiState) -> None:
    """Open the form that tells a party of a lair, or has it forget one."""

    def submit(v: Values) -> None:
        ui.do(set_lair, v["party"], v["creature"], v["region"], v.checked("known"), v.maybe("at"))

    fields = [pick(ui, Party), pick(ui, Creature), pick(ui, Region)]
    if map_in_use(ui.world) or isinstance(ui.subject, Spot):
        here = place_here(ui) if isinstance(ui.subject, Spot) else ""
        hint = "A hunt for it in that region then goes there."
        fields.append(Field("at", "Hex", here, blank="none", hint=hint, extra=not here))
    fields.append(checkbox("known", "Knows it", "Uncheck to have them forget it.", True, extra=False))
    ui.ask(Form("A known lair", fields, submit))


def place_form(ui: UiState) -> None:
    """Open the form that puts a party in a region or a hex."""

    def submit(v: Values) -> None:
        do_or_warn(ui, lambda turn: place_party(turn, v["party"], v["region"], v.maybe("on")))

    if map_in_use(ui.world) or isinstance(ui.subject, Spot):
        where = place_field(ui, "region", "Place", place_here(ui))
    else:
        where = pick(ui, Region)
    fields = [pick(ui, Party), where, day_field(ui, blank="their day", extra=True)]
    is_chosen = isinstance(ui.subject, Party) and ui.page.prefills and fields[0].value
    ui.ask(Form("Place a party", fields, submit, start="region" if is_chosen else ""))


def _what_can_go(ui: UiState) -> list[Field]:
    """Return the fields for what can leave in a split, but only for things that some party has."""
    campaign = ui.ledger.campaign
    hunters: dict[str, list[str]] = defaultdict(list)
    for hunter in campaign.active(Hunter):
        if hunter.party:
            hunters[campaign.require(Party, hunter.party).name].append(hunter.name)
    held: dict[str, list[str]] = defaultdict(list)
    for each in captives(campaign):
        if each.party:
            held[each.party.name].append(each.creature.name)
    fields = []
    if any(party.harpy for party in campaign.active(Party)):
        fields.append(checkbox("harpy", "Harpy", "The scout goes with them."))
    if hunters:
        hint = f"Those who go with them. {MANY_HINT}"
        fields.append(Field("hunters", "Hunters", "", "many", lambda v: hunters[v["party"]], hint, "none"))
    if held:
        hint = f"Those that they take along. {MANY_HINT}"
        fields.append(Field("captives", "Captives", "", "many", lambda v: held[v["party"]], hint, "none"))
    return fields


def _show_resulting_party(ui: UiState, change: PartyChange) -> None:
    ui.pages.show("Parties", ui.world.require(Party, change.heir))


def split_form(ui: UiState) -> None:
    """Open the form that makes a new party from part of another."""

    def submit(v: Values) -> None:
        request = ChangeRequest(
            on=v.maybe("on"),
            size=v.needed("size"),
            harpy=v.checked("harpy"),
            hunters=v.listed("hunters"),
            captives=v.listed("captives"),
        )
        _show_resulting_party(ui, ui.do(split_party, v["party"], v["name"], request).value)

    fields = [
        pick(ui, Party),
        Field("name", "New party", hint="It has the same day, place, Facts, knowledge and lairs."),
        Field("size", "Size", hint="How many people leave.", between=(1, limits.PARTY_SIZE)),
        *_what_can_go(ui),
        day_field(ui, blank="their day", extra=True),
    ]
    ui.ask(Form("Split a party", fields, submit, "Split", start="name" if fields[0].value else ""))


def _likely_heirs(world: World, name: str) -> list[str]:
    """Return the other parties: first the one that a party split from, then those that stand with it."""
    party = world.find(Party, name)
    others = [each for each in world.active(Party) if each != party]
    if party:
        sources = {each.party for each in regroupings(world) if each.heir == party.id and not each.merged}
        day, place = world.party_day(party.id), place_of(world, party.id)

        def rank(other: Party) -> tuple[bool, bool, bool]:
            is_there = (world.party_day(other.id), place_of(world, other.id)) == (day, place)
            return other.id not in sources, other.rival != party.rival, not is_there

        others.sort(key=rank)
    return [each.name for each in others]


def merge_form(ui: UiState) -> None:
    """Open the form that joins one party to another."""

    def others(v: Values) -> list[str]:
        return _likely_heirs(ui.world, v["party"])

    def submit(v: Values) -> None:
        _show_resulting_party(ui, ui.do(merge_parties, v["party"], v["into"], v.maybe("on")).value)

    if len(ui.names(Party)) < 2:
        raise Refusal("A merge needs two parties. Add another first.")
    fields = [
        pick(ui, Party, hint="It is retired, and keeps its history."),
        pick(ui, Party, "", key="into", label="Into", choices=others, hint="It has all that both had."),
        day_field(ui, blank="their day", extra=True),
    ]
    ui.ask(
        Form(
            "Merge two parties",
            fields,
            submit,
            "Merge",
            preview=lambda v: [ui.ledger.preview(merge_parties, v["party"], v["into"], v.maybe("on")).text],
            slow=True,
        )
    )


def change_form(ui: UiState, old: PartyChange) -> None:
    """Open the form that amends a split, merge, placing, gain, loss or use of bait."""

    def submit(v: Values) -> None:
        request = v.changes(old).request(ChangeRequest, place=v.maybe("place"))
        do_or_warn(ui, lambda turn: amend_change(turn, old.id, request))

    if old.kind is ChangeKind.PLACING:
        fields = [place_field(ui, "place", "Place", "", blank="as it was")]
    elif old.bait:
        fields = [bait_field(ui, old.bait, "What was used up.")]
    elif old.people_gained:
        fields = [Field("size", "People", old.size, between=(1, limits.PARTY_SIZE)), why_field(old.why)]
        if old.kind is ChangeKind.LOSS:
            fields.append(pick_many(ui, Hunter, "hunters", "Who", old.hunters, extra=True))
    elif old.merged:
        fields = [pick(ui, Party, old.heir, key="into", label="Into")]
    else:
        fields = [
            Field("size", "Size", old.size, hint="How many people left.", between=(1, limits.PARTY_SIZE)),
            checkbox("harpy", "Harpy", "The scout went with them.", old.harpy),
            pick_many(ui, Hunter, "hunters", "Hunters", old.hunters, extra=True),
            pick_many(ui, Creature, "captives", "Captives", old.captives, extra=True),
        ]
    ui.ask(Form(f"Amend the {old.kind}", [*fields, day_field(ui, old.day)], submit, "Amend", about=[old]))
