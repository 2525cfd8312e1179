"""How the realms begin, and how they follow the year's moves up to the start of winter."""

from collections.abc import Mapping, Set

from judge.core.play import Role
from judge.games.diplomacy.invasions.empires import EMPIRE_SIZE, imperial_holder
from judge.games.diplomacy.rules.calendar import SPRING
from judge.games.diplomacy.rules.orders import Hold, MovementOrder
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.realm import Realm
from judge.games.diplomacy.rules.results import Change, Event
from judge.games.diplomacy.rules.variant import Life, Nation, Variant


def first_realm(nation: Nation) -> Realm:
    sites = frozenset() if nation.life is Life.SETTLED else nation.centers - nation.homes  # S3
    return Realm(bsc=sites, hsc=nation.homes, isc=nation.imperial, icc=nation.capital, last_size=len(nation.centers))


def after_movement(before: Position, orders: Mapping[str, MovementOrder], dislodged: Set[str]) -> Mapping[Role, Realm]:
    """Note who has held in its own centres (E1), and which frozen units are left (E7)."""
    holds: dict[Role, set[str]] = {}
    for center, order in orders.items():
        if isinstance(order, Hold) and center not in dislodged:
            unit = before.units[center]
            if before.owners.get(center) == unit.power and not before.is_frozen(unit):
                holds.setdefault(unit.power, set()).add(center)
    realms = dict(before.realms)
    for power, realm in before.realms.items():
        if realm.held or realm.frozen or power in holds:
            held = frozenset(holds.get(power, ()))
            staying = {unit.province for unit in before.units_of(power)} - dislodged if realm.frozen else set()
            held = held if before.phase.season == SPRING else held & realm.held
            realms[power] = realm._replace(held=held, frozen=realm.frozen & staying)
    return realms


def end_autumn(variant: Variant, position: Position, events: list[Event]) -> Position:
    """What follows once the centres have changed hands, in the order of W1."""
    realms = dict(position.realms)
    position = position._replace(realms=realms)  # each step sees the changes of those before it
    _regain_homes(variant, position, realms, events)
    for power, realm in realms.items():
        if realm.target and position.owners.get(realm.target) == power:  # E5
            events.append(Event(Change.TARGET_TAKEN, power, (realm.target,), realm.raises + 1))
            realms[power] = realm._replace(target=None, raises=realm.raises + 1)
        elif realm.target:
            events.append(Event(Change.TARGET_MISSED, power, (realm.target,)))
    for power, realm in realms.items():
        if not realm.empire and (size := position.size(power)) >= EMPIRE_SIZE:  # E2
            events.append(Event(Change.EMPIRE, power, number=size))
            realms[power] = realm._replace(empire=True)
    _make_rome_capital(variant, position, realms, events)
    return position


def _regain_homes(variant: Variant, position: Position, realms: dict[Role, Realm], events: list[Event]) -> None:
    """B2."""
    for nation in variant.nations.values():
        if nation.life is Life.SETTLED:
            owned = nation.homes.intersection(position.centers_of(nation.role))
            for power, realm in realms.items():
                if power != nation.role and (lost := realm.hsc & owned):
                    events.append(Event(Change.HOME_REGAINED, nation.role, tuple(sorted(lost)), other=power))
                    realms[power] = realm._replace(hsc=realm.hsc - lost, lost_home=True)
            realms[nation.role] = with_settled_homes(variant, nation.role, realms)


def with_settled_homes(variant: Variant, settled: Role, realms: Mapping[Role, Realm]) -> Realm:
    """The Byzantines' homes are those of the Eastern Empire that are no other power's (B2)."""
    others = (realm.hsc for power, realm in realms.items() if power != settled)
    return realms[settled]._replace(hsc=variant.nations[settled].homes.difference(*others))


def _make_rome_capital(variant: Variant, position: Position, realms: dict[Role, Realm], events: list[Event]) -> None:
    """E4."""
    rome = variant.rome
    if rome is None or (power := position.owners.get(rome)) is None:
        return
    realm = realms[power]
    is_claimant = realm.empire and variant.nations[power].life is Life.TRIBE
    if is_claimant and realm.icc != rome and imperial_holder(position, rome) in (None, power):
        events.append(Event(Change.ROME, power, (rome,)))
        realms[power] = realm._replace(hsc=realm.hsc | {rome}, isc=realm.isc | {rome}, icc=rome)
