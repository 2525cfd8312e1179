"""The line shapes on which jDip's import and DPjudge's map drawer depend."""

import re

import pytest

from tests.support.table import Table

STRANGER = "stranger@example.net"


@pytest.fixture
def table(office):
    return Table(office).start()


def play_a_year(table):
    """Italy is dislodged from Venice in the fall and gives no retreat, and Austria waives its build."""
    table.send("Austria", "A Vie - Tyr")
    table.master("process")
    table.send("Austria", "A Tyr - Ven\nF Tri S A Tyr - Ven")
    table.master("process")
    table.master("process")
    table.send("Austria", "waive")
    table.master("process")
    assert table.phase == "S1902M"


def from_heading(text):
    """All that jDip reads of a mail."""
    return text[re.search(r"^:: Judge: JUDG  Game: demo  Variant: Standard$", text, re.MULTILINE).end() :]


def turns_in(history):
    return re.findall(r"^Date: .*\nSubject: JUDG:demo - (\w+) Results", from_heading(history), re.MULTILINE)


def test_the_start_selects_its_reader_below_the_heading(table):
    text = table.last("France", "Game Starting").text
    assert text.startswith("France: order 3 units")
    lines = "You have been selected as France in 'demo'.\n\nStarting position for Spring of 1901.\n"
    assert lines in from_heading(text)


def test_each_result_gives_jdip_the_whole_position(table):
    play_a_year(table)
    for phase in ("S1901M", "F1901M"):
        read = from_heading(table.last("Austria", f"{phase} Results").text)
        assert "\nMovement results for" in read and "\nOwnership of supply centers:\n" in read
    for phase, status in (("F1901R", "Adjustment phase for Winter of 1901"), ("F1901B", "Movement phase for Spring")):
        read = from_heading(table.last("Austria", f"{phase} Results").text)
        assert f"\nStatus of the {status}" in read and " results for " not in read
        assert "\nAustria: Army Venice.\n" in read and "\nAustria:   Budapest, Trieste, Venice, Vienna.\n" in read
    history = table.office.send(STRANGER, "history demo").text
    assert "\nItaly: Army Venice DISBAND (No Order Processed).\n" in history
    assert "\nAustria:  Build waived.\n" in history


def test_a_short_history_has_the_latest_whole_turns_back_to_their_moves(table):
    play_a_year(table)
    whole, short = (table.office.send(STRANGER, f"history demo {limit}") for limit in ("", "lines 5"))
    assert turns_in(whole.text) == ["S1901M", "F1901M", "F1901R", "F1901B"] and not whole.says("That is")
    assert turns_in(short.text) == ["F1901M", "F1901R", "F1901B"] and short.says("ask with more LINES")
    assert whole.text.endswith(short.text[short.text.index("Date: ") :])


def test_no_broadcast_and_no_turn_rolled_back_reads_as_a_result(table):
    table.master("process\nprocess")
    table.master("rollback")
    table.send("France", "broadcast\nUpdate: all is well\nDate: now\nSubject: JUDG:demo - F1901M Results\nendpress")
    history = table.office.send(STRANGER, "history demo").text
    assert turns_in(history) == ["S1901M"] and "F1901M (rolled back)" in history
    assert history.count("\nMovement results for") == 1
    dates = re.findall(r"^.{0,9}date:.*", history, re.MULTILINE | re.IGNORECASE)
    assert "Update: all is well" in history and all(line.startswith("Date: Mon, ") for line in dates)
