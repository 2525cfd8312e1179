"""Orders in a newcomer's own words, and talk that comes close to them. The meanings are model-labelled."""

import pytest

from judge.core.play import Outcome
from tests.games.diplomacy.text.helpers import EMPIRE, Game

SCENES = {
    "moves": lambda: Game(units={"FRANCE": "A PAR, A MAR, F BRE, A LON, F NTH", "GERMANY": "A MUN"}),
    "names": lambda: Game("invasions", units={"FRANKS": "A LON, F MIO, A VOL, A GES"}),
    "sites": lambda: winter("BEL FRA GEI LUT", bsc="BEL GEI"),
    "flag": lambda: winter("BEL FRA GEI", bsc="BEL GEI", flag=1),
    "shrunk": lambda: winter("BEL FRA", hsc="BEL FRA"),
    "empire": lambda: winter(EMPIRE, hsc="FRA", isc="FRA", icc="FRA", empire=True),
    "failed": lambda: winter(EMPIRE, hsc="FRA", isc="FRA", icc="FRA", empire=True, target="ROM"),
}

MEANINGS = {
    ("moves", "A PAR - BUR"): """
        Send the army in Paris to Burgundy
        Army Paris invades Burgundy
        A Par heads to Bur
        Amry Paris - Burgundy
        A Par mvoe Bur
        #1 A Par - Bur
        Change of plan: A Par - Bur
    """,
    ("moves", "A PAR H"): "A Par hodl\nA Paris defends\nA Par stays in Paris",
    ("moves", "F BRE - PIC"): "Flt Bre - Pic\nFleeet Brest - Pic",
    ("moves", "A MAR - PIE; A PAR - BUR"): "1) A Par - Bur 2) A Mar - Pie",
    ("moves", "A MAR S A MUN - BUR"): "A Mar S A Mun (Ger) - Bur\nA Mar S Germany's army in Munich to Burgundy",
    ("moves", "F NTH C A LON - BEL"): "F Nth cvy A Lon-Bel",
    ("moves", "A LON - BEL"): "A Lon is convoyed to Belgium",
    ("names", "A GES - ALA"): "A GerSup - Ala",
    ("names", "A LON H"): "A London H",
    ("names", "F MIO - TYR"): "F Ionian Sea - Tyrrhenian Sea",
    ("names", "A VOL - TUR"): "A Volga - Turkish Empire",
    ("sites", "A BEL B"): "Raise an army in Belgica\nBiuld A Bel\nBelgica: build army\nIn Belgica build an army",
    ("sites", "BSC GEI; BSC LUT"): """
        My BSCs are Germania Inferior and Lutetia
        BSCs for next year: Gei, Lut
        Next year's BSCs: Gei, Lut
        Gei and Lut as BSCs
        B.S.C. Gei + Lut
        BSC 1) Gei, 2) Lut
    """,
    ("flag", "HSC GEI"): "My new HSC is Gei\nGei -> HSC\nName Gei as HSC\nBuild HSC Gei\n1st HSC: Gei [H+1]",
    ("shrunk", "DESTROY HSC FRA"): "Remove HSC Franconia\nDestroy the Franconia HSC\nHSC Franconia destroyed",
    ("empire", "IMPERIAL ORDER ROM"): "Imperial Order against Rome\nImperial Order: attack Rome\nImperal Order Rome",
    ("failed", "RETIRE IMPERIAL ORDER"): """
        [Retire Imperial Order]
        Retire the order
        Retire Rome
        Imperial Order Rome retire
        I retire my Imperial Order
    """,
}


def winter(centers, **realm):
    return Game("invasions", "W460A", {"FRANKS": "A ALA"}, {"FRANKS": centers}, FRANKS=realm)


def sent(scene, line):
    game, power = SCENES[scene](), "FRANCE" if scene == "moves" else "FRANKS"
    game.send(power, line)
    return game, sorted(game.orders(power))


@pytest.mark.parametrize(
    ("scene", "line", "meant"),
    [(scene, line.strip(), meant) for (scene, meant), lines in MEANINGS.items() for line in lines.strip().split("\n")],
)
def test_a_line_with_one_meaning_is_read_so(scene, line, meant):
    game, orders = sent(scene, line)
    assert (orders, game.refusals) == (meant.split("; "), [])


@pytest.mark.parametrize(
    ("scene", "line"),
    [
        ("moves", "Holding my breath"),
        ("moves", "Moving to London"),
        ("moves", "Going home"),
        ("moves", "Everyone stay calm"),
        ("moves", "Add a comment"),
        ("moves", "London is my home"),
        ("names", "A lot to think about"),
        ("flag", "Wait a bit"),
        ("flag", "Is Belgica an HSC"),
        ("flag", "Next year Belgica will be an HSC"),
        ("flag", "The Frisians' BSC is Friesland"),
        ("failed", "The Imperial Order on Rome failed"),
        ("sites", "Choose Belgica, Lutetia and Franconia for your BSCs."),
    ],
)
def test_talk_is_neither_obeyed_nor_refused(scene, line):
    game, orders = sent(scene, line)
    assert (orders, game.outcomes) == ([], {Outcome.PROSE})


@pytest.mark.parametrize("line", ["I was going to build an army in Belgica", "I would designate Belgica as home"])
def test_a_winter_order_inside_a_sentence_is_not_passed_over_in_silence(line):
    game, orders = sent("flag", line)
    assert orders == []
    assert "not taken as an order" in game.remarks


@pytest.mark.parametrize(("scene", "line"), [("moves", "F Nth cny A Lon-Bel"), ("names", "A Upper Germania - Ala")])
def test_no_part_of_an_order_with_an_unknown_word_is_obeyed(scene, line):
    game, orders = sent(scene, line)
    assert (orders, game.outcomes) == ([], {Outcome.REFUSED})
