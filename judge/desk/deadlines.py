"""Doing what the clock has made due, each game in a transaction of its own."""

import logging
from datetime import datetime

from judge.desk.base import DeskBase
from judge.failures import describe
from judge.store.database import transaction

log = logging.getLogger(__name__)

_MOST_ROUNDS = 10


class Deadlines(DeskBase):
    def next_due(self) -> datetime | None:
        return self.host.next_due()

    def due(self, read_until: datetime) -> list[str]:
        return self.host.due(read_until)

    def run_due(self, now: datetime, read_until: datetime | None = None) -> None:
        """Do what was due by `read_until`, the moment up to which all mail has been taken."""
        for _ in range(_MOST_ROUNDS):  # the host does one thing at a time, such as a late notice before a reminder
            for name in self.due(read_until or now):
                self.run_game(name, now, read_until or now)

    def run_game(self, name: str, now: datetime, read_until: datetime) -> None:
        with transaction(self.db):
            try:
                with self.db.atomic():
                    self.host.run(name, now, read_until)
            except Exception as error:
                self.reraise_if_not_ours(error)
                log.error("Game %s made the judge fail, and is halted:\n%s", name, describe(error))
                self.attempt(lambda: self.host.halt(name, now))
            else:
                log.info("Game %s: did what was due.", name)
