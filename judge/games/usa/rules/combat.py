"""Battles (6), with Low Luck (10.2), several rounds and retreats (10.3). The dice fall in the order of 9.3."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from judge.core.dice import Dice
from judge.core.play import Role
from judge.games.usa.rules.board import Terrain
from judge.games.usa.rules.events import Battle, Exchange, Shot, Volley
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.orders import ATTACK, DEFEND, Losses, Retreat
from judge.games.usa.rules.position import Unit
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, MILITIA


def has_combined_arms(turn: Turn, attackers: Sequence[Unit]) -> bool:
    return len({turn.board.kinds[unit.kind].branch for unit in attackers}) > 1


def attack_values(turn: Turn, terrain: Terrain, attackers: Sequence[Unit]) -> list[int]:
    figures = turn.figures
    common = terrain.city * figures.city_attack + has_combined_arms(turn, attackers) * figures.combined_arms
    with_regulars = any(unit.kind != MILITIA for unit in attackers)
    regular = terrain.mountain * figures.mountain_attack
    militia = terrain.mountain * figures.militia_mountain_attack + with_regulars * figures.militia_with_regulars_attack
    common += turn.options.bonus(turn.power, ATTACK)
    values = (turn.board.kinds[unit.kind].attack + (militia if unit.kind == MILITIA else regular) for unit in attackers)
    return [min(value + common, figures.combat_die) for value in values]


def defence_values(turn: Turn, terrain: Terrain, defenders: Sequence[Unit]) -> list[int]:
    figures = turn.figures
    cover = terrain.city * figures.city_militia_defence + terrain.mountain * figures.mountain_militia_defence
    return [
        turn.board.kinds[unit.kind].defence + (unit.kind == MILITIA) * cover + turn.options.bonus(unit.power, DEFEND)
        for unit in defenders
    ]


def has_land_unit(units: Sequence[Unit]) -> bool:
    return any(unit.kind not in AIRCRAFT for unit in units)


def casualties(units: Sequence[Unit], hits: int, losses: Mapping[Role, Losses]) -> list[Unit]:
    """Those of a side, given in firing order, that die of so many hits, in the order of their deaths (6.7)."""
    alive, dead = list(units), []
    for _ in range(min(hits, len(alive))):
        [(power, _)] = Counter(unit.power for unit in alive).most_common(1)  # a tie goes to the first met
        own = [unit for unit in alive if unit.power == power]
        aircraft = [unit for unit in own if unit.kind in AIRCRAFT]
        if losses[power].keep_land and aircraft and len(own) - len(aircraft) == 1:
            own = aircraft
        victim = next(unit for kind in losses[power].kinds for unit in own if unit.kind == kind)
        alive.remove(victim)
        dead.append(victim)
    return dead


def battlefields(turn: Turn) -> list[str]:
    """Where there will be a battle, wanted or not (6.2), in code order."""
    return sorted(turn.strikes.union(code for code in turn.occupied() if turn.foes(code)))


def undefended(turn: Turn) -> list[str]:
    """What falls without a fight (6.1)."""
    entered = (code for code in turn.occupied() if turn.is_enemy_held(code) and not turn.foes(code))
    return sorted(turn.blitzed.union(code for code in entered if has_land_unit(turn.own(code))))


def losses_at(turn: Turn, code: str, standing: Mapping[Role, Standing]) -> dict[Role, Losses]:
    """The order of losses of each power in a battle."""
    return {
        power: standing.get(power, Standing()).losses_in(ATTACK if power == turn.power else DEFEND, code)
        for power in turn.position.stacks(code)
        if power == turn.power or power in turn.enemies
    }


def fight_all(turn: Turn, standing: Mapping[Role, Standing], dice: Dice) -> None:
    for code in undefended(turn):
        turn.take(code)
    for code in battlefields(turn):
        retreat = standing.get(turn.power, Standing()).retreat_from(code)
        _Fight(turn, code, losses_at(turn, code, standing), dice).run(retreat)


class _Fight:
    def __init__(self, turn: Turn, code: str, losses: Mapping[Role, Losses], dice: Dice) -> None:
        self.turn = turn
        self.code = code
        self.losses = losses
        self.dice = dice
        self.entrances = sorted({unit.came_from for unit in self.land_units() if unit.came_from})
        self.lost: list[Unit] = []

    def run(self, retreat: Retreat) -> None:
        turn, code = self.turn, self.code
        turn.position.fought |= {code}
        defenders = tuple(dict.fromkeys(unit.power for unit in turn.foes(code)))
        strike = self.shoot(turn.power, "strike", turn.strike_value) if code in turn.strikes else None
        if strike:
            self.kill(turn.foes(code), strike.hit)
        exchanges: list[Exchange] = []
        retreated, refuge = False, None
        while turn.own(code) and turn.foes(code) and len(exchanges) != turn.options.rounds:
            if exchanges and (len(turn.own(code)) < retreat.below or 0 < retreat.after <= len(exchanges)):
                refuge = self.withdraw(retreat.to)
                if retreated := not self.land_units():
                    break
            exchanges.append(self.exchange())
        won = bool(self.land_units()) and not turn.foes(code) and turn.is_enemy_held(code)  # 6.8
        if won:
            turn.take(code)
        cities = turn.position.invader_cities(turn.board) if won else None
        turn.events.append(
            Battle(code, defenders, strike, tuple(exchanges), tuple(self.lost), retreated, refuge, cities)
        )

    def land_units(self) -> list[Unit]:
        return [unit for unit in self.turn.own(self.code) if unit.kind not in AIRCRAFT]

    def exchange(self) -> Exchange:
        turn, terrain = self.turn, self.turn.board.territories[self.code].terrain
        attackers, defenders = turn.own(self.code), turn.foes(self.code)
        attack = self.fire(attackers, attack_values(turn, terrain, attackers))
        # With Low Luck the defenders add up their values as one side, whoever owns them.
        by_power = [list(units) for _, units in groupby(defenders, key=lambda unit: unit.power)]
        groups = [defenders] if Flag.LOW_LUCK in turn.options else by_power
        defence = tuple(self.fire(units, defence_values(turn, terrain, units)) for units in groups)
        self.kill(attackers, sum(volley.hits for volley in defence))
        self.kill(defenders, attack.hits)
        return Exchange(has_combined_arms(turn, attackers), attack, defence)

    def fire(self, units: Sequence[Unit], values: Sequence[int]) -> Volley:
        powers = tuple(dict.fromkeys(unit.power for unit in units))
        if Flag.LOW_LUCK in self.turn.options:
            sure, rest = divmod(sum(values), self.turn.figures.combat_die)
            return Volley(powers, (self.shoot("+".join(powers), "rest", rest),) if rest else (), sum(values), sure)
        pairs = zip(units, values, strict=True)
        return Volley(powers, tuple(self.shoot(unit.power, unit.kind, value) for unit, value in pairs))

    def shoot(self, power: str, by: str, value: int) -> Shot:
        purpose = f"{self.code}: {power} {by}, hits on {value}"
        number, face = self.turn.throw(self.dice, self.turn.figures.combat_die, purpose)
        return Shot(number, by, face, value)

    def kill(self, side: Sequence[Unit], hits: int) -> None:
        for unit in casualties(side, hits, self.losses):
            self.turn.position.remove(self.code, unit)
            self.lost.append(unit)

    def withdraw(self, preferred: str | None) -> str | None:
        """Take the land units back the way that one of them came, if there is such a way."""
        open_ways = [code for code in self.entrances if self.turn.is_clear(code)]
        if not open_ways or not self.land_units():
            return None
        refuge = preferred if preferred and preferred in open_ways else open_ways[0]
        for unit in self.land_units():
            self.turn.position.remove(self.code, unit)
            self.turn.position.add(refuge, unit._replace(steps=unit.steps + 1, came_from=self.code))
        return refuge
