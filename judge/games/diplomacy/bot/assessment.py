"""How the board looks to one side: what is worth taking, how far off it is, and who is in the way."""

from random import Random

from judge.core.play import Role, Roles
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Variant

FAR = 99  # the distance to what cannot be reached


class Assessment:
    def __init__(self, variant: Variant, position: Position, friends: Roles, random: Random) -> None:
        self.variant, self.board, self.position = variant, variant.board, position
        self.planner = variant.winter.planner
        self.friends = friends
        self.random = random
        self.threats: dict[str, list[Unit]] = {}  # the enemy units that could move to each province
        for _, unit in sorted(position.units.items()):
            if unit.power not in friends and not position.is_frozen(unit):
                for province in self.board.reach[unit.kind][unit.place]:
                    self.threats.setdefault(province, []).append(unit)
        # Once friends have enough centres between them, the smaller lets the larger take its own.
        sizes = {power: position.size(power) for power in sorted(friends)}
        self._leader = max(sizes, key=sizes.__getitem__) if sum(sizes.values()) >= variant.victory else None
        self._distances: dict[tuple[Role, str], dict[str, int]] = {}

    def wants(self, power: Role, province: str) -> bool:
        owner = self.position.owners.get(province)
        return (
            province in self.board.centers and owner != power and (owner not in self.friends or power == self._leader)
        )

    def belongs_to_friend(self, power: Role, province: str) -> bool:
        """Whether this is a friend's centre, which the power should leave alone."""
        return self.position.owners.get(province) in self.friends - {power} and not self.wants(power, province)

    def enemy_in(self, province: str) -> Unit | None:
        unit = self.position.units.get(province)
        return unit if unit and unit.power not in self.friends else None

    def danger(self, province: str) -> int:
        """The enemy units in and around a province."""
        return len(self.threats.get(province, ())) + (self.enemy_in(province) is not None)

    def distance(self, power: Role, kind: str, place: str) -> int:
        """Moves from a place to the nearest centre that the power wants. One that is well guarded counts as farther."""
        if (power, kind) not in self._distances:
            self._distances[power, kind] = self._spread(power, kind)
        return self._distances[power, kind].get(place, FAR)

    def _spread(self, power: Role, kind: str) -> dict[str, int]:
        reach, units = self.board.reach[kind], self.position.units
        rings: list[list[str]] = [[], [], [], []]
        for center in sorted(self.board.centers):
            if self.wants(power, center) and (center not in units or self.enemy_in(center)):
                rings[min(self.danger(center), 3) * 2 // 3] += self.board.provinces[center].places(kind)
        steps: dict[str, int] = {}
        for distance, ring in enumerate(rings):
            outer: list[str] = []
            for place in ring:
                if place not in steps:
                    steps[place] = distance
                    for places in reach[place].values():
                        outer += places
            if outer:
                rings += [[]] if distance + 1 == len(rings) else []
                rings[distance + 1] += outer
        return steps
