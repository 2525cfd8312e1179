"""A scene for the archive's board: its drawing, and what a tap on each province tells."""

from collections.abc import Iterator

from judge.core.board_view import BoardView, Place
from judge.core.play import Json
from judge.games.diplomacy.map import legend, terrain
from judge.games.diplomacy.map.arrows import draw_orders
from judge.games.diplomacy.map.palette import liveries
from judge.games.diplomacy.map.pieces import Stands, place_pieces
from judge.games.diplomacy.map.scene import Scene, read_scene
from judge.games.diplomacy.map.scenes import plain_scene
from judge.games.diplomacy.map.shapes import shapes_for
from judge.games.diplomacy.map.sheet import Sheet, styled
from judge.games.diplomacy.rules.board import UNIT_WORDS
from judge.games.diplomacy.rules.place import COAST_WORDS
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Variant

KINDS = {
    "land": "Inland",
    "coast": "Coastal land",
    "river": "River land, open to fleets too",
    "sea": "Sea",
    "island": "Island sea, open to armies too",
    "ocean": "Ocean: a fleet needs support to enter",
    "impassable": "Impassable",
}


def board_view(variant: Variant, data: Json) -> BoardView:
    board, scene = variant.board, read_scene(variant, data)
    sheet = _sheet(variant)
    terrain.paint_ground(sheet, board, scene.owners)
    stands = place_pieces(sheet, board, scene)
    terrain.name_coasts(sheet)
    draw_orders(sheet, board, scene, stands)
    terrain.write_labels(sheet, board)
    places = [
        Place(
            code, board.name_of(code), shape.label, list(_facts(variant, scene, code)), sorted(board.neighbours[code])
        )
        for code, shape in sheet.shapes.provinces.items()
        if code in board.provinces
    ]
    units = [*scene.units.values(), *scene.dislodged.values()]
    homes = {
        power: [unit.province for unit in units if unit.power == power]
        or [code for code, owner in scene.owners.items() if owner == power]
        for power in variant.nations
    }
    frame = sheet.view
    return BoardView(
        frame.width, frame.height, styled(sheet.markup()), places, sheet.marks, legend.signs(sheet, scene), homes
    )


def stands_of(variant: Variant, position: Position) -> Stands:
    """Where `board_view` puts this position's units."""
    return place_pieces(_sheet(variant), variant.board, read_scene(variant, plain_scene(position)))


def _sheet(variant: Variant) -> Sheet:
    shapes = shapes_for(variant.board)
    sheet = Sheet(shapes, shapes.frame, liveries(variant, shapes.colors))
    terrain.reserve_labels(sheet)
    return sheet


def _facts(variant: Variant, scene: Scene, code: str) -> Iterator[str]:
    province, owner = variant.board.provinces[code], scene.owners.get(code)
    yield f"{KINDS[province.kind]}."
    if province.center:
        yield f"Supply centre, owned by {variant.nations[owner].name}." if owner else "Neutral supply centre."
    yield from variant.winter.map.facts(variant, scene.marks, code, owner)
    if unit := scene.units.get(code):
        frozen = (unit.power, code) in scene.marks.frozen
        yield f"{_unit(variant, unit)}{', frozen' * frozen}."
    if unit := scene.dislodged.get(code):
        yield f"{_unit(variant, unit)}, dislodged."


def _unit(variant: Variant, unit: Unit) -> str:
    coast = f" on the {COAST_WORDS[unit.place.coast]}" if unit.place.coast else ""
    return f"{variant.nations[unit.power].adjective} {UNIT_WORDS[unit.kind]}{coast}"
