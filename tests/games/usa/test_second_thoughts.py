"""Going back, staying put, and mends that could be taken for something else."""

import pytest

from tests.games.usa.helpers import held_back, nothing_filed, play, position, refusals, said, send
from tests.games.usa.test_mending import BOMBER, after, on_file
from tests.games.usa.test_own_words import WEST, orders
from tests.games.usa.test_sentences import POSITIONS

CONTESTED = position("USA", "ENC [USA] USA 1 arm; EAST 2 mec | WAS [USA] USA 1 arm")


@pytest.mark.parametrize(
    "line",
    [
        "Move the tank in Eastern North Carolina back to Western North Carolina",
        "Pull the tank in Eastern North Carolina back to Western North Carolina",
        "Retreat the tank from ENC to WNC",
        "The ENC tank falls back to WNC",
    ],
)
def test_units_that_go_back_from_a_battle_leave_before_it(line):
    assert orders(CONTESTED, line) == "MOVE 1 arm ENC-WNC"


@pytest.mark.parametrize("mail", ["MOVE 1 arm WAS-ENC\nMove 1 tank from ENC back to WNC", "Return the ENC tank to WNC"])
def test_going_back_that_may_be_meant_for_after_the_battle_is_asked_about(mail):
    step = send(CONTESTED, f"{mail}\nGO")
    assert "before its battle" in refusals(step)[0]
    assert nothing_filed(step, CONTESTED)


@pytest.mark.parametrize("stay", ["Leave one infantry in W2", "My tank in W2 stays and fights.", "Keep the tank in W2"])
def test_units_may_be_told_to_stay(stay):
    assert orders(WEST, f"MOVE 2 inf W2-POR | {stay}") == "MOVE 2 inf W2-POR"
    assert on_file(after("MOVE 2 inf W2-POR", stay, state=WEST).state) == ["MOVE 2 inf W2-POR"]
    left = "MOVE 2 inf 1 arm 1 bmb W2-POR" if "infantry" in stay else "MOVE 3 inf 1 bmb W2-POR"
    for mails in ([f"MOVE ALL W2-POR | {stay}"], ["MOVE ALL W2-POR", stay], ["MOVE 3 inf 1 arm 1 bmb W2-POR", stay]):
        assert on_file(after(*mails, state=WEST).state) == [left]
    assert "out of W2, and leave 0 there" in refusals(after(f"MOVE 3 inf 1 arm W2-POR | {stay}", state=WEST))[0]


@pytest.mark.parametrize(
    ("first", "second", "meant"),
    [
        ("PLACE 1 arm W3 | MOVE 9 inf W2-POR", "Deploy 1 tank in W3 | drop", ["PLACE 1 arm W3"]),
        ("Planes do whatever to Portland", "drop Planes do whatever to Portland", []),
        ("Move 1 mec W1-Xyzzy", "DROP Move 1 mec W1-Xyzzy", []),
    ],
)
def test_drop_loses_no_other_line(first, second, meant):
    step = after(f"{BOMBER} | {first} | GO", second)
    assert (refusals(step), on_file(step.state)) == ([], [BOMBER, *meant])


def test_retreat_with_no_units_is_a_standing_order():
    assert "so nobody retreats" in refusals(send(WEST, "Retreat at the Portland after 2"))[0]


def test_a_name_that_was_half_read_is_not_missed():
    state = position("WEST", "SFV [WEST] WEST 1 mec")
    step = after("Attack CCA with the mech from SF Vly", "Attack CCA with the mech from SFV", state=state)
    assert on_file(step.state) == ["MOVE 1 mec SFV-CCA"]
    assert orders(state, "Attack CCA with the mech from SF Valley") == "MOVE 1 mec SFV-CCA"


def test_a_repeated_line_counts_once():
    step = after("MOVE 1 inf W2-POR | MOVE 1 mec W1-WWA | MOVE 9 inf W2-POR | GO", "MOVE 1 inf W2-POR | GO")
    assert (held_back(step), on_file(step.state)) == (True, ["MOVE 1 inf W2-POR", "MOVE 1 mec W1-WWA"])


