"""Rulings W1 to W5, H1 to H7 and B1 to B3."""

import pytest

from judge.games.diplomacy.invasions.choices import choices
from judge.games.diplomacy.rules import turn, winter
from tests.games.diplomacy.helpers import Game
from tests.games.diplomacy.invasions.helpers import SPARE, empire, franks


def state(game, power="FRANKS"):
    return tuple(game.realm(power, key) for key in ("hsc", "bsc", "flag"))


def test_w1_centres_change_hands_after_the_retreats():
    game = franks("BEL", phase="F460M", units="A AUS", others={"HUNS": {"units": "A HEL, A ALA", "centers": "TUR"}})
    game.play(HUNS="A HEL - AUS; A ALA S A HEL - AUS")
    assert "LUT" not in game.position.owners
    assert game.play(FRANKS="A AUS R LUT").position.owners["LUT"] == "FRANKS"


def test_w1_power_with_nothing_to_decide_is_not_waited_for():
    game = Game("invasions").play(FRANKS="A BEL - LUT").play()
    assert turn.acting(game.variant, game.position) == {"FRANKS"}


def test_w1_power_with_no_centre_loses_all_but_its_homes():
    game = empire("", units="A CEL, A LUS", bsc="LUT", flag=2, target="TAR", frozen="CEL").play()
    assert (game.units("FRANKS"), game.realm("FRANKS", "target"), game.realm("FRANKS", "frozen")) == ("", None, "")
    assert state(game) == ("AMC AQU BEL FRA", "", None)


def test_w1_power_that_is_out_gets_no_flag_for_a_lost_home():
    game = franks("AMC BEL FRA", flag=1, bsc="BEL", others={"VANDALS": {"hsc": "BEL LUT"}}).play()
    assert state(game, "VANDALS") == ("LUT", "", None)


def test_w2_builds_use_the_homes_and_sites_with_which_the_winter_began():
    game = franks("AMC BEL FRA", hsc="AMC BEL", bsc="")
    game.play(FRANKS="DESTROY HSC AMC; BSC FRA; A FRA B; A AMC B")
    assert (game.units("FRANKS"), *state(game)) == ("A AMC", "BEL", "AMC FRA", None)


def test_w2_home_destroyed_before_it_is_named_gives_its_maker_no_flag():
    maker = {"VANDALS": {"centers": "TAR", "hsc": "BEL TAR"}}
    game = franks("AMC BEL FRA", flag=1, bsc="BEL", others=maker).play()
    assert (state(game)[0], state(game, "VANDALS")) == ("BEL", ("TAR", "", None))


def test_w2_home_imperial_centre_capital_and_order_can_follow_in_one_winter():
    game = franks("AMC BEL FRA", flag=1, bsc="BEL FRA", empire=True)
    game.play(FRANKS="IMPERIAL ORDER LUT; ICC FRA; ISC FRA; HSC FRA")
    assert [game.realm("FRANKS", key) for key in ("hsc", "isc", "icc", "target")] == ["FRA", "FRA", "FRA", "LUT"]


def test_w3_power_builds_only_in_its_vacant_owned_homes_and_sites():
    game = franks("AMC AQU BEL FRA LUT", units="A AQU", hsc="AMC TAR", bsc="AQU BEL")
    game.play(FRANKS="A TAR B; A AQU B; A FRA B; F AMC B; A BEL B")
    assert game.units("FRANKS") == "F AMC, A AQU, A BEL"


def test_w3_missing_removals_go_by_distance_over_any_border_then_fleets_then_code():
    game = franks("BEL", units="A AUS, A NEU, F FRE, A CEL")
    assert [str(result.order) for result in game.play().turn.results] == ["A CEL D", "F FRE D", "A AUS D"]


def test_w4_each_home_costs_a_site_even_when_lost_and_a_foreign_home_is_a_site():
    game = franks("AMC AQU ASI BEL FRA", hsc="BEL TAR").play(FRANKS="BSC BEL, LUT, ASI, FRA, AMC")
    assert game.realm("FRANKS", "bsc") == "ASI FRA"


