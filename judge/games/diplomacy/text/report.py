"""The world's report of a turn. As text it has njudge's line shapes and then words; otherwise it goes by power."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from judge.core.document import Block, Document, Heading, Item, Items, Paragraph, Shaped
from judge.core.words import count, join, paragraphs, wrap
from judge.games.diplomacy.rules.orders import Move
from judge.games.diplomacy.rules.results import Change, Event, Result, Turn
from judge.games.diplomacy.text import njudge_lines
from judge.games.diplomacy.text.blocks import coloured
from judge.games.diplomacy.text.causes import causes, changes, order_item
from judge.games.diplomacy.text.layout import MARGIN, sentence
from judge.games.diplomacy.text.phases import season
from judge.games.diplomacy.text.position_text import position_items, position_rows
from judge.games.diplomacy.text.report_data import Report
from judge.games.diplomacy.text.wording import Wording


def lay_out(words: Wording, report: Report) -> Document:
    position, turn = report.position, report.turn
    title = "The final position" if position.winner else f"The position for {season(position.phase)}"
    if turn is None:
        centers = len(words.variant.board.centers)
        goal = f"The first power to own {report.victory} of the {centers} supply centres wins."
        rows = position_rows(words, position, {"units", "centres"})
        text = paragraphs(njudge_lines.start(words, position, report.docket), goal, rows)
        return (Shaped(text, (Heading(title), Paragraph(goal), position_items(words, position))),)
    text = paragraphs(
        njudge_lines.results(words, turn, report.docket),
        _explanation(words, turn, turn.results, turn.events),
        position_rows(words, position, {"units", "centres"} if njudge_lines.ends_with_status(turn) else {"centres"}),
    )
    return (Shaped(text, (*_by_power(words, turn), Heading(title), position_items(words, position))),)


def headlines(words: Wording, report: Report) -> list[str]:
    if (turn := report.turn) is None:
        return [f"The game has begun. The first power to own {report.victory} supply centres wins."]
    moves = [each for each in turn.results if isinstance(each.order, Move)]
    dislodged = [words.unit(each.unit) for each in turn.results if each.dislodged and each.unit]
    from_rivals = [each for each in turn.events if each.change is Change.CAPTURED and each.other]
    neutrals = [each for each in turn.events if each.change is Change.CAPTURED and not each.other]
    great = (Change.VICTORY, Change.TIE, Change.OUT, *words.winter.great_news)
    lines = [
        *changes(words, [each for each in turn.events if each.change in great] + from_rivals),
        *([sentence(f"dislodged: {join(dislodged)}")] if dislodged else []),
        *(changes(words, neutrals) if len(neutrals) < 3 else [f"{len(neutrals)} neutral centres were taken."]),
        *([f"{sum(not each.cause for each in moves)} of {count(len(moves), 'move')} succeeded."] if moves else []),
    ]
    lines += changes(words, [each for each in turn.events if each.change in words.winter.small_news])
    units = len(turn.before.units), len(turn.after.units)
    return lines + ([f"There are now {units[1]} units on the board, after {units[0]}."] if units[0] != units[1] else [])


def outcome(words: Wording, turn: Turn, results: Sequence[Result], events: Sequence[Event]) -> str:
    """Some of a turn's results and why, without the position."""
    return paragraphs(njudge_lines.orders(words, turn, results), _explanation(words, turn, results, events))


def _explanation(words: Wording, turn: Turn, results: Sequence[Result], events: Sequence[Event]) -> str:
    parts = {"Why it came out so:": causes(words, turn, results), "What has changed:": changes(words, events)}
    told = {title: "\n".join(wrap(text, f"{MARGIN}* ", f"{MARGIN}  ") for text in parts[title]) for title in parts}
    return paragraphs(*(f"{title}\n\n{text}" for title, text in told.items() if text))


def _by_power(words: Wording, turn: Turn) -> Iterator[Block]:
    yield Heading(f"All results of {season(turn.before.phase)}")
    if winner := turn.after.winner:
        yield Paragraph(sentence(f"{words.people(winner)} won the game"))
    results = {power: list(group) for power, group in groupby(turn.results, lambda each: each.power)}
    for power in words.variant.nations:
        items = [order_item(words, turn, each) for each in results.get(power, ())]
        items += map(Item, changes(words, [event for event in turn.events if event.power == power]))
        if items:
            yield from (Heading(coloured(words, power), 2), Items(tuple(items)))
