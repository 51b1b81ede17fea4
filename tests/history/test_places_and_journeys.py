"""A party's place and fog follow from its standing journeys and placings, or a doubt says why they cannot."""

from contextlib import suppress

import pytest

from rules import Refusal
from rules.records.world import Note, Region


def recap(gm):
    return gm("recap Wardens --all")["markdown"]


def test_a_journey_is_not_silently_amended_away_from_the_hunt_that_it_led_to(glass):
    hunt = glass("hunt start Wardens bear Thornmere --travel")["id"]
    glass("next", "next", f"hunt save {hunt} --dice 6,6 --modifier +4", f"hunt finish {hunt} killed")
    [journey] = glass("travel list")
    with suppress(Refusal):
        glass(f"travel amend {journey['id']} --to Reedmarch --days 2")
    assert glass("travel list") == [journey] or glass("doubt list")


def test_a_journey_that_lost_its_start_is_in_doubt_or_starts_from_the_right_place(glass):
    first = glass("travel start Wardens 'White Crown'")["id"]
    second = glass("next", "travel start Wardens 'Shard Peaks'")["id"]
    glass("next", f"travel retire {first}")
    assert glass("party show Wardens --on 3")["hex"] == "0507"
    assert glass(f"travel show {second}")["route"][0] == "0507" or glass("doubt list")
    glass(f"travel restore {first}")
    assert glass("doubt list") == []


def test_a_late_placing_does_not_silently_leave_a_journey_its_old_start(glass):
    journey = glass("advance 5", "travel start Wardens Thornmere")["id"]
    glass("next", "party place Wardens 0908 --on 2")
    assert glass(f"travel show {journey}")["route"][0] == "0908" or glass("doubt list")


def test_road_encounters_are_struck_out_and_restored_with_their_journey(glass):
    untold = recap(glass)
    journey = glass("ruling set travel-encounters 1", "travel start Wardens Thornmere")["id"]
    met = glass("next", "next", "knowledge Wardens")["encounters"]
    assert met and recap(glass) != untold
    glass(f"travel retire {journey}")
    assert glass("knowledge Wardens")["encounters"] == []
    assert glass("recap Wardens --all")["items"] == []
    glass(f"travel restore {journey}")
    assert glass("knowledge Wardens")["encounters"] == met


def test_a_late_journey_cannot_run_through_a_placing(glass):
    glass("advance 2", "party place Wardens Reedmarch", "advance 20")
    glass.refused("travel start Wardens 'White Crown' --on 0", "Wardens")


def test_a_late_placing_cannot_fall_within_a_journey(glass):
    glass("travel start Wardens 'White Crown'", "next", "advance 20")
    glass.refused("party place Wardens Reedmarch --on 2", "Wardens")


def test_a_stopped_journey_stays_stopped_when_its_day_is_amended(glass):
    journey = glass("travel start Wardens 'White Crown'")["id"]
    stop = glass("advance 1", "travel stop Wardens", "party show Wardens")["hex"]
    glass("advance 10", f"travel amend {journey} --on 5")
    shown = glass(f"travel show {journey}")
    assert (shown["started"], shown["ended"], shown["stopped"]) == (5, 6, True)
    assert glass("party show Wardens")["hex"] == stop


def test_a_struck_out_placing_takes_its_place_and_its_fog_with_it(glass):
    seen = glass("fog show Wardens")
    placing = glass("advance 2", "party place Wardens 1905")["id"]
    glass("advance 2", f"party change retire {placing}")
    assert (glass("party show Wardens")["hex"], glass("fog show Wardens")) == ("0507", seen)


