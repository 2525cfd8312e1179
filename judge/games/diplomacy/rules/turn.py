"""Playing a phase, and finding the next one that has something to do."""

from collections.abc import Callable, Mapping, Sequence

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.games.diplomacy.rules import retreats, winter
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from judge.games.diplomacy.rules.legality import movement_orders
from judge.games.diplomacy.rules.movement import Movement
from judge.games.diplomacy.rules.orders import MovementOrder, Order
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change, Event, Result, Turn
from judge.games.diplomacy.rules.variant import Variant


def advance(variant: Variant, position: Position, orders: Mapping[Role, Sequence[Order]]) -> Turn:
    """Play the position's phase. An illegal order counts as not given."""
    if position.winner:
        raise JudgeError("The game is over.")
    if position.phase.kind == MOVEMENT:
        return move(variant, position, movement_orders(variant, position, orders))
    phase = variant.calendar.after(position.phase)
    if position.phase.kind == RETREATS:
        units, explain = retreats.play(variant, position, orders)
        return _finish(variant, position, position.moved_on(phase, units, {}), explain)
    played, results, events = winter.play(variant, position, orders)
    return Turn(position, played.moved_on(phase, played.units, {}), events, lambda: results)


def move(variant: Variant, position: Position, orders: Mapping[str, MovementOrder]) -> Turn:
    """Play a movement phase whose orders are checked already: legal and exact, by the province of their unit."""
    movement = Movement(variant, position, orders)
    phase = variant.calendar.after(position.phase)
    if not movement.dislodged:
        phase = variant.calendar.after(phase)
    noted = variant.winter.note_moves(position, orders, movement.victors.keys())
    return _finish(variant, position, noted.moved_on(phase, movement.units, movement.dislodged), movement.results)


def acting(variant: Variant, position: Position) -> frozenset[Role]:
    """The powers that have something to decide."""
    if position.winner:
        return frozenset()
    if position.phase.kind == MOVEMENT:
        return frozenset(unit.power for unit in position.free_units().values())
    if position.phase.kind == RETREATS:
        return frozenset(each.unit.power for each in position.dislodged.values())
    return winter.deciding(variant, position)


def _finish(variant: Variant, before: Position, after: Position, explain: Callable[[], Sequence[Result]]) -> Turn:
    """If autumn is over, count the centres, and pass over a winter that has nothing to do."""
    events: list[Event] = []
    if after.phase.kind == ADJUSTMENTS:
        after = _end_autumn(variant, after, events)
        if not after.winner and not winter.is_needed(variant, after):
            after = after._replace(phase=variant.calendar.after(after.phase))
    return Turn(before, after, events, explain)


def _end_autumn(variant: Variant, position: Position, events: list[Event]) -> Position:
    """Centres change hands, the variant has its say, and then victory is checked (W1)."""
    owners, centers = dict(position.owners), variant.board.centers
    taken = [code for code, unit in position.units.items() if code in centers and owners.get(code) != unit.power]
    for center in sorted(taken):
        power = position.units[center].power
        events.append(Event(Change.CAPTURED, power, (center,), other=owners.get(center)))
        owners[center] = power
    position = variant.winter.end_autumn(variant, position._replace(owners=owners), events)

    sizes = position.sizes()
    largest = max(sizes.values(), default=0)
    if largest < variant.victory:
        return position
    leaders = sorted(power for power, size in sizes.items() if size == largest)
    if len(leaders) > 1:  # E9
        events += [Event(Change.TIE, power, number=largest) for power in leaders]
        return position
    events.append(Event(Change.VICTORY, leaders[0], number=largest))
    return position._replace(winner=leaders[0])
