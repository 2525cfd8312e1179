import pytest

from judge.core.document import Verbatim, maps_in
from judge.host.practice import MOST_AT_ONCE
from tests.support.office import Office

ANN = "ann@example.org"


def block_to_copy(mail):
    return next(block.text for block in mail.letter.document if isinstance(block, Verbatim))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rules", "supply centre"),
        ("RULES Invasions", "BSC"),
        ("Rules for Invasion USA, please", "laser"),
        ("rules of the fourteenth century", "decade"),
        ("rules demo", "supply centre"),
    ],
)
def test_anyone_can_ask_for_the_rules(table, line, words):
    reply = table.office.send(ANN, line)
    assert reply.accepted and reply.says(words), reply.text


def test_the_rules_of_a_private_game_do_not_give_its_variant_away(table):
    table.master("set key sesame")
    assert table.office.send(ANN, "rules demo").text == table.office.send(ANN, "rules none").text.replace(
        "none", "demo"
    )


@pytest.mark.parametrize("term", ["BSC", "flag", "standoff", "convoy", "what is a BSC?", "supply centers", "blitz"])
def test_help_knows_the_terms_of_every_game(office, term):
    reply = office.send(ANN, f"help {term}")
    assert reply.accepted and not reply.says("Passed over"), reply.text


def test_moves_lists_a_seats_own_and_shows_a_province(table):
    assert table.send("France", "moves").says("Burgundy")
    around = table.send("France", "moves Tyrolia")
    assert around.says("Bohemia") and around.scene
    assert not table.master("moves").accepted


@pytest.mark.parametrize("line", ["Rules are there to be broken, my friend", "Practice makes perfect"])
def test_a_sentence_is_not_a_command(table, line):
    assert table.send("France", f"A Par-Bur\n{line}").says("Passed over")


@pytest.mark.parametrize(
    ("zone", "told"),
    [
        ("America/New_York", "18:30 EST"),
        ("new york", "18:30 EST"),
        ("Pacific time", "15:30 PST"),
        ("UTC+2", "01:30 UTC+02"),
    ],
)
def test_deadlines_are_told_in_the_readers_zone(table, zone, told):
    assert table.send("France", f"set my zone {zone}").says(told)
    table.master("process")
    assert table.last("France").subject.endswith(told)
    assert table.last("Italy").subject.endswith("23:30 UTC")


def test_letters_that_two_zones_have_are_asked_about(table):
    assert table.send("France", "set my zone CST").says("America/Chicago or Asia/Shanghai?")


@pytest.mark.slow
@pytest.mark.parametrize("line", ["practice", "Practice Franks", "practice invasions as the Huns"])
def test_each_reply_in_a_practice_game_gets_the_next_phase_in_one_mail(office, line):
    reply, phases, hints = office.send(ANN, line), [], []
    for _ in range(4):
        assert reply.accepted and len(list(maps_in(reply.letter.document))) >= 2, reply.text
        phases.append(office.show("practice1")["phase"])
        hints += [part for part in reply.text.split("\n\n") if part.startswith("Hint:")]
        reply = office.reply(reply, block_to_copy(reply))
    assert len(set(phases)) == 4 and len(office.sent) == 5
    assert hints and len(set(hints)) == len(hints)


@pytest.mark.parametrize(
    ("words", "variant", "power"),
    [
        ("Austria", "standard", "Austria"),
        ("Austria france-austria", "france-austria", "Austria"),
        ("Rome chaos", "chaos", "Rome"),
        ("fleet Rome Italy", "fleet-rome", "Italy"),
    ],
)
def test_a_power_is_not_taken_for_the_variant_whose_name_ends_so(office, words, variant, power):
    assert office.send(ANN, f"practice {words}").says(f"You play {power}")
    assert office.show("practice1")["variant"] == variant


def test_invasion_usa_can_be_practised(office):
    reply = office.send(ANN, "practice West invasion usa")
    before = office.show("practice1")["phase"]
    reply = office.reply(reply, "auto place\ngo")
    assert reply.accepted and reply.says("West: "), reply.text
    assert office.show("practice1")["phase"] != before and len(office.sent) == 2


def test_a_mistake_or_a_question_does_not_play_a_practice_phase(office):
    opening = office.send(ANN, "practice France")
    office.reply(opening, "moves Paris")
    refused = office.reply(opening, "A Par-Mun\nF Bre-Mao")
    assert office.show("practice1")["phase"] == "S1901M"
    office.reply(refused, "A Par-Pic")
    assert {"A PIC", "F MAO"} <= set(office.show("practice1")["units"]["FRANCE"])


def test_a_practice_game_is_private(office):
    office.send(ANN, "practice France")
    for line in "list practice1", "observe practice1 pw", "signon Epractice1 pw", "signon Fpractice1 pw":
        assert not office.send("bob@example.org", line).accepted


