import re
from random import Random

import pytest

from judge.core.document import maps_in
from tests.support.office import GM, Office
from tests.support.table import Table, address


def test_the_subject_and_first_line_say_what_to_do_and_by_when(table):
    table.send("France", "A Par-Bur")
    table.send("Germany", "A Mun-Ruh\nA Ber-Mun")
    table.master("process")
    table.send("Germany", "A Ruh-Bur\nA Mun S A Ruh-Bur")
    table.master("process")
    deadline = table.office.deadline("demo")
    when = f"{deadline:%a} {deadline.day} {deadline:%b %H:%M} UTC"
    france, italy = table.last("France"), table.last("Italy")
    assert france.subject == f"JUDG:demo - F1901M Results - retreat 1 unit by {when}"
    assert france.text.startswith(f"France: retreat 1 unit by {when}.")
    assert italy.subject == "JUDG:demo - F1901M Results - nothing to do"
    assert italy.text.startswith("Italy: you need do nothing now.")
    assert france.text.partition(":: Judge")[2].partition("This is")[0] in italy.text


def test_a_player_has_their_own_map_and_the_whole_one(table):
    own, whole = maps_in(table.last("France", "Game Starting").letter.document)
    assert [each.scene for each in maps_in(table.office.last(GM, "Game Starting").letter.document)] == [whole.scene]
    assert own.scene not in [each.scene for each in maps_in(table.last("Turkey", "Game Starting").letter.document)]


def test_a_master_who_plays_gets_one_copy(office):
    table = Table(office).start(without=["FRANCE"])
    table.master(f"replace France {GM}\nforce begin")
    table.master("process")
    (results,) = [mail for mail in office.mails(GM) if "S1901M Results" in mail.subject]
    assert results.text.startswith("France: order 3 units")


@pytest.mark.slow
def test_a_seat_of_several_powers_gets_one_mail_a_phase(office):
    table = Table(office, variant="invasions9").start()
    table.play(2)
    before = len(office.sent)
    table.master("process")
    assert sorted(mail.to for mail in office.sent[before:] if mail.to != GM) == sorted(map(address, table.powers))


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "year"), [("standard", 1903), ("invasions9", 480)])
def test_no_personal_mail_depends_on_another_seats_secrets(tmp_path, variant, year):
    """Two games differ only in what the other seats keep secret."""

    def told(folder, secretive):
        table = Table(Office(tmp_path / folder), variant=variant).start()
        reader, *others = table.powers
        for turn in range(3):
            game = table.office.game("demo")
            for player in game.players:
                power = min(player.roles)
                table.send(power, "\n".join(game.rules.play(game.state, player.roles, Random(turn))))
                if secretive and power in others:
                    unit = table.show()["units"][power][0]
                    table.send(power, f"set wait\npress to M\nA secret\nendpress\nphase Fall {year}\n{unit} H")
                    table.send(others[0], "set draw")
            table.master("process")
        mails = [mail for mail in table.office.mails(address(reader)) if re.search("Results|Starting", mail.subject)]
        assert len(mails) == 4
        return [(mail.subject, mail.text, mail.letter.document) for mail in mails]

    assert told("a", secretive=False) == told("b", secretive=True)
