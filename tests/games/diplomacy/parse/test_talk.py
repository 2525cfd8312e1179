"""Never on a guess, never without a word. The meanings are model-labelled."""

import re

import pytest

from judge.core.play import Outcome
from tests.games.diplomacy.parse.scenes import sent
from tests.games.diplomacy.text.helpers import Game


def outcomes(scene, text):
    orders, verdicts = sent(scene, text)
    return orders, {each.outcome for each in verdicts}


@pytest.mark.parametrize(
    "line",
    [
        "Here is what Italy wants from me. Par-Gas, Mar-Pie. Not likely!",
        "I was thinking Pic-Bel if England helps. Par-Bur. Any thoughts?",
        "I'd send Brest to Gascony and Paris to Burgundy. That keeps you covered.",
        "Par-Gas and Mar-Pie is my suggestion",
        "You could try this: Par-Gas, Mar-Pie",
        "Suppose Par-Gas; Mar-Pie; then what",
        "How about Par-Gas and Mar-Pie?",
        "Why not Par-Gas",
        "Welcome to Paris, my friend",
        "Par-Gas worked last time",
        "Germany moves Munich to Burgundy",
        "I will support you into Belgium",
        "I will move to Burgundy",
        "We should attack Munich together",
        "Move to Burgundy and I will support you",
        "Support me into Munich and Belgium is yours",
    ],
)
def test_talk_files_nothing_whatever_it_mentions(line):
    assert outcomes("moves", line) == ([], {Outcome.PROSE})


@pytest.mark.parametrize(
    ("scene", "line"),
    [
        ("moves", "Par-Gas. What do you think?"),
        ("moves", "Par-Gas, Mar-Pie. That's England's idea, not mine."),
        ("moves", "Par-Gas, Mar-Pie and you get Belgium"),
        ("moves", "Par-Gas, Mar-Pie?"),
        ("moves", "Par-Gas, Mar-Pie if Italy agrees"),
        ("moves", "Par-Gas. Only joking"),
        ("moves", "Last year: Par-Gas, Mar-Pie"),
        ("moves", "Sorry for the wait. A Par-Bur"),
        ("moves", "I want to move Paris to Burgundy"),
        ("moves", "Can you move my army from Paris to Burgundy?"),
        ("moves", "My army in Paris should go to Burgundy"),
        ("moves", "Have Marseilles support Paris"),
        ("moves", "Marseilles backs up Paris"),
        ("moves", "Mar supports it"),
        ("moves", "Attack Burgundy with Paris"),
        ("moves", "Fleet holds"),
        ("moves", "A Par S, good luck all"),
        ("moves", "A Par - Bur (Gas)"),
        ("moves", "A Par - Bur (not this one)"),
        ("moves", "A Par - Bur (not if Germany objects)"),
        ("moves", "A Pic - Bel (via Qqq)"),
        ("moves", "A Mar S A Par - Upper Burgundy"),
        ("moves", "A Mar A Par - Bur"),
        ("moves", "A Par holds in Burgundy"),
        ("builds", "I would like to build an army in Paris"),
        ("builds", "Build A Par or F Bre"),
    ],
)
def test_a_try_that_is_not_taken_is_refused(scene, line):
    assert outcomes(scene, line) == ([], {Outcome.REFUSED})


@pytest.mark.parametrize(
    ("scene", "line", "orders"),
    [
        ("moves", "A PAR SA MAR-BUR", "A PAR S A MAR - BUR"),
        ("moves", "F NTH SF LON", "F NTH S F LON"),
        ("moves", "f eng ca pic-lon", "F ENG C A PIC - LON"),
        ("moves", "F Bre S Pic to Picardy", "F BRE S A PIC"),
        ("moves", "Fr A Par-Bur", "A PAR - BUR"),
        ("moves", "FRA: Par-Bur", "A PAR - BUR"),
        ("moves", "A Par - Bur (not Picardy after all)", "A PAR - BUR"),
        ("moves", "A Par - Bur (no support)", "A PAR - BUR"),
        ("moves", "A Par - Bur (instead of Gas)", "A PAR - BUR"),
        ("moves", "A Par - Bur (to stop A Mun - Bur)", "A PAR - BUR"),
        ("moves", "A Par - Bur, good luck all", "A PAR - BUR"),
        ("moves", "par bur, good luck all", "A PAR - BUR"),
        ("moves", "Hi Bob, A Par-Bur as agreed", "A PAR - BUR"),
        ("moves", "My orders this week: A Par-Bur", "A PAR - BUR"),
        ("moves", "Mar S Par Bur, Bre H", "A MAR S A PAR - BUR; F BRE H"),
        ("names", "Gei S Fra Bel", "F GEI S A FRA - BEL"),
        ("builds", "Build F Bre, two short", "F BRE B"),
        ("sites", "BSC Lut,\nFra", "BSC LUT; BSC FRA"),
        ("builds", "A Par F Bre", "A PAR B; F BRE B"),
    ],
)
def test_a_line_with_one_meaning_is_taken(scene, line, orders):
    assert outcomes(scene, line) == (orders.split("; "), {Outcome.ACCEPTED})


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        ("moves", "England suggests:\n\nPar-Gas\nMar-Pie"),
        ("moves", "I have been thinking about it for a long while now, and I might play\nPar-Bur and Mar-Pie."),
        ("moves", "Spring:\nA Par - Bur"),
        ("builds", "Thanks,\nParis"),
        ("removals", "Spare F Alb"),
    ],
)
def test_the_words_before_an_order_can_make_it_none(scene, text):
    assert sent(scene, text)[0] == []


