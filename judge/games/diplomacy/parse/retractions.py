"""Lines of talk that may take back the orders above them."""

from collections.abc import Iterator, Mapping, Sequence, Set

from judge.core.play import Line, Outcome, Verdict
from judge.games.diplomacy.parse.lexer import Lexicon
from judge.games.diplomacy.parse.search import Search
from judge.games.diplomacy.parse.statements import ParsedLine
from judge.second_thoughts import Thought, second_thought

_TAKES_BACK = (
    "This seems to take back or change an order above it, but is no order itself, so it changed nothing. Send the "
    "orders as you want them."
)
_WAITS = (
    "This seems to ask for time. The orders above it are on file, but you stay awaited until you send one of them "
    "again, or a new one."
)
_MOST_LINES = 100  # of talk that are looked at


def retractions(
    lexicon: Lexicon,
    lines: Sequence[tuple[Line, ParsedLine]],
    verdicts: Sequence[Verdict],
    ordered: Mapping[Line, str],
    own: Set[str],
) -> Iterator[Verdict]:
    """`ordered`: the province of the unit that a line orders. `own`: those that the writer holds or heads for."""
    heeded = {each.line for each in verdicts if each.outcome is not Outcome.PROSE}
    first = min(each.line.number for each in verdicts if each.outcome is Outcome.ACCEPTED)
    talk = [(line, said) for line, said in lines if line.number > first and line not in heeded and said.text]
    for line, said in talk[:_MOST_LINES]:
        thought = second_thought(said.text)
        if thought is Thought.WAITS:
            yield Verdict(line, Outcome.REFUSED, _WAITS)
        elif thought is None or _is_put_right(line, ordered):
            continue
        elif thought is Thought.TAKES_BACK or _names_any(Search(lexicon, said.text), own):
            yield Verdict(line, Outcome.REFUSED, _TAKES_BACK)


def _is_put_right(line: Line, ordered: Mapping[Line, str]) -> bool:
    """Whether the orders just above and below a line are for one unit, so that the second replaces the first."""
    above = max((each for each in ordered if each < line), default=None)
    below = min((each for each in ordered if each > line), default=None)
    return bool(above and below and ordered[above] == ordered[below])


def _names_any(line: Search, own: Set[str]) -> bool:
    for at, word in enumerate(line.words):
        name = line.name(at)
        if (name and not own.isdisjoint(name.match.codes)) or (len(word) > 3 and line.token(at, "ARMY", "FLEET")):
            return True
    return False
