"""The views that twins are compared by, and the comparison."""

import itertools
import json
import re
import shlex
from functools import cache
from typing import NamedTuple

import click

from rules import Refusal
from tests.history.laws.game import command_name, commands, has_option

ID_KEYS = {"id", "hunt", "chase", "record"}
DECLARED = []
NOT_COMPARED = {}


class View(NamedTuple):
    line: str
    own: bool = False
    past: bool = True
    ignore: tuple = ()
    ignore_kinds: tuple = ()


def view(line, *, own=False, past=True, ignore=(), ignore_kinds=()):
    """Register a view. `GROUP list`, and `GROUP show` for each of its rows, are found without this.

    line: a command. `{party}` stands for each name in `party list`, and so for any other group.
    own: it is what `{party}` sees or is judged by, so nothing dated after that party's day may change it.
    past: its `--on`, if it has one, shows the world as it was.
    ignore: keys of its JSON that the laws do not cover. Give the reason beside it.
    ignore_kinds: the same for rows of a list, by their `kind`.
    """
    DECLARED.append(View(line, own, past, tuple(ignore), tuple(ignore_kinds)))


def leave_out(reason, *names):
    """Name commands that are neither compared as views nor played as actions, and say why."""
    NOT_COMPARED.update(dict.fromkeys(names, reason))


def _required_arguments(name):
    return [each for each in commands()[name].params if isinstance(each, click.Argument) and each.required]


@cache
def all_views():
    found = list(DECLARED)
    known = {command_name(each.line) for each in DECLARED} | set(NOT_COMPARED)
    for name in commands():
        group, _, verb = name.rpartition(" ")
        if name in known or verb not in ("list", "show"):
            continue
        if not _required_arguments(name):
            found.append(View(name + " --all" * has_option(name, "--all")))
        elif f"{group} list" in commands() and not _required_arguments(f"{group} list"):
            found.append(View(f"{name} {{{group}}}"))
    return found


def _is_id(key, value):
    if key == "due":  # a day in some views, and a list of ids in others
        return isinstance(value, list) and all(isinstance(each, int) for each in value)
    return key in ID_KEYS and isinstance(value, int)


def without_ids(value):
    """Return JSON with its ids masked and its struck-out rows dropped."""
    if isinstance(value, list):
        return [without_ids(each) for each in value if not (isinstance(each, dict) and each.get("retired"))]
    if isinstance(value, dict):
        masked = {key: re.sub(r"\d+", "ID", str(each)) for key, each in value.items() if _is_id(key, each)}
        return {key: masked.get(key) or without_ids(each) for key, each in value.items()}
    if isinstance(value, str):
        return re.sub(r"\((hunt|journey) \d+\)", r"(\1 ID)", value)
    return value


def _in_any_order(rows):
    return sorted(rows, key=lambda row: json.dumps(row, sort_keys=True))


def answer(game, line, view):
    """Return a view's JSON in the form that is compared."""
    try:
        data = game.ask(line)
    except Refusal as refusal:
        return {"refused": re.sub(r"\d+", "N", str(refusal).partition(". ")[0])}
    if isinstance(data, dict) and isinstance(data.get("hunts"), list):  # `status` lists them in order of id
        data = data | {"hunts": _in_any_order(without_ids(data["hunts"]))}
    if view.ignore:
        data = {key: value for key, value in data.items() if key not in view.ignore}
    if view.ignore_kinds:
        data = [row for row in data if row["kind"] not in view.ignore_kinds]
    if isinstance(data, list) and all(isinstance(row, dict) and "id" in row for row in data):
        return _in_any_order(without_ids(data))  # such a list may be in order of id
    return without_ids(data)


def _rows(game, group, on):
    line = f"{group} list"
    line += " --all" * has_option(line, "--all") + on * has_option(line, "--on")
    return [row for row in game.ask(line) if not row.get("retired")]


def answers(game, view, day=None):
    """Return a view's answers by command, for each thing that it can be asked about."""
    on = "" if day is None else f" --on {day}"
    groups = re.findall(r"{([\w ]+)}", view.line)
    found, numbered = {}, []
    for rows in itertools.product(*(_rows(game, group, on) for group in groups)):
        words = [shlex.quote(str(row.get("name", row.get("id")))) for row in rows]
        line = view.line.format_map(dict(zip(groups, words, strict=True)))
        if all("name" in row for row in rows):
            found[line] = answer(game, line + on, view)
        else:
            numbered.append(answer(game, line + on, view))
    if numbered:
        found[view.line] = _in_any_order(numbered)
    return found


def shows_by_id(group):
    name = f"{group} show"
    return name in commands() and [each.type for each in _required_arguments(name)] == [click.INT]


def has_past(view):
    return view.past and has_option(view.line, "--on")


def first_difference(expected, got, path=""):
    """Return the path of the first key that differs and both its values, or None."""
    if expected == got:
        return None
    if isinstance(expected, dict) and isinstance(got, dict):
        for key in {**expected, **got}:
            pair = expected.get(key, "(absent)"), got.get(key, "(absent)")
            if found := first_difference(*pair, f"{path} > {key}" if path else key):
                return found
    if isinstance(expected, list) and isinstance(got, list):
        missing = [each for each in expected if each not in got]
        extra = [each for each in got if each not in expected]
        if len(missing) == len(extra) > 0:
            return first_difference(missing[0], extra[0], f"{path}[]")
        if missing or extra:
            return f"{path} (rows that the other lacks)", missing, extra
    return path, expected, got
