"""Moving the game on: playing the blocks on file, filling in for silence (15.1), and calling for the next orders."""

from dataclasses import replace

from judge.core.dice import Dice
from judge.core.play import Docket, Notice, Step
from judge.core.words import paragraphs, wrap
from judge.games.usa.map import scene
from judge.games.usa.rules import checks, placing, sequence
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.events import Event
from judge.games.usa.rules.orders import Block, Order, Slot, Split
from judge.games.usa.rules.position import Stage
from judge.games.usa.state import State
from judge.games.usa.text import position_text, prompts, report


def begin(board: Board, state: State) -> Step[State]:
    state = replace(state, position=sequence.opening_position(board, state.options))
    text = paragraphs(report.opening(board, state), position_text.whole(board, state))
    notice = Notice("Setup: USA is next", text, scene=scene.of_position(board, state))
    state, calls = call_for_orders(board, state)
    return Step(state, (notice, *calls))


def acting(board: Board, state: State) -> list[Slot]:
    """The open turns in which there is anything to decide. An invader with nothing left is not kept waiting for."""
    return [
        slot
        for slot in state.open_slots()
        if slot.power == USA or state.position.forces(slot.power) or placing.available(state.turn(board, slot.power))
    ]


def advance(board: Board, state: State, dice: Dice, docket: Docket) -> Step[State]:
    played, slots, due = [], state.open_slots(), acting(board, state)
    events: list[Event] = []
    for slot in slots:
        orders, how = _orders_for(board, state, slot) if slot in due else ((), report.NOTHING_TO_DO)
        standing = {**state.standing, slot.power: state.standing_of(slot.power).updated(orders)}
        turn = state.turn(board, slot.power)
        sequence.prepare(turn, orders)
        sequence.resolve(turn, orders, standing, dice)
        blocks = {other: block for other, block in state.blocks.items() if other != slot}
        state = replace(state, position=turn.position, standing=standing, blocks=blocks)
        played.append(report.of_turn(board, slot, how, turn.events))
        events += turn.events
    if state.position.stage is Stage.TURN:
        turn = sequence.open_next(board, state.options, state.position, state.standing_of(USA), dice)
        state = replace(state, position=turn.position)
        played.append(report.of_cards(turn.events))
    elif state.position.stage is Stage.OVER:
        state = replace(state, blocks={})
    subject = report.subject(slots, state)
    text = paragraphs(
        wrap(f"{subject}. ({docket.game}.{docket.number:03})"),
        position_text.headline(board, state),
        *played,
        position_text.position(board, state),
    )
    notice = Notice(subject, text, scene=scene.of_position(board, state, subject, slots[0].power, events))
    state, calls = call_for_orders(board, state)
    return Step(state, (notice, *calls))


def _orders_for(board: Board, state: State, slot: Slot) -> tuple[tuple[Order, ...], str]:
    """The orders to play, and what the result says of where they came from."""
    block = state.blocks.get(slot)
    if block and block.go:
        return block.orders, ""
    if draft := checks.legal_block(board, state, slot):
        return tuple(order for order in draft.orders if order != Split()), report.DRAFT_PLAYED
    return prompts.default_orders(slot), report.DEFAULTS_PLAYED


def call_for_orders(board: Board, state: State) -> tuple[State, list[Notice]]:
    """Try the blocks that are waiting for the open turns (12.6). One that fails goes back to being a draft."""
    calls = []
    for slot in acting(board, state):
        if (block := state.blocks.get(slot)) and not checks.legal_block(board, state, slot):
            state = replace(state, blocks={**state.blocks, slot: Block(block.orders)})
        calls.append(Notice("Your turn", prompts.for_slot(board, state, slot), slot.power, postscript=True))
    return state, calls


def reopen(state: State) -> State:
    drafts = {slot: Block(state.blocks[slot].orders) for slot in state.open_slots() if slot in state.blocks}
    return replace(state, blocks={**state.blocks, **drafts})
