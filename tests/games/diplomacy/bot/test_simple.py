from random import Random

import pytest

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.bot import simple
from judge.games.diplomacy.rules import legality, winter
from judge.games.diplomacy.rules.orders import Convoy, Move, Support
from judge.games.diplomacy.rules.results import Change
from tests.games.diplomacy.helpers import scripted_game

GAMES = [("standard", 3), ("invasions", 3), ("invasions9", 3)]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_scripted_players_play_to_a_win(name, seed):
    end = scripted_game(name, seed)[-1][1].after
    assert end.size(end.winner) >= open_variant(name).victory


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_every_scripted_order_counts_and_every_unit_has_one(name, seed):
    variant = open_variant(name)
    for orders, played in scripted_game(name, seed):
        for power, given in orders.items():
            assert [legality.check(variant, played.before, power, order) for order in given] == given
            if played.before.phase.kind == "A":
                assert not winter.plan(variant, played.before, power, given).skipped
        if played.before.phase.kind != "A":
            assert all(result.given for result in played.results if result.power in orders)


def test_scripted_players_use_the_whole_of_invasions():
    turns = [played for name, seed in GAMES[1:] for _, played in scripted_game(name, seed)]
    done = [result.order for played in turns for result in played.results if not result.cause]
    assert {Support, Convoy} <= set(map(type, done))
    assert any(isinstance(order, Move) and order.to in open_variant("invasions").board.oceans for order in done)
    chosen = {event.change for played in turns for event in played.events if not event.default}
    assert {Change.HOME_NAMED, Change.ISC_MADE, Change.TARGET_TAKEN} <= chosen


def test_paired_powers_support_each_other():
    assert any(
        isinstance(order, Support) and played.before.units[order.helped.province].power != power
        for orders, played in scripted_game("invasions9", 3)
        for power, given in orders.items()
        for order in given
    )


def test_ally_is_left_in_peace():
    variant = open_variant("standard")
    for seed in range(20):
        orders = simple.play(variant, variant.start(), "ITALY", Random(seed), frozenset({"AUSTRIA"}))
        assert "A VEN - TRI" not in map(str, orders)
