"""What a typed name could be. The position decides later which of the candidates is meant."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from judge.core.names import fold


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_BETWEEN_WORDS = re.compile(r"[\s.&_-]+")
_SAME_WORDS = {"saint": "st"}
_WATERS = ("sea", "ocean")

# Everyday words, which are never taken for a misspelt name, nor the shortest for the beginning of one.
EVERYDAY = word_set("""
    am are back bad be been best both but bye can cheers come day dear did do does done dont else fast fine for fun
    game get good got great had has have he hello her here hey hi him his hope how i if ill im is it ive just last
    late later least let lets like long look lost luck mail man many may me mind mine more most much must near need
    next nice none note now off ok okay old once one only order orders out over part past play post real regards
    safe said same say see seem send sent she side so some soon sorry still sure take talk test than that them then
    there they this time too true try turn two up us very want was way we well were what when who why will win wish
    with work year yes yet you your yours
""")


class Fit(Enum):
    EXACT = "exact"
    SHORT = "short"  # the beginning of a name, or some of its words
    MISSPELT = "misspelt"
    NONE = "none"


class Match(NamedTuple):
    """Province codes in ranks. A later rank is tried only if no province of an earlier one makes a legal order."""

    fit: Fit
    ranks: tuple[tuple[str, ...], ...] = ()

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(code for rank in self.ranks for code in rank)


NO_MATCH = Match(Fit.NONE)


def fold_word(word: str) -> str:
    return word.lower() if word.isascii() and word.isalnum() else fold(word)


def words_of(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(fold_word, _BETWEEN_WORDS.split(name))))


def is_slip(typed: str, word: str) -> bool:
    """Whether few enough letters are wrong, missing, extra or swapped: one in a short word, up to three in a long."""
    allowed = 1 if len(typed) < 6 else 2 if len(typed) < 11 else 3
    return _within(typed, word, allowed)


def _within(one: str, other: str, edits: int) -> bool:
    if abs(len(one) - len(other)) > edits:
        return False
    same = 0
    for left, right in zip(one, other, strict=False):
        if left != right:
            break
        same += 1
    one, other = one[same:], other[same:]
    if not one or not other:
        return True
    if not edits:
        return False
    swapped = one[:2] == other[1::-1] and _within(one[2:], other[2:], edits - 1)
    return swapped or any(_within(one[i:], other[j:], edits - 1) for i, j in ((1, 1), (1, 0), (0, 1)))


def _letters(word: str) -> int:
    return sum({1 << (ord(letter) & 63) for letter in word})


class Gazetteer:
    """A board's codes, names and aliases."""

    def __init__(self, spellings: Iterable[tuple[str, str]], seas: Iterable[str]) -> None:
        self._seas = frozenset(seas)
        self._exact: dict[str, dict[str, None]] = {}
        self._begun: dict[str, dict[str, None]] = {}
        self._with_word: dict[str, list[tuple[tuple[str, ...], str]]] = {}
        self._hyphened: set[str] = set()
        for spelling, code in spellings:
            whole, words = fold(spelling), words_of(spelling)
            self._exact.setdefault(whole, {})[code] = None
            for length in range(1, len(whole)):
                self._begun.setdefault(whole[:length], {})[code] = None
            for word in dict.fromkeys(words):
                self._with_word.setdefault(word, []).append((words, code))
            if "-" in spelling:
                self._hyphened.add(code)
        self._words_begun: dict[str, list[str]] = {}
        for word in self._with_word:
            for length in range(1, len(word) + 1):
                self._words_begun.setdefault(word[:length], []).append(word)
        self._by_letters = [(_letters(word), word) for word in dict.fromkeys((*self._with_word, *self._exact))]
        self._slips = lru_cache(maxsize=2048)(self._find_slips)
        self.match = lru_cache(maxsize=4096)(self._match)

    def is_exact(self, word: str) -> bool:
        return word in self._exact

    def knows(self, word: str) -> bool:
        return word in self._words_begun or word in self._exact

    def has_hyphen(self, match: Match) -> bool:
        return not self._hyphened.isdisjoint(match.codes)

    def _match(self, words: tuple[str, ...]) -> Match:
        """Read folded words as one name."""
        words = tuple(_SAME_WORDS.get(word, word) for word in words)
        whole = "".join(words)
        if whole in self._exact:
            # An exact spelling is never a slip, nor a later word of another name: ION is not Mare Ionium.
            return _ranked(Fit.EXACT, self._exact[whole], self._begun.get(whole, ()))
        everyday = words if self.is_exact(words[0]) and len(words) < 3 else words[:1]  # "Norway is", but "Mare His"
        if len(whole) < 2 or any(word in EVERYDAY and len(word) < 4 for word in everyday):
            return NO_MATCH
        begun = self._begun.get(whole, ()) if len(words) == 1 else ()
        fitting = list(self._fitting(words, [self._words_begun.get(word, []) for word in words]))
        if begun or fitting:
            from_start = [code for code, first in fitting if first.startswith(words[0])]
            return _ranked(Fit.SHORT, [*begun, *from_start], [code for code, _ in fitting])
        if len(words) > 1 and words[-1] in _WATERS and words[-2] not in _WATERS:
            # "Adriatic Sea", on a board that says Mare Adriaticum
            rest = self.match(words[:-1])
            if seas := [code for code in rest.codes if code in self._seas]:
                return _ranked(Fit.MISSPELT if rest.fit is Fit.MISSPELT else Fit.SHORT, seas)
        return self._misspelt(words)

    def _misspelt(self, words: tuple[str, ...]) -> Match:
        choices = [self._words_begun.get(word) or self._slips(word) for word in words]
        codes = [code for code, _ in self._fitting(words, choices)]
        if len(words) == 1:
            codes += [code for word in choices[0] for code in self._exact.get(word, ())]
            codes = codes or list(self._glued(words[0]))
        return _ranked(Fit.MISSPELT, codes) if codes else NO_MATCH

    def _glued(self, typed: str) -> Iterator[str]:
        """Two words cut short and run together: GerSup."""
        for at in range(3, min(len(typed) - 2, 15)):
            halves = (typed[:at], typed[at:])
            yield from (code for code, _ in self._fitting(halves, [self._words_begun.get(each, []) for each in halves]))

    def _fitting(self, words: tuple[str, ...], choices: list[list[str]]) -> Iterator[tuple[str, str]]:
        """The code and first word of each name that has, in order, one of the choices for each typed word."""
        if not all(choices) or (len(words) == 1 and len(words[0]) < 3):
            return
        for start in choices[0]:
            for name, code in self._with_word.get(start, ()):
                remaining = iter(name)
                if all(any(word in choice for word in remaining) for choice in choices):
                    yield code, name[0]

    def _find_slips(self, typed: str) -> list[str]:
        if not 3 <= len(typed) <= 40 or not typed.isalpha() or typed in EVERYDAY:
            return []
        letters = _letters(typed)
        most = 2 if len(typed) < 6 else 5
        slips = [
            word
            for others, word in self._by_letters
            if (letters ^ others).bit_count() <= most
            # One letter from a code is not enough for a longer word: "Mark" is not Marseilles.
            and (len(word) > 3 or len(typed) == 3)
            and is_slip(typed, word)
            # Two letters are too much of a short name: "breath" is not Brest.
            and (len(word) > 5 or word not in self._exact or typed.startswith(word) or _within(typed, word, 1))
        ]
        if slips or len(typed) < 6:
            return slips
        return self._words_begun.get(typed[: max(4, len(typed) - 3)], [])  # another ending: London, Tyrrhenian


def _ranked(fit: Fit, *ranks: Iterable[str]) -> Match:
    seen: set[str] = set()
    kept = []
    for rank in ranks:
        if fresh := sorted(set(rank) - seen):
            kept.append(tuple(fresh))
            seen.update(fresh)
    return Match(fit, tuple(kept))
