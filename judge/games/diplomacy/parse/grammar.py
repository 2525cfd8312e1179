"""The Lark grammar, applied to a row of terminals.

The parser sees only the types of a line's tokens, its shape. Players use few shapes, so each is parsed once, and the
leaves of its tree are positions in the row.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, TypeAlias

from lark import Lark, Token, Tree, UnexpectedInput

from judge.resources import GRAMMAR

Shape: TypeAlias = tuple[str, ...]
Node: TypeAlias = Tree[Token]

LONGEST_KEYWORD = 3  # words
# Side by side with other orders these could be a slip or a list of names, so they count only on their own.
_ONLY_ALONE = frozenset({"bare_move", "bare_unit", "disband_kind", "retreat_nobody", "build_kind", "pass"})


@cache
def parser() -> Lark:
    source = (GRAMMAR / "diplomacy.lark").read_text(encoding="utf-8")
    return Lark(source, parser="lalr", lexer="basic", start=["order", "condition"])


@cache
def _keywords() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in parser().terminals))


@lru_cache(maxsize=8192)
def keyword(words: str) -> str | None:
    """The terminal that these lower-case words spell, if any."""
    found = _keywords().fullmatch(words)
    return found.lastgroup if found else None


@lru_cache(maxsize=2048)
def parse(shape: Shape, start: str = "order", offset: int = 0) -> Node | None:
    feed: Any = parser().parse_interactive(start=start)  # Lark leaves this class untyped
    try:
        for position, terminal in enumerate(shape, offset):
            feed.feed_token(Token(terminal, str(position)))
        tree: Node = feed.feed_eof()
    except UnexpectedInput:
        return None
    return tree


def _possible_ends(shape: Shape, start: int) -> Iterator[int]:
    feed: Any = parser().parse_interactive(start="order")
    for end, terminal in enumerate(shape[start:], start + 1):
        if terminal not in feed.choices():
            return
        try:
            feed.feed_token(Token(terminal, ""))
        except UnexpectedInput:
            return
        if "$END" in feed.choices():
            yield end


@lru_cache(maxsize=1024)
def parse_run(shape: Shape) -> tuple[Node, ...]:
    """Orders with only spaces between them, each as long as the rest allows. Empty if the shape is no such run."""
    if whole := parse(shape):
        return (whole,)

    @cache
    def run_from(start: int) -> tuple[Node, ...] | None:
        if start == len(shape):
            return ()
        for end in reversed(list(_possible_ends(shape, start))):
            if (rest := run_from(end)) is not None:
                tree = parse(shape[start:end], "order", start)
                if tree and tree.data not in _ONLY_ALONE:
                    return (tree, *rest)
        return None

    return run_from(0) or ()
