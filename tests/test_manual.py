"""The manual's example mails, run in order as their readers would send them, and its links."""

import re
from pathlib import Path

import pytest

from judge.host import commands
from judge.host.letters import help
from tests.support.office import GM
from tests.support.table import Table

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SENDERS = {"master": GM, "ann": "ann@example.net"}


def follow(office, page):
    examples = re.findall(r"```mail (\w+)( reply)?\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    for who, is_reply, text in examples:
        sender = SENDERS.get(who, f"{who}@example.org")
        reply = office.reply(office.last(sender), text) if is_reply else office.send(sender, text)
        assert reply.accepted, reply.text
        assert not reply.says("Passed over"), reply.text


def test_a_players_first_turn(office):
    table = Table(office, "alpha").start(without=["FRANCE"])
    follow(office, "first-turn.md")
    assert office.last("newcomer@example.org").says("practice game")
    assert table.orders("France") == ["A MAR S A PAR - BUR", "A PAR - BUR", "F BRE - ENG"]
    assert table.last("Germany", "Press").says("Belgium")


def test_the_players_page(office):
    table = Table(office, "alpha").start(without=["FRANCE", "ENGLAND"])
    office.send("france@example.org", "signon france@alpha swordfish")
    follow(office, "players.md")
    assert table.last("Germany", "Broadcast").says("Good luck")


def test_a_masters_first_game(office):
    office.thinking = False
    follow(office, "start-a-game.md")
    assert office.last("ann@example.net").subject.startswith("JUDG:alpha - S1901M Results")


def test_the_masters_page(office):
    follow(office, "masters.md")
    shown = office.show("alpha")
    assert (shown["phase"], shown["orders"]["ITALY"]) == ("S1901M", ["A VEN - TYR"])
    assert "A PIC" in shown["units"]["FRANCE"]


def test_the_forum_hosts_page(office):
    table = Table(office, "alpha").start()
    follow(office, "forums.md")
    assert (table.orders("Italy"), table.orders("France")) == (["A VEN - TYR", "F NAP - ION"], ["A PAR - BUR"])


def test_the_command_reference_is_that_of_the_table():
    assert len(commands.COMMANDS) > len(help.listed()) > 0
    assert (ROOT / "docs" / "commands.md").read_text() == help.reference(), "run `make docs`"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_links_every_page(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text()
