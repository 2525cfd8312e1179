"""Mend an order that a mail program has broken in two. Either half could be taken for another order."""

from collections.abc import Sequence

from judge.core.play import Line
from judge.games.diplomacy.parse.grammar import parse
from judge.games.diplomacy.parse.lexicon import Lexicon
from judge.games.diplomacy.parse.scanner import KINDS, LISTS, scan, unbracket
from judge.games.diplomacy.parse.tidy import tidy

NARROWEST, WIDEST = 60, 80  # the columns at which mail programs wrap

_UNFINISHED = KINDS | {"DASH", "TO", "MOVE", "SUPPORT", "CONVOY", "POWER", "VIA"}


def rejoin(lexicon: Lexicon, lines: Sequence[Line]) -> list[Line]:
    mended: list[Line] = []
    for line in lines:
        if mended and line.number == mended[-1].number + 1 and _is_broken(lexicon, mended[-1].text, line.text.strip()):
            mended[-1] = Line(mended[-1].number, f"{mended[-1].text} {line.text.strip()}")
        else:
            mended.append(line)
    return mended


def _is_broken(lexicon: Lexicon, first: str, second: str) -> bool:
    if len(first) > WIDEST or len(first) + 1 + len(second.partition(" ")[0]) <= NARROWEST:
        return False
    if first.endswith(".") or ":" in second or len(second) > WIDEST:
        return False
    start, whole = _shape(lexicon, first), _shape(lexicon, f"{first} {second}")
    if not start or parse(whole) is None or whole[0] in LISTS:
        return False
    # Two whole names side by side would parse as a move, but may be an order and a signature.
    return start[-1] in _UNFINISHED or whole[len(start) : len(start) + 1] != ("PLACE",)


def _shape(lexicon: Lexicon, text: str) -> tuple[str, ...]:
    types = [token.type for token in unbracket(scan(lexicon, tidy(text)))]
    return tuple(types[2:] if types[:2] == ["POWER", "COLON"] else types)
