"""Taking a private message from a forum. From here on it goes the way of a mail."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import datetime
from types import MappingProxyType

from judge.core.play import Line
from judge.desk.deadlines import Deadlines
from judge.desk.mail_in import Arrival, MailIn, log_taken
from judge.mail.incoming import ParsedMail, Refusal, limits
from judge.mail.model import Incoming, PrivateMessage
from judge.store import accounts, forum_reading, inbox, mail_reading
from judge.store.database import transaction
from judge.store.inbox import Entry

_EDITED = (
    "You edited a message that the judge had already read. Edits are never read, so nothing has changed. To change "
    "your orders, send them in a new message."
)


class MessagesIn(MailIn, Deadlines):
    # After a restore: each forum's messages since the backup, to be taken again in their turn among the mails.
    to_replay: Mapping[str, Sequence[PrivateMessage]] = MappingProxyType({})

    def receive_message(self, forum: str, message: PrivateMessage, now: datetime) -> bool:
        """False if it was taken before. Of one that has been edited since, its author is told so, once."""
        with transaction(self.db):
            entry = self._take_message(forum, message, now)
        if entry:
            log_taken(entry)
        return entry is not None

    def catch_up(self, now: datetime, read_until: datetime) -> None:
        if self.to_replay and (replay_until := mail_reading.replay_until(self.db)):
            end, read = min(read_until, replay_until), forum_reading.health(self.db)
            waiting = [(forum, each) for forum, messages in self.to_replay.items() for each in messages]
            for forum, message in sorted(waiting, key=lambda each: each[1].time):
                if read[forum].read_until < message.time <= end:
                    self._replay_to(message.time)
                    super().catch_up(now, message.time)
                    self._take_message(forum, message, now, replay_until)
            self._replay_to(end)
        super().catch_up(now, read_until)

    def _replay_to(self, moment: datetime) -> None:
        for forum, so_far in forum_reading.health(self.db).items():
            if forum in self.to_replay and so_far.read_until < moment:
                forum_reading.note_read(self.db, forum, moment)

    def _take_message(
        self, forum: str, message: PrivateMessage, now: datetime, replay_until: datetime | None = None
    ) -> Entry | None:
        source = f"forum {forum}, message {message.id}"
        version = f"{source}, version {hashlib.sha256(message.text.encode(errors='replace')).hexdigest()[:16]}"
        known = inbox.with_fingerprint(self.db, source)
        if (known and known[0].detail.startswith(version)) or inbox.with_fingerprint(self.db, version):
            return None
        self.check_clock(now)
        name = message.name.encode(errors="replace").decode()  # JSON can spell half a character, and SQLite cannot
        sender = accounts.register(self.db, forum, message.user, name, message.conversation, now)
        mail = Refusal(_EDITED, Incoming(sender, vouched=True)) if known else self._read(forum, sender, message)
        parsed = ParsedMail(version if known else source, sender, mail, identified=True)
        arrival = Arrival(version.encode(), 0, min(message.time, now), parsed=parsed, source=version)
        return self.take(arrival, None, now, replay_until=replay_until)

    def _read(self, forum: str, sender: str, message: PrivateMessage) -> Incoming | Refusal:
        lines = message.text.split("\n")
        try:
            limits.check(len(message.text), limits.MAX_CHARACTERS, "characters")
            limits.check(len(lines), limits.MAX_LINES, "lines")
            limits.check(max(map(len, lines)), limits.MAX_LINE_LENGTH, "characters on one line")
        except limits.OverLimit as error:
            return Refusal(str(error), Incoming(sender, vouched=True))
        answered = message.answers and accounts.letter_of(self.db, forum, message.answers)
        return Incoming(
            sender,
            references=(answered,) if answered else (),
            lines=tuple(Line(number, line) for number, line in enumerate(lines, 1) if not line.startswith(">")),
            quoted=tuple(line.lstrip("> ") for line in lines if line.startswith(">")),
            remarks=message.remarks,
            vouched=True,
        )
