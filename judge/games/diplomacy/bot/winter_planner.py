"""A winter's share of the players' planning. This class is the standard winter's."""

from collections.abc import Set

from judge.core.play import Role, Roles
from judge.games.diplomacy.bot.assessment import Assessment
from judge.games.diplomacy.bot.evaluation import Evaluation
from judge.games.diplomacy.rules.orders import Order
from judge.games.diplomacy.rules.position import Position, Unit


class WinterPlanner:
    closing_lines: tuple[str, ...] = ()  # after a power's winter orders

    def targets(self, position: Position, powers: Roles) -> Set[str]:
        """The centres that these powers must take before any other."""
        return frozenset()

    def gains_by_holding(self, assessment: Assessment, unit: Unit) -> bool:
        """Whether winter would reward the unit for holding all year."""
        return False

    def simple_declarations(self, assessment: Assessment, power: Role) -> list[Order]:
        return []

    def strong_declarations(self, evaluation: Evaluation, power: Role) -> list[Order]:
        return []
