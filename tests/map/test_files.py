"""Maps in and out: the three readers, importing again, and the exports."""

import gzip
import json
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rules.hexes.layout import Layout
from rules.map.atlas import Atlas
from saves.maps.reading import read_map
from saves.maps.svg import svg
from tests.drivers import GM

SAMPLES = Path(__file__).parents[3] / "shared" / "maps"
FACTS = json.loads((SAMPLES / "answers.json").read_text("utf-8")) if SAMPLES.is_dir() else {}


def hexes(gm):
    return {row["hex"]: row for row in gm("hex list")}


def written(text, name="key.csv"):
    Path(name).write_text(text, "utf-8")
    return name


def wxx(extra="", root='type="WORLD" hexOrientation="COLUMNS"', numbering='numberPrePad="DOUBLE_ZERO"'):
    """Three columns of two. The second column's hills are icy, and its lower hex is the GM's alone."""
    columns = [
        "7\t1\t0\t0\t0\tZ\n7\t1\t0\t0\t0\tZ",
        "2\t1\t1\t0\t0\tZ\n4\t1\t0\t1\t0\tZ",
        "2\t1\t0\t0\t0\tZ\n7\t1\t0\t0\t0\tZ",
    ]
    text = (
        f"<?xml version='1.1' encoding='utf-16'?><map {root}><gridandnumbering {numbering}/>"
        "<terrainmap>Classic/Hills\t2\tClassic/Flat Farmland\t7\tMine/Dragon Swamp\t4</terrainmap>"
        '<maplayer name="Plots" isVisible="false"/><tiles viewLevel="WORLD">'
        + "".join(f"<tilerow>\n{column}\n</tilerow>" for column in columns)
        + f"</tiles>{extra}</map>"
    )
    Path("made.wxx").write_bytes(gzip.compress(f"\ufeff{text}".encode("utf-16-be")))
    return "made.wxx"


def feature(name, x, y, more=""):
    where = f'<location viewLevel="WORLD" x="{x}" y="{y}"/>'
    return f'<feature type="Settlement" uuid="{name}" {more}>{where}<label>{where}{name}</label></feature>'


@pytest.mark.skipif(not FACTS, reason="the sample maps belong to their authors, and ../shared is absent")
@pytest.mark.parametrize("name", FACTS)
def test_real_maps_give_their_facts(empty, name):
    facts, survey = FACTS[name], read_map(str(SAMPLES / name))
    if facts.get("kind") == "SETTLEMENT":
        empty.refused(f"import map {SAMPLES / name}", "town")
        rows = {
            survey.labels.of(key): {"land": x.land, "name": x.name, "road": x.road, "river": x.river}
            for key, x in survey.hexes.items()
        }
    else:
        answer = empty(f"import map {SAMPLES / name}")
        assert answer["added"] == facts["hex_count"]
        assert any("globe" in warning for warning in answer["warnings"]) == ("globe" in name)
        rows = hexes(empty)

    def word(land):
        return land.removeprefix("Classic/")

    assert len(rows) == facts["hex_count"]
    assert all(rows[label]["land"] == word(land) for label, land in facts["terrain_at"].items())
    if "terrain_counts" in facts:
        wanted = {word(land): count for land, count in facts["terrain_counts"].items()}
        assert Counter(row["land"] for row in rows.values()) == wanted
    if "places" in facts:
        assert all(rows[label]["name"] == place for label, place, *_ in facts["places"])
        assert sum(bool(row["name"]) for row in rows.values()) == facts["named_places"]
        lines = facts["hexes_on_lines"]
        for course, count in (
            ("river", lines.get("river", 0)),
            ("road", lines.get("road", lines.get("trail", 0))),
        ):
            assert sum(bool(row[course]) for row in rows.values()) == pytest.approx(count, rel=0.05)
    if "layout" in facts:
        assert (survey.pointed, survey.odd) == ("points up" in facts["layout"], True)
        assert sum(found.icy for found in survey.hexes.values()) == facts["icy"]


def test_what_worldographer_marks_as_the_gms_reaches_no_player(empty):
    places = [
        feature("Vault", 150, 150, 'isGMOnly="true"'),
        feature("Ford", 160, 140),
        feature("Cult", 600, 150, 'mapLayer="Plots"'),
        feature("Nest", 375, 600),
    ]
    tunnel = (
        '<shape tags="old road" isGMOnly="true"><p type="m" x="150" y="150"/><p x="150" y="450"/></shape>'
    )
    note = '<note parent="Ford" title="Toll"><notetext>&lt;p&gt;Two &amp;amp; six&lt;/p&gt;</notetext></note>'
    extra = f"<features>{''.join(places)}</features><shapes>{tunnel}</shapes><notes>{note}</notes>"
    empty(f"import map {wxx(extra)}")
    rows = hexes(empty)
    assert [rows[label]["terrain"] for label in ("001.000", "002.000")] == ["heavy", "rough"]
    assert (rows["000.000"]["name"], rows["000.001"]["road"]) == ("Ford", True)
    assert rows["000.000"]["notes"] == "Also here: Vault\n\nToll\nTwo & six"
    atlas = Atlas(empty.ledger.campaign)
    shown = [atlas.public_tile(key) for key in atlas.hexes]
    assert {tile.name for tile in shown} == {"", "Ford"}
    assert not any(tile.road or "Dragon" in tile.land for tile in shown)


