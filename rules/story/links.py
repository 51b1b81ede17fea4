"""What a link leads to, and what links to a thing.

A link is stored as the name that was typed. It leads to whatever had that name when the link was written, or
else to the first thing that took the name afterwards, so a rename never breaks or redirects it.
"""

import re
from functools import cache, cached_property
from typing import NamedTuple

from rules.base import limits
from rules.base.links import TypedLink, link_key, link_step, links_in, replace_links, split_links
from rules.base.record import Dated, Named, Record
from rules.base.text import name_key
from rules.derived.edits import Edit
from rules.derived.order import LAST_ORDER
from rules.derived.registry import RENAMES, subject_of
from rules.records.doubts import Doubt
from rules.records.kinds import KINDS, NAMED
from rules.records.map import Site
from rules.records.populations import GIFTS, PopulationFact
from rules.records.world import Note, Raid, Reminder, Table
from rules.state.campaign import Campaign, World
from rules.world.note_subjects import THINGS, Thing, hex_labelled, hex_thing, name_of, tag_of

# Where things of several kinds share a name, a link leads to the first.
LINKED_KINDS: tuple[type[Named], ...] = tuple(dict.fromkeys([*THINGS, *NAMED.values()]))
_NOUNS = {*(kind.noun for kind in LINKED_KINDS), Site.noun}
_TEXT_FIELDS = ("text", "notes", "wants", "title", "why", "label", "recipient")


@cache
def text_fields(kind: type[Record]) -> list[str]:
    """Return the fields of a kind that hold the GM's prose."""
    return [field for field in _TEXT_FIELDS if field in kind.__struct_fields__]


def text_of(record: Record) -> str:
    """Return all of the GM's prose in a record."""
    fields = text_fields(type(record))
    if type(record) is Reminder and record.move:
        return record.move.notes
    if len(fields) == 1 and type(record) is not Table:  # backlinks ask this of thousands
        return getattr(record, fields[0]) or ""
    texts = [getattr(record, field) for field in fields]
    if isinstance(record, Table):
        texts += [text for row in record.rows for text in (row.text, row.notes)]
    return "\n".join(filter(None, texts))


def _links_to(record: Record, name: str) -> bool:
    return link_key(name) in (link_key(link.name) for link in links_in(text_of(record)))


class _Rename(NamedTuple):
    order: int
    old: Thing  # as it was, with the name that it gave up


