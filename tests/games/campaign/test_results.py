import json
import re
from pathlib import Path
from random import Random

import pytest
from lark import Lark

from judge.core.dice import SeededDice
from judge.core.errors import JudgeError
from judge.core.play import MASTER, Docket, Outcome
from judge.games.campaign.battles import Battle, Kind, Result
from judge.games.campaign.parse import read_line, result_of
from judge.games.campaign.realms import Realm
from judge.resources import GRAMMAR
from tests.games.campaign.helpers import (
    ENGLAND_INVADES_FRANCE,
    ENGLAND_INVADES_SCOTLAND,
    GERMAN_CIVIL_WAR,
    HORDE_RAIDS_HUNGARY,
    POLAND_ATTACKS_LITHUANIA,
    RULES,
    RUSSIA_REVOLTS,
    Club,
    flowing,
    lines,
    refusal,
    told,
)


@pytest.fixture
def club():
    """England invades Scotland, and France looks on."""
    return Club("ENGLAND", "SCOTLAND", "FRANCE")


def test_each_realm_is_a_seat_with_its_own_letter():
    letters = {power.letter for power in RULES.powers}
    assert len(letters) == len(RULES.seats(RULES.new())) == 23
    assert not letters & {"M", "O"}


def test_the_grammar_has_no_conflict_that_lark_would_settle_silently(caplog):
    with caplog.at_level("DEBUG", logger="lark"):
        Lark(
            (GRAMMAR / "campaign.lark").read_text("utf-8"),
            parser="lalr",
            start=["with_text", "order", "attempt"],
            debug=True,
        )
    assert "conflict" not in caplog.text


