"""Where a unit may go, step by step, in the combat move (5) and the regroup (7)."""

from itertools import pairwise
from typing import NamedTuple, TypeAlias

from judge.core.words import count, join
from judge.games.usa.rules.orders import Illegal
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT

Path: TypeAlias = tuple[str, ...]


class Trip(NamedTuple):
    """One unit's move, apart from its path. The unit is off the map while its path is tested."""

    kind: str
    reach: int
    regrouping: bool = False
    passenger: str | None = None


def _step_bar(turn: Turn, trip: Trip, here: str, there: str, first: bool) -> Illegal | None:
    flying = trip.kind in AIRCRAFT
    if closed := turn.zone_bar(there):
        return closed
    if not (trip.regrouping or flying or first or turn.is_clear(here)) and (stop := _stop(turn, trip.kind, here)):
        return Illegal("5.3", stop)
    if turn.is_clear(there):
        full = turn.lack_of_room(there, trip.passenger or trip.kind)
        return Illegal("5.2" if not trip.regrouping else "7.3" if flying else "7.1", full) if full else None
    if trip.regrouping:
        return (
            None
            if flying
            else Illegal("7.1", f"Land units regroup only through clear territory, and {there} is not clear")
        )
    if turn.is_foreign(there):
        return Illegal("5.2", f"{there} belongs to a fellow invader, and cannot be entered or overflown")
    if first and not turn.is_clear(here):
        why = "enemy units are there" if turn.foes(here) else f"{turn.power} takes it only when this turn's battles end"
        why = "a fellow invader controls it" if turn.is_foreign(here) and not turn.foes(here) else why
        must = f"a unit there must first step into a territory that {turn.power} controls, with no enemy in it"
        return Illegal("5.5", f"{here} is not clear ({why}), so {must}. {there} is not one")
    return None


def _stop(turn: Turn, kind: str, here: str) -> str | None:
    """Why a land unit cannot blitz on from a hostile territory."""
    if not turn.board.kinds[kind].blitz:
        return f"A {kind} must stop in {here}, which is hostile: only an arm can blitz"
    if turn.foes(here):
        return f"An arm must stop in {here}, because enemy units are there"
    if turn.board.territories[here].terrain.mountain:
        return f"An arm cannot blitz through {here}, a mountain"
    return None


def end_bar(turn: Turn, trip: Trip, end: str) -> Illegal | None:
    """Why the trip cannot end where it could pass."""
    landing = trip.regrouping and trip.kind in AIRCRAFT
    if landing and not turn.is_base(end):
        return Illegal(
            "7.3", f"Aircraft must land where {turn.power} has had control since its turn began, so not in {end}"
        )
    if landing and (full := turn.lack_of_room(end, trip.kind)):
        return Illegal("7.3", full)
    if trip.passenger and (landing or turn.is_clear(end)) and (full := turn.lack_of_room(end, trip.passenger, 1)):
        return Illegal("10.4", full)
    return None


def shortest_paths(turn: Turn, trip: Trip, start: Path) -> dict[str, Path]:
    """The shortest legal continuation of `start` to each territory within reach, the nearest first."""
    paths = {start[-1]: start}
    queue = [start]
    for path in queue:
        if len(path) > trip.reach:
            break
        here = path[-1]
        for there in turn.board.territories[here].borders:
            if there not in paths and not _step_bar(turn, trip, here, there, len(path) == 1):
                paths[there] = (*path, there)
                queue.append(paths[there])
    del paths[start[-1]]
    return paths


def _direct(turn: Turn, origin: str, end: str) -> Path:
    """A path of the fewest borders, whatever stands in the way, to explain a refusal by."""
    distance = turn.board.distances([end], [turn.power])
    if origin not in distance:
        distance = turn.board.distances([end], turn.board.armies)
    path = [origin]
    while path[-1] != end:
        borders = (code for code in turn.board.territories[path[-1]].borders if code in distance)
        path.append(min(borders, key=distance.__getitem__))
    return tuple(path)


def _flight(turn: Turn, trip: Trip, named: Path) -> Path:
    """Fill in the steps that an aircraft's order leaves out (13.2)."""
    path = named[:1]
    for end in named[1:]:
        if len(named) > 2 and end in turn.board.territories[path[-1]].borders:
            path = (*path, end)
        else:
            path = shortest_paths(turn, trip, path).get(end) or path[:-1] + _direct(turn, path[-1], end)
    return path


def legal_path(turn: Turn, trip: Trip, named: Path) -> Path:
    """The path that the unit takes, or `Illegal`."""
    for here, there in pairwise(named):
        if here == there:
            raise Illegal("13.2", f"The path names {here} twice running")
        if trip.kind not in AIRCRAFT and there not in (borders := turn.board.territories[here].borders):
            way = _direct(turn, named[0], named[-1])
            hint = f"as in {'-'.join(way)}" if 1 < len(way) <= trip.reach + 1 else f"and {here} borders {join(borders)}"
            raise Illegal("13.2", f"{here} does not border {there}. Land units name every step, {hint}")
    path = _flight(turn, trip, named) if trip.kind in AIRCRAFT else named
    if len(path) - 1 > trip.reach and not turn.is_closed(path[-1]):
        rule = "5.1" if not trip.regrouping else "7.2" if trip.kind in AIRCRAFT else "7.1"
        steps = count(len(path) - 1, "step")
        raise Illegal(rule, f"{'-'.join(path)} is {steps}, and this {trip.kind} can go only {trip.reach}")
    for number, (here, there) in enumerate(pairwise(path)):
        if bar := _step_bar(turn, trip, here, there, number == 0):
            raise bar
    if bar := end_bar(turn, trip, path[-1]):
        raise bar
    return path
