"""Orders sent ahead of their phase."""

import pytest

from judge.games.diplomacy.filing import MOST_KEPT_LINES
from tests.games.diplomacy.text.helpers import Game, flat

ATTACK = "A Bud - Tri\nA Ser S A Bud - Tri"


def besieged(phase="S1903M"):
    return Game(phase=phase, units={"ITALY": "A TRI", "AUSTRIA": "A BUD, A SER, A VEN"})


def test_a_block_is_read_when_its_phase_opens_and_a_full_set_counts_as_having_moved():
    game = Game()
    game.send("FRANCE", "A Par - Bur\nPHASE Fall 1901\nIF French Bur\nA Bur - Bel\nELSE\nA Par - Pic\nENDIF\nrest hold")
    assert game.orders("FRANCE") == ["A PAR - BUR"]
    assert "A Bur - Bel" in game.on_file("FRANCE")
    assert "Bel" not in game.on_file("GERMANY")
    game.advance()
    assert game.orders("FRANCE") == ["A BUR - BEL", "F BRE H", "A MAR H"]
    assert "FRANCE" not in game.status.waiting
    assert "Army Burgundy -> Belgium" in game.notice("FRANCE", "F1901M Pending Orders").text
    assert game.state.kept == ()


def test_a_kept_order_that_has_become_illegal_is_reported():
    game = Game()
    game.advance(FRANCE="PHASE F1901M\nA Bur - Bel")
    text = flat(game.notice("FRANCE", "Pending Orders").text)
    assert "There is no unit in Burgundy" in text
    assert "not complete" in text


def test_names_in_a_block_are_checked_at_once():
    game = Game()
    game.send("FRANCE", "PHASE F1901M\nA Bur - Qqq\nA Mar S\nthanks\nA Mar H // my secret")
    assert len(game.refusals) == 2
    assert [each.lines for each in game.state.kept] == [("A Mar H",)]


@pytest.mark.parametrize("head", ["PHASE F1900M", "PHASE Summer 1901", "Phase S1950M"])
def test_orders_under_a_bad_phase_line_land_in_no_phase(head):
    game = Game()
    game.send("FRANCE", f"{head}\nA Par - Bur")
    assert (game.orders("FRANCE"), game.state.kept, len(game.refusals)) == ([], (), 2)


def test_set_wait_in_a_block_takes_effect_with_it():
    game = Game()
    assert game.send("FRANCE", "IF Bur\nSET WAIT\nENDIF\nPHASE F1901M\nSET WAIT").waits == {}
    assert game.send("ITALY", "IF Mun\nSET NOWAIT").waits == {"ITALY": False}
    game.advance()
    assert game.step.waits == {"FRANCE": True}


def test_clear_drops_only_the_senders_later_orders():
    game = Game()
    game.send("ITALY", "PHASE F1901M\nA Rom H")
    game.send("FRANCE", "A Par - Bur\nPHASE F1901M\nA Mar H")
    game.send("FRANCE", "CLEAR\nPHASE F1901M\nF Bre H")
    assert game.orders("FRANCE") == ["A PAR - BUR"]
    assert [each.lines for each in game.state.kept] == [("A Rom H",), ("F Bre H",)]


def test_a_block_for_a_phase_that_is_skipped_is_dropped():
    game = Game()
    game.advance(FRANCE="PHASE S1901R\nA Par R Gas")
    assert (game.state.kept, len(game.step.notices)) == ((), 1)


def test_a_seat_can_store_only_so_much():
    game = Game()
    game.send("FRANCE", "PHASE F1901M\nA Par H")
    game.send("FRANCE", "A Mar H\nPHASE S1902M\n" + "A Par H\n" * MOST_KEPT_LINES)
    assert (game.orders("FRANCE"), len(game.state.kept)) == (["A MAR H"], 1)
    assert "Not kept" in game.refusals[0]


@pytest.mark.parametrize(
    ("ranked", "order"),
    [
        ("A Tri R Ven, Alb, Tyr", "A TRI R ALB"),
        ("Retreat A Tri: Tyrolia or Albania", "A TRI R TYR"),
        ("A Tri retreats to Ven, disband", "A TRI D"),
        ("A Tri R Tyr\nA Tri R Alb", "A TRI R ALB"),
        ("Retreats: A Tri - Alb", "A TRI R ALB"),
        ("Retreats\nA Tri - Ven, Tyr", "A TRI R TYR"),
        ("PHASE S1903R\nA Tri - Ven, Vie", "A TRI R VIE"),
    ],
)
def test_the_first_open_retreat_of_a_ranked_list_is_taken(ranked, order):
    game = besieged()
    game.advance(ITALY=f"A Tri H\n{ranked}", AUSTRIA=ATTACK)
    assert (game.orders("ITALY"), game.status.waiting) == ([order], set())


def test_with_no_ranked_retreat_open_the_player_is_asked():
    game = besieged()
    game.advance(ITALY="A Tri R Ven", AUSTRIA=ATTACK)
    assert game.status.waiting == {"ITALY"}


def test_a_ranked_retreat_out_of_reach_is_refused_at_once():
    game = besieged()
    game.send("ITALY", "A Tri R Alb, Rom")
    assert (game.refusals, game.state.kept) == (["Rome is out of this unit's reach."], ())


def test_ranked_builds_and_removals_serve_whichever_winter_comes():
    game = Game(phase="F1901M")
    game.send("FRANCE", "Build A Bre")
    game.advance(FRANCE="A Mar - Spa\nA Par - Bur\nBuild F Bre, F Mar, A Par\nRemove A Bur")
    assert (game.orders("FRANCE"), game.status.waiting) == (["F MAR B"], set())


def test_ranked_bscs_are_sent_with_the_autumns_moves():
    game = Game("invasions9", "F460M")
    game.send("FRANKS SLAVIANS", "A Bel - Lut\nFranks:\nBSC Armorica, Lutetia\nBuild A Bel")
    game.advance()
    assert game.orders("FRANKS") == ["A BEL B", "BSC LUT"]
    assert "FRANKS" not in game.status.waiting


def test_a_build_in_spring_is_taken_for_a_late_one():
    game = Game()
    game.send("FRANCE", "Build A Par")
    assert "PHASE W1901A" in game.refusals[0]
    assert game.state.kept == ()


def test_a_seat_of_two_powers_gets_one_notice_and_its_later_mail_stands():
    game = Game("invasions9", "F460M", {"FRANKS": "A LUT", "SLAVIANS": "A POM"})
    game.send("FRANKS SLAVIANS", "Phase Winter 460\nBuild A Bel\nBuild A Pol")
    game.send("FRANKS SLAVIANS", "Build F Bel")
    game.advance()
    assert (game.orders("FRANKS"), game.orders("SLAVIANS")) == (["F BEL B"], ["A POL B"])
    assert sum("Pending Orders" in each.subject for each in game.step.notices) == 1


def test_a_ranked_centre_goes_to_the_power_that_could_take_it():
    game = Game("invasions9", "F460M")
    game.send("FRANKS SLAVIANS", "BSC Lutetia, Pomerania")
    assert {(min(each.roles), *each.lines) for each in game.state.kept} == {
        ("FRANKS", "BSC LUT"),
        ("SLAVIANS", "BSC POM"),
    }
