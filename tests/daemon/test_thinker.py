"""Strong players in real processes: under `serve`, `deliver` and `tick`."""

import asyncio
import sys

import pytest

from judge.daemon import thinker
from judge.daemon.db_thread import open_desk
from tests.support.judge_process import GM, Judge, player, signon
from tests.support.postoffices import Embedded, until, write_mail
from tests.support.table import Table

pytestmark = pytest.mark.slow

CREATE = (
    "create ?demo Pw-retsam standard\nset move min 0 delay 0\ndummy Austria, England, Germany, Italy, Russia, Turkey"
)
ORDERS = f"{signon('France')}\nset no maps\nA Par H\nA Mar H\nF Bre H"


@pytest.fixture
def post():
    with Embedded() as office:
        yield office


@pytest.fixture
def judge(post, tmp_path):
    """As a crash would leave it: the game has begun, and no computer has ordered."""
    with Judge(tmp_path, post.settings()) as judge:
        with judge.prepare() as preparation:
            preparation.send(GM, CREATE)
            preparation.send(player("France"), signon("France"))
        assert judge.query("SELECT thinking FROM games") == [(1,)]
        yield judge


def has_moved_on(judge):
    return judge.query("SELECT thinking, json_extract(record, '$.turn') FROM games") == [(0, 2)]


def test_serve_takes_up_the_thinking_and_plays_on(judge, post):
    post.deliver(write_mail(player("France"), ORDERS))
    judge.start()
    until(lambda: has_moved_on(judge), "the autumn's computer orders")
    judge.stop()
    assert "strong player failed" not in judge.log


def test_deliver_thinks_for_the_game_of_its_mail(judge):
    assert judge.run("deliver", stdin=write_mail(player("France"), ORDERS)).stderr == b""
    assert has_moved_on(judge)


def test_deliver_leaves_other_games_to_tick(judge):
    judge.run("deliver", stdin=write_mail(GM, "help"))
    assert judge.query("SELECT thinking FROM games") == [(1,)]
    assert judge.run("tick").stderr == b""
    assert judge.query("SELECT thinking FROM games") == [(0,)]


def test_the_simple_player_stands_in_for_a_process_that_dies(office, monkeypatch, caplog):
    office.thinking = False
    table = Table(office, settings="dummy Italy").start(without=["ITALY"])
    monkeypatch.setattr(thinker, "_COMMAND", (sys.executable, "-c", "raise MemoryError"))
    with open_desk(office.config, lambda: office.now) as db_thread:
        asyncio.run(thinker.think(db_thread, "demo"))
    assert len(table.orders("Italy")) == 3
    assert "MemoryError" in caplog.text
