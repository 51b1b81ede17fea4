"""The records of the story."""

from msgspec import field

from rules.base.record import Dated, Named


class Topic(Named, tag="topic", frozen=True, kw_only=True):
    """A page for anything that the rules do not model, such as a person, faction, place or quest."""

    noun = "topic"
    dated_edits = True

    kind: str = ""
    notes: str = ""
    closed: bool = False
    segments: int = 0  # of its clock, if it has one
    filled: int = 0  # derived from its ticks

    @property
    def is_full(self) -> bool:
        return 0 < self.segments <= self.filled


class Evening(Dated, tag="evening mark", frozen=True, kw_only=True):
    """The mark that begins an evening of play. Its id is the evening's number."""

    noun = "evening"

    day: int
    title: str = ""
    parties: tuple[int, ...] = ()  # those at the table, or none if that was everyone
    # Where the clock stood, which is also where the evening before ended.
    world_day: int
    behind: dict[int, int] = field(default_factory=dict)  # by party

    def includes(self, party: int) -> bool:
        return not self.parties or party in self.parties

    def day_of(self, party: int) -> int:
        return self.behind.get(party, self.world_day)
