import pytest

from tests.games.diplomacy.helpers import battle, facing


def test_equal_moves_stand_off_and_each_names_the_other():
    game = battle(FRANCE="A PAR - BUR", GERMANY="A MUN - BUR")
    assert (game.why("PAR"), game.why("MUN")) == ("STANDOFF MUN 1:1", "STANDOFF PAR 1:1")
    assert game.units("FRANCE") == "A PAR"


def test_supported_attack_dislodges_and_lists_the_retreats():
    game = battle(FRANCE="A PAR - BUR; A MAR S A PAR - BUR", GERMANY="A BUR H; A RUH - BEL", ENGLAND="F NTH - BEL")
    dislodged = game.result("BUR").dislodged
    assert (dislodged.attacker.province, dislodged.strength, dislodged.against) == ("PAR", 2, 1)
    assert dislodged.retreats == ("GAS", "MUN", "PIC")  # not the attacker's province, nor the standoff in Belgium
    assert str(game.position.phase) == "S1901R"


def test_support_is_cut_from_the_side_but_not_by_its_target():
    orders = {"FRANCE": "A PAR - BUR; A MAR S A PAR - BUR"}
    flanked = battle(**orders, GERMANY="A BUR H", ITALY="A PIE - MAR")
    assert (flanked.why("MAR"), flanked.why("PAR")) == ("CUT PIE", "REPELLED BUR 1:1")
    assert battle(**orders, GERMANY="A BUR - MAR").why("PAR") is None


def test_dislodging_the_supporter_cuts_even_from_the_target():
    game = battle(FRANCE="A PAR - BUR; A MAR S A PAR - BUR", GERMANY="A BUR - MAR; A PIE S A BUR - MAR; A MUN - BUR")
    assert (game.why("MAR"), game.why("PAR")) == ("CUT BUR", "STANDOFF MUN 1:1")


def test_no_power_dislodges_its_own_unit_or_helps_to():
    assert battle(FRANCE="A PAR - BUR; A MAR S A PAR - BUR; A BUR H").why("PAR") == "OWN_UNIT BUR 2:1"
    game = battle(FRANCE="A BUR H; A MAR S A MUN - BUR", GERMANY="A MUN - BUR")
    assert (game.why("MUN"), game.result("MUN").cause.discounted) == ("REPELLED BUR 1:1", 1)


def test_loser_of_a_head_to_head_battle_does_not_guard_the_winners_province():
    game = battle(FRANCE="A PAR - BUR; A MAR S A PAR - BUR; A BRE - PAR", GERMANY="A BUR - PAR")
    assert game.why("BUR") == "HEAD_TO_HEAD PAR 1:2"
    assert game.units("FRANCE") == "A BUR, A MAR, A PAR"


def test_ring_moves_unless_one_link_is_stopped():
    ring = "F ANK - CON; A CON - SMY; A SMY - ANK"
    assert battle(TURKEY=ring).units("TURKEY") == "A ANK, F CON, A SMY"
    assert battle(TURKEY=ring, RUSSIA="A BUL - CON").units("TURKEY") == "F ANK, A CON, A SMY"


def test_support_for_another_order_is_void():
    game = battle(FRANCE="A PAR - PIC; A MAR S A PAR - BUR; A GAS S A PAR")
    assert (game.why("MAR"), game.why("GAS")) == ("VOID PAR", "VOID PAR")


def test_support_may_omit_the_coast_but_not_name_the_other():
    rival = {"ITALY": "F LYO - SPA/SC"}
    assert battle(FRANCE="F MAO - SPA/NC; F POR S F MAO - SPA", **rival).why("MAO") is None
    assert battle(FRANCE="F MAO - SPA/NC; F POR S F MAO - SPA/SC", **rival).why("POR") == "VOID MAO"


def test_convoy_fails_only_when_every_route_does():
    attack = "F BRE - ENG; F MAO S F BRE - ENG"
    one = battle(ENGLAND="A LON - BEL; F ENG C A LON - BEL", FRANCE=attack)
    assert one.why("LON") == "CONVOY_BROKEN ENG"
    two = battle(ENGLAND="A LON - BEL; F ENG C A LON - BEL; F NTH C A LON - BEL", FRANCE=attack)
    assert (two.why("LON"), two.result("LON").route) == (None, ("NTH",))


def test_army_whose_fleet_holds_has_no_convoy_and_cuts_nothing():
    game = battle(ENGLAND="A LON - BEL; F NTH H", FRANCE="A BEL S A BUR; A BUR H")
    assert (game.why("LON"), game.why("BEL")) == ("NO_CONVOY", None)


def test_neighbours_swap_by_sea_only_if_the_army_or_its_own_fleet_says_so():
    assert battle(ENGLAND="A NWY - SWE; F SKA C A NWY - SWE", RUSSIA="A SWE - NWY").why("NWY") is None
    foreign = {"GERMANY": "F SKA C A NWY - SWE", "RUSSIA": "A SWE - NWY"}
    assert battle(ENGLAND="A NWY - SWE", **foreign).why("NWY") == "HEAD_TO_HEAD SWE 1:1"
    assert battle(ENGLAND="A NWY - SWE VIA", **foreign).why("NWY") is None


