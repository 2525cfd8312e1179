"""A state as JSON. Every field is written out by name, so the code can change without changing what is on disk."""

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.games.usa.rules.board import Board
from judge.games.usa.rules.options import Flag, Options
from judge.games.usa.rules.orders import (
    AutoPlace,
    AutoStrike,
    Bid,
    Block,
    Decks,
    Losses,
    Move,
    Order,
    Place,
    Regroup,
    Retreat,
    Slot,
    Split,
    Strike,
    Tower,
)
from judge.games.usa.rules.position import Hand, Position, Side, Stage, Unit
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.units import from_counts, to_counts
from judge.games.usa.state import KeptLine, State

FORMAT = 2


def dump(board: Board, state: State) -> Json:
    options = state.options
    return {
        "format": FORMAT,
        "options": {
            "flags": sorted(flag.value for flag in options.flags),
            "players": options.players,
            "rounds": options.rounds,
            "bids": dict(sorted(options.bids.items())),
            "buyers": sorted(options.buyers),
            "bonuses": dict(sorted(options.bonuses.items())),
            "computers": sorted(options.computers),
        },
        "position": _dump_position(board, state.position),
        "standing": {power: list(map(dump_order, each.orders())) for power, each in sorted(state.standing.items())},
        "blocks": [
            {
                "power": slot.power,
                "round": slot.round,
                "continued": slot.continued,
                "orders": list(map(dump_order, state.blocks[slot].orders)),
                "go": state.blocks[slot].go,
            }
            for slot in sorted(state.blocks)
        ],
        "kept": [
            {
                "power": slot.power,
                "round": slot.round,
                "continued": slot.continued,
                "lines": [
                    {
                        "label": each.label,
                        "text": each.text,
                        "refused": each.refused,
                        "guess": each.guess,
                        "read_as": each.read_as,
                    }
                    for each in state.kept[slot]
                ],
            }
            for slot in sorted(state.kept)
        ],
        "conceded": sorted(state.conceded),
    }


def load(board: Board, data: Json) -> State:
    if data["format"] > FORMAT:
        raise JudgeError(f"This game of Invasion USA is stored in format {data['format']}; a newer judge wrote it.")
    options = data["options"]
    return State(
        Options(
            flags=frozenset(map(Flag, options["flags"])),
            players=options["players"],
            rounds=options["rounds"],
            bids=dict(options["bids"]),
            buyers=frozenset(options["buyers"]),
            bonuses=dict(options.get("bonuses", {})),
            computers=frozenset(options.get("computers", ())),
        ),
        _load_position(board, data["position"]),
        {power: Standing().updated(map(load_order, orders)) for power, orders in data["standing"].items()},
        {
            Slot(each["power"], each["round"], each["continued"]): Block(
                tuple(map(load_order, each["orders"])), each["go"]
            )
            for each in data["blocks"]
        },
        {
            Slot(each["power"], each["round"], each["continued"]): tuple(
                KeptLine(line["label"], line["text"], line["refused"], line.get("guess", ""), line.get("read_as", ""))
                for line in each["lines"]
            )
            for each in data.get("kept", ())
        },
        frozenset(data.get("conceded", ())),
    )


def _dump_position(board: Board, position: Position) -> Json:
    hand = position.hand
    return {
        "stage": position.stage.value,
        "round": position.round,
        "mover": position.mover,
        "conquests": {
            code: owner for code, owner in position.control.items() if owner != board.territories[code].first_owner
        },
        "units": {code: list(map(_dump_unit, position.units[code])) for code in sorted(position.units)},
        "towers": sorted(position.towers),
        "trucks": sorted(position.trucks),
        "pools": {power: to_counts(pool) for power, pool in sorted(position.pools.items())},
        "banks": dict(sorted(position.banks.items())),
        "tokens": position.tokens,
        "drawn": list(position.drawn),
        "hand": {
            "cards": list(hand.cards),
            "units": to_counts(hand.units),
            "tower": hand.tower,
            "strikes": hand.strikes,
        },
        "taken": sorted(position.taken),
        "fought": sorted(position.fought),
        "throws": position.throws,
        "victor": position.victor.value if position.victor else None,
        "champion": position.champion,
    }


def _load_position(board: Board, data: Json) -> Position:
    hand = data["hand"]
    return Position(
        control=Position.empty(board).control | data["conquests"],
        stage=Stage(data["stage"]),
        round=data["round"],
        mover=data["mover"],
        units={code: tuple(map(_load_unit, units)) for code, units in data["units"].items()},
        towers=frozenset(data["towers"]),
        trucks=frozenset(data["trucks"]),
        pools={power: from_counts(pool) for power, pool in data["pools"].items()},
        banks=dict(data["banks"]),
        tokens=data["tokens"],
        drawn=tuple(data["drawn"]),
        hand=Hand(tuple(hand["cards"]), from_counts(hand["units"]), hand["tower"], hand["strikes"]),
        taken=frozenset(data["taken"]),
        fought=frozenset(data["fought"]),
        throws=data["throws"],
        victor=Side(data["victor"]) if data["victor"] else None,
        champion=data["champion"],
    )


def _dump_unit(unit: Unit) -> Json:
    moved = {"steps": unit.steps, "from": unit.came_from} if unit.steps else {}
    return {"power": unit.power, "type": unit.kind, **moved}


def _load_unit(data: Json) -> Unit:
    return Unit(data["power"], data["type"], data.get("steps", 0), data.get("from", ""))


def dump_order(order: Order) -> Json:
    match order:
        case Place() | Bid():
            return {
                "order": "bid" if isinstance(order, Bid) else "place",
                "units": to_counts(order.units),
                "at": order.at,
            }
        case Tower():
            return {"order": "tower", "at": order.at}
        case Move() | Regroup():
            return {
                "order": "move" if isinstance(order, Move) else "regroup",
                "units": to_counts(order.units),
                "path": list(order.path),
                "carry": to_counts(order.carry),
                "every": list(order.every),
            }
        case Strike():
            return {"order": "strike", "targets": list(order.targets)}
        case AutoPlace():
            return {"order": "auto place"}
        case AutoStrike():
            return {"order": "auto strike"}
        case Split():
            return {"order": "split"}
        case Losses(role=role, at=at, kinds=kinds, keep_land=keep_land):
            return {"order": "losses", "role": role, "at": at, "types": list(kinds), "keepland": keep_land}
        case Decks():
            return {"order": "decks", "decks": list(order.decks)}
        case Retreat():
            return {"order": "retreat", "at": order.at, "below": order.below, "after": order.after, "to": order.to}


def load_order(data: Json) -> Order:
    match name := data["order"]:
        case "place" | "bid":
            return (Bid if name == "bid" else Place)(from_counts(data["units"]), data["at"])
        case "tower":
            return Tower(data["at"])
        case "move" | "regroup":
            parts = from_counts(data["units"]), tuple(data["path"]), from_counts(data["carry"]), tuple(data["every"])
            return Move(*parts) if name == "move" else Regroup(*parts)
        case "strike":
            return Strike(tuple(data["targets"]))
        case "auto place":
            return AutoPlace()
        case "auto strike":
            return AutoStrike()
        case "split":
            return Split()
        case "losses":
            return Losses(data["role"], data["at"], tuple(data["types"]), data["keepland"])
        case "decks":
            return Decks(tuple(data["decks"]))
        case "retreat":
            return Retreat(data["at"], data["below"], data["after"], data["to"])
    raise JudgeError(f"A stored game of Invasion USA has an order of the unknown kind {name!r}.")
