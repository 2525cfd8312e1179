"""Section 10 of the rules, and how the master sets it."""

import pytest

from judge.core.dice import SeededDice
from judge.games.usa.rules.position import Hand
from tests.games.usa.helpers import (
    BOARD,
    DOCKET,
    RULES,
    at,
    board_of,
    broken,
    dealt,
    forming,
    held,
    lines,
    play,
    position,
    refusals,
    result,
    said,
    send,
    started,
    units,
)


def test_10_1_a_bid_buys_extra_units_at_setup():
    state = started("bid usa 15", "bid west 12")
    for orders in ("BID 1 bmb 1 arm CIA", "BID 2 inf CIA", "BID 1 mil CIA", "BID 1 inf W1"):
        assert broken(state, f"{orders} | AUTO PLACE") == ["10.1"]
    state = play(state, "BID 1 bmb CHI | BID 1 inf CIA | AUTO PLACE")
    assert (len(state.position.at("CHI")), state.position.forces("USA").count("bmb")) == (3, 7)
    assert broken(state, "PLACE 5 inf W1 | BID 1 inf W1") == ["10.1"]
    assert "(rule 10.1)" in refusals(send(state, "TURN EAST 0\nBID 1 inf E1", "EAST"))[0]
    after = play(state, "BID 3 mec W1 | AUTO PLACE").position
    assert (len(after.forces("WEST")), len(after.pools["WEST"])) == (23, 40)


def test_10_2_low_luck_throws_only_for_a_remainder_and_leaves_strikes_alone():
    state = position("USA", "SUT [USA] WEST 1 inf 1 arm; SOUTH 1 inf 1 arm; USA 2 arm", "low luck", strikes=1)
    step = result(state, "STRIKE SUT", "8 7")
    assert (
        "strike 8/7 Attack: no modifiers. USA: 1 hit total 10, so 1 sure "
        "WEST+SOUTH (throw 2): 1 hit total 16, so 1 sure, rest 7/6" in said(step)
    )
    assert at(step.state, "SUT") == "[USA] WEST 1 arm; SOUTH 1 inf 1 arm; USA 1 arm"
    assert "Taken: 50%." in said(send(state, "ODDS 3 arm VS 2 inf"))


def test_10_3_battles_last_the_set_rounds_and_a_retreat_leaves_aircraft_to_fly_home():
    state = position("WEST", "W2 [WEST] WEST 5 inf | W1 [WEST] WEST 1 arm 1 hel | POR [USA] USA 1 inf", "rounds 3")
    assert at(play(state, "MOVE 1 inf W2-POR", "9 9 " * 3), "POR") == "[USA] WEST 1 inf; USA 1 inf"
    orders = "MOVE 1 inf W2-POR | MOVE 1 arm W1-WWA-POR | MOVE 1 hel W1-POR | REGROUP 1 arm WWA-W1 | RETREAT AFTER 1"
    assert at(play(state, orders, "9 9 9 9"), "W2") == "[WEST] WEST 5 inf 1 arm"
    after = play(state, f"{orders} TO WWA", "9 9 9 9")
    assert (at(after, "WWA"), at(after, "W2")) == ("[WEST] WEST 1 inf 1 arm", "[WEST] WEST 4 inf 1 hel")


def test_land_units_with_no_way_back_fight_on():
    state = position("WEST", "POR [USA] WEST 1 inf; USA 1 inf", "rounds -1")
    assert at(play(state, "RETREAT AFTER 1", "9 9 9 9 1 9"), "POR") == "[WEST] WEST 1 inf"


def test_10_4_a_mec_or_hel_carries_one_foot_unit():
    start = "W3 [WEST] WEST 2 inf 1 mec 1 arm 1 hel | W1 [WEST] WEST 4 inf"
    assert broken(position("WEST", start), "MOVE 1 hel W3-WNV CARRY 1 inf") == ["10.4"]
    state = position("WEST", start, "transport")
    for orders in (
        "1 hel W3-WNV CARRY 2 inf",
        "1 arm W3-W4 CARRY 1 inf",
        "1 hel W3-W4 CARRY 1 arm",
        "1 mec W3-W2-W1 CARRY 1 inf",
    ):
        assert broken(state, f"MOVE {orders}") == ["10.4"]
    after = play(state, "MOVE 1 hel W3-WNV CARRY 1 inf | REGROUP 1 mec W3-W4-W5 CARRY 1 inf")
    assert (at(after, "WNV"), at(after, "W5")) == ("[WEST] WEST 1 inf", "[WEST] WEST 1 inf 1 mec")


def test_a_return_flight_carries_nobody():
    state = position("WEST", "NWC [USA] WEST 1 inf | W3 [WEST] WEST 1 hel", "transport")
    after = play(state, "MOVE 1 hel W3-NWC | REGROUP 1 hel NWC-W4 CARRY 1 inf")
    assert board_of(after) == {"NWC": "[WEST] WEST 1 inf", "W4": "[WEST] WEST 1 hel"}


