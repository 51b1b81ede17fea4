"""Naming, retiring and restoring: the same for every named thing."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from rules.base.record import Named, Record, escape_refs, name_ref, tag
from rules.base.refusal import Refusal
from rules.base.text import and_list, clean_name
from rules.derived.edits import Edit, is_subject, subject_for
from rules.derived.parties import PARTIES, Parties
from rules.derived.registry import subject_of
from rules.derived.state import SHARED
from rules.records.chase import Chase, Hunter
from rules.records.rulings import Rulings
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Creature, Party
from rules.state.campaign import Campaign
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.inheritance import regrouping_text, regroupings

T = TypeVar("T", bound=Named)
V = TypeVar("V")


def _hunt_name(campaign: Campaign, hunt: Hunt) -> str:
    party, creature = campaign.require(Party, hunt.party), campaign.require(Creature, hunt.creature)
    return f"The search by {party.name} for {creature.name} (hunt {hunt.id})"


def free_name(campaign: Campaign, kind: type[Named], text: str, keeping: int = 0) -> str:
    """Return a cleaned name, or refuse one that another record has. `keeping` is the id being renamed."""
    name = clean_name(text, f"{kind.noun}'s name")
    holder = campaign.find(kind, name)
    if holder and holder.id != keeping:
        remedy = "It is retired: restore it" if holder.retired else "Edit that one"
        raise Refusal(f"The {kind.noun} {holder.name} already exists. {remedy}, or choose another name.")
    return name


def given_or(asked: V | None, old: V) -> V:
    """Return what a request gives for a field, or the old value if it gives None."""
    return old if asked is None else asked


def new_name(campaign: Campaign, record: Named, asked: str | None) -> str:
    """Return a record's name after an edit, or refuse one that another record has."""
    return free_name(campaign, type(record), given_or(asked, record.name), record.id)


def save_edit(turn: Turn, old: T, new: T) -> T:
    """Put an edit on the turn's day, and say which fields it changed. `old` is the record as of that day."""
    say_edit(turn, old, new)
    return turn.put(new, was=old)


def to_edit(turn: Turn, kind: type[T], name: str, on: str | None = None) -> T:
    """Move the turn to the day on which an edit takes effect, and return the thing as it was then."""
    number = turn.campaign.named(kind, name).id
    turn.move_to(played_day(turn.world, on, "An edit"))
    return turn.world.require(kind, number)


def warn_of_hunts(turn: Turn, record: Named, what: str) -> None:
    """Say how an edit bears on each hunt that is under way."""
    for hunt in turn.campaign.all(Hunt):
        if not hunt.in_progress or getattr(hunt, record.noun) != record.id:
            continue
        if what == "size" and hunt.outfit.size:
            continue
        if hunt.due < turn.today:
            turn.warn(
                f"{_hunt_name(turn.campaign, hunt)} has its Save on "
                f"{turn.dated(hunt.due)}, before this edit, so it goes by the old "
                f"{what}. "
                "To change that, give the edit an earlier day."
            )
        else:
            turn.warn(
                f"{_hunt_name(turn.campaign, hunt)} is under way. It keeps its days, and its Save goes "
                f"by the new {what}. "
                "To change its days, edit it."
            )


def warn_if_edited_later(turn: Turn, old: Record, new: Record) -> None:
    """Warn of each later edit that sets a field of this one again, and so ends it."""
    if turn.today >= turn.campaign.day:
        return
    today = turn.campaign.get(type(old), old.key) or old.blank
    changed = [name for name in old.__struct_fields__ if getattr(old, name) != getattr(new, name)]
    if all(getattr(today, name, None) == getattr(old, name) for name in changed):
        return  # which spares reading its history
    own = subject_for(type(old), old.key)
    subject = SHARED if isinstance(old, Rulings) else subject_of(type(old), old.key)
    for row in turn.index.timeline(subject).rows:
        edit = row.value
        if row.day > turn.today and isinstance(edit, Edit) and is_subject(edit.after or edit.before, own):
            ours, without = edit.applied_to(new), edit.applied_to(old)
            lost = [name for name in changed if getattr(ours, name, None) == getattr(without, name, None)]
            lost = [name for name in lost if getattr(ours, name, None) != getattr(new, name)]
            if lost:
                turn.warn(
                    f"An edit of {turn.dated(row.day)} also sets {and_list(lost).replace('_', ' ')}, so "
                    "yours holds only until then. To keep it, make it again on that day or later."
                )


