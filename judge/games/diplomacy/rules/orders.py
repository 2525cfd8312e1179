"""Orders as values, and their one fixed spelling: `str(order)` writes it and `read` reads it back.

An order fresh from a reader may be loose: a unit's kind may be "", and a coast missing or needless.
`legality.check` gives the exact order. Scripts may give any place as plain text.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Self, TypeAlias

from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.place import Place


class _Piece(NamedTuple):
    kind: str
    place: Place


class Piece(_Piece):
    """A unit as an order names it, without its power."""

    __slots__ = ()

    def __new__(cls, kind: str, place: str) -> Self:
        return tuple.__new__(cls, (kind, place if type(place) is Place else Place(place)))

    @classmethod
    def _make(cls, fields: Iterable[Any]) -> Self:  # type: ignore[override]
        return cls(*fields)

    @property
    def province(self) -> str:
        return self.place.province

    def __str__(self) -> str:
        return f"{self.kind} {self.place}"


class _Aimed:
    __slots__ = ()

    to: Place | None

    def __post_init__(self) -> None:
        if type(self.to) is str:
            object.__setattr__(self, "to", Place(self.to))


@dataclass(frozen=True, slots=True)
class Hold:
    unit: Piece

    def __str__(self) -> str:
        return f"{self.unit} H"


@dataclass(frozen=True, slots=True)
class Move(_Aimed):
    unit: Piece
    to: Place
    via: bool = False  # by convoy; in an exact order, only where there is a way by land too

    def __str__(self) -> str:
        return f"{self.unit} - {self.to}{' VIA' if self.via else ''}"


@dataclass(frozen=True, slots=True)
class Support(_Aimed):
    unit: Piece
    helped: Piece
    to: Place | None = None  # None: to hold

    def __str__(self) -> str:
        return f"{self.unit} S {self.helped}{f' - {self.to}' if self.to else ''}"


@dataclass(frozen=True, slots=True)
class Convoy(_Aimed):
    unit: Piece
    army: Piece
    to: Place

    @property
    def helped(self) -> Piece:
        """The army, by the name that a support gives its unit."""
        return self.army

    def __str__(self) -> str:
        return f"{self.unit} C {self.army} - {self.to}"


@dataclass(frozen=True, slots=True)
class Retreat(_Aimed):
    unit: Piece
    to: Place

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


def province_of(order: Order) -> str:
    """That of the unit ordered. Empty for an order that has none."""
    return "" if isinstance(order, (Waive, Declare, Repeat, Retire)) else order.unit.province


def list_of(order: Order) -> Topic | None:
    """The winter list that an order belongs to, which a later mail replaces whole. None: builds and removals."""
    if isinstance(order, Declare):
        return order.topic
    return Topic.TARGET if isinstance(order, Repeat | Retire) else None


def read(board: Board, text: str) -> tuple[Order, ...] | None:
    """The orders in a line that has the fixed spelling and this board's codes. None if it is any other text."""
    words = text.split(" ")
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
            return Move(unit, Place(to))
        case ["S", "A" | "F" as kind, place, "-", to] if place in places and to in places:
            return Support(unit, Piece(kind, place), Place(to))
        case ["S", "A" | "F" as kind, place] if place in places:
            return Support(unit, Piece(kind, place))
        case ["H"]:
            return Hold(unit)
        case ["C", "A" | "F" as kind, place, "-", to] if place in places and to in places:
            return Convoy(unit, Piece(kind, place), Place(to))
        case ["-", to, "VIA"] if to in places:
            return Move(unit, Place(to), via=True)
        case ["R", to] if to in places:
            return Retreat(unit, Place(to))
        case ["D"]:
            return Disband(unit)
        case ["B"]:
            return Build(unit)
    return None
