import json

import pytest

from judge.games.diplomacy.boards.builtin import BUILT_IN, built_in_file
from judge.games.diplomacy.boards.loading import examine, examine_file
from tests.games.diplomacy.boards.helpers import small
from tests.games.diplomacy.helpers import scripted_turns


def changed(path, value):
    """The small board with one value set. A last step of "+" appends to a list."""
    file = part = small()
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    if last == "+":
        part.append(value)
    else:
        part[last] = value
    return file


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_board_is_sound_and_states_everything(name):
    variant, faults, _ = examine(name, built_in_file(name))
    assert (faults, variant.definition["board"]) == ((), built_in_file(name))


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("provinces", None, 'has no "provinces"'),
        ("provinces.+", "Omega", "Province number 6 must be an object"),
        ("provinces.+", {"code": "BAY", "name": "Bight", "kind": "sea"}, "code BAY is used twice"),
        ("provinces.+", {"code": "om", "name": "Omega", "kind": "impassable"}, "a capital and two more"),
        ("provinces.+", {"code": "VIA", "name": "Via Appia", "kind": "impassable"}, "a word of the orders"),
        ("provinces.0.kind", "swamp", "Province ALP: \"kind\" is 'swamp'"),
        ("provinces.0.name", "Al\npha", "cannot be a name"),
        ("provinces.0.aliases", ["gulf"], "'Gulf' stands for both ALP and BAY"),
        ("provinces.0.aliases", ["Del"], "'DEL' stands for both ALP and DEL"),
        ("provinces.0.centre", True, 'Is it "center"?'),
        ("provinces.0.center", "yes", "must be true or false"),
        ("provinces.0.coasts", ["NC", "SC"], "cannot have coasts"),
        ("provinces.1.center", True, 'A centre at sea is an "island"'),
        ("provinces.2.coasts", ["NC", "XC"], "two or more of"),
        ("army.+", ["ALP", "XYZ"], "ALP-XYZ: there is no province 'XYZ'"),
        ("army.+", ["ALP", "BAY"], "no army can stand in BAY"),
        ("army.+", ["ALP", "ALP"], "joins a province to itself"),
        ("army.+", ["ALP"], "must be a pair"),
        ("fleet.+", ["ALP", "BAY"], "no fleet can stand in ALP"),
        ("fleet.+", ["CAP", "DEL"], "CAP must be CAP/NC or CAP/SC"),
        ("powers", {}, "has 0 powers"),
        ("powers.Master", {"units": ["A CAP"]}, "no power can be called Master"),
        ("powers.Moors.units", [], 'no "units"'),
        ("powers.Moors.units", ["Army ALP"], "is not a unit"),
        ("powers.Moors.units", ["F ALP"], "no fleet can stand in ALP"),
        ("powers.Moors.units", ["A DEL"], "Two units start in DEL"),
        ("powers.Moors.aliases", ["MEDES"], "stands for both Moors and Medes"),
        ("powers.Moors.letter", "M", "not M or O"),
        ("powers.Moors.homes", ["BAY"], "not a supply centre"),
        ("powers.Moors.centers", ["DEL"], "DEL belongs to both"),
        ("powers.Moors.imperial", ["CAP"], 'CAP is not in "homes"'),
        ("victory", 4, "from 1 to the 3 centres"),
        ("victroy", 2, 'Is it "victory"?'),
        ("start", "Spring", "is not a phase"),
        ("start", "S1901R", "no game starts with retreats"),
        ("winter", "cold", "homes, anywhere or invasions"),
        ("seatings", [[["Moors"]]], "must seat Medes once"),
    ],
)
def test_fault_is_named_and_makes_the_board_unplayable(path, value, fault):
    variant, faults, _ = examine("strait", changed(path, value))
    assert variant is None
    assert any(fault in each for each in faults), faults


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("army.+", ["CAP", "ALP"], "ALP-CAP is listed twice"),
        ("provinces.+", {"code": "OME", "name": "Omega", "kind": "land"}, "OME has no border"),
        ("provinces.0.kind", "coast", "no fleet border leads there"),
        ("powers.Medes.units", ["F BAY"], "BAY, which is not a supply centre"),
    ],
)
def test_lesser_fault_is_named_but_can_be_played(path, value, fault):
    variant, faults, _ = examine("strait", changed(path, value))
    assert variant is not None
    assert len(faults) == 1 and fault in faults[0]


def test_every_fault_is_named_at_once_and_only_once():
    file = changed("provinces.2.kind", "cape") | {"victory": 0, "winter": 7}
    file["army"].append(["DEL", "NIL"])
    assert len(examine("strait", file).faults) == 4


def paths(value, path=""):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield f"{path}{key}"
        yield from paths(value[key], f"{path}{key}.")


@pytest.mark.slow
def test_any_value_in_any_place_gives_a_fault_or_a_game():
    junk = [None, 0, True, "", "CAP", [], [[]], ["CAP"], [None], {}, {"a": 1}]
    extra = ["start", "winter", "western", "western_capital", "seatings", "title", "season_years", "victory", "shapes"]
    extra += [
        f"powers.Moors.{key}" for key in ("letter", "adjective", "centers", "homes", "life", "imperial", "capital")
    ]
    for path in [*paths(small()), *extra]:
        for value in junk:
            for winter in ("homes", "invasions"):
                variant, faults, _ = examine("strait", {"winter": winter} | changed(path, value))
                assert faults or list(scripted_turns(variant, 0, years=1)), (path, value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_file_is_read_as_editors_save_it(tmp_path, encoding):
    path = tmp_path / "strait.json"
    path.write_text(
        json.dumps(changed("provinces.0.name", "Älpha"), ensure_ascii=False, indent=1), encoding, newline="\r\n"
    )
    assert examine_file(path).variant.board.name_of("ALP") == "Älpha"


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b'{\n"name": "x",,', "line 2, column 13"),
        (b'{\n"name": "\xc4"}', "Line 2 is not UTF-8"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "must hold a JSON object"),
        (json.dumps(small()).replace("Medes", "Moors").encode(), "'Moors' stands twice"),
    ],
    ids=["syntax", "latin-1", "depth", "list", "repeated key"],
)
def test_unreadable_file_is_a_fault(tmp_path, data, fault):
    (tmp_path / "bad.json").write_bytes(data)
    assert fault in examine_file(tmp_path / "bad.json").faults[0]
