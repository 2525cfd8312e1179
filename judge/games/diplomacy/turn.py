"""Playing a phase, and finding the next one that has something to do."""

from collections import Counter
from collections.abc import Mapping, Sequence

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.games.diplomacy import retreats, winter
from judge.games.diplomacy.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from judge.games.diplomacy.invasions import year
from judge.games.diplomacy.movement import Movement
from judge.games.diplomacy.orders import Order
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.results import Change, Event, Turn
from judge.games.diplomacy.variant import Variant


def advance(variant: Variant, position: Position, orders: Mapping[Role, Sequence[Order]]) -> Turn:
    """Play the position's phase. An illegal order counts as not given."""
    if position.winner:
        raise JudgeError("The game is over.")
    events: list[Event] = []
    if position.phase.kind == MOVEMENT:
        movement = Movement(variant, position, orders)
        realms = year.after_movement(position, movement.orders, movement.victors.keys())
        after = Position(position.phase, movement.units, movement.dislodged, position.owners, realms)
        return Turn(position, _move_on(variant, after, events), events, movement.results)
    if position.phase.kind == RETREATS:
        units, results = retreats.play(variant, position, orders)
        after = position._replace(units=units, dislodged={})
    else:
        after, results, events = winter.play(variant, position, orders)
    return Turn(position, _move_on(variant, after, events), events, lambda: results)


def acting(variant: Variant, position: Position) -> frozenset[Role]:
    """The powers that have something to decide."""
    if position.winner:
        return frozenset()
    if position.phase.kind == MOVEMENT:
        return frozenset(unit.power for unit in position.units.values() if not position.is_frozen(unit))
    if position.phase.kind == RETREATS:
        return frozenset(each.unit.power for each in position.dislodged.values())
    return winter.deciding(variant, position)


def _move_on(variant: Variant, position: Position, events: list[Event]) -> Position:
    """Leave the phase just played, adding to `events` what happens on the way to the next."""
    phase = variant.calendar.after(position.phase)
    if phase.kind == RETREATS and not position.dislodged:
        phase = variant.calendar.after(phase)
    if phase.kind == ADJUSTMENTS:
        position = _end_autumn(variant, position, events)
        if not position.winner and not winter.is_needed(variant, position):
            phase = variant.calendar.after(phase)
    return position._replace(phase=phase)


def _end_autumn(variant: Variant, position: Position, events: list[Event]) -> Position:
    """Centres change hands, the realms follow, and then victory is checked (W1)."""
    owners, centers = dict(position.owners), variant.board.centers
    taken = [code for code, unit in position.units.items() if code in centers and owners.get(code) != unit.power]
    for center in sorted(taken):
        events.append(Event(Change.CAPTURED, position.units[center].power, (center,), other=owners.get(center)))
        owners[center] = position.units[center].power
    position = position._replace(owners=owners)
    if position.realms:
        position = year.end_autumn(variant, position, events)

    sizes = {power: centers + position.raises(power) for power, centers in Counter(owners.values()).items()}
    largest = max(sizes.values(), default=0)
    if largest < variant.victory:
        return position
    leaders = sorted(power for power, size in sizes.items() if size == largest)
    if len(leaders) > 1:  # E9
        events += [Event(Change.TIE, power, number=largest) for power in leaders]
        return position
    events.append(Event(Change.VICTORY, leaders[0], number=largest))
    return position._replace(winner=leaders[0])
