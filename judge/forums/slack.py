"""A Slack incoming webhook (api.slack.com/messaging/webhooks).

The text goes in a rich-text block, which Slack shows as it is. A webhook takes no files, so there is no map, and it
cannot list what it has posted, so a part whose answer was lost is sent again.
"""

from judge.core.play import Json
from judge.forums.formatting import Page, pages
from judge.forums.web import Post, Site

_MAX_LENGTH = 3000


async def send(site: Site, post: Post) -> None:
    for page in pages(post.letter.subject, post.letter.text, _MAX_LENGTH)[post.progress.done :]:
        await site.request("POST", site.url, json=_message(page))
        await post.progress.advance()


def _message(page: Page) -> Json:
    title = page.heading or "From the judge"
    elements = [
        {"type": "rich_text_section", "elements": [{"type": "text", "text": title, "style": {"bold": True}}]},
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
