"""`python -m tests.benchmark` prints the table in docs/speed.md, and exits with 1 if a target is missed."""

import sys
from statistics import median

from tests.benchmark import folder, limits, maps, players, saving, screens, timeline, vaults
from tests.benchmark.report import ceiling, ms, ratio, report
from tests.benchmark.years import play_years

WIDE = (160, 48)


def key_row(where, moves):
    key = max(moves, key=lambda key: key.seconds / key.table)
    return ratio(
        f"Key to repaint {where}, slowest ({key.page}), against `DataTable`", key.seconds, key.table, 2
    )


def rows(home):
    small, middle, large = (play_years(home / str(size), size) for size in (500, 5_000, 50_000))
    empty, *frames = screens.first_frames("empty", middle, large)
    for size, frame in zip(("5,000", "50,000"), frames, strict=True):
        yield ratio(f"First frame at {size}, against an empty app", frame, empty, 2)

    moves, turns = screens.keys(large)
    yield key_row("at 50,000", moves)
    yield key_row("at 50,000 and 160x48", screens.keys(large, WIDE)[0])
    saving.bestiary(home / "vast", 5_000, 2_000)
    vast_moves, vast_turns = screens.keys(home / "vast", pages=["Regions", "Creatures"])
    yield key_row("with 5,000 creatures and 2,000 regions", vast_moves)
    key = max(turns + vast_turns, key=lambda key: key.seconds)
    yield ceiling("Opening a page or the hunt form in either, slowest", key.seconds, 0.1, ms, key.page)

    idle, news = screens.idle_and_news(large)
    count = "{:,} B".format
    yield ceiling("Bytes in five idle seconds", idle, 0, count)
    for what, keys, most in (
        ("a cursor move in a list", moves[:-1], 1_000),
        ("a change of screen", turns, 12_000),
    ):
        key = max(keys, key=lambda key: key.sent)
        yield ceiling(f"Bytes for {what}, most", key.sent, most, count, key.page)
    yield ceiling("Another terminal's action on screen, slowest", news, 1, ms)

    bare, megabytes = screens.peak_memory("empty"), "{:.0f} MB".format
    for what, keys, sign in (
        ("open", "6", "What happened"),
        ("read to its end", "6\x1b[F", "world of Glass"),
    ):
        peak = screens.peak_memory(large, keys, sign)
        yield ratio(f"Peak memory at 50,000, journal {what}, against an empty app", peak, bare, 4, megabytes)

    actions, undos = saving.actions_and_undos(large, small)
    yield ratio("An action at 50,000, against 500", *actions, 2)
    yield ratio("An undo at 50,000, against 500", *undos, 2)
    for words in (["status"], ["note", "Smoke"], ["undo"]):
        yield ratio(
            f"The command `{words[0]}` at 50,000, against 500", *saving.commands(words, large, small), 2
        )
    stock = saving.stock_tinydb(large, home / "stock.json")
    faster = stock / actions[0]
    what = "Saving an action at 50,000, against stock TinyDB"
    yield what, f"{ms(actions[0])} against {ms(stock)}", f"{faster:.0f}x faster", "100x faster", faster >= 100

    yield from maps.rows(home)
    yield from timeline.rows(home)
    yield from vaults.rows(home)
    yield from limits.rows(home)
    yield from folder.rows(home)
    yield from players.rows(home, middle, large)
    pairs = [[saving.bestiary(home / f"{rows}-{turn}", rows) for rows in (5_000, 500)] for turn in range(7)]
    imports = map(median, zip(*pairs, strict=True))
    yield ratio("Importing 5,000 creatures, against 500", *imports, 12)
    yield ceiling("Advancing 100 years with all game regrowing", saving.century(home / "century"), 3, ms)
    yield ratio("Day to date and back in year 100,000, against year 1", *saving.dates(100_000, 1), 1.5)


sys.exit(report(rows))
