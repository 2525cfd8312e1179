"""Draw a board's shapes from its plan, and check that the drawing has the board's borders."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.games.diplomacy.boards.writing import write
from tools.mapmaker.borders import Drawing, Pair, army_borders, examine, fleet_borders, misreadings, ordered
from tools.mapmaker.carving import carve
from tools.mapmaker.geography import geography_of, read_earth
from tools.mapmaker.output import entry_a_line, shapes_of
from tools.mapmaker.plan import Plan, read_plan


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mapmaker", description=__doc__)
    parser.add_argument("plan", type=Path, help="the plan, in TOML")
    parser.add_argument("--land", type=Path, required=True, help="land-50m.json, from the npm package world-atlas 2")
    parser.add_argument("--board", type=Path, required=True, help="the board file")
    parser.add_argument("--shapes", type=Path, help="the shapes file to write; without it, they go in the board file")
    parser.add_argument("--set-borders", action="store_true", help="give the board the borders of the drawing")
    options = parser.parse_args(arguments)
    try:
        plan, earth = read_plan(options.plan), read_earth(options.land)
        board = json.loads(options.board.read_bytes())
        codes = {province["code"] for province in board["provinces"]}
        listed = {unit: {ordered(*border) for border in board[unit]} for unit in ("army", "fleet")}
    except KeyError as missing:
        sys.exit(f"The plan, the land file or the board lacks {missing}.")
    except (OSError, TypeError, ValueError) as error:
        sys.exit(f"Cannot read the plan, the land file or the board: {error}")
    if unmatched := (codes - set(plan.sites)) | (plan.passable(plan.sites) - codes):
        sys.exit(f"Only one of the plan and the board has {', '.join(sorted(unmatched))}.")

    geography = geography_of(plan, earth)
    areas = carve(plan, geography)
    if homeless := [code for code in plan.sites if code not in areas or areas[code].is_empty]:
        sys.exit(
            f"No room for {', '.join(homeless)}: each seed must be on its own element, and within its own borders."
        )
    drawing = examine(plan, areas, geography.straits)
    for warning in misreadings(plan, drawing):
        print(f"Warning: {warning}.", file=sys.stderr)

    drawn = {"army": army_borders(plan, drawing), "fleet": fleet_borders(plan, drawing)}
    if options.set_borders:
        board |= {unit: sorted(borders) for unit, borders in drawn.items()}
        set_kinds(board, plan, drawing)
    elif found := list(differences(listed, drawn)):
        sys.exit("\n".join([*found, "Nothing was written. Correct the plan, or pass --set-borders."]))
    shapes = shapes_of(plan, drawing, geography.islands, board)
    if options.shapes:
        options.shapes.write_text(entry_a_line(shapes), encoding="utf-8")
    else:
        board["shapes"] = shapes
    if options.set_borders or not options.shapes:
        options.board.write_text(write(board), encoding="utf-8")


def differences(listed: dict[str, set[Pair]], drawn: dict[str, set[Pair]]) -> Iterator[str]:
    for unit, borders in drawn.items():
        for border in sorted(borders ^ listed[unit]):
            yield f"Only the {'drawing' if border in borders else 'board'} has the {unit} border {'-'.join(border)}."


def set_kinds(board: dict[str, Any], plan: Plan, drawing: Drawing) -> None:
    kinds = dict.fromkeys(plan.passable(plan.land), "land")
    kinds |= {place.partition("/")[0]: "coast" for place in drawing.shores}
    kinds |= {code: "river" for river in plan.rivers for code in river.joins}
    for province in board["provinces"]:
        province["kind"] = kinds.get(province["code"], province["kind"])


if __name__ == "__main__":
    main()
