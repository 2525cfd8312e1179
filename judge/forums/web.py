"""What the forums on the web share: one request and its faults, and a post's progress."""

import asyncio
import contextlib
import hashlib
import math
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeAlias

import httpx

from judge.config import Forum
from judge.core.play import Json
from judge.forums.outcomes import GivenUp, NotPosted, Retry
from judge.mail.model import Letter

Save: TypeAlias = Callable[[Json], Awaitable[None]]

_SHORT_WAIT = 5  # seconds; a webhook asks for such pauses between the parts of any long post
_SHORT_WAITS = 3
_LONGEST_WAIT = 86_400


@dataclass(slots=True)
class Progress:
    """How far a post has got. It is stored in the outbox, so an interrupted post goes on where it stopped."""

    _save: Save
    done: int = 0  # parts posted
    picture: str | None = None  # the uploaded map; "" if the forum would not take it
    after: int | None = None  # the topic's last post before an attempt whose fate is unknown

    @classmethod
    def load(cls, stored: Json, save: Save) -> "Progress":
        return cls(save, stored["done"], stored["picture"], stored["after"]) if stored else cls(save)

    async def save(self) -> None:
        await self._save({"format": 1, "done": self.done, "picture": self.picture, "after": self.after})

    async def advance(self) -> None:
        self.done, self.after = self.done + 1, None
        await self.save()


@dataclass(frozen=True, slots=True)
class PublicPost:
    letter: Letter
    png: bytes | None
    topic: str | None
    progress: Progress


@dataclass(frozen=True, slots=True)
class ForumSite:
    """A forum with its keys at hand."""

    client: httpx.AsyncClient
    forum: Forum
    url: str
    key: str
    patience: float  # seconds for one request

    @property
    def digest(self) -> str:
        """Stands for the address, which may be a key."""
        return hashlib.sha256(self.url.encode()).hexdigest()[:16]

    async def request(self, method: str, url: httpx.URL | str, **options: Any) -> httpx.Response:
        """A successful answer, or `NotPosted`."""
        for waits_left in reversed(range(_SHORT_WAITS + 1)):
            response = await self._once(method, url, options)
            wait = _retry_after(response)
            if response.status_code != 429 or wait is None or wait > _SHORT_WAIT or not waits_left:
                break
            await asyncio.sleep(wait)
        if response.is_success:
            return response
        said = self._said(response)
        reason = f"The forum answered HTTP {response.status_code}{f': {said}' if said else ''}."
        if 300 <= response.status_code < 400:
            raise NotPosted(Retry(f"{reason} Redirects are not followed: put the final address in the settings."))
        # The operator can mend a key, and then the post should still go. Discourse answers a bad one with 403.
        if response.status_code == 401 or (response.status_code == 403 and "API" in said):
            raise NotPosted(Retry(f"{reason} Check its key in the settings."))
        if response.is_server_error or response.status_code in (408, 429):
            raise NotPosted(Retry(reason, wait))
        raise NotPosted(GivenUp(reason), response.status_code, json_of(response))

    async def _once(self, method: str, url: httpx.URL | str, options: dict[str, Any]) -> httpx.Response:
        try:
            async with asyncio.timeout(self.patience):
                return await self.client.request(method, url, **options)
        except TimeoutError:
            raise NotPosted(Retry(f"The forum did not answer in {self.patience:g} seconds.")) from None
        except httpx.HTTPError as error:
            cause = self._without_keys(str(error)).rstrip(".") or type(error).__name__
            raise NotPosted(Retry(f"The forum cannot be reached: {cause}.")) from None

    def _said(self, response: httpx.Response) -> str:
        """The forum's own explanation, unless it is a whole web page."""
        answer = json_of(response)
        words = answer.get("errors") or answer.get("message") or ("" if "<" in response.text else response.text)
        text = " ".join(map(str, words)) if isinstance(words, list) else str(words)
        return " ".join(filter(str.isprintable, self._without_keys(text).split()))[:200].rstrip(".")

    def _without_keys(self, text: str) -> str:
        keys: Sequence[str] = [self.key, *re.findall(r"[\w.~-]{8,}", httpx.URL(self.url).raw_path.decode())]
        for key in filter(None, keys):
            text = text.replace(key, "[hidden]")
        return text


def json_of(response: httpx.Response) -> dict[str, Any]:
    with contextlib.suppress(ValueError):
        if isinstance(answer := response.json(), dict):
            return answer
    return {}


def _retry_after(response: httpx.Response) -> float | None:
    """The longest wait that the answer names: in the header as seconds or a date, or in Discord's body."""
    if response.is_success:
        return None
    header, waits = response.headers.get("retry-after", ""), []
    for stated in (header, json_of(response).get("retry_after", "")):
        with contextlib.suppress(TypeError, ValueError):
            waits.append(float(stated))
    with contextlib.suppress(TypeError, ValueError):
        waits.append((parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
    return max((min(max(wait, 0), _LONGEST_WAIT) for wait in waits if math.isfinite(wait)), default=None)
