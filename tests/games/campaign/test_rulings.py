"""One test or more for each ruling. A battle is written as its dice and A, D or =: "1 1 A" is a won invasion."""

from random import Random

import pytest

from judge.core.dice import LoadedDice, SeededDice
from judge.core.errors import JudgeError
from judge.games.campaign import FAMILY
from judge.games.campaign.battles import Result
from judge.games.campaign.chronicle import ending, outcomes
from judge.games.campaign.consequences import consequences
from judge.games.campaign.history import History, after
from judge.games.campaign.tables import by_face
from judge.games.campaign.theatres import next_battle

RESULTS = {"A": "attacker", "D": "defender", "=": "draw"}
RAID = "6 4 =, "  # the Horde in Hungary, which changes nothing
SCOTLAND_CONQUERED = "1 1 A, 1 1 A, "
FRANCE_CONQUERED = "1 4 3 A, " * 3
ITALY_CONQUERED = "4 1 A, 4 1 A, "
RUSSIA_FREE = "6 1 A, 6 1 A, "
UNION = "6 5 A, "
SERBS_END_BULGARIA = "9 3 1 A, 9 2 1 A, "  # the modifier is now +2
SERBS_END_BYZANTIUM = "9 3 6 A, 9 2 6 A, "  # likewise


def turns(script):
    battles = [battle.split() for battle in script.split(",") if battle.strip()]
    return [{"dice": [int(face) for face in dice], "result": RESULTS[result]} for *dice, result in battles]


def positions(script):
    return FAMILY.adjudicate({"board": "fourteenth-century", "turns": turns(script)})


def sides(script):
    """Of the last battle, whose result need not be given."""
    last = positions(f"{script} =")[-1]
    return f"{last['attacker']} v {last['defender']}"


def modifiers(script, theatre):
    return [position["modifiers"][theatre] for position in positions(script)]


def history(script):
    so_far = History()
    for turn in turns(script):
        so_far = after(so_far, next_battle(so_far, LoadedDice(turn["dice"])).battle, Result(turn["result"]))
    return so_far


@pytest.mark.parametrize(
    ("d10", "d6", "further", "battle"),
    [
        ("123", "1", [""], "England v Scotland"),
        ("123", "2", ["1"], "Scotland v England"),
        ("123", "2", ["2"], "Scotland v Ireland"),
        ("123", "3", "1234", "England v Ireland"),
        ("123", "3", "56", "Wales v England"),
        ("123", "456", "12", "Low Countries v France"),
        ("123", "456", "3456", "England v France"),
        ("45", "12", [""], "Germany v Italy"),
        ("45", "34", "12", "Germany v Denmark"),
        ("45", "34", "34", "Germany v Hungary"),
        ("45", "34", ["5 1", "6 1"], "Teutonic Knights v Poland"),
        ("45", "34", ["5 2", "6 2"], "Teutonic Knights v Lithuania"),
        ("45", "56", [""], "German rebels v Germany"),
        ("678", "12", [""], "Russia v Golden Horde"),
        ("678", "3", [""], "Golden Horde v Lithuania"),
        ("678", "4", [""], "Golden Horde v Hungary"),
        ("678", "56", [""], "Poland v Lithuania"),
        (["9", "10"], "1", "1", "Byzantium v Bulgaria"),
        (["9", "10"], "1", "2", "Byzantium v Serbia"),
        (["9", "10"], "1", "3", "Byzantium v Achaea"),
        (["9", "10"], "1", "4", "Byzantium v Ottomans"),
        (["9", "10"], "2", "1", "Bulgaria v Serbia"),
        (["9", "10"], "2", "2", "Bulgaria v Wallachia"),
        (["9", "10"], "2", "3", "Bulgaria v Byzantium"),
        (["9", "10"], "2", "4", "Bulgaria v Hungary"),
        (["9", "10"], "34", "12", "Serbia v Bulgaria"),
        (["9", "10"], "34", "3456", "Serbia v Byzantium"),
        (["9", "10"], "56", "12", "Ottomans v Bulgaria"),
        (["9", "10"], "56", "345", "Ottomans v Serbia"),
        (["9", "10"], "56", "6", "Ottomans v Byzantium"),
    ],
)
def test_every_row_of_the_tables_in_1300(d10, d6, further, battle):
    assert {sides(f"{a} {b} {c}") for a in d10 for b in d6 for c in further} == {battle}


@pytest.mark.parametrize("rows", [["1-2", "4-6"], ["1-3", "3-6"], ["1-5"], ["4-6", "1-3"]])
def test_a_changed_table_must_name_each_face_once(rows):
    with pytest.raises(ValueError, match="each face of a D6 once"):
        by_face(6, dict.fromkeys(rows))


