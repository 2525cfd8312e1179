"""An upgrade from release 1.0.0 while a phase's opening mails have only half left."""

import gzip
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from judge.store import outbox
from tests.support.office import Office
from tests.support.outgoing import outgoing

RELEASE = Path(__file__).parents[1] / "releases" / "1.0.0.db.gz"
GAME = "invasions9"
LETTER = {"subject": "Old", "text": "é\ud800", "answers": False, "references": [], "picture": None, "attachments": []}


@pytest.mark.slow
def test_waiting_results_hold_their_phase_and_then_leave_once(tmp_path):
    (tmp_path / "judge.db").write_bytes(gzip.decompress(RELEASE.read_bytes()))
    with closing(sqlite3.connect(tmp_path / "judge.db")) as db, db:
        waiting = db.execute(
            """UPDATE outbox SET sent = NULL, next_try = queued, attempts = 40, error = '451 Later', letter = ?
            WHERE batch = (SELECT max(batch) FROM outbox WHERE game = ?) AND id % 2 RETURNING recipient""",
            [json.dumps(LETTER), GAME],
        ).fetchall()
    office = Office(tmp_path)
    with closing(office.db), outgoing(office) as out:
        phase = office.show(GAME)["phase"]
        office.now = datetime(2027, 3, 1, tzinfo=UTC)  # over a week past its grace
        office.desk.write(outbox.prune, office.now)
        out.post.refusals["MAIL", "*"] = "550 Suspended"
        out.tick()
        assert office.game(GAME).times.held
        out.post.refusals.clear()
        out.tick(minutes=1)
        out.tick(minutes=1)
        assert len(waiting) > 2 and all(len(out.mails(to, "Old")) == 1 for (to,) in waiting)
        assert office.show(GAME)["phase"] == phase
        assert office.deadline(GAME) > office.now + timedelta(days=1)
