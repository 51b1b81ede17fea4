import pytest


@pytest.fixture
def court(gm):
    """Aki rolls 5k3 to track and to shoot, and 5k2 damage. Ben has a spear, and Cho a falcon."""
    gm(
        "hunter add Aki --set perception=3 --set hunting=2 --set reflexes=3 --set kyujutsu=2 "
        "--set strength=3 --weapon yumi --party Band",
        "hunter add Ben --set hunting=1 --set spears=3 --set agility=4 --set kyujutsu=1 "
        "--weapon yari --party Band",
        "hunter add Cho --set hunting=1 --set animal-handling=3 --set awareness=3 "
        "--weapon falcon --party Rivals",
    )
    return gm
