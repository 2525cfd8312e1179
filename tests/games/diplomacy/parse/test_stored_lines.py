"""Orders for later phases are stored as text, so what a release accepted must go on meaning the same."""

from pathlib import Path

import pytest

from judge.games.diplomacy.parse.reading import Source
from tests.games.diplomacy.parse.scenes import sent

GROUPS = (Path(__file__).parent / "stored_lines.txt").read_text(encoding="utf-8").split("\n== ")[1:]


@pytest.mark.slow
@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.partition("\n")[0])
def test_a_stored_line_means_what_it_meant(group):
    head, *texts = group.strip().split("\n")
    scene, orders = head.split(": ")
    read = {text: sent(scene, text.replace(" \\ ", "\n"), Source.KEPT)[0] for text in texts}
    assert read == dict.fromkeys(texts, orders.split("; "))


def test_a_stored_order_after_talk_was_accepted_and_still_counts():
    assert sent("moves", "That should do it. A Par - Bur", Source.KEPT)[0] == ["A PAR - BUR"]
    assert sent("moves", "That should do it. A Par - Bur")[0] == []
