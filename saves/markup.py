"""Other tools' rich text as plain text: HTML, and Foundry's inline rolls and links."""

import html
import re
from collections.abc import Mapping
from html.parser import HTMLParser
from typing import NamedTuple

INLINE_TAGS = {
    *("a", "abbr", "b", "big", "code", "del", "em", "font", "i", "ins", "mark"),
    *("s", "small", "span", "strong", "sub", "sup", "u"),
}
_NEVER_CLOSED = {"br", "hr", "img", "input", "wbr"}
_NOT_TEXT = {"style", "script", "title"}
_SECRET_CLASS = re.compile(r"\b(?:secret|gm-?only|gm-?notes?|spoiler|hidden)")
_BRACKETED = r"(?:[^\[\]]|\[[^\[\]]{0,200}+\]){0,400}+"
_LABEL = r"(?:\{(?P<label>[^{}]{0,400}+)\})?"
_ROLL = re.compile(rf"\[\[(?:/(?P<command>\w+) ?)?(?P<inside>{_BRACKETED})\]\]{_LABEL}")
LINK = re.compile(rf"(?:@|&(?=Reference))(?P<kind>\w{{1,30}})\[(?P<inside>{_BRACKETED})\]{_LABEL}")
_ROLLING = re.compile(r"r|roll|gmr|gmroll|br|broll|blindroll|pr|publicroll|sr|selfroll")
UNNAMED = "unnamed linked "
_ID = re.compile(r"[A-Za-z0-9]{16}")


class SplitText(NamedTuple):
    public: str
    secret: str


class Tag(NamedTuple):
    name: str
    closes: bool = False
    secret: bool = False  # it opens a part that is for the GM alone


def _is_secret(name: str, attributes: dict[str, str]) -> bool:
    classes = attributes.get("class", "")
    if name == "secret" or (_SECRET_CLASS.search(classes) and "revealed" not in classes):
        return True
    audiences = {value for key, value in attributes.items() if key.endswith("visibility")}
    invisible = "hidden" in attributes or "display:none" in attributes.get("style", "").replace(" ", "")
    return invisible or not audiences.isdisjoint(("gm", "owner", "none"))


class _Tokenizer(HTMLParser):
    """Lists the tags and the text. A comment is listed as a secret element."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.tokens: list[Tag | str] = []
        # The parser raises an error on an unknown "<![". And close() takes quadratic time over unclosed tags.
        self.feed(source.replace("<![", "&lt;!["))
        if self.rawdata.startswith("<!--"):
            self.handle_comment(self.rawdata[4:])
        else:
            self.handle_data(html.unescape(self.rawdata))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tokens.append(Tag(tag, secret=_is_secret(tag, {key: (x or "").lower() for key, x in attrs})))

    def handle_endtag(self, tag: str) -> None:
        self.tokens.append(Tag(tag, closes=True))

    def handle_data(self, data: str) -> None:
        self.tokens.append(data)

    def handle_comment(self, data: str) -> None:
        self.tokens += [Tag("comment", secret=True), data, Tag("comment", closes=True)]


def parse_tag(source: str) -> Tag | None:
    """Return the tag that the text starts with, if any."""
    first = _Tokenizer(source).tokens[0]
    return first if isinstance(first, Tag) else None


def html_text(source: str, keep_lines: bool = False) -> SplitText:
    """Return the text, with secret sections and comments apart. An unclosed secret runs to the end."""
    public: list[str] = []
    secret: list[str] = []
    hiding, depth, latest = "", 0, Tag("")
    for token in _Tokenizer(source).tokens if "<" in source else [html.unescape(source)]:
        into = secret if depth else public
        if isinstance(token, str):
            if latest.closes or latest.name not in _NOT_TEXT:
                into.append(token)
            continue
        latest = token
        if token.name not in INLINE_TAGS and token.name != "comment":
            into.append("\n" if token.closes or token.name in _NEVER_CLOSED else " ")
        if depth and token.name == hiding:
            depth += -1 if token.closes else 1
        elif not depth and token.secret and token.name not in _NEVER_CLOSED:
            hiding, depth = token.name, 1
            secret.append(" ")
    texts = []
    for text in ("".join(public), "".join(secret)):
        lines = (" ".join(line.split()) for line in text.split("\n"))
        texts.append(("\n" if keep_lines else " ").join(filter(None, lines)))
    return SplitText(*texts)


def foundry_dice(formula: str) -> str:
    """Return a Foundry formula in the usual notation. Its `1d6x6` explodes on a 6, and is not a product."""
    return re.sub(r"(?i)(d[0-9]++[a-wyz<>=0-9]*+)x", r"\1!", formula[:400])


def _roll_text(match: re.Match[str]) -> str:
    command, label = match["command"], match["label"] or ""
    formula = re.sub(r"\[[^\[\]]*\]", "", match["inside"]).partition("#")[0].strip()
    if command and not _ROLLING.fullmatch(command):
        return label or f"{command} {formula}".strip()
    if formula in label:
        return label.replace(formula, foundry_dice(formula))
    return f"{label} ({foundry_dice(formula)})" if label else foundry_dice(formula)


def link_label(match: re.Match[str], names: Mapping[str, str]) -> str:
    """Return what Foundry would show for a link. `names` holds the documents that are known, by id."""
    kind, inside = match["kind"], match["inside"]
    if match["label"]:
        return match["label"]
    if kind in ("Check", "Damage", "Template"):
        words = " ".join(re.sub(r"\btype:|[|:\[\]()]", " ", inside).split())
        return f"{words} {kind.lower()}"
    *path, last = inside.partition("#")[0].split(".")
    if last in names or not _ID.fullmatch(last) or last.istitle():
        return names.get(last, last)
    noun = path[-1] if path and path[-1][:1].isupper() else kind
    return f"{UNNAMED}{'document' if noun in ('UUID', 'Compendium') else noun.lower()}"


def without_enrichers(text: str, names: Mapping[str, str]) -> str:
    """Return the text with Foundry's inline rolls as dice, and its links as their labels."""
    return LINK.sub(lambda link: link_label(link, names), _ROLL.sub(_roll_text, text))
