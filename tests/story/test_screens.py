"""The story by keyboard."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.drivers import playing

ENTER = "enter"


def palette(words):
    return ":", f"'{words}", ENTER


def months_ago(monkeypatch, months):
    when = datetime.now(UTC) - timedelta(days=30 * months)
    monkeypatch.setattr("saves.store.ledger.now", lambda: when.isoformat(timespec="seconds"))


async def test_two_brackets_offer_names_and_a_link_to_nothing_offers_a_topic(gm):
    async with playing(gm.folder) as player:
        await player.keys("N", "'Near [[wo")
        await player.sees("Wood", "region", "link to it")
        await player.keys(ENTER, "' lives [[Osk", ENTER, ENTER)
        await player.sees("Nothing is called Osk yet")
        await player.keys(ENTER, "N", "'[[Marra]]", ENTER, "2")
        await player.sees("Biome")
    assert gm("topic show Osk")["links"] == ["Near [[Wood]] lives [[Osk]]"]
    assert [topic["name"] for topic in gm("topic list")] == ["Osk"]


async def test_a_page_follows_links_and_makes_what_is_missing(gm):
    gm("topic add Marra", "topic add Debt --notes 'To [[Marra]], by [[Osk]]'", "topic edit Marra --name Lich")
    async with playing(gm.folder) as player:
        await player.keys(*palette("Debt"))
        await player.sees("To Lich, by [[Osk]]")
        await player.keys("right", ENTER, ENTER)
        await player.sees("To Lich, by Osk")
        await player.keys("left", ENTER)
        await player.sees("Notes", "Debt  To Lich")


async def test_a_recap_lists_what_it_leaves_out_and_one_key_shares_it(gm):
    gm("note Older", "evening", "note Bells", "note Poison", "raid add Fen --notes Duke", "note Plan --prep")
    assert [row["text"] for row in gm("recap Band --left-out")] == ["Bells", "Poison", "Fen raided: Duke"]
    async with playing(gm.folder) as player:
        await player.keys("R")
        await player.sees("3 private items left out")
        await player.keys(ENTER, ENTER, "'recap.md", ENTER)
        await player.sees("Left out", "Bells", "Poison", "Fen raided")
        await player.keys("s", "down", "s")
        await player.sees("shared")
        await player.keys(ENTER)
    sent = Path("recap.md").read_text("utf-8")
    assert [word in sent for word in ("Bells", "Fen was raided", "Poison", "Duke", "Older")] == [
        1,
        1,
        0,
        0,
        0,
    ]
    assert gm("recap Rivals")["passages"] == []


async def test_the_raid_form_proposes_telling_those_who_are_there(gm):
    gm("party place Band Wood")
    async with playing(gm.folder) as player:
        await player.keys("r", "'Wood", "tab")
        await player.sees("Band will read of it")
        await player.keys("ctrl+s")
    assert gm("raid list")[0]["told"] == ["Band"]


async def test_the_month_shows_what_happened(gm):
    gm("advance 2", "population take Stag 1 --in Wood --party Band --captured", "advance 1")
    async with playing(gm.folder) as player:
        await player.keys("5", "left", ENTER)
        await player.sees("A day gone by", "Band captured Stag in Wood")


async def test_the_vault_is_exported_from_the_palette(gm):
    async with playing(gm.folder) as player:
        await player.keys(*palette("obsidian"), "'vault", ENTER, "'notes", ENTER)
        await player.sees("6 notes written")


async def test_after_ten_evenings_and_three_months_today_says_what_was_going_on(gm, monkeypatch):
    gm("party retire Rivals")
    months_ago(monkeypatch, 3)

    async def begin(title):
        await player.keys("b", f"'{title}", ENTER, "escape")

    async def hunt(creature, fate):
        await player.keys("h", f"'{creature}", ENTER, "'Wood", "ctrl+s")
        await player.keys("n", "'6,6", ENTER, "1", ENTER)
        await player.keys(f"'{fate}", "ctrl+s")

    async with playing(gm.folder) as player:
        await begin("The ford")
        await player.keys("N", "'[[Baron Osk]] demands tribute", ENTER, ENTER)
        await begin("The widow")
        await player.keys("N", "'They owe [[Marra]] a boar", ENTER, ENTER)
        for number in range(3, 9):
            await begin(f"Hunting {number}")
            await hunt("boar", "killed")
        await begin("A debt paid")
        await player.keys(*palette("Marra"), *palette("close or reopen"), "1")
        await player.keys(*palette("prep note"), "'Old plan", ENTER, "down", "D")
        await begin("The Stag")
        await hunt("Stag", "captured")
        await player.keys("r", "'Fen", ENTER, "'besieged", "ctrl+s")
        await player.keys(*palette("prep note"), "'[[Bar", ENTER, "' offers a truce", ENTER)
    assert len(gm("evenings list")) == 10

    async with playing(gm.folder) as player:
        await player.sees("Previously", "Evening 10: The Stag")
        await player.keys("escape")
        await player.sees(
            "Evening 10",
            "in Wood · holds Stag",
            "□  Baron Osk offers a truce",
            "Last time: The Stag",
            "Band captured Stag in Wood",
            "Fen  under siege",
        )
        today = await player.look()
    assert [stale for stale in ("Old plan", "·  Marra", "Moon is", "Topic ") if stale in today] == []
