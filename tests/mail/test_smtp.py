import asyncio

import pytest

from judge.config import Secret
from judge.mail.refusals import SmtpRefusal
from judge.mail.smtp import Smtp
from judge.mail.transport import ServerTrouble, Undeliverable
from tests.support.clients import account, certificates
from tests.support.postoffices import JUDGE, SmtpOnly

RAW = b"Subject: results\r\n\r\n.\r\nA dot.\r\n"


def send(office, folder, recipients=("a@example.org",), sender=JUDGE, **changes):
    """What became of a mail to each recipient, over one client."""

    async def run():
        fates = []
        async with Smtp(account(office, office.smtp_port, **changes), folder, sender) as smtp:
            for recipient in recipients:
                await smtp.open()
                fates += await asyncio.gather(smtp.send(recipient, RAW), return_exceptions=True)
        return [fate.kind.strip() if isinstance(fate, SmtpRefusal) else fate and type(fate) for fate in fates]

    return asyncio.run(run())


@pytest.mark.parametrize(
    ("step", "answer", "fate"),
    [
        ("RCPT", "421 Closing down", "RCPT 421"),
        ("RCPT", "550 5.1.1 No such user at 10.4.2.1", "RCPT 550 5.1.1"),
        ("RCPT", "554 Refused by 10.5.1.1", "RCPT 554"),
        ("DATA", "451 Try later", "DATA 451"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", "DATA 550 5.4.5"),
        ("DATA", "drop", "DATA"),
    ],
)
def test_a_refusal_is_read_and_costs_the_next_mail_nothing(tmp_path, step, answer, fate):
    with SmtpOnly() as post:
        post.refusals[step, "bad@example.org"] = answer
        assert send(post, tmp_path, ["bad@example.org", "good@example.org"]) == [fate, None]
        assert [mail.raw for mail in post.received["good@example.org"]] == [RAW]


def test_a_refusal_of_the_judge_itself_is_no_fault_of_the_mail(tmp_path):
    with SmtpOnly() as post:
        post.refusals["MAIL", JUDGE] = "550 Not your address"
        assert send(post, tmp_path) == [ServerTrouble]
        with pytest.raises(ServerTrouble, match="refused the login"):
            send(post, tmp_path, password=Secret("wrong"))


def test_an_address_that_the_server_cannot_spell_costs_the_next_mail_nothing(tmp_path):
    with SmtpOnly() as post:
        assert send(post, tmp_path, ["jörg@example.org", "a@example.org"]) == [Undeliverable, None]


def test_a_server_that_takes_one_mail_for_each_connection_gets_them_all(tmp_path):
    class Sparing(SmtpOnly):
        async def handle_MAIL(self, server, session, *rest):
            if hasattr(session, "used"):
                return "421 Too many mails"
            session.used = True
            return await super().handle_MAIL(server, session, *rest)

    with Sparing() as post:
        assert send(post, tmp_path, ["a@example.org"] * 3) == [None] * 3


def test_internationalised_domains_go_as_a_labels(tmp_path):
    with SmtpOnly() as post:
        assert send(post, tmp_path, ["a@straße.example"], sender="judge@bücher.example") == [None]
        assert list(post.received) == ["a@xn--strae-oqa.example"]


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_tls_checks_the_certificate_before_any_password(tmp_path, security):
    certificate, ca_file = certificates(tmp_path)
    with SmtpOnly(security, certificate) as post:
        with pytest.raises(ServerTrouble, match="certificate is not trusted"):
            send(post, tmp_path)
        assert post.logins == []
        assert send(post, tmp_path, ca_file=ca_file) == [None]
        assert post.logins == [post.password]


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_a_server_without_tls_gets_no_password(tmp_path, security):
    with SmtpOnly() as post:
        with pytest.raises(ServerTrouble, match="TLS"):
            send(post, tmp_path, security=security)
        assert post.logins == []


@pytest.mark.slow
def test_a_server_that_falls_silent_is_left(tmp_path, monkeypatch):
    class Silent(SmtpOnly):
        async def handle_DATA(self, server, session, envelope):
            if envelope.rcpt_tos == ["slow@example.org"]:
                await asyncio.Event().wait()
            return await super().handle_DATA(server, session, envelope)

    monkeypatch.setattr("judge.mail.smtp._DATA_SECONDS", 1)
    with Silent() as post:
        assert send(post, tmp_path, ["slow@example.org", "a@example.org"]) == ["DATA", None]
