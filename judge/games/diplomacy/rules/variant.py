"""A variant is a value: a board, its powers and calendar, and the few rules that differ."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from judge.core.play import Json, Power, Role, Roles
from judge.games.diplomacy.rules.board import ARMY, FLEET, Board, Province
from judge.games.diplomacy.rules.calendar import Calendar, read_phase
from judge.games.diplomacy.rules.position import Position, Realm, Unit

FORMAT = 1


class Winter(StrEnum):
    HOMES = "homes"  # a power builds in its home centres
    ANYWHERE = "anywhere"  # in any centre that it owns
    INVASIONS = "invasions"  # it chooses sites and makes homes as it grows


class Life(StrEnum):
    """How a power comes by its homes under the winter of Invasions."""

    TRIBE = "tribe"  # by flags
    SETTLED = "settled"  # it has them all, wins back those that it loses, and has no sites: the Byzantines
    NOMAD = "nomad"  # it makes no more, and gains sites as it grows: the Huns


class Nation(NamedTuple):
    """A power as the board file gives it."""

    role: Role
    name: str
    adjective: str
    letter: str
    aliases: tuple[str, ...]
    units: tuple[Unit, ...]
    centers: frozenset[str]
    homes: frozenset[str]
    life: Life
    imperial: frozenset[str]
    capital: str | None

    @property
    def power(self) -> Power:
        return Power(self.role, self.name, self.letter, self.aliases)


@dataclass(frozen=True, eq=False)
class Variant:
    name: str  # as CREATE names it
    title: str
    board: Board
    nations: Mapping[Role, Nation]  # by role, in alphabetical order
    calendar: Calendar
    victory: int
    winter: Winter
    western: frozenset[str]  # the centres of the Western Empire (H3, E3)
    rome: str | None  # its capital (E4)
    seats: tuple[Roles, ...]
    seatings: Mapping[int, tuple[Roles, ...]]  # every way to seat the powers, by the number of players
    definition: Json  # what `from_definition` takes; its "board" is the board file with every default filled in

    def start(self) -> Position:
        nations = self.nations.values()
        return Position(
            phase=self.calendar.start,
            units={unit.province: unit for nation in nations for unit in nation.units},
            dislodged={},
            owners={center: nation.role for nation in nations for center in sorted(nation.centers)},
            realms={nation.role: _first_realm(nation) for nation in nations if self.winter is Winter.INVASIONS},
        )


def _first_realm(nation: Nation) -> Realm:
    sites = frozenset() if nation.life is Life.SETTLED else nation.centers - nation.homes  # S3
    return Realm(bsc=sites, hsc=nation.homes, isc=nation.imperial, icc=nation.capital, last_size=len(nation.centers))


def define(name: str, board_file: Json, players: int | None = None) -> Variant:
    """The variant of a sound board file that has every default filled in."""
    return from_definition({"format": FORMAT, "name": name, "players": players, "board": board_file})


def from_definition(definition: Json) -> Variant:
    file, players = definition["board"], definition["players"]
    provinces = (
        Province(
            sys.intern(each["code"]),
            each["name"],
            tuple(each["aliases"]),
            each["kind"],
            each["center"],
            (*each["coasts"],),
        )
        for each in file["provinces"]
    )
    nations = {name.upper(): _nation(name, file["powers"][name]) for name in sorted(file["powers"], key=str.upper)}
    seatings = {len(seats): tuple(frozenset(map(str.upper, seat)) for seat in seats) for seats in file["seatings"]}
    seatings[len(nations)] = tuple(frozenset({role}) for role in nations)
    return Variant(
        name=definition["name"],
        title=file["title"],
        board=Board(file["name"], provinces, {ARMY: file["army"], FLEET: file["fleet"]}, file.get("shapes")),
        nations=nations,
        calendar=Calendar(read_phase(file["start"]), file["season_years"]),
        victory=file["victory"],
        winter=Winter(file["winter"]),
        western=frozenset(file.get("western", ())),
        rome=file.get("western_capital"),
        seats=seatings[players or len(nations)],
        seatings=seatings,
        definition=definition,
    )


def _nation(name: str, data: Json) -> Nation:
    role = name.upper()
    return Nation(
        role=role,
        name=name,
        adjective=data["adjective"],
        letter=data["letter"],
        aliases=tuple(data["aliases"]),
        units=tuple(Unit.read(role, text) for text in data["units"]),
        centers=frozenset(data["centers"]),
        homes=frozenset(data["homes"]),
        life=Life(data.get("life", Life.TRIBE)),
        imperial=frozenset(data.get("imperial", ())),
        capital=data.get("capital"),
    )