@pytest.mark.parametrize("line", ["Sorry, scratch that", "forget it", "cancel that"])
def test_a_second_thought_below_go_holds_it(line):
    step = after(f"{BOMBER} | GO | {line}")
    assert (held_back(step), on_file(step.state)) == (True, [BOMBER])


IDAHO = position("WEST", "WID [WEST] WEST 1 arm 1 inf | NID [WEST] WEST 1 inf | EID [USA] USA 1 inf")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Move the Idaho tank to Eastern Oregon", ["MOVE 1 arm WID-EOR"]),
        ("Could you move the WID tank to Eastern Oregon?", ["MOVE 1 arm WID-EOR"]),
        ("Attack EID with all available units", ["MOVE 1 inf NID-EID", "MOVE 1 inf 1 arm WID-EID"]),
    ],
)
def test_what_the_position_settles_is_shown_before_it_is_played(line, meant):
    step = after(f"{line} | GO", state=IDAHO)
    assert (held_back(step), sorted(on_file(step.state))) == (True, sorted(meant))


def test_a_state_that_could_mean_two_territories_is_asked_about():
    assert "Did you mean" in refusals(after("Attack EID with 1 infantry from Idaho", state=IDAHO))[0]


@pytest.mark.parametrize(
    ("draft", "change", "meant"),
    [
        ("PLACE 3 inf W3", "put one of the W3 infantry in W4 instead", ["PLACE 2 inf W3", "PLACE 1 inf W4"]),
        ("PLACE 3 inf W3", "Move 2 inf from W3 to W4 instead", ["PLACE 1 inf W3", "PLACE 2 inf W4"]),
        ("PLACE 2 inf 1 arm W3", "Put the W3 infantry in W4", ["PLACE 1 arm W3", "PLACE 2 inf W4"]),
        ("MOVE 3 inf W2-POR", "Send one of the W2 infantry to W1 instead", ["MOVE 2 inf W2-POR", "MOVE 1 inf W2-W1"]),
    ],
)
def test_some_of_a_drafts_units_can_go_elsewhere(draft, change, meant):
    step = after(draft, f"{change} | GO")
    assert (held_back(step), on_file(step.state)) == (True, meant)


def test_shifted_units_take_the_room_of_no_others():
    assert "no room" in refusals(after("PLACE 3 inf W3 | PLACE 1 arm W2", "Put one of the W3 infantry in W2"))[0]


def test_new_units_go_to_a_list_of_cities_though_others_could_drive_there():
    state = position("USA", "PIT [USA] USA 2 arm", hand="2 arm")
    assert on_file(after("Tanks to Cleveland and Buffalo", state=state).state) == ["PLACE 1 arm CLE", "PLACE 1 arm BUF"]


@pytest.mark.parametrize(
    ("first", "second", "meant"),
    [
        ("MOVE 3 inf 1 arm W2-POR", "OK, same attack but without the W2 tank", ["MOVE 3 inf W2-POR"]),
        (
            "MOVE 3 inf 1 arm W2-POR | PLACE 1 inf W3",
            "Also send the W2 bomber to Portland, and actually keep the W2 tank where it is",
            ["MOVE 3 inf W2-POR", "PLACE 1 inf W3", BOMBER],
        ),
        (f"{BOMBER} | REGROUP 1 bmb POR-W2", "Land the Portland bomber in W3", [BOMBER, "REGROUP 1 bmb POR-W3"]),
    ],
)
def test_a_draft_is_changed_no_more_than_the_words_ask(first, second, meant):
    step = after(first, second, state=WEST)
    assert (refusals(step), on_file(step.state)) == ([], meant)


def test_a_further_regroup_does_not_hold_go():
    assert on_file(after(BOMBER, "Regroup the W1 mech to W2 | GO").state) == [BOMBER, "REGROUP 1 mec W1-W2", "GO"]


def test_go_waits_if_a_line_that_takes_nothing_back_may_be_an_order():
    assert held_back(after(f"{BOMBER} | Drop the tank in W3 | GO"))


def test_go_names_the_line_that_it_waits_for():
    step = after(f"{BOMBER} | The W1 mech trundles to WWA | GO")
    assert "how I read 'The W1 mech trundles to WWA'" in step.verdicts[-1].remark


