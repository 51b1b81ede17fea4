import json
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

import rules
import saves
import tui
from tests.processes import gamewarden
from tui.root import root

KEYS = {
    "status": "day date due",
    "region list": "name biome terrain river raided",
    "creature list": "name rarity",
    "population show boar": "total regions",
    "raid add Elderwood --on -1": "id affects",
    "hunt where Wardens boar --fact --local --bait": "region days net expected_days",
    "hunt plan Wardens boar Elderwood --modifier -1 --days 3": "days net modifiers odds",
    "hunt start Wardens boar Elderwood --anyway": "id due",
    "advance 9": "day due",
    "hunt save 1 --dice 3,4 --find-die 5": "total band found lair reason due encounter",
    "encounter forest --roll 7": "result",
    "log --search boar": "id day text",
    "roll 5k3 --emphasis": "pool total",
    "odds 5k3 --tn 20 --unskilled": "pool chance",
    "chase start Akane --region Elderwood": "id",
    "chase track 1 --leader Akane --dice 9,9,9,1,2,3": "total quarries",
    "chase strike 1 4 --weapon yumi --dice 9,9,9,1,1,1 --damage-dice 9,9,1,1,1": "total hit taken glory",
    "date 3 --plus 2": "year month day weekday",
}


def commands(group=root, path=()):
    for name in group.list_commands(click.Context(group)):
        command = group.get_command(click.Context(group), name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield (*path, name), command


def test_the_json_keys_that_scripts_rely_on(glass):
    done = gamewarden("-c", glass.folder, "run", "-", "--json", input="\n".join(KEYS))
    for keys, line in zip(KEYS.values(), done.stdout.splitlines(), strict=True):
        answer = json.loads(line)
        assert set(keys.split()) <= set(answer[0] if isinstance(answer, list) else answer)


def test_the_offered_python_names():
    assert (tui.__all__, rules.__all__, saves.__all__) == (["main", "run"], ["Refusal"], [])


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_every_commands_example_is_good_usage_and_its_output_prints(glass, capsys, flags):
    glass(
        "hunt start Wardens bear Elderwood",
        "chase start Akane",
        "event add Court",
        "raid add Reedmarch",
        "note x",
        "reminder add y",
    )
    codes = []
    for path, command in commands():
        assert tui.main([*path, "--help"]) == 0
        assert f"gamewarden {' '.join(path)}" in capsys.readouterr().out.partition("Example:")[2]
        code = tui.main(["-c", str(glass.folder), *shlex.split(command.example), *flags])
        out, error = capsys.readouterr()
        assert (code, bool(out)) in ((0, True), (1, False)), (command.example, error)
        codes.append(code)
        if flags and out:
            assert len(out.splitlines()) == 1 and json.loads(out) is not None
        if code == 0 and path[-1] == "retire":
            glass("undo")
    assert codes.count(0) > len(codes) / 2, "most examples should work in the starter world"


def test_the_help_names_every_command_once_and_fits_a_small_screen(capsys):
    assert tui.main(["--help"]) == 0
    text = capsys.readouterr().out.partition("Everyday commands:\n")[2]
    everyday, _, more = text.partition("\nMore commands:")
    named = [line.split()[0] for line in everyday.splitlines()]
    named += [word for line in more.splitlines() for word in line[12:].split()]
    assert sorted(named) == sorted(root.list_commands(click.Context(root)))
    assert len(text.splitlines()) < 24


def test_exit_codes(gm):
    done = [
        gamewarden("-c", gm.folder, *line.split())
        for line in ("status", "advance 0", "advance", "nonsense", "")
    ]
    assert [each.returncode for each in done] == [0, 1, 2, 2, 1]
    assert all(each.stderr and "Traceback" not in each.stderr for each in done[1:])


def test_the_campaign_is_the_flag_then_the_variable_then_the_last_opened(gm, glass, monkeypatch):
    assert tui.run("status")["name"] == "Glass"
    monkeypatch.setenv("GAMEWARDEN_CAMPAIGN", str(gm.folder))
    assert tui.run("status")["name"] == "small"
    assert tui.run("-c", str(glass.folder), "status")["name"] == "Glass"


def test_with_no_campaign_it_says_how_to_get_one():
    with pytest.raises(rules.Refusal, match="gamewarden new"):
        tui.run("status")


def test_a_script_stops_at_the_first_refusal_and_names_its_line(gm, capsys):
    Path("s.txt").write_text(
        "# a comment\r\nnote 'a # b' # another\r\n\r\nnote c#d\r\nraid add Nowhere\r\nnote e\r\n", "utf-8-sig"
    )
    assert tui.main(["-c", str(gm.folder), "run", "s.txt"]) == 1
    assert "line 5" in capsys.readouterr().err
    assert gm.log()[-2:] == ["a # b", "c#d"]


def test_no_escape_reaches_the_terminal(gm, capsys):
    for line in (
        ["note", "a\x1b[2J\x9bb"],
        ["log"],
        ["raid", "add", "\x1b[2J"],
        ["\x1b[2J"],
        ["status", "\x1b]0;x\x07"],
    ):
        tui.main(["-c", str(gm.folder), *line])
    assert not set("".join(capsys.readouterr())) & set("\x1b\x9b\x07")


def test_commands_never_import_textual(gm):
    code = "import sys, tui; tui.main(['--help']); tui.main(['status']); sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0


def test_status_loads_no_action(gm):
    gm("hunt start Band boar Wood")
    code = "import sys, tui; tui.main(['-c', sys.argv[1], 'status']); print(*sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", code, gm.folder], text=True).split()
    assert "boar" in words
    slow = "rules.corrections rules.search.hunts rules.map.atlas rules.chase.dice tinydb filelock"
    assert not {*slow.split(), "dataclasses"} & set(words)


def test_version_and_completion(monkeypatch):
    assert "version 3." in gamewarden("--version").stdout
    assert "_GAMEWARDEN_COMPLETE" in gamewarden("completion", "bash").stdout
    for name, value in {
        "_GAMEWARDEN_COMPLETE": "bash_complete",
        "COMP_WORDS": "gamewarden hunt wh",
        "COMP_CWORD": "2",
    }.items():
        monkeypatch.setenv(name, value)
    assert gamewarden().stdout.split() == ["plain,where"]
