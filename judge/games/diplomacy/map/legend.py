"""The title above a map, and the legend below it, which explains only what is in view."""

from collections import Counter
from collections.abc import Iterable

from judge.core import svg
from judge.core.svg import element
from judge.games.diplomacy.map import symbols
from judge.games.diplomacy.map.palette import INK, PAPER
from judge.games.diplomacy.map.scene import Scene
from judge.games.diplomacy.map.sheet import Sheet, styled
from judge.games.diplomacy.map.symbols import at
from judge.games.diplomacy.rules.board import ARMY

TITLE_HEIGHT = 42
ROW = 35
MARGIN = 12
SAMPLE = 50  # the width that a sign's sample takes
TYPE_SIZE = 19
LETTER_WIDTH = 0.57  # a generous mean, as a share of the type's size

# In the order in which they are read. The winter's own badges stand between the two.
PIECES = ("army", "fleet", "neutral centre", "owned centre")
ORDERS = (
    *("last move", "move", "hold", "support to move", "support to hold", "supported move", "convoy", "convoying"),
    *("failed", "dislodged", "retreat", "built", "removed", "declared", "destroyed", "frozen"),
)


def title(words: str, width: float) -> str:
    size = min(24, (width - 2 * MARGIN) / (0.72 * len(words) or 1))
    band = element("rect", x=-2, y=-2, width=width + 4, height=TITLE_HEIGHT + 2, fill=INK)
    return band + svg.text(words, (width / 2, 29), font_size=size, fill=PAPER)


def legend(sheet: Sheet, scene: Scene, width: float) -> tuple[str, float]:
    """The markup, and its height. Powers come first, each with its number of centres."""
    centres = Counter(scene.owners.values())
    powers = [
        (f"{style.name} {centres[role]}", at((0, 0), symbols.unit(ARMY, style), scale=0.95))
        for role, style in sheet.power_styles.items()
        if role in sheet.powers
    ]
    shown = signs(sheet, scene)
    if scene.close:  # the ground needs no key where it is named
        shown = [(name, sample) for name, sample in shown if name in _reading_order(scene) or "border" in name]
    rows = [*_rows(powers, width), *_rows(shown, width)]
    height = ROW * len(rows) + MARGIN
    band = element("rect", x=-2, width=width + 4, height=height + 2, fill=PAPER)
    rule = element("path", d=f"M0 0H{svg.number(width)}", stroke=INK, stroke_width=2)
    placed = (at((0, MARGIN / 2 + ROW * (index + 0.5)), row) for index, row in enumerate(rows))
    return band + rule + "".join(placed), height


def _reading_order(scene: Scene) -> tuple[str, ...]:
    return (*PIECES, *scene.marks.key, *ORDERS)


def signs(sheet: Sheet, scene: Scene) -> list[tuple[str, str]]:
    names = dict.fromkeys([*_reading_order(scene), *sheet.signs])
    return [(name, styled(sheet.signs[name])) for name in names if name in sheet.signs]


def _rows(entries: Iterable[tuple[str, str]], width: float) -> list[str]:
    rows: list[str] = []
    left = width
    for words, sample in entries:
        needed = SAMPLE + LETTER_WIDTH * TYPE_SIZE * len(words) + 12
        if left + needed > width:
            rows.append("")
            left = MARGIN / 2
        caption = svg.text(words, (round(left + SAMPLE), 7), font_size=TYPE_SIZE, font_weight=400, text_anchor="start")
        rows[-1] += at((left + SAMPLE / 2 - 2, 0), sample) + caption
        left += needed
    return rows
