"""A map: its provinces and who can cross which border. Every table is worked out once, when the board is made.

A province is known by its code, which has three characters.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from judge.core.play import Json
from judge.games.diplomacy.rules.place import COAST_WORDS, Place

ARMY, FLEET = "A", "F"
UNIT_WORDS = {ARMY: "army", FLEET: "fleet"}

# The kinds of province that each kind of unit can stand in.
TERRAIN = {
    ARMY: frozenset({"land", "coast", "river", "island"}),
    FLEET: frozenset({"coast", "river", "sea", "island", "ocean"}),
}
WATER = frozenset({"sea", "island", "ocean"})
KINDS = ("land", "coast", "river", "sea", "island", "ocean", "impassable")


class Province(NamedTuple):
    code: str
    name: str
    aliases: tuple[str, ...]
    kind: str
    center: bool
    coasts: tuple[str, ...]  # empty unless it has several

    def places(self, unit_kind: str) -> tuple[Place, ...]:
        """Where in this province such a unit can stand."""
        if self.kind not in TERRAIN[unit_kind]:
            return ()
        if unit_kind == FLEET and self.coasts:
            return tuple(Place.of(self.code, coast) for coast in self.coasts)
        return (Place(self.code),)


class Board:
    def __init__(
        self,
        name: str,
        provinces: Iterable[Province],
        borders: Mapping[str, Iterable[Sequence[str]]],
        shapes: Json = None,
    ) -> None:
        """`borders` lists, for each kind of unit, the pairs of places between which it can move."""
        self.name = name
        self.shapes = shapes  # what the board file says about drawing it, if anything
        self.provinces = {province.code: province for province in sorted(provinces)}
        every = self.provinces.values()
        self.centers = frozenset(province.code for province in every if province.center)
        self.waters = frozenset(province.code for province in every if province.kind in WATER)
        self.oceans = frozenset(province.code for province in every if province.kind == "ocean")
        self.places = frozenset(map(Place, self.provinces)).union(*(province.places(FLEET) for province in every))

        # reach[kind][place][province]: the places in that province to which such a unit can move without a convoy.
        self.reach = {kind: _reach(self.places_for(kind), borders[kind]) for kind in (ARMY, FLEET)}

        neighbours: dict[str, set[str]] = {code: set() for code in self.provinces}
        shores: dict[str, set[str]] = {code: set() for code in self.provinces}
        for kind, table in self.reach.items():
            for place in self.places_for(kind):
                reached = table[place]
                neighbours[place.province].update(reached)
                if kind == FLEET:
                    shores[place.province].update(self.waters.intersection(reached))
        # The provinces across any border, an army's or a fleet's.
        self.neighbours = {code: frozenset(near) for code, near in neighbours.items()}
        # The waters that touch a province, from which a fleet could convoy to it or through it.
        self.shores = {code: frozenset(near) for code, near in shores.items()}

    def places_for(self, kind: str) -> list[Place]:
        """Where such a unit can stand, by code."""
        return [place for province in self.provinces.values() for place in province.places(kind)]

    def moves(self, kind: str, place: Place) -> list[Place]:
        """The places to which such a unit can move without a convoy, by code."""
        return [to for places in self.reach[kind][place].values() for to in places]

    def name_of(self, place: str) -> str:
        """Of a place or a province, as in "St Petersburg (south coast)"."""
        if province := self.provinces.get(place):
            return province.name
        place = Place(place)
        return f"{self.provinces[place.province].name} ({COAST_WORDS[place.coast]})"

    def distances(self, starts: Iterable[str], until: Set[str] | None = None) -> dict[str, int]:
        """Steps over any border from the nearest of these provinces, as far as it takes to reach all of `until`."""
        steps = dict.fromkeys(starts, 0)
        ring, distance = set(steps), 0
        while ring and not (until is not None and until <= steps.keys()):
            distance += 1
            ring = set().union(*[self.neighbours[province] for province in ring]).difference(steps)
            steps.update(dict.fromkeys(ring, distance))
        return steps


def _reach(places: Iterable[Place], borders: Iterable[Sequence[str]]) -> dict[str, dict[str, tuple[Place, ...]]]:
    reach: dict[str, dict[str, tuple[Place, ...]]] = {place: {} for place in places}
    for start, spelling in sorted({pair for one, other in borders for pair in ((one, other), (other, one))}):
        end = Place(spelling)
        reach[start][end.province] = (*reach[start].get(end.province, ()), end)
    return reach
