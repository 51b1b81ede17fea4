"""Decoding every input: Unicode, else Windows-1252 with a warning, unless the GM names a code page."""

from rules.base.refusal import Advice, Refusal

USUAL = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "mac-roman", "shift-jis", "gbk", "big5")
_FALLBACK = "windows-1252"


def _decode(data: bytes) -> tuple[str, str]:
    """Return the text, and the encoding that it was read in."""
    import logging

    from bs4 import UnicodeDammit  # late: it takes 60 ms to import

    logging.getLogger("bs4.dammit").disabled = True  # the refusal says it better
    # A fixed order after the byte order mark: detectors that guess garble one foreign name in a plain file.
    read = UnicodeDammit(data, user_encodings=["utf-8", _FALLBACK])
    encoding = "" if read.contains_replacement_characters else read.original_encoding or "utf-8"
    return read.unicode_markup or "", encoding


def is_unicode(data: bytes) -> bool:
    return _decode(data)[1].startswith("utf")


def check_encoding(name: str) -> None:
    """Refuse a name that is not that of a text encoding."""
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise Refusal(f"There is no encoding “{name[:40]}”. Give one such as {', '.join(USUAL)}.") from None


def decoded(data: bytes, encoding: str | None = None, remedy: str = "") -> tuple[str, list[str]]:
    """Return the text, and a warning if it may have been read in the wrong code page.

    The messages name the `encoding` field, unless another `remedy` is given.
    """
    remedy, field = (remedy, "") if remedy else ("name its code page, such as cp1251", "encoding")
    if encoding:
        check_encoding(encoding)
        try:
            return data.decode(encoding).removeprefix("\ufeff"), []
        except ValueError:
            raise Refusal(
                f"The file is not in {encoding}. Name another code page.", field="encoding"
            ) from None
    if not data:
        return "", []
    text, used = _decode(data)
    if used.startswith("utf") and "\0" in text:
        raise Refusal("The file is not text that can be read. Save it again as UTF-8.")
    if used.startswith("utf"):
        return text, []
    if used != _FALLBACK or "\0" in text:
        raise Refusal(
            f"The file is not text in Unicode or Windows-1252. If it is text, {remedy}.", field=field
        )
    warning = f"The file is not Unicode, and was read as Windows-1252. If letters look wrong, {remedy}."
    return text, [Advice(warning, field)]
