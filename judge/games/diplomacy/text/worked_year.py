"""A first year on any board, in which a centre is taken. The rules themselves play it."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from itertools import chain, islice, permutations
from typing import NamedTuple

from judge.core.play import Role
from judge.games.diplomacy.rules.builds import allowance
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS, SPRING
from judge.games.diplomacy.rules.orders import Build, Hold, Move, Order, Piece, Support
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.rules.turn import advance
from judge.games.diplomacy.rules.variant import Variant

Orders = Mapping[Role, list[Order]]

_MOST_PLANS = 30  # of each kind


class Story(Enum):
    CONTEST = auto()  # a standoff over an empty centre, and then a supported move
    UNOPPOSED = auto()
    ASSAULT = auto()  # a rival holds the centre, until another unit supports the attack
    MARCH = auto()  # the centre is two moves away


class _Plan(NamedTuple):
    story: Story
    power: Role
    center: str
    spring: Orders
    autumn: Orders
    rival: Role | None = None
    ally: Role | None = None  # another power that supports the attack


class Year(NamedTuple):
    story: Story
    power: Role
    rival: Role | None
    ally: Role | None
    center: str
    spring: Turn
    autumn: Turn
    winter: Position


def worked_year(variant: Variant) -> Year | None:
    """If possible, one that ends with a build. None on a board where no centre can be taken in a year."""
    start, without_build = first_spring(variant), None
    kinds = (_contests, _unopposed, _assaults, _marches)
    for plan in chain.from_iterable(islice(kind(variant, start), _MOST_PLANS) for kind in kinds):
        spring = advance(variant, start, plan.spring)
        autumn = advance(variant, spring.after, plan.autumn)
        end = advance(variant, autumn.after, {}).after if autumn.after.phase.kind == RETREATS else autumn.after
        if end.owners.get(plan.center) == plan.power:
            year = Year(plan.story, plan.power, plan.rival, plan.ally, plan.center, spring, autumn, end)
            if has_build(variant, year):
                return year
            without_build = without_build or year
    return without_build


def has_build(variant: Variant, year: Year) -> bool:
    end = year.winter
    return end.phase.kind == ADJUSTMENTS and not end.winner and allowance(variant, end, year.power).builds > 0


def first_spring(variant: Variant) -> Position:
    """Where play starts in another season, every power builds what it can, armies first, and nothing moves."""
    position = variant.start()
    while (position.phase.season, position.phase.kind) != (SPRING, MOVEMENT) and not position.winner:
        position = advance(variant, position, opening_builds(variant, position)).after
    return position


def opening_builds(variant: Variant, position: Position) -> Orders:
    builds: dict[Role, list[Order]] = {}
    for power in variant.nations if position.phase.kind == ADJUSTMENTS else ():
        allowed = allowance(variant, position, power)
        by_province = {piece.province: piece for piece in sorted(allowed.sites, reverse=True)}
        builds[power] = [Build(by_province[code]) for code in sorted(by_province)[: allowed.builds]]
    return builds


def _near(variant: Variant, start: Position, center: str) -> list[tuple[Unit, Place]]:
    """The units that can enter a province, each with the place where it would; armies first."""
    reach, units = variant.board.reach, sorted(start.units.values(), key=lambda unit: (unit.kind, unit.power))
    return [(unit, places[0]) for unit in units if (places := reach[unit.kind][unit.place].get(center))]


def _approaches(variant: Variant, start: Position) -> Iterator[tuple[str, list[tuple[Unit, Place]]]]:
    """Each empty neutral centre, with the units near it."""
    for center in sorted(variant.board.centers - start.owners.keys() - start.units.keys() - variant.board.oceans):
        yield center, _near(variant, start, center)


def _contests(variant: Variant, start: Position) -> Iterator[_Plan]:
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
                autumn: Orders = {unit.power: [attack, support], enemy.power: [against]}
                yield _Plan(Story.CONTEST, unit.power, center, spring, autumn, enemy.power)


def _unopposed(variant: Variant, start: Position) -> Iterator[_Plan]:
    for center, near in _approaches(variant, start):
        for unit, to in near[:1]:
            power, hold = unit.power, Hold(Piece(unit.kind, to))
            yield _Plan(Story.UNOPPOSED, power, center, {power: [Move(unit.piece, to)]}, {power: [hold]})


def _assaults(variant: Variant, start: Position) -> Iterator[_Plan]:
    for center in sorted(variant.board.centers & start.units.keys()):
        rival = start.units[center].power
        near = [(unit, to) for unit, to in _near(variant, start, center) if unit.power != rival]
        for (unit, to), (helper, _) in islice(permutations(near, 2), 1):
            attack = Move(unit.piece, to)
            autumn: dict[Role, list[Order]] = {unit.power: [attack]}
            autumn.setdefault(helper.power, []).append(Support(helper.piece, unit.piece, Place(center)))
            ally = helper.power if helper.power != unit.power else None
            yield _Plan(Story.ASSAULT, unit.power, center, {unit.power: [attack]}, autumn, rival, ally)


def _marches(variant: Variant, start: Position) -> Iterator[_Plan]:
    """The rival, if any, is one whose unit leaves the centre in spring."""
    board = variant.board

    def steps(unit: Unit) -> list[Place]:
        closed = start.units.keys() | board.oceans
        return [to for to in board.moves(unit.kind, unit.place) if to.province not in closed]

    for unit in sorted(start.units.values()):
        for step in steps(unit):
            for to in board.moves(unit.kind, step):
                center, power = to.province, unit.power
                if center not in board.centers or start.owners.get(center) == power:
                    continue
                spring: Orders = {power: [Move(unit.piece, step)]}
                autumn: Orders = {power: [Move(Piece(unit.kind, step), to)]}
                if (holder := start.units.get(center)) is None:
                    yield _Plan(Story.MARCH, power, center, spring, autumn)
                elif holder.power != power and (away := [e for e in steps(holder) if e.province != step.province]):
                    spring = {**spring, holder.power: [Move(holder.piece, away[0])]}
                    yield _Plan(Story.MARCH, power, center, spring, autumn, holder.power)
