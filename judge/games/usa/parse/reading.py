"""Reading a line as a person typed it, and telling a failed order from a greeting.

A failed order rejects its block, and prose around a block does not. Taking an order for prose would play the turn
without it, and taking prose for an order would only cost a mail, so a doubtful line that begins with an order's word
is refused.
"""

from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from lark import UnexpectedInput

from judge.core.words import join
from judge.games.usa.parse.grammar import Statement, Unreadable, parse
from judge.games.usa.parse.lexer import KEYWORDS, UNKNOWN, Vocabulary, Word, without_decoration
from judge.games.usa.rules.board import TURN_ORDER
from judge.games.usa.text.usage import USAGE

LONGEST_LINE = 400  # characters
EDIT_VERBS = ("EDIT", "ADD", "REMOVE", "CONTROL")
VERBS = {"line": ("SETUP", *(usage.name for usage in USAGE if not usage.master)), "edit": EDIT_VERBS}
_USAGE = {usage.name: usage for usage in USAGE}
_USAGE |= {"SETUP": _USAGE["TURN"], **dict.fromkeys(EDIT_VERBS, _USAGE["EDIT"])}
_NOUNS = ("TERRITORY", "KIND", "PLURAL", "NUMBER", "POWER", "_ALL")
_LEAD_INS = frozenset({"i", "we", "also", "now", "next", "first", "finally", "lastly", "plus", "order", "orders"})
_PATHS = (["TERRITORY", "_TO", "TERRITORY"], ["TERRITORY", "_FROM", "TERRITORY"])
_ALSO_ENGLISH = frozenset({"a", "an", "one", "all", "us", "la", "was", "sea", "car", "pit", "den", "sat"})


class Reading(NamedTuple):
    """A statement; or a fault; or, with neither, prose."""

    statement: Statement | None = None
    fault: str = ""
    verb: str = ""  # the order's word that the line begins with, or nearly


def read_line(vocabulary: Vocabulary, line: str, start: str = "line") -> list[Reading]:
    """One reading for each part of a line between semicolons. `start` is a rule of the grammar."""
    text = without_decoration(line)
    if len(text) > LONGEST_LINE:
        words = vocabulary.words(text[:LONGEST_LINE])
        reading = _read(vocabulary, words, start) if words else Reading()
        fault = f"An order line can be at most {LONGEST_LINE} characters long."
        return [Reading(fault=fault if reading.statement or reading.fault else "", verb=reading.verb)]
    parts = [words for part in text.split(";") if (words := vocabulary.words(part))]
    readings = [_read(vocabulary, words, start) for words in parts]
    is_label = text.endswith(":") and [len(words) for words in parts] == [1] and not readings[0].statement  # "Regroup:"
    return [Reading()] if is_label or not readings else readings


def _read(vocabulary: Vocabulary, words: Sequence[Word], start: str) -> Reading:
    while len(words) > 1 and words[0].terminal == "_TO" and not words[0].typed.isalpha():
        words = words[1:]  # a list's dash
    verb = words[0].terminal.lstrip("_")
    if verb not in VERBS[start]:
        return _without_verb(words, start)
    if verb != "RETREAT" and len(words) > 2 and words[1].terminal == "_TO" and words[2].terminal != "NUMBER":
        words = [words[0], *words[2:]]  # AUTO-PLACE, STRIKE -> LOS
    try:
        return Reading(parse(words, start), verb=verb)
    except Unreadable as fault:
        return Reading(fault=str(fault), verb=verb)
    except UnexpectedInput:
        return Reading(fault=_diagnosis(vocabulary, words, verb) if _is_attempt(vocabulary, words) else "", verb=verb)


def _nouns(words: Sequence[Word]) -> list[str]:
    """The terminals of the words that belong to the game rather than to everyday English."""
    return [
        word.terminal
        for word in words
        if word.terminal in _NOUNS and (word.typed.isupper() or word.typed.casefold() not in _ALSO_ENGLISH)
    ]


def _has_path(words: Sequence[Word]) -> bool:
    terminals = [word.terminal for word in words]
    return any(terminals[at : at + 3] in _PATHS for at in range(len(terminals)))


