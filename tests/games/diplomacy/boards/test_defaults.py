import json

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.boards.loading import examine
from judge.games.diplomacy.rules.variant import Life
from tests.games.diplomacy.boards.helpers import bare_invasions, small
from tests.games.diplomacy.helpers import Game, scripted_turns


def test_home_made_board_is_played_as_standard_diplomacy():
    variant = examine("strait", small()).variant
    assert (str(variant.calendar.start), variant.victory, variant.winter.name) == ("S1901M", 2, "homes")
    assert [(nation.letter, nation.homes) for nation in variant.nations.values()] == [("E", {"DEL"}), ("R", {"ALP"})]
    assert Game(variant).play(MOORS="A ALP - CAP").play().position.winner == "MOORS"


def test_home_made_board_can_ask_for_the_winter_of_invasions():
    variant = examine("strait", small() | {"winter": "invasions", "victory": 3}).variant
    assert (str(variant.calendar.start), variant.start().realms["MOORS"].bsc) == ("S455M", {"ALP"})


def test_bare_copy_of_invasions_gets_all_its_rules():
    variant, faults, notes = examine("real", bare_invasions() | {"name": "real"})
    model = open_variant("invasions")
    assert not faults and "takes after" in notes[0]
    for part in ("nations", "calendar", "victory", "winter", "western", "rome", "seatings"):
        assert getattr(variant, part) == getattr(model, part)


def test_exceptions_follow_new_codes_new_names_and_renamed_powers():
    text = json.dumps(bare_invasions()).replace('"ROM"', '"URB"').replace("TUR", "TKE").replace("Etruria", "Tuscia")
    file = json.loads(text.replace("Byzantines", "Romans").replace("Bizantines", "Greeks"))
    variant = examine("real", file).variant
    assert (variant.rome, variant.western) == ("URB", {"ETR", "NEA", "URB", "VEN"})
    assert (variant.nations["HUNS"].capital, variant.nations["ROMANS"].life) == ("TKE", Life.SETTLED)
    assert {"ANGLO-SAXONS", "ROMANS"} in variant.seatings[9]
    assert len(list(scripted_turns(variant, 1, years=3))) >= 9


def test_copy_without_some_centre_or_power_still_plays_and_says_so():
    file = bare_invasions()
    next(province for province in file["provinces"] if province["code"] == "ROM")["center"] = False
    del file["powers"]["Huns"]
    variant, _, notes = examine("cut", file)
    assert (variant.rome, variant.victory, list(variant.seatings)) == (None, 36, [16])
    assert "no centre like Rome" in notes[1]


def test_stated_key_beats_the_built_in_board():
    variant = examine("plain", bare_invasions() | {"winter": "homes"}).variant
    assert (variant.start().realms, variant.nations["HUNS"].homes) == ({}, {"TMU", "TUR", "VOL"})