def test_a_hunt_amended_to_another_region_puts_its_journey_and_its_days_in_doubt(glass):
    hunt = glass("hunt start Wardens bear Thornmere --travel")["id"]
    glass("next", "next", f"hunt save {hunt} --dice 6,6", f"hunt finish {hunt} left", "advance 10")
    [journey] = glass("travel list")
    glass(f"hunt amend {hunt} --region 'Barley Vale'")
    doubts = {doubt["cause"]: doubt["id"] for doubt in glass("doubt list")}
    assert {"place", "days"} <= set(doubts)
    glass(f"doubt revise --id {doubts['place']}", f"doubt revise --id {doubts['days']}")
    assert journey not in glass("travel list")
    assert glass(f"hunt show {hunt}")["ended"] == journey["due"] + 3  # uncommon game on clear ground
    assert not {"place", "days"} & {doubt["cause"] for doubt in glass("doubt list")}


def test_amending_a_hunt_back_settles_the_doubt_about_its_journey(glass):
    hunt = glass("hunt start Wardens bear Thornmere --travel")["id"]
    glass("next", "next", f"hunt save {hunt} --dice 6,6", f"hunt finish {hunt} left")
    glass(f"hunt amend {hunt} --party 'Red Company'")
    assert "place" in [doubt["cause"] for doubt in glass("doubt list")]
    glass(f"hunt amend {hunt} --party Wardens")
    assert glass("doubt list") == []


def test_a_late_repainting_puts_the_encounters_and_the_hunt_of_a_journey_in_doubt(glass):
    glass("ruling set travel-encounters 1", "advance 1")
    glass("hunt start Wardens bear Thornmere --travel", "next", "next")
    route = glass("travel show 1")["route"]
    glass(f"hex set {' '.join(route)} --region Reedmarch --on 0")
    texts = " ".join(doubt["text"] for doubt in glass("doubt list"))
    assert "they were not there" in texts and "no longer leads to their hunt for bear" in texts


def test_a_journey_is_in_doubt_if_a_late_repainting_brings_its_goal_nearer(glass):
    glass("advance 1", "travel start Wardens Thornmere", "next")
    route = glass("travel show 1")["route"]
    glass(f"hex set {route[-2]} --region Thornmere --on 0")
    assert [doubt["cause"] for doubt in glass("doubt list")] == ["route"]
    glass("doubt revise")
    assert glass("travel show 1")["route"] == route[:-1]


def test_a_hunt_given_up_on_the_road_puts_its_journey_in_doubt_when_its_region_is_amended(glass):
    hunt = glass("hunt start Wardens bear 'White Crown' --travel --anyway")["id"]
    glass("advance 1", f"hunt abandon {hunt}", "advance 5", f"hunt amend {hunt} --region Reedmarch")
    assert [doubt["cause"] for doubt in glass("doubt list")] == ["place"]


@pytest.mark.parametrize("then", [[], ["hunt abandon 1"]], ids=["reached", "given up"])
def test_a_past_day_shows_the_hunt_that_a_party_was_on_its_way_to(glass, then):
    glass("hunt start Wardens bear 'White Crown' --travel --anyway", "advance 1")
    [waiting] = glass("status")["hunts"]
    glass("advance 1", *then, "next" if not then else "advance 9")
    assert glass("status --on 1")["hunts"] == [waiting]


def test_an_amended_arrival_comes_before_what_was_done_on_its_day(gm):
    gm("travel start Band Fen --days 5", "advance 3", "population take boar 1 --in Fen --party Band")
    gm("travel amend 1 --days 3")
    deeds = [deed["text"] for deed in gm("previously --party Band")["last_deeds"]]
    assert ["came to" in text for text in deeds] == [True, False]


def test_an_encounter_is_placed_in_the_region_that_its_partys_hex_has(glass):
    glass("encounter forest --party Wardens", "advance 1", "party place Wardens 0507")
    glass("hex set 0507 --region Thornmere", "encounter forest --party Wardens")
    notes = glass.ledger.campaign.index().during(Note, 0, 1)
    assert [glass.ledger.campaign.require(Region, note.region).name for note in notes] == [
        "Elderwood",
        "Thornmere",
    ]
