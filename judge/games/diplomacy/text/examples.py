"""The names that fill HELP's examples, so that each is an order that the game's own board allows."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, permutations

from judge.core.play import Role
from judge.games.diplomacy.rules.board import ARMY, FLEET, Board
from judge.games.diplomacy.rules.calendar import MOVEMENT, SPRING, Phase
from judge.games.diplomacy.rules.orders import Hold, Move, Order
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Nation, Variant
from judge.games.diplomacy.text.wording import Wording
from judge.games.diplomacy.text.worked_year import opening_builds


def example_names(variant: Variant) -> dict[str, str]:
    """A board that has no seas, say, leaves those parts out."""
    board, nations, winter = variant.board, list(variant.nations.values()), variant.winter.text
    nation = max(nations, key=lambda each: (winter.is_typical(each), sum(unit.kind == ARMY for unit in each.units)))
    start, after = variant.calendar.start, variant.calendar.after
    spring = start if start.season == SPRING else after(Phase(start.year, 4))
    autumn = after(after(spring))
    own = sorted(nation.centers | nation.homes)
    centers = [*own, *sorted(board.centers.difference(own))]
    rival = next((each for each in nations if each != nation), nation)
    return {
        "power": nation.name,
        "rival": rival.adjective,
        "autumn": str(autumn),
        "year": str(autumn.year),
        "players": str(max(2, (len(nations) + 1) // 2)),
        "victory": str(min(variant.victory + 2, len(board.centers))),
        "center": board.name_of(centers[0]),
        "other_center": board.name_of(centers[1 % len(centers)]),
        "target": board.name_of(centers[-1]),
        **_by_land(variant, nation),
        **_by_sea(board, centers),
        **_trial(variant),
        **winter.example_names(variant),
    }


def _by_land(variant: Variant, nation: Nation) -> dict[str, str]:
    """An army's centre, two of its neighbours, and another neighbour of the first. Those two are empty at the start."""
    board, occupied = variant.board, variant.start().units
    reach = board.reach[ARMY]
    armies = [unit.place for unit in nation.units if unit.kind == ARMY]
    for army in (*armies, *sorted(board.centers.intersection(reach))):
        for field, refuge in permutations(sorted(reach[army], key=occupied.__contains__), 2):
            if helpers := [code for code in reach[field] if code != army]:
                return {"army": army, "field": field, "refuge": refuge, "helper": helpers[0]}
    return {}


def _by_sea(board: Board, centers: list[str]) -> dict[str, str]:
    """A port, its sea and another shore of that; and a move that must name its coast."""
    reach = board.reach[FLEET]
    landings = board.reach[ARMY].keys() - board.waters
    crossings = (
        {"port": port, "sea": sea, "beyond": beyond, "port_name": board.name_of(port), "sea_name": board.name_of(sea)}
        for port in centers
        if port in reach and port in landings
        for sea in sorted(board.shores[port] - board.oceans)
        for beyond in reach[sea]
        if beyond != port and beyond in landings
    )
    forks = ({"offshore": place, "coast": to[0]} for place in reach for to in reach[place].values() if len(to) > 1)
    return next(crossings, {}) | next(forks, {})


def first_move(variant: Variant, position: Position, unit: Unit) -> Move | None:
    """A move to show as an example: if possible to an empty province, and to a centre that is worth taking."""
    board = variant.board

    def drawbacks(to: Place) -> tuple[bool, bool]:
        is_prize = to.province in board.centers and position.owners.get(to.province) != unit.power
        return to.province in position.units, not is_prize

    places = [to for to in board.moves(unit.kind, unit.place) if to.province not in board.oceans]
    return Move(unit.piece, min(places, key=drawbacks)) if places else None


def _trial(variant: Variant) -> dict[str, str]:
    """Two orders for the first phase: if possible, of two powers' units that meet."""
    start, words = variant.start(), Wording(variant)
    orders = [(power, order) for power, builds in opening_builds(variant, start).items() for order in builds[:1]]
    if start.phase.kind == MOVEMENT:
        moves = (
            (unit.power, move) for unit in sorted(start.units.values()) if (move := first_move(variant, start, unit))
        )
        orders = next(_meetings(variant.board, start), list(islice(moves, 2)))
    return {name: words.spoken(start, *order) for name, order in zip(("one", "other"), orders, strict=False)}


def _meetings(board: Board, start: Position) -> Iterator[list[tuple[Role, Order]]]:
    """In an empty province, or else where one of the two stands."""
    rivals = [pair for pair in combinations(sorted(start.units.values()), 2) if pair[0].power != pair[1].power]
    for one, other in rivals:
        for to in board.moves(one.kind, one.place):
            if to.province not in start.units and to in board.moves(other.kind, other.place):
                yield [(one.power, Move(one.piece, to)), (other.power, Move(other.piece, to))]
    for one, other in rivals:
        for to in board.reach[one.kind][one.place].get(other.province, ()):
            yield [(one.power, Move(one.piece, to)), (other.power, Hold(other.piece))]


def filled(templates: tuple[str, ...], names: dict[str, str]) -> tuple[str, ...]:
    examples = []
    for template in templates:
        with suppress(KeyError):
            examples.append(template.format_map(names))
    return tuple(examples)
