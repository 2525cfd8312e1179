from xml.etree import ElementTree

import pytest

from judge.games.usa.map.shapes import outlines
from judge.pictures import render_png
from tests.games.usa.helpers import (
    BOARD,
    RULES,
    filed,
    position,
    result,
)

STATE = position("WEST", "W2 [WEST] WEST 2 inf 1 arm | POR [USA, tower] USA 1 mil 1 bmb | LOS [SOUTH]")


def words(scene):
    return [node.text for node in ElementTree.fromstring(RULES.draw(scene)).iterfind(".//{*}text")]


def test_borders_run_both_ways():
    borders = {(code, other) for code, territory in BOARD.territories.items() for other in territory.borders}
    assert borders == {(other, code) for code, other in borders}
    assert len(borders) == 2 * 252


def test_two_outlines_share_a_line_exactly_where_the_territories_border():
    owners = {}
    for code, outline in outlines(BOARD).items():
        points = [(round(x, 3), round(y, 3)) for x, y in outline]
        for side in zip(points, points[1:] + points[:1], strict=True):
            owners.setdefault(frozenset(side), set()).add(code)
    touching = {frozenset(codes) for codes in owners.values() if len(codes) > 1}
    assert touching == {frozenset((code, other)) for code, each in BOARD.territories.items() for other in each.borders}


@pytest.mark.slow
def test_a_results_map_shows_the_turn_and_names_every_territory_and_stack():
    scene = result(STATE, "MOVE 1 inf 1 arm W2-POR", "9 9 9 9").notices[0].scene
    assert (scene["moves"], scene["battles"], scene["contested"], scene["towers"]) == (
        [["W2", "POR"]],
        ["POR"],
        ["POR"],
        ["POR"],
    )
    assert {*BOARD.territories, "W 1i", "W 1i 1a", "U 1p 1b", "SOUTH: 1 city", "Euro-Hegemony"} <= set(words(scene))
    assert render_png(RULES.draw(scene)).startswith(b"\x89PNG")


def test_a_strike_is_not_drawn_as_a_battle_and_resources_are_marked():
    state = position("USA", "LOS [WEST] WEST 1 inf | POR [USA] WEST 1 inf; USA 1 inf", strikes=1)
    scene = result(state, "STRIKE LOS", "9 9 9").notices[0].scene
    assert (scene["strikes"], scene["battles"]) == (["LOS"], ["POR"])
    farms = sum(territory.resource == "farm" for territory in BOARD.territories.values())
    assert RULES.draw(scene).count('fill="#3f9b1f"') == farms + 1  # and one in the key
    assert {"oil", "mineral", "farm", "laser strike"} <= set(words(scene))


def test_the_table_of_territories_has_the_empty_cities():
    assert set(BOARD.cities) <= {row[0] for row in RULES.tables(STATE)[1].rows}


def test_only_its_owner_sees_a_draft_on_the_map():
    state = filed(STATE, "MOVE 2 inf W2-POR")
    assert RULES.scene(state, frozenset(["WEST"]))["battles"] == ["POR"]
    assert RULES.scene(state, frozenset(["USA"])) == RULES.scene(STATE, frozenset())


def test_there_is_a_map_before_the_start():
    assert "Invasion USA" in words(RULES.scene(RULES.new(), frozenset()))


def test_a_mixed_stack_keeps_its_letters_at_full_size():
    state = position("USA", "DEN [USA] USA 2 mil 12 inf 1 mec 1 arm 1 hel 1 bmb | KAN [USA] USA 1 inf")
    nodes = ElementTree.fromstring(RULES.draw(RULES.scene(state, frozenset()))).iterfind(".//{*}text")
    stacks = [node for node in nodes if node.get("fill") == "white"]
    assert " ".join(node.text for node in stacks).startswith("U 2p 12i 1m 1a 1h 1b U 1i")
    assert {node.get("font-size") for node in stacks} == {"22"}


def test_the_archives_board_tells_each_territorys_terrain_and_stacks():
    scene = RULES.scene(RULES.new(), frozenset()) | {"units": {"DEN": {"WEST": {"inf": 2, "arm": 1}}}}
    view = RULES.board_view(scene)
    facts = {place.code: " ".join(place.facts) for place in view.places}
    assert "City" in facts["DEN"] and "WEST has 2 infantry and 1 armor." in facts["DEN"]
    assert all(f'class="ground" data-place="{code}"' in view.markup for code in facts)
    assert all(0 < y < view.height for shape in outlines(RULES.board).values() for _, y in shape)
