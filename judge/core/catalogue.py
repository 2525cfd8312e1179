"""The games that a judge offers, by name."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from judge.core import cpu
from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.core.rules import Family, Rules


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

    def restore(self, family: str, definition: Json) -> Rules[Any]:
        return self._load(family).restore(definition)

    def adjudicate(self, case: dict[str, Json]) -> list[Json]:
        for _, family in self._families():
            if (positions := family.adjudicate(case)) is not None:
                return positions
        raise JudgeError(f"There are no cases for a board called {case.get('board')!r}.")
