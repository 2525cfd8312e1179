"""Running the words of a line through grammar/usa.lark."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, UnexpectedInput
from lark.parsers.lalr_interactive_parser import InteractiveParser

from judge.core import cpu
from judge.games.usa.parse.meaning import Meaning, flat
from judge.games.usa.parse.statements import Statement
from judge.resources import GRAMMAR

STARTS = ["line", "edit", "setting"]


class Word(NamedTuple):
    terminals: tuple[str, ...]  # all that it could be; none if it is unknown
    value: str
    typed: str

    def is_a(self, *terminals: str) -> bool:
        return any(terminal in self.terminals for terminal in terminals)


@cache
@cpu.excused
def _parser() -> Lark:
    grammar = (GRAMMAR / "usa.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start=STARTS, transformer=Meaning())


@cache
def spellings() -> list[tuple[str, str]]:
    """Each spelling in the grammar, with its terminal. Lark keeps a terminal's alternatives as one pattern."""
    return [
        (spelling.replace("\\", ""), terminal.name)
        for terminal in _parser().terminals
        for spelling in re.sub(r"^\(\?:|\)$", "", terminal.pattern.value).split("|")
    ]


def is_small(word: Word) -> bool:
    """Whether the word is passed over where no rule takes it."""
    return any(terminal in _parser().ignore_tokens for terminal in word.terminals)


def parse(words: Sequence[Word], start: str) -> tuple[Statement, ...]:
    """What the words say: nothing, if they fit no rule. Raises `Unreadable` if they fit but make no sense."""
    if not all(word.terminals for word in words):
        return ()
    parser = _parser().parse_interactive("", start)
    for word in words:
        if not (any(_takes(parser, Token(each, word.value)) for each in word.terminals) or is_small(word)):
            return ()
    try:
        return flat([parser.feed_token(Token("$END", ""))])
    except UnexpectedInput:
        return ()


def _takes(parser: InteractiveParser, token: Token) -> bool:
    if token.type not in parser.choices():  # type: ignore[no-untyped-call]
        return False
    try:
        parser.feed_token(token)
    except UnexpectedInput:  # LALR offers some terminals that can follow the rule only elsewhere
        return False
    return True
