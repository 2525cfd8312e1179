"""A board that a reader can browse and tap, as values. The archive's script shows them, and holds no rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from judge.core.play import Role
from judge.core.svg import Point


class Place(NamedTuple):
    code: str
    name: str
    label: Point  # the middle of its name
    facts: Sequence[str]  # short sentences: what it is, whose, and who stands there
    neighbours: Sequence[str]


class BoardView(NamedTuple):
    """A scene with no title or legend round it.

    In `markup`, what belongs to a place has `data-place`, and its ground the class "ground" too. What shows an order
    has `data-order`, with the `Item.key` of the report. The class "codes" marks labels that yield to names.
    """

    width: float
    height: float
    markup: str  # SVG elements
    places: Sequence[Place]
    covered: Sequence[tuple[float, float, float, float]]  # what names keep off: left, top, right, bottom
    legend: Sequence[tuple[str, str]]  # each sign's meaning, and SVG of it about the origin, within 50 by 36
    homes: Mapping[Role, Sequence[str]]  # the places that each role would look at first


class Sign(StrEnum):
    """How an order is drawn before it is sent."""

    NONE = "none"
    MOVE = "move"
    RETREAT = "retreat"
    SUPPORT = "support"  # from the first point to the second, or to the move from the second to the third
    CONVOY = "convoy"  # likewise
    HOLD = "hold"
    ADD = "add"
    REMOVE = "remove"
    DECLARE = "declare"


class WrittenOrder(NamedTuple):
    line: str  # for the mail
    words: str  # for the player
    sign: Sign = Sign.NONE
    points: Sequence[Point] = ()
    caption: str = ""  # a few letters beside the sign
    slot: str = ""  # an order replaces the one in the same slot; with none, it can be given many times


class Option(NamedTuple):
    """One tap. It either completes an order or leads to more options."""

    label: str
    place: str = ""  # a tap there on the map chooses it
    order: WrittenOrder | None = None
    question: str = ""  # what `options` answer
    options: Sequence[Option] = ()


class Decision(NamedTuple):
    """Something that a role can give orders about: a unit, its builds, a list of declarations."""

    title: str
    question: str
    options: Sequence[Option]  # if the first leads to places, those can be tapped at once
    silence: str  # what happens without an order
    wanted: int = 1  # how many orders complete it
    most: int = 1
    place: str = ""  # where it is on the map, if it is a unit
    at: Point | None = None


class OrderForm(NamedTuple):
    """All that can be ordered in a phase. It follows from the public position alone."""

    heading: str  # a line that ties the orders below it to this phase
    decisions: Mapping[Role, Sequence[Decision]]
