"""Cutting a line into the sentences that are read one by one."""

import re
from itertools import pairwise, takewhile

from judge.games.usa.parse.grammar import Word, cues_of, is_small
from judge.games.usa.parse.lexer import Vocabulary, is_kind, is_subject
from judge.games.usa.parse.rewording import reworded
from judge.games.usa.parse.rewording.requests import delegated
from judge.games.usa.parse.statements import VERBS
from judge.games.usa.parse.wishes import cancel_in

BUT_KEEP = re.compile(r"(?:, *)?\b(?:but (?:keep|leave|not)|except)\b", re.IGNORECASE)  # in a line that cancels
_LONGEST_PARAGRAPH = 2000  # characters
_REACH = 40  # words on either side of a comma that can make it end a sentence
_ORDERS = VERBS | {"LASER", "TOWER"}
_STOPS = (".", "!", "?")


def sentences(vocabulary: Vocabulary, line: str) -> list[str]:
    if len(line) > _LONGEST_PARAGRAPH or not re.search("[.!?,] | and | but ", line):
        return [line]
    words = vocabulary.words(line)
    if is_message(words) or not any(is_subject(word) or word.is_a("GO") for word in words):
        return [line]
    if all(map(_is_approval, words)):
        return [line]
    ends, since = [0], 0
    for at, word in enumerate(words[1:-1], 1):
        part = words[max(since, at - _REACH) : at]
        if word.typed in _STOPS:
            ends_here = not _is_abbreviation(words[at - 1], part)
        elif part and word.is_a("_AND", "_COMMA", "BUT") and not BUT_KEEP.match(line, word.end - len(word.typed)):
            rest = list(takewhile(lambda each: each.typed not in _STOPS[:2], words[at + 1 : at + _REACH]))
            ends_here = bool(rest) and (_is_done_with(part, word, rest) or _turns_away(part, word, rest))
        else:
            continue
        if ends_here:
            ends.append(word.end)
            since = at + 1
    return [line[start:end].strip() for start, end in pairwise([*ends, len(line)])]


def _is_abbreviation(last: Word, part: list[Word]) -> bool:
    return last.typed.lower() == "vs" or (is_kind(last) and not cues_of(part) & {"TERRITORY", "BUY"})


def _is_done_with(part: list[Word], separator: Word, rest: list[Word]) -> bool:
    """Whether a change is followed by another order, as in "Forget Portland and attack Seattle"."""
    is_comma = separator.typed == ","
    if not (_leading(rest).is_a(*VERBS, "ALSO", "INSTEAD", "THEN") or (is_comma and cues_of(rest) & _ORDERS)):
        return False
    forgoes = is_comma and part[1:] and part[0].is_a("CANCEL") and part[1].is_a(*VERBS)  # "No attacks,"
    return bool(forgoes or cancel_in(part) or "INSTEAD_OF" in cues_of(reworded(part)))


def _turns_away(part: list[Word], separator: Word, rest: list[Word]) -> bool:
    """As in "..., and forget Portland", or "..., you place the rest"."""
    if separator.is_a("BUT") or not any(map(is_subject, part)):
        return False
    cancels = _leading(rest).is_a("CANCEL") and not _leading(rest).is_a("NO", *VERBS)
    return bool(cancels or delegated(rest)) and not delegated([*part, *rest])


def _leading(words: list[Word]) -> Word:
    return next((word for word in words if not word.is_a("SMALL_WORD") or word.is_a(*VERBS)), words[0])


def is_message(words: list[Word]) -> bool:
    """As in "Tell East: ...", but not "Tell West 2 to attack"."""
    addressed = len(words) > 2 and words[0].is_a("TELL") and words[1].is_a("POWER")
    return addressed and not words[2].is_a("NUMBER")


def _is_approval(word: Word) -> bool:
    return word.typed != "?" and (word.is_a("GO", "_APPROVAL") or is_small(word))
