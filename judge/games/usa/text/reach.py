"""Where units can go, by name: for the call for orders, and for MOVES."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from judge.core.document import Block, Document, Heading, Item, Items, Paragraph, Strong, Verbatim
from judge.core.errors import JudgeError
from judge.core.play import Role, Roles
from judge.core.words import join
from judge.games.usa.map import scene
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.rules import ahead, movement
from judge.games.usa.rules.board import Board
from judge.games.usa.rules.orders import Move, Regroup
from judge.games.usa.rules.position import Stage
from judge.games.usa.rules.routes import Path, Trip, end_bar, shortest_paths
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, Units, spell
from judge.games.usa.state import State
from judge.games.usa.text import position_text


def _free(turn: Turn, code: str) -> Units:
    if turn.position.stage is Stage.REGROUP:
        return tuple(unit.kind for unit in movement.free_to_regroup(turn, code))
    return movement.unmoved(turn, code)


def paths(turn: Turn, code: str) -> dict[str, dict[str, Path]]:
    """For each type that is free to move from here, a path to each territory that it can reach."""
    found = {}
    for kind in dict.fromkeys(_free(turn, code)):
        trip = Trip(kind, turn.board.kinds[kind].combat_move)
        if turn.position.stage is Stage.REGROUP:
            reach = max(movement.regroup_reach(turn, code, unit) for unit in turn.own(code) if unit.kind == kind)
            trip = Trip(kind, reach, regrouping=True)
        found[kind] = {
            end: path for end, path in shortest_paths(turn, trip, (code,)).items() if not end_bar(turn, trip, end)
        }
    return found


def _target(turn: Turn, code: str) -> str:
    territory = turn.board.territories[code]
    if territory.zone:
        return code
    allies = [
        f"{power}'s {spell(stack)}"
        for power, stack in turn.position.stacks(code).items()
        if power != turn.power and power not in turn.enemies
    ]
    foes = spell(unit.kind for unit in turn.foes(code))
    if not foes and turn.is_enemy_held(code):
        foes = "not yet taken" if allies else "no enemy" if turn.own(code) else "empty"
    held = "; ".join(filter(None, [foes, *allies]))
    return f"{territory.name} ({code}{f': {held}' if held else ''})"


def _stack(turn: Turn, code: str, everywhere: bool) -> Item | None:
    """Aircraft reach so much that only their targets are listed, unless they must find a base."""
    regrouping = turn.position.stage is Stage.REGROUP
    goers: dict[str, list[str]] = defaultdict(list)
    for kind, ends in paths(turn, code).items():
        for end in ends:
            for_aircraft = not turn.is_base(code) if regrouping else turn.foes(end)
            if for_aircraft if kind in AIRCRAFT else (everywhere or not turn.is_clear(end)):
                goers[end].append(kind)
    by_kinds: dict[str, list[str]] = defaultdict(list)
    for end, kinds in sorted(goers.items(), key=lambda each: (-len(each[1]), each[0])):
        by_kinds["All" if len(kinds) == len(set(_free(turn, code))) else join(kinds).capitalize()].append(
            _target(turn, end)
        )
    note = " ".join(f"{who} can reach {', '.join(ends)}." for who, ends in by_kinds.items())
    return Item((Strong(turn.board.named(code)), f": {spell(_free(turn, code))}"), note, key=code) if note else None


def of_units(turn: Turn, everywhere: bool = False) -> Iterator[Block]:
    """Each stack with the enemy's territories that it can reach; or with `everywhere`, its own too."""
    everywhere = everywhere or turn.position.stage is Stage.REGROUP
    stacks = {code: _stack(turn, code, everywhere) for code in turn.occupied() if _free(turn, code)}
    if listed := tuple(item for item in stacks.values() if item):
        yield Heading(f"Where {turn.power}'s units can {'go' if everywhere else 'attack'}", 2)
        yield Items(listed)
    full = [code for code in turn.occupied() if turn.is_clear(code) and len(turn.own(code)) >= turn.figures.stack_limit]
    if full and listed:
        names = join(turn.board.territories[code].name for code in full)
        yield Paragraph(f"No way is listed through {names}: full, until you move some units out (rule 5.2).")
    if not everywhere and stacks:
        unlisted = {code: turn.board.territories[code].name for code, item in stacks.items() if not item}
        fighting = [name for code, name in unlisted.items() if turn.foes(code)]
        behind = [name for code, name in unlisted.items() if not turn.foes(code)]
        in_battle = f"Your units in {join(fighting)} are in battle already. " * bool(fighting)
        out_of_reach = f"Your units in {join(behind)} have no enemy in reach. " * bool(behind)
        yield Paragraph(f"{in_battle}{out_of_reach}MOVES adds the moves within your own land.")
    elif any(kind in AIRCRAFT for code in stacks for kind in _free(turn, code)):
        reach = join(f"a {kind} {turn.board.kinds[kind].regroup_move}" for kind in AIRCRAFT)
        yield Paragraph(f"An aircraft that has not moved can regroup to any of your bases: {reach} steps away.")


