"""Small pieces of English that every report needs."""

import re
import textwrap
from collections.abc import Iterable

from judge.core.play import Table

WIDTH = 78
_ADDRESS = re.compile(r"[\w.%'+=-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,10}")
_PHONE = re.compile(r"\d(?:[ ()./-]{0,2}\d){8}")
_LONGEST_SIGNATURE = 8  # lines


def join(words: Iterable[str], conjunction: str = "and") -> str:
    """As in "a, b and c"."""
    listed = list(words)
    return f"{', '.join(listed[:-1])} {conjunction} {listed[-1]}" if len(listed) > 1 else "".join(listed)


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def wrap(text: str, first: str = "", rest: str | None = None) -> str:
    """Fill a paragraph to mail width, never breaking a name or an address."""
    indent = " " * len(first) if rest is None else rest
    if len(first) + len(text) <= WIDTH:
        return first + text
    return textwrap.fill(
        text, WIDTH, initial_indent=first, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def hide_addresses(text: str) -> str:
    return _ADDRESS.sub("(address hidden)", text)


def ends_with_phone_number(text: str) -> bool:
    """Whether the last lines have one, as a signature that nobody meant to publish does."""
    below_first = [line for line in text.splitlines() if line.strip()][1:]
    return any(_PHONE.search(line) for line in below_first[-_LONGEST_SIGNATURE:])


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part.strip())


def tabulate(table: Table) -> str:
    rows = [table.head, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return paragraphs(table.title, "\n".join(lines))
