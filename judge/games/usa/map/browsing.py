"""A scene for the archive's board: its drawing, and what a tap on each territory tells."""

from collections.abc import Iterator

from judge.core.board_view import BoardView, Place
from judge.core.play import Json
from judge.core.words import count, join
from judge.games.usa.map import MAP_HEIGHT, WIDTH, bare_map, lay_out, signs
from judge.games.usa.map.shapes import middle, outlines
from judge.games.usa.rules.board import Board, Territory


def board_view(board: Board, stored: Json) -> BoardView:
    scene = stored | {"browsing": True}
    layouts = {code: lay_out(board, scene, code, middle(shape)) for code, shape in outlines(board).items()}
    places = [
        Place(code, each.name, layouts[code].name, list(_facts(board, scene, each)), each.borders)
        for code, each in board.territories.items()
    ]
    covered = [box for layout in layouts.values() for box in layout.covered()]
    homes = {power: [code for code, stacks in scene["units"].items() if power in stacks] for power in scene["control"]}
    return BoardView(WIDTH, MAP_HEIGHT, bare_map(board, scene), places, covered, signs(board), homes)


def _facts(board: Board, scene: Json, territory: Territory) -> Iterator[str]:
    code = territory.code
    ground = str(territory.terrain) or ("invasion zone" if territory.zone else "open country")
    yield f"{', '.join(filter(None, [ground, territory.resource])).capitalize()}."
    if territory.income:
        yield f"Worth {count(territory.income, 'PU')}."
    yield from (f"Held by {power}." for power, codes in scene["control"].items() if code in codes)
    for power, counts in scene["units"].get(code, {}).items():
        yield f"{power} has {join(f'{number} {board.kinds[kind].name}' for kind, number in counts.items())}."
    news = {"contested": "Contested.", "towers": "Laser tower.", "trucks": "Truck."}
    yield from (words for key, words in news.items() if code in scene[key])
