"""After a refusal: mending a line, GO, forfeits, and doing just what the reply says."""

import re

import pytest

from tests.games.usa.helpers import (
    RULES,
    advance,
    filed,
    held_back,
    lines,
    nothing_filed,
    play,
    position,
    refusals,
    said,
    send,
    started,
)

FRONT = position("WEST", "W1 [WEST] WEST 1 mec | W2 [WEST] WEST 3 inf 1 bmb | POR [USA] USA 1 inf")
BLOCK = "TURN WEST 2\nPLACE 1 arm W3\nMOVE 9 inf W2-POR\nMOVE 1 bmb W2-POR\nMOVE 1 mec W1-Seatle\nGO"
REFUSED = send(FRONT, BLOCK).state
INVADERS = ("WEST", "SOUTH", "EAST")


def on_file(state):
    return [line for slot, block in state.blocks.items() for line in block.lines(slot)[1:]]


def test_each_mended_line_takes_the_place_of_the_one_that_it_is_like():
    state = filed(RULES.load(RULES.dump(REFUSED)), "MOVE 1 mec W1-WWA\nMOVE 3 inf W2-POR\nGO")
    assert on_file(state) == ["PLACE 1 arm W3", "MOVE 3 inf W2-POR", "MOVE 1 bmb W2-POR", "MOVE 1 mec W1-WWA", "GO"]
    assert state.kept == {}


def test_a_line_that_is_not_mended_is_left_out_once_the_player_has_seen_that():
    step = send(REFUSED, "MOVE 3 inf W2-POR\nGO")
    assert held_back(step)
    assert "Left out: 'MOVE 1 mec W1-Seatle'" in said(step)
    for state in (filed(step.state, "GO"), filed(REFUSED, "MOVE 3 inf W2-POR\nDROP\nGO")):
        assert on_file(state) == ["PLACE 1 arm W3", "MOVE 3 inf W2-POR", "MOVE 1 bmb W2-POR", "GO"]


def test_go_alone_never_plays_a_refused_block_without_its_faulty_lines():
    assert held_back(send(REFUSED, "GO"))


def test_a_whole_block_starts_afresh():
    assert len(on_file(filed(REFUSED, "MOVE 1 bmb W2-POR\nMOVE 3 inf W2-POR\nGO"))) == 3
    assert len(on_file(filed(REFUSED, "TURN WEST 2\nPLACE 1 inf W3\nPLACE 1 inf W4\nPLACE 1 inf W5\nGO"))) == 4


@pytest.mark.parametrize(
    ("mail", "orders"),
    [
        ("TURN WEST 2\nMOVE 3 inf W2-POR\nMOVE 1 mec W1-WWA", 4),
        ("MOVE 3 inf W2-POR\nMOVE 1 mec W1-WWA\nPLACE 1 inf W5", 5),
        ("MOVE 1 bmb W2-POR", 2),
    ],
)
def test_what_could_be_a_mend_or_a_new_block_is_shown_before_it_is_played(mail, orders):
    step = send(REFUSED, f"{mail}\nGO")
    assert (len(on_file(step.state)), RULES.status(step.state).waiting) == (orders, {"WEST"})
    assert held_back(step)
    assert on_file(filed(step.state, "GO"))[-1] == "GO"


def test_a_mended_line_keeps_its_label():
    kept = send(FRONT, "MOVE 1 bmb W2-POR\nNon-combat:\nmove bomber from POR to W9").state
    assert on_file(filed(kept, "move bomber from POR to W3")) == ["MOVE 1 bmb W2-POR", "REGROUP 1 bmb POR-W3"]


def test_talk_in_a_refused_block_is_not_stored_and_the_turn_clears_it():
    state = send(FRONT, "TURN WEST 2\nMOVE 9 bmb W2-POR\nsignn game Swordfish\nGO").state
    assert state.kept
    assert "Swordfish" not in str(RULES.dump(state))
    assert advance(state).state.kept == {}


