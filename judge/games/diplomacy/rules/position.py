"""Where a game stands between phases. Nothing here is changed once it is made."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, Self

from judge.core.play import Json, Role
from judge.games.diplomacy.rules.calendar import RETREATS, STAGES, Phase
from judge.games.diplomacy.rules.orders import Piece
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.realm import Realm, dump_realm, load_realm, public_realm

FORMAT = 1


class _Unit(NamedTuple):
    power: Role
    kind: str
    place: Place


class Unit(_Unit):
    __slots__ = ()

    def __new__(cls, power: Role, kind: str, place: str) -> Self:
        return tuple.__new__(cls, (power, kind, place if type(place) is Place else Place(place)))

    @classmethod
    def _make(cls, fields: Iterable[Any]) -> Self:  # type: ignore[override]
        return cls(*fields)

    @classmethod
    def read(cls, power: Role, text: str) -> Self:
        """From the spelling that `str` gives."""
        return cls(power, *text.split(" "))

    @property
    def province(self) -> str:
        return self.place.province

    @property
    def piece(self) -> Piece:
        return Piece(self.kind, self.place)

    def __str__(self) -> str:
        return f"{self.kind} {self.place}"


class _Dislodged(NamedTuple):
    unit: Unit
    retreats: tuple[Place, ...]  # by code; never empty


class Dislodged(_Dislodged):
    __slots__ = ()

    def __new__(cls, unit: Unit, retreats: Iterable[str]) -> Self:
        return tuple.__new__(cls, (unit, tuple(map(Place, retreats))))

    @classmethod
    def _make(cls, fields: Iterable[Any]) -> Self:  # type: ignore[override]
        return cls(*fields)


class Position(NamedTuple):
    phase: Phase  # the one to be played next
    units: Mapping[str, Unit]  # by province
    dislodged: Mapping[str, Dislodged]  # by the province that they must leave
    owners: Mapping[str, Role]  # by centre; neutral ones are left out
    realms: Mapping[Role, Realm]  # the winter's own; the standard one keeps none
    winner: Role | None = None

    def units_of(self, power: Role) -> list[Unit]:
        """By province code."""
        return sorted([unit for unit in self.units.values() if unit.power == power], key=attrgetter("place"))

    def units_to_order(self, power: Role) -> list[Unit]:
        """In a retreat phase a power's dislodged units, and otherwise those on the board. By province code."""
        if self.phase.kind != RETREATS:
            return self.units_of(power)
        return [each.unit for _, each in sorted(self.dislodged.items()) if each.unit.power == power]

    def centers_of(self, power: Role) -> list[str]:
        return sorted([center for center, owner in self.owners.items() if owner == power])

    def capital(self, power: Role) -> str | None:
        return self.realms[power].icc if power in self.realms else None

    def target(self, power: Role) -> str | None:
        """The centre that it has announced that it will take."""
        return self.realms[power].target if power in self.realms else None

    def raises(self, power: Role) -> int:
        """The raises that count: none unless the power owns its capital (E6)."""
        realm = self.realms.get(power)
        return realm.raises if realm and realm.icc and self.owners.get(realm.icc) == power else 0

    def size(self, power: Role) -> int:
        """A power's centres, raises included."""
        return list(self.owners.values()).count(power) + self.raises(power)

    def sizes(self) -> Counter[Role]:
        """The same for all that have a centre."""
        sizes = Counter(self.owners.values())
        for power in self.realms:
            if raises := self.raises(power):
                sizes[power] += raises
        return sizes

    def is_frozen(self, unit: Unit) -> bool:
        return unit.power in self.realms and unit.place.province in self.realms[unit.power].frozen

    def free_units(self) -> Mapping[str, Unit]:
        """Those that are not frozen, by province."""
        if not any(realm.frozen for realm in self.realms.values()):
            return self.units
        return {code: unit for code, unit in self.units.items() if not self.is_frozen(unit)}

    def moved_on(self, phase: Phase, units: Mapping[str, Unit], dislodged: Mapping[str, Dislodged]) -> "Position":
        return Position(phase, units, dislodged, self.owners, self.realms)

    def alive(self) -> frozenset[Role]:
        """The powers that have a centre or a unit."""
        units = (*self.units.values(), *(each.unit for each in self.dislodged.values()))
        return frozenset(self.owners.values()).union(unit.power for unit in units)


def public(position: Position, centers: Json = None) -> dict[str, Json]:
    """A position as `judge adjudicate` and `judge show` print it. Give `centers` if that key is known already."""
    dislodged = {code: each.unit for code, each in position.dislodged.items()}
    shown: dict[str, Json] = {
        "units": _units_by_power(position.units),
        "dislodged": _units_by_power(dislodged) if dislodged else {},
        "centers": _centers_by_power(position.owners) if centers is None else centers,
        "winner": position.winner,
    }
    if position.realms:
        shown["realms"] = {power: public_realm(realm) for power, realm in position.realms.items()}
    return shown


_spelled = lru_cache(maxsize=50_000)(Unit.__str__)  # looking it up is quicker than writing it


def _units_by_power(units: Mapping[str, Unit]) -> dict[Role, list[str]]:
    table: defaultdict[Role, list[str]] = defaultdict(list)
    for code in sorted(units):
        unit = units[code]
        table[unit.power].append(_spelled(unit))
    return dict(table)


def _centers_by_power(owners: Mapping[str, Role]) -> dict[Role, list[str]]:
    table: defaultdict[Role, list[str]] = defaultdict(list)
    for center in sorted(owners):
        table[owners[center]].append(center)
    return dict(table)


def dump(position: Position) -> Json:
    """A position as it is stored: the public keys, and what else `load` needs."""
    data = {"format": FORMAT, "phase": str(position.phase), **public(position)}
    data["retreats"] = {code: list(map(str, position.dislodged[code].retreats)) for code in sorted(position.dislodged)}
    for power, realm in position.realms.items():
        data["realms"][power] = dump_realm(realm)
    return data


def load(data: Json) -> Position:
    phase = data["phase"]
    retreats = data["retreats"]
    return Position(
        phase=Phase(int(phase[1:-1]), STAGES.index(phase[0] + phase[-1])),
        units=read_units(data["units"]),
        dislodged={code: Dislodged(unit, retreats[code]) for code, unit in read_units(data["dislodged"]).items()},
        owners=read_owners(data["centers"]),
        realms={power: load_realm(realm) for power, realm in data.get("realms", {}).items()},
        winner=data["winner"],
    )


def read_units(table: Mapping[Role, Iterable[str]]) -> dict[str, Unit]:
    units = (Unit.read(power, text) for power, texts in table.items() for text in texts)
    return {unit.province: unit for unit in units}


def read_owners(table: Mapping[Role, Iterable[str]]) -> dict[str, Role]:
    return {center: power for power, centers in table.items() for center in centers}
