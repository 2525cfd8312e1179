"""The master's lines: this game's own settings, and edits of the position."""

from collections.abc import Iterator, Sequence

from judge.core.errors import JudgeError
from judge.core.lines import clean_lines
from judge.core.play import Line, Notice, Outcome, Step, Verdict
from judge.core.words import join, paragraphs
from judge.games.diplomacy import seating
from judge.games.diplomacy.edits import edit
from judge.games.diplomacy.filing import with_declarations, with_waiting
from judge.games.diplomacy.map.scenes import position_scene
from judge.games.diplomacy.parse.context import LONGEST_LINE
from judge.games.diplomacy.parse.lexer import lexicon_of
from judge.games.diplomacy.parse.line import read_master_line
from judge.games.diplomacy.parse.statements import Mistake, Setting
from judge.games.diplomacy.rules import winter
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT
from judge.games.diplomacy.rules.legality import check
from judge.games.diplomacy.rules.orders import Order, list_of
from judge.games.diplomacy.rules.results import IllegalOrder
from judge.games.diplomacy.storage import State
from judge.games.diplomacy.text.layout import prose
from judge.games.diplomacy.text.phases import label
from judge.games.diplomacy.text.position_text import describe_position
from judge.games.diplomacy.text.prompts import prompt
from judge.games.diplomacy.text.receipts import on_file
from judge.games.diplomacy.text.wording import Wording


def govern(words: Wording, state: State, lines: Sequence[Line]) -> Step[State]:
    before = state
    verdicts, settings, edits = [], list[str](), list[str]()
    for line, cleaned in zip(lines, clean_lines(lines), strict=True):
        found = read_master_line(lexicon_of(words.variant), cleaned.text[:LONGEST_LINE])
        if found is None:
            verdicts.append(Verdict(line, Outcome.PROSE))
            continue
        try:
            if state.position.winner:
                raise JudgeError("The game is over. ROLLBACK takes it back.")
            if len(line.text) > LONGEST_LINE:
                raise JudgeError(f"A line may have {LONGEST_LINE} characters.")
            if isinstance(found, Mistake):
                raise JudgeError(found.reason)
            if isinstance(found, Setting):
                state, told = (_players if found.word == "SET_PLAYERS" else _centers)(words, state, found.number)
            else:
                position, told = edit(words, state.position, found)
                state = state._replace(position=position)
        except JudgeError as error:
            verdicts.append(Verdict(line, Outcome.REFUSED, str(error)))
        else:
            (settings if isinstance(found, Setting) else edits).append(prose(told))
            verdicts.append(Verdict(line, Outcome.ACCEPTED, told))

    notices = [Notice("Settings Changed", "\n".join(settings))] if settings else []
    if edits:
        state, private = _after_edits(words, before, state)
        text = paragraphs("\n".join(edits), describe_position(words, state.position))
        notices += [
            Notice(f"{label(state.position.phase)} Position Edited", text, scene=position_scene(words, state)),
            *private,
        ]
    return Step(state, tuple(notices), tuple(verdicts))


def _in_range(number: int | None, least: int, most: int) -> int:
    if number is None or not least <= number <= most:
        raise JudgeError(f"Give a number from {least} to {most}.")
    return number


def _players(words: Wording, state: State, number: int | None) -> tuple[State, str]:
    if state.begun:
        raise JudgeError("The number of players cannot change once the game has begun.")
    players = _in_range(number, 2, len(words.variant.nations))
    return state._replace(players=players), f"The game is for {players} players{shared_seats(words, players)}."


def shared_seats(words: Wording, players: int) -> str:
    shared = [
        " with ".join(map(words.power, sorted(seat))) for seat in seating.seats(words.variant, players) if len(seat) > 1
    ]
    return f", and these powers share a seat: {join(shared)}" if shared else ""


def _centers(words: Wording, state: State, number: int | None) -> tuple[State, str]:
    largest = max(len(nation.centers) for nation in words.variant.nations.values())
    victory = _in_range(number, largest + 1, len(words.variant.board.centers))
    return state._replace(victory=victory), f"A power now wins with {victory} centres."


def _after_edits(words: Wording, before: State, state: State) -> tuple[State, list[Notice]]:
    """Drop the orders that the new position makes illegal, and tell those whose orders or choices have changed."""
    kept, losses = {}, {}
    for power, orders in state.orders.items():
        kept[power], dropped = _still_legal(words, state, power, orders)
        losses[power] = [
            prose(f'Your order "{words.order(before.position, power, order)}" was dropped. {why}')
            for order, why in dropped
        ]
    asked_anew = dict(_changed_prompts(words, before, state))
    state = with_waiting(
        words.variant, state._replace(orders=state.orders.updated(kept), passed=state.passed - asked_anew.keys())
    )
    notices = []
    for power in words.variant.nations:
        if losses.get(power) or power in asked_anew:
            receipt = on_file(words.variant, state, frozenset({power})) if losses.get(power) else ""
            text = paragraphs(
                "The master has edited the position.", *losses.get(power, ()), receipt, asked_anew.get(power, "")
            )
            asked = "Winter Orders" if state.position.phase.kind == ADJUSTMENTS else "Retreats"
            subject = "Orders Dropped" if losses.get(power) else asked
            notices.append(Notice(f"{label(state.position.phase)} {subject}: {words.power(power)}", text, power))
    return state, notices


def _changed_prompts(words: Wording, before: State, state: State) -> Iterator[tuple[str, str]]:
    if state.begun and state.position.phase.kind != MOVEMENT:
        for power in words.variant.nations:
            if (text := prompt(words, state.position, power)) != prompt(words, before.position, power):
                yield power, text


def _still_legal(
    words: Wording, state: State, power: str, orders: Sequence[Order]
) -> tuple[tuple[Order, ...], Sequence[tuple[Order, str]]]:
    kept, dropped = [], []
    for order in orders:
        try:
            kept.append(check(words.variant, state.position, power, order))
        except IllegalOrder as error:
            dropped.append((order, str(error)))
    if state.position.phase.kind == ADJUSTMENTS:
        plan = winter.plan(words.variant, state.position, power, kept)
        return with_declarations(plan, kept), dropped + [each for each in plan.skipped if list_of(each[0]) is None]
    return tuple(kept), dropped
