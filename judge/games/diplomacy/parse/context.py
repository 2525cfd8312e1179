"""What the lines of a mail say about each other: headings, lists that go on below, and lines that were wrapped."""

from collections.abc import Sequence
from dataclasses import astuple, replace

from judge.core.lines import without_struck
from judge.core.play import Line
from judge.games.diplomacy.parse.lexer import Lexicon
from judge.games.diplomacy.parse.line import AMONG_TALK, read_line
from judge.games.diplomacy.parse.names import Fit
from judge.games.diplomacy.parse.statements import (
    Draft,
    Heading,
    ListHeading,
    Mistake,
    ParsedLine,
    Talk,
    Utterance,
    Verb,
)
from judge.games.diplomacy.rules.calendar import RETREATS, SPRING, Phase

LONGEST_LINE = 1000
NARROWEST, WIDEST = 60, 80  # the columns at which mail programs wrap

_FULL_LINE = 40  # characters: a shorter line was ended by its writer
_LISTED = (Verb.BUILD, Verb.DISBAND, Verb.REMOVE, Verb.DESTROY, Verb.DECLARE)
_PROPOSED = Mistake("The sentence above gives this as a proposal. If it is your order, send it without that sentence.")


def read_lines(lexicon: Lexicon, lines: Sequence[Line], stored: bool = False) -> list[tuple[Line, ParsedLine]]:
    """Each line with what it says. An order that a mail program broke in two is one line again."""
    read: list[tuple[Line, ParsedLine]] = []
    for line, (number, text) in zip(lines, without_struck(lines), strict=True):
        said = read_line(lexicon, text, stored) if len(text) <= LONGEST_LINE else _too_long(lexicon, text)
        if ":" not in text and read and _may_be_wrapped(read[-1][0], number, text):
            first, start = read[-1]
            whole = read_line(lexicon, f"{start.text} {text.strip()}", stored)
            is_signed = text[:1].isalpha() and all(map(_is_bare, said.statements))
            if not (_is_whole_order(start) and _is_whole_order(said)) and _is_one_order(start, whole, is_signed):
                read[-1] = Line(first.number, f"{first.text} {line.text.strip()}"), whole
                continue
        read.append((line, said))
    return read


def _too_long(lexicon: Lexicon, text: str) -> ParsedLine:
    start = read_line(lexicon, text[:WIDEST].rpartition(" ")[0])
    is_try = start.control or any(isinstance(each, Draft | Mistake) for each in start.statements)
    return ParsedLine("", (Mistake(f"A line of orders may have {LONGEST_LINE} characters.") if is_try else Talk(),))


def _may_be_wrapped(first: Line, number: int, second: str) -> bool:
    if first.text.endswith(".") or number != first.number + 1 or len(second) > WIDEST:
        return False
    return NARROWEST - len(second.strip().partition(" ")[0]) <= len(first.text) <= WIDEST


def _is_one_order(first: ParsedLine, whole: ParsedLine, is_signed: bool) -> bool:
    """`is_signed`: the second line could be a signature, as "Don" below "A Mar S A Par"."""
    match first.statements, whole.statements:
        case (Draft(to=None),), (Draft() as order,) if is_signed and order.to:
            return False
        case (Draft() as start,), (Draft(topic=None) as order,):
            return astuple(start) != astuple(order)
        case (_, *_), (Draft(topic=None),):
            return True
    return False


def _is_whole_order(said: ParsedLine) -> bool:
    """Two of these are never one, though "... via convoy" and "Fleet Aegean Sea -> Greece" could be joined."""
    match said.statements:
        case (Draft(unit=unit, verb=verb),) if unit:
            return bool(unit.kind) and verb is not Verb.NONE
    return False


def _is_bare(statement: object) -> bool:
    return isinstance(statement, Draft) and statement.verb is Verb.NONE


