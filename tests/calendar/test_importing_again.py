"""Importing the calendar that is already in use never moves today, and undoes nothing that the GM did."""

from pathlib import Path

import pytest

from tests.drivers import GM, playing

FILE = """
name = "Vale"
today = "5 Wet 10"
months = [{ name = "Wet", days = 20 }, { name = "Dry", days = 20 }, { name = "Cold", days = 20 }]
notes = [
    { text = "Fair", on = "9 Dry", repeat = "yearly", public = true },
    { text = "Envoy", on = "1 Wet 20" },
    { text = "Tithe", on = "3 Cold 20" },
]
"""
TODAY = "5 Cold 16"  # 400 days are 6 years and 2 months


@pytest.fixture
def vale(empty):
    Path("vale.toml").write_text(FILE)
    empty("calendar set vale.toml", "advance 400")
    return empty


def reminders(gm):
    return {each["text"]: (each["id"], each["public"]) for each in gm("reminder list")}


def test_the_same_file_changes_nothing(vale):
    head = vale.ledger.head
    done = vale("calendar set vale.toml")
    assert (done["date"], vale.ledger.head) == (TODAY, head)
    assert "Today stays 5 Cold 16" in done["warnings"][0] and "5 Wet 10" in done["warnings"][0]
    assert vale("calendar edit --from vale.toml --name Dale")["date"] == TODAY


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Vale"', '"The Vale"'),
        ("5 Wet 10", "1 Cold 13"),
        ('"Wet", days = 20 }', '"Wet", days = 25 }, { name = "Feast", festival = true }'),
        ("notes =", 'moons = [{ name = "Pale", cycle = 9 }]\nnotes ='),
    ],
)
def test_a_changed_file_keeps_todays_date_and_the_yearly_reminder(vale, old, new):
    fair = reminders(vale)["Fair"]
    Path("vale.toml").write_text(FILE.replace(old, new))
    assert vale("calendar set vale.toml")["date"] == TODAY
    assert reminders(vale)["Fair"] == fair and len(reminders(vale)) == 3


def test_a_date_that_is_given_or_another_calendar_moves_today(vale):
    assert vale("calendar set vale.toml --today '2 Dry 3'")["date"] == "2 Dry 3"
    assert vale("calendar set rokugani")["date"] == "1 Hare 1123"
    assert vale("advance 30", "calendar set rokugani")["date"] == "3 Dragon 1123"
    assert vale("calendar set vale.toml")["date"] == "5 Wet 10"
    assert set(reminders(vale)) == {"Fair", "Envoy", "Tithe"}


def test_a_new_campaign_takes_the_files_date_even_if_it_copies_the_plain_calendar(tmp_path):
    Path("mine.toml").write_text(
        'name = "Plain"\ntoday = "2 Thaw 9"\nmonths = [{ name = "Thaw", days = 30 }]'
    )
    assert GM(tmp_path / "c", "--calendar mine.toml")("date")["date"] == "2 Thaw 9"


def test_on_day_0_another_calendar_with_the_same_months_takes_its_own_date(empty):
    Path("vale.toml").write_text(FILE)
    Path("dale.toml").write_text(FILE.replace("Vale", "Dale").replace("5 Wet 10", "1 Dry 2"))
    assert empty("calendar set vale.toml --today '3 Wet 7'", "calendar set vale.toml")["date"] == "3 Wet 7"
    assert empty("calendar set dale.toml")["date"] == "1 Dry 2"


def test_undo_takes_a_changed_file_back(vale):
    before = vale.ledger.campaign
    Path("vale.toml").write_text(FILE.replace("Envoy", "Herald").replace("Dry", "Arid"))
    assert vale("calendar set vale.toml")["date"] == TODAY
    assert "Herald" in reminders(vale)
    vale("undo")
    assert vale.ledger.campaign == before


def test_notes_that_the_gm_edited_or_struck_out_do_not_come_back(vale):
    ids = {text: number for text, (number, _) in reminders(vale).items()}
    vale(f"reminder edit {ids['Envoy']} --on '2 Wet 20'", f"reminder retire {ids['Tithe']}")
    head = vale.ledger.head
    vale("calendar set vale.toml")
    assert vale.ledger.head == head


def test_a_note_that_the_file_now_hides_becomes_secret(vale):
    Path("vale.toml").write_text(FILE.replace("public = true", "public = false"))
    vale("calendar set vale.toml")
    assert reminders(vale)["Fair"] == (1, False)


async def test_the_form_keeps_today(vale):
    async with playing(vale.folder) as gm:
        await gm.keys("C", "enter", "'vale.toml")
        await gm.sees(f"Today stays {TODAY}")
        await gm.keys("ctrl+s")
        assert not gm.app.ui.dialogs
    assert vale("date")["date"] == TODAY