def test_move_by_convoy_never_falls_back_to_land():
    assert battle(FRANCE="A BEL - HOL VIA", ENGLAND="F NTH H").why("BEL") == "NO_CONVOY"


def test_unit_dislodged_by_convoy_may_retreat_to_where_the_attacker_was():
    game = battle(ENGLAND="A NWY - SWE VIA; F SKA C A NWY - SWE; F BAL S A NWY - SWE", RUSSIA="A SWE H")
    assert "NWY" in game.position.dislodged["SWE"].retreats


PARADOX = {"ENGLAND": "F LON S F WAL - ENG; F WAL - ENG", "FRANCE": "A BRE - LON; F ENG C A BRE - LON"}


def test_convoy_in_a_paradox_fails():
    game = battle(**PARADOX)
    assert (game.why("BRE"), game.why("LON"), game.why("WAL")) == ("PARADOX", None, None)


@pytest.mark.parametrize(
    ("units", "order", "exact"),
    [
        ("F GAS H", "F GAS - SPA", "F GAS - SPA/NC"),
        ("A GAS H", "A GAS - SPA/NC", "A GAS - SPA"),
        ("F SPA/SC H", "F SPA/NC - LYO", "F SPA/SC - LYO"),
        ("A PAR H", "F PAR - BUR", "A PAR - BUR"),
        ("A BRE H; F ENG H", "A BRE - LON VIA", "A BRE - LON"),
        ("A BRE H; F ENG H", "A BRE - PIC VIA", "A BRE - PIC VIA"),
        ("A MAR H; F STP/NC H; A MOS H", "A MOS S A STP", "A MOS S F STP/NC"),
        ("A GAS H; F POR H", "F POR S F GAS - SPA/NC", "F POR S A GAS - SPA"),
    ],
)
def test_loose_order_is_made_exact(units, order, exact):
    assert facing("standard", FRANCE=units).exact("FRANCE", order) == exact


@pytest.mark.parametrize(
    ("units", "order", "cause"),
    [
        ("A PAR H", "A BUR H", "There is no unit in Burgundy"),
        ("A PAR H", "A BER H", "The army in Berlin is German, not French"),
        ("A PAR H", "A PAR - PAR", "the province that it is in"),
        ("A PAR H", "A PAR - MUN", "they are not neighbours"),
        ("A MAR H", "A MAR - SWI", "Switzerland is impassable"),
        ("A BRE H", "A BRE - ENG", "An army cannot enter English Channel"),
        ("F BRE H", "F BRE - PAR", "A fleet cannot enter Paris, which is inland"),
        ("F ROM H", "F ROM - VEN", "no coast or water joins them"),
        ("F POR H", "F POR - SPA", "north coast or south coast of Spain. Please say which"),
        ("F GAS H", "F GAS - SPA/SC", "only the north coast of Spain"),
        ("A BRE H", "A BRE - LON", "no chain of fleets"),
        ("A BRE H", "A BRE - PIC VIA", "no chain of fleets"),
        ("F BRE H; F ENG H", "F BRE - PIC VIA", "only armies"),
        ("A PAR H", "A PAR S A PAR", "cannot support itself"),
        ("A PAR H", "A PAR S A BUR", "no unit in Burgundy to support"),
        ("A PAR H", "A PAR S A BER", "only where it could move itself"),
        ("A PAR H", "A PAR S A BER - BUR", "The army in Berlin cannot reach Burgundy"),
        ("A BRE H; F ENG H", "F ENG S A BRE - LON", "would have to convoy it"),
        ("F CON H; A SMY H", "F CON C A SMY - BUL", "only a fleet at sea"),
        ("F ENG H; F BRE H", "F ENG C F BRE - LON", "only armies are convoyed"),
        ("A MAR H; F LYO H; F WES H", "F WES C A MAR - SPA", "not needed in any chain"),
        ("A PAR H", "A PAR R BUR", "an order for a retreat phase"),
        ("A PAR H", "A BRE B", "an order for winter"),
    ],
)
def test_illegal_order_is_refused_with_its_cause(units, order, cause):
    assert cause in facing("standard", FRANCE=units, GERMANY="A BER H").refusal("FRANCE", order)


def test_last_legal_order_stands_and_an_illegal_one_is_not_given():
    game = facing("standard", FRANCE="A PAR H").play(FRANCE="A PAR - PIC; A PAR - BUR; A PAR - MUN")
    assert game.units("FRANCE") == "A BUR"


def test_unit_with_an_illegal_move_can_be_supported_in_place():
    game = battle(FRANCE="A BUR - BER; A PAR S A BUR", GERMANY="A MUN - BUR; A RUH S A MUN - BUR")
    assert (game.result("BUR").given, game.why("MUN")) == (False, "REPELLED BUR 2:2")
