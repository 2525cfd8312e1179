"""Entering a game: creating, joining, signing on, watching."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from judge.config.policy import matches
from judge.core.errors import JudgeError
from judge.core.play import Line, Power, Roles
from judge.core.words import join, paragraphs, wrap
from judge.host import access, listing, seating
from judge.host.access import Target
from judge.host.commands.player import resign
from judge.host.commands.table import Keyword, NotACommand, Who, command
from judge.host.game import GAME_NAME, Game, Member, Rank, Settings, Stage
from judge.host.powers import THE_MASTER, THE_OBSERVERS
from judge.host.records import save_game
from judge.host.visit import Visit
from judge.store import games


def fail_to_enter(visit: Visit, error: JudgeError, private: Sequence[str] = ()) -> JudgeError:
    """The lines after a failed sign-on must not run, least of all for a seat that a reply token gave."""
    visit.known_passwords.update(private)
    unread = any(line.text.strip() for line in visit.unread)
    visit.unread.clear()
    visit.flagged = visit.entered is not None
    return JudgeError(f"{error}{' The rest of your mail was not read.' * unread}")


@contextmanager
def _entering(visit: Visit, password: str) -> Iterator[None]:
    visit.known_passwords.add(password)
    try:
        yield
    except JudgeError as error:
        raise fail_to_enter(visit, error) from error


def _check_first(visit: Visit, game: Game | None = None) -> None:
    """A sign-on outranks a reply token, but only until the mail has done something with the token."""
    if visit.entered and game is not visit.game and (not visit.by_token or visit.commands > 1 or visit.ordered):
        raise JudgeError("A mail can sign on once, before its other commands.")


def _enter(visit: Visit, game: Game, member: Member) -> None:
    if visit.entered != (game, member):
        _check_first(visit)
        visit.answer.prose += visit.orders  # what stands above the sign-on is not for this seat
        visit.orders = []
    visit.enter(game, member)


def _target(visit: Visit, word: str, password: str) -> Target:
    if target := access.find_target(visit, word, password):
        _check_first(visit, target.game)
        return target
    if word == "?":
        raise JudgeError("Joining whichever game forms next is not supported. Send LIST, and name one.")
    visit.known_passwords.add(word)  # the two words may have changed places
    raise JudgeError("There is no such game here. Send LIST to see the public ones.")


def _names_game(visit: Visit, word: str) -> bool:
    """With or without a power's letter in front."""
    return bool(visit.find_game(word) or visit.find_game(word[1:]))


def _only_if_game(visit: Visit, word: str) -> None:
    if not re.search(r"^\?\w|\w@\w+$", word) and not _names_game(visit, word):
        raise NotACommand


@command(
    "SIGNON [power]<game> <password> [key]", Who.ANYONE, "SIGNON Fdemo pw", "SIGNON france@demo pw", "SIGNON demo pw"
)
def signon(visit: Visit, word: str, password: str, rest: str | None) -> None:
    """Say who you are; the lines below are then for that seat. Before the game's name put the power's letter (M for
    the master), or its name and @, or nothing if you write from your usual address. A seat that is free or open to
    takeover becomes yours, with this password. A ? takes any seat, by your preference list. Also LOGIN and HELLO."""
    words = (rest or "").split()
    if words and visit.find_game(password) and not _names_game(visit, word):
        word, password = f"{word}{'' if word == '?' else '@'}{password}", words.pop(0)  # as in "signon F demo pw"
    with _entering(visit, password):
        target = _target(visit, word, password)
        _enter(visit, target.game, _identify(visit, target, password, words))
    # A mail client can join the next line on to this one. One word more may be a key, and is never read as an order.
    options = ("gunboat", target.game.rules.variant)
    if len(joined := [each for each in words if each.lower() not in options]) > 1:
        visit.unread.appendleft(Line(visit.line.number, " ".join(joined)))


@command("", Who.ANYONE, everyday=True)
def hello(visit: Visit, word: str, password: str, rest: str | None) -> None:
    _only_if_game(visit, word)
    signon(visit, word, password, rest)


@command("JOIN [power@]<game> <password> [key]", Who.ANYONE, "JOIN italy@forming pw", everyday=True)
def join_(visit: Visit, word: str, password: str, rest: str | None) -> None:
    """Take a seat in a forming game: that power's, or any. A private game needs its key."""
    _only_if_game(visit, word)
    signon(visit, f"?{word}" if visit.find_game(word) else word, password, rest)


@command("TAKEOVER <power><game> <password> [key]", Who.ANYONE, "TAKEOVER Tdemo newpw", everyday=True)
def takeover(visit: Visit, word: str, password: str, key: str | None) -> None:
    """Take a seat that is open, and set its password."""
    _only_if_game(visit, word)
    signon(visit, word, password, key)


