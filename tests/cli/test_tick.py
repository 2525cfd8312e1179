from datetime import datetime, timedelta

import pytest

from judge.cli import main
from tests.support import forums
from tests.support.judge_process import GM, Judge, player, signon
from tests.support.postoffices import best_post_office, write_mail


@pytest.fixture
def post():
    with best_post_office() as office:
        yield office


@pytest.fixture
def judge(post, tmp_path):
    judge = Judge(tmp_path, post.settings())
    with judge.prepare() as preparation:
        preparation.game()
    return judge


def show(judge):
    with judge.prepare() as preparation:
        return preparation.show()


def tick(judge, **after_deadline):
    now = datetime.fromisoformat(show(judge)["deadline"]) + timedelta(**after_deadline)
    return main(["tick", "--config", str(judge.settings), "--now", now.isoformat()])


@pytest.mark.slow
def test_the_mailbox_is_read_before_a_deadline_is_run(post, judge):
    assert tick(judge, seconds=-1) == 0
    assert show(judge)["phase"] == "S1901M"
    post.deliver(write_mail(player("France"), f"{signon('France')}\nA Par-Bur"))
    assert tick(judge, seconds=0) == 0
    assert "A BUR" in show(judge)["units"]["FRANCE"]
    assert "S1901M Results" in post.received[GM][-1].subject


def test_nothing_is_adjudicated_while_the_mailbox_cannot_be_read(post, judge, capsys):
    post.stop_imap()
    assert tick(judge, days=1) == 1
    assert "No deadline was run" in capsys.readouterr().err
    assert show(judge)["phase"] == "S1901M"


@pytest.mark.slow
def test_forums_get_results_and_maps_and_the_master_hears_of_a_post_that_is_refused(post, judge):
    with forums.forum_server() as forum:
        judge.settings.write_text(
            post.settings() + f'[forums.club]\nkind = "discord"\nurl = "{forum.url}{forums.DISCORD}"'
        )
        with judge.prepare() as preparation:
            preparation.send(GM, f"{signon('master')}\nrelay club")
        assert tick(judge, seconds=0) == 0
        assert "S1901M Results" in str(forum.posts) and any(file.startswith(b"\x89PNG") for file in forum.files)
        forum.faults = [(400, {}, {"message": "Invalid Form Body"})]
        assert tick(judge, seconds=0) == 0
        assert "club" in post.received[GM][-1].text


@pytest.mark.slow
def test_a_tick_does_not_cut_short_the_wait_that_a_forum_asked_for(post, judge):
    with forums.forum_server() as forum:
        judge.settings.write_text(post.settings() + f'[forums.club]\nkind = "slack"\nurl = "{forum.url}{forums.SLACK}"')
        with judge.prepare() as preparation:
            preparation.send(GM, f"{signon('master')}\nrelay club")
        forum.faults = [(429, {"Retry-After": "600"}, "rate_limited")]
        posted = []
        for seconds in (0, 599, 600):
            assert tick(judge, days=-2, seconds=seconds) == 0
            posted.append(len(forum.posts))
        assert posted == [0, 0, 1]
