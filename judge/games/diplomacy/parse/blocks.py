"""The lines that steer other lines: PHASE, IF, ELSE, ENDIF, CLEAR, and SET WAIT inside a block."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Line
from judge.games.diplomacy.parse.conditions import read_condition, tokens_of
from judge.games.diplomacy.parse.hearing import SEASONS
from judge.games.diplomacy.parse.lexicon import Lexicon
from judge.games.diplomacy.parse.tidy import LONGEST_LINE, tidy
from judge.games.diplomacy.rules.calendar import Calendar, Phase, read_phase
from judge.games.diplomacy.rules.position import Position

YEARS_AHEAD = 5


class Steer(Enum):
    PHASE = auto()
    IF = auto()
    ELSE_IF = auto()
    ELSE = auto()
    ENDIF = auto()
    CLEAR = auto()
    WAIT = auto()
    NOWAIT = auto()


class Marked(NamedTuple):
    line: Line
    steer: Steer | None = None  # None: orders, or talk
    rest: str = ""  # the phase or the condition


_STEERS = re.compile(
    r"(?:(?P<PHASE>phase)\b:?(?P<when>.*)"
    r"|(?:(?P<ELSE_IF>else ?if|elsif|elif)|(?P<IF>if))\b(?P<condition>.*)"
    r"|(?:(?P<ELSE>else|otherwise)|(?P<ENDIF>end ?if)|(?P<CLEAR>clear)"
    r"|set (?:(?P<WAIT>wait)|(?P<NOWAIT>no ?wait)))[.:;]?)",
    re.IGNORECASE,
)
_MAY_STEER = re.compile(r"phase|if|else|otherwise|clear|wait", re.IGNORECASE)
_THEN = re.compile(r"\bthen\b", re.IGNORECASE)
_AN_ORDER = re.compile(r"[->]|\b(to|h|s|holds?|supports?|retreats?|disbands?)\b", re.IGNORECASE)
_LOOKS_LIKE_A_PHASE = re.compile(r"[0-9]{2}|\b(spring|fall|autumn|winter)\b", re.IGNORECASE)
_KINDS = {"movement": "M", "moves": "M", "retreats": "R", "adjustments": "A", "builds": "A"}


def _mark(line: Line) -> Marked:
    text = line.text[:LONGEST_LINE]
    found = _STEERS.fullmatch(" ".join(tidy(text).split())) if _MAY_STEER.search(text) else None
    if not found:
        return Marked(line)
    steer = next(each for each in Steer if found[each.name])
    return Marked(line, steer, (found["when"] or found["condition"] or "").strip())


def mark(lexicon: Lexicon, lines: Sequence[Line]) -> list[Marked]:
    """Sentences also begin with "If" and "Phase", and must not swallow the orders below them."""
    marked = [_mark(line) for line in lines]
    unopened = 0  # ENDIFs further down that have no IF yet
    branches = False  # likewise for ELSE
    for at in reversed(range(len(marked))):
        line, steer, rest = marked[at]
        if steer is Steer.PHASE:
            if _LOOKS_LIKE_A_PHASE.search(rest) or len(rest.split()) < 2 or "PHASE" in line.text:
                unopened, branches = 0, False
            else:
                marked[at] = Marked(line)
        elif steer is Steer.ENDIF:
            unopened += 1
        elif steer in (Steer.ELSE, Steer.ELSE_IF):
            branches = True
        elif steer is Steer.IF:
            if _is_condition(lexicon, line, rest, awaited=bool(unopened) or branches):
                unopened, branches = max(unopened - 1, 0), False
            else:
                marked[at] = Marked(line)
    return marked


def _is_condition(lexicon: Lexicon, line: Line, text: str, awaited: bool) -> bool:
    condition, *after = _THEN.split(text, maxsplit=1)
    row = tokens_of(lexicon, condition)
    names_a_place = any(token.is_solid for token in row)
    strangers = sum(token.is_stranger for token in row)
    if awaited or re.search(r"\bIF\b", line.text):
        return names_a_place or len(row) < 5 or after == [""]
    return names_a_place and (strangers < 2 or after == [""] or text.endswith(":"))


def is_open(marked: Sequence[Marked]) -> bool:
    """Whether these lines end inside a PHASE or an IF."""
    depth = 0
    for _, steer, rest in marked:
        if steer is Steer.PHASE:
            return True
        depth += steer is Steer.IF and not _runs_on(rest)
        depth -= steer is Steer.ENDIF and depth > 0
    return depth > 0


def sections(marked: Sequence[Marked]) -> Iterator[tuple[Marked | None, list[Marked]]]:
    """The lines before the first PHASE, and then each PHASE line with its block."""
    head: Marked | None = None
    body: list[Marked] = []
    for each in marked:
        if each.steer is Steer.PHASE:
            yield head, body
            head, body = each, []
        else:
            body.append(each)
    yield head, body


def read_when(calendar: Calendar, now: Phase, text: str) -> Phase:
    """The phase of "F1901M", "Fall 1901 Movement" or "Winter". With no year, it is the next such phase."""
    words = [word for word in re.findall(r"[a-z]+|[0-9]+", text.lower()) if word not in ("of", "for", "phase", "ad")]
    years = [word for word in words if word.isdigit()]
    names = [word for word in words if not word.isdigit()]
    seasons = [_begun(name, SEASONS) for name in names[:1]]
    kinds = [_begun(name, _KINDS) for name in names[1:]] or ["A" if seasons == ["W"] else "M"]
    stage = "".join((*seasons, *kinds))
    if len(years) > 1 or len(names) > 2 or stage not in ("SM", "SR", "FM", "FR", "FA", "WA") or len("".join(years)) > 4:
        later = calendar.after(now)
        raise JudgeError(f"That is not a phase. Name a season, a year and a kind of phase, as in PHASE {later}.")
    if years:
        phase = calendar.read(f"{stage[0]}{years[0]}{stage[1]}")
    else:
        phase, wanted = now, read_phase(f"{stage[0]}1{stage[1]}").stage
        while phase.stage != wanted:
            phase = calendar.after(phase)
    if phase < now:
        raise JudgeError(f"{phase} has been played. It is now {now}.")
    if calendar.game_year(phase) - calendar.game_year(now) > YEARS_AHEAD:
        raise JudgeError(f"Orders are kept for {YEARS_AHEAD} game years at most. It is now {now}.")
    return phase


def _begun(word: str, table: dict[str, str]) -> str:
    return next((letter for name, letter in table.items() if name.startswith(word)), "?")


def _runs_on(condition: str) -> bool:
    """Whether orders follow on the line of the IF itself."""
    after_then = _THEN.split(condition, maxsplit=1)[1:]
    after_comma = re.split("[,:]", condition, maxsplit=1)[1:]
    return any(part.strip(" :.,") for part in after_then) or any(map(_AN_ORDER.search, after_comma))


@dataclass
class _Level:
    within_taken: bool = True  # of the branch in which this IF stands
    within_broken: bool = False
    taken: bool = False  # this branch
    settled: bool = False  # this branch or an earlier one was taken
    broken: bool = False
    in_else: bool = False


class Branches:
    """Follows IF, ELSE and ENDIF. With no position it only checks them, and every branch counts as taken."""

    def __init__(self, lexicon: Lexicon, position: Position | None) -> None:
        self._lexicon = lexicon
        self._position = position
        self._levels: list[_Level] = []

    @property
    def broken(self) -> bool:
        return any(level.broken or level.within_broken for level in self._levels[-1:])

    @property
    def taken(self) -> bool:
        return self._position is None or all(level.taken and level.within_taken for level in self._levels[-1:])

    def follow(self, marked: Marked) -> str:
        """Take a line of the IF family, and say what came of it. Raises JudgeError."""
        if marked.steer is Steer.IF:
            if _runs_on(marked.rest):
                raise JudgeError("Put the orders on lines of their own, below the IF, and end them with ENDIF.")
            self._levels.append(_Level(self.taken, self.broken))
        elif not self._levels:
            if marked.steer is not Steer.ENDIF:  # the lines below were meant for some other case
                self._levels.append(_Level(broken=True))
            raise JudgeError("There is no IF above this line.")
        level = self._levels[-1]
        if marked.steer is Steer.ENDIF:
            self._levels.pop()
            return ""
        was_broken, level.broken = level.broken, True  # until this line proves sound
        if level.in_else:
            raise JudgeError("This IF has had its ELSE. Close it with ENDIF.")
        level.in_else = marked.steer is Steer.ELSE
        if _runs_on(marked.rest):
            raise JudgeError("Put the orders on lines of their own, below the ELSE IF.")
        condition = None if level.in_else else read_condition(self._lexicon, _THEN.split(marked.rest)[0])
        level.broken = was_broken
        if self._position is None:
            return ""
        truth = condition is None or condition(self._position)
        level.taken, level.settled = truth and not level.settled, truth or level.settled
        return "" if condition is None else f"This is {'true' if truth else 'false'}."
