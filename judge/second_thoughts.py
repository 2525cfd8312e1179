"""Talk that takes back what stands above it, or asks for time. The words are in grammar/second_thoughts.lark."""

import re
from enum import Enum, auto
from functools import cache

from lark import Lark

from judge.core import cpu
from judge.core.lines import clean
from judge.resources import GRAMMAR

_LONGEST = 300  # characters read of a line


class Thought(Enum):
    """The weightiest first."""

    WAITS = auto()
    TAKES_BACK = auto()
    OBJECTS = auto()  # to whatever the line names


@cache
@cpu.excused
def _parser() -> Lark:
    source = (GRAMMAR / "second_thoughts.lark").read_text(encoding="utf-8")
    return Lark(source, parser="lalr", g_regex_flags=re.IGNORECASE)


def second_thought(line: str) -> Thought | None:
    tokens = _parser().parse(clean(line[:_LONGEST])).children
    found = {getattr(token, "type", "").replace("PREFERS", "OBJECTS") for token in tokens}
    return next((thought for thought in Thought if thought.name in found), None)


def calls_off(line: str) -> bool:
    """Whether a line puts all above it in doubt, whatever it names."""
    return second_thought(line) in (Thought.WAITS, Thought.TAKES_BACK)
