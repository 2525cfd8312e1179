"""The dice records of release 1.0.0 verify, whatever has become of the wording and the stored formats."""

import gzip
import json
import re
from pathlib import Path

import pytest

from judge.games import catalogue
from judge.host import audit
from tests.releases.test_releases import RELEASES, reopen
from tests.support.table import Table


def released(name, turns=None):
    record = json.loads(gzip.decompress((Path(__file__).parent / f"1.0.0-{name}-record.json.gz").read_bytes()))
    return {**record, "turns": record["turns"][:turns]}


def verify(record):
    return audit.verify(record, catalogue())


@pytest.fixture(autouse=True)
def reworded(monkeypatch):
    """No result is in today's words, even while today's are still those of the release."""
    monkeypatch.setattr(audit._Replay, "has_todays_words", False)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["usa", "club"])
def test_a_game_played_to_its_end_verifies(name):
    findings = verify(released(name))
    assert (findings.faults, findings.caveats) == ([], ())
    assert findings.discarded


def test_the_masters_edit_is_listed_and_nothing_else():
    (edit,) = verify(released("usa", 10)).edits
    assert edit.startswith("Before turn 7 (Round 2, West), Central Kansas: was held by USA")
    assert edit.endswith("USA 1 inf")
    assert verify(released("club")).edits == ()


@pytest.mark.parametrize("record", [("stopped",), ("usa", 5)])
def test_a_record_that_stops_early_says_that_its_end_may_be_missing(record):
    findings = verify(released(*record))
    assert findings.faults == []
    assert "Its end may be missing" in findings.caveats[0]


def reword(pattern, replacement):
    def tamper(turn):
        turn["results"], made = re.subn(pattern, replacement, turn["results"], count=1)
        assert made

    return tamper


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "tamper"),
    [
        ("usa", lambda turn: turn["throws"][0].__setitem__(3, turn["throws"][0][3] % 10 + 1)),
        ("usa", lambda turn: turn["before"]["blocks"][0]["orders"].pop()),
        ("usa", lambda turn: turn["before"]["position"]["units"].popitem()),
        ("usa", lambda turn: turn.update(after="0")),
        ("usa", reword(r" \d+/", " 11/")),
        ("usa", reword(r"(/\d+)\*", r"\1")),
        ("usa", reword(r"Cities: WEST", "Cities: WEST 1")),
        ("usa", reword(r"(  +WEST) \d", r"\1 9")),
        ("usa", reword(r"Held by WEST", "Held by EAST")),
        ("club", lambda turn: turn["throws"].pop()),
        ("club", lambda turn: turn["before"]["engagement"].update(reports={"attacker": "draw"})),
        ("club", lambda turn: turn["before"]["history"].update(ottoman_victories=5)),
        ("club", lambda turn: turn.update(after="0")),
        ("club", reword(r"\n\n.* wins?\. ", "\n\nA draw. ")),
        ("club", reword(r"D10 shows \d+", "D10 shows 11")),
        ("club", reword(r"Attacker: .*", "Attacker:  Achaea")),
    ],
)
def test_an_altered_turn_is_found(name, tamper):
    record = released(name, 4)
    tamper(record["turns"][-1])
    assert any(fault.startswith("Turn 3") for fault in verify(record).faults)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["invasionusa", "fourteenthcentury"])
def test_a_game_begun_under_the_release_and_ended_now_verifies(name, tmp_path, monkeypatch):
    monkeypatch.undo()
    table = Table.at(reopen(RELEASES[0], tmp_path), name)
    table.master("rollback")
    table.play(2)
    table.master("terminate")
    findings = verify(json.loads(table.master("record").attachments[f"{name}-record.json"]))
    assert (findings.faults, findings.caveats, findings.edits) == ([], (), ())
