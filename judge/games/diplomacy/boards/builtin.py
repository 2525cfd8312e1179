"""The judge's own board files. They state every key, and the tests check them."""

import json
from functools import cache

from judge.core.play import Json
from judge.resources import BOARDS

BUILT_IN = ("standard", "invasions")  # the first is the default of CREATE


@cache
def built_in_file(name: str) -> Json:
    return json.loads((BOARDS / f"{name}.json").read_bytes())
