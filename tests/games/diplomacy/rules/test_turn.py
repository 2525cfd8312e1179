"""Retreats, the standard winter, and the order of phases."""

import dataclasses

import pytest

from judge.core.errors import JudgeError
from judge.games.diplomacy.definition import WINTERS
from judge.games.diplomacy.rules import builds, turn, winter
from judge.games.diplomacy.rules.calendar import read_phase
from judge.games.diplomacy.rules.results import Change
from tests.games.diplomacy.helpers import Game, battle


@pytest.fixture
def retreating():
    return battle(
        FRANCE="A PAR - BUR; A MAR S A PAR - BUR; F NTH - HOL; A BEL S F NTH - HOL", GERMANY="A BUR H; A HOL H"
    )


def test_retreats_to_one_province_destroy_both(retreating):
    retreating.play(GERMANY="A BUR R RUH; A HOL R RUH")
    assert (retreating.units("GERMANY"), retreating.why("BUR")) == ("", "RETREAT_CLASH HOL")


def test_move_is_read_as_a_retreat_and_silence_disbands(retreating):
    assert turn.acting(retreating.variant, retreating.position) == {"GERMANY"}
    retreating.play(GERMANY="A BUR - MUN")
    assert (retreating.units("GERMANY"), retreating.result("HOL").given) == ("A MUN", False)


@pytest.mark.parametrize(
    ("power", "order", "cause"),
    [
        ("GERMANY", "A BUR R PAR", "its attacker came from there"),
        ("GERMANY", "A BUR R MAR", "occupied. It can retreat to Gascony, Munich, Picardy or Ruhr."),
        ("GERMANY", "A BUR R BER", "could not move in one step"),
        ("GERMANY", "A BUR H", "can only retreat or disband"),
        ("GERMANY", "A HOL - KIE VIA", "cannot be convoyed"),
        ("FRANCE", "A BUR R GAS", "No French unit has to retreat from Burgundy"),
    ],
)
def test_illegal_retreat_is_refused_with_its_cause(retreating, power, order, cause):
    assert cause in retreating.refusal(power, order)


def test_phases_with_nothing_to_do_are_passed_over():
    game = Game("standard")
    assert [str(game.play().position.phase) for _ in range(2)] == ["F1901M", "S1902M"]


def test_centres_change_hands_in_autumn_only():
    game = Game("standard").play(FRANCE="A MAR - SPA")
    assert "SPA" not in game.position.owners
    game.play()
    assert (game.position.owners["SPA"], str(game.position.phase)) == ("FRANCE", "W1901A")
    assert turn.acting(game.variant, game.position) == {"FRANCE"}


def russia(units="", centers="MOS SEV STP WAR SWE"):
    return Game("standard", "W1901A", {"RUSSIA": units}, {"RUSSIA": centers})


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("A SWE B", "not one of the Russian home centres"),
        ("A BER B", "not in Russian hands"),
        ("A UKR B", "not a supply centre"),
        ("A WAR B", "an army stands there"),
        ("F MOS B", "inland"),
        ("F STP B", "north coast or south coast"),
        ("A WAR D", "No removal is due"),
        ("A WAR - GAL", "It is winter"),
        ("BSC MOS", "no such order"),
    ],
)
def test_illegal_adjustment_is_refused_with_its_cause(order, cause):
    assert cause in russia("A WAR").refusal("RUSSIA", order)


def test_first_valid_builds_count_and_a_waive_uses_one():
    game = russia("A UKR, A GAL")
    orders = "A SWE B; F STP/NC B; A STP B; WAIVE; A MOS B; A WAR B"
    plan = winter.plan(game.variant, game.position, "RUSSIA", game.orders(orders))
    assert [str(order) for order, _ in plan.skipped] == ["A SWE B", "A STP B", "A WAR B"]
    assert game.play(RUSSIA=orders).units("RUSSIA") == "A GAL, A MOS, F STP/NC, A UKR"


def test_missing_removals_go_by_distance_then_fleets_then_full_name():
    game = russia("A BER, A LVN, A UKR, F BOT, F FIN, A MOS", "MOS STP")
    removable = builds.allowance(game.variant, game.position, "RUSSIA").removable
    assert [unit.province for unit in removable] == ["BER", "FIN", "BOT", "LVN", "UKR", "MOS"]
    assert game.play(RUSSIA="A MOS D").units("RUSSIA") == "A LVN, A UKR"


def test_power_that_loses_every_unit_has_nothing_to_decide():
    game = Game("standard", "W1901A", {"RUSSIA": "A UKR"}, {"TURKEY": "SEV"})
    assert turn.acting(game.variant, game.position) == set()
    assert game.play().position.alive() == {"TURKEY"}


def test_variant_may_allow_builds_in_any_owned_centre():
    game = russia()
    game.variant = dataclasses.replace(game.variant, winter=WINTERS["anywhere"])
    assert game.play(RUSSIA="F SWE B").units("RUSSIA") == "F SWE"


def test_eighteen_centres_win_and_end_the_game():
    centers = "ANK BEL BER BRE BUD BUL CON DEN EDI GRE HOL KIE LON LVP MAR MOS MUN"
    game = Game("standard", "F1901M", {"FRANCE": "A GAS"}, {"FRANCE": centers}).play(FRANCE="A GAS - SPA")
    assert (game.position.winner, game.turn.events[-1].change) == ("FRANCE", Change.VICTORY)
    with pytest.raises(JudgeError, match="over"):
        game.play()


@pytest.mark.parametrize("text", ["W1901A", "F1901B", "w1901a"])
def test_winter_has_the_spellings_of_both_old_judges(text):
    assert str(read_phase(text)) == "W1901A"
