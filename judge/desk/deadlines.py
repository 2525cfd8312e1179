"""Doing what the clock has made due."""

import logging
from collections.abc import Callable
from datetime import datetime
from functools import partial

from judge.desk.base import DeskBase
from judge.desk.tries import Tries
from judge.failures import describe
from judge.store import games, mail_reading
from judge.store.database import savepoint, transaction

log = logging.getLogger(__name__)

_MOST_ROUNDS = 10
_MOST_ROUNDS_BETWEEN_MAILS = 100  # a restore may have several phases to play


class Deadlines(DeskBase):
    def next_due(self) -> datetime | None:
        return self.host.next_due()

    def due(self, read_until: datetime) -> list[str]:
        return self.host.due(read_until)

    def run_due(self, now: datetime, read_until: datetime | None = None) -> None:
        """Do what was due by `read_until`, the moment up to which all mail has been taken."""
        self.write(lambda _: self.check_clock(now))
        for _ in range(_MOST_ROUNDS):  # the host does one thing at a time, such as a late notice before a reminder
            for name in self.due(read_until or now):
                self.run_game(name, now, read_until or now)

    def run_game(self, name: str, now: datetime, read_until: datetime) -> None:
        with transaction(self.db):
            self.check_clock(now)
            self._run_or_halt(name, now, partial(self.host.run, name, now, read_until))

    def catch_up(self, now: datetime, read_until: datetime) -> None:
        """Inside a transaction, do what was due before the mail that is still to be taken.

        What the judge had done before a restore is done again as of its own time, so that phases follow each other as
        they did. What it missed in an outage is done as of now, so that the next phase gets its full time.
        """
        for _ in range(_MOST_ROUNDS_BETWEEN_MAILS):
            if not (overdue := games.due_times(self.db, read_until)):
                return
            replay_until = mail_reading.replay_until(self.db)
            for name, due in overdue:
                again = replay_until is not None and due <= replay_until
                self._run_or_halt(name, now, partial(self.host.catch_up, name, due, None if again else now))

    def _run_or_halt(self, name: str, now: datetime, run: Callable[[], None]) -> None:
        tries = Tries(self.config.data, f"game {name}".encode())
        if tries.exhausted(now):
            tries.clear()
            self._halt(name, now, "The judge died or ran out of memory each time that it ran the game.")
            return
        with tries.counted(now):
            try:
                with savepoint(self.db):
                    run()
            except Exception as error:
                self.reraise_if_not_ours(error)
                self._halt(name, now, describe(error))
            else:
                log.info("Game %s: did what was due.", name)

    def _halt(self, name: str, now: datetime, failure: str) -> None:
        log.error("Game %s made the judge fail, and is halted:\n%s", name, failure)
        self.notify_safely(lambda: self.host.halt(name, now))
