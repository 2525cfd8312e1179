import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime

import pytest

from judge import locks
from judge.cli import main
from judge.config import load_config
from judge.mail.model import Letter
from judge.operator.setup import providers
from judge.store import inbox, outbox
from judge.store.database import open_database, transaction
from tests.support.forums import DISCORD, KEY, TOPIC, forum_server
from tests.support.judge_process import GM, Judge
from tests.support.postoffices import Embedded

OFFLINE = 'address = "judge@example.org"\noutbox = "outbox"\n'


@pytest.fixture
def judge(tmp_path):
    return Judge(tmp_path / "home", OFFLINE)


@pytest.fixture
def run(judge, capsys):
    def run(command, *words, status=0):
        """What it printed: on standard error, if it is meant to fail."""
        assert main([command, "--config", str(judge.settings), *map(str, words)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def create(judge, *names):
    with judge.prepare() as desk:
        for name in names:
            desk.send(GM, f"create ?{name} paperclip standard")


def games(path):
    with closing(sqlite3.connect(path)) as db:
        return [name for (name,) in db.execute("SELECT name FROM games ORDER BY name")]


@pytest.mark.parametrize("options", [[], *(["--provider", name] for name in providers())])
def test_init_writes_private_settings_that_load(tmp_path, options):
    assert main(["init", str(tmp_path / "new"), "--address", "ref@example.net", *options]) == 0
    file = tmp_path / "new" / "judge.toml"
    assert (load_config(file).address, file.stat().st_mode & 0o777) == ("ref@example.net", 0o600)


def test_init_never_overwrites(judge, capsys):
    assert main(["init", str(judge.settings.parent)]) == 1
    assert "already there" in capsys.readouterr().err
    assert judge.settings.read_text() == OFFLINE


def test_doctor_passes_a_new_judge_and_makes_nothing(judge, run):
    assert "is written to" in run("doctor")
    assert list(judge.settings.parent.iterdir()) == [judge.settings]


def test_doctor_logs_in_and_names_each_server_that_fails(judge, run):
    with Embedded() as office:
        judge.settings.write_text(office.settings())
        report = run("doctor")
        assert report.count("Logged in as judge@example.org") == 2
        assert "chmod 600" in report
        judge.settings.write_text(office.settings(login='password = "hush"'))
        faults = run("doctor", status=1)
        assert ("2 faults" in faults, "IMAP" in faults, "SMTP" in faults, "hush" in faults) == (True, True, True, False)
        office.stop_smtp()
        judge.settings.write_text(office.settings())
        assert "1 fault to fix:\n  SMTP" in run("doctor", status=1)


def test_doctor_tries_forums_without_posting(judge, run):
    with forum_server() as service:
        club = f'[forums.club]\nkind = "discourse"\nurl = "{service.url}"\nkey = "{KEY}"\ntopic = {TOPIC}\n'
        judge.settings.write_text(f'{OFFLINE}{club}[forums.chat]\nkind = "discord"\nurl = "{service.url}{DISCORD}"')
        report = run("doctor")
        assert ("'Game alpha'" in report, "'Judge'" in report, KEY in report) == (True, True, False)
        judge.settings.write_text(OFFLINE + club.replace(KEY, "wrong"))
        assert "forum club: The forum answered HTTP 403" in run("doctor", status=1)
        assert {method for method, _ in service.requests} == {"GET"}


def test_doctor_finds_a_broken_board_and_a_damaged_database(judge, run):
    (judge.settings.parent / "boards").mkdir()
    (judge.settings.parent / "boards" / "mine.json").write_text("{")
    judge.data.mkdir()
    (judge.data / "judge.db").write_text("not a database " * 100)
    faults = run("doctor", status=1)
    assert "mine.json" in faults
    assert "judge restore" in faults


def test_status_before_the_first_run_makes_no_database(judge, run):
    assert "has not run yet" in run("status")
    assert not judge.data.exists()


def test_status_shows_games_queue_and_mails_set_aside(judge, run):
    with judge.prepare() as desk:
        desk.game("alpha")
    now = datetime.now(UTC)
    with closing(open_database(judge.data)) as db, transaction(db):
        for number, (error, next_try) in enumerate([("451 try \x1b[2Jlater", now), ("550 no such user", None)]):
            outbox.queue(db, Letter("a@example.net", "s", "t", f"<{number}@example.org>"), now)
            (row,) = db.execute("SELECT max(id) FROM outbox").fetchone()
            outbox.mark_failed(db, outbox.SendAttempt(row, now, error, next_try))
        inbox.record(db, inbox.Entry("f", "b@example.net", now, inbox.Fate.SET_ASIDE, "UID 7\n<id>\nKeyError: 'x'\n"))
    rows = [" ".join(line.split()) for line in run("status").splitlines()]
    assert "is not running" in rows[0]
    assert any(row.startswith("alpha standard running S1901M 20") and "France" in row for row in rows)
    assert any(row.startswith("mail 1 ") and row.endswith("451 try [2Jlater") for row in rows)
    assert any(row.endswith("a@example.net 550 no such user") for row in rows)
    assert rows[-1].endswith("b@example.net UID 7 KeyError: 'x'")
    with locks.serving(judge.data):
        assert "is running" in run("status")


def test_backup_of_a_database_in_use_is_one_private_and_consistent_file(judge, run, tmp_path):
    create(judge, "alpha")
    folder, done, begun = tmp_path / "backups", threading.Event(), threading.Event()
    folder.mkdir()

    def write_pairs():
        with closing(open_database(judge.data)) as db:
            while not done.is_set():
                with transaction(db):
                    db.conn.executemany("INSERT INTO guesses VALUES ('alpha', ?, 0)", ["a", "b"])
                begun.set()

    writer = threading.Thread(target=write_pairs)
    writer.start()
    try:
        assert begun.wait(30)
        assert "with 1 game" in run("backup", folder)
    finally:
        done.set()
        writer.join()
    (backup,) = folder.iterdir()
    with closing(sqlite3.connect(backup)) as db:
        (rows,) = db.execute("SELECT count(*) FROM guesses").fetchone()
    assert (rows > 0, rows % 2, backup.stat().st_mode & 0o777) == (True, 0, 0o600)


def test_backup_overwrites_only_a_backup(judge, run, tmp_path):
    assert "no database" in run("backup", tmp_path / "b.db", status=1)
    create(judge, "alpha")
    run("backup", tmp_path / "b.db")
    create(judge, "beta")
    run("backup", tmp_path / "b.db")
    assert games(tmp_path / "b.db") == ["alpha", "beta"]
    assert "own files" in run("backup", judge.data / "judge.db", status=1)
    assert "not an earlier backup" in run("backup", judge.settings, status=1)


def test_restore_keeps_the_old_database_with_its_unmerged_log(judge, run, tmp_path):
    create(judge, "alpha")
    run("backup", tmp_path / "b.db")
    with closing(open_database(judge.data)):  # while it is open, the log is not merged
        create(judge, "beta")
        as_if_killed = {file: file.read_bytes() for file in judge.data.glob("judge.db*")}
    for file, data in as_if_killed.items():
        file.write_bytes(data)
    assert "Restored 1 game" in run("restore", tmp_path / "b.db")
    (kept,) = judge.data.glob("replaced-*.db")
    assert (games(judge.data / "judge.db"), games(kept)) == (["alpha"], ["alpha", "beta"])
    create(judge, "gamma")
    assert games(judge.data / "judge.db") == ["alpha", "gamma"]


def test_restore_replaces_a_ruined_database(judge, run, tmp_path):
    create(judge, "alpha")
    run("backup", tmp_path / "b.db")
    (judge.data / "judge.db").write_text("ruined " * 1000)
    run("restore", tmp_path / "b.db")
    assert games(judge.data / "judge.db") == ["alpha"]


def test_restore_refuses_and_changes_nothing(judge, run, tmp_path):
    create(judge, "alpha")
    good, other = tmp_path / "b.db", tmp_path / "other.db"
    run("backup", good)
    create(judge, "beta")
    with locks.in_use(judge.data):
        assert "Stop it first" in run("restore", good, status=1)
    assert "not a judge's database" in run("restore", judge.settings, status=1)
    other.write_bytes(good.read_bytes()[:20_000])
    assert "malformed" in run("restore", other, status=1)
    for version, message in ((999, "newer judge"), (0, "not a judge's database")):
        other.write_bytes(good.read_bytes())
        with closing(sqlite3.connect(other)) as db:
            db.execute(f"PRAGMA user_version = {version}")
        assert message in run("restore", other, status=1)
    assert games(judge.data / "judge.db") == ["alpha", "beta"]
    assert [*judge.data.glob("replaced*"), *judge.data.glob(".judge*")] == []