def test_10_5_no_reinforcements_and_no_lasers():
    assert started("no reinforcements").position.tokens == 0
    assert broken(position("WEST", "", "no reinforcements", "pu buying west"), "PLACE 1 inf W1") == ["10.5"]
    usa = dealt(position("USA", "", "no reinforcements"))
    assert (usa.position.hand.tower, play(usa).position.tokens) == (True, 0)
    assert play(started("no lasers"), "AUTO PLACE").position.towers == set()
    usa = dealt(position("USA", "LOS [WEST] WEST 1 inf", "no lasers"))
    assert broken(usa, "TOWER CHI | STRIKE LOS") == ["10.5", "10.5"]


def test_10_6_extra_token_keep_credits_and_free_cards():
    assert started("extra token").position.tokens == play(position("USA", "", "extra token")).position.tokens == 3
    kept = play(position("USA", "", "keep credits", hand="2 mil 2 arm", tower=True), "PLACE 1 arm CHI")
    assert kept.position.hand == Hand(units=("arm",))
    assert dealt(kept, "12 5").position.hand.units == units("6 mil 3 inf 1 arm")
    state = position("USA", "KAN [USA] USA 6 bmb", "free cards", hand="1 bmb")
    assert at(play(state, "PLACE 1 bmb CHI"), "CHI") == "[USA] USA 1 bmb"


def test_10_7_northern_adds_a_fourth_invader_with_smaller_starts_and_larger_waves():
    state = play(started("northern"), "AUTO PLACE")
    fifteen = "PLACE 5 inf W1 | PLACE 3 inf 2 bmb W2 | PLACE 4 arm 1 hel W3"
    assert broken(state, f"{fifteen} | PLACE 1 mec W4") == ["10.7"]
    after = play(state, fifteen).position
    assert after.pools["WEST"] == units("16 inf 9 mec 8 arm 8 hel 4 bmb")
    assert after.forces("NORTH") == units("7 inf 2 mec 3 arm 2 hel 1 bmb")
    north = play(position("EAST", "", "northern"))
    assert len(play(north, "AUTO PLACE").position.forces("NORTH")) == 9


def test_10_8_a_truck_opens_the_forward_city_until_it_is_lost():
    assert play(position("WEST", "SEA [WEST]", "forward zones", round=1)).position.trucks == set()
    assert play(position("WEST", "SEA [WEST]")).position.trucks == set()
    assert at(play(position("WEST", "SEA [WEST]", "forward zones")), "SEA") == "[WEST, truck]"
    state = position("WEST", "SEA [WEST, truck]", "forward zones")
    assert at(play(state, "PLACE 2 arm SEA"), "SEA") == "[WEST, truck] WEST 2 arm"
    assert at(play(position("USA", "SEA [WEST, truck] USA 1 mil", "forward zones")), "SEA") == "[USA] USA 1 mil"
    assert (
        at(dealt(position("USA", "SEA [WEST, truck]", "forward zones", tokens=1), "12", decks="2"), "SEA") == "[WEST]"
    )


def test_10_9_a_buyer_banks_its_uncontested_income_and_spends_it_within_the_limits():
    lands = "LOS [WEST] | CCA [WEST] | SFO [WEST] WEST 1 mec; USA 1 inf | W6 [WEST] WEST 5 bmb"
    assert "WEST" not in started("pu buying west").position.pools
    state = position("WEST", lands, "pu buying west", banks={"WEST": 31})
    assert broken(state, "PLACE 4 hel W1") == ["10.9"]
    assert broken(state, "PLACE 2 bmb W1") == ["4.4"]
    assert play(state, "PLACE 5 inf W1 | PLACE 5 inf W2", "9 9").position.banks == {"WEST": 1 + 6 + 2}


def test_10_10_after_a_usa_win_play_goes_on_until_it_holds_every_city():
    state = play(position("USA", "LOS [WEST]", "play on", round=12))
    assert (RULES.status(state).winners, RULES.outcomes(state), state.position.tokens) == (None, ["USA wins"], 0)
    usa = dealt(state)
    assert broken(usa, "PLACE 2 bmb CHI") == ["4.5"]
    assert RULES.status(play(usa, "PLACE 1 arm LOS")).winners == {"USA"}


def test_after_an_invader_win_they_fight_each_other_for_thirteen_cities():
    others = [city for city in BOARD.cities if city not in ("LOS", "SDG")]
    lands = held("WEST", others[:11]) + held("EAST", others[11:17]) + "LOS [WEST] WEST 1 arm | SDG [SOUTH] SOUTH 1 inf"
    state = play(position("USA", lands, "play on", "no reinforcements", round=11))
    assert (RULES.status(state).winners, state.position.banks["WEST"]) == (None, 72)
    state = play(play(play(state, "PLACE 5 bmb W1 | MOVE 1 arm LOS-SDG", "1 9")))
    assert RULES.status(state).winners is None
    state = play(state)
    assert RULES.status(state).winners == {"WEST", "SOUTH", "EAST"}
    assert RULES.outcomes(state) == ["Invaders win", "West is champion"]


