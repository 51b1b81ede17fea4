"""A court of twelve, played by keyboard at 80x24 from the sheet to the post."""

import re
from pathlib import Path

from textual import events

from tests.chase.moves import take, track
from tests.drivers import playing

ENTER = "enter"
SHEET = """\
Character,Per,Ref,Agi,Awa,Str,Void,Hunting,Kyujutsu,Spears,Knives,Animal Handling,Weapons
Akodo Ryū,3,3,2,2,3,2,3,3,0,0,0,yumi
Bayushi Shōko,3,3,3,2,2,2,2,3,0,2,0,tanto
Chuda Masa,2,2,2,4,2,3,2,0,0,0,3,falcon
Doji Haru,3,4,2,3,2,2,1,4,0,0,0,"yumi, tanto"
Endo Taka,2,2,4,2,4,2,1,0,4,0,0,yari
Fujita Nobu,4,2,2,2,2,2,4,1,0,0,0,han-kyu
Goto Sen,2,3,3,2,3,2,2,2,2,0,0,"yumi, yari"
Hida Iwa,2,2,3,2,5,2,1,0,3,0,0,mai chong
Ide Kana,3,3,2,3,2,2,2,2,0,0,2,"falcon, yumi"
Juro,2,2,2,2,2,2,1,1,0,0,0,
Kitsuki Aya,4,2,2,3,2,3,2,1,0,1,0,aiguchi
Moto Bat,3,4,3,2,3,2,3,4,0,0,0,dai-kyu
"""


async def test_a_court_of_twelve_from_the_sheet_to_the_post(glass):
    Path("court.csv").write_text(SHEET, "utf-8")
    async with playing(glass.folder) as gm:
        await gm.keys("7", "7", "i", "'court.csv", ENTER)
        await gm.sees("12 added")
        await gm.keys(ENTER, "7", "+", "'Winter Court", ENTER)
        await gm.sees("12 entrants")
        await gm.keys("'el", ENTER)
        assert gm.presses - len("court.csv") - len("Winter Court") <= 20
        await gm.sees("12 awaited")
        await gm.keys("e", "tab", "tab", "tab", "'0 1 1 2 3", "tab", "tab", "'pheasant", ENTER)

        async def begin(*names):
            await gm.keys("c", *(key for name in names for key in (f"'{name}", ENTER)), ENTER)

        await begin("ryu")
        await gm.keys("'10+4 9 8 2 1 1", ENTER, ENTER, ENTER, "'27", ENTER, "'19", ENTER)
        await gm.sees("Took the hart alone", "3 points of glory")

        # The knife that she carries, and a wild total caught before it is saved.
        await begin("shoko")
        await gm.keys("'310", ENTER)
        await gm.sees("Is 310 right?")
        await gm.keys("backspace", "ctrl+u", "'31", ENTER)
        await gm.sees("tanto, TN 25")
        assert "yumi" not in await gm.look()
        await gm.keys(ENTER, ENTER, "'12", ENTER)

        # The falconer's defaults, with a spell on the tracking.
        await begin("masa")
        await gm.keys("'24", "tab", "tab", "'+2", ENTER, ENTER, ENTER, "'22", ENTER)
        await gm.sees("Took the pheasant alone")

        await begin("haru", "taka", "nobu")
        await gm.keys("'24", ENTER, ENTER, ENTER, "'24", ENTER, "'17", ENTER)
        await begin("sen", "iwa")
        await gm.keys("'5", ENTER)

        # A second turn is asked about first, and the picker starts with those who are awaited.
        await begin("ryu")
        await gm.sees("Akodo Ryū has already hunted")
        await gm.keys(
            ENTER, "escape", "c", "down", ENTER, "down", "down", ENTER, ENTER, "'17", ENTER, "escape"
        )

        await gm.keys(ENTER)
        await gm.sees("Glory", "3 pts", "Awaited Kitsuki Aya, Moto Bat", "Out Ide Kana, Juro")
        await gm.keys("y")
        await gm.sees("1st: Akodo Ryū")
        await gm.keys(ENTER)
        post = gm.app.clipboard
        assert post == glass("event standings 'Winter Court' --format md --rolls")["text"]

        # The rest play out their turns, so that the last post has all twelve.
        await gm.keys("escape", "n", ENTER, ENTER, "'9", ENTER)
        await begin("aya")
        await gm.keys("'21", ENTER, ENTER, ENTER, "'21", ENTER)
        await begin("bat")
        await gm.keys("'26", ENTER, ENTER, "tab", "'22", *["tab"] * 4, "'mo", ENTER, "'21", ENTER)
        await gm.keys("y", "tab", "'bb", "tab", "tab", "'post.txt", ENTER)
    assert [line for line in post.splitlines()[2:] if line.startswith("**")] == [
        "**1st: Akodo Ryū** - took the hart alone",
        "**2nd: Doji Haru, Endo Taka and Fujita Nobu** - took the boar",
        "**3rd: Chuda Masa** - took the pheasant alone",
        "**Bayushi Shōko** - the hart got away",
        "**Goto Sen and Hida Iwa** - found no tracks",
        "**Ide Kana and Juro** - still out, to strike",
        "**Awaited**: Kitsuki Aya, Moto Bat",
    ]
    last = Path("post.txt").read_text("utf-8")
    assert re.findall(r"^\[b\](.*)\[/b\] - ", last, re.MULTILINE) == [
        "1st: Akodo Ryū",
        "2nd: Moto Bat",
        "3rd: Doji Haru, Endo Taka and Fujita Nobu",
        "4th: Kitsuki Aya",
        "5th: Chuda Masa",
        "Bayushi Shōko",
        "Goto Sen and Hida Iwa",
        "Ide Kana and Juro",
    ]
    assert "Awaited" not in last and "still out" not in last
    assert glass.count("boar", "Elderwood") == 158


