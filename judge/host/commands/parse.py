"""One line of a mail as calls of commands, with typed arguments."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from lark import Token, Transformer, Tree
from lark.tree import Meta

from judge.command_grammar import SECRETS, Parsed, read, rules_by_keyword
from judge.core.errors import JudgeError
from judge.core.lines import clean, unwrap

Builder = TypeVar("Builder", bound=Callable[..., Any])

_BUILDERS: dict[str, Callable[..., Any]] = {}
_SET = ("SET", "_SET_JOINED")
_VERBATIM = SECRETS | {"TEXT", "ADDRESS"}
_QUOTED = tuple(">|\"'“‘„«»")


class Call(NamedTuple):
    name: str
    keyword: str  # as typed, in lower case
    arguments: tuple[Any, ...] | None  # None if the line begins like this command and does not fit it
    fault: str = ""  # why not, if a value says
    secrets: tuple[str, ...] = ()  # on the whole line

    @property
    def is_on(self) -> bool:
        return not self.keyword.removeprefix("press").lstrip(" -").startswith("no")


def value(rule: str) -> Callable[[Builder], Builder]:
    """Declare the function that makes a value of the parts of a grammar's rule. It may raise JudgeError."""

    def declare(builder: Builder) -> Builder:
        _BUILDERS[rule] = builder
        return builder

    return declare


class _Values(Transformer[Token, Any]):
    """A rule without a function of its own gives a tuple of its parts."""

    def __default__(self, rule: str, parts: list[Any], meta: Meta) -> Any:
        return _BUILDERS[rule](*parts) if rule in _BUILDERS else tuple(parts)

    def __default_token__(self, token: Token) -> Any:
        return int(token) if token.type == "NUMBER" else str(token)


def parse(line: str) -> list[Call]:
    """The commands on a line: none, one, or several settings."""
    text = unwrap(line)
    parsed = read(text)
    if not parsed.tree and not text.startswith(_QUOTED) and (cleaned := clean(line)) != text:
        second = read(cleaned)
        words = set(text.split())
        # Cleaning must not have touched what counts letter for letter.
        intact = all(words >= set(token.split()) for token in second.tokens if token.type in _VERBATIM)
        if intact and (second.tree or not parsed.tokens):
            parsed = second
        elif not parsed.tokens:
            parsed = Parsed(second.tokens, None)
    return _calls(parsed) if parsed.tokens else []


def _calls(parsed: Parsed) -> list[Call]:
    tokens, tree = parsed
    secrets = tuple(str(token) for token in tokens if token.type in SECRETS)
    if tree is None:
        rules = rules_by_keyword("setting" if tokens[0].type in _SET else "command")
        keyword = next((t for t in (tokens[::-1] if tokens[0].type in _SET else tokens) if t.type in rules), None)
        return [Call(rules[keyword.type] if keyword else "game_setting", (keyword or "").lower(), None, "", secrets)]
    keywords = {token.start_pos: token.lower() for token in tokens}
    return [_call(rule, keywords[rule.meta.start_pos], secrets) for rule in tree.children if isinstance(rule, Tree)]


def _call(rule: Tree[Token], keyword: str, secrets: tuple[str, ...]) -> Call:
    try:
        return Call(str(rule.data), keyword, _Values().transform(rule), "", secrets)
    except JudgeError as error:
        return Call(str(rule.data), keyword, None, str(error), secrets)
