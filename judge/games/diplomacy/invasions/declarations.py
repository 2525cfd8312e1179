"""Whether a winter declaration could count, whatever else is ordered. `steps` decides whether it does."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from judge.core.play import Role
from judge.core.words import count, join
from judge.games.diplomacy.invasions import empires, homes
from judge.games.diplomacy.rules.orders import Declaration, Declare, Order, Repeat, Retire, Topic
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.realm import Realm
from judge.games.diplomacy.rules.variant import Life, Variant


def legal(variant: Variant, position: Position, power: Role) -> list[Declaration]:
    """All to which there is no objection, by topic and then by code."""
    start = WinterStart(variant, position, power)
    own = sorted({*position.centers_of(power), *start.realm.hsc})
    places = {topic: sorted(variant.board.centers) if topic is Topic.TARGET else own for topic in Topic}
    orders: list[Declaration] = [Declare(topic, center) for topic in Topic for center in places[topic]]
    orders += [Repeat(), Retire()]
    return [order for order in orders if not start.objection(order)]


def is_retiring(realm: Realm, orders: Iterable[Order]) -> bool:
    """Whether a power's first valid word on its failed Imperial Order is to retire it (E7)."""
    if realm.target is None:
        return False
    answers = (Retire(), Repeat(), Declare(Topic.TARGET, realm.target))
    return next((order for order in orders if order in answers), None) == Retire()


