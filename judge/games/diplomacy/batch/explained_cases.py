"""A turn of `judge adjudicate` with its orders as they were read, and its results and refusals in words."""

from collections.abc import Mapping, Sequence

from judge.core.play import Outcome, Role
from judge.core.words import paragraphs
from judge.games.diplomacy.batch.typed_cases import reading_of
from judge.games.diplomacy.filing import counting, file
from judge.games.diplomacy.rules.orders import Order
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.rules.turn import advance
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.storage import blank
from judge.games.diplomacy.text import report
from judge.games.diplomacy.text.wording import Wording


def explain_turn(
    variant: Variant, position: Position, mails: Mapping[Role, Sequence[str]]
) -> tuple[Turn, dict[Role, list[Order]], str]:
    """The played turn, each sender's valid orders, and the results and refusals in words."""
    words = Wording(variant)
    state, remarks = blank(variant, position), []
    for power in sorted(mails):
        reading = reading_of(variant, position, power, mails[power])
        state = file(variant, state, reading)
        for line, outcome, remark in reading.verdicts:
            if remark or outcome is Outcome.PROSE:
                verdict = "Refused" if outcome is Outcome.REFUSED else "Note"
                remarks.append(f'{verdict} ({words.power(power)}, "{line.text.strip()}"): {remark or "Not an order."}')
    turn = advance(variant, position, state.orders)
    valid = counting(variant, state)
    orders = {power: list(valid.get(power, ())) for power in mails}
    return turn, orders, paragraphs("\n".join(remarks), report.outcome(words, turn, turn.results, turn.events))
