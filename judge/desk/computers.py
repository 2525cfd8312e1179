"""Handing out the strong players' tasks, and filing their answers. The thinking between holds no transaction."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from judge.desk.deadlines import Deadlines
from judge.failures import describe, is_machine_fault
from judge.host.computers import Task
from judge.store.database import transaction


class Computers(Deadlines):
    def computer_task(self, name: str, now: datetime) -> Task | None:
        try:
            return self.host.computer_task(name)
        except Exception as error:
            if is_machine_fault(error):
                raise
            with transaction(self.db):
                self._halt(name, now, describe(error))
            return None

    def file_answer(self, task: Task, answer: Sequence[Sequence[str]] | None, now: datetime) -> None:
        with transaction(self.db):
            self.check_clock(now)
            self._run_or_halt(task.game, now, partial(self.host.file_answer, task, answer, now))
