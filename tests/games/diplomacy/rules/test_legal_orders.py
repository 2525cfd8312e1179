from contextlib import suppress
from itertools import product
from random import Random

import pytest

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.rules.legal_orders import LegalOrders
from judge.games.diplomacy.rules.legality import check
from judge.games.diplomacy.rules.orders import (
    Build,
    Convoy,
    Declare,
    Disband,
    Hold,
    Move,
    Piece,
    Repeat,
    Retire,
    Retreat,
    Support,
    Topic,
    Waive,
)
from judge.games.diplomacy.rules.results import IllegalOrder
from tests.games.diplomacy.helpers import Game, crowded, scripted_turns
from tests.games.diplomacy.text.helpers import odd_winter


def accepted(variant, position, power, orders):
    exact = set()
    for order in orders:
        with suppress(IllegalOrder):
            exact.add(check(variant, position, power, order))
    return exact


def anything_for(variant, position, unit):
    piece, places = unit.piece, sorted(variant.board.places)
    yield from (Hold(piece), Disband(piece))
    for to in places:
        yield from (Move(piece, to), Move(piece, to, via=True), Retreat(piece, to))
    for other in position.units.values() if position.phase.kind == "M" else ():
        yield Support(piece, other.piece)
        for to in places:
            yield from (Support(piece, other.piece, to), Convoy(piece, other.piece, to))


def anything_in_winter(variant):
    yield from (Waive(), Repeat(), Retire())
    for kind, place in product("AF", variant.board.places):
        yield from (Build(Piece(kind, place)), Disband(Piece(kind, place)))
    yield from (Declare(topic, code) for topic in Topic for code in variant.board.provinces)


def assert_same(listed, exact):
    assert sorted(map(str, listed)) == sorted(map(str, exact))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seed"), [("standard", 1), ("standard", 2), ("invasions", 3), ("invasions", 4)])
def test_a_units_list_is_what_the_check_accepts_on_a_crowded_board(name, seed):
    variant, random = open_variant(name), Random(seed)
    position = crowded(variant, random, share=0.3)
    units = sorted(position.units.values())
    if position.realms:
        power = units[0].power
        frozen = frozenset(unit.province for unit in position.units_of(power)[::3])
        position = position._replace(realms={**position.realms, power: position.realms[power]._replace(frozen=frozen)})
    islands = [unit for unit in units if variant.board.provinces[unit.province].kind == "island"]
    legal = LegalOrders(variant, position)
    for unit in [*random.sample(units, 4 if islands else 12), *islands[:2]]:
        assert_same(legal.of_unit(unit), accepted(variant, position, unit.power, anything_for(variant, position, unit)))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["standard", pytest.param("invasions", marks=pytest.mark.slow)])
def test_every_listed_order_is_accepted_as_it_stands(name):
    variant = open_variant(name)
    position = crowded(variant, Random(9), share=0.15)
    legal = LegalOrders(variant, position)
    for power in sorted(position.alive()):
        assert all(check(variant, position, power, order) == order for order in legal.of_power(power))


@pytest.mark.slow
def test_retreats_and_winters_of_a_game_agree_with_the_check():
    variant, kinds = open_variant("standard"), set()
    for _, played in scripted_turns(variant, 5, years=5):
        position = played.after
        for power in variant.nations if position.phase.kind != "M" else ():
            tries = [
                order for each in position.dislodged.values() for order in anything_for(variant, position, each[0])
            ]
            listed = LegalOrders(variant, position).of_power(power)
            assert_same(listed, accepted(variant, position, power, [*tries, *anything_in_winter(variant)]))
            kinds.update(map(type, listed))
    assert kinds == {Retreat, Disband, Build, Waive}


@pytest.mark.slow
def test_declarations_agree_with_the_check():
    variant, random, topics = open_variant("invasions9"), Random(5), set()
    for _ in range(25):
        position = odd_winter(random).position
        for power in ("FRANKS", "SLAVIANS"):
            listed = LegalOrders(variant, position).of_power(power)
            assert_same(listed, accepted(variant, position, power, anything_in_winter(variant)))
            topics.update(order.topic for order in listed if isinstance(order, Declare))
    assert topics == set(Topic)


def test_a_fleet_cannot_support_the_move_that_it_would_have_to_convoy():
    game = Game("standard", units={"ENGLAND": "A LON, F ENG"})
    listed = set(map(str, LegalOrders(game.variant, game.position).of_power("ENGLAND")))
    assert {"A LON - BEL", "A LON - WAL VIA", "F ENG C A LON - BEL", "F ENG S A LON - WAL"} <= listed
    assert "F ENG S A LON - BEL" not in listed
