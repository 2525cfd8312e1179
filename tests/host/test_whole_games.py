"""Two games from announcement to end-of-game statements, by mail alone."""

import pytest

from judge.games import catalogue
from judge.host import audit
from judge.host.commands.parse import parse
from judge.host.letters import help
from judge.store import history
from tests.support.office import Office
from tests.support.table import Table, address

WATCHER, STANDBY = "watcher@example.org", "standby@example.org"


class StrictOffice(Office):
    """Every mail must be accepted, and the commands in them are noted."""

    def __init__(self, folder):
        super().__init__(folder)
        self.used = set()

    def send(self, sender, text, *arguments, **options):
        reply = super().send(sender, text, *arguments, **options)
        assert reply.accepted, reply.text
        self.used |= {call.name for line in text.splitlines() for call in parse(line)}
        return reply


def play_standard(office):
    table = Table(office, "alpha", "invasions", "set variant standard\nset list, manual start, zone Europe/Paris")
    table.master("set comment All welcome\nset move next 47 grace 24\nset white/grey partial, max absence 20, quiet")
    assert office.send(WATCHER, "help\nversion\nget press\nlist\nobserve alpha pw\nset no broadcast").says(
        "All welcome"
    )
    table.master(
        "set schedule twice a week, move next 47 days -MTWTF-, last year 1920, scoring draw, empty seats dummy"
    )
    table.master("invite idle@example.org")
    office.send(STANDBY, "standby alpha pw\nmy games\nno standby alpha")
    table.start(without=["TURKEY"])
    office.send(address("Turkey"), "join alpha pw\nset preference T\nsignoff")
    table.master("force begin\nset no quiet, concessions, all press, no observer press")

    table.send("France", "press to England\nPeace?\nendpress\ntry\nF Bre-Eng\nendtry\nset wait\nset no maps")
    assert office.reply(table.last("England"), "press to F\nPeace.").says("went to France")
    table.send("England", "rules\nrule 5.5\nmoves\nset my zone London\nset name Henry\npress log")
    office.send(STANDBY, "practice")
    table.master("set no observer press\nset archive secret")
    table.send("Germany", "set absence Jan 13 to Jan 15")
    table.play(3)

    table.master("remind\nreceipts France\ndeclare win Italy\nresume\ndeclare draw\nresume")
    deadline = office.deadline("alpha")
    table.master("extend 2 days")
    assert (office.deadline("alpha") - deadline).days == 2
    table.send("Italy", "resign")
    office.send(STANDBY, "takeover Ialpha pw")
    table.play(2)

    phase = table.phase
    office.wait(days=9)
    assert table.phase != phase
    assert "Late Notice" in office.last(WATCHER, "Late").subject
    table.master(f"rollback {phase}\npause")
    table.master("resume\nset deadline +48h\nset grace +72h\nset start +1h\npredict")
    assert table.phase == phase
    table.play(2)

    office.send(address("Russia"), "forgot alpha")
    office.reply(table.last("Russia", "New Password"), "set password Other8\nset address tsar@example.org")
    office.reply(office.last("tsar@example.org"), "set no concede")
    for player in office.game("alpha").players:
        office.reply(office.last(player.addresses[0]), "set draw")
    assert table.show()["ending"].startswith("It was drawn")
    office.reply(table.last("France", "Draw Declared"), "eog\nWell played\nendpress\nbroadcast\nThank you all")
    summary = office.send(WATCHER, "summary alpha\nhistory alpha\nresults alpha 1\nrecord alpha\nmap alpha")
    assert summary.says(f"Italy: {address('Italy')} left")
    assert summary.says("Thank you all")


def play_invasions(office):
    table = Table(office, "beta", "invasions", "set gunboat reveal archive, no dias, nmr, auto process")
    table.master("dummy Huns\nseat Swedes Ragnar")
    table.start(without=["HUNS", "SWEDES"])
    office.send(WATCHER, "observe beta pw")
    table.master(f"set key Sesame9\nclerk {WATCHER}\nrelay {WATCHER} markdown")
    office.send(WATCHER, "signon beta pw\nRagnar: F Birka H")
    table.master("become Franks\nA Belgica - Lutetia\nbecome master\nprocess")
    table.master(f"eject Jutes\nreinstate Jutes\nreplace Scots {STANDBY}")
    office.send("ragnar@example.org", "claim beta")
    table.master("grant Swedes ragnar@example.org")
    table.play(7)
    assert any(realm["hsc"] for power, realm in table.show()["realms"].items() if power not in ("HUNS", "BYZANTINES"))
    table.master(f"set archive secret\nno relay\npromote {WATCHER}\nterminate")
    assert table.last("Franks", "Terminated").says(STANDBY)


@pytest.mark.slow
def test_two_games_use_every_command_and_replay_from_the_store(tmp_path):
    office = StrictOffice(tmp_path)
    play_standard(office)
    play_invasions(office)
    assert {each.name for each in help.listed()} - office.used == set()
    for name in ("alpha", "beta"):
        record = audit.record(office.db, office.desk.host.editions, office.game(name))
        findings = audit.verify(record, catalogue())
        assert findings.faults == []
        assert findings.turns == len(list(history.turns(office.db, name, discarded=True))) > 6
