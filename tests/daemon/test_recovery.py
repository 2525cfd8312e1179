"""Bad mails, outages, restores and wrong clocks, each tick a run of its own as under cron."""

import asyncio
import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest

from judge.config import Config, Secret, Server
from judge.core.errors import JudgeError
from judge.daemon.db_thread import open_desk
from judge.daemon.run_once import RunOnce
from judge.desk import Desk, SendAttempt
from judge.host.seats.passwords import Passwords
from judge.host.storage import load_game
from judge.host.transfer import show
from judge.operator.backups import back_up, restore
from judge.operator.doctor import examine
from judge.store import inbox, mail_reading, outbox
from judge.store.database import open_database
from tests.support.faulty_imap import Stored, faulty_imap
from tests.support.postoffices import JUDGE, write_mail

POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
OPERATOR = "operator@example.org"


class Cron:
    def __init__(self, folder, server):
        imap = Server("127.0.0.1", server.port, "none", JUDGE, Secret("x"))
        self.config = Config(JUDGE, folder / "var", folder, outbox=folder, operator=OPERATOR, imap=imap)
        self.server, self.backup, self.letters = server, folder / "backup.db", []
        self.now = datetime(2030, 1, 7, 12, tzinfo=UTC)

    def post(self, name, text, *, folder="INBOX", **options):
        self.now += timedelta(minutes=1)
        raw = write_mail(f"{name}@example.org", text if name == "gm" else f"signon {name}@demo pw{name}\n{text}")
        self.server.folders[folder].append(stored := Stored(raw, self.now, **options))
        return stored

    def tick(self, **later):
        """Reads, runs deadlines and counts the outbox as sent. Returns the troubles."""
        self.now += timedelta(**later or {"minutes": 2})
        with open_desk(self.config, lambda: self.now) as db_thread:
            desk, work = db_thread.desk, RunOnce(db_thread)
            desk.db.execute("PRAGMA synchronous = OFF")
            desk.host.passwords = Passwords(memory=8)
            asyncio.run(work.tick())
            query = "SELECT id, recipient, letter FROM outbox WHERE next_try IS NOT NULL"
            for row, recipient, letter in desk.db.execute(query).fetchall():
                desk.write(outbox.mark_sent, row, self.now)
                self.letters.append((recipient, letter))
            self.game = desk.host.due(self.now + timedelta(days=999)) and show(
                load_game(desk.db, desk.host.editions, "demo")
            )
        return work.troubles

    def ask(self, query):
        with closing(open_database(self.config.data)) as db:
            return query(db)

    @property
    def orders(self):
        return {power: sorted(orders) for power, orders in self.game["orders"].items() if orders}

    @property
    def deadline(self):
        return datetime.fromisoformat(self.game["deadline"])


@pytest.fixture
def idle(tmp_path):
    with faulty_imap() as server:
        yield Cron(tmp_path, server)


@pytest.fixture
def cron(idle):
    idle.post("gm", "create ?demo gmpw standard")
    for power in POWERS:
        idle.post(power, "")
    assert idle.tick() == []
    return idle


def test_an_empty_mailbox_that_cannot_be_searched_counts_as_read(idle):
    assert idle.tick() == []
    assert idle.ask(mail_reading.health) == (idle.now, None, "")


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["silence", "no", "hang up", "no listing"])
def test_a_mail_that_cannot_be_fetched_is_set_aside_under_its_own_uid(cron, fault):
    cron.post("france", "A Par-Bur")
    cron.post("england", "F Lon-Nth", fault=fault)
    cron.post("italy", "A Ven-Tyr")
    for _ in range(2):
        assert "UID 20 in INBOX cannot be fetched" in cron.tick(minutes=10)[0]
    health = cron.ask(mail_reading.health)
    assert health.worked < health.failing_since == cron.now - timedelta(minutes=10) and "UID 20" in health.cause
    assert cron.tick(minutes=10) == cron.tick() == []
    assert list(cron.orders) == ["FRANCE", "ITALY"]
    (entry,) = cron.ask(inbox.set_aside)
    assert entry.detail.splitlines()[0].endswith("UID 20")
    assert [letter for to, letter in cron.letters if to == OPERATOR and "set aside" in letter]
    assert cron.ask(mail_reading.health) == (cron.now, None, "")


def test_a_mail_that_is_withheld_for_a_moment_keeps_its_place(cron):
    first = cron.post("france", "A Par-Bur", fault="no")
    cron.post("france", "A Par-Pic")
    assert all(cron.tick(seconds=20) for _ in range(4))
    first.fault = ""
    assert cron.tick() == []
    assert (cron.orders, cron.ask(inbox.set_aside)) == ({"FRANCE": ["A PAR - PIC"]}, [])


def test_no_mail_is_blamed_while_the_server_hands_over_none(cron):
    cron.post("france", "A Par-Bur")
    for stored in cron.server.folders["INBOX"]:
        stored.fault = "no"
    for _ in range(4):
        assert "No mail can be fetched" in cron.tick(hours=1)[0]
    cron.server.folders["INBOX"][-1].fault = ""
    cron.tick()
    assert cron.orders == {"FRANCE": ["A PAR - BUR"]}


def test_spam_and_inbox_are_taken_in_the_order_of_arrival(cron):
    cron.post("france", "A Par-Bur\nA Mar-Spa", folder="Bulk Mail")
    cron.post("france", "A Par-Pic\nF Bre-Eng")
    cron.post("france", "F Bre-MAO", folder="Bulk Mail")
    cron.tick()
    assert cron.orders == {"FRANCE": ["A MAR - SPA", "A PAR - PIC", "F BRE - MAO"]}


