"""Running the words of a line through grammar/usa.lark."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import takewhile
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput
from lark.parsers.lalr_interactive_parser import InteractiveParser

from judge.core import cpu
from judge.games.usa.parse.meaning import Meaning, flat
from judge.games.usa.parse.statements import VERBS, Phrase, Statement
from judge.resources import GRAMMAR

STARTS = ["line", "edit", "setting", "phrase", "wish", "casualties", "remark"]
_LONGEST_PHRASE = 24  # words


class Word(NamedTuple):
    terminals: tuple[str, ...]  # all that it could be; none if it is unknown
    value: str
    typed: str
    end: int = 0  # in the line

    def is_a(self, *terminals: str) -> bool:
        return not frozenset(self.terminals).isdisjoint(terminals)

    def standing_for(self, *terminals: str) -> list["Word"]:
        return [self._replace(terminals=(terminal,)) for terminal in terminals]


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


def cues_of(words: Sequence[Word]) -> frozenset[str]:
    return frozenset(terminal for word in words for terminal in word.terminals)


def is_small(word: Word) -> bool:
    """Whether the word is passed over where no rule takes it."""
    return any(terminal in _parser().ignore_tokens for terminal in word.terminals)


def parse(words: Sequence[Word], start: str, skipping: bool = False) -> tuple[Statement, ...]:
    """What the words say: nothing, if they fit no rule. Raises `Unreadable` if they fit but make no sense."""
    parser = _parser().parse_interactive("", start)
    # CONTINUE is a heading before it is a verb.
    words = [word._replace(terminals=tuple(sorted(word.terminals, key=VERBS.__contains__))) for word in words]
    if all(_takes(parser, word) or skipping or is_small(word) for word in words):
        return _ended(parser)
    return ()


def phrases(words: Sequence[Word]) -> tuple[tuple[Phrase, ...], list[Word]]:
    """The longest phrase at each point, and the words that are neither small nor in any phrase."""
    strange = [word for word in words if not word.terminals]
    words = [word for word in words if not {"SMALL_WORD", "ONLY"}.issuperset(word.terminals)]
    found: list[Phrase] = []
    start = 0
    while start < len(words):
        length = _LONGEST_PHRASE
        while length > 0:
            parser = _parser().parse_interactive("", "phrase")
            length = len(list(takewhile(partial(_takes, parser), words[start : start + length])))
            if length and (phrase := _ended(parser)):
                found += phrase
                break
            length -= 1
        else:
            strange += [words[start]] * (not (is_small(words[start]) or words[start].is_a("A")))
        start += max(length, 1)
    return tuple(found), strange


def _ended(parser: InteractiveParser) -> tuple[Any, ...]:
    try:
        return flat([parser.feed_token(Token("$END", ""))])
    except UnexpectedInput:
        return ()


def _takes(parser: InteractiveParser, word: Word) -> bool:
    for terminal in word.terminals:
        if terminal in parser.choices():  # type: ignore[no-untyped-call]
            with suppress(UnexpectedInput):  # LALR offers some terminals that can follow the rule only elsewhere
                parser.feed_token(Token(terminal, word.value))
                return True
    return False
