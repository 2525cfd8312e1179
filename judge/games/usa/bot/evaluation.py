"""What it is worth to end the combat move with a given force in a territory.

The worth of a plan is the sum over the territories. Each counts the battle there by its odds, what is then held,
what the enemy's reply may cost, and how far the units have still to march.
"""

from functools import cache, lru_cache
from typing import TypeAlias

from judge.games.usa.bot import goals
from judge.games.usa.bot.battles import Battles, Garrison
from judge.games.usa.bot.reach import Reach
from judge.games.usa.bot.threats import Threats
from judge.games.usa.bot.weights import WORTH, Weights
from judge.games.usa.rules.board import USA
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, KINDS, MILITIA, Units

STRIKE, BLITZ = "strike", "blitz"  # what a force may have besides units: a strike, and an arm passing through
IMPOSSIBLE = -1e6
LAST_CHANCE = 200  # for a city, when the USA loses unless it takes one back in this turn
LARGEST_ATTACK = 14
PU = 1 / 6  # of income, to a power that buys its units

# A force is one number with a byte for each count, since the search adds and looks up thousands of them.
Force: TypeAlias = int
ONE = {kind: 1 << 8 * place for place, kind in enumerate((*KINDS, STRIKE, BLITZ))}


@lru_cache(maxsize=4096)
def units_in(force: Force) -> Units:
    return tuple(kind for kind in KINDS for _ in range(number_of(kind, force)))


def number_of(kind: str, force: Force) -> int:
    return force // ONE[kind] % 256


class Evaluation:
    def __init__(self, turn: Turn, weights: Weights) -> None:
        self.turn = turn.copy()
        self.battles = Battles(self.turn)
        self.reach = Reach(turn)
        self.weights = weights
        self.threats = Threats(self.turn, weights)
        self.to_go = goals.distances_to_go(self.turn, self.reach, self.threats, weights)
        self._short = turn.figures.cities_to_conquer - turn.position.invader_cities(turn.board)
        self._city = weights.city * (1 + weights.urgency * self._tension())
        self._prizes = {code: self._prize(code) for code in turn.board.territories}
        self.value = cache(self._value)
        self._after_battle = cache(self._battle_value)
        self._after_reply = cache(self._reply_value)

    def _tension(self) -> float:
        """How near the game is to being decided by one city: about 1 when the invaders are on the brink."""
        position, figures = self.turn.position, self.turn.figures
        if position.victor:
            return 0
        if self.turn.power == USA:
            return 0.6 ** max(0, self._short - 1)
        return max(0.6 ** max(0, self._short - 2), 2 * 0.5 ** (figures.last_round - position.round))

    def _prize(self, code: str) -> float:
        """For controlling the territory."""
        turn, weights = self.turn, self.weights
        territory, position = turn.board.territories[code], turn.position
        income = territory.income * PU * (turn.power in position.banks)
        if territory.terrain.city:
            return self._city + weights.tower * (code in position.towers) + income
        doors = sum(there in turn.board.cities and position.control[there] != USA for there in territory.borders)
        return 0 if territory.zone else weights.land + weights.doorstep * doors + income

    def _value(self, code: str, force: Force) -> float:
        turn, kinds = self.turn, units_in(force)
        if code in self.reach.clear:
            figures = turn.figures
            if len(kinds) > figures.stack_limit or kinds.count(MILITIA) > figures.militia_stack_limit:
                return IMPOSSIBLE * len(kinds)
            return self._after_reply(code, self._garrison(code, kinds), 0, True) + self._march(code, len(kinds))
        if len(kinds) > LARGEST_ATTACK or number_of(STRIKE, force) > 1:
            return IMPOSSIBLE * (1 + len(kinds))
        blitzed = number_of(BLITZ, force) > 0
        value = self._march(code, len(_land_units(kinds))) - sum(WORTH[kind] for kind in kinds)
        for chance, survivors, foes_left, killed in self.battles.endings(code, kinds, number_of(STRIKE, force) > 0):
            value += chance * (self.weights.kill * killed + self._after_battle(code, survivors, foes_left, blitzed))
        return value

    def _march(self, code: str, units: int) -> float:
        return -self.weights.step * self.to_go[code] * units

    def _garrison(self, code: str, kinds: Units) -> Garrison:
        return self.battles.garrison(self.turn.board.territories[code].terrain, kinds)

    def _battle_value(self, code: str, survivors: Units, foes_left: int, blitzed: bool) -> float:
        """The survivors' own worth, and what they have won."""
        turn, weights = self.turn, self.weights
        land, base = _land_units(survivors), turn.is_base(code)
        held = base or (turn.is_enemy_held(code) and not foes_left and (blitzed or bool(land)))
        value = sum(WORTH[kind] for kind in survivors)
        value += self._after_reply(code, self._garrison(code, survivors if base else land), foes_left, held)
        if code in turn.board.cities:
            if not held and (foes := len(turn.foes(code))):
                value += self._city * (weights.siege * (1 - foes_left / foes) + weights.foothold * bool(land))
            if held and not foes_left and turn.power == USA:
                value += weights.token + LAST_CHANCE * (self._short <= 0 and not (base or turn.position.victor))
        return value

    def _reply_value(self, code: str, garrison: Garrison, foes_left: int, held: bool) -> float:
        """What the territory is worth, less what the enemy's reply may cost."""
        turn, weights = self.turn, self.weights
        threat = self.threats.against(code, foes_left)
        wiped_out = sum(threat.hits[garrison.units :])
        value = 0.0
        if garrison.units:
            dead = sum(chance * min(hits, garrison.units) for hits, chance in enumerate(threat.hits))
            # The garrison's hits, which cannot much exceed the number of attackers.
            returned = threat.units * garrison.hits / (threat.units + garrison.hits) * 1.3
            value -= weights.exposure * max(0, dead * garrison.worth / garrison.units - weights.kill * returned)
        invaded_city = turn.power != USA and code in turn.board.cities
        token = weights.token * invaded_city
        if not held:
            return value - token * wiped_out * (garrison.units > 0)
        repelled = garrison.hits / (garrison.hits + 1 + 2 * threat.units)  # roughly, that no land unit survives
        falls = wiped_out * (1 - threat.no_land) * (1 - repelled)
        if invaded_city and not garrison.units:
            falls = max(falls, 0.95 * turn.figures.place_in_empty_cities)  # 4.5
        elif invaded_city:
            falls += weights.emptied * wiped_out * threat.no_land
        elif code not in turn.board.cities:
            falls *= 0.5  # open country is not always worth the enemy's while
        return value + self._prizes[code] * (1 - weights.caution * falls) - token * falls


@lru_cache(maxsize=4096)
def _land_units(kinds: Units) -> Units:
    """Aircraft that attack fly home again, so only these march, and only these stay in what they take."""
    return tuple(kind for kind in kinds if kind not in AIRCRAFT)
