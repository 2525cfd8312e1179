"""The story of a turn, for the result mail (14)."""

from collections.abc import Iterator, Sequence

from judge.core.words import WIDTH, join, paragraphs, wrap
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.events import (
    Banked,
    Battle,
    Done,
    Drawn,
    Event,
    Exchange,
    Landed,
    Liberated,
    Regrouped,
    Shot,
    Taken,
    TruckArrived,
    Volley,
)
from judge.games.usa.rules.orders import Slot
from judge.games.usa.rules.position import Side, Stage, firing_order
from judge.games.usa.rules.units import spell
from judge.games.usa.state import State
from judge.games.usa.text import position_text

DRAFT_PLAYED = "No block with GO came in time, so the draft on file was played (rule 15.1)."
DEFAULTS_PLAYED = "No legal block came in time, so the judge played the defaults (rule 15.1)."
NOTHING_TO_DO = "With no units and nothing to place, a power is not waited for."


def opening(board: Board, state: State) -> str:
    figures = board.text_figures
    return wrap(
        f"{join(state.options.invaders)} invade the USA. They win together if they control "
        f"{figures.cities_to_conquer} of its {len(board.cities)} cities when a USA turn ends; the USA wins by holding "
        f"out for {figures.last_round} rounds. The USA sets up first, then the invaders."
    )


def subject(played: Sequence[Slot], state: State) -> str:
    slot, position = played[0], state.position
    if slot.round == 0:
        return "Setup: USA has set up, the invaders are next" if slot.power == USA else "Setup is done: WEST is next"
    if position.stage is Stage.OVER:
        return f"Round {slot.round}: {'the USA has' if position.victor is Side.USA else 'the invaders have'} won"
    if position.stage is Stage.REGROUP:
        return f"Round {slot.round}: {slot.power} has fought, and regroups next"
    return f"Round {slot.round}: {slot.power} has moved, {position.mover} is next"


def of_turn(board: Board, slot: Slot, how: str, events: Sequence[Event]) -> str:
    orders = [line for event in events if isinstance(event, Done | Regrouped) and (line := _order(event))]
    battles = [_battle(board, slot.power, event) for event in events if isinstance(event, Battle)]
    changes = [wrap(line, "  ", "    ") for line in _changes(board, slot.power, events)]
    return paragraphs(
        "\n".join([wrap(f"{how} {slot.power}'s orders, as carried out:".strip()), *(orders or ["  None."])]),
        "Battles. Each die is shown as throw/value, and * marks a hit." if battles else "",
        *battles,
        "\n".join(["Changes:", *changes]) if changes else "",
    )


def _order(event: Done | Regrouped) -> str:
    if isinstance(event, Done):
        return wrap(f"{event.order}{'  (by default)' if event.automatic else ''}", "  ", "    ")
    if not event.hindrance:
        return f"  {event.order}" + (f"  ({spell(event.moved)})" if event.order.every else "")
    outcome = f"only {spell(event.moved)} moved" if event.moved else "skipped"
    return f"  {event.order}  ({outcome})\n{wrap(event.hindrance, '    ')}"


def _changes(board: Board, power: str, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        match event:
            case Taken(at=at):
                lost = " Its tower is destroyed." * event.tower + " Its truck is lost." * event.truck
                city = "the city of " if at in board.cities else ""
                yield f"{power} takes {city}{board.territories[at].name} ({at}) from {event.loser}.{lost}"
            case Landed(base=None):
                yield f"The {event.kind} in {event.origin} has no base in range, and is destroyed (rule 7.4)."
            case Landed():
                yield f"The {event.kind} from {event.origin} lands in {event.base}."
            case Liberated(cities=cities):
                yield f"The USA earns a token for liberating {join(cities)}{', one each' if cities[1:] else ''}."
            case TruckArrived():
                yield f"{power} gets a truck in {event.at}, and may place units there."
            case Banked():
                yield f"{event.power} banks {event.income} PUs."


def _shot(shot: Shot) -> str:
    return f"{shot.by} {shot.face}/{shot.value}{'*' if shot.hit else ''}"


def _numbers(numbers: Sequence[int]) -> str:
    return f"throws {numbers[0]}-{numbers[-1]}" if numbers[1:] else f"throw {numbers[0]}"


def _volley(volley: Volley) -> str:
    """Broken between dice, never inside one."""
    label = "+".join(volley.powers) + (f" ({_numbers([shot.number for shot in volley.shots])})" if volley.shots else "")
    lines = [f"  {label}:" + (f" total {volley.total}, {volley.sure} sure;" if volley.total else "")]
    for shot in map(_shot, volley.shots):
        if len(lines[-1]) + len(shot) >= WIDTH:
            lines.append("   ")
        lines[-1] += f" {shot}"
    return "\n".join(lines).rstrip(";")


def _modifiers(board: Board, at: str, exchange: Exchange) -> str:
    terrain, figures = board.territories[at].terrain, board.text_figures
    modifiers = (
        ("city", terrain.city * figures.city_attack),
        ("mountain", terrain.mountain * figures.mountain_attack),
        ("combined arms", exchange.combined_arms * figures.combined_arms),
    )
    return ", ".join(f"{name} {value:+}" for name, value in modifiers if value) or "no modifiers"


def _battle(board: Board, power: str, battle: Battle) -> str:
    heading = f"{battle.at} ({board.territories[battle.at].name}): {power} attacks"
    if len(battle.exchanges) == 1:
        heading += f"; {_modifiers(board, battle.at, battle.exchanges[0])}"
    lines = [wrap(heading, rest="    ")]
    if battle.strike:
        lines.append(_volley(Volley((USA,), (battle.strike,))))
    for number, exchange in enumerate(battle.exchanges, 1):
        if len(battle.exchanges) > 1:
            lines.append(f"  Round {number}; {_modifiers(board, battle.at, exchange)}")
        lines += map(_volley, (exchange.attack, *exchange.defence))
    lost = sorted(battle.lost, key=firing_order)
    losers = dict.fromkeys(unit.power for unit in lost)
    losses = "; ".join(f"{loser} {spell(unit.kind for unit in lost if unit.power == loser)}" for loser in losers)
    ending = f"Lost: {losses or 'nothing'}."
    if battle.retreated:
        ending += f" {power} retreats to {battle.retreated_to}." if battle.retreated_to else f" {power} breaks off."
    if battle.invader_cities is not None:
        ending += f" {power} takes {battle.at}."
        if battle.at in board.cities:
            ending += f" Invader cities: {battle.invader_cities} of {board.text_figures.cities_to_conquer}."
    return "\n".join([*lines, wrap(ending, "  ")])


def of_cards(events: Sequence[Event]) -> str:
    lines = [wrap(_drawn(event), "  ", "    ") for event in events if isinstance(event, Drawn)]
    return "\n".join(["The USA spends its tokens, with a d12 for each card:", *lines]) if lines else ""


def _drawn(drawn: Drawn) -> str:
    card = drawn.card
    if card is None:
        return "No card is left that could come up, so a token is lost (rule 4.3)."
    *again, face = (str(face) for _, face in drawn.throws)
    throws = f"Deck {card.deck} ({_numbers([number for number, _ in drawn.throws])}): "
    throws += "".join(f"{each} (thrown again), " for each in again) + face
    if drawn.void:
        return f"{throws}, {card.name}: void, as the USA does not hold the territory that it needs (rule 4.4)."
    truck = f" The truck in {card.destroys_truck} is destroyed." if drawn.truck else ""
    return f"{throws}, {card.name}: {position_text.card_effect(card)}.{truck}"
