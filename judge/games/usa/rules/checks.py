"""Checking a block of orders without throwing a die (12.4)."""

from collections.abc import Sequence
from itertools import takewhile

from judge.core.words import join
from judge.games.usa.rules import combat, defaults, movement, sequence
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
from judge.games.usa.rules.position import Stage
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import Units, in_type_order
from judge.games.usa.state import State

_MOST_LANDINGS = 12  # that are looked at, to see whether the judge added them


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


def all_won(turn: Turn) -> Turn:
    """A copy of a prepared turn, as it would be if every battle were won without loss."""
    won = turn.copy()
    if turn.position.stage is Stage.TURN:
        for code in combat.battlefields(won):
            for unit in won.foes(code):
                won.position.remove(code, unit)
        for code in combat.undefended(won):
            won.take(code)
    return won


def won_and_regrouped(turn: Turn, orders: Sequence[Order]) -> Turn:
    """As `all_won`, and after the regroups among these orders."""
    won = all_won(turn)
    for order in orders:
        if isinstance(order, Regroup):
            movement.regroup(won, order)
    return won


def hopeless_regroups(turn: Turn, orders: Sequence[Order]) -> dict[int, Illegal]:
    """The REGROUP lines that name a type of which not one could make the move, however the dice fell (12.5)."""
    regroups = {index: order for index, order in enumerate(orders) if isinstance(order, Regroup)}
    if not regroups:
        return {}
    sequence.prepare(turn, orders)
    battlefields = combat.battlefields(turn) if turn.position.stage is Stage.TURN else []
    alone = all_won(turn)
    in_turn = alone.copy()  # earlier lines may make room
    found = {}
    for index, order in regroups.items():
        for part in [Regroup((kind,), order.path) for kind in dict.fromkeys(order.units)] or [order]:
            hindrances = [_stays(each, part, battlefields) for each in (alone, in_turn)]
            if hindrances[0] and hindrances[1]:
                found[index] = Illegal(hindrances[0].rule, f"This could never be carried out. {hindrances[0].reason}")
        movement.regroup(in_turn, order)
    return found


def _stays(turn: Turn, order: Regroup, battlefields: Sequence[str]) -> Illegal | None:
    """Why nothing would move, even if losses made all the room that they could."""
    trial = turn.copy()
    for code in battlefields:
        for unit in trial.own(code) if code != order.path[0] else ():
            trial.position.remove(code, unit)
    before = trial.position.at(order.path[0])
    hindrance = movement.regroup(trial, order)
    return hindrance if trial.position.at(order.path[0]) == before else None


def safer_landings(turn: Turn, orders: Sequence[Order]) -> list[Regroup]:
    """The flights that these orders need, if every battle is won, so that no aircraft lands among enemy units."""
    if Split() in orders or sequence.prepare(turn, orders):
        return []
    flights: dict[tuple[str, ...], Units] = {}
    for flight in movement.safer_landings(won_and_regrouped(turn, orders)):
        flights[flight.path] = in_type_order((*flights.get(flight.path, ()), *flight.units))
    return [Regroup(units, path) for path, units in flights.items()]


def without_added_landings(turn: Turn, orders: tuple[Order, ...]) -> tuple[Order, ...]:
    """Less the flights at their end that `safer_landings` would add anyway, so that a player's own can replace them."""
    flights = len(list(takewhile(lambda order: isinstance(order, Regroup), orders[::-1][:_MOST_LANDINGS])))
    for cut in range(len(orders) - flights, len(orders)):
        if safer_landings(turn.copy(), orders[:cut]) == list(orders[cut:]):
            return orders[:cut]
    return orders


def unplaced(turn: Turn) -> Units:
    """What a prepared turn could still place."""
    spare = turn.copy()
    defaults.auto_place(spare)
    return tuple(spare.arrivals[len(turn.arrivals) :])


def forfeited(turn: Turn, orders: Sequence[Order]) -> Units:
    """The units that these orders would lose by leaving them out of an invader's setup (2.2)."""
    if turn.position.round or turn.power == USA:
        return ()
    sequence.prepare(turn, orders)
    return unplaced(turn)


def explained(orders: Sequence[Order], found: dict[int, Illegal]) -> list[str]:
    return [
        str(fault) if index == sequence.WHOLE_BLOCK else f"{orders[index]}: {fault}"
        for index, fault in sorted(found.items())
    ]
