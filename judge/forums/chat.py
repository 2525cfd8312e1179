"""A letter as short Markdown messages, for Discord and Discourse.

Sentences are shown as sentences. Any word that a forum could take for markup, a mention, a link or a smiley is set as
code, where it is only text; a backslash would not stop Discourse from seeing a mention.
"""

import re
from collections.abc import Iterator
from datetime import UTC
from itertools import takewhile
from typing import NamedTuple

from judge.core.document import (
    WHOLE_GAME,
    Document,
    Grid,
    Heading,
    Items,
    Link,
    Paragraph,
    Quotation,
    Shaped,
    Strong,
    Tone,
    Verbatim,
    Words,
    spans,
)
from judge.core.plain_text import as_text, plain
from judge.forums.formatting import Part, disarm, length, markdown, split
from judge.mail.model import Letter

_PLAIN_WORD = re.compile(r"""[("']*(?:[\w*'’,+/%=-]|(?<=\d)[.:](?=\d))*(?:\.\.\.)?[)"']*[.,:;!?]*""")
_SUBJECT_MARKS = re.compile(r"\b[A-Z]{4}:(?=\w+ - )")
_ROOM = 400  # for what stands above a long block
_MOST_MESSAGES = 2


class Chat(NamedTuple):
    messages: list[str]
    rest: str  # the letter's whole text, to attach or fold away, if the messages leave some of it out


def private(letter: Letter, limit: int) -> Chat:
    """All of a short letter. Of a long one, or of results, the beginning, which says what its reader must do."""
    title = () if letter.answers else _title(letter)
    document = letter.document or (Verbatim(letter.text),)
    own = tuple(takewhile(lambda block: block != WHOLE_GAME, document))
    messages = pack(list(_pieces((*title, *own), limit)), limit) or ["-"]
    if len(messages) <= _MOST_MESSAGES:
        return Chat(messages, "" if own == document else letter.text)
    return Chat([re.sub(r"(?:\n+\*\*[^\n]*\*\*)+$", "", messages[0])], letter.text)  # no heading stands last


def public(letter: Letter, deadline: str, limit: int) -> Chat:
    """A turn's headlines. `deadline` is in the forum's own markup for a time."""
    last = f"\n\nDeadline: {deadline}" if deadline else ""
    pieces = _pieces((*_title(letter), *letter.document), limit - len(last))
    return Chat([pack(list(pieces), limit - len(last))[0] + last], letter.text)


def headlines(letter: Letter) -> list[str]:
    """As plain lines, with the deadline, for a forum that cannot show a time in its reader's zone."""
    items = [plain(item.words) for block in letter.document if isinstance(block, Items) for item in block.items]
    return items + ([f"Deadline: {letter.deadline.astimezone(UTC):%a %d %b %H:%M} UTC"] if letter.deadline else [])


def _title(letter: Letter) -> Document:
    return (Heading(_SUBJECT_MARKS.sub("", letter.subject, count=1)),)


def pack(pieces: list[str], limit: int) -> list[str]:
    messages: list[str] = []
    for piece in pieces:
        if messages and length(messages[-1] + piece) <= limit:
            messages[-1] += piece
        else:
            messages.append(piece.lstrip("\n"))
    return messages


def _pieces(document: Document, limit: int) -> Iterator[str]:
    """Each fits a message, and begins with the line breaks that go before it."""
    for block in document:
        match block:
            case Heading(words):
                yield from _line("\n\n", Strong(plain(words)), limit)
            case Paragraph(words):
                yield from _line("\n\n", words, limit)
            case Items(items):
                for item in items:
                    mark = "✗ " if item.tone is Tone.BAD else ""
                    note = (" — ", *spans(item.note)) if item.note else ()
                    yield from _line(f"\n- {mark}", (*spans(item.words), *note), limit)
            case Link(label, url):
                yield f"\n\n[{as_words(label)}](<{url}>)"
            case Shaped(_, blocks):
                yield from _pieces(blocks, limit)
            case Verbatim() | Quotation() | Grid():
                yield from _code(as_text((block,)), limit)


def _line(before: str, words: Words, limit: int) -> Iterator[str]:
    line = ""
    for span in spans(words):
        text = as_words(plain(span))
        line += (
            text.replace(text.strip(), f"**{text.strip()}**", 1) if isinstance(span, Strong) and text.strip() else text
        )
    if length(before + line) > limit - _ROOM:
        yield from _code(plain(words), limit)
    elif line.strip():
        yield before + line.strip()


def _code(text: str, limit: int) -> Iterator[str]:
    for part in split(disarm(text), limit - _ROOM):
        yield "\n\n" + markdown(Part("", part))


def as_words(text: str) -> str:
    words = re.sub(r"\s+", " ", disarm(text)).replace("`", "'").replace("->", "→").split(" ")
    return " ".join(map(_word, words))


def _word(word: str) -> str:
    if _PLAIN_WORD.fullmatch(word) or word in "→—&":
        return re.sub(r"[*_]", r"\\\g<0>", word)
    return f"` {word} `"
