"""Telling orders from talk. Plain English can parse ("Welcome to Paris"), and a try at an order may not."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.games.diplomacy.parse.lexer import Token
from judge.games.diplomacy.parse.names import EVERYDAY, Fit
from judge.games.diplomacy.parse.search import Parse, Search
from judge.games.diplomacy.parse.statements import Control, Mistake
from judge.games.diplomacy.parse.transformer import value_of

DOUBTS = ("DOUBT", "NEGATION", "PROPOSAL", "HEARSAY", "QUESTION")

_KINDS = ("ARMY", "FLEET")
_LETTERED = ("HOLD", "MOVE", "SUPPORT", "CONVOY", "R", "DISBAND", "REMOVE", "BUILD")
_WINTER_VERBS = ("BSC", "HSC", "ISC", "ICC", "IMPERIAL_ORDER", "BUILD", "REMOVE")
_CAUSES = {
    "nobody_helped": "Say which unit is to be supported, as well as where it goes.",
    "with_support": "A support is an order of its own. Give the move, and on another line the supporting unit's order.",
    "proxy": "This judge has no proxy orders. Each player orders their own units.",
    "asked": "If this is an order, send only the unit and what it is to do.",
}
_NOT_WHOLE = (
    "This is not a whole order. Name the unit, and then one thing that it does: holds, moves to a province, or "
    "supports or convoys another unit's order."
)


class _Signs(NamedTuple):
    """What shows that some tokens are meant as an order."""

    names: list[Token]
    has_kind: bool  # not the article, as in "a bit late"
    is_marked: bool  # by a dash, or a verb of one letter


def _signs(parse: Parse) -> _Signs:
    names = [token for token in parse.tokens if token.type == "PLACE"]
    is_marked = any(each.type == "DASH" or (each.type in _LETTERED and len(each.text) == 1) for each in parse.tokens)
    article = "a" if names and names[0].text.islower() and not (is_marked or names[0].is_power) else None
    return _Signs(names, any(each.type in _KINDS and each.value != article for each in parse.tokens), is_marked)


def _is_likely(name: Token) -> bool:
    return name.is_sure_name or (name.match.fit is Fit.MISSPELT and (len(name.text) > 4 or name.is_power))


def is_order(parse: Parse) -> bool | None:
    """True if a parse is surely an order, False if it may be one, and None if it is talk."""
    first, has_verb = parse.tokens[0], parse.rule not in ("bare_move", "bare_units")
    if parse.rule == "kind_holds":
        return len(first.text) > 1 or None  # "a hold"
    if has_verb and all(token.is_sure_name for token in parse.tokens if token.type == "PLACE"):
        return len(parse.tokens) > 1 or len(first.text) > 1  # W may be a signature
    names, has_kind, is_marked = _signs(parse)
    is_likely, is_known = any(map(_is_likely, names)), bool(names[0].match.ranks)
    if first.type in _WINTER_VERBS:  # "Build Qqq", but not "Build a bridge"
        return (is_likely or has_kind or not names[0].text.islower()) or None
    if len(names) > 1 and all(name.is_power for name in names) and not has_kind:  # "Rome supports Persia"
        return None
    if has_verb and has_kind and first.type in _KINDS:  # "Fleet Qqq holds"
        return True
    if first is names[0] and not is_known and not is_marked:  # "Spare F Alb"
        return None
    if parse.rule != "bare_units" and has_kind + is_marked + (is_likely or (has_kind and is_known)) > 1:
        return True
    return False if is_likely and (has_kind or is_known or is_marked) else None


def orders_within(line: Search, at: int, end: int) -> Iterator[tuple[int, Parse]]:
    """Each order that stands among other words, with the fragment at which it begins."""
    for start in range(at, end):
        for parse in line.parses("order", start):
            if parse.end <= end and any(token.is_sure_name for token in parse.tokens) and is_order(parse):
                yield start, parse


def mistake_in(line: Search, at: int, end: int) -> Mistake | None:
    """What is wrong with a clause that is no order. None if it is talk."""
    at = max((each.end for each in line.parses("heading", at) if each.tokens[0].type == "POWER"), default=at)
    attempts = (each for each in line.parses("attempt", at) if each.end <= end and _could_begin_an_order(each))
    attempt = max(attempts, key=lambda each: (each.end, each.rule in _CAUSES, -each.cost), default=None)
    read = max((each.end for each in line.parses("order", at) if each.end <= end), default=at)
    stop = next((each for each in range(read, end) if line.token(each, "WORD", "PREDICATE", *DOUBTS)), end)
    if attempt is None or (attempt.end <= stop < end and line.token(stop, "PREDICATE")):
        return None
    is_sure = _is_a_try(line, attempt, at, end)
    if is_sure is None:
        return None
    unit = None if is_sure else _signs(attempt).names[0]
    return Mistake(
        _cause(line, attempt, line.unknown(at, end), stop, end), unit, only_alone=attempt.rule == "commanded"
    )


def _could_begin_an_order(attempt: Parse) -> bool:
    names, has_kind, is_marked = _signs(attempt)
    first = attempt.tokens[0]
    if attempt.cost > 1 and first.type not in ("PLACE", *_KINDS):
        return False  # "Suppose" is no slip for "support"
    return (has_kind and is_marked) or (all(map(_is_likely, names)) and first.text != "+")


def _is_a_try(line: Search, attempt: Parse, at: int, end: int) -> bool | None:
    """As `is_order`. One that may be a try is refused only if it names a unit of the sender's."""
    _, has_kind, is_marked = _signs(attempt)
    unknown, known = line.unknown(at, end), sum(line.name(each) is not None for each in range(at, end))
    has_verb, is_everyday = attempt.rule != "named", not EVERYDAY.isdisjoint(map(str.lower, unknown))
    if is_marked or (has_kind and has_verb):
        return has_kind or known > 1 or attempt.tokens[0].type != "PLACE"
    if len(unknown) > known + 1 or (attempt.tokens[0].value == "a" and not has_kind and is_everyday):
        return None
    if has_verb:
        return known > 1 or attempt.tokens[0].type != "PLACE"
    is_one_odd_word = len(unknown) == 1 == end - attempt.end and not is_everyday  # Paris lurks
    return False if has_kind or known > 1 or is_one_odd_word else None


