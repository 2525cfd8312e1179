"""Whole turns worked by hand from the rules, and three battles' exact odds."""

import re
from typing import NamedTuple

import pytest

from judge.games.usa.rules import odds
from judge.games.usa.rules.board import Terrain
from judge.games.usa.rules.position import Unit
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.units import spell
from tests.games.usa.helpers import (
    BOARD,
    RULES,
    at,
    board_of,
    broken,
    dealt,
    held,
    play,
    position,
    result,
    said,
    send,
    units,
)


class Example(NamedTuple):
    start: object
    orders: str
    dice: str
    throws: str  # as the result prints them
    end: str
    says: tuple = ()
    refused: tuple = ()  # other orders, each with the rule that they break


def usa(text, **fields):
    return dealt(position("USA", text, **fields))


ELEVEN_ARM = "BOS [USA] USA 5 arm | NYC [USA] USA 5 arm | PHL [USA] USA 1 arm |"
SEVENTEEN_CITIES = (
    held("WEST", ["SEA", "POR", "SFO", "LOS", "SDG", "SLC"], "1 inf")
    + held("SOUTH", ["PHX", "SAT", "HOU", "DAL", "NOL"], "1 inf")
    + held("EAST", ["MIA", "TAM", "ATL", "WAS", "PHL", "NYC"], "1 inf")
    + "CHI [USA, tower] | DEN [USA] WEST 3 inf |"
)

