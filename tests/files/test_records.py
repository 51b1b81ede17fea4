"""Records that are not a table's rows: notes, sections, lines and YAML items."""

import pytest

from tests.files.helpers import pipes, warned, write


def creatures(gm, *fields):
    return {row["name"]: tuple(row[field] for field in fields) for row in gm("export creatures")}


def statblock(name, more=""):
    return f"```statblock\nname: {name}\n{more}```\n"


BESTIARIES = {
    "bold keys": "## Elk\nShy.\n**Rarity:** rare **Habitat**: forest\n## Eel\nBites.\n- **Rarity** unique",
    "double colons": "## Elk\nShy.\nrarity:: rare\nhabitat:: [[forest]]\n## Eel\nBites.\nrarity:: unique",
    "groups, and a book's own headings": (
        "# Beasts\n## Introduction\nRead me.\n## Land\n### 1. Elk\nShy.\nRarity: rare\nHabitat: forest\n"
        "## Water\n### 2. Eel\nBites.\nRarity: unique"
    ),
    "underlined headings": (
        "Elk\n====\nShy.\n\nRarity: rare\nHabitat: forest\n\nEel\n====\nBites.\nRarity: unique"
    ),
    "lines of names": "Name: Elk\nRarity: rare\nHabitat: forest\nShy.\n\nName: Eel\nRarity: unique\nBites.",
    "statblocks": (
        statblock("Elk", 'rare_03: [[Rare]]\nhabitat:\n  - "forest"\n')
        + "Shy.\n"
        + statblock("Eel", "rarity: unique\n")
        + "Bites."
    ),
    "HTML": (
        "## Elk\n<p><b>Rarity</b>: rare<br><b>Habitat</b>: forest</p><p>Shy.</p>\n"
        "## Eel\n<table><tr><td><b>Rarity</b>: unique</td><td>Bites.</td></tr></table>"
    ),
    "a YAML list": (
        "- {name: Elk, rarity: rare, habitat: [forest], notes: "
        "Shy.}\n- {name: Eel, rarity: unique, notes: Bites.}"
    ),
    "a YAML mapping": (
        "beasts:\n  Elk: {rarity: rare, habitat: forest, desc: Shy.}\n  Eel: {rarity: unique, desc: Bites.}"
    ),
}


@pytest.mark.parametrize("form", BESTIARIES)
def test_a_bestiary_reads_the_same_in_every_form(empty, form):
    empty(f"import creatures {write(BESTIARIES[form], 'a.yaml' if 'YAML' in form else 'a.md')}")
    assert creatures(empty, "rarity", "habitats", "notes") == {
        "Elk": ("rare", "forest", "Shy."),
        "Eel": ("unique", "", "Bites."),
    }


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: Beasts of the Vale\n---\n## Elk\nShy.\n## Eel\nBites.",
        "# Beasts\n## Elk\nShy.\n### Calls\nLow.\n## Eel\nBites.\n### Calls\nNone.",
        (
            "## Contents\n### Elk\n### Eel\n## All\n### Elk\n"
            "#### 3 HP | 12 STR\nShy.\n### Eel\n#### 1 HP | 4 STR"
        ),
        "## Elk\nAC 12, HP 9\n## Eel\nBites.",
        "## Elk\nAC 12, HP 9\n## Eel\nAC 9, HP 2\n# Friends\n## The miller\nKind.",
        f"## Elk\n{pipes('HD|AC', '3|7')}\n{pipes('Name|Damage', 'Gore|d6')}## Eel\n{pipes('HD|AC', '1|8')}",
        "> ## Elk\n> - **Armor Class** 12\n> - **Hit Points** 9\n> ### Actions\n\n> ## Eel\n> AC 9, HP 2",
    ],
)
def test_only_the_headings_of_creatures_become_creatures(empty, text):
    done = empty(f"import creatures {write(text, 'a.md')} --rarity common")
    assert creatures(empty).keys() == {"Elk", "Eel"}
    assert done["fallbacks"][0].startswith("2 of 2 took common")


def test_notes_with_a_statblock_or_statistics_are_creatures_and_the_rest_are_named(empty):
    write(
        "---\nstatblock: inline\n---\n" + statblock("x", 'rare_01: "Unique"\nsize: Large\n'), "v/Mossback.md"
    )
    write("# Night Crane\nTall.\n## Stats\n- Armor Class: 13\n- Hit Points: 22", "v/night-crane.md")
    write("We lost 5 HP today.", "v/Diary.md")
    write("", "v/map.png")
    done = empty("import creatures v --rarity common")
    assert creatures(empty, "rarity") == {"Mossback": ("unique",), "Night Crane": ("common",)}
    assert "size: Large" in empty("creature show Mossback")["notes"]
    assert warned(done, "Diary.md") and "map.png" in [part["where"] for part in done["left_out"]]
    assert empty("import creatures v --rarity common --table Diary.md")["added"] == 1


def test_front_matter_keeps_text_as_typed_and_follows_aliases(empty):
    write("---\nbase: &b rare\nname: No\nrarity: *b\nlair: off\nnotes: |\n  | a | table |\n---", "a.md")
    empty("import creatures a.md")
    assert creatures(empty, "rarity", "lair", "notes") == {"No": ("rare", False, "| a | table |\nbase: rare")}


