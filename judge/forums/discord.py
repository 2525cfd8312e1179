"""A Discord webhook (discord.com/developers/docs/resources/webhook).

A webhook cannot list what it has posted, so a part whose answer was lost is sent again.
"""

import json

import httpx

from judge.forums.formatting import markdown, pages
from judge.forums.web import Post, Site, json_of

_MAX_LENGTH = 2000
_SUPPRESS_EMBEDS = 1 << 2


async def send(site: Site, post: Post) -> None:
    # Without `wait`, Discord answers before it knows whether the message was saved.
    url = httpx.URL(site.url).copy_merge_params({"wait": "true"} | ({"thread_id": post.topic} if post.topic else {}))
    parts = pages(post.letter.subject, post.letter.text, _MAX_LENGTH)
    for number in range(post.progress.done, len(parts)):
        message = {"content": markdown(parts[number]), "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        if post.png and number == len(parts) - 1:
            form = {"payload_json": json.dumps(message | {"attachments": [{"id": 0, "filename": "map.png"}]})}
            await site.request("POST", url, data=form, files={"files[0]": ("map.png", post.png, "image/png")})
        else:
            await site.request("POST", url, json=message)
        await post.progress.advance()


async def check(site: Site) -> str:
    return f"Discord knows the webhook as {json_of(await site.request('GET', site.url)).get('name')!r}."
