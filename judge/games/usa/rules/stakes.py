"""What a turn's dice are bound to. Finished games are verified against this spelling, so it must never change.

Placements, moves and strikes enter by their effect, so that splitting a line in two or writing ALL makes no difference.
Of the standing orders, only those in force in this turn's battles enter; drafts and early blocks never do.
"""

from collections.abc import Mapping, Sequence

from judge.core.play import Role
from judge.games.usa.rules import combat
from judge.games.usa.rules.orders import Order, Regroup, Split
from judge.games.usa.rules.position import Position
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import spell


def _position(position: Position) -> list[str]:
    lines = [f"round {position.round} {position.mover}"]
    for code, owner in sorted(position.control.items()):
        units = (f"{unit.power}/{unit.kind}/{unit.steps}/{unit.came_from}" for unit in position.at(code))
        lines.append(" ".join([code, owner, *units]))
    return [
        *lines,
        " ".join(["towers", *sorted(position.towers)]),
        " ".join(["trucks", *sorted(position.trucks)]),
        *(f"pool {power} {spell(pool)}" for power, pool in sorted(position.pools.items())),
        *(f"bank {power} {bank}" for power, bank in sorted(position.banks.items())),
        *(f"drawn {name}" for name in position.drawn),
    ]


def for_battles(turn: Turn, orders: Sequence[Order], standing: Mapping[Role, Standing]) -> str:
    """Called when the combat move has been made."""
    lines = [
        *_position(turn.position),
        " ".join(["blitzed", *sorted(turn.blitzed)]),
        " ".join(["strikes", *sorted(turn.strikes)]),
        *(str(order) for order in orders if isinstance(order, Regroup)),
        f"split {Split() in orders}",
    ]
    for power in sorted(turn.options.computers):
        lines += [f"bonus {power} {role} {bonus}" for role, bonus in sorted(turn.options.bonuses.items())]
    for code in combat.battlefields(turn):
        lines += [f"{power} {losses}" for power, losses in combat.losses_at(turn, code, standing).items()]
        lines.append(str(standing.get(turn.power, Standing()).retreat_from(code)))
    return "\n".join(lines)


def for_cards(position: Position, decks: Sequence[int]) -> str:
    return "\n".join([*_position(position), " ".join(["decks", *map(str, decks)])])