LAUGHS = "a0: &a0 [x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(15)
)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (LAUGHS, "aliases"),
        (f"a: {'[' * 30}{']' * 30}\n", "20 deep"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(30)), "20 deep"),
        (f"a: {'x' * 200_001}\n", "200,000"),
    ],
    ids=["aliases", "nesting", "nesting by aliases", "size"],
)
def test_yaml_and_front_matter_have_the_same_limits(empty, body, words):
    empty.refused(f"import creatures {write(body, 'a.yaml')}", words)
    write(f"---\n{body}---\n", "a.md")
    empty.refused("import creatures a.md", words)


def test_a_whole_file_as_one_creature_must_be_chosen(empty):
    write("A grey hunter.\n\n- Quick\n- Shy", "Wolf.md")
    empty.refused("import creatures Wolf.md --rarity rare", "whole file as one creature", "--table")
    empty.refused("import creatures Wolf.md --rarity rare --table all", "--table")
    empty("import creatures Wolf.md --rarity rare --table 1")
    assert creatures(empty, "notes") == {"Wolf": ("A grey hunter.\n\n- Quick\n- Shy",)}


def test_importing_a_note_again_keeps_what_the_gm_wrote(empty):
    empty("import creatures " + write("---\nrarity: rare\n---\nShy.", "Elk.md"))
    empty("creature edit Elk --notes 'Shy.\nMine.'")
    assert empty("import creatures Elk.md")["unchanged"] == 1
    empty("import creatures " + write("---\nrarity: rare\n---\nShy.\nNew.", "Elk.md"))
    assert creatures(empty, "notes") == {"Elk": ("Shy.\nMine.\nNew.",)}


def test_regions_and_hunters_come_from_sections_and_notes(empty):
    write(
        "## Fen\nbiome:: marsh\nterrain:: heavy\nWet.\n## Tor\n**Biome:** hills\n**Terrain:** rough", "a.md"
    )
    empty("import regions a.md")
    found = [(row["name"], row["biome"], row["terrain"], row["notes"]) for row in empty("export regions")]
    assert found == [("Fen", "marsh", "heavy", "Wet."), ("Tor", "hills", "rough", "")]
    write("**Perception:** 4\nOf the Crane.", "court/Aki.md")
    write("**Perception:** 40", "court/Ben.md")
    done = empty("import hunters court")
    assert [(row["name"], row["perception"]) for row in empty("export hunters")] == [("Aki", 4)]
    assert warned(done, "Ben.md") and any("Of the Crane" in part["where"] for part in done["left_out"])


def test_a_vault_becomes_topics_with_their_links(empty):
    text = (
        '---\naliases: [Osk]\nally: "[[Marra]]"\n---\nHates '
        "[[People/Marra#Past|her]] and [it](Old%20Keep.md)."
    )
    write(text, "v/People/osk-the-red.md")
    write("---\ntype: npc\n---\n# Marra\nOwes [[osk-the-red]].", "v/People/Marra.md")
    write("A ruin.", "v/Old Keep.md")
    empty("import topics v")
    assert [(row["name"], row["kind"], row["notes"]) for row in empty("export topics")] == [
        ("Marra", "npc", "Owes [[Osk]]."),
        ("Old Keep", "", "A ruin."),
        ("Osk", "People", "Hates [[Marra|her]] and [[Old Keep|it]].\nally: [[Marra]]"),
    ]
    empty("topic edit Marra --name Lich", "export topics --out topics.csv")
    assert [empty(f"import topics {source}")["added"] for source in ("v", "topics.csv")] == [0, 0]


KEYS = {
    "a.txt": "0101 Forest. A hermit.\n0102 Swamp. A sunken bell.",
    "b.txt": "0101: forest - A hermit.\n0102: swamp - A sunken bell.\n",
    "c.md": "# Key\n- **0101** *Forest.* A hermit.\n- **0102** (swamp): A sunken bell.",
    "d.md": "## Hex 0101\n**Terrain:** forest\nA hermit.\n## Hex\xa00102\nterrain:: swamp\nA sunken bell.",
    "e.csv": "hex,terrain\n0101,Forest. A hermit.\n0102,Swamp; A sunken bell.",
    "f.yaml": (
        '- {id: "0101", terrain: forest, notes: A hermit.}\n'
        '- {id: "0102", terrain: swamp, desc: A sunken bell.}'
    ),
}


@pytest.mark.parametrize("name", KEYS)
def test_a_hex_keys_prose_goes_to_the_notes_and_not_to_the_land(empty, name):
    empty(f"import map {write(KEYS[name], name)} --public")
    assert [(x["hex"], x["land"].lower(), x["name"], x["notes"]) for x in empty("hex list")] == [
        ("0101", "forest", None, "A hermit."),
        ("0102", "swamp", None, "A sunken bell."),
    ]


def test_hexes_from_headings_and_from_notes(empty):
    write(
        "### Hex 0101 - Owl Wood\n- **Terrain:** forest\n1200 gold.\n### 0102 - Plains\nLocation: a lich",
        "v/a.md",
    )
    write('---\nhex: "0201"\nterrain: swamp\nname: Pool\n---\nLeeches.', "v/b.md")
    write("Hills. Goats.", "v/0202 Tor.md")
    write("hex,terrain\n0301,sea\n0302,sea,x,y", "v/bad.csv")
    assert warned(empty("import map v"), "bad.csv")
    assert [(x["hex"], x["land"], x["name"], x["notes"]) for x in empty("hex list")] == [
        ("0101", "forest", "Owl Wood", "1200 gold."),
        ("0102", "Plains", None, "Location: a lich"),
        ("0201", "swamp", "Pool", "Leeches."),
        ("0202", "Hills", "Tor", "Hills. Goats."),
    ]
