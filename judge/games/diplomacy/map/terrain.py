"""The ground: seas, land in its owners' tints, rivers and bridges; or the board's own art."""

from collections.abc import Iterable, Mapping

from judge.core import svg
from judge.core.play import Role
from judge.core.svg import element
from judge.games.diplomacy.map.outlines import Figure, Polyline
from judge.games.diplomacy.map.palette import LAND, WHITE
from judge.games.diplomacy.map.sheet import Layer, Sheet
from judge.games.diplomacy.rules.board import WATER, Board

FILLS = {"sea": "#c6deea", "island": "#b0e0d4", "ocean": "#9dbfd8", "impassable": "#77726a", "strait": "#6fa3c8"}
LEGEND_WORDS = {"island": "island sea", "ocean": "ocean", "impassable": "impassable", "strait": "strait"}
FRONTIER, SEA_LIMIT, SCENERY, BRIDGE = "#6b5b45", "#5c88a8", "#dde3dc", "#8a4a14"

# Each kind of way: its colour, width and dashes.
WAYS = {
    "river": ("#3f86c8", 4, None),
    "channel": ("#3f86c8", 4, "5 7"),
    "bridge": (BRIDGE, 7, None),
    "army bridge": (BRIDGE, 7, "0.1 10"),
    "fleet bridge": (BRIDGE, 3.5, "6 7"),
    "added border": ("#7a1fa8", 5, "14 8"),
    "no border": ("#7a1fa8", 6, "0.1 11"),
    "border for both": ("#a39a8a", 3.5, None),
    "army border": ("#b08648", 1.6, None),
    "fleet border": ("#5c9cd0", 2, "7 5"),
}


def paint_ground(sheet: Sheet, board: Board, owners: Mapping[str, Role]) -> None:
    shapes, view = sheet.shapes, sheet.view
    backdrop = WHITE if shapes.diagram or shapes.art else FILLS["sea"]
    sheet.draw(
        Layer.GROUND, element("rect", x=view.left, y=view.top, width=view.width, height=view.height, fill=backdrop)
    )
    if shapes.diagram:
        _paint_ways(sheet)
    if shapes.art:
        _paint_art(sheet, owners)
    else:
        _paint_provinces(sheet, board, owners, backdrop)
    if not shapes.diagram:
        _paint_ways(sheet)


def _paint_art(sheet: Sheet, owners: Mapping[str, Role]) -> None:
    """An owner's tint takes the place of the art's own colour. Where the art has no ground for a province, as in a
    bitmap, the outline is laid over it: unseen, or thinly tinted."""
    tints = {code: sheet.power_styles[owner].tint for code, owner in owners.items()}
    painted = set()
    for part in sheet.shapes.art:
        if not isinstance(part, Figure):
            sheet.draw(Layer.GROUND, part.markup)
            continue
        painted.add(part.province)
        tint = {"fill": tints[part.province]} if part.province in tints else {}
        _draw_ground(sheet, part.lines, part.province, {**part.style, **tint})
    for code, shape in sheet.shapes.provinces.items():
        if code not in painted:
            fill = sheet.power_styles[owners[code]].color + "60" if code in owners else "none"
            _draw_ground(sheet, shape.rings, code, {"fill": fill})


def _paint_provinces(sheet: Sheet, board: Board, owners: Mapping[str, Role], backdrop: str) -> None:
    shapes = sheet.shapes

    def ground(code: str) -> str:
        return sheet.power_styles[owners[code]].tint if code in owners else LAND

    kinds = {code: kind_of(board, code) for code in shapes.provinces}
    for code, shape in shapes.provinces.items():
        if kinds[code] in WATER:
            fill = FILLS[kinds[code]]
            _paint(sheet, shape.rings, "none" if fill == backdrop else fill, SEA_LIMIT, kinds[code], code)
    _paint(sheet, shapes.straits, FILLS["strait"], SEA_LIMIT, "strait")
    _paint(sheet, shapes.scenery, SCENERY, "#9db4c0")
    # Rings have no holes, so an enclave must be painted after the province round it.
    for code, shape in sorted(shapes.provinces.items(), key=lambda each: -each[1].rings[0].box.width):
        if kinds[code] not in WATER:
            _paint(sheet, shape.rings, FILLS.get(kinds[code]) or ground(code), FRONTIER, kinds[code], code)
        _paint(sheet, shape.islands, SCENERY if kinds[code] in ("sea", "ocean") else ground(code), FRONTIER, code=code)


def kind_of(board: Board, code: str) -> str:
    return board.provinces[code].kind if code in board.provinces else "impassable"


def _paint(sheet: Sheet, outlines: Iterable[Polyline], fill: str, edge: str, kind: str = "", code: str = "") -> None:
    if _draw_ground(sheet, outlines, code, {"fill": fill, "stroke": edge}) and kind in LEGEND_WORDS:
        sheet.explain(LEGEND_WORDS[kind], element("path", d="M-16-11h32v22h-32z", fill=fill, stroke=edge))


def _draw_ground(sheet: Sheet, outlines: Iterable[Polyline], code: str | None, style: Mapping[str, svg.Value]) -> bool:
    """Whether any of it is in view."""
    if path := "".join(outline.path for outline in outlines if outline.box.meets(sheet.view)):
        tags = {"class_": "ground", "data_place": code} if code else {}
        sheet.draw(Layer.GROUND, element("path", d=path, **style, **tags))
    return bool(path)


def _paint_ways(sheet: Sheet) -> None:
    for kind, (color, width, dashes) in WAYS.items():
        lines = [way.line for way in sheet.shapes.ways if way.kind == kind and way.line.box.meets(sheet.view)]
        if lines:
            drawn, sample = (
                element("path", d=path, fill="none", stroke=color, stroke_width=width, stroke_dasharray=dashes)
                for path in ("".join(line.path for line in lines), "M-15 0h31")
            )
            sheet.draw(Layer.GROUND, drawn)
            sheet.explain(kind, sample)
