"""Rulings E1 to E9."""

import pytest

from judge.games.diplomacy.rules import builds, turn, winter
from judge.games.diplomacy.rules.results import Change
from tests.games.diplomacy.invasions.helpers import SPARE, empire, franks

FOUR = "AMC AQU BEL FRA"
HOLDS = "A LUG H; A LUT H; A NAR H"


def kingdom(size=20, **keys):
    keys = {"phase": "S455M", "units": "A LUG, A LUT, A NAR", "hsc": FOUR} | keys
    return franks(f"{FOUR} LUG LUT NAR", size, **keys)


def further_homes(game, spring=HOLDS, autumn=HOLDS, names="LUG, LUT, NAR"):
    before = game.position.realms["FRANKS"].hsc
    game.play(FRANKS=spring).play(FRANKS=autumn).play(FRANKS=f"HSC {names}")
    return " ".join(sorted(game.position.realms["FRANKS"].hsc - before))


def test_e1_only_a_hold_in_so_many_words_in_both_seasons_makes_a_home():
    assert further_homes(kingdom()) == "LUG LUT NAR"
    assert further_homes(kingdom(), spring="A LUG S A LUT; A LUT H; A NAR H", autumn="A LUG H; A LUT H") == "LUT"


def test_e1_is_a_choice_and_needs_twenty_centres_at_the_last_winter():
    assert further_homes(kingdom(), names="LUT") == "LUT"
    assert further_homes(kingdom(19).give("FRANKS", "TAR")) == ""
    assert further_homes(kingdom().give("HUNS", "BIR BOH")) == "LUG LUT NAR"


def test_e1_centre_must_be_owned_all_year_and_the_unit_not_frozen():
    assert further_homes(kingdom(21).give("HUNS", "LUG")) == "LUT NAR"
    assert further_homes(kingdom(frozen="LUT")) == "LUG NAR"


def test_e1_holds_do_not_carry_over_to_another_year():
    game = kingdom().play(FRANKS=HOLDS).play(FRANKS=HOLDS).play()
    assert further_homes(game, spring="") == ""


def test_e1_stops_at_eight_homes():
    assert further_homes(kingdom(hsc=f"{FOUR} BIR BOH"), names="NAR, LUT, LUG") == "LUT NAR"


def test_e1_flag_is_served_first_by_the_first_name_that_suits_it_or_by_default():
    flagged = {"hsc": "AMC AQU", "flag": 3, "bsc": "BEL FRA"}
    assert further_homes(kingdom(**flagged), names="LUG, FRA, BEL") == "FRA LUG"
    assert further_homes(kingdom(**flagged), names="LUG") == "BEL LUG"


def test_e1_is_not_for_the_huns():
    game = franks("LUG", 20, phase="S455M", units="A LUG", power="HUNS")
    assert "The rules fix" in game.play(HUNS="A LUG H").play(HUNS="A LUG H").refusal("HUNS", "HSC LUG")


def test_e2_empire_is_proclaimed_at_twenty_five_and_for_good():
    assert kingdom(24).until("W").realm("FRANKS", "empire") is False
    game = kingdom(25).until("W")
    assert game.realm("FRANKS", "empire") is True
    game.play().give("HUNS", " ".join(SPARE[:10])).next_winter().play(FRANKS="ISC BEL")
    assert game.realm("FRANKS", "isc") == "BEL"


def test_e2_four_imperial_centres_in_the_whole_game_from_homes_that_it_owns():
    game = empire(f"{FOUR} LUG", 12, hsc=f"{FOUR} LUG TAR").play(FRANKS="ISC TAR, BIR, LUG, AMC, FRA, AQU")
    assert game.realm("FRANKS", "isc") == "AMC BEL FRA LUG"
    assert "all have been made" in game.next_winter().refusal("FRANKS", "ISC AQU")


def test_e2_capital_must_be_an_imperial_centre_and_is_named_once():
    game = empire(size=12, isc="", icc=None)
    assert (
        "Make it one with the order ISC"
        in winter.plan(game.variant, game.position, "FRANKS", game.orders("ICC BEL")).skipped[0][1]
    )
    assert game.play(FRANKS="ISC AMC, FRA; ICC BEL, FRA, AMC").realm("FRANKS", "icc") == "FRA"
    assert game.next_winter().play(FRANKS="ICC AMC").realm("FRANKS", "icc") == "FRA"


