"""What every part of the desk works with: the database, the host, and the handling of failures."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Concatenate, ParamSpec, TypeVar

from sqlite_utils import Database

from judge import games
from judge.config import Config
from judge.core.catalogue import Catalogue
from judge.core.words import wrap
from judge.failures import describe, is_machine_fault
from judge.host.host import Host
from judge.store import clock
from judge.store.database import savepoint, transaction

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

FIRST_START_REACH = timedelta(days=1)  # older mail is not the judge's business


class DeskBase:
    def __init__(self, db: Database, config: Config, catalogue: Catalogue | None = None) -> None:
        self.db = db
        self.config = config
        self.host = Host(db, catalogue or games.catalogue(config.boards), config.policy, config.mails_per_hour)

    def write(self, change: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with transaction(self.db):
            return change(self.db, *args, **kwargs)

    def reraise_if_not_ours(self, error: Exception) -> None:
        if is_machine_fault(error) or not self.db.conn.in_transaction:
            raise error

    def notify_safely(self, notice: Callable[[], object]) -> bool:
        """A notice of trouble must not become trouble that blocks the queue."""
        try:
            with savepoint(self.db):
                notice()
        except Exception as error:
            self.reraise_if_not_ours(error)
            log.error("A notice could not be written:\n%s", describe(error, None))
            return False
        return True

    def check_clock(self, now: datetime) -> None:
        """Inside a transaction, recover from a clock that has been ahead."""
        if latest := clock.note_time(self.db, now):
            clock.forget_the_future(self.db, now, FIRST_START_REACH)
            text = (
                f"The clock has gone back from {latest:%Y-%m-%d %H:%M %Z} to {now:%Y-%m-%d %H:%M %Z}. If it is right "
                "now, see in `judge status` which games it has moved on. Their masters can send ROLLBACK and SET "
                "DEADLINE, or you can restore a backup from before the clock went wrong."
            )
            log.warning(text)
            self.notify_safely(lambda: self.host.tell_operator("The clock has gone back", wrap(text), now))

    def tell_operator(self, subject: str, text: str, now: datetime) -> None:
        with transaction(self.db):
            self.host.tell_operator(subject, wrap(text), now)
