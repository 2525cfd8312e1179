"""Orders as values, and their one fixed spelling: `str(order)` writes it and `read` reads it back.

An order fresh from a reader may be loose: a unit's kind may be "", and a coast missing or needless.
`legality.check` gives the exact order.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from judge.games.diplomacy.rules.board import Board


class Piece(NamedTuple):
    """A unit as an order names it, without its power."""

    kind: str
    place: str

    @property
    def province(self) -> str:
        return self.place[:3]

    def __str__(self) -> str:
        return f"{self.kind} {self.place}"


@dataclass(frozen=True, slots=True)
class Hold:
    unit: Piece

    def __str__(self) -> str:
        return f"{self.unit} H"


@dataclass(frozen=True, slots=True)
class Move:
    unit: Piece
    to: str
    via: bool = False  # by convoy; in an exact order, only where there is a way by land too

    def __str__(self) -> str:
        return f"{self.unit} - {self.to}{' VIA' if self.via else ''}"


@dataclass(frozen=True, slots=True)
class Support:
    unit: Piece
    helped: Piece
    to: str | None = None  # None: to hold

    def __str__(self) -> str:
        return f"{self.unit} S {self.helped}{f' - {self.to}' if self.to else ''}"


@dataclass(frozen=True, slots=True)
class Convoy:
    unit: Piece
    army: Piece
    to: str

    def __str__(self) -> str:
        return f"{self.unit} C {self.army} - {self.to}"


@dataclass(frozen=True, slots=True)
class Retreat:
    unit: Piece
    to: str

    def __str__(self) -> str:
        return f"{self.unit} R {self.to}"


@dataclass(frozen=True, slots=True)
class Disband:
    """In place of a retreat, or as a removal in winter."""

    unit: Piece

    def __str__(self) -> str:
        return f"{self.unit} D"


@dataclass(frozen=True, slots=True)
class Build:
    unit: Piece

    def __str__(self) -> str:
        return f"{self.unit} B"


@dataclass(frozen=True, slots=True)
class Waive:
    def __str__(self) -> str:
        return "WAIVE"


class Topic(StrEnum):
    """What a declaration is about, in the order in which they take effect (W2)."""

    DESTROY = "DESTROY HSC"
    HSC = "HSC"
    ISC = "ISC"
    ICC = "ICC"
    BSC = "BSC"
    TARGET = "IMPERIAL ORDER"


@dataclass(frozen=True, slots=True)
class Declare:
    """One entry of a winter list: `BSC BEL, FRA` is two of these."""

    topic: Topic
    province: str

    def __str__(self) -> str:
        return f"{self.topic} {self.province}"


@dataclass(frozen=True, slots=True)
class Repeat:
    def __str__(self) -> str:
        return "REPEAT IMPERIAL ORDER"


@dataclass(frozen=True, slots=True)
class Retire:
    def __str__(self) -> str:
        return "RETIRE IMPERIAL ORDER"


MovementOrder: TypeAlias = Hold | Move | Support | Convoy
Adjustment: TypeAlias = Build | Disband | Waive
Declaration: TypeAlias = Declare | Repeat | Retire
Order: TypeAlias = MovementOrder | Retreat | Adjustment | Declaration


def list_of(order: Order) -> Topic | None:
    """The winter list that an order belongs to, which a later mail replaces whole. None: builds and removals."""
    if isinstance(order, Declare):
        return order.topic
    return Topic.TARGET if isinstance(order, Repeat | Retire) else None


def read(board: Board, text: str) -> tuple[Order, ...] | None:
    """The orders in a line that has the fixed spelling and this board's codes. None if it is any other text."""
    words = [board.shared.get(word, word) for word in text.split(" ")]
    if words[0] in ("A", "F") and len(words) > 2 and words[1] in board.places:
        order = _unit_order(board, Piece(words[0], words[1]), words[2:])
        return None if order is None else (order,)
    for plain in (Waive(), Repeat(), Retire()):
        if text == str(plain):
            return (plain,)
    for topic in Topic:
        if text.startswith(f"{topic} "):
            codes = text.removeprefix(f"{topic} ").replace(", ", " ").split(" ")
            if all(code in board.provinces for code in codes):
                return tuple(Declare(topic, code) for code in codes)
    return None


def _unit_order(board: Board, unit: Piece, words: list[str]) -> Order | None:
    places = board.places
    match words:
        case ["-", to] if to in places:
            return Move(unit, to)
        case ["S", "A" | "F" as kind, place, "-", to] if place in places and to in places:
            return Support(unit, Piece(kind, place), to)
        case ["S", "A" | "F" as kind, place] if place in places:
            return Support(unit, Piece(kind, place))
        case ["H"]:
            return Hold(unit)
        case ["C", "A" | "F" as kind, place, "-", to] if place in places and to in places:
            return Convoy(unit, Piece(kind, place), to)
        case ["-", to, "VIA"] if to in places:
            return Move(unit, to, via=True)
        case ["R", to] if to in places:
            return Retreat(unit, to)
        case ["D"]:
            return Disband(unit)
        case ["B"]:
            return Build(unit)
    return None