def _is_attempt(vocabulary: Vocabulary, words: Sequence[Word]) -> bool:
    verb, *rest = words
    nouns = _nouns(rest)
    if _has_path(rest) or ("TERRITORY" in nouns and {"KIND", "PLURAL"} & set(nouns)):
        return True
    if verb.terminal == "_GO":
        return False  # "Go West!"
    if verb.typed.isupper() or not rest or (len(rest) == 1 and len(rest[0].typed) <= len("CODE")):
        return True
    strangers = [word for word in rest if word.terminal == UNKNOWN or word.typed in _ALSO_ENGLISH]
    slips = sum(bool(_guesses(vocabulary, word.typed)) for word in strangers if len(word.typed) > len("CODE"))
    return len(nouns) + slips >= max(1, len(strangers) - slips)


def _guesses(vocabulary: Vocabulary, typed: str) -> list[str]:
    if kinds := vocabulary.guesses("KIND", typed):
        return kinds
    territories = vocabulary.board.territories
    places = [f"{code} ({territories[code].name})" for code in vocabulary.guesses("TERRITORY", typed)]
    keywords = [spellings.split()[0].upper() for spellings in KEYWORDS.values()]
    return vocabulary.guesses("POWER", typed) + get_close_matches(typed.upper(), keywords, 1, 0.75) + places


def _diagnosis(vocabulary: Vocabulary, words: Sequence[Word], verb: str) -> str:
    usage = _USAGE[verb]
    form = f"The form is {usage.syntax}, as in {usage.examples[0]}" + ("." if usage.master else " (rule 13.1).")
    for at, word in enumerate(words):
        if word.terminal == UNKNOWN:
            # The slip may be in one word of a longer name.
            before = [words[at - 1]] if words[at - 1].terminal == "POWER" else []
            after = [each for each in words[at + 1 : at + 2] if each.terminal in (UNKNOWN, "TERRAIN")]
            phrase = "".join(each.typed for each in (*before, word, *after))
            guesses = _guesses(vocabulary, phrase) or _guesses(vocabulary, word.typed)
            guesses = [guess for guess in guesses if guess not in TURN_ORDER or "<power>" in usage.syntax]
            advice = f"Did you mean {join(guesses, 'or')}?" if guesses else f"A comment must begin with #. {form}"
            return f"I do not know the word '{word.typed[:30]}'. {advice}"
    return f"I cannot read this order. {form}"


def _without_verb(words: Sequence[Word], start: str) -> Reading:
    """A misspelt or missing verb, if the rest of the line is plainly an order."""
    verbs = [verb for verb in VERBS[start] if verb != "GO"]
    for verb in get_close_matches(words[0].typed.upper(), verbs, 2, 0.7) if words[0].terminal == UNKNOWN else ():
        if _parses([Word(f"_{verb}", verb, verb), *words[1:]], start) and (words[1:] or words[0].typed.isupper()):
            return Reading(fault=f"I do not know the word '{words[0].typed}'. Did you mean {verb}?", verb=verb)
    if start == "line" and _looks_like_an_order(words):
        return Reading(
            fault="This looks like an order, but an order is one line that begins with a word such as PLACE, MOVE, "
            "STRIKE or REGROUP (rule 13.3). To attack, MOVE into the territory. If it is a remark, put # before it."
        )
    return Reading()


def _has_late_verb(words: Sequence[Word]) -> bool:
    """As in "Also strike Dallas", but not "Nice strike on Dallas"."""
    for at, word in enumerate(words[:4]):
        if word.terminal.lstrip("_") in VERBS["line"] and word.terminal != "_GO":
            led_in = all(each.terminal == "POWER" or each.typed.casefold() in _LEAD_INS for each in words[:at])
            return (word.typed.isupper() and bool(_nouns(words[at:]))) or (led_in and _parses(words[at:], "line"))
    return False


def _looks_like_an_order(words: Sequence[Word]) -> bool:
    nouns = _nouns(words)
    strangers = sum(word.terminal == UNKNOWN for word in words)
    counted = any(
        one.terminal in ("NUMBER", "_ALL") and other.terminal in ("KIND", "PLURAL") for one, other in pairwise(words)
    )
    units_somewhere = counted and "TERRITORY" in nouns and 2 * strangers <= len(nouns)
    shouted = words[0].typed.isupper() and words[0].terminal != "POWER" and "TERRITORY" in nouns[-1:] and strangers <= 1
    tail = words[0].terminal == "_CARRY" and not strangers  # of a line that the mail program wrapped
    bare_path = _has_path(words) and 2 * strangers < len(nouns)
    return units_somewhere or shouted or tail or bare_path or _has_late_verb(words)


def _parses(words: Sequence[Word], start: str) -> bool:
    try:
        parse(words, start)
    except UnexpectedInput:
        return False
    except Unreadable:
        pass
    return True
