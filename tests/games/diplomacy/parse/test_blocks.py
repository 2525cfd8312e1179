import pytest

from judge.core.errors import JudgeError
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.parse.blocks import phase_of
from judge.games.diplomacy.parse.lexer import lexicon_of
from judge.games.diplomacy.parse.line import read_line
from judge.games.diplomacy.rules.calendar import read_phase
from tests.games.diplomacy.text.helpers import Game, lines_of, rules_of


def read_when(variant, now, text):
    return phase_of(variant.calendar, now, read_line(lexicon_of(variant), f"PHASE {text}").control.when)


@pytest.mark.parametrize(
    ("condition", "truth"),
    [
        ("Mun", True),
        ("Bur", False),
        ("German Army Munich", True),
        ("Munich army Germany", True),
        ("Ge A Mun", True),
        ("French Mun", False),
        ("F Mun", False),
        ("Eng F Lon THEN", True),
        ("English Channel", False),
        ("Germany is in Munich:", True),
        ("StP/nc", False),
        ("F StP(sc)", True),
        ("NOT French Army Bur AND (Russian Sil OR Mos)", True),
        ("Mun OR Bur AND Pic", False),
        ("Mun OR (Bur AND Pic", True),
        ("NOT (Mun OR Bur)", False),
    ],
)
def test_conditions(condition, truth):
    game = Game()
    game.send("FRANCE", f"if {condition}\nA Par H\nelse\nA Par - Bur\nendif\nA Mar H")
    assert (game.orders("FRANCE"), game.refusals) == (["A PAR H" if truth else "A PAR - BUR", "A MAR H"], [])


def test_ifs_nest_and_the_first_true_branch_alone_counts():
    game = Game()
    game.send(
        "FRANCE",
        """IF Bur
             IF Mun
               A Par - Gas
             ELSE
               A Par - Pic
             ENDIF
           ELSE IF Mun
             IF Ber
               A Mar - Spa
             END IF
           ELSE IF Ber
             A Mar - Pie
           ELSE
             F Bre H""",
    )
    assert (game.orders("FRANCE"), game.refusals) == (["A MAR - SPA"], [])


@pytest.mark.parametrize(
    "line", ["IF Qqq", "IF Nor Mun Ber", "IF Liv", "IF Munick", "IF Mun AND", "if Germany moves to Bur"]
)
def test_a_faulty_if_takes_neither_branch_and_costs_nothing_outside(line):
    game = Game()
    game.send("FRANCE", f"{line}\nA Par H\nELSE\nA Par - Bur\nENDIF\nA Mar H")
    assert game.orders("FRANCE") == ["A MAR H"]
    assert [each.line.number for each in game.step.verdicts if each.outcome.name == "REFUSED"] == [1, 2, 4]


def test_an_else_without_its_if_is_not_obeyed():
    game = Game()
    game.send("FRANCE", "A Par H\nELSE\nA Par - Bur")
    assert (game.orders("FRANCE"), len(game.refusals)) == (["A PAR H"], 2)


@pytest.mark.parametrize("line", ["IF Mun THEN A Par H", "If dislodged: A Par - Gas", "If German Mun, Par holds"])
def test_an_if_with_its_order_on_one_line_is_refused_alone(line):
    game = Game()
    game.send("FRANCE", f"{line}\nA Mar H")
    assert (game.orders("FRANCE"), len(game.refusals)) == (["A MAR H"], 1)


def test_ifs_nest_to_any_depth():
    game = Game()
    game.send("FRANCE", "IF Bur\n" + "IF Mun\n" * 50 + "A Par H\n" + "ENDIF\n" * 50 + "A Mar H\nENDIF\nF Bre H")
    assert game.orders("FRANCE") == ["F BRE H"]


@pytest.mark.parametrize(
    ("text", "phase"),
    [
        ("F1901M", "F1901M"),
        ("Autumn 1901", "F1901M"),
        ("Fall of 1902 retreat", "F1902R"),
        ("F1901B", "W1901A"),
        ("f 1901 builds", "W1901A"),
        ("Winter", "W1901A"),
        ("spring", "S1902M"),
        ("S1906M", "S1906M"),
    ],
)
def test_phases(text, phase):
    assert str(read_when(open_variant("standard"), read_phase("F1901M"), text)) == phase


@pytest.mark.parametrize(
    ("variant", "text", "reason"),
    [
        ("standard", "S1900M", "has been played"),
        ("standard", "S1907M", "5 game years"),
        ("standard", "Spring 1902 builds", "not a phase"),
        ("standard", "", "not a phase"),
        ("invasions", "Fall 455", "no phase F455M"),
    ],
)
def test_what_is_no_phase_to_order_for(variant, text, reason):
    calendar = open_variant(variant).calendar
    with pytest.raises(JudgeError, match=reason):
        read_when(open_variant(variant), calendar.start, text)


@pytest.mark.parametrize(
    ("text", "inside"),
    [
        ("A Par H", False),
        ("PHASE F1901M\nA Par H", True),
        ("IF Mun\nA Par H", True),
        ("IF Mun\nA Par H\nENDIF", False),
        ("If you can, give me more time", False),
    ],
)
def test_the_host_learns_whether_a_line_stands_in_a_block(text, inside):
    assert rules_of("standard").in_block(lines_of(text)) == inside
