"""A plan: the TOML file that says where a board's provinces lie. Reading it turns every place into pixels."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import shapely
from shapely import Point, Polygon

from tools.mapmaker.geometry import Points, rounded
from tools.mapmaker.projection import Conic, Lens, Mercator, Projection

PROJECTIONS: dict[str, type[Mercator | Conic]] = {"mercator": Mercator, "conic": Conic}


@dataclass(frozen=True)
class Site:
    """Where a province lies."""

    seeds: Points
    coasts: dict[str, Point]  # a point by each of its separate coasts
    island: Point | None  # a point on an offshore island that belongs to it
    middle: Point | None  # where its label and unit should be, if not in the middle of its area
    canal: bool  # its stretches of shore make one coast
    impassable: bool


@dataclass(frozen=True)
class Way:
    """A river, channel or bridge."""

    joins: list[str]  # the provinces that it passes, in turn
    line: Points
    only: str | None  # "army" or "fleet", for a bridge that the other cannot use

    @property
    def course(self) -> Points:
        return rounded(self.line, 2) if len(self.line) > 2 else self.line


@dataclass(frozen=True)
class Plan:
    width: int
    height: int
    project: Projection
    region: Polygon  # the part of the earth to read, in degrees
    land: dict[str, Site]
    water: dict[str, Site]
    fill: list[Points]
    flood: list[Points]
    cuts: list[Points]
    gates: list[Points]
    straits: list[Points]
    islets: list[Points]
    frontiers: list[Points]
    sea_limits: list[Points]
    rivers: list[Way]
    channels: list[Way]
    bridges: list[Way]
    colors: dict[str, str]

    @property
    def frame(self) -> Polygon:
        return shapely.box(0, 0, self.width, self.height)

    @property
    def sites(self) -> dict[str, Site]:
        return self.land | self.water

    def passable(self, sites: dict[str, Site]) -> set[str]:
        return {code for code, site in sites.items() if not site.impassable}


def _read_tables(path: Path) -> dict[str, Any]:
    """A plan that is `based_on` another replaces single keys of its tables."""
    own = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    base = _read_tables(path.parent / own.pop("based_on")) if "based_on" in own else {}
    return base | {name: base.get(name, {}) | table for name, table in own.items()}


def read_plan(path: Path) -> Plan:
    source = _read_tables(path)
    canvas, settings = source["canvas"], dict(source["projection"])
    lenses = tuple(Lens(*lens) for lens in canvas.get("lenses", ()))
    project = Projection(PROJECTIONS[settings.pop("kind")](**settings), lenses)

    def site(entry: dict[str, Any]) -> Site:
        return Site(
            seeds=project(entry["at"]),
            coasts={name: Point(project(place)[0]) for name, place in entry.get("coasts", {}).items()},
            island=Point(project(entry["island"])[0]) if "island" in entry else None,
            middle=Point(project(entry["middle"])[0]) if "middle" in entry else None,
            canal=entry.get("canal", False),
            impassable=entry.get("impassable", False),
        )

    def lines(table: str, key: str) -> list[Points]:
        return [project(line) for line in source.get(table, {}).get(key, ())]

    def ways(key: str) -> list[Way]:
        return [Way(way["joins"], project(way["line"]), way.get("only")) for way in source.get("ways", {}).get(key, ())]

    return Plan(
        width=canvas["width"],
        height=canvas["height"],
        project=project,
        region=shapely.box(*canvas["region"]),
        land={code: site(entry) for code, entry in sorted(source["land"].items())},
        water={code: site(entry) for code, entry in sorted(source["water"].items())},
        fill=lines("edits", "fill"),
        flood=lines("edits", "flood"),
        cuts=lines("edits", "cuts"),
        gates=lines("edits", "gates"),
        straits=lines("edits", "straits"),
        islets=lines("edits", "islets"),
        frontiers=lines("borders", "land"),
        sea_limits=lines("borders", "water"),
        rivers=ways("rivers"),
        channels=ways("channels"),
        bridges=ways("bridges"),
        colors=source.get("colors", {}),
    )