def test_worldographers_own_numbering_is_kept_and_does_not_move_the_columns(empty):
    numbering = 'numberPrePad="NO" numberSeparator="," numberFirstCol="1" numberFirstRow="1"'
    empty(f"import map {wxx(numbering=numbering)}")
    assert hexes(empty)["2,2"]["land"] == "Dragon Swamp"
    assert empty("map show")["low"] == "even"


def test_a_worldographer_note_may_hold_a_pasted_web_page(empty):
    page = "<!DOCTYPE html><style>p {margin: 0}</style><p>Wights</p>"
    note = (
        f'<note key="WORLD,600.0,450.0" title="Old&#x1;barrow"><notetext><![CDATA[{page}]]></notetext></note>'
    )
    way = '<shape tags="Kingsway" mapLayer="Roads"><p x="150" y="150"/><p x="150" y="450"/></shape>'
    empty(f"import map {wxx(f'<notes>{note}</notes><shapes>{way}</shapes>')}")
    assert hexes(empty)["002.001"]["notes"] == "Old barrow\nWights"
    assert [label for label, row in hexes(empty).items() if row["road"]] == ["000.000", "000.001"]


def test_text_mappers_labels_and_marks_are_not_taken_for_land(empty):
    text = """Hello, this is our map
0101 grass cliff2 "Elm" 20 "The Wold" 40 translate(0, 10) rotate(-30)
0102 blue water cliff1 name=“Mere” 12 size="deep"
0103\xa0hill
0101-0103 river "Run" left 30%
"""
    empty(f"import map {written(text, 'map.txt')}")
    assert [(x["terrain"], x["land"], x["name"], x["notes"]) for x in empty("hex list")] == [
        ("clear", "grass cliff2", "Elm", "The Wold\n\nRiver: Run"),
        ("water", "blue water cliff1", "Mere", "size: deep\n\nRiver: Run"),
        ("rough", "hill", None, "River: Run"),
    ]


def test_a_key_may_spread_its_names_and_notes_over_columns_and_files(empty):
    Path("keys").mkdir()
    header = "Hex,Terrain,Feature,Settlement,Description,Treasure,Author\n"
    written(f"{header}0101a,Plains/Lake,,Ulm,A ford,Gold,me\n0101b,,,,A mill,,me\n", "keys/north.csv")
    written(f"{header}0102: Old Mill,Open sea,,,,,\n0103-0105,hills,,,,,\n", "keys/south.csv")
    assert any("0103-0105" in warning for warning in empty("import map keys")["warnings"])
    assert [(x["hex"], x["terrain"], x["name"], x["notes"]) for x in empty("hex list")] == [
        ("0101", "clear", "Ulm", "A ford\n\nTreasure: Gold\n\nA mill"),
        ("0102", "water", "Old Mill", ""),
    ]


