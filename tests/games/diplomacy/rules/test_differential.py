"""Against the `diplomacy` package, which was written apart from this judge.

The package departs from the DATC in a few known ways. Where a phase could show one of them it is left out, and the
tests make sure that most phases are left in.
"""

from random import Random

import diplomacy
import pytest

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.rules import legality, turn
from judge.games.diplomacy.rules.orders import Convoy, Move, Support
from judge.games.diplomacy.rules.position import public
from judge.games.diplomacy.rules.results import IllegalOrder
from tests.games.diplomacy.helpers import crowded, scripted_turns, tangled_orders

STANDARD = open_variant("standard")


def test_standard_board_has_the_packages_borders_centres_and_start():
    theirs, board = diplomacy.Map(), STANDARD.board
    for kind, reach in board.reach.items():
        for place in reach:
            near = {end for end in board.places if theirs.abuts(kind, place, "-", end) and end in reach}
            assert set(board.moves(kind, place)) == near, (kind, place)
    assert {place.upper() for place in theirs.locs} == board.places
    assert set(theirs.scs) == board.centers
    assert {power: sorted(units) for power, units in theirs.units.items()} == {
        role: sorted(map(str, nation.units)) for role, nation in STANDARD.nations.items()
    }


def package_at(position):
    game, shown = diplomacy.Game(), public(position)
    game.set_current_phase(str(position.phase))
    game.clear_units()
    game.clear_centers()
    for name in game.powers:
        game.set_units(name, shown["units"].get(name, []))
        game.set_centers(name, shown["centers"].get(name, []))
    return game


def package_plays(game, orders):
    for power, given in orders.items():
        game.set_orders(power, [str(order) for order in given])
    game.process()
    powers = game.powers.items()
    return {
        "units": {(name, unit) for name, power in powers for unit in power.units},
        "retreats": {(unit, to) for _, power in powers for unit, places in power.retreats.items() for to in places},
        "centers": {(name, center) for name, power in powers for center in power.centers},
    }


def outcome(position):
    return {
        "units": {(unit.power, str(unit)) for unit in position.units.values()},
        "retreats": {(str(unit), to) for unit, places in position.dislodged.values() for to in places},
        "centers": {(power, center) for center, power in position.owners.items()},
    }


def legal(position, orders):
    kept = {}
    for power, given in orders.items():
        for order in given:
            try:
                exact = legality.check(STANDARD, position, power, order)
            except IllegalOrder:
                continue
            kept.setdefault(power, []).append(exact)
    return kept


def without_known_faults(position, orders):
    """The package miscounts a power's support against its own unit, and lets VIA fall back to land (DATC 6.G.8)."""
    lost = [result.order for result in turn.advance(STANDARD, position, orders).results if not result.route]

    def is_mishandled(power, order):
        if isinstance(order, Move):
            return order.via and order in lost
        defender = position.units.get(order.to[:3]) if isinstance(order, Support) and order.to else None
        return defender is not None and defender.power == power

    return {power: [order for order in given if not is_mishandled(power, order)] for power, given in orders.items()}


def shows_known_fault(played):
    """A retreat after a convoyed attack (DATC 6.F.21, 6.G.10), or a convoy by a beleaguered fleet."""
    aims = [result.order.to for result in played.results if isinstance(result.order, Move)]
    convoyed = {result.order.unit.province for result in played.results if result.route}
    return any(
        dislodged.attacker.province in convoyed
        if dislodged
        else isinstance(order, Convoy) and aims.count(order.unit.place) > 1
        for _, order, _, _, dislodged, *_ in played.results
    )


@pytest.mark.slow
def test_crowded_boards_with_tangled_orders():
    random, compared, convoyed = Random(5), 0, 0
    for _ in range(150):
        position = crowded(STANDARD, random)
        orders = without_known_faults(position, legal(position, tangled_orders(STANDARD, position, random)))
        played = turn.advance(STANDARD, position, orders)
        if not shows_known_fault(played):
            compared += 1
            convoyed += sum(bool(result.route and result.strength) for result in played.results)
            assert package_plays(package_at(position), orders) == outcome(played.after), orders
    assert compared > 75 and convoyed > 75


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_whole_games(seed):
    """Both judges play the same orders from the start, so retreats, centres and builds are compared too."""
    game, compared = diplomacy.Game(), 0
    for orders, played in scripted_turns(STANDARD, seed, years=15):
        if played.before.phase.kind == "M" and shows_known_fault(played):
            break
        assert game.current_short_phase == str(played.before.phase)
        if played.before.phase.kind == "A":  # its civil disorder is not the DATC's (6.J.3), so all removals are ordered
            orders = {power: [r.order for r in played.results if r.power == power] for power in STANDARD.nations}
        assert package_plays(game, orders) == outcome(played.after), orders
        compared += 1
    assert compared > 20