def test_w5_places_are_filled_from_the_list_then_old_sites_then_other_centres():
    game = franks("AMC AQU BEL FRA LUG LUT", bsc="LUG TAR").play(FRANKS="BSC LUT, LUT")
    assert game.realm("FRANKS", "bsc") == "AMC AQU LUG LUT"


def test_w5_name_in_reserve_takes_the_place_made_by_a_lost_home():
    taker = {"VANDALS": {"centers": "BAE CAR TAR", "bsc": "TAR", "flag": 1}}
    game = franks("AMC AQU BEL FRA LUG LUT", 10, hsc="AMC AQU BEL TAR", others=taker)
    assert not winter.plan(game.variant, game.position, "FRANKS", game.orders("BSC LUT, LUG")).skipped
    assert state(game.play(FRANKS="BSC LUT, LUG")) == ("AMC AQU BEL", "LUT", 4)


@pytest.mark.parametrize(
    ("hsc", "size", "flag"),
    [("", 2, None), ("", 3, 1), ("", 14, 1), ("BEL", 5, None), ("BEL", 6, 2), ("AMC AQU BEL FRA", 20, None)],
)
def test_h1_flag_is_the_smallest_that_the_size_earns(hsc, size, flag):
    assert franks("BEL FRA", size, hsc=hsc).play().realm("FRANKS", "flag") == flag


def test_h1_flag_can_follow_a_home_in_the_same_winter():
    assert state(franks("BEL FRA", 6, flag=1, bsc="BEL").play())[::2] == ("BEL", 2)


@pytest.mark.parametrize(("orders", "home"), [("", "BEL"), ("HSC AMC, FRA, BEL", "FRA"), ("HSC AMC", "BEL")])
def test_h2_flag_gives_one_of_last_winters_sites(orders, home):
    game = franks("AMC BEL FRA", flag=1, bsc="AQU BEL FRA").play(FRANKS=orders)
    assert game.realm("FRANKS", "hsc") == home


def test_h2_with_no_eligible_site_the_power_is_flagged_again():
    assert state(franks("ASI BEL ROM", flag=1, bsc="ASI ROM LUT").play()) == ("", "ASI BEL ROM", 1)


def test_h2_flag_lapses_below_its_size():
    game = franks("BEL FRA", 5, hsc="FRA", flag=2, bsc="BEL")
    assert "lapses: it needs 6 centres" in game.refusal("FRANKS", "HSC BEL")
    assert state(game.play(FRANKS="HSC BEL"))[::2] == ("FRA", None)


@pytest.mark.parametrize(
    ("center", "cause"),
    [
        ("THR", "Byzantine imperial centres"),
        ("TUR", "Hunnic imperial centres"),
        ("VEN", "Western Empire"),
        ("LUT", "not in Frankish hands"),
    ],
)
def test_h3_some_centres_are_not_eligible(center, cause):
    game = franks("THR TUR VEN", flag=1, bsc="THR TUR VEN LUT")
    assert cause in game.refusal("FRANKS", f"HSC {center}")


def test_h3_home_destroyed_this_winter_cannot_be_named_again():
    game = moving_home().next_winter().play(FRANKS="DESTROY HSC AQU; HSC AQU")
    assert game.realm("FRANKS", "hsc") == "AMC BEL FRA"


def test_h4_lost_home_stays_until_named_and_then_flags_its_maker_whatever_its_size():
    game = franks("AMC BEL FRA", bsc="BEL", others={"VANDALS": {"centers": "TAR", "hsc": "BEL"}})
    assert state(game.play(FRANKS="BSC BEL"), "VANDALS") == ("BEL", "TAR", None)
    assert state(game.next_winter().play(FRANKS="HSC BEL"), "VANDALS") == ("", "TAR", 1)
    assert state(game.next_winter().play(), "VANDALS") == ("", "TAR", None)


