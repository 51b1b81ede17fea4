import pytest


@pytest.fixture
def road(gm):
    """The row of four from the manual: clear, rough, heavy with a river, clear. Band stands at its start."""
    gm(
        "map new 4x1",
        "hex set 0201 --terrain rough",
        "hex set 0301 --terrain heavy --river",
        "hex set 0101 0201 --region Wood",
        "hex set 0301 0401 --region Fen",
        "party place Band 0101",
    )
    return gm


@pytest.fixture
def plain(gm):
    """A clear map of 5 by 12 six-mile hexes in Wood. Band stands at the top of its middle column."""
    gm("map new 5x12", "hex set 0101 --fill --region Wood", "party place Band 0301")
    return gm
