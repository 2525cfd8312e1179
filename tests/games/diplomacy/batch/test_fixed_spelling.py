"""The short way to read a mail gives what the grammar would."""

from contextlib import suppress
from random import Random

import pytest

from judge.games.diplomacy.batch.cases import adjudicate
from judge.games.diplomacy.batch.fixed_spelling import read_fixed, read_moves
from judge.games.diplomacy.batch.typed_cases import read_mail
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.rules import turn
from judge.games.diplomacy.rules.calendar import MOVEMENT
from judge.games.diplomacy.rules.legality import check, movement_orders
from judge.games.diplomacy.rules.results import IllegalOrder
from tests.games.diplomacy.helpers import crowded, facing, scripted_game, tangled_orders, wild_orders


def test_code_that_begins_another_name_is_left_to_the_grammar_only_if_that_could_win():
    game = facing("standard", ITALY="F ION H; A VEN H")
    assert read_fixed(game.variant, game.position, "ITALY", ["F ION - TYR"]) is None
    assert read_fixed(game.variant, game.position, "ITALY", ["A VEN - TYR"]) == game.orders("A VEN - TYR")


@pytest.mark.parametrize(
    "line", ["a ven h", "A VEN  H", "A VEN H ", "A VEN - XYZ", "A VEN", "", "BSC", "A VEN S A ROM - ROM"]
)
def test_any_other_spelling_is_left_to_the_grammar(line):
    game = facing("standard", ITALY="A VEN H")
    assert read_fixed(game.variant, game.position, "ITALY", ["A VEN H", line]) is None


def garble(line, variant, random):
    """The line, or now and then one with a wrong kind of unit, a wrong place, or the verb of another phase."""
    words, luck = line.split(" "), random.random()
    places = [number for number, word in enumerate(words) if word in variant.board.places]
    if luck < 0.1:
        return " ".join({"A": "F", "F": "A"}.get(word, word) for word in words)
    if luck < 0.2 and places:
        words[random.choice(places)] = random.choice(sorted(variant.board.places))
    elif luck < 0.3 and words[0] in ("A", "F"):
        near = random.choice(sorted(variant.board.neighbours[words[1][:3]]))
        words[2:] = random.choice([["H"], ["D"], ["B"], ["R", near], ["-", near], ["-", near, "VIA"]])
    return " ".join(words)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["standard", "invasions"])
def test_both_readers_lead_to_the_same_position(name):
    variant, random = open_variant(name), Random(6)
    for _, played in scripted_game(name, 3)[::5]:
        position = played.before
        for power, orders in wild_orders(variant, position, random).items():
            lines = [garble(str(order), variant, random) for order in orders]
            if (plain := read_fixed(variant, position, power, lines)) is not None:
                by_grammar = read_mail(variant, position, power, lines)
                ends = [turn.advance(variant, position, {power: read}).after for read in (plain, by_grammar)]
                assert ends[0] == ends[1], (position.phase, lines)


def checked(variant, position, power, orders):
    legal = {}
    for order in orders:
        with suppress(IllegalOrder):
            exact = check(variant, position, power, order)
            legal[exact.unit.province] = exact
    return legal


@pytest.mark.slow
@pytest.mark.parametrize("name", ["standard", "invasions"])
def test_short_cuts_find_the_legal_orders_that_the_full_check_does(name):
    variant, random, compared = open_variant(name), Random(7), 0
    played = [each.before for _, each in scripted_game(name, 3) if each.before.phase.kind == MOVEMENT]
    positions = [*played[::5], *(crowded(variant, random) for _ in range(10))]
    for position in positions:
        for written_for in (position, random.choice(positions)):  # stale orders name units that are not there
            for power, orders in tangled_orders(variant, written_for, random).items():
                lines = [garble(str(order), variant, random) for order in orders]
                plain = read_fixed(variant, position, power, lines)
                legal = None if plain is None else checked(variant, position, power, plain)
                assert read_moves(variant, position, {power: lines}) == legal, lines
                assert movement_orders(variant, position, {power: plain or ()}) == (legal or {}), lines
                compared += len(legal or ())
    assert compared > 200


@pytest.mark.parametrize("explain", [False, True])
@pytest.mark.parametrize(
    ("units", "lines", "after"),
    [
        (["F TYS"], ["F TYR - ION"], ["F ION"]),
        (["F ION"], ["F ION - TYR"], ["F TYS"]),
        (["A TYR", "F TYS"], ["F TYR - ION", "A TYR - VEN"], ["F ION", "A VEN"]),
        (["A ROM", "F TYS"], ["F TYR C A ROM - TUN", "A ROM - TUN"], ["A TUN", "F TYS"]),
        (["A ROM"], ["A ROM - VEN"] * 1000 + ["A ROM - NAP"], ["A VEN"]),  # past the limit on a mail
    ],
)
def test_case_is_read_as_a_mail_with_or_without_explain(units, lines, after, explain):
    turns = [{"phase": "S1901M", "orders": {"ITALY": lines}}]
    case = {"units": {"ITALY": units}, "turns": turns, "explain": explain}
    assert adjudicate(open_variant("standard"), case)[0]["units"] == {"ITALY": after}
