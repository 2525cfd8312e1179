"""After a rollback the same orders get the same throws, and changed orders get unseen ones."""

import pytest

from judge.core.dice import SeededDice
from tests.games.usa.helpers import DOCKET, RULES, block, filed, position

STATE = position("EAST", "E1 [EAST] EAST 3 inf 1 bmb | E6 [EAST] EAST 1 arm | WAS [USA] USA 2 inf", tokens=2)
ORDERS = "MOVE 3 inf 1 bmb E1-WAS | MOVE 1 arm E6-MIA"


def contexts(orders, state=STATE):
    """Those of the battles, and then of the USA's cards."""
    dice = SeededDice("seed", "phase")
    RULES.advance(filed(state, block(state, orders)), dice, DOCKET)
    return list(dict.fromkeys(throw.context for throw in dice.throws))


@pytest.mark.parametrize(
    "orders",
    [
        "move a tank E6 to Miami | move all from E1 to Washington",
        "MOVE 1 inf E1-WAS | MOVE 1 bmb 2 inf E1-WAS | MOVE 1 arm E6-MIA",
        f"{ORDERS} | LOSSES AT BOS bmb | LOSSES ATTACK mil inf KEEPLAND",
    ],
)
def test_the_same_orders_however_typed_get_the_same_throws(orders):
    assert contexts(orders) == contexts(ORDERS)


def test_what_others_have_on_file_changes_nothing_unless_it_bears_on_the_turn():
    state = filed(STATE, "TURN USA 2\nTOWER CHI\nGO\nSTANDING USA\nLOSSES ATTACK bmb\nDECKS 1 2", "USA")
    state = filed(state, "TURN WEST 3\nAUTO PLACE\nSTANDING WEST\nLOSSES bmb", "WEST")
    assert contexts(ORDERS, state) == contexts(ORDERS)


@pytest.mark.parametrize(
    "orders",
    [
        "MOVE 3 inf 1 bmb E1-WAS",
        f"{ORDERS} | PLACE 1 inf E3",
        f"{ORDERS} | LOSSES bmb",
        f"{ORDERS} | REGROUP 1 bmb WAS-E2",
        f"{ORDERS} | SPLIT",
    ],
)
def test_changed_orders_get_unseen_throws(orders):
    assert not set(contexts(orders)) & set(contexts(ORDERS))


def test_the_defenders_losses_bear_on_the_battle_and_its_decks_only_on_the_cards():
    battles, cards = contexts(ORDERS)
    assert battles not in contexts(ORDERS, filed(STATE, "LOSSES DEFEND bmb", "USA"))
    same_battles, other_cards = contexts(ORDERS, filed(STATE, "DECKS 3", "USA"))
    assert (same_battles, other_cards != cards) == (battles, True)


def test_reopening_makes_the_played_block_a_draft_that_go_plays_again():
    ready = filed(STATE, block(STATE, ORDERS))
    reopened = RULES.reopen(ready)
    assert RULES.status(reopened).waiting == {"EAST"}
    assert filed(reopened, "GO") == ready


def test_the_spelling_that_dice_are_bound_to_never_changes():
    """Finished games are verified against it."""
    assert [context[:16] for context in contexts(ORDERS)] == ["3284f52fa39ea377", "330a7b3997f0b5c9"]
