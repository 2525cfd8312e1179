from random import Random

import pytest

from judge.core.errors import JudgeError
from judge.core.play import Docket, Outcome
from judge.games.diplomacy import FAMILY
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.text.examples import example_names
from judge.games.diplomacy.text.usage import ORDERS
from tests.games.diplomacy.text.helpers import EMPIRE, Game, flat, lines_of, rules_of

FRANCE = frozenset({"FRANCE"})


def places_to_try(variant):
    """Positions of which an example must suit at least one."""
    board = open_variant(variant)
    names = example_names(board)
    power = names["power"].upper()
    army, port = names["army"], names["port"]
    year, spring = names["year"], board.calendar.start.year
    yield Game(variant, units={power: f"A {army}, A {names['helper']}"}), power
    yield Game(variant, units={power: f"F {names['offshore']}"}), power
    for kind in "AF":
        yield Game(variant, units={power: f"{kind} {port}, F {names['sea']}"}), power
    yield Game(variant, f"S{spring}R", {}, dislodged={f"{power} A {army}": names["refuge"]}), power
    yield Game(variant, f"W{year}A", {power: f"A {names['field']}"}, {}), power
    if variant == "standard":
        yield Game(variant, f"W{year}A", {}), power
        return
    first, second = sorted(board.nations[power].centers)
    centers = {power: f"{EMPIRE} {first} {second} {port}"}
    realm = {"hsc": f"{second} LUT NAR", "bsc": first, "flag": 4, "empire": True}
    capital = {"isc": second, "icc": second}
    for more in ({}, {"hsc": "AMC", "flag": None}, {"isc": second}, capital, {**capital, "target": "ROM"}):
        yield Game(variant, f"W{year}A", {}, centers, **{power: realm | more}), power


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "example"),
    [
        (variant, example)
        for variant in ("standard", "invasions")
        for usage in rules_of(variant).usage
        for example in usage.examples
        if not usage.master and usage.name != "TRY"
    ],
)
def test_every_example_of_an_order_is_accepted_on_the_games_own_board(variant, example):
    steps = (game.send(power, example) for game, power in places_to_try(variant))
    assert any({each.outcome for each in step.verdicts} == {Outcome.ACCEPTED} for step in steps)


def test_the_built_in_boards_leave_no_example_out():
    for variant in ("standard", "invasions"):
        given = rules_of(variant).usage[: len(ORDERS)]
        assert [len(each.examples) for each in given] == [len(each.examples) for each in ORDERS]


@pytest.mark.parametrize("variant", ["standard", "invasions"])
def test_every_example_for_the_master_is_accepted(variant):
    rules = rules_of(variant)
    for example in (each for usage in rules.usage if usage.master for each in usage.examples):
        assert [each.outcome for each in rules.govern(rules.new(), lines_of(example)).verdicts] == [Outcome.ACCEPTED]


@pytest.mark.parametrize("variant", ["standard", "invasions"])
def test_the_example_of_try_ends_in_a_standoff_on_the_games_own_board(variant):
    rules = rules_of(variant)
    (usage,) = [each for each in rules.usage if each.name == "TRY"]
    step = rules.preview(Game(variant).state, frozenset(), lines_of(usage.examples[0])[1:-1])
    assert step.notices[0].text.count("(*bounce*)") == 2


def test_try_plays_any_powers_orders_and_changes_nothing():
    game = Game()
    game.send("GERMANY", "A Ber - Sil")
    step = game.rules.preview(game.state, FRANCE, lines_of("A Par - Bur\nGermany: A Mun - Bur\nCLEAR\nPHASE F1901M"))
    (notice,) = step.notices
    assert (step.state, notice.to) == (game.state, "FRANCE")
    assert "Germany: Army Munich -> Burgundy. (*bounce*)" in notice.text
    assert "Silesia" not in notice.text
    assert [each.outcome.name for each in step.verdicts] == ["ACCEPTED", "ACCEPTED", "REFUSED", "REFUSED"]
    assert game.send("FRANCE", notice.text).state.orders.keys() == {"GERMANY"}


