"""The search, apart from the rules: it finds what trying every outcome would, and does little work."""

import sys
from itertools import pairwise, product
from random import Random
from string import ascii_uppercase, digits

import pytest

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.boards.loading import examine
from judge.games.diplomacy.rules import turn
from judge.games.diplomacy.rules.legality import movement_orders
from judge.games.diplomacy.rules.resolver import resolve
from judge.games.diplomacy.rules.strength import Battle
from tests.games.diplomacy.helpers import battle, crowded, facing, tangled_orders


def board(kinds, army=(), fleet=()):
    """A board on which a power North starts in the first province, and another South in the second."""
    codes = list(kinds)
    provinces = [
        {"code": code, "name": f"Province {code}", "kind": kind, "center": code in codes[:2]}
        for code, kind in kinds.items()
    ]
    powers = {"North": {"units": [f"A {codes[0]}"]}, "South": {"units": [f"A {codes[1]}"]}}
    file = {
        "provinces": provinces,
        "army": [list(b) for b in army],
        "fleet": [list(b) for b in fleet],
        "powers": powers,
    }
    return examine("test", file).variant


def code(letter, number):
    return letter + "".join((digits + ascii_uppercase)[figure] for figure in divmod(number, 36))


def play_counting_calls(variant, **orders):
    game = facing(variant, **orders)
    given, calls = {power: game.orders(text) for power, text in orders.items()}, []
    sys.setprofile(lambda frame, event, _: calls.append(None) if event == "call" else None)
    try:
        game.turn = turn.advance(variant, game.position, given)
    finally:
        sys.setprofile(None)
    return game, len(calls)


def ring(length, blocked):
    codes = [code("L", number) for number in range(length)]
    steps = list(zip(codes, [*codes[1:], codes[0]], strict=True))
    variant = board(dict.fromkeys([*codes, "OUT"], "land"), army=[*steps, ("OUT", codes[0])])
    orders = "; ".join(f"A {start} - {end}" for start, end in steps)
    game, calls = play_counting_calls(variant, NORTH=orders, SOUTH=f"A OUT - {codes[0]}" if blocked else "A OUT H")
    assert {result.cause is None for result in game.turn.results if result.power == "NORTH"} == {not blocked}
    return calls


@pytest.mark.parametrize("blocked", [False, True])
def test_work_on_a_ring_grows_with_its_length_alone(blocked):
    assert ring(1200, blocked) < 13 * ring(100, blocked)


def ladder(rungs):
    """A strait two seas wide, with 2 ** rungs routes, and a fleet convoying in every sea."""
    rows = [("AAA",), *((code("P", rung), code("Q", rung)) for rung in range(rungs)), ("BBB",)]
    seas = [sea for row in rows[1:-1] for sea in row]
    borders = [pair for near, far in pairwise(rows) for pair in product(near, far)] + rows[1:-1]
    variant = board({"AAA": "coast", "BBB": "coast"} | dict.fromkeys(seas, "sea"), fleet=borders)
    game, calls = play_counting_calls(
        variant, NORTH="; ".join(["A AAA - BBB", *(f"F {s} C A AAA - BBB" for s in seas)])
    )
    assert all(result.given and result.cause is None for result in game.turn.results)
    assert len(game.result("AAA").route) == rungs
    return calls


def test_work_on_a_convoy_does_not_grow_with_the_number_of_routes():
    assert ladder(32) < 10 * ladder(16)  # 65,536 times the routes


def circle_of_paradox(length):
    """Each army would cut the support for the attack on the next army's fleet."""
    kinds, borders, north, south = {}, [], [], []
    for number in range(length):
        start, end, sea, port = (code(letter, number) for letter in "AESP")
        next_sea, next_port = (code(letter, (number + 1) % length) for letter in "SP")
        kinds |= {start: "coast", end: "coast", sea: "sea", port: "coast"}
        borders += [(start, sea), (sea, end), (port, sea), (end, next_sea)]
        north += [f"A {start} - {end}", f"F {sea} C A {start} - {end}"]
        south += [f"F {port} - {sea}", f"F {end} S F {next_port} - {next_sea}"]
    game, calls = play_counting_calls(board(kinds, fleet=borders), NORTH="; ".join(north), SOUTH="; ".join(south))
    assert {game.why(code("A", number)) for number in range(length)} == {"PARADOX"}
    return calls


