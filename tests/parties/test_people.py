"""Gains and losses, members, bait, detachments, captives that are given away, and lairs."""

import pytest

from rules.play.timeline import party_lanes, with_detachments
from rules.records.search import Hunt
from rules.world.conflicts import open_doubts
from tui.features.search.wording import state_text


def labels(answer):
    return {each["label"]: each["value"] for each in answer["modifiers"]}


def doubts(gm):
    return [gm.ledger.campaign.render(doubt.text) for doubt in open_doubts(gm.ledger.campaign)]


def recap(gm, party="Band"):
    return " ".join(item["text"] for item in gm(f"recap {party} --all")["items"])


def test_gains_and_losses_are_dated_and_told(gm):
    gm("advance 5")
    assert gm("party gain Band 8 --why Recruits --on 1")["size"] == 12
    assert gm("party lose Band 3 --why 'Fever took them'")["size"] == 9
    assert [gm(f"party show Band --on {day}")["size"] for day in (0, 1, 5)] == [4, 12, 9]
    assert [(row["kind"], row["day"]) for row in gm("party change list")] == [("gain", 1), ("loss", 5)]
    assert "Band lost 3 people: Fever took them." in recap(gm) and "Fever" not in recap(gm, "Rivals")
    gm.refused("party lose Band 10", "only 9 strong")
    gm.refused("party lose Band 5 --on 0", "only 4 strong")
    gm.refused("party gain Band -2", "cannot be -2")
    assert gm("party change amend 2 --size 7", "party change retire 1", "party show Band")["size"] == 0
    [doubt] = doubts(gm)
    assert "cannot lose 7" in doubt
    gm.refused("hunt start Band boar Wood", "nobody left")
    gm("doubt revise")
    assert "Band lost 4 people" in recap(gm)


def test_a_late_loss_puts_a_crowds_save_in_doubt(gm):
    gm("party gain Band 6", "advance 1")
    gm.hunt("4,4")
    gm("party lose Band 1 --on 0")
    assert ["party of 10" in doubt for doubt in doubts(gm)] == [True]


def test_a_members_fact_counts_on_the_days_that_they_belong(gm):
    def fact(party, on=""):
        return [label for label in labels(gm(f"hunt plan {party} boar Wood {on}")) if "Fact" in label]

    gm("advance 5", "hunter add Emi --party Band --fact boar", "advance 5")
    assert (fact("Band"), fact("Band", "--on 2"), fact("Rivals")) == (["hunting Fact (Emi)"], [], [])
    gm("hunter edit Emi --party Rivals --name Emiko --harpy", "advance 5")
    assert (fact("Band"), fact("Band", "--on 6")) == ([], ["hunting Fact (Emiko)"])
    assert labels(gm("hunt plan Rivals boar Wood"))["harpy scout (Emiko)"] == 1
    assert gm("knowledge Rivals")["facts"] == ["boar"]
    gm("party split Rivals Scouts --size 2 --hunter Emiko")
    assert (fact("Rivals"), fact("Scouts")) == ([], ["hunting Fact (Emiko)"])
    gm.refused("party lose Band 1 --hunter Emiko", "not with Band")
    gm("party lose Scouts 1 --hunter Emiko --why Drowned")
    assert fact("Scouts") == [] and "Scouts lost Emiko: Drowned." in recap(gm, "Scouts")


def test_a_member_of_a_party_that_is_behind_comes_and_goes_on_its_day(gm):
    gm("advance 9 --party Rivals", "hunter add Emi --party Band --fact boar")
    assert gm("hunt plan Band boar Wood")["net"] == 0
    gm("hunter retire Emi")
    assert gm("hunt plan Band boar Wood")["net"] == -1


def test_a_fact_that_is_entered_late_raises_a_doubt(gm):
    gm("hunter add Emi --party Band")
    gm.hunt("4,4")
    gm("hunter add Ben --party Band --fact boar")
    assert gm("doubt list") == []
    gm("hunter edit Emi --fact boar --on 0")
    assert ["hunting Fact (Emi)" in doubt for doubt in doubts(gm)] == [True]


def test_bait_is_named_by_what_is_wanted_and_used_up(gm):
    gm("creature edit boar --wants 'acorns and windfall fruit'", "creature edit Stag --wants honey")
    assert gm("party edit Band --bait Honey --bait acorn", "party show Band")["bait"] == ["boar", "Stag"]
    gm.refused("party edit Band --bait and", "no creature or bait")
    assert gm("advance 2", "party use-bait Band fruit")["bait"] == ["Stag"]
    assert "bait" not in labels(gm("hunt plan Band boar Wood"))
    assert "bait" in labels(gm("hunt plan Band boar Wood --on 0"))
    gm.refused("party use-bait Band boar", "carries no bait for boar")


@pytest.fixture
def scouts_out(gm):
    """Five of 31 are after the Stag for 90 days, and the party is in Wood."""
    gm("party edit Band --size 31", "party place Band Wood", "hunt start Band Stag Fen --size 5")
    return gm


