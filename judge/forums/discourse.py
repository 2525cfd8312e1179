"""A topic on a Discourse forum (docs.discourse.org).

Each post ends with a hidden mark. Before posting, the judge notes where the topic ends; if the answer is then lost,
it looks for the mark among the later posts before it tries again.
"""

import hashlib
import re
from typing import Any

from judge.forums.formatting import markdown, pages
from judge.forums.outcomes import GivenUp, NotPosted, Retry
from judge.forums.web import Post, Site, json_of

_MAX_LENGTH = 32_000  # Discourse's default for "max post length"
_ROOM = 200  # for the map and the mark


async def send(site: Site, post: Post) -> None:
    if post.topic is None:
        raise NotPosted(GivenUp("No topic was chosen for this forum. Give RELAY the topic's number."))
    progress = post.progress
    parts = pages(post.letter.subject, post.letter.text, (site.forum.max_length or _MAX_LENGTH) - _ROOM)
    if post.png and progress.picture is None:
        progress.picture = await _upload(site, post.png)
        await progress.save()
    for number in range(progress.done, len(parts)):
        digest = hashlib.sha256(f"{post.letter.message_id} {number}".encode()).hexdigest()[:20]
        mark = f"<!-- judge {digest} -->"
        if progress.after is None:
            progress.after = (await _topic(site, post.topic))["highest_post_number"]
            await progress.save()
        elif await _is_there(site, post.topic, mark, progress.after):
            await progress.advance()
            continue
        picture = [f"![Map]({progress.picture})"] if progress.picture and number == 0 else []
        raw = "\n\n".join([*picture, markdown(parts[number]), mark])
        await _reply(site, int(post.topic), raw)
        await progress.advance()


async def _reply(site: Site, topic: int, raw: str) -> None:
    try:
        await _call(site, "POST", "posts.json", json={"topic_id": topic, "raw": raw})
    except NotPosted as refusal:
        if refusal.status != 422:
            raise
        # Its causes differ only in words, in the site's language, and the common one passes.
        advice = "It is tried again. After three posts in a row, someone else must reply in the topic first."
        raise NotPosted(Retry(f"{refusal} {advice}", for_master=True)) from None


async def check(site: Site) -> str:
    if site.forum.topic is None:
        try:
            await _call(site, "GET", "t/0.json")  # a list of topics would need a scope that posting does not
        except NotPosted as refusal:
            if refusal.answer.get("error_type") != "not_found":
                raise
        return "Discourse takes the key. Each master must choose a topic."
    return f"Discourse takes the key, and the topic is {(await _topic(site, site.forum.topic)).get('title')!r}."


async def _call(site: Site, method: str, path: str, **options: Any) -> dict[str, Any]:
    headers = {"Api-Key": site.key.encode(), "Api-Username": site.forum.user.encode(), "Accept": b"application/json"}
    answer = json_of(await site.request(method, f"{site.url.rstrip('/')}/{path}", headers=headers, **options))
    if not answer:
        raise NotPosted(Retry("The answer is not Discourse's. Check the forum's url in the settings."))
    return answer


async def _upload(site: Site, png: bytes) -> str:
    form = {"type": "composer", "upload_type": "composer", "synchronous": "true"}  # older releases know only `type`
    try:
        answer = await _call(site, "POST", "uploads.json", data=form, files={"file": ("map.png", png, "image/png")})
    except NotPosted as refusal:
        if isinstance(refusal.outcome, Retry):
            raise
        return ""  # results without a map are better than none
    address = str(answer.get("short_url"))
    return address if re.fullmatch(r"upload://[\w.]{1,100}", address) else ""


async def _topic(site: Site, path: str) -> dict[str, Any]:
    topic = await _call(site, "GET", f"t/{path}.json", params={"include_raw": "true"})
    if not isinstance(topic.get("highest_post_number"), int) or "post_stream" not in topic:
        raise NotPosted(Retry("The answer is not a Discourse topic. Check the forum's url in the settings."))
    return topic


async def _is_there(site: Site, topic: str, mark: str, after: int) -> bool:
    """Each request gives the twenty or so posts around a post number."""
    while True:
        posts = (await _topic(site, f"{topic}/{after + 1}"))["post_stream"]["posts"]
        if any(mark in (each.get("raw") or "") for each in posts):
            return True
        if (last := max((each["post_number"] for each in posts), default=0)) <= after:
            return False
        after = last
