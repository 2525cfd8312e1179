"""What a few words in reply to the judge's question would make of the line that it asked about (12.4)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from judge.games.usa.parse.grammar import Word, is_small
from judge.games.usa.parse.lexer import Vocabulary, is_kind, is_name
from judge.games.usa.parse.meaning import KIND_TERMINALS
from judge.games.usa.rules.board import Board
from judge.games.usa.rules.orders import Movement, Order
from judge.games.usa.rules.units import KINDS

_AMOUNTS = ("NUMBER", "ALL", "BOTH")


def is_amount(words: list[Word]) -> bool:
    """As in "two" or "all of them"."""
    said = [word for word in words if not (is_small(word) or word.is_a("THEM", "INSTEAD", "GOES"))]
    return len(said) == 1 and said[0].is_a(*_AMOUNTS) and not said[0].is_a("A")


def completions(vocabulary: Vocabulary, line: str, answer: str) -> Iterator[str]:
    """The line with the answer's one territory, number or type put in at each point where it could belong."""
    words, said = vocabulary.words(line), vocabulary.words(answer)
    said = list(takewhile(lambda word: not word.is_a("NOT", "INSTEAD_OF"), said))
    kinds = set(map(_kind, filter(is_kind, said)))
    places = {word.value for word in said if word.is_a("TERRITORY")}
    places = places if len(places) == 1 else places - {word.value for word in words}
    amounts = [word.typed for word in said if word.is_a(*_AMOUNTS) and not word.is_a("A")]
    nouns = [at for at, word in enumerate(words) if is_kind(word) and (not kinds or _kind(word) in kinds)]
    if len(places) == 1:
        [place] = places
        yield from (_put(line, word, place) for word in words if not word.terminals)
        if not any(word.is_a("TO", "ATTACK", "VIA") for word in said) or any(word.is_a("FROM") for word in said):
            yield from (_put(line, words[at], f"{words[at].typed} from {place}") for at in nouns)
            yield from [f"{line.rstrip('.')} from {place}"] * (not kinds)
    if (
        len(amounts) == 1
        and not (places and amounts[0].lower() == "one" and not kinds)
        and places <= {word.value for word in words}
    ):
        for at in nouns:
            counted = at and words[at - 1].is_a(*_AMOUNTS)
            yield (
                _put(line, words[at - 1], amounts[0])
                if counted
                else _put(line, words[at], f"{amounts[0]} {_kind(words[at])}")
            )
    if len(kinds) == 1 and not (places or nouns):
        [kind] = kinds
        yield from (_put(line, word, kind) for word in words if not word.terminals or word.is_a("UNITS"))
        if not any(map(is_kind, words)):
            units = " ".join(word.typed for word in said if is_name(word) or word.is_a(*_AMOUNTS))
            yield f"{line.rstrip('.')} with {units}"


def rerouted(board: Board, order: Order, names: frozenset[str]) -> Order | None:
    """A move of two steps by the other way, if the names are of that way and of nothing else but this move."""
    if not (isinstance(order, Movement) and len(order.path) == 3):
        return None
    origin, way, end = order.path
    others = names - {origin, end, *order.units, *order.every} - {way}
    chosen = next(iter(others), way if way in names else "")
    if (
        len(others) > 1
        or chosen in KINDS
        or not all(chosen in board.territories[code].borders for code in (origin, end))
    ):
        return None
    return replace(order, path=(origin, chosen, end))


def _kind(word: Word) -> str:
    return next(KIND_TERMINALS[terminal] for terminal in word.terminals if terminal in KIND_TERMINALS)


def _put(line: str, word: Word, text: str) -> str:
    return line[: word.end - len(word.typed)] + text + line[word.end :]