def test_the_rest_hunt_while_a_detachment_is_out(scouts_out):
    gm = scouts_out
    assert "only 26 free" in gm("hunt plan Band boar Wood --size 27")["warnings"][0]
    gm.refused("hunt start Band boar Wood --size 27", "only 26 free")
    gm.refused("party split Band Others --size 27", "only 26 whom its hunts can spare")
    gm.refused("travel start Band Fen --days 2", "out after Stag", "takes everyone")
    assert labels(gm("hunt plan Band boar Fen"))["party of 26"] == 2
    assert labels(gm.hunt("6,6", "Band boar Fen"))["party of 26"] == 2
    assert gm("hunt finish 2 killed", "party show Band")["region"] == "Wood"
    assert gm("hunt until Band boar Wood --for 200 --modifier 20")["stopped"] == "save"
    assert "5 of Band set out after Stag in Fen." in recap(gm)
    assert (gm("status")["day"], gm("doubt list")) == (90, [])


def test_sizes_add_up_to_no_more_than_the_party(scouts_out):
    gm = scouts_out
    gm("hunt start Band boar Wood --days 200")
    gm.refused("hunt start Band boar Fen --size 1", "already out")
    gm.refused("hunt edit 1 --size 31", "overlaps")
    gm.refused("party split Band Others --size 26", "only 25")
    gm("advance 3", "hunt abandon 1")
    assert gm("hunt start Band boar Fen")["size"] == 5
    lanes = [lane for lane in gm("timeline") if lane["party"] == "Band"]
    assert [len(lane["spans"]) for lane in lanes] == [3]


def test_those_left_follow_a_correction(scouts_out):
    gm = scouts_out
    gm.hunt("6,6")
    gm("hunt finish 2 left", "hunt retire 1")
    assert "party of 31" in labels(gm("hunt show 2"))
    gm("hunt restore 1", "party lose Band 7 --on 0")
    assert ["party of 19" in doubt for doubt in doubts(gm)] == [True]


def test_a_forgotten_hunt_needs_anyway_where_the_party_was_busy(gm):
    gm("hunt start Band Stag Wood --days 6", "advance 5")
    gm.refused("hunt start Band boar Fen --on 2", "out after Stag", "--anyway")
    gm.refused("hunt start Band boar Fen --anyway", "already out")
    gm("hunt start Band boar Fen --on 2 --anyway")
    assert gm("hunt save 2 --dice 4,4")["stage"] == "searching"  # a Seven goes on
    gm("hunt save 2 --dice 6,6 --find-die 1", "hunt finish 2 killed", "hunt retire 2", "hunt restore 2")
    assert (gm.count("boar", "Fen"), gm("party show Band")["region"]) == (99, "Wood")
    assert gm("advance 1", "hunt save 1 --dice 4,4")["stage"] == "searching"


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_hunts_that_overlap_the_first_to_set_out_moves_the_party(gm, order):
    gm("advance 9")
    hunts = {}
    for region, days in [("Wood", "--on 0 --days 6"), ("Fen", "--on 2 --days 1")][::order]:
        hunts[region] = gm(f"hunt start Band boar {region} {days} --anyway")["id"]
        gm(f"hunt save {hunts[region]} --dice 6,6 --find-die 1", f"hunt finish {hunts[region]} killed")
    assert [gm(f"party show Band --on {day}")["region"] for day in (1, 3, 9)] == ["Wood"] * 3
    lanes = with_detachments(party_lanes(gm.ledger.campaign, 0, 9))
    assert [[each.first for each in lane.stretches] for lane in lanes[:2]] == [[0], [2]]
    gm(f"hunt retire {hunts['Wood']}")
    assert (gm("party show Band")["region"], doubts(gm)) == ("Fen", [])
    gm(f"hunt restore {hunts['Wood']}")
    assert (gm("party show Band")["region"], doubts(gm)) == ("Wood", [])


def test_a_late_loss_that_leaves_too_few_for_two_detachments_raises_a_doubt(gm):
    gm("party edit Band --size 8", "advance 2")
    gm("hunt start Band boar Wood --size 3", "hunt start Band boar Fen --size 3", "party lose Band 2 --on 1")
    assert not doubts(gm)
    gm("party lose Band 1 --on 1")
    assert ["3 went, but only 2 were free" in doubt for doubt in doubts(gm)] == [True]


@pytest.fixture
def mapped(gm):
    """A row of clear hexes, each a day's march. Band is at one end, and Fen at the other."""
    gm("map new 1x6 --miles 24", "hex set 0101 --region Wood", "hex set 0104 0105 0106 --region Fen")
    gm("party place Band 0101")
    return gm


