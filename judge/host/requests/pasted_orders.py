"""Orders that a forum host pastes in for several powers at once.

A heading names a power or a forum name. From the first heading to ENDORDERS every line is that power's order text
and never a command, because players wrote it and the host's sign-on must not lend them its rights.
"""

import re
from collections import deque

from judge.command_grammar import mark, read
from judge.core.lines import clean
from judge.core.names import Names
from judge.core.play import Line
from judge.host.commands.parse import parse
from judge.host.game import Game, Member, Rank, Stage
from judge.host.requests import filing
from judge.host.requests.request import Request

_QUOTE = re.compile(r"\[quote(?:=(?:\"([^\",;\]]*)|([^ ,;\]]*)))?[^\]]*\]|(\[/quote\])", re.IGNORECASE)
_NO_COMMENT = re.compile(r"^[ *_]*#+|(?<=\w)#(?=\d)")  # a Markdown heading, and a name like Ann#1234


def _players(game: Game) -> Names[Member]:
    spellings = [(player.forum_name, player) for player in game.players if player.forum_name]
    for power in game.powers:
        if player := game.player_of(power.role):
            spellings += [(spelling, player) for spelling in (power.name, *power.aliases)]
    return Names(spellings)


def _heading(players: Names[Member], text: str) -> tuple[Member, str] | None:
    """The seat that a line is headed with, and the rest of the line."""
    tokens, tree = read(clean(_NO_COMMENT.sub(" ", text)), "heading")
    name, rest = ("".join(token for token in tokens if token.type == kind) for kind in ("HEADING_WORD", "TEXT"))
    found = players.exact(name) or players.exact(name.lower().removeprefix("the"))
    return (found[0], rest) if tree and len(found) == 1 and (clean(text) or not rest) else None


def opens_block(request: Request, text: str) -> bool:
    if not request.entered or request.became or request.game.stage is Stage.FORMING:
        return False
    if not (request.member.clerk or request.member.rank is Rank.MASTER):
        return False
    headed = _heading(_players(request.game), text)
    if headed and request.either_role and headed[0] is request.own_seat:
        return False  # the master's own orders, under the name of the master's own power
    return bool(headed or _QUOTE.match(text.lstrip()))


def take_block(request: Request) -> None:
    filing.flush(request)
    lines = _take_pasted(request)
    sorter = _Sorter(request)
    for line in lines:
        sorter.take(line)
    for player, orders in sorter.orders.items():
        filing.file_for(request, player, orders)
    numbers = {line.number for line in lines}
    for line in request.answer.prose:
        if line.number in numbers and (calls := parse(line.text)) and calls[0].name != "signoff":
            request.refuse(line, "This stands among pasted orders, so it was not run. Put ENDORDERS above it.")


def _take_pasted(request: Request) -> list[Line]:
    """The lines down to the last ENDORDERS outside a quote: an earlier one may be a player's."""
    lines, depth = [request.line, *request.unread], 0
    end = len(lines)
    for place, line in enumerate(lines):
        for tag in _QUOTE.finditer(line.text):
            depth = max(0, depth - 1) if tag[3] else depth + 1
        if not depth and mark(line.text) == "END_ORDERS":
            end = place
    request.unread = deque(lines[end + 1 :])
    return [request.unstruck(line) for line in lines[:end]]


class _Sorter:
    """Shares pasted lines out by seat. A quoted post orders one seat, and a forum name's only if that name wrote it."""

    def __init__(self, request: Request) -> None:
        self.orders: dict[Member, list[Line]] = {}
        self._request = request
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
        headed = _heading(self._players, line.text)
        seat, text = headed or (self._seat, clean(line.text))
        if not (headed or text) or self._depth > 1:  # a quote within a post is someone else's words
            return
        if seat is None:
            self._request.refuse(line, "Whose order is this? Put the power's name on a line above it.")
        elif self._in_post and seat is not self._seat and (self._seat or seat.forum_name):
            self._request.refuse(line, "This names a power that the post's author does not play, so it was not taken.")
        else:
            self._seat, self._just_headed = seat, not text
            if text:
                self.orders.setdefault(seat, []).append(Line(line.number, text))
