"""A seat's own part of its mail, the report as data, and learning the game."""

import json
import re

import pytest

from judge.core.document import Items, maps_in
from judge.core.plain_text import as_text, plain
from judge.games.usa.text.learning import WORKED_ROUND
from tests.games.usa.helpers import RULES, advance, at, filed, position, result, started

FRONT = position(
    "WEST", "W2 [WEST] WEST 2 arm | W1 [WEST] WEST 1 inf | POR [USA, tower] USA 1 inf | S1 [SOUTH] SOUTH 1 inf"
)
WEST_MOVED = result(FRONT, "MOVE 2 arm W2-POR | MOVE 1 inf W1-WWA", "1 9 2")
REPORT = WEST_MOVED.notices[0].report


def brief(state, roles, *reports):
    return RULES.brief(state, frozenset(roles.split()), reports)


def words(document):
    return " ".join(as_text(document).split())


def test_the_text_of_a_result_is_a_view_of_its_stored_report():
    assert as_text(RULES.report(json.loads(json.dumps(REPORT)))) == WEST_MOVED.notices[0].text


def test_each_sides_dice_stand_apart():
    items = [item for block in RULES.report(REPORT) if isinstance(block, Items) for item in block.items]
    assert [(plain(item.words), item.note) for item in items if "/" in item.note] == [
        ("WEST (throws 1-2): 1 hit", "arm 1/4*, arm 9/4"),
        ("USA (throw 3): 1 hit", "inf 2/3*"),
    ]


def test_a_recap_has_the_battles_and_not_the_position():
    assert "WEST takes Portland" in words(RULES.recap(REPORT))
    assert "Held by" not in words(RULES.recap(REPORT))


def test_mail_goes_to_the_mover_and_the_next_and_the_others_hear_when_their_turn_comes():
    state = WEST_MOVED.state
    assert (brief(state, "WEST", REPORT).task, brief(state, "SOUTH", REPORT).task) == ("", "play SOUTH's turn")
    assert brief(state, "USA", REPORT) is None
    south = result(state)
    east = result(south.state)
    news = words(brief(east.state, "USA", REPORT, south.notices[0].report, east.notices[0].report).news)
    assert "WEST took Portland. You lost 1 inf; the enemy lost 1 arm." in news
    assert "WEST took Western Washington without a fight. Your tower in Portland was destroyed." in news
    assert "USA holds 29 cities. The invaders hold 1, and need 17 more." in news


def test_a_mover_waits_for_one_mail_while_computers_play():
    state = RULES.seat_computers(WEST_MOVED.state, frozenset(["SOUTH"]))
    assert brief(state, "WEST", REPORT) is None


def test_the_close_ups_show_the_seats_front_by_name():
    picture = next(maps_in(brief(FRONT, "WEST").board))
    drawn = RULES.draw(picture.scene)
    assert all(f">{name}<" in drawn for name in ("Portland", "Seattle", "W2"))
    assert ">Chicago<" not in drawn
    assert float(re.search(r'viewBox="0 0 ([\d.]+)', drawn)[1]) <= 560


def test_no_brief_or_report_depends_on_another_seats_secrets():
    secret = filed(FRONT, "TURN USA 2\nTOWER CHI\nSTANDING USA\nDECKS 3", "USA")
    secret = filed(secret, "CONCEDE", "EAST")
    step = result(secret, "MOVE 2 arm W2-POR | MOVE 1 inf W1-WWA", "1 9 2")
    assert step.notices == WEST_MOVED.notices
    assert brief(step.state, "SOUTH", REPORT) == brief(WEST_MOVED.state, "SOUTH", REPORT)


def test_the_primers_round_is_played_as_it_says():
    state = position(
        "WEST", "W2 [WEST] WEST 3 inf 1 arm 1 bmb | POR [USA] USA 2 inf | CHI [USA, tower]", round=1, tokens=2
    )
    seen = {}
    for turn in WORKED_ROUND:
        state = advance(filed(state, turn.orders, turn.power), " ".join(map(str, turn.dice))).state
        seen[turn.power] = at(state, "POR"), at(state, "W2"), state.position.hand
    assert seen["WEST"][:2] == ("[WEST] WEST 2 inf 1 arm", "[WEST] WEST 1 bmb")
    assert (seen["EAST"][2].units, seen["EAST"][2].strikes) == (("mil",) * 6 + ("hel",), 2)
    assert seen["USA"][0] == "[WEST] WEST 1 arm; USA 1 mil"


@pytest.mark.parametrize("term", ["blitz", "contested", "ncm", "pool", "token", "armor", "bmb", "oil", "combined arms"])
def test_the_glossary_knows_the_words_of_the_mails(term):
    assert RULES.glossary()[term]


def test_hints_come_when_a_rule_first_matters():
    west = frozenset(["WEST"])
    assert "contested" not in RULES.hints(FRONT, west, ())
    assert "contested" in RULES.hints(position("WEST", "POR [USA] WEST 1 inf; USA 1 inf"), west, ())
    assert RULES.hints(started(), west, ()) == {}


def test_a_battle_that_goes_on_is_named_to_those_in_it():
    step = result(FRONT, "MOVE 2 arm W2-POR", "9 9 9")
    assert "The fight for Portland goes on." in words(brief(step.state, "WEST", step.notices[0].report).news)
    assert "goes on" not in words(brief(step.state, "SOUTH", step.notices[0].report).news)


def test_the_position_says_why_ground_with_only_its_enemies_in_it_is_not_yet_theirs():
    state = position("WEST", "MIA [USA] EAST 1 inf | TAM [USA] EAST 1 inf; USA 1 inf | WAS [EAST] EAST 1 inf")
    assert "Land units take Miami only in their own turn" in " ".join(RULES.describe(state).split())


def test_the_list_of_targets_says_which_full_territories_block_a_way():
    state = position("WEST", "W1 [WEST] WEST 1 arm | W2 [WEST] WEST 5 inf | POR [USA] USA 1 inf")
    briefing = brief(state, "WEST")
    assert "No way is listed through Western Zone 2" in words((*briefing.todo, *briefing.board))
