"""Diplomacy and its variants, Invasions among them. The rules are loaded only when they are needed."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from judge.core.play import Json
from judge.core.rules import Family, Rules


class Diplomacy(Family):
    def variants(self, folder: Path | None) -> Sequence[str]:
        from judge.games.diplomacy.boards.finding import variant_names

        return variant_names(folder)

    def open(self, variant: str, folder: Path | None) -> Rules[Any]:
        from judge.games.diplomacy.boards.finding import open_variant
        from judge.games.diplomacy.game import DiplomacyRules

        return DiplomacyRules(open_variant(variant, folder))

    def restore(self, definition: Json) -> Rules[Any]:
        from judge.games.diplomacy.definition import from_definition
        from judge.games.diplomacy.game import DiplomacyRules

        return DiplomacyRules(from_definition(definition))

    def adjudicate(self, case: dict[str, Json]) -> list[Json] | None:
        from judge.games.diplomacy.batch.cases import adjudicate
        from judge.games.diplomacy.boards.finding import variant_for_case

        variant = variant_for_case(case.get("board", "standard"))
        return None if variant is None else adjudicate(variant, case)


FAMILY = Diplomacy()
