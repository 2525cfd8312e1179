"""What is known when a sentence is read: the position, and what the block has said so far."""

from collections.abc import Sequence

from judge.games.usa.parse.meaning import MOST_UNITS
from judge.games.usa.parse.statements import (
    LASER,
    TOWER,
    Group,
    Instruction,
    Journey,
    Party,
    Placing,
    Troop,
    Unreadable,
)
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, KINDS


class Incomplete(Unreadable):
    """A clause that the next one, or the label above it, may complete."""


class Context:
    def __init__(self, turn: Turn, regrouping: bool = False) -> None:
        self.turn, self.regrouping = turn, regrouping  # after a SPLIT
        self.said: list[Instruction] = []
        self.latest: list[Instruction] = []  # of the last clause
        self.held = {(code, unit.kind) for code in turn.occupied() for unit in turn.own(code)}  # or placed since
        self.placed: set[tuple[str, str]] = set()
        self.flown: set[tuple[str, str]] = set()
        self.replaced: list[Journey | Placing] = []
        self.sure = True  # of the last sentence

    def note(self, found: list[Instruction]) -> None:
        self.said += found
        self.latest = found or self.latest
        for each in found:
            if isinstance(each, Placing):
                self.placed |= {(each.at, kind) for kind, _ in each.party}
                self.held |= self.placed
            elif isinstance(each, Journey) and each.verb == "MOVE":
                self.flown |= {(each.steps[-1], kind) for kind, _ in aircraft_in(each.party)}

    def has(self, code: str, kinds: Sequence[str] = KINDS) -> bool:
        return any((code, kind) in self.held for kind in kinds)

    def stack(self, code: str) -> list[str]:
        """The units there, with those that the block has placed."""
        placed = (troop for each in self.said if isinstance(each, Placing) and each.at == code for troop in each.party)
        return [unit.kind for unit in self.turn.own(code)] + [kind for kind, number in placed for _ in range(number)]

    def count(self, code: str, group: Group) -> int:
        return sum(kind in group.kinds for kind in self.stack(code))

    def holds(self, code: str, group: Group) -> bool:
        units = self.placed if "NEW" in group.words else self.held | self.flown
        return any((code, kind) in units for kind in group.kinds)

    def is_there(self, code: str, group: Group) -> bool:
        return self.has(code, group.kinds) or any((code, kind) in self.flown for kind in group.kinds)


def party_of(groups: Sequence[Group]) -> Party:
    if sum(group.number for group in groups) > MOST_UNITS:
        raise Unreadable(f"A line can name at most {MOST_UNITS} units.")
    if any(group.kinds[1:] and group.number > 0 for group in groups):
        raise Unreadable("Say which types of unit, as in 2 inf 1 arm (rule 13.2).")
    return tuple(Troop(kind, group.number) for group in groups for kind in group.kinds if kind in KINDS)


def aircraft_in(party: Party) -> Party:
    return tuple(troop for troop in party if troop.kind in AIRCRAFT)


def is_laser(group: Group) -> bool:
    return group.kinds in ((LASER,), (TOWER,))
