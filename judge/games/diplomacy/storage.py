"""What is stored of a game between mails."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Json, Role, Roles
from judge.games.diplomacy.rules import orders, position
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.calendar import Phase, read_phase
from judge.games.diplomacy.rules.orders import Order
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Variant

FORMAT = 1


class Kept(NamedTuple):
    """Lines that will be read as one mail when their phase opens."""

    phase: Phase
    roles: Roles
    lines: tuple[str, ...]
    subject: str = ""  # of a ranked list; empty for a PHASE block


class Filed(Mapping[Role, tuple[Order, ...]]):
    """Each power's exact, legal orders. They stay in the fixed spelling until asked for: a mail needs only its own."""

    def __init__(self, board: Board, spelled: Mapping[Role, Sequence[str]] | None = None) -> None:
        self._board = board
        self.spelled = spelled or {}

    def updated(self, changes: Mapping[Role, Sequence[Order]]) -> "Filed":
        spelled = {**self.spelled, **{power: [str(order) for order in changes[power]] for power in changes}}
        return Filed(self._board, {power: spelled[power] for power in sorted(spelled) if spelled[power]})

    def __getitem__(self, power: Role) -> tuple[Order, ...]:
        return tuple([self._read(text) for text in self.spelled[power]])

    def __iter__(self) -> Iterator[Role]:
        return iter(self.spelled)

    def __len__(self) -> int:
        return len(self.spelled)

    def _read(self, text: str) -> Order:
        if read := orders.read(self._board, text):
            return read[0]
        raise JudgeError(f"The stored order {text!r} does not fit this game's board.")


class State(NamedTuple):
    position: Position
    players: int
    victory: int
    orders: Filed
    begun: bool = False
    kept: tuple[Kept, ...] = ()
    passed: Roles = frozenset()  # those who leave the rest of this winter to the judge
    # These follow from the fields above, but take too long to work out for every mail.
    acting: Roles = frozenset()
    waiting: Roles = frozenset()


def blank(variant: Variant, position: Position) -> State:
    """A game not yet begun, with the variant's own settings."""
    return State(position, len(variant.seats), variant.victory, Filed(variant.board))


def dump(state: State) -> Json:
    return {
        "format": FORMAT,
        "position": position.dump(state.position),
        "players": state.players,
        "victory": state.victory,
        "begun": state.begun,
        "orders": {power: list(texts) for power, texts in state.orders.spelled.items()},
        "kept": [
            {"phase": str(each.phase), "roles": sorted(each.roles), "lines": list(each.lines), "subject": each.subject}
            for each in state.kept
        ],
        "passed": sorted(state.passed),
        "acting": sorted(state.acting),
        "waiting": sorted(state.waiting),
    }


def load(board: Board, data: Json) -> State:
    if data["format"] != FORMAT:
        raise JudgeError(f"This game was stored by a newer judge, in format {data['format']}.")
    return State(
        position=position.load(data["position"]),
        players=data["players"],
        victory=data["victory"],
        begun=data["begun"],
        orders=Filed(board, data["orders"]),
        kept=tuple(
            Kept(read_phase(each["phase"]), frozenset(each["roles"]), tuple(each["lines"]), each["subject"])
            for each in data["kept"]
        ),
        passed=frozenset(data["passed"]),
        acting=frozenset(data["acting"]),
        waiting=frozenset(data["waiting"]),
    )
