"""The mapmaker on a small world: a square island, with three provinces side by side and a sea to north and south."""

import json
from pathlib import Path

import numpy as np
import pytest

from judge.games.diplomacy.boards.builtin import built_in_file
from judge.games.diplomacy.boards.loading import load_board
from judge.games.diplomacy.map.shapes import shapes_for
from tools import mapmaker
from tools.mapmaker.__main__ import main
from tools.mapmaker.plan import read_plan
from tools.mapmaker.projection import Conic, Lens, Mercator, Projection

EARTH = {
    "transform": {"scale": [1, 1], "translate": [0, 0]},
    "arcs": [[[2, 3], [6, 0], [0, 4], [-6, 0], [0, -4]]],
    "objects": {"land": {"geometries": [{"arcs": [[[0]]]}]}},
}
PLAN = """
[canvas]
width = 500
height = 500
region = [-5, -5, 15, 15]
[projection]
kind = "mercator"
west = 0
north = 10
scale = 50
[land]
WES = { at = [[3, 5]] }
MID = { at = [[5, 5]], coasts = { NC = [5, 7], SC = [5, 3] } }
EAS = { at = [[7, 5]] }
[water]
NOR = { at = [[5, 9]] }
SOU = { at = [[5, 1]] }
"""
DRAWN_BORDERS = """
[borders]
land = [[[4, 2], [4, 8]], [[6, 2], [6, 8]]]
water = [[[-3, 5], [13, 5]]]
"""
ARMY = [["EAS", "MID"], ["MID", "WES"]]
FLEET = [
    *(["EAS", "MID/NC"], ["EAS", "MID/SC"], ["EAS", "NOR"], ["EAS", "SOU"], ["MID/NC", "NOR"], ["MID/NC", "WES"]),
    *(["MID/SC", "SOU"], ["MID/SC", "WES"], ["NOR", "SOU"], ["NOR", "WES"], ["SOU", "WES"]),
]
PROVINCES = [
    {"code": "WES", "name": "Westmark", "kind": "coast", "center": True},
    {"code": "MID", "name": "Midmark", "kind": "coast", "coasts": ["NC", "SC"]},
    {"code": "EAS", "name": "Eastmark", "kind": "coast", "center": True},
    {"code": "NOR", "name": "North Sea", "kind": "sea"},
    {"code": "SOU", "name": "South Sea", "kind": "sea"},
]
POWERS = {"Angles": {"units": ["A WES"]}, "Danes": {"units": ["F EAS"]}}


@pytest.fixture
def make(tmp_path):
    def run(plan, *options, army=ARMY, fleet=FLEET):
        board = {"name": "isle", "provinces": PROVINCES, "army": army, "fleet": fleet, "powers": POWERS}
        files = {"plan.toml": plan, "land.json": json.dumps(EARTH), "isle.json": json.dumps(board)}
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        plan_path, land, board_path = (str(tmp_path / name) for name in files)
        main([plan_path, "--land", land, "--board", board_path, *options])
        return json.loads(Path(board_path).read_text())

    return run


@pytest.mark.parametrize("plan", [PLAN, PLAN + DRAWN_BORDERS], ids=["from seeds", "from lines"])
def test_borders_are_read_off_the_drawing(make, plan, capsys):
    board = make(plan, "--set-borders", army=[], fleet=[])
    assert (board["army"], board["fleet"]) == (ARMY, FLEET)
    assert capsys.readouterr().err == ""


def test_judge_draws_the_board_with_the_shapes_that_were_put_in_it(make, tmp_path):
    make(PLAN)
    shapes = shapes_for(load_board(tmp_path / "isle.json").board)
    assert not shapes.diagram
    assert shapes.ways == ()
    assert shapes.unit_spot("MID/NC")[1] < shapes.unit_spot("MID")[1] < shapes.unit_spot("MID/SC")[1]
    assert all(shapes.provinces[code].rings[0].encloses(shapes.unit_spot(code)) for code in ("WES", "MID", "EAS"))


def test_shapes_can_go_in_a_file_of_their_own(make, tmp_path):
    assert "shapes" not in make(PLAN, "--shapes", str(tmp_path / "shapes.json"))
    assert json.loads((tmp_path / "shapes.json").read_text())["provinces"]["WES"]["neighbours"] == ["MID", "NOR", "SOU"]


def test_bridge_for_armies_adds_only_their_border(make):
    bridge = '[ways]\nbridges = [{ joins = ["WES", "EAS"], only = "army", line = [[3, 4], [7, 4]] }]'
    board = make(PLAN + bridge, "--set-borders")
    assert (board["army"], board["fleet"]) == (sorted([*ARMY, ["EAS", "WES"]]), FLEET)


def test_drawing_that_differs_from_the_board_writes_nothing(make, tmp_path):
    with pytest.raises(SystemExit, match=r"drawing has the army border EAS-MID\.\nOnly the board has .* EAS-WES"):
        make(PLAN, army=[["WES", "MID"], ["WES", "EAS"]])
    assert "shapes" not in json.loads((tmp_path / "isle.json").read_text())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[[3, 5]]", "[[1, 5]]", "No room for WES"),
        ("WES =", "OLD =", "Only one of the plan and the board has OLD, WES"),
        ("width = 500", "", "lacks 'width'"),
        ("width = 500", "width =", "line 3"),
    ],
)
def test_mistake_in_the_plan_is_named(make, old, new, message):
    with pytest.raises(SystemExit, match=message):
        make(PLAN.replace(old, new))


def test_what_a_player_could_misread_is_a_warning(make, capsys):
    pinched = DRAWN_BORDERS.replace("[[6, 2], [6, 8]]", "[[4.2, 2], [4.2, 3.3], [6, 4], [6, 8]]")
    make(PLAN + pinched, "--set-borders")
    assert "EAS and WES do not touch, but are only" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["standard", "invasions"])
def test_shipped_plan_has_the_provinces_and_coasts_of_its_board(name):
    plan = read_plan(Path(mapmaker.__file__).parent / "plans" / f"{name}.toml")
    board = {each["code"]: sorted(each["coasts"]) for each in built_in_file(name)["provinces"]}
    assert {code: sorted(site.coasts) for code, site in plan.sites.items()} == board


def test_conic_projection_is_true_at_its_origin():
    origin, north = Projection(Conic(14, 50, x=700, y=800, scale=35))([[14, 50], [14, 51]])
    assert [*origin, *north] == pytest.approx([700, 800, 700, 765])


def test_lens_magnifies_its_middle_and_leaves_the_distance_alone():
    plain, places = Mercator(west=0, north=10, scale=50), [[5, 5], [5.01, 5], [50, 5]]
    before, after = Projection(plain)(places), Projection(plain, (Lens(5, 5, 100, 0.5, 0),))(places)
    assert np.ptp(after[:2, 0]) == pytest.approx(1.5 * np.ptp(before[:2, 0]), rel=0.01)
    assert after[2] == pytest.approx(before[2])
