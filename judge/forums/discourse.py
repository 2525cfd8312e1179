"""A topic on a Discourse forum (docs.discourse.org).

Each post ends with a hidden mark. Before posting, the judge notes where the topic ends; if the answer is then lost,
it looks for the mark among the later posts before it tries again.
"""

import hashlib
import re
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC
from typing import Any

from judge.forums import chat
from judge.forums.formatting import Part, disarm, in_parts, markdown, split
from judge.forums.outcomes import GivenUp, NotPosted, Retry
from judge.forums.web import ForumSite, Progress, PublicPost, json_of
from judge.mail.model import Letter

_MAX_LENGTH = 32_000  # Discourse's default for "max post length"
_ROOM = 300  # for the maps and the mark
_FOLD = 50  # for the marks of a folded text


async def send(site: ForumSite, post: PublicPost) -> None:
    if post.topic is None:
        raise NotPosted(GivenUp("No topic was chosen for this forum. Give RELAY the topic's number."))
    letter = post.letter
    if letter.document:
        due = letter.deadline and f'[date={letter.deadline.astimezone(UTC):%Y-%m-%d time=%H:%M:%S} timezone="UTC"]'
        short = chat.public(letter, due or "", room(site))
        parts = with_folded(site, short.messages, [("The full report", short.rest)])
    else:
        parts = list(map(markdown, in_parts(letter.subject, letter.text, room(site))))
    try:
        await post_parts(site, post.topic, letter, parts, [post.png] if post.png else [], post.progress)
    except NotPosted as refusal:
        if refusal.status != 422:
            raise
        # Its causes differ only in words, in the site's language, and the common one passes.
        advice = "It is tried again. After three posts in a row, someone else must reply in the topic first."
        raise NotPosted(Retry(f"{refusal} {advice}", for_master=True)) from None


def room(site: ForumSite) -> int:
    return (site.forum.max_length or _MAX_LENGTH) - _ROOM


def with_folded(site: ForumSite, messages: Sequence[str], texts: Sequence[tuple[str, str]]) -> list[str]:
    """As few posts as hold the messages, and below them each text folded away under its title."""
    folded = [
        "\n".join([f'[details="{title}"]', markdown(Part("", part)), "[/details]"])
        for title, text in texts
        for part in split(disarm(text).replace("[/details", "(/details"), room(site) - len(title) - _FOLD)
    ]
    return chat.pack([f"\n\n{each}" for each in (*messages, *folded)], room(site))


def mark(letter: Letter, number: int) -> str:
    return f"<!-- judge {hashlib.sha256(f'{letter.message_id} {number}'.encode()).hexdigest()[:20]} -->"


async def post_parts(
    site: ForumSite,
    number: str,
    letter: Letter,
    parts: Sequence[str],
    pngs: Sequence[bytes],
    progress: Progress,
    posted: Callable[[str], Awaitable[None]] | None = None,
) -> None:
    """Post each part once in the topic of this number. `posted` hears the topic and number of each."""
    if pngs and progress.picture is None:
        progress.picture = " ".join([await _upload(site, png) for png in pngs])
        await progress.save()
    for place in range(progress.done, len(parts)):
        found = None
        if progress.after is None:
            progress.after = (await topic(site, number))["highest_post_number"]
            await progress.save()
        else:
            found = await _find(site, number, mark(letter, place), progress.after)
        if found is None:
            pictures = [f"![Map]({each})" for each in (progress.picture or "").split() if place == 0]
            above, fold, below = parts[place].partition("[details=") if letter.document else ("", "", parts[place])
            raw = "\n\n".join(filter(None, [above.rstrip(), *pictures, fold + below, mark(letter, place)]))
            answer = await call(site, "POST", "posts.json", json={"topic_id": int(number), "raw": raw})
            found = answer.get("post_number")
        if posted:
            await posted(f"{number}/{found}")
        await progress.advance()


async def check(site: ForumSite) -> str:
    if site.forum.topic is None:
        try:
            await call(site, "GET", "t/0.json")  # a list of topics would need a scope that posting does not
        except NotPosted as refusal:
            if refusal.answer.get("error_type") != "not_found":
                raise
        return "Discourse takes the key. Each master must choose a topic."
    return f"Discourse takes the key, and the topic is {(await topic(site, site.forum.topic)).get('title')!r}."


async def call(site: ForumSite, method: str, path: str, **options: Any) -> dict[str, Any]:
    headers = {"Api-Key": site.key.encode(), "Api-Username": site.forum.user.encode(), "Accept": b"application/json"}
    answer = json_of(await site.request(method, f"{site.url.rstrip('/')}/{path}", headers=headers, **options))
    if not answer:
        raise NotPosted(Retry("The answer is not Discourse's. Check the forum's url in the settings."))
    return answer


async def _upload(site: ForumSite, png: bytes) -> str:
    form = {"type": "composer", "upload_type": "composer", "synchronous": "true"}  # older releases know only `type`
    try:
        answer = await call(site, "POST", "uploads.json", data=form, files={"file": ("map.png", png, "image/png")})
    except NotPosted as refusal:
        if isinstance(refusal.outcome, Retry):
            raise
        return ""  # results without a map are better than none
    address = str(answer.get("short_url"))
    return address if re.fullmatch(r"upload://[\w.]{1,100}", address) else ""


async def topic(site: ForumSite, path: str) -> dict[str, Any]:
    found = await call(site, "GET", f"t/{path}.json", params={"include_raw": "true"})
    if not isinstance(found.get("highest_post_number"), int) or "post_stream" not in found:
        raise NotPosted(Retry("The answer is not a Discourse topic. Check the forum's url in the settings."))
    return found


async def _find(site: ForumSite, number: str, mark: str, after: int) -> int | None:
    """The number of the post with this mark. Each request gives the twenty or so posts around a post number."""
    while True:
        posts = (await topic(site, f"{number}/{after + 1}"))["post_stream"]["posts"]
        if marked := [each["post_number"] for each in posts if mark in (each.get("raw") or "")]:
            return int(marked[0])
        if (last := max((each["post_number"] for each in posts), default=0)) <= after:
            return None
        after = last
