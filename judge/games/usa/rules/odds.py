"""The chances of a whole battle, under the game's options.

Each side's units die in a fixed order, so the state of a battle is the pair of its losses. The chance of each state
is carried from round to round. Chances too small to show are dropped, and the work is limited.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.games.usa.rules import combat
from judge.games.usa.rules.board import Terrain
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.orders import Losses, Retreat
from judge.games.usa.rules.position import Unit
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.turn import Turn

NEGLIGIBLE = 1e-8
MOST_STEPS = 400_000  # from one state to another, in one battle

_Losses: TypeAlias = tuple[int, int]  # the attacker's and the defender's
_Chances: TypeAlias = list[tuple[int, float]]  # of each number of hits, the likeliest first


class Engagement(NamedTuple):
    attackers: Sequence[Unit]
    defenders: Sequence[Unit]
    terrain: Terrain
    losses: Mapping[Role, Losses]
    strike: bool = False
    for_control: bool = True  # an enemy controls the territory
    retreat: Retreat = Retreat()


class Ending(NamedTuple):
    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]


def engagement_at(turn: Turn, code: str, own: Standing) -> Engagement:
    """The defenders' standing orders are secret (12.7), so they are taken to be the defaults."""
    return Engagement(
        turn.own(code),
        turn.foes(code),
        turn.board.territories[code].terrain,
        combat.losses_at(turn, code, {turn.power: own}),
        code in turn.strikes,
        turn.is_enemy_held(code),
        own.retreat_from(code),
    )


def _hits(turn: Turn, values: Sequence[int]) -> _Chances:
    return hit_chances(values, turn.figures.combat_die, Flag.LOW_LUCK in turn.options)


def hit_chances(values: Sequence[int], sides: int, low_luck: bool) -> _Chances:
    sure = 0
    if low_luck:
        sure, rest = divmod(sum(values), sides)
        values = [rest]
    ways = [1.0]
    for chance in (value / sides for value in values):
        ways = [miss * (1 - chance) + hit * chance for miss, hit in zip([*ways, 0], [0, *ways], strict=True)]
    return sorted(enumerate(ways, sure), key=lambda each: -each[1])


def _survivors(side: Sequence[Unit], losses: Mapping[Role, Losses]) -> list[tuple[Unit, ...]]:
    """Who is left after each number of losses."""
    alive, left = list(side), [tuple(side)]
    for unit in combat.casualties(side, len(side), losses):
        alive.remove(unit)
        left.append(tuple(alive))
    return left


def endings(turn: Turn, battle: Engagement) -> dict[Ending, float]:
    attackers, defenders = (_survivors(side, battle.losses) for side in (battle.attackers, battle.defenders))
    most = len(battle.attackers), len(battle.defenders)
    attack = cache(lambda lost: _hits(turn, combat.attack_values(turn, battle.terrain, attackers[lost])))
    defence = cache(lambda lost: _hits(turn, combat.defence_values(turn, battle.terrain, defenders[lost])))
    struck = turn.strike_value * battle.strike / turn.figures.combat_die
    fighting: dict[_Losses, float] = {(0, 0): 1 - struck, (0, 1): struck}
    ended: dict[Ending, float] = defaultdict(float)
    rounds = steps = 0
    while fighting:
        for lost in list(fighting):
            ending = Ending(attackers[lost[0]], defenders[lost[1]])
            retreats = rounds and (len(ending.attackers) < battle.retreat.below or 0 < battle.retreat.after <= rounds)
            if not all(ending) or retreats or rounds == turn.options.rounds:
                ended[ending] += fighting.pop(lost)
        fighting, taken = _next_round(fighting, attack, defence, most, MOST_STEPS - steps)
        rounds, steps = rounds + 1, steps + taken
    return {ending: chance for ending, chance in ended.items() if chance}


def _next_round(
    fighting: Mapping[_Losses, float],
    attack: Callable[[int], _Chances],
    defence: Callable[[int], _Chances],
    most: _Losses,
    allowed: int,
) -> tuple[dict[_Losses, float], int]:
    """The chances after one more round, and the steps that it took to work them out."""
    after: dict[_Losses, float] = defaultdict(float)
    steps = 0
    for (attackers_lost, defenders_lost), chance in fighting.items():
        for scored, one in attack(attackers_lost):
            column = min(defenders_lost + scored, most[1])
            for suffered, other in defence(defenders_lost):
                if (both := chance * one * other) < NEGLIGIBLE:
                    break
                after[min(attackers_lost + suffered, most[0]), column] += both
                steps += 1
        if steps > allowed:
            raise JudgeError("That battle is too large for its odds to be worked out over so many rounds.")
    return after, steps


def is_taken(battle: Engagement, ending: Ending) -> bool:
    return battle.for_control and not ending.defenders and combat.has_land_unit(ending.attackers)
