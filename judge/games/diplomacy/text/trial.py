"""TRY: any powers' orders, played on the public position."""

from collections.abc import Sequence

from judge.core.play import Json, Line, Verdict
from judge.core.words import paragraphs
from judge.games.diplomacy.filing import file
from judge.games.diplomacy.map.scenes import turn_scene
from judge.games.diplomacy.parse.reading import Source, read
from judge.games.diplomacy.rules.calendar import MOVEMENT
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change
from judge.games.diplomacy.rules.turn import advance
from judge.games.diplomacy.storage import blank
from judge.games.diplomacy.text import report
from judge.games.diplomacy.text.layout import MARGIN, prose
from judge.games.diplomacy.text.njudge_lines import GAME_OVER
from judge.games.diplomacy.text.phases import season
from judge.games.diplomacy.text.wording import Wording


def try_orders(words: Wording, position: Position, lines: Sequence[Line]) -> tuple[str, Json, tuple[Verdict, ...]]:
    """The outcome in words, its scene, and a verdict on each line. It sees no orders but these."""
    variant = words.variant
    if position.winner:
        return f"{GAME_OVER}, so there is nothing to try.", None, ()
    reading = read(variant, position, frozenset(variant.nations), lines, Source.TRIAL)
    state = file(variant, blank(variant, position), reading)
    turn = advance(variant, position, state.orders)
    if position.phase.kind == MOVEMENT:
        results = [each for each in turn.results if each.given or each.dislodged]
    else:
        results = [each for each in turn.results if each.power in state.orders]
    events = [each for each in turn.events if each.power in state.orders or each.change is Change.VICTORY]
    opening = f"This is how {season(position.phase)} would go with these orders and no others:"
    # Pasted back, these lines must not become the sender's orders.
    told = report.outcome(words, turn, results, events) or "No order was given."
    text = "\n".join(f"{MARGIN}{line.removeprefix(MARGIN)}".rstrip() for line in told.splitlines())
    return paragraphs(prose(opening), text), turn_scene(words, turn, "(a trial)"), tuple(reading.verdicts)
