"""A seat's own part of the mail that opens a phase. Of the orders on file it looks only at that seat's."""

from collections.abc import Sequence

from judge.core.document import Briefing, Document, Heading, Shaped, Tone
from judge.core.play import Roles
from judge.games.diplomacy.map.scene import ShownOrder
from judge.games.diplomacy.map.scenes import close_ups
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.storage import State
from judge.games.diplomacy.text.blocks import paragraph
from judge.games.diplomacy.text.layout import sentence
from judge.games.diplomacy.text.news import news, rank
from judge.games.diplomacy.text.phases import season
from judge.games.diplomacy.text.prompts import ask
from judge.games.diplomacy.text.wording import Wording


def brief(words: Wording, state: State, roles: Roles, turns: Sequence[Turn]) -> Briefing:
    position = state.position
    happened = tuple(block for turn in turns for block in news(words, turn, roles))
    goal: Document = ()
    if position.phase != words.variant.calendar.start:
        goal = (paragraph(f"It takes {words.variant.victory} centres to win."),)
        happened += tuple(rank(words, position, roles))
    if winner := position.winner:
        whose = f"you have won with {words.people(winner)}" if winner in roles else f"{words.people(winner)} won"
        ending = paragraph(sentence(whose), Tone.GOOD if winner in roles else Tone.PLAIN)
        return Briefing(todo=(ending,), news=happened)
    if not roles & position.alive():
        return Briefing(todo=(paragraph("You are out of the game."),), news=happened)

    task, todo, choices, orders = ask(words, position, roles, state.orders)
    if task and not roles & state.waiting:
        text = f"Your orders for {season(position.phase)} are on file and complete. You can still change them."
        task, todo = "", (paragraph(text),)
    title = "Your winter" if position.phase.kind == ADJUSTMENTS else "Where your units can go"
    heading = Heading(title) if choices else Shaped("", (Heading("Your part of the board"),))
    return Briefing(task, todo, happened, (heading, *_maps(words, state, roles, turns), *choices, *orders), goal)


def _maps(words: Wording, state: State, roles: Roles, turns: Sequence[Turn]) -> Document:
    moved = [each for turn in turns[-1:] if turn.before.phase.kind == MOVEMENT for each in turn.results]
    drawn = [ShownOrder(each.power, each.order, each.cause is not None) for each in moved]
    return tuple(close_ups(words, state.position, roles, drawn, past=True))
