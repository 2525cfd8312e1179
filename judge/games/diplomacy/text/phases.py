"""The names of phases."""

from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, RETREATS, Phase

_SEASONS = {"S": "Spring", "F": "Fall", "W": "Winter"}


def label(phase: Phase) -> str:
    """njudge's spelling, which mapping tools expect: S0455M, F1901B."""
    return f"F{phase.year:04}B" if phase.kind == ADJUSTMENTS else f"{phase.season}{phase.year:04}{phase.kind}"


def season_of(phase: Phase) -> str:
    """As in "Spring of 0455", for the lines that mapping tools read."""
    return f"{_SEASONS[phase.season]} of {phase.year:04}"


def season(phase: Phase) -> str:
    """As in "Spring 455" or "Fall 1901 retreats"."""
    return f"{_SEASONS[phase.season]} {phase.year}{' retreats' if phase.kind == RETREATS else ''}"
