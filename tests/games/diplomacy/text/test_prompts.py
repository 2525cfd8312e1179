import textwrap
from random import Random

import pytest

from judge.core.play import Outcome
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.invasions.choices import Basis, choices
from judge.games.diplomacy.text.prompts import INVITATION
from tests.games.diplomacy.text.helpers import Game, flat, lines_of, odd_winter, played, rules_of


def test_a_winter_prompt_tells_the_builds_the_flag_the_choices_and_the_defaults():
    game = Game(
        "invasions",
        "F470M",
        units={"FRANKS": "A LUT, A AMC, A AQU, A GES, A GEI"},
        centers={"FRANKS": "BEL FRA LUT AMC AQU GES GEI"},
        FRANKS={"bsc": "BEL LUT AQU", "hsc": "FRA", "flag": 2},
    )
    game.advance()
    notice = game.notice("FRANKS", "Winter")
    told, _, block = notice.text.partition(INVITATION)
    assert not notice.postscript
    for part in (
        "You have 7 centres and 5 units, so you may build 2 units.",
        "| Belgica: army or fleet | Franconia: army",
        "You carry the flag [H+2].",
        "you must name one new HSC",
        "Your choices are: | Aquitania, Belgica, Lutetia",
        "You have 2 BSCs to name",
        "the judge will waive your 2 unused builds, and it will make Aquitania your new HSC",
    ):
        assert part in flat(told)
    assert block.split("\n")[2:] == [
        "Franks:",
        "BUILD Army Belgica",
        "BUILD Army Franconia",
        "HSC Aquitania",
        "BSC Belgica, Lutetia",
    ]


def test_a_power_with_nothing_to_decide_is_told_so_and_not_waited_for():
    game = Game("invasions", "F460M")
    game.advance()
    assert game.status.waiting == set()
    assert "nothing to decide" in game.notice("FRANKS", "F0460B Winter").text


def rewrapped(text, width=72):
    return "\n".join(part for line in text.splitlines() for part in textwrap.wrap(line, width) or [""])


def assert_block_is_accepted(rules, state, seat):
    text = rules.prompt(state, seat)
    blocks = [rules.prompt(state, frozenset({power})).partition(INVITATION)[2] for power in sorted(seat)]
    alone, pasted = (rules.submit(state, seat, lines_of(each)) for each in ("\n".join(blocks), text))
    for step in (alone, pasted):
        assert [each for each in step.verdicts if each.outcome is Outcome.REFUSED] == [], text
    assert not any(each.remark for each in alone.verdicts if each.line.text != "PASS"), text
    assert alone.state == pasted.state, text
    assert not rules.status(alone.state).waiting & seat, text

    assert rules.submit(state, seat, lines_of(rewrapped(text))).state == alone.state, rewrapped(text)

    receipt = rules.on_file(alone.state, seat)
    assert "does not count" not in flat(receipt)
    again = rules.submit(state, seat, lines_of(receipt))
    assert [each for each in again.verdicts if each.outcome is Outcome.REFUSED] == [], receipt
    assert rules.show(again.state) == rules.show(alone.state), receipt


@pytest.mark.parametrize("variant", ["standard", "invasions9"])
def test_the_block_of_every_prompt_in_a_game_is_accepted_alone_or_with_the_whole_prompt(variant):
    rules, steps = played(variant, 3, 14)
    for step in (each for each in steps if rules.status(each.state).pace != "move"):
        for seat in rules.seats(step.state):
            assert_block_is_accepted(rules, step.state, seat)


def test_the_block_is_accepted_under_every_ruling():
    random, met = Random(5), set()
    for _ in range(70):
        state = odd_winter(random)
        assert_block_is_accepted(rules_of("invasions9"), state, frozenset({"FRANKS", "SLAVIANS"}))
        for power in ("FRANKS", "SLAVIANS"):
            met.update(choice.basis for choice in choices(open_variant("invasions9"), state.position, power))
    assert met == set(Basis)


@pytest.mark.parametrize("variant", ["standard", "invasions9"])
def test_printed_orders_parse_back_to_themselves(variant):
    rules, steps = played(variant, 3, 14)
    random = Random(7)
    for step in steps:
        for seat in rules.seats(step.state):
            sent = rules.submit(step.state, seat, lines_of("\n".join(rules.play(step.state, seat, random))))
            assert {each.outcome for each in sent.verdicts} <= {Outcome.ACCEPTED}
            orders = rules.show(sent.state)["orders"]
            spelled = "\n".join(f"{power}: {order}" for power in orders for order in orders[power])
            for text in (rewrapped(rules.on_file(sent.state, seat)), spelled):
                again = rules.submit(step.state, seat, lines_of(text))
                assert Outcome.REFUSED not in {each.outcome for each in again.verdicts}, text
                read = rules.show(again.state)["orders"]
                assert {power: sorted(read[power]) for power in read} == {
                    power: sorted(orders[power]) for power in orders
                }
