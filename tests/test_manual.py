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
SENDERS = {"master": GM, "france": "france@example.org", "another": "another@example.org", "host": "host@example.org"}


def follow(office, page):
    examples = re.findall(r"```mail (\w+)( reply)?\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    for who, is_reply, text in examples:
        sender = SENDERS[who]
        reply = office.reply(office.last(sender), text) if is_reply else office.send(sender, text)
        assert reply.accepted, reply.text
        assert not reply.says("Passed over"), reply.text


def test_the_players_page(office):
    table = Table(office, "alpha").start(without=["FRANCE", "ENGLAND"])
    follow(office, "players.md")
    assert table.orders("France") == ["A MAR S A PAR - BUR", "A PAR - BUR", "F BRE - ENG"]
    assert table.last("Germany", "Press").says("Belgium")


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_links_every_page(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text()
