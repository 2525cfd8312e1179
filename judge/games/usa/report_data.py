"""A turn's public result as JSON. Reports are stored, so keys are only ever added."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.play import Docket, Json
from judge.games.usa import storage
from judge.games.usa.rules.board import Board
from judge.games.usa.rules.events import (
    Banked,
    Battle,
    Done,
    Drawn,
    Event,
    Landed,
    Liberated,
    Regrouped,
    Shot,
    Taken,
    TruckArrived,
    Volley,
)
from judge.games.usa.rules.orders import Slot
from judge.games.usa.rules.position import Stage, firing_order
from judge.games.usa.rules.units import to_counts
from judge.games.usa.state import State

FORMAT = 1
# Where a turn's orders came from.
SENT, DRAFT, DEFAULTS, NOTHING_TO_DO = "sent", "draft", "defaults", "nothing to do"


def of_step(board: Board, state: State, docket: Docket, turns: Sequence[Json], dealt: Sequence[Event] = ()) -> Json:
    """`state` is the one after the turns, and `dealt` what came up as the USA's next one opened."""
    public = State(state.options, state.position)
    if state.position.stage is Stage.OVER:
        public = replace(public, conceded=state.conceded)
    return {
        "format": FORMAT,
        "game": docket.game,
        "number": docket.number,
        "turns": list(turns),
        "cards": [_card(event) for event in dealt if isinstance(event, Drawn)],
        "state": storage.dump(board, public),
    }


def of_turn(slot: Slot, source: str, events: Sequence[Event]) -> Json:
    return {
        "power": slot.power,
        "round": slot.round,
        "continued": slot.continued,
        "source": source,
        "orders": [_order(event) for event in events if isinstance(event, Done | Regrouped)],
        "battles": [_battle(event) for event in events if isinstance(event, Battle)],
        "changes": list(_changes(events)),
    }


def _order(event: Done | Regrouped) -> Json:
    order = storage.dump_order(event.order)
    if isinstance(event, Done):
        return {"order": order, "automatic": event.automatic}
    return {"order": order, "automatic": False, "moved": to_counts(event.moved), "hindrance": event.hindrance}


def _shot(shot: Shot) -> Json:
    return {"number": shot.number, "by": shot.by, "face": shot.face, "value": shot.value, "hit": shot.hit}


def _volley(volley: Volley) -> Json:
    shots = list(map(_shot, volley.shots))
    return {
        "powers": list(volley.powers),
        "shots": shots,
        "total": volley.total,
        "sure": volley.sure,
        "hits": volley.hits,
    }


def _battle(battle: Battle) -> Json:
    lost = sorted(battle.lost, key=firing_order)
    return {
        "at": battle.at,
        "defenders": list(battle.defenders),
        "strike": _shot(battle.strike) if battle.strike else None,
        "rounds": [
            {
                "combined_arms": each.combined_arms,
                "attack": _volley(each.attack),
                "defence": list(map(_volley, each.defence)),
            }
            for each in battle.exchanges
        ],
        "lost": {unit.power: to_counts(each.kind for each in lost if each.power == unit.power) for unit in lost},
        "retreated": battle.retreated,
        "retreated_to": battle.retreated_to,
        "taken": battle.invader_cities is not None,
        "invader_cities": battle.invader_cities,
    }


def _changes(events: Sequence[Event]) -> Iterator[Json]:
    for event in events:
        match event:
            case Taken(at, loser, tower, truck):
                yield {"change": "taken", "at": at, "loser": loser, "tower": tower, "truck": truck}
            case Landed(kind, origin, base):
                yield {"change": "landed", "at": origin, "type": kind, "base": base}
            case Liberated(cities):
                yield from ({"change": "liberated", "at": city} for city in cities)
            case TruckArrived(at):
                yield {"change": "truck", "at": at}
            case Banked(power, income):
                yield {"change": "banked", "power": power, "income": income}


def _card(drawn: Drawn) -> Json:
    return {
        "card": drawn.card.name if drawn.card else None,
        "throws": [{"number": number, "face": face} for number, face in drawn.throws],
        "void": drawn.void,
        "truck": drawn.truck,
    }
