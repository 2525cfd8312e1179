"""Keeping passwords and reply tokens out of whatever is echoed, passed on, logged or stored.

A password is what the grammar of commands reads as one, wherever in a line the command begins.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from lark import Token

from judge.command_grammar import SECRETS, grammar, read, rules_by_keyword
from judge.core.names import is_slip

HIDDEN = "[hidden]"
REPLY_TOKEN = re.compile(r"seat-(\d{1,12})-(\d{1,12})-([0-9a-f]{32})", re.IGNORECASE)
ORDER_KEY = re.compile(r"order-(\d{1,12})-(\d{1,12})-([0-9a-f]{20})", re.IGNORECASE)

_WORD = re.compile(r"\S+")
_LEAD = " \t>|*-"  # quote marks and list marks
_MARKED_GAME = re.compile(r"\?\w*|[\w&-]+@\w+")
_LONGEST_ENTRY = 6  # words: SIGN ON, a power, a game, a password and a key

IsGame = Callable[[str], bool]


def redact(text: str, passwords: Iterable[str] = (), is_game: IsGame = lambda word: False) -> str:
    """Hide tokens, order keys, whatever stands in a password's place, and each of `passwords` as a whole word."""
    lines = ORDER_KEY.sub(HIDDEN, REPLY_TOKEN.sub(HIDDEN, text)).split("\n")
    for number, line in enumerate(lines):
        lines[number] = _hide_in(line, is_game)
        below = lines[number + 1].lstrip(_LEAD).split() if number + 1 < len(lines) else []
        # A mail program may have broken the line just before the password.
        if len(below) == 1 and lines[number] == line and _hide_in(f"{line} x", is_game) == f"{line} {HIDDEN}":
            lines[number + 1] = lines[number + 1].replace(below[0], HIDDEN)
    text = "\n".join(lines)
    if known := "|".join(map(re.escape, sorted(filter(None, passwords), key=len, reverse=True))):
        text = re.sub(rf"(?<![^\W_])(?:{known})(?![^\W_])", HIDDEN, text)
    return text


@cache
def _keywords() -> re.Pattern[str]:
    """The first words of the commands that can hold a secret."""
    rules = [rule for rule in grammar().rules if any(symbol.name == "PASSWORD" for symbol in rule.expansion)]
    entries = sorted({grammar().get_terminal(rule.expansion[0].name).pattern.to_regexp() for rule in rules})
    return re.compile(rf"(?<![^\W_])(?:(?P<set>set)|{'|'.join(entries)})", re.IGNORECASE)


def _hide_in(line: str, is_game: IsGame) -> str:
    if not _keywords().search(line):
        return line
    spaced = re.sub(r"\s", " ", line)
    secrets: dict[int, int] = {}
    settings_end = 0
    for keyword in _keywords().finditer(spaced):
        start = keyword.start()
        if not keyword["set"]:
            found = list(_in_entry(spaced, start, is_game))
        elif start >= settings_end:  # each word is read once, however often a line says SET
            tokens = read(spaced[start:]).tokens
            found, settings_end = list(_in_settings(tokens)), start + (tokens[-1].end_pos or 0 if tokens else 0)
        else:
            continue
        secrets |= {start + begin: start + end for begin, end in found}
    parts, position = [], 0
    for begin, end in sorted(secrets.items()):
        parts += [line[position:begin], HIDDEN] if begin >= position else []
        position = max(position, end)
    return "".join(parts) + line[position:]


def _in_entry(line: str, start: int, is_game: IsGame) -> Iterator[tuple[int, int]]:
    ends = [word.end() for word, _ in zip(_WORD.finditer(line, start), range(_LONGEST_ENTRY + 1), strict=False)]
    tokens = read(line[start : ends[-1]]).tokens
    words = [token for token in tokens if token.type == "GAME" or token.type in SECRETS]
    if len(words) < 2:
        return
    game, password, *rest = words
    is_sign_on = rules_by_keyword("command")[tokens[0].type] == "signon"
    alone = len(rest) < 2 and not line[:start].strip(_LEAD)
    if rest and is_game(password) and not is_game(game):  # as in "signon France demo pw"
        password, *rest = rest
    # The others, and "sign on" in a sentence, are also plain English.
    elif not ((is_sign_on and (alone or " " not in tokens[0])) or _MARKED_GAME.fullmatch(game) or is_game(game)):
        return
    for token in (password, *(rest if len(rest) == 1 else ())):
        yield token.start_pos or 0, token.end_pos or 0


def _in_settings(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """Besides a new password, the unknown words after one, or after a word that may be a slip for PASSWORD or KEY."""
    hiding = False
    for token in tokens:
        start = token.start_pos or 0
        if token.type in SECRETS:
            hiding = True
            yield start, token.end_pos or 0
        elif token.type == "GAME_SETTING":
            for place, word in enumerate(_WORD.finditer(token.lower())):
                if hiding:
                    yield start + word.start(), start + word.end()
                hiding |= _announces_secret(word[0].rstrip(":="), first=not place)


def _announces_secret(word: str, first: bool) -> bool:
    if word in ("pw", "pwd", "psw", "pswd", "passwd") or word.startswith("passw") or is_slip(word, "password"):
        return True
    return first and (word == "pass" or is_slip(word, "key"))