class Context:
    """Follows the lines meant for one phase, in order."""

    def __init__(self, phase: Phase) -> None:
        self.heading = Heading()
        self._phase = phase
        self._list: ListHeading | None = None  # that names alone on the next line would belong to
        self._talk: Line | None = None  # the line above, if it is a sentence that may go on
        self._in_result = False
        self._proposed_to = 0  # the number of the last line that may be part of someone's proposal

    def statements(self, line: Line, said: ParsedLine) -> Sequence[Utterance]:
        """Nothing for a heading or a comment."""
        above, listing = self._talk, self._list
        self._talk = self._list = None
        if said.in_result is not None:
            self._in_result = said.in_result
        if not said.statements:
            self._take_heading(line, said, is_in_sentence=above is not None)
            return ()
        power = said.heading and said.heading.power
        if self._in_result and power and said.text.endswith((".", ",")):
            return [Talk()]
        statements = self._listed(said, None if power else listing)
        is_rest = (
            above and above.number + 1 == line.number and not (power or self._is_new_start(above, said, statements))
        )
        if is_rest:
            is_order = said.text.endswith(".") and all(map(_is_sure_order, statements))
            statements, self._list = [AMONG_TALK if is_order else Talk()], None
        if statements and type(last := statements[-1]) is Talk:
            self._talk = line if _may_go_on(said.text, continued=bool(is_rest)) else None
            self._proposed_to = line.number + 2 if last.proposes else self._proposed_to  # a blank line may follow
        elif line.number <= self._proposed_to and any(map(_is_sure_order, statements)):
            statements, self._proposed_to = [_PROPOSED], line.number + 1
        return self._as_headed(statements, said.heading)

    def _take_heading(self, line: Line, said: ParsedLine, is_in_sentence: bool) -> None:
        ends_a_sentence = is_in_sentence and said.text.islower()  # "... in\nthe fall"
        if said.heading and not (said.heading.is_loose and ends_a_sentence):
            self.heading = said.heading.under(self.heading)
        self._talk = line if line.text.startswith("|") or said.text.endswith(",") else None

    def _is_new_start(self, above: Line, said: ParsedLine, statements: Sequence[Utterance]) -> bool:
        """Whether a line below an unfinished sentence is more than the rest of it."""
        first = statements[0] if statements else None
        if first is None or (isinstance(first, Mistake) and first.unit is None):
            return True
        if not isinstance(first, Draft) or (first.verb is Verb.NONE and said.text[:2] not in ("A ", "F ")):
            return False
        has_kind = first.unit is None or bool(first.unit.kind) or bool(first.topic)
        is_wrapped = said.text.endswith(".") and len(above.text) + len(said.text.partition(" ")[0]) >= NARROWEST
        return has_kind or not is_wrapped

    def _listed(self, said: ParsedLine, listing: ListHeading | None) -> list[Utterance]:
        """Give names that stand alone the verb of the list that they go on with."""
        statements: list[Utterance] = []
        goes_on = False
        for each in said.statements:
            if isinstance(each, ListHeading):
                listing, goes_on = each, True
                if each.may_be_order and self._phase.kind == RETREATS:
                    statements.append(Draft(each.verb))
            elif not isinstance(each, Draft) or each.to or each.helped:
                statements.append(each)
                listing = None
            elif each.verb is not Verb.NONE:
                statements.append(each)
                listing = ListHeading(each.verb, each.topic) if each.verb in _LISTED else None
                goes_on = bool(each.topic) or said.text.endswith((",", " and"))
            elif listing:
                statements.append(replace(each, verb=listing.verb, topic=listing.topic, doubtful=False))
                goes_on = True
            else:
                is_alone = len(said.statements) == 1 and not said.heading and not said.text.endswith((".", ","))
                is_alone |= any(map(_is_sure_order, said.statements))  # or among orders
                is_unit = each.unit and (each.unit.kind or (is_alone and each.unit.name.match.fit is Fit.EXACT))
                statements.append(each if is_unit else Talk())
        self._list = listing if goes_on else None
        return statements

    def _as_headed(self, statements: list[Utterance], own: Heading | None) -> list[Utterance]:
        now = self._phase
        heading = own.under(self.heading) if own and (own.season or own.retreats is not None) else self.heading
        if not (heading.season or heading.retreats):
            return statements
        is_now = (heading.season == SPRING) == (now.season == SPRING) and heading.year in (None, now.year)
        if heading.season and not is_now and any(isinstance(each, Draft) for each in statements):
            headed = f"These orders are headed {heading.season}{heading.year or now.year}, but it is now {now}."
            ahead = "If they are for a later phase, give the heading a line of its own, and begin it with PHASE."
            is_past = heading.year and (heading.year, heading.season != SPRING) < (now.year, now.season != SPRING)
            return [Mistake(f"{headed} Correct the heading. {'' if is_past else ahead}".strip())]
        return list(map(_as_retreat, statements)) if heading.retreats else statements


def _as_retreat(statement: Utterance) -> Utterance:
    """Under "Retreats:", a dash must not replace the unit's move."""
    if isinstance(statement, Draft) and statement.verb is Verb.MOVE:
        return replace(statement, verb=Verb.RETREAT)
    return statement


def _is_sure_order(statement: object) -> bool:
    return isinstance(statement, Draft) and not statement.doubtful


def _may_go_on(text: str, continued: bool) -> bool:
    return not text.endswith((".", ":", "!", "?")) and (continued or len(text) > _FULL_LINE or text.endswith(","))
