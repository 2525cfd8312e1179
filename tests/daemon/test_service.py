"""`judge serve` through the faults of a year."""

import asyncio
import resource
import subprocess
import time
from datetime import datetime

import pytest

from judge import locks
from judge.config import load_config
from judge.daemon import service
from tests.support import forums
from tests.support.clients import certificates, token_server
from tests.support.judge_process import GM, Judge, player, signon
from tests.support.postoffices import JUDGE, Embedded, best_post_office, dovecot, until, write_mail

pytestmark = pytest.mark.slow

FRANCE, ITALY = player("France"), player("Italy")


@pytest.fixture
def post():
    with best_post_office() as office:
        yield office


@pytest.fixture
def judge(post, tmp_path):
    with Judge(tmp_path, post.settings()) as judge:
        with judge.prepare() as preparation:
            preparation.game()
        yield judge


def orders(text, power="France"):
    return write_mail(player(power), f"{signon(power)}\nset no maps\n{text}")


def master(text):
    return write_mail(GM, f"{signon('master')}\n{text}")


def results(post):
    return until(lambda: [mail for mail in post.received[GM] if "S1901M Results" in mail.subject], "results")[0]


def set_deadline(judge, seconds):
    with judge.prepare() as preparation:
        preparation.send(GM, f"{signon('master')}\nset deadline +{seconds}s")
        return datetime.fromisoformat(preparation.show()["deadline"]).timestamp()


def test_an_outage_over_a_deadline_causes_no_nmr_and_late_orders_are_refused(post, judge):
    post.stop_imap()
    deadline = set_deadline(judge, 2)
    post.deliver(orders("A Par-Bur"), arrived=deadline - 0.1)
    post.deliver(orders("A Ven-Tyr", "Italy"), arrived=deadline + 0.1)
    judge.start().wait_for_log("connection was refused")
    time.sleep(max(0, deadline + 2 - time.time()))
    assert judge.show()["phase"] == "S1901M"
    post.start_imap()
    results(post)
    game = judge.show()
    assert "A BUR" in game["units"]["FRANCE"]
    assert "A VEN" in game["units"]["ITALY"] and not game["orders"].get("ITALY")
    assert datetime.fromisoformat(game["deadline"]).timestamp() > time.time() + 70 * 3600


def test_orders_that_arrive_while_the_results_cannot_leave_are_not_carried_over(post, judge):
    post.stop_smtp()
    judge.start()
    post.deliver(master("process"))
    judge.wait_for_log("Sending mail failed")
    post.deliver(orders("A Par-Bur"))
    judge.wait_for_log(f"Mail from {FRANCE}")
    post.start_smtp()
    judge.wait_until_done(2)
    post.deliver(orders("A Ven-Tyr", "Italy"))
    judge.wait_until_done(3)
    assert {power: given for power, given in judge.show()["orders"].items() if given} == {"ITALY": ["A VEN - TYR"]}


