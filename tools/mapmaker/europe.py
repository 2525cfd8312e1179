"""Draw the realms of the Fourteenth Century on real coasts."""

import argparse
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely import Polygon, box, union_all

from tools.mapmaker.geography import read_earth
from tools.mapmaker.geometry import Area, Points, meandering, pieces, rings, whole_points
from tools.mapmaker.output import entry_a_line
from tools.mapmaker.projection import Lens, Mercator, Projection

SMALLEST_PIECE = 40  # square pixels


def _without_specks(area: Area) -> Area:
    return union_all([piece for piece in pieces(area) if piece.area > SMALLEST_PIECE])


def shapes_of(plan: dict[str, Any], earth: list[Area]) -> dict[str, Any]:
    projection = Projection(Mercator(**plan["projection"]), tuple(Lens(*lens) for lens in plan["lenses"]))

    def project(places: Any) -> Points:
        return np.asarray(projection(places) * [1, plan["stretch"]])

    in_view = [piece for mass in earth for piece in pieces(mass & box(*plan["region"]))]
    land = union_all([shapely.transform(piece.segmentize(0.5), project).buffer(0) for piece in in_view])
    land = _without_specks(land.buffer(1).buffer(-1).simplify(0.8) & box(0, 0, plan["width"], plan["height"]))
    realms, left = {}, land
    for name, realm in plan["realms"].items():
        border = shapely.transform(Polygon(realm["outline"]).segmentize(0.25), lambda line: meandering(project(line)))
        label, centre = whole_points(project([realm["label"], realm["centre"]]))
        realms[name] = {"label": label, "centre": centre, "rings": rings(_without_specks(left & border.buffer(0)))}
        left -= border.buffer(0)
    seas = [whole_points(hole.coords) for piece in pieces(land) for hole in piece.interiors if Polygon(hole).area > 500]
    return {"width": plan["width"], "height": plan["height"], "land": rings(land) + seas, "realms": realms}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mapmaker.europe", description=__doc__)
    parser.add_argument("--land", type=Path, required=True, help="land-50m.json, from the npm package world-atlas 2")
    parser.add_argument("--shapes", type=Path, required=True, help="the file to write")
    options = parser.parse_args()
    plan = tomllib.loads((Path(__file__).parent / "plans" / "europe.toml").read_text(encoding="utf-8"))
    options.shapes.write_text(entry_a_line(shapes_of(plan, read_earth(options.land))), encoding="utf-8")


if __name__ == "__main__":
    main()
