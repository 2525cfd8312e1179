"""Filling the templates. Jinja escapes every value, so players' text stays text."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from zoneinfo import ZoneInfo

from jinja2 import Environment, PackageLoader, StrictUndefined

from judge.archive import chart
from judge.archive.update_state import SiteLedger, Summary, folder_name
from judge.core.names import fold
from judge.core.svg import path
from judge.core.words import WIDTH, count
from judge.host.public import PublicGame, PublicTurn
from judge.store.history import Event

STAGES = {"running": "Being played", "paused": "Paused", "forming": "Looking for players", "over": "Finished"}

_NARROWEST_MAIL = 64

# XML has no way to write these, and one of them would make a whole feed unreadable.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _moment(time: datetime | float, zone: str = "UTC") -> datetime:
    return (time if isinstance(time, datetime) else datetime.fromtimestamp(time, UTC)).astimezone(ZoneInfo(zone))


def _runs(rows: Sequence[Sequence[str]], column: int) -> list[tuple[str, list[Sequence[str]]]]:
    """Jinja's own `groupby` sorts, and would put Round 10 before Round 2."""
    return [(key, list(run)) for key, run in groupby(rows, lambda row: row[column])]


def _pieces(text: str) -> list[tuple[str, str]]:
    """A mail's text, cut at each break that was made only to fit a mail's width: pairs of words and that break.

    A narrow screen closes those breaks up, or every other line would be a stub. The "::" lines for mapping tools go.
    """
    text = re.sub(r"\A(::.*\n)+\n*", "", text)
    pieces, start = [], 0
    for found in re.finditer(r"^( *+)(.++)(?=(\n( *+))(\S+))", text, re.MULTILINE):
        indent, line, gap, next_indent, next_word = found.groups()
        full = len(found[0]) <= WIDTH and len(found[0]) + 1 + len(next_word) > _NARROWEST_MAIL
        runs_on = len(next_indent) > len(indent) or (
            next_indent == indent and line[-1] not in ".:)" and "  " not in line
        )
        if full and runs_on:
            pieces.append((text[start : found.end()], gap))
            start = found.end() + len(gap)
    return [*pieces, (text[start:], "")]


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
}
_ENVIRONMENT.globals |= {"stages": STAGES, "frame": chart}


def render(template: str, **values: object) -> str:
    return _UNWRITABLE.sub("\ufffd", _ENVIRONMENT.get_template(template).render(values))


def front(ledger: SiteLedger) -> str:
    listed = [(name, listing) for name, listing in sorted(ledger.games.items()) if listing]
    return render("front.html", games={stage: [row for row in listed if row[1].stage == stage] for stage in STAGES})


def game(game: PublicGame, turns: Sequence[Summary], notices: Sequence[Event]) -> str:
    periods = [(period, list(run)) for period, run in groupby(turns, lambda turn: turn.period)]
    holdings = chart.lay_out(game.powers, turns)
    return render("game.html", game=game, turns=turns, periods=periods, chart=holdings, notices=notices)


def turn(game: PublicGame, turn: PublicTurn, turns: Sequence[Summary], index: int, notices: Sequence[Event]) -> str:
    return render(
        "turn.html",
        game=game,
        turn=turn,
        summary=turns[index],
        earlier=turns[index - 1] if index else None,
        later=turns[index + 1] if index + 1 < len(turns) else None,
        notices=notices,
    )