def test_a_message_for_another_player_is_said_not_to_be_sent():
    assert "Not sent" in after(f"{BOMBER} | Tell South: nice try in Dallas!").verdicts[-1].remark
    assert held_back(after("Tell South: hello. Attack Portland with 3 inf from W2. | PLACE 1 inf W3 | GO"))


def test_a_landing_that_the_judge_adds_is_named():
    step = send(POSITIONS["WEST"], "W5 attacks San Francisco, and so does LA")
    assert "Added: REGROUP 1 hel SFO-W5. You gave no landing" in said(step)


def test_units_in_a_city_that_is_not_yet_theirs_may_stay_or_leave_by_the_only_way():
    state = position("WEST", "SFO [USA] WEST 1 inf 1 arm")
    assert orders(state, "The infantry in SF stay and take the city | Move the armor from SF to the Valley") == (
        "MOVE 1 arm SFO-W5-SFV"
    )


def test_several_names_in_one_line_are_put_right_together():
    state = position("USA", "WAS [EAST] EAST 1 inf | CVA [USA] USA 1 mil | CLE [USA] USA 1 hel | SLC [USA] USA 1 hel")
    assert orders(state, "retake DC with the virginia militia and the heli from clevland").startswith(
        "MOVE ALL mil CVA-WAS | MOVE 1 hel CLE-WAS"
    )
    assert orders(state, "salt lake heli to northen arizona") == "MOVE 1 hel SLC-NAZ"


def test_what_a_placing_is_for_moves_nothing():
    state = position("USA", "SGA [EAST] | MEM [USA] USA 2 bmb", hand="2 mil")
    assert orders(state, "sneak a militia into Denver and another into south georgia to go after the planes") == (
        "PLACE 1 mil DEN | PLACE 1 mil SGA"
    )


def test_after_a_split_an_aircraft_from_next_door_goes_back_where_it_came_from():
    state = play(position("WEST", "W2 [WEST] WEST 1 hel"), "MOVE 1 hel W2-POR | SPLIT")
    assert orders(state, "portland chopper goes back where it came from") == "REGROUP 1 hel POR-W2"


def test_land_units_that_land_are_new_though_others_stand_in_a_battle():
    state = position("EAST", "WAS [USA] EAST 2 inf; USA 1 inf")
    assert orders(state, "Land 3 infantry in E1 and 2 bombers in E2") == "PLACE 3 inf E1 | PLACE 2 bmb E2"


def test_a_number_that_is_all_there_are_in_several_territories_needs_no_sharing_out():
    state = position("USA", "SLC [WEST] WEST 1 inf | NWY [USA] USA 1 mil | SWY [USA] USA 2 mil | DEN [USA] USA 1 mil")
    for line in ("All 3 militia from NWY and SWY attack Salt Lake", "Retake Salt Lake with the 3 Wyoming militia"):
        assert orders(state, line) == "MOVE 1 mil NWY-SLC | MOVE 2 mil SWY-SLC"


@pytest.mark.parametrize(
    "answer", ["OK, drop that line, the aircraft can stay in Portland.", "Cancel the refused order about Portland"]
)
def test_that_line_is_the_refused_one_and_no_other_with_its_places(answer):
    step = after("Attack Portland with 3 inf from W2 | Fly the Portland helicopter back to W3", answer)
    assert on_file(step.state) == ["MOVE 3 inf W2-POR"]


def test_a_change_to_a_line_spares_units_that_another_new_line_names_elsewhere():
    state = position("WEST", "W2 [WEST] WEST 1 hel 1 bmb | W5 [WEST] WEST 1 hel | POR [USA] USA 1 inf")
    draft = send(state, "MOVE 1 hel 1 bmb W2-POR\nREGROUP 1 hel 1 bmb POR-W2").state
    step = send(draft, "Land the Portland bomber in W3 instead\nMove the W5 helicopter to W6")
    assert {"REGROUP 1 hel POR-W2", "REGROUP 1 bmb POR-W3"} <= set(on_file(step.state))


