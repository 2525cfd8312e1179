"""Other ways to read a faulty line: with a misspelling put right, as a placing, in pieces, or without an aside."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from judge.games.usa.parse.grammar import Word, cues_of
from judge.games.usa.parse.lexer import Vocabulary, is_kind
from judge.games.usa.parse.reading import ParsedLine, read_line
from judge.games.usa.parse.statements import MOVING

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
    for rewrite in (_as_placing, _in_pieces) if mended.statements else ():
        if (text := rewrite(vocabulary, mended.text)) != mended.text:
            yield read_line(vocabulary, text, label)._replace(text=parsed.text, doubtful=True)
    for text, aside in list(_without_asides(vocabulary, mended.text))[:_MOST_ASIDES]:
        read = read_line(vocabulary, text, label)
        yield read._replace(text=parsed.text, doubtful=True, unknown=(aside.strip(" ,:-.()[]"), *read.unknown))


def _as_placing(vocabulary: Vocabulary, text: str) -> str:
    """ "2 tanks into W6" and "militia: BOS NYC", where no word says that they move. Places in a row become a list."""
    words = vocabulary.words(text)
    if cues_of(words) & {*MOVING, "FROM", "VIA", "REGROUP", "BACK", "HOME", "STRIKE", "LASER", "STAY", "ALL"}:
        return text
    first = next((at for at, word in enumerate(words) if word.is_a("TERRITORY", "_ZONE")), 0)
    if not _has_units(words[:first]) or any(word.is_a("TO") for word in words[first:]):
        return text
    for word, after in reversed(list(pairwise(words))):
        if word.is_a("TERRITORY") and after.is_a("TERRITORY"):
            text = f"{text[: word.end]},{text[word.end :]}"
    return f"Place {text}"


def _in_pieces(vocabulary: Vocabulary, text: str) -> str:
    """With a stop at each comma that has units and a place on either side."""
    first, *parts = text.split(",")
    pieces = [first]
    for at, part in enumerate(parts):
        leads = _has_units(vocabulary.words(part)) and _is_whole(vocabulary.words(",".join(parts[at:])))
        if leads and _is_whole(vocabulary.words(pieces[-1])):
            pieces.append(part)
        else:
            pieces[-1] += f",{part}"
    return ";".join(pieces)


def _has_units(words: Sequence[Word]) -> bool:
    return any(is_kind(word) or word.is_a("ALL", "AIRCRAFT", "UNITS", "TOWER", "LASER") for word in words)


def _is_whole(words: Sequence[Word]) -> bool:
    cues = cues_of(words)
    return _has_units(words) and bool(cues & {"TERRITORY", "_ZONE"}) and ("TO" in cues or "VIA" not in cues)


def _without_asides(vocabulary: Vocabulary, text: str) -> Iterator[tuple[str, str]]:
    for aside in _BRACKETS.finditer(text):
        words = vocabulary.words(aside[0].strip(" ()[]"))
        if not _qualifies(words) and (_is_loose(words) or not cues_of(words) & {"TERRITORY", "VIA"}):
            yield text[: aside.start()] + text[aside.end() :], aside[0]
    parts = _PARTS.findall(text)
    for part, rest in ((parts[-1], parts[:-1]), (parts[0], parts[1:])) if parts[1:] else ():
        words = vocabulary.words(part)
        way = _has_units(words) and cues_of(words) & {"VIA", "THERE"}  # "tanks going via ...", "with the units there"
        purpose = part is parts[0] and part.lower().startswith(("for ", "to "))
        if not (_qualifies(words) or _is_whole(words)) and (purpose or way or _is_loose(words)):
            yield "".join(rest).strip(" ,:-"), part


def _qualifies(words: Sequence[Word]) -> bool:
    return any(word.is_a("OBSTACLE", "CONDITION", "QUESTION", "EXCEPT") for word in words)


def _is_loose(words: Sequence[Word]) -> bool:
    """Whether it has words that no order has."""
    return any(not word.terminals or word.is_a("NARRATIVE") for word in words)
