"""The master's lines: options before the start, and edits of the position after the setup."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.errors import JudgeError
from judge.core.lines import clean_lines
from judge.core.plain_text import as_text
from judge.core.play import Line, Notice, Outcome, Step, Verdict
from judge.core.words import paragraphs, wrap
from judge.games.usa import progress, settings
from judge.games.usa.map import scene
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.parse.reading import read_line
from judge.games.usa.parse.statements import Edit, EditControl, EditTower, EditUnits
from judge.games.usa.rules import placing
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.orders import Illegal
from judge.games.usa.rules.position import Position, Stage, Unit
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import MILITIA, spell, without
from judge.games.usa.state import State
from judge.games.usa.text import position_text, prompts


def govern(vocabulary: Vocabulary, state: State, lines: Sequence[Line]) -> Step[State]:
    board, before = vocabulary.board, state
    verdicts, changes = [], []
    for line, cleaned in zip(lines, clean_lines(lines), strict=True):
        for text in [part for part in cleaned.text.split(";") if part.strip()] or [""]:
            try:
                state, change = _obey(vocabulary, state, text)
            except JudgeError as fault:
                verdicts.append(Verdict(line, Outcome.REFUSED, str(fault)))
            else:
                verdicts.append(Verdict(line, Outcome.ACCEPTED if change else Outcome.PROSE))
                changes += [wrap(change, "  ")] if change else []
    if not changes:
        return Step(state, verdicts=tuple(verdicts))
    if before.position.stage is Stage.FORMING:
        text = paragraphs(
            "The master has set the options:", "\n".join(changes), wrap(position_text.options(state.options), rest="  ")
        )
        return Step(state, (Notice("Options changed", text),), tuple(verdicts))
    position = as_text(position_text.position(board, state))
    text = paragraphs("The master has changed the position:", "\n".join(changes), position)
    notice = Notice("Position changed", text, scene=scene.of_position(board, state, "Changed by the master"))
    state = progress.without_illegal_go(board, state)
    calls = [
        Notice("Your turn", prompts.as_call(board, state, frozenset([slot.power])), slot.power, postscript=True)
        for slot in state.awaited(board)
    ]
    return Step(state, (notice, *calls), tuple(verdicts))


def _obey(vocabulary: Vocabulary, state: State, text: str) -> tuple[State, str]:
    """The new state and a sentence on what changed; for talk, no sentence."""
    forming = state.position.stage is Stage.FORMING
    if settings.is_setting(vocabulary, text):
        options, change = settings.apply(vocabulary, state.options, text)
        if not forming:
            raise Illegal("10", "The options are fixed once the game has started")
        return replace(state, options=options), change
    if forming and settings.lacks_only_set(vocabulary, text):
        raise JudgeError("To choose this option, begin the line with SET.")
    reading = read_line(vocabulary, text, start="edit")
    if reading.fault:
        raise JudgeError(reading.fault)
    changes = []
    for edit in (each for each in reading.statements if isinstance(each, Edit)):
        if state.position.round == 0 or state.position.stage is Stage.OVER:
            raise JudgeError("The position can be edited only between the end of the setup and the end of the game.")
        position, change = _edited(vocabulary.board, state, edit)
        state = replace(state, position=position)
        changes.append(change)
    return state, " ".join(changes)


def _edited(board: Board, state: State, edit: Edit) -> tuple[Position, str]:
    power = USA if isinstance(edit, EditTower) else edit.power
    if power not in state.options.powers:
        raise JudgeError(f"{power} is not in this game.")
    turn = state.turn(board, power)
    if closed := turn.zone_bar(edit.at):
        raise closed
    match edit:
        case EditUnits(adding=True):
            return turn.position, _add_units(turn, edit)
        case EditUnits():
            return turn.position, _remove_units(turn, edit)
        case EditTower():
            return turn.position, _edit_tower(turn, edit)
        case EditControl():
            return turn.position, _hand_over(turn, edit.at)


def _add_units(turn: Turn, edit: EditUnits) -> str:
    for kind in edit.units:
        if kind == MILITIA and turn.power != USA:
            raise Illegal("1.3", "Only the USA has militia")
        if full := turn.lack_of_room(edit.at, kind):
            raise Illegal("1.5", full)
        if bar := placing.limit_bar(turn, kind):
            raise bar
        turn.position.add(edit.at, Unit(turn.power, kind))
    return f"{turn.power} gains {spell(edit.units)} in {edit.at}."


def _remove_units(turn: Turn, edit: EditUnits) -> str:
    stack = turn.position.stack(edit.at, turn.power)
    if without(edit.units, stack):
        raise JudgeError(f"{turn.power} has {f'only {spell(stack)}' if stack else 'nothing'} in {edit.at}.")
    for kind in edit.units:
        turn.position.remove(edit.at, next(unit for unit in turn.own(edit.at) if unit.kind == kind))
    return f"{turn.power} loses {spell(edit.units)} in {edit.at}."


def _edit_tower(turn: Turn, edit: EditTower) -> str:
    position = turn.position
    if edit.adding and (bar := placing.tower_site_bar(turn, edit.at)):
        raise bar
    if not edit.adding and edit.at not in position.towers:
        raise JudgeError(f"{edit.at} has no tower.")
    position.towers ^= {edit.at}
    return f"{edit.at} {'gains a' if edit.adding else 'loses its'} tower."


def _hand_over(turn: Turn, code: str) -> str:
    position = turn.position
    if position.control[code] == turn.power:
        raise JudgeError(f"{turn.power} controls {code} already.")
    lost = " Its tower is destroyed." * (code in position.towers) + " Its truck is gone." * (code in position.trucks)
    position.control[code] = turn.power
    position.towers -= {code}
    position.trucks -= {code}
    return f"{turn.power} now controls {code}.{lost}"
