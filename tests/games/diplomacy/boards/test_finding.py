import json

import pytest

from judge.core.errors import JudgeError
from judge.games import catalogue
from judge.games.diplomacy.boards.finding import open_variant, variant_names
from tests.games.diplomacy.boards.helpers import bare_invasions, save, small


def test_standard_is_the_first_variant(tmp_path):
    assert variant_names(tmp_path / "missing")[0] == "standard"


def test_board_file_is_a_variant_by_its_name_with_its_seatings(tmp_path):
    save(tmp_path / "Real.json", bare_invasions())
    save(tmp_path / "real.old.json", small())
    assert variant_names(tmp_path)[-2:] == ["real", "real9"]
    assert len(open_variant("real9", tmp_path).seats) == 9


def test_operators_file_takes_the_place_of_a_built_in_board(tmp_path):
    save(tmp_path / "invasions.json", bare_invasions() | {"victory": 30})
    assert open_variant("invasions9", tmp_path).victory == 30


def test_broken_file_gives_its_faults_and_harms_no_other(tmp_path):
    save(tmp_path / "strait.json", small())
    save(tmp_path / "broken.json", small() | {"army": [["ALP", "NIL"]]})
    games = catalogue(tmp_path)
    with pytest.raises(JudgeError, match=r"broken.json cannot be played(.|\n)*no province 'NIL'"):
        games.open("broken")
    assert [games.open(name)[1].variant for name in ("strait", "standard")] == ["strait", "standard"]


def test_game_keeps_the_board_that_it_began_with(tmp_path):
    path = save(tmp_path / "strait.json", small())
    family, rules = catalogue(tmp_path).open("strait")
    stored = json.dumps(rules.definition)
    save(path, small() | {"powers": {"Goths": {"units": ["A CAP"]}}})
    assert [power.name for power in catalogue(tmp_path).open("strait")[1].powers] == ["Goths"]
    path.unlink()
    assert catalogue(tmp_path).restore(family, json.loads(stored)).powers == rules.powers
