"""The Calamitous Fourteenth Century, a campaign by JGL for tabletop wargamers.

`theatres` throws for a battle, `history` keeps what its result changes, and `results` and `master` read the mail.
Comments cite the rulings by their numbers in docs/fourteenth-century.md.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from judge.core.play import Json
from judge.core.rules import Family, Rules

VARIANT = "fourteenth-century"


class Campaigns(Family):
    def variants(self, folder: Path | None) -> Sequence[str]:
        return (VARIANT,)

    def open(self, variant: str, folder: Path | None) -> Rules[Any]:
        from judge.games.campaign.game import FourteenthCentury

        return FourteenthCentury()

    def restore(self, definition: Json) -> Rules[Any]:
        return self.open(definition["variant"], None)

    def adjudicate(self, case: dict[str, Json]) -> list[Json] | None:
        if str(case.get("board")).lower() != VARIANT:
            return None
        from judge.games.campaign.cases import positions

        return positions(case)


FAMILY = Campaigns()
