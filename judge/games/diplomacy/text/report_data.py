"""A turn's public result as it is stored: the orders, their outcomes and causes, and the position before and after."""

from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Docket, Json
from judge.games.diplomacy.rules import orders, position
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.results import Cause, Change, Dislodgement, Event, Result, Turn, Why

FORMAT = 1


class Report(NamedTuple):
    docket: Docket
    victory: int
    position: Position  # the one to be played next
    turn: Turn | None  # None at the start of the game


def dump(report: Report) -> Json:
    data = {
        "format": FORMAT,
        "game": report.docket.game,
        "number": report.docket.number,
        "victory": report.victory,
        "position": position.dump(report.position),
    }
    if turn := report.turn:
        data["before"] = position.dump(turn.before)
        data["results"] = [_dump_result(each) for each in turn.results]
        data["events"] = [_dump_event(each) for each in turn.events]
    return data


def _dump_result(result: Result) -> Json:
    data: Json = {"power": result.power, "order": str(result.order), "given": result.given}
    if result.strength:
        data["strength"] = result.strength
    if result.route:
        data["route"] = list(result.route)
    if cause := result.cause:
        data["cause"] = {
            "why": cause.why.value,
            "units": [list(unit) for unit in cause.units],
            "strength": cause.strength,
            "against": cause.against,
            "discounted": cause.discounted,
        }
    if dislodged := result.dislodged:
        data["dislodged"] = {
            "attacker": list(dislodged.attacker),
            "strength": dislodged.strength,
            "against": dislodged.against,
            "retreats": list(dislodged.retreats),
        }
    return data


def _dump_event(event: Event) -> Json:
    return {
        "change": event.change.value,
        "power": event.power,
        "provinces": list(event.provinces),
        "number": event.number,
        "other": event.other,
        "default": event.default,
    }


def load(board: Board, data: Json) -> Report:
    if data["format"] != FORMAT:
        raise JudgeError(f"This report was stored by a newer judge, in format {data['format']}.")
    after, turn = position.load(data["position"]), None
    if "before" in data:
        results = [_load_result(board, each) for each in data["results"]]
        turn = Turn(position.load(data["before"]), after, [*map(_load_event, data["events"])], lambda: results)
    return Report(Docket(data["game"], data["number"]), data["victory"], after, turn)


def _load_result(board: Board, data: Json) -> Result:
    read = orders.read(board, data["order"])
    if not read:
        raise JudgeError(f"The reported order {data['order']!r} does not fit this game's board.")
    cause = dislodged = None
    if why := data.get("cause"):
        units = tuple(Unit(*unit) for unit in why["units"])
        cause = Cause(Why(why["why"]), units, why["strength"], why["against"], why["discounted"])
    if by := data.get("dislodged"):
        dislodged = Dislodgement(
            Unit(*by["attacker"]), by["strength"], by["against"], tuple(map(Place, by["retreats"]))
        )
    route = tuple(data.get("route", ()))
    return Result(data["power"], read[0], data["given"], cause, dislodged, data.get("strength", 0), route)


def _load_event(data: Json) -> Event:
    provinces = tuple(data["provinces"])
    return Event(Change(data["change"]), data["power"], provinces, data["number"], data["other"], data["default"])
