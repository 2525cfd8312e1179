"""A second try at a clause that does not parse: one of its words may be a loose or misspelt keyword.

These words are too common in talk for the grammar, so they count only in a whole order that names its unit's kind.
"""

from collections.abc import Iterator
from itertools import pairwise

from judge.games.diplomacy.parse.grammar import keyword, parse
from judge.games.diplomacy.parse.names import EVERYDAY, Fit, is_slip
from judge.games.diplomacy.parse.scanner import KINDS, VERBS, Token

_LOOSE = {
    "MOVE": "send invade invades take takes enter enters head heads",
    "HOLD": "defend defends wait waits",
    "SUPPORT": "help helps assist assists",
    "BUILD": "raise create add place bld",
    "DISBAND": "delete",
    "ARMY": "ar",
    "FLEET": "fl flt",
}
_KEYWORDS = {word: kind for kind, words in _LOOSE.items() for word in words.split()}
_OFTEN_MISSPELT = ("army", "fleet", "hold", "holds", "move", "moves", "build", "remove")
_PAST = ("ed", "built", "held")


def _keywords_for(token: Token) -> Iterator[Token]:
    word = token.text.lower()
    if token.type not in ("WORD", "PLACE") or token.match.fit is Fit.EXACT:
        return
    if word in _KEYWORDS:
        yield Token(_KEYWORDS[word], "remove" if _KEYWORDS[word] == "DISBAND" else word)
    elif word not in EVERYDAY and not word.endswith(_PAST) and not token.is_solid:
        for meant in _OFTEN_MISSPELT:
            if meant[0] == word[0] and is_slip(word, meant):
                yield Token(keyword(meant) or "WORD", meant)


def reworded(clause: list[Token]) -> list[Token]:
    """The clause with a keyword in place of one word, if that makes it an order. Otherwise the clause as it is."""
    for at, token in enumerate(clause):
        for meant in _keywords_for(token):
            mended = [*clause[:at], meant, *clause[at + 1 :]]
            types = tuple(each.type for each in mended)
            # Not the article, as in "wait a bit".
            has_unit = any(one.type in KINDS and one.text != "a" and two.is_solid for one, two in pairwise(mended))
            if has_unit and not VERBS.isdisjoint(types) and parse(types):
                return mended
    return clause
