"""Sections 5 to 9 of the rules: moving, fighting, regrouping, the end of a turn and the order of the dice."""

import pytest

from judge.core.dice import SeededDice
from tests.games.usa.helpers import (
    BOARD,
    DOCKET,
    RULES,
    advance,
    at,
    board_of,
    broken,
    dealt,
    held,
    play,
    position,
    refusals,
    result,
    said,
    send,
    started,
    units,
)


def test_5_1_a_unit_makes_one_move_within_its_reach_and_takes_nothing_on_the_way():
    state = position("WEST", "W1 [WEST] WEST 1 inf 1 mec")
    assert broken(state, "MOVE 1 inf W1-W2-W3") == broken(state, "MOVE 1 mec W1-W2 | MOVE 1 mec W2-W3") == ["5.1"]
    assert broken(state, "MOVE 1 inf W1-WWA | MOVE 1 mec W1-WWA-SEA") == ["5.3"]


def test_5_2_clear_territory_needs_room_and_foreign_territory_is_shut():
    state = position("WEST", "W2 [WEST] WEST 5 inf | W1 [WEST] WEST 1 hel | LOS [WEST] WEST 1 inf 1 hel | SDG [SOUTH]")
    for orders in ("MOVE 1 hel W1-W2-W3", "MOVE 1 hel W1-W2", "MOVE 1 inf LOS-SDG", "MOVE 1 hel LOS-SDG-PHX"):
        assert broken(state, orders) == ["5.2"]
    assert refusals(send(state, "MOVE 5 inf W2-POR\nMOVE 1 hel W1-POR\nMOVE 1 hel LOS-PHX")) == []


def test_5_3_only_an_arm_blitzes_and_only_through_empty_lowland():
    state = position("WEST", "W2 [WEST] WEST 1 arm | POR [USA] USA 1 mil | W3 [WEST] WEST 1 arm 1 mec")
    assert broken(state, "MOVE 1 arm W2-POR-WWA") == broken(state, "MOVE 1 mec W3-NWC-NEC") == ["5.3"]
    after = play(state, "MOVE 1 arm W3-NWC-NEC")
    assert (at(after, "NWC"), at(after, "NEC")) == ("[WEST]", "[WEST] WEST 1 arm")


def test_5_4_aircraft_overfly_the_enemy_unharmed():
    after = play(position("WEST", "W2 [WEST] WEST 1 hel | POR [USA] USA 5 arm"), "MOVE 1 hel W2-POR-EOR")
    assert board_of(after) == {"W2": "[WEST] WEST 1 hel", "POR": "[USA] USA 5 arm"}


def test_5_5_the_first_step_out_of_a_fight_is_to_clear_ground():
    state = position("WEST", "POR [USA] WEST 1 arm 1 hel; USA 1 inf")
    assert broken(state, "MOVE 1 arm POR-WWA") == broken(state, "MOVE 1 hel POR-WWA-SEA") == ["5.5"]
    step = send(state, "MOVE 1 hel POR-WWA\nMOVE 1 arm POR-W2-W3")  # the hel is routed by W2 and W1
    assert refusals(step) == []


def test_5_6_strikes_need_a_target_and_are_counted():
    state = position("USA", "LOS [WEST] WEST 1 inf | SFO [WEST] WEST 1 inf | SEA [WEST]", strikes=1)
    assert broken(state, "STRIKE SEA") == broken(state, "STRIKE LOS | STRIKE SFO") == ["5.6"]


def test_6_1_land_units_take_empty_territory_without_a_fight():
    state = position("WEST", "WWA [USA] WEST 1 inf | W3 [WEST] WEST 1 hel")
    assert board_of(play(state, "MOVE 1 hel W3-NWC")) == {"WWA": "[WEST] WEST 1 inf", "W3": "[WEST] WEST 1 hel"}


def test_6_2_a_standing_battle_is_fought_without_orders_and_without_fellow_invaders():
    step = result(position("WEST", "SUT [SOUTH] WEST 1 inf; SOUTH 1 bmb; USA 1 inf"), "", "3 4")
    assert at(step.state, "SUT") == "[SOUTH] WEST 1 inf; SOUTH 1 bmb"


