from datetime import timedelta

import pytest

from judge.mail.secrets import REPLY_TOKEN
from tests.support.table import address, password


def test_a_reply_needs_no_sign_on(table):
    reply = table.office.reply(table.last("France", "Game Starting"), "A Par-Bur")
    assert reply.says("Paris -> Burgundy")
    table.office.reply(reply, "A Mar-Spa")
    assert table.orders("France") == ["A MAR - SPA", "A PAR - BUR"]


def test_a_token_works_only_from_the_seats_address(table):
    reply = table.office.reply(table.last("France"), "A Par-Bur", sender=address("Germany"))
    assert reply.says("does not sign you on")
    assert table.orders("France") == []
    assert not REPLY_TOKEN.search(" ".join([reply.message_id, *reply.references, reply.text]))


def test_a_forged_token_is_worth_nothing(table):
    mail = table.last("France")
    mail.message_id, mail.references = REPLY_TOKEN.sub(rf"seat-\1-\2-{'0' * 32}", mail.message_id), ()
    assert table.office.reply(mail, "A Par-Bur").says("not signed on")


def test_a_token_dies_with_the_password_or_the_player(table):
    french, german = table.last("France"), table.last("Germany")
    table.send("France", "set password Other5")
    table.master(f"replace Germany {address('Germany')}")
    for old in (french, german):
        assert table.office.reply(old, "set wait").says("does not sign you on")


@pytest.mark.parametrize(
    "line", ["signon Fother Pw9", "singon Fother Pw9", "signon Fother\nPw9", "signon FdemoPw9", "signon Pw9 Fother"]
)
def test_a_failed_sign_on_stops_the_mail_even_in_a_reply(table, line):
    assert "Pw9" not in table.office.reply(table.last("France"), f"{line}\nA Par-Bur").text
    assert table.orders("France") == []


@pytest.mark.slow
def test_a_games_mails_thread_together(table):
    table.send("France", "A Par-Bur")
    table.pass_deadline()
    assert len({mail.references[0] for mail in table.mails("France")}) == 1


def test_orders_for_a_past_phase_are_not_carried_over(table):
    spring = table.last("France")
    table.pass_deadline()
    for text in ("A Par-Bur", f"signon Fdemo {password('France')}\nA Par-Bur"):
        answer = table.office.reply(spring, text)
        assert answer.says("written before F1901M began")
        assert table.orders("France") == []
    table.office.reply(answer, "A Par-Pic")
    assert table.orders("France") == ["A PAR - PIC"]


def test_a_past_phases_mail_still_carries_press_and_orders_that_name_their_phase(table):
    spring = table.last("France")
    table.pass_deadline()
    table.office.reply(spring, "press to Italy\nCiao\nendpress\nphase F1901M\nA Par-Bur")
    assert table.last("Italy").says("Ciao")
    assert table.orders("France") == ["A PAR - BUR"]


def test_what_counts_is_when_the_mail_arrived(table):
    office, deadline = table.office, table.office.deadline("demo")
    office.now = deadline + timedelta(days=20)  # the judge was down
    table.send("France", "A Par-Bur", arrived=deadline)
    assert table.send("Germany", "A Mun-Bur", arrived=deadline + timedelta(seconds=1)).says("Too late")
    office.tick()
    assert "A BUR" in table.show()["units"]["FRANCE"]
    assert office.deadline("demo") >= office.now + timedelta(hours=71)


def test_orders_that_arrive_before_the_results_have_left_are_refused(table):
    office = table.office
    office.sending = False
    table.pass_deadline()
    office.now += timedelta(minutes=5)
    assert table.send("France", "A Par-Bur\nset draw").says("written before F1901M began")
    assert table.master("process").says("written before F1901M began")
    office.sending = True
    office.tick()
    assert not table.send("Italy", "A Ven-Tyr", arrived=office.now - timedelta(seconds=1)).accepted
    assert table.send("Germany", "A Mun-Ruh").accepted
    assert (table.phase, table.orders("France"), table.orders("Italy")) == ("F1901M", [], [])


def test_orders_inside_a_quote_are_pointed_out(table):
    reply = table.send("France", "> A Par-Bur")
    assert reply.says("inside the quote")
    assert table.orders("France") == []


def test_the_reply_has_a_map_of_the_players_orders_unless_turned_off(table):
    table.send("Germany", "A Mun-Ruh")
    assert [order["order"] for order in table.send("France", "A Par-Bur").scene["orders"]] == ["A PAR - BUR"]
    assert table.send("France", "set no maps\nA Par-Pic").scene is None
    assert table.send("France", "map").scene["orders"] == []


def test_try_changes_nothing_and_shows_nobodys_orders(table):
    table.send("Germany", "A Mun-Bur")
    alone = table.send("France", "try\nA Par-Bur\nendtry\nA Mar-Spa")
    both = table.send("France", "try A Par-Bur\nA Mun-Bur")
    assert ("bounce" in alone.text, "bounce" in both.text) == (False, True)
    assert table.orders("France") == ["A MAR - SPA"]


def test_orders_that_cross_a_rollback_are_refused(table):
    table.master("process")
    table.office.sending = False
    table.master("rollback")
    assert table.send("France", "A Par-Bur").says("written before S1901M began")


@pytest.mark.parametrize("line", ["A Par-Bur; set wait", "A Par-Bur, Set Wait", "A Par-Bur\nset draw, set wait"])
def test_a_setting_may_follow_something_else_on_its_line(table, line):
    reply = table.send("France", line)
    assert (reply.accepted, reply.says("You have set WAIT"), table.orders("France")) == (True, True, ["A PAR - BUR"])
