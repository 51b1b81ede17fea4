"""What a release's manual shows still works: its commands, its flags, and the values of its JSON keys."""

import pytest

from tests.promises.documented import KEYS, documented
from tests.promises.replay import HERE, SCRIPTS, command_flags, play, recorded

# Results that were changed on purpose, as (script, line, place in the answer): why. CHANGELOG.md lists them.
# The place is the one that a failure names, such as ".affects".
CORRECTED = {
    ("search", "raid add Heath --kind besieged --notes 'Three banners'", ".affects"): (
        "A raid on the day of a Save already rolled now puts that Save in doubt."
    ),
}
_STRAIGHT = "The road that `hex set 0203 0803 --line` paints now keeps to row 03."
CORRECTED |= {("map", "travel plan Wardens 0803", f".route[{step}]"): _STRAIGHT for step in (1, 3, 5)}
CORRECTED |= {
    ("map", "travel start Wardens 0803 --via 0601", key): _STRAIGHT
    for key in (".route", ".miles", ".days", ".due")
}
CORRECTED["map", "next", ".day"] = _STRAIGHT
PROSE = {"text", "warnings"}  # words for people, which may change but may not go missing


def differences(old, new, place=""):
    """Each place where `new` lacks or changes what `old` held."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{place}.{key}", value, "missing"
            elif key not in PROSE:
                yield from differences(value, new[key], f"{place}.{key}")
            elif type(value) is not type(new[key]) or (value and not new[key]):
                yield f"{place}.{key}", value, new[key]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (was, now) in enumerate(zip(old, new, strict=True)):
            yield from differences(was, now, f"{place}[{index}]")
    elif isinstance(old, float):
        if new != pytest.approx(old, rel=1e-9):
            yield place, old, new
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield place, old, new


def comparable(release, answer):
    """Return a line's exit code if it was refused, else the documented part of what it printed."""
    if answer["exit"]:
        return {"exit": answer["exit"]}
    return documented(release, answer["line"], answer["json"][0])


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: f"{script.parent.name}-{script.stem}")
def test_a_script_of_a_past_release_gets_the_same_answers(script, tmp_path):
    release, broken, corrected = script.parent.name, [], set()
    for old, new in zip(recorded(script), play(script, tmp_path), strict=True):
        line = old["line"]
        assert new["line"] == line, "The script has changed. Record it again, as replay.py says."
        for place, was, now in differences(comparable(release, old), comparable(release, new)):
            if (script.stem, line, place) in CORRECTED:
                corrected.add((script.stem, line, place))
            else:
                broken.append(f"{line} | {place} | was {was!r:.300} | now {now!r:.300}")
    assert not broken, "\n".join(broken)
    assert corrected == {key for key in CORRECTED if key[0] == script.stem}


def test_every_documented_key_is_in_some_recorded_answer():
    answers = [answer for script in SCRIPTS for answer in recorded(script) if not answer["exit"]]
    for command, keys in KEYS["release_2"].items():
        printed = "".join(
            str(each["json"]) for each in answers if f"{each['line']} ".startswith(f"{command} ")
        )
        assert [key for key in keys.split() if f"'{key.partition('.')[0]}'" not in printed] == [], command


def test_every_command_and_flag_of_release_2_is_still_there():
    now = command_flags()
    for line in (HERE / "release_2/flags.list").read_text("utf-8").splitlines():
        name, _, flags = line.partition(":")
        assert set(flags.split()) <= set(now[name]), name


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
    assert [place for place, _, _ in differences(old, new)] == places
