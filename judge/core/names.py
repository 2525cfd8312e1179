"""Finding what a typed name stands for."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from judge.core.play import Power

T = TypeVar("T")


def fold(name: str) -> str:
    """A name without case, accents, spaces or punctuation."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", name.casefold()) if letter.isalnum())


def is_slip(typed: str, word: str) -> bool:
    return bool(slips(typed, [word]))


def slips(typed: str, words: Sequence[str], most: int = 3) -> list[str]:
    """The words that differ by few enough wrong, missing, extra or swapped letters: from one if short to three."""
    from rapidfuzz import distance, process  # slow to load, and exact names never need it

    allowed = min(most, 1 if len(typed) < 6 else 2 if len(typed) < 11 else 3)
    return [
        word
        for word, _, _ in process.extract(typed, words, scorer=distance.OSA.distance, score_cutoff=allowed, limit=None)
    ]


def similar(typed: str, spellings: Iterable[str], likeness: float = 0.7) -> list[str]:
    """Up to three spellings that are like the typed one, the likest first."""
    from rapidfuzz import distance, process

    found = process.extract(
        typed, list(spellings), scorer=distance.Indel.normalized_similarity, score_cutoff=likeness, limit=3
    )
    return [spelling for spelling, _, _ in found]


class Names(Generic[T]):
    """Things under their spellings. Each lookup gives every thing that fits, once, in the order of the table."""

    def __init__(self, spellings: Iterable[tuple[str, T]]) -> None:
        self._things: dict[str, list[T]] = {}
        for spelling, thing in spellings:
            self._things.setdefault(fold(spelling), []).append(thing)

    def _under(self, spellings: Iterable[str]) -> list[T]:
        return list(dict.fromkeys(thing for spelling in spellings for thing in self._things.get(spelling, ())))

    def exact(self, typed: str) -> list[T]:
        return self._under([fold(typed)])

    def beginning(self, typed: str) -> list[T]:
        start = fold(typed)
        return self._under(spelling for spelling in self._things if start and spelling.startswith(start))

    def find(self, typed: str) -> list[T]:
        return self.exact(typed) or self.beginning(typed)

    def suggest(self, typed: str) -> list[T]:
        """By beginning first: likeness alone offers Rumania for Germania."""
        return self.find(typed) or self._under(similar(fold(typed), self._things))


def power_names(powers: Iterable[Power]) -> Names[Power]:
    return _power_names(tuple(powers))


@lru_cache(maxsize=64)  # every sign-on asks
def _power_names(powers: tuple[Power, ...]) -> Names[Power]:
    return Names((spelling, power) for power in powers for spelling in (power.name, power.role, *power.aliases))
