"""What happened in a turn, as data. The report finds the words."""

from typing import NamedTuple, TypeAlias

from judge.core.play import Role
from judge.games.usa.rules.board import Card
from judge.games.usa.rules.orders import Order, Regroup
from judge.games.usa.rules.position import Unit
from judge.games.usa.rules.units import Units


class Done(NamedTuple):
    order: Order
    automatic: bool = False


class Regrouped(NamedTuple):
    order: Regroup
    moved: Units
    hindrance: str  # why the rest stayed


class Shot(NamedTuple):
    number: int  # throws are numbered through the game
    by: str  # a type, "strike", or "rest" for the remainder of Low Luck
    face: int
    value: int

    @property
    def hit(self) -> bool:
        return self.face <= self.value


class Volley(NamedTuple):
    powers: tuple[Role, ...]
    shots: tuple[Shot, ...]
    total: int = 0  # of the values, with Low Luck
    sure: int = 0

    @property
    def hits(self) -> int:
        return self.sure + sum(shot.hit for shot in self.shots)


class Exchange(NamedTuple):
    """One round of a battle."""

    combined_arms: bool
    attack: Volley
    defence: tuple[Volley, ...]


class Battle(NamedTuple):
    at: str
    defenders: tuple[Role, ...]
    strike: Shot | None
    exchanges: tuple[Exchange, ...]
    lost: tuple[Unit, ...]
    retreated: bool
    retreated_to: str | None  # None if only aircraft broke off
    invader_cities: int | None  # the new count, if the attacker took the territory


class Taken(NamedTuple):
    at: str
    loser: Role
    tower: bool
    truck: bool


class Landed(NamedTuple):
    kind: str
    origin: str
    base: str | None  # None: destroyed


class Liberated(NamedTuple):
    cities: tuple[str, ...]


class TruckArrived(NamedTuple):
    at: str


class Banked(NamedTuple):
    power: Role
    income: int


class Drawn(NamedTuple):
    card: Card | None  # None: no card could come up, and the token is lost
    throws: tuple[tuple[int, int], ...] = ()  # number and face; all but the last were thrown again
    void: bool = False
    truck: bool = False  # it destroyed one


Event: TypeAlias = Done | Regrouped | Battle | Taken | Landed | Liberated | TruckArrived | Banked | Drawn
