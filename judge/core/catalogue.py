"""The games that a judge offers, by name."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from judge.core import cpu
from judge.core.errors import JudgeError
from judge.core.names import fold, similar
from judge.core.play import Json
from judge.core.rules import Family, Rules


def _key(name: str) -> str:
    return fold(re.sub(r"(?i)(?<=\w )(against|versus|vs?)\.? ", "", name))


class Catalogue:
    def __init__(self, names: Sequence[str], load: Callable[[str], Family], folder: Path | None = None) -> None:
        self._names = names
        self._load = cache(cpu.excused(load))
        self._folder = folder

    def _families(self) -> Iterator[tuple[str, Family]]:
        return ((name, self._load(name)) for name in self._names)

    @cpu.excused
    def variants(self) -> list[str]:
        return [variant for _, family in self._families() for variant in family.variants(self._folder)]

    @cpu.excused
    def open(self, variant: str) -> tuple[str, Rules[Any]]:
        """A variant as it stands today, and the name of its family."""
        for name, family in self._families():
            if variant.lower() in family.variants(self._folder):
                return name, family.open(variant.lower(), self._folder)
        raise JudgeError(f"There is no variant '{variant}'. This judge runs {', '.join(self.variants())}.")

    def named(self, typed: str) -> str | None:
        """The variant with this name or title, however it is spaced: "Fleet Rome", "France vs Austria"."""
        variants, wanted = self.variants(), _key(typed)
        if typed.lower() in variants:
            return typed.lower()
        found = [each for each in variants if _key(each) == wanted]
        found = found or [each for each in variants if wanted and _key(self._title(each)) == wanted][:1]
        return found[0] if len(found) == 1 else None

    def did_you_mean(self, words: Sequence[str]) -> str:
        """A sentence and a space, if a variant's name is like one of these words or like all of them."""
        variants = self.variants()
        alike = (each for typed in ("-".join(words), *words[:3]) for each in similar(typed.lower(), variants, 0.75))
        return next((f"Did you mean {each}? " for each in alike), "")

    def _title(self, variant: str) -> str:
        try:
            return self.open(variant)[1].title
        except JudgeError:  # a broken board file affects only those who ask for it
            return ""

    def restore(self, family: str, definition: Json) -> Rules[Any]:
        return self._load(family).restore(definition)

    def adjudicate(self, case: dict[str, Json]) -> list[Json]:
        for _, family in self._families():
            if (positions := family.adjudicate(case)) is not None:
                return positions
        raise JudgeError(f"There are no cases for a board called {case.get('board')!r}.")
