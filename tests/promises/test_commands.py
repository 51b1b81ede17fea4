"""Release 1's commands still give release 1's answers. A new key is no break, and nor is new wording."""

import pytest

from tests.promises.replay import SCRIPTS, play, recorded

# Wrong results of release 1 that have been put right, as (script, line, place in the answer): why.
# The place is the one that a failure names, such as ("search", "hunt doubts", "[0].now").
_SAME_DAY = "A raid on the day of a Save already rolled now puts that Save in doubt."
_CARRIED = "The odds on offer are for the weapon that the hunter carries, and not for one that nobody has."
_LEFT_OUT = "The manual never showed `dropped`, and `left_out` replaces it."
_OFFERS = (
    ("chase", "chase track 3 --void-skill --total 21", 2),
    ("chase", "chase track 6 --void-skill --total 26", 2),
    ("chase", "chase track 6 --void-skill --total 26", 3),
    ("starter", "chase track 3 --total 26", 3),
)
CORRECTED = {
    **{
        (script, line, f".offers[{place}].{key}"): _CARRIED
        for script, line, place in _OFFERS
        for key in ("chance", "weapon", "with_void")
    },
    ("search", "raid add Heath --kind besieged --notes 'Three banners'", ".affects"): _SAME_DAY,
    ("search", "hunt doubts", ""): _SAME_DAY,
    ("search", "raid list --on 21", "[0].until"): "A siege that was lifted later still ran on that day.",
    **{
        ("search", "hunt revise 9 --save 1 --settle keep", f".saves[0].modifiers[{place}].label"): (
            "A revised Save lists its modifiers in the usual order."
        )
        for place in (0, 1)
    },
    ("time", "calendar set gregorian --today 2024-02-28", ".dropped"): _LEFT_OUT,
    ("time", "calendar set two-calendars.json --pick First", ".dropped"): _LEFT_OUT,
}

# Words for people. They may change, but may not go missing.
PROSE = {"text", "warnings", "markdown", "script"}
PROSE_OF_COMMAND = {
    "ruling list": {"reason"},
    "creature fallen": {"fate"},
    "event standings": {"result"},
    "export chases": {"result"},
    "export hunts": {"saves"},
}
# In these commands, `text` is the GM's own.
OWN_TEXT = {"notes list", "reminder list", "table list", "table show"}


def is_prose(line, key):
    words = line.split()
    if key == "text" and " ".join(words[:2]) in OWN_TEXT:
        return False
    return key in PROSE or key in PROSE_OF_COMMAND.get(" ".join(words[:2]), ())


def differences(line, old, new, place=""):
    """Each place where `new` lacks or changes what `old` held."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{place}.{key}", value, "missing"
            elif not is_prose(line, key):
                yield from differences(line, value, new[key], f"{place}.{key}")
            elif type(value) is not type(new[key]) or (value and not new[key]):
                yield f"{place}.{key}", value, new[key]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (was, now) in enumerate(zip(old, new, strict=True)):
            yield from differences(line, was, now, f"{place}[{index}]")
    elif isinstance(old, float):
        if new != pytest.approx(old, rel=1e-9):
            yield place, old, new
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield place, old, new


def comparable(answer):
    """What a line printed, or how it was refused. There may be new rulings, so those go by name."""
    if answer["exit"]:
        return {"exit": answer["exit"]}
    if answer["line"] == "ruling list":
        return {ruling["name"]: ruling for ruling in answer["json"][0]}
    return answer["json"][0] if len(answer["json"]) == 1 else answer["json"]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_a_script_of_release_1_gets_the_same_answers(script, tmp_path):
    broken, corrected = [], set()
    for old, new in zip(recorded(script), play(script, tmp_path), strict=True):
        line = old["line"]
        assert new["line"] == line, "The script has changed. Record it again, as replay.py says."
        for place, was, now in differences(line, comparable(old), comparable(new)):
            if (script.stem, line, place) in CORRECTED:
                corrected.add((script.stem, line, place))
            else:
                broken.append(f"{line} | {place} | was {was!r:.300} | now {now!r:.300}")
    assert not broken, "\n".join(broken)
    assert corrected == {key for key in CORRECTED if key[0] == script.stem}


@pytest.mark.parametrize(
    ("new", "places"),
    [
        ({"day": 1, "due": [2], "text": "Other words", "more": 0}, []),
        ({"day": 2, "due": [2], "text": "Words"}, [".day"]),
        ({"day": True, "due": [3], "text": ""}, [".day", ".due[0]", ".text"]),
        ({"day": 1, "due": [2, 3]}, [".due", ".text"]),
    ],
)
def test_only_new_keys_and_new_wording_pass(new, places):
    old = {"day": 1, "due": [2], "text": "Words"}
    assert [place for place, _, _ in differences("status", old, new)] == places
