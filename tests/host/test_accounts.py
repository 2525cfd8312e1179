"""Playing from a forum account, by message in and message out."""

import re
from datetime import timedelta

import pytest

from judge.config import Forum
from judge.core.errors import JudgeError
from judge.forums import chat
from judge.host import transfer
from judge.host.commands import COMMANDS
from judge.host.commands.parse import parse
from judge.host.commands.table import Who
from judge.mail.model import PrivateMessage
from judge.store import forum_reading
from tests.support.office import GM, Office
from tests.support.table import Table, address, password

ANN, BOB = "club:ann", "lounge:bob"
FORUMS = {"club": Forum("discourse", messages=True), "lounge": Forum("discord", messages=True)}
EXAMPLES = [pytest.param(each, example, id=example) for each in COMMANDS.values() for example in each.examples]


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "var", forums=FORUMS)
    yield office
    office.db.close()


@pytest.fixture
def table(office):
    """France is on one forum and Russia on another."""
    table = Table(office, settings="set gunboat")
    assert office.send(ANN, "join france@demo").accepted
    assert office.send(BOB, "signon Rdemo").accepted
    return table.start(without=["FRANCE", "RUSSIA"])


def test_an_account_orders_with_no_sign_on_and_has_no_password(office, table):
    assert office.send(ANN, "A Par - Bur").says("Signed on as France")
    assert table.orders("France") == ["A PAR - BUR"]
    assert office.game("demo").player_of("FRANCE").password == ""
    assert not any("password" in mail.text for mail in office.mails(ANN))


@pytest.mark.slow
@pytest.mark.parametrize("line", ["signon demo", "SIGN ON Fdemo.", "signon F demo", "signon france@demo oldhabit"])
def test_ways_to_sign_on(office, table, line):
    assert office.send(ANN, f"{line}\nA Par - Bur").accepted
    assert table.orders("France") == ["A PAR - BUR"]


def test_no_password_counts_on_a_forum_and_no_mail_passes_for_an_account(office, table):
    assert not office.send("club:eve", f"signon Idemo {password('ITALY')}\nA Ven - Tri").accepted
    assert not office.send("lounge:ann", "signon Fdemo\nA Par - Bur").accepted
    assert not office.send("eve@example.net", "signon Fdemo no-password\nA Par - Bur").accepted
    office.desk.receive(b"From: club:ann\nMessage-ID: <1@x>\n\nsignon demo\nA Par - Bur\n", office.now)
    assert table.orders("Italy") == table.orders("France") == []


def test_whoever_takes_over_a_name_does_not_get_its_seat(office, table):
    office.desk.receive_message(
        "club", PrivateMessage("a", "another", "Ann", "9", office.now, "A Par - Bur"), office.now
    )
    assert table.orders("France") == []
    office.desk.receive_message(
        "club", PrivateMessage("b", "ann", "Renamed", "9", office.now, "A Par - Pic"), office.now
    )
    assert table.orders("France") == ["A PAR - PIC"]


@pytest.mark.slow
def test_in_two_games_the_judge_asks_unless_the_message_says_which(office, table):
    start, other = office.last(ANN), Table(office, "other")
    assert office.send(ANN, "join france@other").accepted
    other.start(without=["FRANCE"])
    assert office.send(ANN, "A Par - Bur").says("SIGNON demo or SIGNON other")
    assert table.orders("France") == other.orders("France") == []
    office.reply(start, "A Par - Pic")
    office.send(ANN, "signon other\nA Par - Gas")
    assert (table.orders("France"), other.orders("France")) == (["A PAR - PIC"], ["A PAR - GAS"])


def test_a_master_runs_a_private_game_from_a_forum(office):
    assert office.send(BOB, "create ?rome standard\nset key sesame").accepted
    assert not office.send(ANN, "join rome").accepted
    assert office.send(ANN, "join rome sesame").accepted
    assert office.send(BOB, "set no nmr").accepted
    assert not office.send(ANN, "set nmr").accepted
    assert not office.game("rome").settings.nmr


def test_press_crosses_between_channels(office, table):
    office.send(ANN, "press to RG\nBelgium is mine")
    table.send("Germany", "press to F\nNever")
    assert office.last(BOB).says("Belgium is mine")
    assert table.last("Germany", "Press").says("Belgium is mine")
    assert office.last(ANN).says("Never")


