"""Private messages to and from the judge's Discourse user.

Anyone in a private topic can invite others, so the judge looks at who is in it each time that it reads or writes.
"""

import re
from collections.abc import Callable, Collection
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import quote

from judge.config import Forum
from judge.forums import chat, discourse
from judge.forums.formatting import typed_text
from judge.forums.messages import PrivatePost
from judge.forums.outcomes import GivenUp, NotPosted, Retry
from judge.forums.posting import ForumClient
from judge.forums.web import ForumSite
from judge.mail.model import PrivateMessage

_REGULAR = 1  # a post's type; the others are whispers and notes such as "invited Bob"
_NARROWINGS = ("removed_user", "removed_group", "user_left", "private_topic")
_UNSEEN_EDITS = timedelta(minutes=6)  # an edit in a post's first five minutes does not bump its topic
_CHAT_LENGTH = 2000
_QUOTE = re.compile(r"\[quote\b[^\]\n]*\]|\[/quote\]", re.IGNORECASE)
_GREETING = "The judge writes to you here from now on. Keep this conversation between you and the judge."


class _Topic(NamedTuple):
    bumped: str
    messages: list[PrivateMessage]


class DiscourseMessages:
    announces = False

    def __init__(self, name: str, forum: Forum, patience: float) -> None:
        self._name, self._user = name, forum.user.lower()
        self._client = ForumClient({name: forum}, patience)
        self._topics: dict[int, _Topic] = {}  # kept, so that a reading that a rate limit cuts short gets further

    async def listen(self, on_news: Callable[[str | None], None]) -> None:
        """Discourse is polled."""

    async def read(self, since: datetime, conversations: Collection[str]) -> list[PrivateMessage]:
        site, editable = await self._client.site(self._name), datetime.now(UTC) - _UNSEEN_EDITS
        listed = await self._list(site, since)
        self._topics = {number: topic for number, topic in self._topics.items() if number in listed}
        for number, entry in listed.items():
            bumped, known = f"{entry['bumped_at']} {entry['highest_post_number']}", self._topics.get(number)
            if not known or known.bumped != bumped or any(each.time > editable for each in known.messages):
                self._topics[number] = _Topic(bumped, await self._read_topic(site, entry, since))
        return [message for topic in self._topics.values() for message in topic.messages]

    async def _list(self, site: ForumSite, since: datetime) -> dict[int, dict[str, Any]]:
        """The topics that have been bumped since then."""
        topics = []
        for number in count():
            page = await self._page(site, number)
            topics += page["topics"]
            if not (page.get("more_topics_url") and page["topics"]) or _time(topics[-1]["bumped_at"]) < since:
                break
        if number:  # a topic may have jumped to the top meanwhile
            topics += (await self._page(site, 0))["topics"]
        return {topic["id"]: topic for topic in topics if _time(topic["bumped_at"]) >= since}

    async def _page(self, site: ForumSite, number: int) -> dict[str, Any]:
        path = f"topics/private-messages/{quote(self._user)}.json"
        page: dict[str, Any] = (await discourse.call(site, "GET", path, params={"page": number})).get("topic_list", {})
        if "topics" not in page:
            raise NotPosted(Retry("The answer is not a list of messages. Check the forum's url in the settings."))
        return page

    async def _read_topic(self, site: ForumSite, entry: dict[str, Any], since: datetime) -> list[PrivateMessage]:
        posts: dict[int, dict[str, Any]] = {}
        around = entry["highest_post_number"]
        while around > 0:
            topic = await _topic_if_any(site, f"{entry['id']}/{around}")
            if not (person := self._other_party(topic)):
                return []
            posts |= {post["post_number"]: post for post in topic["post_stream"]["posts"]}
            first = min(posts, default=0)
            around = first - 1 if 0 < first <= around and _time(posts[first]["created_at"]) >= since else 0
        private_from = max((n for n, post in posts.items() if post.get("action_code") in _NARROWINGS), default=0)
        return [
            self._message(entry["id"], post)
            for number, post in sorted(posts.items())
            if post["user_id"] == person["id"] and post["post_type"] == _REGULAR and not post.get("user_deleted")
            if number > private_from and _time(post["created_at"]) >= since
        ]

    def _other_party(self, topic: dict[str, Any]) -> dict[str, Any]:
        """Empty unless the topic is between the judge and one person. Discourse's robots have numbers below 1."""
        details = topic.get("details", {})
        others = [user for user in details.get("allowed_users", ()) if user["username"].lower() != self._user]
        is_private = topic.get("archetype") == "private_message" and not details.get("allowed_groups")
        return others[0] if is_private and len(others) == 1 and others[0]["id"] > 0 else {}

    def _message(self, topic: int, post: dict[str, Any]) -> PrivateMessage:
        answers = post.get("reply_to_post_number")
        return PrivateMessage(
            id=f"{topic}/{post['post_number']}",
            user=str(post["user_id"]),
            name=post["username"],
            conversation=str(topic),
            time=max(_time(post["created_at"]), _time(post["updated_at"])),
            text=typed_text(_mark_quotes(post.get("raw") or "")),
            answers=f"{topic}/{answers}" if answers else "",
        )

    async def send(self, post: PrivatePost) -> None:
        site, letter = await self._client.site(self._name), post.letter
        topic = await self._conversation(site, post)
        short = chat.private(letter, min(_CHAT_LENGTH, discourse.room(site)))
        folded = [("The whole message", short.rest), *letter.attachments]
        parts = discourse.with_folded(site, short.messages, folded)
        await discourse.post_parts(site, topic, letter, parts, post.pngs, post.progress, post.posted)

    async def _conversation(self, site: ForumSite, post: PrivatePost) -> str:
        """A topic that the account alone can read, and that takes replies."""
        account = post.account
        topic = await _topic_if_any(site, account.conversation)
        if str(self._other_party(topic).get("id")) == account.user and not (topic["closed"] or topic["archived"]):
            return account.conversation
        opening = {
            "archetype": "private_message",
            "target_recipients": account.name,
            "title": f"Messages from the judge since {datetime.now(UTC):%d %B %Y, %H:%M}",
            "raw": f"{_GREETING}\n\n{discourse.mark(post.letter, -1)}",
        }
        try:
            number = str((await discourse.call(site, "POST", "posts.json", json=opening))["topic_id"])
        except NotPosted as refusal:
            if refusal.status == 422:
                raise NotPosted(GivenUp(f"Their messages are closed to the judge. {refusal}")) from None
            raise
        if str(self._other_party(await _topic_if_any(site, number)).get("id")) != account.user:
            raise NotPosted(GivenUp("Their name on the forum has changed hands. They must write to the judge again."))
        post.progress.after = None
        await post.progress.save()
        await post.moved(number)
        return number

    async def check(self) -> str:
        try:
            await self._page(await self._client.site(self._name), 0)
        except NotPosted as refusal:
            raise NotPosted(Retry(f"{refusal} To read messages, the key needs the scope global: read.")) from None
        return f"The judge can read the private messages of {self._user}."

    async def close(self) -> None:
        await self._client.__aexit__()


async def _topic_if_any(site: ForumSite, path: str) -> dict[str, Any]:
    """Empty if it has been deleted, or the judge has been removed from it."""
    try:
        return await discourse.topic(site, path)
    except NotPosted as refusal:
        if refusal.status in (403, 404, 410):
            return {}
        raise


def _mark_quotes(raw: str) -> str:
    """What the Quote button inserts names a post. A host's own [quote=name] around a player's orders does not."""
    lines, depth = [], 0
    for line in raw.split("\n"):
        quoted = depth > 0
        for tag in _QUOTE.findall(line):
            if depth or "post:" in tag:
                depth, quoted = depth + (-1 if tag[1] == "/" else 1), True
        lines.append(f"> {line}" if quoted else line)
    return "\n".join(lines)


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text)
