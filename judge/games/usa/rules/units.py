"""Units without a place: the types, and lists of them."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

MILITIA = "mil"
KINDS = (MILITIA, "inf", "mec", "arm", "hel", "bmb")  # type order (1.6)
AIRCRAFT = ("hel", "bmb")
CARRIERS = ("mec", "hel")  # 10.4
PASSENGERS = (MILITIA, "inf")

Units: TypeAlias = tuple[str, ...]  # one type for each unit, in type order


def in_type_order(kinds: Iterable[str]) -> Units:
    return tuple(sorted(kinds, key=KINDS.index))


def from_counts(counts: Mapping[str, int]) -> Units:
    return tuple(kind for kind in KINDS for _ in range(counts.get(kind, 0)))


def to_counts(units: Iterable[str]) -> dict[str, int]:
    listed = list(units)
    return {kind: listed.count(kind) for kind in KINDS if kind in listed}


def without(units: Units, removed: Iterable[str]) -> Units:
    left = list(units)
    for kind in removed:
        if kind in left:
            left.remove(kind)
    return tuple(left)


def spell(units: Iterable[str]) -> str:
    """As in "2 inf 1 arm"."""
    return " ".join(f"{number} {kind}" for kind, number in to_counts(units).items())