def test_a_detachments_travel_only_adds_days(mapped):
    gm = mapped
    answer = gm("hunt start Band boar Fen --size 2 --travel --days 4")
    assert (answer["started"], answer["travel_days"], answer["due"]) == (0, 3, 7)
    assert gm("hunt start Band boar Fen --travel --days 9")["due"] == 12
    assert gm("knowledge Band")["markdown"].count("Out after boar") == 1
    assert state_text(gm.ledger.campaign.now, gm.ledger.campaign.require(Hunt, 1)) == "begins in 3 days"
    assert gm("advance 7", "hunt save 1 --dice 4,4")["due"] == 9  # a Seven halves the search alone
    assert (gm("party show Band")["hex"], gm("travel list")) == ("0101", [])
    gm("hunt retire 1")
    assert ["would have moved" in doubt for doubt in doubts(gm)] == [True]
    gm.refused("doubt revise", "changes who went")


def test_a_hunt_goes_to_the_hex_of_a_lair(mapped):
    gm = mapped
    gm.refused("party lair Band boar Fen --at 0101", "in Wood, not Fen")
    gm("party lair Band boar Fen", "party lair Band boar Fen --at 0106")
    assert gm("knowledge Band")["lairs"] == [{"creature": "boar", "region": "Fen", "hex": "0106"}]
    assert gm("hunt start Band boar Fen --travel")["travel_days"] == 5
    assert gm("advance 5", "party show Band")["hex"] == "0106"
    gm("undo", "undo", "hex set 0106 --region Wood")
    assert gm("hunt start Band boar Fen --travel")["travel_days"] == 3


def test_the_ruling_halves_a_search_at_a_known_lair(gm):
    gm("creature edit boar --rarity rare", "party lair Band boar Wood")
    assert gm("hunt plan Band boar Wood")["days"] == 7
    gm("ruling set lair-days half")
    assert [
        gm(f"hunt plan {who}")["days"] for who in ("Band boar Wood", "Band boar Fen", "Rivals boar Wood")
    ] == [4, 7, 7]


def test_a_captive_is_given_away_for_a_ransom(gm):
    gm(
        "population take boar 3 --in Wood --party Band --captured",
        "creature give boar --count 2 --to 'a farmer'",
    )
    assert (gm("creature captives")[0]["count"], gm.count("boar", "Wood")) == (1, 97)
    gm("population take Stag 1 --in Wood --party Band --captured")
    gift = gm("creature give Stag --to 'the duke' --ransom silver=200")["id"]
    assert [row["name"] for row in gm("creature captives")] == ["boar"]
    assert (gm.count("Stag"), gm("creature fallen")) == (0, [])
    gm.refused("hunt start Rivals Stag Wood", "held by the duke")
    assert "Band gave Stag to the duke, for 200 silver." in recap(gm)
    assert gm(f"population amend {gift} --ransom silver=50", "supply list Band")[0]["amount"] == 50
    assert gm(f"population retire {gift}", "supply list Band") == []
    gm(f"population restore {gift}", "creature release Stag --in Fen")
    assert gm.count("Stag") == 1


def test_a_party_that_is_behind_cannot_become_a_rival(gm):
    gm("party add Crows --size 4", "advance 3 --party Band")
    gm.refused("party edit Crows --rival", "Crows is behind")


def test_a_map_shared_by_a_party_that_is_ahead_says_of_which_day_it_is(mapped):
    mapped("party add Late --size 4", "advance 3 --party Band")
    assert "as of day 0" in mapped("fog share Band Late")["warnings"][0]


def test_those_who_split_from_a_rival_are_a_rival(gm):
    gm("party add Crows --size 4 --rival", "party split Crows Chicks --size 2", "advance 3 --party Band")
    assert [(row["rival"], row["day"]) for row in gm("party list") if row["name"] == "Chicks"] == [(True, 3)]


def test_a_detachment_that_is_amended_to_a_nearer_region_is_in_doubt_for_its_road(mapped):
    gm = mapped
    assert gm("hunt start Band boar Fen --size 2 --days 4")["due"] == 7
    gm("hunt amend 1 --region Wood")
    assert ["would take 0 days, not 3" in doubt for doubt in doubts(gm)] == [True]
    gm("doubt revise")
    assert (gm("hunt show 1")["due"], doubts(gm)) == (4, [])


def test_a_journey_that_a_meeting_halts_still_names_its_goal(mapped):
    gm = mapped
    gm("party edit Band --pace 96", "party add Other --size 2", "party place Other 0102")
    assert gm("travel start Band 0105", "advance 1")["halted"][0]["kind"] == "meeting"
    assert "0105" in gm("previously --party Band")["under_way"][0]


def test_messages_tell_detachments_apart(gm):
    gm("hunt start Band Stag Wood --size 1", "hunt start Band boar Wood")
    assert [text.split(" (")[0] for text in gm("party split Band Scouts --size 1")["warnings"]] == [
        "The search by Band for boar"
    ]
    assert gm("next")["halted"][0]["text"] == "Save due: Band after boar"
    gm.refused("next", "Band after boar (hunt 2)")
