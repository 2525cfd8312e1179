"""What the map is to show."""

from judge.core.play import Json, Role, Roles
from judge.games.diplomacy.rules.orders import Order
from judge.games.diplomacy.rules.position import Position, public
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.storage import State
from judge.games.diplomacy.text.wording import Wording, season

FORMAT = 1


def _order(power: Role, order: Order, failed: bool = False, dislodged: bool = False) -> Json:
    return {"power": power, "order": str(order), "failed": failed, "dislodged": dislodged}


def _scene(title: str, position: Position, orders: list[Json], focus: list[str] | None = None) -> Json:
    return {"format": FORMAT, "title": title, "position": public(position), "orders": orders, "focus": focus}


def position_scene(words: Wording, state: State, roles: Roles = frozenset()) -> Json:
    """The position, with these roles' orders and nobody else's."""
    position = state.position
    orders = [_order(power, order) for power in sorted(roles) for order in state.orders.get(power, ())]
    focus = {code for code, unit in position.units.items() if unit.power in roles}
    focus.update(code for code, each in position.dislodged.items() if each.unit.power in roles)
    focus.update(code for code, owner in position.owners.items() if owner in roles)
    return _scene(f"{words.variant.title}, {season(position.phase)}", position, orders, sorted(focus) or None)


def turn_scene(words: Wording, turn: Turn, kind: str = "results") -> Json:
    orders = [
        _order(each.power, each.order, each.cause is not None, each.dislodged is not None) for each in turn.results
    ]
    position = turn.before._replace(owners=turn.after.owners, realms=turn.after.realms, winner=turn.after.winner)
    return _scene(f"{words.variant.title}, {season(turn.before.phase)} {kind}", position, orders)
