"""The board's powers, provinces and borders, as tables."""

from judge.core.play import Table
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.text.wording import Wording


def gazetteer(words: Wording) -> list[Table]:
    board = words.variant.board

    def borders(code: str, kind: str) -> str:
        places = board.provinces[code].places(kind)
        return "; ".join(
            f"{place.coast + ': ' if place.coast else ''}{' '.join(board.moves(kind, place))}" for place in places
        )

    provinces = tuple(
        (code, each.name, each.kind + ", centre" * each.center, ", ".join(each.aliases))
        for code, each in board.provinces.items()
    )
    moves = tuple(
        (code, name, borders(code, kind))
        for code in board.provinces
        for kind, name in ((ARMY, "army"), (FLEET, "fleet"))
        if borders(code, kind)
    )
    powers = tuple(
        (each.letter, each.name, ", ".join(alias for alias in each.aliases if alias != each.name))
        for each in words.variant.nations.values()
    )
    return [
        Table("Powers", ("Letter", "Power", "Also"), powers),
        Table("Provinces", ("Code", "Name", "Kind", "Also"), provinces),
        Table("Borders", ("Code", "Unit", "Can move to"), moves),
    ]