def _cause(line: Search, attempt: Parse, unknown: list[str], stop: int, end: int) -> str:
    if attempt.rule in _CAUSES or attempt.tokens[0].type == "INTENT":
        return _CAUSES.get(attempt.rule, _CAUSES["asked"])
    if line.words[end - 1] == "?":
        return "This ends with a question mark. If it is an order, send it without."
    if attempt.tokens[0].type == "OR" or "or" in line.words[attempt.end : end]:
        return "This gives more than one place to go, or more than one order. Say which stands."
    if attempt.tokens[-1].type == "EXCEPT":
        return f'"{attempt.tokens[-1].text}" cannot be used. Order those units by name, and then write "the rest hold".'
    if stop < end and (doubt := line.token(stop, *DOUBTS)):
        return f'"{doubt.text}" leaves the order in doubt. If it stands, send it alone.'
    if unknown:
        return f'"{unknown[0][:30]}" is neither a province nor a word that belongs there. A comment goes after //.'
    return _NOT_WHOLE


def control_in(line: Search) -> Control | Mistake | None:
    """Sentences also begin with "If" and "Phase", and must not swallow the orders below them."""
    word, parse, rest = line.token(0, "PHASE", "IF", "ELSE_IF"), line.whole("control"), range(1, len(line.words))
    control: Control | None = value_of(parse) if parse else None
    if word is None or word.type == "ELSE_IF":
        return control or (word and Control(word.type))
    if word.type == "IF":
        return _if_in(line, control or Control("IF"), is_shouted=word.text.isupper())
    is_dated = any(line.token(at, "YEAR", "SPRING", "AUTUMN", "WINTER") for at in rest)
    return control or (Control("PHASE") if is_dated or len(rest) < 2 or word.text.isupper() else None)


def _if_in(line: Search, control: Control, is_shouted: bool) -> Control | Mistake | None:
    end = len(line.words)
    has_name, ends_open = any(map(line.name, range(1, end))), line.words[-1] in ("then", ":")
    if not (has_name or ends_open or end < 6):
        return None
    is_meant = is_shouted or (has_name and (ends_open or len(line.unknown(1, end)) < 2))
    then = next((at for at in range(1, end) if line.token(at, "THEN")), end)
    if control.condition is None and any(orders_within(line, then, end)):
        reason = "Put the orders on lines of their own, below the IF, and end them with ENDIF."
        return Mistake(reason) if is_meant else None
    return control._replace(doubtful=not is_meant)
