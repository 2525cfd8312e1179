"""What the daemon needs of a forum on which it reads and answers private messages."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from judge.config import Forum
from judge.core.errors import JudgeError
from judge.forums.web import Progress
from judge.mail.model import Letter, PrivateMessage
from judge.store.accounts import Account


@dataclass(frozen=True, slots=True)
class PrivatePost:
    letter: Letter
    account: Account
    pngs: Sequence[bytes]
    progress: Progress
    posted: Callable[[str], Awaitable[None]]  # hears each post's id, so that a reply to it can be told
    moved: Callable[[str], Awaitable[None]]  # hears of a new conversation with the account


class Messenger(Protocol):
    """Whatever the forum refuses, or fails to answer, raises `NotPosted`."""

    announces: bool  # the forum says when a message comes, so it need seldom be asked

    async def listen(self, on_news: Callable[[str | None], None]) -> None:
        """Until the connection fails, call `on_news` with each conversation that has news, or None if any may have."""

    async def read(self, since: datetime, conversations: Collection[str]) -> list[PrivateMessage]:
        """At least all that these conversations have had since then. A message may come again."""

    async def send(self, post: PrivatePost) -> None: ...

    async def check(self) -> str: ...

    async def close(self) -> None: ...


def messenger(name: str, forum: Forum, patience: float = 30) -> Messenger:
    """It connects when it is first used."""
    if forum.kind == "discourse":
        from judge.forums.discourse_messages import DiscourseMessages

        return DiscourseMessages(name, forum, patience)
    try:
        from judge.forums.discord_bot import DiscordBot
    except ModuleNotFoundError:
        raise JudgeError(
            f"forums.{name}.token needs discord.py. In a checkout, run: pip install '.[discord]'"
        ) from None
    return DiscordBot(name, forum, patience)
