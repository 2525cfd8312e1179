"""A game through real Postfix and Dovecot, with a provider that fails in three ways in the middle of it."""

import smtplib
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import make_msgid

import pytest

from judge.cli import main
from judge.demo.postoffice import HOST
from tests.support.judge_process import Judge
from tests.support.outgoing import NoMaps
from tests.support.postfix import PLAYERS, PLAYERS_HOST, postfix
from tests.support.postoffices import JUDGE, until

GM = f"gm@{PLAYERS}"
# Each power sends one unit out and back, so a single missed phase shows in where the units stand.
SHUTTLES = {
    "AUSTRIA": ("A", "VIE", "BOH"),
    "ENGLAND": ("A", "LVP", "YOR"),
    "FRANCE": ("A", "PAR", "PIC"),
    "GERMANY": ("A", "MUN", "RUH"),
    "ITALY": ("A", "ROM", "APU"),
    "RUSSIA": ("A", "MOS", "UKR"),
    "TURKEY": ("A", "SMY", "SYR"),
}
ADDRESSES = {power: f"{power.lower()}@{PLAYERS}" for power in SHUTTLES}
# For each phase: the subject of the mail that opens it, and what the provider does to that mail for two days.
PHASES = [
    ("S1901M", "Game Starting", None),
    ("F1901M", "S1901M Results", {"mails_a_day": 3}),
    ("S1902M", "F1901M Results", {"sender_answer": "554 5.7.1 Access denied"}),
    ("F1902M", "S1902M Results", {"bounce_answer": "5.4.5 Daily limit"}),
]


class Game:
    def __init__(self, post, folder):
        login = f"password = '{post.password}'\nsecurity = 'none'"
        self.post, self.now = post, datetime.now(UTC)
        self.judge = Judge(
            folder,
            f"address = '{JUDGE}'\narchive = false\n[imap]\nhost = '{HOST}'\nport = {post.imap_port}\n{login}\n"
            f"[smtp]\nhost = '{HOST}'\nport = {post.smtp_port}\nsecurity = 'none'\n",
        )

    def write(self, sender, text, answering=None):
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Message-ID"] = sender, JUDGE, make_msgid(domain=PLAYERS)
        if answering:
            mail["In-Reply-To"] = answering.message["Message-ID"]
        mail.set_content(text)
        with smtplib.SMTP(HOST, self.post.smtp_port, PLAYERS, timeout=30, source_address=(PLAYERS_HOST, 0)) as smtp:
            smtp.sendmail(sender, [JUDGE], mail.as_bytes(policy=mail.policy.clone(max_line_length=998, linesep="\r\n")))

    def run(self, *words):
        until(self.post.queue_is_empty, "Postfix to deliver")
        status = main([*words, "--config", str(self.judge.settings)])
        until(self.post.queue_is_empty, "Postfix to deliver")
        return status

    def tick(self, hours):
        self.now += timedelta(hours=hours)
        self.run("tick", "--now", self.now.isoformat())

    def show(self):
        with self.judge.prepare() as desk:
            return desk.show()


@pytest.mark.slow
def test_nobody_misses_a_phase(tmp_path, monkeypatch):
    monkeypatch.setattr("judge.daemon.run_once.MapRenderer", NoMaps)
    with postfix([GM, *ADDRESSES.values()]) as post:
        game = Game(post, tmp_path)
        assert game.run("doctor", "--send") == 0
        game.write(GM, "create ?demo Pw-gm standard\nset no press\nset move clock -1 next 24 days SMTWTFS")
        game.tick(0)
        for power, address in ADDRESSES.items():
            game.write(address, f"signon {power}@demo Pw-{power}")
        game.tick(0)
        for number, (phase, opening, trouble) in enumerate(PHASES):
            if trouble:
                post.restart(**trouble)
                game.tick(24)  # plays the phase before
                game.tick(0.1)  # reads any bounces
                game.tick(48)
                assert game.run("status", "--check") == 1 or "bounce_answer" in trouble
                assert not [mail for mail in post.mails(ADDRESSES["TURKEY"]) if opening in mail.subject]
                game.tick(0.1)
                post.restart()
                game.tick(4)
            assert game.show()["phase"] == phase
            game.tick(20)  # the players take their time
            for power, (unit, *places) in SHUTTLES.items():
                (mail,) = [
                    mail
                    for mail in post.mails(ADDRESSES[power])
                    if opening in mail.subject and "Re:" not in mail.subject
                ]
                game.write(ADDRESSES[power], f"{unit} {places[number % 2]} - {places[1 - number % 2]}", mail)
            game.tick(0)
            assert [len(orders) for orders in game.show()["orders"].values()] == [1] * 7
        game.tick(24)
        final = game.show()
        assert final["phase"] == "S1903M"
        assert all(f"{unit} {home}" in final["units"][power] for power, (unit, home, _) in SHUTTLES.items())
        assert game.judge.query("SELECT count(*) FROM outbox WHERE error IS NOT NULL OR next_try IS NOT NULL") == [(0,)]