@pytest.mark.parametrize(
    ("result", "line"),
    [
        *(
            ("attacker", line)
            for line in [
                "RESULT England wins",
                "result: england won.",
                "Result – English victory!",
                "RESULT a victory for the English",
                "RESULT England",
                "RESULT England has won",
                "RESULT winner: England",
                "RESULT the Scots were defeated",
                "RESULT Eng wins",
                "RESULT attacker wins",
                "RESULT England beats Scotland",
                "RESULT England won against the Scots",
                "RESULT Scotland loses",
                "RESULT the Scots lost to England",
                "RESULT we won",
                "RESULT battle 1 England wins",
                "Result of battle #1: England wins the battle",
                "  • *RESULT* “England wins”",
                "1. RESULT England wins, thanks",
                "ＲＥＳＵＬＴ England wins",
                "The result is England wins",
                "Result: England won battle 1",
                "Result: battle 1 was a narrow English victory",
                "Result: we won battle 1, well played Cat",
                "RESULT the English routed the Scots",
                "RESULT England beat Scotland, well played Cat",
                "RESULT England won easily. Great evening!",
            ]
        ),
        *(("defender", f"RESULT {words}") for words in ["Scots win", "I lost", "defenders won", "England defeated"]),
        *(("defender", f"RESULT {words}") for words in ["England was defeated by Scotland", "England is beaten"]),
        *(("draw", f"RESULT {words}") for words in ["draw", "it was a draw", "drawn", "tie", "nobody wins"]),
    ],
)
def test_results_as_people_write_them(club, result, line):
    assert not refusal(club.send("ENGLAND", line))
    assert RULES.show(club.state)["orders"] == {"ENGLAND": [f"RESULT {result}"]}


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("RESULT France wins", "between England and Scotland"),
        ("RESULT Scotland not defeated", "Say who won"),
        ("RESULT", "Say who won"),
        ("RESULT England wins?", "Say who won"),
        ("RESULT England did not win", "Say who won"),
        ("RESULT England wins unless Scotland objects", "Say who won"),
        ("RESULT England wins, unless Scotland objects", "Say who won"),
        ("RESULT England wins, no wait, a draw", "Say who won"),
        ("We lost battle 1, well played Cat", "begin the line with RESULT"),
        ("Played on Tuesday. The English beat the Scots.", "begin the line with RESULT"),
        ("RESULT England beats England", "same side twice"),
        ("RESULT battle 2 draw", "Battle 2 has not been thrown"),
        ("RESULT " + "England " * 10_000, "Say who won"),
        ("RESULT England wins\nRESULT Scotland wins\nRESULT draw", "more than one result"),
        ("England wins", "begin the line with RESULT"),
        ("CONFIRM", "no result for you to confirm"),
        ("DISPUTE", "no result for you to dispute"),
        ("RETRACT", "said nothing"),
        ("RESULT dice", "Only the game master"),
        ("SET BATTLES DICE", "Only the game master"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_refused_with_advice_and_changes_nothing(club, line, advice):
    before = club.state
    assert advice in refusal(club.send("ENGLAND", line))
    assert club.state == before


@pytest.mark.parametrize("chat", ["Good game!", "Resulting chaos", "Bob wins", "I fight for glory", "", "-- "])
def test_chat_is_prose(club, chat):
    assert [verdict.outcome for verdict in club.send("ENGLAND", f"{chat}\n").verdicts] == [Outcome.PROSE]


def test_a_cheer_beside_a_report_is_not_refused(club):
    assert not refusal(club.send("ENGLAND", "England wins!\nRESULT England wins"))


def test_every_result_that_the_judge_suggests_reads_back():
    for realm in Realm:
        for battle in (Battle(realm, Realm.ACHAEA), Battle(Realm.ITALY, realm, Kind.REVOLT)):
            for result in Result:
                assert result_of(read_line(f"RESULT {battle.outcome(result)}").score, battle) is result


def test_an_announcement_has_date_theatre_dice_sides_and_stakes(club):
    club.rule("England", 1, 2, 1)
    text = told(club.rule("Scotland", 2, 1))
    assert "The Hundred Years' War modifier becomes -2." in text
    assert (
        "Date: the 1300s; battle 3 of 30 Theatre: the Hundred Years' War Attacker: England Defender: Scotland" in text
    )
    assert "D6 shows 1, -2 makes -1, read as 1 (England invades Scotland)" in text
    assert "If England wins: Scotland is conquered. The Hundred Years' War modifier becomes +1." in text
    assert "If it is a draw: England must start again to conquer Scotland." in text


def test_a_throw_that_is_thrown_again_is_shown(club):
    club.rule("draw", 9, 5, 1)
    text = told(club.rule("Ottomans", 9, 4, 2, 3))
    assert "D6 shows 2 (no longer possible, so thrown again); D6 shows 3 (the Ottomans attack Serbia)" in text


def test_a_report_stands_when_the_other_side_confirms_it(club):
    assert club.waiting == {"ENGLAND", "SCOTLAND"}
    assert "England reports: England wins" in told(club.send("ENGLAND", "RESULT England wins"), "SCOTLAND")
    assert club.waiting == {"SCOTLAND"}
    assert refusal(club.send("ENGLAND", "CONFIRM"))
    club.send("SCOTLAND", "Confirmed, thanks")
    assert not club.waiting
    club.advance()
    assert club.last == ("attacker", "agreed")


def test_the_same_report_from_the_other_side_confirms(club):
    club.send("ENGLAND", "RESULT we lost")
    club.send("SCOTLAND", "RESULT we won")
    assert not club.waiting


def test_an_undisputed_report_stands_at_the_deadline(club):
    club.send("SCOTLAND", "RESULT draw")
    club.advance()
    assert club.last == ("draw", "undisputed")


@pytest.mark.parametrize("line", ["RESULT draw", "CONFIRM", "DISPUTE"])
def test_only_the_sides_may_speak(club, line):
    club.send("ENGLAND", "RESULT England wins")
    assert "Only the two sides" in refusal(club.send("FRANCE", line))


@pytest.mark.parametrize(
    "objection",
    ["DISPUTE", "I dispute this", "DISPUTE: we ran out of time (3 turns)", "DISPUTE England wins", "RESULT draw"],
)
def test_a_dispute_waits_for_the_master_even_where_dice_are_allowed(club, objection):
    club.master("SET UNREPORTED DICE")
    club.send("ENGLAND", "RESULT England wins")
    step = club.send("SCOTLAND", objection)
    assert "RESULT battle 1 Scotland wins" in told(step, MASTER)
    assert "The game master must rule" in told(step, "ENGLAND")
    assert club.waiting == {MASTER}
    assert club.advance() is None
    club.rule("battle 1 Scotland wins")
    assert club.last == ("defender", "ruled")


@pytest.mark.parametrize(("role", "line"), [("SCOTLAND", "CONFIRM"), ("ENGLAND", "CONFIRM draw")])
def test_the_sides_can_settle_their_own_dispute(club, role, line):
    club.send("ENGLAND", "RESULT England wins")
    club.send("SCOTLAND", "DISPUTE\nRESULT draw")
    club.send(role, line)
    assert not club.waiting


def test_a_dispute_ends_when_the_other_side_gives_way(club):
    club.send("ENGLAND", "RESULT England wins")
    club.send("SCOTLAND", "RESULT draw")
    club.send("ENGLAND", "DISPUTE")
    club.send("SCOTLAND", "CONFIRM")
    club.advance()
    assert club.last == ("attacker", "agreed")


def test_reporting_again_does_not_wipe_out_a_dispute(club):
    club.send("ENGLAND", "RESULT England wins")
    club.send("SCOTLAND", "DISPUTE")
    club.send("ENGLAND", "RETRACT\nRESULT England wins")
    assert club.advance() is None


def test_a_confirmation_cannot_land_on_a_report_that_was_changed_meanwhile(club):
    club.send("ENGLAND", "RESULT Scotland wins")
    assert "CONFIRM battle 1 England wins" in told(club.send("ENGLAND", "RESULT England wins"), "SCOTLAND")
    assert "now reads: England wins" in refusal(club.send("SCOTLAND", "CONFIRM"))
    assert "now reads: England wins" in refusal(club.send("SCOTLAND", "CONFIRM Scotland wins"))
    club.send("SCOTLAND", "CONFIRM England wins")
    assert not club.waiting


def test_a_retracted_report_does_not_stand(club):
    club.send("ENGLAND", "RESULT draw")
    club.send("ENGLAND", "RETRACT")
    assert club.advance() is None


def test_the_same_report_twice_troubles_nobody(club):
    club.send("ENGLAND", "RESULT draw")
    assert club.send("ENGLAND", "RESULT draw").notices == ()


def test_a_stale_mail_counts_only_if_it_names_the_battle(club):
    club.rule("draw", *ENGLAND_INVADES_FRANCE)
    assert "written before battle 2" in refusal(club.send("ENGLAND", "RESULT England wins", stale=True))
    assert "Battle 1 is settled" in refusal(club.send("ENGLAND", "RESULT battle 1 England wins", stale=True))
    assert not refusal(club.send("ENGLAND", "RESULT battle 2 England wins", stale=True))


def test_the_report_of_a_player_of_both_sides_stands_at_once():
    club = Club("ENGLAND SCOTLAND")
    assert "You fight for both sides" in club.mail("ENGLAND SCOTLAND")
    assert "either side" in refusal(club.send("SCOTLAND", "RESULT I won"))
    club.send("SCOTLAND", "RESULT England wins")
    assert not club.waiting


def test_a_report_against_a_realm_with_no_player_waits_for_the_master_or_the_deadline():
    club = Club("ENGLAND", "FRANCE")
    assert "Defender: Scotland (no player)" in told(club.step)
    assert "France FIGHTS FOR the defender IN BATTLE 1" in club.mail(MASTER)
    assert "England reports: England wins" in told(club.send("ENGLAND", "RESULT England wins"), MASTER)
    assert club.waiting == {MASTER}
    club.master("CONFIRM")
    club.advance()
    assert club.last == ("attacker", "ruled")


def test_a_stand_in_fights_for_an_empty_realm_until_it_has_a_player():
    club = Club("ENGLAND", "FRANCE WALES")
    assert "You fight for the defender, Scotland" in told(club.master("France fights for Scotland"), "FRANCE")
    assert club.waiting == {"ENGLAND", "FRANCE"}
    club.send("WALES", "RESULT we won")
    assert "Scotland (fought by France)" in told(club.advance(*ENGLAND_INVADES_SCOTLAND))
    assert RULES.tables(club.state)[0].rows == (("1. Wales and France", "1", "0", "0"), ("2. England", "0", "0", "1"))
    club.seat("ENGLAND", "FRANCE WALES", "SCOTLAND")
    assert club.waiting == {"ENGLAND", "SCOTLAND"}


def test_a_stand_in_can_be_named_before_the_start_and_dismissed():
    club = Club("ENGLAND", "FRANCE", settings="France fights for the Scots")
    assert club.waiting == {"ENGLAND", "FRANCE"}
    club.master("Nobody fights for Scotland")
    assert club.waiting == {"ENGLAND"}


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("France fights for Scotland", "Scotland has a player"),
        ("Wales fights for Ireland", "Wales has no player either"),
        ("France fights for Wal", "Wales or Wallachia"),
        ("Bob fights for Wales", "The realms are"),
        ("RESULT we won", "either side"),
        ("CONFIRM", "no single result"),
        ("DISPUTE", "for the two sides"),
        ("SET BATTLES sometimes", "SET BATTLES TABLE"),
        ("RESULT draw\nRESULT dice", "more than one result"),
    ],
)
def test_the_masters_mistakes_are_refused_and_not_announced(club, line, advice):
    step = club.master(line)
    assert advice in refusal(step)
    assert not step.notices


