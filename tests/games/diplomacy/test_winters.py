"""Shared code learns a variant's rules from its winter alone, so a third winter needs no change to it."""

import dataclasses
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from judge.games import diplomacy
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.bot import simple, strong
from judge.games.diplomacy.map.order_form import order_form
from judge.games.diplomacy.rules import turn
from judge.games.diplomacy.rules.builds import allowance
from judge.games.diplomacy.rules.calendar import read_phase
from judge.games.diplomacy.rules.legality import check
from judge.games.diplomacy.rules.orders import Build, Piece
from judge.games.diplomacy.rules.position import Unit
from judge.games.diplomacy.rules.results import IllegalOrder
from judge.games.diplomacy.standard_winter import StandardWinter
from judge.games.diplomacy.text.prompts import prompt
from judge.games.diplomacy.text.wording import Wording


class InlandWinter(StandardWinter):
    is_always_played = True

    def building_ground(self, variant, position, power):
        return {code for code in variant.board.centers if variant.board.provinces[code].kind == "land"}

    def why_no_ground(self, nation):
        return "it is on the coast"


INLAND = dataclasses.replace(open_variant("standard"), winter=InlandWinter())
WINTER = INLAND.start()._replace(phase=read_phase("W1901A"), units={}, owners={"BRE": "FRANCE", "MUN": "FRANCE"})


def test_the_rules_build_where_the_winter_says():
    orders = [Build(Piece("A", "BRE")), Build(Piece("A", "MUN"))]
    assert list(turn.advance(INLAND, WINTER, {"FRANCE": orders}).after.units) == ["MUN"]
    with pytest.raises(IllegalOrder, match="Nothing can be built in Brest, because it is on the coast"):
        check(INLAND, WINTER, "FRANCE", orders[0])


def test_the_prompt_and_the_page_offer_what_the_winter_allows():
    assert prompt(Wording(INLAND), WINTER, "FRANCE").endswith("\n\nBuild Army Munich")
    (builds,) = order_form(Wording(INLAND), WINTER).decisions["FRANCE"]
    assert [option.label for option in builds.options] == ["Munich", "Waive one"]


@pytest.mark.parametrize("player", [simple, strong])
def test_the_computer_builds_where_the_winter_says(player):
    assert player.play_seat(INLAND, WINTER, frozenset({"FRANCE"}), Random(1)) == {"FRANCE": [Build(Piece("A", "MUN"))]}


@pytest.mark.parametrize(("variant", "phase"), [(INLAND, "W1901A"), (open_variant("standard"), "S1902M")])
def test_the_winter_says_whether_it_is_played_with_nothing_to_do(variant, phase):
    autumn = variant.start()._replace(phase=read_phase("F1901M"))
    assert str(turn.advance(variant, autumn, {}).after.phase) == phase


def test_retiring_an_imperial_order_keeps_more_units_from_removal():
    invasions = open_variant("invasions")
    near = invasions.board.distances(["ROM"])
    two_away = min(code for code, steps in near.items() if steps == 2 and invasions.board.provinces[code].places("A"))
    start = invasions.start()
    position = start._replace(
        units={code: Unit("FRANKS", "A", code) for code in (two_away, "BEL")},
        owners={"BEL": "FRANKS"},
        realms={**start.realms, "FRANKS": start.realms["FRANKS"]._replace(target="ROM")},
    )
    removable = [allowance(invasions, position, "FRANKS", retiring=each).removable for each in (False, True)]
    assert [{unit.province for unit in units} for units in removable] == [{two_away, "BEL"}, {"BEL"}]


@pytest.mark.slow
def test_adjudicating_loads_no_text_map_or_player():
    script = (
        "import sys; from judge.games.diplomacy import FAMILY;"
        "FAMILY.adjudicate({'board': 'invasions', 'turns': [{'phase': 'S465M'}]}); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "judge.games.diplomacy.invasions.steps" in loaded
    assert [name for name in loaded if {"text", "map", "bot", "parse"} & set(name.split(".")) and "judge" in name] == []


def test_only_the_position_and_invasions_look_into_the_realms():
    """Their being there would tell shared code which winter it has, and no import would show it."""
    package = Path(diplomacy.__file__).parent
    looking = {
        path.relative_to(package) for path in package.rglob("*.py") if re.search(r"\.realms\b", path.read_text("utf-8"))
    }
    assert {path.as_posix() for path in looking if path.parts[0] != "invasions"} == {"rules/position.py"}
