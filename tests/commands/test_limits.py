import io

import tui


def test_a_script_line_past_the_limit_is_refused_from_a_file_or_stdin(gm, tmp_path, monkeypatch, capsys):
    script = f"note first\nnote {'x' * 2_000_000}\n"
    (tmp_path / "long.txt").write_text(script)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(script.encode())))
    for source in ("long.txt", "-"):
        assert tui.main(["-c", str(gm.folder), "run", source]) == 1
        assert "line 2: The line is longer than 100,000" in capsys.readouterr().err
    assert gm.log()[-2:] == ["first", "first"]


def test_a_list_has_a_limit(gm):
    gm.refused(f"hunt plan Band boar Wood {'--modifier 1 ' * 1001}", "1,000")
    gm.refused(f"creature edit boar {' '.join(f'--habitat h{n}' for n in range(1001))}", "1,000")


def test_an_advance_past_very_many_reminders_counts_them_and_lists_the_first(empty):
    empty("reminder add Feast --repeat yearly", *["reminder add Dawn --repeat daily"] * 25)
    passed = {each["text"]: (each["count"], each["days"]) for each in empty("advance 100000")["reminders"]}
    assert passed == {"Dawn": (100_000, [*range(1, 11)]), "Feast": (277, [*range(360, 3601, 360)])}
