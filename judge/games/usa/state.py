"""A game's whole state: the public position, and the secret orders on file (12.7)."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from judge.core.play import Role, Roles
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.options import Options
from judge.games.usa.rules.orders import Block, Slot
from judge.games.usa.rules.position import Position, Stage
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.turn import Turn


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    position: Position
    standing: Mapping[Role, Standing] = field(default_factory=dict)
    blocks: Mapping[Slot, Block] = field(default_factory=dict)  # one with GO for an open slot is always legal

    def turn(self, board: Board, power: Role) -> Turn:
        return Turn(board, self.options, self.position, power)

    def powers_of(self, roles: Roles) -> list[Role]:
        return [power for power in self.options.powers if power in roles]

    def standing_of(self, power: Role) -> Standing:
        return self.standing.get(power, Standing())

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
