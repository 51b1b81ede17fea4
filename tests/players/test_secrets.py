"""A marker goes into every text field that `shared_text.py` does not list. No player may see one."""

import json
import os
from typing import get_args, get_origin

import pytest
from msgspec.structs import fields, replace

import tui
from rules.base.record import Value
from rules.records.kinds import KINDS
from rules.records.world import Note
from saves.store.journal import create_journal
from saves.store.ledger import packed
from saves.store.storage import writing
from tests.players.play import COUNT, play
from tests.players.shared_text import always_shared, shared_fields
from tests.processes import PROGRAM

MARKER = "XYZZY"
OUTPUTS = """
recap {party}
recap {party} --all
recap {party} --evening 1
recap {party} --since 0 --json
recap {party} --all --format html
knowledge {party}
knowledge {party} --json
knowledge {party} --format html
watch {party} --json
export map --party {party}
export map --party {party} --format csv
export map --party {party} --format json
""".strip().splitlines()


def holds_text(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Value):
        return any(
            holds_text(field.type)
            for field in fields(annotation)
            if field.name not in always_shared(annotation)
        )
    parts = get_args(annotation)[1:] if get_origin(annotation) is dict else get_args(annotation)
    return annotation is str or any(map(holds_text, parts))


def marked(value, annotation=None):
    if isinstance(value, Value):
        secret = [field for field in fields(value) if field.name not in shared_fields(value)]
        return replace(value, **{each.name: marked(getattr(value, each.name), each.type) for each in secret})
    if isinstance(value, tuple):
        return tuple(map(marked, value)) or ((MARKER,) if annotation == tuple[str, ...] else ())
    if isinstance(value, dict):
        return {key: marked(each) for key, each in value.items()}
    if type(value) is str or (value is None and annotation == str | None):
        return f"{value or ''}{MARKER}"
    return value


def with_markers(gm, folder):
    """A twin of the campaign. Returns the kinds of record that it holds."""
    journal, entries, kinds = gm.ledger.journal, [], set()
    for number in range(1, journal.head.number + 1):
        entry = journal.entry(number)
        changes = [
            replace(each, before=marked(each.before), after=marked(each.after)) for each in entry.changes
        ]
        kinds |= {type(change.after) for change in changes}
        entries.append(replace(entry, text=entry.text + MARKER, packed=packed(changes)))
    (folder / "journal").mkdir(parents=True)
    with writing(folder) as writer:
        create_journal(folder, writer, journal.manifest.seed, entries)
    return kinds


def printed(capsys, folder, line):
    assert tui.main(["-c", str(folder), *line.split()]) == 0
    return "".join(capsys.readouterr())


def players_vault(capsys, folder, party, scratch):
    vault = scratch / f"vault-{folder.name}"
    printed(capsys, folder, f"export vault {vault} --party {party}")
    return {path.relative_to(vault).as_posix(): path.read_text("utf-8") for path in vault.rglob("*.md")}


def assert_no_secret(shown, party, parties):
    counts = [f"{count:{style}}"[:-3] for count in (COUNT, 2 * COUNT) for style in ("", ",")]
    others = [other for other in parties if other != party]
    assert [
        secret
        for secret in (MARKER, "Unheard-of", "Yonder", "Faraway", "Villain", "[[", "1201", *counts, *others)
        if secret in shown
    ] == []


@pytest.mark.parametrize("seed", range(2))
def test_no_output_holds_a_secret_or_depends_on_one(gm, seed, tmp_path, capsys):
    parties, twin = play(gm, seed), tmp_path / "twin"
    played = with_markers(gm, twin)
    assert {kind for kind in KINDS.values() if holds_text(kind)} - played == set(), (
        "Add a move that makes one."
    )
    assert MARKER in printed(capsys, twin, "region show Wood")
    for party in parties:
        for line in OUTPUTS:
            shown = printed(capsys, twin, line.format(party=party))
            assert_no_secret(shown, party, parties)
            assert shown == printed(capsys, gm.folder, line.format(party=party))
    vaults = [players_vault(capsys, each, parties[0], tmp_path) for each in (twin, gm.folder)]
    assert_no_secret(str(vaults[0]).replace("[[", ""), parties[0], parties)
    assert vaults[0] == vaults[1]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_bytes_that_watch_sends_hold_no_secret(gm, tmp_path):
    parties = play(gm, 3)
    with_markers(gm, tmp_path / "twin")
    from tests.pty_terminal import Terminal  # it skips where there is no pty

    with Terminal(PROGRAM, "-c", tmp_path / "twin", "watch", "Band", size=(160, 150)) as terminal:
        terminal.sees("Band set out after boar", "Creatures met")
        terminal.type("\r\x1b[H\t+\x1b[C\t\x1b[F", "What you know")
        terminal.drain()
    assert_no_secret(terminal.sent.decode(), "Band", parties)


def test_a_new_field_is_secret_unasked():
    class Rumour(Note, frozen=True):
        source: str = ""
        witnesses: tuple[str, ...] = ()

    twin = marked(Rumour(1, 0, "Bells ring", public=True))
    assert json.dumps([twin.text, twin.source, twin.witnesses]) == '["Bells ring", "XYZZY", ["XYZZY"]]'
    assert marked(Note(1, 0, "Bells ring")).text == "Bells ringXYZZY"
