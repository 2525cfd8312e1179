"""What each power must and may declare this winter. The winter's own steps say, so a prompt cannot disagree."""

from collections.abc import Sequence

from judge.core.play import Role
from judge.games.diplomacy.invasions.power_winter import Basis, Choice
from judge.games.diplomacy.invasions.steps import take_steps
from judge.games.diplomacy.rules.orders import Declare, Order, Topic
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Variant

__all__ = ["Basis", "Choice", "choices", "deciding", "possible_sites"]


def choices(variant: Variant, position: Position, power: Role, orders: Sequence[Order] = ()) -> tuple[Choice, ...]:
    """In the order of W2. Each takes the power's earlier `orders`, or else the judge's defaults, as settled."""
    if not position.realms:
        return ()
    return tuple(take_steps(variant, position, {power: orders}, position.units, only=power)[power].choices)


def possible_sites(variant: Variant, position: Position, power: Role) -> Choice | None:
    """The choice of sites, with every centre that could be one, whichever homes the power names or gives up."""
    asked = choices(variant, position, power)
    answers = [
        Declare(choice.topic, option)
        for choice in asked
        if choice.topic in (Topic.DESTROY, Topic.HSC) and choice.must and choice.is_open
        for option in choice.options
    ]
    winters = (asked, *(choices(variant, position, power, [answer]) for answer in answers))
    found = [choice for winter in winters for choice in winter if choice.basis is Basis.SITES]
    options = sorted({option for choice in found for option in choice.options})
    return max(found, key=lambda choice: choice.places)._replace(options=tuple(options)) if found else None


def deciding(variant: Variant, position: Position) -> frozenset[Role]:
    if not position.realms:
        return frozenset()
    winters = take_steps(variant, position, {}, position.units).values()
    return frozenset(winter.power for winter in winters if any(choice.is_open for choice in winter.choices))