def test_a_realm_that_fights_itself_has_an_attacker_and_a_defender():
    club = Club("RUSSIA", "FRANCE", dice=RUSSIA_REVOLTS)
    club.rule("Russia", *RUSSIA_REVOLTS)
    club.rule("the rebels win", 6, 1, 4)
    assert "RESULT battle 3 the attacker wins" in refusal(club.send("RUSSIA", "RESULT Russia wins"))
    club.master("France fights for the attacker")
    club.send("FRANCE", "RESULT I won")
    assert club.waiting == {"RUSSIA"}
    club.advance(6, 1, 4)
    assert club.last == ("attacker", "undisputed")
    assert club.waiting == {"RUSSIA"}


def test_in_a_german_civil_war_both_sides_are_german():
    club = Club("GERMANY", "GERMAN-REBELS", dice=GERMAN_CIVIL_WAR)
    assert "either side" in refusal(club.send("GERMANY", "RESULT the Germans win"))
    club.send("GERMANY", "RESULT Germany wins")
    club.send("GERMAN-REBELS", "RESULT Imperial victory")
    assert not club.waiting


def test_either_half_speaks_for_the_union_and_both_share_its_wins():
    club = Club("POLAND", "LITHUANIA", "HUNGARY", dice=POLAND_ATTACKS_LITHUANIA)
    club.rule("Poland", 6, 5, 3)
    assert club.waiting == {"POLAND", "LITHUANIA", "HUNGARY"}
    assert "Poland-Lithuania wins" in told(club.send("LITHUANIA", "RESULT Poland wins"), "POLAND")
    assert club.waiting == {"HUNGARY"}
    club.advance()
    assert RULES.holdings(club.state)["POLAND"] == ["battle 1", "battle 2"]
    assert RULES.holdings(club.state)["LITHUANIA"] == ["battle 2"]


