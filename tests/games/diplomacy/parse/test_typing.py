"""Lines as players type them. The meanings are model-labelled."""

import textwrap

import pytest

from judge.core.play import Outcome
from tests.games.diplomacy.text.helpers import Game


def france():
    french = "A PAR, A MAR, F BRE, F MAO, F ENG, A PIC, F SPA/SC, F AEG, A CON, F NTH, F STP/SC, A TYR, F TYS, F EDI"
    return Game(phase="F1901M", units={"FRANCE": french, "GERMANY": "A MUN, A BEL", "ENGLAND": "F LON, A WAL"})


def franks():
    frankish = "A BEL, A FRA, A GES, F GEI, A NIZ, F MFR, A BRI, A DEI, F MIO, A PNI, F MHB, F EPE, A DNP, F MCE, A BIT"
    return Game("invasions", units={"FRANKS": frankish, "SCOTS": "A LOT"})


def cases(table):
    """Each heading is what the lines below it mean."""
    return [(line.strip(), orders.split("; ")) for orders, lines in table.items() for line in lines.strip().split("\n")]


STANDARD = {
    "A PAR - BUR": """
        par bur
        a paris moves to burgundy
        A(Par)-Bur
        A Par – Bur
        A Par → Bur
        PAR=>BUR
        Ａ Ｐａｒ － Ｂｕｒ
        **A Par - Bur**
        _A Par - Bur_
        [color=red][b]A Par - Bur[/b][/color]
        ~~A Par - Gas~~ A Par - Bur
        | A Par | - | Bur |
        • A Par - Bur
        2) A Par - Bur
        France: Army Paris -> Burgundy. (*bounce*)
        [FRANCE] A Par - Bur
        France - A Par - Bur
        Revised orders: A Par - Bur
        Fall 1901: A Par - Bur
        A Par - Bur // and hope
        A Par - Bur # and hope
        A Par - Bur (arranged bounce)
        A Par - Bur -- arranged bounce
        A Par - Bur, thanks!
        A Par - Bur. Good luck everyone
        Par-Bur :)
        A. Par. - Bur.
        A Paris (PAR) - Burgundy (BUR)
        Move the army in Paris to Burgundy please
        Move to Burgundy from Paris
        Paris army to Burgundy
        Paris (A) - Burgundy
        APar-Bur
        A Par ー Bur。
        \x1b[31mA Par - Bur\x1b[0m
        Army Paris to move to Burgundy
        I move Paris to Burgundy
        Army Paris will attack Burgundy
        F Par - Bur
        A Pra - Burgandy
        A Par - Gas; A Par - Bur
    """,
    "A PAR H": """
        A Par xxx
        Paris stands
        A Par - hold
        A Par: holds position
        Hold Paris
        The army in Paris holds its position
    """,
    "A MAR S A PAR - BUR": """
        mar s par bur
        A Mar to support A French Par to Bur
        The army at Marseilles support move to Burgundy from Paris.
        A Mar S (A Par - Bur)
        A Mar. sup. A Par. - Bur.
        A Mar suports A Par - Bur
        Marseilles supporting the move from Paris to Burgundy
        Marseilles supports the attack on Burgundy from Paris
        support Paris to Burgundy with Marseilles
    """,
    "F NTH S F LON": """
        F Nth S English F Lon
        F Nth S Eng F Lon
        F Nth S (English) F Lon H
        F(Nth) S EF(Lon)
        North Sea support holds London
        The fleet at North Sea support hold to London.
    """,
    "F AEG C A CON - GRE": """
        F AEG con A Con-Gre
        aeg f con-gre
        The fleet at Aegean Sea convoy to Greece from Constantinople.
        Aegean fast ferry Constantinople to Greece
        F Aeg T A Con-Aeg-Gre
    """,
    "A PIC - NWY": """
        A Pic-Eng-Nth-Nwy
        A Pic - Nwy via English Channel, North Sea
        A Pic - Nwy (via convoy)
        A Pic convoys to Norway
    """,
    "A PIC - BEL VIA": "A Pic - Bel by sea\nA Pic-Eng-Bel",
    "F STP/SC - FIN": "F St. Pete (s.c.) - Fin\nF StPsc - Fin\nF Stp-sc - Fin\nF StP/nc - Fin\nSaint Petersburg - Fin",
    "F MAO - SPA/NC": "F Mid-Atl - Spa/n\nF MAO - Spain north\nF MAO to the north coast of Spain",
    "F MAO - WES": "F Mid Atlantic - W Med",
    "F TYS - ION": "F Tyr - Ion",
    "F TYS H": "F Tyr H",
    "A TYR H": "A Tyr H",
    "F NTH - NWY": "F Nth - Nor",
    "A PAR H; A MAR H": "Par and Mar hold\nHold Par, Mar\nA Par H A Mar H",
    "A PAR - BUR; A MAR S A PAR - BUR; F BRE H": "par-bur mar s par-bur bre h\nPar-Bur, Mar S Par-Bur; Bre H",
}

