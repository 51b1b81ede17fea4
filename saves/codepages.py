"""Text in a code page that the GM names. None is ever guessed."""

import codecs

from rules.base.refusal import Refusal
from saves.textfile import decode

USUAL = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "mac-roman", "shift-jis", "gbk", "big5")


def is_unicode(data: bytes) -> bool:
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    return marked or data.decode("utf-8", "ignore").encode() == data


def check_encoding(name: str) -> None:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise Refusal(f"There is no encoding “{name[:40]}”. Give one such as {', '.join(USUAL)}.") from None


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a warning if it may have been read in the wrong code page."""
    if encoding:
        check_encoding(encoding)
        try:
            return data.decode(encoding).removeprefix("\ufeff"), []
        except ValueError:
            raise Refusal(f"The file is not in {encoding}. Name another code page (--encoding).") from None
    if is_unicode(data):
        return decode(data), []
    remedy = "name its code page, as in --encoding cp1251"
    try:
        text = decode(data)
    except Refusal:
        raise Refusal(
            f"The file is not text in Unicode or Windows-1252. Save it again as UTF-8, or {remedy}."
        ) from None
    return text, [f"The file is not Unicode, and was read as Windows-1252. If letters look wrong, {remedy}."]