def test_only_one_scripted_player_reports_for_the_union():
    club = Club("POLAND", "LITHUANIA", "HUNGARY", dice=POLAND_ATTACKS_LITHUANIA)
    club.rule("Poland", 6, 5, 3)
    answers = {role: RULES.correspondent(frozenset({role}), Random(0))("", club.mail(role)) for role in club.waiting}
    assert [role for role, answer in answers.items() if answer] == ["POLAND"]


def test_a_half_of_the_union_who_also_holds_its_enemy_cannot_confirm_alone():
    club = Club("POLAND", "LITHUANIA HUNGARY", dice=POLAND_ATTACKS_LITHUANIA)
    club.rule("Poland", 6, 5, 3)
    club.send("LITHUANIA", "RESULT Hungary wins")
    assert club.waiting == {"POLAND"}


def test_an_unreported_battle_needs_the_master_unless_dice_are_allowed(club):
    assert club.advance() is None
    assert "decided by dice" in told(club.master("SET UNREPORTED DICE"))
    assert club.waiting == {"ENGLAND", "SCOTLAND"}
    text = told(club.advance(4, 4, 2, 5, *HORDE_RAIDS_HUNGARY))
    assert "England 4, Scotland 4: a tie, so thrown again. England 2, Scotland 5" in text
    assert club.last == ("defender", "dice")
    club.master("SET UNREPORTED MASTER")
    assert club.advance() is None


def test_dice_battles_wait_for_nobody_and_take_no_reports():
    club = Club("ENGLAND", "SCOTLAND", settings="SET BATTLES DICE")
    assert not club.waiting
    assert "dice will decide" in refusal(club.send("ENGLAND", "RESULT England wins"))
    club.advance(6, 1, *ENGLAND_INVADES_SCOTLAND)
    assert club.last == ("attacker", "dice")
    club.master("SET BATTLES TABLE")
    assert club.waiting == {"ENGLAND", "SCOTLAND"}


