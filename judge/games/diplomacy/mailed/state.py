"""What is stored of a game between mails."""

from collections.abc import Mapping
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Json, Role, Roles
from judge.games.diplomacy import orders, position
from judge.games.diplomacy.board import Board
from judge.games.diplomacy.calendar import Phase, read_phase
from judge.games.diplomacy.orders import Order
from judge.games.diplomacy.position import Position

FORMAT = 1


class Kept(NamedTuple):
    """Lines that will be read as one mail when their phase opens."""

    phase: Phase
    roles: Roles
    lines: tuple[str, ...]
    subject: str = ""  # of a ranked list; empty for a PHASE block


class State(NamedTuple):
    position: Position
    players: int
    victory: int
    begun: bool = False
    orders: Mapping[Role, tuple[Order, ...]] = {}  # exact and legal
    kept: tuple[Kept, ...] = ()
    passed: Roles = frozenset()  # those who leave the rest of this winter to the judge
    # These follow from the fields above, but take too long to work out for every mail.
    acting: Roles = frozenset()
    waiting: Roles = frozenset()


def dump(state: State) -> Json:
    return {
        "format": FORMAT,
        "position": position.dump(state.position),
        "players": state.players,
        "victory": state.victory,
        "begun": state.begun,
        "orders": spelled(state.orders),
        "kept": [
            {"phase": str(each.phase), "roles": sorted(each.roles), "lines": list(each.lines), "subject": each.subject}
            for each in state.kept
        ],
        "passed": sorted(state.passed),
        "acting": sorted(state.acting),
        "waiting": sorted(state.waiting),
    }


def spelled(given: Mapping[Role, tuple[Order, ...]]) -> dict[Role, list[str]]:
    return {power: [str(order) for order in given[power]] for power in sorted(given) if given[power]}


def load(board: Board, data: Json) -> State:
    if data["format"] != FORMAT:
        raise JudgeError(f"This game was stored by a newer judge, in format {data['format']}.")
    return State(
        position=position.load(data["position"]),
        players=data["players"],
        victory=data["victory"],
        begun=data["begun"],
        orders={power: tuple([_order(board, text) for text in texts]) for power, texts in data["orders"].items()},
        kept=tuple(
            Kept(read_phase(each["phase"]), frozenset(each["roles"]), tuple(each["lines"]), each["subject"])
            for each in data["kept"]
        ),
        passed=frozenset(data["passed"]),
        acting=frozenset(data["acting"]),
        waiting=frozenset(data["waiting"]),
    )


def _order(board: Board, text: str) -> Order:
    if read := orders.read(board, text):
        return read[0]
    raise JudgeError(f"The stored order {text!r} does not fit this game's board.")
