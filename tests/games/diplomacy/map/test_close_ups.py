import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from judge import pictures
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.map import colours, draw
from judge.games.diplomacy.map.scene import ShownOrder
from judge.games.diplomacy.map.scenes import around, close_ups
from judge.games.diplomacy.rules.position import Dislodged, Unit
from judge.games.diplomacy.text.wording import Wording
from tools.sample_map import busiest

INVASIONS, STANDARD = open_variant("invasions"), open_variant("standard")


def words_on(variant, block):
    return " ".join(" ".join(ElementTree.fromstring(draw(variant, block.scene)).itertext()).split())


def maps_of(variant, *roles, position=None, **options):
    return close_ups(Wording(variant), position or variant.start(), frozenset(roles), **options)


@pytest.mark.parametrize("power", sorted(INVASIONS.nations))
def test_close_ups_name_the_province_of_every_unit(power):
    written = " ".join(words_on(INVASIONS, each) for each in maps_of(INVASIONS, power)).replace("- ", "-")
    assert all(INVASIONS.board.name_of(unit.province) in written for unit in INVASIONS.start().units_of(power))


def test_powers_that_lie_apart_get_a_map_each_and_neighbours_share_one():
    assert len(maps_of(INVASIONS, "SCOTS", "SARACENS", "VANDALS")) == 3
    assert len(maps_of(INVASIONS, "SCOTS", "BRITONS")) == 1


def test_a_unit_that_must_retreat_is_shown_however_far_its_power_sprawls():
    units = {code: Unit("FRANKS", "A", code) for code in ("MTI", "ARB", "BIA", "HAL", "ROM")}
    position = INVASIONS.start()._replace(
        units=units, dislodged={"HIB": Dislodged(Unit("FRANKS", "A", "HIB"), ("LAG",))}
    )
    maps = maps_of(INVASIONS, "FRANKS", position=position)
    assert len(maps) == 3
    assert "Hibernia" in maps[0].description


def test_last_turns_moves_are_told_apart_from_orders():
    orders = [ShownOrder("FRANCE", "A BUR - PAR")]
    assert "last move" in words_on(STANDARD, maps_of(STANDARD, "FRANCE", orders=orders, past=True)[0])
    assert "last move" not in words_on(STANDARD, maps_of(STANDARD, "FRANCE", orders=orders)[0])


def test_map_around_a_province_names_its_neighbours():
    written = words_on(STANDARD, around(Wording(STANDARD), STANDARD.start(), "BUR"))
    assert all(STANDARD.board.name_of(code) in written for code in STANDARD.board.neighbours["BUR"])


def test_colours_are_those_on_the_map():
    assert colours(STANDARD)["FRANCE"] in draw(STANDARD, maps_of(STANDARD, "FRANCE")[0].scene)


@pytest.mark.slow
def test_busy_whole_map_keeps_its_width_within_its_share_of_a_mail():
    png = pictures.render_png(draw(INVASIONS, busiest(INVASIONS, phases=40)), pictures.WHOLE_BYTES)
    assert len(png) <= pictures.WHOLE_BYTES
    assert Image.open(io.BytesIO(png)).width >= 1000


@pytest.mark.parametrize("power", sorted(STANDARD.nations))
def test_no_name_is_pushed_into_another_province_of_its_kind(monkeypatch, power):
    placed = []
    monkeypatch.setattr("judge.games.diplomacy.map.write_names", lambda sheet, _, names: placed.append((sheet, names)))
    draw(STANDARD, maps_of(STANDARD, power)[0].scene)
    ((sheet, names),) = placed
    shapes, waters = sheet.shapes.provinces, STANDARD.board.waters
    for code, name in names.items():
        under = {each for each in names if any(ring.encloses(name.box.middle) for ring in shapes[each].rings)}
        assert code in under or all((each in waters) != (code in waters) for each in under), code