def test_orders_are_not_carried_into_a_phase_that_the_account_has_not_been_told_of(office, table):
    written = office.now
    office.wait(minutes=1)
    table.master("process")
    assert office.send(ANN, "A Par - Bur", arrived=written).says("never carried")
    office.sending = False
    table.master("process")
    office.db.execute("UPDATE outbox SET next_try = NULL, sent = queued WHERE channel = 'mail'")
    office.db.conn.commit()
    office.wait(minutes=1)
    assert office.send(ANN, "A Par - Bur").says("never carried")
    assert table.orders("France") == []


@pytest.mark.slow
def test_a_game_waits_for_its_forums_and_no_other_game_does(office, table):
    by_mail, deadline = Table(office, "other").start(), office.deadline("demo")
    office.desk.write(forum_reading.set_forums, FORUMS, office.now)
    office.wait(seconds=(deadline - office.now).total_seconds() + 3600)
    office.desk.write(forum_reading.note_read, "lounge", office.now)
    office.wait(minutes=1)
    assert (table.phase, by_mail.phase) == ("S1901M", "F1901M")
    assert office.send(ANN, "A Par - Bur", arrived=deadline - timedelta(seconds=1)).accepted
    assert office.send(ANN, "A Mar - Spa", arrived=deadline + timedelta(seconds=1)).says("Too late")
    office.desk.write(forum_reading.note_read, "club", office.now)
    office.wait(minutes=1)
    assert {"A BUR", "A MAR"} <= set(table.show()["units"]["FRANCE"])


def test_a_player_moves_to_a_forum_and_back(office, table):
    assert table.send("Italy", "set address club:caesar").accepted
    assert office.send("club:caesar", "set address back@example.net").says("never heard from back@example.net")
    office.send("back@example.net", "help")
    assert office.send("club:caesar", "A Ven - Tri\nset address back@example.net").accepted
    assert office.reply(office.last("back@example.net", "Your Address"), "A Rom - Ven").accepted
    office.send("club:caesar", "F Nap - Ion")
    assert table.orders("Italy") == ["A ROM - VEN", "A VEN - TRI"]
    assert table.send("Turkey", "set address nowhere:ann").says("club and lounge")


def test_in_a_chat_the_word_that_settles_a_reply_to_press_needs_no_reply_button(office, table):
    table.send("Germany", "press to France: Shall we talk?")
    assert office.reply(office.last(ANN, "Press"), "Paris to Burgundy?").says("Was this press, or orders?")
    office.send(ANN, "send")
    assert table.last("Germany").says("Paris to Burgundy?") and table.orders("France") == []


def test_a_forum_name_claims_its_seat_once_the_master_agrees(office, table):
    table.master("seat Austria Franz_J\nFranz_J:\nA Vie - Gal")
    deadline = office.deadline("demo")
    answers = {office.send(account, "claim demo").text for account in ("club:eve", "club:franz_j")}
    office.send("club:franz_j", "A Bud - Ser")
    assert (len(answers), table.orders("Austria")) == (1, ["A VIE - GAL"])
    asked = office.last(GM, "Claimed")
    assert office.reply(asked, " ".join(asked.text.split()).partition("line: ")[2].partition(" This")[0]).accepted
    office.send("club:franz_j", "A Bud - Ser")
    assert (table.orders("Austria"), office.deadline("demo")) == (["A BUD - SER", "A VIE - GAL"], deadline)


@pytest.mark.slow
@pytest.mark.parametrize(("command", "example"), [each for each in EXAMPLES if each.values[0].who is not Who.ANYONE])
def test_who_may_not_use_a_command_may_not_on_any_forum(office, table, command, example):
    line = next(line for line in example.splitlines() if parse(line)[0].name == command.name)
    senders = [f"{forum}:stranger" for forum in FORUMS]
    for forum in FORUMS if command.who is not Who.MEMBER else ():
        office.send(f"{forum}:watcher", "observe demo")
        senders.append(f"{forum}:watcher")
    for player in (ANN, BOB) if command.who is Who.MASTER else ():
        office.send(player, "A Par - Mos")  # since a refused command also leaves its seat awaited
        senders.append(player)
    before, mailed = office.db.execute("SELECT record, state FROM games").fetchall(), len(office.sent)
    assert not any(office.send(sender, line).accepted for sender in senders)
    assert office.db.execute("SELECT record, state FROM games").fetchall() == before
    assert len(office.sent) == mailed + len(senders)


