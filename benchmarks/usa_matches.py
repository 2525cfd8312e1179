"""How often each kind of invader beats each kind of USA.

python -m benchmarks.usa_matches [--games N] [--seed N] [--set OPTION] [strong:laser ...]
"""

from argparse import ArgumentParser
from statistics import fmean

from judge.core.play import Level
from judge.games.usa.rules.position import Side
from tests.games.usa.matches import LASER, last_position

PLAYERS = {LASER: LASER} | {level.value: level for level in Level}
MATCHES = [f"{invaders}:{usa}" for invaders in Level for usa in PLAYERS]


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", default=MATCHES, metavar="INVADERS:USA")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--set", action="append", default=[], dest="options")
    given = parser.parse_args()
    print("| Invaders | USA | Games | The invaders win | Standard error | Mean rounds |")
    print("|---" * 6 + "|")
    for invaders, usa in (match.split(":") for match in given.matches):
        seeds = range(given.seed, given.seed + given.games)
        ends = [last_position(Level(invaders), PLAYERS[usa], seed, *given.options) for seed in seeds]
        won = fmean(end.victor is Side.INVADERS for end in ends)
        error, rounds = (won * (1 - won) / len(ends)) ** 0.5, fmean(end.round for end in ends)
        print(f"| {invaders} | {usa} | {len(ends)} | {won:.0%} | {error:.1%} | {rounds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
