"""The judge by mail in and mail out: a real SQLite file, real MIME on the way in, and a clock that the test moves."""

import itertools
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage

from judge.config import Config
from judge.core import thinking
from judge.core.addresses import is_account
from judge.desk import Desk, SendAttempt
from judge.host.seats.passwords import Passwords
from judge.host.storage import load_game
from judge.host.transfer import show
from judge.mail.model import PrivateMessage
from judge.store import accounts, games, outbox
from judge.store.database import open_database
from judge.store.inbox import Fate
from judge.store.letters import load_letter

JUDGE = "judge@example.org"
GM = "gm@example.org"
MONDAY = datetime(2027, 1, 4, 10, 19, tzinfo=UTC)


@dataclass
class Mail:
    to: str
    subject: str
    text: str
    message_id: str
    references: tuple
    scene: object
    attachments: dict
    channel: str
    letter: object = None

    def says(self, words):
        """Whether the text has these words, wherever its lines break."""
        return " ".join(words.split()) in " ".join(self.text.split())

    @property
    def accepted(self):
        return "Not accepted:" not in self.text


class Office:
    def __init__(self, folder, **settings):
        self.config = Config(address=JUDGE, data=folder, boards=folder / "boards", **{"mails_per_hour": 0, **settings})
        self.db = open_database(folder)
        self.db.execute("PRAGMA synchronous = OFF")
        self.desk = Desk(self.db, self.config)
        self.desk.host.passwords = Passwords(memory=8)
        self.now = MONDAY
        self.sent = []
        self.sending = True  # False keeps letters in the outbox, as an SMTP outage does
        self.thinking = True  # False leaves the strong players waiting until `think` is called
        self._serial = itertools.count(1)

    def send(self, sender, text, subject="", *, answering=None, arrived=None):
        """Write to the judge, and return its reply. An account's address, such as club:ann, writes on its forum."""
        if is_account(sender):
            return self._send_message(sender, text, answering, arrived)
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = sender, JUDGE, subject
        mail["Message-ID"] = message_id = f"<{next(self._serial)}.{id(self)}@client.example.org>"
        if answering:
            mail["In-Reply-To"] = answering.message_id
            mail["References"] = " ".join([*answering.references, answering.message_id])
        mail.set_content(text)
        raw = mail.as_bytes(policy=mail.policy.clone(max_line_length=998))
        fate = self.desk.receive(raw, self.now, arrived=arrived)
        assert fate is Fate.ANSWERED, self.db.execute("SELECT detail FROM inbox ORDER BY id DESC").fetchone()[0]
        (reply,) = [mail for mail in self._collect() if mail.references[-1:] == (message_id,)]
        return reply

    def _send_message(self, sender, text, answering, arrived):
        forum, name = sender.split(":")
        if answering:
            self.desk.write(accounts.note_sent, forum, answering.message_id, answering.message_id)
        answers = answering.message_id if answering else ""
        message = PrivateMessage(str(next(self._serial)), name, name, name, arrived or self.now, text, answers)
        assert self.desk.receive_message(forum, message, self.now)
        fate, detail = self.db.execute("SELECT fate, detail FROM inbox ORDER BY id DESC").fetchone()
        assert fate == Fate.ANSWERED, detail
        return [mail for mail in self._collect() if mail.to == sender and mail.letter.answers][-1]

    def reply(self, mail, text, *, sender=None):
        """Press Reply: the text goes above the quoted mail."""
        if is_account(sender or mail.to):
            return self.send(sender or mail.to, text, answering=mail)
        quote = "".join(f"> {line}\n" for line in mail.text.splitlines())
        body = f"{text}\n\nOn Mon, 4 Jan 2027, {JUDGE} wrote:\n{quote}"
        return self.send(sender or mail.to, body, f"Re: {mail.subject}", answering=mail)

    def mails(self, address):
        return [mail for mail in self.sent if mail.to == address and not mail.channel.startswith(outbox.FORUM)]

    def last(self, address, subject=""):
        return next(mail for mail in reversed(self.mails(address)) if subject in mail.subject)

    def wait(self, **span):
        """Let time pass, with the judge doing each thing as it falls due."""
        end = self.now + timedelta(**span)
        for _ in range(1000):
            due = self.desk.next_due()
            if due is None or due > end:
                break
            self.now = max(self.now, due)
            self.tick()
        else:
            raise AssertionError("something is due for ever")
        self.now = end

    def tick(self):
        for name in self.desk.due(self.now):
            self.desk.write(lambda db, name=name: self.desk.host.run(name, self.now, self.now))
        self._collect()

    def pass_deadline(self, game):
        self.wait(seconds=max(0, (self.deadline(game) - self.now).total_seconds()))

    def deadline(self, game):
        return datetime.fromisoformat(self.show(game)["deadline"])

    def game(self, name):
        return load_game(self.db, self.desk.host.editions, name)

    def show(self, game):
        return show(self.game(game))

    def think(self, rounds=8):
        """Let the strong players order, as the daemon does between mails, but in this process."""
        for _ in range(rounds):
            for name in games.thinking(self.db):
                task = self.desk.computer_task(name, self.now)
                self.desk.file_answer(task, thinking.answer(self.game(name).rules, task.question), self.now)

    def _collect(self):
        if self.thinking:
            self.think()
        query = "SELECT id, channel, recipient, message_id, letter FROM outbox WHERE next_try IS NOT NULL ORDER BY id"
        rows = self.db.execute(query).fetchall()
        mails = []
        for _, channel, to, message_id, stored in rows:
            letter = load_letter(to, message_id, stored)
            scene = letter.picture and letter.picture.scene
            named = to, letter.subject, letter.text, message_id, letter.references
            mails.append(Mail(*named, scene, dict(letter.attachments), channel, letter))
        if self.sending:
            self.desk.record_attempts([SendAttempt(row[0], self.now) for row in rows])
            self.sent += mails
        return mails
