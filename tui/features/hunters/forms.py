"""Forms for hunters."""

from collections.abc import Callable

from rules.chase import hunters
from rules.chase.hunters import HunterRequest
from rules.chase.weapons import ARROWS, WEAPONS
from rules.records.chase import SKILLS, TRAITS, Hunter
from rules.records.world import Creature, Party
from rules.state.turn import Turn
from saves.cells import joined, split
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.correcting import do_or_warn
from tui.shell.form_defaults import chosen_party_name
from tui.shell.pickers import MANY_HINT, edit_day_fields, name_field, pick, pick_many, unused_name
from tui.shell.state import UiState


def _save(ui: UiState, old: Hunter | None, request: HunterRequest, then: Callable[[Hunter], object]) -> None:
    def act(turn: Turn) -> Hunter:
        return hunters.edit_hunter(turn, old.name, request) if old else hunters.add_hunter(turn, request)

    do_or_warn(ui, act, lambda done: then(done.value))


def _specialist_fields(ui: UiState, old: Hunter | None, extra: bool = False) -> list[Field]:
    hint = f"Creatures that they have a hunting Fact about: +1 for their party. {MANY_HINT}"
    harpy = bool(old and old.harpy)
    return [
        pick_many(ui, Creature, "facts", "Facts about", old.facts if old else (), hint=hint, extra=extra),
        checkbox("harpy", "Harpy", "They scout: +1 for their party.", harpy, extra=extra),
    ]


def member_form(ui: UiState, old: Hunter | None = None) -> None:
    """Add or edit a hunter as a member of a party, with no chase statistics."""

    def submit(v: Values) -> None:
        request = v.changes(old).request(HunterRequest)
        _save(ui, old, request, lambda new: hunter_form(ui, new) if v.checked("statistics") else None)

    party = old.party if old else chosen_party_name(ui)
    fields = [
        name_field(old, check=unused_name(ui, Hunter, old)),
        pick(ui, Party, party, blank="none", hint="Its size stays as it is."),
        *_specialist_fields(ui, old),
        checkbox("statistics", "Statistics", "Go on to their sheet for the chase."),
        *edit_day_fields(ui, old),
    ]
    ui.ask(Form("Edit member" if old else "Add a member", fields, submit, about=[old]))


def edit_form(ui: UiState, old: Hunter) -> None:
    """Open a hunter's full sheet, or the short member form if they have no chase statistics."""
    if hunters.has_statistics(old):
        hunter_form(ui, old)
    else:
        member_form(ui, old)


def membership_form(ui: UiState) -> None:
    """Edit the membership of the hunter under the cursor, or else add a member."""
    member_form(ui, ui.subject if isinstance(ui.subject, Hunter) and not ui.subject.retired else None)


def hunter_form(ui: UiState, old: Hunter | None = None) -> None:
    """Open the form that adds a hunter with chase statistics, or edits `old`."""

    def submit(v: Values) -> None:
        changes = v.changes(old)
        ranks = [f"{key}={v[key]}" for key in hunters.UNTRAINED if key in changes.keys]
        bonuses = changes.listed("bonuses")
        if bonuses is not None:
            bonuses = [*(f"{key}=0" for key in now.bonuses), *bonuses]
        request = changes.request(HunterRequest, ranks=ranks, bonuses=bonuses)
        _save(ui, old, request, lambda new: ui.pages.show("Hunters", new))

    now = old or Hunter(id=0, name="", ranks=hunters.UNTRAINED)
    fields = [
        name_field(old, check=unused_name(ui, Hunter, old)),
        *(
            Field(key, key.capitalize(), now.ranks[key], hint="A trait, 1 to 10.", between=(1, 10))
            for key in TRAITS
        ),
        *(
            Field(
                key,
                key.capitalize().replace("-", " "),
                now.ranks[key],
                hint="A skill, 0 to 10.",
                between=(0, 10),
            )
            for key in SKILLS
        ),
        Field(
            "emphases",
            "Emphases",
            joined(now.emphases),
            "many",
            [*SKILLS, *WEAPONS],
            "Skills or weapons with which 1s are rerolled.",
            "none",
        ),
        Field(
            "weapon",
            "Weapons",
            joined(now.carried),
            "many",
            list(WEAPONS),
            "All that they carry. Odds and defaults keep to these.",
            "any",
        ),
        Field(
            "bonuses",
            "Bonuses",
            hunters.bonuses_text(now),
            hint="Standing ones, for a skill or for damage, as in hunting +1k0; damage +2.",
            blank="none",
            extra=True,
            check=lambda text: hunters.read_bonuses({}, split(text)),
        ),
        Field("arrow", "Arrow", now.arrow, "pick", list(ARROWS), "The usual one.", extra=True),
        pick(ui, Party, now.party, blank="none", hint="Whose recaps hold these chases."),
        Field("wounds", "Wounds", now.wounds, hint="The penalty added to every TN.", extra=True),
        Field(
            "glory",
            "Glory",
            hunters.glory_text(now.glory),
            hint="A rank such as 1.2, or points such as 12.",
            extra=True,
        ),
    ]
    if old:
        left = old.void_left(hunters.day_of(ui.world, old))
        fields.append(Field("void_left", "Void left", left, hint="Points left today.", extra=True))
    if any(hunter.is_specialist for hunter in ui.world.all(Hunter)):
        fields += _specialist_fields(ui, old, extra=True)
    fields += edit_day_fields(ui, old)
    ui.ask(Form("Edit hunter" if old else "Add a hunter", fields, submit, about=[old]))
