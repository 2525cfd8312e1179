"""A first year on any board that shows a standoff, a supported attack and a build. The rules themselves play it."""

from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import NamedTuple

from judge.core.play import Role
from judge.games.diplomacy.rules.builds import allowance
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, SPRING
from judge.games.diplomacy.rules.orders import Hold, Move, Order, Piece, Support
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.rules.turn import advance
from judge.games.diplomacy.rules.variant import Variant

Orders = Mapping[Role, list[Order]]


class Year(NamedTuple):
    power: Role
    rival: Role | None  # None on a board where no two powers can meet over a centre at once
    center: str
    spring: Turn
    autumn: Turn


def worked_year(variant: Variant) -> Year | None:
    start = variant.start()
    if (start.phase.season, start.phase.kind) != (SPRING, MOVEMENT):
        return None
    for power, rival, center, first, second in (*_contests(variant, start), *_unopposed(variant, start)):
        spring = advance(variant, start, first)
        autumn = advance(variant, spring.after, second)
        if autumn.after.phase.kind == ADJUSTMENTS and allowance(variant, autumn.after, power).builds:
            return Year(power, rival, center, spring, autumn)
    return None


def _approaches(variant: Variant, start: Position) -> Iterator[tuple[str, list[tuple[Unit, Place]]]]:
    """Each neutral centre, with the units that can enter it and the place where they would; armies first."""
    reach, units = variant.board.reach, sorted(start.units.values(), key=lambda unit: (unit.kind, unit.power))
    for center in sorted(variant.board.centers - start.owners.keys() - start.units.keys() - variant.board.oceans):
        yield center, [(u, places[0]) for u in units if (places := reach[u.kind][u.place].get(center))]


def _contests(variant: Variant, start: Position) -> Iterator[tuple[Role, Role | None, str, Orders, Orders]]:
    board = variant.board
    for center, near in _approaches(variant, start):
        for (unit, to), (enemy, enemy_to) in permutations(near, 2):
            steps = (
                (helper, step)
                for helper in start.units_of(unit.power)
                for step in board.moves(helper.kind, helper.place)
                if helper != unit and center in board.reach[helper.kind][step]
                if step.province not in start.units and step.province not in board.centers | board.oceans
            )
            if enemy.power != unit.power and (found := next(steps, None)):
                helper, step = found
                attack, against = Move(unit.piece, to), Move(enemy.piece, enemy_to)
                support = Support(Piece(helper.kind, step), unit.piece, Place(center))
                spring: Orders = {unit.power: [attack, Move(helper.piece, step)], enemy.power: [against]}
                yield unit.power, enemy.power, center, spring, {unit.power: [attack, support], enemy.power: [against]}


def _unopposed(variant: Variant, start: Position) -> Iterator[tuple[Role, Role | None, str, Orders, Orders]]:
    for center, near in _approaches(variant, start):
        for unit, to in near[:1]:
            power = unit.power
            yield power, None, center, {power: [Move(unit.piece, to)]}, {power: [Hold(Piece(unit.kind, to))]}