def say_edit(turn: Turn, old: Named, new: Named) -> None:
    """Set the journal line for an edit, naming the fields that changed."""
    warn_if_edited_later(turn, old, new)
    changed = [
        key for key in old.__struct_fields__ if key != "name" and getattr(old, key) != getattr(new, key)
    ]
    what = [f"renamed from {escape_refs(old.name)}"] if new.name != old.name else []
    if changed:
        what.append(f"{', '.join(changed).replace('_', ' ')} changed")
    if what:
        turn.say("world", f"{old.noun.capitalize()} {name_ref(new)}: {'; '.join(what)}")


def retire(turn: Turn, kind: type[T], name: str) -> T:
    """Hide a thing from lists and pickers, and keep its history."""
    record = turn.campaign.named(kind, name)
    for hunt in turn.campaign.all(Hunt):
        if hunt.ended is None and getattr(hunt, kind.noun, None) == record.id:
            raise Refusal(f"{_hunt_name(turn.campaign, hunt)} is under way. Finish or abandon it first.")
    for journey in turn.campaign.all(Journey):
        if kind is Party and journey.party == record.id:
            raise Refusal(f"{record.name} is on the road (journey {journey.id}). Stop that first.")
    for chase in turn.campaign.all(Chase):
        involved = chase.hunters if kind is Hunter else (getattr(chase, kind.noun, 0),)
        if chase.in_progress and record.id in involved:
            raise Refusal(
                f"{record.name} is in an unfinished chase (chase {chase.id}). Finish or abandon it first."
            )
    return _set_retired(turn, record, True)


def _set_retired(turn: Turn, record: T, retired: bool) -> T:
    """Retire or restore a thing from the world's day, or a specialist from their party's day."""
    campaign = turn.campaign
    party = campaign.get(Party, record.party) if isinstance(record, Hunter) and record.is_specialist else None
    turn.move_to(campaign.party_day(party.id) if party and not party.retired else campaign.day)
    old = turn.world.require(type(record), record.id)
    turn.say("world", f"{record.noun.capitalize()} {name_ref(record)} {'retired' if retired else 'restored'}")
    return turn.put(replace(old, retired=retired), was=old)


def restore(turn: Turn, kind: type[T], name: str) -> T:
    """Bring back a thing that was retired."""
    record = turn.campaign.named(kind, name, retired=True)
    if not record.retired:
        raise Refusal(f"{record.name} is not retired, so there is nothing to restore.")
    if (
        kind is Party
        and record.id in turn.index.state(Parties, PARTIES, turn.campaign.now.moment).merged_into
    ):
        merge = [each for each in regroupings(turn.campaign) if each.party == record.id][-1]
        raise Refusal(
            f"{turn.campaign.render(regrouping_text(merge))} on "
            f"{turn.dated(merge.day)}. To bring it back, "
            f"split the party again, or strike out that merge (party change {merge.id})."
        )
    return _set_retired(turn, record, False)


def edit_every_version(turn: Turn, kind: type[T], change: Callable[[T], T]) -> None:
    """Apply a change to each thing of a kind, on every day. It is for a name that they hold as text."""
    for number in [record.id for record in turn.campaign.all(kind)]:
        rows = turn.index.timeline(tag(kind, number)).rows
        for day in sorted({max(row.day, 0) for row in rows if isinstance(row.value, Edit)}):
            old = turn.world_on(day).require(kind, number)
            turn.put(change(old), was=old, day=day)
