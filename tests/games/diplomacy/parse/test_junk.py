"""Whatever a line holds, it gets a verdict, and the work stays bounded."""

from random import Random

import pytest

from judge.core.play import Docket, Outcome
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.parse import reading
from judge.games.diplomacy.rules.legality import check
from tests.games.diplomacy.text.helpers import Game, lines_of, played

WORDS = """A F army fleet - -> to from S C H R D B W + via convoy by or and not , , ; : . ( ) [ ] / ? nc sc north
coast of the Par Bur Mar Mare Nor Spa Sea Ger Sup Bel Fra Lut Flumen Germania France Franks English
German build remove waive all rest BSC HSC destroy ICC imperial order repeat retire pass IF ELSE ENDIF
THEN PHASE F1901M F460R Winter CLEAR EDIT add owner flag none 2 99999 xyzzy would I ß İ ½ ٣ \x00 ' _ * |
é"""


def junk(random, count):
    return "\n".join(
        random.choice([" ", " ", ""]).join(random.choices(WORDS.split(), k=random.randint(1, 7))) for _ in range(count)
    )


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "invasions9"])
def test_junk_gets_verdicts_and_files_only_legal_orders(variant):
    rules, steps = played(variant, 3, 14)
    random = Random(1)
    for step in steps[:-1]:
        state = step.state
        for _ in range(12):
            seat, lines = random.choice(rules.seats(state)), lines_of(junk(random, 8))
            for answer in (
                rules.preview(state, seat, lines),
                rules.govern(state, lines),
                rules.submit(state, seat, lines),
            ):
                assert {verdict.line for verdict in answer.verdicts} == set(lines)
            state = answer.state
            assert rules.on_file(state, seat)
        for power, orders in state.orders.items():
            assert [check(open_variant(variant), state.position, power, order) for order in orders] == list(orders)
        assert rules.advance(state, None, Docket("alpha", 1)).notices


@pytest.mark.parametrize(
    "line",
    [
        "A Par - Bur " * 500,
        "(" * 900,
        "Par " * 240,
        "Par," * 240,
        "- " * 450,
        "A Par" + " S A Par" * 120,
        "IF " + "NOT " * 240,
    ],
)
def test_a_long_line_files_nothing(line):
    game = Game()
    game.send("FRANCE", line)
    assert game.orders("FRANCE") == []
    assert Outcome.ACCEPTED not in game.outcomes


def test_names_that_could_be_almost_anything_are_not_all_tried():
    game = Game(
        "invasions", units={"FRANKS": ", ".join(f"F M{code}" for code in ("BR", "CB", "CE", "CI", "CR", "CY", "FR"))}
    )
    game.send("FRANKS", "F Mare S F Mare - Mare")
    assert "too many provinces" in game.refusals[0]


def test_a_mail_holds_a_limited_number_of_orders():
    game = Game()
    game.send("FRANCE", "A Par H\n" * reading.MOST_ORDERS + "A Par - Bur")
    assert (game.orders("FRANCE"), len(game.refusals)) == (["A PAR H"], 1)


def test_only_the_start_of_a_huge_mail_is_read():
    game = Game()
    game.send("FRANCE", "A Par H\n" + f"| {'x' * 900}\n" * 100 + "A Par - Bur")
    assert game.orders("FRANCE") == ["A PAR H"]
    assert ["were not read" in refusal for refusal in game.refusals] == [True]


def test_an_order_is_noticed_after_any_amount_of_talk_on_its_line():
    game = Game()
    game.send("FRANCE", "lorem ipsum dolor " * 10 + "amet. F Brest - English Channel")
    assert (game.orders("FRANCE"), len(game.refusals)) == ([], 1)
