"""Naming the command that a mail in plain words was after. It is only suggested: talk is never obeyed."""

import re

from judge.host.commands import COMMANDS
from judge.host.commands.table import Who
from judge.host.game import Rank
from judge.host.requests.request import Request

_MOST_LINES = 10
_LONGEST_LINE = 300
_MOST_SUGGESTIONS = 2

# A command, the words that point to it, and what it is for
_SUGGESTIONS = (
    ("resign", r"resign\w*|drop(ping)? out|quit\w*|withdraw\w*|leav(e|ing) the game", "To leave the game"),
    ("receipts", r"receipts?|(sent|where( are)?) my orders|my orders (went|were)", "To see what came, and when"),
    ("my_games", r"(my|what|which) games", "To see your games"),
    ("create", r"(create|host|run|set up|start) (a|an|my own) (\w+ )?game|create", "To create a game"),
    ("forgot", r"forgot(ten)?$|(forgot(ten)?|lost|reset)( \w+)? password", "For a forgotten password"),
    (
        "set_preference",
        r"(like|want|love|prefer) to (play|be|take|have)|i'?ll (take|play|be)|(can|may) i (play|be|have)",
        "To ask for a power",
    ),
    ("dummy", r"computers?|bots?|ai|dumm(y|ies)", "To have the computer play a power"),
    ("press", r"^(please )?(tell|ask|message|write to|say to) (?!me\b)\w+", "To write to a player (end with ENDPRESS)"),
    ("standby", r"standby|substitute", "To wait for an open seat"),
    ("invite", r"invit(e|ation)", "To invite someone"),
    ("force_begin", r"(start|begin) (the game|now|it)", "To start now"),
    ("remind", r"remind\w*|nudge|chase", "To remind those who are awaited"),
    ("declare_win", r"winner|has won|victory", "To end the game with a winner"),
    ("declare_draw", r"drawn?", "To end the game in a draw"),
    ("resume", r"undo|unpause|resume|reopen", "To undo a pause or an ending"),
    ("rollback", r"undo|roll ?back|take back", "To take back a turn"),
)


def for_talk(request: Request) -> list[str]:
    """For a mail that did nothing. Where it has no text, its subject may say what was meant."""
    is_empty = not any(line.text.strip() for line in request.mail.lines) and not request.mail.references
    talk = [request.mail.subject] if is_empty else [line.text for line in request.answer.prose[:_MOST_LINES]]
    text = "\n".join(each.strip()[:_LONGEST_LINE] for each in talk)
    suggestions = [
        f"{purpose}, write this on a line of its own in the text of a mail: {COMMANDS[name].usage}"
        for name, words, purpose in _SUGGESTIONS
        if _is_for_sender(request, COMMANDS[name].who) and re.search(rf"\b({words})\b", text, re.I | re.M)
    ][:_MOST_SUGGESTIONS]
    if request.answer.prose and _is_for_sender(request, Who.PLAYER) and not request.game.settings.practice:
        suggestions.append(
            "No person has read your mail. To write to the master, put PRESS TO MASTER above your text and ENDPRESS "
            "below it."
        )
    return suggestions


def _is_for_sender(request: Request, who: Who) -> bool:
    if who is Who.ANYONE:
        return True
    if not request.entered or request.by_key or request.member not in request.game.members:
        return False
    return who is Who.MEMBER or request.member.rank is (Rank.MASTER if who is Who.MASTER else Rank.PLAYER)
