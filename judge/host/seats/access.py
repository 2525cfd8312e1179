"""Finding the game and the seat that a sign-on names, and checking its password."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Power
from judge.host.game import Game, Member
from judge.host.requests.request import Request
from judge.host.seats import passwords, seating
from judge.host.seats.powers import THE_MASTER, THE_OBSERVERS, read_power


class Target(NamedTuple):
    game: Game
    power: Power | None = None
    any_seat: bool = False


def find_target(request: Request, word: str, password: str) -> Target | None:
    """Read "demo", "?demo", "Fdemo" or "france@demo". None if it names no game."""
    if word.startswith("?"):
        game = request.find_game(word[1:])
        return Target(game, any_seat=True) if game else None
    if "@" in word:
        name, _, game_name = word.rpartition("@")
        game = request.find_game(game_name)
        return _for_side(request, game, name) or _as(name, game)
    named, lettered = request.find_game(word), request.find_game(word[1:])
    # With games "fdemo" and "demo", the first is meant only by someone who is in it.
    if named and (not lettered or holders(request, named.members_at(request.mail.sender), password)):
        return Target(named)
    return _as(word[0], lettered)


def _for_side(request: Request, game: Game | None, name: str) -> Target | None:
    """As in "invaders@demo": the sender's own seat on that side, or else its first free one."""
    if game is None or not (side := game.rules.side(name)):
        return None
    own = [member.roles for member in game.members_at(request.mail.sender)]
    seat = next((seat for seat in (*own, *seating.free_seats(game)) if seat & side), side)
    return Target(game, next(power for power in game.powers if power.role in seat))


def _as(power: str, game: Game | None) -> Target | None:
    return Target(game, read_power(power, [*game.powers, THE_MASTER, THE_OBSERVERS])) if game else None


def holders(request: Request, members: Sequence[Member], password: str) -> list[Member]:
    """Those of `members` that the sender proves to be. On a forum the account is the proof, and a password none."""
    if request.mail.vouched:
        return [member for member in members if request.mail.sender in member.addresses]
    return [member for member in members if request.passwords.check(password, member.password)]


def new_password(request: Request, password: str) -> str:
    """What to keep for a member who joins by this request."""
    return "" if request.mail.vouched else request.passwords.hash(password)


def authenticate(request: Request, game: Game, candidates: Sequence[Member], password: str) -> list[Member]:
    """Those of `candidates`, whom a sign-on has named, whose password this is.

    A miss counts against the game whoever sent it. Strangers can see that count run out, so it would otherwise tell
    the forger of an address whether it holds the seat.
    """
    sender = request.mail.sender
    try:
        passwords.refuse_guesser(request.db, game.name, sender, request.arrived)
    except JudgeError:
        if found := authenticate_own(request, game, candidates, password):
            return found
        if all(sender in member.addresses for member in candidates):
            return []
        raise
    request.wrong_guesses.append(game.name)
    strangers = [member for member in candidates if sender not in member.addresses]
    if found := authenticate_own(request, game, candidates, password) or holders(request, strangers, password):
        request.wrong_guesses.remove(game.name)
    return found


def authenticate_own(request: Request, game: Game, candidates: Sequence[Member], password: str) -> list[Member]:
    """Likewise of those at the sender's address. A miss counts against that address alone."""
    sender = request.mail.sender
    own = [member for member in candidates if sender in member.addresses]
    # Counted apart from strangers' guesses at the game, and a forger's apart from the sender's own.
    tally = f"{game.name} {sender}{' forged' * request.mail.forged}"
    if own and not (request.by_token and request.member in own):
        passwords.refuse_own_guesser(request.db, tally, request.own_guesses, request.arrived)
    found = holders(request, own, password)
    if own and not found:
        request.wrong_guesses.append(tally)
    return found


def wrong_password(request: Request, game: Game, hint: str = "") -> JudgeError:
    # The same words whoever asks and whoever holds the seat, so they give away nothing of a gunboat game.
    if request.mail.vouched:
        return JudgeError(
            f"This account does not hold that seat. {hint}If you hold it by mail, send SET ADDRESS "
            f"{request.mail.sender} by mail. If it is held under your forum name, send CLAIM {game.name}."
        )
    return JudgeError(
        f"That password is wrong; letter case counts. {hint}If you have forgotten yours or never set one, send "
        f"FORGOT {game.name} from your usual address."
    )


def check_admission(request: Request, game: Game, words: Sequence[str]) -> None:
    """For a newcomer. `words` are those after the password, where a private game's key goes."""
    check_not_ejected(request, game)
    _check_key(request, game, words)


def check_not_ejected(request: Request, game: Game) -> None:
    if game.has_ejected(request.mail.sender):
        raise JudgeError(
            f"The master has removed this address from '{game.name}', and only the master can let it back."
        )


@contextmanager
def keeping_private(request: Request, word: str, words: Sequence[str]) -> Iterator[None]:
    """Why a sign-on to a private game failed would show its state, so a stranger without the key hears one thing."""
    try:
        yield
    except JudgeError:
        names = word.rpartition("@")[2], word[1:]
        for game in filter(None, map(request.find_game, names)):
            try:
                _check_key(request, game, words)
            except JudgeError:
                if not game.members_at(request.mail.sender):
                    raise
        raise


def _check_key(request: Request, game: Game, words: Sequence[str]) -> None:
    if not game.settings.key:
        return
    request.known_passwords.update(words[-1:])
    passwords.refuse_guesser(request.db, game.name, request.mail.sender, request.arrived)
    if not words or not request.passwords.check(words[-1], game.settings.key):
        request.wrong_guesses.append(game.name)
        raise JudgeError(
            f"'{game.name}' is private. Ask its master for the key, and write it last on this line. If you have a seat "
            f"in it, sign on as power@{game.name} with your password; letter case counts."
        )
