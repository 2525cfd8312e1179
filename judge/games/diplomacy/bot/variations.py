"""Small changes to a side's orders for a movement phase, each of which leaves them legal and consistent."""

from typing import TypeAlias

from judge.games.diplomacy.bot.evaluation import Evaluation
from judge.games.diplomacy.rules import convoys
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.orders import Convoy, Hold, Move, MovementOrder, Support
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Unit

Plan: TypeAlias = dict[str, MovementOrder]  # by the province of the unit


class Variations:
    def __init__(self, evaluation: Evaluation, units: list[Unit]) -> None:
        """`units` are those that may be given any order."""
        self.assessment = assessment = evaluation.assessment
        self.board = board = assessment.board
        self.random = assessment.random
        self.units = {unit.province: unit for unit in units}
        self._fleets_at_sea = {unit.province for unit in units if unit.kind == FLEET} & board.waters
        self._reach = {code: board.reach[unit.kind][unit.place] for code, unit in self.units.items()}
        self._next_to: dict[str, list[str]] = {}
        for code, reach in self._reach.items():
            for province in reach:
                self._next_to.setdefault(province, []).append(code)
        self._moves = {code: self._weighted_moves(evaluation, unit) for code, unit in self.units.items()}

    def _weighted_moves(self, evaluation: Evaluation, unit: Unit) -> tuple[list[Place], list[float]]:
        """Where a unit can go, and how often each is worth a try."""
        places = self.board.moves(unit.kind, unit.place)
        if unit.kind == ARMY:
            places += [
                end for end in convoys.landings(self.board, unit.province, self._fleets_at_sea) if end not in places
            ]
        worth = evaluation.worth[unit.power][unit.kind]
        weights = [
            (2 if worth[place] > worth[unit.place] else 0.7)
            + 3 * self.assessment.wants(unit.power, place.province)
            + 2 * (place.province in self.board.centers and self.assessment.danger(place.province) > 0)
            for place in places
        ]
        return places, weights

    def vary(self, plan: Plan) -> Plan:
        plan = dict(plan)
        code = self.random.choice(list(self.units))
        throw = self.random.random()
        if throw < 0.75:
            self._move(plan, code, {code})
        elif throw < 0.8:
            plan[code] = Hold(self.units[code].piece)
        else:
            plan[code] = self._help(plan, code)
        self._mend(plan)
        return plan

    def _move(self, plan: Plan, code: str, busy: set[str]) -> None:
        """Send a unit somewhere, clear its way, and perhaps have others support it or follow it."""
        unit, random = self.units[code], self.random
        places, weights = self._moves[code]
        if not places:
            return
        (place,) = random.choices(places, weights)
        end = place.province
        if end not in self._reach[code]:
            chain = convoys.route(self.board, code, end, self._fleets_at_sea - busy)
            if not chain:
                return
            busy.update(chain)
            plan.update({water: Convoy(self.units[water].piece, unit.piece, Place(end)) for water in chain})
        plan[code] = Move(unit.piece, place)
        if end in self.units and end not in busy and _destination(plan[end]) in (None, code):
            self._move(plan, end, busy | {end})
        resisted = self.assessment.enemy_in(end) or end in self.board.oceans
        eagerness = 0.7 if resisted else 0.3 if self.assessment.danger(end) else 0
        for other in self._next_to.get(end, ()):
            if other not in busy and (_destination(plan[other]) == end or random.random() < eagerness):
                busy.add(other)
                plan[other] = Support(self.units[other].piece, unit.piece, Place(end))
        followers = [other for other in self._next_to.get(code, ()) if other not in busy and other != end]
        if followers and random.random() < 0.2:
            other = random.choice(followers)
            plan[other] = Move(self.units[other].piece, random.choice(self._reach[other][code]))

    def _help(self, plan: Plan, code: str) -> MovementOrder:
        """A support that might be needed, or else a hold."""
        piece, reach = self.units[code].piece, self._reach[code]
        supports = [
            Support(piece, plan[other].unit, Place(end) if end else None)
            for other in self.units
            if other != code
            and (aim := (end := _destination(plan[other])) or other) in reach
            and (self.assessment.danger(aim) or aim in self.board.oceans)
            and not (
                end and end not in self._reach[other] and code in self._fleets_at_sea
            )  # it may be needed to convoy
        ]
        return self.random.choice(supports) if supports else Hold(piece)

    def _mend(self, plan: Plan) -> None:
        """Find other work for those whose convoy, or whom they convoyed or supported, has been ordered elsewhere."""
        for code, order in plan.items():
            if isinstance(order, Move) and (order.via or order.to.province not in self._reach[code]):
                carriers = {
                    water
                    for water in self._fleets_at_sea
                    if plan[water] == Convoy(plan[water].unit, order.unit, order.to)
                }
                if not convoys.route(self.board, code, order.to, carriers):
                    plan[code] = Hold(order.unit)
        for code, order in plan.items():
            if isinstance(order, Support | Convoy) and _destination(plan[order.helped.province]) != order.to:
                plan[code] = self._help(plan, code)


def _destination(order: MovementOrder) -> str | None:
    return order.to.province if type(order) is Move else None
