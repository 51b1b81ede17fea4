"""The vault for Obsidian."""

import os
import re
from pathlib import Path

import pytest

import tui
from tests.processes import posix_only

VAULT = Path("vault")


def notes(folder=VAULT):
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in folder.rglob("*.md")}


def assert_links_work(found):
    stems = [Path(name).stem for name in found]
    assert len({stem.casefold() for stem in stems}) == len(stems)
    targets = {target for text in found.values() for target in re.findall(r"(?<!\\)\[\[([^\]|]+)", text)}
    assert targets and targets <= set(stems)


@pytest.fixture
def played(gm):
    gm("topic add Osk --kind person --notes 'Hates [[Band]]'", "evening Treachery")
    gm.hunt("6,6")
    gm("hunt finish 1 captured", "note '[[Osk|A stranger]] watches' --public", "note 'Poison for [[Osk]]'")
    return gm


def test_each_thing_has_a_note_with_front_matter_and_working_links(played):
    assert len(played("export vault vault")["written"]) == 8
    found = notes()
    assert sorted(found) == [
        *("Creatures/Stag.md", "Creatures/boar.md", "Evenings/Evening 1.md", "Parties/Band.md"),
        *("Parties/Rivals.md", "Regions/Fen.md", "Regions/Wood.md", "Topics/Osk.md"),
    ]
    assert_links_work(found)
    assert found["Topics/Osk.md"].startswith('---\nname: "Osk"\ntype: "topic"\nkind: "person"\n')
    assert "Poison for [[Osk]]" in found["Topics/Osk.md"]
    assert "[[Band]] captured [[boar]] in [[Wood]]" in found["Evenings/Evening 1.md"]


def test_a_note_has_its_clock_or_its_supplies(gm):
    gm("topic add Osk --clock 4", "topic tick Osk", "supply set Band '*rations*' 9 --each 1")
    gm("export vault vault")
    assert 'clock: "1 of 4"\n' in notes()["Topics/Osk.md"]
    assert "## Supplies\n\n- 9 \\*rations\\*, for 2 days\n" in notes()["Parties/Band.md"]


def test_exporting_again_leaves_the_gms_files_alone(played):
    played("export vault vault")
    assert played("export vault vault")["written"] == []
    for name in ("Regions/Wood.md", "Regions/Fen.md", "Topics/Mine.md", "Topics/Later.md"):
        (VAULT / name).write_text("Mine")
    played("region edit Fen --name Mire", "topic edit Osk --name Duke", "topic add Later", "raid add Wood")
    report = played("export vault vault")
    assert report["kept"] == ["Regions/Fen.md", "Regions/Wood.md", "Topics/Later.md"]
    assert report["removed"] == ["Topics/Osk.md"]
    found = notes()
    assert [text for text in found.values() if text == "Mine"] == ["Mine"] * 4
    assert "Poison for [[Duke]]" in found["Evenings/Evening 1.md"]
    (VAULT / ".gamewarden-vault.json").write_text("{")
    assert "Topics/Duke.md" in played("topic edit Duke --kind foe", "export vault vault")["kept"]


def test_no_name_leads_outside_the_folder_or_onto_another_note(gm):
    names = ["../../up", "/etc/x", "a\\b", "CON", "..", "wood", "a:b", "a?b", "x]]y", "<b>", "語" * 120]
    gm(*(f"topic add '{name}' --notes '[[Fen]]'" for name in names), "note 'See [[a?b]] and [[../../up]]'")
    gm("evening", "note '[[topic:wood]], [[<b>]]'")
    before = set(Path().rglob("*"))
    gm("export vault deep/vault")
    assert all(path.is_relative_to("deep") for path in set(Path().rglob("*.md")) - before)
    found = notes(Path("deep/vault"))
    assert sum(name.startswith("Topics/") and name.count("/") == 1 for name in found) == len(names)
    assert_links_work(found)
    assert "[[wood (topic)|wood]]" in found["Evenings/Evening 1.md"]


@posix_only
def test_links_on_disk_are_not_followed_and_secrets_are_private(played):
    Path("outside").mkdir()
    Path("outside/file").write_text("Safe")
    (VAULT / "Topics").mkdir(parents=True)
    (VAULT / "Regions").symlink_to("../outside")
    (VAULT / "Topics/Osk.md").symlink_to("../../outside/file")
    assert played("export vault vault")["kept"] == ["Regions/Wood.md", "Regions/Fen.md", "Topics/Osk.md"]
    assert (os.listdir("outside"), Path("outside/file").read_text()) == (["file"], "Safe")  # noqa: PTH208
    assert (VAULT / "Parties/Band.md").stat().st_mode & 0o077 == 0


def test_the_players_edition_holds_only_what_they_know(played):
    played("export vault vault --party Band")
    found = notes()
    assert_links_work(found)
    assert "A stranger watches" in found["Evenings/Evening 1.md"]
    assert not re.search("Osk|Poison|Treachery|Stag|Rivals|Fen", str(found))
    played.refused("export vault vault", "players' edition")
    played("notes edit 1 --no-public", "export vault vault --party Band")
    assert "stranger" not in str(notes())
    played("export vault own")
    played.refused("export vault own --party Band", "secrets")


@pytest.mark.parametrize("source", ["vault", "vault/Topics", "vault/Topics/Osk.md"])
def test_importing_an_exported_vault_changes_nothing(played, source):
    played("export vault vault", "topic edit Osk --name Baron --notes Newer", "party edit Band --name Host")
    log = played.log()
    played(f"import topics {source}")
    played.refused("import creatures vault/Creatures", "exported vault")
    assert played.log() == log


def test_a_topic_comes_back_from_a_vault_without_what_the_export_added(played):
    played("topic edit Osk --clock 4")
    played("topic add Ana --notes '2*3 <coins>\n# each, from [[Osk]]'", "note '[[Ana]] pays'")
    topics = played("export topics")
    played("export vault vault")
    played("new other --world empty")
    assert tui.run("import", "topics", "vault", campaign="other")["added"] == 2
    assert tui.run("export", "topics", campaign="other") == topics

    note = VAULT / "Topics/Osk.md"
    note.write_text(note.read_text("utf-8").replace("Hates", "Loves"), "utf-8")
    assert played("import topics vault")["updated"] == 1
    assert played("export topics") == [topics[0], topics[1] | {"notes": "Hates [[Band]]\nLoves [[Band]]"}]


def test_a_line_with_links_is_not_doubled_when_an_edited_note_comes_back(played):
    written = "Fears [[Osk]] and [[Osk#Past|his past]]\nPays [[Ishi]]"
    played("hunter add Ishi", f"topic add Ana --notes '{written}'", "evenings edit 1 --title 'With [[Osk]]'")
    played("topic edit Osk --name Baron", "export vault vault")
    assert "# Evening 1: With Baron\n" in notes()["Evenings/Evening 1.md"]
    note = VAULT / "Topics/Ana.md"
    note.write_text(note.read_text("utf-8") + "Sings\n", "utf-8")
    assert played("import topics vault", "topic show Ana")["notes"] == f"{written}\nSings"


def test_no_mention_or_address_is_live_in_the_players_vault(played):
    played("ruling set weather on", "weather set 'http://sky.example'", "note '@everyone run' --public")
    played("export vault vault --party Band")
    text = "".join(notes().values())
    assert "everyone run" in text and "//sky" in text
    assert "@everyone" not in text and "http://" not in text


def test_the_gms_vault_is_never_written_inside_the_players(played):
    played("export vault shared --party Band")
    played.refused("export vault shared/more/mine", "players' edition")
