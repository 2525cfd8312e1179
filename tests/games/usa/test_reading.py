"""Orders as people type them."""

from random import Random

import pytest
from lark import Lark
from lark.lexer import Lexer

from judge.games.usa.parse import blocks, checking
from judge.games.usa.parse.grammar import STARTS, spellings
from judge.resources import GRAMMAR
from tests.games.usa.helpers import BOARD, RULES, filed, lines, nothing_filed, position, refusals, said, send

STATE = position("WEST", "W2 [WEST] WEST 3 inf 1 mec 1 arm")


def spelled(text):
    """The orders that a line stands for, legal or not."""
    [entry] = blocks.read(RULES.vocabulary, STATE.position, lines([text]))
    checking.check(RULES.vocabulary, STATE, STATE.open_slots()[0], [entry])
    return entry.spelled or entry.fault


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move 2 Infantry and 1 tank from Western Zone 2 to Portland.", "MOVE 2 inf 1 arm W2-POR"),
        ("Move 1 arm, 2 inf W-2 -> por", "MOVE 2 inf 1 arm W2-POR"),
        ("MOVE 2inf 1x armour W2 → POR  # at last", "MOVE 2 inf 1 arm W2-POR"),
        ("• move two tanks W1–WWA—SEA", "MOVE 2 arm W1-WWA-SEA"),
        ("2) *MOVE a bomber W1 => Seattle*", "MOVE 1 bmb W1-SEA"),
        ("- ＭＯＶＥ ２ arm W1 WWA SEA", "MOVE 2 arm W1-WWA-SEA"),
        ("move 1 arm W1 to SEA via WWA", "MOVE 1 arm W1-WWA-SEA"),
        ("move 2 mechanized infantry San Francisco Valley-San Francisco", "MOVE 2 mec SFV-SFO"),
        ("move all units West Virginia into Pittsburgh", "MOVE ALL WVA-PIT"),
        ("regroup all helicopters St. Louis - Kansas City carrying 1 militia", "REGROUP ALL hel STL-KAN CARRY 1 mil"),
        ("move 2 inf POR from W2", "MOVE 2 inf W2-POR"),
        ("move ٣ inf into Portland from W2", "MOVE 3 inf W2-POR"),
        ("place 1 arm S1", "PLACE 1 arm S1"),
        ("Place in W1: 2 infs + 1 mech", "PLACE 2 inf 1 mec W1"),
        ("deploy 1 mil at Washington, D.C.", "PLACE 1 mil WAS"),
        ("place a tower in Chicago", "TOWER CHI"),
        ("strike L.A., New York and North East California", "STRIKE LOS NYC NEC"),
        ("auto-place", "AUTO PLACE"),
        ("autostrike", "AUTO STRIKE"),
        ("losses: defence in Denver militia > bombers, keep land", "LOSSES DEFEND AT DEN mil bmb KEEPLAND"),
        ("decks 2,3, 3", "DECKS 2 3 3"),
        ("decks 2,3", "DECKS 2 3"),
        ("retreat from Houston to S6 after 2 rounds", "RETREAT AT HOU AFTER 2 TO S6"),
    ],
)
def test_spellings(typed, meant):
    assert spelled(typed) == spelled(meant) == meant


@pytest.mark.parametrize(
    "typed", ["turn west 2", "Turn: Western, round 2", "TURN 2 WEST", "turn west", "turn 2", "**TURN WEST 2**"]
)
def test_headings(typed):
    assert list(map(str, filed(STATE, f"{typed}\nGO").blocks)) == ["TURN WEST 2"]


@pytest.mark.slow
def test_every_name_of_every_territory_reads_back_beside_every_type():
    for code, territory in BOARD.territories.items():
        for name in (code.lower(), territory.name, *territory.aliases):
            for kind in BOARD.kinds:
                assert spelled(f"move 1 {kind} {name} - {name}") == f"MOVE 1 {kind} {code}-{code}"


@pytest.mark.parametrize(
    "prose",
    [
        "Hi all,",
        "Regroup:",
        "Nice strike on Dallas!",
        "Your turn, South",
        "Good luck holding Portland with 2 infantry!",
        "Nice armor in Dallas",
        "Move along, nothing to see here",
        "Turn 3 was brutal",
        "Turn attached",
        "Place your bets",
        "Strike while the iron is hot",
        "Go West!",
        "Odds are that I lose this one",
        "Love, Dallas",
        "Bob (WEST)",
        "Seattle, WA 98101",
        "Sent from my phone",
        "I will take Portland; then we shall see",
        "-----",
        "+1 555 0100",
        "This goes on. " * 100,
    ],
)
def test_prose_around_a_block_never_rejects_it(prose):
    step = send(STATE, f"{prose}\nTURN WEST 2\nMOVE 1 inf W2-POR\nGO\n{prose}\nTURN WEST 3\nAUTO PLACE\n{prose}")
    assert (refusals(step), RULES.status(step.state).waiting) == ([], set())


