"""A movement phase: from the powers' orders to where the units stand, and the cause of every result."""

from collections.abc import Mapping
from functools import lru_cache

from judge.games.diplomacy.rules import convoys
from judge.games.diplomacy.rules.orders import Convoy, Hold, Move, MovementOrder, Support
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Dislodged, Position, Unit
from judge.games.diplomacy.rules.resolver import resolve
from judge.games.diplomacy.rules.results import Cause, Dislodgement, Result, Why
from judge.games.diplomacy.rules.strength import Battle
from judge.games.diplomacy.rules.variant import Variant

_unit = lru_cache(maxsize=50_000)(Unit)  # looking one up is quicker than making it


class Movement:
    def __init__(self, variant: Variant, position: Position, orders: Mapping[str, MovementOrder]) -> None:
        """`orders` are legal and exact, by the province of their unit."""
        self.orders = orders
        self._battle = battle = Battle(variant.board, position, orders)
        resolve(battle)

        self.units = units = dict(position.units)
        self.victors: dict[str, str] = {}  # for each dislodged unit, the move that dislodged it
        moves, places = battle.moves, battle.places
        arrivals = [(start, units.pop(start)) for start, succeeded in battle.succeeded.items() if succeeded]
        for start, unit in arrivals:
            if (end := moves[start]) in units:
                self.victors[end] = start
            units[end] = _unit(unit.power, unit.kind, places[start])
        self.dislodged = {
            province: Dislodged(position.units[province], retreats)
            for province in self.victors
            if (retreats := self._retreats(province))
        }

    def _retreats(self, province: str) -> tuple[Place, ...]:
        battle = self._battle
        unit, attacker = battle.units[province], self.victors[province]
        if battle.position.is_frozen(unit):  # E7
            return ()
        retreats: tuple[Place, ...] = ()
        for end, places in battle.board.reach[unit.kind][unit.place].items():
            if (
                end not in self.units
                and end not in battle.board.oceans  # M3
                and (end != attacker or attacker in battle.by_sea)  # DATC 6.H.11
                and not (end in battle.attackers and self._is_standoff(end))
            ):
                retreats += places
        return retreats

    def _is_standoff(self, empty: str) -> bool:
        return any(self._battle.prevent_strength(move, True) for move in self._battle.attackers[empty])

    # Causes. Everything is decided by now, so `optimistic` makes no difference.

    def results(self) -> list[Result]:
        return [self._result(unit) for unit in sorted(self._battle.units.values(), key=lambda u: (u.power, u.place))]

    def _result(self, unit: Unit) -> Result:
        battle, start = self._battle, unit.province
        order = self.orders.get(start)
        result = Result(unit.power, order or Hold(unit.piece), order is not None, dislodged=self._dislodgement(start))
        if battle.position.is_frozen(unit):
            return result._replace(cause=Cause(Why.FROZEN, (unit,)))
        if isinstance(order, Support):
            return result._replace(cause=self._support_failure(start, order))
        if isinstance(order, Convoy):
            return result._replace(cause=self._convoy_failure(start, order))
        if isinstance(order, Move):
            result = result._replace(route=self._route(start))
            if battle.succeeded[start]:
                return result._replace(strength=battle.attack_strength(start, True))
            return result._replace(cause=self._move_failure(start))
        return result

    def _dislodgement(self, province: str) -> Dislodgement | None:
        if (move := self.victors.get(province)) is None:
            return None
        battle = self._battle
        retreats = self.dislodged[province].retreats if province in self.dislodged else ()
        strengths = battle.attack_strength(move, True), battle.resistance(move, True)
        return Dislodgement(battle.units[move], *strengths, retreats)

    def _route(self, move: str) -> tuple[str, ...]:
        battle = self._battle
        if move not in battle.by_sea:
            return ()
        if battle.carried[move]:
            return battle.convoy_route(move, True)
        return convoys.route(battle.board, move, battle.moves[move], battle.carriers.get(move, set()))

    def _support_failure(self, supporter: str, order: Support) -> Cause | None:
        battle, helped = self._battle, self._battle.units[order.helped.province]
        if not battle.matches(order):
            return Cause(Why.FROZEN if battle.position.is_frozen(helped) else Why.VOID, (helped,))
        aim = (order.to or helped.place).province
        cutters = [move for move in battle.attackers.get(supporter, ()) if battle.cuts(move, supporter, aim, True)]
        return Cause(Why.CUT, self._units(cutters)) if cutters else None

    def _convoy_failure(self, fleet: str, order: Convoy) -> Cause | None:
        battle, army = self._battle, order.army.province
        if fleet not in battle.carriers.get(army, ()) or army not in battle.by_sea:
            return Cause(Why.FROZEN if battle.position.is_frozen(battle.units[army]) else Why.VOID, self._units([army]))
        return self._why_not_carried(army)

    def _why_not_carried(self, army: str) -> Cause | None:
        battle = self._battle
        if battle.has_path(army, True):
            return None
        if army in battle.paradoxes:
            return Cause(Why.PARADOX)
        if not self._route(army):
            return Cause(Why.NO_CONVOY)
        return Cause(
            Why.CONVOY_BROKEN, self._units([fleet for fleet in battle.carriers[army] if fleet in self.victors])
        )

    def _move_failure(self, move: str) -> Cause:
        battle, end = self._battle, self._battle.moves[move]
        if cause := self._why_not_carried(move):
            return cause
        full = 1 + battle.support(move, True)
        attack, resistance = battle.attack_strength(move, True), battle.resistance(move, True)
        head_to_head = battle.is_head_to_head(move)
        if attack <= resistance and (head_to_head or not battle.is_vacated(end, True)):
            defender = (battle.units[end],)
            if attack == 0:
                return Cause(Why.OWN_UNIT, defender, full, resistance)
            return Cause(
                Why.HEAD_TO_HEAD if head_to_head else Why.REPELLED, defender, attack, resistance, full - attack
            )
        if attack <= resistance:
            return Cause(Why.OCEAN, (), attack, resistance)
        rivals = {rival: battle.prevent_strength(rival, True) for rival in battle.attackers[end] if rival != move}
        strong = sorted((rival for rival in rivals if rivals[rival] >= attack), key=lambda each: (-rivals[each], each))
        units = tuple(battle.units[rival] for rival in strong)
        return Cause(Why.STANDOFF, units, attack, rivals[strong[0]], full - attack)

    def _units(self, provinces: list[str]) -> tuple[Unit, ...]:
        return tuple(self._battle.units[province] for province in sorted(provinces))