class Links:
    """Follows links in a campaign as it stands."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign.now
        self._holders: dict[tuple[str, str], Thing | None] = {}

    @cached_property
    def _renames(self) -> dict[str, list[_Rename]]:
        """Return the renames by the name that was given up, oldest first."""
        renames: dict[str, list[_Rename]] = {}
        for row in self._campaign.index().timeline(RENAMES).rows:
            if isinstance(row.value, Edit) and isinstance(old := row.value.before, Named | Site) and old.name:
                renames.setdefault(link_key(old.name), []).append(_Rename(row.order, old))
        return renames

    @cached_property
    def _sites(self) -> dict[str, Site]:
        sites = sorted((site for site in self._campaign.all(Site) if site.name), key=lambda site: -site.hex)
        return {link_key(site.name): site for site in sites}

    def _holder(self, noun: str, name: str) -> Thing | None:
        """Return the thing that has a name now. `noun` limits it to one kind."""
        if (noun, name) not in self._holders:
            kinds = (kind for kind in LINKED_KINDS if noun in ("", kind.noun))
            found = [thing for kind in kinds if (thing := self._campaign.lookup(kind, name))]
            holder: Thing | None = min(found, key=lambda thing: thing.retired, default=None)
            if holder is None and noun in ("", Site.noun):
                holder = self._sites.get(link_key(name)) or hex_labelled(self._campaign, name)
            self._holders[noun, name] = holder
        return self._holders[noun, name]

    def _current(self, old: Thing) -> Thing | None:
        if isinstance(old, Site):
            return hex_thing(self._campaign, old.hex)
        return self._campaign.get(type(old), old.id)

    def _origins(self, source: Dated) -> list[Record]:
        """Return what may have given a record its text: an encounter's table, or a scheduled raid."""
        if isinstance(source, Note) and source.table:
            return [self._campaign.require(Table, source.table)]
        if isinstance(source, Raid):
            return [
                item for item in self._campaign.all(Reminder) if item.move and text_of(item) == source.notes
            ]
        return []

    def _written_at(self, source: Record | None, name: str) -> int:
        """Return the order at which a record first linked to a name."""
        index = self._campaign.index()
        if isinstance(source, Dated):
            order = index.order(source, link_step(name))
            copied = (each for each in self._origins(source) if _links_to(each, name))
            return min([order, *(self._written_at(each, name) for each in copied)])
        if source is None:
            return LAST_ORDER
        orders = []
        for row in index.timeline(subject_of(type(source), source.key)).rows:
            after = row.value.after if isinstance(row.value, Edit) else None
            if after is not None and type(after) is type(source) and after.key == source.key:
                orders += [row.order] if _links_to(after, name) else []
        return min(orders, default=0)

    def _named(self, noun: str, name: str, link: TypedLink, source: Record | None) -> Thing | None:
        holder = self._holder(noun, name)
        renames = [each for each in self._renames.get(link_key(name), ()) if noun in ("", each.old.noun)]
        if not renames:
            return holder
        if holder is None and len(renames) == 1:
            return self._current(renames[0].old)
        written = self._written_at(source, link.name)
        later = next((each for each in renames if each.order > written), None)
        if later is None and holder:
            return holder
        return self._current((later or renames[-1]).old)

    def target(self, link: TypedLink, source: Record | None = None) -> Thing | None:
        """Return what a link in the text of `source` leads to, if anything."""
        if found := self._named("", link.name, link, source):
            return found
        noun, colon, name = link.name.partition(":")
        if colon and link_key(noun) in _NOUNS:
            return self._named(link_key(noun), name.strip(), link, source)
        page, heading, _ = link.name.partition("#")  # as Obsidian links to a heading
        return self._named("", page.strip(), link, source) if heading else None

    def shown(self, link: TypedLink, source: Record | None = None) -> str:
        """Return a link as the GM reads it: its label, or else the present name of what it leads to."""
        target = None if link.label else self.target(link, source)
        name = name_of(self._campaign, target) if target else link.shown
        return link.shown if link_key(name) == link_key(link.shown) else name

    def as_read(self, text: str, source: Record) -> str:
        """Return a record's text with each link as the GM reads it."""
        if "[[" not in text:
            return text
        parts = split_links(text)
        return "".join(part if isinstance(part, str) else self.shown(part, source) for part in parts)

    def with_present_names(self, text: str, source: Record) -> str:
        """Return a record's text with links that need no history of renames, as in another campaign."""
        if "[[" not in text:
            return text
        return replace_links(text, lambda link: self._present_name(link, source))

    def _present_name(self, link: TypedLink, source: Record) -> str:
        target = self.target(link, source)
        if not isinstance(target, Named):
            return link.name
        typed = TypedLink(link.name).shown
        if link_key(target.name) == link_key(typed):
            return link.name
        holder = self._holder("", target.name)
        name = target.name if holder and tag_of(holder) == tag_of(target) else f"{target.noun}:{target.name}"
        return name + link.name.partition(typed)[2]  # with its heading

    def leads_to(self, source: Record, text: str, tag: str) -> bool:
        """Tell whether any link in a record's text leads to the thing with this tag."""
        targets = (self.target(link, source) for link in links_in(text))
        return any(target is not None and tag_of(target) == tag for target in targets)

    def always_means(self, name: str, thing: Thing) -> bool:
        """Tell whether [[name]] leads to a thing whenever it was written."""
        if link_key(name) in self._renames or links_in(f"[[{name}]]") != [TypedLink(name)]:
            return False
        holder = self._holder("", name)
        return holder is not None and tag_of(holder) == tag_of(thing)

    def names_of(self, thing: Thing) -> list[str]:
        """Return a thing's name, and those that it has given up."""
        own = tag_of(thing)
        former = (
            each.old.name for same in self._renames.values() for each in same if tag_of(each.old) == own
        )
        return [name_of(self._campaign, thing), *former]


