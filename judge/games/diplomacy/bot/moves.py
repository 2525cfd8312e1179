"""Orders for a movement phase, chosen greedily: keep what is won, attack, guard, back up, and march the rest on."""

from judge.core.play import Roles
from judge.games.diplomacy.bot.assessment import Assessment
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.calendar import AUTUMN
from judge.games.diplomacy.rules.convoys import route
from judge.games.diplomacy.rules.orders import Convoy, Hold, Move, MovementOrder, Support
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Unit


class MovePlanner:
    def __init__(self, assessment: Assessment, powers: Roles) -> None:
        self.assessment, self.powers = assessment, powers
        self.board, self.position, self.random = assessment.board, assessment.position, assessment.random
        self.autumn = self.position.phase.season == AUTUMN
        self.orders: dict[Unit, MovementOrder] = {}
        self.free = [unit for _, unit in sorted(self.position.units.items()) if unit.power in powers]
        self.random.shuffle(self.free)
        self.guards: set[Unit] = set()  # free to support, but not to leave
        self.entering: dict[str, Unit] = {}  # who moves to each province
        self.leaving: set[str] = set()

    def plan(self) -> dict[Unit, MovementOrder]:
        self._choose_guards()
        for province in self._objectives():
            self._attack(province)
        self._back_up_attacks()
        for unit in sorted(self.free, key=self._distance):
            if unit in self.free and unit not in self.guards:
                self._march(unit)
        for unit in list(self.free):
            self._stand_by(unit)
        return self.orders

    def _give(self, unit: Unit, order: MovementOrder) -> None:
        self.free.remove(unit)
        self.orders[unit] = order
        if isinstance(order, Move):
            self.entering[order.to.province] = unit
            self.leaving.add(unit.province)

    def _distance(self, unit: Unit, place: str | None = None) -> int:
        return self.assessment.distance(unit.power, unit.kind, place or unit.place)

    def _next_to(self, province: str) -> list[Unit]:
        return [unit for unit in self.free if province in self.board.reach[unit.kind][unit.place]]

    def _is_open(self, province: str) -> bool:
        """Whether no friend will be in the way."""
        is_clear = province not in self.position.units or province in self.leaving
        return province not in self.entering and (is_clear or self.assessment.enemy_in(province) is not None)

    def _choose_guards(self) -> None:
        for unit in list(self.free):
            here = unit.province
            if self.position.is_frozen(unit) or self._would_hold_all_year(unit):
                self._give(unit, Hold(unit.piece))
            elif self.assessment.wants(unit.power, here):
                if self.autumn or self.assessment.danger(here) or self.random.random() < 0.7:
                    self.guards.add(unit)
            elif self._would_guard(unit):
                self.guards.add(unit)

    def _would_guard(self, unit: Unit) -> bool:
        threatened = self.position.owners.get(unit.province) == unit.power and self.assessment.danger(unit.province) > 0
        return threatened and self.random.random() < (0.8 if self.autumn else 0.4)

    def _would_hold_all_year(self, unit: Unit) -> bool:
        gains = self.assessment.planner.gains_by_holding(self.assessment, unit)
        return gains and (self.autumn or self.random.random() < 0.2)

    def _objectives(self) -> list[str]:
        """Centres to take, centres to cover, and enemies and oceans in the way; the most pressing first."""
        assessment, worth = self.assessment, {}
        targets = assessment.planner.targets(self.position, self.powers)
        near = {province for unit in self.free for province in self.board.neighbours[unit.province]}
        at_sea = {unit.province for unit in self.free if unit.kind == FLEET} & self.board.waters
        for province in sorted(near):
            is_ours = self.position.owners.get(province) in self.powers
            if province in targets:
                value = 20.0
            elif is_ours and assessment.enemy_in(province):
                value = 10
            elif any(assessment.wants(power, province) for power in self.powers):
                value = 9 - assessment.danger(province)
            elif is_ours and assessment.danger(province) and self.autumn:
                value = 6
            elif assessment.enemy_in(province) or (
                province in self.board.oceans and at_sea and self.random.random() < 0.3
            ):
                value = 1
            else:
                continue
            worth[province] = value + 3 * self.random.random()
        return sorted(worth, key=worth.__getitem__, reverse=True)

    def _attack(self, province: str) -> None:
        if not self._is_open(province):
            return
        near = self._next_to(province)
        movers = [
            unit
            for unit in near
            if unit not in self.guards and not self.assessment.belongs_to_friend(unit.power, province)
        ]
        if province in self.board.centers and self.position.owners.get(province) in self.assessment.friends:
            movers.sort(key=lambda unit: not self.assessment.wants(unit.power, province))
        needs_support = self.assessment.enemy_in(province) is not None or province in self.board.oceans
        if movers and len(near) > needs_support:
            mover = movers[0]
            places = self.board.reach[mover.kind][mover.place][province]
            self._give(mover, Move(mover.piece, min(places, key=lambda place: self._distance(mover, place))))
        elif not self._land_in(province, needs_support):
            return
        if needs_support:
            self._support(max(self._next_to(province), key=self.guards.__contains__), province)

    def _land_in(self, province: str, needs_support: bool) -> bool:
        """Convoy some free army there, if that leaves a unit to support it where one is needed."""
        if province not in self.board.reach[ARMY] or province not in self.board.centers:
            return False
        for army in self.free:
            if (
                army.kind == ARMY
                and army not in self.guards
                and not self.assessment.belongs_to_friend(army.power, province)
            ):
                chain = route(self.board, army.province, province, self._fleets_at_sea())
                others = [unit for unit in self._next_to(province) if unit.province not in chain and unit != army]
                if chain and len(others) >= needs_support:
                    self._convoy(army, province, chain)
                    return True
        return False

    def _fleets_at_sea(self) -> set[str]:
        return {unit.province for unit in self.free if unit.kind == FLEET and unit.province in self.board.waters}

    def _convoy(self, army: Unit, to: str, chain: tuple[str, ...]) -> None:
        self._give(army, Move(army.piece, Place(to), via=to in self.board.reach[ARMY][army.place]))
        for water in chain:
            fleet = self.position.units[water]
            self._give(fleet, Convoy(fleet.piece, army.piece, Place(to)))

    def _support(self, unit: Unit, province: str) -> None:
        self._give(unit, Support(unit.piece, self.entering[province].piece, Place(province)))

    def _back_up_attacks(self) -> None:
        """Outnumber the defenders where there are units to spare, or else cut their support."""
        for province in list(self.entering):
            defenders = self.assessment.threats.get(province, [])
            helpers = sorted(self._next_to(province), key=self.guards.__contains__, reverse=True)[: len(defenders)]
            for unit in helpers:
                self._support(unit, province)
            for enemy in defenders[len(helpers) :] if self.assessment.enemy_in(province) else ():
                cutters = [unit for unit in self._next_to(enemy.province) if unit not in self.guards]
                if cutters and self._is_open(enemy.province):
                    place = self.board.reach[cutters[0].kind][cutters[0].place][enemy.province][0]
                    self._give(cutters[0], Move(cutters[0].piece, place))

    def _march(self, unit: Unit) -> None:
        if unit.kind == ARMY and self._distance(unit) > 3 and self._embark(unit):
            return
        if unit.kind == FLEET and self._distance(unit) > 2 and self._carry_army(unit):
            return
        best, lowest = None, self._distance(unit) + 0.8
        for place in self.board.moves(unit.kind, unit.place):
            province = place.province
            if not self._is_open(province) or province in self.board.oceans:
                continue
            if self.autumn and self.assessment.belongs_to_friend(unit.power, province):
                continue
            cost = (
                self._distance(unit, place)
                + self.random.random() * 1.3
                + 1.2 * bool(self.assessment.enemy_in(province))
            )
            if cost < lowest:
                best, lowest = place, cost
        if best:
            self._give(unit, Move(unit.piece, best))

    def _carry_army(self, fleet: Unit) -> bool:
        """Carry a neighbouring army that is far from the war, and tell whether the fleet now has its order."""
        for province in self.board.reach[FLEET][fleet.place] if fleet.province in self.board.waters else ():
            army = self.position.units.get(province)
            if army in self.free and army.kind == ARMY and army not in self.guards and self._distance(army) > 3:
                self._embark(army)
        return fleet not in self.free

    def _embark(self, army: Unit) -> bool:
        fleets = self._fleets_at_sea()
        if not fleets & self.board.shores[army.province]:
            return False
        shores = {province for water in fleets for province in self.board.neighbours[water]}
        landings = sorted(
            (self._distance(army, province), province)
            for province in shores & self.board.reach[ARMY].keys()
            if province not in self.position.units and self._is_open(province)
        )
        for distance, province in landings:
            if distance + 2 > self._distance(army):
                break
            chain = route(self.board, army.province, province, fleets)
            if chain and not self.assessment.belongs_to_friend(army.power, province):
                self._convoy(army, province, chain)
                return True
        return False

    def _stand_by(self, unit: Unit) -> None:
        """Support whichever neighbour is in most danger, or hold."""
        needs = {}
        for province in self.board.reach[unit.kind][unit.place]:
            friend = self.position.units.get(province)
            stays = friend and friend.power in self.powers and province not in self.leaving
            if province in self.entering or (friend and stays and not self.position.is_frozen(friend)):
                needs[province] = self.assessment.danger(province) * (2 if province in self.board.centers else 1)
        neediest = max(needs, key=needs.__getitem__, default="")
        if not needs.get(neediest):
            self._give(unit, Hold(unit.piece))
        elif neediest in self.entering:
            self._support(unit, neediest)
        else:
            self._give(unit, Support(unit.piece, self.position.units[neediest].piece))
