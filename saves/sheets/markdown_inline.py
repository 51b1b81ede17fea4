"""Parsing Markdown, with what Obsidian and its dice plugins add to it."""

import re
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.base import limits
from saves.markup import INLINE_TAGS, parse_tag
from saves.sheets.sheet import Link
from saves.sheets.yaml_text import FRONT_MATTER

FENCE_OR_COMMENT = re.compile(r"^```.*?(?:^```|\Z)|%%.*?%%|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
_HOLDS_PIPE = re.compile(r"\[\[[^\[\]\n]{1,500}+\]\]|`dice[^`\n]{1,500}+`")
# Pasted from a page, an item may have a no-break space after its marker, or none.
_CRAMPED = re.compile(r"(?m)^( *+(?:#{1,6}|[-*+]|[0-9]{1,3}[.)]))\xa0|^( *+[0-9]{1,3}[.)])(?=[^\W\d])")
PIPE = re.compile(r"(?<!\\)\|")
_ADMONITION = re.compile(r"^(`{3,}+|~{3,}+)ad-[^\n]*+(.*?)(?:^\1[ \t]*$|\Z)", re.DOTALL | re.MULTILINE)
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
    rf"(?P<times>[-+0-9d ]*?)(?:d ?)?(?:{_WIKILINK}|\[[^\[\]]*\]\((?P<address>[^#]*#?[^()]*)\))"
    r"(?:\|(?P<part>.*))?"
)
# Dice Roller takes these out before it reads the rest.
_ROLLER_FLAGS = re.compile(
    r"\|(?:(?:no)?(?:dice|render|form|paren|round)|avg|none|ceil|floor|signed|text\(.*\))(?=\||$)"
)
_FACES = re.compile(r"([0-9]{0,3})d\[(-?[0-9]{1,6}), ?(-?[0-9]{1,6})\]")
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
    state.pos = match.end()
    return True


def _ends_table(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """End a table at a line with no pipe. Markdown would take a block id or a sentence for another row."""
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
    """Drops the tokens that open and close cells, which would be two thirds of a large table's memory."""

    def append(self, token: Token) -> None:
        if token.tag not in ("td", "th"):
            super().append(token)


def prepare_markdown(text: str) -> str:
    """Blank out front matter, comments and admonition fences, and escape links' pipes. No line moves."""

    def blanked(match: re.Match[str]) -> str:
        whole_lines = "\n" in match[0] and text[match.start() - 1 : match.start()] in ("", "\n")
        return "\n" * match[0].count("\n") if whole_lines and not match[0].startswith("`") else match[0]

    if front := FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    text = _ADMONITION.sub(lambda block: re.sub(r"\A\ntitle: *(.+)", r"\n**\1**", block[2]), text)
    text = _CRAMPED.sub(r"\1\2 ", text)
    return _HOLDS_PIPE.sub(lambda link: PIPE.sub(r"\\|", link[0]), FENCE_OR_COMMENT.sub(blanked, text))


def parse_blocks(text: str, references: dict[str, Any]) -> list[Token]:
    """Return the block tokens. Their inline text is left to `parse_inline`, as most cells have no markup."""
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


def _usual_dice(faces: re.Match[str]) -> str:
    """Return Dice Roller's `1d[3,5]`, a die with the faces 3 to 5, as `1d3+2`."""
    number, low, high = int(faces[1] or 1), int(faces[2]), int(faces[3])
    return f"{number}d{high - low + 1}{number * (low - 1):+}".removesuffix("+0")


class _Reader:
    """Collects the visible text, the secret text and the links of some inline tokens."""

    def __init__(self, tokens: list[Token]) -> None:
        self.shown: list[str] = []
        self.secret: list[str] = []
        self.links: list[Link] = []
        self.struck = 0
        self.hiding = ""  # the tag that opened a secret
        self.depth = 0  # how many tags of that name are open
        self.address: tuple[str, int] | None = None  # of the open link, with where its label starts
        tags = (parse_tag(token.content) for token in tokens if token.type == "html_inline")
        self.closed = {tag.name for tag in tags if tag and tag.closes}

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
            formula = _ROLLER_FLAGS.sub("", roller[1].replace("\\|", "|").strip())
            if not (found := _ROLLED_LINK.match(formula)):
                self.say(_FACES.sub(_usual_dice, formula.partition("|")[0].strip()))
                return
            if (times := found["times"].strip()) not in ("", "1"):
                self.say(f"{times} of ")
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
        tag = parse_tag(text)
        name = tag.name if tag else ""
        if text.startswith("<!--"):
            self.secret.append(f" {text[4:-3]} ")
        elif name == "br":
            self.say("\n")
        elif not tag or name not in _TAGS or name not in self.closed:
            self.say(text)  # the GM's own angle brackets
        elif name in ("s", "del"):
            self.struck = 0 if tag.closes else 1
        elif name == self.hiding:
            self.say("" if name in INLINE_TAGS else " ")
            self.depth += -1 if tag.closes else 1
            if not self.depth:
                self.hiding = ""
        elif not self.hiding and tag.secret:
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
    """Return the plain text of inline Markdown, with its links and its secret comments."""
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
