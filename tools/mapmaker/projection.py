"""From longitude and latitude to pixels."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from tools.mapmaker.geometry import Points


def _mercator_degrees(latitude: npt.ArrayLike) -> Points:
    return np.asarray(np.degrees(np.arcsinh(np.tan(np.radians(latitude)))))


@dataclass(frozen=True)
class Mercator:
    west: float
    north: float
    scale: float  # pixels to a degree of longitude
    squeeze_from: float = 180  # east of this longitude,
    squeeze_to: float = 1  # widths shrink to this share

    def __call__(self, places: Points) -> Points:
        longitude, latitude = places.T
        lost = (1 - self.squeeze_to) * 3 * np.logaddexp(0, (longitude - self.squeeze_from) / 3)
        down = _mercator_degrees(self.north) - _mercator_degrees(latitude)
        return np.column_stack([longitude - lost - self.west, down]) * self.scale


@dataclass(frozen=True)
class Conic:
    """An equidistant conic projection, which does not swell the far north as Mercator's does."""

    longitude: float  # the place where the scale is true,
    latitude: float
    x: float  # and its pixel
    y: float
    scale: float  # pixels to a degree of latitude

    def __call__(self, places: Points) -> Points:
        longitude, latitude = places.T
        apex = np.degrees(1 / np.tan(np.radians(self.latitude)))
        radius = apex + self.latitude - latitude
        turn = np.radians(longitude - self.longitude) * np.sin(np.radians(self.latitude))
        across, down = radius * np.sin(turn), radius * np.cos(turn) - apex
        return np.column_stack([self.x + across * self.scale, self.y + down * self.scale])


class Lens(NamedTuple):
    """A smooth magnifier, to make room where provinces crowd."""

    longitude: float
    latitude: float
    radius: float  # in pixels
    zoom: float  # 0.5 makes the middle half as large again
    push: float  # pixels downwards


@dataclass(frozen=True)
class Projection:
    base: Mercator | Conic
    lenses: tuple[Lens, ...] = ()

    def __call__(self, places: npt.ArrayLike) -> Points:
        flat = self.base(np.array(places, float).reshape(-1, 2))
        seen = flat.copy()
        for lens in self.lenses:
            offset = flat - self.base(np.array([[lens.longitude, lens.latitude]]))
            strength = np.exp(-(offset**2).sum(axis=1) / lens.radius**2)
            seen += (offset * lens.zoom + [0, lens.push]) * strength[:, None]
        return seen
