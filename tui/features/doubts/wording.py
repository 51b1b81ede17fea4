"""Listings and descriptions of doubts."""

from rules.records.chase import Chase
from rules.records.doubts import Cause, Doubt
from rules.records.populations import PopulationFact
from rules.records.search import Hunt, Save
from rules.search.outcome import dice_text, learned_text
from rules.search.rejudging import revised_save
from rules.state.campaign import World
from rules.state.turn import Past
from rules.world.conflicts import doubt_subject
from tui.cli.json_output import Json, fields_of
from tui.text.lines import Line, key_values, title

_CHANGES = {
    Cause.PLACE: "they were elsewhere",
    Cause.ROUTE: "its length would differ",
    Cause.GONE: "nothing was there to find",
    Cause.ALIVE: "there was one to find",
    Cause.ENCOUNTER: "what they met was gone",
    Cause.SHORT: "fewer were there to take",
    Cause.UNHELD: "fewer were held",
    Cause.DAYS: "it would take other days",
    Cause.REASON: "it would have failed for another reason",
    Cause.SHEET: "it would have been rolled otherwise",
}


def _saves(world: World, doubt: Doubt) -> tuple[Save, Save] | None:
    """Return the Save in doubt as it was rolled and as it would be revised, if the doubt is about one."""
    hunt = world.index().get(Hunt, doubt.number_of(Hunt))
    if hunt is None or doubt.part >= len(hunt.saves):
        return None
    return hunt.saves[doubt.part], revised_save(world, hunt, doubt)


def doubt_json(world: World, doubt: Doubt) -> Json:
    """Return a doubt as JSON. `kind` and `number` name its subject, as does `hunt`, `chase` or `record`."""
    saves = _saves(world, doubt)
    return fields_of(doubt, "id kind number cause") | {
        "text": world.render(doubt.text),
        "hunt": doubt.number_of(Hunt) or None,
        "chase": doubt.number_of(Chase) or None,
        "record": doubt.number_of(PopulationFact) or None,
        "save": doubt.part + 1 if saves else None,
        "was": saves[0].band if saves else None,
        "now": saves[1].band if saves else None,
    }


def change_text(world: World, doubt: Doubt) -> str:
    """Return in a few words what revising a doubt would change."""
    if doubt.cause in _CHANGES or not (saves := _saves(world, doubt)):
        return _CHANGES.get(doubt.cause, "it no longer fits")
    was, now = (save.band for save in saves)
    return f"{was} either way" if was is now else f"{was} would be {now}"


def doubt_text(world: World, doubt: Doubt) -> str:
    return f"{doubt_subject(doubt).capitalize()}, {change_text(world, doubt)}. {world.render(doubt.text)}"


def doubt_lines(world: World, doubt: Doubt, past: Past | None) -> list[Line]:
    """Return a doubt's reason and, for a Save, its result as rolled and as revised."""

    def told(save: Save) -> Line:
        return [title(dice_text(save)), f". {world.render(learned_text(save))}"]

    lines: list[Line] = [f"{world.render(doubt.text)}."]
    if doubt.cause in (Cause.SHORT, Cause.DAYS, Cause.ENCOUNTER) or not (saves := _saves(world, doubt)):
        return lines
    return [*lines, "", *key_values(("As rolled", told(saves[0])), ("Revised", told(saves[1])))]
