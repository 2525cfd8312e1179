"""Drawing a Diplomacy scene as SVG. Marks have a fixed size in the shapes' pixels; the picture is scaled as a whole."""

import math
from collections.abc import Mapping

from judge.core import svg
from judge.core.play import Json, Role
from judge.games.diplomacy.map import codes, framing, legend, terrain
from judge.games.diplomacy.map.arrows import draw_last_moves, draw_orders
from judge.games.diplomacy.map.names import place_names, write_names
from judge.games.diplomacy.map.outlines import Box, Shapes
from judge.games.diplomacy.map.palette import power_styles
from judge.games.diplomacy.map.pieces import place_pieces
from judge.games.diplomacy.map.scene import Scene, places_named, read_scene
from judge.games.diplomacy.map.shapes import shapes_for
from judge.games.diplomacy.map.sheet import Sheet, styled
from judge.games.diplomacy.map.symbols import at
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.variant import Variant

MARGIN = 120  # round the provinces that a cropped map is about
SMALLEST_VIEW = (620, 440)
# Rendering takes time by the pixel. A picture has the usual number if its labels stay large enough, and never more
# than the most.
USUAL_PIXELS = {"cropped": 500_000, "whole": 1_500_000}
MOST_PIXELS = 2_700_000
LEAST_SCALE = {"cropped": 0.45, "whole": 0.55}
CLOSE_UP_WIDTH = 560


def draw(variant: Variant, scene: Json) -> str:
    shown, shapes = read_scene(variant, scene), shapes_for(variant.board)
    view = framing.close_view(shapes, variant.board, shown.focus) if shown.close else _view(shapes, shown)
    return _with_title_and_legend(paint(variant, shown, view), shown)


def blank_sheet(variant: Variant, view: Box) -> Sheet:
    shapes = shapes_for(variant.board)
    return Sheet(shapes, view, power_styles(variant, shapes.colors))


def paint(variant: Variant, scene: Scene, view: Box) -> Sheet:
    """Each step keeps clear of the ground that those before it have taken."""
    board, sheet = variant.board, blank_sheet(variant, view)
    terrain.paint_ground(sheet, board, scene.owners)
    if not scene.close:
        codes.reserve_codes(sheet)
    spots = place_pieces(sheet, board, scene._replace(orders=()) if scene.past else scene)
    names = place_names(sheet, board, scene.focus) if scene.close else {}
    codes.name_coasts(sheet)
    (draw_last_moves if scene.past else draw_orders)(sheet, board, scene, spots)
    if scene.close:
        write_names(sheet, board, names)
    else:
        codes.write_codes(sheet, board)
    return sheet


def colours(variant: Variant) -> Mapping[Role, str]:
    return {role: style.color for role, style in power_styles(variant, shapes_for(variant.board).colors).items()}


def _view(shapes: Shapes, scene: Scene) -> Box:
    """The whole board, or the focus and every place that the orders name, with a margin."""
    frame = shapes.frame
    focus = [place for place in scene.focus if Place(place).province in shapes.provinces]
    if not focus:
        return frame
    places = focus + [place for given in scene.orders for place in places_named(given.order)]
    wanted = Box.around([shapes.unit_spot(place) for place in places], MARGIN)
    return framing.within(frame, wanted, (max(SMALLEST_VIEW[0], 0.6 * wanted.height), SMALLEST_VIEW[1]))


def _with_title_and_legend(sheet: Sheet, scene: Scene) -> str:
    view = sheet.view
    zoom = max(1, (view.width / 1100) ** 0.6)  # a wide map is seen smaller, so its legend is drawn larger
    if scene.close:
        zoom = view.width / 680
    key, key_height = legend.legend(sheet, scene, view.width / zoom)
    top = round(legend.TITLE_HEIGHT * zoom)
    height = round(top + view.height + key_height * zoom)
    picture = styled(
        at((-view.left, top - view.top), sheet.markup()),
        at((0, 0), legend.title(scene.title, view.width / zoom), scale=zoom),
        at((0, top + view.height), key, scale=zoom),
    )
    if scene.close:
        return svg.document(view.width, height, scene.title, picture, scale=CLOSE_UP_WIDTH / view.width)
    extent = "cropped" if scene.focus else "whole"
    limits = USUAL_PIXELS[extent], MOST_PIXELS
    usual, most = (math.sqrt(pixels / (view.width * height)) for pixels in limits)
    return svg.document(view.width, height, scene.title, picture, scale=min(max(usual, LEAST_SCALE[extent]), most))
