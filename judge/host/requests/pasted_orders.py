"""Orders that a forum host pastes in for several powers at once.

A heading names a power or a forum name. From the first heading to ENDORDERS every line is that power's order text
and never a command, because players wrote it and the host's sign-on must not lend them its rights.
"""

import re
from collections import deque

from judge.core.names import Names
from judge.core.play import Line
from judge.host.commands.parse import parse, tidy
from judge.host.game import Game, Member, Rank, Stage
from judge.host.requests import filing
from judge.host.requests.request import Request

_END = re.compile(r"end ?orders", re.IGNORECASE)
_QUOTE = re.compile(r"\[quote(?:=(?:\"([^\",;\]]*)|([^ ,;\]]*)))?[^\]]*\]|(\[/quote\])", re.IGNORECASE)
_MARKUP = re.compile(
    r"\[/?(?:b|i|u|s|code|list|size|colou?r|font|spoiler|center|\*)(?:=[^\]]*)?\]|[*`#]+", re.IGNORECASE
)
_HEADING = re.compile(
    r"(?:orders? (?:for|from|of) )?(?:the )?([^:]{1,60}?)(?: \([^)]*\))?(?: wrote| said)? ?(?::(.*))?", re.I
)


def _players(game: Game) -> Names[Member]:
    spellings = [(player.forum_name, player) for player in game.players if player.forum_name]
    for power in game.powers:
        if player := game.player_of(power.role):
            spellings += [(spelling, player) for spelling in (power.name, *power.aliases)]
    return Names(spellings)


def _plain(text: str) -> str:
    return " ".join(_MARKUP.sub(" ", text).split())


def _heading(players: Names[Member], text: str) -> tuple[Member, str] | None:
    """The seat that a line is headed with, and the rest of the line."""
    heading = _HEADING.fullmatch(_plain(text))
    found = players.exact(heading[1]) if heading else []
    return (found[0], (heading[2] or "").strip()) if heading and len(found) == 1 else None


def opens_block(request: Request, text: str) -> bool:
    if not request.entered or request.became or request.game.stage is Stage.FORMING:
        return False
    if not (request.member.clerk or request.member.rank is Rank.MASTER):
        return False
    return bool(_QUOTE.match(text) or _heading(_players(request.game), text))


def take_block(request: Request) -> None:
    filing.flush(request)
    lines = _take_pasted(request)
    sorter = _Sorter(request)
    for line in lines:
        sorter.take(line)
    for player, orders in sorter.orders.items():
        filing.file_for(request, player, orders)
    for line in request.answer.prose:
        if line in lines and (calls := parse(tidy(line.text))) and calls[0].name != "signoff":
            request.refuse(line, "This stands among pasted orders, so it was not run. Put ENDORDERS above it.")


def _take_pasted(request: Request) -> list[Line]:
    """The lines down to the last ENDORDERS outside a quote: an earlier one may be a player's."""
    lines, depth = [request.line, *request.unread], 0
    end = len(lines)
    for place, line in enumerate(lines):
        for tag in _QUOTE.finditer(line.text):
            depth = max(0, depth - 1) if tag[3] else depth + 1
        if not depth and _END.fullmatch(line.text.strip()):
            end = place
    request.unread = deque(lines[end + 1 :])
    return lines[:end]


class _Sorter:
    """Shares pasted lines out by seat. A quoted post orders one seat, and a forum name's only if that name wrote it."""

    def __init__(self, request: Request) -> None:
        self.orders: dict[Member, list[Line]] = {}
        self._visit = request
        self._players = _players(request.game)
        self._seat: Member | None = None
        self._just_headed = False
        self._depth = 0
        self._in_post = False

    def take(self, line: Line) -> None:
        position = 0
        for tag in _QUOTE.finditer(line.text):
            self._take_text(Line(line.number, line.text[position : tag.start()]))
            self._take_tag(author=tag[1] or tag[2] or "", closing=bool(tag[3]))
            position = tag.end()
        self._take_text(Line(line.number, line.text[position:]))

    def _take_tag(self, author: str, closing: bool) -> None:
        self._depth = max(0, self._depth - 1) if closing else self._depth + 1
        if closing and not self._depth:
            self._seat, self._in_post = None, False
        elif not closing and self._depth == 1 and author:
            found = self._players.exact(author)
            headed = self._seat if self._just_headed else None
            self._seat, self._in_post = found[0] if len(found) == 1 else headed, True

    def _take_text(self, line: Line) -> None:
        if not _plain(line.text) or self._depth > 1:  # a quote within a post is someone else's words
            return
        seat, text = _heading(self._players, line.text) or (self._seat, _plain(line.text))
        if seat is None:
            self._visit.refuse(line, "Whose order is this? Put the power's name on a line above it.")
        elif self._in_post and seat is not self._seat and (self._seat or seat.forum_name):
            self._visit.refuse(line, "This names a power that the post's author does not play, so it was not taken.")
        else:
            self._seat, self._just_headed = seat, not text
            if text:
                self.orders.setdefault(seat, []).append(Line(line.number, text))
