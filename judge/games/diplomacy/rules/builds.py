"""Builds and removals."""

from collections.abc import Iterable
from functools import cache
from operator import attrgetter, countOf
from typing import NamedTuple

from judge.core.play import Role
from judge.core.words import count, join
from judge.games.diplomacy.rules.board import ARMY, FLEET, Province
from judge.games.diplomacy.rules.naming import a_unit, coasts, own_unit, the_unit
from judge.games.diplomacy.rules.orders import Adjustment, Build, Disband, Order, Piece, Retire, Waive
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.results import IllegalOrder, Result
from judge.games.diplomacy.rules.variant import Variant


class Allowance(NamedTuple):
    due: int  # centres, with raises, less units; negative if there are too many units
    builds: int = 0  # as many of those due as there is room for
    outside_capital: int = 0  # the most that may be built outside the capital (E6)
    sites: tuple[Piece, ...] = ()  # every unit that could be built
    removals: int = 0  # as many of those due as are not frozen (E8)
    removable: tuple[Unit, ...] = ()  # in the order in which the judge would take them

    @property
    def awaited(self) -> int:
        """The builds or removals in which the power has a choice."""
        return self.builds or (self.removals if self.removals < len(self.removable) else 0)


class Adjustments(NamedTuple):
    results: list[Result]  # those ordered, and then the judge's defaults
    skipped: list[tuple[Order, str]]  # each with the reason


def allowance(
    variant: Variant, position: Position, power: Role, *, retiring: bool = False, orders: Iterable[Order] = ()
) -> Allowance:
    """The power's `orders` may decide which units must stay. `retiring` stands for the order `Retire()`."""
    allowed = unranked_allowance(variant, position, power, [Retire()] if retiring else orders)
    return allowed._replace(removable=_by_default(variant, position.centers_of(power), allowed.removable))


def unranked_allowance(variant: Variant, position: Position, power: Role, orders: Iterable[Order] = ()) -> Allowance:
    """The same with `removable` by code, which saves measuring distances."""
    owners, raises = position.owners, position.raises(power)
    centers = countOf(owners.values(), power)
    units = [unit for unit in position.units.values() if unit.power == power]
    due = centers + raises - len(units)
    if due < 0:
        kept = variant.winter.unremovable(variant, position, power, orders) if centers else frozenset()
        units.sort(key=attrgetter("place"))
        removable = tuple([unit for unit in units if unit.province not in kept] if kept else units)
        return Allowance(due, removals=min(-due, len(removable)), removable=removable)
    if due == 0:
        return Allowance(due)
    outside = max(0, due - raises)
    capital = position.capital(power)
    ground = variant.winter.building_ground(variant, position, power)
    vacant = [code for code in sorted(ground) if owners.get(code) == power and code not in position.units]
    if not outside:
        vacant = [code for code in vacant if code == capital]
    room = min(outside, len(vacant) - (capital in vacant)) + (capital in vacant)
    sites = tuple([piece for code in vacant for piece in _pieces(variant.board.provinces[code])])
    return Allowance(due, min(due, room), outside, sites)


@cache
def _pieces(province: Province) -> tuple[Piece, ...]:
    return tuple(Piece(kind, place) for kind in (ARMY, FLEET) for place in province.places(kind))


def _by_default(variant: Variant, centers: list[str], units: Iterable[Unit]) -> tuple[Unit, ...]:
    """Farthest from an owned centre first, then fleets, then by name (DATC 6.J)."""
    board = variant.board
    steps = board.distances(centers, until={unit.province for unit in units})

    def rank(unit: Unit) -> tuple[int, bool, str]:
        name = variant.winter.removal_name(board, unit.province)
        return -steps.get(unit.province, len(board.provinces)), unit.kind != FLEET, name

    return tuple(sorted(units, key=rank))


def check(variant: Variant, position: Position, power: Role, order: Adjustment, allowed: Allowance) -> Adjustment:
    if isinstance(order, Disband):
        unit = own_unit(variant, position, power, order.unit)
        if allowed.due >= 0:
            raise IllegalOrder(f"No removal is due: {_balance(variant, position, power)}.")
        if unit not in allowed.removable:
            raise IllegalOrder(f"{the_unit(variant.board, unit)} is {variant.winter.frozen} and must stay.")
        return Disband(unit.piece)
    if allowed.due <= 0:
        raise IllegalOrder(f"No build is due: {_balance(variant, position, power)}.")
    if isinstance(order, Waive):
        return order
    if order.unit in allowed.sites:
        return order
    kind, place = order.unit
    fitting = [site for site in allowed.sites if site.province == place.province]
    if not fitting:
        raise IllegalOrder(_not_a_site(variant, position, power, place.province))
    return Build(_one_piece(variant, kind or (FLEET if place.coast else ""), place, fitting))


