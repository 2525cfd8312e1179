import json

import pytest

from judge.cli import main
from tests.support.office import JUDGE, Office


def settings(folder):
    folder.mkdir(exist_ok=True)
    (folder / "judge.toml").write_text(f'address = "{JUDGE}"\ndata = "var"\noutbox = "out"\n')
    return ["--config", str(folder / "judge.toml")]


def test_show_prints_the_contracts_keys(table, tmp_path, capsys):
    table.send("France", "A Par-Bur")
    assert main(["show", *settings(tmp_path), "DEMO"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["name"], shown["variant"], shown["phase"]) == ("demo", "standard", "S1901M")
    assert (shown["deadline"], shown["orders"]["FRANCE"]) == ("2027-01-11T23:30:00+00:00", ["A PAR - BUR"])
    assert {"units", "centers", "dislodged", "winner"} <= shown.keys()
    assert main(["show", *settings(tmp_path), "nothing"]) == 1


def test_an_exported_game_plays_on_at_another_judge(table, tmp_path, capsys):
    table.play(2)
    table.send("France", "set draw")
    file, there = tmp_path / "demo.json", settings(tmp_path / "there")
    assert main(["export", *settings(tmp_path), "demo", str(file)]) == 0
    assert main(["import", *there, str(file)]) == 0
    assert main(["import", *there, str(file)]) == 1
    assert "already has a game" in capsys.readouterr().err
    before, history, now = table.show(), table.master("history").text, table.office.now
    table.office = Office(tmp_path / "there" / "var")
    table.office.now = now
    assert (table.show(), table.master("history").text) == (before, history)
    assert table.send("France", "").says("You vote for a draw")
    table.master("rollback 1")
    table.pass_deadline()
    assert table.last("Italy", "Results").says("(demo.001)")


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1, "name": "x"}', '{"format": 99, "name": "x"}'])
def test_a_bad_export_is_refused(tmp_path, capsys, text):
    (tmp_path / "bad.json").write_text(text)
    assert main(["import", *settings(tmp_path), str(tmp_path / "bad.json")]) == 1
    assert "export" in capsys.readouterr().err