def test_a_mail_client_in_the_mailbox_changes_nothing(post, judge):
    post.deliver(orders("A Par-Bur"))
    with post.mail_client() as client:
        client.store("1", "+FLAGS", r"(\Seen \Answered)")
        judge.start().wait_until_done(1)
        client.store("1", "FLAGS", "()")
        post.deliver(orders("A Par-Pic"))
        judge.wait_until_done(2)
        client.noop()
        client.store("1:*", "+FLAGS", r"(\Deleted)")
        client.expunge()
    post.deliver(orders("A Mar-Spa"))
    judge.wait_until_done(3)
    assert (len(post.received[FRANCE]), sorted(judge.show()["orders"]["FRANCE"])) == (3, ["A MAR - SPA", "A PAR - PIC"])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_only_delays_mail(post, judge, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # or the limit leaves half a .pyc for other tests
    judge.settings.write_text(post.settings("archive = false"))  # whose failures would fill the log
    judge.start()
    until(lambda: (judge.data / "last-run").read_text(), "the first reading")
    usual = resource.prlimit(judge.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(judge.process.pid, resource.RLIMIT_FSIZE, (4000, usual[1]))  # room for a little log alone
    post.deliver(orders("A Par-Bur"))
    judge.wait_for_log("Reading the mailbox failed", 2)
    assert (judge.query("SELECT * FROM inbox"), post.received[FRANCE]) == ([], [])
    resource.prlimit(judge.process.pid, resource.RLIMIT_FSIZE, usual)
    judge.wait_until_done(1)
    assert (len(post.received[FRANCE]), judge.show()["orders"]["FRANCE"]) == (1, ["A PAR - BUR"])


def test_a_second_daemon_or_a_restore_is_turned_away_and_tick_and_deliver_send_nothing_twice(post, judge):
    judge.start().wait_for_log("by IDLE")
    assert b"already running" in judge.run("serve", status=1).stderr
    with pytest.raises(locks.Busy), locks.alone(judge.data):
        pass
    ticks = [subprocess.Popen(judge.command("tick")) for _ in range(2)]
    sent = 0
    while sent < 100 and any(tick.poll() is None for tick in ticks):
        post.deliver(orders("A Par-Bur"))
        sent += 1
        time.sleep(0.02)
    judge.run("deliver", stdin=orders("A Par-Bur"))
    assert [tick.wait() for tick in ticks] == [0, 0]
    judge.wait_until_done(sent + 1)
    assert len(post.received[FRANCE]) == sent + 1


def test_sigterm_in_a_burst_stops_cleanly_and_nothing_is_sent_twice(post, judge):
    for _ in range(100):
        post.deliver(orders("A Par-Bur"))
    judge.start()
    post.wait_for(FRANCE, 5)
    judge.stop()
    judge.start().wait_until_done(100)
    judge.stop()
    assert len(post.received[FRANCE]) == 100
    assert "Traceback" not in judge.log and "WARNING" not in judge.log


def test_a_deferred_mail_is_retried_with_nothing_to_wake_the_daemon(post, judge):
    post.refusals["RCPT", FRANCE] = "451 Greylisted"
    post.deliver(orders("A Par-Bur"))
    judge.start().wait_for_log("deferred (451 Greylisted)")
    post.refusals.clear()
    post.wait_for(FRANCE)


def test_a_server_without_idle_is_polled(tmp_path):
    with Embedded(idle=False) as post, Judge(tmp_path, post.settings("poll_seconds = 0.2")) as judge:
        judge.start().wait_for_log("by polling")
        post.send(FRANCE, "help")
        post.wait_for(FRANCE)


def test_with_no_mailbox_the_daemon_keeps_deadlines_that_deliver_sets_and_the_archive(tmp_path):
    with Judge(tmp_path, f'address = "{JUDGE}"\noutbox = "outbox"') as judge:
        with judge.prepare() as preparation:
            preparation.game(settings="set list")
        judge.start().wait_for_log("is running")
        judge.run("deliver", stdin=master("set deadline +2s"))
        feed = judge.data / "archive/demo/index.html"
        until(lambda: feed.exists() and "Fall 1901" in feed.read_text(), "the archive to show the next phase")
        judge.wait_until_done(1)
        mails = [path.read_bytes() for path in (tmp_path / "outbox/new").iterdir()]
        assert sum(b"S1901M Results" in mail for mail in mails) == 8


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_tls_and_oauth_from_the_settings_to_a_reply(tmp_path, security):
    certificate, _ = certificates(tmp_path)
    with (
        dovecot(security=security, certificate=certificate, password="acc3ss") as post,
        token_server("acc3ss") as tokens,
    ):
        oauth = f'oauth = {{token_url = "{tokens.url}", client_id = "judge", refresh_token = "refresh-0"}}'
        with Judge(tmp_path, post.settings(login=f'ca_file = "ca.pem"\n{oauth}')) as judge:
            post.deliver(write_mail(FRANCE, "help"))
            judge.start()
            post.wait_for(FRANCE)
            judge.stop()
    assert not any(word in judge.log for word in ("acc3ss", "refresh-", "WARNING"))


def test_a_forum_that_hangs_delays_neither_mail_nor_other_forums_and_posts_keep_their_order(post, tmp_path):
    with forums.forum_server() as slow, forums.forum_server() as busy:
        tables = (
            f'[forums.{name}]\nkind = "slack"\nurl = "{forum.url}{forums.SLACK}"'
            for name, forum in [("slow", slow), ("busy", busy)]
        )
        slow.faults, busy.faults = [forums.HANG] * 9, [(503, {}, "unavailable")]
        with Judge(tmp_path, post.settings() + "\n".join(tables)) as judge:
            with judge.prepare() as preparation:
                preparation.game()
                preparation.send(GM, f"{signon('master')}\nrelay slow\nrelay busy\nrelay bbcode")
            for word in ("Alpha", "Beta"):
                post.deliver(master(f"broadcast\n{word}\nendpress"))
            judge.start().wait_for_log("busy: deferred")
            post.wait_for(ITALY, 2)
            until(
                lambda: any("Beta" in mail.text and "[/" in mail.text for mail in post.received[GM]), "the post by mail"
            )
            until(lambda: "Beta" in str(busy.posts), "the posts")
            assert str(busy.posts).index("Alpha") < str(busy.posts).index("Beta")
            assert slow.posts == [] and forums.KEY not in judge.log


def test_the_operator_hears_once_of_a_mailbox_that_stays_out_of_reach(post, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(service, "_OUTAGE_NOTICE_SECONDS", 0)
    judge = Judge(tmp_path, post.settings('operator = "operator@example.org"\narchive = false'))
    post.stop_imap()

    async def serve_a_while():
        daemon = asyncio.create_task(service.serve(load_config(judge.settings)))
        await asyncio.to_thread(until, lambda: "tried again in 2 s" in caplog.text, "four failures")
        await asyncio.to_thread(post.wait_for, "operator@example.org")
        daemon.cancel()
        await asyncio.wait([daemon])

    asyncio.run(serve_a_while())
    (notice,) = post.received["operator@example.org"]
    assert "connection was refused" in " ".join(notice.text.split())
