"""The post to the players: how an event stands, or one group's chase.

It is written from the chases as they now stand, so it holds no roll that was corrected and no chase that
was struck out. It reads no count and no note.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.base.text import and_list, choose, plural
from rules.chase.dice import added_text, called_total, pool_text
from rules.chase.outcome import animal_at
from rules.chase.quarries import QUARRIES, animal_of
from rules.chase.standings import roster, standings
from rules.records.chase import Chase, Event, Hunter, Roll, Step
from rules.records.world import Region
from rules.state.campaign import World
from saves.exports.chat import ZERO_WIDTH_SPACE, chat_markdown, in_messages, without_live_links

_NAMES_A_LINE = 400  # characters, so that any line fits a message once it is escaped

Block = list[str]  # lines that belong together


class Style(NamedTuple):
    text: Callable[[str], str]  # the GM's words, made safe
    strong: str
    in_parts: bool = False


def _for_forum(text: str) -> str:
    """Return text that is safe in BBCode, which has no escape that every forum knows."""
    return without_live_links(text).replace("[", f"[{ZERO_WIDTH_SPACE}")


STYLES = {
    "md": Style(chat_markdown, "**{}**", in_parts=True),
    "bbcode": Style(_for_forum, "[b]{}[/b]"),
    "plain": Style(str, "{}"),
}


def _ordinal(place: int) -> str:
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def _dice(roll: Roll) -> str:
    if not roll.dice:
        return f"rolled {called_total(roll)}"
    dice = sorted(roll.dice, key=lambda die: -die.value)
    kept, dropped = (", ".join(str(die.value) for die in dice if die.kept is keep) for keep in (True, False))
    return f"kept {kept} (dropped {dropped})" if dropped else f"kept {kept}"


class Post:
    def __init__(self, world: World, form: str, rolls: bool) -> None:
        self._world, self._rolls = world, rolls
        self._style = choose("format", form, STYLES)

    def _strong(self, text: str) -> str:
        return self._style.strong.format(text)

    def _name(self, hunter: int) -> str:
        return self._style.text(self._world.require(Hunter, hunter).name)

    def _heading(self, name: str, day: int, region: int) -> Block:
        where = f" in {self._world.require(Region, region).name}" if region else ""
        date = self._style.text(self._world.almanac.text(day))
        return [f"{self._strong(self._style.text(name + where))}, {date}"]

    def _outcome(self, chase: Chase) -> str:
        animal = self._style.text(animal_of(chase.strike)) if chase.strike else ""
        if chase.taken:
            return f"took the {animal}{' alone' if chase.solo else ''}"
        if chase.in_progress:
            owed = {
                Step.TRACK: "to track",
                Step.STRIKE: "to strike",
                Step.DAMAGE: f"to roll damage on the {animal}",
            }
            return f"still out, {owed[chase.step]}"
        if chase.strike:
            return f"the {animal} got away"
        return "found no tracks" if chase.track and not chase.quarries else "gave up"

    def _roll(self, roll: Roll) -> str:
        total = self._strong(str(roll.total))
        if not (roll.dice or added_text(roll)):
            return f"{pool_text(roll)}, rolled {total}"
        return f"{pool_text(roll)}, {_dice(roll)}{added_text(roll)} = {total}"

    def _roll_lines(self, chase: Chase) -> Iterator[str]:
        strike = chase.strike
        if track := chase.track:
            quarry = QUARRIES[strike.quarry if strike else max(chase.quarries, default=1)]
            tn = quarry.track + chase.wounds
            yield f"Track: {self._name(track.hunter)}, {self._roll(track)} against TN {tn}"
        if strike:
            how = f"{strike.weapon}, {plural(strike.raises, 'raise')}" if strike.raises else strike.weapon
            result = "a hit" if strike.hit else "ruled a hit" if chase.taken else "a miss"
            leader = self._name(strike.attack.hunter)
            yield f"Strike: {leader}, {how}, {self._roll(strike.attack)} against TN {strike.tn}, {result}"
        if strike and strike.damage:
            yield f"Damage: {self._roll(strike.damage)} against {strike.damage_needed} needed"

    def _lines_after(self, chase: Chase) -> Iterator[str]:
        if chase.step is Step.STRIKE:
            yield f"Tracks to follow: {'; '.join(self._quarry(chase, number) for number in chase.quarries)}"
        elif chase.step is Step.DAMAGE and chase.strike:
            yield f"Damage to roll: {chase.strike.damage_pool} against {chase.strike.damage_needed} needed"
        elif chase.step is Step.GLORY:
            yield "Glory: to be awarded"
        elif chase.glory:
            yield f"Glory: {plural(chase.glory, 'point')}"

    def _quarry(self, chase: Chase, number: int) -> str:
        return self._style.text(animal_at(self._world, chase, number) or QUARRIES[number].name)

    def _group(self, chase: Chase, place: int | None) -> Block:
        names = and_list([self._name(hunter) for hunter in chase.hunters])
        head = self._strong(f"{_ordinal(place)}: {names}" if place else names)
        lines = [*(self._roll_lines(chase) if self._rolls else ()), *self._lines_after(chase)]
        return [f"{head} - {self._outcome(chase)}", *(f"- {line}" for line in lines)]

    def _awaited(self, hunters: Iterable[Hunter]) -> Block:
        lines: list[str] = []
        for name in (self._name(hunter.id) for hunter in hunters):
            if lines and len(lines[-1]) < _NAMES_A_LINE:
                lines[-1] += f", {name}"
            else:
                lines.append(f"{self._strong('Also awaited' if lines else 'Awaited')}: {name}")
        return lines

    def of_event(self, event: Event) -> list[str]:
        """Return an event's standings and who is awaited, as messages."""
        groups = [self._group(chase, place) for place, chase in standings(self._world, event)]
        awaited = self._awaited(roster(self._world, event).awaited)
        heading = self._heading(event.name, event.day, event.region)
        return self._parts([heading, *(groups or [["Nobody has hunted yet."]]), awaited])

    def of_chase(self, chase: Chase) -> list[str]:
        """Return one chase as messages."""
        event = self._world.require(Event, chase.event) if chase.event else None
        places = {each.chase.id: each.place for each in standings(self._world, event)} if event else {}
        heading = self._heading(event.name if event else "A chase", chase.day, chase.region)
        return self._parts([heading, self._group(chase, places.get(chase.id))])

    def _parts(self, blocks: list[Block]) -> list[str]:
        """Return the messages. A group is kept in one, unless it alone is too long."""
        texts = ["\n".join(block) for block in blocks if block]
        return in_messages(texts) if self._style.in_parts else ["\n\n".join(texts) + "\n"]
