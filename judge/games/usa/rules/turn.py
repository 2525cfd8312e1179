"""One power's turn in the making, and the terms of section 1 as that power sees them."""

from collections import Counter
from copy import copy

from judge.core.dice import Dice
from judge.core.play import Role
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.events import Event, Taken
from judge.games.usa.rules.options import Flag, Options
from judge.games.usa.rules.orders import Illegal
from judge.games.usa.rules.position import Position, Unit
from judge.games.usa.rules.units import MILITIA


class Turn:
    """Works on its own copy of the position, so orders can be tried and thrown away (12.4)."""

    def __init__(self, board: Board, options: Options, position: Position, power: Role) -> None:
        self.board = board
        self.options = options
        self.figures = board.data_figures if Flag.DATA_VALUES in options else board.text_figures
        self.position = position.copy()
        self.power = power
        self.enemies = frozenset(other for other in options.powers if position.are_enemies(power, other))
        self.events: list[Event] = []
        self.arrivals: list[str] = []  # the types placed so far, bids apart
        self.new_items: Counter[str] = Counter()  # by territory
        self.bid_in: list[str] = []
        self.bid_left = options.bids.get(power, 0)
        self.blitzed: set[str] = set()
        self.strikes: set[str] = set()

    def copy(self) -> "Turn":
        other = copy(self)
        other.position, other.events, other.new_items = self.position.copy(), [], self.new_items.copy()
        other.arrivals, other.bid_in = list(self.arrivals), list(self.bid_in)
        other.blitzed, other.strikes = set(self.blitzed), set(self.strikes)
        return other

    def own(self, code: str) -> list[Unit]:
        return [unit for unit in self.position.at(code) if unit.power == self.power]

    def foes(self, code: str) -> list[Unit]:
        return [unit for unit in self.position.at(code) if unit.power in self.enemies]

    def occupied(self) -> list[str]:
        """Where the power has units, in code order."""
        return sorted(code for code in self.position.units if self.own(code))

    def is_clear(self, code: str) -> bool:
        return self.position.control[code] == self.power and not self.foes(code)

    def is_enemy_held(self, code: str) -> bool:
        return self.position.control[code] in self.enemies

    def is_foreign(self, code: str) -> bool:
        return self.position.control[code] != self.power and not self.is_enemy_held(code)

    def is_closed(self, code: str) -> bool:
        """Whether it is another power's zone (1.2)."""
        return self.board.territories[code].zone not in (None, self.power)

    def zone_bar(self, code: str) -> Illegal | None:
        zone = self.board.territories[code].zone
        return Illegal("1.2", f"{code} is {zone}'s zone, and closed to everyone else") if self.is_closed(code) else None

    def is_base(self, code: str) -> bool:
        return self.position.control[code] == self.power and code not in self.position.taken  # 7.2

    def lack_of_room(self, code: str, kind: str, ahead: int = 0) -> str | None:
        """Why one more unit does not fit (1.5), after `ahead` others that arrive with it."""
        stack = self.position.stack(code, self.power)
        if len(stack) + ahead >= self.figures.stack_limit:
            return f"{code} has no room for more than {self.figures.stack_limit} of {self.power}'s units"
        if kind == MILITIA and stack.count(MILITIA) >= self.figures.militia_stack_limit:
            return f"{code} has no room for more than {self.figures.militia_stack_limit} militia"
        return None

    @property
    def strike_value(self) -> int:
        cards = (self.board.cards[name] for name in self.position.hand.cards)
        return max([self.figures.strike_value, *(card.strike_value for card in cards)])

    def take(self, code: str) -> None:
        """Take control, which is the end of a tower (6.10) or a truck (10.8) there."""
        position = self.position
        tower = code in position.towers and self.power != USA
        self.events.append(Taken(code, position.control[code], tower, code in position.trucks))
        position.control[code] = self.power
        position.taken |= {code}
        position.trucks -= {code}
        if tower:
            position.towers -= {code}

    def throw(self, dice: Dice, sides: int, purpose: str) -> tuple[int, int]:
        """The throw's number in the game, and its face."""
        self.position.throws += 1
        return self.position.throws, dice.roll(sides, purpose)
