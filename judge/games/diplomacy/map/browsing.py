"""A scene for the archive's board: its drawing, and what a tap on each province tells."""

from collections.abc import Iterator

from judge.core.board_view import BoardView, Place
from judge.core.play import Json
from judge.games.diplomacy.map import blank_sheet, codes, legend, paint
from judge.games.diplomacy.map.pieces import UnitSpots, place_pieces
from judge.games.diplomacy.map.scene import Scene, read_scene
from judge.games.diplomacy.map.scenes import plain_scene
from judge.games.diplomacy.map.shapes import shapes_for
from judge.games.diplomacy.map.sheet import styled
from judge.games.diplomacy.rules.board import UNIT_WORDS
from judge.games.diplomacy.rules.place import COAST_WORDS
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text.moves import KIND_WORDS


def board_view(variant: Variant, data: Json) -> BoardView:
    board, scene = variant.board, read_scene(variant, data)
    sheet = paint(variant, scene, shapes_for(board).frame)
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
        frame.width, frame.height, styled(sheet.markup()), places, sheet.covered, legend.signs(sheet, scene), homes
    )


def unit_spots(variant: Variant, position: Position) -> UnitSpots:
    """Where `board_view` puts this position's units."""
    sheet = blank_sheet(variant, shapes_for(variant.board).frame)
    codes.reserve_codes(sheet)
    return place_pieces(sheet, variant.board, read_scene(variant, plain_scene(position)))


def _facts(variant: Variant, scene: Scene, code: str) -> Iterator[str]:
    province, owner = variant.board.provinces[code], scene.owners.get(code)
    yield f"{KIND_WORDS[province.kind].capitalize()}."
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
