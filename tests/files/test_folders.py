"""A whole folder, such as an Obsidian vault."""

from pathlib import Path

import pytest

from saves.sheets import folder
from tests.drivers import playing
from tests.files.helpers import pipes, tables, warned, write

STATISTICS = pipes("STR|DEX", "14|9")


@pytest.fixture
def vault():
    wood = pipes(
        "dice: 1d4|Result",
        "1|[[Owl]]",
        "2|`dice: [[Fen#^deep]]`",
        "3|Roll on [[Moor]]",
        "4|`dice: [[#^top]]`",
    )
    write(f"# Encounters\n\n{wood}\n^top", "vault/Lands/Wood.md")
    write(
        f"# Shallows\n\n- Eel\n- Frog\n\n^shallows\n\n# Depths\n\n{pipes('d1|Result', '1|Pike')}^deep",
        "vault/Fen.md",
    )
    write("# Encounters\n\n1. Grouse\n2. `dice: [](../Fen.md#^shallows)`", "vault/Lands/Moor.md")
    write(f"# Owl\n\n{STATISTICS}", "vault/Owl.md")
    write("Only prose, and no table.", "vault/Diary.md")
    write(pipes("d2|Result", "one|Owl", "2|Elk"), "vault/Bad.md")
    write('{"results": [', "vault/Broken.json")
    for hidden in ("vault/.trash/Old.md", "elsewhere/Far.md"):
        write(pipes("d1|Result", "1|Roc"), hidden)
    Path("vault/Away").symlink_to("../elsewhere")
    Path("vault/Far.md").symlink_to("../elsewhere/Far.md")
    Path("vault/Lands/Round").symlink_to("..")


def test_every_table_is_listed_with_its_file(empty, vault):
    empty.refused(
        "import encounters vault",
        "2 Depths (2 lines) in Fen.md",
        "in Lands/Wood.md",
        "no rolls",
        "Broken.json",
    )


def test_links_hold_and_a_bad_file_is_named_without_stopping_the_rest(empty, vault):
    done = empty("import encounters vault --table all")
    assert tables(empty) == {
        "Depths": "1d1: 1 Pike",
        "Moor": "1d2: 1 Grouse / 2 -> Shallows",
        "Shallows": "1d2: 1 Eel / 2 Frog",
        "Wood": "1d4: 1 Owl / 2 -> Depths / 3 -> Moor / 4 Roll on Wood",
    }
    assert all(warned(done, name) for name in ("Bad.md", "Broken.json", "Far.md", "loop"))
    assert empty("encounter Wood --roll 2")["result"] == "Pike"
    assert empty("undo", "table list") == []


def test_a_link_holds_when_its_table_comes_later(empty, vault):
    assert warned(empty("import encounters vault --table Lands/Wood.md"), "Depths", "no such table")
    empty("import encounters vault --table 2,3 --table Moor")
    assert empty("encounter Wood --roll 2")["result"] == "Pike"


def test_a_folder_has_a_limit(empty, vault, monkeypatch):
    monkeypatch.setattr(folder, "MAX_FILES", 6)
    empty.refused("import encounters vault --table all", "more than 6")


def test_a_creature_comes_from_each_notes_front_matter(gm):
    write(
        "---\nrarity: rare\nhabitat:\n  - '[[Biomes/forest]]'\n  - marsh\ncount: 3\n---\nProse.",
        "vault/Gnu.md",
    )
    write("---\nname: No\nenvironment: [[Fen]]\nactions:\n  - name: Bite\n---", "vault/Deep/Yak.md")
    write(
        "---\nstatblock: inline\ntags: [monster/environment/forest]\naliases: [Roc]\n---", "vault/roc-mm.md"
    )
    write("---\ntags: session\n---", "vault/Session 1.md")
    write("---\ntype: item\nrarity: rare\n---", "vault/Sword.md")
    write("---\nname: '{{title}}'\nrarity: rare\n---", "vault/Template.md")
    write("---\nname: [Broken\nrarity: rare\n---", "vault/Broken.md")
    write("---\nrarity: mythic\n---", "vault/Odd.md")
    write("No front matter.", "vault/Diary.md")
    done = gm("import creatures vault --rarity uncommon")
    assert done["added"] == 3 and all(warned(done, name) for name in ("Broken.md", "Odd.md", "Session 1.md"))
    assert gm("population show Gnu")["regions"] == {"Fen": 3, "Wood": 3}
    assert (gm.count("No", "Fen"), gm.count("Roc", "Wood")) == (8, 8)
    assert gm("import creatures vault/Gnu.md")["unchanged"] == 1


def test_a_statblock_marks_a_creature_unless_its_note_is_something_else(gm):
    block = "```statblock\nname: {}\ndesc: Hit: 4\n```\n".format
    write(block("Bog ox") + block("Bog calf"), "vault/Cattle.md")
    write("---\ntags: session\n---\n" + block("Thug"), "vault/Session 2.md")
    write("---\nstatblock: inline\naliases: [Newt]\n---", "vault/newt.md")
    done = gm("import creatures vault --rarity rare")
    assert done["added"] == 3 and warned(done, "Session 2.md")
    assert {"Bog ox", "Bog calf", "Newt"} <= {row["name"] for row in gm("export creatures")}


async def test_the_gm_ticks_the_tables_that_are_wanted(empty, vault):
    async with playing(empty.folder) as player:
        await player.keys("i", "'enc", "enter", "'vault/", "enter")
        await player.sees("Which tables?", "Lands/Wood.md", "Not read:")
        await player.keys("/", "'fen", "enter", "*")
        await player.sees("2 of 6 tables checked")
        await player.keys("enter")
        await player.sees("2 added")
        await player.keys("escape")
        await player.sees("2 of 6 tables checked")
        await player.keys("enter", "ctrl+s")
        assert not any(dialog.title == "Which tables?" for dialog in player.app.ui.dialogs)
    assert list(tables(empty)) == ["Depths", "Shallows"]
