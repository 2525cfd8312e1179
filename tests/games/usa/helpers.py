"""Setting up positions as the manual writes them, and playing turns through the `Rules` that the host sees."""

import re
from dataclasses import replace
from random import Random
from unittest.mock import patch

from judge.core.dice import LoadedDice, SeededDice
from judge.core.plain_text import as_text
from judge.core.play import Docket, Line, Outcome
from judge.games.usa import FAMILY
from judge.games.usa.rules import checks, sequence
from judge.games.usa.rules.position import Hand, Unit
from judge.games.usa.rules.units import from_counts, spell
from judge.games.usa.state import State

RULES = FAMILY.open("invasion-usa", None)
BOARD = RULES.board
DOCKET = Docket("test", 1)


def lines(text):
    listed = text.strip().splitlines() if isinstance(text, str) else text
    return [Line(number, line.strip()) for number, line in enumerate(listed, 1)]


def units(text):
    return from_counts({kind: int(number) for number, kind in re.findall(r"(\d+) (\w+)", text)})


def refusals(step):
    return [verdict.remark for verdict in step.verdicts if verdict.outcome is Outcome.REFUSED]


def forming(*options):
    step = RULES.govern(RULES.new(), lines([f"SET {option}" for option in options]))
    assert refusals(step) == [], [verdict for verdict in step.verdicts if verdict.outcome is Outcome.REFUSED]
    return step.state


def started(*options):
    return RULES.begin(forming(*options), LoadedDice([]), DOCKET).state


def position(mover, text="", *options, round=2, hand="", cards=(), tower=False, strikes=0, **fields):
    """A turn about to be played. A line of `text` is as `POR [USA, tower] WEST 1 arm; USA 2 inf`; | also ends one."""
    chosen = forming(*options).options
    made = sequence.opening_position(BOARD, chosen)
    made.round, made.mover, made.tokens, made.hand = round, mover, 0, Hand(tuple(cards), units(hand), tower, strikes)
    for code, owner, marks, stacks in re.findall(r"(\w+) \[(\w+)(.*?)\]([^\n|]*)", text):
        made.control[code] = owner
        made.towers |= {code} if "tower" in marks else set()
        made.trucks |= {code} if "truck" in marks else set()
        for stack in filter(str.strip, stacks.split(";")):
            for kind in units(stack):
                made.add(code, Unit(stack.split()[0], kind))
    return State(chosen, replace(made, **fields))


def dealt(state, dice="", decks=None):
    """The USA's turn as it opens, with its tower, strikes and cards."""
    state = filed(state, f"STANDING USA\nDECKS {decks}", "USA") if decks else state
    before, loaded = replace(state.position, mover=state.options.invaders[-1]), LoadedDice(map(int, dice.split()))
    turn = sequence.open_next(BOARD, state.options, before, state.standing_of("USA"), loaded)
    assert loaded.left == []
    return replace(state, position=turn.position)


def held(power, codes, stack=""):
    return "".join(f"{code} [{power}] {stack and power} {stack}\n" for code in codes)


def at(state, code):
    now = state.position
    marks = ", tower" * (code in now.towers) + ", truck" * (code in now.trucks)
    stacks = "; ".join(f"{power} {spell(stack)}" for power, stack in now.stacks(code).items())
    return f"[{now.control[code]}{marks}] {stacks}".strip()


def board_of(state):
    """Every territory that is not as the game began."""
    return {
        code: at(state, code) for code, each in BOARD.territories.items() if at(state, code) != f"[{each.first_owner}]"
    }


def send(state, text, *roles, stale=False):
    return RULES.submit(state, frozenset(roles or [state.position.mover]), lines(text), stale=stale)


def filed(state, text, *roles):
    step = send(state, text, *roles)
    assert refusals(step) == [], [verdict for verdict in step.verdicts if verdict.outcome is Outcome.REFUSED]
    return step.state


def held_back(step):
    """Whether GO waits for the player to see the draft, which is no error."""
    return not refusals(step) and any("Not played yet" in verdict.remark for verdict in step.verdicts)


def block(state, orders, go=True):
    return "\n".join([str(state.open_slots()[0]), *orders.replace("|", "\n").splitlines(), "GO" * go])


def advance(state, dice=""):
    """Every die must be used. When the USA's turn opens next, its cards are among them."""
    loaded = LoadedDice(map(int, dice.split()))
    step = RULES.advance(state, loaded, DOCKET)
    assert loaded.left == []
    return step


def result(state, orders="", dice=""):
    """A REGROUP that is bound to fail is let in, as in a block stored earlier, to see what the turn makes of it."""
    with patch.object(checks, "hopeless_regroups", lambda *_: {}):
        return advance(filed(state, block(state, orders)), dice)


def play(state, orders="", dice=""):
    return result(state, orders, dice).state


def nothing_filed(step, before):
    """A refused block is only kept for mending."""
    return replace(step.state, kept=before.kept) == before


def broken(state, orders):
    """The rules that a block is refused for."""
    step = send(state, block(state, orders))
    assert nothing_filed(step, state)
    return [rule for remark in refusals(step) for rule in re.findall(r"\(rule ([\d.]+)\)", remark)]


def said(step):
    """Every notice of a step, as one line."""
    return " ".join(" ".join(notice.text for notice in step.notices).split())


def call(state, *roles):
    """What the mail after a turn asks of these roles."""
    briefing = RULES.brief(state, frozenset(roles), ())
    return as_text(briefing.todo + briefing.board)


def scripted_game(seed, *options):
    """Each step of a game between scripted players, as (state, mails, step); the first has no mails."""
    random, step = Random(seed), RULES.begin(forming(*options), LoadedDice([]), DOCKET)
    yield None, {}, step
    while (status := RULES.status(state := step.state)).winners is None:
        mails = {power: RULES.play(state, frozenset([power]), random) for power in sorted(status.waiting)}
        ready = state
        for power, mail in mails.items():
            ready = filed(ready, mail, power)
        step = RULES.advance(ready, SeededDice(str(seed), status.phase), DOCKET)
        yield state, mails, step
