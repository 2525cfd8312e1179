"""Other ways to read a line that is at fault: with a misspelling put right, or without an aside."""

import re
from collections.abc import Iterator, Sequence

from judge.games.usa.parse.grammar import Word, cues_of
from judge.games.usa.parse.lexer import Vocabulary, is_kind
from judge.games.usa.parse.reading import ParsedLine, read_line

_MOST_MISSPELLINGS = 3
_MOST_ASIDES = 4
_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_PARTS = re.compile(r"(?:^|,|:| - )(?:(?! - )[^,:])*")


def other_readings(vocabulary: Vocabulary, parsed: ParsedLine, label: str) -> Iterator[ParsedLine]:
    """Each is doubtful, so GO waits until the player has seen it."""
    mended = parsed
    for _ in range(_MOST_MISSPELLINGS):
        if mended.is_misspelt:
            mended = read_line(vocabulary, mended.guess, label)
    if mended is not parsed:
        yield mended._replace(text=parsed.text, doubtful=True)
    for text, aside in list(_without_asides(vocabulary, mended.text))[:_MOST_ASIDES]:
        read = read_line(vocabulary, text, label)
        yield read._replace(text=parsed.text, doubtful=True, unknown=(aside.strip(" ,:-.()[]"), *read.unknown))


def _without_asides(vocabulary: Vocabulary, text: str) -> Iterator[tuple[str, str]]:
    for aside in _BRACKETS.finditer(text):
        words = vocabulary.words(aside[0].strip(" ()[]"))
        if not _qualifies(words) and (_is_loose(words) or not cues_of(words) & {"TERRITORY", "VIA"}):
            yield text[: aside.start()] + text[aside.end() :], aside[0]
    parts = _PARTS.findall(text)
    for part, rest in ((parts[-1], parts[:-1]), (parts[0], parts[1:])) if parts[1:] else ():
        words = vocabulary.words(part)
        cues = cues_of(words)
        has_units = any(map(is_kind, words)) or cues & {"ALL", "AIRCRAFT", "UNITS", "TOWER", "LASER"}
        is_order = has_units and cues & {"TERRITORY", "_ZONE"} and ("TO" in cues or "VIA" not in cues)
        purpose = part is parts[0] and part.lower().startswith(("for ", "to "))
        if not (_qualifies(words) or is_order) and (purpose or _is_loose(words) or (has_units and "VIA" in cues)):
            yield "".join(rest).strip(" ,:-"), part


def _qualifies(words: Sequence[Word]) -> bool:
    return any(word.is_a("OBSTACLE", "CONDITION", "QUESTION", "EXCEPT") for word in words)


def _is_loose(words: Sequence[Word]) -> bool:
    """Whether it has words that no order has."""
    return any(not word.terminals or word.is_a("NARRATIVE") for word in words)
