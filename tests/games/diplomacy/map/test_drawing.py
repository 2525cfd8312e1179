import io
import random

import pytest
from PIL import Image, ImageColor

from judge.core.errors import JudgeError
from judge.games.diplomacy.bot import simple
from judge.games.diplomacy.map import draw
from judge.games.diplomacy.map.palette import BLUE, GREEN, INK, ORANGE, RED
from judge.games.diplomacy.rules import position, turn
from judge.pictures import MAX_BYTES, render_png
from tests.games.diplomacy.map.helpers import INVASIONS, STANDARD, Picture, edited, scene

BOTH = pytest.mark.parametrize("variant", [STANDARD, INVASIONS], ids=lambda variant: variant.name)
NEWS = {"move", "hold", "support to move", "support to hold", "supported move", "convoy", "convoying", "failed"}
NEWS |= {"dislodged", "retreat", "built", "removed", "declared", "destroyed", "frozen", "Imperial Order"}


def standard(*orders, **changes):
    return Picture(STANDARD, scene(STANDARD, *orders, **changes))


@BOTH
def test_opening_names_every_province_and_letters_every_unit_and_centre(variant):
    picture = Picture(variant, scene(variant))
    assert sorted(picture.labels) == sorted(variant.board.provinces)
    for nation in variant.nations.values():
        assert f"{nation.name} {len(nation.centers)}" in picture.explained
        for unit in nation.units:
            assert picture.letters_near(picture.shapes.unit_spot(unit.place)) == [nation.letter]
        for centre in nation.centers:
            assert picture.letters_near(picture.shapes.provinces[centre].center) == [nation.letter]
    assert not NEWS & set(picture.explained)


def test_invasions_legend_explains_its_own_signs():
    signs = {"BSC", "HSC", "ISC", "ICC (capital)", "bridge", "fleet bridge", "channel", "river", "ocean", "island sea"}
    assert signs <= set(Picture(INVASIONS, scene(INVASIONS)).explained)


@pytest.mark.parametrize(
    ("orders", "signs"),
    [
        (["FRANCE: A PAR H"], {"hold"}),
        (["FRANCE: A PAR H*"], {"dislodged"}),
        (["FRANCE: A PAR - BUR"], {"move"}),
        (["FRANCE: A PAR - BUR!"], {"move", "failed"}),
        (["FRANCE: A PAR S F BRE"], {"support to hold"}),
        (["FRANCE: A PAR - BUR", "FRANCE: A MAR S A PAR - BUR"], {"move", "support to move"}),
        (["FRANCE: A PAR - PIC", "FRANCE: A MAR S A PAR - BUR"], {"move", "support to move", "supported move"}),
        (["FRANCE: F ENG C A LON - BRE"], {"convoy", "convoying"}),
        (["FRANCE: A PAR D"], {"removed"}),
        (["FRANCE: F BRE B"], {"built"}),
        (["FRANCE: WAIVE"], set()),
    ],
)
def test_each_kind_of_order_has_its_own_sign(orders, signs):
    picture = standard(*orders, units={"FRANCE": ["A PAR", "A MAR", "F ENG"]})
    assert NEWS & set(picture.explained) == signs


def test_moves_run_from_the_unit_to_its_destination_and_failures_are_red():
    picture = standard("FRANCE: F BRE - MAO", "GERMANY: A MUN - BUR!", "RUSSIA: F STP/SC - BOT")
    (west, north), (failure,) = picture.lines(INK), picture.lines(RED)
    assert picture.joins(west, "BRE", "MAO")
    assert picture.joins(north, "STP/SC", "BOT")
    assert picture.joins(failure, "MUN", "BUR")


