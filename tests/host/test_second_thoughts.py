import pytest

ORDERS = "A Par-Bur\nA Mar-Spa\nF Bre-Mao"


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "actually no, send the fleet to the Channel instead",
        "scratch that last one, brest should stay",
        "don't move marseilles",
        "Don’t move the fleet after all",
        "wait, dont play this yet, I want to check something",
        "Ignore the above, I'm still thinking",
        "Hmm, I've changed my mind",
        "On second thoughts Gascony is better",
        "Please do not process yet",
        "never mind!",
        "oops, that's wrong",
        "These are not final",
        "hang on a sec",
        "Not Burgundy, sorry",
        "I'd rather Paris stayed home",
        "cancel all of that",
        "ignore" + " above" * 48 + " mail",
    ],
)
def test_a_second_thought_below_orders_keeps_the_seat_awaited(table, line):
    reply = table.send("France", f"{ORDERS}\n{line}\nthx\nSam")
    assert not reply.accepted and reply.says("Line 5") and reply.says("still awaited"), reply.text
    assert table.send("France", "A Par-Bur").accepted


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "Can't wait to see the results!",
        "Wait till you see what Italy does",
        "No worries about the delay",
        "Don't forget that I am away next week",
        "Please ignore my last mail",
        "Sorry for the wait, and no hard feelings",
        "I hope I don't lose Paris",
        "Don't worry about Brest",
        "If you are not the intended recipient, please disregard this message.",
        "I would rather be sailing",
        "Never a dull moment",
        "Cheers,\nDon",
    ],
)
def test_chat_below_orders_is_harmless(table, line):
    reply = table.send("France", f"{ORDERS}\n{line}")
    assert reply.accepted and not reply.says("still awaited"), reply.text


@pytest.mark.parametrize("text", [f"Scratch that, here are new ones.\n{ORDERS}", f"{ORDERS}\nsorry, I mean\nF Bre-Eng"])
def test_a_second_thought_that_the_orders_below_settle_is_harmless(table, text):
    assert table.send("France", text).accepted


def test_a_second_thought_stops_process(table):
    assert table.master("Process\nis that the word for running the turn? dont do it yet").says("nothing was processed")
    assert table.master("Process\nNo point in waiting").says("has been processed")


@pytest.mark.parametrize("line", ["wait, dont play this yet", "Sorry, scratch that", "hang on"])
def test_a_second_thought_below_go_leaves_a_draft(office, line):
    opening = office.send("ann@example.org", "practice West invasion usa")
    before = office.show("practice1")["phase"]
    held = office.reply(opening, f"auto place\ngo\n{line}")
    assert held.says("Not played yet") and office.show("practice1")["phase"] == before, held.text
    office.reply(held, "go\nCan't wait!")
    assert office.show("practice1")["phase"] != before
