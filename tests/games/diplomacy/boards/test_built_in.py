"""The boards that are shipped as differences."""

import pytest

from judge.games import catalogue
from judge.games.diplomacy.boards.builtin import BUILT_IN, built_in_file
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.map.shapes import shapes_for
from tests.games.diplomacy.boards.helpers import save
from tests.support.table import GM, Table


def test_fleet_rome_sails_from_rome(office):
    table = Table(office, variant="fleet-rome").start()
    assert table.send("ITALY", "F Rome - Tyrrhenian Sea").accepted


@pytest.mark.parametrize(("variant", "accepted"), [("build-anywhere", True), ("france-austria", False)])
def test_a_conquered_centre_is_a_site_only_where_one_builds_anywhere(office, variant, accepted):
    table = Table(office, variant=variant).start()
    table.master("edit owner France Spain\nprocess")
    table.master("process")
    assert table.send("FRANCE", "Build A Spain").accepted == accepted


def test_france_and_austria_are_alone_on_the_board():
    variant = open_variant("france-austria")
    start = variant.start()
    assert (list(variant.nations), len(start.units), len(start.owners)) == (["AUSTRIA", "FRANCE"], 6, 6)
    assert (len(variant.board.centers), variant.victory) == (34, 18)


@pytest.mark.slow
def test_chaos_by_mail_where_powers_are_named_as_provinces(office):
    table = Table(office, variant="chaos").start()
    assert (table.phase, len(table.show()["centers"])) == ("W1900A", 34)
    for power, text in {
        "PARIS": "Build army Paris",
        "BREST": "Brest: build F Bre",
        "ST-PETERSBURG": "build fleet St Petersburg north coast",
    }.items():
        assert table.send(power, text).accepted
    table.master("process")
    for power, text, order in [
        ("PARIS", "Paris - Brest", "A PAR - BRE"),
        ("PARIS", "Paris: Paris supports Brest", "A PAR S F BRE"),
        ("PARIS", "Paris:\nArmy Paris S Breton Fleet Brest -> Picardy", "A PAR S F BRE - PIC"),
        ("BREST", "Brest holds", "F BRE H"),
        ("ST-PETERSBURG", "St Petersburg to Norway", "F STP/NC - NWY"),
    ]:
        assert table.send(power, text).accepted
        assert table.orders(power) == [order]
    table.send("PARIS", "press to 3\nHello from afar\nendpress")
    assert table.last("ST-PETERSBURG").says("Hello from afar")


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_the_example_of_try_works_when_the_game_begins(office, name):
    table = Table(office, variant=name)
    table.master("dummy all simple")
    (example,) = next(each for each in office.game("demo").rules.usage if each.name == "TRY").examples
    reply = table.master(example)
    shown = {"chaos": "Builds an army", "france-austria": " -> "}.get(name, "(*bounce*)")
    assert reply.accepted and reply.text.count(shown) == 2


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_shipped_map_has_the_boards_own_borders(name):
    board = open_variant(name).board
    drawn = {code: shape.neighbours for code, shape in shapes_for(board).provinces.items() if not shape.impassable}
    assert drawn == {code: near for code, near in board.neighbours.items() if near}


def test_the_even_board_keeps_all_but_the_map():
    old, new = built_in_file("invasions"), built_in_file("invasions-even")
    assert {key for key in old if old[key] != new[key]} == {"name", "title", "note", "provinces", "army", "fleet"}
    assert open_variant("invasions-even9").seats == open_variant("invasions9").seats


@pytest.mark.parametrize("players", ["", "9"])
def test_create_recommends_the_even_board(office, players):
    advice = f"SET VARIANT invasions-even{players}"
    reply = office.send(GM, f"create ?rome lamplight invasions{players}")
    assert f"  {advice}" in reply.text.splitlines() and office.reply(reply, advice).accepted
    assert office.show("rome")["variant"] == f"invasions-even{players}"
    assert not office.send(GM, "create ?troy lamplight invasions-even").says("SET VARIANT")


def test_an_operators_own_invasions_board_gets_no_advice(tmp_path):
    save(tmp_path / "invasions.json", {"based_on": "invasions", "note": None})
    assert catalogue(tmp_path).open("invasions")[1].advice() == {}
