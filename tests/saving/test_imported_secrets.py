"""What releases 1 and 2 imported as public reaches no player. `formats/imports.txt` is the fixtures' play."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.saving.folders import restored

SECRETS = ("cult", "duke", "disguise", "familiar")


@pytest.fixture(params=[1, 2])
def old(request, empty):
    return restored(empty, Path(__file__).parent / f"formats/imports-{request.param}.zip")


def imported_table(gm):
    return next(table["name"] for table in gm("table list") if table["name"] != "marsh")


def told(gm):
    text = json.dumps([gm("recap Band --all"), gm("knowledge Band"), gm("watch Band")])
    assert [secret for secret in SECRETS if secret in text] == []
    return text


def test_they_are_hidden_before_and_after_the_upgrade_and_the_gm_is_told(old):
    assert "wolves" in told(old) and "Market day" in told(old)
    warnings = " ".join(old("check", "advance 40")["warnings"])
    assert "1 reminder that an earlier release imported" in warnings
    assert f": {imported_table(old)}." in warnings and "marsh" not in warnings
    old(*(f"encounter {imported_table(old)} --roll {roll} --party Band" for roll in (1, 2, 3, 4)))
    assert "A bear (asleep) in a cave" in told(old)
    old("undo", "undo", "undo", "undo", "undo", "undo", "undo", "check")
    told(old)


def test_the_gm_keeps_the_notes_and_can_share_a_reminder(old):
    rows = old("table show " + imported_table(old))["rows"] + old("table show marsh")["rows"]
    assert [(row["text"], row["notes"]) for row in rows] == [
        ("2d4 wolves", "The duke's 1d6 spies (in disguise)"),
        ("Owl hooting", "a familiar"),
        ("Bandits (2d4)", ""),
        ("A bear (asleep) in a cave", ""),
        ("Leeches (hungry)", ""),
    ]
    assert {each["text"]: each["public"] for each in old("reminder list")} == {
        "The cult meets": False,
        "Market day": True,
    }
    old("reminder edit 1 --public", "check")
    assert "cult" in json.dumps(old("recap Band --all"))


def test_secret_sections_partly_hidden_notes_and_a_keys_prose_are_hidden_too(empty):
    old = restored(empty, Path(__file__).parent / "formats/imports-prose.zip")
    for _ in ("before the upgrade", "after it"):
        text = told(old) + json.dumps(old("export map --party Band --format csv"))
        assert "Wolves" in text and "Forest" in text and "cult" not in text
        old("check", "encounter fen --roll 1 --party Band", "encounter fen --roll 2 --party Band")
    assert "A heron" in told(old)
    assert old("hex show 0101")["land"] == "Forest %% The cult digs here."
    assert [row["notes"] for row in old("table show fen")["rows"]] == [
        "They serve the duke.",
        "It is a familiar.",
    ]


def test_a_secret_section_that_follows_a_results_name_is_hidden(empty):
    """Release 1 joined a Foundry result's name and description with a colon."""
    with (
        ZipFile(Path(__file__).parent / "formats/imports-1.zip") as saved,
        ZipFile("named.zip", "w") as named,
    ):
        for name in saved.namelist():
            named.writestr(name, saved.read(name).replace(b"Bandits (2d4)", b"Bandits: the cult (2d4)"))
    old = restored(empty, Path("named.zip").resolve())
    old("encounter forest --roll 3 --party Band")
    assert "Bandits" in told(old)
    row = old("table show forest")["rows"][2]
    assert (row["text"], row["notes"]) == ("Bandits", "the cult (2d4)")
