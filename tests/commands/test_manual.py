"""What the manual shows is what happens."""

import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import click
import pytest

import tui
from saves.locations import keys_file
from tests.drivers import all_actions
from tests.promises.replay import command_flags
from tests.recording import SHOTS, record, svg
from tui.root import root
from tui.shell.actions import Actions
from tui.shell.keymap import ADDITIONS, FORMER_NAMES, KEYS

ACTIONS = all_actions()
ROOT = Path(__file__).parents[2]
PAGES = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "CHANGELOG.md",
    *sorted((ROOT / "docs").glob("*.md")),
]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize(
    "name", ["first-evening", "history", "map", "groups", "court", "players", "world", "story", "parties"]
)
def test_a_walk_through(capsys, name):
    steps = "".join(blocks(name, "console")).split("$ gamewarden ")[1:]
    assert len(steps) > 10
    for command, *shown in map(str.splitlines, steps):
        assert tui.main(shlex.split(command)) == 0, (command, capsys.readouterr().err)
        printed = capsys.readouterr().out
        assert all(line in printed for line in shown), (command, printed)


def test_the_python_example():
    [example] = blocks("commands", "python")
    exec(example, names := {})
    assert names["plan"]["net"] == 2


def test_the_calendar_example(empty):
    [example] = blocks("calendars", "toml")
    Path("marches.toml").write_text(example, "utf-8")
    empty("calendar set marches.toml")
    assert empty("date").items() >= {"year": 412, "month": "Reaping", "day": 3, "weekday": "Forge"}.items()
    assert empty("date '3 days ago'")["weekday"] is None  # Midsummer
    assert [reminder["text"] for reminder in empty("reminder list")] == ["Hiring fair"]


def test_the_bestiary_example(gm):
    [example] = blocks("files", "csv")
    Path("beasts.csv").write_text(example, "utf-8")
    gm("import creatures beasts.csv")
    assert (gm.count("Grey elk", "Wood"), gm.count("Marsh eel", "Fen")) == (6, 120)


def test_the_note_example(gm):
    [example] = blocks("importing", "markdown")
    Path("beasts.md").write_text(example, "utf-8")
    gm("import creatures beasts.md")
    elk = gm("creature show 'Grey elk'")
    assert (elk["rarity"], elk["habitats"], elk["notes"]) == ("uncommon", ["forest"], "Shy, and quick.")


@pytest.mark.parametrize("name", ["calendars", "files", "ssh-and-backups"])
def test_the_shell_examples_use_real_commands_and_flags(name):
    lines, flags = "".join(blocks(name, "sh")).splitlines(), command_flags()
    assert lines
    for line in lines:
        _, *words = shlex.split(line, comments=True)
        known = flags.get(" ".join(words[:2])) or flags[words[0]]
        assert {word for word in words if word.startswith("--")} <= set(known), line


def test_the_keys_example():
    [example] = blocks("keys", "toml")
    keys_file().parent.mkdir(parents=True)
    keys_file().write_text(example, "utf-8")
    (actions := Actions(ACTIONS)).use_own_keys()
    assert [key for key, _ in actions.hints(["hunt", "add-party", "quit"])] == ["z", "Z"]


def test_every_key_is_listed():
    rows = re.findall(r"^\| `?(.*?)`? \| (.*) \| `(.*)` \|$", page("keys"), re.MULTILINE)
    assert rows == [(key, ACTIONS[name].text, name) for name, key in KEYS.items()]
    assert list(ACTIONS) == [*KEYS, *ADDITIONS]
    assert all(f"`{name}`" in page("keys") for name in [*ADDITIONS, *FORMER_NAMES])


def commands(group=root, prefix=""):
    """Return every command and subcommand by its full name."""
    context, found = click.Context(group), {}
    for name in group.list_commands(context):
        command = found[prefix + name] = group.get_command(context, name)
        if isinstance(command, click.Group):
            found |= commands(command, f"{prefix}{name} ")
    return found


def test_every_command_is_listed():
    table = page("commands").partition("## All commands")[2].partition("## Scripts")[0]
    listed = set()
    for names, subcommands in re.findall(r"^\|(.*?)\|(.*?)\|", table, re.MULTILINE):
        for name, star in re.findall(r"`([^`]+)`(\*?)", names):
            usual = ["list", "retire", "restore"] if star else []
            listed |= {name, *(f"{name} {each}" for each in usual + re.findall(r"`([^`]+)`", subcommands))}
    assert listed == set(commands())


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_flag_that_is_named_exists(path):
    flags = {flag for each in command_flags().values() for flag in each} | {"--ascii", "--help", "--strict"}
    text = re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)
    assert set(re.findall(r"(?<=[` ])--[a-z][a-z-]*", text)) <= flags


async def test_the_readmes_recording_still_plays(tmp_path):
    background, frames = await record(tmp_path / "play")
    picture = ElementTree.fromstring(svg(background, frames))
    assert "Wardens killed bear" in "".join(picture.itertext())
    assert len(picture.findall("{*}g")) == len(SHOTS)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        file = path.parent / (target or path.name)
        assert file.exists(), target
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in file.read_text("utf-8").lower(), heading