def test_go_plays_every_draft_that_is_due():
    state = play(started("players 2"), "AUTO PLACE")
    state = filed(state, "\n".join(f"TURN {power} 0\nAUTO PLACE" for power in INVADERS), *INVADERS)
    assert RULES.status(filed(state, "GO", *INVADERS)).waiting == set()
    assert on_file(filed(state, "TURN WEST 0\nGO", *INVADERS)).count("AUTO PLACE") == 3


def test_it_takes_pass_to_play_nothing_in_place_of_a_draft():
    drafted = filed(FRONT, "MOVE 1 inf W2-W1")
    assert on_file(filed(drafted, "TURN WEST 2\nGO")) == ["MOVE 1 inf W2-W1", "GO"]
    assert on_file(filed(drafted, "PASS\nGO")) == ["GO"]


@pytest.mark.parametrize("orders", ["", "PLACE 5 inf W1\n", "PASS\n"])
@pytest.mark.parametrize("state", [started(), play(started(), "AUTO PLACE")], ids=["early", "due"])
def test_an_army_is_forfeited_only_by_an_order_that_says_so(state, orders):
    step = send(state, f"TURN WEST 0\n{orders}GO", "WEST")
    assert nothing_filed(step, state)
    assert "FORFEIT to give them up" in refusals(step)[0]
    assert on_file(filed(state, f"TURN WEST 0\n{orders}FORFEIT\nGO", "WEST"))[-1] == "GO"


def test_forfeit_under_a_draft_gives_up_only_what_the_draft_leaves():
    drafted = filed(play(started(), "AUTO PLACE"), "TURN WEST 0\nPLACE 5 inf W1")
    assert on_file(filed(drafted, "FORFEIT\nGO")) == ["PLACE 5 inf W1", "GO"]


def test_a_regroup_that_could_never_be_legal_is_refused_before_the_dice():
    for line in ("1 inf POR-W2", "1 bmb POR-WWA", "1 bmb 1 inf POR-W2", "1 arm W1-W2", "1 mec W1-WWA"):
        step = send(FRONT, f"MOVE 3 inf 1 bmb W2-POR\nREGROUP {line}\nGO")
        assert nothing_filed(step, FRONT)
        assert "could never be carried out" in refusals(step)[0]


def test_a_regroup_that_needs_a_win_or_a_loss_is_let_in():
    filed(FRONT, "MOVE 3 inf W2-POR\nREGROUP 1 mec W1-W2-POR\nGO")
    full = position("WEST", "W2 [WEST] WEST 5 inf | W1 [WEST] WEST 1 mec | POR [USA] USA 1 inf")
    filed(full, "MOVE 5 inf W2-POR\nREGROUP 1 mec W1-W2-POR\nGO")
    filed(full, "REGROUP 1 inf W2-W3\nREGROUP 1 mec W1-W2\nGO")


def test_a_seat_with_no_power_is_refused_and_told_nothing():
    step = RULES.submit(RULES.new(), frozenset(), lines("GO"))
    assert (len(refusals(step)), step.notices) == (1, ())


SETUP = play(started("players 2"), "AUTO PLACE")