def test_head_to_head_arrows_do_not_hide_each_other():
    picture = standard("RUSSIA: A MOS - WAR!", "RUSSIA: A WAR - MOS!")
    there, back = (line[len(line) // 2] for line in picture.lines(RED))
    assert abs(there[1] - back[1]) > 8


def test_support_ends_on_the_arrow_of_the_move():
    picture = standard("FRANCE: A MAR S A PAR - BUR", "FRANCE: A PAR - BUR")
    (move,), (support,) = picture.lines(INK), picture.lines(GREEN)
    assert picture.passes(support[:1], "MAR")
    assert support[-1] in move


def test_convoyed_army_passes_through_each_fleet():
    convoys = [f"ENGLAND: F {sea} C A LON - NAF" for sea in ("MAO", "ENG")]
    picture = standard(*convoys, "ENGLAND: A LON - NAF", units={"ENGLAND": ["A LON", "F ENG", "F MAO"]})
    (move,) = picture.lines(INK)
    assert picture.joins(move, "LON", "NAF")
    assert picture.passes(move, "ENG", 5)
    assert picture.passes(move, "MAO", 5)
    assert picture.lines(BLUE) == []


def test_dislodged_unit_stands_beside_its_attacker_and_retreats_from_there():
    picture = standard("FRANCE: A BUR R GAS", units={"GERMANY": ["A BUR"]}, dislodged={"FRANCE": ["A BUR"]})
    stand = picture.shapes.unit_spot("BUR")
    assert (picture.letters_near(stand), picture.letters_near(stand, 36)) == (["G"], ["F", "G"])
    (retreat,) = picture.lines(ORANGE)
    assert picture.passes(retreat[-1:], "GAS")


def test_built_fleet_is_drawn_on_its_coast():
    picture = standard("RUSSIA: F STP/NC B", units={})
    assert picture.letters_near(picture.shapes.unit_spot("STP/NC")) == ["R"]


def test_a_centre_shows_its_owner_and_the_claims_of_others():
    realms = {"FRANKS": {"hsc": ["GES"], "frozen": ["BEL"]}, "HUNS": {"target": "GES"}}
    picture = Picture(INVASIONS, scene(INVASIONS, realms=realms))
    centre = picture.shapes.provinces["GES"].center
    assert (picture.letters_near(centre), picture.letters_near(centre, 25)) == (["U"], ["F", "H", "U"])
    assert {"HSC", "not held", "Imperial Order", "frozen"} <= set(picture.explained)


def test_winter_declarations_are_shown():
    picture = Picture(INVASIONS, scene(INVASIONS, "FRANKS: HSC BEL", "HUNS: DESTROY HSC TUR"))
    assert NEWS & set(picture.explained) == {"declared", "destroyed"}


def test_cropped_map_holds_the_focus_and_the_orders_and_explains_only_what_is_in_view():
    picture = standard("TURKEY: A SMY - SYR", focus=["CON"])
    assert {"CON", "SMY", "SYR"} <= set(picture.labels)
    assert "PAR" not in picture.labels
    assert "Turkey 3" in picture.explained
    assert "France 3" not in picture.explained
    assert len(picture.svg) < len(standard().svg) / 2


@pytest.mark.parametrize("corner", ["EDG", "BIA", "PER", "OAA"])
def test_crop_at_a_corner_stays_on_the_map(corner):
    picture = Picture(INVASIONS, scene(INVASIONS, focus=[corner]))
    ground = {key: float(picture.board[0].get(key)) for key in ("x", "y", "width", "height")}
    assert corner in picture.labels
    assert 0 <= ground["x"] <= picture.shapes.frame.width - ground["width"]
    assert 0 <= ground["y"] <= picture.shapes.frame.height - ground["height"]


def test_names_stay_text():
    name = '<image href="x"/> & Co'
    variant = edited(STANDARD, lambda file: file["powers"].update({name: file["powers"].pop("France")}))
    picture = Picture(variant, scene(variant, title="</text><script>"))
    assert f"{name} 3" in picture.explained
    assert "".join(picture.title.itertext()) == "</text><script>"
    assert "<image" not in picture.svg


def test_scene_from_a_later_judge_is_refused():
    with pytest.raises(JudgeError, match="format 2"):
        draw(STANDARD, scene(STANDARD) | {"format": 2})


def played(variant, phases):
    now, dice = variant.start(), random.Random(1)
    for _ in range(phases):
        orders = {power: simple.play(variant, now, power, dice) for power in sorted(turn.acting(variant, now))}
        outcome = turn.advance(variant, now, orders)
        texts = [f"{r.power}: {r.order}{'!' * bool(r.cause)}{'*' * bool(r.dislodged)}" for r in outcome.results]
        yield scene(variant, *texts, **position.public(now))
        now = outcome.after


@pytest.mark.slow
@BOTH
def test_every_move_of_a_game_is_drawn(variant):
    for shown in played(variant, 16):
        picture = Picture(variant, shown)
        moves = [each for each in shown["orders"] if each["order"].split()[2:3] == ["-"]]
        for move in moves:
            start = move["order"].split()[1]
            lines = picture.lines(RED if move["failed"] else INK)
            assert any(picture.passes(line[:1], start) for line in lines), move
        assert len(picture.lines(INK)) == sum(not move["failed"] for move in moves)


@pytest.mark.slow
def test_crowded_invasions_map_fits_a_mail_at_full_size_with_every_power_in_its_colour():
    shown = max(played(INVASIONS, 30), key=lambda each: len(each["orders"]))
    assert len(shown["orders"]) > 60
    picture = Picture(INVASIONS, shown)
    png = render_png(picture.svg)
    image = Image.open(io.BytesIO(png)).convert("RGB")
    assert len(png) <= MAX_BYTES
    assert image.width == int(picture.root.get("width"))
    seen = {color for _, color in image.getcolors()}
    assert {ImageColor.getrgb(picture.shapes.colors[power]) for power in shown["position"]["units"]} <= seen
