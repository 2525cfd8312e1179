"""The combat move and the aiming of strikes (5), and the regroup (7)."""

from contextlib import suppress

from judge.core.words import count
from judge.games.usa.rules.events import Landed, Regrouped
from judge.games.usa.rules.options import Flag, Options
from judge.games.usa.rules.orders import Illegal, Move, Movement, Regroup, Strike
from judge.games.usa.rules.position import Unit
from judge.games.usa.rules.routes import Path, Trip, end_bar, legal_path, shortest_paths
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, CARRIERS, PASSENGERS, Units, in_type_order, spell, to_counts, without


def _travel(turn: Turn, unit: Unit, trip: Trip, named: Path) -> None:
    """Move one unit and its passenger, or raise and leave both where they were."""
    position = turn.position
    party = [unit, *([Unit(unit.power, trip.passenger)] if trip.passenger else [])]
    before = position.at(named[0])
    for each in party:
        position.remove(named[0], each)
    try:
        path = legal_path(turn, trip, named)
    except Illegal:
        position.units[named[0]] = before
        raise
    for each in party:
        position.add(path[-1], each._replace(steps=each.steps + len(path) - 1, came_from=path[-2]))
    if unit.kind not in AIRCRAFT:
        turn.blitzed.update(code for code in path[1:-1] if turn.is_enemy_held(code))


def _named(order: Movement, free: Units) -> Units:
    """The units that an order asks for, with ALL made definite."""
    rest = without(free, order.units + order.carry)
    return in_type_order([*order.units, *(kind for kind in rest if kind in order.every)])


def unmoved(turn: Turn, code: str) -> Units:
    return tuple(unit.kind for unit in turn.own(code) if not unit.steps)


def transport_bar(options: Options, passengers: Units) -> Illegal | None:
    if passengers and Flag.TRANSPORT not in options:
        return Illegal("10.4", "CARRY needs the option transport, which this game does not have")
    return None


def carry_bar(turn: Turn, passengers: Units, units: Units) -> Illegal | None:
    if bar := transport_bar(turn.options, passengers):
        return bar
    if any(kind not in PASSENGERS for kind in passengers):
        return Illegal("10.4", "Only inf and mil can be carried")
    if len(passengers) > sum(kind in CARRIERS for kind in units):
        return Illegal("10.4", "Each passenger needs a mec or hel of its own")
    return None


def move(turn: Turn, order: Move) -> Move:
    """Make a combat move, and return it with its units counted out."""
    origin = order.path[0]
    free = unmoved(turn, origin)
    units = _named(order, free)
    if not units or without(units + order.carry, free):
        has = f"only {spell(free)}" if free else "nothing"
        raise Illegal("5.1", f"{turn.power} has {has} in {origin} that is still free to move")
    if bar := carry_bar(turn, order.carry, units):
        raise bar
    passengers = list(order.carry)
    for kind in units:
        passenger = passengers.pop(0) if passengers and kind in CARRIERS else None
        trip = Trip(kind, turn.board.kinds[kind].combat_move, passenger=passenger)
        _travel(turn, Unit(turn.power, kind), trip, order.path)
    return Move(units, order.path, order.carry)


def strike_bar(turn: Turn, code: str) -> Illegal | None:
    if Flag.NO_LASERS in turn.options:
        return Illegal("10.5", "This game has no laser strikes")
    if turn.is_closed(code):
        return Illegal("5.6", f"{code} is a zone, and zones cannot be struck")
    if not turn.foes(code):
        return Illegal("5.6", f"There is no invader in {code} to strike")
    if code in turn.strikes:
        return Illegal("5.6", f"{code} can be struck only once in a turn")
    if len(turn.strikes) >= turn.position.hand.strikes:
        return Illegal("5.6", f"The USA has only {count(turn.position.hand.strikes, 'strike')} this turn")
    return None


def aim(turn: Turn, order: Strike) -> None:
    for code in order.targets:
        if bar := strike_bar(turn, code):
            raise bar
        turn.strikes.add(code)


def regroup_reach(turn: Turn, code: str, unit: Unit) -> int:
    """How far a unit may still go (7.1, 7.2)."""
    kind = turn.board.kinds[unit.kind]
    if not unit.steps:
        return kind.regroup_move
    if unit.kind not in AIRCRAFT or turn.is_base(code):
        return 0
    return kind.regroup_move - unit.steps if turn.figures.return_uses_unspent_move else kind.return_move


def landed_bar(turn: Turn, kind: str, code: str) -> Illegal | None:
    if kind in AIRCRAFT and turn.is_base(code) and any(unit.kind == kind and unit.steps for unit in turn.own(code)):
        return Illegal("7.2", f"{turn.power} still controls {code}, so a {kind} that flies there has landed, and stays")
    return None