INVASIONS = {
    "A GES H": "A Ger Sup H\nA Germania S H\nGerm. Sup. holds\nA Germania H",
    "A BRI S A DEI": "A Bri sup A Dei\nA Bri Sup sup Deira",
    "A NIZ - BOL": "A Nizni-Novgorod - Bolgar\nNizni Novgorod Bolgar\nA Nizhny Novgorod to Bolgar",
    "A NIZ - NOV": "A Nizni-Novgorod-Novgorod\nA Niz-Nov\nA Nizni - Novgorod",
    "F MIO - ADR": "F Mare Ion - Mare Adr\nF Ionium - Adriaticum\nF Ionian Sea - Adriatic Sea\nF M. Ionium - M. Adr",
    "A PNI - PNS": "A Panonia Inferior - Pann Sup\nPannonia I - Pannonia S\nA Pannonia - Pannonia",
    "F EPE - WPE": "F E Pontus - W Pontus",
    "F EPE - PON": "F EPE - Pontus",
    "F MHB - SEA": "F Mare Hibernicum - Sea of Mann\nF MHB - Sea of Man",
    "A DNP - DNS": "A Dnieper - Dniester",
}


@pytest.mark.parametrize(("line", "orders"), cases(STANDARD))
def test_a_line_with_one_meaning_is_read_so(line, orders):
    game = france()
    game.send("FRANCE", line)
    assert (game.orders("FRANCE"), game.refusals) == (orders, [])


@pytest.mark.parametrize(("line", "orders"), cases(INVASIONS))
def test_long_names_are_read_however_they_are_cut(line, orders):
    game = franks()
    game.send("FRANKS", line)
    assert (game.orders("FRANKS"), game.refusals) == (orders, [])


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("A Par - Bur or Gas", "more than one place"),
        ("A Par - Bur, Gas", "more than one place"),
        ("A Par - Bur (or Gas)", "more than one place"),
        ("A Par - Bur/Gas", "not a whole order"),
        ("A Par - Bur (if Germany agrees)", '"if"'),
        ("A Par - Bur - not this one", "in doubt"),
        ("A Par - Bur instead of A Par - Gas", '"instead of"'),
        ("A Par - Bur, but only if Germany agrees", "in doubt"),
        ("A Par - Bur?", "question mark"),
        ("A Par - Bur with support from Mar", "order of its own"),
        ("A Par - Bur - Mun", "not a sea"),
        ("A Par - Bru", "could be Brest or Burgundy"),
        ("F Edi - Nor", "could be North Sea or Norwegian Sea"),
        ("F MAO - Spa", "north coast or south coast"),
        ("A Par - Qqq", 'no province called "Qqq"'),
        ("A Par", "does not say what"),
        ("Move to Burgundy", "not a whole order"),
        ("Retreat to Burgundy", "which unit"),
        ("All hold except Paris", '"except"'),
        ("A Pic S A Par -", "not a whole order"),
        ("A Par lurks", '"lurks"'),
        ("A Mar supports move to Burgundy", "which unit"),
        ("A Mar S Bur from Par", "not a whole order"),
        ("F Eng C A Pic", "where the army is going"),
        ("A Par proxy to Germany", "no proxy orders"),
        ("Munich moves to Burgundy", "German, not French"),
        ("Germany: A Par - Bur", "which you do not play"),
        ("Spring 1901: A Par - Bur", "headed S1901"),
    ],
)
def test_a_line_with_no_one_meaning_gets_a_question(line, reply):
    game = france()
    game.send("FRANCE", line)
    assert game.orders("FRANCE") == []
    (refusal,) = game.refusals
    assert reply in refusal


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("A PNS H", "no unit in Pannonia Superior"),
        ("F ION - ADR", "no unit in Iona"),
        ("Germania H", "could be Germania Inferior or Germania Superior"),
        ("A Franconia - Germania", "cannot reach Germania Superior"),
        ("F MCE - Oceanus Atlanticus", "Australis or Oceanus Atlanticus Setentrionalis"),
    ],
)
def test_an_exact_code_is_no_slip_and_a_shared_beginning_no_guess(line, reply):
    game = franks()
    game.send("FRANKS", line)
    assert game.orders("FRANKS") == []
    assert reply in game.refusals[0]


