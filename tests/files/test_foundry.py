import json

import pytest

from tests.files.helpers import tables, warned, write

ID = "a1B2c3D4e5F6g7H8"


def table(*results, name="Wood", **more):
    numbered = [{"range": [n, n], **x} if isinstance(x, dict) else x for n, x in enumerate(results, 1)]
    return {"name": name, "formula": f"1d{len(results)}", "results": numbered, **more}


@pytest.mark.parametrize(
    ("result", "wanted"),
    [
        ({"type": "document", "name": "Owl", "documentUuid": "Compendium.a.rolltables.Actor.b"}, "Owl"),
        ({"type": "pack", "text": "Owl", "documentCollection": "my-tables.birds", "documentId": "b"}, "Owl"),
        ({"type": 2, "text": "Leek", "collection": "world.vegetables", "resultId": "b"}, "Leek"),
        ({"type": "document", "name": "Deep", "documentUuid": "Compendium.a.b.RollTable.c"}, "-> Deep"),
        ({"type": "document", "name": "Deep", "documentUuid": "RollTable.c"}, "-> Deep"),
        ({"type": 2, "text": "Deep", "collection": "world.tables", "resultId": "b"}, "-> Deep"),
        ({"type": "text", "name": "Owl", "description": "<p>[[/r 2d4]] of them</p>"}, "Owl: 2d4 of them"),
        ({"description": f"[[/gmr 1d6[owls]]] @UUID[Actor.{ID}]{{owls}}"}, "1d6 owls"),
        (
            {"description": "@UUID[Compendium.pf2e.bestiary.Actor.Great Owl], &amp;Reference[prone]"},
            "Great Owl, prone",
        ),
        ({"description": f"Stones: @UUID[RollTable.{ID}]{{Deep}}"}, "Stones: Deep -> Deep"),
        ({"description": '<p>Owl</p><section class="secret"><p>A spy</p></section>'}, "Owl %% A spy"),
        ({"description": f"@UUID[Actor.{ID}]"}, "unnamed linked actor"),
        ({"name": "Owl", "description": "<p>Owl on a stump</p>"}, "Owl on a stump"),
        ({"type": "document", "documentUuid": f"Actor.{ID}"}, "unnamed linked document"),
        ({"text": ""}, "Nothing"),
    ],
)
def test_a_result(empty, result, wanted):
    empty(f"import encounters {write(json.dumps(table(result)))}")
    assert tables(empty) == {"Wood": f"1d1: 1 {wanted}"}


def test_every_result_whose_range_holds_the_roll_is_drawn(empty):
    results = (
        {"range": [1, 2], "text": "Owl"},
        {"range": [2, 3], "text": "Elk"},
        {"range": [3, 3], "text": ""},
    )
    empty(f"import encounters {write(json.dumps(table(*results)))}")
    assert tables(empty) == {"Wood": "1d3: 1 Owl / 2 Owl; Elk / 3 Elk"}


def test_a_split_pack_and_the_links_across_it(empty):
    write(json.dumps(table("r1", "r2", _id="t1")), "pack/wood.json")
    write(json.dumps(table({"text": "Pike"}, name="Deep", _id=ID)), "pack/deep.json")
    write(
        json.dumps({"_id": "r1", "_key": "!tables.results!t1.r1", "range": [1, 1], "text": "Owl"}),
        "pack/1.json",
    )
    empty.refused("import encounters pack/wood.json", "beside it", "r2")
    link = {
        "_id": "r2",
        "range": [2, 2],
        "type": "document",
        "name": "Old name",
        "documentUuid": f"RollTable.{ID}",
    }
    write(json.dumps(link), "pack/2.json")
    assert not warned(empty("import encounters pack --table all"))
    assert tables(empty) == {"Deep": "1d1: 1 Pike", "Wood": "1d2: 1 Owl / 2 -> Deep"}


def test_an_older_pack_is_a_log(empty):
    lines = [table({"text": "Old"}, _id="a"), table({"text": "Cut"}, name="Cut", _id="b")]
    lines += [table({"text": "New"}, _id="a"), {"$$deleted": True, "_id": "b"}]
    write("\n".join(map(json.dumps, lines)), "tables.db")
    empty("import encounters tables.db")
    assert tables(empty) == {"Wood": "1d1: 1 New"}