@command("", Who.ANYONE, everyday=True)
def leave(visit: Visit, word: str, password: str) -> None:
    _only_if_game(visit, word)
    with _entering(visit, password):
        game, power, _ = _target(visit, word, password)
        candidates = [player for player in game.players if power.role in player.roles] if power else None
        _enter(visit, game, _returning(visit, game, password, candidates))
    resign(visit)


def _identify(visit: Visit, target: Target, password: str, words: list[str]) -> Member:
    game, power, any_seat = target
    if power is THE_MASTER:
        return _returning(visit, game, password, game.masters)
    if power is THE_OBSERVERS:
        return _observer(visit, game, password, words)
    if power:
        return _for_power(visit, game, power, password, words)
    seated = [member for member in game.members_at(visit.mail.sender) if member.rank is Rank.PLAYER]
    if any_seat and game.stage is Stage.FORMING and not seated:
        return _newcomer(visit, game, frozenset(), password, words)
    return _returning(visit, game, password, seated if any_seat and seated else None)


def _returning(visit: Visit, game: Game, password: str, candidates: Sequence[Member] | None) -> Member:
    """The one of `candidates` whose password this is; by default, of the members at the sender's address."""
    if candidates is None:
        candidates = game.members_at(visit.mail.sender)
        if not candidates:
            how = (
                f"?{game.name} joins it" if game.stage is Stage.FORMING else f"power@{game.name} works from any address"
            )
            raise JudgeError(f"This address has no seat in '{game.name}'; {how}. {listing.progress(game)}")
    found = access.authenticate(visit, game, candidates, password)
    if not found:
        raise access.wrong_password(game)
    players = [member for member in found if member.rank is Rank.PLAYER]
    if len(players) > 1:
        seats = join(map(game.title_of, players), "or")
        raise JudgeError(f"Do you write as {seats}? Put the power before the game's name, as in power@{game.name}.")
    return (players or found)[0]


def _for_power(visit: Visit, game: Game, power: Power, password: str, words: list[str]) -> Member:
    seat, holder = game.seat_of(power.role), game.player_of(power.role)
    if holder and holder.password and (found := access.authenticate(visit, game, [holder], password)):
        return found[0]
    free = seating.free_seats(game)
    if seat in free and game.stage is not Stage.OVER and not (holder and visit.mail.sender in holder.addresses):
        return _newcomer(visit, game, seat, password, words)
    hint = f"{power.name} is taken; still free: {join(map(game.names, free))}. " if free else ""
    raise access.wrong_password(game, hint if game.stage is Stage.FORMING else "")


def _newcomer(visit: Visit, game: Game, seat: Roles, password: str, words: list[str]) -> Member:
    sender, traits = visit.mail.sender, game.rules.traits
    _check_first(visit)
    access.check_admission(visit, game, words)
    _check_variant(visit, game, words)
    own = [player for player in game.players if sender in player.addresses]
    if game.stage is not Stage.FORMING and not traits.open_table and any(p.roles & game.status.alive for p in own):
        raise JudgeError("You already play in this game, so you cannot take another seat.")
    # A player who has joined may go on to claim a power, and at an open table to claim more.
    growing = access.holders(visit, [player for player in own if traits.open_table or not player.roles], password)
    if game.stage is Stage.FORMING and not seating.places_left(game) and all(player.roles for player in growing):
        raise JudgeError(f"'{game.name}' is full.")
    if growing:
        player = growing[0]
    else:
        player = seating.new_member(game, visit.post, Rank.PLAYER, sender, visit.passwords.hash(password))
    if seat:
        visit.show(seating.take_seat(game, visit.post, player, seat, but=player))
    else:
        game.members.append(player)
        game.revision += 1
    if game.stage is Stage.FORMING:
        visit.say(f"You have joined '{game.name}'." + " SET PREFERENCE says which powers you would like." * (not seat))
        visit.show(listing.settings_lines(game))
    else:
        visit.show(seating.welcome(game, player), game.rules.describe(game.state))
    return player


def _check_variant(visit: Visit, game: Game, words: list[str]) -> None:
    """njudge has players repeat the variant. That is not needed, but one who names another is in the wrong game."""
    named = {word.lower() for word in words}
    others = named & set(visit.catalogue.variants()) - {game.rules.variant} if named else set()
    if others or ("gunboat" in named and not game.settings.gunboat):
        kind = f"{game.rules.variant}{', gunboat' * game.settings.gunboat}"
        raise JudgeError(f"'{game.name}' is not the kind of game that you named: it is {kind}.")


