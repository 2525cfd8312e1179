"""Invasions' implementation of `WinterText`."""

from collections.abc import Iterator, Mapping, Sequence

from judge.core.play import Role, Table
from judge.games.diplomacy.invasions.choices import choices
from judge.games.diplomacy.invasions.text import events, help, prompt, realms
from judge.games.diplomacy.rules.orders import Topic
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change, Event
from judge.games.diplomacy.rules.variant import Life, Nation, Variant
from judge.games.diplomacy.text.winter_text import Asked, WinterText
from judge.games.diplomacy.text.wording import Wording

_EVENT_TERMS = {Change.FLAGGED: "flag", Change.EMPIRE: "empire", Change.TARGET_TAKEN: "raise", Change.FROZEN: "frozen"}
_TOPIC_TERMS = {
    Topic.DESTROY: "home",
    Topic.HSC: "home",
    Topic.ISC: "imperial centre",
    Topic.ICC: "capital",
    Topic.BSC: "build site",
    Topic.TARGET: "imperial order",
}


class InvasionsText(WinterText):
    ground = "home or build site"

    orders = help.ORDERS
    terms = help.TERMS
    edit_usage = staticmethod(help.edit_usage)
    rules = staticmethod(help.rules)
    first_winter = staticmethod(help.first_winter)

    defaults = events.DEFAULTS
    event_words = staticmethod(events.event_words)
    sentences = events.EVENTS
    event_terms = _EVENT_TERMS
    great_news = (Change.EMPIRE, Change.ROME, Change.TARGET_TAKEN, Change.HOME_REGAINED)
    small_news = (Change.HOME_NAMED, Change.TARGET_ANNOUNCED)

    row_kinds = realms.ROW_KINDS
    rows = staticmethod(realms.rows)
    with_rows = staticmethod(realms.with_rows)

    suggested = staticmethod(prompt.suggested)

    def is_typical(self, nation: Nation) -> bool:
        return nation.life is Life.TRIBE

    def example_names(self, variant: Variant) -> Mapping[str, str]:
        return {"target": variant.board.name_of(variant.rome)} if variant.rome else {}

    def tables(self, words: Wording, position: Position) -> Sequence[Table]:
        return [realms.table(words, position)]

    def title(self, position: Position, power: Role) -> str:
        return "an Empire" if position.realms[power].empire else ""

    def asked(self, words: Wording, position: Position, power: Role, silent: Sequence[Event]) -> Asked:
        return prompt.DeclarationsPrompt(words, position, power).asked(silent)

    def asked_terms(self, variant: Variant, position: Position, power: Role) -> Iterator[str]:
        return (_TOPIC_TERMS[choice.topic] for choice in choices(variant, position, power))
