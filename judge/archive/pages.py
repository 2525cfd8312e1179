"""Filling the templates. Jinja escapes every value, so players' text stays text."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import Any
from urllib.parse import quote, urlencode
from zoneinfo import ZoneInfo

from jinja2 import Environment, PackageLoader, StrictUndefined

from judge.archive import board, chart, leaders
from judge.archive.update_state import Site, SiteLedger, TurnSummary, folder_name
from judge.core.document import Document, Paragraph, Shaped, spans
from judge.core.names import fold
from judge.core.play import Json
from judge.core.rules import Rules
from judge.core.svg import for_xml, path
from judge.core.words import WIDTH, count
from judge.host.public import PublicGame, PublicTurn
from judge.store.history import Event

STAGES = {"forming": "Looking for players", "running": "Being played", "paused": "Paused", "over": "Finished"}

_NARROWEST_MAIL = 64


def _moment(time: datetime | float, zone: str = "UTC") -> datetime:
    return (time if isinstance(time, datetime) else datetime.fromtimestamp(time, UTC)).astimezone(ZoneInfo(zone))


def _runs(rows: Sequence[Sequence[str]], column: int) -> list[tuple[str, list[Sequence[str]]]]:
    """Jinja's own `groupby` sorts, and would put Round 10 before Round 2."""
    return [(key, list(run)) for key, run in groupby(rows, lambda row: row[column])]


def _pieces(text: str) -> list[tuple[str, str]]:
    """A notice's text, cut at each break in a sentence: pairs of words and that break.

    A narrow screen closes those breaks up, or every other line would be a stub. Indented lines and columns keep
    theirs, unless the next line plainly goes on with the sentence. The "::" lines for mapping tools go.
    """
    text = re.sub(r"(?m)^(:: (Judge|Deadline): .*\n)+\n*", "", text)
    pieces, start = [], 0
    for found in re.finditer(r"^( *+)(.++)(?=(\n( *+))(\S+))", text, re.MULTILINE):
        indent, line, gap, next_indent, next_word = found.groups()
        full = len(found[0]) <= WIDTH and len(found[0]) + 1 + len(next_word) > _NARROWEST_MAIL
        prose = not indent and not next_indent and "  " not in line
        if full and line[-1] not in ".:)" and (prose or next_word[0].islower()):
            pieces.append((text[start : found.end()], gap))
            start = found.end() + len(gap)
    return [*pieces, (text[start:], "")]


def _mailto(address: str, subject: str, body: str) -> str:
    return f"mailto:{quote(address, '@')}?{urlencode({'subject': subject, 'body': body}, quote_via=quote)}"


_ENVIRONMENT = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_ENVIRONMENT.filters |= {
    "anchor": fold,
    "moment": _moment,
    "runs": _runs,
    "folder": folder_name,
    "path": path,
    "counted": count,
    "pieces": _pieces,
    "mailto": _mailto,
    "spans": spans,
    "zip": zip,
    "kind": lambda block: type(block).__name__,
}
_ENVIRONMENT.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
_ENVIRONMENT.globals |= {"stages": STAGES, "frame": chart}


def render(template: str, **values: object) -> str:
    return for_xml(_ENVIRONMENT.get_template(template).render(values))


def _paragraphs(document: Document) -> Iterator[Paragraph]:
    for block in document:
        if isinstance(block, Shaped):
            yield from _paragraphs(block.blocks)
        elif isinstance(block, Paragraph):
            yield block


def front(site: Site, ledger: SiteLedger) -> str:
    listed = [(name, listing) for name, listing in sorted(ledger.games.items()) if listing]
    games = {stage: [row for row in listed if row[1].stage == stage] for stage in STAGES}
    return render("front.html", site=site, games=games)


class GamePages:
    def __init__(self, site: Site, game: PublicGame, rules: Rules[Any], turns: Sequence[TurnSummary]) -> None:
        self.url = site.url and f"{site.url}{folder_name(game.folder)}/"
        self._site, self._game, self._rules, self._turns = site, game, rules, turns

    def index(self, picture: str, orders_file: str, notices: Sequence[Event]) -> str:
        game, turns = self._game, self._turns
        return self._render(
            "game.html",
            board=self._board(game.scene, picture),
            orders_file=orders_file,
            headline=leaders.headline(game),
            ranking=leaders.ranking(game),
            periods=[(period, list(run)) for period, run in groupby(turns, lambda turn: turn.period)],
            chart=chart.lay_out(game.powers, turns, game.colours),
            has_practice=not self._rules.traits.open_table,
            about=next(_paragraphs(self._rules.primer()), None),
            notices=notices,
        )

    def turn(self, turn: PublicTurn, index: int, picture: str, notices: Sequence[Event]) -> str:
        turns = self._turns
        return self._render(
            "turn.html",
            turn=turn,
            board=self._board(turn.scene, picture),
            report=() if turn.report is None else self._rules.report(turn.report),
            summary=turns[index],
            earlier=turns[index - 1] if index else None,
            later=turns[index + 1] if index + 1 < len(turns) else None,
            notices=notices,
        )

    def rules_page(self) -> str:
        rules = self._rules
        orders = [usage for usage in rules.usage if not usage.master]
        synonyms: dict[str, list[str]] = {}
        for term, meaning in rules.glossary().items():
            synonyms.setdefault(meaning, []).append(term)
        glossary = sorted((", ".join(terms), meaning) for meaning, terms in synonyms.items())
        return self._render("rules.html", primer=rules.primer(), orders=orders, terms=glossary, names=rules.gazetteer())

    def _board(self, scene: Json, picture: str) -> dict[str, object] | None:
        if scene is None:
            return None
        view = self._rules.board_view(scene)
        return {"picture": picture, "view": view, "places": view and board.places_json(view)}

    def _render(self, template: str, **values: object) -> str:
        return render(template, site=self._site, game=self._game, turns=self._turns, url=self.url, **values)
