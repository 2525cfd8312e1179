from random import Random

import pytest

from tests.games.diplomacy.text.helpers import Game, flat, lines_of, played


def test_the_reply_lists_every_unit_in_full():
    game = Game()
    game.send("FRANCE", "A Par - Bur\nA Mar S A Mun - Bur")
    assert game.on_file("FRANCE").splitlines() == [
        "Your orders on file for Spring 1901 (S1901M):",
        "",
        "France: Army Marseilles SUPPORT German Army Munich -> Burgundy.",
        "France: Army Paris -> Burgundy.",
        "",
        "This unit has no order yet, and will hold:",
        "|   Fleet Brest",
    ]


def french(text):
    game = Game(units={"FRANCE": "A PAR, A MAR, A PIC, F ENG, F MAO, F POR", "GERMANY": "A MUN"})
    game.send("FRANCE", text)
    assert game.refusals == []
    reply, filed = game.on_file("FRANCE"), game.orders("FRANCE")
    game.send("FRANCE", reply)  # warnings pasted back are not orders
    assert game.orders("FRANCE") == filed
    assert game.refusals == []
    return flat(reply)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("A Mar S A Par - Bur; A Par - Gas", "but that unit is ordered to Gascony"),
        ("A Mar S A Par - Bur; A Par H", "but that unit is not ordered to move"),
        ("A Mar S A Par - Bur", "but that unit has no order yet"),
        ("A Pic S A Par; A Par - Gas", "where it stands, but that unit is ordered to Gascony"),
        ("F Por S F MAO - Spa/nc; F MAO - Spa/sc", "is ordered to Spain (south coast)"),
        ("F Eng C A Pic - Lon; A Pic - Bel", "is to convoy the French army in Picardy"),
        ("A Pic - Lon", "your own fleets are not ordered to carry it"),
        ("A Par - Bur; A Mar - Bur", "are both bound for Burgundy"),
        ("A Par - Pic", "where your army in Picardy is staying"),
        ("A Par - Pic; A Pic - Par", "swap places only by convoy"),
    ],
)
def test_orders_that_do_not_fit_together_bring_a_warning(text, warning):
    assert warning in french(text).partition("Warning: ")[2]


@pytest.mark.parametrize(
    "text",
    [
        "A Mar S A Par - Bur; A Par - Bur",
        "F Por S F MAO - Spa; F MAO - Spa/sc",
        "F Eng C A Pic - Lon; A Pic - Lon; A Par - Pic",
        "A Mar S A Mun - Bur",
    ],
)
def test_orders_that_fit_bring_none(text):
    assert "Warning" not in french(text)


def test_a_move_into_an_ocean_needs_a_support():
    game = Game("invasions9", units={"FRANKS": "F MCE", "SLAVIANS": "F OAS"})
    game.send("FRANKS SLAVIANS", "F MCE - OAA")
    assert "an ocean, which no fleet enters without support" in flat(game.on_file("FRANKS SLAVIANS"))
    game.send("FRANKS SLAVIANS", "F OAS S F MCE - OAA")
    assert "Warning" not in game.on_file("FRANKS SLAVIANS")


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "invasions9"])
def test_nothing_that_a_seat_sees_depends_on_another_seats_orders(variant):
    rules, steps = played(variant, 3, 14)
    for number, step in enumerate(steps):
        seats = rules.seats(step.state)
        seat, crowded = seats[number % len(seats)], step.state
        for other in set(seats) - {seat}:
            crowded = rules.submit(crowded, other, lines_of("\n".join(rules.play(crowded, other, Random(1))))).state

        seen = []
        for state in (step.state, crowded):
            lines = lines_of("\n".join(rules.play(state, seat, Random(2))))
            sent = rules.submit(state, seat, lines)
            told = [show(sent.state, seat) for show in (rules.on_file, rules.prompt, rules.scene)]
            reports = [step.notices[0].report]
            told += [rules.brief(each, seat, reports) for each in (state, sent.state)]
            told += [rules.hints(sent.state, seat, reports), rules.moves(sent.state, seat, "")]
            public = rules.describe(state), rules.scene(state, frozenset())
            seen.append((lines, sent.verdicts, told, public, rules.preview(state, seat, lines).notices))
        assert seen[0] == seen[1]
