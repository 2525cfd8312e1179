"""The ways in which people shorten the names of territories and units."""

import re
from collections.abc import Iterator
from itertools import combinations, product

from judge.games.usa.rules.board import Board

# Those that are English words are left out, or "heads south in ..." would name a territory.
_POSTAL_CODES = {
    **{"Alabama": "AL", "Arizona": "AZ", "Arkansas": "AR", "California": "CA", "Colorado": "CO", "Georgia": "GA"},
    **{"Idaho": "ID", "Illinois": "IL", "Iowa": "IA", "Kansas": "KS", "Michigan": "MI", "Minnesota": "MN"},
    **{"Mississippi": "MS", "Missouri": "MO", "Montana": "MT", "Nebraska": "NE", "Nevada": "NV", "New Mexico": "NM"},
    **{"North Carolina": "NC", "North Dakota": "ND", "Oklahoma": "OK", "Pennsylvania": "PA", "South Carolina": "SC"},
    **{"South Dakota": "SD", "Tennessee": "TN", "Texas": "TX", "Utah": "UT", "Vermont": "VT", "Virginia": "VA"},
    **{"Washington": "WA", "Wisconsin": "WI", "Wyoming": "WY"},
}
_POINTS = re.compile("north|south|east|west|central", re.IGNORECASE)
_SHORTEST_STATE, _SHORTEST_CITY = 3, 4  # letters
_ENGLISH = frozenset({"port", "seat", "wash", "buff", "india", "indian", "indiana", "phil", "chic", "inn", "mtn"})


def short_names(board: Board) -> dict[str, str]:
    """Such as "NW Cal", "central TX" and "Milw", each with its code. None that two territories share."""
    codes: dict[str, set[str]] = {}
    for code, territory in board.territories.items():
        for spelling in _of_city(territory.name) if territory.terrain.city else _of_region(territory.name):
            codes.setdefault(spelling.lower(), set()).add(code)
    return {spelling: min(found) for spelling, found in codes.items() if len(found) == 1}


def _of_city(name: str) -> Iterator[str]:
    first, *rest = name.split()
    if rest:
        yield from [f"S{rest[0][0]}"] * (first == "San")
    else:
        yield from (name[:end] for end in range(_SHORTEST_CITY, len(name)) if name[:end].lower() not in _ENGLISH)


def _of_region(name: str) -> Iterator[str]:
    point, _, state = name.partition(" ")
    if not (points := _POINTS.findall(point)) or any(map(str.isdigit, state)):
        return
    leads = {point, "".join(points), " ".join(points), "".join(each[0] for each in points)}
    states = {state, _POSTAL_CODES.get(state, state)}
    if " " not in state:
        states |= {state[:end] for end in range(_SHORTEST_STATE, len(state))}
    yield from map(" ".join, product(leads, states))
    yield from ["SoCal"] * (name == "Southern California")


def without_vowels(word: str) -> set[str]:
    """Such as "bmbr", "bmr" and "twr": the first and last letters, with some of the consonants between them."""
    stem = word.removesuffix("s")
    inner = re.sub("[aeiouy]", "", stem[1:-1])
    if len(stem) < 4 or stem[-1] in "aeiouyn":
        return set()
    middles = ("".join(each) for size in range(1, min(len(inner), 3) + 1) for each in combinations(inner, size))
    return {stem[0] + middle + stem[-1] + word[len(stem) :] for middle in middles} - _ENGLISH