@pytest.mark.slow
@pytest.mark.parametrize(("command", "example"), EXAMPLES)
def test_nothing_of_one_accounts_reaches_anyone_else(office, table, command, example):
    table.master("process")
    office.send(BOB, "A Mos-Lvn\nset draw\nset absence Mar 3\npress to T\nXyzzy\nendpress\nphase S1902M\nA War-Pru")
    mailed = len(office.sent)
    for forum in FORUMS:
        office.send(f"{forum}:stranger", example)
        office.send(f"{forum}:watcher", f"observe demo\n{example}")
    office.send(ANN, example)
    table.send("Italy", example)
    for mail in office.sent[mailed:]:
        if mail.to not in (GM, BOB):
            seen = repr(mail)
            assert not any(word in seen for word in ("-> Livonia", "MOS - LVN", "-> Prussia", "Mar 03", "Xyzzy", BOB))
            assert mail.to in (ANN, address("Italy"), "me@example.net") or not ("You vote" in seen or ANN in seen)


def test_an_account_stands_by_and_takes_the_seat_that_it_is_offered(office, table):
    assert office.send("club:cat", "standby demo").says("number 1")
    table.send("Italy", "resign")
    assert office.reply(office.last("club:cat"), "yes").accepted
    office.send("club:cat", "A Ven - Tyr")
    assert table.orders("Italy") == ["A VEN - TYR"]
    assert office.game("demo").player_of("ITALY").password == ""


def test_a_reply_to_press_that_signs_on_to_another_game_is_not_passed_on(office, table):
    other = Table(office, "other")
    office.send(ANN, "join france@other")
    other.start(without=["FRANCE"])
    table.send("Germany", "press to F\nWell?")
    office.reply(office.last(ANN, "Press"), "signon other\nA Par - Bur")
    assert other.orders("France") == ["A PAR - BUR"]
    assert not any(mail.says("Par - Bur") for mail in table.mails("Germany"))


def test_a_game_with_accounts_is_exported_and_imported(office, table, tmp_path):
    other = Office(tmp_path / "other", forums=FORUMS)
    exported = transfer.export_game(office.db, office.desk.host.editions, "demo")
    other.desk.write(transfer.import_game, other.desk.host.editions, exported)
    namesake = PrivateMessage("a", "another", "ann", "9", other.now, "A Par - Pic")
    other.desk.receive_message("club", namesake, other.now)
    assert other.show("demo")["orders"] == {}
    assert other.send(ANN, "A Par - Bur").says("Signed on as France")
    other.db.close()


@pytest.mark.parametrize(("user", "name"), [("another", "ann"), ("ann", "renamed")])
def test_an_import_gives_no_seat_to_another_account(office, table, tmp_path, user, name):
    other = Office(tmp_path / "other", forums=FORUMS)
    other.desk.receive_message("club", PrivateMessage("a", user, name, "9", other.now, "help"), other.now)
    exported = transfer.export_game(office.db, office.desk.host.editions, "demo")
    with pytest.raises(JudgeError, match="club:ann is not the address"):
        other.desk.write(transfer.import_game, other.desk.host.editions, exported)
    other.db.close()


@pytest.mark.slow
@pytest.mark.parametrize("line", ["signon", "join", "join nowhere", "signon demo", "signon Idemo", "hello"])
def test_a_newcomer_is_never_asked_for_a_password(office, table, line):
    assert not office.send("club:cat", line).says("password")


def test_a_seats_time_runs_from_when_its_forum_took_its_copy(office, table):
    office.sending = False
    table.master("process")
    office.db.execute("UPDATE outbox SET next_try = NULL, sent = queued WHERE channel != 'private:club'")
    office.db.conn.commit()
    deadline = office.deadline("demo")
    office.wait(seconds=(deadline - office.now).total_seconds() + 3600)
    assert table.phase == "F1901M"
    office.sending = True
    office.tick()
    assert office.deadline("demo") > office.now + timedelta(days=2)


def test_the_judge_says_message_to_an_account_and_leaves_its_own_words_alone(office, table):
    opening = office.last(ANN)
    table.send("Italy", "press to France: I got your mail.")
    table.master("process")
    for text in "A Par-Bur", "Hello?", "help", "forgot demo", "signon nowhere\nA Par-Bur", "set no maps":
        office.reply(opening, text)
    shown = " ".join(text for mail in office.mails(ANN) for text in chat.private(mail.letter, 30_000).messages)
    assert "reply to this message" in shown and "I got your mail." in shown
    assert not re.findall(
        r"(?i).{30}\b(?:this|your|a) mails?\b(?! address).{30}", shown.replace("I got your mail.", "")
    )