def test_orders_below_a_proposal_and_a_gap_are_the_writers_own():
    assert sent("moves", "England suggests:\nPar-Gas\n\nA Par - Bur")[0] == ["A PAR - BUR"]


def test_support_for_a_move_to_the_same_place_is_no_hold_if_that_move_is_ordered():
    assert outcomes("moves", "A Pic - Pic\nF Bre S A Pic - Pic") == ([], {Outcome.REFUSED})


@pytest.mark.parametrize(
    ("line", "advice", "followed"),
    [
        ("A Par - Bur hopefully", "after //", "A Par - Bur // hopefully"),
        ("A Par - Bur, and we shall see how it goes", "after //", "A Par - Bur // and we shall see how it goes"),
        ("A Par - Bur (if Germany agrees)", "send it alone", "A Par - Bur"),
        ("A Par - Bur?", "send it without", "A Par - Bur"),
        ("Sorry for the wait. A Par-Bur", "a line of its own", "Sorry for the wait.\nA Par-Bur"),
        ("I want to move Paris to Burgundy", "only the unit and what it is to do", "Paris to Burgundy"),
        ("IF Mun THEN A Par - Bur", "below the IF", "IF Mun THEN\nA Par - Bur\nENDIF"),
        ("Spring 1902:\nA Par - Bur", "begin it with PHASE", "PHASE Spring 1902:\nA Par - Bur"),
        ("Spring 1902: A Par - Bur", "a line of its own", "PHASE Spring 1902\nA Par - Bur"),
        ("A Par - Bur with support from Mar", "another line", "A Par - Bur\nMar S Par - Bur"),
    ],
)
def test_what_a_refusal_advises_is_accepted(line, advice, followed):
    assert advice in sent("moves", line)[1][-1].remark
    verdicts = sent("moves", followed)[1]
    assert verdicts[-1].outcome is Outcome.ACCEPTED
    assert Outcome.REFUSED not in {each.outcome for each in verdicts}


@pytest.mark.parametrize(
    ("scene", "form", "unclear"),
    [
        ("moves", "F Edi - {}", "Nor"),
        ("moves", "F MAO - Spa {}", ""),
        ("names", "{} H", "Germania"),
        ("names", "F Mio - {}", "Mare"),
        ("builds", "Build a fleet {}", ""),
        ("removals", "Remove an army {}", ""),
    ],
)
def test_each_choice_that_a_question_offers_is_accepted(scene, form, unclear):
    (verdict,) = sent(scene, form.format(unclear))[1]
    offered = re.search(r"(?:could be|reach the|(?:fleet|army) in) ([^.]* or .*?)(?: of Spain)?\.", verdict.remark)[1]
    for choice in re.split(", | or ", offered.rpartition("reach the ")[2]):
        assert outcomes(scene, form.format(choice))[1] == {Outcome.ACCEPTED}, choice


@pytest.mark.parametrize("text", ["Build A Par", "PHASE Summer\nA Par H"])
def test_the_phase_line_that_a_refusal_offers_is_accepted(text):
    game = Game()
    game.send("FRANCE", text)
    game.send("FRANCE", re.search(r"PHASE \w+", game.refusals[0])[0] + "\n" + text.splitlines()[-1])
    assert game.outcomes == {Outcome.ACCEPTED}