def test_e2_byzantines_name_no_imperial_centres_but_give_orders_from_twenty_five():
    assert "Only an Empire" in franks("ASI PON", 24, power="BYZANTINES").refusal("BYZANTINES", "IMPERIAL ORDER ROM")
    game = franks("ASI PON ROM", 25, phase="F460M", power="BYZANTINES").play()
    game.play(BYZANTINES="ISC PON, ROM; IMPERIAL ORDER NEA")
    assert [game.realm("BYZANTINES", key) for key in ("isc", "icc", "target")] == ["ASI ATH BYZ THR", "BYZ", "NEA"]


def test_e3_western_centres_count_towards_the_eight_but_not_the_four():
    game = empire(f"{FOUR} ETR NEA VEN", 12, hsc=f"{FOUR} BIR BOH", isc=FOUR).play(FRANKS="ISC VEN, NEA, ETR")
    assert game.realm("FRANKS", "isc") == f"{FOUR} NEA VEN"
    assert game.realm("FRANKS", "hsc") == "AMC AQU BEL BIR BOH FRA NEA VEN"


def test_e3_western_centre_stays_with_the_first_empire_to_claim_it():
    game = empire(f"{FOUR} NEA", 12, others={"VANDALS": {"hsc": "NEA", "isc": "NEA"}})
    assert "Vandal imperial centres" in game.refusal("FRANKS", "ISC NEA")


def takes_rome(**keys):
    return empire(**{"size": 12, "phase": "F460M", "units": "A APU"} | keys).play(FRANKS="A APU - ROM")


def test_e4_rome_becomes_the_capital_at_once_and_the_raises_follow():
    game = takes_rome(centers="AMC AQU FRA", raises=2)
    assert (game.realm("FRANKS", "icc"), game.realm("FRANKS", "isc")) == ("ROM", "BEL ROM")
    assert game.position.size("FRANKS") == 15


def test_e4_not_for_a_kingdom_nor_when_rome_is_anothers():
    assert takes_rome(empire=False, isc="", icc=None).realm("FRANKS", "icc") is None
    assert takes_rome(others={"VANDALS": {"hsc": "ROM", "isc": "ROM", "icc": "ROM"}}).realm("FRANKS", "icc") == "BEL"


def test_e4_empire_proclaimed_with_rome_in_hand_is_crowned_that_winter():
    assert takes_rome(size=24, empire=False, isc="", icc=None).realm("FRANKS", "icc") == "ROM"


@pytest.mark.parametrize("size", [12, 8])
def test_e4_ninth_home_costs_one_home_even_if_h7_asks_too(size):
    game = takes_rome(size=size, hsc=f"{FOUR} BIR LUG LUT NAR").play()
    assert game.realm("FRANKS", "hsc") == "AMC AQU BEL BIR FRA LUT NAR ROM"


def test_e5_order_needs_a_capital_owned_or_not_and_a_centre_not_owned():
    assert "with a capital" in empire("LUT", icc=None, isc="").refusal("FRANKS", "IMPERIAL ORDER TAR")
    game = empire("AMC", 12).play(
        FRANKS="IMPERIAL ORDER AMC; IMPERIAL ORDER CEL; IMPERIAL ORDER BEL; IMPERIAL ORDER TAR"
    )
    assert game.realm("FRANKS", "target") == "BEL"


def test_e5_taking_the_target_earns_a_raise_and_allows_another_order():
    game = empire(size=12, phase="F460M", units="A CEL", target="TAR").play(FRANKS="A CEL - TAR")
    assert (game.realm("FRANKS", "raises"), game.realm("FRANKS", "target")) == (1, None)
    assert game.play(FRANKS="IMPERIAL ORDER BAE").realm("FRANKS", "target") == "BAE"


def test_e6_raises_count_only_while_the_capital_is_owned():
    assert empire(raises=3).position.size("FRANKS") == 7
    assert empire("AMC AQU FRA", raises=3).position.size("FRANKS") == 3


def test_e6_raises_count_towards_flags_and_against_shrinking():
    assert empire(size=7, raises=3).play().realm("FRANKS", "hsc") == FOUR
    assert empire(size=4, hsc="BEL", raises=2).play().realm("FRANKS", "flag") == 2


def test_e6_builds_from_raises_are_for_the_capital():
    game = empire(units="A CEL, A LUS, A GAL", raises=2)
    assert builds.allowance(game.variant, game.position, "FRANKS")[:3] == (3, 2, 1)
    assert game.play(FRANKS="A AMC B; A AQU B; A BEL B").units("FRANKS") == "A AMC, A BEL, A CEL, A GAL, A LUS"


