"""One line of a mail as calls of commands."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from judge import resources

ENTRIES = frozenset({"signon", "hello", "join", "takeover", "create", "observe", "leave"})
_LIST_MARK = re.compile(r"^(?:[-*+•·▪◦–—] |\d{1,2}[.)] )")
_EMPHASIS = re.compile(r"(\*{1,2}|`|_{1,2})(\S.*)\1|\[([biu])\](.*)\[/\3\]", re.IGNORECASE)


class Call(NamedTuple):
    name: str
    keyword: str
    arguments: tuple[str | None, ...] | None  # None if the line begins like this command and does not fit it


@cache
def grammar() -> Lark:
    text = (resources.GRAMMAR / "commands.lark").read_text(encoding="utf-8")
    return Lark(text, parser="lalr", g_regex_flags=re.IGNORECASE)


@cache
def _openings(group: str) -> re.Pattern[str]:
    """A pattern that tells by a line's first words which rule of a group it is meant for.

    Most lines are orders, and this turns them away for a fraction of what a failed parse costs.
    """
    parser = grammar()
    members = {rule.expansion[0].name for rule in parser.rules if rule.origin.name == group}
    firsts = {
        rule.origin.name: parser.get_terminal(rule.expansion[0].name)
        for rule in parser.rules
        if rule.origin.name in members
    }
    ranked = sorted(firsts.items(), key=lambda item: -item[1].priority)
    return re.compile("|".join(f"(?P<{name}>{first.pattern.to_regexp()})" for name, first in ranked), re.IGNORECASE)


def tidy(text: str) -> str:
    """A line without its list mark, emphasis or extra spaces."""
    text = _LIST_MARK.sub("", " ".join(unicodedata.normalize("NFKC", text).split()))
    emphasised = _EMPHASIS.fullmatch(text)
    return (emphasised[2] or emphasised[4]).strip() if emphasised else text


def parse(text: str) -> list[Call]:
    """The commands on a tidied line: none, one, or several settings."""
    if prefix := re.match(grammar().get_terminal("_SET").pattern.to_regexp(), text, re.IGNORECASE):
        opening = _openings("setting").match(text, prefix.end())
    else:
        opening = _openings("command").match(text)
    if not opening or not opening.lastgroup:
        return []
    # A full stop may be the end of a password, so it goes only where no password can be.
    ends_in_password = re.search(r"\b(password|passwd|pw|p|key)\b", text, re.IGNORECASE) if prefix else False
    if not ends_in_password and opening.lastgroup not in ENTRIES:
        text = text.rstrip(".!,; ")
    try:
        tree = grammar().parse(text)
    except UnexpectedInput:
        return [Call(opening.lastgroup, opening[0], None)]
    return [_call(child) for child in tree.children if isinstance(child, Tree)]


def _call(tree: Tree[Token]) -> Call:
    keyword, *arguments = (None if child is None else str(child) for child in tree.children)
    return Call(str(tree.data), keyword or "", tuple(arguments))


def entry_words(text: str) -> list[str]:
    """If a line has the form of a sign-on, its words after the keyword."""
    calls = parse(tidy(text.lstrip(">| ")))
    return " ".join(filter(None, calls[0].arguments or ())).split() if calls and calls[0].name in ENTRIES else []
