"""Seeded games between scripted players, of any variant, through the `Rules` protocol alone."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from judge.core import words
from judge.core.dice import SeededDice
from judge.core.errors import JudgeError
from judge.core.play import Docket, Json, Line, Outcome, Role, Roles, S, Table, numbered
from judge.core.rules import Rules
from judge.games import catalogue

DEFAULT_LIMIT = 100

# Far beyond any real game: these only turn a loop into an error.
_MAILS_A_SEAT = 20
_PHASES_A_PERIOD = 1000


class Setup(NamedTuple):
    """What to play. It holds only names, so that it can be sent to another process."""

    variant: str
    settings: tuple[str, ...] = ()  # as the master would type them after SET
    limit: int = DEFAULT_LIMIT  # in periods, such as game years
    boards: Path | None = None


class Ending(NamedTuple):
    seed: int
    winners: Roles | None  # None if the game was stopped at the limit
    periods: int
    outcomes: tuple[str, ...]
    holdings: dict[Role, int]


def configure(rules: Rules[S], settings: Sequence[str]) -> S:
    """A new game with the master's settings made, and every seat taken."""
    state = rules.new()
    for setting in settings:
        text = setting if setting.lower().split()[:1] == ["set"] else f"SET {setting}"
        step = rules.govern(state, [Line(1, text)])
        if not step.verdicts or any(verdict.outcome is not Outcome.ACCEPTED for verdict in step.verdicts):
            reason = " ".join(verdict.remark for verdict in step.verdicts).strip()
            raise JudgeError(f"{rules.title} does not take the setting '{setting}'. {reason}".strip())
        state = step.state
    return rules.reseat(state, rules.seats(state))


def phases(rules: Rules[S], state: S, seed: int) -> Iterator[S]:
    """Begin a game and play it, giving the state at the start of each phase and at the end."""
    random = Random(f"players {seed}")
    seats = rules.seats(state)
    state = rules.begin(state, SeededDice(str(seed), "start"), Docket("simulation", 0)).state
    for number in count(1):
        yield state
        status = rules.status(state)
        if status.winners is not None:
            return
        state = _send_orders(rules, state, seats, random)
        step = rules.advance(state, SeededDice(str(seed), status.phase), Docket("simulation", number))
        if step is None:
            raise JudgeError("The phase is stuck: it needs a game master's ruling.")
        state = step.state


def _send_orders(rules: Rules[S], state: S, seats: Sequence[Roles], random: Random) -> S:
    """Every seat that can act sends a mail, and any that is still awaited sends more."""
    status = rules.status(state)
    writers = [seat for seat in seats if seat & (status.acting | status.waiting)]
    for _ in range(_MAILS_A_SEAT):
        for seat in writers:
            if lines := numbered(rules.play(state, seat, random)):
                step = rules.submit(state, seat, lines)
                for line, outcome, remark in step.verdicts:
                    if outcome is not Outcome.ACCEPTED:
                        reason = remark or "It was not read as an order."
                        raise JudgeError(f"'{line.text}' from {words.join(sorted(seat))} was refused. {reason}")
                state = step.state
        waiting = rules.status(state).waiting
        if not (writers := [seat for seat in seats if seat & waiting]):
            return state
    raise JudgeError(f"The phase is stuck: it still waits for {words.join(sorted(waiting))}.")


def play_game(rules: Rules[S], start: S, seed: int, limit: int = DEFAULT_LIMIT) -> Ending:
    """One game from `start`, to its end or through `limit` periods. Whatever goes wrong names the seed."""
    phase = "the start"
    periods: Counter[str] = Counter()
    try:
        for state in phases(rules, start, seed):
            status = rules.status(state)
            phase = status.phase
            if status.winners is not None or (status.period not in periods and len(periods) == limit):
                break
            periods[status.period] += 1
            if periods[status.period] > _PHASES_A_PERIOD:
                raise JudgeError(f"The game is stuck: {status.period} never ends.")
    except JudgeError as error:
        raise JudgeError(f"Seed {seed}, {phase}: {error}") from error
    except Exception as error:
        raise RuntimeError(f"Seed {seed}, {phase}: {error!r}") from error
    holdings = {role: len(held) for role, held in rules.holdings(state).items()}
    return Ending(seed, status.winners, len(periods), tuple(rules.outcomes(state)), holdings)


