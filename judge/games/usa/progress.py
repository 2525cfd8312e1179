"""Moving the game on: playing the blocks on file, and filling in for silence (15.1)."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.dice import Dice
from judge.core.plain_text import as_text
from judge.core.play import Docket, Json, Notice, Role, Step
from judge.games.usa import report_data
from judge.games.usa.map import scene
from judge.games.usa.rules import checks, sequence
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.defaults import default_orders
from judge.games.usa.rules.events import Event
from judge.games.usa.rules.orders import Block, Order, Slot, Split
from judge.games.usa.rules.position import Stage
from judge.games.usa.state import State
from judge.games.usa.text import report


def begin(board: Board, state: State, docket: Docket) -> Step[State]:
    state = replace(state, position=sequence.opening_position(board, state.options))
    return _published(board, state, report_data.of_step(board, state, docket, ()))


def advance(board: Board, state: State, dice: Dice, docket: Docket) -> Step[State]:
    if victor := state.victor_by_concession():
        position = replace(state.position, victor=victor, stage=Stage.OVER)
        losers = state.conceded & {USA} or state.conceded
        state = State(state.options, position, state.standing, conceded=losers)
        return _published(board, state, report_data.of_step(board, state, docket, ()))
    played, slots, due = [], state.open_slots(), state.awaited(board)
    events: list[Event] = []
    for slot in slots:
        orders, source = _orders_for(board, state, slot) if slot in due else ((), report_data.NOTHING_TO_DO)
        standing = {**state.standing, slot.power: state.standing_of(slot.power).updated(orders)}
        turn = state.turn(board, slot.power)
        sequence.prepare(turn, orders)
        sequence.resolve(turn, orders, standing, dice)
        blocks = {other: block for other, block in state.blocks.items() if other != slot}
        kept = {other: lines for other, lines in state.kept.items() if other != slot}
        state = replace(state, position=turn.position, standing=standing, blocks=blocks, kept=kept)
        played.append(report_data.of_turn(slot, source, turn.events))
        events += turn.events
    dealt: list[Event] = []
    if state.position.stage is Stage.TURN:
        turn = sequence.open_next(board, state.options, state.position, state.standing_of(USA), dice)
        state, dealt = replace(state, position=turn.position), turn.events
    if state.position.victor:
        state = replace(state, conceded=frozenset())
    if state.position.stage is Stage.OVER:
        state = replace(state, blocks={}, kept={})
    data = report_data.of_step(board, state, docket, played, dealt)
    return _published(board, without_illegal_go(board, state), data, slots[0].power, events)


def _published(board: Board, state: State, data: Json, mover: Role = USA, events: Sequence[Event] = ()) -> Step[State]:
    subject = report.subject(data, state)
    picture = scene.of_position(board, state, subject, mover, events)
    return Step(state, (Notice(subject, as_text(report.whole(board, data)), scene=picture, report=data),))


def _orders_for(board: Board, state: State, slot: Slot) -> tuple[tuple[Order, ...], str]:
    """The orders to play, and where they came from."""
    block = state.blocks.get(slot)
    if block and block.go:
        return block.orders, report_data.SENT
    if draft := checks.legal_block(board, state, slot):
        return tuple(order for order in draft.orders if order != Split()), report_data.DRAFT
    return default_orders(slot), report_data.DEFAULTS


def without_illegal_go(board: Board, state: State) -> State:
    """Try the blocks that are waiting for the open turns (12.6). One that fails goes back to being a draft."""
    for slot in state.awaited(board):
        if (block := state.blocks.get(slot)) and not checks.legal_block(board, state, slot):
            state = replace(state, blocks={**state.blocks, slot: Block(block.orders)})
    return state


def reopen(state: State) -> State:
    drafts = {slot: Block(state.blocks[slot].orders) for slot in state.open_slots() if slot in state.blocks}
    return replace(state, blocks={**state.blocks, **drafts}, conceded=frozenset())
