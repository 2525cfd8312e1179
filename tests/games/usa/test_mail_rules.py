"""Sections 12 to 15 of the rules: blocks, standing orders, the result and missed deadlines."""

import re

import pytest

from judge.core.play import Outcome
from judge.games.usa.rules.units import spell
from tests.games.usa.helpers import (
    BOARD,
    RULES,
    advance,
    at,
    board_of,
    broken,
    call,
    dealt,
    filed,
    forming,
    held_back,
    lines,
    nothing_filed,
    play,
    position,
    refusals,
    result,
    said,
    send,
    started,
    units,
)

FRONT = position("WEST", "W2 [WEST] WEST 2 inf 1 arm 1 bmb | POR [USA] USA 1 inf 1 bmb | S1 [SOUTH] SOUTH 1 inf")


def waiting(state):
    return RULES.status(state).waiting


@pytest.mark.parametrize(
    ("options", "seats"),
    [
        ((), "USA WEST SOUTH EAST"),
        (("players 2",), "USA EAST+SOUTH+WEST"),
        (("players 3",), "USA SOUTH+WEST EAST"),
        (("northern",), "USA WEST SOUTH EAST+NORTH"),
        (("players 5",), "USA WEST SOUTH EAST NORTH"),
        (("players 5", "no northern"), "USA WEST SOUTH EAST"),
    ],
)
def test_12_1_seats(options, seats):
    assert " ".join("+".join(sorted(seat)) for seat in RULES.seats(forming(*options))) == seats


def test_12_2_the_usa_sets_up_first_and_then_the_invaders_together():
    assert waiting(started()) == {"USA"}
    state = play(started(), "AUTO PLACE")
    assert waiting(state) == {"WEST", "SOUTH", "EAST"}
    assert waiting(filed(state, "TURN EAST 0\nAUTO PLACE\nGO", "EAST")) == {"WEST", "SOUTH"}


def test_12_3_a_split_turn_shows_the_battles_and_waits_for_the_regroup():
    state = play(FRONT, "MOVE 1 arm 1 bmb W2-POR | SPLIT", "1 1 9 9")
    assert (RULES.status(state).phase, waiting(state)) == ("Round 2, West regroup", {"WEST"})
    state = RULES.load(RULES.dump(state))
    after = play(state, "REGROUP 1 arm POR-W2 | REGROUP 1 bmb POR-W5 | REGROUP 2 inf W2-POR")
    assert (at(after, "POR"), at(after, "W5")) == ("[WEST] WEST 2 inf 1 arm", "[WEST] WEST 1 bmb")


def test_12_4_any_fault_rejects_the_block_and_every_fault_is_named():
    drafted = filed(FRONT, "TURN WEST 2\nMOVE 1 inf W2-POR")
    step = send(drafted, "TURN WEST 2\nLOSSES bmb\nMOVE 9 inf W2-POR\nMOVE 1 arm W2-POR\nMOVE 1 bmb\nGO")
    assert nothing_filed(step, drafted)
    assert [verdict.line.number for verdict in step.verdicts if verdict.outcome is Outcome.REFUSED] == [3, 5, 6]


def test_a_draft_is_answered_with_the_odds_and_replaced_by_the_next():
    step = send(filed(FRONT, "MOVE 1 inf W2-POR"), "TURN WEST 2\nMOVE 1 arm 1 bmb W2-POR")
    assert "Taken: 27.6%. No defender left: 35%." in said(step)  # both hit, and both defenders do not: .35 * .79
    assert said(step) == f"This replaces your draft, which had MOVE 1 inf W2-POR. {said(send(step.state, 'ODDS'))}"
    assert (waiting(step.state), RULES.show(step.state)["orders"]) == ({"WEST"}, {"WEST": ["MOVE 1 arm 1 bmb W2-POR"]})


def test_go_alone_plays_the_draft_and_never_passes():
    assert "no draft" in refusals(send(FRONT, "GO"))[0]
    state = filed(filed(FRONT, "MOVE 1 inf W2-W1"), "go")
    assert (waiting(state), at(advance(state).state, "W1")) == (set(), "[WEST] WEST 1 inf")


def test_12_5_regroup_lines_move_what_they_can_and_act_as_fallbacks():
    step = result(FRONT, "REGROUP 1 inf W2-SEA | REGROUP 9 inf W2-W3 | REGROUP 2 inf W2-W1")
    assert at(step.state, "W3") == "[WEST] WEST 2 inf"
    for words in ("skipped) W2 does not border SEA", "Zone 3, only 2 inf moved)", "Zone 1, skipped)"):
        assert words in said(step)


