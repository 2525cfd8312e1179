import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from judge.config import Forum, Secret
from judge.daemon.db_thread import DatabaseThread
from judge.daemon.forum_sender import ForumSender
from judge.store import outbox
from tests.support.forums import DISCORD, KEY, TOPIC, forum_server
from tests.support.office import GM, Office
from tests.support.outgoing import NoMaps
from tests.support.table import Table


@pytest.fixture
def service():
    with forum_server() as service:
        yield service


def post_all(office, forum):
    config = replace(office.config, forums={"club": forum})
    with ThreadPoolExecutor(1) as thread:
        db_thread = DatabaseThread(config, office.desk, lambda: office.now, thread)
        asyncio.run(ForumSender(db_thread, NoMaps(db_thread), outbox.FORUM + "club", lambda: None).drain())


def relayed(office, name):
    office.sending = True
    table = Table(office, name)
    assert table.master("relay club").accepted
    office.sending = False
    return table


def notices(office):
    office.sending = True
    office.tick()
    return [mail for mail in office.mails(GM) if "Not Delivered" in mail.subject]


def test_a_deleted_webhook_is_not_used_again_but_a_new_one_is(service, tmp_path):
    deleted = Forum("discord", url=Secret(f"{service.url}/api/webhooks/9/deleted"))
    office = Office(tmp_path, forums={"club": deleted})
    with closing(office.db):
        table = relayed(office, "demo")
        for forum in (deleted, deleted, deleted, replace(deleted, url=Secret(service.url + DISCORD))):
            table.master("broadcast\nHello")
            post_all(office, forum)
        assert [path.split("/")[4] for _, path in service.requests] == ["9", "1234"]
        assert notices(office)[0].says("must set a new webhook")


@pytest.mark.slow
def test_a_fourth_reply_in_a_row_waits_and_holds_up_no_other_game(service, tmp_path):
    forum = Forum("discourse", url=Secret(service.url), key=Secret(KEY), topic=str(TOPIC))
    office = Office(tmp_path, forums={"club": forum})
    with closing(office.db):
        first, second = relayed(office, "first"), relayed(office, "second")
        for table, words in (first, "one"), (first, "two"), (second, "three"):
            table.master(f"broadcast\nMark-{words}")
        service.faults = [refusal := (422, {}, {"errors": ["Höchstens 3 Antworten."]}), None, refusal]
        for _ in range(3):
            post_all(office, forum)
            office.now += timedelta(minutes=1)
        assert [post["raw"].split("Mark-")[1].split()[0] for post in service.posts] == ["three", "one", "two"]
        (notice,) = notices(office)
        assert notice.says("someone else must reply")
