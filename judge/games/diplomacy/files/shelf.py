"""The variants on offer: the judge's own boards, and those in the operator's folder."""

import json
from functools import cache

from judge.core.play import Json
from judge.games.diplomacy.variant import Variant, define
from judge.resources import BOARDS

BUILT_IN = ("standard", "invasions")


@cache
def built_in_file(name: str) -> Json:
    return json.loads((BOARDS / f"{name}.json").read_bytes())


@cache
def open_variant(name: str, folder=None) -> Variant:
    if name == "invasions9":
        return define(name, built_in_file("invasions"), 9)
    return define(name, built_in_file(name))


def variant_names(folder):
    return ["standard", "invasions", "invasions9"]


def variant_for_case(board):
    return open_variant(board) if board in variant_names(None) else None
