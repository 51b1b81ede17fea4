"""The tables and lists of a Markdown note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from markdown_it.token import Token

from rules.base.refusal import Refusal
from saves.sheets.front_matter import FRONT_MATTER
from saves.sheets.numbered import HEADER, NAMES_DICE, numbered_sheets, start_of
from saves.sheets.obsidian import Piece, parser, piece
from saves.sheets.sheet import SPARE_ROWS, Row, Sheet, Wanted, too_many_cells, too_many_rows

MOST_LINES = 200_000
MOST_CELLS = 700_000
LOOSE_LIST = "a list among the prose"
_HIDDEN = re.compile(r"^```.*?(?:^```|\Z)|%%.*?%%|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
_HOLDS_PIPE = re.compile(r"\[\[[^\[\]\n]{1,500}+\]\]|`dice[^`\n]{1,500}+`")
_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"(?m)^[ \t>]*+\|? *+:?-+:? *+\|[-:| ]*+$")
_BLOCK_ID = re.compile(r"(?:^|\s)(\^[\w-]+)$")
_CAPTION = re.compile(r"\[![\w|-]+\][+-]? *(.*)|\*\*([^*]+)\*\*:?|Table: (.+)")
_OF_CHANCE = re.compile(r"encounter|\btable|random|wandering|rumou?r", re.IGNORECASE)
_CALL = re.compile(r"(?i)(?:^|\broll (?:an? |the )?)\W*(?:dice: ?)?[0-9]*d[0-9%][^.]*[.:]?$")
_LINE_OF_RANGE = re.compile(r"(?m)^[*_(]{0,2}[0-9]+ ?[-–—,] ?[0-9]")


def _emptied(text: str) -> str:
    return "\n" * text.count("\n")


def _prepared(text: str) -> str:
    """Without front matter or blocks of comment, and with pipes in links escaped. No line moves."""

    def hidden(match: re.Match[str]) -> str:
        whole_lines = "\n" in match[0] and text[match.start() - 1 : match.start()] in ("", "\n")
        return _emptied(match[0]) if whole_lines and not match[0].startswith("`") else match[0]

    if front := FRONT_MATTER.match(text):
        text = _emptied(front[0]) + text[front.end() :]
    return _HOLDS_PIPE.sub(lambda link: _PIPE.sub(r"\\|", link[0]), _HIDDEN.sub(hidden, text))


def _row(number: int, pieces: list[Piece]) -> Row:
    links = (link._replace(column=place) for place, each in enumerate(pieces) for link in each.links)
    secret = " ".join(each.secret for each in pieces if each.secret)
    return Row(number, [each.text for each in pieces], tuple(links), secret)


def _is_cut(pieces: list[Piece]) -> bool:
    """Whether its name or its result is struck out."""
    words = (each for each in pieces if each.struck or any(map(str.isalpha, each.text)))
    return next(words, Piece("")).struck


def _cut_remarks(lines: list[int]) -> tuple[str, ...]:
    return (f"Struck out, and so left out: line {', '.join(map(str, lines[:8]))}.",) if lines else ()


@dataclass
class _Item:
    line: int
    marker: str  # its number, in a numbered list
    source: str = ""
    below: list[str] = field(default_factory=list)  # the items nested in it


@dataclass
class _Found:
    sheet: Sheet
    caption: str = ""
    blocks: list[str] = field(default_factory=list)
    plain_list: bool = False  # nothing marks it as meant for rolling


class _Note:
    """Goes through a note's blocks, one section at a time."""

    def __init__(self, text: str, wanted: Wanted) -> None:
        self.lines = text.split("\n")
        self.wanted = wanted
        self.references: dict[str, Any] = {}
        self.tokens = iter(parser().parse(text, self.references))
        self.found: list[_Found] = []
        self.broken: list[int] = []
        self._begin("")

    def _begin(self, heading: str) -> None:
        self.heading = heading
        self.section: list[_Found] = []
        self.prose: list[tuple[int, str]] = []  # its lines, with those of its numbered lists
        self.lead = self.caption = ""
        self.last: _Found | None = None  # what a block id would name

    def _piece(self, source: str) -> Piece:
        return piece(source, self.references)

    def _until_closed(self, opening: Token) -> Iterator[Token]:
        for token in self.tokens:
            if token.nesting < 0 and token.level == opening.level:
                return
            yield token

    def _add(self, sheet: Sheet, plain_list: bool = False) -> _Found:
        self.last = _Found(sheet._replace(lead=self.lead), self.caption, plain_list=plain_list)
        self.section.append(self.last)
        self.lead = self.caption = ""
        return self.last

    def _paragraph(self, token: Token) -> None:
        first = token.map[0] + 1 if token.map else 0
        if _RULE.search(token.content):
            self.broken.append(first)
        for number, line in enumerate(token.content.split("\n"), first):
            line = line.strip()
            if _BLOCK_ID.match(line) and self.last:
                self.last.blocks.append(line)
            elif not re.fullmatch(r"`dice[^`]*`|</?\w[^<>]*>", line):
                self.prose.append((number, line))
                self.last = None
                self.lead = line[:300]
                if caption := _CAPTION.fullmatch(self.lead):
                    self.caption = self._piece(caption[caption.lastindex or 0]).text

    def _table(self, opening: Token) -> None:
        sources: list[tuple[int, list[str]]] = []
        for token in self._until_closed(opening):
            if token.type == "tr_open" and token.map:
                sources.append((token.map[0] + 1, []))
            elif token.type == "inline":
                sources[-1][1].append(token.content)
        rows, cut, blocks = [], [], []
        for number, cells in sources:
            # Markdown drops cells past the header's. Keeping them lets a stray | be reported.
            cells += _PIPE.split(self.lines[number - 1].lstrip("> \t").removeprefix("|"))[len(cells) :]
            last = next((cell.strip() for cell in reversed(cells) if cell.strip()), "")
            if _BLOCK_ID.match(last):
                blocks.append(last)
                cells = [cell for cell in cells if cell.strip() != last]
            pieces = [self._piece(cell) for cell in cells]
            if _is_cut(pieces):
                cut.append(number)
            elif any(each.text for each in pieces):
                rows.append(_row(number, pieces))
        shape = "headed" if rows and rows[0].number == sources[0][0] else ""
        self._add(Sheet("", rows, shape=shape, remarks=_cut_remarks(cut))).blocks += blocks

    def _items(self, opening: Token) -> list[_Item]:
        items: list[_Item] = []
        for token in self._until_closed(opening):
            if token.type == "list_item_open" and token.level == opening.level + 1 and token.map:
                items.append(_Item(token.map[0] + 1, token.info))
            elif token.type == "table_open":
                self.lead = items[-1].source[:300]
                self._table(token)
            elif token.type == "inline" and token.level == opening.level + 3:
                items[-1].source += f"\n{token.content}" if items[-1].source else token.content
            elif token.type == "inline":
                items[-1].below.append(token.content)
        return items

    def _list(self, opening: Token) -> None:
        items = self._items(opening)
        if not self.wanted.rolled or len(items) > self.wanted.most_rows:
            return
        block = _BLOCK_ID.search((items[-1].below or [items[-1].source])[-1])
        for item in items:
            item.source = _BLOCK_ID.sub("", item.source)
            if item.marker:
                self.prose += enumerate(f"{item.marker}. {item.source}".split("\n"), item.line)
        if len(items) < 2 or re.match(r"\[.\] ", items[0].source):  # a list of things to do
            return
        rows, cut = [], []
        for item, roll in zip(items, _rolls(items), strict=True):
            text = self._piece(item.source)
            below = "; ".join(self._piece(_BLOCK_ID.sub("", source)).text for source in item.below)
            text = text._replace(secret=f"{text.secret} {below}".strip())
            if text.struck:
                cut.append(item.line)
            elif text.text:
                rows.append(_row(item.line, [Piece(roll), text]))
        remarks = _cut_remarks(cut)
        if any(item.below for item in items):
            remarks += ("Items nested in a list go to the notes of the row above them.",)
        ranged = _own_rolls(rows)
        alone = not self.lead and items[0].marker and not any(row.cells[1].endswith(".") for row in rows)
        title = f"{self.heading} {self.caption}"
        marked = (
            ranged or alone or NAMES_DICE.search(title) or _OF_CHANCE.search(title) or _CALL.search(self.lead)
        )
        found = self._add(Sheet("", [HEADER, *(ranged or rows)], shape="list", remarks=remarks), not marked)
        if block:
            found.blocks.append(block[1])

    def _numbered(self) -> None:
        """Lines that start with rolls, where Markdown sees a paragraph, or a list and a paragraph."""
        listed = {
            row.number for each in self.section if each.sheet.shape == "list" for row in each.sheet.rows
        }
        loose = [
            line for number, line in self.prose if number not in listed and re.match(r"[*_(]*[0-9]", line)
        ]
        if not (len(loose) > 1 or any(map(_LINE_OF_RANGE.match, loose))):
            return
        lines = [_row(number, [self._piece(line)]) for number, line in self.prose]
        for sheet in numbered_sheets([line for line in lines if line.cells[0]]):
            numbers = {row.number for row in sheet.rows[1:]}
            if numbers <= listed:
                continue
            self.section = [
                each for each in self.section if not any(row.number in numbers for row in each.sheet.rows)
            ]
            self.section.append(_Found(sheet._replace(title="", shape="list"), sheet.title))

    def _end_section(self) -> None:
        if self.wanted.rolled:
            self._numbered()
        tables = [each for each in self.section if each.blocks or not each.plain_list]
        for each in self.section:
            title = self.heading
            if len(tables) > 1 or (each not in tables[:1] and tables):
                named = [block[1:] for block in each.blocks if not re.search("[0-9]", block)]
                title = each.caption or (named[0] if named and each is not tables[0] else title)
            anchors = (*each.blocks, self.heading) if self.heading else tuple(each.blocks)
            each.sheet = each.sheet._replace(title=title, anchors=anchors)
        self.found += self.section

    def read(self) -> list[_Found]:
        for token in self.tokens:
            if token.type == "heading_open":
                self._end_section()
                self._begin(self._piece(_BLOCK_ID.sub("", next(self.tokens).content)).text)
            elif token.type == "inline":
                self._paragraph(token)
            elif token.type == "table_open":
                self._table(token)
            elif token.type.endswith("list_open"):
                self._list(token)
        self._end_section()
        return self.found


