"""The table of commands. Dispatch, permissions, HELP and the reference in docs/commands.md all read it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

Handler = TypeVar("Handler", bound=Callable[..., None])


class Who(Enum):
    ANYONE = "anyone"
    MEMBER = "anyone signed on"
    PLAYER = "a player"
    MASTER = "the master"


class Keyword(Enum):
    """What a handler is told of the keywords that were typed."""

    DROPPED = auto()
    SWITCH = auto()  # its first argument is False after NO, else True
    KEPT = auto()  # its first argument is the keywords in lower case


class NotACommand(Exception):
    """The line only begins like a command, as "Watch out Germany" does."""


@dataclass(frozen=True, slots=True)
class Command:
    name: str  # of its rule in grammar/commands/
    usage: str  # empty if HELP leaves it out
    who: Who
    examples: Sequence[str]
    meaning: str
    run: Callable[..., None]
    keyword: Keyword
    everyday: bool  # ordinary sentences begin with its keyword too, so a line that does not fit may be talk
    ends_at: str  # the grammar's mark that ends its lines of text, which are never obeyed even if it is refused
    for_seat: bool  # from a master who also plays, answering a mail, it is meant for the seat

    def usage_for(self, *, vouched: bool) -> str:
        return self.usage.replace(" <password>", "") if vouched else self.usage


COMMANDS: dict[str, Command] = {}


def command(
    usage: str,
    who: Who,
    *examples: str,
    keyword: Keyword = Keyword.DROPPED,
    everyday: bool = False,
    ends_at: str = "",
    for_seat: bool = False,
) -> Callable[[Handler], Handler]:
    """Declare a function as the handler of the grammar's rule of the same name. Its docstring is its help."""

    def declare(handler: Handler) -> Handler:
        name = handler.__name__.removesuffix("_")
        meaning = " ".join((handler.__doc__ or "").split())
        COMMANDS[name] = Command(name, usage, who, examples, meaning, handler, keyword, everyday, ends_at, for_seat)
        return handler

    return declare
