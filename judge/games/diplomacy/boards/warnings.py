"""The lesser faults of a board file: almost surely slips, though the board can be played as it stands."""

from collections import Counter
from collections.abc import Iterator, Set

from judge.core.words import join
from judge.games.diplomacy.boards.checking import Checker
from judge.games.diplomacy.rules.board import ARMY, FLEET, UNIT_WORDS, Board


def lesser_faults(checker: Checker) -> list[str]:
    """Of the parts that the checker found sound."""
    sound = [province for code, province in checker.provinces.items() if code not in checker.unsound]
    board = Board("", sound, checker.borders)
    return [*_borders(checker, board), *_cut_off(board, checker.with_faulty_border), *_units(checker, board)]


def _borders(checker: Checker, board: Board) -> Iterator[str]:
    for kind, borders in checker.borders.items():
        for (one, other), times in Counter((min(border), max(border)) for border in borders).items():
            where = f"The {UNIT_WORDS[kind]} border {one}-{other}"
            if times > 1:
                yield f"{where} is listed twice. A border is listed once, and read both ways."
            if kind == ARMY and (one in board.waters) != (other in board.waters):
                yield f"{where} lets armies walk to an island sea, which they should reach only by convoy."


def _cut_off(board: Board, with_faulty_border: Set[str]) -> Iterator[str]:
    """What no border leads to, unless a faulty border may be the reason."""
    playable = [code for code, province in board.provinces.items() if province.kind != "impassable"]
    yield from (
        f"Province {code} has no border."
        for code in playable
        if not board.neighbours[code] and code not in with_faulty_border
    )
    for place in board.places_for(FLEET):
        if (
            not board.moves(FLEET, place)
            and board.neighbours[place.province]
            and place.province not in with_faulty_border
        ):
            yield f"A fleet can stand in {place}, but no fleet border leads there."
    parts: list[list[str]] = []
    unseen = {code for code in playable if board.neighbours[code]}
    while unseen:
        parts.append(sorted(board.distances([min(unseen)])))
        unseen.difference_update(parts[-1])
    for part in sorted(parts, key=len)[:-1]:
        if with_faulty_border.isdisjoint(part):
            yield f"No border leads from the rest of the board to {join(part)}."


def _units(checker: Checker, board: Board) -> Iterator[str]:
    for code, power in checker.units.items():
        if code not in board.centers and "centers" not in checker.file["powers"][power]:
            yield f'Power {power} has a unit in {code}, which is not a supply centre. If that is meant, give "centers".'
