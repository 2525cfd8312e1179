"""The judge never acts on a guess, and never passes over a try without a word."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from judge.core.errors import JudgeError
from judge.host.commands import COMMANDS
from tests.support.office import GM
from tests.support.table import Table, address, password

STRANGER = "stranger@example.net"


def readers(office, words):
    return {mail.to.partition("@")[0].removesuffix(".player") for mail in office.sent if words in mail.text}


def is_awaited(table, power):
    game = table.office.game(table.name)
    return game.player_of(power.upper()) in game.awaited()


@pytest.fixture
def ordered(table):
    assert table.send("France", "A Par H\nA Mar H\nF Bre H").accepted
    assert not is_awaited(table, "France")
    return table


# Whole or not at all


@pytest.mark.parametrize(
    "line",
    [
        "set move next 1 month",
        "set move next 48 days MTWTF",
        "set no nmr, zone Atlantis",
        "set deadline Jan 20 grace Jan 10",
        "set quiet, centers 99",
        "dummy Italy, Atlantis",
    ],
)
def test_a_refused_line_changes_nothing(table, line):
    def everything():
        tables = ("games", "events", "seats")
        return [table.office.db.execute(f"SELECT * FROM {name}").fetchall() for name in tables]

    before, mailed = everything(), len(table.office.sent)
    assert not table.master(line).accepted
    assert (everything(), len(table.office.sent)) == (before, mailed + 1)


def test_whatever_a_command_did_before_it_failed_is_undone(ordered, monkeypatch):
    def fail_late(request):
        request.game.players[0].addresses.clear()
        request.announce("Oops", "Half done")
        raise JudgeError("No.")

    monkeypatch.setitem(COMMANDS, "pause", replace(COMMANDS["pause"], run=fail_late))
    assert ordered.master("set quiet\npause\nset no nmr").says("No.")
    game = ordered.office.game("demo")
    assert (game.settings.quiet, game.settings.nmr, bool(game.players[0].addresses)) == (True, False, True)
    assert readers(ordered.office, "Half done") == set()


@pytest.mark.parametrize(("span", "hours"), [("1 week", 168), ("a week", 168), ("1d 12h", 36), ("90 min", 1.5)])
def test_spans_in_a_pace(table, span, hours):
    assert table.master(f"set move next {span}, min 2").accepted
    pace = table.office.game("demo").settings.paces["move"]
    assert (pace.next, pace.min) == (hours, 2)


# Press


@pytest.mark.parametrize("name", ["Gert", "gert", "Fiat", "Art", "Tim", "Greta", "me", "Tiger"])
def test_press_to_a_persons_name_is_asked_about(table, name):
    assert not table.send("Russia", f"press to {name}\nPsst").accepted
    assert readers(table.office, "Psst") == set()


@pytest.mark.parametrize("name", ["Cat", "cat", "Dan"])
def test_nor_is_a_name_taken_for_letters_or_an_alias_in_invasions(office, name):
    table = Table(office, variant="invasions", settings="force begin")
    assert table.master(f"press to {name}\nPsst").says("somebody's name")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("press to EG\nPsst", "england germany"),
        ("press to efg\nPsst", "england france germany"),
        ("press to Tg\nPsst", "turkey germany"),
        ("press to GM\nPsst", "gm"),
        ("press to the GM // a question\nPsst", "gm"),
        ("press to Italy: Psst", "italy"),
        ("press to Italy: Psst\n\nYours, Ivan", "italy"),
        ("press to Italy: Psst\npress to Turkey: Hello", "italy"),
        ("press to Italy: Psst\nA Mos-Ukr", ""),
        ("press to Italy\nHello\npress to Turkey\nPsst\nendpress", ""),
        ("press to ~~Turkey~~ Italy\nPsst\n**ENDPRESS**", "italy"),
        ("pres to Italy\nPsst\nA Mos-Ukr", ""),
    ],
)
def test_who_gets_press(table, text, expected):
    assert table.send("Russia", text).accepted == bool(expected)
    assert readers(table.office, "Psst") - {"russia"} == set(expected.split())
    assert table.orders("Russia") == []


def test_press_keeps_every_character(table):
    text = "~~No~~ [s]way[/s]  // #1 *friend* → ½ 🙂 /* x */\n- Sign on the dotted line, and set sail\nPress on!"
    table.send("France", f"press to Italy: {text}\nendpress")
    assert text in table.last("Italy").text


# Passwords


@pytest.mark.slow
@pytest.mark.parametrize("word", ["a#b", "//x", "#1", "~~x", "/*", "*x*", "x.", "[b]", "wait"])
def test_passwords_keep_every_character(table, word):
    assert table.send("France", f"set password {word} // a new one\nA Par-~~Bur~~Pic /* */").accepted
    assert table.orders("France") == ["A PAR - PIC"]
    assert table.office.send(STRANGER, f"signon Fdemo {word}").says("Signed on as France")
    assert table.office.send(STRANGER, f"signon Fdemo {word[:-1] or 'x'}").says("password is wrong")


def test_only_what_can_be_a_password_is_hidden(table):
    assert table.master("set end year 500").says("set end year 500")
    for line in ("set pasword Xyzzy", "set my password to Xyzzy", "set password to Xyzzy", "set kye Xyzzy"):
        reply = table.master(line)
        assert (reply.accepted, "Xyzzy" in reply.text) == (False, False)


# Tries and talk


@pytest.mark.parametrize(
    ("line", "cause"), [("join demo", "join demo A password is lacking"), ("join nowhere Xyzzy", "no game")]
)
def test_a_failed_join_is_named(table, line, cause):
    reply = table.office.send(STRANGER, line)
    assert (reply.accepted, reply.says(cause), "Xyzzy" in reply.text) == (False, True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "set wiat",
        "sett wait",
        "set draw if England does",
        "please set wait",
        "resign :)",
        "resign from the game",
        "history demo form Jan 1",
        "resign // not yet",
    ],
)
def test_a_failed_try_is_named_and_keeps_the_seat_awaited(ordered, line):
    reply = ordered.send("France", line)
    assert (reply.says(f"Line 2: {line}"), "[Error Flag]" in reply.subject) == (True, True)
    activity = ordered.office.game("demo").player_of("FRANCE").activity
    assert (activity.doubtful, activity.wait, activity.draw) == (True, False, None)


@pytest.mark.parametrize(
    "line",
    ["Seth", "Settle down", "Hello all", "I may resign", '"resign"', "Yes", "Who would have thought", "Wait for me"],
)
def test_talk_does_nothing(ordered, line):
    assert ordered.send("France", line).accepted
    assert not is_awaited(ordered, "France")


@pytest.mark.parametrize("text", ["👍", "I am out of the office until Monday.", "OK", "list"])
def test_only_an_order_or_a_sign_on_clears_a_mistake(ordered, text):
    reply = ordered.office.reply(ordered.send("France", "A Par-Mos"), text)
    assert (is_awaited(ordered, "France"), reply.says("still awaited")) == (True, True)
    ordered.office.reply(reply, "A Par H")
    assert not is_awaited(ordered, "France")


def test_orders_edited_inside_the_quote_are_still_awaited(table):
    reply = table.office.reply(table.last("France"), "Yes, those are fine\n> A Par - Bur")
    assert (reply.says("Nothing was filed"), reply.says("inside the quote")) == (True, True)
    assert ("[Error Flag]" in reply.subject, is_awaited(table, "France")) == (True, True)
    assert not table.office.reply(reply, "A Par-Bur").says("inside the quote")


# One person, several seats


def test_replacing_twice_with_one_address_gives_one_member(office):
    table = Table(office, variant="fourteenth-century")
    assert table.master(f"replace England {STRANGER}\nreplace Russia {STRANGER}").accepted
    assert table.master("replace France, Scotland bob@example.org").accepted
    assert [len(player.roles) for player in office.game("demo").players] == [2, 2]


@pytest.fixture
def playing_master(office):
    table = Table(office)
    office.send(GM, f"signon Fdemo {password('France')}")
    return table.start(without=["FRANCE"])


def test_a_master_who_plays_can_answer_the_masters_copy_with_a_turn(playing_master):
    table = playing_master
    reply = table.office.reply(table.master("list"), "A Par-Bur\nset wait\nA Mar-Spa\nset draw\nset quiet\nA Mun-Ruh")
    game = table.office.game("demo")
    assert (table.orders("France"), table.orders("Germany")) == (["A MAR - SPA", "A PAR - BUR"], [])
    assert game.settings.quiet and game.player_of("FRANCE").activity.wait and game.player_of("FRANCE").activity.draw
    assert "[Error Flag]" in reply.subject
    assert readers(table.office, "The master has entered") == set()
    assert table.office.reply(reply, "edit move A Mun - Ruh").accepted
    assert "A RUH" in table.show()["units"]["GERMANY"]


def test_a_seats_reply_token_never_gives_the_masters_rights(playing_master):
    as_seat = playing_master.office.send(GM, f"signon Fdemo {password('France')}")
    assert playing_master.office.reply(as_seat, "process").says("Only the master")


# Advice


def test_a_master_who_plays_is_asked_who_writes_press_and_both_answers_work(playing_master):
    office = playing_master.office
    asked = office.reply(playing_master.master("list"), "press to Italy\nPsst")
    assert readers(office, "Psst") == set()
    for advice, signature in zip(re.findall(r"BECOME\s+\w+", asked.text), ("as Master", "as France"), strict=True):
        assert office.reply(asked, f"{' '.join(advice.split())}\npress to Italy\nPsst").accepted
        assert playing_master.last("Italy").says(signature)


# A mistake; a pattern for each thing that its reply suggests; and the line that follows the suggestion.
ADVICE = [
    ("set deadline 01/02", r"like (.*?), (.*?), (.*?) or (\S+)\.", "set deadline {}"),
    ("set deadline next friday", r"Is that (.*?), or (.*?)\?", "set deadline {}"),
    ("extend 2 moons", r"like (.*?), (.*?) or (.*?)\.", "extend {}"),
    ("set move clock 25:00", r"like (\S+) or (\S+)\.", "set move clock {}"),
    ("set move clock 1800", r"write (\S+)\.", "set move clock {}"),
    ("set move days MTWTF", r"as in (\S+)\.", "set move days {}"),
    ("set zone Pariss", r"like (\S+)\. Did you mean ([\w/]+)", "set zone {}"),
    ("press to Germani\nHello", r"that: (\w+)", "press to {}\nHello"),
    ("press to Gert\nHello", r"letters of (.*?)\.", "press to {}\nHello"),
    ("press to Italy\nHello\nend press", r"one word (\w+)", "press to Italy\nHello\n{}"),
    ("become Frnace", r"that: (\w+)", "become {}"),
    ("become Italy, Turkey", r"one power: (\w+) or (\w+)", "become {}"),
    ("replace Italy bob@", r"Write: REPLACE (<)powers> <address>", "replace Italy {}name@example.org>"),
    ("promote x@@y", r"like (\S+)\.", "replace Italy {}"),
    ("porcess", r"mean (\w+)", "{}"),
    ("terminate // really", r"mean (\w+)", "{}"),
    ("set colour blue", r"(HELP SET)", "{}"),
    ("get nothing", r"(HELP GET)", "{}"),
    ("list nowhere", r"Send (\w+)", "{}"),
    ("set deadline yesterday", r"send (\w+)", "{}"),
    ("wait", r"(SET \w+)", "{}"),
    ("signon Xother pw", r"Send (\w+)", "{}"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("mistake", "pattern", "line"), ADVICE, ids=[each[0] for each in ADVICE])
def test_what_a_reply_suggests_is_accepted(table, mistake, pattern, line):
    refusal = " ".join(table.master(mistake).text.partition("Not accepted:")[2].split())
    for suggestion in re.search(pattern, refusal).groups():
        reply = table.master(line.format(suggestion))
        assert reply.accepted and not reply.says("Passed over"), reply.text


def test_the_advice_to_a_player_is_accepted(table):
    office = table.office
    wrong = office.send(address("France"), "signon Fdemo nope")
    assert office.send(address("France"), " ".join(re.search(r"FORGOT\s+\w+", wrong.text)[0].split())).accepted
    largest = re.search(r"conceded to: (\w+)", " ".join(table.send("France", "set concede Italy").text.split()))[1]
    assert table.send("France", f"set concede {largest}").accepted
    assert table.send("France", "set draw EF").says("write SET DRAW alone")
    assert table.send("France", "SET DRAW").accepted


# Dates


def test_dates_as_people_write_them(table):
    office = table.office
    assert table.master("set deadline Friday 18:00 GMT").accepted
    friday = office.deadline("demo")
    assert f"{friday:%F %R}" == "2027-01-08 18:00"
    assert table.master("extend a week").accepted
    assert office.deadline("demo") == friday + timedelta(weeks=1)
    assert table.master("set deadline next monday").accepted
    assert f"{office.deadline('demo'):%F}" == "2027-01-11"


@pytest.mark.parametrize("days", ["20-30 March", "March 20-30", "20 to 30 March", "from 20th - 30th of March 2027"])
def test_an_absence_of_several_days(table, days):
    assert table.send("France", f"set absence {days}").says("from Sat Mar 20 2027 00:00:00 +0000 until Tue Mar 30 2027")
