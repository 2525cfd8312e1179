"""The key in a mail's link to the board, and the archive's secret addresses."""

import re
import textwrap
from dataclasses import replace

import pytest

from judge.core.play import numbered
from judge.mail.model import Incoming
from tests.support.office import GM, Office
from tests.support.table import Table, address, password

SITE = "https://games.example.org"
FRANCE = address("FRANCE")


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "var", archive_url=SITE)
    yield office
    office.db.close()


@pytest.fixture
def table(office):
    return Table(office, settings="set list").start()


def link(table, power="FRANCE"):
    return re.findall(r"^http\S+key=\S+$", "\n".join(mail.text for mail in table.mails(power)), re.MULTILINE)[-1]


def key(table, power="FRANCE"):
    return link(table, power).rpartition("key=")[2]


def test_the_key_files_orders_without_a_password_and_is_not_echoed(office, table):
    own = key(table)
    assert own not in link(table).partition("#")[0]
    reply = office.send(FRANCE, f"Order key: {own}\nA PAR - BUR\nA MAR - {own}", subject=own)
    assert table.orders("FRANCE") == ["A PAR - BUR"]
    assert own[-16:] not in reply.text + reply.subject


@pytest.mark.parametrize("sender", ["stranger@example.org", address("GERMANY"), GM])
def test_the_key_works_only_from_the_seats_address(office, table, sender):
    reply = office.send(sender, f"Order key: {key(table)}\nA PAR - BUR")
    assert not reply.accepted and key(table) not in reply.text
    assert table.show()["orders"] == {}


def test_a_key_that_is_altered_does_nothing(office, table):
    old = key(table)
    table.master("process")
    kind, seat, epoch, signature = old.split("-")
    assert not office.send(FRANCE, f"Order key: {kind}-{seat}-{int(epoch) + 1}-{signature}\nA PAR - BUR").accepted
    assert table.orders("FRANCE") == []


@pytest.mark.parametrize("more", ["", "PHASE F1901M\n", f"signon france@demo {password('FRANCE')}\n"])
def test_an_old_key_files_nothing_in_a_new_phase(office, table, more):
    old = key(table)
    table.master("process")
    assert not office.send(FRANCE, f"Order key: {old}\n{more}A PAR - BUR").accepted
    assert table.orders("FRANCE") == []


def test_an_old_key_files_nothing_after_a_rollback_or_in_a_reply_to_the_newest_mail(office, table):
    old = key(table)
    table.master("process")
    table.master("rollback")
    assert not office.reply(table.last("FRANCE"), f"Order key: {old}\nPHASE S1901M\nA PAR - BUR").accepted
    assert table.orders("FRANCE") == []
    assert office.send(FRANCE, f"Order key: {key(table)}\nPHASE S1901M\nA PAR - BUR").accepted


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "set password stolen",
        "set address thief@example.org",
        "resign",
        "set draw",
        "set wait",
        "IF A Par\nset wait\nENDIF",
        "press to G\nI am yours.",
        "broadcast\nHello",
        "PHASE F1901M\nA Par - Bur",
    ],
)
def test_the_key_does_nothing_but_file_this_phases_orders(office, table, line):
    def standing():
        game = office.game("demo")
        seat = game.player_of("FRANCE")
        others = [mail for mail in office.sent if mail.to != FRANCE]
        return seat.password, seat.addresses, seat.open, seat.activity.draw, seat.activity.wait, game.state.kept, others

    before = standing()
    assert not office.send(FRANCE, f"Order key: {key(table)}\n{line}").accepted
    assert standing() == before


def test_a_key_pasted_into_press_reaches_nobody(table):
    table.send("FRANCE", f"press to G\nLook at {link(table)}\nOrder key: {key(table)}\nendpress")
    assert "Look at" in table.last("GERMANY").text
    assert key(table)[-16:] not in table.last("GERMANY").text


def test_only_a_player_with_something_to_order_gets_a_key(office, table):
    assert key(table) != key(table, "GERMANY")
    assert f"{SITE}/demo/turn-0.html" in office.last(GM, "Starting").text
    assert not any("key=" in mail.text for mail in office.mails(GM))


def test_an_unlisted_game_has_no_pages_until_its_master_asks_and_then_only_its_own_people_know_where(office):
    table = Table(office).start()
    assert not any(SITE in mail.text for mail in office.sent)
    reply = table.master("set archive secret")
    pages = f"{SITE}/demo-{office.game('demo').settings.archive_secret}/"
    assert pages in reply.text and pages in table.last("FRANCE", "Web Pages").text
    table.master("set archive secret\nset list\nprocess")
    assert link(table).startswith(pages)
    assert "demo-" not in office.send("stranger@example.org", "list\nlist demo\nhistory demo\nsummary demo").text


def test_a_key_does_not_vouch_for_a_mail_known_to_be_forged(office, table):
    mail = Incoming(FRANCE, lines=tuple(numbered([f"Order key: {key(table)}", "A PAR - BUR"])), forged=True)
    office.desk.write(lambda db: office.desk.host.receive(mail, office.now, office.now))
    assert table.orders("FRANCE") == []
    office.desk.write(lambda db: office.desk.host.receive(replace(mail, forged=False), office.now, office.now))
    assert table.orders("FRANCE") == ["A PAR - BUR"]


def test_a_reminder_has_the_link_too(table):
    first = link(table)
    table.pass_deadline()
    assert first in table.last("FRANCE", "Reminder").text


@pytest.mark.parametrize("gap", ["\n", " ", ""])
def test_orders_are_read_although_a_mail_app_has_lost_their_line_breaks(office, table, gap):
    orders = ["A MAR S A PAR - BUR", "A PAR - BUR", "F BRE - MAO"]
    text = "".join(f"{line};{gap}" for line in (f"Order key: {key(table)}", "PHASE S1901M", *orders))
    wrapped = "\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in text.splitlines())
    assert office.send(FRANCE, f"{wrapped}\n\nSent from my phone").accepted
    assert table.orders("FRANCE") == orders
