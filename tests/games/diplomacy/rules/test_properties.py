"""What holds of every phase, on seeded games with wild orders and on crowded boards."""

import json
from collections import Counter
from functools import cache
from random import Random

import pytest

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.rules import legality, position, turn, winter
from judge.games.diplomacy.rules.orders import Build, Disband, read
from judge.games.diplomacy.rules.results import IllegalOrder
from tests.games.diplomacy.helpers import crowded, scripted_game, wild_orders

boards = pytest.mark.parametrize("name", ["standard", "invasions"])


@cache
def samples(name):
    """Wild orders and their outcome, from the positions of a whole game and from crowded ones."""
    variant, random, played = open_variant(name), Random(3), []
    starts = [each.before for _, each in scripted_game(name, 3)] + [crowded(variant, random) for _ in range(10)]
    for start in starts:
        for _ in range(2):
            if not start.winner:
                orders = wild_orders(variant, start, random)
                played.append((orders, turn.advance(variant, start, orders)))
                start = played[-1][1].after
    return variant, played


def shuffled(things, random):
    return random.sample(list(things), len(things))


@pytest.mark.slow
@boards
def test_the_order_of_orders_never_matters(name):
    (variant, played), random = samples(name), Random(4)
    for orders, first in played:
        ranked = first.before.phase.kind == "A"  # in winter a power's own orders are a ranked list
        mixed = {
            power: orders[power] if ranked else shuffled(orders[power], random) for power in shuffled(orders, random)
        }
        start = first.before._replace(units=dict(shuffled(first.before.units.items(), random)))
        second = turn.advance(variant, start, mixed)
        assert (second.after, second.results, second.events) == (first.after, first.results, first.events)


@boards
def test_no_two_units_share_a_province_and_each_stands_where_it_can(name):
    variant, played = samples(name)
    for _, each in played:
        for province, unit in each.after.units.items():
            assert unit.place in variant.board.provinces[province].places(unit.kind)
        if each.before.phase.kind == "M":
            staying = [result for result in each.results if not result.dislodged]
            ends = [result.order.to[:3] if result.strength else result.order.unit.province for result in staying]
            assert sorted(ends) == sorted(each.after.units)


def census(units):
    return Counter((unit.power, unit.kind) for unit in units)


@boards
def test_units_are_made_and_lost_only_by_retreats_and_winter(name):
    for _, each in samples(name)[1]:
        before, after = census(each.before.units.values()), census(each.after.units.values())
        for power, order, _, cause, dislodged, *_ in each.results:
            if dislodged or (each.before.phase.kind == "A" and isinstance(order, Disband)):
                before[power, order.unit.kind] -= 1
            elif isinstance(order, Build) or (each.before.phase.kind == "R" and not isinstance(order, Disband)):
                before[power, order.unit.kind] += cause is None
        assert +before == after


@boards
def test_exact_order_is_legal_as_it_stands_and_reads_back(name):
    variant, played = samples(name)
    for orders, each in played[::3]:
        for power, given in orders.items():
            for order in given:
                try:
                    exact = legality.check(variant, each.before, power, order)
                except IllegalOrder as error:
                    assert str(error).endswith(".")
                else:
                    assert legality.check(variant, each.before, power, exact) == exact
                    assert read(variant.board, str(exact)) == (exact,)


@boards
def test_stored_position_loads_as_it_was(name):
    for _, each in samples(name)[1]:
        assert position.load(json.loads(json.dumps(position.dump(each.after)))) == each.after


@boards
def test_winter_plan_accounts_for_every_order_and_foretells_the_builds(name):
    variant, played = samples(name)
    for orders, each in played:
        for power, given in orders.items() if each.before.phase.kind == "A" else ():
            plan = winter.plan(variant, each.before, power, given)
            assert len(set(given)) <= len(plan.kept) + len(plan.skipped) <= len(given)
            assert list(plan.results) == [result for result in each.results if result.power == power]


def test_realms_keep_their_shape_through_any_winter():
    variant, played = samples("invasions")
    for _, each in played:
        homes = [home for realm in each.after.realms.values() for home in realm.hsc]
        assert len(homes) == len(set(homes))
        for power, realm in each.after.realms.items():
            assert realm.isc <= realm.hsc and realm.isc >= each.before.realms[power].isc
            assert realm.icc in {*realm.isc, None}
            if each.before.phase.kind == "A":
                assert len(realm.hsc) <= 8 and realm.flag in (None, len(realm.hsc) + 1)
                assert realm.bsc <= set(each.after.centers_of(power)) - realm.hsc
                assert realm.hsc & variant.western <= realm.isc
