"""The exact chances of one round of a battle."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from judge.core.play import Role, Table
from judge.core.words import paragraphs, tabulate, wrap
from judge.games.usa.rules import combat
from judge.games.usa.rules.board import Terrain
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.orders import Losses
from judge.games.usa.rules.position import Unit
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import spell

ROWS = 10  # of a table of outcomes; the rest are summed


class Engagement(NamedTuple):
    attackers: Sequence[Unit]
    defenders: Sequence[Unit]
    terrain: Terrain
    losses: Mapping[Role, Losses]
    strike: bool = False
    for_control: bool = True  # an enemy controls the territory


class Ending(NamedTuple):
    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]


def engagement_at(turn: Turn, code: str, own: Standing) -> Engagement:
    """The defenders' standing orders are secret (12.7), so they are taken to be the defaults."""
    losses = combat.losses_at(turn, code, {turn.power: own})
    terrain = turn.board.territories[code].terrain
    return Engagement(turn.own(code), turn.foes(code), terrain, losses, code in turn.strikes, turn.is_enemy_held(code))


def _hits(turn: Turn, values: Sequence[int]) -> list[Fraction]:
    """The chance of each number of hits."""
    sides, sure = turn.figures.combat_die, 0
    if Flag.LOW_LUCK in turn.options:
        sure, rest = divmod(sum(values), sides)
        values = [rest]
    ways = [0] * sure + [1]
    for value in values:
        ways = [miss * (sides - value) + hit * value for miss, hit in zip([*ways, 0], [0, *ways], strict=True)]
    return [Fraction(number, sides ** len(values)) for number in ways]


def _survivors(
    side: Sequence[Unit], hits: Sequence[Fraction], losses: Mapping[Role, Losses]
) -> dict[tuple[Unit, ...], Fraction]:
    chances: dict[tuple[Unit, ...], Fraction] = defaultdict(Fraction)
    alive = list(side)
    for chance in hits:
        if chance:
            chances[tuple(alive)] += chance
        for unit in combat.casualties(alive, 1, losses):
            alive.remove(unit)
    return chances


def endings(turn: Turn, battle: Engagement) -> dict[Ending, Fraction]:
    chances: dict[Ending, Fraction] = defaultdict(Fraction)
    struck = Fraction(turn.strike_value * battle.strike, turn.figures.combat_die)
    attack = _hits(turn, combat.attack_values(turn, battle.terrain, battle.attackers))
    for defenders, reached in _survivors(battle.defenders, [1 - struck, struck], battle.losses).items():
        defence = _hits(turn, combat.defence_values(turn, battle.terrain, defenders))
        held = _survivors(defenders, attack, battle.losses)
        for attackers_left, one in _survivors(battle.attackers, defence, battle.losses).items():
            for defenders_left, other in held.items():
                chances[Ending(attackers_left, defenders_left)] += reached * one * other
    return chances


def is_taken(battle: Engagement, ending: Ending) -> bool:
    return battle.for_control and not ending.defenders and combat.has_land_unit(ending.attackers)


def percent(chance: Fraction) -> str:
    """To four decimals, but never rounded to a certainty."""
    millionths = round(chance * 1_000_000)
    if 0 < chance < 1 and millionths in (0, 1_000_000):
        return "over 99.9999%" if millionths else "under 0.0001%"
    return f"{millionths / 10_000:g}%"


def _side(units: Sequence[Unit]) -> str:
    powers = list(dict.fromkeys(unit.power for unit in units))
    stacks = {power: spell(unit.kind for unit in units if unit.power == power) for power in powers}
    return "; ".join(f"{power} {stack}" if len(powers) > 1 else stack for power, stack in stacks.items()) or "none"


def describe(turn: Turn, place: str, battle: Engagement) -> str:
    chances = endings(turn, battle)
    ranked = sorted(chances, key=lambda ending: -chances[ending])
    rows = [
        (
            _side(each.attackers),
            _side(each.defenders),
            "yes" if is_taken(battle, each) else "no",
            percent(chances[each]),
        )
        for each in ranked[:ROWS]
    ]
    if rest := ranked[ROWS:]:
        rows.append(("any other ending", "", "", percent(sum((chances[each] for each in rest), Fraction()))))
    cleared = sum((chance for ending, chance in chances.items() if not ending.defenders), Fraction())
    taken = sum((chance for ending, chance in chances.items() if is_taken(battle, ending)), Fraction())
    attack = [f"a strike (hits on {turn.strike_value})"] if battle.strike else []
    if battle.attackers:
        attack.append(_with_values(battle.attackers, combat.attack_values(turn, battle.terrain, battle.attackers)))
    defence = _with_values(battle.defenders, combat.defence_values(turn, battle.terrain, battle.defenders))
    table = tabulate(Table("", ("  Attackers left", "Defenders left", "Taken", "Chance"), _indented(rows)))
    summary = f"Taken: {percent(taken)}. " if battle.for_control else ""
    return paragraphs(
        wrap(f"{place}: {' and '.join(attack)} against {defence}.", rest="  ")
        + f"\n  {summary}No defender left: {percent(cleared)}.\n{table}"
    )


def _with_values(units: Sequence[Unit], values: Sequence[int]) -> str:
    return f"{_side(units)} (hitting on {' '.join(map(str, values))})"


def _indented(rows: Sequence[tuple[str, ...]]) -> tuple[tuple[str, ...], ...]:
    return tuple((f"  {first}", *rest) for first, *rest in rows)
