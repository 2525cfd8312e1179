"""A power's standing orders (13.5 to 13.8), which decide for it while the dice fall."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from judge.games.usa.rules.orders import ATTACK, DEFEND, Decks, Losses, Order, Retreat, StandingOrder
from judge.games.usa.rules.units import KINDS

DEFAULT_DECKS = Decks((1, 2, 3))


@dataclass(frozen=True, slots=True)
class Standing:
    losses: tuple[Losses, ...] = ()  # each for one role
    retreats: tuple[Retreat, ...] = ()
    decks: Decks = DEFAULT_DECKS

    def updated(self, orders: Iterable[Order]) -> "Standing":
        """With the standing orders among these in place of those that they supersede."""
        standing = self
        for order in orders:
            match order:
                case Decks():
                    standing = replace(standing, decks=order)
                case Retreat(at=at):
                    others = (each for each in standing.retreats if each.at != at)
                    standing = replace(standing, retreats=(*others, order))
                case Losses(at=at):
                    roles = (order.role,) if order.role else (ATTACK, DEFEND)
                    kept = (each for each in standing.losses if each.at != at or each.role not in roles)
                    added = (replace(order, role=role) for role in roles if order.kinds or order.keep_land)
                    standing = replace(standing, losses=(*kept, *added))
        return standing

    def orders(self) -> list[StandingOrder]:
        return [*self.losses, *self.retreats, *([self.decks] if self.decks != DEFAULT_DECKS else [])]

    def losses_in(self, role: str, at: str | None) -> Losses:
        """The order of losses in force in one battle, with every type listed."""
        given = {each.at: each for each in self.losses if each.role == role}
        chosen = given.get(at) or given.get(None) or Losses(keep_land=role == ATTACK)
        return Losses(role, at, tuple(dict.fromkeys(chosen.kinds + KINDS)), chosen.keep_land)

    def retreat_from(self, at: str) -> Retreat:
        given = {each.at: each for each in self.retreats}
        return replace(given.get(at) or given.get(None) or Retreat(), at=at)
