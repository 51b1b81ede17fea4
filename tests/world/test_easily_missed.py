"""Rules that every other test would let slip."""


def test_regrowth_rounds_a_tenth_up(gm):
    gm("ruling set regrowth on", "population set boar 11 --in Wood --capacity 31", "advance 30")
    assert gm.count("boar", "Wood") == 15


def test_a_struck_out_note_stays_out_of_the_recap(gm):
    gm("note 'A false rumour' --public", "note 'A true one' --public", "notes retire 1")
    assert [item["text"] for item in gm("recap Band")["items"]] == ["A true one"]


def test_the_past_view_shows_a_party_as_it_was(gm):
    gm("advance 5", "party edit Band --size 12 --harpy", "advance 5")
    then, now = gm("party show Band --on 4"), gm("party show Band --on 5")
    assert (then["size"], then["harpy"]) == (4, False)
    assert (now["size"], now["harpy"]) == (12, True)
