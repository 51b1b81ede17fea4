"""A guess never refuses a file, and a column that the GM named stays strict."""

from tests.files.helpers import warned, write

PROSE = "It keeps to the high passes in summer and comes down to the valleys with the snow. " * 2


def creatures(gm, field):
    return {row["name"]: row[field] for row in gm("export creatures") if row["name"] not in ("boar", "Stag")}


def test_a_column_that_does_not_fit_is_left_out(gm):
    write("Tier,Monster,Number,Habitat\nTier 1,Gnu,2d4,Fen\nTier 2,Yak,1,Fen")
    gm.refused("import creatures file.csv --rarity rare --column rarity=Tier", "Row 2, column Tier")
    gm.refused("import creatures file.csv --rarity rare --column count=Number", "Row 2, column Number")
    done = gm("import creatures file.csv --rarity rare")
    assert warned(done, "Tier") and warned(done, "Number")
    assert creatures(gm, "count") == {"Gnu": 4, "Yak": 4}


def test_one_cell_that_does_not_fit_goes_to_the_notes_once(gm):
    write(f"Name,Frequency,Habitat\nGnu,rare,Fen\nYak,very rare,{PROSE}\nRoc,rare,Fen")
    gm.refused("import creatures file.csv --rarity common --column habitats=Habitat", "Row 3")
    assert warned(gm("import creatures file.csv --rarity common"), "notes", "row 3")
    assert creatures(gm, "notes")["Yak"] == f"Frequency: very rare\nHabitat: {PROSE.strip()}"
    assert gm("import creatures file.csv --rarity common")["unchanged"] == 3


def test_a_very_long_description_is_cut(gm):
    write(f"Name,Rarity,Description\nGnu,rare,{'x' * 200_000}")
    assert warned(gm("import creatures file.csv"), "20,000")
    assert len(creatures(gm, "notes")["Gnu"]) == 20_000


def test_lands_that_the_rules_do_not_list(empty):
    write("Hex,Terrain\n0101,forest\n0102,Pine woods\n0103,crystal")
    empty.refused("import regions file.csv", "Row 4", "--terrain")
    empty.refused("import regions file.csv --terrain heavy --column terrain=2", "Row 4")
    assert warned(empty("import regions file.csv --terrain heavy"), "crystal", "heavy")
    found = [(row["biome"], row["terrain"]) for row in empty("export regions")]
    assert found == [("forest", "rough"), ("Pine woods", "rough"), ("crystal", "heavy")]


def test_a_cell_may_start_with_a_quoted_word(gm):
    write('Name\tRarity\tNotes\nGnu\trare\t"Old Grey" to some\nYak\trare\t"a\t""b"""', "file.tsv")
    gm("import creatures file.tsv")
    assert creatures(gm, "notes") == {"Gnu": '"Old Grey" to some', "Yak": 'a "b"'}


def test_a_code_page_is_named_and_never_guessed(gm):
    write("Name,Rarity\nВолк,rare", encoding="cp1251")
    assert warned(gm("import creatures file.csv --dry-run"), "Windows-1252", "--encoding")
    gm.refused("import creatures file.csv --encoding utf-8", "not in utf-8")
    gm.refused("import creatures file.csv --encoding rot13", "no encoding")
    assert gm("import creatures file.csv --encoding windows-1251")["warnings"] == []
    assert list(creatures(gm, "rarity")) == ["Волк"]


def test_a_struck_out_creature_is_left_out(gm):
    write("Name | Rarity\n-|-\n[[Deer/Gnu]] | rare\n~~Yak~~ | rare", "file.txt")
    assert warned(gm("import creatures file.txt"), "Struck out", "line 4")
    assert list(creatures(gm, "rarity")) == ["Gnu"]
