"""What macOS and Windows do differently, with their system calls simulated."""

import errno
import io
import os
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

import tui
from saves.store import disk, permissions, storage
from saves.store.ledger import Ledger
from tests.drivers import GM
from tests.processes import gamewarden
from tui.cli import editor
from tui.features.scripts.commands import split_line


def denied(*args, **more):
    raise PermissionError(errno.EACCES, "Access denied")


@pytest.mark.parametrize("supported", [True, False])
def test_macos_flushes_the_drive_where_the_disk_can(empty, monkeypatch, supported):
    full, plain = set(), set()

    def fcntl(descriptor, command):
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        full.add((os.fstat(descriptor).st_ino, command))

    monkeypatch.setattr(disk, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=fcntl))
    monkeypatch.setattr(os, "fsync", lambda descriptor: plain.add(os.fstat(descriptor).st_ino))
    empty("note x", "backup b.zip")
    for path in (empty.folder / "journal/000000001.json", Path("b.zip")):
        inode = path.stat().st_ino
        assert ((inode, 51) in full, inode in plain) == (supported, not supported)


def test_the_manifest_under_another_name_is_not_overwritten(empty):
    other = empty.folder / "CAMPAIGN.JSON"
    if not other.exists():  # where letter case matters, a hard link is one file with two names
        other.hardlink_to(empty.folder / "campaign.json")
    empty.refused(f"export regions --out '{other}' --force", "a campaign's own file")


def test_a_save_waits_for_a_reader_that_has_the_file_open(empty, monkeypatch):
    replace, calls = os.replace, count(1)
    monkeypatch.setattr(os, "replace", lambda *paths: denied() if next(calls) % 4 else replace(*paths))
    assert empty("note x")["warnings"] == []
    monkeypatch.setattr(os, "replace", denied)
    monkeypatch.setattr(disk, "BUSY_SECONDS", 0.02)
    empty.refused("note y", "Access denied", "Nothing was changed")
    assert empty.log()[1:] == ["x"]


def test_a_reader_waits_for_a_rename(empty, monkeypatch):
    read, calls = Path.read_bytes, count(1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", lambda path: denied() if next(calls) % 2 else read(path))
        patch.setattr(sys, "platform", "win32")
        assert Ledger(empty.folder).head.number == 1


def test_restoring_into_an_empty_folder_replaces_no_folder(empty, monkeypatch):
    empty("backup b.zip")
    Path("here").mkdir()
    replace = os.replace
    monkeypatch.setattr(os, "replace", lambda old, new: denied() if Path(new).is_dir() else replace(old, new))
    empty("restore b.zip here")
    assert GM(Path("here"), None).log() == empty.log()


def test_a_writer_frozen_with_its_files_open_is_taken_over_and_overwrites_nothing(empty, monkeypatch):
    monkeypatch.setattr(storage, "LOCK_SECONDS", 0.02)
    sync = disk.sync

    def frozen(descriptor):
        """Meanwhile another terminal writes, and can neither delete nor move what this one has open."""
        monkeypatch.setattr(disk, "sync", sync)
        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", denied)
            patch.setattr(Path, "unlink", denied)
            empty("note awake")

    monkeypatch.setattr(disk, "sync", frozen)
    empty("note frozen")
    assert empty.log()[1:] == ["awake", "frozen"]
    assert not any((empty.folder / "writing").iterdir())


def test_backslashes_are_kept_on_windows_only(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: None)
    monkeypatch.setenv("EDITOR", r'"C:\Program Files\Code\code.exe" --wait')
    monkeypatch.setattr(sys, "platform", "linux")
    assert split_line(r"note a\ b") == ["note", "a b"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert split_line(r'backup C:\new\b.zip "\\nas\my games\"') == [
        "backup",
        r"C:\new\b.zip",
        "\\\\nas\\my games\\",
    ]
    assert editor._command() == [r"C:\Program Files\Code\code.exe", "--wait"]


def test_piped_output_is_utf_8_whatever_the_code_page(empty):
    empty("party add Łąka --size 3")
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Łąka" in gamewarden("-c", empty.folder, "party", "list", env=env, encoding="utf-8").stdout


@pytest.mark.parametrize("source", ["script.txt", "-"])
@pytest.mark.parametrize(
    "encoding, flags, name, warned",
    [
        ("utf-8", [], "Стража", False),
        ("utf-8-sig", [], "Стража", False),
        ("utf-16", [], "Стража", False),
        ("cp1251", ["--encoding", "cp1251"], "Стража", False),
        ("cp1251", [], "Ñòðàæà", True),
    ],
)
def test_a_script_is_decoded_like_a_file(empty, monkeypatch, capsys, source, encoding, flags, name, warned):
    data = "\nparty add Стража --size 3\r\nnote Стража\n".encode(encoding)
    Path("script.txt").write_bytes(data)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert tui.main(["-c", str(empty.folder), "run", source, *flags]) == 0
    assert (empty("party list")[0]["name"], empty.log()[-1]) == (name, name)
    assert capsys.readouterr().err.count("read as Windows-1252") == warned


def test_on_windows_each_secret_file_is_made_in_a_private_folder(tmp_path, monkeypatch):
    """There a mode counts only if it is 0o700 and given to mkdir, and a file keeps its first folder's."""
    private, exposed, mkdir, open_file = [], [], os.mkdir, os.open

    def make_folder(path, mode=0o777):
        mkdir(path)
        if mode == 0o700:
            private.append(Path(path).resolve())

    def make_file(path, flags, *more, **named):
        if flags & os.O_CREAT and not any(map(Path(path).resolve().is_relative_to, private)):
            exposed.append(Path(path).name)
        return open_file(path, flags, *more, **named)

    gm = GM(tmp_path / "existing", None)
    gm.folder.mkdir()
    monkeypatch.setattr(permissions, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(os, "mkdir", make_folder)
    monkeypatch.setattr(os, "open", make_file)
    monkeypatch.setattr(os, "chmod", lambda *args, **more: None)
    tui.run("new", str(gm.folder))
    gm("note secret", "backup b.zip", "export chronicle --out c.md")
    assert set(exposed) == {"lock"}
    gm("recap Wardens --out recap.md")
    assert len(set(exposed)) == 2
    assert "secret" in Path("c.md").read_text() and not list(Path().glob(".gamewarden*"))
