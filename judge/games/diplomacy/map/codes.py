"""The provinces' codes, which label the whole map, and the letters of their coasts."""

from judge.core import svg
from judge.core.svg import Point, element
from judge.games.diplomacy.map.palette import BLUE, INK, PAPER, SEA_INK
from judge.games.diplomacy.map.sheet import Layer, Sheet
from judge.games.diplomacy.map.symbols import HALO
from judge.games.diplomacy.map.terrain import kind_of
from judge.games.diplomacy.rules.board import WATER, Board


def _discs(anchor: Point) -> list[Point]:
    return [(anchor[0] + shift, anchor[1]) for shift in (-15, 0, 15)]


def reserve_codes(sheet: Sheet) -> None:
    for shape in sheet.shapes.provinces.values():
        for disc in _discs(shape.label):
            sheet.taken.add(disc, 9, 1.5)


def write_codes(sheet: Sheet, board: Board) -> None:
    """The codes that are wholly in view."""
    inks = dict.fromkeys(WATER, SEA_INK) | ({} if sheet.shapes.art else {"impassable": PAPER})
    groups: dict[tuple[str, bool], list[str]] = {}
    for code, shape in sheet.shapes.provinces.items():
        (x, y), discs, kind = shape.label, _discs(shape.label), kind_of(board, code)
        if sheet.view == sheet.shapes.frame or all(sheet.view.holds(disc, 8) for disc in discs):
            ink = inks.get(kind, INK)
            groups.setdefault((ink, ink != PAPER and sheet.needs_halo(discs, 9)), []).append(svg.text(code, (x, y + 7)))
    for (ink, has_halo), labels in groups.items():
        halo = HALO if has_halo else {}
        sheet.draw(Layer.LABELS, element("g", *labels, class_="codes", font_size=19, fill=ink, **halo))


def name_coasts(sheet: Sheet) -> None:
    """Name the coasts that no unit or badge hides."""
    for shape in sheet.shapes.provinces.values():
        for name, (x, y) in shape.coasts.items():
            if sheet.view.holds((x, y), 9) and sheet.taken.overlap((x, y), 7) < 2 and not sheet.shapes.diagram:
                sheet.draw(Layer.GROUND, svg.text(name.lower(), (x, y + 4), font_size=14, fill=BLUE))
