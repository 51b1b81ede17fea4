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
