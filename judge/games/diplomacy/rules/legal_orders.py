"""Every order that can be given in a position, each in its exact form: just those that `legality.check` returns."""

from collections.abc import Iterator
from functools import cached_property

from judge.core.play import Role
from judge.games.diplomacy.rules import builds, convoys
from judge.games.diplomacy.rules.board import ARMY
from judge.games.diplomacy.rules.calendar import MOVEMENT, RETREATS
from judge.games.diplomacy.rules.legality import fleets_at_sea
from judge.games.diplomacy.rules.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, Support, Waive
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Variant


class LegalOrders:
    """Make one for a position and ask it about many units: what they share is worked out once."""

    def __init__(self, variant: Variant, position: Position) -> None:
        self.variant, self.board, self.position = variant, variant.board, position

    def of_power(self, power: Role) -> list[Order]:
        """By unit. In winter each could count in some mail; `winter.plan` says which do."""
        position = self.position
        if position.winner:
            return []
        if position.phase.kind in (MOVEMENT, RETREATS):
            return [order for unit in position.units_to_order(power) for order in self.of_unit(unit)]
        allowed = builds.unranked_allowance(self.variant, position, power)
        return [
            *map(Build, allowed.sites),
            *([Waive()] if allowed.due > 0 else []),
            *(Disband(unit.piece) for unit in allowed.removable),
            *self.variant.winter.declarations(self.variant, position, power),
        ]

    def of_unit(self, unit: Unit) -> list[Order]:
        position = self.position
        if position.winner:
            return []
        if position.phase.kind == MOVEMENT:
            return [Hold(unit.piece), *self.moves(unit), *self.supports(unit), *self.convoys(unit)]
        if position.phase.kind == RETREATS:
            dislodged = position.dislodged.get(unit.province)
            if dislodged is None or dislodged.unit != unit:
                return []
            return [*(Retreat(unit.piece, place) for place in dislodged.retreats), Disband(unit.piece)]
        removable = builds.unranked_allowance(self.variant, position, unit.power).removable
        return [Disband(unit.piece)] if unit in removable else []

    # The parts of a movement phase

    def moves(self, unit: Unit) -> list[Move]:
        """Those over a border, and then those by convoy."""
        if self.position.is_frozen(unit):
            return []
        near = self.board.reach[unit.kind][unit.place]
        return [
            *(Move(unit.piece, place) for place in self.board.moves(unit.kind, unit.place)),
            *(Move(unit.piece, landing, via=landing in near) for landing in self.landings(unit)),
        ]

    def landings(self, unit: Unit) -> list[Place]:
        """The provinces to which the fleets now at sea could carry a unit, by code."""
        return self._crossings[unit.province][1] if unit.province in self._crossings else []

    def supports(self, unit: Unit) -> list[Support]:
        if self.position.is_frozen(unit):
            return []
        supports = []
        for aim in self.board.reach[unit.kind][unit.place]:
            if holder := self.position.units.get(aim):
                supports.append(Support(unit.piece, holder.piece))
            for mover in self._movers.get(aim, ()):
                if mover != unit:
                    supports += [Support(unit.piece, mover.piece, to) for to in self._aims(unit, mover, aim)]
        return supports

    def convoys(self, unit: Unit) -> list[Convoy]:
        fleet = unit.province
        return [
            Convoy(unit.piece, self.position.units[start].piece, end)
            for start, (waters, landings) in self._crossings.items()
            if fleet in waters
            for end in landings
            if convoys.could_be_needed(self.board, fleet, start, end, self._fleets)
        ]

    def _aims(self, supporter: Unit, mover: Unit, aim: str) -> Iterator[Place]:
        """The ways to name a move in a support: by its province, and by each coast."""
        if places := self.board.reach[mover.kind][mover.place].get(aim):
            yield from dict.fromkeys((Place(aim), *places))
        elif supporter.province not in self._crossings[mover.province][0] or convoys.route(
            self.board, mover.province, aim, self._fleets - {supporter.province}
        ):
            yield Place(aim)

    @cached_property
    def _fleets(self) -> set[str]:
        return fleets_at_sea(self.board, self.position)

    @cached_property
    def _movers(self) -> dict[str, list[Unit]]:
        """The units that could be ordered to each province."""
        movers: dict[str, list[Unit]] = {}
        for _, unit in sorted(self.position.units.items()):
            for province in {*self.board.reach[unit.kind][unit.place], *self.landings(unit)}:
                movers.setdefault(province, []).append(unit)
        return movers

    @cached_property
    def _crossings(self) -> dict[str, tuple[set[str], list[Place]]]:
        """For each army beside a fleet at sea: the fleets that it could reach, and where they could land it."""
        return {
            start: (waters, convoys.landings(self.board, start, self._fleets))
            for start, unit in sorted(self.position.units.items())
            if unit.kind == ARMY and (waters := convoys.linked(self.board, start, self._fleets))
        }
