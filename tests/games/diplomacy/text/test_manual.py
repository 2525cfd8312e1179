"""The examples in docs/orders.md. A comment above each table or block names the position that it is tried on."""

import re
from pathlib import Path

import pytest

from judge.core.play import Outcome
from tests.games.diplomacy.text.helpers import EMPIRE, Game

PAGE = (Path(__file__).parents[4] / "docs" / "orders.md").read_text(encoding="utf-8")
FRENCH = {"FRANCE": "A PAR, A MAR, F BRE, A PIC, F ENG, F MAO", "GERMANY": "A BEL"}
REALM = {"hsc": "BEL FRA AQU", "bsc": "LUT", "isc": "FRA", "flag": 4, "empire": True}
POSITIONS = {
    "spring": lambda: ("FRANCE", Game(units=FRENCH)),
    "autumn": lambda: ("FRANCE", Game(phase="F1901M")),
    "retreats": lambda: ("FRANCE", Game(phase="S1901R", dislodged={"FRANCE A BUR": "GAS"})),
    "builds": lambda: ("FRANCE", Game(phase="W1901A", units={})),
    "removals": lambda: ("FRANCE", Game(phase="W1901A", units={"FRANCE": "A BUR"}, centers={})),
    "invasions": lambda: ("FRANKS", Game("invasions", units={"FRANKS": "A PNI, F MIO"})),
    "empire": lambda: ("FRANKS", Game("invasions", "W460A", {}, {"FRANKS": EMPIRE}, FRANKS=REALM)),
    "paired": lambda: ("FRANKS SLAVIANS", Game("invasions9", "W460A", units={})),
    "master": lambda: (None, Game("invasions")),
}
TABLES = re.findall(r"<!-- on: (\w+) -->\n((?:\|.*\n)+)", PAGE)
ROWS = [(name, *row) for name, table in TABLES for row in re.findall(r"^\| `(.*?)` \| (.*?) \|", table, re.MULTILINE)]
BLOCKS = re.findall(r"<!-- on: (\w+) -->\n```\n(.*?)```", PAGE, re.DOTALL)


def test_no_example_is_left_out():
    assert len(TABLES) == PAGE.count("| You write |")
    assert len(ROWS) == sum(table.count("\n") - 2 for _, table in TABLES)
    assert 2 * len(BLOCKS) == PAGE.count("```")


@pytest.mark.parametrize(("position", "line", "meaning"), ROWS)
def test_a_line_means_what_the_page_says(position, line, meaning):
    power, game = POSITIONS[position]()
    game.send(power, line)
    outcome = {"a question": Outcome.REFUSED, "talk": Outcome.PROSE}.get(meaning, Outcome.ACCEPTED)
    assert (game.orders(power), game.outcomes) == (re.findall(r"`(.*?)`", meaning), {outcome})


@pytest.mark.parametrize(("position", "text"), BLOCKS)
def test_a_block_is_accepted(position, text):
    powers, game = POSITIONS[position]()
    step = game.send(powers, text) if powers else game.govern(text)
    assert {each.outcome for each in step.verdicts if not each.line.text.endswith(":")} == {Outcome.ACCEPTED}
