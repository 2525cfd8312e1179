"""Typed orders for `judge adjudicate`, read exactly as mails are."""

from collections.abc import Mapping, Sequence

from judge.core.play import Role, numbered
from judge.games.diplomacy.parse.reading import Reading, read
from judge.games.diplomacy.rules.orders import MovementOrder, Order
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Variant


def reading_of(variant: Variant, position: Position, power: Role, texts: Sequence[str]) -> Reading:
    return read(variant, position, frozenset({power}), numbered("\n".join(texts).splitlines()))


def read_mail(variant: Variant, position: Position, power: Role, lines: Sequence[str]) -> list[Order]:
    """The legal orders, as they were written."""
    return [given.order for given in reading_of(variant, position, power, lines).orders]


def read_typed_moves(
    variant: Variant, position: Position, mails: Mapping[Role, Sequence[str]]
) -> dict[str, MovementOrder]:
    """The last legal order for each unit, by its province."""
    orders = (given.order for power in mails for given in reading_of(variant, position, power, mails[power]).orders)
    return {order.unit.province: order for order in orders if isinstance(order, MovementOrder)}
