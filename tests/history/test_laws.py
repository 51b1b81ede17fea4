"""The five laws of history, on seeded random campaigns.

`laws/features/__init__.py` says how to add a feature. By default each law is tried on a sample of actions.

LAW_SEEDS=20 tries each law on every action, for twenty rounds. LAW_SEEDS=7-7 runs round 7 alone.
LAW_ACTIONS=parties tests only the actions whose name holds that text; the others are played around them.
LAW_REPORTS=5 shrinks and prints up to five kinds of breach for each law in place of one.
"""

import os
import re
from collections import Counter
from random import Random

import click
import pytest

from rules.records.kinds import KINDS
from tests.history.laws import trials
from tests.history.laws.game import command_name, commands
from tests.history.laws.play import ACTIONS, new_step
from tests.history.laws.shrinking import report, shrink
from tests.history.laws.twins import Twins, Verdict
from tests.history.laws.views import NOT_COMPARED, all_views

QUICK = not {"LAW_SEEDS", "LAW_ACTIONS"} & set(os.environ)
FIRST, _, LAST = os.environ.get("LAW_SEEDS", "1").rpartition("-")
ROUNDS = range(int(FIRST or 1), int(LAST) + 1)
TESTED = [name for name in ACTIONS if os.environ.get("LAW_ACTIONS", "") in name]
REPORTS = int(os.environ.get("LAW_REPORTS", "1"))
MOST_SKIPPED = 1 / 3
ATTEMPTS = 12  # campaigns generated in search of one that has a place for the step under test
CORRECTABLE = [name for name in TESTED if ACTIONS[name].group]


def each_action(law, names):
    """Return a seed and a subject for each trial. A quick run takes one action from each feature's file."""
    if QUICK:
        shuffled = Random(law).sample(names, len(names))
        names = sorted({name.partition(".")[0]: name for name in shuffled}.values())
    return [(f"{number} {name}", name) for number in ROUNDS for name in names]


def in_batches():
    """Share out the actions, so that in each round every one is tried after the day that is compared."""
    batches, size = [], 20 if QUICK else 8
    for number in ROUNDS:
        names = Random(number).sample(TESTED, len(TESTED))
        batches += [(f"{number} batch {at}", names[at : at + size]) for at in range(0, len(names), size)]
    return batches


LAWS = {
    trials.entered_late: each_action("late", [name for name in TESTED if ACTIONS[name].late]),
    trials.amended: each_action("amend", CORRECTABLE),
    trials.struck_out: each_action("strike", CORRECTABLE),
    trials.restored: each_action("restore", CORRECTABLE)[:: 3 if QUICK else 1],
    trials.seen_later: in_batches(),
    trials.left_behind: in_batches(),
}


def run_trial(law, seed, subject):
    for attempt in range(ATTEMPTS):
        with Twins() as twins:
            try:
                trial = law(trials.Generator(twins, f"{law.__name__} {seed} {attempt}"), subject)
                return trial, twins.judge(trial)
            except trials.Unplayable:
                continue
            except click.UsageError as error:
                return None, Verdict("unplayable", error.format_message())
    return None, Verdict("unplayable", f"None of {ATTEMPTS} campaigns had a place for it.")


@pytest.mark.parametrize("law", LAWS, ids=lambda law: law.__name__)
def test_law(law, tmp_path):
    if not LAWS[law]:
        pytest.skip("LAW_ACTIONS names no action that this law applies to.")
    counts, views, breaches = Counter(), 0, {}
    for seed, subject in LAWS[law]:
        trial, verdict = run_trial(law, seed, subject)
        counts[verdict.kind] += 1
        views += verdict.views
        if verdict.kind != "same":
            print(f"round {seed}: {verdict.kind}: {verdict.detail.splitlines()[0]}")
        if verdict.kind == "breach":
            key = re.sub(r" \(with.*", "", verdict.detail.splitlines()[0]).partition(" > ")[2]
            breaches.setdefault((command_name(verdict.check.view.line), key), (seed, trial, verdict))
    summary = f"{law.__doc__}\n{counts.total()} trials: {dict(counts)}. {views} answers were the same."
    print(summary)
    reports = [
        f"Round {seed}. {report(shrink(trial, verdict), tmp_path / f'breach{number}')}"
        for number, (seed, trial, verdict) in enumerate(list(breaches.values())[:REPORTS], 1)
    ]
    if breaches:
        print(*reports, sep="\n\n", flush=True)  # a long run shows them as each law ends
        pytest.fail(summary, pytrace=False)
    assert views > 0 and not counts["unplayable"], summary
    assert counts["doubt"] + counts["refusal"] <= max(1, MOST_SKIPPED * counts.total()), summary


def test_every_command_and_every_kind_of_record_takes_part():
    """A feature that `laws/features/` leaves out fails here."""
    assert set(NOT_COMPARED) <= set(commands())
    unused = set(commands()) - set(NOT_COMPARED) - {command_name(view.line) for view in all_views()}
    for name in (name for name in ACTIONS if ACTIONS[name].group):  # laws 2 and 3 run these themselves
        step = new_step(0, name)
        unused -= {step.amend_command, f"{step.group} retire", f"{step.group} restore"}
    unstored, unplayed = set(KINDS.values()), set(ACTIONS)
    missing = []  # how much, after each campaign
    while missing[-9:] != missing[-1:] * 9 or not missing:  # until eight in a row have added nothing
        with Twins() as twins:
            generator = trials.Generator(twins, f"coverage {len(missing)}")
            generator.add_steps(30, first=[*sorted(unplayed), *generator.rng.sample(list(ACTIONS), 20)])
            generator.add_steps(0, first=[*["world.retire"] * 24, "chase.event", *sorted(unplayed)])
            unplayed -= {step.action for step in generator.steps}
            unused -= set(map(command_name, twins.reference.script))
            unstored -= twins.reference.stored_kinds()
        missing.append(len(unused) + len(unstored) + len(unplayed))
        if not missing[-1]:
            return
    pytest.fail(
        f"Commands that are neither a view nor played by an action: {sorted(unused)}\n"
        f"Kinds of record that no action stored: {sorted(kind.__name__ for kind in unstored)}\n"
        f"Actions that were always refused: {sorted(unplayed)}\n"
        "Add them in tests/history/laws/features/."
    )
