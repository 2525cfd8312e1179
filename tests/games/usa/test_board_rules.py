"""Sections 1 to 4 of the rules: the board, the setup, the sequence and reinforcements."""

from judge.core.dice import SeededDice
from tests.games.usa.helpers import (
    BOARD,
    DOCKET,
    RULES,
    at,
    board_of,
    broken,
    dealt,
    held,
    play,
    position,
    refusals,
    send,
    started,
    units,
)


def test_1_1_invaders_never_fight_each_other_or_share_units():
    state = position("WEST", "PHX [USA] WEST 1 inf; SOUTH 1 arm")
    assert at(play(state), "PHX") == "[WEST] WEST 1 inf; SOUTH 1 arm"
    assert broken(state, "MOVE 1 arm PHX-NAZ") == ["5.1"]


def test_1_2_zones_are_closed_to_everyone_but_their_owner():
    control = started().position.control
    assert (list(control.values()).count("USA"), len(BOARD.cities), len(control)) == (96, 30, 120)
    assert {len(BOARD.zones[power]) for power in ("WEST", "SOUTH", "EAST", "NORTH")} == {6}
    state = position("USA", "SEA [USA] USA 1 inf 1 bmb | W1 [WEST] WEST 1 inf", hand="1 mil")
    for orders in ("MOVE 1 inf SEA-N1", "MOVE 1 bmb SEA-W1", "MOVE 1 bmb SEA-N1-NID", "PLACE 1 mil W2"):
        assert broken(state, orders) == ["1.2"]


def test_1_3_unit_values():
    values = {code: (kind.attack, kind.defence, kind.combat_move, kind.branch) for code, kind in BOARD.kinds.items()}
    assert values == {
        "mil": (5, 3, 1, "foot"),
        "inf": (3, 3, 1, "foot"),
        "mec": (3, 3, 2, "mobile"),
        "arm": (5, 5, 2, "mobile"),
        "hel": (5, 5, 3, "air"),
        "bmb": (7, 7, 4, "air"),
    }


def test_1_4_clear_foreign_and_contested():
    state = position("WEST", "LOS [WEST] | SFO [WEST] WEST 1 inf; USA 1 inf | SDG [SOUTH] WEST 1 inf; SOUTH 1 inf")
    turn, codes = state.turn(BOARD, "WEST"), ("LOS", "SFO", "SDG", "PHX")
    assert list(filter(turn.is_clear, codes)) == ["LOS"]
    assert list(filter(turn.is_foreign, codes)) == ["SDG"]
    assert list(filter(state.position.is_contested, codes)) == ["SFO"]


def test_1_5_room_counts_the_owners_units_and_militia_apart():
    state = position("USA", "CHI [USA] USA 2 mil 2 inf | MKE [USA] USA 1 mil 2 inf")
    assert broken(state, "MOVE 1 mil MKE-CHI") == broken(state, "MOVE 2 inf MKE-CHI") == ["5.2"]
    assert at(play(state, "MOVE 1 inf MKE-CHI"), "CHI") == "[USA] USA 2 mil 3 inf"


def test_1_6_distance_leaves_out_zones_that_are_not_in_play():
    assert BOARD.distances(["MSP"], ["NORTH"])["CVT"] == 3
    assert BOARD.distances(["MSP"], ["WEST"])["CVT"] == 7
    assert list(BOARD.territories) == sorted(BOARD.territories)


def test_2_1_the_usa_puts_exactly_two_units_in_every_city_and_a_tower_in_one():
    state = started()
    for orders in ("", "PLACE 3 inf CHI | AUTO PLACE", "PLACE 1 inf CIA | AUTO PLACE", "TOWER CHI | TOWER DET"):
        assert broken(state, orders) == ["2.1"]
    after = play(state, "TOWER CHI | PLACE 2 bmb CHI | PLACE 1 bmb POR | AUTO PLACE").position
    assert {code: len(units) for code, units in after.units.items()} == dict.fromkeys(BOARD.cities, 2)
    assert (after.forces("USA"), after.towers) == (units("24 inf 9 mec 12 arm 9 hel 6 bmb"), {"CHI"})


def test_2_2_an_invader_sets_up_in_its_zones_and_loses_what_it_leaves_out():
    state = play(started(), "AUTO PLACE")
    for orders in ("PLACE 6 inf W1", "PLACE 3 bmb W1", "PLACE 1 inf WWA", "MOVE 1 inf W1-WWA"):
        assert broken(state, orders) == ["2.2"]
    after = play(state, "PLACE 5 inf W1 | FORFEIT").position
    assert (after.forces("WEST"), after.pools["WEST"]) == (units("5 inf"), units("16 inf 6 mec 8 arm 6 hel 4 bmb"))
    assert after.forces("SOUTH") == units("8 inf 3 mec 4 arm 3 hel 2 bmb")


def test_2_3_the_usa_starts_with_two_tokens():
    assert started().position.tokens == 2


def test_3_1_silent_players_take_twelve_rounds_in_turn_order():
    state, phases = started(), []
    while (status := RULES.status(state)).winners is None:
        phases.append(status.phase)
        state = RULES.advance(state, SeededDice("seed", status.phase), DOCKET).state
    turns = [f"Round {round}, {power}" for round in range(1, 13) for power in ("West", "South", "East", "USA")]
    assert phases == ["Setup, USA", "Setup, invaders", *turns]
    assert status.phase not in phases