def test_g1_ten_decades_have_three_battles_each():
    assert [each["decade"] for each in positions(RAID * 30)] == sorted([*range(1300, 1400, 10)] * 3)
    with pytest.raises(JudgeError, match="30 battles"):
        positions(RAID * 31)


def test_g2_a_modified_throw_stays_on_the_table_and_later_throws_are_unmodified():
    assert sides("1 2 1 A, 1 1") == "England v Scotland"
    assert sides("4 5 A, 4 6") == "German rebels v Germany"
    assert sides("1 2 1 A, 1 5 5") == "Wales v England"


def test_g2_a_choice_has_one_side_for_each_option_and_one_option_needs_no_die():
    with pytest.raises(JudgeError, match="A D2 cannot show 3"):
        sides("1 2 3")
    assert sides(UNION + "6 5 1 A, 6 5 1 A, 6 5 1 A, 6 5") == "Poland-Lithuania v Golden Horde"


@pytest.mark.parametrize("setback", ["D", "="])
@pytest.mark.parametrize(
    ("battle", "wins", "goal"),
    [
        ("1 1", 2, "scotland_conquered"),
        ("1 4 3", 3, "france_conquered"),
        ("4 1", 2, "italy_conquered"),
        ("6 1", 2, "russia_free"),
    ],
)
def test_g3_a_defeat_or_a_draw_breaks_a_run(battle, wins, goal, setback):
    almost = f"{battle} A, " * (wins - 1)
    assert not getattr(history(f"{almost}{battle} {setback}, {almost}"), goal)
    assert getattr(history(f"{almost}{battle} {setback}, {almost}{battle} A"), goal)


def test_g3_other_battles_do_not_break_a_run():
    assert history("1 1 A, 1 2 1 A, 1 1 A").scotland_conquered
    assert history("1 4 3 A, 1 3 5 A, 1 4 3 A, 1 4 3 A, 1 4 1 A, 1 4 3 A").france_conquered


def test_g3_a_draw_does_nothing_else():
    assert modifiers("4 5 A, 4 5 =", "german-turmoil") == [2, 2]
    assert sides("1 3 5 A, 1 4 3 =, 1 4 3") == "England v Wales"
    assert modifiers("9 2 3 =, 9 5 1 =", "balkans") == [0, 0]


def test_g4_a_won_revolt_undoes_no_conquest():
    assert modifiers(SCOTLAND_CONQUERED + "1 1 A, 1 1 A", "hundred-years-war") == [0, 1, 1, 1]
    assert sides(FRANCE_CONQUERED + "1 4 3 A, 1 4 3") == "France v England"
    assert modifiers(ITALY_CONQUERED + "4 1 1 A, 4 1 2 A", "german-turmoil") == [0, -1, -1, -1]
    assert history(RUSSIA_FREE + "6 1 1 D").russia_free


@pytest.mark.parametrize("target", [1, 2])
def test_y1_a_won_scots_invasion_counts_once_until_scotland_is_conquered(target):
    script = f"1 2 {target} D, 1 2 {target} A, 1 4 1 A, 1 1 A, 1 3 A, 1 1 A"
    assert modifiers(script, "hundred-years-war") == [0, -2, -2, -2, 1, 1]


def test_y1_conquered_scotland_revolts_with_no_die_for_a_target():
    assert sides(SCOTLAND_CONQUERED + "1 1") == "Scotland v England"


def test_y2_victorious_wales_draws_england_from_france():
    assert sides("1 3 5 A, 1 4 3") == "England v Wales"
    assert sides("1 3 5 A, 1 4 3 D, 1 4 3") == "England v Wales"
    assert sides(FRANCE_CONQUERED + "1 3 5 A, 1 4 3") == "England v Wales"
    assert sides("1 3 5 A, 1 4 1") == "Low Countries v France"
    assert sides("1 3 5 =, 1 4 3") == "England v France"


@pytest.mark.parametrize("english_win", ["1 4 3 A", "1 3 5 D"])
def test_y2_any_english_win_over_wales_ends_the_revolt(english_win):
    assert sides(f"1 3 5 A, {english_win}, 1 4 3") == "England v France"


def test_y3_burgundy_appears_in_the_1360s():
    assert sides(RAID * 17 + "1 4 2") == "Low Countries v France"
    assert sides(RAID * 18 + "1 4 2") == "Burgundy v France"
    assert sides(RAID * 18 + "1 4 1 1") == "Low Countries v France"
    assert sides(RAID * 18 + "1 4 1 2") == "Low Countries v Burgundy"


def test_y3_france_wins_the_war_unless_england_does():
    assert ending(history("1 4 3 A, 1 4 3 A"))[0] == "France has won the Hundred Years' War."
    assert ending(history(FRANCE_CONQUERED + "1 4 3 A"))[0] == "England has won the Hundred Years' War."


