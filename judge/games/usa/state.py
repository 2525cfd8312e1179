"""A game's whole state: the public position, and the secret orders on file (12.7)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.core.play import Role, Roles
from judge.games.usa.rules import placing
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.options import Options
from judge.games.usa.rules.orders import Block, Order, Slot
from judge.games.usa.rules.position import Position, Side, Stage
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.turn import Turn


class KeptLine(NamedTuple):
    """A line of a refused block, kept so that only the faulty ones need be sent again (12.4)."""

    label: str
    text: str
    refused: bool
    guess: str = ""  # the line that a "yes" to the judge's question would make of it
    read_as: str = ""  # its orders, as the reply gave them

    @classmethod
    def of(cls, order: Order) -> "KeptLine":
        return cls("", str(order), False, read_as=str(order))


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    position: Position
    standing: Mapping[Role, Standing] = field(default_factory=dict)
    blocks: Mapping[Slot, Block] = field(default_factory=dict)  # one with GO for an open slot is always legal
    kept: Mapping[Slot, tuple[KeptLine, ...]] = field(default_factory=dict)
    conceded: Roles = frozenset()

    def turn(self, board: Board, power: Role) -> Turn:
        return Turn(board, self.options, self.position, power)

    def powers_of(self, roles: Roles) -> list[Role]:
        return [power for power in self.options.powers if power in roles]

    def standing_of(self, power: Role) -> Standing:
        return self.standing.get(power, Standing())

    def victor_by_concession(self) -> Side | None:
        """A side gives up when all its players have conceded. Computer players do not object (8.3)."""
        invaders = set(self.options.invaders)
        if USA in self.conceded:
            return Side.INVADERS
        return Side.USA if invaders & self.conceded and invaders <= self.conceded | self.options.computers else None

    def is_ready(self, slot: Slot) -> bool:
        return self.blocks.get(slot, Block()).go

    def open_slots(self) -> list[Slot]:
        """The turns being played now: one, but for the invaders' setup (12.2)."""
        position = self.position
        if position.stage in (Stage.FORMING, Stage.OVER):
            return []
        if position.round == 0 and position.mover != USA:
            return [Slot(power, 0) for power in self.options.invaders]
        return [Slot(position.mover, position.round, position.stage is Stage.REGROUP)]

    def awaited(self, board: Board) -> list[Slot]:
        """The open turns in which there is anything to decide. An invader with nothing left is not waited for."""
        return [
            slot
            for slot in self.open_slots()
            if slot.power == USA or self.position.forces(slot.power) or placing.available(self.turn(board, slot.power))
        ]

    def next_slot(self, power: Role) -> Slot:
        """The power's first turn that has not yet opened."""
        position, order = self.position, self.options.powers
        if position.stage is Stage.FORMING:
            opened = False
        elif position.round == 0:
            opened = power == USA or position.mover != USA
        else:
            opened = order.index(power) <= order.index(position.mover)
        return Slot(power, position.round + opened)

    def slots_of(self, power: Role) -> list[Slot]:
        """The turns that a power may send blocks for (12.6), the sooner first."""
        return [*(slot for slot in self.open_slots() if slot.power == power), self.next_slot(power)]
