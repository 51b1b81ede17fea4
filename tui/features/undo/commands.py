"""Commands for undo and redo."""

from tui.cli.base import Reply, Session, command, reply


@command("undo")
def undo(session: Session) -> Reply:
    """Take back the last action. There is no limit."""
    done = session.ledger.undo()
    return reply(done, id=done.value.number)


@command("redo")
def redo(session: Session) -> Reply:
    """Do again what was undone, with the same dice."""
    done = session.ledger.redo()
    return reply(done, id=done.value.number)
