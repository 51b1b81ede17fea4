"""The words in a piece of Markdown, with what Obsidian and its dice plugins add to it."""

import re
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.base import limits
from saves.markup import INLINE_TAGS, is_secret
from saves.sheets.sheet import Link

_MARKUP = re.compile(r"[\\`*_\[<&~\n]|%%|==")
_WIKILINK = r"\[\[(?P<wiki>[^\[\]\n]{1,500}+)\]\]"
# Each becomes a token of its own, so that an escaped one stays text.
_EXTRAS = re.compile(
    rf"!?{_WIKILINK}|%%(?P<comment>.*?)(?:%%|$)|==(?P<mark>[^=\s][^=\n]{{0,500}}+)=="
    r"|\[(?P<spaced>[^\[\]\n]{1,200}+)\]\([^()\n ]{0,200}+ [^()\n]{0,300}?\.md[^()\n]{0,100}+\)"
    r"|(?P<times>(?<=[0-9)])\*(?=[0-9(]|d[0-9]))",
    re.DOTALL,
)
_ROLLER = re.compile(r"dice(?:-mod|[+-])?: ?(.*)", re.IGNORECASE | re.DOTALL)
_ROLLED_LINK = re.compile(
    rf"(?P<times>[0-9]*)d? ?(?:{_WIKILINK}|\[[^\[\]]*\]\((?P<address>[^#]*#?[^()]*)\))"
    r"(?:\\?\|(?P<part>[^|]*))?"
)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)(.*)>", re.DOTALL)
_TAGS = INLINE_TAGS | {"p", "div", "ul", "ol", "li", "center", "section", "secret"}
_ATTACHMENT = re.compile(r"\.(?:png|jpe?g|webp|gif|svg|bmp|avif)(?:$|[|#])", re.IGNORECASE)
_ECHO = re.compile(r"\b((?:1(?=d))?+([0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?)) \(1?\2\)")


class InlineText(NamedTuple):
    text: str
    links: tuple[Link, ...] = ()
    secret: str = ""
    struck: bool = False  # all of it is struck out


def _extra(state: StateInline, silent: bool) -> bool:
    match = _EXTRAS.match(state.src, state.pos, state.posMax)
    if not (match and match.lastgroup):
        return False
    if not silent:
        token = state.push(match.lastgroup, "", 0)
        token.content = match[match.lastgroup]
        token.markup = match[0][0]
    state.pos = match.end()
    return True