TEXAS = position(
    "SOUTH",
    """S2 [SOUTH] SOUTH 1 hel | S5 [SOUTH] SOUTH 3 bmb 2 hel | S6 [SOUTH] SOUTH 3 bmb 2 arm
    SAT [SOUTH] SOUTH 2 inf 2 hel | HOU [SOUTH] SOUTH 1 inf | DAL [USA] USA 2 inf""",
)
RAID = "MOVE 3 bmb S6-DAL | MOVE 3 bmb S5-DAL"


@pytest.mark.parametrize("second", [", any that don't fit in S6", ", the rest in S6", " | Overflow goes to S6"])
def test_aircraft_that_find_no_room_have_a_second_base(second):
    assert orders(TEXAS, f"{RAID} | Land the bombers in Houston{second}") == (
        f"{RAID} | REGROUP ALL bmb DAL-HOU | REGROUP 2 bmb DAL-S6"
    )


def test_a_second_base_that_nothing_needs_is_no_fault_but_go_waits():
    step = send(TEXAS, "MOVE 3 bmb S6-DAL\nLand the bombers in Houston\nLand the rest in S6\nGO")
    assert held_back(step)
    assert on_file(step.state) == ["MOVE 3 bmb S6-DAL", "REGROUP ALL bmb DAL-HOU"]


def test_dont_after_which_takes_nothing_back():
    step = send(TEXAS, "MOVE 3 bmb S6-DAL\nAny which don't find room go to S6\nGO")
    assert held_back(step)
    assert on_file(step.state) == ["MOVE 3 bmb S6-DAL"]


def test_several_types_from_several_territories_come_from_where_they_are():
    assert orders(TEXAS, "The tanks and helicopters from S6 and San Antonio attack Dallas").startswith(
        "MOVE ALL arm S6-HOU-DAL | MOVE ALL hel SAT-DAL"
    )
    assert refusals(send(TEXAS, "The tanks and bombers from S6 and San Antonio attack Dallas"))


def test_that_unit_is_the_one_whose_order_was_refused():
    refused = send(TEXAS, "MOVE 1 hel SAT-DAL\nREGROUP 1 hel DAL-SAT\nRegroup the S2 helicopter to Los Angeles").state
    step = send(refused, "Send that helicopter to San Antonio instead")
    assert on_file(step.state) == ["MOVE 1 hel SAT-DAL", "REGROUP 1 hel DAL-SAT", "MOVE 1 hel S2-SAT"]


def test_a_remark_beside_the_order_that_it_explains_is_no_fault():
    draft = send(TEXAS, "MOVE 1 inf HOU-DAL").state
    step = send(draft, "No, I meant the one in S2.\nRegroup the S2 helicopter to San Antonio")
    assert on_file(step.state) == ["MOVE 1 inf HOU-DAL", "REGROUP 1 hel S2-SAT"]


def test_a_whole_new_order_is_no_answer_to_put_into_a_refused_line():
    first = "PLACE 1 bmb S4\nAll my bombers and the helicopters from S5 and Houston attack Dallas"
    second = "Attack Dallas with 1 bomber from S4, and 2 helicopters from S5"
    step = send(send(TEXAS, first).state, second)
    assert on_file(step.state)[:3] == ["PLACE 1 bmb S4", "MOVE 1 bmb S4-DAL", "MOVE 2 hel S5-DAL"]


def test_a_path_with_a_gap_is_answered_with_a_way_that_the_unit_can_go():
    assert "as in S6-HOU-DAL" in refusals(send(TEXAS, "MOVE 2 arm S6-ETX-DAL"))[0]


def test_an_order_of_losses_that_gives_up_keepland_says_so():
    step = send(TEXAS, "Lose infantry first, then mechs\nLOSSES inf mec KEEPLAND\nLOSSES DEFEND inf")
    assert ["Unless you add KEEPLAND" in verdict.remark for verdict in step.verdicts] == [True, False, False]


def test_another_number_for_the_same_move_does_not_hold_go():
    step = after("Attack Portland with 2 inf from W2", "Attack Portland with all 3 inf from W2 instead | GO")
    assert on_file(step.state) == ["MOVE 3 inf W2-POR", "GO"]


