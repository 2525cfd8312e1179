import json
import re
from pathlib import Path

import pytest

from judge import simulate
from judge.cli import main
from judge.core.errors import JudgeError
from judge.core.play import Level, Step
from judge.games import catalogue
from judge.games.campaign.game import FourteenthCentury

CAMPAIGN = "fourteenth-century"


def report(capsys, *arguments):
    assert main(["simulate", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("variant", catalogue().variants())
def test_every_variant_can_be_simulated(capsys, variant):
    result = report(capsys, variant, "--games", "1", "--limit", "1")
    assert (result["games"], result["unfinished"], result["mean_periods"]) == (1, 1, 1)
    assert sum(result["mean_holdings"].values()) > 0


@pytest.mark.slow
def test_outcomes_are_counted_once_a_game(capsys):
    result = report(capsys, "--game", CAMPAIGN, "--games", "10")
    wars = [result["outcomes"].get(f"{realm} wins the Hundred Years' War", 0) for realm in ("England", "France")]
    assert sum(wars) == result["no_winner"] == 10
    assert result["mean_periods"] == 10


@pytest.mark.slow
def test_the_seed_decides_the_games_and_the_number_of_processes_does_not():
    setup = simulate.Setup(CAMPAIGN)
    endings = list(simulate.play_games(setup, range(5, 8)))
    assert list(simulate.play_games(setup, range(6, 8), jobs=2)) == endings[1:]
    assert endings[0].holdings != endings[1].holdings


@pytest.mark.parametrize("setting", ["battles dice", "SET BATTLES DICE"])
def test_a_setting_goes_to_the_rules(setting):
    rules, start = simulate.prepare(simulate.Setup(CAMPAIGN, (setting,)))
    *_, end = simulate.phases(rules, start, seed=1)
    assert {fought.decision.authority for fought in end.fought} == {"dice"}


def test_the_report_ranks_wins_by_side():
    def ending(seed, winners):
        return simulate.Ending(seed, winners and frozenset(winners), 4, ("It rains",) * seed, {"WALES": seed})

    endings = [ending(0, {"WALES"}), ending(1, {"ITALY", "FRANCE"}), ending(2, {"FRANCE", "ITALY"}), ending(3, None)]
    text = " ".join(simulate.as_text(simulate.tally(simulate.Setup(CAMPAIGN), endings)).split())
    assert "4 games, seeds 0 to 3" in text
    assert "France and Italy 2 50.0% Wales 1 25.0% Stopped at the limit 1 25.0%" in text
    assert "It rains 3 75.0%" in text
    assert "Wales 1.50" in text


def test_the_script_in_the_manual(capsys):
    manual = (Path(__file__).parents[1] / "docs" / "simulate.md").read_text()
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    assert capsys.readouterr().out.splitlines()[-2:] == ["1390s, battle 30", "End of the century"]


def test_progress_goes_to_standard_error(capsys):
    main(["simulate", CAMPAIGN, "--games", "2"])
    printed = capsys.readouterr()
    assert "2/2" in printed.err
    assert printed.out.startswith("The Calamitous Fourteenth Century: 2 games")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name one variant to play: standard"),
        ([CAMPAIGN, "--game", "standard"], "Name one variant"),
        (["chess"], "There is no variant 'chess'"),
        ([CAMPAIGN, "--set", "fog"], "does not take the setting 'fog'"),
        ([CAMPAIGN, "--set", "battles often"], "SET BATTLES DICE"),
        ([CAMPAIGN, "--boards", "no/such/folder"], "There is no folder"),
    ],
)
def test_a_mistake_is_refused_before_any_game(capsys, arguments, message):
    assert main(["simulate", *arguments]) == 1
    printed = capsys.readouterr()
    assert message in printed.err
    assert "0/100" not in printed.err


@pytest.mark.parametrize(
    ("method", "broken", "message"),
    [
        ("play", lambda *_: ["RESULT Atlantis wins"], "'RESULT Atlantis wins' from .* was refused"),
        ("play", lambda *_: ["Charge!"], "'Charge!' from .* not read as an order"),
        ("play", lambda *_: [], "The phase is stuck: it still waits for"),
        ("advance", lambda *_: None, "The phase is stuck: it needs a game master"),
        ("advance", lambda *_: {}["map"], "KeyError.'map'"),
    ],
)
def test_a_fault_names_the_seed_and_the_phase(method, broken, message):
    rules = FourteenthCentury()
    setattr(rules, method, broken)
    with pytest.raises((JudgeError, RuntimeError), match=f"Seed 7, 1300s, battle 1: {message}"):
        simulate.play_game(rules, simulate.configure(rules, []), seed=7)


def test_a_period_that_never_ends_is_a_fault():
    rules = FourteenthCentury()
    rules.advance = lambda state, *_: Step(state)
    with pytest.raises(JudgeError, match="1300s never ends"):
        simulate.play_game(rules, simulate.configure(rules, ["battles dice"]), seed=7)


def test_a_challenger_takes_each_seat_in_turn():
    rules, start = simulate.prepare(simulate.Setup("standard"))
    endings = [simulate.play_game(rules, start, seed, 1, challenger=Level.SIMPLE) for seed in range(1, 8)]
    for ending, (power,) in zip(endings, rules.seats(start), strict=True):
        assert ending.share == ending.holdings[power] ** 2 / sum(count**2 for count in ending.holdings.values())


def test_the_challengers_share_is_reported_only_if_there_is_one(capsys):
    arguments = ("standard", "--games", "2", "--limit", "1")
    assert "challenger" not in report(capsys, *arguments)
    assert 0 < report(capsys, *arguments, "--challenger", "Simple")["challenger"]["share"] < 0.5


def test_every_simulated_seat_gets_the_computers_bonus():
    _, state = simulate.prepare(simulate.Setup("invasion-usa", settings=("ai bonus attack 2",)))
    assert state.options.computers >= {"USA", "WEST"}