def test_other_kinds_of_file_are_refused_by_name(empty):
    empty.refused(f"""import map {wxx(root='type="WORLD" hexOrientation="SQUARE"')}""", "squares")
    empty.refused(f"""import map {wxx(root='type="BATTLEMAT" hexOrientation="COLUMNS"')}""", "battlemat")
    Path("cut.wxx").write_bytes(Path(wxx()).read_bytes()[:90])
    empty.refused("import map cut.wxx", "cut short")
    Path("vast.wxx").write_bytes(gzip.compress(b" " * 50_000_000, 1))
    empty.refused("import map vast.wxx", "larger than")
    Path("map.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    empty.refused("import map map.png", "PNG")
    for text, words in (
        ("<?xml version='1.0'?><!DOCTYPE map><map/>", "DOCTYPE"),
        ("<?xml version='1.0'?><!-- <map> --><!DOCTYPE map><map/>", "DOCTYPE"),
        ("0101 empty wall\n0102 empty door\ninclude gridmapper.txt", "squares"),
        ("name,rarity\nboar,common", "no column of hexes"),
        ("", "empty"),
    ):
        empty.refused(f"import map {written(text)}", words)


def test_text_mapper_in_a_note(empty):
    note = """# Our lands
0909 is where they met.
```text-mapper
option horizontal
0101 green forest “Elm|Elm Hollow” 20
0201 hill name="Tor"
0201 keep
0301 water
-0101 sand
0101-0301 trail
include nowhere.txt
```
"""
    empty(f"import map {written(note, 'note.md')} --public")
    assert [
        (x["hex"], x["terrain"], x["land"], x["road"], x["name"], x["secret"]) for x in empty("hex list")
    ] == [
        ("-0101", "rough", "sand", False, None, False),
        ("0101", "rough", "green forest", True, "Elm Hollow", False),
        ("0201", "rough", "hill keep", True, "Tor", False),
        ("0301", "water", "water", True, None, False),
    ]
    assert Atlas(empty.ledger.campaign).layout == Layout(pointed=True, odd=False)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Hex,Terrain\n304,forest\n1004,sea", "0304 1004"),
        ("My key;\nHEX #;Terrain\n0304;forest\n1004;sea", "0304 1004"),
        ("id,x,y,terrain\n1000,3,4,forest\n1001,10,4,sea", "0304 1004"),
        ("0304,forest\n1004,sea", "0304 1004"),
        ("0304\tforest\n1004\tsea", "0304 1004"),
        ("| Hex | Terrain |\n|---|---|\n| C4 | forest |\n| J4 | sea |", "C4 J4"),
        ("Location,Terrain\n3.008,forest\n3.01,sea", "003.008 003.010"),
        ("hex,terrain\n03.08,forest\n03.10,sea", "03.08 03.10"),
        ('[{"hex": "3,4", "terrain": "forest"}, {"hex": "10,4", "terrain": "sea"}]', "3,4 10,4"),
    ],
)
def test_hex_keys_as_gms_save_them(empty, text, labels):
    empty(f"import map {written(text)} --low odd")
    assert [(x["hex"], x["terrain"]) for x in empty("hex list")] == list(
        zip(labels.split(), ("rough", "water"), strict=True)
    )
    assert empty("map show")["low"] == "odd"


def test_a_key_asks_for_what_it_cannot_say_and_keeps_its_names_secret(empty):
    key = written(
        "Hex,Terrain,Feature,Notes\n0101,Glimmer,Lair,One\n0101,,,Two\n0102,,,\n0103,forest,,\nTotal,,,"
    )
    warnings = " ".join(empty(f"import map {key} --dry-run")["warnings"])
    assert all(word in warnings for word in ("Glimmer", "--public", "row 6"))
    empty.refused("hex list", "no map")
    empty.refused(f"import map {key} --land Glimer=heavy", "Glimmer")
    empty(f"import map {key} --terrain rough --land glimmer=extreme --miles 3")
    assert [x["terrain"] for x in empty("hex list")] == ["extreme", "rough", "rough"]
    assert hexes(empty)["0101"].items() >= {"name": "Lair", "secret": True, "notes": "One\n\nTwo"}.items()


def test_rows_after_an_unclosed_quotation_mark_are_listed_and_join_no_other_hex(empty):
    text = (
        'hex,terrain,player text,notes\n0101,sea,"Deep"",Reef\n0102,sea,Cold,Cult\n0103,sea,"Salt",Wreck\n'
        '0104,sea,Wet,"Loot:\n12,gold,gems"\n'
    )
    answer = empty(f"import map {written(text)}")
    assert [part["where"] for part in answer["left_out"]] == ["key.csv, lines 2 to 4"]
    assert any("not closed" in warning for warning in answer["warnings"])
    assert [(x["hex"], x["text"], x["notes"]) for x in empty("hex list")] == [
        ("0101", "", ""),
        ("0104", "Wet", "Loot:\n12,gold,gems"),
    ]
    empty("import map --update " + written(text.replace('Deep""', 'Deep"')))
    assert [x["notes"] for x in empty("hex list")][:3] == ["Reef", "Cult", "Wreck"]
    empty.refused("import map " + written('hex,terrain\n0101,"sea\n0102,sea,Cold\n'), "quotation")


def test_importing_again_keeps_the_gms_work(gm):
    first = "Hex,Terrain,Notes\n0101,Glimmer,Old\n0102,hills,Old\n0103,hills,\n"
    gm(f"import map {written(first)} --land Glimmer=heavy --miles 3")
    gm("hex set 0102 --region Wood --notes Mine --road")
    before = hexes(gm)
    assert gm("import map key.csv").items() >= {"added": 0, "updated": 0}.items()
    assert hexes(gm) == before
    second = "Hex,Terrain,Notes\n0101,Glimmer,New\n0102,swamp,New\n0103,hills,\n0104,sea,\n"
    assert gm(f"import map {written(second)}").items() >= {"added": 1, "updated": 2}.items()
    rows = hexes(gm)
    assert (rows["0101"]["terrain"], rows["0101"]["notes"], gm("map show")["miles"]) == ("heavy", "New", 3)
    assert (
        rows["0102"].items()
        >= {"land": "swamp", "region": "Wood", "road": True, "notes": "Mine\n\nNew"}.items()
    )
    gm("undo")
    assert hexes(gm) == before


