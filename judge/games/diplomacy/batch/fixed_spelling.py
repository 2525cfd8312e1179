"""Reading a mail without the grammar, when it is all in the fixed spelling and the grammar could make no more of it.

The grammar lets a code compete with the names that it begins: in `F ION - TYR`, TYR is the Tyrrhenian Sea, since a
fleet cannot go to Tyrolia. A mail in which such a reading could win is left to the grammar.

Nine lines in ten have been seen before, so what the board alone says about a line is remembered.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product

from judge.core.names import fold
from judge.core.play import Role
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.legality import Premise, check, is_met, movement_orders, premise
from judge.games.diplomacy.rules.orders import MovementOrder, Order, Support, read
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import IllegalOrder
from judge.games.diplomacy.rules.variant import Variant

_LINES_REMEMBERED = 50_000
_MOST_LINES = 100  # a longer mail might pass the limits on a mail, which the grammar's reader keeps


def read_fixed(variant: Variant, position: Position, power: Role, lines: Sequence[str]) -> list[Order] | None:
    """The orders of a mail, not yet checked. None if it needs the grammar."""
    if len(lines) > _MOST_LINES:
        return None
    reader = _reader(variant.board)
    found: list[Order] = []
    for line in lines:
        orders, has_rivals = reader.read(line)
        if not orders or (has_rivals and any(_rival_could_win(variant, position, power, each) for each in orders)):
            return None
        found += orders
    return found


def read_moves(
    variant: Variant, position: Position, mails: Mapping[Role, Sequence[str]]
) -> dict[str, MovementOrder] | None:
    """`read_fixed` and `legality.movement_orders` in one pass, for all the mails of a movement phase."""
    premise_of, free = _reader(variant.board).premise, position.free_units()
    legal: dict[str, MovementOrder] = {}
    for power, lines in mails.items():
        if len(lines) > _MOST_LINES:
            return None
        for line in lines:
            if (known := premise_of(line)) and is_met(known, free, power):
                order, start = known[0], known[1]
                legal[start] = order
            elif (orders := read_fixed(variant, position, power, [line])) is not None:
                legal |= movement_orders(variant, position, {power: orders})
            else:
                return None
    return legal


def _rival_could_win(variant: Variant, position: Position, power: Role, order: Order) -> bool:
    if _exact(variant, position, power, order) == order:
        return False
    return any(_exact(variant, position, power, rival) for rival in _reader(variant.board).rivals(order))


def _exact(variant: Variant, position: Position, power: Role, order: Order) -> Order | None:
    try:
        return check(variant, position, power, order)
    except IllegalOrder:
        return None


class _Reader:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._begun = _begun(board)
        self.read = lru_cache(_LINES_REMEMBERED)(self._read)
        self.premise = lru_cache(_LINES_REMEMBERED)(self._premise)

    def _read(self, line: str) -> tuple[Sequence[Order], bool]:
        """A line's orders with each code as itself, and whether they may have rivals."""
        orders = read(self._board, line) or ()
        if any(isinstance(each, Support) and each.to == each.helped.place for each in orders):
            return (), False  # the grammar may read it as support to hold
        return orders, any(map(line.__contains__, self._begun))

    def _premise(self, line: str) -> Premise | None:
        orders = read(self._board, line)
        return premise(self._board, orders[0]) if orders else None

    def rivals(self, order: Order) -> Iterator[Order]:
        """The order with some code as the beginning of another name."""
        words = map(Place, str(order).split(" "))  # those that are no places begin no name
        choices = [
            (word, *(Place.of(code, word.coast) for code in self._begun.get(word.province, ()))) for word in words
        ]
        for text in islice(product(*choices), 1, None):
            yield from read(self._board, " ".join(text)) or ()


_reader = lru_cache(maxsize=32)(_Reader)


def _begun(board: Board) -> Mapping[str, Sequence[str]]:
    """For each code that begins a name of other provinces, those provinces."""
    begun: dict[str, list[str]] = {}
    for province in board.provinces.values():
        for start in sorted({fold(name)[:3].upper() for name in (province.name, *province.aliases)}):
            if start != province.code and start in board.provinces:
                begun.setdefault(start, []).append(province.code)
    return begun
