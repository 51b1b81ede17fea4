"""The mark that begins an evening of play, and says who is at the table."""

from collections.abc import Iterator, Sequence

from rules.base.record import escape_refs, ref, stored_tag, tag
from rules.base.text import clean_note, one_line
from rules.records.groups import Regrouping
from rules.records.world import Evening, Party
from rules.state.active_group import all_on
from rules.state.entries import Entry
from rules.state.turn import Past, Turn
from rules.world.groups import named_group


def begin_evening(turn: Turn, title: str = "", parties: Sequence[str] = ()) -> Evening:
    """With no party named, it is for all who stand on the world's day."""
    campaign = turn.campaign
    table = named_group(campaign, parties, "share a table") if parties else all_on(campaign, campaign.day)
    turn.move_to(table.day)
    number = (campaign.get(Evening) or Evening()).number + 1
    text = f"Evening {number} begins"
    if table.parties and (parties or campaign.any_party_behind):
        text += f" for {', '.join(ref(Party, party) for party in table.parties)}"
    if title := one_line(clean_note(title)):
        text += f": {escape_refs(title)}"
    turn.say("evening", text)
    return turn.put(Evening(number, table.parties if parties else ()))


def was_present(entry: Entry, party: int) -> bool:
    """Whether the entry began an evening of the party's. One that names nobody was everybody's."""
    if entry.kind != "evening":
        return False
    return entry.concerns(tag(Party, party)) or not entry.concerns(f"{stored_tag(Party)}:")


def split_off(entry: Entry, party: int) -> bool:
    """Whether the entry made the party out of another. Its first evening begins there."""
    made = (change.after for change in entry.changes) if entry.kind == "regroup" else ()
    return any(isinstance(each, Regrouping) and not each.merged and each.heir == party for each in made)


def evenings_of(past: Past, party: int) -> Iterator[Entry]:
    """The marks of a party's evenings, newest first."""
    return (entry for entry in past() if was_present(entry, party))
