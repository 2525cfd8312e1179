"""Laying out the chart of holdings over time. templates/chart.html draws it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.archive.update_state import TurnSummary
from judge.core.play import Power, Role
from judge.core.svg import Point

WIDTH = 960
LEFT, RIGHT, TOP = 36, 770, 14
_AXIS = 28
_LABEL_HEIGHT = 19
_MARKS_A_LINE = 10

# Four dashes and seven marks make 28 pairs before one comes round again, whatever the colour.
_COLOURS = ("#1f6fb2", "#c8442c", "#2e8b57", "#8a4fbf", "#b8860b", "#0f8f9c", "#c2427f", "#7d7d2a", "#7a828c")
_DASHES = ("none", "9 4", "2 4", "10 4 2 4")
_MARKS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",  # disc
    "m-3.5-3.5h7v7h-7z",  # square
    "m0-5l5 8.5h-10z",  # triangle
    "m0-5l5 5-5 5-5-5z",  # diamond
    "m0 5l5-8.5h-10z",  # triangle, point down
    "m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",  # cross
    "m-4.5-4.5h9l-9 9h9z",  # hourglass
)


class Series(NamedTuple):
    name: str
    counts: list[int]
    points: list[Point]
    marked: list[Point]
    label: float  # the height of its name, clear of its neighbours'
    colour: str
    dash: str
    mark: str


class Chart(NamedTuple):
    height: int
    bottom: int
    most: int  # at the top of the scale
    periods: list[str]
    across: list[tuple[float, str]]
    up: list[tuple[float, int]]
    series: list[Series]  # the leader first


def lay_out(
    powers: Sequence[Power], turns: Sequence[TurnSummary], colours: Mapping[Role, str] | None = None
) -> Chart | None:
    """One point for each period, as its last turn left things. None until there is a line to draw."""
    periods = {turn.period: turn.counts for turn in turns}
    counts = {power: [each.get(power.role, 0) for each in periods.values()] for power in powers}
    ranked = sorted(
        (power for power in powers if any(counts[power])), key=lambda power: counts[power][::-1], reverse=True
    )
    if len(periods) < 2 or not ranked:
        return None
    bottom = TOP + max(320, len(ranked) * _LABEL_HEIGHT * 3 // 2)
    peak = max(max(counts[power]) for power in ranked)
    step = _round_step(peak / 8)
    most = math.ceil(peak / step) * step
    xs = [round(LEFT + (RIGHT - LEFT) * index / (len(periods) - 1), 1) for index in range(len(periods))]

    def height(count: int) -> float:
        return round(bottom - (bottom - TOP) * count / most, 1)

    room = (bottom - TOP) / most / 3
    columns = zip(*(counts[power] for power in ranked), strict=True)
    levels = [_side_by_side([height(count) for count in column], room) for column in columns]
    labels = _spread(levels[-1], bottom)
    stride = math.ceil(len(xs) / _MARKS_A_LINE)
    series = []
    for rank, (power, label) in enumerate(zip(ranked, labels, strict=True)):
        own = powers.index(power)  # so that a power keeps its look from turn to turn
        points = [(x, column[rank]) for x, column in zip(xs, levels, strict=True)]
        colour = (colours or {}).get(power.role) or _COLOURS[own % len(_COLOURS)]
        look = colour, _DASHES[own % len(_DASHES)], _MARKS[own % len(_MARKS)]
        series.append(Series(power.name, counts[power], points, points[own % stride :: stride], label, *look))
    across = list(zip(xs, periods, strict=True))[:: math.ceil(len(xs) / 11)]
    up = [(height(count), count) for count in range(0, most + 1, step)]
    return Chart(bottom + _AXIS, bottom, most, list(periods), across, up, series)


def _round_step(least: float) -> int:
    return next(step for power in range(12) for digit in (1, 2, 5) if (step := digit * int(10**power)) >= least)


def _side_by_side(heights: Sequence[float], room: float) -> list[float]:
    """Move equal heights a little apart, so that no line hides another."""
    tied, seen = Counter(heights), Counter[float]()
    moved = []
    for height in heights:
        moved.append(round(height + min(3, room / tied[height]) * (seen[height] - (tied[height] - 1) / 2), 1))
        seen[height] += 1
    return moved


def _spread(wanted: Sequence[float], bottom: float) -> list[float]:
    """Heights in the same order, moved down until they do not overlap, then up until they fit."""
    placed: list[float] = []
    for height in wanted:
        placed.append(max(height, placed[-1] + _LABEL_HEIGHT) if placed else height)
    return [min(height, bottom - (len(placed) - index) * _LABEL_HEIGHT) for index, height in enumerate(placed, 1)]