def _ends_table(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """Markdown would take a block id, or a sentence, for one more row."""
    return (
        silent
        and state.parentType == "table"
        and "|" not in state.src[state.bMarks[line] : state.eMarks[line]]
    )


@cache
def _parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    markdown.disable(["html_block", "code"])
    markdown.block.ruler.before("fence", "ends_table", _ends_table, {"alt": ["blockquote"]})
    markdown.inline.ruler.before("strikethrough", "obsidian", _extra)
    return markdown


class _Tokens(list[Token]):
    """Without those that open and close cells, which would be two thirds of a large table's memory."""

    def append(self, token: Token) -> None:
        if token.tag not in ("td", "th"):
            super().append(token)


def parse_blocks(text: str, references: dict[str, Any]) -> list[Token]:
    """Their words are not parsed. Most cells are plain, so `piece` parses just those that need it."""
    tokens = _Tokens()
    _parser().block.parse(text, _parser(), references, tokens)
    return tokens


def _link(address: str, label: str, rolled: bool) -> Link:
    note, anchor = re.findall(r"^([^#^]*)#?(.*)", address.strip(), re.DOTALL)[0]
    note = note.replace("\\", "/").strip().removesuffix(".md")
    anchor = anchor.rpartition("#")[2].strip()
    name = note.rpartition("/")[2]
    if not (label or anchor.startswith("^")):
        label = anchor
    return Link(note, anchor, label.strip() or name or anchor[1:], rolled)


def _wikilink(inside: str, rolled: bool) -> Link:
    address, _, alias = inside.replace("\\|", "|").partition("|")
    return _link(address, alias, rolled)


class _Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self.shown: list[str] = []
        self.secret: list[str] = []
        self.links: list[Link] = []
        self.struck = 0
        self.hiding = ""  # the tag that opened a secret
        self.depth = 0  # how many tags of that name are open
        self.address: tuple[str, int] | None = None  # of the open link, with where its label starts
        html = (_TAG.fullmatch(token.content) for token in tokens if token.type == "html_inline")
        self.closed = {tag[2].lower() for tag in html if tag and tag[1]}

    def say(self, text: str) -> None:
        if not self.struck:
            (self.secret if self.hiding else self.shown).append(text)

    def link(self, link: Link) -> None:
        self.say(link.label)
        if not (self.struck or self.hiding):
            self.links.append(link)

    def marked(self, inside: InlineText) -> None:
        self.say(inside.text)
        if inside.secret:
            self.secret.append(f" {inside.secret} ")
        if not (self.struck or self.hiding):
            self.links += inside.links

    def code(self, text: str) -> None:
        if roller := _ROLLER.fullmatch(text):
            if not (found := _ROLLED_LINK.match(roller[1])):
                self.say(roller[1].partition("|")[0].strip())
                return
            if found["times"] not in ("", "1"):
                self.say(f"{found['times']} of ")
            link = (
                _wikilink(found["wiki"], True)
                if found["wiki"]
                else _link(unquote(found["address"]), "", True)
            )
            self.link(link._replace(part=found["part"] or ""))
        elif text.startswith("encounter:"):  # Initiative Tracker's "2d4: Goblin"
            self.say(re.sub(r"(?<=[0-9]):|\[\[|\]\]", "", text.removeprefix("encounter:")).strip())
        else:
            self.say(text)

    def html(self, text: str) -> None:
        tag = _TAG.fullmatch(text)
        name = tag[2].lower() if tag else ""
        if text.startswith("<!--"):
            self.secret.append(f" {text[4:-3]} ")
        elif name == "br":
            self.say("\n")
        elif not tag or name not in _TAGS or name not in self.closed:
            self.say(text)  # the GM's own angle brackets
        elif name in ("s", "del"):
            self.struck = 0 if tag[1] else 1
        elif name == self.hiding:
            self.say("" if name in INLINE_TAGS else " ")
            self.depth += -1 if tag[1] else 1
            if not self.depth:
                self.hiding = ""
        elif not self.hiding and not tag[1] and is_secret(name, tag[3]):
            self.hiding, self.depth = name, 1
        elif name not in INLINE_TAGS:
            self.say(" ")

    def read(self, token: Token) -> None:
        match token.type:
            case "wiki" if not _ATTACHMENT.search(token.content):
                self.link(_wikilink(token.content, rolled=False))
            case "wiki":
                pass
            case "comment":
                self.secret.append(f" {token.content} ")
            case "mark":
                self.marked(parse_inline(token.content))
            case "code_inline":
                self.code(token.content)
            case "html_inline":
                self.html(token.content)
            case "s_open" | "s_close":
                self.struck = max(self.struck + token.nesting, 0)
            case "softbreak" | "hardbreak":
                self.say(" ")
            case "link_open":
                self.address = unquote(str(token.attrs["href"])), len(self.shown)
            case "link_close" if self.address:
                address, start = self.address
                if label := "".join(self.shown[start:]):
                    self.links.append(_link(address, label, rolled=False))
            case _:
                self.say(token.content)


def parse_inline(source: str, references: dict[str, Any] | None = None) -> InlineText:
    if len(source) > 2 * limits.NOTE or not _MARKUP.search(source):
        return InlineText(source.strip())
    tokens = _parser().inline.parse(source, _parser(), references or {}, [])
    reader = _Reader(tokens)
    for token in tokens:
        reader.read(token)
    text = "".join(reader.shown).strip()
    if "`dice" in source:
        text = _ECHO.sub(r"\1", text)  # converted books give the dice twice: to click, and to read
    struck = not text and bool(re.search("~~|<s>|<del>", source))
    if "~~" in source or reader.secret:
        text = re.sub(" {2,}", " ", text)
    return InlineText(text, tuple(reader.links), " ".join("".join(reader.secret).split()), struck)
