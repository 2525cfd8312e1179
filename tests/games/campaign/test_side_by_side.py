"""Rulings G5 to G7, and what people write beside a result."""

import itertools

import pytest

from judge.core.play import MASTER, Outcome
from tests.games.campaign.helpers import (
    ENGLAND_INVADES_FRANCE,
    ENGLAND_INVADES_SCOTLAND,
    HORDE_RAIDS_HUNGARY,
    RULES,
    RUSSIA_REVOLTS,
    Club,
    flowing,
    lines,
    refusal,
    told,
)

NEXT_DECADE = HORDE_RAIDS_HUNGARY * 3
OTTOMANS_ATTACK_BULGARIA = (9, 5, 1)
SERBIA_ATTACKS_BULGARIA = (9, 3, 1)


def three(*dice, players=("ENGLAND RUSSIA", "SCOTLAND", "FRANCE", "GOLDEN-HORDE")):
    return Club(*players, dice=sum(dice, ()), settings="SET BATTLES 3")


@pytest.fixture
def club():
    return three(ENGLAND_INVADES_SCOTLAND, ENGLAND_INVADES_FRANCE, RUSSIA_REVOLTS)


def phase(club):
    return RULES.status(club.state).phase


def test_a_decade_is_thrown_together_and_each_member_is_told_their_own_battles(club):
    assert phase(club) == "1300s, battles 1, 2 and 3"
    assert club.waiting == {"ENGLAND", "SCOTLAND", "FRANCE", "RUSSIA", "GOLDEN-HORDE"}
    assert RULES.brief(club.state, frozenset({"ENGLAND", "RUSSIA"}), []).task == "fight battles 1, 2 and 3"
    assert "RESULT battle 2 France wins" in club.mail("FRANCE")
    assert "battle 1" not in club.mail("FRANCE").lower()


@pytest.mark.parametrize(
    ("role", "line", "number"),
    [
        ("FRANCE", "RESULT draw", 2),
        ("ENGLAND", "RESULT England beats Scotland", 1),
        ("ENGLAND", "RESULT the French won", 2),
        ("ENGLAND", "RESULT 3 we lost", 3),
        ("ENGLAND", "Battle #2 result: a draw", 2),
    ],
)
def test_a_result_goes_to_the_only_battle_that_it_fits(club, role, line, number):
    assert not refusal(club.send(role, line))
    assert [each.number for each in club.state.open if each.claims] == [number]


@pytest.mark.parametrize("line", ["RESULT England wins", "RESULT draw", "RESULT we won", "REPORT: A long day."])
def test_where_it_fits_two_the_judge_asks(club, line):
    before = club.state
    assert "Which battle?" in refusal(club.send("ENGLAND", line))
    assert club.state == before


def test_a_repeated_result_does_not_land_on_the_other_battle(club):
    club.master("RESULT battle 1 England wins")
    assert "Which battle?" in refusal(club.send("ENGLAND", "RESULT England wins"))


def test_two_results_for_one_battle_leave_another_battles_result_standing(club):
    step = club.send("ENGLAND", "RESULT 1 draw\nRESULT 2 draw\nRESULT 1 England wins")
    assert [each.outcome for each in step.verdicts] == [Outcome.REFUSED, Outcome.ACCEPTED, Outcome.REFUSED]
    assert RULES.show(club.state)["orders"] == {"ENGLAND": ["RESULT battle 2 draw"]}


def test_an_agreed_result_is_told_at_once_and_the_sides_cannot_take_it_back(club):
    club.send("FRANCE", "RESULT England wins")
    assert "England needs 2 more wins running" in told(club.send("ENGLAND", "CONFIRM"))
    assert "Both sides agree" in refusal(club.send("FRANCE", "DISPUTE"))
    assert RULES.holdings(club.state)["ENGLAND"] == ["battle 2"]
    club.state = RULES.reopen(club.state)
    assert not refusal(club.send("FRANCE", "DISPUTE"))


def test_at_the_deadline_a_dispute_holds_up_only_its_own_battle(club):
    club.send("ENGLAND", "RESULT 1 England wins\nRESULT 2 England wins\nRESULT 3 Russia wins")
    club.send("SCOTLAND", "DISPUTE")
    assert told(club.advance()).count("not disputed by the deadline") == 2
    assert (phase(club), club.waiting, club.state.latest.run_in_france) == ("1300s, battle 1", {MASTER}, 1)
    assert club.advance() is None
    assert "CHRONICLE OF THE 1300S" in told(club.rule("battle 1 draw", *NEXT_DECADE))
    assert phase(club) == "1310s, battles 4, 5 and 6"