def test_the_verdict_says_how_a_doubtful_name_was_read():
    game = france()
    game.send("FRANCE", "A Pra - Bur\nF Tyr to Ion\nA Bre H")
    assert [verdict.remark for verdict in game.step.verdicts] == [
        '"Pra" was read as Paris.',
        '"Tyr" was read as Tyrrhenian Sea.',
        "The unit in Brest is a fleet.",
    ]


@pytest.mark.parametrize(
    "line", ["A Par-Bur, A Mar-Qqq, F Bre-Gas", "A Par-Bur A Mar-Mos F Bre-Gas", "A Par-Bur, A Mar, F Bre-Gas"]
)
def test_a_bad_order_costs_no_other_on_its_line(line):
    game = france()
    game.send("FRANCE", line)
    assert (game.orders("FRANCE"), len(game.refusals)) == (["A PAR - BUR", "F BRE - GAS"], 1)


@pytest.mark.parametrize(
    "line",
    [
        "A Par - Bur would be a mistake",
        "A Par - Bur, A Mar - Pie would be a mistake",
        "I think A Par - Bur",
        "Last time I tried A Par - Bur, A Mar - Pie",
        "Do not order A Par - Bur",
        "Don't move Paris to Burgundy",
    ],
)
def test_an_order_inside_a_sentence_is_not_obeyed_and_the_sender_is_told(line):
    game = france()
    game.send("FRANCE", line)
    assert (game.orders("FRANCE"), game.outcomes) == ([], {Outcome.PROSE})
    assert "not taken as an order" in game.remarks


TALK = """Hi all,|Hello judge|Dear GM,|Here are my orders:|Thanks - Mark|thanks a lot|a bit late|A bit late, sorry
Ben|Con|Don|W|F|-|--|Best regards, Ben|Cheers, Dan|Welcome to Paris|A pleasure to play with you
Hold on, I'll send more later|Home now|Paris is lovely in the spring|Sent from my iPhone
Support is appreciated|He attacks Burgundy|Good luck to all|Stay safe|John Smith, 12 North Road
Move along|A war with Germany is coming|a war is coming|see you in Rome|Rome wasn't built in a day
Got it, thanks|If you can, give me more time|Phase two of my plan|All the best|All good|No changes
Pass it on|Rest assured|To whom it may concern|Go Franks!|Tel: +44 20 7946 0000|ann@example.org
https://example.org/a-b|Retreat is not an option|Building trust takes time|Please remove me from the cc
Sorry for the delay|A quick one this time|Orders below|Happy new year|P.S. I am away next week
Have a good weekend|May the best player win|Back to work|North wind today|Keep calm and carry on"""


@pytest.mark.parametrize("line", TALK.replace("\n", "|").split("|"))
@pytest.mark.parametrize(("board", "power"), [(france, "FRANCE"), (franks, "FRANKS")])
def test_talk_is_no_order_and_no_error(board, power, line):
    game = board()
    game.send(power, f"{line}\nAll hold")
    assert game.step.verdicts[0].outcome is Outcome.PROSE
    assert game.refusals == []
    assert power not in game.status.waiting


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("A Tri-Alb", ["A TRI R ALB"]),
        ("Retreat Trieste to Venice", ["A TRI R VEN"]),
        ("A Tri retreats OTB", ["A TRI D"]),
        ("A Tri - off the board", ["A TRI D"]),
        ("Retreat to Albania", ["A TRI R ALB"]),
        ("Disband", ["A TRI D"]),
        ("Disband all", ["A TRI D"]),
        ("disband the army", ["A TRI D"]),
        ("A Tri - Alb or Ven", []),
        ("A Tri H", []),
    ],
)
def test_retreats(text, orders):
    game = Game(phase="F1903R", units={"AUSTRIA": "A TRI"}, dislodged={"ITALY A TRI": "ALB VEN"})
    game.send("ITALY", text)
    assert (game.orders("ITALY"), bool(game.refusals)) == (orders, not orders)