def three_homes(size=12, **keys):
    return franks("AMC AQU BEL FRA LUT", size, **{"hsc": "AMC AQU BEL", "bsc": "FRA", "flag": 4} | keys)


def moving_home(size=12):
    return three_homes(size).play(FRANKS="DESTROY HSC AMC; BSC LUT")


def test_h5_moving_a_home_keeps_the_flag_and_gives_no_site():
    game = moving_home()
    assert state(game) == ("AQU BEL FRA", "", 4)
    assert state(game.next_winter().play(FRANKS="HSC LUT; DESTROY HSC BEL")) == ("AQU FRA LUT", "", 4)
    assert state(game.next_winter().play()) == ("AMC AQU FRA LUT", "", None)


def test_h5_destroy_is_void_with_no_fourth_home_and_never_takes_an_imperial_centre():
    assert three_homes(bsc="TAR").play(FRANKS="DESTROY HSC AMC").realm("FRANKS", "hsc") == "AMC AQU BEL"
    assert three_homes(isc="AMC").play(FRANKS="DESTROY HSC AMC").realm("FRANKS", "hsc") == "AMC AQU BEL FRA"


def test_h5_site_comes_back_when_the_flag_lapses():
    game = moving_home().give("HUNS", "BIR").next_winter().play(FRANKS="BSC LUT")
    assert state(game) == ("AQU BEL FRA", "LUT", None)


def test_h5_power_that_also_loses_a_home_ends_with_two_and_has_their_sites():
    taker = {"VANDALS": {"centers": "BAE CAR TAR", "bsc": "TAR", "flag": 1}}
    game = three_homes(hsc="AMC AQU TAR", others=taker).play(FRANKS="DESTROY HSC AMC; BSC LUT, AMC")
    assert state(game) == ("AQU FRA", "AMC LUT", 3)


def test_h6_flag_kept_at_fifteen_is_the_last():
    game = three_homes(14, phase="S455M").give("FRANKS", "TAR").until("W").play(FRANKS="DESTROY HSC AMC").next_winter()
    assert "is the last" in game.refusal("FRANKS", "DESTROY HSC AQU")
    assert state(game.play(FRANKS="HSC LUT; DESTROY HSC AQU")) == ("AQU BEL FRA LUT", "", None)


def lapsed_last_flag():
    return three_homes(15, phase="S455M").give("HUNS", " ".join(SPARE[:4])).until("W").play()


def test_h6_after_the_last_flag_lapses_no_other_is_given():
    game = lapsed_last_flag().give("FRANKS", " ".join(SPARE[:4]))
    assert game.next_winter().play().realm("FRANKS", "flag") is None


def test_h6_destroying_a_home_allows_a_fourth_flag_again():
    game = (
        lapsed_last_flag().give("HUNS", " ".join(SPARE[:10])).next_winter().play().give("FRANKS", " ".join(SPARE[:9]))
    )
    assert [game.next_winter().play().realm("FRANKS", "flag") for _ in range(2)] == [3, 4]


@pytest.mark.parametrize(
    ("homes", "size", "left"),
    [
        (4, 10, 4),
        (4, 9, 3),
        (4, 7, 3),
        (4, 6, 2),
        (4, 3, 1),
        (3, 7, 3),
        (3, 6, 2),
        (3, 3, 1),
        (2, 4, 2),
        (2, 3, 1),
        (1, 1, 1),
    ],
)
def test_h7_shrunken_power_destroys_a_home_for_each_test_that_holds(homes, size, left):
    game = franks("BEL", size, hsc=" ".join(["BEL", "AMC", "AQU", "FRA"][:homes])).play()
    assert len(game.position.realms["FRANKS"].hsc) == left


