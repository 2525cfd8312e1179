"""Sharing the land and the water among the provinces.

Borders are the lines that the plan draws or, if it draws none, run halfway between the seeds of different provinces.
Each face between the borders then goes to the province whose seed is in it.
"""

from collections.abc import Callable

import shapely
from shapely import LineString, Point, Polygon, union_all
from shapely.ops import polygonize

from tools.mapmaker.geography import Geography
from tools.mapmaker.geometry import Area, Points, meandering, pieces, rounded
from tools.mapmaker.plan import Plan, Site

Seeds = list[tuple[str, Point]]
Style = Callable[[LineString], Points]


def carve(plan: Plan, geography: Geography) -> dict[str, Area]:
    """Each province's area. A province with no seed on its own element is left out."""
    beyond = plan.frame.buffer(50)
    land = _share(geography.land, plan.land, plan.frontiers, _frontier, beyond)
    return land | _share(geography.water, plan.water, plan.sea_limits, _sea_limit, beyond)


def _frontier(line: LineString) -> Points:
    return meandering(rounded(line.segmentize(22).coords, 2))


def _sea_limit(line: LineString) -> Points:
    return rounded(line.simplify(9).segmentize(130).coords)


def _share(element: Area, sites: dict[str, Site], drawn: list[Points], style: Style, beyond: Area) -> dict[str, Area]:
    shares: dict[str, Area] = {}
    for area in pieces(element):
        seeds = [(code, Point(seed)) for code, site in sites.items() for seed in site.seeds]
        seeds = [(code, seed) for code, seed in seeds if area.contains(seed)]
        divided: dict[str, Area] = {code: area for code, _ in seeds}
        if len(divided) > 1:
            lines = [LineString(line) for line in drawn] or _halfway(seeds, beyond)
            stretches = shapely.get_parts(shapely.line_merge(union_all(lines)))
            divided = _divide(area, seeds, [LineString(style(stretch)) for stretch in stretches])
        for code, share in divided.items():
            shares[code] = shares[code] | share if code in shares else share
    return shares


def _halfway(seeds: Seeds, beyond: Area) -> list[Area]:
    tiles = shapely.voronoi_polygons(shapely.multipoints([seed for _, seed in seeds]), extend_to=beyond, ordered=True)
    held: dict[str, list[Area]] = {}
    for (code, _), tile in zip(seeds, shapely.get_parts(tiles), strict=True):
        held.setdefault(code, []).append(tile)
    return [union_all(each).boundary for each in held.values()]


def _divide(area: Area, seeds: Seeds, borders: list[LineString]) -> dict[str, Area]:
    shares: dict[str, Area] = {code: Polygon() for code, _ in seeds}
    strays = []
    for face in polygonize(union_all([*borders, area.boundary])):
        if owner := next((code for code, seed in seeds if face.contains(seed)), None):
            shares[owner] |= face
        elif area.contains(face.representative_point()):
            strays.append(face)
    # A piece cut off from its seed joins the neighbour that it shares most border with.
    for stray in sorted(strays, key=lambda piece: -piece.area):
        rim = stray.buffer(0.5)
        shared = {code: (share & rim).area for code, share in shares.items()}
        shares[max(shared, key=shared.__getitem__)] |= stray
    return shares
