"""One power's winter in the making: what it was asked, what it answered, and what came of it."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from judge.core.play import Role
from judge.games.diplomacy.invasions.declarations import WinterStart
from judge.games.diplomacy.rules.orders import Declaration, Declare, Order, Repeat, Retire, Topic, list_of
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change, Event
from judge.games.diplomacy.rules.variant import Variant


class Basis(Enum):
    """The ruling under which a power has a choice."""

    SHRUNK = auto()  # DESTROY: too few centres for its homes (H7)
    NINTH_HOME = auto()  # DESTROY: Rome made a ninth home (E4)
    MOVE = auto()  # DESTROY: it may move a home under [H+4] (H5)
    FLAG = auto()  # HSC: H2
    HELD = auto()  # HSC: further homes, held all year (E1)
    IMPERIAL = auto()  # ISC: E2
    WESTERN = auto()  # ISC: E3
    CAPITAL = auto()  # ICC: E2
    SITES = auto()  # BSC: W5
    ANNOUNCE = auto()  # IMPERIAL ORDER: E5
    FAILED = auto()  # repeat or retire; the one option is the target (E7)


class Choice(NamedTuple):
    topic: Topic
    must: bool  # if so, the judge chooses for a silent power
    places: int  # the most names that count
    options: tuple[str, ...]  # by code
    default: tuple[str, ...]
    basis: Basis

    @property
    def is_open(self) -> bool:
        """Whether an order could change the outcome."""
        return self.basis is Basis.FAILED or not self.must or len(self.options) > self.places

    @property
    def names_awaited(self) -> int:
        """How many names answer it. One BSC will do, as the judge fills the rest; no home is given up unasked."""
        return self.places if self.topic is Topic.DESTROY else 1


class PowerWinter:
    def __init__(self, variant: Variant, position: Position, power: Role, orders: Sequence[Order]) -> None:
        self.start = WinterStart(variant, position, power)
        self.variant, self.position, self.power = self.start
        self.life = variant.nations[power].life
        self.centers = position.centers_of(power)
        self.size = len(self.centers) + position.raises(power)
        self.realm = position.realms[power]
        self.destroyed_home = False
        self.moved_home = False

        self.choices: list[Choice] = []
        self.events: list[Event] = []
        self.kept: list[Order] = []
        self.skipped: list[tuple[Order, str]] = []
        self._unread: dict[Topic | None, list[Declaration]] = {}
        for order in dict.fromkeys(orders):
            if isinstance(order, Declare | Repeat | Retire):
                if objection := self.start.objection(order):
                    self.skipped.append((order, objection))
                else:
                    self._unread.setdefault(list_of(order), []).append(order)

    def ask(
        self, topic: Topic, basis: Basis, places: int, options: Iterable[str], default: Sequence[str] | None = None
    ) -> list[str]:
        """The power's first names that are among the options. With a `default`, every place must be filled."""
        options = tuple(sorted(options))
        places = min(places, len(options))
        if places <= 0:
            return []
        self.choices.append(Choice(topic, default is not None, places, options, tuple(default or ())[:places], basis))
        unread = self._unread.get(topic, [])
        valid = [order for order in unread if isinstance(order, Declare) and order.province in options][:places]
        self.keep(valid)
        return [order.province for order in valid]

    def unread(self, topic: Topic) -> list[Declaration]:
        return list(self._unread.get(topic, ()))

    def keep(self, orders: Iterable[Declaration]) -> None:
        for order in orders:
            self._unread[list_of(order)].remove(order)
            self.kept.append(order)

    def skip(self, topic: Topic, reason: str, unless: Iterable[str] = ()) -> None:
        """Pass over what is left of a list, but for the entries that name a province in `unless`."""
        spared = set(unless)
        for order in self.unread(topic):
            if not (isinstance(order, Declare) and order.province in spared):
                self._unread[topic].remove(order)
                self.skipped.append((order, reason))

    def note(
        self,
        change: Change,
        provinces: Iterable[str] = (),
        *,
        number: int = 0,
        other: Role | None = None,
        default: bool = False,
    ) -> None:
        self.events.append(Event(change, self.power, tuple(sorted(provinces)), number, other, default))