def test_12_6_an_early_block_waits_and_is_checked_when_its_turn_opens():
    state = filed(FRONT, "TURN WEST 2\nGO\nTURN SOUTH 2\nMOVE 1 inf S1-SDG\nGO\nTURN WEST 3\nGO", "WEST", "SOUTH")
    state = advance(state).state
    assert (RULES.status(state).phase, waiting(state)) == ("Round 2, South", set())
    assert at(advance(state).state, "SDG") == "[SOUTH] SOUTH 1 inf"
    for header in ("TURN WEST 2", "TURN WEST 4", "TURN SOUTH 1"):
        assert "(rule 12.6)" in refusals(send(state, f"{header}\nGO", "WEST", "SOUTH"))[0]


def test_a_heading_alone_takes_a_block_back():
    assert filed(filed(FRONT, "TURN WEST 3\nAUTO PLACE\nGO"), "TURN WEST 3") == FRONT


def test_an_early_block_that_fails_is_reported_to_its_owner_alone():
    early = filed(FRONT, "TURN SOUTH 2\nMOVE 1 inf S1-SDG\nGO", "SOUTH")
    step = result(RULES.govern(early, lines("EDIT CONTROL SDG WEST")).state)
    assert waiting(step.state) == {"SOUTH"}
    assert "MOVE 1 inf S1-SDG: SDG belongs to a fellow invader" in call(step.state, "SOUTH")
    assert "S1-SDG" not in said(step)


def test_12_7_drafts_early_blocks_and_standing_orders_show_nowhere_else():
    state = filed(FRONT, "TURN SOUTH 2\nMOVE 1 inf S1-SDG\nGO\nSTANDING SOUTH\nLOSSES arm", "SOUTH")
    state = filed(state, "STANDING USA\nLOSSES bmb\nDECKS 3\nTURN USA 2\nTOWER CHI", "USA")
    west = frozenset(["WEST"])

    def seen_by_west(state):
        asked = said(send(state, "ODDS 1 arm POR\nTURN WEST 2\nMOVE 1 arm W2-POR"))
        return asked, RULES.prompt(state, west), RULES.on_file(state, west), RULES.scene(state, west)

    def seen_by_all(state):
        return RULES.describe(state), RULES.tables(state), RULES.scene(state, frozenset()), RULES.status(state)

    assert seen_by_west(state) == seen_by_west(FRONT)
    assert seen_by_all(filed(state, "MOVE 1 arm W2-POR")) == seen_by_all(FRONT)
    assert result(state, "LOSSES hel arm").notices[0] == result(FRONT).notices[0]


def test_13_1_lines_run_phase_by_phase_with_standing_orders_first():
    orders = "move 1 mec 1 inf w2-por  # attack | losses mec | place 1 mec w2"
    assert at(play(FRONT, orders, "9 9 1 9"), "POR") == "[USA] WEST 1 inf; USA 1 inf 1 bmb"


def test_13_2_all_is_whatever_is_still_free_and_a_plain_step_may_be_left_out():
    after = play(FRONT, "MOVE 1 bmb W2-W5 | MOVE ALL inf W2-W1 | MOVE ALL W2-W3")
    assert [at(after, code) for code in ("W1", "W3", "W5")] == [
        f"[WEST] WEST {each}" for each in ("2 inf", "1 arm", "1 bmb")
    ]
    assert RULES.show(filed(FRONT, "MOVE 1 arm W2-W4"))["orders"] == {"WEST": ["MOVE 1 arm W2-W3-W4"]}


def test_13_3_each_order_belongs_to_its_power_and_its_time():
    assert broken(FRONT, "TOWER POR | STRIKE POR | BID 1 inf W1") == ["4.2", "4.2", "10.1"]
    assert "You play WEST" in refusals(send(FRONT, "TURN SOUTH 2\nGO"))[0]


def test_13_4_auto_uses_what_is_left_and_split_and_go_close_the_block():
    after = play(position("WEST"), "AUTO PLACE | PLACE 4 bmb W6").position
    assert after.forces("WEST") == units("1 inf 1 mec 1 arm 1 hel 4 bmb")
    assert broken(FRONT, "SPLIT | REGROUP 1 inf W2-W1") == broken(FRONT, "GO | MOVE 1 inf W2-W1") == ["13.4"]
    assert broken(play(FRONT, "SPLIT"), "PLACE 1 inf W1") == ["13.4"]
    assert "(rule 13.4)" in refusals(send(FRONT, "CONTINUE WEST 2\nGO"))[0]


