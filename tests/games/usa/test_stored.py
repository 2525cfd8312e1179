import json
from pathlib import Path

import pytest

from judge.core.errors import JudgeError
from judge.games.usa import FAMILY
from tests.games.usa.helpers import (
    RULES,
    filed,
    play,
    position,
    started,
)

FORMAT_1 = Path(__file__).with_name("state-format-1.json")


def every_kind_of_thing():
    options = ("rounds 3", "transport", "forward zones", "bid west 5", "pu buying east", "players 3")
    start = "SEA [WEST, truck] WEST 1 inf 1 hel | CHI [USA, tower] | POR [USA] USA 1 mil"
    state = position("WEST", start, *options, tokens=2, drawn=("Miners",))
    state = play(state, "MOVE 1 hel SEA-WWA CARRY 1 inf | LOSSES AT POR hel KEEPLAND | RETREAT BELOW 2 TO W2 | SPLIT")
    state = filed(state, "CONTINUE WEST 2\nREGROUP ALL WWA-W1\nGO\nTURN WEST 3\nPLACE 1 inf W1\nAUTO PLACE\nSPLIT")
    return filed(state, "DECKS 3 1\nTURN USA 2\nTOWER DET\nMOVE 1 mil POR-WWA\nSTRIKE SEA\nAUTO STRIKE", "USA")


def test_format_1_is_read_as_it_was_released_and_format_2_only_adds_to_it():
    stored = json.loads(FORMAT_1.read_text())
    assert RULES.load(stored) == every_kind_of_thing()
    options = stored["options"] | {"bonuses": {}, "computers": []}
    assert RULES.dump(every_kind_of_thing()) == stored | {"format": 2, "options": options, "kept": [], "conceded": []}


def test_a_later_format_is_refused():
    with pytest.raises(JudgeError, match="newer judge"):
        RULES.load({"format": 3})


def test_a_game_keeps_the_board_that_it_began_with():
    definition = json.loads(json.dumps(RULES.definition))
    definition["figures"]["cities_to_conquer"] = 20
    assert "of the 20 that they need" in FAMILY.restore(definition).describe(started())
