"""The `judge` command as an operator runs it, in processes of its own."""

import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cached_property

from judge.config import load_config
from judge.daemon.db_thread import real_time
from judge.desk import Desk, SendAttempt
from judge.host.seats.passwords import Passwords
from judge.host.storage import load_game
from judge.host.transfer import show
from judge.store import outbox
from judge.store.database import open_database
from tests.support.postoffices import until, write_mail

GM = "gm@example.org"
_RUNNING = "is running on"


def player(power, game="demo"):
    return f"{power.lower()}.{game}@example.org"


def signon(power, game="demo"):
    return f"signon {power}@{game} Pw-{power.lower()[::-1]}"


class Judge:
    def __init__(self, folder, settings):
        folder.mkdir(exist_ok=True)
        self.settings, self.data, self.log_file = folder / "judge.toml", folder / "var", folder / "judge.log"
        self.settings.write_text(settings)
        self.process, self._earlier_runs = None, 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def command(self, name, *words):
        return [sys.executable, "-m", "judge", name, "--config", str(self.settings), *map(str, words)]

    def run(self, name, *words, stdin=b"", status=0, **options):
        done = subprocess.run(self.command(name, *words), input=stdin, capture_output=True, timeout=120, **options)
        assert done.returncode == status, done.stderr.decode()
        return done

    def show(self, game="demo"):
        return json.loads(self.run("show", game).stdout)

    def start(self):
        with self.log_file.open("ab") as log:
            self._earlier_runs = self.log.count(_RUNNING)
            self.process = subprocess.Popen(self.command("serve"), stderr=log)
        return self

    def wait_for_log(self, words, times=1):
        until(lambda: self.log.count(words) >= times, f"'{words}' in the log")

    def stop(self):
        self.wait_for_log(_RUNNING, self._earlier_runs + 1)  # until then it has no handler for the signal
        self.process.send_signal(signal.SIGTERM)
        assert self.process.wait(120) == 0, self.log

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @property
    def log(self):
        return self.log_file.read_text()

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.data / "judge.db", timeout=30)) as db:
            return db.execute(sql, values).fetchall()

    def wait_until_done(self, mails):
        """Until that many mails have been taken in all, and nothing is left to send."""
        query = "SELECT (SELECT count(*) FROM inbox), (SELECT count(*) FROM outbox WHERE next_try IS NOT NULL)"
        until(lambda: self.query(query) == [(mails, 0)], f"{mails} mail(s) to be taken and answered")

    def prepare(self, memory=8):
        return Preparation(self, memory)


class Preparation:
    """Sets games up at the desk, far quicker than by post, and forgets the mails. `memory` is for Argon2."""

    def __init__(self, judge, memory):
        self._judge, self._memory = judge, memory

    @cached_property
    def desk(self):
        config = load_config(self._judge.settings)
        desk = Desk(open_database(config.data), config)
        desk.db.execute("PRAGMA synchronous = OFF")
        desk.host.passwords = Passwords(memory=self._memory)
        return desk

    def __enter__(self):
        (self._taken_before,) = self.desk.db.execute("SELECT coalesce(max(id), 0) FROM inbox").fetchone()
        return self

    def __exit__(self, *_):
        self.desk.db.execute("DELETE FROM inbox WHERE id > ?", [self._taken_before])
        self.desk.db.conn.commit()
        self.desk.db.close()

    def send(self, sender, text):
        now = real_time()
        self.desk.receive(write_mail(sender, text), now)
        rows = self.desk.db.execute("SELECT id FROM outbox WHERE channel = ? AND next_try IS NOT NULL", [outbox.MAIL])
        self.desk.record_attempts([SendAttempt(row, now) for (row,) in rows.fetchall()])

    def game(self, name="demo", variant="standard", settings=""):
        """Create and fill a game, and return each power's units."""
        self.send(GM, f"create ?{name} Pw-retsam {variant}\n{settings}")
        for seat in load_game(self.desk.db, self.desk.host.editions, name).seats:
            self.send(player(min(seat), name), signon(min(seat), name))
        return self.show(name)["units"]

    def show(self, name="demo"):
        return show(load_game(self.desk.db, self.desk.host.editions, name))
