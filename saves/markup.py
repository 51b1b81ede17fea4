"""Other tools' rich text as plain words: HTML, and Foundry's inline rolls and links."""

import html
import re
from collections.abc import Mapping
from typing import NamedTuple

_TAG = re.compile(
    r"<!--(?P<comment>.*?)(?:-->|$)|<(?P<end>/?)(?P<name>[a-zA-Z][\w-]*+)(?P<rest>[^<>]*+)>", re.S
)
INLINE_TAGS = {
    *("a", "abbr", "b", "big", "code", "del", "em", "font", "i", "ins", "mark"),
    *("s", "small", "span", "strong", "sub", "sup", "u"),
}
_NEVER_CLOSED = {"br", "hr", "img", "input", "wbr"}
_SECRET = re.compile(
    r"""class\s*=\s*["']?[^"'=]*\b(?:secret|gm-?only|gm-?notes?|spoiler|hidden)"""
    r"""|visibility\s*=\s*["']?(?:gm|owner|none)|display:\s*none|\shidden\b""",
    re.IGNORECASE,
)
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


def is_secret(tag: str, attributes: str) -> bool:
    return tag == "secret" or bool(_SECRET.search(attributes[:500]) and "revealed" not in attributes)


def html_text(source: str) -> SplitText:
    """The text, with secret sections and comments apart. A secret that is never closed runs to the end."""
    public: list[str] = []
    secret: list[str] = []
    hiding, depth, place = "", 0, 0
    for tag in _TAG.finditer(source):
        into = secret if depth else public
        into.append(source[place : tag.start()])
        place = tag.end()
        if tag["name"] is None:
            secret.append(f" {tag['comment']} ")
            continue
        name = tag["name"].lower()
        if name not in INLINE_TAGS:
            into.append(" ")
        if depth and name == hiding:
            depth += -1 if tag["end"] else 1
        elif not (depth or tag["end"] or name in _NEVER_CLOSED) and is_secret(name, tag["rest"]):
            hiding, depth = name, 1
            secret.append(" ")
    (secret if depth else public).append(source[place:])
    return SplitText(*(" ".join(html.unescape("".join(parts)).split()) for parts in (public, secret)))


def _roll(match: re.Match[str]) -> str:
    command, label = match["command"], match["label"] or ""
    formula = re.sub(r"\[[^\[\]]*\]", "", match["inside"]).partition("#")[0].strip()
    if command and not _ROLLING.fullmatch(command):
        return label or f"{command} {formula}".strip()
    return label if formula in label else formula


def link_label(match: re.Match[str], names: Mapping[str, str]) -> str:
    """What Foundry would show for a link. `names` holds the documents that are known, by id."""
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
    return LINK.sub(lambda link: link_label(link, names), _ROLL.sub(_roll, text))
