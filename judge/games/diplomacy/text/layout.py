"""Sentences, paragraphs and lists as plain text, broken so that no line is read as an order."""

from collections.abc import Sequence
from itertools import pairwise

from judge.core.words import WIDTH, wrap
from judge.games.diplomacy.parse.grammar import keyword

MARGIN = "| "  # a line that starts so is never read as an order

_GLUE = "\0"


def prose(text: str, first: str = "", rest: str | None = None) -> str:
    """Fill a paragraph so that no line of it starts like an order, for players paste our mails back."""
    if len(first) + len(text) <= WIDTH:
        return first + text
    words = text.split(" ")
    glued, may_start = words[-1:], False
    for before, word in reversed(list(pairwise(words))):
        bare = word.rstrip(",.:").lower()
        if keyword(bare) not in ("FILLER", "AND"):  # else it depends on the word that follows
            plain = word.islower() or before.endswith(".")
            may_start = plain and bare.isalpha() and not keyword(bare) and bare not in ("if", "phase")
        glued += [" " if may_start and not before.isdecimal() else _GLUE, before]
    return wrap("".join(reversed(glued)), first, rest).replace(_GLUE, " ")


def quoted(items: Sequence[str]) -> str:
    """A list in the margin."""
    return listing(f"{MARGIN}  ", items, f"{MARGIN}  ")


def listing(first: str, items: Sequence[str], rest: str, end: str = "") -> str:
    """A list that is broken only after its commas."""
    lines = [first]
    for number, item in enumerate(items, 1):
        text = item + ("," if number < len(items) else end)
        if number > 1 and len(lines[-1]) + len(text) >= WIDTH:
            lines.append(rest + text)
        else:
            lines[-1] += f" {text}" if number > 1 else text
    return "\n".join(lines)


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
