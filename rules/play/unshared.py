"""The private notes and raids that a recap leaves out, and sharing them."""

from rules.play.raids import RaidRequest, edit_raid
from rules.records.world import Note, Party, Raid
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.story.deeds import Deed
from rules.world.notes import NoteRequest, edit_note


def is_shareable(deed: Deed, party: int) -> bool:
    """Tell whether a deed is hidden from a party only because the GM has not shared it."""
    record = deed.record
    if isinstance(record, Note):
        return not (record.public or record.parties)
    return isinstance(record, Raid) and not deed.step and not record.is_known_to(party)


def _with_party(campaign: Campaign, parties: tuple[int, ...], party: int) -> list[str]:
    return [campaign.require(Party, each).name for each in (*parties, party)]


def share(turn: Turn, record: Note | Raid, party: int) -> None:
    """Let one party read a note, or hear of a raid without its notes."""
    campaign = turn.campaign
    if isinstance(record, Note):
        edit_note(turn, record.id, NoteRequest(parties=_with_party(campaign, record.parties, party)))
    else:
        told = campaign.require(Raid, record.id).told
        edit_raid(turn, record.id, RaidRequest(told=_with_party(campaign, told, party)))
