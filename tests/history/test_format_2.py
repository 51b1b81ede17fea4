"""Where release 2 showed another world than the facts give, an upgraded campaign keeps what was shown."""

import shutil
from pathlib import Path

from tests.drivers import GM


def test_a_hex_that_was_hidden_from_one_of_two_merged_parties_stays_hidden(tmp_path):
    old = GM(shutil.copytree(Path(__file__).with_name("merged"), tmp_path / "old"), None)
    shown_by_release_2 = ["0503", "0801", "0802", "0901", "0902", "0903"]
    assert old("fog show South") == shown_by_release_2
    old("advance 1")
    assert old("fog show South") == shown_by_release_2
    old("fog reveal South 0501")
    assert "0501" in old("fog show South")
