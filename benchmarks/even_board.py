"""How each power fares on the Invasions boards after ten years: the table in docs/invasions.md.

python -m benchmarks.even_board [--simple GAMES] [--strong GAMES] [--jobs N] [BOARD...]
"""

import argparse
from statistics import fmean

from judge.core.play import Level
from judge.simulate import Setup, play_games, prepare

YEARS = 10


def figures(board, level, games, jobs):
    """By power: the share of games that it ended with no centre, and its mean centres."""
    setup = Setup(board, limit=YEARS, level=level)
    endings = list(play_games(setup, range(1, games + 1), jobs))
    sizes = {power.name: [each.holdings.get(power.role, 0) for each in endings] for power in prepare(setup)[0].powers}
    return {name: f"{each.count(0) / games:.0%}, {fmean(each):.1f}" for name, each in sizes.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=["invasions", "invasions-even"], metavar="BOARD")
    parser.add_argument("--simple", type=int, default=400, metavar="GAMES")
    parser.add_argument("--strong", type=int, default=20, metavar="GAMES")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    columns = {
        f"`{board}`, {games} {level}": figures(board, level, games, options.jobs)
        for board in options.boards
        for level, games in ((Level.SIMPLE, options.simple), (Level.STRONG, options.strong))
        if games
    }
    print("| Power |", " | ".join(columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for power in next(iter(columns.values())):
        print(f"| {power} |", " | ".join(column[power] for column in columns.values()), "|")


if __name__ == "__main__":
    main()
