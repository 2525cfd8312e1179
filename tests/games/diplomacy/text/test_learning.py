"""RULES, MOVES, the terms of HELP, and the hints of a practice game."""

import re

import pytest

from judge.core.document import maps_in
from judge.core.errors import JudgeError
from judge.core.plain_text import as_text
from judge.core.play import Outcome
from judge.games.diplomacy.boards.builtin import BUILT_IN
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.boards.loading import examine
from judge.games.diplomacy.text.examples import example_names
from judge.games.diplomacy.text.primer import primer
from judge.games.diplomacy.text.trial import try_orders
from judge.games.diplomacy.text.wording import Wording
from judge.games.diplomacy.text.worked_year import worked_year
from tests.games.diplomacy.text.helpers import Game, lines_of, played, reads, rules_of, to_copy


@pytest.mark.parametrize("variant", ["standard", "invasions", "invasions-even", "fleet-rome", "build-anywhere"])
def test_the_worked_year_goes_as_the_primer_says(variant):
    game, year = Game(variant), worked_year(open_variant(variant))
    primer, power = game.rules.primer(), year.power
    spring, autumn, winter = to_copy(primer)
    (theirs,) = re.findall(r'ordered "(.*?)"', reads(primer))
    units = len(game.state.position.units_of(power))

    assert game.advance(**{power: spring, year.rival: theirs}).count("(*bounce*)") == 2
    assert year.center not in game.state.position.units
    game.advance(**{power: autumn, year.rival: theirs})
    assert game.state.position.owners[year.center] == power
    assert f"With {units + 1} centres and {units} units, you get 1 more." in reads(primer)
    game.advance(**{power: winter})
    assert len(game.state.position.units_of(power)) == units + 1
    if variant == "invasions":
        assert ("[H+1]" in reads(primer), game.state.position.realms[power].flag) == (True, 1)


def test_two_players_are_not_told_to_find_allies():
    assert "Nobody wins alone" not in reads(rules_of("france-austria").primer())


@pytest.mark.parametrize("variant", BUILT_IN)
def test_the_rules_fit_a_screen_and_order_nothing_when_pasted_back(variant):
    game = Game(variant)
    text = as_text(game.rules.primer())
    assert len(text.partition("A WORKED YEAR")[0].splitlines()) <= 30
    game.send(worked_year(open_variant(variant)).power, text)
    assert game.outcomes == {Outcome.PROSE}


def ring(*units, centers="ABC", start="S1901M"):
    """Up to six provinces in a ring, AAA to FFF. Each power has one centre, and perhaps an army there."""
    codes = [letter * 3 for letter in "ABCDEF"[: 3 if centers == "ABC" else 6]]
    file = {
        "start": start,
        "victory": len(centers),
        "provinces": [{"code": c, "name": f"{c[0]}land", "kind": "land", "center": c[0] in centers} for c in codes],
        "army": [[code, codes[at - 1]] for at, code in enumerate(codes)],
        "fleet": [],
        "powers": {
            name: {"units": [f"A {letter * 3}"] * (letter in units), "centers": [letter * 3]}
            for name, letter in zip(("Moors", "Medes", "Picts"), centers, strict=True)
        },
    }
    return examine("ring", file).variant


@pytest.mark.parametrize(
    ("variant", "told", "trial"),
    [
        (ring(*"ABC"), 'You asked for help, and the Picts ordered "Army Cland supports', "Army Aland holds"),
        (ring(start="W1900A"), "The game opened with builds", "Build Army Aland"),
        (ring(*"ACE", centers="ACE"), "which leaves it empty", "Army Aland to Bland"),
    ],
)
def test_a_board_with_no_neutral_centre_has_a_worked_year_and_a_trial(variant, told, trial):
    text = reads(primer(Wording(variant)))
    assert told in text and "With 2 centres and 1 unit, you get 1 more." in text
    names = example_names(variant)
    lines = lines_of(f"{names['one']}\n{names['other']}")
    assert trial in (names["one"], names["other"])
    assert [each.outcome for each in try_orders(Wording(variant), variant.start(), lines)[2]] == [Outcome.ACCEPTED] * 2


def test_moves_lists_moves_supports_and_convoys_by_name():
    game = Game(units={"ENGLAND": "A WAL, F ENG", "FRANCE": "A PIC"})
    text = reads(game.rules.moves(game.state, frozenset({"ENGLAND"}), ""))
    assert "Army Wales To Liverpool, London or Yorkshire. By convoy to Belgium*, Brest* or Picardy." in text
    assert (
        "French Army Picardy where it stands, or to Belgium or Brest; Army Wales where it stands, or to London" in text
    )
    assert "Army Wales to Belgium, Brest, London or Picardy." in text.partition("It can convoy:")[2]


@pytest.mark.parametrize("typed", ["stp", "St. Petersburg", "st pet", "F STP/sc"])
def test_moves_for_a_province_gives_its_neighbours_and_a_map(typed):
    game = Game()
    document = game.rules.moves(game.state, frozenset(), typed)
    assert "A fleet in St Petersburg (north coast) can move to Barents Sea or Norway." in reads(document)
    assert "Moscow (Russian army)" in reads(document)
    assert game.rules.draw(next(maps_in(document)).scene).startswith("<svg")


@pytest.mark.parametrize(
    ("typed", "answer"), [("North ", "could be"), ("Burgandy", "Did you mean Burgundy"), ("?", "GET")]
)
def test_moves_asks_about_a_name_that_it_cannot_place(typed, answer):
    with pytest.raises(JudgeError, match=answer):
        rules_of("standard").moves(Game().state, frozenset(), typed)


def test_the_glossary_has_the_terms_of_its_own_game():
    standard, invasions = (rules_of(variant).glossary() for variant in ("standard", "invasions"))
    assert {"standoff", "convoy", "void", "supply centre"} <= standard.keys()
    assert {"bsc", "hsc", "isc", "icc", "flag", "raise", "ocean"} <= invasions.keys() - standard.keys()


def test_a_hint_comes_when_its_rule_matters():
    game = Game()

    def hints():
        return game.rules.hints(game.state, frozenset({"FRANCE"}), [game.step.notices[0].report])

    assert not {"standoff", "supply centre", "build"} & hints().keys()
    game.advance(FRANCE="A Par - Bur; A Mar - Spa", GERMANY="A Mun - Bur")
    assert {"standoff", "supply centre"} <= hints().keys()
    game.advance()
    assert hints().keys() == {"build"}


@pytest.mark.slow
def test_the_orders_that_a_hint_suggests_are_accepted():
    rules, steps = played("invasions9", 3, 14)
    tried = set()
    for step in steps:
        for seat in rules.seats(step.state):
            for name, hint in rules.hints(step.state, seat, [step.notices[0].report]).items():
                if orders := re.findall(r'"(.*?)"', hint):
                    sent = rules.submit(step.state, seat, lines_of("\n".join(orders)))
                    assert [each.outcome for each in sent.verdicts] == [Outcome.ACCEPTED] * 2
                    tried.add(name)
    assert tried == {"support", "convoy"}
