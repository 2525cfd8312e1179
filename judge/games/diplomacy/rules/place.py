"""Where a unit stands: a province, or one coast of a province that has several."""

import sys
from functools import lru_cache
from typing import TYPE_CHECKING, Never

COAST_WORDS = {"NC": "north coast", "SC": "south coast", "EC": "east coast", "WC": "west coast"}


class Place(str):
    """It equals its spelling, "PAR" or "STP/SC", so it is stored, sorted and looked up as that text."""

    __slots__ = ("coast", "province")

    province: str  # the code
    coast: str  # a key of COAST_WORDS, or empty

    def __new__(cls, spelling: str) -> "Place":
        return _place(spelling)

    @staticmethod
    def of(province: str, coast: str | None) -> "Place":
        return _place(f"{province}/{coast}" if coast else province)

    def lies_in(self, other: "Place") -> bool:
        """Whether `other` is this place, or its whole province."""
        return other in (self, self.province)

    if TYPE_CHECKING:  # The type checker refuses to take a place apart as text.

        def __getitem__(self, text: Never) -> Never: ...  # type: ignore[override]
        def partition(self, text: Never) -> Never: ...  # type: ignore[override]
        def split(self, text: Never) -> Never: ...  # type: ignore[override]
        def startswith(self, text: Never) -> Never: ...  # type: ignore[override]


# One object for each place and each code: a dictionary finds a key much sooner by identity than by its letters.
@lru_cache(maxsize=50_000)
def _place(spelling: str) -> Place:
    place = str.__new__(Place, spelling)
    province, _, place.coast = str(spelling).partition("/")
    place.province = sys.intern(province)
    return place
