"""The strong player: what it does in set positions, and whole seeded games."""

from dataclasses import replace
from itertools import takewhile
from random import Random

import pytest

from judge.core.play import Level
from judge.games.usa.bot.battles import Battles
from judge.games.usa.rules import checks, combat, movement, odds, sequence
from judge.games.usa.rules.orders import Regroup
from judge.games.usa.rules.position import Side
from judge.games.usa.rules.standing_orders import Standing
from tests.games.usa.helpers import BOARD, RULES, filed, held, position, result, started, units
from tests.games.usa.matches import LASER, last_position, states

SEEDS = range(3)


def lines(state, seed=0):
    return RULES.play(state, frozenset([state.position.mover]), Random(seed), Level.STRONG)


def orders(state, seed=0):
    return filed(state, lines(state, seed)).blocks[state.open_slots()[0]].orders


def before_the_dice(state, seed=0):
    turn = state.turn(BOARD, state.position.mover)
    sequence.prepare(turn, orders(state, seed))
    return turn


def chance_to_take(turn, code):
    battle = odds.engagement_at(turn, code, Standing())
    return sum(chance for ending, chance in odds.endings(turn, battle).items() if odds.is_taken(battle, ending))


def no_pools(mover, text, *options, **more):
    return position(mover, text, *options, pools={}, **more)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_leaves_more_than_one_unit_in_a_city_that_a_laser_and_a_militia_could_take(seed):
    state = no_pools("WEST", "SEA [WEST] WEST 5 inf | POR [WEST] WEST 3 inf | MSP [USA, tower] | CHI [USA, tower]")
    turn = before_the_dice(state, seed)
    assert min(len(turn.own("SEA")), len(turn.own("POR"))) >= 2
    assert combat.undefended(turn)  # and the rest march on


@pytest.mark.parametrize("seed", SEEDS)
def test_it_takes_one_city_with_good_odds_and_does_not_split_its_force_between_two(seed):
    state = no_pools("SOUTH", "S1 [SOUTH] SOUTH 2 inf 2 arm 1 bmb | SDG [USA] USA 2 inf | PHX [USA] USA 2 inf")
    turn = before_the_dice(state, seed)
    [city] = combat.battlefields(turn)
    assert chance_to_take(turn, city) > 0.6


def test_it_does_not_throw_infantry_at_a_stack_of_armor():
    state = no_pools("EAST", "E1 [EAST] EAST 2 inf | WAS [USA] USA 5 arm")
    assert combat.battlefields(before_the_dice(state)) == []


def test_it_buys_for_the_zone_from_which_a_tower_can_be_taken_at_once():
    elsewhere = held("SOUTH", ["POR", "LOS", "SEA", "SDG"], "3 inf")
    state = position("WEST", f"{elsewhere}SFO [USA, tower] USA 2 inf", "pu buying west", banks={"WEST": 30})
    turn = before_the_dice(state)
    assert turn.position.banks["WEST"] < 3
    assert chance_to_take(turn, "SFO") > 0.6


def test_no_aircraft_attacks_where_it_could_not_fly_home():
    full = "W5 [WEST] WEST 5 inf | SFO [USA] USA 5 arm | W6 [WEST] WEST 5 hel | SDG [USA] USA 1 bmb"
    state = no_pools("WEST", full)
    won = checks.all_won(before_the_dice(state))
    for order in orders(state):
        if isinstance(order, Regroup):
            assert movement.regroup(won, order) is None
    movement.land_aircraft(won)
    assert won.position.forces("WEST") == state.position.forces("WEST")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_usa_places_in_an_empty_city_and_strikes_the_lone_garrison_that_it_attacks(seed):
    text = "DAL [SOUTH] SOUTH 1 inf | MEM [SOUTH] | SEN [SOUTH] SOUTH 5 inf"
    turn = before_the_dice(no_pools("USA", text, hand="4 mil", strikes=1), seed)
    assert "MEM" in combat.undefended(turn)
    assert turn.strikes == {"DAL"}
    assert chance_to_take(turn, "DAL") > 0.8


def test_the_usa_stakes_everything_on_a_city_when_it_would_otherwise_lose():
    lost = [city for city in BOARD.cities if city not in ("CHI", "MKE", "IND")]

    def attack(cities):
        text = held("EAST", cities, "5 arm") + "IND [EAST] EAST 3 arm | CHI [USA] USA 3 arm"
        return len(before_the_dice(no_pools("USA", text)).own("IND"))

    assert (attack(lost[:17]), attack(lost[:2])) == (3, 0)


def test_its_orders_follow_from_the_seed_and_not_from_anyones_secrets():
    state = position("WEST", "W2 [WEST] WEST 3 inf 2 arm | POR [USA] USA 1 inf 1 bmb | LOS [USA] USA 2 inf")
    secrets = filed(state, "STANDING USA\nLOSSES DEFEND bmb\nTURN USA 2\nAUTO PLACE\nGO", "USA")
    assert secrets != state
    assert lines(state, 5) == lines(secrets, 5) == lines(RULES.load(RULES.dump(state)), 5)


def test_it_finishes_a_turn_that_a_person_split():
    state = result(position("WEST", "W2 [WEST] WEST 1 inf 1 hel"), "MOVE 1 hel W2-POR | SPLIT").state
    assert RULES.status(filed(state, lines(state))).waiting == set()


@pytest.mark.parametrize("power", ["USA", "WEST"])
def test_it_sets_up_everything_and_spends_its_bid(power):
    state = started(f"bid {power} 13")
    state = replace(state, position=replace(state.position, mover=power))
    turn = before_the_dice(state)
    assert (len(turn.position.forces(power)), turn.bid_left) == (len(BOARD.armies[power].start) + 3, 0)


@pytest.mark.parametrize("options", [(), ("low luck",), ("rounds 3",), ("data values", "ai bonus attack 2")])
def test_its_odds_are_the_judges(options):
    state = position("USA", "DEN [WEST] WEST 2 inf 1 arm; USA 2 mil 1 arm 1 hel", *options, strikes=1)
    turn = RULES.seat_computers(state, frozenset(["USA"])).turn(BOARD, "USA")
    turn.strikes.add("DEN")
    endings = Battles(turn).endings("DEN", units("2 mil 1 arm 1 hel"), strike=True)
    taken = sum(each.chance for each in endings if each.survivors and not each.foes_left)
    assert taken == pytest.approx(chance_to_take(turn, "DEN"), abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        ("northern", "forward zones", "pu buying east", "bid usa 20", "bid north 9", "keep credits", "data values"),
        ("players 2", "low luck", "rounds -1", "transport", "extra token", "free cards"),
    ],
    ids=lambda options: options[0],
)
def test_no_line_is_refused_under_the_options(options):
    *_, last = takewhile(lambda state: state.position.round <= 3, states(Level.STRONG, Level.STRONG, 1, *options))
    assert (last.position.round, last.position.mover) == (3, "USA")
    assert last.position.invader_cities(BOARD) > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("invaders", "usa", "victor"),
    [
        (Level.SIMPLE, LASER, Side.USA),
        (Level.STRONG, LASER, Side.INVADERS),
        (Level.STRONG, Level.SIMPLE, Side.INVADERS),
        (Level.SIMPLE, Level.STRONG, Side.USA),
    ],
)
def test_the_better_player_wins_a_seeded_game(invaders, usa, victor):
    assert last_position(invaders, usa, seed=1).victor is victor
