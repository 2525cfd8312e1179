"""What one mail and one sender may cause. Time runs out here by work that never ends, so nothing is timed."""

import gzip
import json
import time
from dataclasses import replace
from email import message_from_bytes, policy

import pytest

from judge.cli import main
from judge.core import cpu
from judge.host.commands import COMMANDS, asking
from judge.host.requests import attempts, budget
from judge.mail.outgoing import compose
from judge.store.database import savepoint
from judge.store.spending import Cost
from tests.support.office import GM, JUDGE
from tests.support.table import Table, address

STRANGER = "stranger@example.net"


def for_ever(*_):
    while True:
        try:
            sum(range(1000))
        except Exception:
            continue


@pytest.fixture
def slow_summary(monkeypatch, table):
    monkeypatch.setitem(COMMANDS, "summary", replace(COMMANDS["summary"], run=for_ever))
    monkeypatch.setattr(budget, "FOR_ORDERS", budget.SECONDS - 0.2)


@pytest.mark.slow
def test_waiting_uses_no_time_and_excused_work_none_of_the_limit():
    def load():
        end = time.thread_time() + 0.2
        while time.thread_time() < end:
            pass

    assert cpu.within(0.1, lambda: (time.sleep(0.2), cpu.excused(load)(), time.sleep(0.05), "done")[-1]) == "done"
    with pytest.raises(cpu.OutOfTime):
        cpu.within(0.05, for_ever)
    assert cpu.left() == float("inf")


def test_a_command_that_never_ends_costs_no_order(table, slow_summary):
    reply = table.send("France", "A Par-Bur\nsummary\npress to England\nF Bre-Eng\nendpress\nA Mar-Spa")
    assert reply.says("used up its share of the judge's time")
    assert table.orders("France") == ["A MAR - SPA", "A PAR - BUR"]
    assert table.send("France", "press to England: hello").accepted


def test_a_mail_that_never_ends_is_undone_and_answered(table, monkeypatch):
    monkeypatch.setattr(attempts, "take_other", for_ever)
    monkeypatch.setattr(budget, "SECONDS", 0.3)
    monkeypatch.setattr(budget, "FOR_ORDERS", 0)
    assert table.send("France", "broadcast\nHello\nendpress\nsome talk").says("nothing in it was done")
    assert not table.last("England").says("Hello")


def test_a_flood_of_broadcasts_stops_and_the_orders_are_filed(office, table):
    before = len(office.sent)
    reply = table.send("France", "broadcast\nF Bre-Eng\nendpress\n" * 60 + "A Par-Bur")
    assert 250 < len(office.sent) - before < 300
    assert reply.says("One mail may make the judge send 280 others")
    assert table.orders("France") == ["A PAR - BUR"]


@pytest.mark.parametrize(
    "lines", ["become F\nA Par H\nbecome I\nA Ven H\n", "extend 1 hour\n", "set quiet\npause\nresume\n"]
)
def test_every_way_of_sending_is_counted(office, table, monkeypatch, lines):
    monkeypatch.setattr(budget, "MAILS", 30)
    before = len(office.sent)
    assert table.master(lines * 20).says("send 30 others")
    assert len(office.sent) - before <= 31


def test_one_notice_one_broadcast_and_one_phase_always_go_out(table, monkeypatch):
    monkeypatch.setattr(budget, "MAILS", 3)
    table.master("extend 1 hour\nbroadcast\nOne\nendpress\nbroadcast\nTwo\nendpress\nprocess\nprocess F1901M")
    subjects = [mail.subject for mail in table.mails("England")[-3:]]
    assert all(word in subject for word, subject in zip(["Deadline", "Broadcast", "S1901M"], subjects, strict=True))
    assert table.phase == "F1901M"


@pytest.mark.parametrize("filler", ["lorem ipsum ", "é漢="])
def test_a_reply_stays_under_a_megabyte(office, filler):
    table = Table(office)
    for _ in range(3):
        assert table.master("broadcast\n" + f"{filler * 80}\n" * 100).accepted
    reply = office.send(STRANGER, "history demo lines 20000\n" * 5)
    assert reply.says("the reply would pass its limit")
    assert len(compose(reply.letter, JUDGE, office.now)) < 600_000


def test_a_long_record_comes_compressed_and_verifies(office, tmp_path, monkeypatch):
    monkeypatch.setattr(asking, "_LONGEST_PLAIN_RECORD", 100)
    table = Table(office, variant="invasion-usa").start()
    raw = compose(table.master("process\nterminate\nrecord").letter, JUDGE, office.now)
    *_, file = message_from_bytes(raw, policy=policy.default).iter_attachments()
    assert file.get_filename() == "demo-record.json.gz"
    assert json.loads(gzip.decompress(file.get_content()))
    (tmp_path / file.get_filename()).write_bytes(file.get_content())
    assert main(["verify", str(tmp_path / file.get_filename())]) == 0


