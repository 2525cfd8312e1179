import base64
import copy
import io
import math
from itertools import combinations

import pytest
from PIL import Image, ImageColor

from judge.core.errors import JudgeError
from judge.games.diplomacy.boards.loading import examine
from judge.games.diplomacy.map import draw
from judge.games.diplomacy.map.palette import PowerStyle
from judge.games.diplomacy.map.shapes import shapes_for
from judge.pictures import render_png
from tests.games.diplomacy.map.helpers import scene
from tests.support.jdip import LAND, UNRULY, WATER, imported, png, save_variant

MORE = "<!-- more -->"


@pytest.fixture
def convert(tmp_path):
    return lambda map_name=None, **changes: imported(save_variant(tmp_path / "twin", **changes), map_name=map_name)


def art_of(variant):
    return variant.definition["board"]["shapes"]["art"]


def colours_at(variant, *spots):
    """In the mailed map of the start. Spots are in hundredths of the art's width, from its top left."""
    picture = Image.open(io.BytesIO(render_png(draw(variant, scene(variant))))).convert("RGB")
    top = next(y for y in range(picture.height) if sum(picture.getpixel((20, y))) > 200)
    return [picture.getpixel((x * picture.width / 100, top + y * picture.width / 100)) for x, y in spots]


def test_the_mailed_map_is_the_art_with_owners_tints(convert):
    variant, notes = convert()
    tints = [PowerStyle("", "", colour).tint for colour in ("#dc143c", "#0000ff")]
    assert notes == []
    expected = [WATER, LAND, "#808080", tints[0], tints[0], tints[1]]
    found = colours_at(variant, (90, 5), (85, 66), (25, 53), (5, 5), (33, 47), (95, 45))
    assert max(map(math.dist, found, map(ImageColor.getrgb, expected))) < 5
    assert "its own label" not in draw(variant, scene(variant))


def test_a_bitmap_is_the_ground_and_owners_tint_it_thinly(convert):
    sea, home, coast = colours_at(convert("painting")[0], (90, 5), (95, 45), (33, 23))
    assert math.dist(sea, ImageColor.getrgb(LAND)) < 8
    assert home[2] > home[0] > 100
    assert coast[1] < sea[1] - 30  # where the outlines of a province and of its coast overlap


@pytest.mark.parametrize("map_name", ["drawn", "painted"])
def test_marks_lie_in_their_provinces_and_clear_of_each_other(convert, map_name):
    variant, _ = convert(map_name)
    for code in variant.board.centers:
        shape = shapes_for(variant.board).provinces[code]
        spots = [shape.unit, shape.center, shape.label, *shape.coasts.values()]
        assert all(any(ring.encloses(spot) for ring in shape.rings) for spot in spots)
        assert all(math.dist(*pair) >= 22 for pair in combinations(spots, 2))


def test_a_coast_is_where_the_art_names_it(convert):
    variant, _ = convert(drawn=(MORE, '<text x="54" y="24" font-size="2">(nc)</text>'))
    shapes = shapes_for(variant.board)
    assert shapes.provinces["CAP"].coasts["NC"][0] / shapes.frame.width == pytest.approx(0.55, abs=0.02)
    assert "(nc)" not in draw(variant, scene(variant))


@pytest.mark.parametrize(
    ("markup", "inks"),
    [
        ('<rect class="water" fill="red"', {"fill": WATER}),
        ('<rect class="water" style="fill: rgb(1, 2, 3); opacity: .5"', {"fill": "#01020380"}),
        ('<rect fill="currentColor" color="teal" fill-rule="evenodd"', {"fill": "#008080", "even_odd": True}),
        (
            '<rect fill="none" stroke="red" stroke-dasharray="1,2"',
            {"stroke": "#ff0000", "width": 10, "dashes": [10, 20]},
        ),
        (
            '<linearGradient id="g"><stop stop-color="#000"/><stop stop-color="#0a141e"/></linearGradient>'
            '<rect fill="url(#g)"',
            {"fill": "#050a0f"},
        ),
    ],
)
def test_styles_are_worked_out(convert, markup, inks):
    *_, last = art_of(convert(drawn=(MORE, f'{markup} width="5" height="5"/>'))[0])
    assert last == {"lines": ["0,0 50,0 50,50 0,50 0,0"], **inks}


