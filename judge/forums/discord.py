"""A Discord webhook (discord.com/developers/docs/resources/webhook).

A webhook cannot list what it has posted, so a part whose answer was lost is sent again.
"""

import json
import re
from importlib.metadata import version
from typing import Any

import httpx

from judge.forums import chat
from judge.forums.formatting import in_parts, markdown
from judge.forums.outcomes import GivenUp, NotPosted
from judge.forums.web import ForumSite, PublicPost, json_of

MAX_LENGTH = 2000
_SUPPRESS_EMBEDS = 1 << 2
_UNKNOWN_CHANNEL = 10003


async def send(site: ForumSite, post: PublicPost) -> None:
    # Without `wait`, Discord answers before it knows whether the message was saved.
    query = {"wait": "true"} | ({"thread_id": post.topic} if post.topic else {})
    parts, files = _parts(post)
    for number in range(post.progress.done, len(parts)):
        message = {"content": parts[number], "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        if files and number == len(parts) - 1:
            listed = [{"id": place, "filename": file[0]} for place, file in enumerate(files)]
            form = {"payload_json": json.dumps(message | {"attachments": listed})}
            await _call(site, "POST", query, data=form, files={f"files[{n}]": file for n, file in enumerate(files)})
        else:
            await _call(site, "POST", query, json=message)
        await post.progress.advance()


def _parts(post: PublicPost) -> tuple[list[str], list[tuple[str, bytes, str]]]:
    """The messages, and the files that go with the last. A turn's results are headlines, with the report attached."""
    letter, files = post.letter, [("map.png", post.png, "image/png")] if post.png else []
    if not letter.document:
        return list(map(markdown, in_parts(letter.subject, letter.text, MAX_LENGTH))), files
    moment = letter.deadline and int(letter.deadline.timestamp())
    short = chat.public(letter, f"<t:{moment}:F> (<t:{moment}:R>)" if moment else "", MAX_LENGTH)
    return short.messages, [*files, ("report.txt", short.rest.encode(errors="replace"), "text/plain")]


async def check(site: ForumSite) -> str:
    return f"Discord knows the webhook as {json_of(await _call(site, 'GET', {})).get('name')!r}."


async def _call(site: ForumSite, method: str, query: dict[str, str], **options: Any) -> httpx.Response:
    # The address that Discord hands out has no version, and so leads to v6, whose waits are in milliseconds.
    url = httpx.URL(re.sub(r"/api(?:/v\d+)?/webhooks/", "/api/v10/webhooks/", site.url, count=1))
    headers = {"User-Agent": f"DiscordBot (judge, {version('judge')})"}
    try:
        return await site.request(method, url.copy_merge_params(query), headers=headers, **options)
    except NotPosted as refusal:
        if refusal.status == 404 and refusal.answer.get("code") != _UNKNOWN_CHANNEL:
            # Discord restricts a client that goes on using a deleted webhook.
            raise NotPosted(GivenUp(f"{refusal} The operator must set a new webhook.", site.digest)) from None
        raise
