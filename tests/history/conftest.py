import pytest


@pytest.fixture
def find(glass):
    """Plays a search in the starter world up to its find, and returns the hunt's number."""

    def play(creature, region, party="Wardens", flags=""):
        hunt = glass(f"hunt start '{party}' '{creature}' '{region}' {flags}")
        if hunt["due"] > glass("status")["day"]:
            glass("next")
        assert glass(f"hunt save {hunt['id']} --dice 6,6 --find-die 1")["found"]
        return hunt["id"]

    return play


@pytest.fixture
def chase(glass):
    """Play a chase in which Akane takes a quarry alone, and return the chase's id."""

    def play(quarry=1, flags=""):
        number = glass(f"chase start Akane {flags}")["id"]
        glass(f"chase track {number} --total 31")
        damage = "--damage-total 20" if quarry > 3 else ""
        assert glass(f"chase strike {number} {quarry} --total 30 {damage}")["taken"]
        return number

    return play
