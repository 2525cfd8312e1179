"""Positions to try lines on, each with the power that writes."""

from functools import cache

from judge.games.diplomacy import filing
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.parse.reading import Source
from tests.games.diplomacy.text.helpers import EMPIRE, Game, lines_of

FRENCH = "A PAR, A MAR, F BRE, F MAO, F ENG, A PIC, F SPA/SC, F AEG, A CON, F NTH, F STP/SC, A TYR, F TYS, F EDI"
FRANKISH = "A BEL, A FRA, A GES, F GEI, A NIZ, F MFR, A BRI, A DEI, F MIO, A PNI, F MHB, F EPE, A DNP, F MCE, A BIT"
OTHERS = {"GERMANY": "A MUN, A BEL", "ENGLAND": "F LON, A WAL"}
REALM = {"hsc": "BEL FRA AQU", "bsc": "LUT", "isc": "FRA", "flag": 4, "empire": True}
FAILED = {"hsc": "FRA", "isc": "FRA", "icc": "FRA", "empire": True, "target": "ROM"}
SCENES = {
    "moves": lambda: ("FRANCE", Game("standard", "F1901M", {"FRANCE": FRENCH, **OTHERS})),
    "names": lambda: ("FRANKS", Game("invasions", units={"FRANKS": FRANKISH, "SCOTS": "A LOT"})),
    "retreats": lambda: ("ITALY", Game("standard", "F1903R", {"AUSTRIA": "A TRI"}, None, {"ITALY A TRI": "ALB VEN"})),
    "builds": lambda: ("FRANCE", Game("standard", "W1902A", {}, {"FRANCE": "PAR BRE MAR"})),
    "removals": lambda: ("AUSTRIA", Game("standard", "W1902A", {"AUSTRIA": "A SER, F ALB, A GAL"}, {"AUSTRIA": "SER"})),
    "sites": lambda: ("FRANKS", Game("invasions", "W460A", {}, {"FRANKS": "BEL FRA LUT AMC GES GEI"})),
    "empire": lambda: ("FRANKS", Game("invasions", "W460A", {}, {"FRANKS": EMPIRE}, FRANKS=REALM)),
    "failed": lambda: ("FRANKS", Game("invasions", "W460A", {}, {"FRANKS": EMPIRE}, FRANKS=FAILED)),
}


@cache
def _scene(name):
    return SCENES[name]()


def sent(scene, text, source=Source.MAIL):
    """The orders that a text files, and its verdicts."""
    power, game = _scene(scene)
    step = filing.submit(open_variant(game.rules.variant), game.state, frozenset({power}), lines_of(text), source)
    return [str(order) for order in step.state.orders.get(power, ())], step.verdicts
