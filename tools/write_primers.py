"""Write the manual's primers from what RULES answers. `make docs` runs it."""

from pathlib import Path

from judge.games import catalogue
from tools.markdown_view import as_markdown

DOCS = Path(__file__).parent.parent / "docs"
PAGES = {
    "primer-invasions.md": ("invasions", "invasions.md"),
    "primer-diplomacy.md": ("standard", "diplomacy-rules.md"),
    "primer-invasion-usa.md": ("invasion-usa", "invasion-usa.md"),
    "primer-fourteenth-century.md": ("fourteenth-century", "fourteenth-century.md"),
}


def page(variant: str, rules_page: str) -> str:
    _, rules = catalogue().open(variant)
    opening = f"The judge sends this in answer to `RULES {variant}`. The [full rules]({rules_page}) settle every case."
    return f"# A primer\n\n{opening}\n\n{as_markdown(rules.primer())}\n"


if __name__ == "__main__":
    for name, source in PAGES.items():
        (DOCS / name).write_text(page(*source), encoding="utf-8")
