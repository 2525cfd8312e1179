"""Seeded games between scripted players, of any variant, through the `Rules` protocol alone."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from judge.core import words
from judge.core.dice import SeededDice
from judge.core.errors import JudgeError
from judge.core.play import Docket, Json, Level, Line, Outcome, Role, Roles, S, Table, numbered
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
    level: Level = Level.SIMPLE
    challenger: Level | None = None  # the level of one seat in each game, the seats in turn


class Ending(NamedTuple):
    seed: int
    winners: Roles | None  # None if the game was stopped at the limit
    periods: int
    outcomes: tuple[str, ...]
    holdings: dict[Role, int]
    share: float | None = None  # the challenger's


def configure(rules: Rules[S], settings: Sequence[str]) -> S:
    """A new game with the master's settings made, and a computer in every seat."""
    state = rules.new()
    for setting in settings:
        text = setting if setting.lower().split()[:1] == ["set"] else f"SET {setting}"
        step = rules.govern(state, [Line(1, text)])
        if not step.verdicts or any(verdict.outcome is not Outcome.ACCEPTED for verdict in step.verdicts):
            reason = " ".join(verdict.remark for verdict in step.verdicts).strip()
            raise JudgeError(f"{rules.title} does not take the setting '{setting}'. {reason}".strip())
        state = step.state
    seats = rules.seats(state)
    return rules.seat_computers(rules.reseat(state, seats), frozenset[Role]().union(*seats))


def phases(rules: Rules[S], state: S, seed: int, levels: Mapping[Roles, Level] | None = None) -> Iterator[S]:
    """Begin a game and play it, giving the state at the start of each phase and at the end.

    A seat that `levels` leaves out is played by the simple player.
    """
    random = Random(f"players {seed}")
    seats = {seat: (levels or {}).get(seat, Level.SIMPLE) for seat in rules.seats(state)}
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


def _send_orders(rules: Rules[S], state: S, seats: Mapping[Roles, Level], random: Random) -> S:
    """Every seat that can act sends a mail, and any that is still awaited sends more."""
    status = rules.status(state)
    writers = [seat for seat in seats if seat & (status.acting | status.waiting)]
    for _ in range(_MAILS_A_SEAT):
        for seat in writers:
            if lines := numbered(rules.play(state, seat, random, seats[seat])):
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


def play_game(
    rules: Rules[S],
    start: S,
    seed: int,
    limit: int = DEFAULT_LIMIT,
    level: Level = Level.SIMPLE,
    challenger: Level | None = None,
) -> Ending:
    """One game from `start`, to its end or through `limit` periods. Whatever goes wrong names the seed."""
    seats = rules.seats(start)
    challenging = seats[(seed - 1) % len(seats)]
    levels = dict.fromkeys(seats, level) | {challenging: challenger or level}
    phase = "the start"
    periods: Counter[str] = Counter()
    try:
        for state in phases(rules, start, seed, levels):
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
    share = rules.share(state, challenging) if challenger else None
    return Ending(seed, status.winners, len(periods), tuple(rules.outcomes(state)), holdings, share)


@cache
def prepare(setup: Setup) -> tuple[Rules[Any], Any]:
    """The rules and the starting state, made once in each process."""
    _, rules = catalogue(setup.boards).open(setup.variant)
    return rules, configure(rules, setup.settings)


def _play_seed(setup: Setup, seed: int) -> Ending:
    return play_game(*prepare(setup), seed, setup.limit, setup.level, setup.challenger)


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


class Share(NamedTuple):
    mean: float
    error: float | None  # the standard error of the mean, which takes two games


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
    challenger: Share | None = None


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
        challenger=_mean_share([ending.share for ending in endings if ending.share is not None]),
    )


def _mean_share(shares: Sequence[float]) -> Share | None:
    if not shares:
        return None
    return Share(fmean(shares), stdev(shares) / len(shares) ** 0.5 if len(shares) > 1 else None)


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
        words.wrap(_players(result)),
        shares("Wins by side", ends) if result.no_winner < games else "",
        shares("Outcome", result.outcomes),
        words.tabulate(Table("", ("Power", f"Mean {result.holding} at the end"), means)),
    )


def _players(result: Tally) -> str:
    if result.challenger is None:
        return f"The players were {result.setup.level}."
    mean, error = result.challenger
    return f"One {result.setup.challenger} player against {result.setup.level} ones took a share of {mean:.2f}" + (
        "." if error is None else f", with a standard error of {error:.2f}."
    )


def as_json(result: Tally) -> str:
    document: Json = {
        "variant": result.setup.variant,
        "settings": result.setup.settings,
        "games": len(result.seeds),
        "seed": result.seeds[0],
        "limit": result.setup.limit,
        "level": result.setup.level,
        "wins": result.wins,
        "no_winner": result.no_winner,
        "unfinished": result.unfinished,
        "mean_periods": result.mean_periods,
        "outcomes": result.outcomes,
        "holding": result.holding,
        "mean_holdings": result.mean_holdings,
    }
    if result.challenger:
        mean, error = result.challenger
        document["challenger"] = {"level": result.setup.challenger, "share": mean, "standard_error": error}
    return json.dumps(document, indent=2)
