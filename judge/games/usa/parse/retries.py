"""Other ways to read a faulty line: with a misspelling put right, as a placing, in pieces, or without an aside."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from judge.games.usa.parse.grammar import Word, cues_of
from judge.games.usa.parse.lexer import Vocabulary, is_kind, names_units
from judge.games.usa.parse.reading import ParsedLine, read_line
from judge.games.usa.parse.statements import MOVING, VERBS

_MOST_NAMES = 3
_MOST_ASIDES = 4
_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_PARTS = re.compile(r"(?:^|,|:| - )(?:(?! - )[^,:])*")


def spelt_out(vocabulary: Vocabulary, parsed: ParsedLine, label: str, most: int = _MOST_NAMES) -> Iterator[ParsedLine]:
    """With each misspelling put right, and each state's name as one of its parts, in every way."""
    texts = parsed.choices or (parsed.guess,) * parsed.is_misspelt
    if not (texts and most):
        yield parsed
    for text in texts if most else ():
        yield from spelt_out(vocabulary, read_line(vocabulary, text, label), label, most - 1)


def other_readings(vocabulary: Vocabulary, parsed: ParsedLine, label: str) -> Iterator[ParsedLine]:
    for rewrite in (_as_placing, _in_pieces) if parsed.statements else ():
        if (text := rewrite(vocabulary, parsed.text)) != parsed.text:
            yield read_line(vocabulary, text, label)
    for text, aside in list(_without_asides(vocabulary, parsed.text))[:_MOST_ASIDES]:
        read = read_line(vocabulary, text, label)
        yield read._replace(unknown=(aside.strip(" ,:-.()[]"), *read.unknown))


def _as_placing(vocabulary: Vocabulary, text: str) -> str:
    """ "2 tanks into W6" and "militia: BOS NYC", where no word says that they move. Places in a row become a list."""
    words = vocabulary.words(text)
    if cues_of(words) & {
        *MOVING - {"JOIN"},
        "FROM",
        "VIA",
        "REGROUP",
        "BACK",
        "HOME",
        "STRIKE",
        "LASER",
        "STAY",
        "ALL",
    }:
        return text
    first = next((at for at, word in enumerate(words) if word.is_a("TERRITORY", "_ZONE")), 0)
    sets_out = any(
        word.is_a("TERRITORY") and (after.is_a("TO", *VERBS) or is_kind(after)) for word, after in pairwise(words)
    )
    if sets_out or not _has_units(words[:first]):
        return text
    for word, after in reversed(list(pairwise(words))):
        if word.is_a("TERRITORY") and after.is_a("TERRITORY"):
            text = f"{text[: word.end]},{text[word.end :]}"
    return "Place " + re.sub(r"(?i)\bjoins?\b", "in", text)


def _in_pieces(vocabulary: Vocabulary, text: str) -> str:
    """With a stop at each comma that has units and a place on either side."""
    first, *parts = text.split(",")
    pieces = [first]
    for at, part in enumerate(parts):
        leads = _has_units(vocabulary.words(part)) and _is_whole(vocabulary.words(",".join(parts[at:])))
        if leads and _is_whole(before := vocabulary.words(pieces[-1])) and not _is_only_a_group(before):
            pieces.append(part)
        else:
            pieces[-1] += f",{part}"
    return ";".join(pieces)


def _is_only_a_group(words: Sequence[Word]) -> bool:
    """As "the Dallas militia" is."""
    places = [at for at, word in enumerate(words) if word.is_a("TERRITORY")]
    return len(places) == 1 and places[0] == len(words) - 2 and is_kind(words[-1])


def _has_units(words: Sequence[Word]) -> bool:
    return any(names_units(word) or word.is_a("ALL", "TOWER", "LASER") for word in words)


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