EXAMPLES = {
    "terrain and the order of the dice": Example(
        position(
            "WEST",
            """POR [USA, tower] USA 2 inf | SEA [USA] USA 1 mil 1 inf
                 W2 [WEST] WEST 1 inf 1 arm 1 bmb | WWA [WEST] WEST 1 mec 1 arm""",
        ),
        "MOVE 1 mec 1 arm WWA-SEA | MOVE 1 inf 1 arm 1 bmb W2-POR",
        "3 6 7 4 2 2 3 5 4",
        "inf 3/3* arm 6/5 bmb 7/7* inf 4/3 inf 2/3* mec 2/1 arm 3/3* mil 5/5* inf 4/3",
        "POR [WEST] WEST 1 arm | SEA [USA] WEST 1 arm; USA 1 inf | W2 [WEST] WEST 1 bmb | WWA [WEST]",
        ("The bmb from POR lands in W2.", "Its tower is destroyed."),
    ),
    "blitz": Example(
        position(
            "WEST",
            """NWC [WEST] WEST 1 arm | SEA [USA] USA 1 inf
                 W1 [WEST] WEST 1 mec 1 arm | W4 [WEST] WEST 1 inf 1 arm""",
        ),
        "MOVE 1 arm W1-WWA-SEA | MOVE 1 arm W4-CCA-W4 | REGROUP 1 inf W4-CCA | REGROUP 1 mec W1-WWA-POR",
        "4 9",
        "arm 4/3 inf 9/3",
        """CCA [WEST] WEST 1 inf | NWC [WEST] WEST 1 arm | SEA [USA] WEST 1 arm; USA 1 inf
        W1 [WEST] WEST 1 mec | W4 [WEST] WEST 1 arm | WWA [WEST]""",
        ("REGROUP 1 mec W1-WWA-POR (skipped)",),
        (("MOVE 1 arm W1-WWA-SEA | MOVE 1 mec W1-WWA-POR", "5.3"), ("MOVE 1 arm NWC-NEC-WNV", "5.3")),
    ),
    "stacking in the order written": Example(
        position(
            "EAST",
            """E1 [EAST] EAST 5 inf | E2 [EAST] EAST 1 arm | E3 [EAST] EAST 1 inf
                 ENC [EAST] EAST 1 inf 1 mec | WAS [USA] USA 1 inf""",
        ),
        "MOVE 5 inf E1-WAS | MOVE 1 arm E2-E1-WAS | MOVE 1 inf ENC-WAS | REGROUP 1 mec ENC-WAS",
        "3 4 5 6 7 3 5 8",
        "inf 3/3* inf 4/3 inf 5/3 inf 6/3 inf 7/3 inf 3/3* arm 5/5* inf 8/3",
        "E3 [EAST] EAST 1 inf | ENC [EAST] EAST 1 mec | WAS [EAST] EAST 6 inf 1 arm",
        ("REGROUP 1 mec ENC-WAS (skipped)",),
        (("MOVE 1 arm E2-E1-WAS | MOVE 5 inf E1-WAS", "5.2"),),
    ),
    "contested territories": Example(
        usa("DAL [USA] SOUTH 1 inf 1 arm; USA 1 inf 1 arm | HOU [SOUTH] SOUTH 1 inf"),
        "MOVE 1 arm DAL-NOL-HOU",
        "3 1 10 4 4",
        "inf 3/2 inf 1/3* arm 10/5 arm 4/4* inf 4/3",
        "DAL [USA] SOUTH 1 inf 1 arm | HOU [USA] USA 1 arm",
        ("USA tokens: 3",),
        (("MOVE 1 arm DAL-HOU", "5.5"),),
    ),
    "strikes and liberation": Example(
        usa("""CHI [USA, tower] | LOS [WEST] WEST 1 inf 1 bmb | PHX [SOUTH] SOUTH 1 arm | S2 [SOUTH] SOUTH 1 inf
            SCA [USA] USA 1 arm | SEA [USA, tower] WEST 1 inf"""),
        "TOWER DET | MOVE 1 arm SCA-LOS | STRIKE SEA PHX LOS",
        "7 4 8 2 7",
        "strike 7/7* arm 4/4* bmb 8/7 strike 2/7* strike 7/7*",
        """CHI [USA, tower] | DET [USA, tower] | LOS [USA] USA 1 arm | PHX [SOUTH] | S2 [SOUTH] SOUTH 1 inf
        SEA [USA, tower]""",
        ("USA tokens: 4", "liberating LOS", "liberating SEA"),
        (("STRIKE LOS LOS", "5.6"), ("STRIKE S2", "5.6")),
    ),
    "aircraft getting home": Example(
        position(
            "WEST", "EOR [USA] USA 1 inf | W2 [WEST] WEST 2 hel | W3 [WEST] WEST 1 hel 1 bmb | WNV [USA] USA 1 inf"
        ),
        "MOVE 1 hel W2-EOR | MOVE 1 hel W2-POR | MOVE 1 hel 1 bmb W3-WNV | REGROUP 1 hel POR-W6 | REGROUP 1 hel POR-W4",
        "4 6 6 8 9",
        "hel 4/4* inf 6/3 hel 6/5 bmb 8/7 inf 9/3",
        "W2 [WEST] WEST 1 hel | W3 [WEST] WEST 1 hel 1 bmb | W4 [WEST] WEST 1 hel | WNV [USA] USA 1 inf",
        (
            "REGROUP 1 hel POR-W6 (skipped)",
            "The hel from EOR lands in W2. The hel from WNV lands in W3. The bmb from WNV lands in W3.",
        ),
        (("MOVE 1 hel W3-ENV", "5.1"),),
    ),
    "keeping a land unit": Example(
        position(
            "SOUTH",
            """CTX [SOUTH] SOUTH 1 inf | DAL [USA] USA 2 inf | S1 [SOUTH] SOUTH 1 hel
                 S2 [SOUTH] SOUTH 5 inf | S6 [SOUTH] SOUTH 1 hel 1 bmb | STX [SOUTH] SOUTH 1 bmb""",
        ),
        """MOVE 1 inf CTX-DAL | MOVE 1 hel 1 bmb S6-DAL | MOVE 1 hel S1-SFO
        REGROUP 1 hel 1 bmb DAL-S6 | REGROUP 1 bmb STX-DAL | REGROUP 5 inf S2-S1""",
        "9 5 1 3 7",
        "inf 9/3 hel 5/5* bmb 1/7* inf 3/3* inf 7/3",
        """CTX [SOUTH] | DAL [SOUTH] SOUTH 1 inf | S1 [SOUTH] SOUTH 5 inf | S6 [SOUTH] SOUTH 1 bmb
        STX [SOUTH] SOUTH 1 bmb""",
        ("DAL-S6 (only 1 bmb moved)", "STX-DAL (skipped)", "The hel in SFO has no base in range, and is destroyed"),
    ),
    "cards and placing": Example(
        dealt(
            position(
                "USA",
                ELEVEN_ARM
                + """CHI [EAST] EAST 1 inf | CMT [WEST] WEST 1 inf | DEN [USA] USA 2 mil
                     WID [WEST] WEST 1 inf | WWA [WEST]""",
                tokens=3,
                drawn=("Mountain Guerrillas",) * 2,
            ),
            "5 2 2 4 8",
            decks="2 2 3",
        ),
        "TOWER KAN | PLACE 1 mil CMT | PLACE 1 mil WWA | PLACE 1 arm DEN | PLACE 1 mec STL",
        "4 6",
        "mil 4/4* inf 6/3",
        ELEVEN_ARM
        + """CHI [EAST] EAST 1 inf | CMT [USA] USA 1 mil | DEN [USA] USA 2 mil 1 arm | KAN [USA, tower]
        STL [USA] USA 1 mec | WID [WEST] WEST 1 inf | WWA [USA] USA 1 mil""",
        refused=(
            ("PLACE 1 arm STL | PLACE 1 arm MEM", "4.4"),
            ("TOWER KAN | PLACE 1 mil KAN", "4.5"),
            ("PLACE 1 mil DEN", "4.5"),
            ("PLACE 1 mil WID", "4.5"),
        ),
    ),
    "two invaders in one city": Example(
        usa("NAZ [USA] USA 1 mil 1 arm 1 hel | PHX [USA] WEST 1 arm; SOUTH 1 inf 1 mec"),
        "MOVE 1 mil 1 arm 1 hel NAZ-PHX | REGROUP 1 hel PHX-NAZ",
        "5 5 6 4 4 4",
        "mil 5/5* arm 5/5* hel 6/5 arm 4/5* inf 4/3 mec 4/3",
        "PHX [USA] SOUTH 1 mec; USA 1 arm 1 hel",
        ("REGROUP 1 hel PHX-NAZ (skipped)",),
    ),
    "invader reinforcements": Example(
        position("EAST", "E1 [EAST] EAST 4 inf", round=10, pools={"EAST": units("9 inf 1 arm 1 bmb")}),
        "PLACE 1 bmb E1 | PLACE 5 inf E2 | PLACE 1 arm E3 | MOVE 1 arm E3-SSC-NSC",
        "",
        "",
        "E1 [EAST] EAST 4 inf 1 bmb | E2 [EAST] EAST 5 inf | NSC [EAST] EAST 1 arm | SSC [EAST]",
        ("EAST pool: 4 inf, too late to use.",),
        (("PLACE 2 inf E1 | MOVE 4 inf E1-WAS", "4.1"), ("PLACE 5 inf E2 | PLACE 4 inf E3", "4.1")),
    ),
    "victory": Example(
        usa(SEVENTEEN_CITIES + "MEM [EAST] EAST 1 inf | SMO [USA] USA 1 inf", round=12),
        "MOVE 1 inf SMO-MEM | STRIKE MEM",
        "6",
        "strike 6/7*",
        SEVENTEEN_CITIES + "MEM [USA] USA 1 inf",
        ("The USA has won, holding 13 cities",),
        (("TOWER DET", "4.5"),),
    ),
    "low luck and a retreat": Example(
        position("SOUTH", "HOU [USA] USA 2 inf 2 arm | S6 [SOUTH] SOUTH 1 inf 3 arm", "low-luck", "rounds -1"),
        "RETREAT BELOW 3 | MOVE 1 inf 3 arm S6-HOU",
        "9 7 2 4",
        "rest 9/8 rest 7/6 rest 2/2* rest 4/3",
        "HOU [USA] USA 1 arm | S6 [SOUTH] SOUTH 2 arm",
        (
            "total 18, so 1 sure",
            "total 16, so 1 sure",
            "total 12, so 1 sure",
            "total 13, so 1 sure",
            "SOUTH retreats to S6",
        ),
    ),
}


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_worked_turn(example):
    step = result(example.start, example.orders, example.dice)
    assert board_of(step.state) == board_of(position("USA", example.end))
    assert " ".join(re.findall(r"[a-z]+ \d+/\d+\*?", said(step))) == example.throws
    story = said(step)
    for code, territory in BOARD.territories.items():  # the examples are written in codes
        story = story.replace(BOARD.named(code), code).replace(f"(to {territory.name}, ", "(")
    assert [words for words in example.says if words not in story] == []
    for orders, rule in example.refused:
        assert broken(example.start, orders) == [rule], orders


