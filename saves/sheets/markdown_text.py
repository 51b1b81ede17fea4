"""What must change in a note before the Markdown library can parse it."""

import re

from saves.sheets.front_matter import FRONT_MATTER

_HIDDEN = re.compile(r"^```.*?(?:^```|\Z)|%%.*?%%|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
_HOLDS_PIPE = re.compile(r"\[\[[^\[\]\n]{1,500}+\]\]|`dice[^`\n]{1,500}+`")
# Pasted from a page, an item may have a no-break space after its marker, or none.
_CRAMPED = re.compile(r"(?m)^( *+(?:#{1,6}|[-*+]|[0-9]{1,3}[.)]))\xa0|^( *+[0-9]{1,3}[.)])(?=[^\W\d])")
PIPE = re.compile(r"(?<!\\)\|")
_ADMONITION = re.compile(r"^(`{3,}+|~{3,}+)ad-[^\n]*+(.*?)(?:^\1[ \t]*$|\Z)", re.DOTALL | re.MULTILINE)


def _emptied(text: str) -> str:
    return "\n" * text.count("\n")


def prepare_markdown(text: str) -> str:
    """Without front matter, comments or admonition fences, and with links' pipes escaped. No line moves."""

    def hidden(match: re.Match[str]) -> str:
        whole_lines = "\n" in match[0] and text[match.start() - 1 : match.start()] in ("", "\n")
        return _emptied(match[0]) if whole_lines and not match[0].startswith("`") else match[0]

    if front := FRONT_MATTER.match(text):
        text = _emptied(front[0]) + text[front.end() :]
    text = _ADMONITION.sub(lambda block: re.sub(r"\A\ntitle: *(.+)", r"\n**\1**", block[2]), text)
    text = _CRAMPED.sub(r"\1\2 ", text)
    return _HOLDS_PIPE.sub(lambda link: PIPE.sub(r"\\|", link[0]), _HIDDEN.sub(hidden, text))
