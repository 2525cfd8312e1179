"""Recording what became of the mails that were sent."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from judge.desk.base import DeskBase
from judge.store import outbox
from judge.store.database import transaction
from judge.store.outbox import SendAttempt

_AT_ONCE = timedelta(minutes=1)  # a mail that left so soon cannot have moved a deadline


class MailOut(DeskBase):
    def record_attempts(self, attempts: Sequence[SendAttempt]) -> None:
        with transaction(self.db):
            for attempt in attempts:
                if attempt.error is None:
                    outbox.mark_sent(self.db, attempt.row, attempt.time)
                else:
                    outbox.mark_failed(self.db, attempt)
                    if attempt.next_try is None or attempt.for_master:
                        self.notify_safely(partial(self.host.undeliverable, attempt.row, attempt.error, attempt.time))
            for name in outbox.games_told_late(self.db, [attempt.row for attempt in attempts], _AT_ONCE):
                self.notify_safely(partial(self.host.allow_for_mail, name, max(attempt.time for attempt in attempts)))
