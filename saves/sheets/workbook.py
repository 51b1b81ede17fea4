"""Spreadsheets: xlsx, xls and ods."""

import io
import os
import re
import subprocess
import sys
import zipfile

import msgspec

from rules.base import limits
from rules.base.refusal import Refusal
from saves.sheets.sheet import Sheet
from saves.textfile import TOO_LARGE

_SECONDS = 60
_UNREADABLE = (
    "The file is not a workbook that can be read: it is damaged, of another kind, or has a huge sheet. "
    "Save it again as xlsx or CSV."
)
_UNNAMED = re.compile(r"(Sheet|Feuil|Feuille|Tabelle|Hoja) ?1?")


def _check_unpacked_size(data: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refusal(_UNREADABLE) from None
    if sum(member.file_size for member in members) > limits.FILE_BYTES:
        raise Refusal(
            f"Unpacked, the workbook is {TOO_LARGE}. Save only the sheet that you need, or use CSV."
        )


def workbook_sheets(data: bytes, max_rows: int) -> list[Sheet]:
    """Read a workbook in a child process, which limits its time and memory."""
    if data.startswith(b"PK"):
        _check_unpacked_size(data)
    # -P keeps the GM's folder off the path, where a file could stand in for one of our modules.
    command = [sys.executable, "-P", "-m", "saves.sheets.workbook_process", str(max_rows)]
    paths = os.pathsep.join(path for path in sys.path if os.path.isabs(path))  # noqa: PTH117
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=_SECONDS, env=os.environ | {"PYTHONPATH": paths}
        )
    except subprocess.TimeoutExpired:
        raise Refusal(f"The workbook takes over {_SECONDS} seconds to read. Save the sheet as CSV.") from None
    if done.returncode and re.search(
        rb"(?i)memory|capacity overflow|limit|maximum|exceed", done.stderr[-400:]
    ):
        raise Refusal(
            "The workbook is too large to hold, as when a sheet has cells far from its table. "
            "Delete them, or save the sheet as CSV."
        )
    if done.returncode:
        raise Refusal(_UNREADABLE)
    answer: list[Sheet] | str = msgspec.msgpack.decode(done.stdout, type=list[Sheet] | str)
    if isinstance(answer, str):
        raise Refusal(answer)
    return [sheet._replace(title="") if _UNNAMED.fullmatch(sheet.title) else sheet for sheet in answer]
