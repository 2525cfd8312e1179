"""Keeping the judge's bookmark in each mailbox, and taking the mail in order with the deadlines."""

import logging
import time
from collections.abc import Sequence
from datetime import datetime, timedelta

from judge.core.errors import JudgeError
from judge.core.words import wrap
from judge.desk.base import FIRST_START_REACH
from judge.desk.mail_in import Arrival, log_taken
from judge.desk.messages_in import MessagesIn
from judge.desk.tries import Tries
from judge.store import inbox, last_run, mail_reading
from judge.store.database import transaction
from judge.store.inbox import Bookmark, Entry, Fate

log = logging.getLogger(__name__)

BACKLOG = 10  # with more mails than this to answer, replies go as plain text, without their maps
_BATCH_SECONDS = 0.25  # then commit, so that replies leave and other processes get the lock
_NOTE_EVERY = timedelta(minutes=1)


class Mailboxes(MessagesIn):
    def open_mailbox(
        self, name: str, uidvalidity: int, now: datetime, *, rewound: bool = False, since: datetime | None = None
    ) -> Bookmark:
        """Where to go on reading. `rewound`: the server will give out again UIDs that have been read.

        `since`: at a first start, leave alone what came before this.
        """
        with transaction(self.db):
            bookmark = inbox.bookmark(self.db, name)
            if bookmark is None:
                # A mailbox that has only been renamed in the settings must not lose what came during an outage.
                since = since or min(now - FIRST_START_REACH, inbox.last_read(self.db) or now)
                log.info("First start in %s: mail from before %s is left alone.", name, f"{since:%Y-%m-%d %H:%M %Z}")
                bookmark = Bookmark(name, uidvalidity, 0, since)
            elif bookmark.uidvalidity != uidvalidity or rewound:
                log.warning("The server has renumbered %s. Reading it again, and passing over what is known.", name)
                bookmark = bookmark._replace(uidvalidity=uidvalidity, uid=0)
            else:
                return bookmark
            inbox.set_bookmark(self.db, bookmark)
            return bookmark

    def start_reading(self, bookmarks: Sequence[Bookmark], now: datetime) -> list[Bookmark]:
        """The bookmarks, of which a clock that has been put right may have set some back."""
        with transaction(self.db):
            self.check_clock(now)
            stored = [inbox.bookmark(self.db, bookmark.mailbox) or bookmark for bookmark in bookmarks]
        return [new if new.since != old.since else old for old, new in zip(bookmarks, stored, strict=True)]

    def receive_batch(
        self, bookmark: Bookmark, arrivals: Sequence[Arrival], through: int, now: datetime, found: int = 0
    ) -> Bookmark:
        """Take the first few of `arrivals`, all the mails wanted up to UID `through`, and return the new bookmark.

        Another process may have taken some already. If it found the mailbox renumbered, none is taken.
        `found`: how many mails were waiting, if these are only some of them.
        """
        taken, hurried = [], (found or len(arrivals)) > BACKLOG
        started = time.monotonic()
        with transaction(self.db):
            stored = inbox.bookmark(self.db, bookmark.mailbox)
            if stored is None or stored.uidvalidity != bookmark.uidvalidity:
                raise JudgeError("The mailbox was renumbered while it was being read.")
            replay_until = mail_reading.replay_until(self.db)
            for arrival in (arrival for arrival in arrivals if arrival.uid > stored.uid):
                if arrival.read_until:
                    self.catch_up(now, arrival.read_until)
                entry = self.take(arrival, stored, now, hurried=hurried, replay_until=replay_until)
                taken.append(entry)
                # Setting aside is committed at once, lest the next mail be fatal too and undo it.
                if time.monotonic() - started > _BATCH_SECONDS or (entry and entry.fate is Fate.SET_ASIDE):
                    through = arrival.uid
                    break
            stored = stored._replace(uid=max(stored.uid, through))
            inbox.set_bookmark(self.db, stored)
        for entry in taken:
            log_taken(entry)
        return stored

    def give_up_fetching(self, bookmark: Bookmark, uid: int, cause: str, now: datetime) -> bool:
        """Count a try at a mail that the server will not hand over. True once it has been set aside."""
        where = f"{bookmark.source}, UID {uid}"
        if inbox.with_fingerprint(self.db, where):
            return True
        tries = Tries(self.config.data, where.encode())
        tries.add(now)
        if not tries.exhausted(now):
            return False
        entry = Entry(where, "", now, Fate.SET_ASIDE, f"{where}\nThe server did not hand it over: {cause}")
        text = (
            f"The mail server lists a mail that it does not hand over, so the judge has gone on without it: {where}. "
            f"({cause}) Nobody else has been told. If you can open it in a mail client, save it and run `judge deliver "
            "FILE`, or ask its sender to send it again."
        )
        with transaction(self.db):
            inbox.record(self.db, entry)
            self.notify_safely(lambda: self.host.tell_operator("A mail was set aside", wrap(text), now))
        tries.clear()
        log_taken(entry)
        return True

    def lost_history_until(self) -> datetime | None:
        """If the database is older than the judge's last run, as after a restore: when that was."""
        ran, worked = last_run.read(self.config.data), mail_reading.health(self.db).worked
        is_behind = ran and (worked is None or ran > worked)
        return ran if is_behind and not mail_reading.replay_until(self.db) else None

    def finish_reading(self, began: datetime) -> None:
        """The mailbox has been read to its end, as it was at `began`."""
        worked, failing_since, _ = mail_reading.health(self.db)
        replay_until = mail_reading.replay_until(self.db)
        if worked and abs(began - worked) < _NOTE_EVERY and not (failing_since or replay_until):
            return
        with transaction(self.db):
            if replay_until:
                self.catch_up(began, replay_until)
            mail_reading.note_success(self.db, began)
        last_run.write(self.config.data, began)