@pytest.mark.parametrize(
    ("standing", "survivor"),
    [
        ("", "bmb"),
        ("LOSSES bmb", "inf"),
        ("LOSSES ATTACK bmb", "bmb"),
        ("LOSSES DEFEND KEEPLAND", "inf"),
        ("LOSSES AT POR inf\nLOSSES bmb", "bmb"),
        ("LOSSES AT SEA inf\nLOSSES bmb", "inf"),
        ("LOSSES bmb\nLOSSES AT POR inf\nLOSSES AT POR", "inf"),
        ("LOSSES bmb\nLOSSES DEFEND", "bmb"),
    ],
)
def test_13_5_the_order_of_losses(standing, survivor):
    state = filed(FRONT, f"STANDING USA\n{standing}", "USA")
    assert at(play(state, "MOVE 1 arm W2-POR", "1 9 9"), "POR") == f"[USA] WEST 1 arm; USA 1 {survivor}"


def test_13_6_decks_repeat_as_needed():
    cards = dealt(position("USA", tokens=3), "7 7 10", decks="3 1").position.hand.cards
    assert cards == ("National Guard", "Texas Rangers", "Militia Minutemen")
    assert broken(position("USA"), "DECKS 4") == broken(FRONT, "DECKS 1") == ["13.6"]


def test_13_7_a_retreat_needs_long_battles_and_a_local_line_overrides():
    assert broken(FRONT, "RETREAT BELOW 2") == ["13.7"]
    state = position("WEST", "W2 [WEST] WEST 1 arm | POR [USA] USA 1 inf", "rounds 2")
    assert at(play(state, "MOVE 1 arm W2-POR | RETREAT BELOW 2 TO W6", "9 9"), "W2") == "[WEST] WEST 1 arm"
    assert at(play(state, "MOVE 1 arm W2-POR | RETREAT AT POR NEVER | RETREAT BELOW 2", "9 9 9 9"), "W2") == "[WEST]"


def test_13_8_standing_orders_last_and_those_in_a_draft_wait_for_it():
    assert filed(FRONT, "TURN WEST 2\nLOSSES bmb").standing == {}
    later = play(play(FRONT, "LOSSES DEFEND bmb"))
    assert "LOSSES DEFEND bmb" in RULES.on_file(later, frozenset(["WEST"]))
    assert "(rule 13.8)" in refusals(send(FRONT, "STANDING WEST\nMOVE 1 inf W2-W1"))[0]


def test_14_1_the_result_is_also_the_next_movers_call():
    step = result(FRONT)
    assert [(each.to, each.subject) for each in step.notices] == [(None, "Round 2: WEST has moved, SOUTH is next")]
    assert re.search(r"^Your turn: SOUTH.*^TURN SOUTH 2$.*^GO$", call(step.state, "SOUTH"), re.DOTALL | re.MULTILINE)


def test_14_2_the_result_tells_everything_in_order():
    state = position(
        "EAST",
        "E1 [EAST] EAST 1 arm 1 hel | WAS [USA, tower] USA 1 inf | POR [USA] WEST 1 inf; USA 1 mil",
        round=9,
        tokens=1,
    )
    story = said(result(state, "MOVE ALL E1-WAS | AUTO PLACE", "1 9 9 7"))
    parts = (
        "Next: USA to move in round 9.",
        "Cities: WEST 0, SOUTH 0, EAST 1, USA 29.",
        "by default)",
        "MOVE 1 arm 1 hel E1-WAS",
        "Washington D.C. (WAS), EAST attacks: Attack: city -1, combined arms +1",
        "Lost: USA 1 inf. EAST takes Washington D.C. (WAS). Invader cities: 1 of 18.",
        "Its tower is destroyed.",
        "The hel from Washington D.C. (WAS) lands in Eastern Zone 1 (E1).",
        "Texas Rangers: 3 mil 1 hel.",
        "LAST CHANCE in round 10",
        "USA in hand: 3 mil 1 hel, 1 tower, 1 strike.",
        "USA is below its limits by: 24 inf",
        "POR Portland (city) WEST 1 inf; USA 1 mil; CONTESTED",
    )
    assert re.search(".*".join(map(re.escape, parts)), story), story


def test_14_3_throws_are_numbered_through_the_game():
    state = position("WEST", "POR [USA] WEST 1 arm; USA 2 inf", throws=40)
    step = result(state, "", "4 5 6")
    assert "WEST (throw 41): 1 hit arm 4/4* USA (throws 42-43): 0 hits inf 5/3, inf 6/3" in said(step)
    assert step.state.position.throws == 43