def test_t1_italy_and_the_rebels_count_once_each_and_add_up():
    assert modifiers(ITALY_CONQUERED + "4 6 A, 4 6 A, 4 6 D", "german-turmoil") == [0, -1, 1, 1, -1]


def test_conquered_italy_revolts_or_fights_itself():
    assert [sides(f"{ITALY_CONQUERED}4 3 {die}") for die in (1, 2)] == ["Italy v Germany", "Italy v Italy"]


def test_free_russia_has_four_enemies():
    found = [sides(f"{RUSSIA_FREE}6 2 {die}") for die in (1, 2, 3, 4)]
    assert found == [f"Russia v {enemy}" for enemy in ("Golden Horde", "Lithuania", "Teutonic Knights", "Russia")]


def test_r1_the_union_stands_in_for_both_halves_everywhere():
    assert sides(UNION + "4 3 5") == "Teutonic Knights v Poland-Lithuania"
    assert sides(UNION + "6 3") == "Golden Horde v Poland-Lithuania"
    assert sides(UNION + RUSSIA_FREE + "6 1 2") == "Russia v Poland-Lithuania"
    assert sides("6 5 D, 6 5 =, 6 5") == "Poland v Lithuania"


def test_r2_the_union_attacks_those_it_has_not_beaten_in_an_attack():
    assert sides(UNION + "6 5 2 A, 6 5 2") == "Poland-Lithuania v Hungary"
    assert sides(UNION + "6 5 2 D, 6 5 2 =, 6 5 2") == "Poland-Lithuania v Russia"
    assert sides(UNION + "4 3 5 D, 6 3 D, 6 5 4") == "Poland-Lithuania v Golden Horde"


def test_r2_a_preeminent_union_attacks_any_of_the_four():
    script = UNION + "6 5 1 A, 6 5 1 A, 6 5 1 A, 6 5 A, "
    assert "Poland-Lithuania is pre-eminent" in outcomes(history(script + "6 5 1 D"))
    assert sides(script + "6 5 1 A, 6 5 4") == "Poland-Lithuania v Golden Horde"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("9 2 2 D", [1]),  # Bulgaria is beaten by Wallachia
        ("9 1 3 D", [1]),  # Byzantium by Achaea
        ("9 1 4 D", [2]),  # Byzantium by the defending Ottomans
        ("9 5 1 A", [2]),
        ("9 5 3 A, 9 5 3 A", [1, 2]),  # Bulgaria's fall with Serbia is no defeat
        ("9 1 1 A", [0]),  # Bulgaria's defeat is added before Byzantium's victory is taken off
        ("9 1 3 A, 9 2 2 D", [0, 1]),  # no credit is carried below zero
        ("9 5 6 A, 9 5 6 D, 9 5 6 D", [2, 1, 1]),  # Ottoman victories are never cancelled
        ("9 2 2 D, 9 1 2 A", [1, 1]),  # nor does a Bulgarian victory cancel anything
    ],
)
def test_k1_the_balkan_modifier(script, expected):
    assert modifiers(script, "balkans") == expected


def test_k2_serbia_ends_a_state_whoever_attacked():
    assert history("9 2 1 D, 9 1 1 D").serbian_conquests == {"Bulgaria"}
    assert history("9 1 2 D, 9 2 6 A").serbian_conquests == {"Byzantium"}
    assert history("9 3 1 A, 9 2 6 A, 9 1 1 A").serbian_conquests == {"Bulgaria"}
    assert not history("9 3 1 A, 9 2 6 A").serbian_conquests


@pytest.mark.parametrize("setback", ["9 1 1 A", "9 1 1 =", "9 2 1 ="])
def test_k2_any_other_result_between_the_pair_breaks_the_run(setback):
    assert not history(f"9 3 1 A, {setback}, 9 2 1 A").serbian_conquests


def test_k2_an_attack_on_a_serbian_conquest_falls_on_serbia():
    assert sides(SERBS_END_BULGARIA + "9 6 1") == "Ottomans v Serbia"
    assert sides(SERBS_END_BYZANTIUM + "9 6 6") == "Ottomans v Serbia"


def test_k2_the_empire_takes_two_ottoman_wins_which_need_not_be_successive():
    assert sides(SERBS_END_BULGARIA + "9 6 3 A, 9 6 3") == "Ottomans v Serbia"
    assert sides(SERBS_END_BULGARIA + "9 6 3 A, 9 6 3 D, 9 6 1 A, 9 6 3") == "Ottomans v Hungary"
    assert sides("9 3 1 A, 9 6 3 A, 9 6 3") == "Ottomans v Hungary"


