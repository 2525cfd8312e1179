"""The declarations on the page that takes orders."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.core.board_view import Decision, Option, Sign, WrittenOrder
from judge.core.play import Role
from judge.core.words import join
from judge.games.diplomacy.invasions.choices import Basis, Choice, choices
from judge.games.diplomacy.map.order_form import by_label, power_line
from judge.games.diplomacy.map.shapes import shapes_for
from judge.games.diplomacy.rules.orders import Declare, Order, Repeat, Topic, list_of
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.text.wording import Wording


class _Asking(NamedTuple):
    title: str
    question: str
    deed: str  # with a place for the province
    caption: str


_TOPICS = {
    Topic.DESTROY: _Asking("Destroy an HSC", "Which home do you give up?", "Destroy the HSC in {}", "no HSC"),
    Topic.HSC: _Asking("New HSC", "Which centre becomes a home for good?", "Make {} an HSC", "HSC"),
    Topic.ISC: _Asking("New ISC", "Which centre becomes imperial?", "Make {} an ISC", "ISC"),
    Topic.ICC: _Asking("Capital (ICC)", "Which centre becomes your capital?", "Make {} the capital", "ICC"),
    Topic.BSC: _Asking("BSCs", "Where may you build next winter? Best first.", "Name {} as a BSC", "BSC"),
    Topic.TARGET: _Asking("Imperial Order", "Which centre must be taken?", "Give an Imperial Order on {}", "target"),
}


def decisions(words: Wording, position: Position, power: Role, legal: Sequence[Order]) -> Iterator[Decision]:
    asked = choices(words.variant, position, power)
    for topic in Topic:
        if own := [order for order in legal if list_of(order) is topic]:
            yield _declarations(words, power, topic, own, [each for each in asked if each.topic is topic])
    leave = WrittenOrder(power_line(words, power, "PASS"), "Leave the rest to the judge", slot="PASS")
    question = "Have you nothing more to order this winter?"
    yield Decision("Pass", question, [Option("Leave the rest to the judge", order=leave)], "", wanted=0)


def _declarations(
    words: Wording, power: Role, topic: Topic, orders: Sequence[Order], asked: Sequence[Choice]
) -> Decision:
    """Lists are ranked: the judge takes the first names that count, so any number can be given."""
    asking, options = _TOPICS[topic], []
    single = topic in (Topic.ICC, Topic.TARGET)
    for order in orders:
        line = power_line(words, power, order)
        if isinstance(order, Declare):
            name, at = words.place(order.province), shapes_for(words.variant.board).provinces[order.province].center
            slot = topic.value if single else str(order)
            written = WrittenOrder(line, asking.deed.format(name), Sign.DECLARE, [at], asking.caption, slot)
            options.append(Option(name, order.province, written))
        else:
            deed = "Repeat the Imperial Order" if isinstance(order, Repeat) else "Retire the Imperial Order"
            options.append(Option(deed, order=WrittenOrder(line, deed, slot=topic.value)))
    default = [words.place(code) for each in asked for code in each.default]
    places = sum(each.places for each in asked)
    if not asked:
        silence = "This counts only if your other orders make room for it."
    elif topic is Topic.TARGET:
        silence = "It is repeated." if asked[0].basis is Basis.FAILED else "None is given."
    else:
        silence = f"The judge takes {join(default)}." if default else "None is named."
    question = asking.question + (f" Up to {places} count." if places > 1 else " One counts." * (places and not single))
    wanted = sum(each.names_awaited for each in asked if each.must and each.is_open)
    return Decision(asking.title, question, by_label(options), silence, wanted, 1 if single else len(options))
