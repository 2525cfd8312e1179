"""Names that fit only loosely: none is played on a guess, and no order is lost as talk."""

import pytest

from judge.core.play import Outcome, numbered
from judge.games.diplomacy.boards.loading import examine
from judge.games.diplomacy.game import DiplomacyRules
from judge.games.diplomacy.parse.reading import read

NAMES = {"ROM": "Roma", "ETR": "Etruria", "NOR": "Norway", "PRU": "Prussia", "OST": "Old Tyre", "TYN": "Tyrol"}
SEAS = {"NTH": "North Sea", "NWG": "Norwegian Sea", "BAR": "Barents Sea"}
BOARD = {
    "name": "loose",
    "provinces": [
        *({"code": code, "name": name, "kind": "coast", "center": True} for code, name in NAMES.items()),
        *({"code": code, "name": name, "kind": "sea", "center": False} for code, name in SEAS.items()),
    ],
    "army": [["ROM", code] for code in ("ETR", "PRU", "OST", "TYN")] + [["ETR", "NOR"]],
    "fleet": [["NTH", code] for code in (*NAMES, "NWG")] + [["NWG", "BAR"]],
    "powers": {"Rome": {"units": ["A ROM", "F NTH", "F BAR"]}, "Russia": {"units": ["A ETR"]}},
}


@pytest.fixture(scope="module")
def sent():
    variant = examine("loose", BOARD).variant
    position = DiplomacyRules(variant).new().position

    def send(text):
        reading = read(variant, position, frozenset({"ROME"}), numbered([text]))
        (verdict,) = reading.verdicts
        return [str(each.order) for each in reading.orders], verdict

    return send


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("f nth - nwy", "Norway or Norwegian Sea"),
        ("a rom - tyr", "Old Tyre or Tyrol"),
    ],
)
def test_a_loose_name_is_not_played_when_another_legal_place_fits_about_as_well(sent, typed, choices):
    orders, verdict = sent(typed)
    assert not orders and verdict.outcome is Outcome.REFUSED
    assert f"could be {choices}. Please say which." in verdict.remark


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("f bar - nwy", "F BAR - NWG"),
        ("f nth - nwg", "F NTH - NWG"),
        ("f nth - norwya", "F NTH - NOR"),
        ("a rome - etruria", "A ROM - ETR"),
        ("Army Rome to Etruria", "A ROM - ETR"),
        ("Rome - Etruria", "A ROM - ETR"),
        ("Rome to Etruria", "A ROM - ETR"),
        ("Rome holds", "A ROM H"),
        ("army holds", "A ROM H"),
        ("Rome: A Rome holds", "A ROM H"),
        ("F North Sea - Rome", "F NTH - ROM"),
        ("F Nth S Rome", "F NTH S A ROM"),
        ("Rome F Nth - Nor", "F NTH - NOR"),
        ("Rome - F Nth - Nor", "F NTH - NOR"),
    ],
)
def test_a_name_with_one_legal_reading_is_found(sent, typed, order):
    assert sent(typed)[0] == [order]


@pytest.mark.parametrize(
    "typed",
    [
        "a rom - russia",
        "a russia - etr",
        "Army Russia to Etruria",
        "fleet russia holds",
        "build army russia",
        "build army rome",
        "a russia to etr",
        "fleet qqq holds",
        "army qqq to qqx",
        "fleet holds",
        "a hold",
    ],
)
def test_a_line_shaped_like_an_order_is_refused_and_not_passed_over(sent, typed):
    orders, verdict = sent(typed)
    assert not orders and verdict.outcome is Outcome.REFUSED


@pytest.mark.parametrize(
    "typed", ["Rome", "Rome:", "Rome was not built in a day", "Russia holds", "Greetings from Rome"]
)
def test_talk_of_a_power_stays_talk(sent, typed):
    orders, verdict = sent(typed)
    assert not orders and verdict.outcome is Outcome.PROSE
