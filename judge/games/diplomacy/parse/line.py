"""What one clean line says: orders, tries at orders, or talk. Nothing here looks at the position.

A line is a row of clauses between separators. A clause that the grammar does not take is a mistake if it begins as an
order does, and otherwise talk. A mistake costs no other order. Talk may: what follows it may be only mentioned, and
what stands before it may be taken back.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from judge.core.lines import clean
from judge.games.diplomacy.parse.grammar import first_state
from judge.games.diplomacy.parse.lexer import Lexicon
from judge.games.diplomacy.parse.search import Parse, Search
from judge.games.diplomacy.parse.statements import (
    Draft,
    Edit,
    Heading,
    ListHeading,
    Mistake,
    ParsedLine,
    Setting,
    Statement,
    Talk,
)
from judge.games.diplomacy.parse.talk import DOUBTS, control_in, is_order, mistake_in, orders_within
from judge.games.diplomacy.parse.transformer import value_of

NOT_OBEYED = Talk("This reads as a sentence, so it was not taken as an order. An order needs a line of its own.")
AMONG_TALK = Mistake(
    "This follows other words, so it may be only talk. If it is an order, give it a line of its own, without them."
)

_SEPARATORS = ("STOP", "COMMA", "AND", "COLON")
_LONGEST_REMEMBERED = 120  # characters
_LONGEST_LEAD_IN = 2  # words before an order
_LONGEST_ASIDE = 4  # words after an order, in its own sentence
# Side by side with other orders these could be a slip or a list of names, so they count only on their own.
_ONLY_ALONE = ("bare_move", "bare_units", "build_a_kind", "disband_a_kind", "kind_holds", "list_heading", "pass_")


_Read: TypeAlias = Callable[[Lexicon, str, bool], ParsedLine]


class _Run(NamedTuple):
    """Statements with only spaces between them."""

    parses: tuple[Parse, ...]
    end: int
    cost: int


class _Clause(NamedTuple):
    statements: Sequence[Statement]
    sentence: int
    doubt: str = ""  # a word in it that puts the line's orders in doubt
    words: int = 0  # how many it has, if it is talk


def _remembering_short_lines(read: _Read) -> _Read:
    remembered = lru_cache(maxsize=16384)(read)
    return lambda lexicon, text, stored: (read if len(text) > _LONGEST_REMEMBERED else remembered)(
        lexicon, text, stored
    )


def read_line(lexicon: Lexicon, typed: str, stored: bool = False) -> ParsedLine:
    """A line that was `stored` has been accepted already, and its talk puts no other sentence in doubt."""
    return _read_typed(lexicon, typed, stored)


@_remembering_short_lines
def _read_typed(lexicon: Lexicon, typed: str, stored: bool) -> ParsedLine:
    text = clean(typed)
    front, colon, rest = text.partition(":")
    title = _read(lexicon, front + colon, stored) if rest else None
    if title and title.heading and not title.statements:  # "France:" is read once, however many lines it begins
        after = _read(lexicon, rest.strip(), stored)
        if not after.control:
            return ParsedLine(
                text, after.statements, after.heading.under(title.heading) if after.heading else title.heading
            )
    return _read(lexicon, text, stored)


@_remembering_short_lines
def _read(lexicon: Lexicon, text: str, stored: bool) -> ParsedLine:
    line = _LineReader(lexicon, text)
    opening = line.token(0, *first_state("result").expected, *first_state("control").expected)
    if opening and opening.type.startswith("RESULT"):
        return ParsedLine(text, (Talk(),), in_result=opening.type == "RESULT_BEGINS")
    if opening and (control := control_in(line)):
        return ParsedLine(text, (control,)) if isinstance(control, Mistake) else ParsedLine(text, control=control)
    clauses = list(line.clauses())
    if not stored:
        return _under_headings(text, _among_talk(clauses))
    sentences = groupby((each._replace(doubt="") for each in clauses), lambda clause: clause.sentence)
    return _under_headings(text, [each for _, sentence in sentences for each in _among_talk(list(sentence))])


def mentioned_places(lexicon: Lexicon, typed: str) -> set[str]:
    """The provinces in the orders that a line of talk mentions."""
    line = Search(lexicon, clean(typed))
    tokens = (token for _, order in orders_within(line, 0, len(line.words)) for token in order.tokens)
    return {code for token in tokens if token.type == "PLACE" for code in token.match.codes}


def _under_headings(text: str, statements: Sequence[Statement]) -> ParsedLine:
    """Mark each order with the power named before it."""
    heading, others = None, list[Draft | ListHeading | Mistake | Talk]()
    for each in statements:
        if isinstance(each, Heading):
            heading = each.under(heading) if heading else each
        elif heading and heading.power and isinstance(each, Draft) and not each.power:
            others.append(replace(each, power=heading.power, doubtful=each.doubtful or heading.is_loose))
        else:
            others.append(each)
    return ParsedLine(text, tuple(others), heading)


def _is_meant_as_order(statement: Statement) -> bool:
    if isinstance(statement, Draft):
        return not statement.doubtful
    return isinstance(statement, Mistake) and statement.unit is None


def _among_talk(clauses: list[_Clause]) -> Sequence[Statement]:
    if len(clauses) < 2:
        return _said(clauses)
    first = next((at for at, clause in enumerate(clauses) if clause.words), len(clauses))
    doubt = next(filter(None, (clause.doubt for clause in clauses)), "")
    mentions = [each for each in _said([clause for clause in clauses if clause.words]) if each != Talk()]
    if any(map(_is_meant_as_order, after := _said(clauses[first:]))):
        return [
            AMONG_TALK if _is_meant_as_order(after[-1]) and not doubt and NOT_OBEYED not in mentions else NOT_OBEYED
        ]
    aside = [clause for clause in clauses[first:] if clause.sentence == clauses[first - 1].sentence]
    return _before_talk(_said(clauses[:first]), aside, [NOT_OBEYED] if doubt and mentions else mentions, doubt)


def _before_talk(said: list[Statement], aside: list[_Clause], mentions: list[Statement], doubt: str) -> list[Statement]:
    """`aside` is the talk in the last order's own sentence, and `mentions` the verdicts on orders within talk."""
    if not any(isinstance(each, Draft) and (not each.doubtful or each.to) for each in said):
        return [*(each for each in said if not aside or _outlasts_talk(each)), *mentions] or [Talk()]
    if NOT_OBEYED in _said(aside):
        return [NOT_OBEYED]  # "A Par - Bur, A Mar - Pie would be a mistake"
    if doubt:
        return [Mistake(f'"{doubt}" leaves the orders on this line in doubt. If they stand, send them alone.')]
    if sum(clause.words for clause in aside) > _LONGEST_ASIDE:
        return [Mistake("The orders run on into other words. Put a comment on a line of its own, or after //.")]
    return [*said, *mentions]