class Backlinks(NamedTuple):
    """Notes, and other records with the GM's text in them. The notes come last, earliest first."""

    linking: list[Record]  # about the thing, or linking to it
    mentioning: list[Record]  # with its name, and no link


def _texts(world: World) -> list[tuple[Record, str]]:
    """Return each standing record that holds the GM's text, with that text."""
    index, day = world.index(), world.day
    texts: list[tuple[Record, str]] = []
    for kind in KINDS.values():
        if kind in (Note, Doubt):  # a doubt's text is the program's
            continue
        if kind is PopulationFact:  # of which an import makes thousands
            texts += [(each, each.recipient) for each in index.newest_first(PopulationFact, day, GIFTS)]
        elif kind is Table or text_fields(kind):
            records = (
                (each for each in index.every(kind) if each.on(day))
                if issubclass(kind, Dated)
                else world.all(kind)
            )
            texts += [(each, text_of(each)) for each in records if not getattr(each, "retired", False)]
    return texts + [(note, note.text) for note in index.every(Note) if not note.retired and note.day <= day]


def backlinks(world: World, thing: Thing) -> Backlinks:
    """Return what links to a thing and what only mentions it, up to the world's day."""
    links, own = Links(world), tag_of(thing)
    names = links.names_of(thing)
    name, plain_name = names[0].casefold(), link_key(names[0])  # the second has no accents
    mention = re.compile(rf"(?<!\w)(?:{re.escape(name)}|{re.escape(plain_name)})(?:e?s)?(?!\w)")
    # Following every link is slow. A plain text links to the thing only if it holds one of `words`, and
    # surely does if it holds `sure`.
    words = {max(link_key(each).split(), key=len) for each in names} if isinstance(thing, Named) else {""}
    sure = f"[[{names[0]}]]" if links.always_means(names[0], thing) else None
    about = {note.id for note in world.index().newest_first(Note, world.day, own)}
    linking: list[Record] = []
    mentioning: list[Record] = []
    for record, text in _texts(world):
        folded = text.casefold()
        is_linked = False
        if "[[" in text:
            is_linked = sure is not None and sure in text
            searched = folded if text.isascii() else " ".join(link_key(each.name) for each in links_in(text))
            for word in words:
                is_linked = is_linked or (word in searched and links.leads_to(record, text, own))
        if is_linked or (about and type(record) is Note and record.id in about):
            linking.append(record)
        elif name in folded or plain_name in folded:
            # A link may hold the name, and lead to something that has since been given another.
            read = links.as_read(text, record).casefold()
            if mention.search(read):
                mentioning.append(record)
    others = ([each for each in found if not _is_same(each, thing)] for found in (linking, mentioning))
    return Backlinks(*(sorted(found, key=_place) for found in others))


def _is_same(record: Record, thing: Thing) -> bool:
    return type(record) is type(thing) and record.key == thing.key


def _place(record: Record) -> tuple[bool, int, int]:
    return (True, record.day, record.id) if type(record) is Note else (False, 0, 0)


def link_names(campaign: Campaign) -> dict[str, str]:
    """Return each name that a link may use, with the noun of what it leads to. Topics come first."""
    nouns = {site.name: site.noun for site in campaign.all(Site) if site.name}
    for kind in reversed(LINKED_KINDS):
        nouns |= {thing.name: kind.noun for thing in campaign.active(kind)}
    return dict(sorted(nouns.items(), key=lambda pair: pair[1] != "topic"))


def missing_names(campaign: Campaign, text: str, before: str = "") -> list[str]:
    """Return the names that a text links to and nothing has, apart from those that it had `before`."""
    links, old = Links(campaign), set(links_in(before))
    missing = (link.name for link in links_in(text) if link not in old and not links.target(link))
    return list(
        {name_key(name): name for name in missing if name_key(name) and len(name) <= limits.NAME}.values()
    )
