"""A seat's own part of the mail after a turn: when it gets one, and what happened to it."""

from collections.abc import Iterator, Sequence

from judge.core.document import Block, Briefing, Heading, Item, Items, Paragraph, Tone
from judge.core.play import Json, Role, Roles
from judge.core.words import count, join
from judge.games.usa import report_data, storage
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.orders import Slot
from judge.games.usa.rules.units import from_counts, spell
from judge.games.usa.state import State
from judge.games.usa.text import prompts, report


def brief(board: Board, state: State, roles: Roles, reports: Sequence[Json]) -> Briefing | None:
    """A player hears when it is their turn, and how their own turn went. The rest waits for one of those mails."""
    powers, awaited = state.powers_of(roles), state.awaited(board)
    due = [slot for slot in awaited if slot.power in roles and not state.is_ready(slot)]
    moved = any(turn["power"] in roles and turn["round"] for data in reports for turn in data["turns"])
    # If the next turn is a computer's or their own, ready to be played, the mail after it will do for both.
    pause = any(slot.power not in roles | state.options.computers for slot in awaited)
    if reports and state.open_slots() and not due and not (moved and pause):
        return None
    news = tuple(_news(board, state, powers, reports))
    if not due:
        return Briefing("", tuple(prompts.while_waiting(state, roles)), news)
    return Briefing(
        _task(due), tuple(prompts.todo(board, state, due)), news, tuple(prompts.board_part(board, state, due))
    )


def _task(due: Sequence[Slot]) -> str:
    slot = due[0]
    if slot.round == 0:
        return f"set up {join(each.power for each in due)}"
    return f"regroup {slot.power}" if slot.continued else f"play {slot.power}'s turn"


def _news(board: Board, state: State, powers: Sequence[Role], reports: Sequence[Json]) -> Iterator[Block]:
    turns = [turn for data in reports for turn in data["turns"]]
    if not any(turn["round"] or (turn["power"] in powers and turn["source"] != report_data.SENT) for turn in turns):
        return
    items = [item for turn in turns for item in _of_turn(board, powers, turn)]
    yield Heading("What happened to you")
    yield Items(tuple(items)) if items else Paragraph("Nobody attacked you, and you lost no ground.")
    position = state.position
    fronts = [code for code in sorted(position.units) if {*position.stacks(code)} & {*powers}]
    if contested := [board.territories[code].name for code in fronts if position.is_contested(code)]:
        yield Paragraph(f"The fight for {join(contested)} goes on.")
    held = {power: len(state.position.cities(board, power)) for power in state.options.powers}
    own = join(f"{power} holds {count(held[power], 'city', 'cities')}" for power in powers)
    taken = state.position.invader_cities(board)
    short = board.text_figures.cities_to_conquer - taken
    race = f"The invaders hold {taken}, and need {short} more."
    race = race if short > 0 else "The invaders have enough, if they keep them."
    yield Paragraph(f"{own}. {race if state.position.victor is None else ''}".rstrip())


def _of_turn(board: Board, powers: Sequence[Role], turn: Json) -> Iterator[Item]:
    mover = turn["power"]
    own = mover in powers
    if own and (source := report.SOURCES.get(turn["source"])):
        yield Item(f"{mover}: {source}", tone=Tone.BAD)
    for battle in turn["battles"]:
        if own or not set(powers).isdisjoint(battle["defenders"]):
            yield _battle(board, powers, mover, battle)
    fought = {battle["at"] for battle in turn["battles"]}
    taken = [each for each in turn["changes"] if each["change"] == "taken" and each["at"] not in fought]
    if walked := [board.territories[each["at"]].name for each in taken if own or each["loser"] in powers]:
        yield Item(f"{mover} took {join(walked)} without a fight.", tone=Tone.GOOD if own else Tone.BAD)
    stranded = [each for each in turn["changes"] if own and each["change"] == "landed" and not each["base"]]
    if stranded:
        where = join(dict.fromkeys(board.territories[each["at"]].name for each in stranded))
        lost = spell(each["type"] for each in stranded)
        yield Item(f"You lost {lost}, with no base in range of {where} (rule 7.4).", tone=Tone.BAD)
    for each in turn["changes"] if USA in powers else ():
        if each.get("tower"):
            yield Item(f"Your tower in {board.territories[each['at']].name} was destroyed.", tone=Tone.BAD)
    for each in turn["orders"] if own else ():
        if each.get("hindrance"):
            yield Item(f"{storage.load_order(each['order'])} fell short.", each["hindrance"], Tone.BAD)


def _battle(board: Board, powers: Sequence[Role], mover: Role, battle: Json) -> Item:
    own, name = mover in powers, board.territories[battle["at"]].name
    lost = [kind for power, units in battle["lost"].items() if power in powers for kind in from_counts(units)]
    killed = [kind for power, units in battle["lost"].items() if power not in powers for kind in from_counts(units)]
    deed = "took" if battle["taken"] else "attacked" if battle["rounds"] else "fired a laser at"
    tone = Tone.PLAIN if not battle["taken"] else Tone.GOOD if own else Tone.BAD
    losses = [f"{side} lost {spell(units)}" for side, units in (("you", lost), ("the enemy", killed)) if units]
    score = f"{'; '.join(losses).capitalize() or 'No losses'}."
    return Item(f"{mover} {deed} {name.rstrip('.')}. {score}", tone=tone, key=battle["at"])
