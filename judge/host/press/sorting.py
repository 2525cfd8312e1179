"""Telling what a reply to press holds: talk, what could be the writer's own orders or commands, or both.

Every doubt falls on the side of orders, since the worst that follows from that is a question.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, UnexpectedInput

from judge import resources
from judge.command_grammar import mark
from judge.core import cpu
from judge.core.lines import clean
from judge.core.play import Line, Outcome, Roles
from judge.host.commands import COMMANDS
from judge.host.commands.entry import ENTRIES
from judge.host.commands.parse import parse
from judge.host.commands.press import opens_press
from judge.host.commands.table import Who
from judge.host.game import Game, Rank
from judge.host.requests.request import Request

_LONGEST_SORTED = 200  # characters
_TELLS_PASSWORD = re.compile(r"\b(pass ?word|pw)\b ?(is|:|=)", re.IGNORECASE)
_LONGEST_SIGNATURE = 6  # lines, and words on each
_SHORT = 3  # words: a longer line that only begins like a command is a sentence


class Sorted(NamedTuple):
    talk: list[Line]  # more than greetings, sign-offs and signatures
    own: list[Line]  # could be the writer's own orders or commands
    secret: list[Line]  # those of `own` that may hold a password
    others: list[Line]  # orders for other powers' units, as a proposal has them


@cache
@cpu.excused
def _grammar() -> Lark:
    return Lark((resources.GRAMMAR / "replies.lark").read_text("utf-8"), parser="lalr", g_regex_flags=re.IGNORECASE)


def kind_of(line: Line) -> str:
    """The terminal of grammar/replies.lark that a line is, if any."""
    text = clean(line.text) or line.text.strip()
    try:
        (token,) = _grammar().parse(text).children if len(text) <= _LONGEST_SORTED else (None,)
    except UnexpectedInput:
        return ""
    return token.type if isinstance(token, Token) else ""


def without_courtesies(lines: Sequence[Line], below: Line | None = None) -> list[Line]:
    """Less blank lines, greetings, and a sign-off or a bare name with whatever short lines follow it.

    A signature can only stand `below` the last order.
    """
    written = [line for line in lines if line.text.strip()]
    end = len(written)
    for place in reversed(range(max(1, end - _LONGEST_SIGNATURE), end)):
        if below and written[place] <= below:
            break
        words = written[place].text.split()
        is_name = len(words) <= _SHORT and all(word[0].isupper() for word in words) and words[-1][-1] not in "?!"
        if kind_of(written[place]) == "CLOSING" or (is_name and not kind_of(written[place])):
            end = place
        elif len(words) > _LONGEST_SIGNATURE:
            break
    return [line for line in written[:end] if kind_of(line) not in ("GREETING", "CLOSING")]


def sort(request: Request, lines: Sequence[Line]) -> Sorted:
    game, roles = request.game, (request.own_seat or request.member).roles
    commands, rest = _commands(request, lines)
    secret = [line for line in commands if _may_hold_password(request, line)]
    verdicts = list(game.verdicts_on(roles, rest))
    if request.member.rank is Rank.MASTER:
        verdicts += game.rules.govern(game.state, rest).verdicts
    accepted = {each.line for each in verdicts if each.outcome is Outcome.ACCEPTED}
    refused = sorted({each.line for each in verdicts if each.outcome is Outcome.REFUSED} - accepted)
    others = sorted(_accepted_from(game, game.status.acting - roles, refused))
    orders = {*accepted, *refused}
    prose = {line for line in rest if line not in orders and clean(line.text)}
    last = max([*commands, *orders], default=Line(0, ""))
    talk = [line for line in without_courtesies(lines, below=last) if line in prose]
    # What only mentions or hints at an order is talk, and yet may have been meant for the judge.
    remarked = {each.line for each in verdicts if each.remark}
    # With no order above it, "Gascony" on the last line may be no signature.
    unsure = talk if commands or orders - {*others} else sorted(prose)
    loose = [line for line in unsure if line in remarked or game.could_be_orders(roles, line)]
    talk += [line for line in refused if line not in others and kind_of(line) == "SENTENCE"]
    return Sorted(sorted({*talk, *loose}), sorted({*commands, *orders, *loose} - {*others}), secret, others)


def _commands(request: Request, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The commands, and the other lines. The text below a command such as PRESS is neither."""
    commands: list[Line] = []
    rest: list[Line] = []
    ending = ""
    for line in lines:
        if (found := mark(line.text)) == "SIGN_OFF":
            return [*commands, line], rest
        if ending:
            ending = "" if found == ending else ending
        elif found or _is_command(request, line):
            commands.append(line)
            ending = next((COMMANDS[call.name].ends_at for call in parse(line.text)), "")
        elif line.text.strip():
            rest.append(line)
    return commands, rest


def _is_command(request: Request, line: Line) -> bool:
    calls, words = parse(line.text), line.text.split()
    if _may_hold_password(request, line):
        return True
    if not calls or calls[0].name == "ok" or calls[0].name in ENTRIES:
        return False
    call = calls[0]
    if call.name == "press":
        return opens_press(line)
    if call.name.startswith("set_") or call.name == "game_setting":
        is_whole = call.name != "game_setting" and call.arguments is not None
        return is_whole or (words[0].lower() == "set" and len(words) <= _SHORT + 1)
    if COMMANDS[call.name].who is Who.MASTER:
        return request.member.rank is Rank.MASTER and call.arguments is not None
    is_shouted = words[0].isupper() and not line.text.isupper()
    return call.arguments is not None and (is_shouted or len(words) <= _SHORT - (call.name in ("help", "trial", "get")))


def _may_hold_password(request: Request, line: Line) -> bool:
    """A slip in SIGNON leaves a short line with a game's name in the middle of it."""
    words = line.text.split()
    named = 2 < len(words) <= _SHORT + 2 and any(map(request.names_game, words[1:-1]))
    return named or bool(_TELLS_PASSWORD.search(line.text)) or request.hide(line.text) != line.text


def _accepted_from(game: Game, roles: Roles, lines: Sequence[Line]) -> set[Line]:
    if not roles or game.rules.traits.throws_dice:  # there a line's verdict rests on the orders on file
        return set()
    return set(lines) - {each.line for each in game.verdicts_on(roles, lines) if each.outcome is not Outcome.ACCEPTED}
