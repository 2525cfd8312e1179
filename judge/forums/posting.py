"""Taking a post to whichever service its forum runs on."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Collection, Mapping
from typing import Protocol, Self

import httpx

from judge.config import Forum
from judge.config.section import url_fault
from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.forums import discord, discourse, slack
from judge.forums.outcomes import Delivery, GivenUp, NotPosted, Retry, Sent
from judge.forums.web import ForumSite, Progress, PublicPost, Save
from judge.mail.model import Letter


class Service(Protocol):
    def send(self, site: ForumSite, post: PublicPost) -> Awaitable[None]: ...

    def check(self, site: ForumSite) -> Awaitable[str]: ...


SERVICES: dict[str, Service] = {"discord": discord, "discourse": discourse, "slack": slack}


class ForumClient:
    def __init__(self, forums: Mapping[str, Forum], patience: float = 30) -> None:
        self._forums, self._patience = forums, patience
        # Below this level they log every address, and a webhook's address is its key.
        for library in ("httpx", "httpcore"):
            logging.getLogger(library).setLevel(logging.WARNING)
        self._client = httpx.AsyncClient(timeout=None, follow_redirects=False)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.aclose()

    async def post(
        self, name: str, letter: Letter, png: bytes | None, progress: Json, save: Save, gone: Collection[str] = ()
    ) -> Delivery:
        """`progress` is what was last given to `save` for this letter, or None. `gone`: from earlier `GivenUp`s."""
        forum = self._forums.get(name)
        if forum is None or forum.kind not in SERVICES or forum.url is None:
            return GivenUp(f"The judge's settings no longer have a forum called {name}.")
        topic = letter.to or forum.topic
        if topic and not re.fullmatch("[0-9]{1,20}", topic):
            return GivenUp("The topic must be a number.")
        try:
            site = await self.site(name)
            if site.digest in gone:
                return GivenUp("Its webhook has been deleted. The operator must set a new one.", site.digest)
            await SERVICES[forum.kind].send(site, PublicPost(letter, png, topic, Progress.load(progress, save)))
        except NotPosted as failure:
            return failure.outcome
        return Sent()

    async def check(self, name: str) -> str:
        """Try a forum's settings without posting anything."""
        forum = self._forums[name]
        try:
            return await SERVICES[forum.kind].check(await self.site(name))
        except NotPosted as failure:
            raise JudgeError(failure.outcome.reason) from None

    async def site(self, name: str) -> ForumSite:
        forum = self._forums[name]
        try:
            url, key = [
                (await asyncio.to_thread(each.reveal)).strip() if each else "" for each in (forum.url, forum.key)
            ]
        except JudgeError as error:
            raise NotPosted(Retry(str(error))) from None
        if fault := url_fault(url, private=True):
            raise NotPosted(Retry(f"forums.{name}.url {fault}."))
        if not key.isprintable():
            raise NotPosted(Retry(f"forums.{name}.key holds a line break or an invisible character."))
        return ForumSite(self._client, forum, url, key, self._patience)
