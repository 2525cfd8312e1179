import asyncio
import logging
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest

from judge.config import Secret, Server
from judge.demo.postoffice import HOST
from judge.mail import imap_connection
from judge.mail.imap import Mailbox
from judge.mail.transport import ServerTrouble
from tests.support.clients import account, certificates
from tests.support.postoffices import JUDGE, Embedded, dovecot, write_mail

MAIL = write_mail("a@example.org", "signon Fdemo opensesame")


@pytest.fixture(params=["dovecot", "embedded"])
def post(request):
    with dovecot() if request.param == "dovecot" else Embedded() as office:
        yield office


def in_mailbox(office, folder, steps=None, **changes):
    async def run():
        async with asyncio.timeout(30), Mailbox(account(office, office.imap_port, **changes), folder) as mailbox:
            return await steps(mailbox) if steps else await mailbox.uids_after(0)

    return asyncio.run(run())


def test_mails_come_whole_with_the_time_the_server_got_them(post, tmp_path):
    raws = [MAIL, b"Subject: :(\r\n\r\n)\r\n* 1 FETCH (UID 9 BODY[] {3}\r\nA1 OK done\r\n", MAIL + b"x" * 300_000]
    for raw in raws:
        post.deliver(raw, arrived=1_800_000_000.7)

    async def steps(mailbox):
        uids = await mailbox.uids_after(0)
        assert await mailbox.uids_after(uids[-1]) == []
        assert await mailbox.download([uids[-1] + 5], 10) == {}
        assert await mailbox.download(uids[:1], 10) == {uids[0]: MAIL[:10]}
        return await mailbox.describe(uids), await mailbox.download(uids, 10**6)

    listings, mails = in_mailbox(post, tmp_path, steps)
    assert list(mails.values()) == raws
    assert [each.size for each in listings.values()] == [len(raw) for raw in raws]
    assert {each.stamp for each in listings.values()} == {datetime.fromtimestamp(1_800_000_000, UTC)}
    with post.mail_client() as client:
        assert client.search(None, "SEEN")[1] == [b""]


@pytest.mark.slow
def test_idle_ends_when_mail_comes(post, tmp_path):
    async def steps(mailbox):
        assert mailbox.can_idle
        assert await mailbox.uids_after(0) == []
        asyncio.get_running_loop().call_later(0.2, post.deliver, MAIL)
        await mailbox.wait(3600)
        return await mailbox.uids_after(0)

    assert len(in_mailbox(post, tmp_path, steps)) == 1


def test_idle_can_run_out_or_be_woken_again_and_again(post, tmp_path):
    async def steps(mailbox):
        for _ in range(3):
            await mailbox.wait(0.01)
            asyncio.get_running_loop().call_later(0.01, mailbox.wake)
            await mailbox.wait(3600)
            assert await mailbox.uids_after(0) == []

    in_mailbox(post, tmp_path, steps)


@pytest.mark.slow
@pytest.mark.parametrize("idling", [True, False])
def test_a_dropped_connection_ends_any_call(post, tmp_path, idling):
    async def steps(mailbox):
        await mailbox.uids_after(0)
        crash = asyncio.create_task(asyncio.to_thread(lambda: (time.sleep(0.1), post.stop_imap())))
        try:
            while True:
                await (mailbox.wait(3600) if idling else mailbox.uids_after(0))
        finally:
            await crash

    with pytest.raises(ServerTrouble, match="IMAP server"):
        in_mailbox(post, tmp_path, steps)


@pytest.mark.slow
def test_thousands_of_changes_by_a_mail_client_do_not_jam_the_connection(tmp_path):
    with dovecot() as post:
        for _ in range(3000):
            post.deliver(MAIL)

        async def steps(mailbox):
            await mailbox.uids_after(0)
            with post.mail_client() as client:
                client.store("1:2999", "+FLAGS.SILENT", r"(\Deleted)")
                client.expunge()
            return await mailbox.uids_after(0)

        assert in_mailbox(post, tmp_path, steps) == [3000]


