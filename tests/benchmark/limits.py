"""Inputs at and past the limits: each is answered or refused within 2 s and 700 MB of address space."""

import resource
import subprocess
import zipfile
from time import perf_counter

import tui
from rules.world.reminders import ReminderRequest, add_reminder
from saves.store.ledger import Ledger
from tests.benchmark.report import ms
from tests.processes import PROGRAM

SECONDS = 2
ADDRESS_SPACE = 700 * 2**20


def _row(what, folder, *words, stdin=None, refusal=""):
    start = perf_counter()
    done = subprocess.run(
        [PROGRAM, "-c", str(folder), *words],
        input=stdin,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE)),
    )
    seconds = perf_counter() - start
    said = done.stderr.decode()
    sound = done.returncode == bool(refusal) and refusal in said and "Traceback" not in said
    return what, f"exit {done.returncode}", ms(seconds), ms(SECONDS), sound and seconds <= SECONDS


def _with_reminders(folder, count, repeat):
    def add_all(turn):
        for number in range(count):
            add_reminder(turn, ReminderRequest(f"Feast {number}", str(number % 360), repeat, public=True))

    tui.run("new", str(folder), "--world", "empty")
    tui.run("party", "add", "Band", "--size", "4", campaign=folder)
    Ledger(folder).do(add_all)
    return folder


def _swollen_backup(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(900):
            archive.writestr(f"journal/{number + 1:09}.json", b" " * 2**20)
    return path


def rows(campaigns):
    home = campaigns.scratch
    folder = _with_reminders(home / "limits", 0, "")
    yield _row(
        "Refusing a script line of 2 MB",
        folder,
        "run",
        "-",
        stdin=b"note " + b"x" * 2_000_000,
        refusal="line",
    )
    backup = _swollen_backup(home / "swollen.zip")
    yield _row(
        "Refusing a backup that unpacks to 900 MB",
        folder,
        "restore",
        backup,
        home / "unpacked",
        refusal="unpacks to over",
    )
    (calendar := home / "dotted.toml").write_text(".".join("a" * 30_000) + " = 1")
    yield _row(
        "Refusing a calendar with a key of 30,000 parts",
        folder,
        "calendar",
        "set",
        calendar,
        refusal="dotted parts",
    )
    odds = "odds 10k10 --tn 200 --emphasis"
    yield _row(f"`{odds}`", folder, *odds.split())
    for count, repeat in ((5_000, "yearly"), (5_000, "daily"), (5_000, "last day"), (20, "daily")):
        folder = _with_reminders(home / f"{count} {repeat}", count, repeat)
        what = f"`advance 100000 --json` past {count:,} reminders, {repeat}"
        yield _row(what, folder, "advance", "100000", "--json")
    yield _row("`recap` after that", folder, "recap", "Band")
