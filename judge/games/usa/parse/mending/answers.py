"""A few words in reply to the judge's question, put into the line that it asked about (12.4)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from judge.games.usa.parse.blocks import MOST_ASKED_ABOUT, Entry, names_in, reread
from judge.games.usa.parse.grammar import Word
from judge.games.usa.parse.lexer import AMOUNTS, Vocabulary, is_kind, is_name
from judge.games.usa.parse.meaning import KIND_TERMINALS
from judge.games.usa.parse.mending.revision import Revision
from judge.games.usa.rules.board import Board
from judge.games.usa.rules.orders import Movement, Order
from judge.games.usa.rules.units import KINDS
from judge.games.usa.state import KeptLine

_MOST_TRIES = 6  # at fitting an answer into one line


def take_as_answer(revision: Revision, entry: Entry, old: list[Entry]) -> bool:
    """Take a line that is no whole order as what one of the `old` lacked, and put the two together in its place."""
    if _reroute(revision, entry, old):
        return True
    if not revision.refused or max(len(revision.refused), len(revision.new)) > MOST_ASKED_ABOUT:
        return False
    revision.check([entry])  # so that it takes nothing over from the line above it
    is_whole_order = entry.instructions[1:] or (entry.instructions and not entry.parsed.cues & {"FROM", "INSTEAD"})
    if not entry.fault or is_whole_order:
        return False
    sound: dict[tuple[Entry, str], Entry] = {}
    for line in revision.refused:
        for text in islice(_completions(revision.vocabulary, line.parsed.text, entry.parsed.text), _MOST_TRIES):
            tried = reread(revision.vocabulary, KeptLine(line.label, text, False))
            revision.check(
                [tried if each is line else each for each in old if each is line or each not in revision.refused]
            )
            if tried.orders and not tried.fault:
                sound.setdefault((line, tried.spelled), tried)
    revision.check(old)
    if len(sound) != 1:
        return False
    [((line, _), tried)] = sound.items()
    entry.parsed, entry.label, entry.unreadable = tried.parsed, tried.label, ""
    old[old.index(line)] = entry
    revision.refused.remove(line)
    revision.mends.append(entry)
    revision.check(old)
    return True


def _reroute(revision: Revision, entry: Entry, old: list[Entry]) -> bool:
    """ "Via San Diego" changes the way of the one move that could go so, and no more."""
    names = names_in(revision.vocabulary, entry.parsed.text)
    if entry.unreadable or not entry.fault or entry.instructions[1:] or entry.parsed.cues & {"ALSO", "PLACE", "STRIKE"}:
        return False
    found = [
        (line, order, new)
        for line in old
        for order in line.orders
        if line not in revision.new
        and line not in revision.refused
        and (new := _rerouted(revision.vocabulary.board, order, names))
    ]
    if len(found) != 1 or (
        "VIA" not in entry.parsed.cues
        and (revision.refused or entry.instructions or entry.parsed.cues & {"ATTACK", "TO", "FROM"})
    ):
        return False
    [(line, order, new)] = found
    entry.parsed, entry.label = revision.entry_of(new).parsed, ""
    at = old.index(line)
    old[at : at + 1] = [entry if each is order else revision.entry_of(each) for each in line.orders]
    revision.check(old)
    return True


def _completions(vocabulary: Vocabulary, line: str, answer: str) -> Iterator[str]:
    """The line with the answer's one territory, number or type put in at each point where it could belong."""
    words, said = vocabulary.words(line), vocabulary.words(answer)
    said = list(takewhile(lambda word: not word.is_a("NOT", "INSTEAD_OF"), said))
    kinds = set(map(_kind, filter(is_kind, said)))
    places = {word.value for word in said if word.is_a("TERRITORY")}
    places = places if len(places) == 1 else places - {word.value for word in words}
    amounts = [word.typed for word in said if word.is_a(*AMOUNTS) and not word.is_a("A")]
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
            counted = at and words[at - 1].is_a(*AMOUNTS)
            yield (
                _put(line, words[at - 1], amounts[0])
                if counted
                else _put(line, words[at], f"{amounts[0]} {_kind(words[at])}")
            )
    if len(kinds) == 1 and not (places or nouns):
        [kind] = kinds
        yield from (_put(line, word, kind) for word in words if not word.terminals or word.is_a("UNITS"))
        if not any(map(is_kind, words)):
            units = " ".join(word.typed for word in said if is_name(word) or word.is_a(*AMOUNTS))
            yield f"{line.rstrip('.')} with {units}"


def _rerouted(board: Board, order: Order, names: frozenset[str]) -> Order | None:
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