def before_zones(turn: Turn) -> Items:
    territories = turn.board.territories
    ashore = {
        zone: [code for code in territories[zone].borders if not territories[code].zone]
        for zone in turn.board.zones[turn.power]
    }
    return Items(
        tuple(Item(f"{zone}: {', '.join(_target(turn, code) for code in codes)}") for zone, codes in ashore.items())
    )


def next_turn(board: Board, state: State, power: Role) -> Turn:
    """The power's open turn, or its next one as if nothing changed before it."""
    return ahead.as_if_open(board, state, state.slots_of(power)[0], ()).turn(board, power)


def answer(vocabulary: Vocabulary, state: State, roles: Roles, place: str) -> Document:
    board, powers = vocabulary.board, state.powers_of(roles)
    if place:
        return tuple(_around(board, state, powers, _territory(vocabulary, place)))
    if state.position.round == 0 or state.position.stage is Stage.OVER or not powers:
        return (Paragraph("You have nothing to move now. MOVES with a territory's name shows what lies around it."),)
    blocks = tuple(block for power in powers for block in of_units(next_turn(board, state, power), everywhere=True))
    return blocks or (Paragraph("None of your units is free to move."),)


def _territory(vocabulary: Vocabulary, typed: str) -> str:
    named = [word.value for word in vocabulary.words(typed[:100]) if "TERRITORY" in word.terminals]
    found = vocabulary.territories.find(typed) or named
    if len(found) != 1:
        guesses = [vocabulary.board.named(code) for code in (found or vocabulary.territories.suggest(typed))[:5]]
        advice = f"Did you mean {join(guesses, 'or')}?" if guesses else "GET MAP lists them."
        raise JudgeError(f"I cannot tell which territory that is. {advice}")
    return found[0]


def _around(board: Board, state: State, powers: Sequence[Role], code: str) -> Iterator[Block]:
    position, borders = state.position, board.territories[code].borders
    yield Heading(board.named(code))
    yield Paragraph(f"Now: {position_text.summary(board, position, code)}.")
    yield scene.close_up(board, scene.of_position(board, state), [code, *borders])
    yield Heading("It borders", 2)
    yield Items(tuple(Item(f"{board.named(each)}: {position_text.summary(board, position, each)}") for each in borders))
    for power in state.options.powers if position.round and position.stage is not Stage.OVER else ():
        if orders := list(_orders_to(next_turn(board, state, power), code)):
            yield Heading(f"What {power} can bring there, as the map stands", 2)
            yield Verbatim("\n".join(map(str, orders))) if power in powers else _others(board, orders)
        elif power in powers:
            yield Paragraph(f"No unit of {power}'s can reach it in one move.")


def _orders_to(turn: Turn, end: str) -> Iterator[Move | Regroup]:
    for code in turn.occupied():
        parties: dict[Path, Units] = defaultdict(tuple)
        for kind, ends in paths(turn, code).items():
            if end in ends:
                parties[(code, end) if kind in AIRCRAFT else ends[end]] += (kind,) * _free(turn, code).count(kind)
        order = Regroup if turn.position.stage is Stage.REGROUP else Move
        yield from (order(units, path) for path, units in parties.items())


def _others(board: Board, orders: Sequence[Move | Regroup]) -> Items:
    return Items(tuple(Item(f"{spell(order.units)} from {board.named(order.path[0])}") for order in orders))
