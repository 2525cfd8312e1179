"""The mails of sentences.txt, compared by what they do with the orders that they mean."""

from pathlib import Path

import pytest

from judge.games.usa.rules import checks, movement, sequence
from judge.games.usa.rules.orders import AutoPlace, AutoStrike, Regroup, Split, StandingOrder
from tests.games.usa.helpers import BOARD, play, position, refusals, send, started

POSITIONS = {
    "WEST": position(
        "WEST",
        """W1 [WEST] WEST 1 mec 1 arm | W2 [WEST] WEST 3 inf 1 arm 1 bmb | W4 [WEST] WEST 2 mec 2 hel
        W5 [WEST] WEST 3 inf 1 hel | W6 [WEST] WEST 2 inf 2 arm | LOS [WEST] WEST 2 inf 1 arm
        POR [USA] USA 2 inf | SFO [USA] USA 2 inf | SEA [USA] USA 1 inf | SDG [USA] USA 1 inf""",
    ),
    "USA": position(
        "USA",
        """WAS [EAST] EAST 2 inf 1 arm | SGA [EAST] EAST 1 mec | SAT [SOUTH] SOUTH 2 inf | PHL [USA] USA 1 mec 1 arm
        NYC [USA] USA 2 inf 1 arm | PIT [USA] USA 1 hel 2 bmb | ATL [USA] USA 1 arm 1 hel | MEM [USA] USA 1 mec 1 arm
        BOS [USA] USA 2 inf | DAL [USA] USA 1 arm 1 hel | SDG [USA] USA 2 inf; SOUTH 1 arm | CHI [USA] USA 1 bmb""",
        hand="3 mil 1 arm 1 hel",
        tower=True,
        strikes=2,
    ),
    "USA SETUP": started(),
    "WEST SETUP": play(started(), "AUTO PLACE"),
}


def table():
    for line in (Path(__file__).parent / "sentences.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("== "):
            name = line[3:]
        elif line and not line.startswith("#"):
            yield name, *line.split(" => ")


def effect(name, mail):
    """What the mail would do, however its orders are spelled: "?" if it is refused, "-" if it orders nothing."""
    state = POSITIONS[name]
    rest = "\nAUTO PLACE" * (name == "USA SETUP")
    step = send(state, mail.replace(" | ", "\n") + rest)
    orders = [order for block in step.state.blocks.values() for order in block.orders]
    orders += [order for standing in step.state.standing.values() for order in standing.orders()]
    if refusals(step) or not orders:
        return "?" if refusals(step) else "-"
    turn = state.turn(BOARD, state.position.mover)
    sequence.prepare(turn, orders)
    won = checks.all_won(turn)
    for order in orders:
        if isinstance(order, Regroup):
            movement.regroup(won, order)
    others = {order for order in orders if isinstance(order, StandingOrder | Split | AutoPlace | AutoStrike)}
    return turn.position, turn.strikes, won.position, others


@pytest.mark.parametrize(("name", "mail", "meant"), list(table()))
def test_a_mail_in_a_players_own_words(name, mail, meant):
    if meant in ("?", "-"):
        assert effect(name, mail) == meant
    else:
        assert effect(name, mail) == effect(name, meant) not in ("?", "-")