def free_to_regroup(turn: Turn, code: str) -> list[Unit]:
    return [unit for unit in turn.own(code) if regroup_reach(turn, code, unit)]


def regroup(turn: Turn, order: Regroup) -> Illegal | None:
    """Move as many of the named units as can go the whole way (12.5). Returns what held the rest back."""
    origin = order.path[0]
    units = _named(order, tuple(unit.kind for unit in free_to_regroup(turn, origin)))
    passengers = [kind for kind in order.carry if not carry_bar(turn, (kind,), CARRIERS)]
    moved: list[str] = []
    none = f"Nothing in {origin} is free to move" if turn.own(origin) else f"{turn.power} has no unit left in {origin}"
    hindrance = None if units else Illegal("7.1", none)
    for kind, number in to_counts(units).items():
        for _ in range(number):
            if passenger := _ferry(turn, kind, passengers, order.path):
                passengers.remove(passenger)
                moved += [kind, passenger]
            elif bar := _regroup_one(turn, kind, order.path):
                hindrance = hindrance or bar
                break  # the rest of this type would fail alike, each after the same search
            else:
                moved.append(kind)
    if not hindrance and len(moved) < len(units + order.carry):
        hindrance = carry_bar(turn, order.carry, units) or Illegal("10.4", "Not every passenger could be carried")
    turn.events.append(Regrouped(order, in_type_order(moved), str(hindrance or "")))
    return hindrance


def _ferry(turn: Turn, kind: str, passengers: list[str], path: Path) -> str | None:
    """Regroup a carrier with the first passenger that it can take. A return flight takes none (10.4)."""
    free = unmoved(turn, path[0])
    if kind in CARRIERS and kind in free:
        for passenger in (passenger for passenger in passengers if passenger in free):
            with suppress(Illegal):
                trip = Trip(kind, turn.board.kinds[kind].regroup_move, True, passenger)
                _travel(turn, Unit(turn.power, kind), trip, path)
                return passenger
    return None


def _regroup_one(turn: Turn, kind: str, path: Path) -> Illegal | None:
    """Those that have moved are tried first, which leaves the longer ranges for later lines."""
    origin = path[0]
    if kind in turn.position.stack(origin, turn.power):
        spent = Illegal("7.2", f"No further {kind} in {origin} may move again this turn")
        bar = landed_bar(turn, kind, origin) or spent
    else:
        bar = Illegal("12.5", f"No further {kind} is in {origin}: any other was lost or has moved on")
    for unit in free_to_regroup(turn, origin):
        if unit.kind == kind:
            try:
                _travel(turn, unit, Trip(kind, regroup_reach(turn, origin, unit), True), path)
            except Illegal as illegal:
                bar = illegal
            else:
                return None
    return bar


def nearest_base(turn: Turn, code: str, trip: Trip) -> str | None:
    paths = shortest_paths(turn, trip, (code,))
    bases = (base for base in paths if not end_bar(turn, trip, base))
    return min(bases, key=lambda base: (len(paths[base]), not turn.is_clear(base), base), default=None)


def land_aircraft(turn: Turn) -> None:
    """Bring home every aircraft that the orders left off base, or destroy it (7.4)."""
    away = [code for code in turn.occupied() if not turn.is_base(code)]
    for kind in AIRCRAFT:
        for code in away:
            for unit in (unit for unit in turn.own(code) if unit.kind == kind):
                base = nearest_base(turn, code, Trip(kind, regroup_reach(turn, code, unit), True))
                turn.position.remove(code, unit)
                if base:
                    turn.position.add(base, unit)
                turn.events.append(Landed(kind, code, base))


def _danger(turn: Turn, base: str) -> int:
    if not turn.is_clear(base):
        return 2
    territory = turn.board.territories[base]
    guarded = territory.zone or any(unit.kind not in AIRCRAFT for unit in turn.own(base))
    return int(not guarded and any(map(turn.foes, territory.borders)))


def safer_landings(turn: Turn) -> list[Regroup]:
    """Flights to a clear base, for the aircraft that 7.4 would land among enemy units, or unguarded beside them.

    They are made on `turn`.
    """
    flights = []
    for code in [code for code in turn.occupied() if not turn.is_base(code)]:
        for unit in (unit for unit in turn.own(code) if unit.kind in AIRCRAFT):
            trip = Trip(unit.kind, regroup_reach(turn, code, unit), True)
            base = nearest_base(turn, code, trip)
            if base and _danger(turn, base):
                near = (end for end in shortest_paths(turn, trip, (code,)) if not end_bar(turn, trip, end))
                nearest, base = base, min([base, *near], key=lambda end: _danger(turn, end))
                flights += [Regroup((unit.kind,), (code, base))] * (base != nearest)
            if base:
                regroup(turn, Regroup((unit.kind,), (code, base)))
    return flights
