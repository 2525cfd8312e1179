"""What a map shows, as JSON. Scenes are stored, so keys are only ever added."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.play import Json, Role, Roles
from judge.games.usa.rules import checks, combat, sequence
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.events import Battle, Done, Event
from judge.games.usa.rules.orders import Move
from judge.games.usa.rules.units import to_counts
from judge.games.usa.state import State
from judge.games.usa.text import position_text


def public_position(board: Board, state: State) -> dict[str, Json]:
    position = state.position
    return {
        "control": {
            power: [code for code, owner in position.control.items() if owner == power]
            for power in state.options.powers
        },
        "units": {
            code: {power: to_counts(units) for power, units in position.stacks(code).items()}
            for code in sorted(position.units)
        },
        "contested": [code for code in sorted(position.units) if position.is_contested(code)],
        "towers": sorted(position.towers),
        "trucks": sorted(position.trucks),
    }


def of_position(board: Board, state: State, title: str = "", mover: Role = USA, events: Sequence[Event] = ()) -> Json:
    """The position, with the combat moves and battles of the turn that led to it."""
    paths = [event.order.path for event in events if isinstance(event, Done) and isinstance(event.order, Move)]
    return {
        "format": 1,
        "title": title or position_text.phase(state),
        **public_position(board, state),
        "mover": mover,
        "moves": [list(path) for path in dict.fromkeys(paths)],
        "battles": [event.at for event in events if isinstance(event, Battle)],
    }


def for_roles(board: Board, state: State, roles: Roles) -> Json:
    """The position; for a mover with a legal block on file, as it would be when the battles begin."""
    for slot in state.open_slots():
        if slot.power in roles and not slot.continued and (block := checks.legal_block(board, state, slot)):
            turn = state.turn(board, slot.power)
            sequence.prepare(turn, block.orders)
            title = f"{position_text.phase(state)}: with your orders, before any battle"
            scene = of_position(board, replace(state, position=turn.position), title, slot.power, turn.events)
            return scene | {"battles": combat.battlefields(turn)}
    return of_position(board, state)
