"""Small operations on outlines. Everything is in pixels from the top left of the map."""

from typing import TypeAlias

import numpy as np
import numpy.typing as npt
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

Points: TypeAlias = npt.NDArray[np.float64]  # one row for each point
Area: TypeAlias = BaseGeometry


def pieces(area: Area) -> list[Polygon]:
    """The connected parts of an area, without the slivers that arithmetic leaves."""
    return [piece for piece in shapely.get_parts(area) if piece.area > 0.01]


def rounded(points: npt.ArrayLike, times: int = 3) -> Points:
    """A line with its corners cut off (Chaikin's method) and its ends where they were."""
    line = np.array(points, float)
    for _ in range(times):
        starts, ends = line[:-1], line[1:]
        cuts = np.stack([0.75 * starts + 0.25 * ends, 0.25 * starts + 0.75 * ends], axis=1)
        line = np.vstack([line[:1], cuts.reshape(-1, 2), line[-1:]])
    return line


def meandering(line: Points) -> Points:
    """A line bent like a frontier. A point's shift depends only on where it is, so lines that met still meet."""
    for wavelength, bearing in ((11, 0.4), (7.3, 2.1), (4.1, 4.0)):
        along = np.array([np.cos(bearing), np.sin(bearing)])
        phase = line @ along / wavelength + 2 * np.sin(line @ along[::-1] / (2.7 * wavelength))
        line = line + 0.17 * wavelength * np.sin(phase)[:, None] * [-along[1], along[0]]
    return line


def halo(area: Area) -> Area:
    """An area grown just enough to overlap whatever it touches."""
    return area.buffer(0.25, quad_segs=2)


def whole_points(points: npt.ArrayLike) -> list[list[int]]:
    whole: list[list[int]] = np.rint(np.array(points)).astype(int).tolist()
    return [point for index, point in enumerate(whole) if index == 0 or point != whole[index - 1]]


def rings(area: Area) -> list[list[list[int]]]:
    """The outlines of an area's pieces, in whole pixels."""
    simple = shapely.set_precision(area.simplify(0.3), 1)
    return [whole_points(piece.exterior.coords)[:-1] for piece in pieces(simple) if piece.area > 4]
