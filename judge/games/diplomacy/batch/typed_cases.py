"""Typed orders and reports for `judge adjudicate`, read exactly as mails are."""

from collections.abc import Mapping, Sequence

from judge.core.play import Line, Outcome, Role
from judge.core.words import paragraphs
from judge.games.diplomacy.filing import counting, file
from judge.games.diplomacy.parse.reading import Reading, read
from judge.games.diplomacy.rules.orders import Order
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.rules.turn import advance
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.storage import State, blank
from judge.games.diplomacy.text import report
from judge.games.diplomacy.text.wording import Wording


def _filed(variant: Variant, state: State, power: Role, texts: Sequence[str]) -> tuple[State, Reading]:
    lines = [Line(number, line) for number, line in enumerate("\n".join(texts).splitlines(), 1)]
    reading = read(variant, state.position, frozenset({power}), lines)
    return file(variant, state, reading), reading


def read_mail(variant: Variant, position: Position, power: Role, lines: Sequence[str]) -> list[Order]:
    state, _ = _filed(variant, blank(variant, position), power, lines)
    return list(state.orders.get(power, ()))


def explain_turn(
    variant: Variant, position: Position, mails: Mapping[Role, Sequence[str]]
) -> tuple[Turn, dict[Role, list[Order]], str]:
    """The played turn, each sender's valid orders, and the results and refusals in words."""
    words = Wording(variant)
    state, remarks = blank(variant, position), []
    for power in sorted(mails):
        state, reading = _filed(variant, state, power, mails[power])
        for line, outcome, remark in reading.verdicts:
            if remark or outcome is Outcome.PROSE:
                verdict = "Refused" if outcome is Outcome.REFUSED else "Note"
                remarks.append(f'{verdict} ({words.power(power)}, "{line.text.strip()}"): {remark or "Not an order."}')
    turn = advance(variant, position, state.orders)
    valid = counting(variant, state)
    orders = {power: list(valid.get(power, ())) for power in mails}
    return turn, orders, paragraphs("\n".join(remarks), report.outcome(words, turn, turn.results, turn.events))
