"""Filling the templates. Jinja escapes every value, so players' text stays text."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from zoneinfo import ZoneInfo

from jinja2 import Environment, PackageLoader, StrictUndefined

from judge.archive import chart
from judge.archive.ledgers import SiteLedger, Summary, folder_name
from judge.core.svg import path
from judge.core.words import count
from judge.host.public import PublicGame, PublicTurn
from judge.store.history import Event

STAGES = {"running": "Being played", "paused": "Paused", "forming": "Looking for players", "over": "Finished"}

# XML has no way to write these, and one of them would make a whole feed unreadable.
_UNWRITABLE = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], "\ufffd")


def _moment(time: datetime | float, zone: str = "UTC") -> datetime:
    return (time if isinstance(time, datetime) else datetime.fromtimestamp(time, UTC)).astimezone(ZoneInfo(zone))


def _runs(rows: Sequence[Sequence[str]], column: int) -> list[tuple[str, list[Sequence[str]]]]:
    """Jinja's own `groupby` sorts, and would put Round 10 before Round 2."""
    return [(key, list(run)) for key, run in groupby(rows, lambda row: row[column])]


_ENVIRONMENT = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_ENVIRONMENT.filters |= {"moment": _moment, "runs": _runs, "folder": folder_name, "path": path, "counted": count}
_ENVIRONMENT.globals |= {"stages": STAGES, "frame": chart}


def render(template: str, **values: object) -> str:
    return _ENVIRONMENT.get_template(template).render(values).translate(_UNWRITABLE)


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
