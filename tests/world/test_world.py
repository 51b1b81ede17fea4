import pytest

SEARCH_CREATURES = {
    "common": "boar, wolf, monkey, spider, skittering horde",
    "uncommon": "bear, toad, ant colony, therianthrope",
    "rare": "vanishing tiger, oni, forest witch, kappa",
    "legendary": "hydra, grootslang, phoenix, dragon tiger",
    "unique": "Three-Legged Owl, Simurgh, Great Stag",
}


def test_glass_holds_the_twenty_creatures_placed_and_stocked(glass):
    rarities = {creature["name"]: creature["rarity"] for creature in glass("creature list")}
    for rarity, names in SEARCH_CREATURES.items():
        for name in names.split(", "):
            assert rarities[name] == rarity
            assert min(glass(f"population show '{name}'")["regions"].values()) > 0


def test_glass_has_every_terrain_and_a_whole_table_for_each_biome(glass):
    regions = glass("region list")
    assert len({region["terrain"] for region in regions}) == 5
    assert {region["river"] for region in regions} == {True, False}
    for biome in {region["biome"] for region in regions}:
        assert all(
            "Nothing is listed" not in glass(f"encounter {biome} --roll {n}")["result"] for n in range(2, 13)
        )
    assert (glass("status")["day"], len(glass("party list"))) == (0, 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hunt plan Bnad boar Wood", "Did you mean Band?"),
        ("region add WOOD --biome x --terrain clear", "already exists"),
        ("region add X --biome x --terrain ruff", "rough"),
        ("region add ' ' --biome x --terrain clear", "empty"),
        ("creature add X --rarity mythic", "legendary"),
        ("population set boar -5 --in Wood", "-5"),
        ("population set Stag 2 --in Wood", "only one"),
        ("party add X --size 0", "from 1"),
        ("party add X --size 1000001", "1,000,000"),
        (f"party add {'x' * 121} --size 1", "120"),
        (f"note {'x' * 20001}", "20,000"),
        ("advance 100001", "100,000"),
        ("advance -1", "forward"),
        ("ruling set crowd stairs", "ladder"),
        ("hunt save 9", "no hunt 9"),
        ("redo", "nothing to redo"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_is_refused_with_the_remedy(gm, line, words):
    gm.refused(line, words)


def test_an_unusual_count_is_only_warned_of(gm):
    assert "unusual" in gm("population set boar 3 --in Wood")["warnings"][0]
    assert gm("population show boar")["capacities"]["Wood"] == 100


@pytest.mark.parametrize("name", ["[/]", "鬼", "[bold]x", "{region:1}", "a|b", "=1+2"])
def test_names_stay_as_typed(gm, name):
    gm(f"party add '{name}' --size 2", f"note '{name}'")
    assert name in [party["name"] for party in gm("party list")]
    assert gm.log()[-2:] == [f"Party {name} added: 2 strong", name]


def test_renaming_reaches_hunts_and_the_journal(gm):
    gm("hunt start Band boar Wood", "region edit wood --name Weald")
    assert gm("hunt show 1")["region"] == "Weald"
    assert len(gm("log --search 'WEALD set out'")) == 1


def test_a_retired_thing_is_out_of_play_until_restored(gm):
    gm("hunt start Band boar Wood", "region retire Fen")
    gm.refused("region retire Wood", "hunt 1")
    gm.refused("raid add Fen", "retired")
    assert [len(gm("region list")), len(gm("region restore Fen", "region list"))] == [1, 2]


def test_many_rows_are_edited_as_one_action(gm):
    gm("region edit Wood Fen --terrain swamp")
    assert {region["terrain"] for region in gm("region list")} == {"heavy"}
    assert {region["terrain"] for region in gm("undo", "region list")} == {"clear"}


def test_an_edited_note_appears_once(gm):
    gm("note first", "note second", "notes edit 1 --text better")
    assert gm.log()[-2:] == ["second", "better"]
