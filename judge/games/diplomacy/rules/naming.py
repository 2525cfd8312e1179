"""From the names in an order to the unit and the place that they mean, and back to words for a refusal."""

from collections.abc import Sequence

from judge.core.play import Role
from judge.core.words import join
from judge.games.diplomacy.rules.board import ARMY, UNIT_WORDS, Board
from judge.games.diplomacy.rules.orders import Piece
from judge.games.diplomacy.rules.place import COAST_WORDS, Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.results import IllegalOrder
from judge.games.diplomacy.rules.variant import Variant


def own_unit(variant: Variant, position: Position, power: Role, piece: Piece) -> Unit:
    """The power's unit in the province named, whatever kind and coast the order gives it (DATC 6.B.10)."""
    unit = position.units.get(piece.place.province)
    if unit is None:
        raise IllegalOrder(f"There is no unit in {variant.board.name_of(piece.province)}.")
    if unit.power != power:
        theirs, ours = variant.nations[unit.power].adjective, variant.nations[power].adjective
        raise IllegalOrder(f"{the_unit(variant.board, unit)} is {theirs}, not {ours}.")
    return unit


def one_place(board: Board, unit: Unit, named: Place, places: Sequence[Place]) -> Place:
    """Which of `places`, those that the unit can reach in one province, an order means (DATC 6.B.1 to 6.B.3)."""
    if named in places:
        return named
    if len(places) == 1 and not (named.coast and places[0].coast):
        return places[0]
    reach = f"{the_unit(board, unit)} can reach"
    if named.coast:
        raise IllegalOrder(f"{reach} only the {coasts(places)} of {board.name_of(named.province)}.")
    raise IllegalOrder(f"{reach} the {coasts(places)} of {board.name_of(named)}. Please say which.")


def coasts(places: Sequence[Place]) -> str:
    return join((COAST_WORDS[place.coast] for place in places), "or")


def the_unit(board: Board, unit: Unit) -> str:
    """As in "The army in Paris", to open a sentence."""
    return f"The {UNIT_WORDS[unit.kind]} in {board.name_of(unit.place)}"


def a_unit(kind: str) -> str:
    return "an army" if kind == ARMY else "a fleet"