def test_a_days_limit_stops_press_until_tomorrow_but_no_order_and_no_phase(office, table, monkeypatch):
    monkeypatch.setattr(budget, "A_DAY", Cost(300, 30, 10**9))
    for _ in range(5):
        reply = table.send("France", "broadcast\nHello\nendpress\nA Par-Bur")
        table.master("broadcast\nHello")
    assert reply.says("may cause 30 mails in a day")
    assert table.send("France", "A Par-Pic\nset wait").accepted
    assert table.master("process").accepted
    assert "A PIC" in table.show()["units"]["FRANCE"]
    office.wait(hours=24)
    assert table.send("France", "broadcast\nHello").accepted


def test_a_forger_cannot_use_up_a_seats_day(office, table, monkeypatch):
    monkeypatch.setattr(budget, "A_DAY", Cost(300, 30, 10**9))
    for _ in range(6):
        reply = office.send(address("France"), "observe demo forged\nbroadcast\nHello")
    assert reply.says("in a day")
    assert table.send("France", "broadcast\nIt is I").accepted


def test_twenty_strangers_a_day_in_all_games_together(office, table):
    def mailed():
        return {mail.to for mail in office.sent if mail.to.endswith("@elsewhere.example")}

    other = Table(office, "other")
    assert table.master("".join(f"replace Italy a{n}@elsewhere.example\n" for n in range(15))).accepted
    reply = other.master("".join(f"replace Italy b{n}@elsewhere.example\n" for n in range(15)))
    assert reply.says("at most 20 addresses a day")
    assert table.master(f"set address {GM}, c@elsewhere.example").says("at most 20 addresses a day")
    assert len(mailed()) == 20
    office.send("friend@example.net", "help")
    assert other.master("replace France friend@example.net").accepted
    office.wait(hours=25)
    assert other.master("replace Italy d@elsewhere.example").accepted


def test_a_stranger_gets_the_games_mail_and_none_of_its_sponsors_words_until_it_writes(office, table):
    new = "new@elsewhere.example"
    table.master(f"replace Italy {new}")
    for words in "broadcast\nADVERT", "press to Italy: ADVERT", "set comment ADVERT":
        assert table.master(words).says("Your own words were not passed on to 1 recipient")
    table.send("France", "press to Italy: Welcome")
    table.master("process")
    assert not any(mail.says("ADVERT") for mail in office.mails(new))
    assert office.last(new, "Press").says("Welcome")
    office.reply(office.last(new, "Results"), "A Ven H")
    table.master("broadcast\nADVERT")
    assert office.last(new).says("ADVERT")


def test_nor_by_a_copy_of_a_reply(office, table):
    office.send(STRANGER, "create ?mine pw\nset address victim@elsewhere.example")
    office.send(STRANGER, "signon Mmine pw\nbroadcast\nADVERT")
    assert not any(mail.says("ADVERT") for mail in office.mails("victim@elsewhere.example"))


def test_list_loads_only_the_games_that_it_names(office, monkeypatch):
    for name in "abcde":
        Table(office, name, settings="set list" + "\nset key sesame" * (name == "a") + "\nterminate" * (name == "b"))
    monkeypatch.setattr(asking, "MOST_GAMES_LISTED", 2)
    queries = []
    office.db.conn.set_trace_callback(queries.append)
    reply = office.send(STRANGER, "list")
    assert reply.says("lists 4 games. These are the first 2")
    assert reply.says("is private: joining needs a key. 'c'")
    assert reply.text.count("is forming") == 1
    assert sum("record, state" in query for query in queries) == 2


@pytest.mark.slow
def test_a_master_can_order_for_seventeen_seats_in_one_mail(office):
    table = Table(office, variant="invasions").start()
    reply = table.master("".join(f"become {power}\nall hold\n" for power in table.powers))
    assert reply.accepted
    assert not office.game("demo").missing()
    assert sum("Orders Entered" in mail.subject for mail in table.mails(table.powers[0])) == 1


def test_the_edits_of_a_master_who_plays_are_counted_too(office, monkeypatch):
    table = Table(office).start(without=["FRANCE"])
    office.send(GM, "signon Fdemo pw")
    monkeypatch.setattr(budget, "MAILS", 30)
    before = len(office.sent)
    reply = table.master("edit move A Par - Pic\nbecome master\nedit move A Pic - Par\nbecome master\n" * 10)
    assert reply.says("send 30 others")
    assert len(office.sent) - before <= 31


def test_a_mail_that_is_stopped_halfway_into_a_savepoint_is_undone_whole_and_spoils_no_other(monkeypatch, table):
    left_open = []

    def stopped(request, name):
        left_open.append(savepoint(request.db))
        left_open[0].__enter__()
        raise cpu._Stop

    monkeypatch.setitem(COMMANDS, "summary", replace(COMMANDS["summary"], run=stopped))
    monkeypatch.setattr(budget.Budget, "_in_time", lambda self, work, used_up: work())  # the mail's own limit is hit
    assert table.send("France", "press to Italy\nHello\nendpress\nsummary").says("nothing in it was done")
    assert not table.last("Italy").says("Hello")
    monkeypatch.setitem(COMMANDS, "version", replace(COMMANDS["version"], run=lambda request: left_open.clear()))
    table.send("France", "press to Italy\nAgain\nendpress\nversion\nA Par-Bur")
    assert table.last("Italy").says("Again") and table.orders("France") == ["A PAR - BUR"]