def test_k2_a_second_conquest_does_not_proclaim_the_empire_anew():
    script = SERBS_END_BULGARIA + "9 6 6 D, 9 6 6 D, 9 6 3 A, 9 2 6 A, 9 1 6 A, "
    assert history(script).serbian_conquests == {"Bulgaria", "Byzantium"}
    assert sides(script + "9 6 3 A, 9 6 3") == "Ottomans v Hungary"


def test_k3_bulgaria_and_serbian_conquests_fall_with_serbia():
    assert sides("9 5 3 A, 9 6 1") == "Ottomans v Hungary"
    assert sides("9 5 1 A, 9 6 3 A, 9 6 1") == "Ottomans v Hungary"
    assert sides("9 5 3 A, 9 6 6") == "Ottomans v Byzantium"
    fallen = SERBS_END_BYZANTIUM + "9 6 3 A, 9 6 3 A, "
    assert sides(fallen + "9 6 6") == "Ottomans v Hungary"
    assert "Constantinople falls" not in outcomes(history(fallen))


@pytest.mark.parametrize("first", "AD=")
def test_k4_only_a_later_attack_takes_constantinople(first):
    assert not history(f"9 5 6 {first}").constantinople_fallen
    assert history(f"9 5 6 {first}, 9 6 6 A").constantinople_fallen
    assert history(f"9 5 6 {first}, 9 6 6 D, 9 6 6 A").constantinople_fallen


def test_k4_a_byzantine_attack_on_the_turks_is_not_the_first_attack():
    assert not history("9 1 4 D, 9 6 6 A").constantinople_fallen


def test_k5_a_state_that_is_gone_is_left_out_of_equal_chances():
    no_bulgaria = SERBS_END_BULGARIA + "9 6 6 D, 9 6 6 D, "
    assert [sides(f"{no_bulgaria}9 1 {die}") for die in (1, 2, 3)] == [
        f"Byzantium v {neighbour}" for neighbour in ("Serbia", "Achaea", "Ottomans")
    ]
    assert sides("9 3 6 A, 9 6 6 D, 9 3 6 A, 9 1 3") == "Bulgaria v Hungary"


def test_k5_the_theatres_die_is_thrown_again_for_an_attacker_that_is_gone():
    assert sides("9 5 3 A, 9 1 2 3 4 6") == "Ottomans v Byzantium"


def test_k5_the_theatres_die_is_thrown_again_when_serbia_has_no_target():
    script = SERBS_END_BULGARIA + "9 6 6 D, 9 6 6 D, 9 3 6 A, 9 2 6 A, "
    assert sides(script + "9 1 2 3 6") == "Ottomans v Serbia"


def test_k5_the_target_die_is_thrown_again():
    assert sides("9 5 1 A, 9 6 1 2 3") == "Ottomans v Serbia"
    assert sides("9 5 1 A, 9 1 2 3") == "Serbia v Byzantium"
    assert sides(SERBS_END_BULGARIA + "9 1 1 6") == "Serbia v Byzantium"
    assert sides("9 5 6 A, 9 6 6 A, 9 6 6 6 1") == "Ottomans v Bulgaria"


@pytest.mark.slow
def test_no_state_that_is_gone_ever_fights_and_every_change_is_put_into_words():
    for seed in range(100):
        so_far, dice, random = History(), SeededDice(str(seed), ""), Random(seed)
        for _ in range(30):
            battle = next_battle(so_far, dice).battle
            assert not {battle.attacker, battle.defender} & so_far.gone
            later = after(so_far, battle, random.choice([Result.ATTACKER, *Result]))
            if set(outcomes(later)) != set(outcomes(so_far)) or later.modifiers != so_far.modifiers:
                assert consequences(so_far, later)
            so_far = later


@pytest.mark.parametrize(
    ("case", "error"),
    [
        (None, '"turns" must be a list'),
        (["1 1 A"], "Turn 1: A turn looks like"),
        ([{"dice": "1 1", "result": "draw"}], '"dice" must be a list of whole numbers'),
        ([{"dice": [True, 1], "result": "draw"}], '"dice" must be a list of whole numbers'),
        ([{"dice": [1, 1], "result": "England"}], 'or "draw", not "England"'),
        ([{"dice": [1, 1]}], 'or "draw", not null'),
        (turns("1 1 A, 1 3 A"), "Turn 2: Too few dice: a D6 is needed for Ireland or Wales"),
        (turns("1 1 1 A"), "Too many dice: England invades Scotland after 2 of the 3"),
        (turns("11 1 A"), "A D10 cannot show 11"),
    ],
)
def test_a_bad_case_says_what_is_wrong(case, error):
    with pytest.raises(JudgeError, match=error):
        FAMILY.adjudicate({"board": "fourteenth-century", "turns": case})


def test_a_case_for_another_board_is_left_to_its_family():
    assert FAMILY.adjudicate({"board": "standard", "turns": []}) is None
