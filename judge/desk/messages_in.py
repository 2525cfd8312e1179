"""Taking a private message from a forum. From here on it goes the way of a mail."""

import hashlib
from datetime import datetime

from judge.core.play import Line
from judge.desk.mail_in import Arrival, MailIn, log_taken
from judge.mail.incoming import ParsedMail, Refusal, limits
from judge.mail.model import Incoming, PrivateMessage
from judge.store import accounts, inbox
from judge.store.database import transaction

_EDITED = (
    "You edited a message that the judge had already read. Edits are never read, so nothing has changed. To change "
    "your orders, send them in a new message."
)


class MessagesIn(MailIn):
    def receive_message(self, forum: str, message: PrivateMessage, now: datetime) -> bool:
        """False if it was taken before. Of one that has been edited since, its author is told so, once."""
        source = f"forum {forum}, message {message.id}"
        version = f"{source}, version {hashlib.sha256(message.text.encode(errors='replace')).hexdigest()[:16]}"
        with transaction(self.db):
            known = inbox.with_fingerprint(self.db, source)
            if (known and known[0].detail.startswith(version)) or inbox.with_fingerprint(self.db, version):
                return False
            self.check_clock(now)
            sender = accounts.register(self.db, forum, message.user, message.name, message.conversation, now)
            mail = Refusal(_EDITED, Incoming(sender, vouched=True)) if known else self._read(forum, sender, message)
            parsed = ParsedMail(version if known else source, sender, mail, identified=True)
            arrival = Arrival(version.encode(), 0, min(message.time, now), parsed=parsed, source=version)
            entry = self.take(arrival, None, now)
        log_taken(entry)
        return True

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
