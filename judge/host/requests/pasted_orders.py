"""Orders that a forum host pastes in for several powers at once.

A heading names a power or a forum name, or is the one that a forum gave a post. From the first heading to
ENDORDERS every line is that power's order text and never a command, because players wrote it and the host's sign-on
must not lend them its rights.
"""

import re
from collections import deque

from judge.command_grammar import mark, read
from judge.core.lines import clean
from judge.core.names import Names
from judge.core.play import Line
from judge.host.commands.parse import parse
from judge.host.game import Game, Member, Rank, Stage
from judge.host.requests import filing, post_headings
from judge.host.requests.post_headings import PostHeading
from judge.host.requests.request import Request

_QUOTE = re.compile(r"\[quote(?:=(?:\"([^\",;\]]*)|([^ ,;\]]*)))?[^\]]*\]|(\[/quote\])", re.IGNORECASE)
_NO_COMMENT = re.compile(r"^[ *_]*#+|(?<=\w)#(?=\d)")  # a Markdown heading, and a name like Ann#1234
_NO_ASIDE = re.compile(r" (?:\([^()]*\)|\[[^\[\]]*\])$")  # Ann (France), or a server's tag
_UNKNOWN = "Whose order is this? Put the power's name on a line above it."
_NOT_THE_AUTHORS = "This names a power that the post's author does not play, so it was not taken."
_ABOVE_POSTS = " If the heading is your own, put it and its orders above the copied posts."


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
    post = post_headings.read(text)
    return bool(headed or _QUOTE.match(text.lstrip()) or (post and post.author and _is_pasted(request, post)))


def _is_pasted(request: Request, post: PostHeading) -> bool:
    """A master's own line, such as "Set deadline Friday, 5 March 2027", can look like a stranger's post."""
    if _author(_players(request.game), post.author):
        return True
    return not (post.is_quotation or parse(request.line.text) or request.game.rules.traits.open_table)


def _author(players: Names[Member], name: str) -> Member | None:
    found = players.exact(name) or players.exact(_NO_ASIDE.sub("", name))
    return found[0] if len(found) == 1 else None


def take_block(request: Request) -> None:
    filing.flush(request)
    lines = _take_pasted(request)
    sorter = _Sorter(request.game)
    for line in lines:
        sorter.take(line)
    for line, fault in sorter.faults.items():
        request.refuse_command(line, fault)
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
    """Shares pasted lines out by seat. A post orders one seat, and a forum name's only if that name wrote it."""

    def __init__(self, game: Game) -> None:
        self.orders: dict[Member, list[Line]] = {}
        self.faults: dict[Line, str] = {}
        self._players = _players(game)
        self._seat: Member | None = None
        self._just_headed = False
        self._depth = 0
        self._in_post = False
        self._copied = False  # the post has no mark at its end, so it runs to the next one's heading
        self._ended = False  # what follows in it may be anyone's words
        self._named: tuple[Member, int] | None = None  # the last name that stood alone, and its line
        self._below_name: list[int] = []

    def take(self, line: Line) -> None:
        post = None if self._depth or _QUOTE.search(line.text) else post_headings.read(line.text)
        if post:
            self._open_post(post)
            line = Line(line.number, post.text)
        position = 0
        for tag in _QUOTE.finditer(line.text):
            self._take_text(Line(line.number, line.text[position : tag.start()]))
            self._take_tag(author=tag[1] or tag[2] or "", closing=bool(tag[3]))
            position = tag.end()
        self._take_text(Line(line.number, line.text[position:]))

    def _open_post(self, post: PostHeading) -> None:
        if post.is_quotation and self._copied:
            self._seat, self._ended = None, True
            return
        seat = _author(self._players, post.author) if post.author else self._named_above()
        headed = self._seat if self._just_headed and not self._in_post else None
        self._seat, self._copied = seat or headed, not post.is_quotation
        self._in_post = self._copied
        self._just_headed, self._ended, self._named = post.is_quotation, False, None

    def _named_above(self) -> Member | None:
        """Between an author's name and the post's date stands at most a title, which is then taken back."""
        if self._named is None or len(self._below_name) > 1:
            return None
        seat, start = self._named
        for lines in self.orders.values():
            while lines and lines[-1].number >= start:
                lines.pop()
        while self.faults and next(reversed(self.faults)).number >= start:
            self.faults.popitem()
        return seat

    def _take_tag(self, author: str, closing: bool) -> None:
        self._depth = max(0, self._depth - 1) if closing else self._depth + 1
        if self._copied:
            return
        if closing and not self._depth:
            self._seat, self._in_post = None, False
        elif not closing and self._depth == 1 and author:
            found = self._players.exact(author)
            headed = self._seat if self._just_headed else None
            self._seat, self._in_post = found[0] if len(found) == 1 else headed, True

    def _take_text(self, line: Line) -> None:
        headed = _heading(self._players, line.text)
        seat, text = headed or (self._seat, clean(line.text))
        if not (headed or text) or self._depth > (0 if self._copied else 1):  # a quote in a post is another's words
            return
        if headed and not text:
            self._named, self._below_name = (headed[0], line.number), []
        else:
            self._below_name.append(line.number)
        if seat is None or self._ended:
            self.faults[line] = _UNKNOWN
        elif self._in_post and seat is not self._seat and (self._seat or seat.forum_name):
            self.faults[line] = _NOT_THE_AUTHORS + _ABOVE_POSTS * self._copied
            if self._copied:
                self._seat, self._ended = None, True
        else:
            self._seat, self._just_headed = seat, not text
            if text:
                self.orders.setdefault(seat, []).append(Line(line.number, text))
