"""The shapes of a drawing, as the JSON that the judge reads."""

import json
from collections.abc import Collection
from typing import Any

from shapely import Polygon, union_all

from tools.mapmaker.anchors import place_marks
from tools.mapmaker.borders import Drawing, army_borders, fleet_borders
from tools.mapmaker.geometry import rings, whole_points
from tools.mapmaker.plan import Plan, Way


def shapes_of(plan: Plan, drawing: Drawing, islands: list[Polygon], board: dict[str, Any]) -> dict[str, Any]:
    centres = {province["code"] for province in board["provinces"] if province.get("center")}
    island_seas = {province["code"] for province in board["provinces"] if province.get("kind") == "island"}
    anchors = place_marks(plan, drawing, islands, centres)
    holders = [_holder(island, plan, drawing, islands, island_seas) for island in islands]
    borders = {(one[:3], other[:3]) for one, other in army_borders(plan, drawing) | fleet_borders(plan, drawing)}
    provinces = {}
    for code, site in sorted(plan.sites.items()):
        neighbours = sorted({other for border in borders if code in border for other in border} - {code})
        provinces[code] = anchors[code] | {"neighbours": neighbours, "rings": rings(drawing.areas[code])}
        if held := [island for island, holder in zip(islands, holders, strict=True) if holder == code]:
            provinces[code]["islands"] = rings(union_all(held))
        if site.impassable:
            provinces[code]["impassable"] = True
    return {
        "format": 1,
        "width": plan.width,
        "height": plan.height,
        "colors": plan.colors,
        "provinces": provinces,
        "scenery": rings(union_all([island for island, holder in zip(islands, holders, strict=True) if not holder])),
        "straits": rings(drawing.straits),
        "rivers": [_way(river) for river in plan.rivers],
        "channels": [_way(channel) for channel in plan.channels],
        "bridges": [_way(bridge) for bridge in plan.bridges],
    }


def _holder(
    island: Polygon, plan: Plan, drawing: Drawing, islands: list[Polygon], island_seas: Collection[str]
) -> str | None:
    """The province that an island is part of; None for one that is mere scenery."""
    for code, site in plan.sites.items():
        if site.island is not None and min(islands, key=site.island.distance) is island:
            return code
    return next((code for code in sorted(island_seas) if drawing.areas[code].contains(island.buffer(-1))), None)


def _way(way: Way) -> dict[str, Any]:
    return {"joins": way.joins, "line": whole_points(way.course)} | ({"only": way.only} if way.only else {})


def entry_a_line(document: dict[str, Any]) -> str:
    """JSON with each entry of its lists and tables on a line of its own, so that a diff shows what changed."""

    def flat(value: Any) -> str:
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False)

    def spread(value: Any) -> str:
        if value and isinstance(value, dict):
            return "{\n" + ",\n".join(f"  {flat(key)}: {flat(entry)}" for key, entry in value.items()) + "\n }"
        if value and isinstance(value, list):
            return "[\n" + ",\n".join(f"  {flat(entry)}" for entry in value) + "\n ]"
        return flat(value)

    return "{\n" + ",\n".join(f" {flat(key)}: {spread(value)}" for key, value in document.items()) + "\n}\n"
