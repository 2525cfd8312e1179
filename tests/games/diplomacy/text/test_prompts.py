import re
import textwrap
from itertools import combinations
from random import Random

import pytest

from judge.core.plain_text import as_text, plain
from judge.core.play import Outcome
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.invasions.choices import Basis, choices
from judge.games.diplomacy.rules.legal_orders import LegalOrders
from judge.games.diplomacy.rules.orders import Declare
from judge.games.diplomacy.text.wording import Wording
from tests.games.diplomacy.text.helpers import (
    Game,
    flat,
    items_in,
    lines_of,
    odd_winter,
    played,
    reads,
    rules_of,
    to_copy,
    whole,
)


def test_a_winter_briefing_tells_the_builds_the_choices_and_the_defaults():
    game = Game(
        "invasions",
        "F470M",
        units={"FRANKS": "A LUT, A AMC, A AQU, A GES, A GEI"},
        centers={"FRANKS": "BEL FRA LUT AMC AQU GES GEI"},
        FRANKS={"bsc": "BEL LUT AQU", "hsc": "FRA", "flag": 2},
    )
    game.advance()
    briefing = game.brief("FRANKS")
    assert len(game.step.notices) == 1
    assert briefing.task == "build 2 units, name a home, choose build sites"
    assert reads(briefing.todo).startswith(
        "This winter you may build 2 units, and you must name a new home (HSC) and choose 2 build sites (BSC) for "
        "next winter. Should you stay silent, the judge will let 2 builds go unused, make Aquitania"
    )
    for part in ("You have 7 centres and 5 units", "Belgica (army or fleet) or Franconia (army)"):
        assert part in reads(briefing.board)
    assert to_copy(briefing.board) == ["Build Army Belgica\nBuild Army Franconia\nHSC Aquitania\nBSC Belgica, Lutetia"]


def site_choices(briefing):
    (item,) = [each for each in items_in(briefing.board) if "(BSC)" in plain(each.words)]
    return f"{plain(item.words)} {plain(item.note)}"


def test_the_default_home_is_offered_as_a_site_since_another_can_be_named():
    game = Game(
        "invasions",
        "W470A",
        {"FRANKS": "A BEL, A FRA, A LUT"},
        {"FRANKS": "BEL FRA LUT"},
        FRANKS={"bsc": "BEL FRA", "flag": 1},
    )
    assert "Choose from Belgica, Franconia and Lutetia." in site_choices(game.brief("FRANKS"))


@pytest.mark.slow
def test_no_site_that_some_answer_makes_valid_is_left_out():
    random, variant = Random(11), open_variant("invasions9")
    for _ in range(30):
        state = odd_winter(random)
        position, briefing = state.position, rules_of("invasions9").brief(state, frozenset({"FRANKS"}), [])
        for choice in choices(variant, position, "FRANKS"):
            for named in combinations(choice.options, choice.places) if choice.topic in ("HSC", "DESTROY HSC") else ():
                after = choices(variant, position, "FRANKS", [Declare(choice.topic, code) for code in named])
                for code in (code for each in after if each.basis is Basis.SITES for code in each.options):
                    assert variant.board.name_of(code) in site_choices(briefing)


def test_a_power_that_loses_several_homes_is_asked_for_them_all():
    game = Game("invasions", "W470A", {}, {"FRANKS": "BEL FRA LUT AMC"}, FRANKS={"hsc": "BEL FRA LUT AMC"})
    assert "must give up 2 homes (DESTROY HSC)" in reads(game.brief("FRANKS").todo)
    game.send("FRANKS", "Waive all\nDESTROY HSC Belgica")
    assert game.status.waiting == {"FRANKS"}
    game.send("FRANKS", "DESTROY HSC Belgica, Lutetia")
    assert game.status.waiting == set()


def test_a_power_with_nothing_to_decide_is_told_so_and_not_waited_for():
    game = Game("invasions", "F460M")
    game.advance()
    briefing = game.brief("FRANKS")
    assert (game.status.waiting, briefing.task, to_copy(briefing.board)) == (set(), "", [])
    assert "nothing to decide" in reads(briefing.todo)


def rewrapped(text, width=72):
    return "\n".join(part for line in text.splitlines() for part in textwrap.wrap(line, width) or [""])


def assert_block_is_accepted(rules, state, seat, reports=()):
    briefing = rules.brief(state, seat, reports)
    text, blocks = as_text(whole(briefing)), to_copy(briefing.board)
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


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "invasions9"])
def test_the_block_of_every_prompt_in_a_game_is_accepted_alone_or_with_the_whole_prompt(variant):
    rules, steps = played(variant, 3, 14)
    for step in steps:
        for seat in rules.seats(step.state):
            assert_block_is_accepted(rules, step.state, seat, [step.notices[0].report])


@pytest.mark.slow
def test_the_block_is_accepted_under_every_ruling():
    random, met = Random(5), set()
    for _ in range(70):
        state = odd_winter(random)
        assert_block_is_accepted(rules_of("invasions9"), state, frozenset({"FRANKS", "SLAVIANS"}))
        for power in ("FRANKS", "SLAVIANS"):
            met.update(choice.basis for choice in choices(open_variant("invasions9"), state.position, power))
    assert met == set(Basis)


@pytest.mark.slow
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


def test_orders_in_a_players_words_parse_back_to_themselves():
    variant = open_variant("standard")
    game = Game(units={"ENGLAND": "A LON, F ENG, F MAO, F POR", "FRANCE": "A BRE, F GAS"})
    words, position = Wording(variant), game.state.position
    for order in LegalOrders(variant, position).of_power("ENGLAND"):
        game.send("ENGLAND", words.spoken(position, "ENGLAND", order))
        assert str(order) in game.orders("ENGLAND")


@pytest.mark.slow
def test_the_example_of_each_optional_declaration_counts():
    rules, random, seat, topics = rules_of("invasions9"), Random(5), frozenset({"FRANKS"}), set()
    for _ in range(40):
        state = odd_winter(random)
        for example in re.findall(r'write "(.*?)"', reads(rules.brief(state, seat, []).board)):
            (order,) = rules.show(rules.submit(state, seat, lines_of(example)).state)["orders"]["FRANKS"]
            topics.add(order[:-4])
    assert topics == {"DESTROY HSC", "HSC", "ISC", "ICC", "IMPERIAL ORDER"}
