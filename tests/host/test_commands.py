"""What holds for every command in the table."""

import pytest

from judge.host.commands import COMMANDS
from judge.host.commands.parse import parse
from judge.host.commands.table import Who
from judge.host.letters import help
from tests.support.table import Table, address

OBSERVER, STRANGER = "observer@example.org", "stranger@example.net"
EXAMPLES = [pytest.param(each, example, id=example) for each in COMMANDS.values() for example in each.examples]
BEFORE_THE_START = ("SET PREF", "SET VARIANT", "SET GUNBOAT", "FORCE BEGIN")


def snapshot(office):
    return office.db.execute("SELECT stage, record, state FROM games WHERE name = 'demo'").fetchone()


@pytest.fixture
def autumn(office):
    """A gunboat game with something private of every kind in it."""
    table = Table(office, settings="set gunboat").start()
    office.send(OBSERVER, "observe demo watchword")
    table.master("process")
    table.send("Russia", "A Mos-Lvn\nset draw\nset absence Mar 3\npress to T\nXyzzy\nendpress\nphase S1902M\nA War-Pru")
    return table


def test_every_listed_command_has_help_and_an_example_of_itself():
    for each in help.listed():
        assert each.meaning
        assert each.name in {call.name for text in each.examples for line in text.splitlines() for call in parse(line)}
        assert each.usage in help.about(each.usage.split()[0], ())


@pytest.mark.slow
@pytest.mark.parametrize(("command", "example"), EXAMPLES)
def test_every_example_is_accepted(office, command, example):
    table = Table(office)
    Table(office, "forming")
    office.send(OBSERVER, "observe demo watchword")
    office.send(address("France"), "signon ?demo pw" if example.startswith("SET PREF") else "signon Fdemo pw")
    if not example.startswith(BEFORE_THE_START):
        table.start(without=["FRANCE"]).master("set white/grey\nprocess")
        table.send("Turkey", "resign" if "TAKEOVER" in example else "")
    if command.who is Who.MASTER or "SET NO BROADCAST" in example:
        reply = table.master(example)
    elif command.who is Who.ANYONE and command.name != "press":
        reply = office.send(STRANGER if "TAKEOVER" in example else address("France"), example)
    else:
        reply = office.send(address("France"), f"signon demo pw\n{example}")
    assert reply.accepted, reply.text
    assert not reply.says("Passed over")


@pytest.mark.slow
@pytest.mark.parametrize(("command", "example"), [each for each in EXAMPLES if each.values[0].who is not Who.ANYONE])
def test_who_may_not_use_it(autumn, command, example):
    office, line = autumn.office, next(line for line in example.splitlines() if parse(line)[0].name == command.name)
    senders = [(STRANGER, "")]
    if command.who is not Who.MEMBER:
        senders.append((OBSERVER, "signon demo watchword"))
    autumn.send("France", "A Par-Mos")  # since a refused command also leaves its seat awaited
    before, mailed = snapshot(office), len(office.sent)
    replies = [office.send(sender, f"{signon}\n{line}") for sender, signon in senders]
    if command.who is Who.MASTER:
        replies.append(autumn.send("France", line))
    if command.who is Who.PLAYER:
        replies.append(autumn.master(line))
    assert not any(reply.accepted for reply in replies)
    assert (snapshot(office), len(office.sent)) == (before, mailed + len(replies))


@pytest.mark.slow
@pytest.mark.parametrize(("command", "example"), EXAMPLES)
def test_nothing_of_one_seats_reaches_anyone_else(autumn, command, example):
    office, mailed = autumn.office, len(autumn.office.sent)
    office.send(STRANGER, example)
    office.send(OBSERVER, f"signon demo watchword\n{example}")
    autumn.send("France", example)
    if command.name != "process":
        autumn.master(example.replace("me@example.net", "gm@example.org"))
    for mail in office.sent[mailed:]:
        seen = repr(mail)
        if mail.to not in ("gm@example.org", address("Russia")):
            assert not any(word in seen for word in ("-> Livonia", "MOS - LVN", "-> Prussia", "Mar 03", "Xyzzy"))
            assert mail.to == address("France") or "You vote" not in seen
        if mail.to not in ("gm@example.org", "me@example.net"):  # the latter is France's own new address
            assert ".player@" not in seen.replace(mail.to, "")


def test_a_gunboat_game_gives_no_address_away_from_start_to_end(autumn):
    office = autumn.office
    autumn.send("France", "broadcast\nBonjour\nendpress\npress to G\nSalut")
    autumn.send("Italy", "resign")
    office.send("new.player@example.org", "signon Idemo pw")
    autumn.master("eject Turkey\nreplace Turkey other.player@example.org\nterminate")
    errors = {office.send(STRANGER, f"signon {letter}demo wrong").text.partition("That")[2] for letter in "FGI"}
    office.send(STRANGER, "list demo\nsummary demo\nhistory demo\nlist full")
    assert len(errors) == 1
    for mail in office.sent:
        assert mail.to == "gm@example.org" or ".player@" not in repr(mail).replace(mail.to, "")


def test_a_gunboat_game_can_name_its_players_at_the_end(autumn):
    autumn.master("set reveal\nterminate")
    assert autumn.last("France").says(address("Russia"))


@pytest.mark.parametrize(
    "line",
    [
        "whois someone",
        "diary list",
        "get dedication",
        "i am also a@example.org",
        "unstart",
        "rollforward",
        "set no fake",
        "set strict grace",
        "set level expert",
        "set any center",
        "timing move 2d",
    ],
)
def test_a_rare_command_is_named_as_unsupported(table, line):
    assert table.master(line).says("not supported here")


def test_a_registration_form_is_accepted_and_not_needed(table):
    reply = table.office.send(STRANGER, "register\nName: A Player\nCountry: Wales\nend\nlist demo")
    assert reply.accepted
    assert reply.says("needs no registration")
    assert reply.says("S1901M")


def test_list_shows_only_listed_games(office):
    Table(office, "hidden")
    Table(office, "open", settings="set list\nset comment Newcomers welcome")
    text = office.send(STRANGER, "list").text
    assert ("'open'" in text, "Newcomers welcome" in text, "hidden" in text) == (True, True, False)


def test_history_and_summary(table):
    table.send("France", "A Mar-Spa")
    table.office.wait(days=20)
    recent, whole = (table.office.send(STRANGER, f"history demo {span}").text for span in ("", "exclstart S2999M"))
    assert ("S1901M Results" in recent, "S1901M Results" in whole) == (False, True)
    assert "Date: Mon, 11 Jan 2027 23:30:00 +0000\nSubject: JUDG:demo - S1901M Results\n" in whole
    assert table.office.send(STRANGER, "status demo").says("1901 3 3 4 3 3 4 3")
