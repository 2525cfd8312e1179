"""A Slack incoming webhook (api.slack.com/messaging/webhooks).

The text goes in a rich-text block, which Slack shows as it is. A webhook takes no files, so there is no map, and it
cannot list what it has posted, so a part whose answer was lost is sent again.
"""

from judge.core.play import Json
from judge.forums import chat
from judge.forums.formatting import Page, pages
from judge.forums.web import Post, Site

_MAX_LENGTH = 3000


async def send(site: Site, post: Post) -> None:
    headlines = "".join(f"\n• {line}" for line in chat.headlines(post.letter))[: _MAX_LENGTH // 3]
    parts = pages(post.letter.subject, post.letter.text, _MAX_LENGTH - len(headlines))
    for number in range(post.progress.done, len(parts)):
        await site.request("POST", site.url, json=_message(parts[number], "" if number else headlines))
        await post.progress.advance()


def _message(page: Page, headlines: str) -> Json:
    title = page.heading or "From the judge"
    elements = [
        {"type": "rich_text_section", "elements": [{"type": "text", "text": title, "style": {"bold": True}}]},
        *(
            [{"type": "rich_text_section", "elements": [{"type": "text", "text": headlines.strip()}]}]
            if headlines
            else []
        ),
        {"type": "rich_text_preformatted", "elements": [{"type": "text", "text": page.text}]},
    ]
    return {
        "text": title,  # for notifications
        "blocks": [{"type": "rich_text", "elements": elements}],
        "unfurl_links": False,
        "unfurl_media": False,
    }


async def check(site: Site) -> str:
    return "The address is well formed. Slack has no way to try a webhook without posting."
