"""From a board file to its variant. This is the one module that knows which winters there are."""

import sys

from judge.core.play import Json
from judge.games.diplomacy.invasions.winter import InvasionsWinter
from judge.games.diplomacy.rules.board import ARMY, FLEET, Board, Province
from judge.games.diplomacy.rules.calendar import Calendar, read_phase
from judge.games.diplomacy.rules.position import Unit
from judge.games.diplomacy.rules.variant import Life, Nation, Variant, Winter
from judge.games.diplomacy.standard_winter import StandardWinter

FORMAT = 1

WINTERS: dict[str, Winter] = {
    winter.name: winter for winter in (StandardWinter(), StandardWinter(anywhere=True), InvasionsWinter())
}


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
        winter=WINTERS[file["winter"]],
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
