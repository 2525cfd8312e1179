"""The judge's own boards. The tests check them."""

import json
from functools import cache

from judge.core.play import Json
from judge.resources import BOARDS

ORIGINALS = ("standard", "invasions")  # these state every key; the others are their differences from one of them
# The first is the default of CREATE.
BUILT_IN = (*ORIGINALS, "invasions-even", "fleet-rome", "build-anywhere", "france-austria", "chaos")


@cache
def built_in_file(name: str) -> Json:
    """With every key stated."""
    file = json.loads((BOARDS / f"{name}.json").read_bytes())
    if name in ORIGINALS:
        return file
    from judge.games.diplomacy.boards.defaults import complete  # which asks for the originals
    from judge.games.diplomacy.boards.differences import apply_differences

    changed, _ = apply_differences(built_in_file(file["based_on"]), file)
    return complete(name, changed, take_after=False)[0]


def advice(definition: Json) -> dict[str, str]:
    """For the master of a new game. An operator's own Invasions board, which may be the real one, gets none."""
    if definition["board"] != built_in_file("invasions"):
        return {}
    reason = "recommended: the same rules on a fairer board. On this one, some powers seldom last"
    return {f"SET VARIANT invasions-even{definition['players'] or ''}": reason}