@pytest.mark.parametrize(
    ("state", "roles", "mail", "advice", "answer"),
    [
        (FRONT, "WEST", "GO", r"send (PASS) and then (GO)", "{}\n{}"),
        (FRONT, "WEST", "attack Portland", r"as in (.*) \(", "{}"),
        (FRONT, "WEST", "move infantry W2-POR", r"as in (.*) or", "move {} W2-POR"),
        (FRONT, "WEST", "buy 1 arm", r"as in (.*);", "{}"),
        (FRONT, "WEST", "buy 1 arm", r"add the line (.*) \(", "{}\nGO"),
        (FRONT, "WEST", "move 1 inf W2-Prtlnd", r"mean (\w+)", "move 1 inf W2-{}"),
        (FRONT, "WEST", "moev 1 inf W2-POR", r"mean (\w+)", "{} 1 inf W2-POR"),
        (FRONT, "WEST", "FORFEIT", r"send (\w+)", "{}"),
        (FRONT, "WEST", BLOCK, r"or with (DROP).*End with (GO)", "{}\n{}"),
        (FRONT, "WEST", "ODDS 2 arm", r"as in (.*)\.", "{}"),
        (FRONT, "WEST", "MOVE 1 inf W2-POR", r"(ODDS TABLE)", "{}"),
        (FRONT, "WEST", "TURN WEST 1\nGO", r"can now send (.*) or", "{}\nGO"),
        (FRONT, "SOUTH", "PLACE 1 inf S1", r"the line (.*) \(", "{}\nPLACE 1 inf S1"),
        (FRONT, "WEST SOUTH", "LOSSES bmb", r"the line (.*) \(", "{}\nLOSSES bmb"),
        (started(), "USA", "PLACE 2 inf SEA\nGO", r"add the line (.*?) \(", "{}\nGO"),
        (started(), "USA", "GO", r"add the line (.*?) \(", "{}\nGO"),
        (SETUP, "WEST SOUTH EAST", "GO", r"the line (.*?) \(", "{}\nAUTO PLACE\nGO"),
        (SETUP, "WEST SOUTH EAST", "TURN EAST 0\nPLACE 1 inf E1\nGO", r"Add the line (.*?) to", "{}\nGO"),
        (SETUP, "WEST SOUTH EAST", "TURN EAST 0\nPLACE 1 inf E1\nGO", r"or (FORFEIT)", "{}\nGO"),
        (SETUP, "WEST SOUTH EAST", "TURN EAST 0\nGO", r"Add the line (.*?) to", "{}\nGO"),
    ],
)
def test_what_a_reply_suggests_is_taken(state, roles, mail, advice, answer):
    step = send(state, mail, *roles.split())
    suggested = re.search(advice, " ".join([*refusals(step), said(step)])).groups()
    filed(step.state, answer.format(*suggested), *roles.split())


def test_a_block_sent_twice_in_one_mail_is_not_taken_by_its_copy():
    step = send(FRONT, "TURN WEST 2\nMOVE 9 inf W2-POR\nGO\n" * 2)
    assert nothing_filed(step, FRONT)
    assert "accepted" not in {verdict.outcome.value for verdict in step.verdicts if verdict.line.number > 3}


def after(*mails, state=FRONT):
    """The last of several mails, with the state stored between them."""
    for mail in mails:
        step = send(state, mail.replace(" | ", "\n"))
        state = RULES.load(RULES.dump(step.state))
    return step


BOMBER = "MOVE 1 bmb W2-POR"


@pytest.mark.parametrize(
    ("mails", "meant"),
    [
        *(
            (["Attack Prtlnd with 3 inf from W2", answer], "MOVE 3 inf W2-POR")
            for answer in ("Yes", "Yes I meant Portland", "POR", "Sorry, Portland")
        ),
        (["MOVE 9 inf 1 mec W2-POR", "MOVE 3 inf W2-POR | DROP"], "MOVE 3 inf W2-POR"),
        *(
            (["Move 1 mec from W1 to Western Washington | Move 9 inf W2-POR", f"{cancel} | DROP"], "")
            for cancel in (
                "P.S. cancel the Western Washington move",
                "DROP Move 1 mec from W1 to Western Washington",
                "Don't move the mech",
                "drop the W1 line",
            )
        ),
    ],
)
def test_a_mend_changes_what_it_names_and_no_more(mails, meant):
    step = after(f"{BOMBER} | {mails[0]} | GO", *mails[1:-1], f"{mails[-1]} | GO")
    assert (refusals(step), on_file(step.state)) == ([], [BOMBER, *filter(None, meant.split(" | ")), "GO"])