@pytest.mark.parametrize("order", list(itertools.permutations([1, 2, 3])))
def test_g5_results_count_in_the_order_of_their_numbers(order):
    club = three(*[ENGLAND_INVADES_FRANCE] * 3)
    for number in order:
        club.master(f"RESULT battle {number} {'France' if number == 1 else 'England'} wins")
    club.advance(*NEXT_DECADE)
    assert club.state.history.run_in_france == 2


def test_g6_a_battle_that_an_earlier_result_undoes_is_for_honour():
    club = three(OTTOMANS_ATTACK_BULGARIA, SERBIA_ATTACKS_BULGARIA, RUSSIA_REVOLTS, players=("SERBIA",))
    assert told(club.step).count("may yet be changed by battle 1") == 1
    assert "may yet be changed by battle 1" in told(club.master("RESULT battle 2 Serbia wins"))
    club.master("RESULT battle 1 Ottomans win")
    assert "it changes nothing" in told(club.rule("battle 3 draw", *NEXT_DECADE))
    assert (club.state.history.serbian_run_over_bulgaria, club.state.history.balkan_defeats) == (0, 1)
    assert RULES.tables(club.state)[0].rows == (("1. Serbia", "1", "0", "0"),)


def test_g6_a_conquest_is_not_lost_by_a_battle_that_was_thrown_with_it():
    club = three(*[ENGLAND_INVADES_SCOTLAND] * 3)
    assert "Battle 3 is now for honour alone" in told(club.master("RESULT 1 England\nRESULT 2 England"))
    club.master("RESULT 3 Scotland")
    club.advance(*NEXT_DECADE)
    assert club.state.history.scotland_conquered


def test_g7_throwing_again_gives_another_battle_and_leaves_the_others_as_they_are(club):
    club.send("SCOTLAND", "RESULT draw")
    assert "Another is thrown in its place" in told(club.master("throw again for battle 2"))
    assert not club.waiting
    text = told(club.advance(*ENGLAND_INVADES_FRANCE, *HORDE_RAIDS_HUNGARY))
    assert "in place of: England invades France" in text
    assert "(the same battle, so thrown again); D10 shows 6" in text
    assert phase(club) == "1300s, battles 1, 2 and 3, throw 2"
    assert [bool(each.decision) for each in club.state.open] == [False] * 3
    assert "written before" in refusal(club.send("GOLDEN-HORDE", "RESULT battle 2 draw", stale=True))
    assert not refusal(club.send("ENGLAND", "CONFIRM battle 1", stale=True))


def test_dice_for_one_battle_do_not_bring_the_deadline_to_the_others(club):
    club.send("SCOTLAND", "RESULT draw")
    club.master("SET UNREPORTED DICE\nRESULT battle 2 dice")
    club.advance(6, 1)
    assert phase(club) == "1300s, battles 1 and 3"


def test_a_change_to_three_throws_what_the_decade_has_left():
    club = Club("ENGLAND")
    club.master("set battles three at a time")
    club.rule("draw", *HORDE_RAIDS_HUNGARY * 2)
    assert phase(club) == "1300s, battles 2 and 3"


@pytest.mark.parametrize(
    "mail",
    [
        "DISPUTE\nWe ran out of time",
        "DISPUTE battle 1: We ran out of time",
        "I dispute the result of battle 1 because We ran out of time",
        "Dispute England wins - We ran out of time",
        "We ran out of time\nDISPUTE",
        "RESULT draw\nWe ran out of time",
    ],
)
def test_the_reasons_for_a_dispute_reach_the_master_and_nobody_else(club, mail):
    club.send("ENGLAND", "RESULT 1 England wins\nRESULT 2 draw")
    step = club.send("SCOTLAND", mail)
    assert {each.outcome for each in step.verdicts} == {Outcome.ACCEPTED}
    assert "We ran out of time" in told(step, MASTER)
    public = told(step) + told(step, "ENGLAND") + RULES.describe(club.state) + repr(club.advance().notices)
    assert "out of time" not in public + club.mail("ENGLAND") + repr(RULES.tables(club.state))
    assert "We ran out of time" in club.mail(MASTER)


