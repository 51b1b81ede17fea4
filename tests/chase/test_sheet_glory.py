"""A character sheet gives glory as a rank and the points towards the next. Ten points make a rank."""

import pytest


def sheet(tmp_path, rank, points):
    (tmp_path / "court.csv").write_text(f"Name,Hunting,Glory Rank,Glory Points\nRyu,2,{rank},{points}\n")
    return "import hunters court.csv"


@pytest.mark.parametrize(
    ("rank", "points", "total"),
    [("2", "3", 23), ("2", "0", 20), ("2.3", "3", 23), ("2", "23", 23), ("2", "", 20), ("", "3", 3)],
)
def test_a_rank_and_points_are_read_together(gm, tmp_path, rank, points, total):
    gm(sheet(tmp_path, rank, points))
    assert gm("hunter show Ryu")["glory_points"] == total


@pytest.mark.parametrize(("rank", "points"), [("2", "35"), ("2.3", "4")])
def test_a_rank_and_points_that_disagree_are_refused(gm, tmp_path, rank, points):
    gm.refused(sheet(tmp_path, rank, points), "disagree")


def test_ranks_in_a_spreadsheets_scientific_format_are_read(gm, tmp_path):
    (tmp_path / "court.csv").write_text("Name,Hunting,Perception,Glory\nRyu,2E+00,3.00E+00,4E+00\n")
    gm("import hunters court.csv")
    [ryu] = gm("export hunters")
    assert (ryu["hunting"], ryu["perception"], ryu["glory_points"]) == (2, 3, 40)
