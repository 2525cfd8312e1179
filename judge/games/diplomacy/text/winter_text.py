"""A winter's share of the text. This class is the standard winter's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.core.document import Item
from judge.core.play import Role, Table, Usage
from judge.games.diplomacy.rules.orders import Order, Topic
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change, Event
from judge.games.diplomacy.rules.variant import Nation, Variant
from judge.games.diplomacy.text.wording import Wording

ONE_UNIT_A_CENTRE = "You build or remove units until you have one for each centre."


class RowKind(NamedTuple):
    """A row in the list of what a power has."""

    name: str  # in plain text
    title: str  # on a page
    key: str = ""  # explains the name


class Asked(NamedTuple):
    """What a power is asked after its builds and removals. Each duty is a phrase, such as "name a new home"."""

    must: Sequence[str] = ()
    may: Sequence[str] = ()
    tasks: Mapping[Topic, str] = {}  # what it must do, in fewer words, for a mail's subject
    items: Sequence[Item] = ()


class WinterText:
    ground = "home centre"  # where a power builds

    # HELP and RULES

    orders: Sequence[Usage] = ()
    terms: Mapping[tuple[str, ...], str] = {}  # as in `glossary`

    def edit_usage(self, usual: Usage) -> Usage:
        return usual

    def is_typical(self, nation: Nation) -> bool:
        """Whether a power will do for the examples."""
        return True

    def example_names(self, variant: Variant) -> Mapping[str, str]:
        """Those that take the place of the usual ones."""
        return {}

    def rules(self, words: Wording) -> Mapping[str, str]:
        """By title."""
        where = "New units go in the centres that you began with, if empty and still yours."
        return {"Winter. ": f"{ONE_UNIT_A_CENTRE} {where}"}

    def first_winter(self, events: Iterable[Event]) -> Iterator[str]:
        """Further sentences for the worked year, whose winter brings these events."""
        yield from ()

    # Results

    sentences: Mapping[Change, str] = {}  # for its own events, as in `causes`
    great_news: Sequence[Change] = ()  # the headlines that come first
    small_news: Sequence[Change] = ()  # and those that come last
    event_terms: Mapping[Change, str] = {}  # the term that a practice game explains when it happens

    def event_words(self, words: Wording, event: Event) -> Mapping[str, object]:
        """What else fills the `sentences`."""
        return {}

    # The position

    row_kinds: Sequence[RowKind] = ()

    def rows(self, words: Wording, position: Position, power: Role) -> Iterator[tuple[RowKind, list[str]]]:
        yield from ()

    def with_rows(self, variant: Variant, position: Position, rows: Iterable[tuple[Role, str, list[str]]]) -> Position:
        """Read `rows` back. Each comes with its power and its name."""
        return position

    def tables(self, words: Wording, position: Position) -> Sequence[Table]:
        return []

    def title(self, position: Position, power: Role) -> str:
        """What a power has risen to, if anything."""
        return ""

    # Asking for orders

    defaults: Mapping[Change, str] = {}  # what the judge will do for a silent power; {} is the provinces

    def asked(self, words: Wording, position: Position, power: Role, silent: Sequence[Event]) -> Asked:
        """`silent` is what happens if the power orders nothing."""
        return Asked()

    def suggested(self, variant: Variant, position: Position, power: Role, given: Sequence[Order]) -> Iterator[Order]:
        """The declarations that these orders lack."""
        yield from ()

    def asked_terms(self, variant: Variant, position: Position, power: Role) -> Iterator[str]:
        """The terms that a practice game explains before this winter."""
        yield from ()


class AnywhereText(WinterText):
    ground = "centre"

    def rules(self, words: Wording) -> Mapping[str, str]:
        return {"Winter. ": f"{ONE_UNIT_A_CENTRE} New units go in any empty centre that you own."}
