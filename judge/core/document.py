"""What a mail, a page or a post says, as values. Plain text, HTML and forum markup are views of them.

Every string here is plain text: each view escapes it. `core.plain_text` is the view that every mail has.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias


class Tone(StrEnum):
    PLAIN = "plain"
    ACTION = "action"  # what the reader must do
    GOOD = "good"
    BAD = "bad"
    QUIET = "quiet"


@dataclass(frozen=True, slots=True)
class Strong:
    text: str


@dataclass(frozen=True, slots=True)
class Coloured:
    """A power's name, with its colour on the map as "#rrggbb"."""

    text: str
    colour: str


Words: TypeAlias = str | Strong | Coloured | tuple[str | Strong | Coloured, ...]


@dataclass(frozen=True, slots=True)
class Heading:
    words: Words
    level: int = 1  # 2 under another heading


@dataclass(frozen=True, slots=True)
class Paragraph:
    words: Words
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Item:
    words: Words
    note: Words = ""  # stands below it, such as why an order failed
    tone: Tone = Tone.PLAIN
    key: str = ""  # what it is about on the map, such as the province of the unit ordered


@dataclass(frozen=True, slots=True)
class Items:
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Grid:
    """A table. On a phone, four short columns fit."""

    head: tuple[str, ...]
    rows: tuple[tuple[Words, ...], ...]


@dataclass(frozen=True, slots=True)
class Verbatim:
    """Lines to copy, or whose columns matter. They are never wrapped."""

    text: str


@dataclass(frozen=True, slots=True)
class Quotation:
    """A person's own text, such as press, with its line breaks."""

    text: str


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Map:
    scene: Any  # JSON for `Rules.draw`
    description: str  # for a reader with images off


@dataclass(frozen=True, slots=True)
class Shaped:
    """Data whose plain text has a fixed shape, which tools or players know. Other views show `blocks`.

    Either may be empty, for what only one kind of reader needs.
    """

    text: str
    blocks: Document = ()


Block: TypeAlias = Heading | Paragraph | Items | Grid | Verbatim | Quotation | Link | Map | Shaped
Document: TypeAlias = tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Briefing:
    """One seat's own part of the mail that opens a phase. The host adds the deadline and the world's report."""

    task: str = ""  # a few words for the subject, such as "retreat 1 unit"; empty if the seat need do nothing
    todo: Document = ()  # what it must decide and what silence would do, in about six lines
    news: Document = ()  # what happened to it
    board: Document = ()  # its maps, where its units can go, and orders to copy
    goal: Document = ()  # what it takes to win; left out once the host has ended the game


WHOLE_GAME = Heading("The whole game")  # in the mail that opens a phase, what follows it is the same for everyone


def spans(words: Words) -> tuple[str | Strong | Coloured, ...]:
    return words if isinstance(words, tuple) else (words,)


def preformatted(*texts: str) -> Document:
    """Texts that are already laid out in lines. Empty ones are left out."""
    return tuple(Verbatim(text.strip("\n")) for text in texts if text.strip())


def maps_in(document: Document) -> Iterator[Map]:
    for block in document:
        if isinstance(block, Map):
            yield block
        elif isinstance(block, Shaped):
            yield from maps_in(block.blocks)


def without_maps(document: Document) -> Document:
    return tuple(block for block in document if not isinstance(block, Map))
