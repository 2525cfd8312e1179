"""What a map shows, as JSON. Scenes are stored, so keys are only ever added."""

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from judge.core.document import Map
from judge.core.play import Json, Role, Roles
from judge.core.words import join
from judge.games.usa.rules import ahead, checks, combat, placing, sequence
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.events import Battle, Done, Event
from judge.games.usa.rules.orders import Move, Slot
from judge.games.usa.rules.position import Stage
from judge.games.usa.rules.units import to_counts
from judge.games.usa.state import State
from judge.games.usa.text import position_text

MOST_CLOSE_UPS = 3
CLOSE_UP_SPAN = 430, 900  # between the centres furthest apart, across and down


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
        "title": title or ("Invasion USA" if state.position.stage is Stage.FORMING else position_text.phase(state)),
        **public_position(board, state),
        "mover": mover,
        "moves": [list(path) for path in dict.fromkeys(paths)],
        "battles": [event.at for event in events if isinstance(event, Battle) and event.exchanges],
        "strikes": [event.at for event in events if isinstance(event, Battle) and event.strike],
    }


def close_up(board: Board, whole: Json, codes: Sequence[str]) -> Map:
    """The part of a scene around these territories, with names."""
    cities = [board.territories[code].name for code in codes if code in board.cities]
    return Map(
        whole | {"focus": sorted(codes)}, f"The map around {join(cities[:4]) or board.territories[codes[0]].name}"
    )


def close_ups(board: Board, state: State, powers: Sequence[Role]) -> list[Map]:
    """The stretches where these powers meet the enemy, the busiest first, each narrow enough for a phone."""
    fronts = {power: _stretches(board, _front(board, state, power)) for power in powers}
    ranked = sorted(((rank, codes) for front in fronts.values() for rank, codes in enumerate(front)), key=itemgetter(0))
    whole = of_position(board, state)
    return [close_up(board, whole, codes) for _, codes in ranked[:MOST_CLOSE_UPS]]


def _front(board: Board, state: State, power: Role) -> set[str]:
    turn = state.turn(board, power)
    if power == USA:
        held = {code for code in state.position.units if turn.foes(code)}
    else:
        held = {*turn.occupied(), *(board.zones[power] if placing.available(turn) else ())}
    around = {other for code in held for other in board.territories[code].borders if not board.territories[other].zone}
    return held | around


def _stretches(board: Board, codes: set[str]) -> list[list[str]]:
    """Take the window that holds the most of these territories, and go on with the rest, unless they are few."""
    across, down = CLOSE_UP_SPAN
    places = [board.territories[code] for code in sorted(codes)]
    stretches: list[list[str]] = []
    while len(places) > (3 if stretches else 0) and len(stretches) < MOST_CLOSE_UPS:
        columns = ([each for each in places if left.x <= each.x <= left.x + across] for left in places)
        column = max(columns, key=len)
        top = min(each.y for each in column)
        stretches.append([each.code for each in column if each.y <= top + down])
        places = [each for each in places if each.code not in stretches[-1]]
    return stretches


def of_block(board: Board, state: State, slot: Slot) -> Json:
    """The position as it would be when the battles of the block on file begin; None if it could not be played now."""
    orders = state.blocks[slot].orders
    opened = ahead.opened_for(board, state, slot, orders)
    if slot.continued or checks.faults(board, opened, slot, orders):
        return None
    turn = opened.turn(board, slot.power)
    sequence.prepare(turn, orders)
    title = f"{position_text.phase(opened)}: with your orders, before any battle"
    scene = of_position(board, replace(state, position=turn.position), title, slot.power, turn.events)
    return scene | {
        "battles": [code for code in combat.battlefields(turn) if turn.own(code)],
        "strikes": sorted(turn.strikes),
    }


def for_roles(board: Board, state: State, roles: Roles) -> Json:
    """The position; for a mover with a legal block on file, as it would be when the battles begin."""
    filed = (slot for slot in state.open_slots() if slot.power in roles and slot in state.blocks)
    return next(filter(None, (of_block(board, state, slot) for slot in filed)), None) or of_position(board, state)