def _outlasts_talk(statement: Statement) -> bool:
    return isinstance(statement, Mistake) and not statement.only_alone


def _said(clauses: list[_Clause]) -> list[Statement]:
    return [each for clause in clauses for each in clause.statements]


class _LineReader(Search):
    def __init__(self, lexicon: Lexicon, text: str) -> None:
        super().__init__(lexicon, text)
        self._runs: dict[tuple[int, str], _Run | None] = {}

    def clauses(self) -> Iterator[_Clause]:
        at = sentence = 0
        while at < len(self.words):
            if separator := self.token(at, *_SEPARATORS):
                at, sentence = at + 1, sentence + (separator.type == "STOP")
            elif (run := self._run(at)) and (said := _statements(run.parses)):
                yield _Clause(said, sentence)
                at = run.end
            else:
                end = run.end if run else self._clause_end(at)
                yield from self._failed(at, end, sentence)
                at = end

    def _run(self, at: int, after: str = "") -> _Run | None:
        """The longest run that reaches a separator, and of those the cheapest. `after`: the start that it follows."""
        if (at, after) not in self._runs:
            best = None
            for run in self._runs_from(at, after):
                if best is None or (-run.end, run.cost) < (-best.end, best.cost):
                    best = run
                if best.end == len(self.words) and not best.cost:
                    break
            self._runs[at, after] = best
        return self._runs[at, after]

    def _runs_from(self, at: int, after: str) -> Iterator[_Run]:
        for start in ("order", "heading"):
            for parse in self.parses(start, at):
                if after == "order" and not _may_follow_order(parse):
                    continue
                if self._ends_clause(parse) and _may_end(parse, after):
                    yield _Run((parse,), parse.end, parse.cost)
                if _may_lead(parse, after) and parse.end < len(self.words):
                    rest = self._run(parse.end, start)
                    if rest and (parse.tokens[0].type != "POWER_SHORT" or _follows_short_name(parse, rest)):
                        yield _Run((parse, *rest.parses), rest.end, parse.cost + rest.cost + 2 * (start == "order"))

    def _ends_clause(self, parse: Parse) -> bool:
        end = parse.end
        if end == len(self.words) or parse.tokens[-1].type == "COLON" or self.token(end, *_SEPARATORS):
            return True
        # "A Vie - Gal -- arranged bounce", where the dash cannot lead to a place
        is_aside = self.words[end] == "->" and self.token(end + 1, "WORD", "FILLER") and not self.name(end + 1)
        is_closed = parse.rule not in ("help", "bare_units", "title", "courtesy") or any(
            each.type in ("DASH", "TO", "MOVE", "HOLD") for each in parse.tokens
        )
        return bool(is_aside) and is_closed and len(self.words) > end + 2

    def _clause_end(self, at: int) -> int:
        while at < len(self.words):
            is_short_name = self.words[at] == "." and (self.name(at - 1) or len(self.words[at - 1]) == 1)
            if self.token(at, *_SEPARATORS) and not (is_short_name and len(self.words[at - 1]) < 5):
                break
            at = self.bracket_ends[at] if self.words[at] == "(" else at + 1
        return at

    def _failed(self, at: int, end: int, sentence: int) -> Iterator[_Clause]:
        if self.words[at] == "(" and self.comment_end(at) == end:
            if any(orders_within(self, at + 1, end)):
                yield _Clause([NOT_OBEYED], sentence, words=1)
            return
        doubt = self.first(at, end, *DOUBTS)
        if mistake := mistake_in(self, at, end):
            yield _Clause([mistake], sentence, doubt)
            return
        said: Statement = Talk(proposes=self.words[-1] == ":" and bool(self.first(at, end, "PROPOSAL")))
        for start, order in orders_within(self, at, end):
            said = NOT_OBEYED
            is_led_in = start - at <= _LONGEST_LEAD_IN and "your" not in self.words[at:start]
            if is_led_in and not doubt and order.end == end:  # "Have Marseilles support Paris"
                said = AMONG_TALK._replace(unit=next(each for each in order.tokens if each.type == "PLACE"))
                break
        names_a_place = any(map(self.name, range(at, end)))
        weight = end - at + _LONGEST_ASIDE * names_a_place  # "..., and you get Belgium" is no mere aside
        yield _Clause([said], sentence, doubt or self.first(at, end, "POWER"), weight)


