"""Rulings S1 to S4 and M1 to M3."""

import pytest

from judge.core.errors import JudgeError
from judge.games.diplomacy.boards.finding import open_variant
from tests.games.diplomacy.helpers import Game, battle, facing


def test_s1_seasons_are_five_years_apart_and_winter_is_never_skipped():
    game = Game("invasions")
    assert [str(game.play().position.phase) for _ in range(4)] == ["F460M", "W460A", "S465M", "F470M"]
    with pytest.raises(JudgeError, match="S455M, F460M, W460A, S465M"):
        game.variant.calendar.read("F455M")


def test_s2_powers_own_where_they_start_and_the_frisians_give_way():
    position = Game("invasions").position
    assert position.owners == {province: unit.power for province, unit in position.units.items()}
    assert (position.owners["GES"], position.owners["GEI"]) == ("BURGUNDIONES", "FRISIANS")


def test_s3_starting_centres_are_the_first_sites():
    game = Game("invasions")
    assert [game.realm(power, "bsc") for power in ("FRANKS", "HUNS", "BYZANTINES")] == ["BEL FRA", "TMU VOL", ""]
    game.play(FRANKS="A BEL - LUT").play().play(FRANKS="F BEL B")
    assert game.units("FRANKS") == "F BEL, A FRA, A LUT"


def test_s4_paired_powers_share_a_seat_and_nothing_else():
    seats = open_variant("invasions9").seats
    assert (len(seats), {"FRANKS", "SLAVIANS"} in seats, {"HUNS"} in seats) == (9, True, True)
    game = battle("invasions9", FRANKS="A BEL - LUT; A AUS S A BEL - LUT", SLAVIANS="A LUT H")
    assert list(game.position.dislodged) == ["LUT"]


def test_m1_no_fleet_blocks_a_bridge():
    game = battle("invasions", FRANKS="A BAE - MTI", VANDALS="F MHS H; F MLU H")
    assert game.units("FRANKS") == "A MTI"


def test_m1_creta_to_lycia_is_for_fleets_only():
    assert facing("invasions", FRANKS="F CRE H").exact("FRANKS", "F CRE - LYC") == "F CRE - LYC"
    assert "no way between them by land" in facing("invasions", FRANKS="A CRE H").refusal("FRANKS", "A CRE - LYC")


def test_m1_fleet_in_a_channel_or_river_cannot_convoy():
    game = facing("invasions", FRANKS="F BYZ H; A THR H; F NIZ H; A NOV H")
    assert "only a fleet at sea" in game.refusal("FRANKS", "F BYZ C A THR - NIC")
    assert "only a fleet at sea" in game.refusal("FRANKS", "F NIZ C A NOV - BOL")


def test_m1_fleet_is_built_on_a_river_and_sails_it():
    game = Game("invasions", "W460A", {"HUNS": ""}).play(HUNS="F VOL B").play(HUNS="F VOL - BOL")
    assert game.units("HUNS") == "F BOL"


def test_m2_army_enters_and_leaves_an_island_sea_by_convoy_only():
    assert "no chain of fleets" in facing("invasions", FRANKS="A DAL H").refusal("FRANKS", "A DAL - VEN")
    game = battle("invasions", FRANKS="A DAL - VEN; F ADR C A DAL - VEN")
    assert game.units("FRANKS") == "F ADR, A VEN"
    assert game.play(FRANKS="A VEN - RAV").units("FRANKS") == "F ADR, A VEN"


def test_m2_fleet_in_an_island_sea_convoys_but_an_army_there_does_not():
    assert battle("invasions", FRANKS="A DAL - RAV; F VEN C A DAL - RAV").why("DAL") is None
    assert "no chain" in facing("invasions", FRANKS="A DAL H; A VEN H").refusal("FRANKS", "A DAL - RAV")


def test_m2_army_walks_between_iona_and_the_hebrides():
    assert battle("invasions", SCOTS="A ION - HEB").units("SCOTS") == "A HEB"


def test_m2_army_on_an_island_neither_supports_nor_retreats_across_water():
    assert "cannot give support" in facing("invasions", FRANKS="A VEN H; A DAL H").refusal("FRANKS", "A VEN S A DAL")
    game = battle("invasions", FRANKS="A VEN H", VANDALS="F ADR - VEN; F RAV S F ADR - VEN")
    assert (game.result("VEN").dislodged.retreats, game.units("FRANKS")) == ((), "")


def test_m2_armies_that_would_sink_each_others_fleets_are_in_a_paradox():
    game = battle(
        "invasions",
        SCOTS="A NHI - ION; F HEB C A NHI - ION; F HIB S A NHI - ION",
        NORMANS="A SCO - HEB; F ION C A SCO - HEB; F ORK S A SCO - HEB",
    )
    assert (game.why("NHI"), game.why("SCO")) == ("PARADOX", "PARADOX")


def test_m3_ocean_is_entered_with_anyones_uncut_support():
    assert battle("invasions", SCOTS="F HIB - OAS").why("HIB") == "OCEAN 1:1"
    helped = {"SCOTS": "F HIB - OAS", "BRITONS": "F MCE S F HIB - OAS"}
    assert battle("invasions", **helped).why("HIB") is None
    assert battle("invasions", **helped, JUTES="F MBR - MCE").why("HIB") == "OCEAN 1:1"


def test_m3_ocean_resists_from_another_ocean_and_when_just_left():
    game = battle("invasions", SCOTS="F OAA - OAS; F OAS - HIB")
    assert (game.why("OAA"), game.units("SCOTS")) == ("OCEAN 1:1", "F HIB, F OAA")


def test_m3_ring_through_an_ocean_needs_support_there():
    ring = "F HIB - OAS; F OAS - ION; F ION - HIB"
    assert battle("invasions", SCOTS=ring).why("OAS") == "OWN_UNIT ION 1:1"
    assert battle("invasions", SCOTS=f"{ring}; F MCE S F HIB - OAS").why("OAS") is None


def test_m3_failed_entry_still_cuts_support():
    assert battle("invasions", SCOTS="F HIB - OAS", BRITONS="F OAS S F MCE; F MCE H").why("OAS") == "CUT HIB"


def test_m3_no_retreat_ends_in_an_ocean():
    game = battle("invasions", SCOTS="F HIB H", BRITONS="F MCE - HIB; F LAG S F MCE - HIB")
    assert game.position.dislodged["HIB"].retreats == ("ION", "SCO")
    assert "which is an ocean" in game.refusal("SCOTS", "F HIB R OAS")