@pytest.mark.parametrize(
    ("power", "text", "orders"),
    [
        ("FRANCE", "build army paris and fleet brest", ["A PAR B", "F BRE B"]),
        ("FRANCE", "B A Par B F Bre", ["A PAR B", "F BRE B"]),
        ("FRANCE", "A Par B F Bre B", ["A PAR B", "F BRE B"]),
        ("FRANCE", "Builds:\nA Par\nF Bre", ["A PAR B", "F BRE B"]),
        ("FRANCE", "Build 2 fleets in Brest and Marseilles", ["F BRE B", "F MAR B"]),
        ("FRANCE", "Build Brest (F)", ["F BRE B"]),
        ("FRANCE", "Build Par F Bre", ["A PAR B", "F BRE B"]),
        ("FRANCE", "+A Par", ["A PAR B"]),
        ("FRANCE", "Build Paris", ["A PAR B"]),
        ("FRANCE", "Build a new fleet in Brest, waive the rest", ["F BRE B", "WAIVE", "WAIVE"]),
        ("FRANCE", "Waive build in Paris", ["WAIVE"]),
        ("FRANCE", "waive 2", ["WAIVE", "WAIVE"]),
        ("FRANCE", "no builds", ["WAIVE", "WAIVE", "WAIVE"]),
        ("FRANCE", "Build Brest", []),
        ("FRANCE", "Build a fleet", []),
        ("FRANCE", "Build Qqq", []),
        ("AUSTRIA", "-F Alb", ["F ALB D"]),
        ("AUSTRIA", "Removals\nDestroy the unit at Albania", ["F ALB D"]),
        ("AUSTRIA", "R Alb", ["F ALB D"]),
        ("AUSTRIA", "Galicia", ["A GAL D"]),
        ("AUSTRIA", "remove the fleet", ["F ALB D"]),
        ("AUSTRIA", "remove an army", []),
        ("AUSTRIA", "+A Gal", []),
    ],
)
def test_adjustments(power, text, orders):
    game = Game(
        phase="W1902A",
        units={"AUSTRIA": "A SER, F ALB, A GAL"},
        centers={"AUSTRIA": "SER VIE", "FRANCE": "PAR BRE MAR"},
    )
    game.send(power, text)
    assert (game.orders(power), bool(game.refusals)) == (orders, not orders)


@pytest.mark.parametrize(
    "text",
    [
        "BSC Lutetia Ger Sup Armorica",
        "BSCs: Lutetia, Germania Superior and Armorica.",
        "BSC Lut,\nGes, Amc",
        "BSCs:\n1. Lut\n2. Ges\n3. Amc",
        "build centres = Lut; Ges; Amc",
        "BSC Lut > Ges > Amc",
        "BSC Lut\nBSC Ges\nBSC Lut\nBSC Amc",
    ],
)
def test_a_winter_list_may_be_written_in_many_ways(text):
    game = Game("invasions", "W460A", units={}, centers={"FRANKS": "BEL FRA LUT AMC GES GEI"})
    game.send("FRANKS", text)
    assert (game.orders("FRANKS"), game.refusals) == (["BSC LUT", "BSC GES", "BSC AMC"], [])


@pytest.mark.parametrize("width", range(60, 81, 3))
@pytest.mark.parametrize("prefix", ["", "Franks: ", "   1. "])
def test_an_order_that_a_mail_program_wrapped_is_read_whole(prefix, width):
    game = Game("invasions", units={"FRANKS": "F OAS, F MCE"})
    order = "Fleet Oceanus Atlanticus Setentrionalis SUPPORT Fleet Mare Celticum -> Oceanus Atlanticus Australis"
    game.send("FRANKS", f"{textwrap.fill(prefix + order, width, break_on_hyphens=False)}\nBen")
    assert (game.orders("FRANKS"), game.refusals) == (["F OAS S F MCE - OAA"], [])


def test_a_name_below_a_long_order_is_not_its_destination():
    game = Game("invasions", units={"FRANKS": "F OAS, F MCE"})
    game.send("FRANKS", "Fleet Oceanus Atlanticus Setentrionalis SUPPORT Fleet Mare Celticum\nDon")
    assert (game.orders("FRANKS"), game.refusals) == (["F OAS S F MCE"], [])