def test_3_2_a_turn_places_then_moves_then_fights_then_regroups():
    orders = "REGROUP 1 mec W2-POR | MOVE 1 arm W2-POR | PLACE 1 mec 1 arm W2"
    assert at(play(position("WEST", "POR [USA] USA 1 inf"), orders, "1 9"), "POR") == "[WEST] WEST 1 mec 1 arm"


def test_4_1_invaders_place_up_to_eight_from_their_pool_in_rounds_2_to_10():
    for round in (1, 11):
        assert broken(position("WEST", round=round), "PLACE 1 inf W1") == ["4.1"]
    for orders in ("PLACE 5 inf W1 | PLACE 4 inf W2", "PLACE 5 bmb W1", "PLACE 1 mil W1", "PLACE 1 inf LOS"):
        assert broken(position("WEST", "LOS [WEST]"), orders) == ["4.1"]
    after = play(position("WEST", round=10), "PLACE 5 inf W1 | PLACE 3 bmb W2")
    assert after.position.pools["WEST"] == units("11 inf 6 mec 8 arm 6 hel 1 bmb")


def test_4_2_a_new_tower_needs_thirteen_cities_and_every_tower_gives_a_strike():
    towers = "ATL [USA, tower] | BOS [USA, tower] |"
    assert dealt(position("USA", towers + held("WEST", BOARD.cities[13:]))).position.hand[2:] == (True, 3)
    assert dealt(position("USA", towers + held("WEST", BOARD.cities[12:]))).position.hand[2:] == (False, 2)


def test_4_3_a_spent_deck_passes_the_token_on_and_with_no_card_left_it_is_lost():
    def deck(*numbers):
        return tuple(name for name, card in BOARD.cards.items() if card.deck in numbers) * 2

    assert dealt(position("USA", tokens=1, drawn=deck(3)), "7", decks="3").position.hand.cards == ("Texas Rangers",)
    after = dealt(position("USA", tokens=2, drawn=deck(1, 2, 3)[:-1]), "1 12").position
    assert (after.hand.cards, after.tokens) == (("Remember the Alamo",), 0)


def test_4_4_a_card_can_be_void_and_credits_stop_at_the_limit():
    assert dealt(position("USA", "BUF [EAST] | CHI [EAST]", tokens=1), "1", decks="3").position.hand.units
    void = dealt(position("USA", "BUF [EAST] | CHI [EAST] | DET [EAST]", tokens=1), "1", decks="3").position
    assert (void.hand.units, void.drawn) == ((), ("Buffalo Mechs",))
    state = position("USA", "KAN [USA] USA 5 bmb", hand="2 bmb")
    assert broken(state, "PLACE 1 bmb CHI | PLACE 1 bmb DET") == broken(state, "PLACE 1 mil CHI") == ["4.4"]


def test_4_5_the_usa_places_one_item_to_a_territory_where_it_rules_or_no_invader_stands():
    state = position(
        "USA",
        "CHI [USA, tower] USA 5 arm | DET [USA] USA 5 arm | LOS [WEST] | SFO [WEST] WEST 1 inf | POR [USA] WEST 1 inf",
        hand="3 inf",
        tower=True,
    )
    for orders in ("PLACE 2 inf KAN", "PLACE 1 inf CHI", "PLACE 1 inf SFO", "TOWER CHI", "TOWER LOS", "TOWER CIA"):
        assert broken(state, orders) == ["4.5"]
    after = play(state, "PLACE 1 inf LOS | PLACE 1 inf POR | TOWER DET", "9 9")
    assert [at(after, code) for code in ("LOS", "POR", "DET")] == [
        "[USA] USA 1 inf",
        "[USA] WEST 1 inf; USA 1 inf",
        "[USA, tower] USA 5 arm",
    ]


def test_4_6_a_cards_effect_covers_every_placement_of_the_turn():
    occupied = "LOS [WEST] WEST 1 inf | SFO [WEST] WEST 1 arm | CTX [SOUTH] SOUTH 1 arm | CAR [SOUTH] SOUTH 1 arm"
    for card, opened in (("Legions of Liberty I", "LOS"), ("Mounted Militia", "CTX"), ("Boston Mountains", "CAR")):
        state = position("USA", occupied, hand="1 bmb", cards=[card])
        assert [code for code in ("LOS", "SFO", "CTX", "CAR") if not refusals(send(state, f"PLACE 1 bmb {code}"))] == [
            opened
        ]
    state = position("USA", occupied, hand="5 inf", cards=["Major Offensive", "Clear Weather"], strikes=1)
    after = play(state, "PLACE 5 inf KAN | STRIKE LOS", "8")
    assert (at(after, "KAN"), at(after, "LOS")) == ("[USA] USA 5 inf", "[WEST]")


def test_4_7_placing_takes_nothing_and_what_is_not_placed_is_lost():
    after = play(position("USA", "WWA [WEST]", hand="2 mil 1 arm", tower=True), "PLACE 1 arm WWA | MOVE 1 arm WWA-SEA")
    assert board_of(after) == {"WWA": "[WEST]", "SEA": "[USA] USA 1 arm"}
    assert after.position.hand == ((), (), False, 0)
