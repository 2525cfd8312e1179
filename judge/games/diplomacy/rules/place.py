"""Where a unit stands: a province, or one coast of a province that has several."""

import sys
from functools import lru_cache
from typing import TYPE_CHECKING

COAST_WORDS = {"NC": "north coast", "SC": "south coast", "EC": "east coast", "WC": "west coast"}


class Place(str):
    """It equals its spelling, "PAR" or "STP/SC", so it is stored, sorted and looked up as that text."""

    __slots__ = ("coast", "province")

    province: str  # the code
    coast: str  # a key of COAST_WORDS, or empty

    def __new__(cls, spelling: str) -> "Place":
        return _place(spelling)

    @classmethod
    def of(cls, province: str, coast: str | None) -> "Place":
        return cls(f"{province}/{coast}" if coast else province)

    def lies_in(self, other: "Place") -> bool:
        """Whether `other` is this place, or its whole province."""
        return other in (self, self.province)

    if TYPE_CHECKING:  # The type checker refuses to take a place apart as text.
        __getitem__: None  # type: ignore[assignment]
        __contains__: None  # type: ignore[assignment]
        partition: None  # type: ignore[assignment]
        split: None  # type: ignore[assignment]
        startswith: None  # type: ignore[assignment]


# One object for each place and each code: a dictionary finds a key much sooner by identity than by its letters.
@lru_cache(maxsize=50_000)
def _place(spelling: str) -> Place:
    place = str.__new__(Place, spelling)
    province, _, place.coast = str(spelling).partition("/")
    place.province = sys.intern(province)
    return place
