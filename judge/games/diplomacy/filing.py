"""Putting a mail's orders on file, for this phase or a later one."""

from collections.abc import Mapping, Sequence

from judge.core.play import Doubt, Line, Outcome, Role, Roles, Step, Verdict
from judge.games.diplomacy.parse.reading import Given, Reading, Source, read
from judge.games.diplomacy.rules import turn, winter
from judge.games.diplomacy.rules.builds import unranked_allowance
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS
from judge.games.diplomacy.rules.orders import Order, list_of, province_of
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.storage import Kept, State
from judge.games.diplomacy.text.wording import Wording

# What one seat may have stored for later phases.
MOST_KEPT_LINES = 300
MOST_KEPT_CHARACTERS = 12_000


def submit(variant: Variant, state: State, roles: Roles, lines: Sequence[Line], source: Source) -> Step[State]:
    reading = read(variant, state.position, roles, lines, source)
    state = file(variant, state, reading)
    if reading.clear or reading.blocks or reading.early:
        state = _keep(state, roles, reading)
    waits = {} if reading.wait is None else dict.fromkeys(roles, reading.wait)
    return Step(state, (), tuple(reading.verdicts), waits)


def file(variant: Variant, state: State, reading: Reading) -> State:
    """File the orders for this phase. Those that turn out not to count get verdicts in `reading`."""
    position, orders = state.position, {}
    senders = sorted({given.power for given in reading.orders})
    for power in senders:
        new = [given for given in reading.orders if given.power == power]
        if position.phase.kind == ADJUSTMENTS:
            orders[power] = _winter_lists(variant, position, state.orders.get(power, ()), new, reading.verdicts)
        else:
            orders[power] = _by_unit(state.orders.get(power, ()), new)
    state = state._replace(orders=state.orders.updated(orders), passed=state.passed | reading.passes)
    changed = state.acting.intersection((*senders, *reading.passes))
    owing = {power for power in changed if not _is_complete(variant, state, power)}
    return state._replace(waiting=state.waiting - changed | owing)


def _by_unit(old: Sequence[Order], new: Sequence[Given]) -> tuple[Order, ...]:
    """The last valid order for a unit stands."""
    standing = {province_of(order): order for order in old}
    for given in new:
        if not (given.weak and province_of(given.order) in standing):
            standing[province_of(given.order)] = given.order
    return tuple(standing.values())


def _winter_lists(
    variant: Variant, position: Position, old: Sequence[Order], new: Sequence[Given], verdicts: list[Verdict]
) -> tuple[Order, ...]:
    """Each list in the mail replaces that list on file.

    Builds and removals beyond those due are dropped. A declaration that does not count stays on file, for a later mail
    may make it count.
    """
    power = new[0].power
    replaced = {list_of(given.order) for given in new}
    orders = [*(order for order in old if list_of(order) not in replaced), *(given.order for given in new)]
    plan = winter.plan(variant, position, power, orders)
    lines = {given.order: given.line for given in new}
    for order, reason in dict(plan.skipped).items():
        if list_of(order) is None:
            remark = f'"{Wording(variant).order(position, power, order)}" is not used. {reason}'
            verdicts.append(Verdict(lines.get(order, new[0].line), Outcome.ACCEPTED, Doubt(remark)))
    verdicts.sort(key=lambda verdict: verdict.line.number)
    return with_declarations(plan, orders)


def with_declarations(plan: winter.Plan, orders: Sequence[Order]) -> tuple[Order, ...]:
    adjustments = (order for order in plan.kept if list_of(order) is None)
    return (*adjustments, *dict.fromkeys(order for order in orders if list_of(order)))


def counting(variant: Variant, state: State) -> Mapping[Role, tuple[Order, ...]]:
    """The orders on file, but for the declarations that do not count as things stand."""
    if state.position.phase.kind != ADJUSTMENTS:
        return state.orders
    return {power: winter.plan(variant, state.position, power, given).kept for power, given in state.orders.items()}


def _is_complete(variant: Variant, state: State, power: Role) -> bool:
    position, orders = state.position, state.orders.get(power, ())
    if position.phase.kind != ADJUSTMENTS:
        units = [unit for unit in position.units_to_order(power) if not position.is_frozen(unit)]
        return set(map(province_of, orders)).issuperset(unit.province for unit in units)
    if power in state.passed:
        return True
    if not orders:
        return False
    adjusted = sum(result.given for result in winter.plan(variant, position, power, orders).results)
    awaited = unranked_allowance(variant, position, power, orders).awaited
    return adjusted >= awaited and variant.winter.is_answered(variant, position, power, orders)


def with_waiting(variant: Variant, state: State) -> State:
    """Work out who has something to decide, and who still owes it."""
    acting = turn.acting(variant, state.position) if state.begun else frozenset()
    waiting = frozenset(power for power in acting if not _is_complete(variant, state, power))
    return state._replace(acting=acting, waiting=waiting)


def _keep(state: State, roles: Roles, reading: Reading) -> State:
    """Store the mail's PHASE blocks and ranked lists, if all of them fit."""
    new: dict[tuple[object, ...], Kept] = {}
    for _, entry in reading.early:
        owner = frozenset({entry.power})
        key = (entry.phase, owner, entry.subject)
        before = new[key].lines if key in new and entry.phase.kind == ADJUSTMENTS else ()
        new[key] = Kept(entry.phase, owner, (*before, entry.text), entry.subject)
    blocks = [Kept(block.phase, roles, tuple(line.text for line in block.lines)) for block in reading.blocks]
    if reading.clear:
        state = state._replace(kept=tuple(each for each in state.kept if not each.roles <= roles))
    old = [each for each in state.kept if (each.phase, each.roles, each.subject) not in new and each not in blocks]
    kept = (*old, *new.values(), *(block for block in blocks if block.lines))

    own = [line for each in kept if each.roles & roles for line in each.lines]
    if len(own) <= MOST_KEPT_LINES and sum(map(len, own)) <= MOST_KEPT_CHARACTERS:
        return state._replace(kept=kept)
    reason = (
        f"Not kept: a seat may store {MOST_KEPT_LINES} lines and {MOST_KEPT_CHARACTERS} characters for later phases. "
        "CLEAR drops what is stored."
    )
    numbers = {line.number for block in reading.blocks for line in (block.head, *block.lines)}
    numbers.update(line.number for line, _ in reading.early)
    refused = {verdict.line: None for verdict in reading.verdicts if verdict.line.number in numbers}
    reading.verdicts[:] = [verdict for verdict in reading.verdicts if verdict.line not in refused]
    reading.verdicts += [Verdict(line, Outcome.REFUSED, reason) for line in refused]
    reading.verdicts.sort(key=lambda verdict: verdict.line.number)
    return state