def test_importing_again_gives_away_no_secret(glass):
    glass("export map --out old.csv", "hex set 0908 --secret", "import map old.csv")
    assert hexes(glass)["0908"]["secret"]


def test_a_different_map_comes_only_when_confirmed(glass):
    glass.refused(f"import map {wxx()}", "different map", "--replace")
    assert glass("import map made.wxx --dry-run")["added"] == 6
    glass("import map made.wxx --replace")
    record = Atlas(glass.ledger.campaign).map
    assert (len(hexes(glass)), record.edition, record.starts) == (6, 2, ())
    glass("undo")
    assert hexes(glass)["0908"]["name"] == "Tollbridge"


@pytest.mark.parametrize("form", ["csv", "json"])
@pytest.mark.parametrize("source", ["starter", "pointed", "rows first", "negative"])
def test_an_export_imports_back_unchanged(tmp_path, glass, form, source):
    if source == "pointed":
        glass("map new 101x2 --pointed --low odd --miles 10 --replace")
    elif source == "rows first":
        glass(f"""import map {wxx(numbering='numberOrder="ROW_COL"')} --replace""")
    elif source == "negative":
        written("01-02 forest\n-01-01 sea", "below.txt")
        glass("import map below.txt --replace")
    label = glass("hex list")[-1]["hex"]
    glass(f"""hex set {label} --name '=SUM(A1), "Ryū"' --notes '- one\n\ntwo'""")
    glass(f"hex set {label} --terrain clear --land 'sea road'")
    glass(f"export map --out out.{form}")
    other = GM(tmp_path / "other")
    other(f"import map out.{form}", f"export map --out again.{form}")
    assert other("hex list") == glass("hex list") and other("map show") == glass("map show")
    assert Path(f"again.{form}").read_bytes() == Path(f"out.{form}").read_bytes()
    assert Atlas(other.ledger.campaign).hexes.keys() == Atlas(glass.ledger.campaign).hexes.keys()
    assert glass(f"import map out.{form}").items() >= {"added": 0, "updated": 0}.items()


def test_a_key_may_have_a_row_for_each_of_the_most_hexes(empty):
    rows = "".join(f"{column:03}{row:03},hills\n" for column in range(256) for row in range(256))
    written(f"hex,terrain\n{rows}300300,sea")
    empty.refused("import map key.csv", "65,536")
    written(f"hex,terrain\n{rows}")
    assert empty("import map key.csv")["added"] == 65_536


def test_the_svg_keeps_text_as_text_and_shows_only_what_it_is_given(glass):
    glass("""hex set 0908 --name '</text><b a="&">'""", "raid add Elderwood")
    root = ElementTree.fromstring(glass("export map --format svg")["svg"])
    texts = {each.text for each in root.iter("{http://www.w3.org/2000/svg}text")}
    assert {'</text><b a="&">', "0101", "2015", "Elderwood", "Wardens", "raided", "swamp ×3"} <= texts
    assert float(root.get("width").removesuffix("mm")) <= 259
    picture = Atlas(glass.ledger.campaign).picture()
    first = min(picture.tiles)
    assert "Elderwood" not in svg(picture._replace(tiles={first: picture.tiles[first]}))
    assert ElementTree.fromstring(svg(picture._replace(tiles={}))) is not None


def test_a_key_takes_the_layout_of_the_gms_map_and_editing_it_loses_nothing(empty):
    key = written("Hex,Terrain,Name,Notes,Road\n0101,hills,Tor,Old,yes\n0201,forest,,,yes\n0102,fen,,Wet,\n")
    assert "even columns low" in empty(f"import map {key} --dry-run")["fallbacks"][0]
    done = empty("map new 9x9 --low odd", f"import map {key} --replace")
    assert "odd columns low" in done["fallbacks"][0]
    before = hexes(empty)
    empty("map edit --low even")
    assert hexes(empty) == before
    assert {row["low"] for row in empty("export map --format json")} == {"even"}


def test_coordinates_are_read_as_spreadsheets_save_them(empty):
    empty("import map " + written("x,y,terrain\n1.0,1.0,hills\n2E+00,1,fen\n３,1,sea\n"))
    assert list(hexes(empty)) == ["0101", "0201", "0301"]