def failed(units="A CEL, A LUS, F MCB, A MTI", size=12, **keys):
    """Celtiberia and the sea touch the target; Lusitania is two steps off, and Mauretania three."""
    return empire(size=size, units=units, target="TAR", **keys)


@pytest.mark.parametrize(
    ("orders", "target", "frozen"),
    [
        ("", "TAR", "CEL MCB"),
        ("IMPERIAL ORDER CAR", "TAR", "CEL MCB"),
        ("REPEAT IMPERIAL ORDER; RETIRE IMPERIAL ORDER", "TAR", "CEL MCB"),
        ("IMPERIAL ORDER CAR; RETIRE IMPERIAL ORDER", None, "CEL LUS MCB"),
        ("RETIRE IMPERIAL ORDER; IMPERIAL ORDER CAR", None, "CEL LUS MCB"),
        ("A AQU B; A FRA B", "TAR", "AQU CEL MCB"),
    ],
)
def test_e7_failure_is_repeated_or_retired_and_freezes_the_units_around(orders, target, frozen):
    game = failed().play(FRANKS=orders)
    assert (game.realm("FRANKS", "target"), game.realm("FRANKS", "frozen")) == (target, frozen)


def test_e7_frozen_unit_holds_whatever_is_ordered_all_year():
    game = failed().play()
    for _ in ("spring", "autumn"):
        assert "frozen" in game.refusal("FRANKS", "A CEL S A LUS")
        assert game.play(FRANKS="A CEL - TAR").why("CEL") == "FROZEN CEL"
    assert "A CEL" in game.units("FRANKS")


def test_e7_frozen_fleet_carries_no_army():
    game = failed("F MCB, A AMC").play()
    assert "no chain of fleets" in game.refusal("FRANKS", "A AMC - GAL")


def test_e7_frozen_unit_gets_no_support_and_is_destroyed_when_dislodged():
    game = failed(others={"HUNS": {"units": "A GAL, A VAL", "centers": "TUR VOL"}}).play()
    game.play(FRANKS="A LUS S A CEL", HUNS="A VAL - CEL; A GAL S A VAL - CEL")
    assert (game.why("LUS"), game.position.dislodged, game.realm("FRANKS", "frozen")) == ("FROZEN CEL", {}, "MCB")


def test_e7_unit_that_arrives_later_is_not_frozen():
    game = failed("A LUS").play().play(FRANKS="A LUS - CEL").play(FRANKS="A CEL - TAR")
    assert game.realm("FRANKS", "raises") == 1


def test_e7_power_whose_units_are_all_frozen_is_not_waited_for():
    game = failed("A CEL").play()
    assert turn.acting(game.variant, game.position) == set()


def test_e8_retiring_is_read_before_the_removals():
    orders = "A LUS D; RETIRE IMPERIAL ORDER"
    assert failed(centers="AMC AQU BEL", size=3).play(FRANKS="A LUS D").units("FRANKS") == "A CEL, F MCB, A MTI"
    assert failed(centers="AMC AQU BEL", size=3).play(FRANKS=orders).units("FRANKS") == "A CEL, A LUS, F MCB"


def test_e8_empire_keeps_the_surplus_for_two_winters_and_then_thaws():
    game = failed(centers="BEL", size=1).play(FRANKS="RETIRE IMPERIAL ORDER")
    assert [event.number for event in game.turn.events if event.change is Change.SURPLUS] == [2]
    assert "must stay" in game.next_winter().refusal("FRANKS", "A CEL D")
    assert (game.play().units("FRANKS"), game.realm("FRANKS", "frozen")) == ("A CEL, A LUS, F MCB", "")
    assert len(game.next_winter().play().position.units) == 1


def test_e8_second_failure_freezes_anew():
    assert failed().play().next_winter().play().realm("FRANKS", "frozen") == "CEL MCB"


def test_e9_thirty_seven_wins_with_raises_before_any_winter():
    assert empire(size=35, phase="F460M", raises=1).play().position.winner is None
    game = empire(size=34, phase="F460M", raises=1, units="A CEL", target="TAR").play(FRANKS="A CEL - TAR")
    assert game.position.winner == "FRANKS"
    assert turn.acting(game.variant, game.position) == set()


@pytest.mark.parametrize(("raises", "winner"), [(35, "FRANKS"), (36, None), (37, "HUNS")])
def test_e9_larger_of_two_wins_and_a_tie_plays_on(raises, winner):
    huns = {"HUNS": {"centers": "TUR VOL", "raises": raises}}
    assert empire(size=38, phase="F460M", others=huns).play().position.winner == winner
