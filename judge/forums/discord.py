"""A Discord webhook (discord.com/developers/docs/resources/webhook).

A webhook cannot list what it has posted, so a part whose answer was lost is sent again.
"""

import json
import re
from importlib.metadata import version
from typing import Any

import httpx

from judge.forums.formatting import markdown, pages
from judge.forums.outcomes import GivenUp, NotPosted
from judge.forums.web import Post, Site, json_of

_MAX_LENGTH = 2000
_SUPPRESS_EMBEDS = 1 << 2
_UNKNOWN_CHANNEL = 10003


async def send(site: Site, post: Post) -> None:
    # Without `wait`, Discord answers before it knows whether the message was saved.
    query = {"wait": "true"} | ({"thread_id": post.topic} if post.topic else {})
    parts = pages(post.letter.subject, post.letter.text, _MAX_LENGTH)
    for number in range(post.progress.done, len(parts)):
        message = {"content": markdown(parts[number]), "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        if post.png and number == len(parts) - 1:
            form = {"payload_json": json.dumps(message | {"attachments": [{"id": 0, "filename": "map.png"}]})}
            await _call(site, "POST", query, data=form, files={"files[0]": ("map.png", post.png, "image/png")})
        else:
            await _call(site, "POST", query, json=message)
        await post.progress.advance()


async def check(site: Site) -> str:
    return f"Discord knows the webhook as {json_of(await _call(site, 'GET', {})).get('name')!r}."


async def _call(site: Site, method: str, query: dict[str, str], **options: Any) -> httpx.Response:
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