def test_a_wrong_password_is_reported_and_never_logged(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    with Embedded() as post, pytest.raises(ServerTrouble, match=f"refused the login of {JUDGE}") as trouble:
        in_mailbox(post, tmp_path, password=Secret('wr"ongword'))
    said = [record.getMessage() for record in caplog.records if not record.name.startswith("pymap")]
    assert "ongword" not in " ".join([str(trouble.value), *said])


def test_a_folder_may_have_any_name(tmp_path):
    with dovecot() as post:
        with pytest.raises(ServerTrouble, match="cannot open the mailbox 'Züge & Post'"):
            in_mailbox(post, tmp_path, mailbox="Züge & Post")
        with post.mail_client() as client:
            client.create('"Z&APw-ge &- Post"')
        assert in_mailbox(post, tmp_path, mailbox="Züge & Post") == []


@pytest.mark.slow
@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_tls_checks_the_authority_and_the_name(tmp_path, security):
    certificate, ca_file = certificates(tmp_path)
    with dovecot(security=security, certificate=certificate) as post:
        post.deliver(MAIL)
        assert in_mailbox(post, tmp_path, ca_file=ca_file) == [1]
        with pytest.raises(ServerTrouble, match="certificate is not trusted"):
            in_mailbox(post, tmp_path)
    certificate, ca_file = certificates(tmp_path, "mail.example.org")
    with dovecot(security=security, certificate=certificate) as post, pytest.raises(ServerTrouble, match="mismatch"):
        in_mailbox(post, tmp_path, ca_file=ca_file)


@asynccontextmanager
async def scripted_server(greeting, answers):
    """Answers each command with `answers[its name]`, or not at all. Yields its port and what it has heard."""
    heard = []

    async def talk(reader, writer):
        writer.write(greeting)
        while line := await reader.readline():
            heard.append(line)
            tag, name = line.split()[:2]
            writer.write(answers.get(name, b"").replace(b"TAG", tag))
        writer.close()

    async with await asyncio.start_server(talk, HOST, 0) as server:
        yield server.sockets[0].getsockname()[1], heard


def capabilities(*names):
    return {b"CAPABILITY": b"* CAPABILITY IMAP4rev1 %s\r\nTAG OK\r\n" % b" ".join(names)}


@pytest.mark.parametrize(
    ("security", "greeting", "answers", "complaint"),
    [
        ("starttls", b"* OK\r\n", capabilities(), "does not offer STARTTLS"),
        ("starttls", b"* PREAUTH\r\n", capabilities(b"STARTTLS"), "does not offer STARTTLS"),
        ("starttls", b"* OK\r\n", capabilities(b"STARTTLS") | {b"STARTTLS": b"TAG NO not now\r\n"}, "not now"),
        ("tls", b"* OK\r\n", {}, "suits the port"),
        ("none", b"* OK\r\n", capabilities(b"LOGINDISABLED"), "takes no password"),
        ("none", b"* BYE too busy\r\n", {}, "too busy"),
        ("none", b"* OK\r\n", {}, "did not answer in time"),
    ],
)
def test_a_server_that_is_not_as_set_gets_no_password(tmp_path, monkeypatch, security, greeting, answers, complaint):
    monkeypatch.setattr(imap_connection, "SILENCE_SECONDS", 0.2 if "in time" in complaint else 30)

    async def run():
        async with scripted_server(greeting, answers) as (port, heard):
            with pytest.raises(ServerTrouble, match=complaint):
                async with Mailbox(Server(HOST, port, security, JUDGE, Secret("opensesame")), tmp_path):
                    pass
        return heard

    assert b"opensesame" not in b"".join(asyncio.run(run()))


def test_a_fetch_may_give_its_items_in_any_order(tmp_path):
    answers = capabilities() | {
        b"LOGIN": b"TAG OK\r\n",
        b"SELECT": b"* OK [UIDVALIDITY 7]\r\nTAG OK\r\n",
        b"UID": b"* 1 FETCH (BODY[]<0> {2}\r\nhi UID 4)\r\n* 1 FETCH (FLAGS (\\Seen) UID 4)\r\n* 3 EXISTS\r\n"
        b'* 2 FETCH (UID 5 BODY[]<0> "" INTERNALDATE " 1-Feb-2027 09:00:00 +0100" RFC822.SIZE 0)\r\nTAG OK\r\n',
        b"LOGOUT": b"TAG OK\r\n",
    }

    async def run():
        async with (
            scripted_server(b"* OK\r\n", answers) as (port, _),
            Mailbox(Server(HOST, port, "none", JUDGE, Secret("opensesame")), tmp_path) as mailbox,
        ):
            assert await mailbox.download([4, 5], 100) == {4: b"hi", 5: b""}
            assert (await mailbox.describe([5]))[5].stamp == datetime(2027, 2, 1, 8, tzinfo=UTC)

    asyncio.run(run())
