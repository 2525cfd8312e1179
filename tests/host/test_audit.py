import hashlib
import hmac
import json
import re
from collections import Counter

import pytest

from judge.cli import main
from judge.core.dice import SeededDice
from judge.store import history
from tests.support.table import Table, address


@pytest.fixture
def war(office):
    """Invasion USA, with the West about to make its first attack."""
    table = Table(office, variant="invasion-usa").start()
    table.play(2)
    return table


def attack(table, seed=0):
    table.play(1, seed)
    return list(history.turns(table.office.db, "demo"))[-1].throws


def ended(table):
    table.master("terminate")
    return json.loads(table.office.send(address("West"), "record demo").attachments["demo-record.json"])


def verify(record, tmp_path, capsys):
    (tmp_path / "record.json").write_text(json.dumps(record))
    status = main(["verify", str(tmp_path / "record.json")])
    return status, "".join(capsys.readouterr())


@pytest.mark.slow
def test_the_documented_method_gives_the_throws_and_the_promised_seed(war):
    throws = attack(war)
    promised = re.search(r"SHA-256 of the seed: (\w+)", war.last("West", "Starting").text)[1]
    hidden = war.office.game("demo").seeds[0].value
    assert "demo-record.json" not in war.master("record\nlist\nhistory\npredict").attachments
    assert not any(hidden in repr(mail) for mail in war.office.sent)
    war.master("terminate")
    seed = re.search(r"Seed: (\w+)", war.last("West").text)[1]
    assert hashlib.sha256(seed.encode()).hexdigest() == promised
    assert throws
    for context, serial, sides, face, _ in throws:
        digest = hmac.new(seed.encode(), f"{context}:{serial}:{sides}".encode(), "sha256").hexdigest()
        assert int(digest, 16) % sides + 1 == face


def test_faces_are_even():
    dice = SeededDice("a seed", "a phase")
    counts = Counter(dice.roll(10, "test") for _ in range(10_000))
    assert sorted(counts) == list(range(1, 11))
    assert all(900 < count < 1100 for count in counts.values())


@pytest.mark.slow
def test_after_a_rollback_the_same_orders_get_the_same_throws_and_others_get_unseen_ones(war, tmp_path, capsys):
    first = attack(war)
    war.master("rollback")
    assert attack(war) == first
    war.master("rollback")
    changed = attack(war, seed=1)
    assert changed
    assert not {throw.context for throw in changed} & {throw.context for throw in first}
    status, said = verify(ended(war), tmp_path, capsys)
    assert (status, f"Discarded by rollbacks: {2 * len(first)} throws" in said) == (0, True)


def test_a_resumed_game_gets_a_new_seed(war, tmp_path, capsys):
    attack(war)
    war.master("terminate\nresume")
    assert war.last("West").says("SHA-256 of the seed")
    attack(war)
    record = ended(war)
    assert len({seed["seed"] for seed in record["seeds"]}) == 2
    assert verify(record, tmp_path, capsys)[0] == 0


def change_face(record):
    throw = record["turns"][-1]["throws"][0]
    throw[3] = throw[3] % 10 + 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (change_face, "the seed gives"),
        (lambda record: record["seeds"][0].update(seed="another"), "not the one that the judge committed to"),
        (lambda record: record["turns"][-1]["throws"].pop(), "other throws"),
        (lambda record: record["turns"][-1].update(after="0"), "recorded position"),
        (lambda record: record["turns"][-1].update(results="West won"), "results that were mailed"),
        (lambda record: record["turns"].pop(1), "not numbered in order"),
        (lambda record: record.pop("turns"), "not a whole game record"),
    ],
)
def test_verify_finds_a_changed_record(war, tmp_path, capsys, tamper, fault):
    attack(war)
    record = ended(war)
    tamper(record)
    status, said = verify(record, tmp_path, capsys)
    assert (status, fault in said) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cut", "fault"),
    [
        (lambda record: record.update(turns=record["turns"][:2]), "Its end is missing: it stops after turn 1"),
        (lambda record: record.update(turns=record["turns"][1:]), "Its beginning is missing: it starts at turn 1"),
        (lambda record: record.update(turns=[]), "its beginning and its end are missing"),
        (lambda record: record.pop("end"), "Its end is missing"),
        (lambda record: (record.pop("end"), record.update(format=1)), "Its end is missing"),
        (lambda record: record["turns"].pop(3), "It has 4 turns, and 5 were played"),
    ],
)
def test_only_a_whole_record_passes(war, tmp_path, capsys, cut, fault):
    attack(war)
    war.master("rollback")
    attack(war)
    record = ended(war)
    cut(record)
    status, said = verify(record, tmp_path, capsys)
    assert (status, fault in said, "Verified" in said) == (1, True, False)


@pytest.mark.slow
def test_each_edit_is_listed_and_a_position_changed_without_one_is_a_fault(war, tmp_path, capsys):
    assert war.master("edit add usa 1 mil CKS").accepted
    attack(war)
    assert war.master("edit control CKS west").accepted
    record = ended(war)
    status, said = verify(record, tmp_path, capsys)
    assert status == 0
    assert re.search(r"Before turn 3 \(Round 1, West\), Central Kansas: was .*; became .*1 mil", said)
    assert re.search(r"After the last turn, Central Kansas: was held by USA.*; became held by WEST", said)
    record["turns"][3]["edits"] = []
    status, said = verify(record, tmp_path, capsys)
    assert (status, "does not begin at the position" in said) == (1, True)
