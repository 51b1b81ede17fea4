"""Seeded garbage for the journal and backup readers: a result or a refusal. ROUNDS=20000 runs more."""

import io
import json
import os
import re
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from rules import Refusal
from tests.drivers import GM
from tests.saving.folders import everything_in, put_back

ROUNDS = int(os.environ.get("ROUNDS", "60"))
VALUES = [None, True, 0, -1, 2, 10**9, 10**30, 1.5, "", "x", "{day:9", "{nothing:1}", "\ud800", [], [0], {}]
SCRAPS = [
    b"",
    b"\0" * 50,
    b"[" * 5000,
    b"9" * 5000,
    b"\xff\xfe",
    b"\r\n",
    b'{"number":3,"at"',
    b"}}}",
    b"NaN",
]


def garbled(data, rng):
    start = rng.randrange(len(data))
    end, way = start + rng.choice([1, 1, 8, 300, len(data)]), rng.randrange(5)
    if way == 0:
        return data[:start] + rng.choice(SCRAPS) + data[end:]
    if way == 1:
        return data[:start] + rng.randbytes(1) + data[start + 1 :]
    if way == 2:
        return data[:end] + data[start:]
    if way == 3 and (digits := list(re.finditer(rb"\d", data))):
        place = rng.choice(digits).start()
        return data[:place] + b"%d" % rng.randrange(10) + data[place + 1 :]
    try:
        return json.dumps(with_a_wrong_value(json.loads(data), rng), separators=(",", ":")).encode()
    except ValueError:
        return data[:start]


def with_a_wrong_value(value, rng, depth=0):
    if not value or not isinstance(value, dict | list) or (depth > 2 and rng.random() < 0.3):
        return rng.choice(VALUES)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if depth > 1 and rng.random() < 0.15:
        del value[key]
    else:
        value[key] = with_a_wrong_value(value[key], rng, depth + 1)
    return value


@pytest.fixture(params=["format 1", "upgraded"])
def played(request, small_files, tmp_path):
    gm = GM(shutil.copytree(Path(__file__).parent / "formats/1", tmp_path / "old"), None)
    if request.param == "upgraded":
        gm("redo", *[f"note {number}" for number in range(25)], "undo")
    return gm


def test_a_garbled_folder_gives_a_result_or_a_refusal(played):
    sound, log = everything_in(played.folder), played.log()
    files = sorted(path for path, data in sound.items() if data)
    for seed in range(ROUNDS):
        rng = Random(seed)
        shutil.rmtree(played.folder)
        put_back(played.folder, sound)
        path = rng.choice(files + [path for path in files if path.suffix == ".json"] * 2)
        path.write_bytes(garbled(sound[path], rng))
        print("seed", seed, path)
        for line in ("check", "log --last 3", "note x"):
            with suppress(Refusal):
                played(line)
        newer = re.search(rb'"format":\d\d', path.read_bytes())
        if len(files) > 2 and not newer:  # it has backups
            played("recover", "check")
            assert played.log() in (log, [*log, "x"])
        else:
            with suppress(Refusal):
                played("recover", "check")


def test_a_garbled_backup_gives_a_result_or_a_refusal(played):
    played("backup sound.zip")
    with zipfile.ZipFile("sound.zip") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    played("restore sound.zip whole")
    assert GM(Path("whole"), None).log() == played.log()
    refused = 0
    for seed in range(ROUNDS):
        rng, packed = Random(seed), io.BytesIO()
        name = rng.choice(sorted(members))
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for each, data in members.items():
                archive.writestr(each, garbled(data, rng) if each == name and seed % 2 else data)
        data = packed.getvalue()
        if seed % 2 == 0:  # the zip itself, and most often its directory at the end
            split = rng.choice([0, len(data) - 100 * len(members)])
            data = data[:split] + garbled(data[split:], rng)
        Path("garbled.zip").write_bytes(data)
        print("seed", seed)
        try:
            played("restore garbled.zip made")
        except Refusal:
            refused += 1
            assert not Path("made").exists()
        else:
            restored = GM(Path("made"), None)
            assert restored("check")["ok"] and restored.log()
            shutil.rmtree("made")
    assert refused > ROUNDS / 2
