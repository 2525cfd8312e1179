"""Direct messages to and from a Discord bot, through discord.py.

The gateway only says where to look, and is how a newcomer is first heard of. Messages are read from each channel's
history, so a dropped connection loses none of a known account's.
"""

import asyncio
import hashlib
import io
import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from datetime import datetime

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from judge.config import Forum
from judge.core.errors import JudgeError
from judge.forums import chat
from judge.forums.discord import MAX_LENGTH
from judge.forums.formatting import typed_text
from judge.forums.messages import PrivatePost
from judge.forums.outcomes import GivenUp, NotPosted, Retry
from judge.mail.incoming.characters import to_text
from judge.mail.incoming.limits import MAX_CHARACTERS
from judge.mail.model import PrivateMessage, attached_bytes

_CLOSED = 50007, 50278  # they take no messages from the bot; they share no server with it
_LONG_MESSAGE = "message.txt"  # what Discord's clients make of a text that is too long for a message
_TYPED = discord.MessageType.default, discord.MessageType.reply
_LONGEST_WAIT = 30  # seconds that discord.py may wait out a rate limit by itself; it takes no less


class DiscordBot:
    announces = True

    def __init__(self, name: str, forum: Forum, patience: float) -> None:
        self._name, self._forum, self._patience = name, forum, patience + _LONGEST_WAIT
        self._client: discord.Client | None = None
        self._logging_in = asyncio.Lock()
        self._edited: dict[int, discord.Message] = {}
        logging.getLogger("discord").setLevel(logging.ERROR)  # below this it logs what players write
        if forum.api_url:
            Route.BASE = forum.api_url.rstrip("/")

    @asynccontextmanager
    async def _calling(self) -> AsyncIterator[None]:
        """Turns the library's failures into the judge's."""
        try:
            yield
        except discord.LoginFailure:
            raise NotPosted(Retry(f"Discord refuses forums.{self._name}.token.")) from None
        except discord.RateLimited as limit:
            raise NotPosted(Retry("Discord asks the judge to wait.", limit.retry_after)) from None
        except discord.HTTPException as error:
            reason = f"Discord answered HTTP {error.status}: {' '.join(error.text.split())[:200].rstrip('.')}."
            if error.code in _CLOSED:
                raise NotPosted(GivenUp(f"Their messages are closed to the judge. {reason}"), error.status) from None
            if error.status == 401:
                await self.close()  # so that a new token is fetched
            passes = error.status >= 500 or error.status in (401, 408, 429) or not error.code
            raise NotPosted(Retry(reason) if passes else GivenUp(reason), error.status) from None
        except (discord.DiscordException, aiohttp.ClientError, OSError, JudgeError) as error:
            cause = str(error).rstrip(".") or type(error).__name__
            raise NotPosted(Retry(f"Discord cannot be reached: {cause}.")) from None

    def _new_client(self) -> discord.Client:
        intents = discord.Intents(dm_messages=True)
        return discord.Client(intents=intents, max_messages=None, max_ratelimit_timeout=_LONGEST_WAIT)

    async def _log_in(self, client: discord.Client) -> None:
        assert self._forum.key
        token = await asyncio.to_thread(self._forum.key.reveal)
        async with asyncio.timeout(self._patience):
            await client.login(token)

    async def _rest(self) -> discord.Client:
        """A client apart from the gateway's, which discord.py closes when it gives up."""
        async with self._logging_in:
            if self._client is None:
                client = self._new_client()
                try:
                    await self._log_in(client)
                except BaseException:
                    await client.close()
                    raise
                self._client = client
            return self._client

    async def listen(self, on_news: Callable[[str | None], None]) -> None:
        async def on_ready() -> None:
            on_news(None)

        async def on_message(message: discord.Message) -> None:
            if _is_direct(message):
                on_news(str(message.channel.id))

        async def on_raw_message_edit(event: discord.RawMessageUpdateEvent) -> None:
            if event.message.edited_at and _is_direct(event.message):  # a link's preview is an update too
                self._edited[event.message_id] = event.message
                on_news(str(event.channel_id))

        async with self._calling(), self._new_client() as client:
            for handler in (on_ready, on_message, on_raw_message_edit):
                client.event(handler)
            await self._log_in(client)
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL((await client.http.get_bot_gateway())[1])
            await client.connect()
        raise NotPosted(Retry("Discord has closed the gateway."))

    async def read(self, since: datetime, conversations: Collection[str]) -> list[PrivateMessage]:
        edited = dict(self._edited)
        found = dict(edited)
        async with self._calling():
            client = await self._rest()
            for conversation in conversations:
                found |= {each.id: each for each in await self._history(client, conversation, since)}
            messages = [await self._message(client, each) for _, each in sorted(found.items()) if _is_direct(each)]
        self._edited = {key: each for key, each in self._edited.items() if edited.get(key) is not each}
        return messages

    async def _history(self, client: discord.Client, conversation: str, since: datetime) -> list[discord.Message]:
        try:
            async with asyncio.timeout(self._patience):
                return [each async for each in _channel(client, conversation).history(limit=None, after=since)]
        except (discord.NotFound, discord.Forbidden) as error:
            if not error.code:  # not Discord's own word on this channel
                raise
            return []

    async def _message(self, client: discord.Client, message: discord.Message) -> PrivateMessage:
        texts, remarks = [message.content] if message.content else [], []
        for file in message.attachments:
            if file.filename == _LONG_MESSAGE and file.size <= MAX_CHARACTERS:
                try:
                    async with asyncio.timeout(self._patience):
                        texts.append(to_text(await client.http.get_from_cdn(file.url)))
                    continue
                except (discord.NotFound, discord.Forbidden):
                    pass
            remarks.append("An attachment was not read. Write orders in the message itself.")
        own, mark, quoted = "\n".join(["", *texts]).partition("\n>>> ")  # which quotes all that follows
        answers = message.reference.message_id if message.reference else None
        return PrivateMessage(
            id=str(message.id),
            user=str(message.author.id),
            name=message.author.name,
            conversation=str(message.channel.id),
            time=message.edited_at or message.created_at,
            text=typed_text((own + (f"\n{quoted}".replace("\n", "\n> ") if mark else ""))[1:]),
            answers=str(answers or ""),
            remarks=tuple(remarks[:1]),
        )

    async def send(self, post: PrivatePost) -> None:
        short, progress = chat.private(post.letter, MAX_LENGTH), post.progress
        async with self._calling():
            client = await self._rest()
            for number in range(progress.done, len(short.messages)):
                text, is_last = short.messages[number], number == len(short.messages) - 1
                if not (sent := await self._find_sent(client, post, text)):
                    async with asyncio.timeout(self._patience):
                        sent = await _channel(client, post.account.conversation).send(
                            text,
                            files=_files(post, short.rest) if is_last else [],
                            nonce=hashlib.sha256(f"{post.letter.message_id} {number}".encode()).hexdigest()[:25],
                            allowed_mentions=discord.AllowedMentions.none(),
                            suppress_embeds=True,
                        )
                await post.posted(str(sent.id))
                await progress.advance()

    async def _find_sent(self, client: discord.Client, post: PrivatePost, text: str) -> discord.Message | None:
        """A nonce stops a double for a few minutes only, so the judge notes where the channel ends before it posts."""
        channel, progress = _channel(client, post.account.conversation), post.progress
        async with asyncio.timeout(self._patience):
            if progress.after is None:
                progress.after = max([each.id async for each in channel.history(limit=1)], default=0)
                await progress.save()
                return None
            later = [each async for each in channel.history(limit=None, after=discord.Object(progress.after))]
        return next((each for each in later if each.author == client.user and each.content == text), None)

    async def check(self) -> str:
        async with self._calling(), asyncio.timeout(self._patience):
            client = await self._rest()
            await client.http.get_bot_gateway()
        return f"Discord takes the token. Players write to the bot {client.user}."

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.close()


def _channel(client: discord.Client, conversation: str) -> discord.PartialMessageable:
    return client.get_partial_messageable(int(conversation), type=discord.ChannelType.private)


def _is_direct(message: discord.Message) -> bool:
    """discord.py takes a channel that it has not been told of, and that is in no server, for a direct one."""
    is_private = message.channel.type is discord.ChannelType.private
    return is_private and not (message.author.bot or message.author.system) and message.type in _TYPED


def _files(post: PrivatePost, rest: str) -> list[discord.File]:
    texts = [*([("whole-message.txt", rest)] if rest else []), *post.letter.attachments]
    files = [(f"map-{number}.png", png) for number, png in enumerate(post.pngs, 1)]
    files += [(name, attached_bytes(name, text)) for name, text in texts]
    return [discord.File(io.BytesIO(data), name) for name, data in files[:10]]
