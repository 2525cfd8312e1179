import os
import subprocess
import sys
from random import Random

import pytest

from judge import simulate
from judge.core.play import Level, numbered
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.bot import search, strong
from judge.games.diplomacy.rules import legality, turn, winter
from tests.games.diplomacy.helpers import Game, scripted_game

SEEDS = range(4)


def orders(game, power, seed=0):
    return [
        str(order) for order in strong.play_seat(game.variant, game.position, frozenset({power}), Random(seed))[power]
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["standard", "invasions", "invasions9"])
def test_every_order_counts_at_every_stage_of_a_game(name):
    variant, random = open_variant(name), Random(1)
    turns = scripted_game(name, 3)
    for _, played in turns[:: len(turns) // 24]:
        position = played.before
        acting = turn.acting(variant, position)
        seat = max(
            (seat & acting for seat in variant.seats), key=lambda seat: sum(map(position.size, seat)) + len(seat)
        )
        for power, given in strong.play_seat(variant, position, seat, random).items():
            assert [legality.check(variant, position, power, order) for order in given] == given
            if position.phase.kind == "A":
                assert not winter.plan(variant, position, power, given).skipped
            else:
                assert sorted(order.unit for order in given) == sorted(u.piece for u in position.units_to_order(power))


@pytest.mark.parametrize("seed", SEEDS)
def test_it_supports_an_attack_on_a_defended_centre(seed):
    units = {"ENGLAND": "F MAO, A SPA", "RUSSIA": "A POR"}
    centers = {"ENGLAND": "LON EDI LVP BRE MAR SPA", "RUSSIA": "POR"}
    game = Game("standard", "F1901M", units, centers)
    assert game.play(ENGLAND="; ".join(orders(game, "ENGLAND", seed))).position.units["POR"].power == "ENGLAND"


@pytest.mark.parametrize("seed", SEEDS)
def test_an_army_leaves_its_island_by_convoy(seed):
    game = Game("standard", "S1901M", {"ENGLAND": "A WAL, F ENG"}, {"ENGLAND": "LON EDI LVP"})
    game.play(ENGLAND="; ".join(orders(game, "ENGLAND", seed)))
    assert {"BEL", "BRE", "PIC"} & {unit.place for unit in game.position.units.values() if unit.kind == "A"}


def test_it_retreats_into_a_centre():
    game = Game("standard", "F1901M", {"FRANCE": "A BUR", "GERMANY": "A MUN, A RUH"})
    assert orders(game.play(GERMANY="A MUN - BUR; A RUH S A MUN - BUR"), "FRANCE") == ["A BUR R BEL"]


def test_it_removes_the_unit_that_does_least():
    units = {"FRANCE": "A PAR, A NAF", "GERMANY": "A BUR"}
    assert orders(Game("standard", "W1901A", units, {"FRANCE": "PAR", "GERMANY": "MUN"}), "FRANCE") == ["A NAF D"]


def test_an_imperial_order_comes_before_other_centres():
    realms = {"FRANKS": {"empire": True, "target": "TAR"}}
    game = Game("invasions", "F460M", {"FRANKS": "A CEL"}, {"FRANKS": "BEL"}, realms)
    assert orders(game, "FRANKS") == ["A CEL - TAR"]


def test_regret_matching_mixes_a_guess_and_drops_what_is_always_worse():
    heads, tails, worse = search.mix([[2, 0], [0, 1], [-1, -1]], caution=1)
    assert (heads, tails, worse) == pytest.approx((1 / 3, 2 / 3, 0), abs=0.05)


def test_it_does_not_look_at_the_orders_on_file():
    rules, start = simulate.prepare(simulate.Setup("standard"))
    state = next(simulate.phases(rules, start, 1))
    ordered = rules.submit(state, frozenset({"GERMANY"}), numbered(["A MUN - BUR"])).state
    mails = [rules.play(each, frozenset({"FRANCE"}), Random(1), Level.STRONG) for each in (state, ordered)]
    assert mails[0] == mails[1]


@pytest.mark.slow
def test_a_seed_gives_the_same_game_in_any_process():
    command = [sys.executable, "-m", "judge", "simulate", "invasions9", "--games=1", "--limit=3", "--challenger=strong"]
    first, second = (
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, check=True).stdout
        for seed in "12"
    )
    assert first == second


@pytest.mark.slow
def test_it_outgrows_simple_players():
    setup = simulate.Setup("standard", limit=4, challenger=Level.STRONG)
    assert simulate.tally(setup, simulate.play_games(setup, range(1, 8))).challenger.mean > 1.5 / 7
