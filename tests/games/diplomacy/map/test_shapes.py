import json
import math
from itertools import combinations, pairwise, permutations

import pytest
import shapely

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.map.diagram import RADIUS, diagram
from judge.games.diplomacy.map.palette import power_styles
from judge.games.diplomacy.map.shapes import shapes_faults, shapes_for
from judge.games.diplomacy.rules.board import Board, Province
from judge.resources import BOARDS
from tests.games.diplomacy.map.helpers import INVASIONS, STANDARD, Picture, edited, scene

SHIPPED = pytest.mark.parametrize(
    "variant", [STANDARD, INVASIONS, open_variant("invasions-even")], ids=lambda variant: variant.name
)


def shipped(variant):
    return json.loads((BOARDS / "shapes" / f"{variant.name}.json").read_text())


def areas(file):
    return {code: shapely.MultiPolygon(map(shapely.Polygon, each["rings"])) for code, each in file["provinces"].items()}


def with_own_shapes(change=lambda shapes: None):
    shapes = shipped(STANDARD)
    change(shapes)
    return edited(STANDARD, lambda file: file.update(shapes=shapes))


@pytest.mark.slow
@SHIPPED
def test_provinces_touch_or_are_linked_exactly_where_the_board_has_a_border(variant):
    file = shipped(variant)
    ground = {code: area for code, area in areas(file).items() if not file["provinces"][code].get("impassable")}
    rims = {code: area.boundary.buffer(1.2, quad_segs=1) for code, area in ground.items()}
    touching = {
        frozenset((one, other))
        for one, other in permutations(ground, 2)
        if rims[one].intersects(ground[other]) and (rims[one] & ground[other]).area > 8
    }
    ways = file["rivers"] + file["channels"] + file["bridges"]
    linked = {frozenset(step) for way in ways for step in pairwise(way["joins"])}
    borders = {frozenset((code, other)) for code, near in variant.board.neighbours.items() for other in near}
    assert touching | linked == borders
    assert len(shapes_for(variant.board).ways) == len(ways)


@pytest.mark.slow
@SHIPPED
def test_every_mark_is_in_its_own_province_and_clear_of_the_others(variant):
    file = shipped(variant)
    ground = areas(file)
    discs = []
    for code, each in file["provinces"].items():
        province = variant.board.provinces[code]
        assert ("center" in each, sorted(each.get("coasts", {}))) == (province.center, sorted(province.coasts))
        stands = [each["unit"], *each.get("coasts", {}).values()]
        for point in (*stands, each["label"], each.get("center", each["label"])):
            assert shapely.dwithin(ground[code], shapely.Point(point), 1), code
        discs += [((code, "unit"), point, 15) for point in stands]
        discs += [((code, "label"), (each["label"][0] + shift, each["label"][1]), 7) for shift in (-15, 0, 15)]
        discs += [((code, "centre"), each["center"], 9)] if province.center else []
    clashes = [(a[0], b[0]) for a, b in combinations(discs, 2) if a[0] != b[0] and math.dist(a[1], b[1]) < a[2] + b[2]]
    assert clashes == []


@pytest.mark.parametrize("colors", [shapes_for(INVASIONS.board).colors, {}, {"HUNS": "#cf3327"}])
def test_seventeen_powers_have_their_own_letters_and_colours(colors):
    worn = power_styles(INVASIONS, colors).values()
    assert len({style.letter for style in worn}) == len({style.color for style in worn}) == 17


def test_board_with_a_few_other_borders_keeps_the_map_and_shows_them():
    def amend(file):
        file["army"].remove(["BUR", "PAR"])
        file["army"].append(["MOS", "RUM"])

    variant = edited(STANDARD, amend)
    picture = Picture(variant, scene(variant))
    assert {"added border", "no border"} <= set(picture.explained)
    ends = {way.kind: way.line.points for way in picture.shapes.ways}
    assert ends["added border"] == (picture.shapes.unit_spot("MOS"), picture.shapes.unit_spot("RUM"))


def test_board_with_many_other_borders_gets_a_diagram():
    assert shapes_for(edited(STANDARD, lambda file: file.update(army=file["army"][::2])).board).diagram