@pytest.mark.parametrize(
    "markup",
    [
        '<symbol id="s" viewBox="1 1 2 2">{}</symbol><use href="#s" x="10" y="20" width="4" height="4"/>',
        '<svg viewBox="1 1 2 2" x="10" y="20" width="4" height="4">{}</svg>',
        '<g transform="translate(8 18) scale(2)">{}</g>',
    ],
)
def test_symbols_and_inner_pictures_are_scaled_to_their_frames(convert, markup):
    *_, last = art_of(convert(drawn=(MORE, markup.format('<path d="M1 1 3 3" stroke="red"/>')))[0])
    assert (last["lines"], last["width"]) == (["100,200 140,240"], 20)


def test_what_cannot_be_seen_is_not_kept(convert):
    unseen = ('display="none"', 'visibility="hidden"', 'opacity="0"', 'x="9000"', 'fill="none"')
    markup = "".join(f'<rect {each} width="5" height="5"/>' for each in unseen)
    assert art_of(convert(drawn=(MORE, markup))[0]) == art_of(convert()[0])


def test_a_backdrop_may_be_far_larger_than_the_picture(convert):
    variant, _ = convert(
        drawn=(MORE, '<rect x="-1e6" y="-1e6" width="2e6" height="2e6" fill="red"/><text x="1e6">far</text>')
    )
    assert math.dist(*colours_at(variant, (90, 5)), (255, 0, 0)) < 5


def test_nothing_of_scripts_and_links_is_kept_and_the_import_says_so(convert, tmp_path):
    (tmp_path / "bait.png").write_bytes(png("red"))
    variant, (note,) = convert(drawn=(MORE, UNRULY.format(outside=tmp_path)))
    assert note == "Left out of drawn.svg: HTML; animation; filters; links; outside files; scripts."
    assert "bait" not in str(variant.definition)
    assert not any("png" in entry for entry in art_of(variant))


def test_an_image_inside_the_art_keeps_only_its_pixels(convert):
    data = base64.b64encode(png("red") + b"trailer").decode()
    variant, _ = convert(drawn=(MORE, f'<image href="data:image/png;base64,{data}" x="86" width="9" height="9"/>'))
    assert b"trailer" not in base64.b64decode(art_of(variant)[-1]["png"])
    assert math.dist(*colours_at(variant, (90, 5)), (255, 0, 0)) < 30


def doubling(times):
    uses = "".join(f'<g id="u{n + 1}"><use href="#u{n}"/><use href="#u{n}"/></g>' for n in range(times))
    return f'<defs><g id="u0"/>{uses}</defs><use href="#u{times}"/>'


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        pytest.param(doubling(20), "up to 20,000 elements", marks=pytest.mark.slow),
        ('<g id="loop"><use href="#loop"/></g>', "up to 50 deep"),
        (f'<path d="M0 0{"l1 1" * 200_001}"/>', "200,000 points"),
        ('<path d="M0 0 L what"/>', "the numbers of this path cannot be read"),
        ('<path d="M0 0 L 1e999 5 0 5z"/>', "the numbers of this path cannot be read"),
        ('<image href="large.png"/>', "up to 4,000,000 pixels"),
    ],
    ids=range(6),
)
def test_art_past_a_limit_is_refused_with_its_line(convert, tmp_path, markup, fault):
    Image.new("1", (2001, 2000)).save(save_variant(tmp_path / "twin") / "large.png")
    with pytest.raises(JudgeError, match=f"drawn.svg, line 31: .*{fault}.* With --map none"):
        convert(drawn=(MORE, markup))


def test_a_map_must_show_every_province(convert):
    with pytest.raises(JudgeError, match="does not show Bay"):
        convert("painting", painted=('"bay"', '"bax"'))


@pytest.mark.parametrize(
    "entry",
    [
        {"lines": [[[0, 0], [9, 9]]], "fill": "url(elsewhere.svg#a)"},
        {"lines": [[[0, 0], [9, 9]]], "stroke": '#000000" onclick="x'},
        {"lines": [[[0, 0], [9, 9]]], "width": "1"},
        {"lines": [[[0, 0], [9, 9]]], "dashes": [0]},
        {"text": "x", "at": [0, 0], "size": 9, "anchor": "<"},
        {"lines": ['0,0 9,9"/><a']},
        {"lines": ["0,0"]},
        {"text": ["x"], "at": [0, 0], "size": 9},
        {"png": base64.b64encode(b"<svg/>").decode(), "corners": [[0, 0], [9, 9]]},
        {"png": "picture.png", "corners": [[0, 0], [9, 9]]},
        "<script/>",
    ],
)
def test_a_board_file_that_was_edited_can_hold_no_markup_either(convert, entry):
    file = copy.deepcopy(convert()[0].definition["board"])
    file["shapes"]["art"] = [entry]
    variant, (fault,), _ = examine("edited", file)
    assert variant is None
    assert fault.startswith("shapes.art[0]")
