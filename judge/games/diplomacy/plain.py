"""Reading a mail without the grammar, when it is all in the fixed spelling and the grammar could make no more of it.

The grammar lets a code compete with the names that it begins: in `F ION - TYR`, TYR is the Tyrrhenian Sea, since a
fleet cannot go to Tyrolia. A mail in which such a reading could win is left to the grammar.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product

from judge.core.names import fold
from judge.core.play import Role
from judge.games.diplomacy.board import Board
from judge.games.diplomacy.legality import check
from judge.games.diplomacy.orders import Order, read
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.results import IllegalOrder
from judge.games.diplomacy.variant import Variant


def read_plain(variant: Variant, position: Position, power: Role, lines: Sequence[str]) -> list[Order] | None:
    """The orders of a mail, not yet checked. None if it needs the grammar."""
    found: list[Order] = []
    readings = _readings(variant.board)
    for line in lines:
        orders, rivals = readings(line)
        if not orders or (rivals and _rival_could_win(variant, position, power, orders, rivals)):
            return None
        found += orders
    return found


def _rival_could_win(
    variant: Variant, position: Position, power: Role, orders: Sequence[Order], rivals: Sequence[Order]
) -> bool:
    if [_exact(variant, position, power, order) for order in orders] == list(orders):
        return False
    return any(_exact(variant, position, power, rival) for rival in rivals)


def _exact(variant: Variant, position: Position, power: Role, order: Order) -> Order | None:
    try:
        return check(variant, position, power, order)
    except IllegalOrder:
        return None


@lru_cache(maxsize=32)
def _readings(board: Board) -> Callable[[str], tuple[Sequence[Order], Sequence[Order]]]:
    """A reader for this board that remembers its lines: nine in ten have been seen before."""
    begun = _begun(board)

    @lru_cache(maxsize=100_000)
    def readings(line: str) -> tuple[Sequence[Order], Sequence[Order]]:
        """A line's orders with each code as itself, and those with some code as the beginning of another name."""
        orders = read(board, line) or ()
        rivals = []
        for order in orders if any(map(line.__contains__, begun)) else ():
            words = [(word, *(code + word[3:] for code in begun.get(word[:3], ()))) for word in str(order).split(" ")]
            rivals += [rival for text in list(product(*words))[1:] for rival in read(board, " ".join(text)) or ()]
        return orders, rivals

    return readings


def _begun(board: Board) -> Mapping[str, Sequence[str]]:
    """For each code that begins a name of other provinces, those provinces."""
    begun: dict[str, list[str]] = {}
    for province in board.provinces.values():
        for start in sorted({fold(name)[:3].upper() for name in (province.name, *province.aliases)}):
            if start != province.code and start in board.provinces:
                begun.setdefault(start, []).append(province.code)
    return begun
