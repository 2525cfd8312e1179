"""TRY: any powers' orders, played on the public position."""

from collections.abc import Sequence

from judge.core.play import Json, Line, Verdict
from judge.core.words import paragraphs
from judge.games.diplomacy.calendar import MOVEMENT
from judge.games.diplomacy.language.reading import Source, read
from judge.games.diplomacy.mailed import report
from judge.games.diplomacy.mailed.filing import file
from judge.games.diplomacy.mailed.scenes import turn_scene
from judge.games.diplomacy.mailed.state import blank
from judge.games.diplomacy.mailed.wording import MARGIN, Wording, prose, season
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.results import Change
from judge.games.diplomacy.turn import advance


def try_orders(words: Wording, position: Position, lines: Sequence[Line]) -> tuple[str, Json, tuple[Verdict, ...]]:
    """The outcome in words, its scene, and a verdict on each line. It sees no orders but these."""
    variant = words.variant
    if position.winner:
        return f"{report.GAME_OVER}, so there is nothing to try.", None, ()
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
    text = "\n".join(f"{MARGIN}{line}".rstrip() for line in told.splitlines())
    return paragraphs(prose(opening), text), turn_scene(words, turn, "(a trial)"), tuple(reading.verdicts)