def test_6_3_a_strike_fires_first_unmodified_and_draws_no_fire():
    state = position("USA", "SEA [WEST] WEST 1 inf 1 bmb", strikes=1)
    assert at(play(state, "STRIKE SEA", "7"), "SEA") == "[WEST] WEST 1 bmb"
    assert at(play(state, "STRIKE SEA", "8"), "SEA") == "[WEST] WEST 1 inf 1 bmb"


def test_6_4_the_dead_fire_back():
    assert at(play(position("WEST", "WWA [USA] WEST 1 inf; USA 1 inf"), "", "3 3"), "WWA") == "[USA]"


@pytest.mark.parametrize(
    ("code", "attackers", "values"),
    [
        ("WWA", "1 mec 1 arm", "mec 10/3, arm 10/5"),
        ("POR", "1 inf", "inf 10/2"),
        ("EOR", "1 inf", "inf 10/2"),
        ("SEA", "1 inf", "inf 10/1"),
        ("WWA", "1 inf 1 mec", "inf 10/4, mec 10/4"),
        ("WWA", "1 inf 1 mec 1 bmb", "inf 10/4, mec 10/4, bmb 10/8"),
    ],
)
def test_6_5_attack_values(code, attackers, values):
    dice = "10 " * (len(units(attackers)) + 1)
    assert values in said(result(position("WEST", f"{code} [USA] WEST {attackers}; USA 1 inf"), "", dice))


@pytest.mark.parametrize(("code", "value"), [("WWA", 3), ("POR", 4), ("EOR", 4), ("SEA", 5)])
def test_6_6_only_militia_defend_better_in_cover(code, value):
    step = result(position("WEST", f"{code} [USA] WEST 1 arm; USA 1 mil 1 inf"), "", "10 10 10")
    assert f"mil 10/{value}, inf 10/3" in said(step)


def test_6_7_within_a_type_those_that_moved_die_first():
    state = position("WEST", "WWA [USA] WEST 1 inf; USA 1 inf | W1 [WEST] WEST 1 inf")
    after = play(state, "MOVE 1 inf W1-WWA | REGROUP 1 inf WWA-W1", "9 9 1")
    assert board_of(after) == {"WWA": "[USA] USA 1 inf", "W1": "[WEST] WEST 1 inf"}


def test_6_8_one_round_and_only_a_land_unit_takes_control():
    state = position("WEST", "POR [USA] USA 1 inf | W2 [WEST] WEST 1 arm 1 bmb")
    assert at(play(state, "MOVE 1 arm W2-POR", "9 9"), "POR") == "[USA] WEST 1 arm; USA 1 inf"
    assert at(play(state, "MOVE 1 arm W2-POR", "1 9"), "POR") == "[WEST] WEST 1 arm"
    assert at(play(state, "MOVE 1 bmb W2-POR", "1 9"), "POR") == "[USA]"


def test_6_9_a_controller_that_leaves_keeps_control_until_the_enemys_combat():
    after = play(position("USA", "POR [USA] WEST 1 inf; USA 1 inf"), "MOVE 1 inf POR-WWA")
    assert at(after, "POR") == "[USA] WEST 1 inf"
    assert at(play(after), "POR") == "[WEST] WEST 1 inf"


def test_6_10_a_tower_works_until_its_city_falls():
    state = position("WEST", "POR [USA, tower] WEST 1 arm; USA 1 inf")
    assert dealt(play(state, "", "9 9")).position.hand.strikes == 2
    assert dealt(play(state, "", "1 9")).position.hand.strikes == 1


def test_7_1_units_that_did_not_move_regroup_even_after_fighting():
    state = position("WEST", "POR [USA] WEST 1 inf 1 mec; USA 1 inf | W1 [WEST] WEST 1 inf")
    orders = "MOVE 1 inf W1-W2 | REGROUP 1 inf W2-W3 | REGROUP 1 inf POR-W2-W3 | REGROUP 1 mec POR-W2-W3"
    assert board_of(play(state, orders, "9 9 9")) == {
        "POR": "[USA] WEST 1 inf; USA 1 inf",
        "W2": "[WEST] WEST 1 inf",
        "W3": "[WEST] WEST 1 mec",
    }