@pytest.mark.parametrize("change", ["PLACE 1 mec instead of 0", "Cancel 0 infantry", "Swap 0 inf for 100 tanks"])
def test_a_change_with_an_impossible_number_leaves_the_draft(change):
    assert on_file(after("PLACE 1 inf W3", change).state) in (["PLACE 1 inf W3"], [])


CROWDED = position("SOUTH", "NOL [USA] SOUTH 4 arm | HOU [SOUTH] SOUTH 3 hel 2 bmb | DAL [USA] USA 2 inf")
AIR_RAID = "All the Houston aircraft attack Dallas"
THROUGH = "3 armor from New Orleans attack Dallas via Houston"


@pytest.mark.parametrize(
    "mail",
    [
        f"{THROUGH} | {AIR_RAID}",
        f"{AIR_RAID} | Once the aircraft have left Houston, {THROUGH}",
        f"{AIR_RAID} | {THROUGH} | Leave 1 armor in New Orleans to take the city",
    ],
)
def test_a_move_in_plain_words_waits_for_the_room_that_another_makes(mail):
    assert orders(CROWDED, mail).startswith("MOVE ALL hel ALL bmb HOU-DAL | MOVE 3 arm NOL-HOU-DAL")
    assert orders(CROWDED, mail).count("arm") == 1


def test_go_waits_if_moves_were_put_in_another_order():
    assert held_back(send(CROWDED, f"{THROUGH}\n{AIR_RAID}\nGO"))


def test_a_landing_beside_a_changed_number_takes_no_aircraft_out_of_the_attack():
    state = position("SOUTH", "HOU [USA] USA 2 inf | S6 [SOUTH] SOUTH 2 arm 2 hel 1 bmb")
    refused = send(state, "Attack Houston with 3 armor and all aircraft from S6").state
    step = send(refused, "Make that 2 armor from S6 against Houston, not 3\nLand the bomber in S6")
    assert {"MOVE ALL hel ALL bmb S6-HOU", "MOVE 2 arm S6-HOU"} <= set(on_file(step.state))


def test_all_of_a_number_are_not_taken_from_the_origin_of_other_units():
    assert orders(TEXAS, "Attack Dallas with all six bombers and 2 helicopters from S5").startswith(
        "MOVE 3 bmb S5-DAL | MOVE 3 bmb S6-DAL | MOVE 2 hel S5-DAL"
    )


def test_aircraft_that_return_in_the_same_sentence_are_those_of_its_attack():
    mail = "MOVE 1 hel W5-SFO | The W4 helicopters attack Portland, then the helicopters return to W3"
    assert "SFO-W3" not in orders(POSITIONS["WEST"], mail)


def test_another_goal_for_the_same_unit_does_not_hold_go():
    step = after("Regroup the W1 mech to W2", "Regroup the W1 mech to W3 instead | GO")
    assert on_file(step.state) == ["REGROUP 1 mec W1-W2-W3", "GO"]


@pytest.mark.parametrize("heading", ["", "STANDING SOUTH\n"])
def test_keeping_a_land_unit_in_plain_words_keeps_the_order_of_losses(heading):
    step = send(TEXAS, f"{heading}Lose infantry first, then mechs\nAlso keep a land unit alive to take the ground")
    assert "inf mec KEEPLAND" in step.verdicts[-1].remark


def test_a_condition_on_staying_put_is_no_fault():
    assert held_back(after(f"{BOMBER} | If I take Portland, keep all the ground units there | GO"))
    assert refusals(after(f"{BOMBER} | If I take Portland, keep a tank there and move the rest to Seattle"))


def test_otherwise_names_a_second_base():
    assert orders(TEXAS, f"{RAID} | Land the bombers in Houston if there is room, otherwise S6").endswith(
        "REGROUP ALL bmb DAL-HOU | REGROUP 2 bmb DAL-S6"
    )


def test_another_way_to_the_same_goal_is_not_said_to_be_in_the_draft_already():
    state = position("WEST", "NWC [WEST] WEST 1 mec")
    step = send(send(state, "MOVE 1 mec NWC-SFV").state, "MOVE 1 mec NWC-CCA-SFV instead")
    assert "only an arm can blitz" in refusals(step)[0]