@pytest.mark.parametrize(
    "mail",
    [
        'RESULT 2 England wins\nREPORT\nThe "Black Prince" held.\nFrance lost',
        'Battle report: The "Black Prince" held.\nFrance lost\nRESULT England beats France',
        'RESULT 1 draw\nREPORT battle 2\nThe "Black Prince" held.\nFrance lost\nEND REPORT\nCheers, Ann',
    ],
)
def test_a_battle_report_goes_into_the_chronicle_and_the_tables(club, mail):
    assert not refusal(club.send("ENGLAND", mail))
    club.master("RESULT 1 draw\nRESULT 2 England\nRESULT 3 draw")
    story = 'The "Black Prince" held.\nFrance lost'
    assert f"As told by England: {flowing(story)} 3. Russia" in told(club.advance(*NEXT_DECADE))
    assert RULES.tables(club.state)[2].rows == (("2. England invades France", "England", story),)


def test_a_report_may_follow_the_result_and_the_master_can_remove_it():
    club = Club("ENGLAND", "SCOTLAND", "FRANCE")
    club.rule("draw")
    assert "Only those who fought" in refusal(club.send("FRANCE", "REPORT battle 1: I saw it all."))
    assert "limit is 4000" in refusal(club.send("SCOTLAND", "REPORT battle 1\n" + "Rain. " * 1000))
    club.send("SCOTLAND", "REPORT battle 1: Rain.\nbob@example.org", stale=True)
    assert club.state.fought[0].stories == {"SCOTLAND": "Rain.\n(address hidden)"}
    club.master("EDIT battle 1 no report")
    assert not club.state.fought[0].stories


def test_talk_beside_a_result_is_not_published_but_its_writer_learns_how(club):
    step = club.send("FRANCE", "RESULT draw\n" + "The knights charged three times and got nowhere. " * 2)
    assert "REPORT battle 2" in told(step, "FRANCE")
    assert not club.state.open[1].stories


@pytest.mark.parametrize(
    "talk", ["I think the result will be a draw", "Report back soon", "Bob disputes everything", "~~RESULT draw~~"]
)
def test_talk_files_nothing(club, talk):
    before = club.state
    assert [each.outcome for each in club.send("FRANCE", talk).verdicts] == [Outcome.PROSE]
    assert club.state == before


@pytest.mark.parametrize(
    "line", ["Disputed ground, that", "Dispute resolution: a pint", "Confirm Tuesday?", "Result soon"]
)
def test_a_line_that_only_begins_like_an_order_is_named_and_files_nothing(club, line):
    before = club.send("ENGLAND", "RESULT battle 2 draw").state
    assert refusal(club.send("FRANCE", line))
    assert club.state == before


def test_a_story_goes_on_past_a_sentence_that_begins_like_an_order(club):
    story = "They came on.\nResult was never in doubt once the longbows opened up.\nFrance wins the prize though."
    step = club.send("ENGLAND", f"Report battle 2\n{story}")
    assert (refusal(step), club.state.open[1].stories) == ("", {"ENGLAND": story})
    assert step.verdicts[0].remark.endswith("France wins the prize though.")
    assert RULES.in_text(lines(f"Report battle 2\n{story}"))


def test_a_story_is_not_published_cut_short_by_a_refused_line(club):
    step = club.send("ENGLAND", "Report battle 2\nThey came on.\nResult: carnage\nAnd so home.")
    assert "line 3 would cut it short" in refusal(step)
    assert not club.state.open[1].stories


def test_one_line_confirms_every_result_and_a_mere_agreed_is_asked_about(club):
    assert not refusal(club.send("ENGLAND", "Yes, agreed."))
    club.send("FRANCE", "RESULT draw")
    club.send("SCOTLAND", "RESULT draw")
    assert '"CONFIRM battle 2"' in refusal(club.send("ENGLAND", "Yes, agreed."))
    club.send("ENGLAND", "Confirm both")
    assert [bool(each.decision) for each in club.state.open] == [True, True, False]


def test_throwing_again_for_one_battle_leaves_replies_about_the_others_good(club):
    def late(role, text):
        return refusal(RULES.submit_after_turn(club.state, frozenset({role}), lines(text)))

    assert "written before" in late("SCOTLAND", "RESULT draw")
    club.master("throw again for battle 2")
    club.advance(*HORDE_RAIDS_HUNGARY)
    assert late("SCOTLAND", "RESULT draw") == late("ENGLAND", "RESULT England beat Scotland") == ""
    assert "written before battle 2 (" in late("ENGLAND", "RESULT England wins")


def test_the_master_names_a_stand_in_for_several_realms_at_once(club):
    assert not refusal(club.master("England fights for Wales, Burgundy and the Low Countries"))
    assert club.state.stand_ins == dict.fromkeys(("WALES", "BURGUNDY", "LOW-COUNTRIES"), "ENGLAND")