def test_without_keepland_the_inf_dies_and_the_city_stays_american():
    example = EXAMPLES["keeping a land unit"]
    assert at(play(example.start, f"LOSSES ATTACK inf | {example.orders}", example.dice), "DAL") == "[USA]"


def test_used_up_repeated_and_void_cards():
    now = EXAMPLES["cards and placing"].start.position
    assert now.drawn[2:] == ("Miners", "Chicago Mobilizes", "Steel Defense")
    assert (now.hand.cards, spell(now.hand.units)) == (("Miners", "Steel Defense"), "4 mil 1 mec 2 arm")


@pytest.mark.parametrize(("dice", "winners"), [("6", {"USA"}), ("8 3 9", {"WEST", "SOUTH", "EAST"})])
def test_the_last_battle_decides_the_game(dice, winners):
    example = EXAMPLES["victory"]
    assert RULES.status(play(example.start, example.orders, dice)).winners == winners


@pytest.mark.parametrize(
    ("attack", "strike", "defence", "terrain", "taken", "table"),
    [
        ("1 arm", False, "1 inf", Terrain(), "35", "1 arm,,35 | 1 arm,1 inf,35 | ,1 inf,15 | ,,15"),
        (
            "1 inf 1 arm 1 bmb",
            False,
            "2 inf",
            Terrain(city=True),
            "50",
            "1 inf 1 arm 1 bmb,,24.5 | 1 arm 1 bmb,,21 | 1 arm,,4.5 | 1 inf 1 arm 1 bmb,1 inf,19.355 | "
            "1 arm 1 bmb,1 inf,16.59 | 1 inf 1 arm 1 bmb,2 inf,5.145 | 1 arm 1 bmb,2 inf,4.41 | "
            "1 arm,1 inf,3.555 | 1 arm,2 inf,0.945",
        ),
        (
            "1 mil",
            True,
            "1 inf 1 arm",
            Terrain(mountain=True),
            "14",
            "1 mil,,14 | ,1 arm,28.8 | 1 mil,1 arm,25.2 | ,,14 | ,1 inf 1 arm,11.7 | 1 mil,1 inf 1 arm,6.3",
        ),
    ],
)
def test_exact_odds(attack, strike, defence, terrain, taken, table):
    rows = [row.split(",") for row in table.split(" | ")]
    state = position("USA")
    losses = {"USA": Standing().losses_in("ATTACK", None), "WEST": Standing().losses_in("DEFEND", None)}
    sides = [Unit("USA", kind) for kind in units(attack)], [Unit("WEST", kind) for kind in units(defence)]
    endings = odds.endings(state.turn(BOARD, "USA"), odds.Engagement(*sides, terrain, losses, strike))
    found = {tuple(spell(unit.kind for unit in side) for side in ending): chance for ending, chance in endings.items()}
    assert found == pytest.approx({(left, right): float(chance) / 100 for left, right, chance in rows})

    answer = said(send(state, f"odds {'strike and ' * strike}{attack} vs {defence} {terrain} table"))
    assert f"Taken: {taken}%." in answer
    for left, right, chance in rows:
        shown = re.search(rf"(?:Chance|%) {left or 'none'} {right or 'none'} ([\d.]+)%", answer)
        assert float(shown[1]) == pytest.approx(float(chance), abs=0.051)
