"""An outsider ties each throw to its orders by docs/dice.md alone. The checks here call nothing of the judge's."""

import hashlib
import hmac
import json
import re

import pytest

from tests.support.table import Table


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def record_of(table):
    table.master("terminate")
    return json.loads(table.master("record").attachments[f"{table.name}-record.json"])


def throws_by_stakes(record, place, all_stakes):
    """Check a turn's faces against these stakes, and give each text with the throws that it decided."""
    turn = record["turns"][place]
    seed = [each["seed"] for each in record["seeds"] if each["first_turn"] <= place][-1]
    context, found = sha("\n" + turn["phase"]), []
    for stakes in all_stakes:
        context = sha(context + "\n" + stakes)
        throws = [throw for throw in turn["throws"] if throw[0] == context]
        for n, (_, _, sides, face, _) in enumerate(throws):
            digest = hmac.new(seed.encode(), f"{context}:{n}:{sides}".encode(), "sha256").hexdigest()
            assert int(digest, 16) % sides + 1 == face
        found.append((stakes, throws))
    assert sum(len(throws) for _, throws in found) == len(turn["throws"])
    return found


@pytest.mark.slow
def test_in_invasion_usa_each_battles_throws_rest_on_the_moves_that_made_it(office):
    table = Table(office, variant="invasion-usa").start()
    table.play(6)
    record, tied = record_of(table), 0
    for place, turn in enumerate(record["turns"]):
        for stakes, throws in throws_by_stakes(record, place, turn["stakes"]):
            if "\ndecks" in stakes:
                continue
            mover = stakes.split()[2]
            units = {line.split()[0]: line.split()[2:] for line in stakes.splitlines()[1:]}
            for order in turn["orders"][mover]:
                if move := re.fullmatch(r"MOVE \d+ (\w+) .*?([\w-]+)", order):
                    path = move[2].split("-")
                    assert f"{mover}/{move[1]}/{len(path) - 1}/{path[-2]}" in units[path[-1]]
                    tied += sum(throw[4].startswith(f"{path[-1]}:") for throw in throws)
    assert tied


def test_in_the_campaign_the_stakes_can_be_written_from_the_battles_and_the_rulings(office):
    def spelling(battle):
        return "{kind}/{attacker}/{defender}".format(**battle)

    def so_far(state):
        return "".join(f"{spelling(each)}/{each['result']}\n" for each in state["fought"])

    table = Table(office, variant="fourteenth-century")
    for line in ("force begin", "result attacker", "throw again", "result dice"):
        assert table.master(line).accepted
    record = record_of(table)
    start, ruled, again, diced = record["turns"]
    assert ruled["orders"] == {"MASTER": ["RESULT attacker"]}
    assert ruled["state"]["fought"][0]["result"] == "attacker"
    written = [
        [so_far(start["state"])],
        [so_far(ruled["state"])],
        [so_far(again["before"]) + "again 2"],
        [so_far(diced["before"]) + spelling(diced["before"]["open"][0]), so_far(diced["state"])],
    ]
    for place, stakes in enumerate(written):
        assert all(throws for _, throws in throws_by_stakes(record, place, stakes))
    assert again["edits"][0].endswith("to be thrown again")