@cache
def prepare(setup: Setup) -> tuple[Rules[Any], Any]:
    """The rules and the starting state, made once in each process."""
    _, rules = catalogue(setup.boards).open(setup.variant)
    return rules, configure(rules, setup.settings)


def _play_seed(setup: Setup, seed: int) -> Ending:
    return play_game(*prepare(setup), seed, setup.limit)


def play_games(setup: Setup, seeds: range, jobs: int = 1) -> Iterator[Ending]:
    """One game for each seed, in their order. The number of processes makes no difference to the games."""
    play = partial(_play_seed, setup)
    if jobs == 1:
        yield from map(play, seeds)
        return
    pool = ProcessPoolExecutor(min(jobs, len(seeds)), get_context("spawn"))  # a progress bar's thread rules out fork
    try:
        yield from pool.map(play, seeds, chunksize=max(1, len(seeds) // 500))
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass(frozen=True, slots=True)
class Tally:
    """What came of many games. Sides and powers are under the names that people know."""

    setup: Setup
    title: str
    holding: str
    seeds: list[int]
    wins: dict[str, int]
    no_winner: int
    unfinished: int
    mean_periods: float
    outcomes: dict[str, int]
    mean_holdings: dict[str, float]


def tally(setup: Setup, played: Iterable[Ending]) -> Tally:
    rules, _ = prepare(setup)
    endings = list(played)
    names = {power.role: power.name for power in rules.powers}
    wins = Counter(words.join(names[role] for role in sorted(each.winners)) for each in endings if each.winners)
    held: Counter[str] = Counter()
    for ending in endings:
        held.update({names[role]: number for role, number in ending.holdings.items()})
    return Tally(
        setup=setup,
        title=rules.title,
        holding=rules.traits.holding,
        seeds=[ending.seed for ending in endings],
        wins=_ranked(wins),
        no_winner=sum(ending.winners == frozenset() for ending in endings),
        unfinished=sum(ending.winners is None for ending in endings),
        mean_periods=sum(ending.periods for ending in endings) / len(endings),
        outcomes=_ranked(Counter(outcome for ending in endings for outcome in set(ending.outcomes))),
        mean_holdings={name: total / len(endings) for name, total in _ranked(held).items()},
    )


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def as_text(result: Tally) -> str:
    games = len(result.seeds)

    def shares(heading: str, counts: dict[str, int]) -> str:
        rows = tuple((name, f"{number:5}", f"{number / games:6.1%}") for name, number in counts.items() if number)
        return words.tabulate(Table("", (heading, "Games", " Share"), rows)) if rows else ""

    ends = {**result.wins, "No winner": result.no_winner, "Stopped at the limit": result.unfinished}
    means = tuple((name, f"{mean:6.2f}") for name, mean in result.mean_holdings.items())
    seeds = f"seeds {result.seeds[0]} to {result.seeds[-1]}" if games > 1 else f"seed {result.seeds[0]}"
    settings = f", with {words.join(result.setup.settings)}" if result.setup.settings else ""
    return words.paragraphs(
        words.wrap(
            f"{result.title}{settings}: {words.count(games, 'game')}, {seeds}. "
            f"Mean length {result.mean_periods:.1f} periods, of at most {result.setup.limit}."
        ),
        shares("Wins by side", ends) if result.no_winner < games else "",
        shares("Outcome", result.outcomes),
        words.tabulate(Table("", ("Power", f"Mean {result.holding} at the end"), means)),
    )


def as_json(result: Tally) -> str:
    document: Json = {
        "variant": result.setup.variant,
        "settings": result.setup.settings,
        "games": len(result.seeds),
        "seed": result.seeds[0],
        "limit": result.setup.limit,
        "wins": result.wins,
        "no_winner": result.no_winner,
        "unfinished": result.unfinished,
        "mean_periods": result.mean_periods,
        "outcomes": result.outcomes,
        "holding": result.holding,
        "mean_holdings": result.mean_holdings,
    }
    return json.dumps(document, indent=2)
