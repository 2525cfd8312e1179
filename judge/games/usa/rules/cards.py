"""What the USA is dealt as its turn opens: a tower, strikes and cards (4.2 to 4.4)."""

from collections.abc import Sequence

from judge.core.dice import Dice
from judge.games.usa.rules.board import USA, Card
from judge.games.usa.rules.events import Drawn
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.position import Hand
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import in_type_order


def deal(turn: Turn, decks: Sequence[int], dice: Dice) -> None:
    """Spend a token on each of `decks`."""
    position, figures = turn.position, turn.figures
    tower = (
        Flag.NO_LASERS not in turn.options
        and position.round >= figures.first_tower_round
        and len(position.cities(turn.board, USA)) >= figures.cities_for_tower_and_tokens
    )
    earlier = len(position.drawn)
    cards = []
    for deck in decks:
        drawn = _draw(turn, deck, position.drawn[earlier:], dice)
        turn.events.append(drawn)
        if drawn.card:
            position.drawn += (drawn.card.name,)
            if not drawn.void:
                cards.append(drawn.card)
                position.trucks -= {drawn.card.destroys_truck}
    units = in_type_order([*position.hand.units, *(kind for card in cards for kind in card.units)])
    position.hand = Hand(tuple(card.name for card in cards), units, tower, len(position.towers) + tower)
    position.tokens = 0


def _draw(turn: Turn, named: int, this_turn: Sequence[str], dice: Dice) -> Drawn:
    board, position = turn.board, turn.position
    start = board.decks.index(named)
    for deck in board.decks[start:] + board.decks[:start]:
        live = {
            card.face: card
            for name, card in board.cards.items()
            if card.deck == deck and name not in this_turn and position.drawn.count(name) < turn.figures.card_uses
        }
        if live:
            throws: list[tuple[int, int]] = []
            while not throws or throws[-1][1] not in live:
                throws.append(turn.throw(dice, turn.figures.card_die, f"a card from deck {deck}"))
            card = live[throws[-1][1]]
            return Drawn(card, tuple(throws), not _is_met(turn, card), card.destroys_truck in position.trucks)
    return Drawn(None)


def _is_met(turn: Turn, card: Card) -> bool:
    control = turn.position.control
    return not card.needs or any(sum(control[code] == USA for code in codes) >= least for least, codes in card.needs)
