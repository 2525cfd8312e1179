"""Blocks of a document whose text is safe to paste back: players do, and none of it may be read as their orders."""

import textwrap
from collections.abc import Iterable

from judge.core.document import Coloured, Item, Items, Paragraph, Shaped, Tone
from judge.core.plain_text import plain
from judge.core.play import Role
from judge.games.diplomacy.map import colours
from judge.games.diplomacy.text.layout import MARGIN, prose
from judge.games.diplomacy.text.wording import Wording

_WIDTH = 70  # a mail program that wraps at 72 would break a longer line, and its tail would lose the margin


def paragraph(text: str, tone: Tone = Tone.PLAIN) -> Shaped:
    return Shaped(prose(text), (Paragraph(text, tone),))


def listed(items: Iterable[Item]) -> Shaped:
    items = tuple(items)
    lines = []
    for item in items:
        lines.append(_fill(plain(item.words), MARGIN, f"{MARGIN}    "))
        if item.note:
            lines.append(_fill(plain(item.note), f"{MARGIN}  ", f"{MARGIN}  "))
    return Shaped("\n".join(lines), (Items(items),) if items else ())


def _fill(text: str, first: str, rest: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def coloured(words: Wording, power: Role) -> Coloured:
    return Coloured(words.power(power), colours(words.variant)[power])
