"""Recording what became of the mails that were sent."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from judge.desk.base import DeskBase
from judge.store import outbox
from judge.store.database import transaction
from judge.store.outbox import Outcome

_AT_ONCE = timedelta(minutes=1)  # a mail that left so soon cannot have moved a deadline


class MailOut(DeskBase):
    def settle(self, outcomes: Sequence[Outcome]) -> None:
        with transaction(self.db):
            for outcome in outcomes:
                if outcome.error is None:
                    outbox.mark_sent(self.db, outcome.row, outcome.time)
                else:
                    outbox.mark_failed(self.db, outcome)
                    if outcome.next_try is None or outcome.for_master:
                        self.attempt(partial(self.host.undeliverable, outcome.row, outcome.error, outcome.time))
            for name in outbox.games_told_late(self.db, [outcome.row for outcome in outcomes], _AT_ONCE):
                self.attempt(partial(self.host.allow_for_mail, name, max(outcome.time for outcome in outcomes)))
