"""What is pasted into a chat or opened in a spreadsheet does nothing there, and fits."""

import csv
import io
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saves.cells import Grid, unescape_formula
from saves.exports.chat import chat_markdown, in_messages
from saves.exports.formats import render
from tests.drivers import playing

LIVE = re.compile(r"@\w|://|\w\.(?:com|gg)|(?<!\\)[<\[]|(?<!\\):smile:")


def test_no_mention_or_link_is_live_in_what_players_are_sent(glass):
    text = "@everyone <@1> https://a.com/x www.b.com c.gg/d [e](f) :smile:"
    glass(f"note {shlex.quote(text)} --public", "party edit Wardens --name @here", "event add @everyone")
    for command in ("recap @here", "knowledge @here"):
        told = glass(command)
        assert not LIVE.search(told["markdown"]) and told["parts"] == [told["markdown"]]
        assert text in re.sub("[\\\\\u200b]", "", told["markdown"])
    glass("event standings @everyone --out standings.md")
    assert "@\u200beveryone" in Path("standings.md").read_text("utf-8")


@given(
    st.lists(
        st.tuples(st.sampled_from(["word ", "*", "\\", "🐗", "line\n"]), st.integers(1, 1500)), min_size=1
    )
)
def test_messages_fit_and_lose_nothing(runs):
    blocks = ["\n".join(map(chat_markdown, (word * times).splitlines())) for word, times in runs[:5]]
    parts = in_messages(blocks)
    assert all(len(part.encode("utf-16-le")) <= 4_000 for part in parts)
    bodies = [re.sub(r"\(part \d+ of \d+\)", "", part) for part in parts]
    shown = "".join(re.sub(r"\\(.)", r"\1", body, flags=re.DOTALL) for body in bodies)
    assert "".join(shown.split()) == "".join("".join(word * times for word, times in runs[:5]).split())


async def test_a_long_recap_comes_in_parts_and_a_file_has_it_whole(gm, tmp_path):
    gm(*(f"note 'Rumour {number}: {'word ' * 60}' --public" for number in range(15)))
    told = gm("recap Band")
    assert len(told["parts"]) == 3 and "(part" not in told["markdown"]
    assert re.findall(r"Rumour (\d+)", "".join(told["parts"])) == [str(number) for number in range(15)]
    async with playing(gm.folder) as player:
        await player.keys("R", "ctrl+s")
        await player.sees("Part 1 was sent", "Write it all to a file")
        assert player.app.clipboard == told["parts"][0]
        await player.keys("enter")
        assert player.app.clipboard == told["parts"][1]
        await player.keys("down", "enter", "'whole.md", "ctrl+s")
    assert (tmp_path / "whole.md").read_text("utf-8") == told["markdown"]


@pytest.mark.parametrize("separator", ",;\t")
@given(text=st.text("a=+-@;,\t\n\"' ", max_size=8))
def test_no_cell_is_a_formula_under_any_separator_and_the_text_comes_back(separator, text):
    written = render(Grid(["id", "name"], [[1, text], [text, 2]]), "csv")
    cells = [cell for row in csv.reader(io.StringIO(written), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
    assert unescape_formula(list(csv.reader(io.StringIO(written)))[1][1]) == text
