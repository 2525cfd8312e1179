"""What the enemy may throw at each territory before the player moves again.

A unit cannot attack everything in its reach, so it joins each attack only with some chance: the lower, the more
targets it has. New units and strikes are counted in the same way.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from judge.games.usa.bot.reach import Reach
from judge.games.usa.bot.weights import Weights
from judge.games.usa.rules.board import USA
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.orders import ATTACK
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, MILITIA

MOST_HITS = 8  # more count as so many
OPENED = 0.15  # the chance of a new unit that needs no adjacent site: one from further off, or placed by a card (4.6)


class Threat(NamedTuple):
    hits: tuple[float, ...] = (1.0,)  # the chance of each number
    units: float = 0  # how many are expected to come
    no_land: float = 1  # the chance that none of them could take the territory

    def joined(self, chance: float, aim: float, units: int = 1, land: bool = True) -> "Threat":
        """With one more attacker, who comes with `chance` and then hits with the chance `aim`."""
        hit = chance * aim
        hits = [a * (1 - hit) + b * hit for a, b in zip((*self.hits, 0), (0, *self.hits), strict=True)]
        if len(hits) > MOST_HITS + 1:
            hits[-2:] = [sum(hits[-2:])]
        return Threat(tuple(hits), self.units + chance * units, self.no_land * (1 - chance * land))


class Threats:
    def __init__(self, turn: Turn, weights: Weights) -> None:
        self.turn = turn
        self.weights = weights
        self._attackers: dict[str, list[tuple[float, str, str]]] = defaultdict(list)  # chance, power and type
        self._known: dict[tuple[str, int], Threat] = {}
        board, position = turn.board, turn.position
        self._targets = {
            code: 1 if code in board.cities else weights.field
            for code, owner in position.control.items()
            if not board.territories[code].zone
            and (owner not in turn.enemies if code in board.cities else len(turn.foes(code)) < len(position.at(code)))
        }
        for enemy in sorted(turn.enemies):
            self._add_army(Turn(board, turn.options, position, enemy))

    def _appeal(self, code: str) -> float:
        return 1 if self.turn.board.territories[code].terrain.city else self.weights.field

    def _chance(self, code: str, rivals: float) -> float:
        """That an attacker picks this territory, when all the present targets in its reach add up to `rivals`."""
        appeal = self._appeal(code)
        share = appeal / (rivals + appeal - self._targets.get(code, 0))
        return min(1.0, self.weights.boldness * float(share**self.weights.focus))

    def _add_army(self, enemy: Turn) -> None:
        reach = Reach(enemy)
        for origin, kind, presence in self._army(enemy):
            ends = dict.fromkeys(path[-1] for path in reach.paths(kind, origin))
            rivals = sum(self._targets.get(end, 0) for end in ends) + (origin in enemy.board.cities) / 2
            for end in ends:
                if end != origin and not enemy.board.territories[end].zone:
                    self._attackers[end].append((presence * self._chance(end, rivals), enemy.power, kind))
        if enemy.power == USA and Flag.NO_REINFORCEMENTS not in enemy.options:
            self._add_militia(reach)

    def _army(self, enemy: Turn) -> Iterator[tuple[str, str, float]]:
        """Each unit's place and type, and the chance that it will be there."""
        position = enemy.position
        for code in enemy.occupied():
            yield from ((code, unit.kind, 0.5 if enemy.foes(code) else 1) for unit in enemy.own(code))
        if enemy.power != USA and (position.pools.get(enemy.power) or position.banks.get(enemy.power)):
            zones = enemy.board.zones[enemy.power]
            for kind in ("inf", "arm", "hel"):
                yield from ((zone, kind, min(1, self.weights.recruits / 2 / len(zones))) for zone in zones)

    def _add_militia(self, reach: Reach) -> None:
        """The USA can place a unit in each of its territories, to attack at once (4.5, 4.7)."""
        rivals = sum(self._targets.values()) / (self.weights.recruits * max(1, self.turn.position.tokens) / 2)
        for code, territory in self.turn.board.territories.items():
            chance = min(0.9, self._appeal(code) / (rivals + 0.5))
            doors = sum(there in reach.clear for there in territory.borders)
            if not territory.zone:
                self._attackers[code] += [(chance / (1 + door / 2), USA, MILITIA) for door in range(min(doors, 3))]
                self._attackers[code].append((OPENED * chance, USA, "inf"))

    def _aim(self, power: str, kind: str, code: str) -> float:
        turn, figures = self.turn, self.turn.figures
        terrain = turn.board.territories[code].terrain
        cover = terrain.city * figures.city_attack + terrain.mountain * figures.mountain_attack
        value = turn.board.kinds[kind].attack + cover + figures.combined_arms / 2 + turn.options.bonus(power, ATTACK)
        return min(1, value / figures.combat_die * (1 if turn.options.rounds == 1 else 1.5))

    def against(self, code: str, foes_left: int = 0) -> Threat:
        """With so many of the enemies who stand there now still alive."""
        if (code, foes_left) not in self._known:
            if foes_left:
                foe = self.turn.foes(code)[-foes_left]
                aim = self._aim(foe.power, foe.kind, code)
                threat = self.against(code, foes_left - 1).joined(1, aim, land=foe.kind not in AIRCRAFT)
            else:
                threat = self._strike(code)
                for chance, power, kind in self._attackers[code]:
                    threat = threat.joined(chance, self._aim(power, kind, code), land=kind not in AIRCRAFT)
            self._known[code, foes_left] = threat
        return self._known[code, foes_left]

    def _strike(self, code: str) -> Threat:
        """Only in cities: elsewhere a strike would kill as much wherever the units stood."""
        turn = self.turn
        if USA not in turn.enemies or Flag.NO_LASERS in turn.options or code not in turn.board.cities:
            return Threat()
        chance = min(1, (len(turn.position.towers) + 1) / 3)
        return Threat().joined(chance, turn.figures.strike_value / turn.figures.combat_die, units=0, land=False)
