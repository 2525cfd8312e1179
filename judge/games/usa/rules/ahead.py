"""Checking a block for a turn that has not opened, as far as the present position allows (12.6)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from judge.games.usa.rules import checks, placing
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.orders import Illegal, Move, Movement, Order, Place, Slot
from judge.games.usa.rules.position import Hand, Stage, Unit
from judge.games.usa.rules.units import AIRCRAFT, in_type_order
from judge.games.usa.state import State

# An invader's zones and reserves are its own, and until its turn nobody's units can move or grow in number.
_SETTLED_RULES = ("1.2", "2.2", "4.1", "5.1", "10.1", "10.4", "10.7", "10.9", "13.2")


def as_if_open(board: Board, state: State, slot: Slot, expected: Iterable[str]) -> State:
    """The state as if that turn opened now. The USA's cards are taken to bring the `expected` units."""
    if slot in state.open_slots():
        return state
    position = state.position.copy()
    position.stage, position.round, position.mover = Stage.TURN, slot.round, slot.power
    position.taken = position.fought = frozenset()
    position.units = {code: tuple(Unit(*unit[:2]) for unit in units) for code, units in position.units.items()}
    position.hand = Hand()
    if slot.power == USA:
        tower = Flag.NO_LASERS not in state.options
        position.hand = Hand((), in_type_order(expected), tower, len(position.towers) + tower)
    return replace(state, position=position)


def opened_for(board: Board, state: State, slot: Slot, orders: Sequence[Order]) -> State:
    return as_if_open(
        board, state, slot, (kind for order in orders if isinstance(order, Place) for kind in order.units)
    )


def is_next(state: State, slot: Slot) -> bool:
    """Whether the power has no turn of its own to play before this one."""
    return slot == state.slots_of(slot.power)[0]


def present_faults(board: Board, state: State, slot: Slot, orders: Sequence[Order]) -> dict[int, Illegal]:
    """What would be wrong with the block if its turn opened now."""
    opened = opened_for(board, state, slot, orders)
    found = checks.faults(board, opened, slot, orders)
    return found or checks.hopeless_regroups(opened.turn(board, slot.power), orders)


def certain_faults(board: Board, state: State, slot: Slot, orders: Sequence[Order]) -> dict[int, Illegal]:
    """What will be wrong with the block whatever happens first."""
    if slot in state.open_slots():
        return present_faults(board, state, slot, orders)
    found = checks.faults(board, state, slot, orders)
    for index, order in enumerate(orders):
        if fault := _off_the_map(board, state, slot, order):
            found.setdefault(index, fault)
    present = present_faults(board, state, slot, orders) if is_next(state, slot) else {}
    # One fault may cause another: a unit that could not be placed is not there to move.
    if all(fault.rule in _SETTLED_RULES for fault in present.values()) and not _may_gain_units(state, slot, orders):
        return present | found
    return found


def _may_gain_units(state: State, slot: Slot, orders: Sequence[Order]) -> bool:
    return slot.power == USA and any(not isinstance(order, Movement | Place) for order in orders)


def _off_the_map(board: Board, state: State, slot: Slot, order: Order) -> Illegal | None:
    """A fault that the board and the calendar alone show."""
    turn = as_if_open(board, state, slot, ()).turn(board, slot.power)
    if isinstance(order, Place):
        return turn.zone_bar(order.at) or (None if placing.is_in_season(turn) else placing.shortage(turn, "inf"))
    if not isinstance(order, Movement):
        return None
    if closed := next(filter(None, map(turn.zone_bar, order.path)), None):
        return closed
    distances = [board.distances([here], [slot.power])[there] for here, there in pairwise(order.path)]
    for kind in order.units:
        reach = board.kinds[kind].combat_move if isinstance(order, Move) else board.kinds[kind].regroup_move
        if sum(distances) > reach or (kind not in AIRCRAFT and set(distances) != {1}):
            return Illegal("5.1", f"No {kind} can go {'-'.join(order.path)}: that is too far, or leaves out a step")
    return None