def _balance(variant: Variant, position: Position, power: Role) -> str:
    units = count(len(position.units_of(power)), f"{variant.nations[power].adjective} unit")
    return f"the count is {units} and {count(position.size(power), 'centre')}"


def _not_a_site(variant: Variant, position: Position, power: Role, code: str) -> str:
    name, adjective = variant.board.name_of(code), variant.nations[power].adjective
    if code not in variant.board.centers:
        why = "it is not a supply centre"
    elif position.owners.get(code) != power:
        why = f"it is not in {adjective} hands"
    elif code not in variant.winter.building_ground(variant, position, power):
        why = variant.winter.why_no_ground(variant.nations[power])
    elif code in position.units:
        why = f"{a_unit(position.units[code].kind)} stands there"
    else:
        why = "the only builds due come from raises, and those are for the capital (ICC)"
    return f"Nothing can be built in {name}, because {why}."


def _one_piece(variant: Variant, kind: str, place: Place, sites: list[Piece]) -> Piece:
    name = variant.board.name_of(place.province)
    fitting = [site for site in sites if kind in ("", site.kind)]
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        raise IllegalOrder(f"{a_unit(kind).capitalize()} cannot be built in {name}, which is inland.")
    if not kind:
        raise IllegalOrder(f"An army or a fleet can be built in {name}. Please say which.")
    if (kind, place) not in fitting:  # DATC 6.B.14
        choice = coasts([site.place for site in fitting])
        raise IllegalOrder(f"A fleet can be built on the {choice} of {name}. Please say which.")
    return Piece(kind, place)


def adjust(
    variant: Variant, position: Position, power: Role, orders: Iterable[Adjustment], allowed: Allowance
) -> Adjustments:
    """Read a power's builds and removals in order: the first valid ones count."""
    chosen: list[Adjustment] = []
    skipped: list[tuple[Order, str]] = []
    for order in orders:
        try:
            exact = check(variant, position, power, order, allowed)
            _check_room(variant, position.capital(power), exact, chosen, allowed)
        except IllegalOrder as error:
            skipped.append((order, str(error)))
        else:
            chosen.append(exact)
    defaults: list[Order] = [Waive()] * (allowed.builds - len(chosen))
    if len(chosen) < allowed.removals:
        ranked = _by_default(variant, position.centers_of(power), allowed.removable)
        others = [Disband(unit.piece) for unit in ranked if Disband(unit.piece) not in chosen]
        defaults += others[: allowed.removals - len(chosen)]
    results = [Result(power, order) for order in chosen]
    if defaults:
        results += [Result(power, order, given=False) for order in defaults]
    return Adjustments(results, skipped)


def _check_room(
    variant: Variant, capital: str | None, order: Adjustment, chosen: list[Adjustment], allowed: Allowance
) -> None:
    used = [each.unit.place.province for each in chosen if not isinstance(each, Waive)]
    if not isinstance(order, Waive) and order.unit.province in used:
        raise IllegalOrder(f"There is already an order for {variant.board.name_of(order.unit.province)}.")
    if len(chosen) == abs(allowed.due):
        due = count(len(chosen), "build" if allowed.due > 0 else "removal")
        raise IllegalOrder(f"Earlier orders have used the {due} due.")
    outside = [code for code in used if code != capital] if capital else used
    if len(outside) == allowed.outside_capital and isinstance(order, Build) and order.unit.province != capital:
        names = join(map(variant.board.name_of, outside))
        raise IllegalOrder(f"After {names} the builds left come from raises, and those are for the capital (ICC).")


def apply(units: dict[str, Unit], results: Iterable[Result]) -> None:
    for result in results:
        power, order = result.power, result.order
        if isinstance(order, Build):
            units[order.unit.province] = Unit(power, *order.unit)
        elif isinstance(order, Disband):
            del units[order.unit.province]
