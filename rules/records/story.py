"""The records of the story."""

from rules.base.record import Named


class Topic(Named, tag="topic", frozen=True, kw_only=True):
    """A page for anything that the rules do not model, such as a person, faction, place or quest."""

    noun = "topic"
    dated_edits = True
    shared = ()  # players learn its name only where a shared note spells it out

    kind: str = ""
    notes: str = ""
    closed: bool = False