@pytest.mark.parametrize(
    ("centers", "orders", "left"),
    [
        ("AMC AQU BEL", "", "AMC"),
        ("AMC AQU BEL LUT", "", "AMC BEL"),
        ("AMC AQU BEL FRA", "", "AMC FRA"),
        ("AMC AQU BEL LUT", "DESTROY HSC BEL", "AMC AQU"),
        ("AMC AQU BEL LUT", "DESTROY HSC AMC, BEL, AQU, FRA", "AMC FRA"),
    ],
)
def test_h7_lost_home_goes_first_and_an_imperial_centre_never(centers, orders, left):
    game = franks(centers, hsc="AMC AQU BEL FRA", isc="AMC").play(FRANKS=orders)
    assert game.realm("FRANKS", "hsc") == left


def test_h7_takes_no_more_homes_than_are_not_imperial():
    assert franks("BEL", hsc="AMC AQU BEL FRA", isc="AMC AQU BEL").play().realm("FRANKS", "hsc") == "AMC AQU BEL"


def test_h7_homes_given_up_make_room_for_sites_in_the_same_winter():
    game = franks("BEL FRA LUT", hsc="AMC AQU BEL FRA").play(FRANKS="BSC FRA, LUT; DESTROY HSC FRA")
    assert state(game) == ("BEL", "FRA LUT", None)


def test_h7_no_home_is_destroyed_at_will():
    assert "Neither is the case" in franks("BEL FRA", 4, hsc="BEL FRA").refusal("FRANKS", "DESTROY HSC BEL")


def test_b1_byzantines_build_in_the_eight_and_keep_them_all():
    game = franks("CHE MOI", power="BYZANTINES").play(BYZANTINES="A CHE B; A MOI B; BSC CHE")
    assert game.units("BYZANTINES") == "A MOI"
    assert state(game, "BYZANTINES") == ("ASI ATH BYZ CAP MOI PHO PON THR", "", None)


def eastern_home():
    byzantines = {"BYZANTINES": {"centers": "ASI", "units": "A PHR"}}
    return franks("BEL FRA PON", flag=1, bsc="PON", empire=True, others=byzantines).play(FRANKS="ISC PON")


def test_b2_eastern_province_can_be_anothers_home_but_not_its_imperial_centre():
    game = eastern_home()
    assert (game.realm("FRANKS", "hsc"), game.realm("FRANKS", "isc")) == ("PON", "")
    assert "PON" not in game.realm("BYZANTINES", "hsc")


def test_b2_byzantines_regain_a_home_as_they_take_it_and_its_maker_is_flagged():
    game = eastern_home().play(BYZANTINES="A PHR - PON").play()
    assert (game.realm("FRANKS", "hsc"), "PON" in game.realm("BYZANTINES", "hsc")) == ("", True)
    assert game.play().realm("FRANKS", "flag") == 1


def test_b2_destroyed_eastern_home_is_byzantine_again():
    game = franks("BEL PON", hsc="BEL PON", others={"BYZANTINES": {"hsc": "ASI ATH BYZ CAP MOI PHO THR"}})
    assert "PON" in game.play(FRANKS="DESTROY HSC PON").realm("BYZANTINES", "hsc")


@pytest.mark.parametrize(("size", "sites"), [(14, 3), (15, 4), (19, 4), (20, 5), (25, 6), (29, 6), (30, 7)])
def test_b3_huns_gain_sites_as_they_grow_and_never_a_flag(size, sites):
    realm = franks("TUR", size, power="HUNS").play().position.realms["HUNS"]
    assert (len(realm.bsc), realm.hsc, realm.flag) == (sites, {"TUR"}, None)


def test_choices_follow_the_orders_already_given():
    game = franks("AMC BEL FRA", flag=1, bsc="BEL FRA")

    def offered(orders):
        return [
            (each.topic, each.places, each.options) for each in choices(game.variant, game.position, "FRANKS", orders)
        ]

    assert offered([]) == [("HSC", 1, ("BEL", "FRA")), ("BSC", 2, ("AMC", "FRA"))]
    assert offered(game.orders("HSC FRA"))[1] == ("BSC", 2, ("AMC", "BEL"))