@pytest.mark.parametrize(
    ("first", "second", "meant"),
    [
        ("Attack Portland with 9 inf and 1 bmb from W2", "Attack Portland with 3 inf from W2", "MOVE 3 inf W2-POR"),
        ("Move 1 mec W1-WWA and 9 inf W2-POR", "Move 3 inf W2-POR", "MOVE 1 mec W1-WWA | MOVE 3 inf W2-POR"),
        ("Place 2 inf in W9 and 2 inf in W3", "Place 2 inf in W5", "PLACE 2 inf W5"),
        ("Place 3 armor in W3, 5 infantry in W1", "Make that 4 infantry in W1", "PLACE 3 arm W3 | PLACE 4 inf W1"),
        ("MOVE 1 mec W1-WWA | Attack Prtlnd with 3 inf", "Place 1 arm in W3", "MOVE 1 mec W1-WWA | PLACE 1 arm W3"),
        (f"MOVE 1 mec W1-WWA | {BOMBER}", "Actually leave the W1 mech at home.", BOMBER),
        (f"MOVE 1 mec W1-WWA | {BOMBER}", "W1 holds", BOMBER),
        ("MOVE 3 inf 1 bmb W2-POR", "Don't send the bomber", "MOVE 3 inf W2-POR"),
        ("MOVE 3 inf 1 bmb W2-POR", "Bomb Seattle with the bomber", "MOVE 1 bmb W2-SEA | MOVE 3 inf W2-POR"),
        ("MOVE 1 inf W2-POR", "Attack Portland with 2 infantry", "MOVE 2 inf W2-POR"),
        ("MOVE 1 inf W2-POR", "Send one infantry from W2 to W3 instead", "MOVE 1 inf W2-W3"),
        (BOMBER, "Attack Seattle with the bomber instead of Portland", "MOVE 1 bmb W2-SEA"),
        (f"MOVE 3 inf W2-POR | {BOMBER} | MOVE 1 mec W1-WWA", "Cancel the attack on Portland", "MOVE 1 mec W1-WWA"),
    ],
)
def test_whatever_is_left_out_or_changed_unasked_is_shown_before_it_is_played(first, second, meant):
    step = after(first, f"{second} | GO")
    assert (held_back(step), on_file(step.state)) == (True, meant.split(" | "))


@pytest.mark.parametrize(
    ("mail", "meant"),
    [
        ("Also move the W1 mech to Western Washington", f"{BOMBER} | MOVE 1 mec W1-WWA"),
        ("Forget Portland and also take Western Washington with the mech", "MOVE 1 mec W1-WWA"),
    ],
)
def test_a_draft_is_added_to_without_sending_it_again(mail, meant):
    assert on_file(after(BOMBER, f"{mail} | GO").state) == [*meant.split(" | "), "GO"]


def test_a_line_is_not_blamed_for_the_fault_of_another():
    first = "Place 6 tanks in W3 | The W3 tanks take Northwest California"
    assert len(refusals(after(first))) == 1
    assert on_file(after(first, "Place 2 tanks in W3 | GO").state) == ["PLACE 2 arm W3", "MOVE ALL arm W3-NWC", "GO"]


def test_a_line_can_be_taken_out_of_a_draft_even_below_go():
    step = after(f"{BOMBER} | MOVE 1 mec W1-WWA", "GO | Cancel the WWA move")
    assert (held_back(step), on_file(step.state)) == (True, [BOMBER])


def test_a_question_is_answered_or_refused_but_never_kept():
    assert "Portland (POR): 3 inf 1 bmb against 1 inf" in said(
        after("What are the odds if I attack POR with all from W2?")
    )
    assert "3 inf 1 arm against 1 inf" in said(after("odds 3 inf 1 tank W2 to Portland"))
    step = after("Tell me the odds for Portland with 3 inf")
    assert ("3 inf against 1 inf" in said(step), step.state) == (True, FRONT)
    assert "fights no battle" not in said(after(f"{BOMBER} | PLACE 9 inf W1 | odds"))


