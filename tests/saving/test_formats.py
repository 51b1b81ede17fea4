"""A campaign saved in each format still opens whole. `formats/N.txt` is the play that the folder N holds."""

import json
import shutil
from pathlib import Path

import msgspec

from rules.records.kinds import AnyRecord
from saves.store import upgrade
from tests.table import GM

FORMATS = Path(__file__).parent / "formats"


def opened(tmp_path, number):
    return GM(shutil.copytree(FORMATS / str(number), tmp_path / "old"), None)


def saved_records(number):
    for file in (FORMATS / str(number) / "journal").iterdir():
        for entry in json.loads(file.read_bytes())["entries"].values():
            for change in entry.get("changes", []):
                yield from (change[side] for side in ("before", "after") if side in change)


def test_no_field_of_format_1_is_dropped():
    records = list(saved_records(1))
    read = msgspec.convert(records, list[AnyRecord])
    assert json.loads(msgspec.json.encode(read)) == records


def test_format_1_opens_as_it_was_left(tmp_path):
    gm = opened(tmp_path, 1)
    gm("check")
    assert (gm("status")["day"], gm("status")["date"]) == (15, "18 Reaping 412 AF")
    assert (gm.count("鬼"), gm.count("鬼", on=11), gm.count("boar", "Fen")) == (0, 1, 97)
    assert gm.count("boar", "Wood") == 99
    assert {region["name"]: region["raided"] for region in gm("region list")} == {"Fen": True, "Wood": True}
    assert gm("region show Wood")["notes"] == "Old oaks {and} [/] elms"
    assert [save["band"] for save in gm("hunt show 1")["saves"]] == ["seven", "crit"]
    assert gm("hunt show 3")["encounter"] == "Leeches"
    assert [doubt["hunt"] for doubt in gm("hunt doubts")] == [2]
    assert gm("hunter show Archer")["glory_points"] == 12
    recap = json.dumps(gm("recap Band"))
    assert "Bells ring" in recap and "miller" not in recap and "A slip" not in gm.log()


def test_format_1_plays_on_and_undoes_to_its_beginning(tmp_path):
    gm = opened(tmp_path, 1)
    gm("redo")
    assert gm.log()[-1] == "Undone, and waiting for a redo"
    assert gm("hunt save 4 --find-die 2")["found"]
    assert gm("chase track 2 --total 16")["quarries"] == [1, 2]
    gm("hunt finish 4 killed", "check")
    assert gm.count("boar", "Wood") == 98
    gm(*["undo"] * (len(gm.log()) - 1))
    assert gm("region list") == [] and gm("status")["day"] == 0


def test_an_upgrade_step_changes_what_is_read_of_older_formats_only(tmp_path, monkeypatch):
    def shout(entry):
        entry["text"] = entry.get("text", "").replace("began", "BEGAN")

    monkeypatch.setitem(upgrade.STEPS, 1, shout)
    assert opened(tmp_path, 1).log()[0] == "Marches BEGAN, in an empty world"
    assert upgrade.upgraded(b'{"text":"began"}', 2) == b'{"text":"began"}'