def test_7_2_a_return_flight_has_its_own_range_and_none_starts_from_a_base():
    state = position("WEST", "W1 [WEST] WEST 2 bmb")
    after = play(
        state,
        "MOVE 1 bmb W1-WWA | MOVE 1 bmb W1-W2 | REGROUP 1 bmb W2-W3 | REGROUP 1 bmb WWA-W6 | REGROUP 1 bmb WWA-W5",
    )
    assert board_of(after) == {"W2": "[WEST] WEST 1 bmb", "W5": "[WEST] WEST 1 bmb"}


def test_7_3_regrouping_aircraft_cross_foreign_land_to_a_base_that_may_be_contested():
    state = position("WEST", "LOS [WEST] WEST 1 hel | SDG [SOUTH] | PHX [WEST] USA 1 inf")
    assert at(play(state, "REGROUP 1 hel LOS-SDG-PHX"), "PHX") == "[WEST] WEST 1 hel; USA 1 inf"
    assert at(play(state, "REGROUP 1 hel LOS-SDG"), "LOS") == "[WEST] WEST 1 hel"


def test_7_4_the_judge_lands_helicopters_first_and_prefers_a_clear_base():
    state = position("WEST", "POR [USA] WEST 1 hel 1 bmb | W2 [WEST] WEST 4 inf | NWC [WEST] USA 1 inf")
    after = play(state)
    assert (at(after, "W2"), at(after, "NWC")) == ("[WEST] WEST 4 inf 1 hel", "[WEST] WEST 1 bmb; USA 1 inf")


def test_8_1_tokens_come_for_thirteen_cities_and_for_each_liberation():
    assert play(position("USA", held("WEST", BOARD.cities[13:]))).position.tokens == 2
    assert play(position("USA", held("WEST", BOARD.cities[12:]))).position.tokens == 0
    state = position("USA", "LOS [WEST] USA 1 inf | POR [USA] WEST 2 inf | WWA [USA] WEST 1 inf", strikes=2)
    assert play(state, "STRIKE POR WWA", "1 1").position.tokens == 3


def test_8_2_victory_is_tested_only_when_a_usa_turn_ends():
    eighteen = held("WEST", BOARD.cities[:9]) + held("EAST", BOARD.cities[9:18])
    after_east = play(position("EAST", eighteen))
    assert RULES.status(after_east).winners is None
    assert RULES.status(play(after_east)).winners == {"WEST", "SOUTH", "EAST"}
    seventeen = held("WEST", BOARD.cities[:17])
    assert RULES.status(play(position("USA", seventeen, round=11))).winners is None
    assert RULES.status(play(position("USA", seventeen, round=12))).winners == {"USA"}


def test_9_1_setup_movement_and_defaults_throw_nothing():
    state = advance(advance(started()).state).state
    assert play(state, "MOVE 1 arm W1-WWA").position.throws == 0


def test_9_2_cards_are_thrown_for_as_the_usas_turn_opens_and_battles_in_code_order():
    state = position("EAST", "WAS [USA] EAST 1 inf; USA 1 inf | MIA [USA] EAST 1 inf; USA 1 inf", tokens=1)
    dice = SeededDice("seed", "phase")
    RULES.advance(state, dice, DOCKET)
    assert [(throw.sides, throw.purpose[:3]) for throw in dice.throws] == [
        *[(10, "MIA")] * 2,
        *[(10, "WAS")] * 2,
        (12, "a c"),
    ]


def test_9_3_the_strike_then_attackers_then_defenders_by_power_and_type():
    state = position("USA", "PHX [USA] WEST 1 bmb; SOUTH 1 inf 1 arm; USA 1 mil 1 hel", strikes=1)
    story = said(result(state, "STRIKE PHX", "10 1 2 8 9 10"))
    assert (
        "USA (throw 1): 0 hits strike 10/7 Attack: city -1, combined arms +1. "
        "USA (throws 2-3): 2 hits mil 1/5*, hel 2/5* "
        "WEST (throw 4): 0 hits bmb 8/7 SOUTH (throws 5-6): 0 hits inf 9/3, arm 10/5"
    ) in story
