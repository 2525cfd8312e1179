import asyncio
import json
import logging
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from judge.config import Forum, Secret
from judge.core.errors import JudgeError
from judge.forums import GivenUp, Retry, Sent
from judge.forums.posting import ForumClient
from judge.mail.model import Letter
from tests.support.forums import DISCORD, HANG, KEY, LOSE_ANSWER, LOSE_POST, SLACK, TOPIC, forum_server

PNG = b"\x89PNG map"
SHORT = Letter("", "alpha - Results", "@everyone <!channel> https://example.org", "<1@example.org>")
LONG = replace(SHORT, text="\n".join(f"Order {number} of the results" for number in range(300)))
KINDS = ["discourse", "discord", "slack"]


class Row:
    """A post in the outbox. Each attempt starts afresh, as after a restart."""

    def __init__(self, service):
        self.progress = None
        self.forums = {
            "discourse": Forum(
                "discourse", url=Secret(service.url), key=Secret(KEY), topic=str(TOPIC), max_length=3000
            ),
            "discord": Forum("discord", url=Secret(service.url + DISCORD)),
            "slack": Forum("slack", url=Secret(service.url + SLACK)),
        }

    async def save(self, progress):
        self.progress = json.loads(json.dumps(progress))

    def post(self, kind, letter=SHORT, png=None, patience=10):
        async def attempt():
            async with ForumClient(self.forums, patience) as forum_client:
                return await forum_client.post(kind, letter, png, self.progress, self.save)

        return asyncio.run(attempt())


@pytest.fixture
def service():
    with forum_server() as service:
        yield service


@pytest.fixture
def row(service):
    return Row(service)


def orders(service):
    return [int(number) for number in re.findall(r"Order (\d+)", json.dumps(service.posts))]


def test_discourse_post_shows_the_map(service, row):
    assert row.post("discourse", png=PNG) == Sent()
    assert service.files == [PNG]
    assert service.posts[0]["raw"].startswith(
        f"![Map](upload://aB3.png)\n\n**alpha - Results**\n```text\n{SHORT.text}\n```"
    )


def test_discord_post_mentions_nobody_and_unfurls_nothing(service, row):
    assert row.post("discord", replace(SHORT, to="77"), PNG) == Sent()
    (post,) = service.posts
    assert (post["allowed_mentions"], post["flags"], post["thread"], service.files) == ({"parse": []}, 4, "77", [PNG])


def test_slack_post_has_players_text_only_where_it_is_literal(service, row):
    assert row.post("slack", replace(SHORT, subject="<!here>"), PNG) == Sent()
    (post,) = service.posts
    assert post["blocks"][0]["elements"][1] == {
        "type": "rich_text_preformatted",
        "elements": [{"type": "text", "text": f"<!here>\n\n{SHORT.text}"}],
    }
    assert (post["text"], post["unfurl_links"]) == ("From the judge", False)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("fault", [(503, {}, "<html>down</html>"), LOSE_POST])
def test_long_post_goes_on_where_it_stopped(service, row, kind, fault):
    service.faults = [None, fault]
    assert isinstance(row.post(kind, LONG, PNG), Retry)
    assert len(service.posts) == 1
    assert row.post(kind, LONG, PNG) == Sent()
    assert orders(service) == list(range(300))
    assert service.files == ([] if kind == "slack" else [PNG])


@pytest.mark.parametrize("chatter", [0, 70])
def test_discourse_post_whose_answer_was_lost_is_not_doubled(service, row, chatter):
    service.faults = [LOSE_POST, LOSE_ANSWER]
    for _ in range(2):
        assert isinstance(row.post("discourse", LONG), Retry)
        service.posts += [{"raw": "Well played."}] * chatter
    assert row.post("discourse", LONG) == Sent()
    assert orders(service) == list(range(300))


def test_two_notices_with_the_same_words_are_both_posted(service, row):
    Row(service).post("discourse")
    service.faults = [LOSE_POST]
    again = replace(SHORT, message_id="<2@example.org>")
    assert [type(row.post("discourse", again)) for _ in range(2)] == [Retry, Sent]
    assert len({post["raw"] for post in service.posts}) == 2


def test_refused_map_does_not_hold_back_the_results(service, row):
    service.takes_uploads = False
    assert row.post("discourse", png=PNG) == Sent()
    assert service.posts[0]["raw"].startswith("**alpha")


@pytest.mark.parametrize("kind", KINDS)
def test_long_wait_is_handed_back(service, row, kind):
    service.faults = [(429, {"Retry-After": 90}, "rate_limited")]
    assert row.post(kind) == Retry("The forum answered HTTP 429: rate_limited.", 90)


def test_wait_may_be_a_date(service, row):
    later = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    service.faults = [(503, {"Retry-After": later}, "")]
    assert row.post("slack").after == pytest.approx(3600, abs=60)


def test_short_wait_is_sat_out_but_not_for_ever(service, row):
    slow_down = (429, {}, {"message": "You are being rate limited.", "retry_after": 0.01})
    service.faults = [slow_down] * 6
    assert [row.post("discord") for _ in range(2)] == [
        Retry("The forum answered HTTP 429: You are being rate limited.", 0.01),
        Sent(),
    ]


def test_silent_forum_is_tried_later(service, row):
    service.faults = [HANG]
    assert row.post("slack", patience=0.2) == Retry("The forum did not answer in 0.2 seconds.")


def test_a_refusal_is_given_in_words_that_can_be_stored(service, row):
    service.faults = [(503, {}, {"message": "Down \ud800"})]
    assert row.post("slack") == Retry("The forum answered HTTP 503: Down.")


def test_redirect_is_not_followed(service, row):
    service.faults = [(307, {"Location": service.url + SLACK}, "")]
    assert "Redirects are not followed" in row.post("discord").reason
    assert service.requests == [("POST", f"/api/v10/webhooks/1234/{KEY}")]


def test_discourse_key_is_checked_with_no_more_scopes_than_posting_needs(row):
    async def check(**changes):
        async with ForumClient({"club": replace(row.forums["discourse"], topic=None, **changes)}) as forum_client:
            return await forum_client.check("club")

    assert "takes the key" in asyncio.run(check())
    with pytest.raises(JudgeError, match="403"):
        asyncio.run(check(key=Secret("wrong")))


def test_what_cannot_be_mended_is_given_up(service, row):
    service.faults = [(410, {}, "channel_is_archived")]
    assert row.post("slack") == GivenUp("The forum answered HTTP 410: channel_is_archived.")
    for kind, topic in (("discourse", "7"), ("discourse", "../admin"), ("removed", "")):
        assert isinstance(row.post(kind, replace(SHORT, to=topic)), GivenUp)
    assert service.posts == []


@pytest.mark.parametrize("key", [Secret("wrong"), Secret(env="JUDGE_TEST_UNSET", setting="key"), Secret("a\nb")])
def test_post_waits_while_the_operator_mends_a_key(row, key):
    row.forums["discourse"] = replace(row.forums["discourse"], key=key)
    outcome = row.post("discourse")
    assert isinstance(outcome, Retry)
    assert "key" in outcome.reason


@pytest.mark.parametrize("kind", KINDS)
def test_keys_reach_no_log_and_no_reason(service, row, kind, caplog):
    caplog.set_level(logging.DEBUG)
    service.faults = [(500, {}, f"cannot handle {KEY}")]
    assert row.post(kind).reason == "The forum answered HTTP 500: cannot handle [hidden]."
    assert KEY not in caplog.text + json.dumps(row.progress)