def test_practice_games_are_limited_and_resigning_makes_room(office):
    openings = [office.send(ANN, "practice") for _ in range(MOST_AT_ONCE)]
    assert not office.send(ANN, "practice").accepted
    office.reply(openings[0], "resign")
    office.wait(minutes=1)
    assert office.send(ANN, "practice").accepted


def test_practice_obeys_creators(tmp_path):
    assert Office(tmp_path, creators=["gm@example.org"]).send(ANN, "practice").says("who may create games")


def test_an_idle_practice_game_is_cleared_away_without_a_mail(office):
    opening = office.send(ANN, "practice France")
    office.wait(days=13)
    office.reply(opening, "A Par-Pic")
    office.wait(days=13)
    assert office.show("practice1")["phase"] == "F1901M"
    office.wait(days=2)
    assert [office.db[name].count for name in ("games", "turns", "events", "seats")] == [0] * 4
    assert len(office.sent) == 2


def test_a_master_sees_orders_only_by_asking(table):
    table.send("France", "A Par-Bur")
    assert not table.master("set quiet").says("Burgundy")
    assert not table.master("Jo is away, so give her a while").says("Burgundy")
    assert table.master("").says("Army Paris -> Burgundy")


@pytest.mark.parametrize(
    "text",
    [
        "A Par-Pic\nA Mar S A Par-Bur\nF Bre H",
        "A Par-Bur\nA Mar H\nF Bre H\nI think Marseilles to Spain would be good.",
        "A Par-Bur\nA Mar H\nand the boat can potter about",
    ],
)
def test_a_doubt_holds_a_practice_phase_for_one_mail(office, text):
    held = office.reply(office.send(ANN, "practice France"), text)
    assert held.says("not been played") and office.show("practice1")["phase"] == "S1901M"
    office.reply(held, "A Par-Bur\nthanks")
    assert office.show("practice1")["phase"] != "S1901M"


@pytest.mark.slow
def test_a_second_thought_holds_a_practice_phase(office):
    office.reply(office.send(ANN, "practice France"), "A Par-Bur\nA Mar H\nF Bre H\nwait, dont play this yet")
    assert office.show("practice1")["phase"] == "S1901M"


@pytest.mark.slow
@pytest.mark.parametrize("text", ["Practice please!", "ok then\npractice invasions\ncheers, Sam"])
@pytest.mark.parametrize("first", ["rules", "practice"])
def test_practice_in_a_reply_is_no_error(office, first, text):
    reply = office.reply(office.send(ANN, first), text)
    assert reply.says("You play") and "Error" not in reply.subject and not reply.says("not read"), reply.text


@pytest.mark.parametrize("line", ["practice", "rules"])
def test_with_no_variant_named_the_others_are(office, line):
    assert "invasions" in office.send(ANN, line).text[:600]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("what is a flag?", "flag (Invasions)"),
        ("Whats a BSC? and where is the nearest centre?", "BSC (Invasions)"),
        ("by the way, what does NMR mean?", "SET [NO] NMR"),
        ("help computer", "DUMMY"),
        ("What is your plan?", "Passed over"),
    ],
)
def test_a_plain_question_gets_helps_answer(table, line, words):
    reply = table.send("France", line)
    assert reply.says(words), reply.text


@pytest.mark.parametrize("line", ["Moves:", "MOVES:", "Moves for Spring 1901"])
def test_a_heading_is_not_the_moves_command(table, line):
    reply = table.send("France", f"{line}\nA Par-Bur")
    assert reply.accepted and not reply.says("Picardy"), reply.text


def test_a_move_in_invasion_usa_is_not_the_moves_command(office):
    reply = office.reply(office.send(ANN, "practice West invasion usa"), "Moves 2 inf from Nowhere to Elsewhere")
    assert reply.says("Line 1") and not reply.says("Passed over"), reply.text


def test_a_master_may_say_please(table):
    assert table.master("extend the deadline by a day please").says("Jan 12")


@pytest.mark.parametrize(
    ("plain", "exact"),
    [
        ("set retreat 1 day", "set retreat next 24"),
        ("set move 2 days at 8pm", "set move next 48 clock 20:00"),
        ("set move 36 hours grace 12, no dias", "set move next 36 grace 12, no dias"),
    ],
)
def test_a_pace_may_be_set_in_plain_words(table, plain, exact):
    reply = table.master(plain)
    assert reply.accepted and reply.text == table.master(exact).text


def test_an_hour_that_could_be_morning_or_evening_is_not_guessed(table):
    assert table.master("set move 2 days at 8").says("For example: SET MOVE CLOCK")


@pytest.mark.parametrize(("line", "filed"), [("paris sits tight", "A PAR H"), ("paris back to gascony", "A PAR - GAS")])
def test_everyday_words_for_orders(table, line, filed):
    assert table.send("France", line).accepted
    assert table.office.show("demo")["orders"]["FRANCE"] == [filed]


def test_what_was_passed_over_is_said_at_the_top(office):
    reply = office.reply(office.send(ANN, "practice France"), "A Par-Bur\nA Mar H\nF Bre H\nlovely weather")
    assert "Passed over" in reply.text[:200]