def test_work_on_a_paradox_is_polynomial_in_its_order():
    assert circle_of_paradox(16) < 9 * circle_of_paradox(8)


def test_circle_with_one_consistent_outcome_is_no_paradox():
    # The fleet in the island sea ISL is dislodged by the army if that lands, and by the fleet from PRT if it does not.
    coasts = {"SEA": ("AAA", "END", "ATT", "AT2"), "ISL": ("BBB", "END", "PRT", "HP1", "HP2", "HP3")}
    borders = [("SEA", "ISL"), *((water, coast) for water in coasts for coast in coasts[water])]
    kinds = {coast: "coast" for _, coast in borders[1:]} | {"SEA": "sea", "ISL": "island"}
    game = battle(
        board(kinds, fleet=borders),
        NORTH="A AAA - ISL; F SEA C A AAA - ISL; F HP1 S A AAA - ISL; F HP2 S A AAA - ISL; F END S F SEA;"
        "F PRT - ISL; F HP3 S F PRT - ISL",
        SOUTH="A BBB - END; F ISL C A BBB - END; F ATT - SEA; F AT2 S F ATT - SEA",
    )
    assert (game.why("AAA"), game.why("BBB")) == (None, "CONVOY_BROKEN ISL")


def outcomes(fight):
    """Every way to settle the convoys that bears itself out."""
    armies = sorted(fight.by_sea)
    for guess in product([True, False], repeat=len(armies)):
        fight.carried = dict(zip(armies, guess, strict=True))
        if all(bool(fight.convoy_route(army, True)) == fight.carried[army] for army in armies):
            yield fight.carried


def random_straits(random):
    """A small board on which nearly every convoy lands on a supporter, and every support bears on a convoy."""
    seas = [code("S", number) for number in range(random.randint(2, 4))]
    kinds, borders, north, south = {}, set(), [], []
    armies = random.randint(2, len(seas))
    carriers = [[sea] for sea in seas[:armies]]
    for sea in seas[armies:]:
        random.choice(carriers).append(sea)
    for number, fleets in enumerate(carriers):
        start, end, aim = code("A", number), code("E", number), random.choice(seas)
        kinds |= {start: "coast", end: "coast"}
        borders |= {(end, aim), *((shore, sea) for shore in (start, end) for sea in fleets)}
        north += [f"A {start} - {end}", *(f"F {sea} C A {start} - {end}" for sea in fleets)]
        south.append(random.choice([f"F {end} S F {aim}", f"F {end} S F P{aim[1:]} - {aim}"]))
    for sea in seas:
        port, helper = f"P{sea[1:]}", f"H{sea[1:]}"
        kinds |= {sea: "sea", port: "coast", helper: "coast"}
        borders |= {(port, sea), (helper, sea)}
        south += [f"F {port} - {sea}", random.choice([f"F {helper} H", f"F {helper} S F {port} - {sea}"])]
    return board(kinds, fleet=sorted(borders)), {"NORTH": "; ".join(north), "SOUTH": "; ".join(south)}


def test_convoys_get_the_only_consistent_outcome_where_there_is_one():
    random, paradoxes = Random(1), 0
    for _ in range(250):
        variant, orders = random_straits(random)
        game = facing(variant, **orders)
        legal = movement_orders(variant, game.position, {power: game.orders(text) for power, text in orders.items()})
        fight = Battle(variant.board, game.position, legal)
        resolve(fight)
        consistent = list(outcomes(Battle(variant.board, game.position, legal)))
        assert consistent == [fight.carried] or (fight.paradoxes and len(consistent) != 1), orders
        paradoxes += bool(fight.paradoxes)
    assert paradoxes > 20


@pytest.mark.parametrize("name", ["standard", "invasions"])
def test_every_decision_agrees_with_the_rules_given_all_the_others(name):
    variant, random = open_variant(name), Random(2)
    for _ in range(40):
        position = crowded(variant, random)
        legal = movement_orders(variant, position, tangled_orders(variant, position, random))
        fight = Battle(variant.board, position, legal)
        resolve(fight)
        for optimistic in (True, False):
            assert fight.succeeded == {move: fight.prevails(move, optimistic) for move in fight.moves}
            for army in fight.by_sea - fight.paradoxes:
                assert fight.carried[army] == bool(fight.convoy_route(army, optimistic))
