"""Comparing orders, and taking units or targets out of them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from judge.games.usa.parse.grammar import Word, phrases
from judge.games.usa.parse.statements import LASER, TOWER, Group, Phrase, Unreadable
from judge.games.usa.rules.orders import Movement, Order, Place, Strike
from judge.games.usa.rules.units import KINDS, without

NOT_PLACES = frozenset({*KINDS, TOWER, LASER})  # among the names in a line


def places_in(power: str, phrases: Sequence[Phrase]) -> list[str]:
    """Each once, with the power's zones by their codes."""
    named = (each.homes if isinstance(each, Group) else each.codes for each in phrases if not isinstance(each, str))
    return list(dict.fromkeys(power[0] + code if code.isdecimal() else code for codes in named for code in codes))


def course(order: Order) -> object:
    if isinstance(order, Movement):
        return order.path[0], order.path[-1]
    return order.at if isinstance(order, Place) else order


def effects(orders: Sequence[Order]) -> Counter[object]:
    """What some orders do, by whatever way and however it is divided among them."""
    deeds = Counter[object](order for order in orders if not isinstance(order, Movement))
    for move in (order for order in orders if isinstance(order, Movement)):
        deeds.update(
            (type(move), course(move), kind) for kind in (*move.units, *move.carry, *map(str.upper, move.every))
        )
    return deeds


def covers(of_order: frozenset[str], names: frozenset[str]) -> bool:
    """An order for ALL names no type, and has them all."""
    of_all = not (of_order & NOT_PLACES or names <= NOT_PLACES)
    kinds = names & set(KINDS)
    return bool(names) and names - kinds <= of_order and (of_all or not kinds or bool(kinds & of_order))


def without_kinds(order: Order, kinds: frozenset[str]) -> list[Order]:
    if not isinstance(order, Movement | Place):
        return []
    left = replace(order, units=tuple(kind for kind in order.units if kind not in kinds))
    if isinstance(left, Movement):
        left = replace(left, every=tuple(kind for kind in left.every if kind not in kinds))
    return [left] * bool(left.units or getattr(left, "every", ()))


def without_targets(strike: Strike, codes: Collection[str]) -> list[Order]:
    targets = tuple(code for code in strike.targets if code not in codes)
    return [Strike(targets)] if targets else []


def without_units_of(orders: Sequence[Order], others: Sequence[Order]) -> list[Order]:
    """What is left of some orders, once other moves have had their pick of the units."""
    rest: list[Order] = []
    for order in orders:
        if isinstance(order, Movement):
            rivals = [each for each in others if isinstance(each, Movement) and each.path[0] == order.path[0]]
            gone = {kind for each in rivals for kind in each.every}
            units = without(order.units, (kind for each in rivals for kind in each.units))
            units, every = (tuple(kind for kind in kinds if kind not in gone) for kinds in (units, order.every))
            rest += [replace(order, units=units, every=every)] * bool(units or every)
        elif isinstance(order, Strike):
            struck = {code for each in others if isinstance(each, Strike) for code in each.targets}
            rest += without_targets(order, struck)
        else:
            rest.append(order)
    return rest


def phrases_in(words: Sequence[Word]) -> tuple[Phrase, ...]:
    """Those of a part of a line that may not have been read, or none if it cannot be."""
    try:
        return phrases(words)[0]
    except Unreadable:
        return ()
