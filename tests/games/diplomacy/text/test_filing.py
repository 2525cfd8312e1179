from tests.games.diplomacy.text.helpers import EMPIRE, Game, flat


def winter(**realm):
    return Game(
        "invasions9",
        "W460A",
        units={"FRANKS": "A LUT, A AMC, A GES, A GEI", "SLAVIANS": "A KIE"},
        centers={"FRANKS": "BEL FRA LUT AMC GES GEI", "SLAVIANS": "POL WSL KIE"},
        FRANKS={"bsc": "BEL FRA", **realm},
        SLAVIANS={"bsc": "POL WSL"},
    )


def test_moves_accumulate_and_the_last_valid_one_for_a_unit_stands():
    game = Game()
    game.send("FRANCE", "A Par - Bur\nA Mar - Spa")
    assert "FRANCE" in game.status.waiting
    game.send("FRANCE", "A Par - Pic\nA Mar - Mos\nF Bre H")
    assert game.orders("FRANCE") == ["A PAR - PIC", "A MAR - SPA", "F BRE H"]
    assert game.status.waiting == game.status.acting - {"FRANCE"}


def test_all_hold_replaces_earlier_mails_but_the_rest_hold_does_not():
    game = Game()
    game.send("FRANCE", "A Par - Bur")
    game.send("FRANCE", "The rest hold")
    assert sorted(game.orders("FRANCE")) == ["A MAR H", "A PAR - BUR", "F BRE H"]
    game.send("FRANCE", "A Mar - Spa\nAll units hold")
    assert sorted(game.orders("FRANCE")) == ["A MAR - SPA", "A PAR H", "F BRE H"]


def test_a_frozen_unit_is_not_waited_for():
    game = Game("invasions", FRANKS={"frozen": "BEL"})
    game.send("FRANKS", "A Fra H")
    assert "FRANKS" not in game.status.waiting
    assert "no order yet" not in game.on_file("FRANKS")


def test_the_first_builds_stand_and_a_later_mail_replaces_them():
    game = Game(phase="W1901A", units={"FRANCE": "A BUR"}, centers={"FRANCE": "PAR BRE MAR", "ITALY": "TUN"})
    assert game.status.waiting == {"FRANCE"}
    game.send("FRANCE", "Build A Par\nBuild F Bre\nBuild A Mar")
    assert (game.orders("FRANCE"), game.refusals, game.status.waiting) == (["A PAR B", "F BRE B"], [], set())
    assert '"Builds an army in Marseilles" is not used' in game.remarks
    game.send("FRANCE", "Build F Mar")
    assert (game.orders("FRANCE"), game.status.waiting) == (["F MAR B"], {"FRANCE"})
    game.send("FRANCE", "Build F Par")
    assert game.orders("FRANCE") == ["F MAR B"]


def test_a_later_mail_replaces_only_the_lists_that_it_holds():
    game = winter(flag=1)
    game.send("FRANKS", "Build A Bel, A Fra\nHSC Fra\nBSC Lut, Amc, Ges")
    game.send("FRANKS", "BSC Gei")
    assert game.orders("FRANKS") == ["A BEL B", "A FRA B", "HSC FRA", "BSC GEI"]


def test_a_power_is_awaited_until_it_has_made_each_real_choice_or_passed():
    game = winter(flag=1)
    for text in ("Waive all", "BSC Lut"):
        game.send("FRANKS", text)
        assert "FRANKS" in game.status.waiting
    game.send("FRANKS", "HSC Bel")
    assert game.status.waiting == {"SLAVIANS"}
    game.send("SLAVIANS", "Pass")
    assert game.status.waiting == set()


def test_a_declaration_that_does_not_count_yet_is_kept_with_a_warning():
    game = Game("invasions", "W460A", {}, {"FRANKS": EMPIRE}, FRANKS={"hsc": "BEL FRA", "empire": True})
    game.send("FRANKS", "ICC Belgica")
    assert game.orders("FRANKS") == []
    assert '"ICC Belgica" does not count' in flat(game.on_file("FRANKS"))
    game.send("FRANKS", "ISC Belgica")
    assert game.orders("FRANKS") == ["ISC BEL", "ICC BEL"]


def test_one_mail_orders_both_of_a_seats_powers():
    game = Game("invasions9")
    game.send("FRANKS SLAVIANS", "Franks:\nA Bel - Lut\nA Pol - Pom")
    assert (game.orders("FRANKS"), game.orders("SLAVIANS")) == (["A BEL - LUT"], ["A POL - POM"])
    game = winter()
    game.send("FRANKS SLAVIANS", "Build A Pol, A Bel\nBSC Kiev, Lutetia\nSlavs:\nWaive\nWaive Franks")
    assert game.orders("FRANKS") == ["A BEL B", "WAIVE", "BSC LUT"]
    assert game.orders("SLAVIANS") == ["A POL B", "WAIVE", "BSC KIE"]


def test_a_waive_that_could_be_either_powers_gets_a_question():
    game = winter()
    game.send("FRANKS SLAVIANS", "Waive")
    assert "could be for Franks or Slavians" in game.refusals[0]
    assert game.state.orders == {}


def test_a_stale_mail_files_only_what_names_its_phase():
    game = Game()
    game.send("FRANCE", "Hello\nA Par - Bur\nCLEAR\nPHASE S1901M\nA Mar - Spa", stale=True)
    assert (game.orders("FRANCE"), len(game.refusals)) == (["A MAR - SPA"], 2)
    assert "earlier phase" in game.refusals[0]
