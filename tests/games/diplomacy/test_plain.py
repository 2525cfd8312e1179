"""The short way to read a mail gives what the grammar would."""

from random import Random

import pytest

from judge.games.diplomacy import turn
from judge.games.diplomacy.files.shelf import open_variant
from judge.games.diplomacy.mailed.cases import read_mail
from judge.games.diplomacy.plain import read_plain
from tests.games.diplomacy.helpers import facing, scripted_game, wild_orders


def test_code_that_begins_another_name_is_left_to_the_grammar_only_if_that_could_win():
    game = facing("standard", ITALY="F ION H; A VEN H")
    assert read_plain(game.variant, game.position, "ITALY", ["F ION - TYR"]) is None
    assert read_plain(game.variant, game.position, "ITALY", ["A VEN - TYR"]) == game.orders("A VEN - TYR")


@pytest.mark.parametrize("line", ["a ven h", "A VEN  H", "A VEN H ", "A VEN - XYZ", "A VEN", "", "BSC"])
def test_any_other_spelling_is_left_to_the_grammar(line):
    game = facing("standard", ITALY="A VEN H")
    assert read_plain(game.variant, game.position, "ITALY", ["A VEN H", line]) is None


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


@pytest.mark.parametrize("name", ["standard", "invasions"])
def test_both_readers_lead_to_the_same_position(name):
    variant, random = open_variant(name), Random(6)
    for _, played in scripted_game(name, 3)[::5]:
        position = played.before
        for power, orders in wild_orders(variant, position, random).items():
            lines = [garble(str(order), variant, random) for order in orders]
            if (plain := read_plain(variant, position, power, lines)) is not None:
                by_grammar = read_mail(variant, position, power, lines)
                ends = [turn.advance(variant, position, {power: read}).after for read in (plain, by_grammar)]
                assert ends[0] == ends[1], (position.phase, lines)
