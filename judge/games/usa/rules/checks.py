"""Checking a block of orders without throwing a die (12.4)."""

from collections.abc import Sequence

from judge.core.words import join
from judge.games.usa.rules import movement, sequence
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.orders import (
    Bid,
    Block,
    Decks,
    Illegal,
    Move,
    Order,
    Regroup,
    Retreat,
    Slot,
    Split,
    StandingOrder,
    Strike,
    Tower,
)
from judge.games.usa.state import State


def standing_fault(board: Board, state: State, power: str, order: Order) -> Illegal | None:
    if isinstance(order, Decks) and power != USA:
        return Illegal("13.6", "Only the USA draws cards")
    if isinstance(order, Decks) and not set(order.decks) <= set(board.decks):
        return Illegal("13.6", f"The decks are {join(map(str, board.decks))}")
    if isinstance(order, Retreat) and state.options.rounds == 1 and (order.below or order.after):
        return Illegal("13.7", "Battles in this game last one round, so nobody retreats")
    return None


def _out_of_place(state: State, slot: Slot, order: Order, split: bool) -> Illegal | None:
    """A fault that no position could mend."""
    if slot.continued and not isinstance(order, Regroup):
        return Illegal("13.4", "The battles are over, so a CONTINUE block takes only REGROUP lines and standing orders")
    if slot.power != USA and isinstance(order, Tower | Strike):
        return Illegal("4.2", "Only the USA has towers and strikes")
    if slot.round == 0 and isinstance(order, Move | Regroup | Strike | Split):
        return Illegal("2.1" if slot.power == USA else "2.2", "Nothing moves or fights during the setup")
    if isinstance(order, Bid) and (slot.round or slot.power not in state.options.bids):
        return Illegal("10.1", "Bids are spent at setup" if slot.round else f"{slot.power} has no bid in this game")
    if isinstance(order, Move) and (bar := movement.transport_bar(state.options, order.carry)):
        return bar
    if isinstance(order, Regroup) and split:
        return Illegal("13.4", "With SPLIT the REGROUP lines come in a second mail; leave out one or the other")
    return None


def faults(board: Board, state: State, slot: Slot, orders: Sequence[Order]) -> dict[int, Illegal]:
    """By the index of the order, or `WHOLE_BLOCK`. A block for a later turn cannot be tried on the position yet."""
    found = {}
    split = Split() in orders
    for index, order in enumerate(orders):
        if isinstance(order, StandingOrder):
            fault = standing_fault(board, state, slot.power, order)
        else:
            fault = _out_of_place(state, slot, order, split)
        if fault:
            found[index] = fault
    if slot in state.open_slots():
        sound = [index for index in range(len(orders)) if index not in found]
        for at, fault in sequence.prepare(state.turn(board, slot.power), [orders[index] for index in sound]).items():
            found[at if at == sequence.WHOLE_BLOCK else sound[at]] = fault
    return found


def legal_block(board: Board, state: State, slot: Slot) -> Block | None:
    """The block on file for an open turn, if it can be played."""
    block = state.blocks.get(slot)
    return block if block and slot in state.open_slots() and not faults(board, state, slot, block.orders) else None


def explained(orders: Sequence[Order], found: dict[int, Illegal]) -> list[str]:
    return [
        str(fault) if index == sequence.WHOLE_BLOCK else f"{orders[index]}: {fault}"
        for index, fault in sorted(found.items())
    ]
