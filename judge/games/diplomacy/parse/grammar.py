"""grammar/diplomacy.lark, as Lark parses it.

Lark sees only the types of a line's tokens, its shape. So one parse serves every line of that shape, and the leaves of
its tree are positions among the tokens.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import cache_from_source
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from lark import Lark, ParseTree, Token, UnexpectedInput
from lark.lexer import Lexer

from judge.core import cpu
from judge.resources import GRAMMAR

Shape: TypeAlias = tuple[str, ...]

STARTS = ("order", "heading", "attempt", "control", "master", "separator", "talk", "result")


class NoLexer(Lexer):
    """Tokens are fed to the parser one by one."""

    def __init__(self, conf: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Token]:
        return iter(())


@cache
@cpu.excused
def _parser() -> Lark:
    source = (GRAMMAR / "diplomacy.lark").read_text(encoding="utf-8")
    tables = f"{cache_from_source(__file__)}.lark"  # kept beside the bytecode, if that folder can be written
    return Lark(source, parser="lalr", lexer=NoLexer, start=list(STARTS), cache=tables)


def spellings() -> Iterator[tuple[str, str]]:
    """Each terminal with each of its spellings, which the grammar lists between bars."""
    for terminal in _parser().terminals:
        for spelling in re.findall(r"(?:\(\?:)*((?:\\.|[^|()\\])+)", terminal.pattern.value):
            yield terminal.name, spelling.replace("\\", "")


def keyword(word: str) -> str | None:
    """A terminal that this lower-case word spells, if any: FILLER or AND, if it can be one of those."""
    return _terminals().get(word)


@cache
def _terminals() -> dict[str, str]:
    return {word: terminal for terminal, word in sorted(spellings(), key=lambda each: each[0] in ("FILLER", "AND"))}


@lru_cache(maxsize=512)
def tree_of(start: str, shape: Shape) -> ParseTree:
    feed: Any = _parser().parse_interactive(start=start)  # Lark leaves this class untyped
    for position, terminal in enumerate(shape):
        feed.feed_token(Token(terminal, str(position)))
    tree: ParseTree = feed.feed_eof()
    return tree


class State:
    """Lark's parser part of the way through a statement. Shapes that can go on in the same ways share one."""

    def __init__(self, feed: Any) -> None:
        self.feed = feed
        self.expected = frozenset(feed.choices())
        self.is_whole = _fed(self, "$END") is not None


_states: WeakValueDictionary[tuple[int, ...], State] = WeakValueDictionary()


@cache
def first_state(start: str) -> State:
    return State(_parser().parse_interactive(start=start))


@lru_cache(maxsize=8192)
def next_state(state: State, terminal: str) -> State | None:
    """None if the terminal cannot come next."""
    feed = _fed(state, terminal)
    if feed is None:
        return None
    stack = tuple(feed.parser_state.state_stack)
    return _states.get(stack) or _states.setdefault(stack, State(feed))


def _fed(state: State, terminal: str) -> Any:
    if terminal not in state.expected:
        return None
    feed = state.feed.copy(deepcopy_values=False)
    try:
        feed.feed_token(Token(terminal, ""))
    except UnexpectedInput:
        return None
    return feed
