"""A year of play by keyboard, with all that a real one throws up."""

from pathlib import Path

from tests.drivers import playing

ENTER = "enter"
CALENDAR = """
name = "Marches"
today = "1 Sowing 412"
weekdays = 10
months = [{name = "Sowing", days = 90}, {name = "Sun", days = 90}, {name = "Feast", festival = true},
          {name = "Reaping", days = 90}, {name = "Dark", days = 90}]
seasons = [{name = "spring", start = "1 Sowing"}, {name = "summer", start = "1 Sun"},
           {name = "autumn", start = "1 Reaping"}, {name = "winter", start = "1 Dark"}]
"""


def hunt(party, creature, region):
    return "h", f"'{party}", ENTER, f"'{creature}", ENTER, f"'{region}", ENTER


async def test_a_year(glass):
    Path("marches.toml").write_text(CALENDAR)
    Path("beasts.csv").write_text("Monster;Environment\nAuroch;plains\nGrey elk;forest\n", "cp1252")
    async with playing(glass.folder) as gm:
        await gm.keys("C", ENTER, "'marches.toml", ENTER, ENTER)
        await gm.keys("i", "'crea", ENTER, "'beasts.csv", ENTER, "'comm", ENTER)
        await gm.keys("4", "+", "'Host", ENTER, "'120", "ctrl+s", "b", ENTER)
        await gm.sees("1 Sowing 412", "Evening 1 begins")

        # Two parties race for the Stag while the army forages.
        await gm.keys(*hunt("ward", "great", "elder"), *hunt("red", "great", "elder"))
        await gm.keys("f", "'host", ENTER, "'auroch", ENTER, "'long", ENTER, "'2w", ENTER, ENTER)
        await gm.sees("Host foraged for Auroch in Long Grass: 20 days")
        assert glass.count("Auroch", "Long Grass") < 120

        # A siege begins in mid-hunt, and the army's next Save is mistyped.
        await gm.keys("r", "'elder", ENTER, "'bes", ENTER, ENTER, *hunt("host", "boar", "ashen"))
        await gm.keys("n", "'1 2", ENTER, "'The weather", ENTER, "a", "'14", ENTER)
        await gm.keys("6", "6", "e", ENTER, "'4 2", ENTER, "3", ENTER, ENTER, "4", ENTER)
        await gm.sees("Host killed 4 boar in Ashen Hills")

        # A raid comes to light two weeks late, and would have made that find a Seven.
        await gm.keys("r", "'ashen", ENTER, "'pil", ENTER, "'15 days ago", ENTER)
        await gm.sees("4+2 +2 = 8, pass", "4+2 +1 = 7, seven")
        await gm.keys("j", ENTER)
        await gm.sees("That contradicts what followed", "Host killed 4 boar")
        await gm.keys("j", ENTER)
        assert glass("hunt list --all")[-1]["fate"] == "killed"

        # The line drops between the Wardens' Save and its d6.
        await gm.keys("n", "'5 4", ENTER)
        await gm.sees("Day 180", "5+4 +1 = 10")
    async with playing(glass.folder) as gm:
        await gm.keys("n", "1", ENTER, ENTER, "n", "'6 6", ENTER)
        await gm.sees("Red Company after Great Stag: Found nothing", "gone: killed by Wardens")
        await gm.keys("l", ENTER, ENTER, "a", "'Dark 1", ENTER)

        # A court hunt with six groups.
        await gm.keys(":", "'add event", ENTER, "'Winter Court", ENTER, "'elder", ENTER)
        for group, track, attack in (
            ("aka", 31, 26),
            ("dai", 26, 21),
            ("aka dai", 30, 30),
            ("emi", 16, 25),
            ("gor", 9, 0),
            ("emi gor", 12, 4),
        ):
            await gm.keys(
                "c",
                *(key for name in group.split() for key in (f"'{name}", ENTER)),
                ENTER,
            )
            if " " in group:
                await gm.sees("has already hunted at Winter Court")
                await gm.keys("down", ENTER)
            await gm.keys(f"'{track}", ENTER)
            if attack:
                await gm.keys(ENTER, ENTER, f"'{attack}", ENTER)
            if "Damage is" in await gm.look():
                await gm.keys("'19", ENTER)
            if "a chance of glory" in await gm.look():
                await gm.keys("2", ENTER)
        await gm.keys("y", "tab", "'table", ENTER)
        assert [line.split(" | ")[:3] for line in gm.app.clipboard.splitlines()[4:8]] == [
            ["| 1", "Akane", "Took the hart alone"],
            ["| 2", "Akane and Daigo", "Took the hart"],
            ["| 3", "Daigo", "Took the boar alone"],
            ["| 4", "Emi", "Took the large bird or piglet alone"],
        ]

        await gm.keys("a", "'1 Sowing 413", ENTER, "R", "'ward", ENTER, ENTER, "'recap.md", ENTER)
        await gm.sees("Left out")
        await gm.keys(ENTER)
        await gm.sees("Day 361 · 1 Sowing 413", "written to")
    recap = Path("recap.md").read_text("utf-8")
    assert "Wardens killed Great Stag" in recap
    assert "Akane gave chase in Elderwood at Winter Court, and took the hart." in recap
    assert "Host" not in recap and "Red Company" not in recap
    assert (glass("check")["ok"], len(glass("event standings 'Winter Court'"))) == (True, 6)
