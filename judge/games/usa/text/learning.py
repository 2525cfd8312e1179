"""Teaching the game: the primer with its worked round, the glossary, and hints for a practice game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.core.document import Block, Document, Grid, Heading, Paragraph, Verbatim
from judge.core.play import Json, Role, Roles
from judge.core.words import join
from judge.games.usa.rules import placing
from judge.games.usa.rules.board import FACTIONS, USA, Board
from judge.games.usa.rules.units import AIRCRAFT
from judge.games.usa.state import State


class WorkedTurn(NamedTuple):
    power: Role
    before: str
    orders: str
    dice: tuple[int, ...]  # with the USA's cards, if its turn opens next
    after: str


WORKED_ROUND = (
    WorkedTurn(
        "WEST",
        "WEST has 3 infantry, an armor and a bomber in its zone W2, next to Portland, where 2 American infantry stand. "
        "It replies to the judge's mail:",
        "TURN WEST 1\nAttack Portland from W2 with 3 inf, 1 arm and 1 bomber\nNCM bomber from Portland to W2\nGO",
        (2, 6, 9, 4, 8, 3, 7),
        "The city gives -1 and mixed arms +1, so the attackers hit on 3, 3, 3, 5 and 7. They throw 2, 6, 9, 4 and 8: "
        "two hits. The defenders throw 3 and 7: one hit. WEST loses an infantry and takes Portland, and its bomber "
        "flies home.",
    ),
    WorkedTurn("SOUTH", "SOUTH chooses to do nothing:", "TURN SOUTH 1\nGO", (), ""),
    WorkedTurn(
        "EAST",
        "",
        "TURN EAST 1\nGO",
        (7, 5),
        "So does EAST. The USA then draws two cards, which bring 6 militia and a helicopter.",
    ),
    WorkedTurn(
        USA,
        "The USA has a tower from the setup and builds another, so it has two strikes. It hits back:",
        "TURN USA 1\nTower in Detroit\nPlace 1 militia in Eastern Oregon\nAttack Portland with 1 militia\n"
        "Strike Portland\nAUTO PLACE\nGO",
        (5, 4, 6, 8),
        "The strike throws 5 and kills an infantry. The militia needs 4 against a city, throws 4 and kills the other; "
        "the defenders miss. WEST's armor still holds Portland, which is now contested: WEST must fight there in round "
        "2, or leave.",
    ),
)


def primer(board: Board) -> Document:
    figures = board.text_figures
    invaders = join(f"{FACTIONS[power]} ({power})" for power in ("WEST", "SOUTH", "EAST"))
    units = tuple(
        (f"{code} ({kind.name})", str(kind.attack), str(kind.defence), str(kind.combat_move))
        for code, kind in board.kinds.items()
    )
    return (
        Heading("Invasion USA in one screen"),
        Paragraph(
            f"Three invaders land on the coasts and the Mexican border: {invaders}. They win together if they hold "
            f"{figures.cities_to_conquer} of the {len(board.cities)} cities when a USA turn ends. The USA wins by "
            f"holding out for {figures.last_round} rounds. No invader may enter or fly over another's land."
        ),
        Paragraph(
            "After everyone has set up, the powers take turns: WEST, SOUTH, EAST, USA. A turn is one mail. You PLACE "
            "new units, MOVE to attack, and REGROUP those that did not move; then GO. Without GO the judge only checks "
            "your orders and gives the odds. "
            "Write one order to a line. Plain words will do; if the judge is unsure of them, it shows you the draft "
            "before it plays."
        ),
        Grid(("Unit", "Attack", "Defence", "Steps"), units),
        Paragraph(
            "In a battle every unit throws a ten-sided die once, and kills an enemy on its value or less. Attackers "
            "get -1 against a city, -1 against a mountain, and +1 if they mix foot, mobile or air units. Kill every "
            "defender and keep a land unit alive, and the territory is yours. Aircraft then fly home, unless they "
            "fought over your own land."
        ),
        Paragraph(
            f"A territory holds {figures.stack_limit} of your units, though any number may attack and then stay. "
            "Invaders bring in "
            f"{figures.units_per_turn} units a turn from round {figures.first_reinforcement_round} to "
            f"{figures.last_reinforcement_round}. The USA draws cards for its new units, and gains a laser tower each "
            f"turn. Every tower strikes once a turn, anywhere outside the invaders' zones, and kills on "
            f"{figures.strike_value} or less."
        ),
        Heading("A worked round"),
        *(block for turn in WORKED_ROUND for block in _worked(turn)),
    )


def _worked(turn: WorkedTurn) -> Iterator[Block]:
    if turn.before:
        yield from (Paragraph(turn.before), Verbatim(turn.orders))
    if turn.after:
        yield Paragraph(turn.after)


_TERMS = {
    "zone": "One of an invader's six landing places, such as W2. Its new units arrive there. Nobody else may enter, "
    "fly over or strike it.",
    "city, victory city": "One of the 30 territories that decide the game. Attackers get -1 against it, and militia +1 "
    "in defending it.",
    "mountain": "Attackers get -1 against a mountain, and militia +1 in defending it. No armor can blitz through one.",
    "oil, mineral, farm, resource": "Marks on some territories. Certain cards let the USA place units in all that have "
    "one of these, even among invaders.",
    "clear": "A territory that you control, with no enemy unit in it. Land units regroup only through clear ones.",
    "hostile": "A territory that an enemy controls or has units in. A land unit stops there, unless it blitzes.",
    "contested": "Both sides have units there. Whoever's turn it is must attack with all that it leaves there. The "
    "territory counts for its controller.",
    "blitz": "An armor may pass through one empty enemy territory that is no mountain, taking it on the way.",
    "combined arms": "Every attacker gets +1 if the attack mixes two of foot (mil, inf), mobile (mec, arm) and air "
    "(hel, bmb).",
    "combat move, attack": "The move before the battles, ordered with MOVE or ATTACK. It may end in enemy territory.",
    "non-combat movement, ncm": "The move after the battles, ordered with REGROUP: for units that made no combat move, "
    "and aircraft going home.",
    "base": "A territory that you have controlled since your turn began. Aircraft must land on one, or are lost.",
    "stack, stacking, room": "A territory has room for 5 of your units, of which 2 may be militia. Any number may "
    "enter to attack.",
    "pool, reinforcements": "An invader's units that have not yet landed. It places up to 8 a turn in its zones, from "
    "round 2 to round 10.",
    "token, card, deck": "The USA gets 2 tokens a turn while it holds 13 cities. Each draws a card from one of three "
    "decks, which brings units. GET MAP lists the cards.",
    "credit": "A card's unit other than militia. The USA can place it only while it is below its limit for that type.",
    "liberation": "The USA earns a token for each city that it fought in, struck or took this turn, and now holds "
    "free of invaders.",
    "laser, laser tower": "The USA gains a tower each turn while it holds 13 cities. Each gives a strike every turn, "
    "which kills one invader on 7 or less. A tower falls with its city.",
    "truck": "With the option FORWARD ZONES, it marks a city in which an invader may place units.",
    "pu, pus": "Money, used only for bids and with the option PU BUYING.",
    "block": "Your orders for one turn: a TURN line, an order to a line, and GO.",
    "draft": "A block without GO. The judge checks it and gives the odds. GO plays it, and so does the deadline.",
    "low luck": "An option: each side adds up its values, scores a hit for every ten, and throws only for the rest.",
    "ai bonus": "An option that adds 1 or 2 to the attack or defence of every unit that a computer player owns.",
}


def glossary(board: Board) -> dict[str, str]:
    terms = {term: meaning for listed, meaning in _TERMS.items() for term in listed.split(", ")}
    for code, kind in board.kinds.items():
        terms[code] = terms[kind.name] = (
            f"{kind.name.capitalize()} ({code}): attack {kind.attack}, defence {kind.defence}. Steps: "
            f"{kind.combat_move} in the combat move, or {kind.regroup_move} in the regroup."
        )
    return terms


def hints(board: Board, state: State, roles: Roles, reports: Sequence[Json]) -> dict[str, str]:
    terms = glossary(board)
    matters = []
    for slot in (slot for slot in state.open_slots() if slot.power in roles):
        turn = state.turn(board, slot.power)
        forces, moving = state.position.forces(slot.power), slot.round > 0
        conditions = {
            "block": True,
            "stacking": slot.power != USA,
            "draft": moving,
            "combined arms": moving,
            "blitz": moving and "arm" in forces,
            "base": moving and any(kind in forces for kind in AIRCRAFT),
            "contested": any(turn.foes(code) for code in turn.occupied()),
            "pool": moving and slot.power != USA and bool(placing.available(turn)),
            "laser": state.position.hand.strikes > 0 and slot.power == USA,
            "card": slot.power == USA and any(data["cards"] for data in reports),
            "liberation": slot.power == USA and any(turn.foes(city) for city in board.cities),
        }
        matters += [term for term, holds in conditions.items() if holds]
    return {term: f"{term.capitalize()}: {terms[term]}" for term in matters}
