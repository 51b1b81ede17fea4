import pytest
from msgspec.structs import replace

from rules.records.world import Creature
from tests.drivers import playing


def add(gm, *names):
    gm(*(f'creature add "{name}" --rarity common' for name in names))


def found(gm, typed):
    return gm(f'creature show "{typed}"')["name"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Ryū", "ryu"),
        ("Élan", "ELAN"),
        ("Will-o’-wisp", "will–o'-wisp"),
        ("Café", "Cafe\u0301"),
        ("boar", "ＢＯＡＲ\u200b"),
        ("Møøse", "moose"),
        ("Ёж", "еж"),
        ("ガマ", "ｶﾞﾏ"),
    ],
)
def test_a_name_is_found_however_it_is_typed(empty, name, typed):
    add(empty, name)
    assert found(empty, typed) == name
    assert len(empty(f'log --search "{typed}"')) == 1


def test_an_exact_match_wins_and_two_near_ones_are_both_named(empty):
    add(empty, "Ryū", "Ryú")
    empty.refused("creature show ryu", "Ryū or Ryú")
    assert found(empty, "RYÚ") == "Ryú"
    add(empty, "Ryu")
    assert found(empty, "ryu") == "Ryu"
    empty("undo", "creature retire Ryú", "creature edit ryu --name Tatsu")
    assert "renamed from Ryū" in empty.log()[-1]


@pytest.mark.parametrize("twin", ["boar\u200b", "BOAR", "bo\u00adar", "ｂｏａｒ", "bo\u200dar", "b\u043ear"])
def test_a_name_that_looks_the_same_is_refused(empty, twin):
    add(empty, "boar", "elk")
    empty.refused(f"creature add {twin} --rarity rare", "already exists")
    empty.refused(f"creature edit elk --name {twin}", "already exists")


def test_a_name_that_cannot_be_seen_is_refused(empty):
    empty.refused("creature add \u200b --rarity rare", "empty")


@pytest.mark.parametrize(("one", "other"), [("がま", "かま"), ("мой", "мои"), ("किला", "कला")])
def test_a_mark_that_makes_another_letter_makes_another_name(empty, one, other):
    add(empty, one)
    empty.refused(f"creature show {other}", "There is no")
    add(empty, other)


@pytest.mark.parametrize("name", ["می\u200cخواهم", "👩\u200d🦰 witch"])
def test_joiners_are_stored_as_typed(empty, name):
    add(empty, name)
    assert found(empty, name) == name


def test_accents_do_not_change_the_order(empty):
    add(empty, "wolf", "Élan", "doe", "fox")
    assert [each["name"] for each in empty("creature list")] == ["doe", "Élan", "fox", "wolf"]


def test_an_import_keeps_apart_names_that_differ_by_an_accent(empty, tmp_path):
    add(empty, "Ryū")
    (tmp_path / "beasts.csv").write_text("name,rarity\nRyu,rare\nRyú,rare\nRyu\u0304,rare\n", "utf-8")
    done = empty("import creatures beasts.csv")
    assert (done["added"], done["updated"]) == (2, 1)


def test_each_of_an_old_pair_that_look_the_same_can_be_reached(empty):
    def as_release_1_allowed(turn):
        turn.put(replace(turn.campaign.require(Creature, 1), id=2, name="boar\u200b"))
        turn.say("world", "A second boar")

    add(empty, "boar")
    empty.ledger.do(as_release_1_allowed)
    assert [found(empty, typed) for typed in ("Boar", "boar\u200b", "boar #2")] == [
        "boar",
        *["boar\u200b"] * 2,
    ]
    empty.refused("creature show ｂｏａｒ", "boar #1 or boar\u200b #2")
    empty("creature edit 'boar #2' --rarity rare", "creature edit 'boar #2' --name sow")
    assert {each["name"]: each["rarity"] for each in empty("creature list")} == {
        "boar": "common",
        "sow": "rare",
    }


def test_a_season_and_a_habitat_are_forgiven_too(empty):
    empty("calendar edit --season 'Été: 1 Thaw'", "region add Wood --biome forêt --terrain clear")
    empty("creature add elk --rarity common --season ete --habitat foret")
    assert (empty("creature show elk")["seasons"], empty.count("elk", "Wood")) == (["Été"], 120)


async def test_pickers_and_list_search_forgive(gm):
    add(gm, "Will-o’-wisp", "Ryū")
    async with playing(gm.folder) as player:
        await player.keys("3", "/", "'will-o'")
        screen = await player.look()
        assert "Will-o’-wisp" in screen and "Ryū" not in screen
        await player.keys("escape", "1", "p", "'ryu")
        await player.sees("› Ryū")


def test_a_near_miss_names_both_that_differ_only_in_accents(empty):
    empty("party add Ryūko --size 2", "party add Ryuko --size 2")
    empty.refused("party show ryuk", "Ryūko", "Ryuko")
