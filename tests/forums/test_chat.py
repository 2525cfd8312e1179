import asyncio
import re
from dataclasses import replace
from datetime import UTC

import pytest

from judge.config import Forum
from judge.config.model import Secret
from judge.core.document import Heading, Item, Items, Paragraph, Quotation, Strong
from judge.forums import Sent, as_mail, chat
from judge.forums.formatting import length
from judge.forums.posting import ForumClient
from judge.mail.model import Letter
from tests.support.forums import DISCORD, KEY, SLACK, TOPIC, forum_server
from tests.support.office import GM
from tests.support.table import Table

MARKUP = [
    "@everyone",
    "<@123>",
    "[b]x[/b]",
    "https://example.org",
    "example.org",
    "<script>",
    "||x||",
    ":smile:",
    "#general",
    "![x](y)",
    "`@ann` ``` @bob",
    "\n```\n@everyone\n[/details]",
]


def outside_code(text):
    return re.sub(r"(?s)```text\n.*?\n```|` [^` ]+ `", "", text)


@pytest.mark.parametrize("text", MARKUP)
def test_a_players_text_stays_text(text):
    words = f"so {text} there"
    document = (Heading(words), Paragraph((words, Strong(words))), Items((Item(words, words),)), Quotation(words))
    (message,) = chat.private(Letter("club:ann", words, words, "<1@x>", document=document), 2000).messages
    assert set(re.findall(r"\S+", outside_code(message).replace("**", " "))) <= {"so", "there", "-", "—", "'" * 3}


def test_stars_and_underscores_are_escaped():
    letter = Letter("club:ann", "", "", "<1@x>", answers=True, document=(Paragraph("Franz_J takes **Rome*"),))
    assert chat.private(letter, 2000).messages == [r"Franz\_J takes \*\*Rome\*"]


def test_short_press_comes_whole_and_long_press_is_attached_whole():
    def as_chat(lines):
        text = "\n".join(f"Line {number} of my offer 😀" for number in range(lines))
        return text, chat.private(Letter("club:ann", "Press", text, "<1@x>", document=(Quotation(text),)), 2000)

    text, short = as_chat(100)
    assert (re.findall("Line .*", "\n".join(short.messages)), short.rest) == (text.split("\n"), "")
    text, long = as_chat(1000)
    assert (len(long.messages), long.rest) == (1, text)
    assert all(length(message) <= 2000 for message in short.messages + long.messages)


def posted(kind, letter):
    async def post(forum):
        async with ForumClient({"club": forum}) as client:
            return await client.post("club", replace(letter, to=str(TOPIC)), b"png", None, lambda _: asyncio.sleep(0))

    with forum_server() as service:
        url = Secret(service.url + {"discord": DISCORD, "slack": SLACK}.get(kind, ""))
        assert asyncio.run(post(Forum(kind, url=url, key=Secret(KEY)))) == Sent()
    return service


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["invasions", "invasion-usa", "fourteenth-century"])
def test_a_turn_is_posted_as_headlines_with_its_report_put_away(office, variant):
    table = Table(office, variant=variant, settings=f"relay {GM} markdown")
    if variant == "fourteenth-century":
        table.master("force begin")
        table.master("result attacker")
    else:
        table.start().play(2 if variant == "invasions" else 7)
    letter = [mail.letter for mail in office.sent if mail.channel.startswith("forum:") and mail.letter.document][-1]
    deadline = office.deadline("demo").astimezone(UTC)

    discord = posted("discord", letter)
    (message,) = [post["content"] for post in discord.posts]
    assert 2 <= message.count("\n- ") <= 6
    assert "```" not in message
    assert f"<t:{int(deadline.timestamp())}:F>" in message
    assert discord.files == [b"png", letter.text.encode()]

    headlines, _, folded = posted("discourse", letter).posts[0]["raw"].partition('[details="The full report"]')
    assert headlines.startswith(message.partition("Deadline")[0])
    assert f'[date={deadline:%Y-%m-%d time=%H:%M:%S} timezone="UTC"]\n\n![Map]' in headlines
    assert letter.text.split("\n")[-2] in folded

    in_utc = f"Deadline: {deadline:%a %d %b %H:%M} UTC"
    assert in_utc in str(posted("slack", letter).posts[0])
    assert f"[*]{in_utc}\n[/list]\n\n[b]" in as_mail("bbcode", letter, {}).text
    assert f"- {in_utc}\n\n**" in as_mail("markdown", letter, {}).text
