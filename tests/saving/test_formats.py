"""A campaign saved in each format still opens whole.

`formats/N.txt` is the play that the folder N holds, and `N.zip` is its backup, as that release wrote it.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

import tui
from rules.records.kinds import KINDS, AnyRecord
from saves.store import upgrade
from tests.drivers import GM

FORMATS = Path(__file__).parent / "formats"


def opened(tmp_path, number):
    return GM(shutil.copytree(FORMATS / str(number), tmp_path / "old"), None)


def restored(tmp_path, number):
    tui.run("restore", str(FORMATS / f"{number}.zip"), str(tmp_path / "old"))
    return GM(tmp_path / "old", None)


@pytest.fixture(params=[opened, restored])
def saved(request, tmp_path):
    return lambda number: request.param(tmp_path, number)


def saved_records(number):
    for file in (FORMATS / str(number) / "journal").iterdir():
        for entry in json.loads(file.read_bytes())["entries"].values():
            for change in entry.get("changes", []):
                yield from (change[side] for side in ("before", "after") if side in change)


def test_the_present_format_is_kept_with_every_kind_of_record():
    assert {record["is"] for record in saved_records(upgrade.FORMAT)} == set(KINDS)


@pytest.mark.parametrize("number", [1, 2])
def test_no_field_is_dropped_but_those_that_the_facts_give(number):
    converted = ("take", "habit", "trophies", "doubt", "placement", "regrouping", "handed over")
    records = [each for each in saved_records(number) if each.get("effect", each["is"]) not in converted]
    derived = {"journey": ("hunt", "hunts"), "reveal": ("last_ids",)}
    for record in records:
        for field in ("days_late", *derived.get(record["is"], ())):
            record.pop(field, None)
    read = msgspec.convert(records, list[AnyRecord])
    assert json.loads(msgspec.json.encode(read)) == records


def test_format_1_opens_as_it_was_left(saved):
    gm = saved(1)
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


def test_format_1_plays_on_and_undoes_to_its_beginning(saved):
    gm = saved(1)
    gm("redo")
    assert gm.log()[-1] == "Undone, and waiting for a redo"
    assert gm("hunt save 4 --find-die 2")["found"]
    assert gm("chase track 2 --total 16")["quarries"] == [1, 2]
    gm("hunt finish 4 killed", "check")
    assert gm.count("boar", "Wood") == 98
    gm(*["undo"] * (len(gm.log()) - 1))
    assert gm("region list") == [] and gm("status")["day"] == 0


def test_format_2_opens_as_it_was_left(saved):
    gm = saved(2)
    gm("check")
    parties = {each["name"]: (each["day"], each["size"], each["hex"]) for each in gm("party list")}
    assert parties == {"Band": (10, 4, "0402"), "Scouts": (10, 2, "0402"), "Host": (5, 4, "0502")}
    assert [gm.count("boar", "Fen", on=day) for day in ("0", "1", "2", "10")] == [100, 98, 108, 108]
    assert [gm.count("boar", "Wood", on=day) for day in ("3", "4", "10")] == [100, 96, 95]
    held = {(each["name"], each["party"], each["count"]) for each in gm("creature captives")}
    assert held == {("boar", "Host", 1), ("鬼", "Band", 1)}
    assert [doubt["hunt"] for doubt in gm("hunt doubts")] == [1]
    hexes = {each["hex"]: each for each in gm("hex list")}
    assert (len(hexes), hexes["0301"]["terrain"], hexes["0301"]["river"]) == (24, "heavy", True)
    assert (hexes["0604"]["name"], hexes["0604"]["secret"]) == ("Sunken barrow", True)
    assert gm("event show Court")["waiting"] == ["Emi"]
    assert gm("hunter show Ryū")["glory_points"] == 2
    known = gm("knowledge Band")
    assert "0404" in known["hexes"] and "ferryman" in json.dumps(known["notes"])
    assert "ferryman" not in json.dumps(gm("knowledge Host"))


def test_format_2_plays_on_and_undoes_to_its_beginning(saved):
    gm = saved(2)
    gm("redo")
    assert gm.log()[-1] == "Undone, and waiting for a redo"
    gm("hunt restore 3", "hunt save 4 --dice 6,6 --find-die 1", "hunt finish 4 killed", "check")
    assert gm.count("boar", "Fen") == 108 - 40 - 1
    gm(*["undo"] * (len(gm.log()) - 1))
    assert gm("region list") == [] and gm("status")["day"] == 0


def test_format_3_opens_as_it_was_left(saved):
    gm = saved(3)
    gm("check")
    parties = {each["name"]: (each["day"], each["size"]) for each in gm("party list")}
    assert parties == {"Band": (4, 8), "Scouts": (4, 2), "Host": (2, 4), "Army": (4, 300)}
    assert [gm(f"region show Wood --on {day}")["terrain"] for day in (3, 4)] == ["rough", "heavy"]
    assert gm.count("boar", "Wood") == 97
    # The scouts took a fifth of 90 rations, and then the chase's boar gave 30.
    assert [gm(f"supply list {party}")[0]["amount"] for party in ("Band", "Scouts")] == [102, 18]
    assert gm("topic show Osk")["filled"] == 2 and gm("status")["prep"] == ["Have [[Osk]] offer a truce"]
    assert [item["day"] for item in gm("schedule list") if "Fen" in item["text"]] == [40]
    assert {doubt["cause"] for doubt in gm("doubt list")} == {"moved", "days"}
    assert [place["name"] for place in gm("knowledge Scouts")["places"]] == ["Sunken barrow"]
    assert gm("knowledge Host")["places"] == []
    gm("redo")
    assert gm.log()[-1] == "Undone, and waiting for a redo"
    gm(*["undo"] * (len(gm.log()) - 1))
    assert gm("region list") == [] and gm("status")["day"] == 0
