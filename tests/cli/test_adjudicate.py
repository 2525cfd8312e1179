import io
import json
import subprocess
import sys

import pytest

from judge.cli import main
from tests.games.diplomacy.boards.helpers import save, small


@pytest.fixture
def adjudicate(monkeypatch, capsys):
    def run(*cases):
        lines = [case if isinstance(case, bytes) else json.dumps(case).encode() for case in cases]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(lines))))
        assert main(["adjudicate"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def case(*turns, **keys):
    start = {"id": "x", "board": "standard", "units": {"FRANCE": ["A PAR"]}, "centers": {"FRANCE": ["PAR"]}}
    return start | {"turns": [{"phase": phase, "orders": {"FRANCE": lines}} for phase, *lines in turns]} | keys


def test_one_position_for_each_turn(adjudicate):
    position = {"units": {"FRANCE": ["A BUR"]}, "dislodged": {}, "centers": {"FRANCE": ["PAR"]}, "winner": None}
    assert adjudicate(case(("S1901M", "A PAR - BUR"), ("S1901R", "A BUR R GAS"))) == [
        {"id": "x", "positions": [position, position]}
    ]


def test_phases_left_out_are_played_with_no_orders(adjudicate):
    (answer,) = adjudicate(case(("S1901M", "A PAR - BUR"), ("F1902M", "A BUR - BEL"), ("W1902A", "A PAR B")))
    assert [each["centers"]["FRANCE"] for each in answer["positions"]] == [["PAR"], ["BEL", "PAR"], ["BEL", "PAR"]]
    assert answer["positions"][2]["units"] == {"FRANCE": ["A BEL", "A PAR"]}


def test_turns_after_a_win_leave_the_position_as_it_is(adjudicate, tmp_path):
    turns = [
        {"phase": "F1901M", "orders": {"MOORS": ["A ALP - CAP"]}},
        {"phase": "S1902M", "orders": {"MOORS": ["A CAP - ALP"]}},
    ]
    (answer,) = adjudicate({"id": 1, "board": str(save(tmp_path / "strait.json", small())), "turns": turns})
    assert answer["positions"][0]["winner"] == "MOORS"
    assert answer["positions"][1] == answer["positions"][0]


def test_anything_that_a_mail_may_say_is_understood(adjudicate):
    (answer,) = adjudicate(case(("S1901M", "Hello all", "army paris moves to burgundy")))
    assert answer["positions"][0]["units"] == {"FRANCE": ["A BUR"]}


def test_explain_gives_the_valid_orders_and_the_report(adjudicate):
    (answer,) = adjudicate(case(("S1901M", "par-bur", "A PAR - MUN"), ("S1901R", "A BUR D"), explain=True))
    spring, retreats = answer["positions"]
    assert (spring["orders"], retreats["orders"]) == ({"FRANCE": ["A PAR - BUR"]}, {"FRANCE": []})
    assert "not neighbours" in spring["report"] and "Army Paris -> Burgundy" in spring["report"]


def test_case_may_start_with_retreats(adjudicate):
    start = {"phase": "F1901R", "dislodged": {"FRANCE": ["A BUR"]}}
    (answer,) = adjudicate(case(("F1901R", "A BUR R MUN"), **start))
    assert answer["positions"][0]["centers"] == {"FRANCE": ["MUN", "PAR"]}


def test_invasions_lists_every_realm_with_the_keys_left_out_as_at_the_start(adjudicate):
    (answer,) = adjudicate({"board": "invasions", "realms": {"FRANKS": {"flag": 2}}, "turns": [{"phase": "S455M"}]})
    realms = answer["positions"][0]["realms"]
    assert len(realms) == 17
    assert realms["FRANKS"] == {
        **{"bsc": ["BEL", "FRA"], "hsc": [], "flag": 2, "isc": [], "icc": None},
        **{"empire": False, "raises": 0, "target": None, "frozen": []},
    }


def invasions(realm):
    return {"id": "x", "board": "invasions", "realms": {"FRANKS": realm}, "turns": []}


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (b"{nonsense", "Line 1 is not JSON"),
        (b"\xff\xfe\xfd", "Line 1 is not JSON"),
        (b'{"id": NaN}', "Line 1 is not JSON"),
        (b"[1]", "Line 1 is not a case"),
        ({"id": "x"}, 'needs "turns"'),
        (case(board="modern"), "modern"),
        (case(board=7), '"board" must be'),
        (case(board="no/such.json"), "cannot be read"),
        (case(phase="Spring"), "is not a phase"),
        (case(explain="yes"), "true or false"),
        (case(units={"SPAIN": ["A PAR"]}), "no power 'SPAIN'"),
        (case(units={"FRANCE": "A PAR"}), "a list of strings"),
        (case(units={"FRANCE": ["PAR"]}), "is not a unit"),
        (case(units={"FRANCE": ["A XYZ"]}), "not the code of a province"),
        (case(units={"FRANCE": ["F PAR"]}), "no fleet can stand there"),
        (case(units={"FRANCE": ["F SPA"]}), "Write F SPA/NC or F SPA/SC"),
        (case(units={"FRANCE": ["A BUR"], "GERMANY": ["A BUR"]}), "two units in BUR"),
        (case(centers={"FRANCE": ["BUR"]}), "not a supply centre"),
        (case(centers={"FRANCE": ["PAR"], "ITALY": ["PAR"]}), "both FRANCE and ITALY"),
        (case(realms={"FRANCE": {}}), "belongs to Invasions"),
        (case(turns=[7]), "Turn 1 must be an object"),
        (case(("S1901M", 7)), "a list of strings"),
        (case(("F1901M",), ("S1901M",)), "does not come after F1901M"),
        (case(("S1900M",)), "the case starts in S1901M"),
        (case(("S99999999M",)), "is not a phase"),
        (invasions({"flag": 5}), "1, 2, 3, 4 or null"),
        (invasions({"raises": -1}), "0 or more"),
        (invasions({"hsc": "BEL"}), "a list of codes"),
        (invasions({"target": "CEL"}), "not a supply centre"),
        (invasions({"homes": []}), "unknown key 'homes'"),
    ],
)
def test_bad_line_gets_an_error_and_the_rest_go_on(adjudicate, bad, error):
    first, second = adjudicate(bad, b"  ", case(("S1901M",)))
    assert first.keys() == {"id", "error"} and error in first["error"]
    assert first["id"] == (None if isinstance(bad, bytes) else "x")
    assert len(second["positions"]) == 1


def test_fixed_spelling_is_read_without_loading_the_grammar():
    script = "import sys; from judge.cli import main; main(['adjudicate']); print('lark' in sys.modules)"
    text = json.dumps(case(("S1901M", "A PAR - TYR", "A PAR - BUR")))
    done = subprocess.run([sys.executable, "-c", script], input=text, capture_output=True, text=True, check=True)
    assert "A BUR" in done.stdout and done.stdout.endswith("False\n")
