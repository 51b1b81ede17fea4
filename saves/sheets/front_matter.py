"""A note's front matter as a table of one row."""

import re
from pathlib import PurePath

from rules.base.refusal import Refusal
from saves.cells import joined
from saves.sheets.sheet import Row, Sheet

FRONT_MATTER = re.compile(r"\s{0,20}---[ \t]*\n((?:(?![ \t]*\|)[^\n]*+\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
_STATBLOCK = re.compile(r"^```statblock[ \t]*\n((?:(?!```)[^\n]*+\n)*+)", re.MULTILINE)
LONGEST = 200_000
_DEEPEST = 20
_NOTHING = ("", "~", "null")
_STATISTICS = {"statblock", "rarity", "hp", "ac", "cr", "hd", "habitat", "habitats", "creature", "monster"}
_SORTS = ("type", "tags", "tag", "category", "kind", "notetype", "cssclass", "cssclasses")
_CREATURE = re.compile(r"creature|monst|beast|bestiary|animal|fauna", re.IGNORECASE)
_OTHER = re.compile(
    r"\b(?:item|weapon|spell|location|place|region|session|journal|quest|faction|pc|player)s?\b",
    re.IGNORECASE,
)
NO_CREATURE = "not a creature"
UNSURE = "no sign of a creature"


def _properties(source: str) -> dict[str, list[str]]:
    """Each key of the top level, with its value or the items of its list. All stays text, as typed."""
    import yaml

    found: dict[str, list[str]] = {}
    opened: list[bool] = []  # for each open collection, whether it is a mapping
    key = None
    try:
        # Events build no objects and expand no aliases, so no file can fill the memory or the stack.
        for event in yaml.parse(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append(isinstance(event, yaml.MappingStartEvent))
                if len(opened) > _DEEPEST:
                    raise Refusal(f"Its front matter nests more than {_DEEPEST} deep. Flatten it.")
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                opened.pop()
            elif isinstance(event, yaml.ScalarEvent) and opened == [True] and key is None:
                key = event.value
                found[key] = []
                continue
            elif key and not any(opened[1:]) and (value := getattr(event, "value", "")) not in _NOTHING:
                # To YAML, a wikilink without quotation marks is a list in a list.
                found[key].append(f"[[{value}]]" if len(opened) > 2 else value)
            if len(opened) == 1:
                key = None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 2}" if mark else ""
        raise Refusal(f"Its front matter is broken{where}. Put quotation marks round that value.") from None
    return found


def _doubt(values: dict[str, list[str]], text: str) -> str:
    sorts = " ".join(item for key in _SORTS for item in values.get(key, ()))
    if _CREATURE.search(sorts) or "statblock" in values:
        return ""
    if _OTHER.search(sorts):
        return NO_CREATURE  # a session's notes may quote a statblock
    if "```statblock" in text:
        return ""
    return "" if _STATISTICS & values.keys() or ("name" in values and not sorts) else UNSURE


def _name(values: dict[str, list[str]], file: str) -> str:
    stem = PurePath(file).stem
    aliases = values.get("aliases", []) if re.fullmatch(r"[a-z0-9]+(?:[-_][a-z0-9]+)+", stem) else []
    aliases = aliases or [alias for alias in values.get("aliases", []) if alias.lower() == stem]
    return next(filter(None, [*values.get("title", []), *aliases]), stem)


def note_sheet(text: str, file: str) -> Sheet | None:
    """None for a template, and for a note with neither front matter nor a statblock."""
    from saves.sheets.markdown_inline import parse_inline

    text = re.sub(r"\r\n?", "\n", text)
    blocks = _STATBLOCK.findall(text)
    if match := FRONT_MATTER.match(text):
        source = match[1]
    else:  # the rest of a statblock is for a fight, and often is no valid YAML
        source = "\n".join(re.findall(r'(?mi)^"?(?:name|monster|creature)"?: .*', "".join(blocks[:1])))
    if re.search(r"<%|\{\{", source):
        return None
    if len(source) > LONGEST:
        raise Refusal(f"Its front matter has more than {LONGEST:,} characters. Shorten it.")
    if not (properties := _properties(source)):
        return None
    values = {key.lower(): items for key, items in properties.items()}
    cells = {}
    for key, items in properties.items():
        texts = [parse_inline(item).text if "[" in item else item.strip() for item in items]
        if any(texts):
            cells[key] = texts[0] if len(texts) == 1 else joined(texts)
    named = any(values.get(key) for key in ("name", "creature", "monster"))
    if not named or values.get("monster") == ["true"]:
        cells = {"name": _name(values, file), **cells}
    tagged = re.findall(r"(?:environment|habitat|biome)/([^/\s,]+)", " ".join(values.get("tags", ())))
    if tagged:
        cells["found in"] = joined(tagged)
    rows = [Row(0, list(cells)), Row(1, list(cells.values()))]
    remarks = ("A note gives one creature, however many statblocks it has.",) if len(blocks) > 1 else ()
    return Sheet("", rows, shape="note", skip_reason=_doubt(values, text), remarks=remarks)
