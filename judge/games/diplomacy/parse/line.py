"""What one clean line says: orders, tries at orders, or talk. Nothing here looks at the position.

A line is a row of clauses between separators. A clause that the grammar does not take is a mistake if it begins as an
order does, and otherwise talk. A mistake costs no other order. Talk may: what follows it may be only mentioned, and
what stands before it may be taken back.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from judge.core.lines import clean
from judge.games.diplomacy.parse.grammar import first_state
from judge.games.diplomacy.parse.lexer import Lexicon, Token
from judge.games.diplomacy.parse.names import EVERYDAY, Fit
from judge.games.diplomacy.parse.search import Parse, Search
from judge.games.diplomacy.parse.statements import (
    Control,
    Draft,
    Edit,
    Heading,
    ListHeading,
    Mistake,
    Said,
    Setting,
    Statement,
    Talk,
)
from judge.games.diplomacy.parse.transformer import value_of

NOT_OBEYED = Talk("This reads as a sentence, so it was not taken as an order. An order needs a line of its own.")
AMONG_TALK = Mistake("This follows other words, so it may be only talk. If it is an order, give it a line of its own.")

_SEPARATORS = ("STOP", "COMMA", "AND", "COLON")
_DOUBTS = ("DOUBT", "NEGATION", "PROPOSAL", "HEARSAY", "QUESTION")
_KINDS = ("ARMY", "FLEET")
_LONGEST_LEAD_IN = 2  # words before an order
_LONGEST_ASIDE = 4  # words after an order, in its own sentence
# Side by side with other orders these could be a slip or a list of names, so they count only on their own.
_ONLY_ALONE = ("bare_move", "bare_units", "list_heading", "pass_")
_CAUSES = {
    "nobody_helped": "Say which unit is to be supported, as well as where it goes.",
    "with_support": "A support is an order of its own. Give the move, and on another line the supporting unit's order.",
    "proxy": "This judge has no proxy orders. Each player orders their own units.",
    "asked": "If this is an order, send only the unit and what it is to do.",
}
_NOT_WHOLE = (
    "This is not a whole order. Name the unit, and then H to hold, a dash and a province to move, or S or C and "
    "another unit's order to support or convoy it."
)
_ORDERS_BELOW = "Put the orders on lines of their own, below the IF, and end them with ENDIF."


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


@lru_cache(maxsize=16384)
def read_line(lexicon: Lexicon, typed: str, stored: bool = False) -> Said:
    """A line that was `stored` has been accepted already, and its talk puts no other sentence in doubt."""
    text = clean(typed)
    front, colon, rest = text.partition(":")
    title = _read(lexicon, front + colon, stored) if rest else None
    if title and title.heading and not title.statements:  # "France:" is read once, however many lines it begins
        after = _read(lexicon, rest.strip(), stored)
        if not after.control:
            return Said(text, after.statements, after.heading.under(title.heading) if after.heading else title.heading)
    return _read(lexicon, text, stored)


@lru_cache(maxsize=16384)
def _read(lexicon: Lexicon, text: str, stored: bool) -> Said:
    line = _LineReader(lexicon, text)
    opening = line.token(0, *first_state("result").expected, *first_state("control").expected)
    if opening and opening.type.startswith("RESULT"):
        return Said(text, (Talk(),), in_result=opening.type == "RESULT_BEGINS")
    if opening and (control := _control(line)):
        return Said(text, (control,)) if isinstance(control, Mistake) else Said(text, control=control)
    clauses = list(line.clauses())
    if not stored:
        return _under_headings(text, _among_talk(clauses))
    sentences = groupby((each._replace(doubt="") for each in clauses), lambda clause: clause.sentence)
    return _under_headings(text, [each for _, sentence in sentences for each in _among_talk(list(sentence))])


def _under_headings(text: str, statements: Sequence[Statement]) -> Said:
    """Mark each order with the power named before it."""
    heading, others = None, list[Draft | ListHeading | Mistake | Talk]()
    for each in statements:
        if isinstance(each, Heading):
            heading = each.under(heading) if heading else each
        elif heading and heading.power and isinstance(each, Draft) and not each.power:
            others.append(replace(each, power=heading.power, doubtful=each.doubtful or heading.is_loose))
        else:
            others.append(each)
    return Said(text, tuple(others), heading)


def _is_sure(statement: Statement) -> bool:
    if isinstance(statement, Draft):
        return not statement.doubtful
    return isinstance(statement, Mistake) and statement.unit is None


def _among_talk(clauses: list[_Clause]) -> Sequence[Statement]:
    said = [each for clause in clauses for each in clause.statements]
    if len(clauses) < 2:
        return said
    first = next((at for at, clause in enumerate(clauses) if clause.words), len(clauses))
    before = [each for clause in clauses[:first] for each in clause.statements]
    mentions = [each for clause in clauses[first:] if clause.words for each in clause.statements if each != Talk()]
    doubt = next((clause.doubt for clause in clauses if clause.doubt), "")
    mentions = [NOT_OBEYED] if doubt and mentions else mentions
    if any(map(_is_sure, said[len(before) :])):
        return [AMONG_TALK if _is_sure(said[-1]) and not doubt and NOT_OBEYED not in mentions else NOT_OBEYED]
    aside = [clause for clause in clauses[first:] if clause.sentence == clauses[first - 1].sentence]
    if not any(isinstance(each, Draft) and not each.doubtful for each in before):
        return (mentions[:1] or [Talk()]) if aside else [*before, *mentions]
    if any(NOT_OBEYED in clause.statements for clause in aside):
        return [NOT_OBEYED]  # "A Par - Bur, A Mar - Pie would be a mistake"
    if doubt:
        return [Mistake(f'"{doubt}" leaves the orders on this line in doubt. If they stand, send them alone.')]
    if sum(clause.words for clause in aside) > _LONGEST_ASIDE:
        return [Mistake("The orders run on into other words. Put a comment on a line of its own, or after //.")]
    return [*before, *mentions]


class _LineReader(Search):
    def __init__(self, lexicon: Lexicon, text: str) -> None:
        super().__init__(lexicon, text)
        self._runs: dict[tuple[int, str], _Run | None] = {}

    def clauses(self) -> Iterator[_Clause]:
        at = sentence = 0
        while at < len(self.words):
            if separator := self.token(at, *_SEPARATORS):
                at, sentence = at + 1, sentence + (separator.type == "STOP")
            elif (run := self._run(at)) and (said := _weighed(run.parses)):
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
                if self._ends_clause(parse) and not (after and parse.rule in ("title", "numbering")):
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
        is_closed = any(each.type in ("DASH", "TO", "MOVE", "HOLD", "BUILD", "DISBAND") for each in parse.tokens)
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
            if self.holds_order(at + 1, end):
                yield _Clause([NOT_OBEYED], sentence, words=1)
            return
        doubt = self._first(at, end, *_DOUBTS)
        if mistake := self._mistake(at, end):
            yield _Clause([mistake], sentence, doubt)
            return
        said: Statement = Talk(proposes=self.words[-1] == ":" and bool(self._first(at, end, "PROPOSAL")))
        for start, order in self._orders_within(at, end):
            said = NOT_OBEYED
            is_led_in = start - at <= _LONGEST_LEAD_IN and "your" not in self.words[at:start]
            if is_led_in and not doubt and order.end == end:  # "Have Marseilles support Paris"
                said = AMONG_TALK._replace(unit=next(each for each in order.tokens if each.type == "PLACE"))
                break
        names_a_place = any(map(self.name, range(at, end)))
        weight = end - at + _LONGEST_ASIDE * names_a_place  # "..., and you get Belgium" is no mere aside
        yield _Clause([said], sentence, doubt or self._first(at, end, "POWER"), weight)

    def _first(self, at: int, end: int, *types: str) -> str:
        return next((token.text for each in range(at, end) if (token := self.token(each, *types))), "")

    def _orders_within(self, at: int, end: int) -> Iterator[tuple[int, Parse]]:
        for start in range(at, end):
            for parse in self.parses("order", start):
                if parse.end <= end and any(each.is_solid for each in parse.tokens) and _sureness(parse, in_run=False):
                    yield start, parse

    def holds_order(self, at: int, end: int) -> bool:
        return any(self._orders_within(at, end))

    def unknown(self, at: int, end: int) -> list[str]:
        """The words that are neither names nor keywords."""
        return [self.pieces[each] for each in range(at, end) if self.token(each, "WORD") and not self.name(each)]

    def _mistake(self, at: int, end: int) -> Mistake | None:
        at = max((each.end for each in self.parses("heading", at) if each.tokens[0].type == "POWER"), default=at)
        tries = (each for each in self.parses("attempt", at) if each.end <= end and _names_are_likely(each))
        attempt = max(tries, key=lambda each: (each.end, each.rule in _CAUSES, -each.cost), default=None)
        if attempt is None:
            return None
        read = max((each.end for each in self.parses("order", at) if each.end <= end), default=at)
        stop = next((each for each in range(read, end) if self.token(each, "WORD", "PREDICATE", *_DOUBTS)), end)
        if stop < end and self.token(stop, "PREDICATE") and attempt.end <= stop:
            return None
        unknown, names = self.unknown(at, end), sum(bool(self.name(each)) for each in range(at, end))
        unit = next((token for token in attempt.tokens if token.type == "PLACE"), None)
        has_kind = any(each.type in _KINDS and not _is_article(each, unit) for each in attempt.tokens)
        is_marked = any(each.type == "DASH" for each in attempt.tokens)
        is_everyday = not EVERYDAY.isdisjoint(map(str.lower, unknown))
        if not (has_kind or is_marked or names > 1):
            is_one_odd_word = len(unknown) == 1 == end - attempt.end and not is_everyday  # Paris lurks
            if (attempt.rule == "named" and not is_one_odd_word) or (attempt.tokens[0].value == "a" and is_everyday):
                return None
        if len(unknown) > names + 1 and not (is_marked or (has_kind and attempt.rule != "named")):
            return None
        is_sure = attempt.rule != "named" and (has_kind or names > 1 or attempt.tokens[0] is not unit)
        return Mistake(self._cause(attempt, stop, end, unknown), None if is_sure else unit)

    def _cause(self, attempt: Parse, stop: int, end: int, unknown: list[str]) -> str:
        if attempt.rule in _CAUSES or attempt.tokens[0].type == "INTENT":
            return _CAUSES.get(attempt.rule, _CAUSES["asked"])
        if self.words[end - 1] == "?":
            return "This ends with a question mark. If it is an order, send it without."
        if attempt.tokens[0].type == "OR" or "or" in self.words[attempt.end : end]:
            return "This gives more than one place to go, or more than one order. Say which stands."
        if stop < end and (doubt := self.token(stop, *_DOUBTS, "EXCEPT")):
            return f'"{doubt.text}" leaves the order in doubt. If it stands, send it alone.'
        odd = [*unknown, *(each.text for each in attempt.tokens if each.type == "EXCEPT")]
        if odd:
            return f'"{odd[0][:30]}" is neither a province nor a word that belongs there. A comment goes after //.'
        return _NOT_WHOLE


def _may_follow_order(parse: Parse) -> bool:
    """In "Mar S Par Bur, Bre H", Bur does not hold with Bre."""
    return parse.rule not in _ONLY_ALONE and not (parse.tokens[0].type == "PLACE" and _is_list(parse))


def _is_list(parse: Parse) -> bool:
    return any(token.type in ("OR", "AND", "NEXT_IN_LIST") for token in parse.tokens)


def _may_lead(parse: Parse, after: str) -> bool:
    """Whether another statement may follow this one with no separator."""
    if parse.start == "heading":
        is_first = not after or (after == "order" and parse.rule == "numbering")
        return is_first and parse.tokens[-1].type != "COLON"
    return parse.rule not in _ONLY_ALONE and not _is_list(parse)


def _follows_short_name(name: Parse, rest: _Run) -> bool:
    """In "Fra Bel - Lut", Fra may be a province with its verb left out."""
    return len(name.tokens) > 1 or rest.parses[0].tokens[0].type != "PLACE"


def _is_article(kind: Token, name: Token | None) -> bool:
    """As in "a bit late" and "A lot to think about"."""
    return kind.value == "a" and name is not None and name.text.islower()


def _is_likely(name: Token) -> bool:
    return name.is_solid or (name.match.fit is Fit.MISSPELT and len(name.text) > 4)


def _names_are_likely(attempt: Parse) -> bool:
    is_marked = attempt.tokens[0].type in _KINDS and any(token.type == "DASH" for token in attempt.tokens)
    names = [token for token in attempt.tokens if token.type == "PLACE"]
    if attempt.cost > 1 and attempt.tokens[0].type not in ("PLACE", *_KINDS):
        return False  # "Suppose" is no slip for "support"
    return is_marked or (all(map(_is_likely, names)) and (bool(names) or attempt.tokens[0].text.isalpha()))


def _weighed(parses: Sequence[Parse]) -> list[Statement]:
    """Plain English can parse: "Welcome to Paris", "A pleasure to play", "Stay warm". Then this gives nothing."""
    said: list[Statement] = []
    for parse in parses:
        is_sure = True if parse.start == "heading" else _sureness(parse, in_run=len(parses) > 1)
        if is_sure is None:
            return []
        values = value_of(parse)
        said += (
            values if is_sure else [replace(each, doubtful=True) if type(each) is Draft else each for each in values]
        )
    return said


def _sureness(parse: Parse, in_run: bool) -> bool | None:
    """True for an order, False for what may be one, and None for talk."""
    tokens = parse.tokens
    names = [token for token in tokens if token.type == "PLACE"]
    if not names:
        return len(tokens) > 1 or len(tokens[0].text) > 1  # W may be a signature
    has_verb = parse.rule not in ("bare_move", "bare_units")
    if tokens[0] is names[0] and not names[0].match.ranks and (_is_list(parse) or not has_verb):
        return None  # "Spare F Alb"
    if has_verb and all(name.is_solid for name in names):
        return True
    first = tokens[0]
    is_marked = any(each.type == "DASH" or (len(each.text) == 1 and each.type not in _KINDS) for each in tokens[1:])
    has_kind = any(each.type in _KINDS and not _is_article(each, names[0]) for each in tokens)
    is_likely = any(map(_is_likely, names))
    if has_verb and (
        (has_kind and (is_marked or in_run or any(each.match.ranks for each in names))) or (is_marked and is_likely)
    ):
        return True
    if first.type in ("BSC", "HSC", "ISC", "ICC", "IMPERIAL_ORDER", "BUILD", "REMOVE"):
        return True if is_likely or has_kind or not names[0].text.islower() or first.text.isupper() else None
    if is_marked and first.type in _KINDS:
        return True
    return False if is_likely and (has_kind or names[0].match.fit is not Fit.NONE) else None


def _control(line: _LineReader) -> Control | Mistake | None:
    """Sentences also begin with "If" and "Phase", and must not swallow the orders below them."""
    word = line.token(0, "PHASE", "IF", "ELSE_IF")
    parse = line.whole("control")
    if parse and all(token.match.fit is not Fit.NONE for token in parse.tokens if token.type == "PLACE"):
        control: Control = value_of(parse)
        if control.word != "IF" or word is None or word.text.isupper() or any(each.is_solid for each in parse.tokens):
            return control
    if word is None:
        return None
    every = range(1, len(line.words))
    if word.type == "PHASE":
        is_dated = any(line.token(at, "YEAR", "SPRING", "AUTUMN", "WINTER") for at in every)
        return Control("PHASE") if is_dated or len(every) < 2 or word.text.isupper() else None
    has_name, is_short = any(map(line.name, every)), len(every) < 5
    ends_open = line.words[-1] in ("then", ":")
    is_meant = has_name and (len(line.unknown(1, len(line.words))) < 2 or ends_open)
    is_meant = is_meant or (word.text.isupper() and (has_name or is_short or ends_open))
    then = next((at for at in every if line.token(at, "THEN")), len(line.words))
    if word.type == "IF" and line.holds_order(then, len(line.words)):
        return Mistake(_ORDERS_BELOW) if is_meant else None
    if word.type == "ELSE_IF" or is_meant or has_name or is_short or ends_open:
        return Control(word.type, condition=value_of(parse).condition if parse else None, doubtful=not is_meant)
    return None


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
    return Mistake(f'"{line.pieces[read][:30]}" does not belong in this edit.') if read else Edit("")