def _may_follow_order(parse: Parse) -> bool:
    """In "Mar S Par Bur, Bre H", Bur does not hold with Bre."""
    return parse.rule not in _ONLY_ALONE and not (parse.tokens[0].type == "PLACE" and _is_list(parse))


def _is_list(parse: Parse) -> bool:
    return any(token.type in ("OR", "AND", "NEXT_IN_LIST") for token in parse.tokens)


def _may_end(parse: Parse, after: str) -> bool:
    """Alone, "Fra" is sooner a province than a heading."""
    return parse.tokens[-1].type != "POWER_SHORT" and not (after and parse.rule in ("title", "numbering"))


def _may_lead(parse: Parse, after: str) -> bool:
    """Whether another statement may follow this one with no separator."""
    if parse.start == "heading":
        is_first = not after or (after == "order" and parse.rule == "numbering")
        return is_first and parse.tokens[-1].type != "COLON"
    return parse.rule not in _ONLY_ALONE and not _is_list(parse)


def _follows_short_name(name: Parse, rest: _Run) -> bool:
    """In "Fra Bel - Lut", Fra may be a province with its verb left out."""
    return len(name.tokens) > 1 or rest.parses[0].tokens[0].type != "PLACE"


def _statements(parses: Sequence[Parse]) -> list[Statement]:
    """Nothing, if the run is only talk that happens to parse."""
    said: list[Statement] = []
    for parse in parses:
        is_sure = parse.start == "heading" or is_order(parse)
        if is_sure is None:
            return []
        said += [
            each if is_sure or type(each) is not Draft else replace(each, doubtful=True) for each in value_of(parse)
        ]
    return said


def read_master_line(lexicon: Lexicon, text: str) -> Setting | Edit | Mistake | None:
    """None for a clean line that is neither of these games' settings nor an edit."""
    line = Search(lexicon, text)
    opening = line.token(0, *first_state("master").expected)
    if opening is None:
        return None
    if parse := line.whole("master"):
        value: Setting | Edit = value_of(parse)
        return value
    if opening.type != "EDIT":
        return Setting(opening.type, None)
    read = max((each.end for each in line.parses("master", 0)), default=0)
    return Mistake(f'"{line.fragments[read][:30]}" does not belong in this edit.') if read else Edit("")