def test_10_11_data_values_takes_the_other_side_of_six_points():
    def data(mover, text="", **fields):
        return position(mover, text, "data values", **fields)

    assert broken(data("WEST", round=10), "PLACE 1 inf W1") == ["4.1"]
    assert not dealt(data("USA", round=1)).position.hand.tower
    assert "mil 9/3, inf 9/3" in said(result(data("USA", "SUT [USA] WEST 1 inf; USA 1 mil 1 inf"), "", "9 9 9"))
    assert "mil 9/5" in said(result(data("USA", "EOR [USA] WEST 1 inf; USA 1 mil"), "", "9 9"))
    assert broken(data("USA", "LOS [WEST]", hand="1 mil"), "PLACE 1 mil LOS") == ["10.11"]
    far_home = play(data("WEST", "W2 [WEST] WEST 1 hel"), "MOVE 1 hel W2-POR | REGROUP 1 hel POR-W6")
    assert at(far_home, "W6") == "[WEST] WEST 1 hel"


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("low luck", "low-luck"),
        ("LOW-LUCK", "low-luck"),
        ("LowLuck on", "low-luck"),
        ("low_luck = true", "low-luck"),
        ("low luck | no low luck", ""),
        ("low luck | nolowluck", ""),
        ("low luck | low luck off", ""),
        ("no lasers", "no-lasers"),
        ("no-lasers | lasers", ""),
        ("nolasers | no no-lasers", ""),
        ("no-reinforcements | no-reinforcements off", ""),
        ("lasers off | no reinforcement", "no-reinforcements, no-lasers"),
        ("play on", "play-on"),
        ("play-on | play on off", ""),
        ("apocalypse", "northern"),
        ("bid west 12 | 5 bid Americans | south bid 3 PUs", "bid WEST 12, bid SOUTH 3, bid USA 5"),
        ("bid west 12 | bid east 4 | no bid west", "bid EAST 4"),
        ("bid-west-12", "bid WEST 12"),
        ("bid north 6 | pu-buying northern | northern", "bid NORTH 6, northern, pu-buying NORTH"),
        ("battle rounds 3", "rounds 3"),
        ("rounds -1", "rounds -1"),
        ("rounds −1", "rounds -1"),
        ("rounds no limit", "rounds -1"),
        ("pu buying west, east", "pu-buying WEST, pu-buying EAST"),
        ("pu buying all | no pu buying south", "pu-buying WEST, pu-buying EAST"),
        ("players 5", "northern"),
    ],
)
def test_options_in_any_spelling_and_order(typed, options):
    assert ", ".join(forming(*typed.split(" | ")).options.spelled()) == options


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("low luk", "Did you mean LOW LUCK?"),
        ("centers 12", "no such option"),
        ("", "no such option"),
        ("bid 12", "SET BID WEST 12"),
        ("bid west -3", "SET BID WEST 12"),
        ("bid west 1.5", "'1.5'"),
        ("rounds 0", "SET ROUNDS 3"),
        ("players 6", "2 to 5"),
        ("pu buying usa", "invaders"),
        ("low luck transport", "one option to a line"),
    ],
)
def test_a_bad_setting_is_refused_with_advice(typed, advice):
    step = RULES.govern(RULES.new(), lines([f"SET {typed}"]))
    assert (step.state, step.notices) == (RULES.new(), ())
    assert advice in refusals(step)[0]


def test_options_are_announced_and_fixed_at_the_start():
    assert "Options: low-luck." in said(RULES.govern(RULES.new(), lines("SET LOW LUCK")))
    assert "fixed" in refusals(RULES.govern(started(), lines("SET LOW LUCK")))[0]


def test_10_12_the_ai_bonus_goes_to_computer_seats_only_and_is_bound_into_the_throws():
    people = position("WEST", "POR [USA] WEST 1 inf; USA 1 inf", "AI Bonus Attack 2", "ai bonus defense 1")
    assert people.options.spelled() == ["ai-bonus attack 2", "ai-bonus defense 1"]
    contexts = set()
    for computers, attack, defence in (((), 2, 3), (("WEST",), 4, 3), (("USA",), 2, 4)):
        state, dice = RULES.seat_computers(people, frozenset(computers)), SeededDice("seed", "phase")
        step = RULES.advance(RULES.load(RULES.dump(state)), dice, DOCKET)
        assert [throw.purpose[-1] for throw in dice.throws] == [str(attack), str(defence)]
        assert ("AI bonus" in said(step)) == bool(computers)
        contexts.add(dice.throws[0].context)
    assert len(contexts) == 3
    assert "0 to 2" in refusals(RULES.govern(RULES.new(), lines("SET AI BONUS ATTACK 3")))[0]
