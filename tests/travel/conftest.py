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
