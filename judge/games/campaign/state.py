"""A campaign in progress: who plays, what has been fought, and what has been said of the open battles."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from judge.core.play import MASTER, Role, Roles
from judge.games.campaign.battles import Battle, Result, Side
from judge.games.campaign.consequences import consequences
from judge.games.campaign.history import BATTLES_A_DECADE, FIRST_DECADE, LAST_DECADE, History, after, is_undone
from judge.games.campaign.theatres import Thrown


class Authority(StrEnum):
    """Why a result stands."""

    AGREED = "agreed"
    UNDISPUTED = "undisputed"
    RULED = "ruled"
    DICE = "dice"
    ENTERED = "entered"  # by the master, from a campaign begun on paper


class Decision(NamedTuple):
    result: Result
    authority: Authority
    duel: tuple[tuple[int, int], ...] = ()  # the attacker's and the defender's dice, if they decided it


@dataclass(frozen=True, slots=True)
class Fought:
    number: int
    thrown: Thrown
    decision: Decision
    fighters: Mapping[Side, Roles]  # the seats whose players fought it
    consequences: tuple[str, ...]
    stories: Mapping[Role, str] = field(default_factory=dict)  # battle reports, by their writers' seats

    @property
    def battle(self) -> Battle:
        return self.thrown.battle


@dataclass(frozen=True, slots=True)
class OpenBattle:
    """A battle that has been thrown. It stays open until all that were thrown with it are decided."""

    number: int
    thrown: Thrown
    claims: Mapping[Side, Result] = field(default_factory=dict)  # what each side says the result was
    disputes: Mapping[Side, str] = field(default_factory=dict)  # who sent DISPUTE, and why; only the master reads why
    corrected: bool = False  # a claim was changed, so a bare CONFIRM might be meant for the old one
    stand_ins: Mapping[Side, Role] = field(default_factory=dict)  # named for this battle alone
    stories: Mapping[Role, str] = field(default_factory=dict)
    ruling: Result | None = None
    by_dice: bool = False
    throw_again: bool = False
    replaces: tuple[Battle, ...] = ()  # those for which the master threw again
    announced: bool = False  # everyone has been told its result, so the sides can no longer change it
    closed: Decision | None = None  # by an earlier turn, which left other battles open

    @property
    def battle(self) -> Battle:
        return self.thrown.battle

    @property
    def disputed(self) -> bool:
        return bool(self.disputes) or len(set(self.claims.values())) > 1

    @property
    def claimed(self) -> Result | None:
        """The result that would stand at the deadline."""
        return None if self.disputed else next(iter(self.claims.values()), None)

    @property
    def needs_dice(self) -> bool:
        return not self.closed and (self.by_dice or self.throw_again)

    @property
    def decision(self) -> Decision | None:
        if self.closed or self.needs_dice:
            return self.closed
        if self.ruling:
            return Decision(self.ruling, Authority.RULED)
        return Decision(self.claimed, Authority.AGREED) if self.claimed and len(self.claims) == len(Side) else None

    @property
    def is_with_the_sides(self) -> bool:
        """Whether they can still change what becomes of it."""
        return not (self.closed or self.announced or self.ruling or self.needs_dice)

    @property
    def is_undecided(self) -> bool:
        return not (self.decision or self.needs_dice)


@dataclass(frozen=True, slots=True)
class Campaign:
    history: History = field(default_factory=History)  # without the open battles; `latest` has them
    fought: tuple[Fought, ...] = ()
    open: tuple[OpenBattle, ...] = ()  # none before the start and after the end
    players: tuple[Roles, ...] = ()  # a player is known by the seats they hold
    names: Mapping[Role, str] = field(default_factory=dict)  # of the players who gave one, by their first seats
    stand_ins: Mapping[Role, Role] = field(default_factory=dict)  # an empty seat, and whose player fights for it
    battles_by_dice: bool = False
    unreported_by_dice: bool = False
    at_once: int = 1
    first_decade: int = FIRST_DECADE
    last_decade: int = LAST_DECADE

    @property
    def length(self) -> int:
        """In battles."""
        return ((self.last_decade - self.first_decade) // 10 + 1) * BATTLES_A_DECADE

    @property
    def is_over(self) -> bool:
        return len(self.fought) == self.length

    def decade_of(self, number: int) -> int:
        return self.first_decade + (number - 1) // BATTLES_A_DECADE * 10

    @property
    def decade(self) -> int:
        return min(self.history.decade, self.last_decade)

    def with_battle(self, changed: OpenBattle) -> "Campaign":
        return replace(self, open=tuple(changed if each.number == changed.number else each for each in self.open))

    def history_before(self, number: int) -> History:
        """G5: open battles count in the order of their numbers, whichever was decided first."""
        history = self.history
        for each in self.open:
            if each.number < number and each.decision:
                history = after(history, each.battle, each.decision.result)
        return history

    @property
    def latest(self) -> History:
        return self.history_before(self.length + 1)

    def stakes(self, battle: OpenBattle, result: Result) -> tuple[str, ...]:
        """What this result would change, as things stand."""
        history = self.history_before(battle.number)
        if is_undone(history, battle.battle):
            return ("What it was fought over is already settled, so it changes nothing.",)
        return consequences(history, after(history, battle.battle, result))

    def depends_on(self, battle: OpenBattle) -> list[int]:
        """The earlier battles that are still to be decided, if they could change this one's stakes."""
        earlier = [each for each in self.open if each.number < battle.number and not each.decision]
        if not earlier:
            return []
        futures = set()
        for results in product(Result, repeat=len(earlier)):
            future = self
            for each, result in zip(earlier, results, strict=True):
                future = future.with_battle(replace(each, closed=Decision(result, Authority.RULED)))
            futures.add(tuple(future.stakes(battle, result) for result in Result))
        return [each.number for each in earlier] if len(futures) > 1 else []

    def decided(self) -> tuple[Fought, ...]:
        """The battles fought, and those open ones whose results stand."""
        return self.fought + tuple(
            Fought(
                each.number,
                each.thrown,
                each.decision,
                {side: self.fighters(each, side) for side in Side},
                self.stakes(each, each.decision.result),
                each.stories,
            )
            for each in self.open
            if each.decision
        )

    def player(self, role: Role) -> Roles:
        """Every seat of whoever holds this one; none if it is empty."""
        return next((roles for roles in self.players if role in roles), frozenset())

    def fighters(self, battle: OpenBattle, side: Side) -> Roles:
        """The seats that speak for a side, one for each of its players."""
        ours, theirs = self._players_of(battle, side), self._players_of(battle, side.other)
        # Half of Poland-Lithuania may also hold its enemy. Then the other half speaks for the union.
        undivided = {player: role for player, role in ours.items() if player not in theirs}
        return frozenset((undivided or ours).values())

    def _players_of(self, battle: OpenBattle, side: Side) -> dict[Roles, Role]:
        named = battle.stand_ins.get(side)
        if named and self.player(named):
            return {self.player(named): named}
        seats = battle.battle.realm(side).roles
        roles = (role if self.player(role) else self.stand_ins.get(role, role) for role in seats)
        return {player: role for role in roles if (player := self.player(role))}

    def sides_of(self, battle: OpenBattle, roles: Roles) -> list[Side]:
        return [side for side in Side if any(self.player(role) & roles for role in self.fighters(battle, side))]

    def awaited_in(self, battle: OpenBattle) -> Roles:
        """The sides that have yet to speak; failing those, the master."""
        if not battle.is_undecided:
            return frozenset()
        silent = [] if battle.disputed else [side for side in Side if side not in battle.claims]
        return frozenset(role for side in silent for role in self.fighters(battle, side)) or frozenset({MASTER})

    @property
    def needs_dice(self) -> bool:
        """Dice are thrown only in a turn. So one is played at once, which leaves the other battles as they are."""
        return any(each.needs_dice for each in self.open)

    @property
    def waiting(self) -> Roles:
        return frozenset() if self.needs_dice else frozenset[Role]().union(*map(self.awaited_in, self.open))

    @property
    def acting(self) -> Roles:
        theirs = [] if self.needs_dice else [each for each in self.open if each.is_with_the_sides]
        # The master may name someone for a side that has no player.
        return self.waiting.union(*(self.fighters(each, side) or {MASTER} for each in theirs for side in Side))
