"""The orders that the archive's board offers, against the rules' own list and the mail parser."""

from random import Random

import pytest

from judge.core.play import Outcome, numbered
from judge.games.diplomacy import filing, storage
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.bot import simple
from judge.games.diplomacy.game import DiplomacyRules
from judge.games.diplomacy.rules import turn
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, read_phase
from judge.games.diplomacy.rules.legal_orders import LegalOrders
from judge.games.diplomacy.rules.position import Unit


def state_of(variant, position):
    return filing.with_waiting(variant, storage.blank(variant, position)._replace(begun=True))


def positions(variant, phases, random):
    position = variant.start()
    for _ in range(phases):
        yield position
        orders = {
            power: simple.play(variant, position, power, random) for power in sorted(turn.acting(variant, position))
        }
        position = turn.advance(variant, position, orders).after


def offered(options):
    places = [option.place for option in options if option.place]
    assert len(set(places)) == len(places), "one tap would mean two things"
    assert len({option.label for option in options}) == len(options)
    for option in options:
        assert bool(option.order) != bool(option.options)
        yield from [option.order] if option.order else offered(option.options)


def check(variant, position, powers=None):
    """Every legal order is offered, and each line that is offered files the order that it stands for."""
    rules, state = DiplomacyRules(variant), state_of(variant, position)
    form, legal, seen = rules.order_form(state), LegalOrders(variant, position), set()
    assert form.decisions.keys() == state.acting
    for power in powers or form.decisions:
        lines = {order.line for decision in form.decisions[power] for order in offered(decision.options)}
        filed = set()
        for line in sorted(lines):
            step = rules.submit(state, frozenset({power}), numbered([form.heading, line]))
            assert {verdict.outcome for verdict in step.verdicts} == {Outcome.ACCEPTED}, (line, step.verdicts)
            assert len(step.state.orders.get(power, ())) == 1 or power in step.state.passed
            filed.update(step.state.orders.get(power, ()))
        assert filed == set(legal.of_power(power))
        seen |= {getattr(order, "topic", type(order).__name__) for order in filed}
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("name", ["standard", "invasions"])
def test_every_offered_order_is_accepted_and_every_legal_one_is_offered(name):
    variant, random, seen = open_variant(name), Random(14), set()
    for position in positions(variant, 24, random):
        acting = sorted(turn.acting(variant, position))
        seen |= check(variant, position, random.sample(acting, 2) if position.phase.kind == MOVEMENT else None)
    assert seen >= {"Hold", "Move", "Support", "Convoy", "Retreat", "Disband", "Build", "Waive"}


def empire(**realm):
    variant = open_variant("invasions")
    start = variant.start()
    held = sorted(variant.board.centers - variant.nations["BYZANTINES"].centers)[:24]
    homes = frozenset({"FRA", "BEL", "LUT", "SAX"})
    position = start._replace(
        phase=read_phase("W460A"),
        owners=dict.fromkeys([*held, *homes], "FRANKS") | {"BYZ": "BYZANTINES"},
        units={code: Unit("FRANKS", "A", code) for code in held if code not in homes},
        realms=start.realms | {"FRANKS": start.realms["FRANKS"]._replace(hsc=homes, empire=True, **realm)},
    )
    assert position.phase.kind == ADJUSTMENTS
    return variant, position


@pytest.mark.slow
def test_an_empire_can_tap_every_declaration():
    seen = check(*empire(last_size=25, held=frozenset({"AQU"})), ["FRANKS"])
    assert seen >= {"HSC", "ISC", "ICC", "IMPERIAL ORDER"}
    seen = check(*empire(isc=frozenset({"FRA"}), icc="FRA", target="BYZ"), ["FRANKS"])
    assert seen >= {"Repeat", "Retire"}


def test_builds_from_raises_are_offered_only_in_the_capital():
    variant, position = empire(isc=frozenset({"FRA"}), icc="FRA", raises=2)
    check(variant, position, ["FRANKS"])
    capital, others, *_ = DiplomacyRules(variant).order_form(state_of(variant, position)).decisions["FRANKS"]
    assert [option.place for option in capital.options if option.place] == ["FRA"]
    assert "FRA" not in [option.place for option in others.options]


def test_the_form_ignores_orders_on_file():
    variant = open_variant("standard")
    rules, state = DiplomacyRules(variant), state_of(variant, variant.start())
    ordered = rules.submit(state, frozenset({"FRANCE"}), numbered(["A Par - Bur"])).state
    assert rules.order_form(ordered) == rules.order_form(state)
