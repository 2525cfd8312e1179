"""The odds of the thousands of battles that a search weighs, with both sides losing units in the default order."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from judge.games.usa.bot.weights import WORTH
from judge.games.usa.rules import combat, odds
from judge.games.usa.rules.board import Terrain
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.position import Unit
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, KINDS, Units

MOST_ROUNDS = 3  # of a longer battle, only so many are looked at
UNLIKELY = 0.002  # an ending of one round that is left out

_hit_chances = lru_cache(maxsize=4096)(odds.hit_chances)


class Garrison(NamedTuple):
    units: int
    hits: float  # that it is expected to score in defence
    worth: float


class Ending(NamedTuple):
    chance: float
    survivors: Units
    foes_left: int
    killed: float  # the worth of the enemy's dead


class Battles:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.rounds = turn.options.rounds if 0 < turn.options.rounds < MOST_ROUNDS else MOST_ROUNDS
        self.garrison = cache(self._garrison)
        self._attack = cache(self._attack_hits)
        self._defence = cache(self._defence_hits)

    def _hits(self, values: list[int]) -> list[tuple[int, float]]:
        return _hit_chances(tuple(values), self.turn.figures.combat_die, Flag.LOW_LUCK in self.turn.options)

    def _own(self, kinds: Units) -> list[Unit]:
        return [Unit(self.turn.power, kind) for kind in kinds]

    def _garrison(self, terrain: Terrain, kinds: Units) -> Garrison:
        defence = sum(combat.defence_values(self.turn, terrain, self._own(kinds)))
        return Garrison(len(kinds), defence / self.turn.figures.combat_die, sum(WORTH[kind] for kind in kinds))

    def _attack_hits(self, terrain: Terrain, kinds: Units) -> list[tuple[int, float]]:
        return self._hits(combat.attack_values(self.turn, terrain, self._own(kinds)))

    def _defence_hits(self, code: str) -> list[tuple[list[tuple[int, float]], float]]:
        """After each number of the defenders' losses: their hits, and the worth of their dead."""
        terrain = self.turn.board.territories[code].terrain
        foes = sorted(self.turn.foes(code), key=lambda unit: KINDS.index(unit.kind))
        return [
            (
                self._hits(combat.defence_values(self.turn, terrain, foes[lost:])),
                sum(WORTH[unit.kind] for unit in foes[:lost]),
            )
            for lost in range(len(foes) + 1)
        ]

    def endings(self, code: str, kinds: Units, strike: bool) -> list[Ending]:
        terrain, defence = self.turn.board.territories[code].terrain, self._defence(code)
        own, foes, survivors = len(kinds), len(defence) - 1, _survivors(kinds)
        struck = self.turn.strike_value / self.turn.figures.combat_die
        chances = {(0, 0): 1 - struck, (0, 1): struck} if strike else {(0, 0): 1.0}
        unlikely = UNLIKELY / self.rounds**3  # more rounds divide the chances more finely
        for _ in range(self.rounds):
            before, chances = chances, defaultdict(float)
            for (lost, killed), chance in before.items():
                if lost == own or killed == foes:
                    chances[lost, killed] += chance
                    continue
                for scored, one in self._attack(terrain, survivors[lost]):
                    dead = min(killed + scored, foes)
                    for suffered, other in defence[killed][0]:
                        if (both := chance * one * other) < unlikely:
                            break
                        chances[min(lost + suffered, own), dead] += both
        total = sum(chances.values())
        return [
            Ending(chance / total, survivors[lost], foes - killed, defence[killed][1])
            for (lost, killed), chance in chances.items()
        ]


@lru_cache(maxsize=4096)
def _survivors(kinds: Units) -> list[Units]:
    """Of an attack, after each number of losses: the last land unit dies last (13.5)."""
    land = tuple(kind for kind in kinds if kind not in AIRCRAFT)
    order = land[:-1] + kinds[len(land) :] + land[-1:]
    return [order[lost:] for lost in range(len(kinds) + 1)]
