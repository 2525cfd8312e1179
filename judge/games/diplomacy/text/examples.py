"""The names that fill HELP's examples, so that each is an order that the game's own board allows."""

from contextlib import suppress
from itertools import combinations, permutations

from judge.games.diplomacy.rules.board import ARMY, FLEET, Board
from judge.games.diplomacy.rules.calendar import SPRING, Phase
from judge.games.diplomacy.rules.orders import Move
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Nation, Variant
from judge.games.diplomacy.text.wording import Wording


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
    """Two powers' units that can meet at the start."""
    board, start, words = variant.board, variant.start(), Wording(variant)
    meetings = (
        {name: words.spoken(start, unit.power, Move(unit.piece, to)) for name, unit in (("one", one), ("other", other))}
        for one, other in combinations(sorted(start.units.values()), 2)
        for to in board.moves(one.kind, one.place)
        if one.power != other.power and to not in start.units and to in board.moves(other.kind, other.place)
    )
    return next(meetings, {})


def filled(templates: tuple[str, ...], names: dict[str, str]) -> tuple[str, ...]:
    examples = []
    for template in templates:
        with suppress(KeyError):
            examples.append(template.format_map(names))
    return tuple(examples)
