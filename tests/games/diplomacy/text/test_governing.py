import pytest

from judge.core.play import Outcome
from tests.games.diplomacy.text.helpers import Game, flat, lines_of, rules_of


def configured(variant, text):
    rules = rules_of(variant)
    return rules, rules.govern(rules.new(), lines_of(text))


def test_nine_players_of_invasions_get_its_own_pairings():
    rules, step = configured("invasions", "SET PLAYERS 9")
    nine = rules_of("invasions9")
    assert rules.seats(step.state) == nine.seats(nine.new())
    assert {"FRANKS", "SLAVIANS"} in rules.seats(step.state)
    assert step.notices[0].to is None


@pytest.mark.parametrize(("variant", "players"), [("standard", 2), ("standard", 3), ("standard", 6), ("invasions", 5)])
def test_other_numbers_share_out_every_power_evenly(variant, players):
    rules, step = configured(variant, f"set players {players}")
    seats = rules.seats(step.state)
    assert sorted(role for seat in seats for role in seat) == [power.role for power in rules.powers]
    assert len(seats) == players
    assert max(map(len, seats)) - min(map(len, seats)) <= 1


@pytest.mark.parametrize("line", ["SET PLAYERS 8", "SET PLAYERS 1", "SET PLAYERS", "SET CENTERS 35", "SET CENTRES x"])
def test_a_setting_out_of_range_is_refused(line):
    rules, step = configured("standard", line)
    assert (step.state, step.notices) == (rules.new(), ())
    assert "Give a number from" in step.verdicts[0].remark


def test_the_seating_is_fixed_once_the_game_has_begun():
    game = Game()
    game.govern("SET PLAYERS 3")
    assert "has begun" in game.refusals[0]


def test_other_lines_are_prose():
    game = Game()
    game.govern("Editorial note\nSET FOO 3\nA Par - Bur")
    assert (game.outcomes, game.step.notices) == ({Outcome.PROSE}, ())


def test_units_and_centres_are_edited_in_public():
    game = Game()
    game.govern("EDIT add France F Spa(nc)\nedit remove Bre\nEdit move A Par to Gas\nEDIT owner Paris, Spain: Italy")
    game_now = game.rules.show(game.state)
    assert game_now["units"]["FRANCE"] == ["A GAS", "A MAR", "F SPA/NC"]
    assert game_now["centers"]["ITALY"] == ["NAP", "PAR", "ROM", "SPA", "VEN"]
    (notice,) = game.step.notices
    assert notice.to is None
    assert "The master moved the French army in Paris to Gascony." in notice.text
    game.govern("EDIT OWNER Paris neutral")
    assert "PAR" not in game.state.position.owners


def test_every_field_of_a_realm_can_be_edited():
    game = Game("invasions")
    game.govern(
        """EDIT HSC Franks Belgica, Lutetia
        EDIT BSC Franks Armorica
        EDIT ISC Franks Belgica
        EDIT ICC Franks Belgica
        EDIT FLAG Franks [H+3]
        EDIT EMPIRE Franks
        EDIT RAISES Franks 2
        EDIT TARGET Franks Rome
        EDIT FROZEN Franks Franconia
        EDIT HELD Franks Belgica
        EDIT SIZE Franks 21
        EDIT BSC Huns none"""
    )
    assert game.refusals == []
    realms = game.state.position.realms
    assert realms["FRANKS"][:11] == ({"AMC"}, {"BEL", "LUT"}, 3, {"BEL"}, "BEL", True, 2, "ROM", {"FRA"}, 21, {"BEL"})
    assert realms["HUNS"].bsc == set()


@pytest.mark.parametrize(
    ("variant", "line", "reason"),
    [
        ("standard", "EDIT ADD France A Par", "is in the way"),
        ("standard", "EDIT ADD France A Nth", "cannot stand"),
        ("standard", "EDIT ADD France F Spa", "Say which"),
        ("standard", "EDIT ADD A Bur", "Name the power"),
        ("standard", "EDIT ADD France A Liv", "could be Liverpool or Livonia"),
        ("standard", "EDIT REMOVE Germany Par", "no such unit"),
        ("standard", "EDIT MOVE Par Mun", "is in the way"),
        ("standard", "EDIT OWNER France Bur", "No supply centre"),
        ("standard", "EDIT BSC France Par", "one of ADD, REMOVE, MOVE, OWNER."),
        ("invasions", "EDIT HSC Franks Asia", "another power's HSC"),
        ("invasions", "EDIT HSC Huns none", "An ISC must stay an HSC"),
        ("invasions", "EDIT ICC Franks Belgica", "Only an ISC"),
        ("invasions", "EDIT FLAG Franks 5", "up to 4"),
        ("invasions", "EDIT FLAG Huns 1", "never carries a flag"),
        ("invasions", "EDIT TARGET Franks Rome", "Only an Empire"),
        ("invasions", "EDIT FROZEN Franks Rome", "no unit in Rome"),
        ("invasions", "EDIT BSC Franks", "or say NONE"),
    ],
)
def test_an_edit_that_would_break_the_position_changes_nothing(variant, line, reason):
    game = Game(variant)
    before = game.state
    game.govern(line)
    assert reason in game.refusals[0]
    assert (game.state, game.step.notices) == (before, ())


def test_orders_that_an_edit_makes_illegal_are_dropped_and_only_their_owner_is_told():
    game = Game()
    game.send("FRANCE", "A Par - Bur; A Mar S A Par - Bur; F Bre - MAO")
    game.govern("EDIT REMOVE A Par")
    assert game.orders("FRANCE") == ["F BRE - MAO"]
    assert "FRANCE" in game.status.waiting
    assert '"Army Paris -> Burgundy" was dropped' in flat(game.notice("FRANCE", "Orders Dropped").text)
    assert "Burgundy" not in game.step.notices[0].text + game.remarks


def test_an_edit_in_winter_sends_a_new_prompt_to_the_power_that_it_changes():
    game = Game("invasions", "W460A")
    game.govern("EDIT REMOVE A Belgica")
    assert [each.to for each in game.step.notices] == [None, "FRANKS"]
    assert "Build Army Belgica" in game.notice("FRANKS", "Winter").text
    assert game.status.waiting == {"FRANKS"}


def test_a_unit_added_in_a_retreat_phase_closes_that_retreat():
    game = Game(phase="S1901R", units={"AUSTRIA": "A TRI"}, dislodged={"ITALY A TRI": "ALB VEN"})
    game.send("ITALY", "A Tri - Alb")
    game.govern("EDIT ADD Turkey A Alb\nEDIT ADD Turkey A Ven\nEDIT REMOVE Tri")
    assert game.orders("ITALY") == []
    assert ["no retreat" in game.refusals[0], "Name the power" in game.refusals[1]] == [True, True]
    game.govern("EDIT REMOVE Italy Tri")
    assert game.status.waiting == set()