def test_15_1_a_deadline_plays_a_legal_draft_without_its_split_or_else_the_defaults():
    drafted = advance(filed(FRONT, "MOVE 1 inf W2-W1\nSPLIT")).state
    assert (at(drafted, "W1"), drafted.position.mover) == ("[WEST] WEST 1 inf", "SOUTH")
    silent = advance(position("WEST", "POR [USA] WEST 1 inf; USA 1 inf"), "9 9")
    assert len(silent.state.position.forces("WEST")) == 9
    assert "the judge played the defaults" in said(silent)
    split = play(FRONT, "MOVE 1 bmb W2-NWC | SPLIT")
    assert at(advance(split).state, "W3") == "[WEST] WEST 1 bmb"
    assert RULES.paces["move"].counts_misses


def test_15_2_an_invaders_default_cycles_the_types_through_the_emptiest_zones():
    after = advance(position("WEST", "W1 [WEST] WEST 2 inf")).state
    stacks = [spell(after.position.stack(zone, "WEST")) for zone in BOARD.zones["WEST"]]
    assert stacks == ["2 inf", "2 inf", "2 arm", "2 mec", "1 hel", "1 bmb"]


def test_15_3_the_usas_default_puts_its_best_units_in_the_cities_nearest_the_enemy():
    state = position("USA", "MKE [USA, tower] | W6 [WEST] WEST 1 inf", hand="1 mil 1 inf 1 bmb", tower=True)
    after = board_of(advance(state).state)
    assert [after[code] for code in ("MSP", "LOS", "SDG", "SFO")] == [
        "[USA, tower]",
        "[USA] USA 1 bmb",
        "[USA] USA 1 inf",
        "[USA] USA 1 mil",
    ]


def test_15_4_default_strikes_go_to_the_usas_own_cities_and_then_the_largest_stacks():
    stacks = "SEA [USA] WEST 1 inf | LOS [WEST] WEST 2 inf | WWA [USA] WEST 3 inf | CCA [WEST] WEST 2 inf"
    assert "STRIKE SEA WWA CCA (Seattle," in said(advance(position("USA", stacks, strikes=3), "9 9 9"))


def test_a_mail_from_an_earlier_turn_counts_only_where_it_names_this_one():
    assert refusals(send(FRONT, "TURN WEST 2\nMOVE 1 inf W2-W1\nGO\nSTANDING WEST\nLOSSES arm", stale=True)) == []
    for text in ("MOVE 1 inf W2-W1\nGO", "TURN WEST\nGO"):
        step = send(FRONT, text, stale=True)
        assert (step.state, "begin with the line TURN WEST 2" in refusals(step)[0]) == (FRONT, True)


def test_orders_without_a_heading_are_refused_unless_the_turn_is_plain():
    assert "TURN SOUTH 2" in refusals(send(FRONT, "MOVE 1 inf S1-S2", "SOUTH"))[0]
    assert "Say whose" in refusals(send(play(started(), "AUTO PLACE"), "AUTO PLACE\nGO", "WEST", "EAST"))[0]


def test_two_different_blocks_for_one_turn_are_both_refused():
    assert send(FRONT, "TURN WEST 2\nMOVE 1 inf W2-W1\nGO\nTURN WEST 2\nGO").state == FRONT


def test_a_misspelt_heading_does_not_spoil_the_block_before_it():
    step = send(FRONT, "TURN WEST 2\nGO\nTRUN SOUTH 2\nMOVE 1 inf S1-S2\nGO", "WEST", "SOUTH")
    assert list(map(str, step.state.blocks)) == ["TURN WEST 2"]


def test_an_invader_with_nothing_left_is_not_waited_for():
    assert RULES.status(position("WEST", round=11)).acting == set()
    assert RULES.status(position("WEST", round=10)).acting == {"WEST"}


def test_a_draft_is_warned_of_what_it_wastes():
    state = position("USA", "LOS [WEST] WEST 1 inf", hand="2 mil", tower=True, strikes=1)
    warnings = RULES.on_file(filed(state, "PLACE 1 mil CHI"), frozenset(["USA"]))
    for words in ("still place 1 mil", "tower is not placed", "still aim 1 strike"):
        assert words in warnings
    stranded = filed(
        position("WEST", "W1 [WEST] WEST 1 hel | W2 [WEST] WEST 4 inf"),
        "MOVE 1 hel W1-NID\nREGROUP 4 inf W2-W1\nPLACE 1 inf W1\nPLACE 1 inf W2",
    )
    assert "The hel in NID may find no base" in RULES.on_file(stranded, frozenset(["WEST"]))


