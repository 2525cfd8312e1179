"""The manual's mails are sent to a judge, and its rules are held against the code and the tests."""

import re
from pathlib import Path

import pytest

import judge.games.usa
from judge.core.play import Outcome
from judge.games.usa.parse.reading import read_line
from tests.games.usa.helpers import BOARD, RULES, forming, lines, position
from tests.support.office import GM
from tests.support.table import Table
from tools.markdown_view import as_markdown

DOCS = Path(__file__).parents[3] / "docs"
GUIDE = (DOCS / "invasion-usa.md").read_text(encoding="utf-8")
RULEBOOK = (DOCS / "invasion-usa-rules.md").read_text(encoding="utf-8")
NUMBERS = re.findall(r"^- \*\*([\d.]+)\*\*", RULEBOOK, re.MULTILINE)


@pytest.mark.slow
def test_the_guides_mails_get_the_replies_that_it_shows(office):
    def address(who):
        return GM if who == "master" else f"{who}@example.org"

    fences = re.findall(r"^```(mail|reply) ?(\w*) ?(\w*)\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)
    for kind, who, refused, text in fences:
        if kind == "reply":
            assert office.last(address("west"), "Re:").says(text)
            continue
        if text.startswith(("create", "signon")):
            reply = office.send(address(who), text)
        else:
            if turn := re.match(r"TURN (\w+) ([12])", text):
                while office.show("liberty")["phase"].upper() != f"ROUND {turn[2]}, {turn[1]}":
                    assert office.show("liberty")["round"] <= int(turn[2])
                    office.pass_deadline("liberty")
            reply = office.reply(office.last(address(who)), text)
        assert reply.accepted != bool(refused), reply.text
        assert "Passed over" not in reply.text
        if text.startswith("signon"):
            for other in ("usa", "south", "east"):
                office.send(address(other), f"signon {other}@liberty Pw-{other[::-1]}")
    assert office.show("liberty")["phase"] == "Round 2, South"
    assert "KAN" in office.show("liberty")["towers"]


def test_the_manuals_primer_is_the_one_that_is_mailed():
    assert as_markdown(RULES.primer()) in (DOCS / "primer-invasion-usa.md").read_text(encoding="utf-8")


def test_the_guide_lists_every_order_as_help_does():
    table = GUIDE.replace("\\|", "|")
    assert [
        each.name for each in RULES.usage if not each.master and f"`{each.syntax}` | {each.meaning}" not in table
    ] == []


def test_every_example_in_help_is_understood():
    for usage in RULES.usage:
        for example in usage.examples:
            if usage.master:
                state = RULES.new() if example.startswith("SET") else position("WEST", "POR [USA] USA 1 inf")
                assert [each.outcome for each in RULES.govern(state, lines(example)).verdicts] == [Outcome.ACCEPTED]
            else:
                assert read_line(RULES.vocabulary, example).statements, example


def test_every_numbered_rule_has_a_test():
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert sorted(NUMBERS) == sorted(".".join(each) for each in re.findall(r"def test_(\d+)_(\d+)_", tests))


def test_every_rule_that_the_code_cites_is_in_the_rulebook():
    code = "".join(path.read_text(encoding="utf-8") for path in Path(judge.games.usa.__file__).parent.rglob("*.py"))
    cited = set(re.findall(r'(?:rule |")(\d+\.\d+)[")]', code))
    assert len(cited) > 30
    assert cited <= set(NUMBERS)


def test_the_rulebooks_settings_are_accepted_and_its_units_are_the_boards():
    settings = re.findall(r"`SET ([^`]+)`", RULEBOOK)
    assert len(forming(*settings).options.spelled()) == 16
    for code, kind in BOARD.kinds.items():
        figures = (kind.branch, kind.attack, kind.defence, kind.combat_move, kind.regroup_move, kind.price, kind.limit)
        row = " | ".join(str(figure or "-") for figure in figures)
        assert re.search(rf"\| {code} \| [^|]+ \| {re.escape(row)} \|", RULEBOOK)


def test_a_player_can_look_up_each_rule_that_a_refusal_may_cite(office):
    assert sorted(RULES.numbered_rules()) == sorted(NUMBERS)
    table = Table(office, "liberty", "invasion-usa").start()
    assert table.send("WEST", "rule 5.5").says("Rule 5.5: A unit that leaves a territory that is not clear must step")
    assert table.send("WEST", "RULE 5.9").says("has no rule 5.9")
    assert table.send("WEST", "Rule the waves").says("Passed over")