class WinterStart(NamedTuple):
    """A power as the winter begins. Each method gives the objection to a declaration, or None."""

    variant: Variant
    position: Position
    power: Role

    @property
    def realm(self) -> Realm:
        return self.position.realms[self.power]

    @property
    def adjective(self) -> str:
        return self.variant.nations[self.power].adjective

    def name(self, code: str) -> str:
        return self.variant.board.name_of(code)

    def objection(self, order: Declaration) -> str | None:
        if self.power not in self.position.owners.values():
            return "A power with no centre is out of the game, and declares nothing."
        if not isinstance(order, Declare):
            return None if self.realm.target else "No Imperial Order has failed, so there is none to repeat or retire."
        if order.province not in self.variant.board.centers:
            return f"{self.name(order.province)} is not a supply centre."
        objections: dict[Topic, Callable[[str], str | None]] = {
            Topic.DESTROY: self.to_destroying,
            Topic.HSC: self.to_home,
            Topic.ISC: self.to_imperial,
            Topic.ICC: self.to_capital,
            Topic.BSC: self.to_site,
            Topic.TARGET: self.to_target,
        }
        return objections[order.topic](order.province)

    def to_destroying(self, center: str) -> str | None:
        realm = self.realm
        if center not in realm.hsc:
            return f"{self.name(center)} is not one of the {self.adjective} homes."
        if center in realm.isc:
            return f"{self.name(center)} is an imperial centre, and such a home is never destroyed."
        if fixed := self._fixed("homes"):
            return fixed
        if homes.homes_to_destroy(*self) or homes.may_move_home(*self):
            return None
        if homes.is_last_flag(realm):
            return "This [H+4] flag is the last, and under it no home can be moved."
        return "A home is destroyed only to move it under [H+4], or when a power has too many. Neither is the case."

    def to_home(self, center: str) -> str | None:
        if objection := self._fixed("homes") or self._unowned(center) or self._imperial_elsewhere(center):
            return objection
        if center in self.realm.hsc:
            return f"{self.name(center)} is one of the {self.adjective} homes already."
        if center in self.variant.western:
            return f"{self.name(center)} is part of the Western Empire. Only an Empire can make it a home, with ISC."
        if center in homes.flag_homes(*self) or center in homes.further_homes(*self):
            return None
        return f"{self.name(center)} cannot be made a home this winter. {self._ways_to_a_home()}"

    def _ways_to_a_home(self) -> str:
        realm, size = self.realm, self.position.size(self.power)
        if options := homes.flag_homes(*self):
            ways = f"The flag gives one of last winter's build sites: {join(map(self.name, options), 'or')}."
        elif homes.flag_stands(realm, size):
            ways = "The flag gives one of last winter's build sites, and none of them is eligible."
        elif realm.flag:
            ways = f"The [H+{realm.flag}] flag lapses: it needs {homes.CENTERS_PER_HOME * realm.flag} centres."
        else:
            ways = "No [H+n] flag was given last winter."
        if realm.last_size >= homes.FURTHER_HOMES_SIZE:
            ways += " A further home needs a unit that was ordered to hold there in both spring and autumn."
        return ways

    def to_imperial(self, center: str) -> str | None:
        realm, name = self.realm, self.name(center)
        objection = self._fixed("imperial centres") or self._no_empire() or self._unowned(center)
        if objection := objection or self._imperial_elsewhere(center):
            return objection
        if center in realm.isc:
            return f"{name} is an imperial centre already."
        if center in self.variant.western:
            return None
        if center in empires.eastern(self.variant):
            return f"{name} is part of the Eastern Empire, and can be an imperial centre of no other power."
        if not empires.imperial_places(self.variant, realm):
            return (
                f"An Empire makes {empires.MOST_IMPERIAL} imperial centres in the whole game, and all have been made."
            )
        if center not in realm.hsc and self.to_home(center):
            return f"Only a home can be made an imperial centre, and {name} is not one."
        return None

    def to_capital(self, center: str) -> str | None:
        if objection := self._fixed("capital") or self._no_empire():
            return objection
        if self.realm.icc:
            return f"The capital is {self.name(self.realm.icc)}, and that cannot be undone."
        if objection := self._unowned(center):
            return objection
        if center not in self.realm.isc and self.to_imperial(center):
            return f"Only an imperial centre can be the capital, and {self.name(center)} is not one."
        return None

    def to_site(self, center: str) -> str | None:
        realm, life = self.realm, self.variant.nations[self.power].life
        if life is Life.SETTLED:
            return f"There are no {self.adjective} build sites: units are built in the homes."
        if objection := self._unowned(center):
            return objection
        if center in realm.hsc and self.to_destroying(center):
            return f"{self.name(center)} is one of the {self.adjective} homes, so it needs no build site."
        at_risk = {home for home in realm.hsc - realm.isc if self.position.owners.get(home) != self.power}
        fewest = len(realm.hsc - at_risk) - homes.homes_to_destroy(*self)
        if not homes.site_places(life, fewest, self.position.size(self.power)):
            return f"A power with {count(len(realm.hsc), 'home')} has no build sites."
        return None

    def to_target(self, center: str) -> str | None:
        realm = self.realm
        if realm.target:
            failure = f"The Imperial Order on {self.name(realm.target)} has failed, and must be repeated or retired."
            return None if center == realm.target else f"{failure} No new one can be given this winter."
        if objection := self._no_empire():
            return objection
        if realm.icc is None and all(map(self.to_capital, self.position.centers_of(self.power))):
            return NO_CAPITAL
        if self.position.owners.get(center) == self.power:
            return f"{self.name(center)} is in {self.adjective} hands already. The target must be a centre that is not."
        return None

    def _fixed(self, what: str) -> str | None:
        if self.variant.nations[self.power].life is Life.TRIBE:
            return None
        return f"The rules fix the {self.adjective} {what} for the whole game."

    def _no_empire(self) -> str | None:
        return None if self.realm.empire else f"Only an Empire can do that, and it takes {empires.EMPIRE_SIZE} centres."

    def _unowned(self, center: str) -> str | None:
        owned = self.position.owners.get(center) == self.power
        return None if owned else f"{self.name(center)} is not in {self.adjective} hands."

    def _imperial_elsewhere(self, center: str) -> str | None:
        holder = empires.imperial_holder(self.position, center)
        if holder in (None, self.power):
            return None
        theirs = self.variant.nations[holder].adjective
        return f"{self.name(center)} is one of the {theirs} imperial centres, and can never be another power's home."


NO_CAPITAL = "Only an Empire with a capital can give an Imperial Order. Name one with the order ICC."