@pytest.mark.parametrize("line", ["Raze POR", "Fry LOS", "spilt", "Place the rest", "xyz"])
@pytest.mark.parametrize("mail", ["TURN WEST 2\n{}\nGO", "MOVE 1 inf W2-POR\n{}\nGO"])
def test_a_block_with_an_unread_line_inside_is_not_played(mail, line):
    assert RULES.status(send(STATE, mail.format(line)).state).waiting == {"WEST"}


def test_labels_rules_and_comments_may_stand_inside_a_block():
    state = filed(STATE, "TURN WEST 2\nMy attacks:\n# first\nMOVE 1 inf W2-POR\n-----\nRegroup:\nGO")
    assert RULES.status(state).waiting == set()


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("move 1 inf W2-Prtlnd", "Did you mean POR (Portland)?"),
        ("move 2 tnaks from W2 to POR", "Did you mean arm?"),
        ("move 1 inf W7-POR", "'W7'"),
        ("move 1 inf W2 to South Carolina", "Did you mean"),
        ("moev 1 inf W2-POR", "Did you mean MOVE?"),
        ("strike Chcago", "CHI (Chicago)"),
        ("auto plce", "Did you mean PLACE?"),
        ("move infantry W2-POR", "Say how many inf"),
        ("move 0 inf W2-POR", "from 1 to 99"),
        (f"move {'9' * 300} inf W2-POR", "from 1 to 99"),
        ("move 1.5 inf W2-POR", "'1.5'"),
        ("place -1 inf W2", "from 1 to 99"),
        ("move 1 inf W2", "The form is MOVE"),
        ("I might move 2 inf from W2 to Portland", "'might' leaves it open"),
        ("Shall I move 2 inf from W2 to Portland?", "'Shall I' leaves it open"),
        ("If it falls, move 2 inf from W2 to Portland", "write SPLIT"),
        ("move 2 inf from W2 to Portland?", "'?'"),
        ("move 2 inf from W2 to W1 and W3", "one territory"),
        ("place 2 inf in W1 and W3", "Add EACH"),
        ("W2-POR", "Say which units"),
        ("LOS PHX", "Say which units"),
        ("carry 1 inf", "[CARRY <units>]"),
        ("retreat to W2", "Say when"),
        ("MOVE 1 inf " + "W2-W1-" * 100, "at most 400 characters"),
    ],
)
def test_a_slip_rejects_the_block_with_advice(slip, advice):
    step = send(STATE, f"TURN WEST 2\n{slip}\nGO")
    assert nothing_filed(step, STATE)
    assert advice in refusals(step)[0]


def test_semicolons_separate_orders():
    assert RULES.show(filed(STATE, "move 1 inf W2-POR; move 1 arm W2-W1; go"))["orders"] == {
        "WEST": ["MOVE 1 inf W2-POR", "MOVE 1 arm W2-W1"]
    }


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("odds", "As the map stands, WEST fights no battle."),
        ("odds 1 arm against Seattle", "No enemy of WEST is in SEA."),
        ("odds 2 tanks vs 1 militia in Seattle table", "Attackers hit on 3 3, and defenders on 5"),
        ("odds 2 arm v 1 mil in a mountain city table", "Attackers hit on 3 3, and defenders on 5"),
        ("odds 2 arm", "Name the defenders"),
        ("odds 2 strikes vs 1 inf", "at most one strike"),
        ("odds table 9 arm vs 9 arm", "any other ending"),
        ("odds 1 arm vs 61 inf", "at most 60 units a side"),
        ("odds 30 bmb vs 1 inf", "No defender left: over 99.9%"),
        ("odds 1 arm vs 1 inf\n" * 21, "at most 20 times"),
    ],
)
def test_questions_about_odds(question, answer):
    step = send(STATE, question)
    assert step.state == STATE
    assert answer in said(step) + " ".join(refusals(step))


def test_the_grammar_has_no_conflicts():
    class Unlexed(Lexer):
        def __init__(self, settings):
            pass

        def lex(self, words):
            return iter(())

    grammar = (GRAMMAR / "usa.lark").read_text(encoding="utf-8")
    parser = Lark(grammar, parser="lalr", lexer=Unlexed, start=STARTS, strict=True)
    assert parser.rules


@pytest.mark.slow
def test_any_jumble_of_words_is_answered_without_a_crash():
    words = list({terminal: spelling for spelling, terminal in spellings()}.values())
    words += [
        "0",
        "1",
        "2",
        "²",
        "٣",
        "inf",
        "bmb",
        "tanks",
        "W2",
        "POR",
        "SEA",
        "west",
        "usa",
        "-",
        "city",
        "attack",
        ";",
    ]
    random = Random(7)
    for _ in range(600):
        mail = lines([" ".join(random.choices(words, k=random.randint(1, 6))) for _ in range(4)])
        for step in (RULES.submit(STATE, frozenset(["WEST", "USA"]), mail), RULES.govern(STATE, mail)):
            assert {verdict.line for verdict in step.verdicts} == set(mail)
            assert RULES.load(RULES.dump(step.state)) == step.state
