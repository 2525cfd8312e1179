"""Lark's parser for grammar/commands.lark. The host reads commands with it, and mail finds passwords with it."""

import re
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import PatternRE, PatternStr, TerminalDef

from judge import resources
from judge.core.lines import unwrap

SECRETS = frozenset({"PASSWORD", "NEW_PASSWORD", "KEY"})
_KEYWORD_PRIORITY = 2
_MOST_WORDS = 200  # a longer line fits no command; free text counts as one


class Parsed(NamedTuple):
    tokens: list[Token]  # as far as the line fits
    tree: Tree[Token] | None  # None unless all of it does


def source() -> str:
    files = [resources.GRAMMAR / "commands.lark", *sorted((resources.GRAMMAR / "commands").glob("*.lark"))]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


@cache
def grammar() -> Lark:
    return Lark(
        f"{source()}\n// {Path(__file__).stat().st_mtime_ns}",  # or the cache would miss a change to this file
        parser="lalr",
        start=["start", "mark", "yes_or_no", "heading", "question", "in_words"],
        g_regex_flags=re.IGNORECASE,
        edit_terminals=_as_whole_words,
        propagate_positions=True,
        cache=f"{cache_from_source(__file__)}.lark",  # beside the bytecode, if that folder can be written
    )


def _as_whole_words(terminal: TerminalDef) -> None:
    """Keep "list" from matching in "listen", and let "sign on" match "sign-on" and "signon"."""
    if isinstance(terminal.pattern, PatternStr):
        terminal.priority = _KEYWORD_PRIORITY
        if terminal.pattern.value[-1].isalpha():
            terminal.pattern = PatternRE(terminal.pattern.value.replace(" ", "[ -]?") + r"\b")


@cache
def openings(start: str = "start") -> re.Pattern[str]:
    """How a line must begin. Most lines are orders, and this turns them away for a fraction of a failed parse."""
    parser = grammar()
    choices = parser.parse_interactive(start=start).choices()  # type: ignore[no-untyped-call]
    names = [name for name in choices if name.isupper()]
    return re.compile("|".join(parser.get_terminal(name).pattern.to_regexp() for name in sorted(names)), re.IGNORECASE)


def read(text: str, start: str = "start") -> Parsed:
    tokens: list[Token] = []
    if not openings(start).match(text):
        return Parsed(tokens, None)
    parser = grammar().parse_interactive(text, start)
    try:
        for token in parser.iter_parse():
            tokens.append(token)
            if len(tokens) > _MOST_WORDS:
                return Parsed(tokens, None)
        return Parsed(tokens, parser.feed_eof())  # type: ignore[no-untyped-call]
    except UnexpectedInput:
        return Parsed(tokens, None)


def mark(line: str) -> str:
    """Which of the grammar's end marks a line is, if any."""
    tokens, tree = read(unwrap(line), "mark")
    return tokens[0].type if tree else ""


@cache
def rules_by_keyword(group: str) -> dict[str, str]:
    """The rule of a group, "command" or "setting", that each terminal begins; of several, the shortest."""
    rules = grammar().rules
    members = {rule.expansion[0].name for rule in rules if rule.origin.name == group}
    longest_first = sorted(rules, key=lambda rule: -len(rule.expansion))
    return {rule.expansion[0].name: str(rule.origin.name) for rule in longest_first if rule.origin.name in members}
