"""The first and last decade, and the master's edits of the history."""

from dataclasses import replace

import pytest

from judge.games.campaign.history import History
from judge.games.campaign.realms import Realm
from tests.games.campaign.helpers import RULES, Club, lines, refusal, told


def test_a_campaign_runs_from_its_first_decade_to_its_last():
    club = Club("ENGLAND", dice=(1, 4, 2), settings="set first decade 1360\nSET LAST DECADE to the 1360s")
    assert "Battle 1 (1360s): Civil war in France" in told(club.step)  # Y3
    assert "battle 1 of 3" in told(club.step)
    last = [club.rule("draw") for _ in range(3)][-1]
    assert "HOW THE CAMPAIGN ENDED" in told(last)
    assert "CHRONICLE OF THE 1360S" in told(last)
    assert RULES.status(club.state).winners == frozenset()


@pytest.mark.parametrize(
    ("settings", "line", "cause"),
    [
        ("", "SET FIRST DECADE 1340", "fixed once"),
        ("SET FIRST DECADE 1340", "SET LAST DECADE 1330", "with a battle due in the 1340s"),
        ("", "SET LAST DECADE 1400", "to 1390"),
        ("", "SET LAST DECADE 1345", "to 1390"),
        ("", "SET BATTLES 2", "SET BATTLES 3"),
        ("", "EDIT Denmark conquered", "does not record that of Denmark"),
        ("", "EDIT Bulgaria conquered", "by Serbia"),
        ("", "EDIT Scotland conquered by France", "by England"),
        ("", "EDIT England 4 wins against France", "from 0 to 3"),
        ("", "EDIT everything", "HELP EDIT"),
        ("", "EDIT ADD England attacks Scotland and wins", "only before"),
    ],
)
def test_what_cannot_be_is_refused_and_changes_nothing(settings, line, cause):
    club = Club("ENGLAND", settings=settings)
    before = club.state
    assert cause in refusal(club.master(line))
    assert club.state == before


EDITS = {
    "EDIT Scotland is conquered": {"run_in_scotland": 2},
    "EDIT Scotland conquered\nEDIT Scotland no longer conquered": {},
    "EDIT the Scots have invaded": {"scots_have_invaded": True},
    "EDIT England has 2 wins against France": {"run_in_france": 2},
    "EDIT Wales is in revolt": {"wales_in_revolt": True},
    "EDIT Italy conquered by Germany": {"run_in_italy": 2},
    "EDIT Germany in revolt": {"rebels_ascendant": True},
    "EDIT Russia free": {"russian_run": 2},
    "EDIT Russia free\nEDIT Russia not free": {},
    "EDIT Poland and Lithuania are united": {"union": True},
    "EDIT Poland-Lithuania 1 win over Hungary": {"union": True, "beaten_by_union": {Realm.HUNGARY}},
    "EDIT Balkan defeats 2": {"balkan_defeats": 2},
    "EDIT Ottomans 3 victories": {"ottoman_victories": 3},
    "EDIT Bulgaria conquered by the Serbs": {"serbian_run_over_bulgaria": 2},
    "EDIT Serbia 1 win against Byzantium": {"serbian_run_over_byzantium": 1},
    "EDIT Ottomans 1 win against Serbia": {"wins_over_serbian_empire": 1},
    "EDIT Byzantium has been attacked": {"byzantium_attacked": True},
    "EDIT Serbia conquered": {"ottoman_conquests": {Realm.SERBIA, Realm.BULGARIA}},
}


@pytest.mark.parametrize(("mail", "changes"), list(EDITS.items()))
def test_an_edit_changes_just_what_it_names(mail, changes):
    club = Club("ENGLAND")
    step = club.master(mail)
    assert not refusal(step)
    assert club.state.history == replace(History(), **changes)
    assert ("The history is edited" in told(step)) == bool(changes)


def test_every_part_of_the_history_can_be_edited():
    assert {key for changes in EDITS.values() for key in changes} == set(History.__match_args__) - {"battles"}


def test_a_campaign_begun_on_paper_is_carried_in():
    paper = [
        "SET BATTLES 3",
        "EDIT ADD England invades Scotland and wins",
        "EDIT ADD England attacks Scotland and wins",
        "EDIT ADD the Ottomans attack Serbia and lose",
        "EDIT ADD Scotland attacks England and draws",
    ]
    club = Club("ENGLAND", dice=(1, 1, 6, 4), settings="\n".join(paper))
    assert RULES.status(club.state).phase == "1310s, battles 5 and 6"
    assert "Scotland revolts against England" in told(club.step)
    assert RULES.tables(club.state)[0].rows == (("1. England", "2", "1", "0"),)
    assert "no battle in which" in refusal(RULES.govern(RULES.new(), lines("EDIT ADD Wales attacks Italy and wins")))


def test_the_map_gives_a_conquered_realm_its_rulers_colour():
    club = Club("ENGLAND")
    colours = RULES.colours()
    assert colours["SCOTLAND"] in RULES.draw(club.step.notices[0].scene)
    picture = RULES.draw(club.master("EDIT Scotland conquered").notices[0].scene)
    assert colours["SCOTLAND"] not in picture
    assert "England rules Scotland" in picture
    assert all(
        f">{word}<" in picture for power in RULES.powers if "rebels" not in power.name for word in power.name.split()
    )
