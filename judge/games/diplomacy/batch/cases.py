"""The cases of `judge adjudicate`: a position and some turns in, a position for each turn out."""

from collections.abc import Mapping, Sequence

from judge.core.errors import JudgeError
from judge.core.play import Json, Role
from judge.games.diplomacy.batch.case_reading import read_start, read_turns
from judge.games.diplomacy.batch.fixed_spelling import read_fixed, read_moves
from judge.games.diplomacy.rules.calendar import MOVEMENT
from judge.games.diplomacy.rules.orders import Order
from judge.games.diplomacy.rules.position import Position, public
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.rules.turn import advance, move
from judge.games.diplomacy.rules.variant import Variant


def adjudicate(variant: Variant, case: dict[str, Json]) -> list[Json]:
    explain = case.get("explain") or False
    if not isinstance(explain, bool):
        raise JudgeError('"explain" must be true or false.')
    position = read_start(variant, case)
    answers: list[Json] = []
    for phase, mails in read_turns(variant, case, position.phase):
        owners = position.owners
        while position.phase < phase and not position.winner:
            position = advance(variant, position, {}).after
        words: dict[str, Json] = {}
        if position.phase != phase or position.winner:
            if explain:
                report = "The game is over." if position.winner else f"There is nothing to do in {phase}."
                words = {"orders": {power: [] for power in mails}, "report": report}
        elif explain:
            position, words = _explain(variant, position, mails)
        else:
            position = _play(variant, position, mails).after
        centers = answers[-1]["centers"] if answers and position.owners is owners else None
        answers.append(public(position, centers) | words)
    return answers


def _play(variant: Variant, position: Position, mails: Mapping[Role, Sequence[str]]) -> Turn:
    if position.phase.kind != MOVEMENT:
        orders = {power: _read(variant, position, power, lines) for power, lines in mails.items()}
        return advance(variant, position, orders)
    if (legal := read_moves(variant, position, mails)) is None:
        from judge.games.diplomacy.batch.typed_cases import read_typed_moves  # the grammar is slow to load

        legal = read_typed_moves(variant, position, mails)
    return move(variant, position, legal)


def _read(variant: Variant, position: Position, power: Role, lines: Sequence[str]) -> Sequence[Order]:
    if (orders := read_fixed(variant, position, power, lines)) is not None:
        return orders
    from judge.games.diplomacy.batch.typed_cases import read_mail

    return read_mail(variant, position, power, lines)


def _explain(
    variant: Variant, position: Position, mails: Mapping[Role, Sequence[str]]
) -> tuple[Position, dict[str, Json]]:
    from judge.games.diplomacy.batch.explained_cases import explain_turn

    turn, valid, report = explain_turn(variant, position, mails)
    return turn.after, {"orders": {power: list(map(str, valid.get(power, ()))) for power in mails}, "report": report}
