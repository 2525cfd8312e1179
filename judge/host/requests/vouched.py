"""Requests whose sender a forum vouches for. They need no password, and with one game no sign-on."""

from judge.core.lines import unwrap
from judge.core.words import join
from judge.host.commands.entry import ENTRIES
from judge.host.commands.parse import Call, parse
from judge.host.game import Rank
from judge.host.requests.request import Request
from judge.store import accounts

_NO_PASSWORD = "no-password"  # fills the password's place in the grammar, and is never checked or kept
_WITH_PASSWORD = ENTRIES | {"standby"}
_LONGEST_ENTRY = 12  # words


def calls_in(request: Request, text: str) -> list[Call]:
    """A line's commands. From an account, a way into a game is written without its password."""
    calls = parse(text)
    if not (request.mail.vouched and calls and calls[0].name in (*_WITH_PASSWORD, "resign")):
        return calls
    words = unwrap(text).split()
    games = [n for n, word in enumerate(words[1:_LONGEST_ENTRY], 2) if _is_game(request, word)]
    for end in games[:1] or range(2, min(len(words), 3) + 1):
        entry = parse(" ".join([*words[: end - 1], words[end - 1].rstrip(".,!"), _NO_PASSWORD, *words[end:]]))
        if entry and entry[0].name in _WITH_PASSWORD and _NO_PASSWORD in entry[0].secrets:
            return entry
    return calls


def _is_game(request: Request, word: str) -> bool:
    return word.startswith("?") or request.names_game(word.rstrip(".,!"))


def enter_only_game(request: Request) -> None:
    """Sign an account on to its game, as a reply would, unless it could mean another game or another seat."""
    names = accounts.games_of(request.db, request.mail.sender)
    if len(names) == 1 and (game := request.find_game(names[0])):
        members = game.members_at(request.mail.sender)
        masters, seats = ([each for each in members if each.rank is rank] for rank in (Rank.MASTER, Rank.PLAYER))
        if len(seats) < 2:
            request.enter(game, (masters or seats or members)[0], by_token=True)


def how_to_sign_on(request: Request) -> str:
    names = accounts.games_of(request.db, request.mail.sender)
    if not names:
        return "To take a seat, send JOIN and the game's name."
    choices = join((f"SIGNON {name}" for name in names), "or")
    return f"Which game is this for? Send it again below the line {choices}, or as a reply to a message of that game."