@command("OBSERVE <game> <password> [key]", Who.ANYONE, "OBSERVE demo mypw", keyword=Keyword.KEPT, everyday=True)
def observe(visit: Visit, verb: str, word: str, password: str, key: str | None) -> None:
    """Receive a game's results, notices and broadcasts. Also WATCH. MONITOR is the same without any press."""
    name = word.rpartition("@")[2].removeprefix("?")
    if not visit.find_game(name) and verb == "watch":
        raise NotACommand
    with _entering(visit, password):
        game = _target(visit, f"?{name}", password).game
        observer = _observer(visit, game, password, [key] if key else [])
        observer.press = verb != "monitor"
        _enter(visit, game, observer)


def _observer(visit: Visit, game: Game, password: str, words: list[str]) -> Member:
    observers = [member for member in game.members if member.rank is Rank.OBSERVER]
    if own := [observer for observer in observers if visit.mail.sender in observer.addresses]:
        return _returning(visit, game, password, own)
    _check_first(visit)
    access.check_admission(visit, game, words)
    if len(observers) >= seating.MOST_OBSERVERS:
        raise JudgeError(f"A game can have {seating.MOST_OBSERVERS} observers, and '{game.name}' has them.")
    observer = seating.new_member(game, visit.post, Rank.OBSERVER, visit.mail.sender, visit.passwords.hash(password))
    game.members.append(observer)
    visit.say(f"You now watch '{game.name}'. RESIGN stops its mail.")
    return observer


@command("CREATE ?<game> <password> [variant] [gunboat]", Who.ANYONE, "CREATE ?alpha gmpw")
def create(visit: Visit, word: str, password: str, rest: str | None) -> None:
    """Make a new game, with you as its master. Its name is up to 24 letters and digits. HELP lists the variants. It
    starts when its last seat is taken."""
    variants, words = visit.catalogue.variants(), (rest or "").lower().split()
    options = [each for each in words if each != "gunboat"]
    if not word.startswith("?") and (visit.entered or len(options) > 1):
        raise NotACommand
    with _entering(visit, password):
        _check_first(visit)
        name = word.removeprefix("?").lower()
        if not matches(visit.mail.sender, visit.post.policy.creators):
            raise JudgeError("This judge's operator chooses who may create games, and has not named this address.")
        if not GAME_NAME.fullmatch(name) or name == "full":
            raise JudgeError("A game's name is 1 to 24 plain letters and digits, and not 'full'.")
        if games.exists(visit.db, name):
            raise JudgeError(f"There is already a game called '{name}'.")
        if len(options) > 1 or not set(options) <= set(variants):
            raise JudgeError(
                f"After the password come a variant and perhaps 'gunboat'. Variants: {', '.join(variants)}."
            )
        hashed = visit.passwords.hash(password)
        family, rules = visit.catalogue.open(options[0] if options else variants[0])
        settings = Settings(visit.post.policy.zone, dict(rules.paces), gunboat="gunboat" in words)
        game = Game(name, visit.post.now, visit.editions.keep(family, rules.definition), rules, rules.new(), settings)
        save_game(visit.db, game)
        game.members.append(seating.new_member(game, visit.post, Rank.MASTER, visit.mail.sender, hashed))
        _enter(visit, game, game.members[0])
    start = (
        "Send FORCE BEGIN when they are in." if rules.traits.open_table else "It starts when the last seat is taken."
    )
    example = game.powers[0]
    visit.say(
        f"You have created '{name}', a game of {rules.title}, and are its master. A player joins with SIGNON and then "
        f"?{name} for any seat or {example.letter}{name} for {example.name}, and a password of their choice. {start} "
        "SET LIST makes it public, and HELP shows the other settings."
    )


@command("FORGOT <game>", Who.ANYONE, "FORGOT demo", everyday=True)
def forgot(visit: Visit, name: str) -> None:
    """For a forgotten password. Your usual address gets a mail; answer it with SET PASSWORD and a new one."""
    game = visit.find_game(name.rpartition("@")[2].removeprefix("?")) or visit.find_game(name[1:])
    if game is None:
        raise JudgeError("There is no such game here. Write FORGOT and the game's name.")
    for member in game.members_at(visit.mail.sender):
        text = paragraphs(
            wrap("To choose a new password, reply to this mail with one line: SET PASSWORD, then the new one."),
            "If you did not ask for this, do nothing.",
        )
        visit.post.tell(game, member, "Choosing a New Password", text)
    visit.say(f"If this address has a seat in '{game.name}', a second mail tells you how to choose a new password.")


@command("SIGNOFF", Who.ANYONE, "SIGNOFF", everyday=True)
def signoff(visit: Visit) -> None:
    """Ignore the rest of the mail."""
    visit.commands -= 1  # it does nothing that the reply need account for
    visit.unread.clear()
