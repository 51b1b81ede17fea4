"""Columns that a sheet has only while the campaign uses them."""


def exported(gm, kind, path):
    gm(f"export {kind} --out {path} --force")
    return path.read_text(encoding="utf-8-sig").splitlines()


def test_a_regions_climate_is_exported_and_imported(glass, empty, tmp_path):
    file = tmp_path / "regions.csv"
    assert exported(glass, "regions", file)[0] == "name,biome,terrain,river,notes"
    glass("region edit Elderwood --climate cold")
    lines = exported(glass, "regions", file)
    assert (
        lines[0].endswith(",notes,climate")
        and lines[4].startswith("Elderwood")
        and lines[4].endswith(",cold")
    )
    empty(f"import regions {file}")
    assert exported(empty, "regions", tmp_path / "again.csv") == lines


def test_a_climate_in_the_gms_own_words_goes_to_the_notes(empty, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("Region,Biome,Terrain,Climate\nFen,marsh,heavy,always damp\nErg,desert,rough,ARID\n")
    empty(f"import regions {file}")
    assert exported(empty, "regions", tmp_path / "out.csv")[1:] == [
        "Erg,desert,rough,no,,arid",
        "Fen,marsh,heavy,no,Climate: always damp,",
    ]


def test_raids_say_by_whom_and_where_once_any_does(glass, tmp_path):
    file = tmp_path / "raids.csv"
    glass("raid add Elderwood")
    assert exported(glass, "raids", file)[0] == "id,region,kind,day,date,until,notes"
    glass("party add Host --size 400 --rival", "raid add 'Barley Vale' --by Host --at Tollbridge")
    header, first, second = exported(glass, "raids", file)
    assert header.endswith(",notes,by,hex") and first.endswith(",,,") and second.endswith(",Host,0908")
