"""The land and water of a map: real coastlines, retouched as the plan says."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely
from shapely import LineString, Polygon, union_all

from tools.mapmaker.geometry import Area, Points, pieces, rounded
from tools.mapmaker.plan import Plan

SMALLEST_LAKE = 3000  # square pixels
SMALLEST_ISLAND = 60


@dataclass(frozen=True)
class Geography:
    land: Area
    water: Area  # runs on under the islands
    straits: Area  # water that belongs to no sea
    islands: list[Polygon]  # land with no province's seed on it


def read_earth(path: Path) -> list[Area]:
    """The land of a TopoJSON file from world-atlas, in degrees."""
    topology = json.loads(path.read_text(encoding="utf-8"))
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]

    def ring(indices: list[int]) -> Points:
        points = np.vstack([arcs[index] if index >= 0 else arcs[~index][::-1] for index in indices])
        if points[:, 0].max() > 170:
            points[points[:, 0] < -160, 0] += 360  # Siberia crosses the date line
        return points

    polygons = topology["objects"]["land"]["geometries"][0]["arcs"]
    return [Polygon(ring(shell), [ring(hole) for hole in holes]).buffer(0) for shell, *holes in polygons]


def geography_of(plan: Plan, earth: list[Area]) -> Geography:
    in_view = [piece for mass in earth for piece in pieces(mass & plan.region)]
    masses = [shapely.transform(piece.segmentize(0.5), plan.project).buffer(0) for piece in in_view]
    dry = union_all(masses + _patches(plan.fill)) - union_all(_patches(plan.flood))
    seeds = shapely.MultiPoint(np.vstack([site.seeds for site in plan.land.values()]))

    land = _mainland(plan, dry, seeds)
    narrows = union_all([Polygon(outline) for outline in plan.straits])
    gates = union_all([LineString(line).buffer(0.05) for line in plan.gates])
    unsettled = union_all([piece for piece in pieces(dry) if not piece.intersects(seeds)] + _patches(plan.islets))
    offshore = (unsettled.buffer(3).buffer(-2) - land.buffer(4)).buffer(-1.5).buffer(1.5).simplify(0.5) & plan.frame
    islands = [island for island in pieces(offshore) if island.area > SMALLEST_ISLAND]
    return Geography(land, plan.frame - land - narrows - gates, narrows - land, islands)


def _patches(outlines: list[Points]) -> list[Area]:
    return [Polygon(rounded(np.vstack([outline, outline[:1]]), 1)).buffer(0) for outline in outlines]


def _mainland(plan: Plan, dry: Area, seeds: Area) -> Area:
    """The land that provinces share, without the fjords, spits and lakes that are too small to draw."""
    settled = [piece for piece in pieces(dry) if piece.intersects(seeds)]
    land = union_all([piece.buffer(3.2).buffer(-4.7).buffer(1.5) for piece in settled])
    land -= union_all([LineString(rounded(line)).buffer(4.5) for line in plan.cuts])
    drained = [
        Polygon(piece.exterior, [lake for lake in piece.interiors if Polygon(lake).area > SMALLEST_LAKE])
        for piece in pieces(land)
        if piece.intersects(seeds)
    ]
    return union_all(drained).simplify(0.6) & plan.frame
