"""What a typed name could be. The position decides later which of the candidates is meant."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from judge.core.names import fold, slips
from judge.games.diplomacy.rules.board import Board

_WORD = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)?")
_SAME_WORDS = {"saint": "st"}
_WATERS = ("sea", "ocean")

# These are never taken for a misspelt name, nor the shortest for the beginning of one.
_EVERYDAY = """
    am are back bad be been best both but bye can cheers come day dear did do does done dont else fast fine for fun
    game get good got great had has have he hello her here hey hi him his hope how i if ill im is it ive just last
    late later least let lets like long look lost luck mail man many may me mind mine more most much must near need
    next nice none note now off ok okay old once one only order orders out over part past play post real regards
    safe said same say see seem send sent she side so some soon sorry still sure take talk test than that them then
    there they this time too true try turn two up us very want was way we well were what when who why will win wish
    with work year yes yet you your yours about
"""
EVERYDAY = frozenset(_EVERYDAY.split())


class Fit(StrEnum):
    EXACT = "exact"
    SHORT = "short"  # the beginning of a name, or some of its words
    MISSPELT = "misspelt"
    NONE = "none"


class Match(NamedTuple):
    """Province codes in ranks. A later rank is tried only if no province of an earlier one makes a legal order."""

    fit: Fit
    ranks: tuple[tuple[str, ...], ...] = ()
    rivals: tuple[str, ...] = ()  # these fit about as well: if one makes a legal order too, the player is asked

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(code for rank in self.ranks for code in rank)


NO_MATCH = Match(Fit.NONE)


class NameIndex:
    """A board's codes, names and aliases. Lookups take folded words."""

    def __init__(self, board: Board) -> None:
        self._seas = board.waters
        self._exact: dict[str, list[str]] = {}
        self._begun: dict[str, list[str]] = {}
        self._with_word: dict[str, list[tuple[tuple[str, ...], str]]] = {}
        self._words_begun: dict[str, list[str]] = {}
        self.hyphened = {each.code for each in board.provinces.values() if "-" in "".join((each.name, *each.aliases))}
        for code, province in board.provinces.items():
            for spelling in (code, province.name, *province.aliases):
                self._add(fold(spelling), tuple(map(fold, _WORD.findall(spelling))), code)
        for word in self._with_word:
            for length in range(1, len(word) + 1):
                self._words_begun.setdefault(word[:length], []).append(word)
        self._words = list(dict.fromkeys((*self._with_word, *self._exact)))
        self._slips = lru_cache(maxsize=2048)(self._find_slips)

    def _add(self, whole: str, words: tuple[str, ...], code: str) -> None:
        self._exact.setdefault(whole, []).append(code)
        for length in range(1, len(whole)):
            self._begun.setdefault(whole[:length], []).append(code)
        for word in dict.fromkeys(words):
            self._with_word.setdefault(word, []).append((words, code))

    def exact(self, whole: str) -> Match:
        """An exact spelling is never a slip, nor a later word of another name: ION is not Mare Ionium."""
        if whole not in self._exact:
            return NO_MATCH
        return _in_ranks(Fit.EXACT, self._exact[whole], () if whole[-1].isdigit() else self._begun.get(whole, ()))

    def may_go_on(self, words: Sequence[str]) -> bool:
        """Whether a longer name could begin with these words."""
        return "".join(words) in self._begun or any(self._fitting(self._choices(words)))

    def match(self, typed: Sequence[str]) -> Match:
        words = [_SAME_WORDS.get(word, word) for word in typed]
        whole = "".join(words)
        if whole in self._exact:
            return self.exact(whole)
        everyday = words if words[0] in self._exact and len(words) < 3 else words[:1]  # "Norway is", but "Mare His"
        if len(whole) < 2 or any(word in EVERYDAY and len(word) < 4 for word in everyday):
            return NO_MATCH
        begun = self._begun.get(whole, ()) if len(words) == 1 else ()
        fitting = list(self._fitting([self._words_begun.get(word, []) for word in words])) if len(whole) > 2 else []
        if begun or fitting:
            from_start = [code for code, first in fitting if first.startswith(words[0])]
            short = _in_ranks(Fit.SHORT, [*begun, *from_start], dict(fitting))
            return short._replace(rivals=short.codes[len(short.ranks[0]) :])
        return self._sea(words) or (self._misspelt(words) if len(whole) > 2 else NO_MATCH)

    def _sea(self, words: Sequence[str]) -> Match | None:
        if len(words) > 1 and words[-1] in _WATERS and words[-2] not in _WATERS:
            rest = self.match(words[:-1])  # "Adriatic Sea", on a board that says Mare Adriaticum
            if seas := [code for code in rest.codes if code in self._seas]:
                sea = _in_ranks(Fit.MISSPELT if rest.fit is Fit.MISSPELT else Fit.SHORT, seas)
                return sea._replace(rivals=tuple(code for code in rest.rivals if code in self._seas))
        return None

    def _choices(self, words: Sequence[str]) -> list[list[str]]:
        return [self._words_begun.get(word) or self._slips(word) for word in words]

    def _misspelt(self, words: Sequence[str]) -> Match:
        choices = self._choices(words)
        codes = [code for code, _ in self._fitting(choices)]
        if len(words) == 1:
            codes += [code for word in choices[0] for code in self._exact.get(word, ())]
            codes = codes or list(self._run_together(words[0]))
        if not codes:
            return NO_MATCH
        return _in_ranks(Fit.MISSPELT, codes)._replace(rivals=tuple(sorted(self._rivals("".join(words)) - set(codes))))

    def _rivals(self, typed: str) -> set[str]:
        """The names that this could abbreviate, as NWY does Norway, and those that begin with a slip of it."""
        alike = [spelling for spelling in self._exact if spelling[:1] == typed[0]]
        starts = slips(typed, [spelling[: len(typed)] for spelling in alike], most=1)
        near = (each for each in alike if each[: len(typed)] in starts or _has_in_order(each, typed))
        return {code for spelling in near for code in self._exact[spelling]}

    def near_power(self, name: str) -> Match:
        """For a power's name, a slip must be slight: Rome is Roma, but Russia is not Prussia."""
        near = slips(name, [spelling for spelling in self._exact if len(spelling) > 3 and spelling[0] == name[0]], 1)
        return self._misspelt([name]) if near else NO_MATCH

    def _run_together(self, typed: str) -> Iterator[str]:
        """Two words cut short, as in GerSup."""
        for at in range(3, min(len(typed) - 2, 15)):
            halves = [self._words_begun.get(half, []) for half in (typed[:at], typed[at:])]
            yield from (code for code, _ in self._fitting(halves))

    def _fitting(self, choices: list[list[str]]) -> Iterator[tuple[str, str]]:
        """The code and first word of each name that has, in order, one of the choices for each typed word."""
        for start in choices[0] if all(choices) else ():
            for name, code in self._with_word.get(start, ()):
                remaining = iter(name)
                if all(any(word in choice for word in remaining) for choice in choices):
                    yield code, name[0]

    def _find_slips(self, typed: str) -> list[str]:
        if not 3 <= len(typed) <= 40 or not typed.isalpha() or typed in EVERYDAY:
            return []
        near = slips(typed, self._words, most=1)
        found = [
            word
            for word in slips(typed, self._words)
            # One letter from a code is not enough for a longer word: "Mark" is not Marseilles.
            if (len(word) > 3 or len(typed) == 3)
            # Two letters are too much of a short name: "breath" is not Brest.
            and (len(word) > 5 or word not in self._exact or typed.startswith(word) or word in near)
        ]
        if found or len(typed) < 6:
            return found
        return self._words_begun.get(typed[: max(4, len(typed) - 3)], [])  # another ending: London, Tyrrhenian


def _has_in_order(spelling: str, letters: str) -> bool:
    remaining = iter(spelling)
    return all(letter in remaining for letter in letters)


def _in_ranks(fit: Fit, first: Iterable[str], second: Iterable[str] = ()) -> Match:
    best = set(first)
    return Match(fit, tuple(tuple(sorted(rank)) for rank in (best, set(second) - best) if rank))
