"""Commands of the older judges that need only an answer."""

import re
from importlib import metadata

from judge.core.errors import JudgeError
from judge.host.commands.table import Keyword, NotACommand, Who, command
from judge.host.requests.request import Request

_INSTEAD = {
    "wait": "SET WAIT holds a phase until its deadline.",
    "vote": "SET DRAW and SET CONCEDE vote.",
    "propose": "SET DRAW and SET CONCEDE vote.",
    "timing": "SET MOVE, SET RETREAT and SET ADJUST set deadlines.",
    "resign": "RESIGN alone leaves a game, and the master has EJECT.",
    "revive": "The master has REINSTATE and REPLACE.",
    "official": "A BROADCAST from the master is always signed.",
    "activate": "The master has FORCE BEGIN and RESUME.",
    "reveal": "The master has SET REVEAL.",
}


def _unsupported(words: str, more: str = "") -> JudgeError:
    return JudgeError(f"{words.upper()} is a command of the older judges that is not supported here. {more}".strip())


@command("", Who.ANYONE, keyword=Keyword.KEPT, everyday=True)
def unsupported(request: Request, words: str, *rest: str) -> None:
    if request.entered and any(usage.name == words.upper() for usage in request.game.rules.usage):
        raise NotACommand  # in this game it is an order
    raise _unsupported(words, _INSTEAD.get(words, ""))


@command("", Who.ANYONE, keyword=Keyword.KEPT, everyday=True)
def unsupported_text(request: Request, words: str, *rest: str) -> None:
    request.take_text("END_PRESS")
    raise _unsupported(words, "The text below it was neither kept nor obeyed.")


@command("", Who.ANYONE, keyword=Keyword.KEPT)
def unsupported_setting(request: Request, words: str, *rest: str) -> None:
    raise _unsupported(f"set {words}")


@command("", Who.ANYONE)
def unsupported_comment(request: Request) -> None:
    request.unread.clear()
    raise _unsupported("set comment begin", "The rest of your mail was not read. SET COMMENT takes one line.")


@command("", Who.ANYONE, everyday=True)
def register(request: Request) -> None:
    while request.unread and re.fullmatch(r"[\w -]+:.*|\s*", request.unread[0].text):
        request.unread.popleft()
    if request.unread and request.unread[0].text.strip().lower() == "end":
        request.unread.popleft()
    request.say("Thank you. This judge needs no registration, so the form was not kept.")


@command("VERSION", Who.ANYONE, "VERSION", everyday=True)
def version(request: Request) -> None:
    """Which release of the judge this is."""
    request.say(f"This is judge {metadata.version('judge')}.")
