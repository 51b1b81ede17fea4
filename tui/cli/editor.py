"""Writing in the GM's own editor. Whatever happens to it, what was written is kept."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules.base.refusal import Refusal
from saves.codepages import decoded
from tui.cli.shell_words import split_words

_USUAL = ("sensible-editor", "vim", "nano", "vi", "notepad")
_REMEDY = "Set $EDITOR to one that works, such as nano."


def _expanded(word: str) -> str:
    return os.path.expandvars(os.path.expanduser(word))  # noqa: PTH111


def _command() -> list[str]:
    named = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    named = named or next(filter(shutil.which, _USUAL), "vi")
    if shutil.which(_expanded(named)):  # a bare path may hold spaces and apostrophes
        return [_expanded(named)]
    try:
        words = split_words(named)
    except ValueError:  # an apostrophe that quotes nothing
        words = named.split()
    return [_expanded(word) for word in words]


@contextmanager
def _keys_left_to_the_editor() -> Iterator[None]:
    """Ignore Ctrl+C and Ctrl+\\ while the editor runs. It would inherit SIG_IGN, but not a handler."""
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGQUIT") if hasattr(signal, name)]
    before = {number: signal.signal(number, lambda *_: None) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _run(draft: Path) -> str:
    """Run the editor on a file, and return what went wrong, or ""."""
    command = _command()
    try:
        with _keys_left_to_the_editor():
            status = subprocess.call([*command, draft])
    except OSError as error:
        return f"The editor {command[0]} could not be run: {error.strerror}. {_REMEDY}"
    if status < 0:
        return "The editor was stopped."
    return f"The editor {command[0]} ended with error {status}." if status else ""


def _edit(text: str) -> tuple[Path, str, str]:
    """Edit text in a temporary file that only the user can read. Return the file, the text and any error."""
    try:
        with tempfile.NamedTemporaryFile("wb", prefix="gamewarden-", suffix=".txt", delete=False) as file:
            file.write(f"{text}\n".encode() if text else b"")
    except OSError as error:
        raise Refusal(f"The editor needs a file in the temporary folder: {error.strerror}.") from None
    draft = Path(file.name)
    trouble = _run(draft)
    try:
        written, warnings = decoded(draft.read_bytes(), remedy="set the editor to save as UTF-8")
    except OSError as error:
        return draft, text, trouble or f"The editor's file cannot be read: {error.strerror}."
    except Refusal as refusal:
        raise Refusal(f"{refusal} What you wrote is kept in {draft}") from None
    written = re.sub(r"\r\n?", "\n", written).rstrip("\n")
    trouble = " ".join(filter(None, [trouble, *warnings]))
    return draft, text if trouble and not written.strip() else written, trouble


def _discard(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()


def edited(text: str) -> tuple[str, str]:
    """Return the text as the editor left it, and what went wrong, or ""."""
    draft, written, trouble = _edit(text)
    _discard(draft)
    return written, trouble


@contextmanager
def written_in_editor() -> Iterator[str]:
    """Yield new text to save. If the editor fails or the text is refused, its file stays, and is named."""
    draft, written, trouble = _edit("")
    try:
        if trouble:
            raise Refusal(trouble)
        yield written
    except Refusal as refusal:
        if written.strip():
            raise Refusal(f"{refusal} What you wrote is kept in {draft}") from None
        _discard(draft)
        raise
    _discard(draft)