def test_a_correction_of_a_sound_line_is_not_added_to_it_unasked():
    mail = "Attack Portland with 1 inf | Sorry, make that attack Portland with 2 inf | GO"
    assert held_back(after(mail))
    assert on_file(after(mail, "GO").state) == ["MOVE 2 inf W2-POR", "GO"]


def test_an_answer_beside_the_mended_line_does_not_double_it():
    step = after(f"{BOMBER} | Attack Prtlnd with 1 inf", "Yes I meant Portland | Attack Portland with 2 inf | GO")
    assert on_file(step.state) == [BOMBER, "MOVE 2 inf W2-POR", "GO"]


def test_the_misspelt_part_of_a_list_is_enough():
    state = position("USA", "LOS [WEST] WEST 2 inf | PHX [WEST] WEST 1 inf", strikes=2)
    assert on_file(after("Strike LA, Phenx", "Strike Phoenix", "GO", state=state).state) == [
        "STRIKE LOS",
        "STRIKE PHX",
        "GO",
    ]


WIDE = position(
    "WEST",
    """W1 [WEST] WEST 1 mec 1 hel 1 bmb | W2 [WEST] WEST 3 inf 2 arm 1 bmb
    W3 [WEST] WEST 1 hel | SEA [USA] USA 1 inf""",
)
TANKS = "One W2 tank takes Western Washington, the other goes to W3"
RAID = "A bomber and the W1 helicopter attack Seattle"
SITES = "Place 2 tanks in W4, 3 tanks and 3 mechs in W5"


@pytest.mark.parametrize(
    ("first", "second", "meant"),
    [
        *(
            (TANKS, answer, "MOVE 1 arm W2-POR-WWA | MOVE 1 arm W2-W3")
            for answer in ("via POR", "The tank goes through Portland", "The tank to WWA goes by way of Portland")
        ),
        *(
            (RAID, answer, "MOVE 1 bmb W2-SEA | MOVE 1 hel W1-SEA")
            for answer in ("The bomber comes from W2", "W2", "From W2", "the one in W2")
        ),
        *(
            ("Move infantry from W2 to W3", answer, "MOVE 2 inf W2-W3")
            for answer in ("two", "2 infantry", "Two of them")
        ),
        ("Move 1 inf W2-Prtlnd", "Yes, Prtlnd is Portland", "MOVE 1 inf W2-POR"),
        (
            f"{SITES} | W1 mech to WWA",
            "Put the 3 mechs in W6 instead, the rest as before",
            "PLACE 2 arm W4 | PLACE 3 arm W5 | PLACE 3 mec W6 | MOVE 1 mec W1-WWA",
        ),
        (
            "MOVE 3 inf 1 arm W2-POR",
            "Make that 2 infantry from W2 to Portland",
            "MOVE 1 arm W2-POR | MOVE 2 inf W2-POR",
        ),
        ("MOVE 3 inf 1 arm W2-POR", "Call off the attack on Portland but keep the tank", "MOVE 1 arm W2-POR"),
        ("MOVE 3 inf 1 arm W2-POR", "The tank attacks Portland too", "MOVE 3 inf 1 arm W2-POR | MOVE 1 arm W2-POR"),
        ("MOVE 1 mec 1 bmb W1-WWA", "The W1 mech goes to WWA too", "MOVE 1 mec 1 bmb W1-WWA"),
        (
            "MOVE 1 bmb W1-SEA | REGROUP 1 bmb SEA-W2",
            "No, forget the helicopter and bomber landings",
            "MOVE 1 bmb W1-SEA",
        ),
        (
            "MOVE 1 mec W1-WWA | MOVE 1 inf W2-W3 | MOVE 1 hel W3-W4",
            "The W1 mech takes Western Washington",
            "MOVE 1 mec W1-WWA | MOVE 1 inf W2-W3 | MOVE 1 hel W3-W4",
        ),
    ],
)
def test_an_answer_or_a_change_touches_only_what_it_is_about(first, second, meant):
    step = after(first, second, state=WIDE)
    assert (refusals(step), on_file(step.state)) == ([], meant.split(" | "))


