"""Phases and their order."""

import re
from functools import lru_cache
from typing import NamedTuple

from judge.core.errors import JudgeError

MOVEMENT, RETREATS, ADJUSTMENTS = "M", "R", "A"
SPRING, AUTUMN, WINTER = "S", "F", "W"
STAGES = ("SM", "SR", "FM", "FR", "WA")

# njudge calls winter F1901B, and the DPjudge W1901A.
_SPELLINGS = {stage: number for number, stage in enumerate(STAGES)} | {"FB": 4, "FA": 4, "WB": 4}
_PHASE = re.compile(r"([SFW])([0-9]{1,4})([MRAB])")


class Phase(NamedTuple):
    """Phases compare in the order in which they are played."""

    year: int
    stage: int  # an index of STAGES

    @property
    def season(self) -> str:
        return STAGES[self.stage][0]

    @property
    def kind(self) -> str:
        return STAGES[self.stage][1]

    def __str__(self) -> str:
        return f"{self.season}{self.year}{self.kind}"


@lru_cache(maxsize=1024)
def read_phase(text: str) -> Phase:
    match = _PHASE.fullmatch(text.strip().upper())
    if not match or match[1] + match[3] not in _SPELLINGS:
        raise JudgeError(f"{text!r} is not a phase. Phases are spelled like S1901M, F1901R and W1901A.")
    return Phase(int(match[2]), _SPELLINGS[match[1] + match[3]])


class Calendar(NamedTuple):
    start: Phase
    season_years: int  # from spring to autumn, and from autumn to spring (S1); 0 if both fall in one year

    def after(self, phase: Phase) -> Phase:
        """The next phase, whether or not it will have anything to do."""
        year, stage = phase
        if stage == 4:
            return Phase(year + (self.season_years or 1), 0)
        return Phase(year + self.season_years if stage == 1 else year, stage + 1)

    def has(self, phase: Phase) -> bool:
        """Whether this season falls in this year. Where seasons are years apart, not all do."""
        return not self.season_years or (self._spring(phase) - self._spring(self.start)) % (2 * self.season_years) == 0

    def game_year(self, phase: Phase) -> int:
        """Which round of spring, autumn and winter this is, from 1."""
        return (self._spring(phase) - self._spring(self.start)) // (2 * self.season_years or 1) + 1

    def read(self, text: str) -> Phase:
        phase = read_phase(text)
        if not self.has(phase):
            spring = Phase(self._spring(self.start), 0)
            autumn = self.after(self.after(spring))
            winter = Phase(autumn.year, 4)
            seasons = f"{spring}, {autumn}, {winter}, {self.after(winter)}"
            raise JudgeError(f"There is no phase {phase} in this game, whose seasons run {seasons} and so on.")
        return phase

    def _spring(self, phase: Phase) -> int:
        return phase.year if phase.season == SPRING else phase.year - self.season_years