def test_an_invaders_setup_with_go_is_final():
    setup = "TURN WEST 0\nAUTO PLACE\nGO"
    state = filed(play(started(), "AUTO PLACE"), setup, "WEST")
    assert "is final" not in said(send(state, setup, "WEST"))
    for later in ("TURN WEST 0\nPLACE 1 inf W1\nGO", "TURN WEST 0\nPLACE 9 inf W1", "TURN WEST 0"):
        step = send(state, later, "WEST")
        assert (step.state, refusals(step)) == (state, [])
        assert "is final and stays as it was (rule 12.4)" in said(step)
    assert filed(RULES.reopen(state), "TURN WEST 0", "WEST").blocks == {}


def test_lines_without_a_heading_do_not_play_in_place_of_a_draft():
    drafted = filed(FRONT, "MOVE 1 inf W2-POR")
    for afterthought in ("LOSSES bmb\nGO", "MOVE 1 arm W2-POR\nGO"):
        step = send(drafted, afterthought)
        assert held_back(step)
        assert RULES.show(step.state)["orders"] == {"WEST": ["MOVE 1 inf W2-POR", afterthought.splitlines()[0]]}
    assert RULES.show(filed(drafted, "MOVE 1 arm W2-POR"))["orders"] == {"WEST": ["MOVE 1 arm W2-POR"]}
    assert waiting(filed(drafted, "MOVE 1 inf W2-POR\nMOVE 1 arm W2-POR\nGO")) == set()


def test_a_late_go_is_not_told_to_add_the_heading_that_would_drop_its_draft():
    assert "reply to this mail with GO" in refusals(send(filed(FRONT, "MOVE 1 inf W2-POR"), "GO", stale=True))[0]


@pytest.mark.parametrize("mail", ["AUTO PLACE\nGO", "TURN 2\nGO", "TURN WEST\nGO"])
def test_a_block_with_a_short_heading_cannot_slip_into_another_turn(mail):
    after = play(FRONT)
    step = send(after, mail, "WEST", "SOUTH")
    assert (step.state, "(rule 13.1)" in refusals(step)[0]) == (after, True)


def test_any_power_may_send_the_two_lines_that_a_deadline_would_play():
    for state in (FRONT, started()):
        assert play(state, "AUTO PLACE | AUTO STRIKE") == advance(state).state


def test_the_prompt_offers_a_legal_draft_and_not_defaults_that_would_replace_it():
    prompt = RULES.prompt(filed(FRONT, "MOVE 1 inf W2-POR"), frozenset(["WEST"]))
    assert "TURN WEST 2\nMOVE 1 inf W2-POR\nGO" in prompt


def test_the_usa_hears_of_decks_before_its_first_cards_are_drawn():
    assert "(now DECKS 1 2 3)" in " ".join(RULES.prompt(started(), frozenset(["USA"])).split())


def test_two_turns_that_use_most_of_the_language():
    west = position("WEST", "W1 [WEST] WEST 1 arm | POR [USA] USA 1 inf")
    orders = (
        "PLACE 3 inf 1 arm 1 bmb W2 | PLACE 3 inf W1 | MOVE 3 inf 1 arm 1 bmb W2-POR | MOVE 1 arm W1-WWA-SEA | "
        "LOSSES ATTACK inf bmb KEEPLAND | REGROUP 1 bmb POR-W2 | REGROUP 1 bmb POR-W3   # fallback"
    )
    assert board_of(play(west, orders, "1 9 9 9 9 1")) == {
        "POR": "[WEST] WEST 2 inf 1 arm",
        "SEA": "[WEST] WEST 1 arm",
        "W1": "[WEST] WEST 3 inf",
        "W2": "[WEST] WEST 1 bmb",
        "WWA": "[WEST]",
    }
    invaders = "LOS [WEST] WEST 1 inf | PHX [SOUTH] SOUTH 1 inf | SEA [USA] WEST 1 inf"
    usa = position("USA", invaders, round=3, hand="1 mil 1 arm", tower=True, strikes=3)
    orders = (
        "TOWER CHI | PLACE 1 mil DEN | PLACE 1 arm SLC | MOVE 1 arm SLC-SUT-NAZ | STRIKE LOS PHX | AUTO STRIKE | "
        "DECKS 2 3   # for next turn"
    )
    assert board_of(play(usa, orders, "1 9 1")) == {
        "CHI": "[USA, tower]",
        "DEN": "[USA] USA 1 mil",
        "LOS": "[WEST]",
        "NAZ": "[USA] USA 1 arm",
        "PHX": "[SOUTH] SOUTH 1 inf",
    }
