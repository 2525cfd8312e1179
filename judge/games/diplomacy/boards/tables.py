"""A board's power letters and abbreviations, as Markdown for a manual."""

from collections.abc import Iterable, Sequence

from judge.games.diplomacy.rules.board import Province
from judge.games.diplomacy.rules.variant import Variant


def tables(variant: Variant) -> str:
    powers = [
        (nation.letter, nation.name, nation.adjective, ", ".join(nation.aliases), ", ".join(map(str, nation.units)))
        for nation in variant.nations.values()
    ]
    provinces = [
        (each.code, each.name, _kind(each), "yes" if each.center else "", ", ".join(each.aliases))
        for each in variant.board.provinces.values()
    ]
    return "\n\n".join(
        [
            f"## {variant.title}: powers",
            _table(("Letter", "Power", "Adjective", "Also", "Starts with"), powers),
            f"## {variant.title}: provinces",
            _table(("Code", "Name", "Kind", "Centre", "Also"), provinces),
        ]
    )


def _kind(province: Province) -> str:
    return f"{province.kind} ({', '.join(province.coasts)})" if province.coasts else province.kind


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)
