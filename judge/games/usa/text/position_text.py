"""The public position in words (14.2). `correspondent` reads these lines back, so the two change together."""

from collections.abc import Iterable, Iterator

from judge.core.document import Block, Document, Grid, Heading, Item, Items, Paragraph, Shaped, Tone
from judge.core.play import Role, Table
from judge.core.words import count, join, wrap
from judge.games.usa.colours import coloured
from judge.games.usa.rules import placing
from judge.games.usa.rules.board import FACTIONS, USA, Board, Card
from judge.games.usa.rules.options import Flag, Options
from judge.games.usa.rules.orders import Slot
from judge.games.usa.rules.position import Position, Side, Stage
from judge.games.usa.rules.units import AIRCRAFT, KINDS, spell, without
from judge.games.usa.state import State

NAME_WIDTH = 35


def phase(state: State) -> str:
    position = state.position
    if position.stage is Stage.FORMING:
        return "Forming"
    if position.stage is Stage.OVER:
        return f"Round {position.round}, end"
    if position.round == 0:
        return "Setup, USA" if position.mover == USA else "Setup, invaders"
    mover = USA if position.mover == USA else position.mover.title()
    return f"Round {position.round}, {mover}" + (" regroup" if position.stage is Stage.REGROUP else "")


def task(slot: Slot, *alongside: Slot) -> str:
    if slot.round == 0:
        return f"{join(each.power for each in (slot, *alongside))} to set up"
    return f"{slot.power} to {'regroup' if slot.continued else 'move'} in round {slot.round}"


def options(chosen: Options) -> str:
    return f"Options: {', '.join(chosen.spelled()) or 'none'}."


def verdict(board: Board, state: State) -> str:
    """Who has won, once anyone has."""
    position, figures = state.position, board.text_figures
    if position.victor is None:
        return ""
    invaders = position.invader_cities(board)
    won = "The USA has won" if position.victor is Side.USA else "The invaders have won"
    if state.conceded:
        return f"{won}, because {'the USA has' if USA in state.conceded else 'the invaders have'} conceded (rule 8.3)."
    if Flag.PLAY_ON not in state.options:
        held = len(board.cities) - invaders if position.victor is Side.USA else invaders
        return f"{won}, holding {held} cities at the end of round {position.round} (rule 8.2)."
    if position.stage is Stage.OVER:
        champion = f", and {position.champion} is their champion" if position.champion else ""
        return f"{won}{champion}. Play is over (rule 10.10)."
    if position.victor is Side.USA:
        return f"{won}. Play goes on until it holds all {len(board.cities)} cities (rule 10.10)."
    goal = f"until one ends a round with {figures.cities_for_champion} cities"
    return f"{won}, and are now each other's enemies. Play goes on {goal} (rule 10.10)."


def lead(board: Board, state: State) -> str:
    figures = board.text_figures
    return verdict(board, state) or (
        f"The invaders hold {state.position.invader_cities(board)} of the {figures.cities_to_conquer} that they need "
        f"by the end of round {figures.last_round}."
    )


def _lines(lines: Iterable[str]) -> Shaped:
    """Short statements, which stand close together in plain text."""
    listed = [line for line in lines if line]
    return Shaped("\n".join(wrap(line, rest="  ") for line in listed), (Items(tuple(map(Item, listed))),))


def headline(board: Board, state: State) -> Document:
    cities = ", ".join(f"{power} {len(state.position.cities(board, power))}" for power in state.options.powers)
    due = state.open_slots()
    return (_lines([f"Next: {task(*due)}." if due else "", f"Cities: {cities}.", lead(board, state)]),)


def card_effect(card: Card) -> str:
    opened = {"city": "cities where they have inf", "CAR": "CAR"}.get(card.opens or "", f"{card.opens} territories")
    effects = [
        spell(card.units),
        f"may place among invaders in {opened}" if card.opens else "",
        f"strikes hit on {card.strike_value}" if card.strike_value else "",
        f"up to {card.place_per_territory} new items in a territory" if card.place_per_territory else "",
    ]
    return "; ".join(filter(None, effects))


def _rounds_left(state: State, board: Board, power: Role) -> str:
    turn = state.turn(board, power)
    if placing.has_won(turn):
        return "with no last round"
    first = max(turn.figures.first_reinforcement_round, _coming_round(state, power))
    last = turn.figures.last_reinforcement_round
    if first > last:
        return "too late to use"
    return f"LAST CHANCE in round {last}" if first == last else f"for rounds {first} to {last}"


def _coming_round(state: State, power: Role) -> int:
    return next(slot.round for slot in state.slots_of(power) if not slot.continued)


