"""What GMs and their tools do to a campaign's folder."""

import json
import os
import shutil
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from rules.world.notes import NoteRequest, add_note
from tests.drivers import GM


class Killed(BaseException):
    pass


def kill_at_rename(patch, which):
    """Every change to a campaign is a rename, so these are all the states that a kill can leave."""
    calls = count(1)
    replace = os.replace

    def dying(source, target):
        if next(calls) >= which:
            raise Killed
        replace(source, target)

    patch.setattr(os, "replace", dying)
    patch.setattr(os, "rename", dying)


def notes(gm, count, word="note"):
    ledger = gm.ledger
    for number in range(count):
        ledger.do(add_note, NoteRequest(f"{word} {number}"))


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def put_back(folder, old):
    """`old` is from `everything_in`. Files that have come since are left, as git leaves the untracked."""
    for path, data in old.items():
        if data is not False:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)


def change(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new, 1))


def restored(gm, source):
    folder = Path(mkdtemp(dir=gm.folder.parent))
    gm(f"restore '{source}' {folder}")
    return GM(folder, None)


def as_format_1(gm, snapshots=()):
    """Rewrites a campaign as release 1 saves one: no checksums, and every file in every backup."""

    def write(path, tables):
        path.write_text(json.dumps(tables, separators=(",", ":"), ensure_ascii=False), "utf-8")

    folder, latest = gm.folder, gm.folder / "backups/latest"
    for name in ("backups", "writing"):
        shutil.rmtree(folder / name)
    for path in (folder / "lock", *folder.glob("*.cache")):
        path.unlink(missing_ok=True)
    latest.mkdir(parents=True)
    manifest = json.loads((folder / "campaign.json").read_bytes())["campaign"]["1"]
    old = {"format": 1, "seed": manifest["seed"], "files": manifest["files"]}
    write(folder / "campaign.json", {"campaign": {"1": old}})
    for path in (folder / "journal").iterdir():
        tables = json.loads(path.read_bytes())
        for entry in tables["entries"].values():
            del entry["sum"]
        write(path, tables)
    for path in folder.rglob("*.json"):
        shutil.copyfile(path, latest / f"{path.stem}.bak")
    for day in snapshots:
        shutil.copytree(latest, latest.with_name(day))
    return gm
