"""Telling a failed try at a command from talk. A try is refused with its cause; talk is passed over."""

import re
from functools import cache

from rapidfuzz.distance import OSA

from judge.command_grammar import read
from judge.core.lines import clean, unwrap
from judge.core.play import Line
from judge.host.commands import COMMANDS
from judge.host.commands.asking import explain
from judge.host.commands.entry import ENTRIES
from judge.host.commands.parse import Call, parse
from judge.host.commands.table import Command, Who
from judge.host.game import Rank
from judge.host.requests.request import Request

_SET = re.compile(r"\bset", re.IGNORECASE)
_WEIGHTY_SETTINGS = ("set_wait", "set_draw", "set_concede")
_LONGEST_SLIP = 8  # words on the line
_CLAUSE_END = re.compile(r"[,.;!?]")
_MOST_CLAUSES = 6
_MOST_ANSWERS = 10


def is_attempt(request: Request, command: Command, call: Call, words: list[str], allowed: bool) -> bool:
    """For a line that begins with a command's keywords, and does not fit it or is not the sender's to use."""
    if command.name == "game_setting":
        return words[0].lower() == "set"  # and not Seth
    if command.name == "press" and not request.entered:
        return len(words) > 1 and words[1].lower() == "to"
    if command.name == "moves" and call.arguments is None:
        return False  # a heading, or an order
    if not command.everyday:
        return True
    if call.arguments is not None or call.fault:
        return allowed or len(words) <= 3
    if not command.usage:
        return False
    if words[0].isupper() and not all(word.isupper() for word in words[1:] or ["X"]):
        return True
    if command.name in ENTRIES:
        return len(words) == 2 and request.names_game(words[1]) and (command.name == "join" or not request.entered)
    if command.who is Who.ANYONE:
        return len(words) > 1 and request.names_game(words[1]) and words[1].islower()
    return allowed and ("game" in words or (command.who is Who.MASTER and len(words) <= 3))


def misfit(command: Command, call: Call, *, vouched: bool) -> str:
    if command.name == "press":
        return "Say who it is for, as in PRESS TO and the powers, and put the text after a colon or on the lines below."
    lacking = "A password is lacking." if command.name in ENTRIES and not (call.secrets or vouched) else ""
    usage = command.usage_for(vouched=vouched).removesuffix("...")
    how = f"Write: {usage}." if usage else "HELP SET lists the settings."
    if command.who is Who.MASTER and "<" in command.usage:
        how += f" For example: {command.examples[0]}"
    return f"{lacking or 'That does not fit the command.'} {how}"


def take_other(request: Request, line: Line) -> None:
    """A line that is no command is for the game's rules, unless it is nearly one."""
    text = clean(line.text)
    if not text or _refuse_slip(request, line) or _answer_question(request, text):
        return
    for found, _ in zip(_SET.finditer(text, 1), range(3), strict=False):
        before, calls = text[: found.start()].rstrip(), parse(text[found.start() :])
        if calls and calls[0].name in _WEIGHTY_SETTINGS and len(calls[0].keyword) > len("now"):
            if before.endswith((",", ";")) and [(call.name, call.arguments) for call in calls] == [("set_wait", ())]:
                request.orders.append(Line(line.number, before[:-1]))
                request.unread.appendleft(Line(line.number, text[found.start() :]))
                return
            request.refuse_command(line, "SET was not obeyed here. If you mean it, give it a line of its own.")
            break
    request.orders.append(line)


def _answer_question(request: Request, text: str) -> bool:
    """Give HELP's answer to "what is a flag?". True if the line says nothing else."""
    clauses = [clause for each in _CLAUSE_END.split(text)[:_MOST_CLAUSES] if (clause := each.strip())]
    asked = next((term for clause in clauses if (term := _question(clause))), None)
    if not asked or request.commands >= _MOST_ANSWERS or request.by_key:
        return False
    if request.entered and request.game.rules.in_text(request.orders):
        return False
    explanation = explain(request, asked)
    request.add(*explanation)
    request.commands += bool(explanation)
    return bool(explanation) and len(clauses) == 1


def _question(clause: str) -> str:
    tokens, tree = read(clause, "question")
    return tokens[1] if tree else ""


@cache
def _keywords() -> list[str]:
    return sorted({command.usage.split()[0].lower() for command in COMMANDS.values() if command.usage[:1].isalpha()})


def _refuse_slip(request: Request, line: Line) -> bool:
    """Refuse a line that one letter of its first word keeps from being a command that changes something."""
    first, *rest = unwrap(line.text).split() or [""]
    typed = first.lower()
    for keyword in ("broadcast", *_keywords()) if len(rest) < _LONGEST_SLIP else ():
        if keyword[0] != typed[:1] or OSA.distance(typed, keyword, score_cutoff=1) != 1:
            continue
        calls = parse(" ".join([keyword, *rest]))
        if calls and calls[0].arguments is not None and _is_meant(request, calls[0], rest):
            command = COMMANDS[calls[0].name]
            request.known_passwords.update(calls[0].secrets)
            why = f"Did you mean {keyword.upper()}? This line was not obeyed."
            if command.name in ENTRIES:
                request.unread.clear()
                why += " The rest of your mail was not read."
            request.refuse_command(line, why + request.skip_text(command.ends_at))
            return True
    return False


def _is_meant(request: Request, call: Call, rest: list[str]) -> bool:
    command = COMMANDS[call.name]
    if command.name in ENTRIES:
        return request.names_game(rest[0]) and not command.everyday
    if command.name == "press":
        return bool(rest) != (call.keyword == "broadcast")
    if command.who is Who.MASTER:
        return bool(request.entered) and request.member.rank is Rank.MASTER and len(call.keyword) > len("pause")
    return command.name in (*_WEIGHTY_SETTINGS, "set_password", "resign")


def name_unsigned(request: Request) -> None:
    """In a mail that never signed on, a line that reads as a way in must have named no game."""
    for line in list(request.orders):
        calls = parse(line.text)
        if calls and calls[0].name in ("join", "takeover") and len(calls[0].secrets) < 2:
            request.known_passwords.update(calls[0].secrets)
            request.orders.remove(line)
            usage = COMMANDS[calls[0].name].usage_for(vouched=request.mail.vouched)
            request.refuse(line, f"That names no game here; LIST shows the public ones. Write: {usage}")