def test_a_change_that_is_refused_takes_nothing_away():
    step = after("W1 mech to WWA", "Send 2 mechs from W1 to WWA instead", "DROP", state=WIDE)
    assert on_file(step.state) == ["MOVE 1 mec W1-WWA"]


@pytest.mark.parametrize("mail", ["MOVE 1 hel W3-W4", "TURN WEST 2 | MOVE 1 hel W3-W4", "MOVE 1 inf W2-W3 | GO"])
def test_a_block_that_replaces_a_draft_names_what_is_gone(mail):
    assert "MOVE 1 mec W1-WWA" in said(after("MOVE 1 mec W1-WWA | MOVE 1 inf W2-W3", mail, state=WIDE))


def test_go_alone_does_not_play_a_draft_whose_change_was_refused():
    assert held_back(after(BOMBER, "Forget Portland | Move 9 inf W2-W3", "GO"))


@pytest.mark.parametrize("mail", ["Call off the attack on LA but keep the laser on it", "Cancel the attack on LA"])
def test_calling_off_an_attack_leaves_the_strike(mail):
    state = position("USA", "LOS [WEST] WEST 2 inf | SDG [USA] USA 1 inf", strikes=1)
    assert on_file(after("STRIKE LOS | MOVE 1 inf SDG-LOS", f"{mail} | Done, go.", state=state).state) == [
        "STRIKE LOS",
        "GO",
    ]


@pytest.mark.parametrize(
    ("mail", "gone", "added"),
    [
        ("Only send one bomber to Seattle", "", ""),
        ("Just 2 infantry attack Portland", "MOVE 3 inf 1 arm W2-POR", "MOVE 2 inf W2-POR"),
        ("Leave the tank out of the Portland attack", "MOVE 3 inf 1 arm W2-POR", "MOVE 3 inf W2-POR"),
        ("Switch the bomber to Portland", "MOVE 1 bmb W1-SEA", "MOVE 1 bmb W1-POR"),
        ("No, I meant Portland, not Seattle", "MOVE 1 bmb W1-SEA", "MOVE 1 bmb W1-POR"),
        ("Keep the bomber at home", "MOVE 1 bmb W1-SEA", ""),
        ("Replace the 2 mechs in W6 with 2 tanks", "PLACE 2 mec W6", "PLACE 2 arm W6"),
        ("Cancel all my attacks", "MOVE 3 inf 1 arm W2-POR | MOVE 1 bmb W1-SEA", ""),
        ("Scrap everything except the attacks", "PLACE 2 mec W6", ""),
        ("Where will my bomber land?", "", ""),
    ],
)
def test_a_change_of_mind_about_a_draft_is_shown_before_it_is_played(mail, gone, added):
    draft = ["PLACE 2 mec W6", "MOVE 3 inf 1 arm W2-POR", "MOVE 1 bmb W1-SEA"]
    step = after(" | ".join(draft), f"{mail} | GO", state=WIDE)
    meant = {*draft, added} - {*gone.split(" | "), ""}
    assert {line for line in on_file(step.state) if not line.startswith(("REGROUP", "GO"))} == meant
    assert held_back(step) or not (gone or "?" in mail)


def test_several_questions_are_answered_in_one_mail():
    first = f"Place 6 infantry in W5 | Attack Portland with 3 tanks from W2 | {RAID}"
    step = after(first, "Make it 5 infantry in W5. | Two tanks, not three | The W2 one.", state=WIDE)
    assert on_file(step.state) == ["PLACE 5 inf W5", "MOVE 2 arm W2-POR", "MOVE 1 bmb W2-SEA", "MOVE 1 hel W1-SEA"]
