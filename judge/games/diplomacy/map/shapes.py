"""Choosing the shapes to draw a board with: its own, shipped ones that fit it, or a diagram."""

import json
from dataclasses import replace
from functools import cache, lru_cache

from judge.core.errors import JudgeError
from judge.core.words import join
from judge.games.diplomacy.map.diagram import diagram
from judge.games.diplomacy.map.outlines import Polyline, Shapes, Way
from judge.games.diplomacy.map.shapes_file import read_shapes
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.variant import Variant
from judge.resources import BOARDS

MOST_DIFFERENCES = 20  # a board whose borders differ more than this from a shipped map is another board


@lru_cache(maxsize=16)
def shapes_for(board: Board) -> Shapes:
    if board.shapes is not None:
        candidates = [read_shapes(board.shapes)]
    else:
        shipped = (_shipped(path.name) for path in sorted((BOARDS / "shapes").glob("*.json")))
        candidates = [shapes for shapes in shipped if len(_border_differences(shapes, board)) <= MOST_DIFFERENCES]
        candidates.sort(key=lambda shapes: len(_border_differences(shapes, board)))
    for shapes in candidates:
        if not _province_faults(shapes, board):
            return replace(shapes, ways=(*shapes.ways, *_border_differences(shapes, board)))
    return diagram(board)


def shapes_faults(variant: Variant) -> list[str]:
    """What is wrong with the "shapes" of a board file, if it has any."""
    if variant.board.shapes is None:
        return []
    try:
        shapes = read_shapes(variant.board.shapes)
    except JudgeError as error:
        return [str(error)]
    strangers = sorted(set(shapes.colors) - set(variant.nations))
    unknown = [f"shapes.colors names {role}, which is not one of the powers." for role in strangers]
    return _province_faults(shapes, variant.board) + unknown


@cache
def _shipped(name: str) -> Shapes:
    return read_shapes(json.loads((BOARDS / "shapes" / name).read_text(encoding="utf-8")))


def _province_faults(shapes: Shapes, board: Board) -> list[str]:
    """Impassable land need not be in both."""
    passable = [code for code, province in board.provinces.items() if province.kind != "impassable"]
    missing = [code for code in passable if code not in shapes.provinces]
    extra = [code for code, shape in shapes.provinces.items() if code not in board.provinces and not shape.impassable]
    faults = [f"shapes.provinces lacks {join(missing)}."] if missing else []
    return faults + ([f"shapes.provinces has {join(extra)}, which the board has not."] if extra else [])


def _border_differences(shapes: Shapes, board: Board) -> list[Way]:
    """A line for each border that only one of the board and the drawing has, so that the map never misleads."""
    ways = []
    for code, shape in shapes.provinces.items():
        if shape.neighbours is None or code not in board.provinces:
            continue
        for other in sorted(shape.neighbours ^ board.neighbours[code]):
            if code < other and other in shapes.provinces:
                kind = "no border" if other in shape.neighbours else "added border"
                ways.append(Way(kind, Polyline.through((shape.unit, shapes.unit_spot(other)))))
    return ways
