"""The lines that govern other lines: which phase a PHASE names, and which branch of an IF is taken."""

from collections.abc import Iterator
from dataclasses import dataclass

from judge.core.errors import JudgeError
from judge.core.play import Line
from judge.games.diplomacy.parse.meaning import plain_place
from judge.games.diplomacy.parse.statements import Condition, Control, Junction, Negation, ParsedLine, Talk, When
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.calendar import Calendar, Phase, read_phase
from judge.games.diplomacy.rules.position import Position

YEARS_AHEAD = 5

_FORM = "A condition names a province, perhaps with a power and a kind of unit, and may use NOT, AND, OR and brackets."


def sections(
    lines: list[tuple[Line, ParsedLine]],
) -> Iterator[tuple[Line | None, When | None, list[tuple[Line, ParsedLine]]]]:
    """The lines before the first PHASE, and then each PHASE line with what it names and its block."""
    head, when, start = None, None, 0
    for at, (line, said) in enumerate(lines):
        if said.control and said.control.word == "PHASE":
            yield head, when, _without_idle_ifs(lines[start:at])
            head, when, start = line, said.control.when, at + 1
    yield head, when, _without_idle_ifs(lines[start:])


def _without_idle_ifs(lines: list[tuple[Line, ParsedLine]]) -> list[tuple[Line, ParsedLine]]:
    """A doubtful IF is talk, unless an ELSE or an ENDIF further down has no other."""
    unopened, has_else = 0, False
    for at in reversed(range(len(lines))):
        line, said = lines[at]
        if said.control is None:
            continue
        if said.control.word != "IF":
            unopened += said.control.word == "ENDIF"
            has_else |= said.control.word in ("ELSE", "ELSE_IF")
        elif said.control.doubtful and not (unopened or has_else):
            lines[at] = line, ParsedLine(said.text, (Talk(),))
        else:
            unopened, has_else = max(unopened - 1, 0), False
    return lines


def is_open(lines: list[tuple[Line, ParsedLine]]) -> bool:
    """Whether these lines end inside a PHASE or an IF."""
    *_, (head, _, body) = sections(lines)
    depth = 0
    for word in (said.control.word for _, said in body if said.control):
        depth = max(depth + (word == "IF") - (word == "ENDIF"), 0)
    return head is not None or depth > 0


def phase_of(calendar: Calendar, now: Phase, when: When | None) -> Phase:
    """With no year, it is the next such phase."""
    if when is None or when.season + when.kind not in ("SM", "SR", "FM", "FR", "FA", "WA"):
        later = calendar.after(now)
        raise JudgeError(f"That is not a phase. Name a season, a year and a kind of phase, as in PHASE {later}.")
    if when.year is not None:
        phase = calendar.read(f"{when.season}{when.year}{when.kind}")
    else:
        phase, wanted = now, read_phase(f"{when.season}1{when.kind}").stage
        while phase.stage != wanted:
            phase = calendar.after(phase)
    if phase < now:
        raise JudgeError(f"{phase} has been played. It is now {now}.")
    if calendar.game_year(phase) - calendar.game_year(now) > YEARS_AHEAD:
        raise JudgeError(f"Orders are kept for {YEARS_AHEAD} game years at most. It is now {now}.")
    return phase


def is_true(board: Board, position: Position, condition: Condition) -> bool:
    """Every part is looked at, so that a faulty one raises JudgeError whatever the position."""
    if isinstance(condition, Negation):
        return not is_true(board, position, condition.of)
    if isinstance(condition, Junction):
        sides = [is_true(board, position, side) for side in (condition.left, condition.right)]
        return all(sides) if condition.both else any(sides)
    written, powers, kinds = condition
    if len(powers) > 1 or len(kinds) > 1:
        raise JudgeError(_FORM)
    place = plain_place(board, written)
    if place not in board.places:
        raise JudgeError(f"{board.name_of(place.province)} has no such coast.")
    unit = position.units.get(place.province)
    return bool(unit and unit.place.lies_in(place) and kinds in ((), (unit.kind,)) and powers in ((), (unit.power,)))


@dataclass
class _Level:
    within_taken: bool = True  # of the branch in which this IF stands
    within_broken: bool = False
    taken: bool = False  # this branch
    decided: bool = False  # this branch or an earlier one was taken
    broken: bool = False
    in_else: bool = False


class Branches:
    """Follows IF, ELSE and ENDIF. For a later phase it only checks them, and every branch counts as taken."""

    def __init__(self, board: Board, position: Position, is_now: bool) -> None:
        self._board = board
        self._position = position
        self._is_now = is_now
        self._levels: list[_Level] = []
        self.taken = True  # of the lines that follow
        self.broken = False

    def follow(self, control: Control) -> str:
        """Take a line of the IF family, and say what came of it. Raises JudgeError."""
        try:
            return self._follow(control)
        finally:
            level = self._levels[-1] if self._levels else _Level(taken=True)
            self.taken = not self._is_now or (level.taken and level.within_taken)
            self.broken = level.broken or level.within_broken

    def _follow(self, control: Control) -> str:
        if control.word == "IF":
            self._levels.append(_Level(self.taken, self.broken))
        elif not self._levels:
            if control.word != "ENDIF":  # the lines below were meant for some other case
                self._levels.append(_Level(broken=True))
            raise JudgeError("There is no IF above this line.")
        level = self._levels[-1]
        if control.word == "ENDIF":
            self._levels.pop()
            return ""
        was_broken, level.broken = level.broken, True  # until this line proves sound
        if level.in_else:
            raise JudgeError("This IF has had its ELSE. Close it with ENDIF.")
        level.in_else = control.word == "ELSE"
        if not level.in_else and control.condition is None:
            raise JudgeError(f"The condition cannot be read. {_FORM} Its orders go on the lines below it.")
        truth = control.condition is None or is_true(self._board, self._position, control.condition)
        level.broken = was_broken
        level.taken, level.decided = truth and not level.decided, truth or level.decided
        return f"This is {'true' if truth else 'false'}." if self._is_now and not level.in_else else ""
