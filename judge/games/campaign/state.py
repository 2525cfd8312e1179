"""A campaign in progress: who plays, what has been fought, and what has been said of the battle in hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from judge.core.play import MASTER, Role, Roles
from judge.games.campaign.battles import Battle, Result, Side
from judge.games.campaign.history import BATTLES, History
from judge.games.campaign.theatres import Thrown


class Authority(StrEnum):
    """Why a result stands."""

    AGREED = "agreed"
    UNDISPUTED = "undisputed"
    RULED = "ruled"
    DICE = "dice"


class Fought(NamedTuple):
    thrown: Thrown
    result: Result
    authority: Authority
    victors: Roles  # the seats whose players won it
    consequences: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Engagement:
    """The battle in hand."""

    thrown: Thrown
    reports: Mapping[Side, Result] = field(default_factory=dict)
    objectors: frozenset[Side] = frozenset()  # who sent DISPUTE
    corrected: bool = False  # a report was changed, so a bare CONFIRM might be meant for the old one
    champions: Mapping[Side, Role] = field(default_factory=dict)  # named for this battle alone
    ruling: Result | None = None
    by_dice: bool = False

    @property
    def battle(self) -> Battle:
        return self.thrown.battle

    @property
    def disputed(self) -> bool:
        return bool(self.objectors) or len(set(self.reports.values())) > 1

    @property
    def reported(self) -> Result | None:
        """The result that would stand at the deadline."""
        return None if self.disputed else next(iter(self.reports.values()), None)

    @property
    def agreed(self) -> bool:
        return len(self.reports) == len(Side) and not self.disputed

    @property
    def decided(self) -> bool:
        return self.by_dice or self.ruling is not None or self.agreed


@dataclass(frozen=True, slots=True)
class Campaign:
    history: History = field(default_factory=History)
    fought: tuple[Fought, ...] = ()
    engagement: Engagement | None = None  # None before the start and after the end
    players: tuple[Roles, ...] = ()  # a player is known by the seats they hold
    champions: Mapping[Role, Role] = field(default_factory=dict)  # an empty seat, and whose player fights for it
    battles_by_dice: bool = False
    unreported_by_dice: bool = False

    @property
    def number(self) -> int:
        """Of the battle in hand."""
        return self.history.battles + 1

    @property
    def is_over(self) -> bool:
        return self.history.battles == BATTLES

    def player(self, role: Role) -> Roles:
        """Every seat of whoever holds this one; none if it is empty."""
        return next((roles for roles in self.players if role in roles), frozenset())

    def fighters(self, side: Side) -> Roles:
        """The seats that speak for a side of the battle in hand, one for each of its players."""
        ours, theirs = self._called_up(side), self._called_up(side.other)
        # Half of Poland-Lithuania may also hold its enemy. Then the other half speaks for the union.
        undivided = {player: role for player, role in ours.items() if player not in theirs}
        return frozenset((undivided or ours).values())

    def _called_up(self, side: Side) -> dict[Roles, Role]:
        if self.engagement is None:
            return {}
        named = self.engagement.champions.get(side)
        if named and self.player(named):
            return {self.player(named): named}
        seats = self.engagement.battle.realm(side).roles
        roles = (role if self.player(role) else self.champions.get(role, role) for role in seats)
        return {player: role for role in roles if (player := self.player(role))}

    def sides_of(self, roles: Roles) -> list[Side]:
        return [side for side in Side if any(self.player(role) & roles for role in self.fighters(side))]

    @property
    def waiting(self) -> Roles:
        """The sides that have yet to speak; failing those, the master."""
        engagement = self.engagement
        if engagement is None or engagement.decided:
            return frozenset()
        silent = [] if engagement.disputed else [side for side in Side if side not in engagement.reports]
        return frozenset(role for side in silent for role in self.fighters(side)) or frozenset({MASTER})
