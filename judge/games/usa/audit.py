"""What `judge verify` needs of Invasion USA."""

import re
from collections.abc import Mapping, Sequence

from judge.core.auditor import Auditor
from judge.core.dice import Throw
from judge.core.play import Json
from judge.games.usa import storage
from judge.games.usa.rules.board import Board
from judge.games.usa.rules.units import spell
from judge.games.usa.state import State

# The keys of format 1. A block's orders are the same before and after a turn, so `before` has them as they were stored.
_OPTIONS = ("flags", "players", "rounds", "bids", "buyers")
_POSITION = (
    *("stage", "round", "mover", "conquests", "units", "towers", "trucks", "pools", "banks", "tokens", "drawn"),
    *("hand", "taken", "fought", "throws", "victor", "champion"),
)
_ORDER = (
    *("order", "units", "at", "path", "carry", "every", "targets"),
    *("role", "types", "keepland", "decks", "below", "after", "to"),
)
_SLOT = ("power", "round", "continued")

# The shapes of release 1.0.0's results.
_DIE = re.compile(r"\b(\d+)/(\d+)(\*?)|Deck \d \(throws? [\d-]+\): ((?:\d+ \(thrown again\), )*\d+)")
_HELD = re.compile(r"^Held by (\w+):\n(.*?)\n\n", re.MULTILINE | re.DOTALL)
_ROW = re.compile(r"^  (\w+) .*(?:\n   .*)*", re.MULTILINE)
_STACK = re.compile(r"([A-Z]+) ((?:\d+ [a-z]{3} ?)+)")


def _only(data: Json, keys: Sequence[str]) -> dict[str, Json]:
    return {key: data[key] for key in keys if key in data}


class UsaAuditor(Auditor[State]):
    def __init__(self, board: Board) -> None:
        self.board = board

    def facts(self, state: State) -> Mapping[str, str]:
        position, dump = state.position, storage.dump(self.board, state)
        places = {}
        for code, territory in self.board.territories.items():
            stacks = (f"{power} {spell(units)}" for power, units in position.stacks(code).items())
            marks = ["a tower"] * (code in position.towers) + ["a truck"] * (code in position.trucks)
            places[territory.name] = ", ".join([f"held by {position.control[code]}", *stacks, *marks])
        others = dump["position"].keys() - {"conquests", "units", "towers", "trucks"}
        return {
            "Options": ", ".join(state.options.spelled()) or "none",
            **places,
            **{key.capitalize(): str(dump["position"][key]) for key in sorted(others)},
        }

    def first_dump(self, state: State, before: Json, results: str) -> Json:
        dump = storage.dump(self.board, state)
        stored = {str(_only(block, _SLOT)): block for block in before["blocks"]}
        return {
            "format": 1,
            "options": _only(dump["options"], _OPTIONS),
            "position": _only(dump["position"], _POSITION),
            "standing": {power: [_only(each, _ORDER) for each in orders] for power, orders in dump["standing"].items()},
            "blocks": [{**stored[str(_only(block, _SLOT))], "go": block["go"]} for block in dump["blocks"]],
        }

    def first_results_agree(self, state: State, throws: Sequence[Throw], results: str) -> bool:
        position, flowing = state.position, " ".join(results.split())
        faces: list[int] = []
        for face, value, hit, cards in _DIE.findall(flowing.partition("as carried out:")[2]):
            faces += map(int, re.findall(r"\d+", cards or face))
            if face and bool(hit) != (int(face) <= int(value)):
                return False
        cities = ", ".join(f"{power} {len(position.cities(self.board, power))}" for power in state.options.powers)
        told = {
            row[1]: (power, {owner: units.strip() for owner, units in _STACK.findall(" ".join(row[0].split()))})
            for power, rows in _HELD.findall(results)
            for row in _ROW.finditer(rows)
        }
        true = {
            code: (position.control[code], {power: spell(units) for power, units in position.stacks(code).items()})
            for code, territory in self.board.territories.items()
            if code in position.units or code in position.towers or position.control[code] != territory.first_owner
        }
        return faces == [throw.face for throw in throws] and f"Cities: {cities}." in flowing and told == true
