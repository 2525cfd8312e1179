"""The rules of one movement phase: how strong each move is, and what resists it. The terms are the DATC's.

A move and a unit are both known by the province in which the unit starts. Two kinds of thing are decided, by
`resolver`: whether each convoy holds, and whether each move succeeds. Until then every rule here takes `optimistic`:
True reads each open question in favour of the thing asked about, and False against it, so the two answers are bounds.
"""

from collections.abc import Mapping

from judge.games.diplomacy.rules import convoys
from judge.games.diplomacy.rules.board import ARMY, Board
from judge.games.diplomacy.rules.orders import Convoy, Move, MovementOrder, Support
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position


class Battle:
    def __init__(self, board: Board, position: Position, orders: Mapping[str, MovementOrder]) -> None:
        """`orders` are legal and exact, by the province of their unit."""
        self.board = board
        self.position = position
        self.units = position.units
        self.orders = orders

        self.moves: dict[str, str] = {}  # the province that each move aims at
        self.places: dict[str, Place] = {}  # and the place, with its coast
        self.attackers: dict[str, list[str]] = {}  # the moves into each province
        self.supporters: dict[str, list[str]] = {}  # the supports that match what each unit does
        self.carriers: dict[str, set[str]] = {}  # the fleets whose convoy matches each army's move
        self.by_sea: set[str] = set()
        self._index()

        self.carried: dict[str, bool] = {}  # decided so far: whether the convoy of a move by sea holds
        self.succeeded: dict[str, bool] = {}  # decided so far: whether a move succeeds
        self.paradoxes: set[str] = set()  # the moves by sea that failed by the Szykman rule

    def _index(self) -> None:
        land = self.board.reach[ARMY]
        supports: list[tuple[str, Support]] = []
        convoying: list[tuple[str, Convoy]] = []
        moves, places, attackers = self.moves, self.places, self.attackers
        for start, order in self.orders.items():
            if type(order) is Move:
                places[start] = order.to
                moves[start] = end = order.to.province
                attackers.setdefault(end, []).append(start)
                if order.via or (order.unit.kind == ARMY and end not in land[order.unit.place]):
                    self.by_sea.add(start)
            elif type(order) is Support:
                supports.append((start, order))
            elif type(order) is Convoy:
                convoying.append((start, order))
        for start, support in supports:
            if self.matches(support):
                self.supporters.setdefault(support.helped.place.province, []).append(start)
        for start, convoy in convoying:
            if moves.get(army := convoy.army.province) == convoy.to:
                self.carriers.setdefault(army, set()).add(start)
                if self.units[start].power == self.units[army].power:
                    self.by_sea.add(army)  # its own fleet's order shows the intent (DATC 6.G.1)

    def matches(self, support: Support) -> bool:
        helped = support.helped.place.province
        if support.to is None:
            return helped not in self.moves and not self.position.is_frozen(self.units[helped])  # E7
        return support.to == self.moves.get(helped) or support.to == self.places.get(helped)

    # Convoys

    def convoy_route(self, army: str, optimistic: bool) -> tuple[str, ...]:
        """A convoy fails only when all its routes do."""
        afloat = {fleet for fleet in self.carriers.get(army, ()) if not self.is_dislodged(fleet, not optimistic)}
        return convoys.route(self.board, army, self.moves[army], afloat)

    def is_dislodged(self, fleet: str, optimistic: bool) -> bool:
        """Whether a convoying fleet is dislodged. As it stands still, that depends on other convoys alone."""
        return any(self.prevails(attacker, optimistic) for attacker in self.attackers.get(fleet, ()))

    def has_path(self, move: str, optimistic: bool) -> bool:
        return move not in self.by_sea or self.carried.get(move, optimistic)

    # Supports

    def cuts(self, attacker: str, supporter: str, aim: str, optimistic: bool) -> bool:
        if self.units[attacker].power == self.units[supporter].power:
            return False
        if attacker == aim:  # the unit that the support is against cuts it only by dislodging the supporter
            return self.succeeded.get(attacker, optimistic)
        return self.has_path(attacker, optimistic)

    def support(self, unit: str, optimistic: bool, but: str | None = None) -> int:
        """The uncut supports for what a unit does, leaving out those of the power `but`."""
        total = 0
        for supporter in self.supporters.get(unit, ()):
            if self.units[supporter].power != but:
                aim = self.moves.get(unit, unit)
                for attacker in self.attackers.get(supporter, ()):
                    if self.cuts(attacker, supporter, aim, not optimistic):
                        break
                else:
                    total += 1
        return total

    # Strengths

    def is_head_to_head(self, move: str) -> bool:
        end = self.moves[move]
        return self.moves.get(end) == move and move not in self.by_sea and end not in self.by_sea

    def is_vacated(self, province: str, optimistic: bool) -> bool:
        return province not in self.units or (province in self.moves and self.succeeded.get(province, optimistic))

    def attack_strength(self, move: str, optimistic: bool) -> int:
        if not self.has_path(move, optimistic):
            return 0
        end = self.moves[move]
        if self.is_vacated(end, optimistic) and not self.is_head_to_head(move):
            return 1 + self.support(move, optimistic)
        # No power dislodges its own unit, or helps another to.
        defender = self.units[end].power
        return 0 if defender == self.units[move].power else 1 + self.support(move, optimistic, but=defender)

    def hold_strength(self, province: str, optimistic: bool) -> int:
        if self.is_vacated(province, not optimistic):
            return 1 if province in self.board.oceans else 0  # an ocean resists even when empty (M3)
        return 1 if province in self.moves else 1 + self.support(province, optimistic)

    def defend_strength(self, move: str, optimistic: bool) -> int:
        return 1 + self.support(move, optimistic)

    def prevent_strength(self, move: str, optimistic: bool) -> int:
        if not self.has_path(move, optimistic):
            return 0
        if self.is_head_to_head(move) and self.succeeded.get(self.moves[move], not optimistic):
            return 0  # a dislodged unit has no effect on the province that its attacker came from
        return 1 + self.support(move, optimistic)

    def resistance(self, move: str, optimistic: bool) -> int:
        """What a move must overcome in the province itself."""
        end = self.moves[move]
        return (
            self.defend_strength(end, optimistic) if self.is_head_to_head(move) else self.hold_strength(end, optimistic)
        )

    def succeeds(self, move: str) -> bool:
        """`prevails`, once any move out of the province aimed at is decided. Most moves need no counting."""
        end = self.moves[move]
        if end in self.units and not self.succeeded.get(end):  # the unit stays, and only support can dislodge it
            return move in self.supporters and self.prevails(move, True)
        contenders = self.attackers[end]
        if len(contenders) == 1:
            if move not in self.by_sea and end not in self.board.oceans:
                return True
        elif move not in self.supporters and end not in self.units and self.by_sea.isdisjoint(contenders):
            return False  # any rival stands it off
        return self.prevails(move, True)

    def prevails(self, move: str, optimistic: bool) -> bool:
        attack = self.attack_strength(move, optimistic)
        for rival in self.attackers[self.moves[move]]:
            if rival != move and attack <= self.prevent_strength(rival, not optimistic):
                return False
        return attack > self.resistance(move, not optimistic)
