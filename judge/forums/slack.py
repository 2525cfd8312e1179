"""A Slack incoming webhook (api.slack.com/messaging/webhooks).

The text goes in a rich-text block, which Slack shows as it is. A webhook takes no files, so there is no map, and it
cannot list what it has posted, so a part whose answer was lost is sent again.
"""

from judge.core.play import Json
from judge.forums import chat
from judge.forums.formatting import Part, in_parts
from judge.forums.web import ForumSite, PublicPost

_MAX_LENGTH = 3000


async def send(site: ForumSite, post: PublicPost) -> None:
    headlines = "".join(f"\n• {line}" for line in chat.headlines(post.letter))[: _MAX_LENGTH // 3]
    parts = in_parts(post.letter.subject, post.letter.text, _MAX_LENGTH - len(headlines))
    for number in range(post.progress.done, len(parts)):
        await site.request("POST", site.url, json=_message(parts[number], "" if number else headlines))
        await post.progress.advance()


def _message(part: Part, headlines: str) -> Json:
    title = part.heading or "From the judge"
    elements = [
        _element("section", title, style={"bold": True}),
        *([_element("section", headlines.strip())] if headlines else []),
        _element("preformatted", part.text),
    ]
    return {
        "text": title,  # for notifications
        "blocks": [{"type": "rich_text", "elements": elements}],
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _element(kind: str, text: str, **more: Json) -> Json:
    return {"type": f"rich_text_{kind}", "elements": [{"type": "text", "text": text, **more}]}


async def check(site: ForumSite) -> str:
    return "The address is well formed. Slack has no way to try a webhook without posting."