def test_try_in_winter_tells_only_of_the_powers_named():
    game = Game("invasions", "W460A", units={})
    text = flat(game.rules.preview(game.state, frozenset({"HUNS"}), lines_of("Build A Belgica")).notices[0].text)
    assert "Franks: Builds an army in Belgica." in text
    assert "Huns" not in text


def test_a_seats_scene_has_its_own_orders_and_a_result_everyones():
    game = Game()
    game.send("FRANCE", "A Par - Bur")
    game.send("GERMANY", "A Mun - Bur")
    scene = game.rules.scene(game.state, FRANCE)
    assert ([each["order"] for each in scene["orders"]], scene["focus"]) == (["A PAR - BUR"], ["BRE", "MAR", "PAR"])
    assert game.rules.scene(game.state, frozenset())["orders"] == []
    game.advance()
    scene = game.step.notices[0].scene
    assert [each["order"] for each in scene["orders"] if each["failed"]] == ["A PAR - BUR", "A MUN - BUR"]
    assert game.rules.draw(scene).startswith("<svg")


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "invasions9"])
def test_correspondents_play_a_game_from_its_mails_alone(variant):
    rules = rules_of(variant)
    players = {seat: rules.correspondent(seat, Random(4)) for seat in rules.seats(rules.new())}
    step = rules.begin(rules.new(), None, Docket("alpha", 0))
    for number in range(1, 14):
        state = step.state
        for seat, player in players.items():
            for notice in (each for each in step.notices if each.to is None or each.to in seat):
                answer = rules.submit(state, seat, lines_of("\n".join(player(notice.subject, notice.text))))
                assert {each.outcome for each in answer.verdicts} <= {Outcome.ACCEPTED}
                state = answer.state
        assert rules.status(state).waiting == set()
        step = rules.advance(state, None, Docket("alpha", number))
    assert len(step.state.position.owners) > len(rules.new().position.owners)


def test_the_tables_name_homes_and_borders():
    game = Game("invasions")
    (table,) = game.rules.tables(game.state)
    assert ("Huns", "3", "Flumen Volga, Tmutarakan", "Turk Empire", "", "Turk Empire", "Turk Empire", "") in table.rows
    assert game.rules.holdings(game.state)["FRANKS"] == ["Belgica", "Franconia"]
    assert ("PAR", "army", "BRE BUR GAS PIC") in rules_of("standard").gazetteer()[2].rows


STORED = {
    "format": 1,
    "position": {
        "format": 1,
        "phase": "F1901M",
        "units": {"FRANCE": ["A PAR"]},
        "dislodged": {},
        "centers": {"FRANCE": ["PAR"]},
        "winner": None,
        "retreats": {},
    },
    "players": 7,
    "victory": 18,
    "begun": True,
    "orders": {"FRANCE": ["A PAR - BUR"]},
    "kept": [{"phase": "S1902M", "roles": ["FRANCE"], "lines": ["A Bur - Mun"], "subject": ""}],
    "passed": [],
    "acting": ["FRANCE"],
    "waiting": [],
}


def test_the_first_stored_format_is_read_and_played_on():
    rules = FAMILY.restore(rules_of("standard").definition)
    state = rules.load(STORED)
    assert rules.dump(state) == STORED
    assert rules.show(rules.advance(state, None, Docket("alpha", 2)).state)["orders"] == {"FRANCE": ["A BUR - MUN"]}
    with pytest.raises(JudgeError, match="newer judge"):
        rules.load({**STORED, "format": 2})


def test_an_explained_case_gives_the_orders_as_read_and_the_refusals():
    turn = {"phase": "S1901M", "orders": {"FRANCE": ["paris to burgandy", "A Mar - Mos"], "ITALY": ["hello"]}}
    (position,) = FAMILY.adjudicate({"board": "standard", "explain": True, "turns": [turn]})
    assert position["orders"] == {"FRANCE": ["A PAR - BUR"], "ITALY": []}
    assert 'Refused (France, "A Mar - Mos"): The army in Marseilles cannot reach Moscow' in position["report"]
    assert "France: Army Paris -> Burgundy." in position["report"]