def _reserves(board: Board, state: State) -> list[str]:
    position, hand = state.position, state.position.hand
    lines = []
    for power in state.options.powers:
        if power in position.banks:
            lines.append(f"{power} bank: {position.banks[power]} PUs, {_rounds_left(state, board, power)}.")
        elif pool := position.pools.get(power):
            lines.append(f"{power} pool: {spell(pool)}, {_rounds_left(state, board, power)}.")
    if position.tokens:
        lines.append(f"USA tokens: {position.tokens}, to be spent on cards as its next turn opens.")
    if hand.cards:
        lines.append(f"USA cards: {', '.join(hand.cards)}.")
    items = [spell(hand.units), "1 tower" if hand.tower else "", count(hand.strikes, "strike") if hand.strikes else ""]
    if any(items):
        lines.append(f"USA in hand: {', '.join(filter(None, items))}.")
    usa = state.turn(board, USA)
    limits = [f"{spare} {kind}" for kind in KINDS if (spare := placing.spare(usa, kind)) is not None]
    if limits and position.round:
        lines.append(f"USA is below its limits by: {' '.join(limits)}.")
    allowed = [kind for kind in KINDS for _ in hand.units[: placing.spare(usa, kind)]]
    if beyond := without(hand.units, allowed):
        lines.append(f"Over those limits, and so not to be placed: {spell(beyond)}.")
    return lines


def _contents(position: Position, code: str) -> str:
    marks = (("tower", position.towers), ("truck", position.trucks))
    return "; ".join(
        [
            *(f"{power} {spell(units)}" for power, units in position.stacks(code).items()),
            *(mark for mark, places in marks if code in places),
            *(["CONTESTED"] if position.is_contested(code) else []),
        ]
    )


def _notable(board: Board, position: Position) -> Iterable[str]:
    """The territories that have units or a tower, or have changed hands."""
    for code, territory in board.territories.items():
        if code in position.units or code in position.towers or position.control[code] != territory.first_owner:
            yield code


def _name(board: Board, code: str) -> str:
    territory = board.territories[code]
    return f"{territory.name} ({territory.terrain})" if any(territory.terrain) else territory.name


def summary(board: Board, position: Position, code: str) -> str:
    """As in "city, held by USA; USA 2 inf"."""
    territory = board.territories[code]
    features = ", ".join(
        filter(None, [str(territory.terrain), territory.resource, f"held by {position.control[code]}"])
    )
    return f"{features}; {_contents(position, code) or 'empty'}"


def _is_untaken(position: Position, code: str) -> bool:
    """Whether only enemies of its holder stand in it."""
    units = position.at(code)
    alone = all(position.are_enemies(unit.power, position.control[code]) for unit in units)
    return alone and any(unit.kind not in AIRCRAFT for unit in units)


def _territories(board: Board, state: State) -> Iterator[Block]:
    position = state.position
    notable = list(_notable(board, position))
    for power in state.options.powers:
        if codes := [code for code in notable if position.control[code] == power]:
            rows = [
                wrap(_contents(position, code), f"  {code:<3} {_name(board, code):<{NAME_WIDTH}}").rstrip()
                for code in codes
            ]
            cells = tuple((code, _name(board, code), _contents(position, code)) for code in codes)
            heading = Heading(("Held by ", coloured(power), f", {FACTIONS[power]}"), 2)
            yield Shaped(
                "\n".join([f"Held by {power}:", *rows]), (heading, Grid(("Code", "Territory", "Units"), cells))
            )
    if untaken := [board.territories[code].name for code in notable if _is_untaken(position, code)]:
        yield Paragraph(f"Land units take {join(untaken)} only in their own turn, if still alone there (rule 6.1).")
    if notable:
        key = ", ".join(f"{code} {kind.name}" for code, kind in board.kinds.items())
        yield Paragraph(f"Every other territory is empty, and held by its first owner. Units: {key}.", Tone.QUIET)


def position(board: Board, state: State) -> Document:
    return (
        Heading("The position"),
        _lines([options(state.options), *_reserves(board, state)]),
        *_territories(board, state),
    )


def tables(board: Board, state: State) -> list[Table]:
    position = state.position
    powers = tuple(
        (
            power,
            FACTIONS[power].removeprefix("the "),
            str(len(position.cities(board, power))),
            spell(position.forces(power)),
            f"{position.banks[power]} PUs" if power in position.banks else spell(position.pools.get(power, ())),
        )
        for power in state.options.powers
    )
    places = tuple(
        (code, _name(board, code), position.control[code], _contents(position, code))
        for code in sorted({*_notable(board, position), *board.cities})
    )
    return [
        Table("Powers", ("Power", "Faction", "Cities", "On the map", "In reserve"), powers),
        Table("Territories", ("Code", "Territory", "Held by", "Units"), places),
    ]


def gazetteer(board: Board) -> list[Table]:
    places = tuple(
        (
            code,
            each.name,
            ", ".join(filter(None, [str(each.terrain), each.resource, each.zone and "zone"])),
            str(each.income),
            " ".join(each.borders),
        )
        for code, each in board.territories.items()
    )
    cards = tuple(
        (
            str(card.deck),
            str(card.face),
            card.name,
            card_effect(card) + (f"; destroys the truck in {card.destroys_truck}" if card.destroys_truck else ""),
            "; or ".join(f"{least} of {' '.join(codes)}" if codes[1:] else codes[0] for least, codes in card.needs),
        )
        for card in board.cards.values()
    )
    return [
        Table("Territories", ("Code", "Name", "Terrain", "PUs", "Borders"), places),
        Table("The USA's cards (rules 4.3 to 4.6)", ("Deck", "d12", "Card", "Effect", "Needs"), cards),
    ]