def test_a_spam_folder_that_cannot_be_opened_stops_nothing(cron):
    del cron.server.folders["Bulk Mail"]
    cron.post("france", "A Par-Bur")
    assert (cron.tick(), cron.orders) == ([], {"FRANCE": ["A PAR - BUR"]})


def play_into_autumn(cron):
    for power in POWERS:
        cron.post(power, "A Par-Bur\nA Mar H\nF Bre H" if power == "france" else "all hold")
    cron.tick()
    cron.tick(hours=13)
    cron.post("france", "A Bur-Bel\nA Mar-Spa")
    cron.tick()
    assert (cron.game["phase"], cron.orders) == ("F1901M", {"FRANCE": ["A BUR - BEL", "A MAR - SPA"]})


@pytest.mark.slow
@pytest.mark.parametrize("how", ["restore", "folder lost", "copied by hand"])
def test_a_restore_plays_mail_and_deadlines_as_they_happened(cron, how):
    back_up(cron.config.data, cron.backup, cron.now)
    play_into_autumn(cron)
    cron.now = cron.deadline
    cron.tick()  # autumn is played without six powers, and then winter is ordered
    cron.post("france", "build A Par")
    cron.tick()
    before = cron.game
    assert before["phase"] != "F1901M"
    if how == "folder lost":
        shutil.rmtree(cron.config.data)
    if how == "copied by hand":
        shutil.copy(cron.backup, cron.config.data / "judge.db")
    else:
        restore(cron.config.data, cron.backup, cron.now)
    assert cron.tick() == []
    assert [cron.game[key] for key in ("phase", "units", "orders")] == [
        before[key] for key in ("phase", "units", "orders")
    ]


def test_letters_that_leave_during_a_replay_move_none_of_its_deadlines(cron, monkeypatch):
    back_up(cron.config.data, cron.backup, cron.now)
    play_into_autumn(cron)
    cron.now = cron.deadline + timedelta(hours=1)
    cron.tick()
    before, receive_batch = cron.game, Desk.receive_batch

    def and_send(desk, place, arrivals, through, now, found):  # as the daemon does between batches
        place = receive_batch(desk, place, arrivals, through, now, found)
        rows = desk.db.execute("SELECT id FROM outbox WHERE next_try IS NOT NULL").fetchall()
        desk.record_attempts([SendAttempt(row, now) for (row,) in rows])
        return place

    monkeypatch.setattr(Desk, "receive_batch", and_send)
    restore(cron.config.data, cron.backup, cron.now)
    cron.tick()
    assert (cron.game["phase"], cron.game["units"]) == (before["phase"], before["units"])


def test_a_restore_plays_no_phase_that_nobody_was_told_of(cron):
    back_up(cron.config.data, cron.backup, cron.now)
    play_into_autumn(cron)
    cron.now += timedelta(days=60)
    cron.post("gm", "list")
    restore(cron.config.data, cron.backup, cron.now)
    cron.tick()
    assert (cron.game["phase"], cron.orders) == ("F1901M", {"FRANCE": ["A BUR - BEL", "A MAR - SPA"]})


def test_a_backlog_is_played_in_order_and_the_next_phase_gets_its_full_time(cron):
    for power in POWERS:
        cron.post(power, "all hold")
    cron.now += timedelta(hours=14)
    cron.post("france", "A Par-Bur")  # after the phase would have been played
    cron.tick(days=30)
    assert (cron.game["phase"], cron.orders) == ("F1901M", {})
    assert "A PAR" in cron.game["units"]["FRANCE"] and cron.deadline > cron.now + timedelta(days=1)


@pytest.mark.slow
def test_nobody_is_reminded_of_orders_that_wait_in_the_backlog(cron):
    cron.now = cron.deadline - timedelta(hours=1)
    cron.post("france", "A Par-Bur\nA Mar H\nF Bre H")
    cron.tick()
    reminded = {to.partition("@")[0] for to, letter in cron.letters if "Reminder" in letter}
    assert reminded == set(POWERS) - {"france"}


def test_mail_is_taken_again_once_a_wrong_clock_is_put_right(cron):
    true_time = cron.now
    cron.tick(days=365)
    cron.now = true_time
    cron.tick()
    cron.post("france", "A Par-Bur")
    cron.tick()
    assert cron.orders == {"FRANCE": ["A PAR - BUR"]}
    assert len([to for to, letter in cron.letters if to == OPERATOR and "clock has gone back" in letter]) == 1


def test_a_clock_that_is_behind_for_a_while_brings_no_deadline_on(cron):
    true_time, before = cron.now, cron.game
    cron.tick(days=-3000)
    cron.now = true_time
    cron.tick()
    assert cron.game == before


def test_a_first_start_with_the_clock_ahead_loses_no_mail(idle, monkeypatch):
    monkeypatch.setattr("judge.daemon.folder_reader.real_time", lambda: idle.now)
    idle.post("gm", "list")
    idle.tick(days=365)
    assert idle.letters == []
    idle.tick(days=-364.9)
    assert [to for to, _ in idle.letters] == [OPERATOR, "gm@example.org"]


@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_an_emptied_database_is_noticed_and_overwrites_no_backup(cron, damage):
    data = cron.config.data
    back_up(data, cron.backup, cron.now)
    damage(data / "judge.db")
    for work in (cron.tick, lambda: back_up(data, cron.backup, cron.now)):
        with pytest.raises(JudgeError, match="judge restore"):
            work()
    assert any("judge restore" in str(finding) for finding in islice(examine(cron.config), 3))
    (data / "last-run").unlink()
    open_database(data).close()
    with pytest.raises(JudgeError, match="holds 1 game and the database only 0"):
        back_up(data, cron.backup, cron.now)
    assert restore(data, cron.backup, cron.now).games == 1
    assert (cron.tick(), cron.game["phase"]) == ([], "S1901M")
