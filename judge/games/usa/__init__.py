"""Invasion USA. Comments and error messages cite the rules by their numbers in docs/invasion-usa-rules.md."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from judge.core.play import Json
from judge.core.rules import Family, Rules
from judge.resources import CONF

VARIANT = "invasion-usa"


class UsaFamily(Family):
    def variants(self, folder: Path | None) -> Sequence[str]:
        return (VARIANT,)

    def open(self, variant: str, folder: Path | None) -> Rules[Any]:
        return self.restore(json.loads((CONF / "usa" / "board.json").read_bytes()))

    def restore(self, definition: Json) -> Rules[Any]:
        from judge.games.usa.game import InvasionUsa  # here, so that listing the variants stays quick

        return InvasionUsa(definition)


FAMILY = UsaFamily()
