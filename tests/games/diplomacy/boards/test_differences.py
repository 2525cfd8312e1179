import json
import re
from pathlib import Path

import pytest

from judge.games import catalogue
from judge.games.diplomacy.boards.builtin import BUILT_IN, built_in_file
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.boards.loading import examine_file, load_board
from judge.resources import BOARDS
from tests.games.diplomacy.boards.helpers import save, small


@pytest.fixture
def based(tmp_path):
    return lambda base="standard", **changes: examine_file(save(tmp_path / "mine.json", {"based_on": base, **changes}))


def test_example_in_the_manual_changes_what_it_says(tmp_path):
    manual = (Path(__file__).parents[4] / "docs/boards.md").read_text()
    example = json.loads(re.search(r'```json\n(\{\n "based_on".*?)```', manual, re.DOTALL)[1])
    variant, faults, _ = examine_file(save(tmp_path / "rich.json", example))
    board = variant.board
    assert (faults, variant.title, len(board.centers)) == ((), "Rich Burgundy", 35)
    assert "TURKEY" not in variant.nations and variant.start().units["ROM"].kind == "F"
    assert "CLY" not in board.provinces and "CLY" not in board.moves("F", "EDI")
    assert board.moves("A", "MAR") == ["BUR", "GAS", "SPA"] and "SPA" in board.moves("A", "NAF")


def test_victory_centres_and_homes_follow_the_changes(based):
    variant = based(
        powers={"France": {"units": ["A PAR", "A BUR"]}}, provinces={code: {"center": True} for code in ("BUR", "PIC")}
    ).variant
    assert (variant.title, variant.victory, variant.nations["FRANCE"].homes) == ("Mine", 19, {"BUR", "PAR"})


def test_null_takes_a_key_away(based):
    huns = {"life": None, "imperial": None, "capital": None, "homes": None}
    variant = based("invasions", note=None, powers={"Huns": huns}).variant
    assert "note" not in variant.definition["board"] and not variant.nations["HUNS"].homes


def test_seatings_are_kept_only_for_the_same_powers(based):
    assert sorted(based("invasions", victory=30).variant.seatings) == [9, 17]
    assert sorted(based("invasions", powers={"Huns": None}).variant.seatings) == [16]


def test_new_province_and_power(based):
    variant, faults, _ = based(
        provinces={"IRE": {"name": "Ireland", "kind": "coast", "center": True}},
        fleet={"add": [["IRE", "IRI"]]},
        powers={"Eire": {"units": ["F IRE"]}},
    )
    assert (faults, variant.nations["EIRE"].homes, variant.nations["ENGLAND"].letter) == ((), {"IRE"}, "E")


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"base": "modern"}, "name of another board: standard"),
        ({"base": ["standard"]}, "name of another board"),
        ({"base": "mine"}, "name of another board"),
        ({"powers": {"england": None}}, "write 'England'"),
        ({"powers": None}, 'has no "powers"'),
        ({"powers": {"Italy": {"units": ["F MUN"]}}}, "no fleet can stand in MUN"),
        ({"provinces": {"XYZ": None}}, "no province 'XYZ' to remove"),
        ({"provinces": {"Bur": {"center": True}}}, "write 'BUR'"),
        ({"provinces": {"PAR": None}}, "there is no province 'PAR'"),
        ({"provinces": {"PAR": {"code": []}}}, '"code" must be text'),
        ({"provinces": [{"code": "BUR", "center": True}]}, "changes by code"),
        ({"army": [["PAR", "MAR"]]}, '"army" holds changes'),
        ({"army": {"add": ["PAR", "MAR"]}}, '"army" holds changes'),
        ({"fleet": {"delete": []}}, '"fleet" holds changes'),
        ({"army": {"remove": [["PAR", "MAR"]]}}, "no army border PAR-MAR to remove"),
        ({"victroy": 10}, 'Is it "victory"?'),
    ],
)
def test_fault_is_named(based, changes, fault):
    variant, faults, _ = based(**changes)
    assert variant is None and fault in "\n".join(faults)


def test_board_follows_the_file_that_it_is_based_on_but_a_game_does_not(based, tmp_path):
    save(tmp_path / "Strait.json", small())
    assert based("strait", winter="anywhere").variant.victory == 2
    family, rules = catalogue(tmp_path).open("mine")
    stored = json.dumps(rules.definition)
    save(tmp_path / "Strait.json", small() | {"powers": {"Goths": {"units": ["A CAP"]}}})
    assert list(open_variant("mine", tmp_path).nations) == ["GOTHS"]
    assert catalogue(tmp_path).restore(family, json.loads(stored)).powers == rules.powers


def test_file_can_be_based_on_the_built_in_board_that_it_replaces(tmp_path):
    save(tmp_path / "standard.json", {"based_on": "standard", "victory": 12})
    assert [open_variant(name, tmp_path).victory for name in ("standard", "fleet-rome")] == [12, 18]


def test_files_based_on_each_other_are_a_fault(based, tmp_path):
    save(tmp_path / "other.json", {"based_on": "mine"})
    assert "mine.json and other.json are based on each other" in based("other").faults[0]


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_board_is_what_its_file_gives_an_operator(name):
    assert examine_file(BOARDS / f"{name}.json").faults == ()
    assert load_board(BOARDS / f"{name}.json").definition["board"] == built_in_file(name)


@pytest.mark.parametrize("name", BUILT_IN)
def test_stored_game_holds_its_whole_board(name):
    stored = catalogue().open(name)[1].definition["board"]
    assert "based_on" not in stored and len(stored["provinces"]) >= 75


def test_a_name_in_place_of_a_code_is_one_fault_that_says_what_to_write(based):
    provinces = {"Bur": {"center": True}, "Tyrolia": {"center": True}}
    faults = based(provinces=provinces, powers={"italy": {"units": ["F Rome", "A VEN", "F NAP"]}}).faults
    for remedy in ("write 'Italy'.", "write 'BUR'.", "write 'TYR'.", "Write ROM."):
        assert any(fault.endswith(remedy) for fault in faults), faults
    assert len(faults) <= 5, faults