@pytest.mark.slow
def test_board_with_other_provinces_gets_a_diagram_with_all_of_them():
    variant = edited(STANDARD, lambda file: file.update(json.loads(json.dumps(file).replace('"PAR"', '"IDF"'))))
    variant = edited(variant, lambda file: file.update(json.loads(json.dumps(file).replace("A PAR", "A IDF"))))
    picture = Picture(variant, scene(variant, "FRANCE: A IDF - BUR"))
    assert sorted(picture.labels) == sorted(set(variant.board.provinces) - {"SWI"})
    assert {"army border", "fleet border", "move"} <= set(picture.explained)
    assert picture.letters_near(picture.shapes.unit_spot("IDF")) == ["F"]


@pytest.mark.slow
def test_diagram_is_always_the_same_and_no_line_runs_under_a_stranger():
    shapes = diagram(STANDARD.board)
    assert shapes == diagram(STANDARD.board)
    middles = [
        (shape.rings[0].box.left + RADIUS, shape.rings[0].box.top + RADIUS) for shape in shapes.provinces.values()
    ]
    assert min(math.dist(*pair) for pair in combinations(middles, 2)) > 2 * RADIUS
    assert len(shapes.ways) == sum(map(len, STANDARD.board.neighbours.values())) / 2
    for way in shapes.ways:
        assert shapely.dwithin(shapely.LineString(way.line.points), shapely.points(middles), RADIUS).sum() == 2


@pytest.mark.parametrize("size", [1, 2, 9])
def test_diagram_of_provinces_with_no_borders_keeps_them_apart_and_in_the_frame(size):
    provinces = [Province(f"P{number:02}", "Isle", (), "land", True, ()) for number in range(size)]
    shapes = diagram(Board("isles", provinces, {"A": [], "F": []}))
    stands = [shapes.unit_spot(province.code) for province in provinces]
    assert all(shapes.frame.holds(stand, 20) for stand in stands)
    assert all(math.dist(*pair) > 2 * RADIUS for pair in combinations(stands, 2))


def test_board_is_drawn_with_its_own_shapes():
    variant = with_own_shapes(lambda shapes: shapes["provinces"]["PAR"].update(unit=[55, 66]))
    assert shapes_faults(variant) == []
    assert Picture(variant, scene(variant)).letters_near((55, 66)) == ["F"]


def test_rings_and_a_label_are_all_that_a_province_needs():
    def strip(shapes):
        provinces = {code: {key: each[key] for key in ("rings", "label")} for code, each in shapes["provinces"].items()}
        shapes.clear()
        shapes.update(width=1550, height=1370, provinces=provinces)

    variant = with_own_shapes(strip)
    picture = Picture(variant, scene(variant))
    x, y = picture.shapes.provinces["STP"].label
    assert shapes_faults(variant) == []
    assert picture.letters_near((x, y), 30) == ["R", "R"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("format", 2, "shapes.format must be 1"),
        ("width", "wide", "shapes.width must be a number of pixels"),
        ("height", 1e9, "shapes.height must be a number of pixels"),
        ("provinces", [], "shapes.provinces must be an object"),
        ("provinces.PAR", None, "shapes.provinces.PAR must be an object"),
        ("provinces.PAR.label", [1], "shapes.provinces.PAR.label must be a point"),
        ("provinces.PAR.unit", [math.nan, 1], "shapes.provinces.PAR.unit must be a point"),
        ("provinces.PAR.rings", [[[1, 2], [3, 4]]], "shapes.provinces.PAR.rings[0] must be a list of at least 3"),
        ("provinces.PAR.neighbours", [[]], "shapes.provinces.PAR.neighbours[0] must be a province's code"),
        ("colors.France", 'red"/><script>', "shapes.colors.France must be a colour"),
        ("colors.Gaul", "#123456", "shapes.colors names GAUL"),
        ("bridges", [{"line": [[1, 2], [3, 4]], "only": "cart"}], 'shapes.bridges[0].only must be "army" or "fleet"'),
    ],
)
def test_fault_in_shapes_is_named(path, value, fault):
    def spoil(shapes):
        *steps, key = path.split(".")
        for step in steps:
            shapes = shapes[step]
        shapes[key] = value

    (found,) = shapes_faults(with_own_shapes(spoil))
    assert found.startswith(fault)


def test_shapes_of_other_provinces_are_a_fault():
    variant = with_own_shapes(lambda shapes: shapes["provinces"].update(IDF=shapes["provinces"].pop("PAR")))
    assert shapes_faults(variant) == [
        "shapes.provinces lacks PAR.",
        "shapes.provinces has IDF, which the board has not.",
    ]
    assert shapes_for(variant.board).diagram
