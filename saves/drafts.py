"""Text that is still being typed, kept in private files so that a dropped connection does not lose it.

Each running UI has one file for its campaign, in the user's state folder and never in the campaign itself.
"""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from saves.locations import state_file, write_private


class Draft(msgspec.Struct, frozen=True):
    title: str  # of the form
    text: str  # its long text
    fields: dict[str, str]  # all that was typed in it, by key


def _prefix(campaign: Path) -> str:
    return f"draft-{sha256(os.fsencode(campaign.resolve())).hexdigest()[:16]}"


def new_draft_file(campaign: Path) -> Path:
    return state_file(f"{_prefix(campaign)}-{os.urandom(6).hex()}.json")


def save_draft(file: Path, draft: Draft | None) -> None:
    """Write a draft, or with None delete it. A failure is ignored, since it must not interrupt typing."""
    with suppress(OSError, UnicodeError):
        if draft is None:
            file.unlink()
        else:
            write_private(file, msgspec.json.encode(draft))


def waiting_drafts(campaign: Path) -> dict[Path, Draft]:
    """Return a campaign's drafts by file. A UI that is still running may have lost its line, so all count."""
    drafts = {}
    with suppress(OSError):
        for file in sorted(state_file("").glob(f"{_prefix(campaign)}-*.json")):
            with suppress(OSError, ValueError, msgspec.DecodeError):
                drafts[file] = msgspec.json.decode(file.read_bytes(), type=Draft)
    return drafts
