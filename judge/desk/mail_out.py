"""Recording what became of the mails that were sent."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from judge.desk.base import DeskBase
from judge.store import outbox
from judge.store.database import transaction


class Outcome(NamedTuple):
    """Of one attempt to send an outbox row."""

    row: int
    message_id: str
    time: datetime
    error: str | None = None  # None: it has left
    next_try: datetime | None = None  # None, with an error: given up


class MailOut(DeskBase):
    def settle(self, outcomes: Sequence[Outcome]) -> None:
        with transaction(self.db):
            for outcome in outcomes:
                if outcome.error is None:
                    outbox.mark_sent(self.db, outcome.row, outcome.time)
                else:
                    self._settle_failure(outcome, outcome.error)

    def _settle_failure(self, outcome: Outcome, error: str) -> None:
        outbox.mark_failed(self.db, outcome.row, error, outcome.next_try)
        if outcome.next_try is None:
            self.attempt(lambda: self.host.undeliverable(outcome.message_id, error, outcome.time))
