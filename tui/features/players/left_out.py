"""What a recap leaves out. This is for the GM alone."""

from rules.play.unshared import is_shareable
from rules.players.projection import Recap
from rules.records.world import Note, Raid
from rules.state.campaign import World
from rules.story.deeds import Deed
from rules.story.selection import deeds_of


def left_out(world: World, recap: Recap) -> list[Deed]:
    """Return the private notes and raids that the recap would have told of, had they been shared."""
    period, last = recap.period, recap.story.until.number
    index = world.index()
    records = {
        (kind, record.id): record
        for kind in (Note, Raid)
        for record in (*index.during(kind, period.first, last), *period.changed(kind))
    }
    deeds = deeds_of(world, records.values())
    return [
        deed
        for deed in deeds
        if is_shareable(deed, period.party) and deed.day <= last and period.holds(deed.record, deed.day)
    ]