async def test_a_solo_hart_from_typed_totals_takes_eighteen_keys(glass):
    async with playing(glass.folder) as gm:
        await gm.keys(
            "c", "'ak", ENTER, ENTER, ENTER, "'31", ENTER, ENTER, ENTER, "'27", ENTER, "'19", ENTER, ENTER
        )
        assert gm.presses <= 18
    assert [(c["quarry"], c["taken"], c["step"]) for c in glass("chase list --all")] == [(5, True, "over")]


async def test_pasted_rows_become_hunters(empty):
    async with playing(empty.folder) as gm:
        await gm.keys("7", "7")
        gm.app.post_message(events.Paste("just words"))
        await gm.sees("no rows")
        await gm.keys("escape")
        gm.app.post_message(events.Paste(SHEET.replace(",", "\t").replace("\t ", ", ").replace("\n", "\r")))
        await gm.sees("12 added")
        await gm.keys(ENTER, "i")
        gm.app.post_message(events.Paste("| Name | Per |\n|---|---|\n| Juro | 4 |\n| Nao | 3 |\n"))
        await gm.sees("1 added, 1 updated")
        await gm.keys("ctrl+s")
    assert (len(empty("hunter list")), empty("hunter show juro")["ranks"]["perception"]) == (13, 4)


async def test_a_chase_is_corrected_by_keyboard(court):
    take(court, "Aki --region Wood", how="--void")
    court("chase glory 1 2", "event add Court", "hunter edit Aki --set spears=2")
    async with playing(court.folder) as gm:
        await gm.keys("7", "e", "down", ENTER, "tab", "'hart", "tab", "'yari", "tab", "backspace")
        await gm.sees("Took the hart")
        await gm.keys(ENTER, "e", *["down"] * 5, ENTER, "'cou", ENTER)
        await gm.sees("moved into Court")
        await gm.keys("y")
        await gm.sees("Aki (chase 1)", "Glory: 2 points")
    chase = court("chase show 1")
    assert [chase[key] for key in ("quarry", "weapon", "void", "event")] == [5, "yari", False, "Court"]


async def test_a_long_post_is_copied_part_by_part(gm):
    Path("many.csv").write_text("name\n" + "".join(f"{'Long name ' * 9}{n}\n" for n in range(30)))
    gm("import hunters many.csv", "event add Court --hunter everyone")
    copied = []
    async with playing(gm.folder) as player:
        await player.keys("y")
        while player.app.ui.dialogs:
            await player.keys(ENTER)
            copied.append(player.app.clipboard)
    assert len(copied) == 2 and copied == gm("event standings Court --format md --rolls")["parts"]


async def test_a_groups_strike_shows_every_field_and_quarry_at_80_by_24(court):
    court("chase start Aki Ben Cho", "chase track 1 --dice 14,9,8,2,1")
    async with playing(court.folder) as gm:
        await gm.keys("n")
        await gm.sees("[10+4=14]", "Dice", "[ Roll", "› hart", "rabbit or small bird")
        await gm.keys(ENTER, "'yari", "tab", "'30", *["tab"] * 5, "'th", ENTER, "'18", ENTER)
        assert court("chase show 1")["weapon"] == "thrown yari"
        await gm.keys("7", "e", "down", ENTER, *["tab"] * 7, "'on", ENTER)
    assert court("chase show 1")["weapon"] == "yari"


async def test_the_event_of_a_table_that_is_behind_is_proposed(court):
    court("advance 9 --party Rivals", "evening --party Band", "event add Court --hunter Band")
    async with playing(court.folder) as gm:
        await gm.keys("c", "'aki", ENTER, ENTER, ENTER)
    assert court("event show Court")["out"] == ["Aki"]


async def test_an_event_fits_80_columns(court):
    court("hunter edit Cho --name 'Chuda Masanobu the Elder'", "event add Court")
    track(court, "'Chuda Masanobu the Elder' --event Court")
    court("chase strike 1 --total 20")
    async with playing(court.folder) as gm:
        await gm.keys("7", "7", "7", ENTER)
        await gm.sees("Chuda Masanobu the Elder  award  Took the large bird or piglet alone")