def _rolls(items: list[_Item]) -> list[str]:
    """The numbers as typed if they rise, or else as Markdown shows them."""
    if not items[0].marker:
        return [""] * len(items)
    numbers = [int(item.marker) for item in items]
    if all(earlier < later for earlier, later in pairwise(numbers)):
        return [str(number) for number in numbers]
    return [str(numbers[0] + place) for place in range(len(items))]


def _own_rolls(rows: list[Row]) -> list[Row]:
    """Bullets such as "1-2: Herons". Empty unless all start with rolls that follow on."""
    starts = [start for row in rows if not row.cells[0] and (start := start_of(row.cells[1])) and start.rest]
    if len(starts) < len(rows) or not starts:
        return []
    marked = all(start.mark for start in starts) and all(a.low < b.low for a, b in pairwise(starts))
    if not (marked or (starts[0].low <= 2 and all(b.follows(a) for a, b in pairwise(starts)))):
        return []
    if all(not start.mark and start.low == start.high and start.rest[:1].islower() for start in starts):
        return []  # "2 wolves" and "3 bears"
    return [row._replace(cells=[start.roll, start.rest]) for row, start in zip(rows, starts, strict=True)]


def markdown_sheets(text: str, wanted: Wanted) -> list[Sheet]:
    """Its tables, and then its lists."""
    text = re.sub(r"\r\n?", "\n", text)
    if text.count("\n") > MOST_LINES:
        raise Refusal(f"The note has more than {MOST_LINES:,} lines. Split it, and import each part.")
    if text.count("|") > MOST_CELLS:
        raise too_many_cells(MOST_CELLS)
    if len(re.findall(r"(?m)^(?:[^|\n]*+\||[-*+] |[0-9]+[.)] )", text)) > wanted.most_rows + SPARE_ROWS:
        raise too_many_rows(wanted.most_rows)
    note = _Note(_prepared(text), wanted)
    found = sorted(note.read(), key=lambda each: each.sheet.shape == "list")
    sheets = [
        each.sheet._replace(aside=LOOSE_LIST) if each.plain_list and not each.blocks else each.sheet
        for each in found
    ]
    if note.broken:
        fault = (
            f"The table at line {note.broken[0]} has not as many cells in its header as in the row of dashes "
            "below it. Make them agree."
        )
        sheets.append(Sheet("", [], fault=fault))
    return sheets
