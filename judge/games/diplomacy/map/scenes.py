"""Making the scenes that games store: what each map is to show."""

from collections.abc import Iterable, Sequence

from judge.core.document import Map
from judge.core.play import Json, Role, Roles
from judge.core.words import join
from judge.games.diplomacy.map import framing
from judge.games.diplomacy.map.scene import FORMAT, ShownOrder
from judge.games.diplomacy.map.shapes import shapes_for
from judge.games.diplomacy.rules.position import Position, public
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.storage import State
from judge.games.diplomacy.text.phases import season
from judge.games.diplomacy.text.wording import Wording


def _scene(title: str, position: Position, orders: Iterable[ShownOrder], focus: list[str] | None = None) -> Json:
    given = [
        {"power": each.power, "order": str(each.order), "failed": each.failed, "dislodged": each.dislodged}
        for each in orders
    ]
    return {"format": FORMAT, "title": title, "position": public(position), "orders": given, "focus": focus}


def plain_scene(position: Position) -> Json:
    return _scene("", position, ())


def position_scene(words: Wording, state: State, roles: Roles = frozenset()) -> Json:
    """The position, with these roles' orders and nobody else's. It is a close-up if one can show all of theirs."""
    position = state.position
    orders = [ShownOrder(power, order) for power in sorted(roles) for order in state.orders.get(power, ())]
    focus = sorted({code for power in roles for code in _provinces_of(position, power)})
    scene = _scene(f"{words.variant.title}, {season(position.phase)}", position, orders, focus or None)
    return scene | {"close": True} if focus and framing.fits(shapes_for(words.variant.board), focus) else scene


def turn_scene(words: Wording, turn: Turn, kind: str = "results") -> Json:
    orders = [
        ShownOrder(each.power, each.order, each.cause is not None, each.dislodged is not None) for each in turn.results
    ]
    position = turn.after._replace(units=turn.before.units, dislodged=turn.before.dislodged)
    return _scene(f"{words.variant.title}, {season(turn.before.phase)} {kind}", position, orders)


def close_ups(
    words: Wording, position: Position, roles: Roles, orders: Sequence[ShownOrder] = (), *, past: bool = False
) -> list[Map]:
    """These roles' parts of the board. `past` orders are the last turn's, whose moves led to this position.

    If more close-ups are needed than a mail can hold, those with a dislodged unit come first, and then the fullest.
    """
    holdings = {power: _provinces_of(position, power) for power in sorted(roles)}
    groups = framing.groups(shapes_for(words.variant.board), holdings.values())
    retreating = {code for code, each in position.dislodged.items() if each.unit.power in roles}
    occupied = {code for code, unit in position.units.items() if unit.power in roles}
    groups.sort(key=lambda group: (retreating.isdisjoint(group), -len(occupied.intersection(group))))
    groups = [group for group in groups if (retreating | occupied).intersection(group)] or groups
    maps = []
    for group in groups[: framing.MOST_CLOSE_UPS]:
        powers = join([words.power(power) for power, codes in holdings.items() if set(codes).intersection(group)])
        scene = _scene(f"{powers}, {season(position.phase)}", position, orders, sorted(set(group)))
        places = words.places(sorted((retreating | occupied).intersection(group) or group))
        maps.append(Map(scene | {"close": True, "past": past}, f"Map for {powers}, around {places}"))
    return maps


def around(words: Wording, position: Position, province: str) -> Map:
    name = words.variant.board.name_of(province)
    focus = [province] if province in shapes_for(words.variant.board).provinces else None
    scene = _scene(f"{name}, {season(position.phase)}", position, (), focus)
    return Map(scene | {"close": bool(focus)}, f"Map of {name} and its neighbours")


def _provinces_of(position: Position, power: Role) -> list[str]:
    """The provinces in which a power has a unit or a centre."""
    units = [*position.units_of(power), *(each.unit for each in position.dislodged.values())]
    return sorted({*(unit.province for unit in units if unit.power == power), *position.centers_of(power)})
