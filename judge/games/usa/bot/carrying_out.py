"""Turning a plan into orders. Each is made on a `Turn`, so the block is legal by the same code that will check it."""

from judge.games.usa.bot.choices import Choices
from judge.games.usa.bot.evaluation import STRIKE
from judge.games.usa.bot.search import IDLE, Option, Piece, Plan
from judge.games.usa.rules import checks, defaults, movement, placing
from judge.games.usa.rules.orders import AutoPlace, Illegal, Move, Order, Place, Regroup, Strike
from judge.games.usa.rules.routes import Path, Trip, end_bar, shortest_paths
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, in_type_order


class Rehearsal:
    def __init__(self, choices: Choices, plan: Plan) -> None:
        self.turn = choices.turn.copy()
        self.choices = choices
        self.clear = choices.reach.clear
        self.plan = plan
        self.orders: list[Order] = []
        self.stranded: list[tuple[str, str]] = []  # the type and battle of each aircraft that could not get home

    def place(self) -> None:
        turn = self.turn
        for piece in self.plan.pieces:
            if site := piece.chosen.site:
                if placing.site_bar(turn, piece.kind, site):  # a third militia
                    self.plan.assign(piece, IDLE)
                else:
                    self.orders.append(order := Place((piece.kind,), site))
                    placing.place(turn, order)
        if placing.available(turn) and checks.unplaced(turn):
            self.orders.append(AutoPlace())
            defaults.auto_place(turn)

    def play(self) -> None:
        self.place()
        late = self._move()
        if aimed := sorted(piece.chosen.end for piece in self.plan.pieces if piece.kind == STRIKE and piece.chosen.end):
            self.orders.append(order := Strike(tuple(aimed)))
            movement.aim(self.turn, order)
        won = checks.all_won(self.turn)  # which is when there is least room
        self._land_aircraft(won)
        for piece in late:
            self._regroup(won, piece.kind, piece.chosen.path)

    def _move(self) -> list[Piece]:
        """Attackers go first, and the rest from the front backwards, so that each makes room for the next.

        Returns the units that must wait for the regroup, since aircraft are in their way until then.
        """
        to_go = self.choices.evaluation.to_go
        waiting = [piece for piece in self.plan.pieces if len(piece.chosen.path) > 1]
        waiting.sort(key=lambda each: (each.chosen.end in self.clear, to_go[each.chosen.path[-1]], each.chosen.path))
        while len(blocked := [piece for piece in waiting if not self._follow(piece)]) < len(waiting):
            waiting = blocked
        late = []
        for piece in blocked:
            origin, *steps = piece.chosen.path
            if self.clear.issuperset(steps) and any(unit.kind in AIRCRAFT for unit in self.turn.own(steps[-1])):
                late.append(piece)
                continue
            ends = {origin, *self._paths(piece.kind, origin)}
            options = self.choices.moves(piece.kind, origin, piece.chosen.site)
            self.plan.improve(piece, [option for option in options if option.path[-1] in ends])
            if len(piece.chosen.path) > 1 and not self._follow(piece):
                self.plan.assign(piece, options[0])
        return late

    def _paths(self, kind: str, origin: str) -> dict[str, Path]:
        return shortest_paths(self.turn, Trip(kind, self.turn.board.kinds[kind].combat_move), (origin,))

    def _follow(self, piece: Piece) -> bool:
        """Make the piece's move, by another way if its own is full."""
        path = piece.chosen.path
        if self._go(piece.kind, path):
            return True
        detour = self._paths(piece.kind, path[0]).get(path[-1]) if len(path) > 2 else None
        return detour is not None and self._go(piece.kind, detour)

    def _go(self, kind: str, path: Path) -> bool:
        try:
            self.orders.append(movement.move(self.turn, Move((kind,), path)))
        except Illegal:
            return False
        return True

    def _land_aircraft(self, won: Turn) -> None:
        """Those that fought have the first choice of bases, since they cannot fly so far."""
        flights = [(code, unit) for code in won.occupied() for unit in won.own(code) if unit.kind in AIRCRAFT]
        landed = []
        for code, unit in sorted(flights, key=lambda flight: won.is_base(flight[0])):
            if won.is_base(code) and code not in self.clear:
                continue  # it is fighting for its own base
            trip = Trip(unit.kind, movement.regroup_reach(won, code, unit), regrouping=True)
            bases = [end for end in shortest_paths(won, trip, (code,)) if not end_bar(won, trip, end)]
            if not bases and not won.is_base(code):
                self.stranded.append((unit.kind, code))
            landed.append(piece := Piece(unit.kind, ()))
            self.plan.improve(piece, [Option((code, end), end) for end in (code, *bases) if end in self.clear])
            if piece.chosen.end not in (None, code):
                self._regroup(won, unit.kind, piece.chosen.path)
        for piece in landed:
            self.plan.assign(piece, IDLE)

    def _regroup(self, won: Turn, kind: str, path: Path) -> None:
        if movement.regroup(won, Regroup((kind,), path)):
            return
        last = self.orders[-1] if self.orders else None
        if isinstance(last, Regroup) and last.path == path:
            self.orders[-1] = Regroup(in_type_order([*last.units, kind]), path)
        else:
            self.orders.append(Regroup((kind,), path))