def test_a_change_to_dice_spares_the_battle_that_may_be_on_a_table(club):
    club.master("SET BATTLES DICE")
    assert club.waiting == {"ENGLAND", "SCOTLAND"}
    club.send("ENGLAND", "RESULT draw")
    club.advance()
    assert club.last == ("draw", "undisputed")
    assert not club.waiting


def test_the_master_can_have_dice_settle_one_battle(club):
    club.send("ENGLAND", "RESULT England wins")
    club.rule("dice", 1, 2, *ENGLAND_INVADES_SCOTLAND)
    assert club.last == ("defender", "dice")
    assert club.waiting == {"ENGLAND", "SCOTLAND"}


@pytest.mark.parametrize("ruling", ["Scotland wins", "dice"])
def test_a_rollback_keeps_the_reports_and_lifts_the_ruling(club, ruling):
    reported = club.send("ENGLAND", "RESULT draw").state
    club.master(f"RESULT {ruling}")
    assert RULES.reopen(club.state) == reported


def test_the_next_throws_depend_on_the_result_but_not_on_how_it_was_sent(club):
    def throws(step):
        dice = SeededDice("seed", "phase")
        RULES.advance(step.state, dice, Docket("club", 1))
        return dice.throws

    reported = throws(RULES.submit(club.state, frozenset({"SCOTLAND"}), lines("result: we lost!")))
    assert reported == throws(RULES.govern(club.state, lines("RESULT England wins")))
    assert reported[0].context != throws(RULES.govern(club.state, lines("RESULT draw")))[0].context


def test_a_chronicle_ends_each_decade_and_the_last_sums_up_the_century(club):
    club.rule("England", *ENGLAND_INVADES_SCOTLAND)
    steps = [club.rule("England"), *(club.rule("draw") for _ in range(28))]
    chronicles = [notice for step in steps for notice in step.notices if "Chronicle" in notice.subject]
    titles = [re.search(r"CHRONICLE OF THE (\d+)", notice.text)[1] for notice in chronicles]
    assert titles == [str(decade) for decade in range(1300, 1400, 10)]
    first, last = flowing(chronicles[0].text), flowing(chronicles[-1].text)
    assert "2. England invades Scotland. England wins. Scotland is conquered." in first
    assert "3. The Golden Horde attacks Hungary. A draw." in first
    assert "Hundred Years' War +1" in first
    assert "Scotland: conquered by England" in first
    assert "Member Won Drawn Lost 1. England 2 0 0 2. France 0 0 0 2. Scotland 0 0 2" in first
    assert "France has won the Hundred Years' War. Scotland was conquered by England." in last
    assert all(word in last.partition("HOW THE CAMPAIGN ENDED")[2] for word in ("Italy", "Russia", "Poland", "Balkans"))
    assert RULES.status(club.state).winners == frozenset()
    assert [len(table.rows) for table in RULES.tables(club.state) if table.timeline] == [30]
    assert "campaign is over" in refusal(club.send("ENGLAND", "RESULT draw"))


@pytest.mark.parametrize(("usage", "example"), [(usage, each) for usage in RULES.usage for each in usage.examples])
def test_every_example_in_help_is_accepted(club, usage, example):
    club.send("SCOTLAND", "RESULT draw")
    club.send("ENGLAND", "RESULT Scotland wins")
    step = club.master(example) if usage.master else club.send("ENGLAND", example)
    assert [verdict.outcome for verdict in step.verdicts] == [Outcome.ACCEPTED]


def test_a_campaign_stored_in_the_first_format_goes_on():
    stored = json.loads(Path(__file__).with_name("format-1.json").read_text())
    state = RULES.load(stored)
    assert RULES.load(RULES.dump(state)) == state
    assert RULES.dump(state)["history"] == stored["history"]
    assert RULES.status(state).phase == "1310s, battle 4"
    assert RULES.play(state, frozenset({"FRANCE"}), Random(0)) == ["CONFIRM battle 4 England wins"]
    with pytest.raises(JudgeError, match="newer judge"):
        RULES.load({**stored, "format": 3})
