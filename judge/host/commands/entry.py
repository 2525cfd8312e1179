"""Entering a game: creating, joining, signing on, watching."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from judge.command_grammar import read
from judge.core.document import Paragraph
from judge.core.errors import JudgeError
from judge.core.names import power_names
from judge.core.play import Line, Power, Roles
from judge.core.words import join
from judge.host.commands.player import leave_game
from judge.host.commands.table import Keyword, NotACommand, Who, command
from judge.host.game import GAME_NAME, Game, Member, Rank, Settings, Stage
from judge.host.letters import listing
from judge.host.requests.request import NO_SUCH_GAME, Request
from judge.host.seats import access, seating
from judge.host.seats.access import Target
from judge.host.seats.powers import THE_MASTER, THE_OBSERVERS, read_seats
from judge.host.storage import save_game
from judge.store import games

ENTRIES = frozenset({"signon", "hello", "join", "takeover", "create", "observe", "leave"})


def fail_to_enter(request: Request, error: JudgeError, private: Sequence[str] = ()) -> JudgeError:
    """The lines after a failed sign-on must not run, least of all for a seat that a reply token gave."""
    request.known_passwords.update(private)
    unread = any(line.text.strip() for line in request.unread)
    request.unread.clear()
    return JudgeError(f"{error}{' The rest of your mail was not read.' * unread}")


@contextmanager
def _entering(request: Request, password: str) -> Iterator[None]:
    request.known_passwords.add(password)
    try:
        yield
    except JudgeError as error:
        raise fail_to_enter(request, error) from error


def _check_first(request: Request, game: Game | None = None) -> None:
    """A sign-on outranks a reply token, but only until the mail has done something with the token."""
    if (
        request.entered
        and game is not request.game
        and (not request.by_token or request.commands > 1 or request.ordered)
    ):
        if request.created:
            raise JudgeError("CREATE has signed this mail on as the master. Send this line in a mail of its own.")
        raise JudgeError("A mail can sign on once, before its other commands. Send this line in a mail of its own.")


def _enter(request: Request, game: Game, member: Member) -> None:
    if request.entered != (game, member):
        _check_first(request)
        request.pass_over_orders()
    request.enter(game, member)


def _target(request: Request, word: str, password: str) -> Target:
    if target := access.find_target(request, word, password):
        _check_first(request, target.game)
        return target
    if word == "?":
        raise JudgeError("Joining whichever game forms next is not supported. Send LIST, and name one.")
    request.known_passwords.add(word)  # the two words may have changed places
    raise JudgeError(NO_SUCH_GAME)


def _only_if_game(request: Request, word: str) -> None:
    if not re.search(r"^\?\w|\w@\w+$", word) and not request.names_game(word):
        raise NotACommand


@command(
    "SIGNON [power]<game> <password> [key]", Who.ANYONE, "SIGNON Fdemo pw", "SIGNON france@demo pw", "SIGNON demo pw"
)
def signon(request: Request, word: str, password: str, *more: str) -> None:
    """Say who you are; the lines below are then for that seat. Before the game's name put the power's letter (M for
    the master), or its name and @, or nothing if you write from your usual address. A seat that is free or open to
    takeover becomes yours, with this password. A ? takes any seat, by your preference list. In a campaign you may take
    several, as in england,wales@club. Also LOGIN and HELLO."""
    words = list(more)
    if words and request.find_game(password) and not request.names_game(word):
        word, password = f"{word}{'' if word == '?' else '@'}{password}", words.pop(0)  # as in "signon F demo pw"
    listed = _listed_powers(request, [word, password, *words])
    if listed:
        word, password, *words = [word, password, *words][len(listed) - 1 :]
    with _entering(request, password), access.keeping_private(request, word, words):
        for each in _one_word_a_power(request, listed) if listed else [word]:
            target = _target(request, each, password)
            _enter(request, target.game, _identify(request, target, password, words))
    # A mail client can join the next line on to this one. One word more may be a key, and is never read as an order.
    options = ("gunboat", target.game.rules.variant)
    if len(joined := [each for each in words if each.lower() not in options]) > 1:
        request.unread.appendleft(Line(request.line.number, " ".join(joined)))


def _listed_powers(request: Request, words: Sequence[str]) -> Sequence[str]:
    """The words of "England, Wales@club" that come before the password, in a game where a player may take several."""
    end = next((place for place, word in enumerate(words[:-1]) if "@" in word), None)
    if end is None or (request.names_game(words[0]) if end else "," not in words[0]):
        return ()
    game = request.find_game(words[end].rpartition("@")[2])
    return words[: end + 1] if game and game.rules.traits.open_table else ()


def _one_word_a_power(request: Request, listed: Sequence[str]) -> list[str]:
    names, _, name = " ".join(listed).rpartition("@")
    words = [word for word in names.replace(",", " ").split() if word.lower() not in ("and", "the")]
    game = request.find_game(name)
    assert game
    return [f"{power.role}@{name}" for power in read_seats(words, game.powers)]


@command("", Who.ANYONE, everyday=True)
def hello(request: Request, word: str, password: str, *more: str) -> None:
    _only_if_game(request, word)
    signon(request, word, password, *more)


@command("JOIN [power@]<game> <password> [key]", Who.ANYONE, "JOIN italy@forming pw", everyday=True)
def join_(request: Request, word: str, password: str, *more: str) -> None:
    """Take a seat in a forming game: that power's, or any. A private game needs its key."""
    if not _listed_powers(request, [word, password, *more]):
        _only_if_game(request, word)
    signon(request, f"?{word}" if request.find_game(word) else word, password, *more)


@command("TAKEOVER <power><game> <password> [key]", Who.ANYONE, "TAKEOVER Tdemo newpw", everyday=True)
def takeover(request: Request, word: str, password: str, *more: str) -> None:
    """Take a seat that is open, and set its password."""
    _only_if_game(request, word)
    signon(request, word, password, *more)


@command("", Who.ANYONE, everyday=True)
def leave(request: Request, word: str, password: str) -> None:
    _only_if_game(request, word)
    with _entering(request, password), access.keeping_private(request, word, ()):
        game, power, _ = _target(request, word, password)
        if power:
            holders = [player for player in game.players if power.role in player.roles]
            _enter(request, game, _the_one(request, game, access.authenticate(request, game, holders, password)))
        else:
            _enter(request, game, _returning(request, game, password, game.members))
    leave_game(request)


def _identify(request: Request, target: Target, password: str, words: list[str]) -> Member:
    game, power, any_seat = target
    past, present = game.past_players_at(request.mail.sender), game.members_at(request.mail.sender)
    if past and not present and (found := access.authenticate(request, game, past, password)):
        return found[-1]
    if power is THE_MASTER:
        return _the_one(request, game, access.authenticate(request, game, game.masters, password))
    if power is THE_OBSERVERS:
        return _observer(request, game, password, words)
    if power:
        return _for_power(request, game, power, password, words)
    seated = [member for member in game.members_at(request.mail.sender) if member.rank is Rank.PLAYER]
    if any_seat and game.stage is Stage.FORMING and not seated:
        return _newcomer(request, game, frozenset(), password, words)
    return _returning(request, game, password, seated if any_seat and seated else game.members)


def _returning(request: Request, game: Game, password: str, candidates: Sequence[Member]) -> Member:
    """The one of `candidates` at the sender's address whose password this is."""
    if not game.members_at(request.mail.sender):
        if request.mail.vouched and game.stage is not Stage.FORMING:
            raise access.wrong_password(request, game)
        how = f"?{game.name} joins it" if game.stage is Stage.FORMING else f"power@{game.name} works from any address"
        raise JudgeError(f"This address has no seat in '{game.name}'; {how}. {listing.progress(game)}")
    return _the_one(request, game, access.authenticate_own(request, game, candidates, password))


def _the_one(request: Request, game: Game, found: Sequence[Member]) -> Member:
    if not found:
        raise access.wrong_password(request, game)
    players = [member for member in found if member.rank is Rank.PLAYER]
    if len(players) > 1:
        seats = join(map(game.title_of, players), "or")
        raise JudgeError(f"Do you write as {seats}? Put the power before the game's name, as in power@{game.name}.")
    return (players or found)[0]


def _for_power(request: Request, game: Game, power: Power, password: str, words: list[str]) -> Member:
    seat, holder = game.seat_of(power.role), game.player_of(power.role)
    can_be_proved = holder and (holder.password or (request.mail.vouched and holder.addresses))
    if holder and can_be_proved and (found := access.authenticate(request, game, [holder], password)):
        return found[0]
    free = seating.free_seats(game)
    if seat in free and game.stage is not Stage.OVER and not (holder and request.mail.sender in holder.addresses):
        return _newcomer(request, game, seat, password, words)
    hint = f"{power.name} is taken; still free: {join(map(game.names, free))}. " if free else ""
    raise access.wrong_password(request, game, hint if game.stage is Stage.FORMING else "")


def _newcomer(request: Request, game: Game, seat: Roles, password: str, words: list[str]) -> Member:
    sender, traits = request.mail.sender, game.rules.traits
    access.check_admission(request, game, words)
    _check_variant(request, game, words)
    _check_new_password(request, game, password, words, has_seat=bool(seat))
    own = [player for player in game.players if sender in player.addresses]
    if game.stage is not Stage.FORMING and not traits.open_table and any(p.roles & game.status.alive for p in own):
        raise JudgeError("You already play in this game, so you cannot take another seat.")
    # A player who has joined may go on to claim a power, and at an open table to claim more.
    growing = access.holders(request, [player for player in own if traits.open_table or not player.roles], password)
    if not (growing and request.entered == (game, growing[0])):
        _check_first(request)
    if game.stage is Stage.FORMING and not seating.places_left(game) and all(player.roles for player in growing):
        raise JudgeError(f"'{game.name}' is full.")
    if growing:
        player = growing[0]
    else:
        player = seating.new_member(game, request.mailer, Rank.PLAYER, sender, access.new_password(request, password))
    if seat:
        request.show(seating.take_seat(game, request.mailer, player, seat, by=player))
    else:
        game.members.append(player)
        game.revision += 1
    if growing and seat and player.roles != seat:
        request.say(f"You take {game.names(seat)} as well.")
    elif game.stage is Stage.FORMING:
        if not growing:
            seating.tell_masters_of(game, request.mailer, player, "joined")
        request.say(
            f"You have joined '{game.name}'." + " SET PREFERENCE says which powers you would like." * (not seat)
        )
        request.add(listing.settings(game))
    else:
        request.add(*seating.welcome(game, player))
        request.show(game.rules.describe(game.state))
    return player


def _check_new_password(request: Request, game: Game, password: str, words: list[str], *, has_seat: bool) -> None:
    """In "join demo as Austria password banana", neither "as" nor "Austria" may become the password."""
    options = ("gunboat", game.rules.variant)
    spare = [word for word in words[: -1 if game.settings.key else None] if word.lower() not in options]
    is_power = (len(spare) == 1 or not has_seat) and power_names(game.powers).exact(password)
    if not request.mail.vouched and (is_power or read(" ".join([password, *spare]), "in_words").tree):
        request.known_passwords.update(spare)
        power = game.powers[0].name.lower().replace(" ", "-")
        raise JudgeError(
            "It is not clear which word is your password, so nothing was done. Put it straight after the game's name, "
            f"with no word between. To choose a power, put it before that name, as in {power}@{game.name}."
        )


def _check_variant(request: Request, game: Game, words: list[str]) -> None:
    """njudge has players repeat the variant. That is not needed, but one who names another is in the wrong game."""
    named = {word.lower() for word in words}
    others = named & set(request.catalogue.variants()) - {game.rules.variant} if named else set()
    if others or ("gunboat" in named and not game.settings.gunboat):
        kind = f"{game.rules.variant}{', gunboat' * game.settings.gunboat}"
        raise JudgeError(f"'{game.name}' is not the kind of game that you named: it is {kind}.")


@command("OBSERVE <game> <password> [key]", Who.ANYONE, "OBSERVE demo mypw", keyword=Keyword.KEPT, everyday=True)
def observe(request: Request, verb: str, word: str, password: str, *more: str) -> None:
    """Receive a game's results, notices and broadcasts. Also WATCH. MONITOR is the same without any press."""
    name = word.rpartition("@")[2].removeprefix("?")
    if not request.find_game(name) and verb == "watch":
        raise NotACommand
    with _entering(request, password):
        game = _target(request, f"?{name}", password).game
        observer = _observer(request, game, password, list(more))
        observer.press = verb != "monitor"
        _enter(request, game, observer)


def _observer(request: Request, game: Game, password: str, words: list[str]) -> Member:
    observers = [member for member in game.members if member.rank is Rank.OBSERVER]
    if own := [observer for observer in observers if request.mail.sender in observer.addresses]:
        return _returning(request, game, password, own)
    _check_first(request)
    access.check_admission(request, game, words)
    _check_new_password(request, game, password, words, has_seat=True)
    if len(observers) >= seating.MOST_OBSERVERS:
        raise JudgeError(f"A game can have {seating.MOST_OBSERVERS} observers, and '{game.name}' has them.")
    observer = seating.new_member(
        game, request.mailer, Rank.OBSERVER, request.mail.sender, access.new_password(request, password)
    )
    game.members.append(observer)
    request.say(f"You now watch '{game.name}'. RESIGN stops its mail.")
    return observer


@command("CREATE ?<game> <password> [variant] [gunboat]", Who.ANYONE, "CREATE ?alpha gmpw")
def create(request: Request, word: str, password: str, *more: str) -> None:
    """Make a new game, with you as its master. Its name is up to 24 letters and digits. It starts when its last
    seat is taken. HELP lists the variants; for Invasions, invasions-even is recommended."""
    variants, words = request.catalogue.variants(), [each.lower() for each in more]
    options = [each for each in words if each != "gunboat"]
    if not word.startswith("?") and (request.entered or len(options) > 1):
        raise NotACommand
    with _entering(request, password):
        _check_first(request)
        name = word.removeprefix("?").lower()
        request.require_creator()
        if not GAME_NAME.fullmatch(name) or name == "full":
            raise JudgeError("A game's name is 1 to 24 plain letters and digits, and not 'full'.")
        if games.exists(request.db, name):
            raise JudgeError(f"There is already a game called '{name}'.")
        variant = request.catalogue.named(" ".join(options)) if options else variants[0]
        if variant is None:
            raise JudgeError(
                "After the password come a variant and perhaps 'gunboat', but this judge has no such variant. "
                f"{request.catalogue.did_you_mean(options)}Variants: {', '.join(variants)}."
            )
        if password.lower() in variants and not options:
            raise JudgeError("A password is lacking. It goes between the game's name and the variant.")
        hashed = access.new_password(request, password)
        family, rules = request.catalogue.open(variant)
        settings = Settings(request.mailer.policy.zone, dict(rules.paces), gunboat="gunboat" in words)
        game = Game(
            name, request.mailer.now, request.editions.keep(family, rules.definition), rules, rules.new(), settings
        )
        save_game(request.db, game)
        game.members.append(seating.new_member(game, request.mailer, Rank.MASTER, request.mail.sender, hashed))
        _enter(request, game, game.members[0])
    request.say(f"You have created '{name}', a game of {rules.title}, and are its master.")
    request.created = True


@command("FORGOT <game>", Who.ANYONE, "FORGOT demo", everyday=True)
def forgot(request: Request, name: str) -> None:
    """For a forgotten password. Your usual address gets a mail; answer it with SET PASSWORD and a new one."""
    request.require_true_sender()
    game = request.find_game(name.rpartition("@")[2].removeprefix("?")) or request.find_game(name[1:])
    if game is None:
        raise JudgeError("There is no such game here. Write FORGOT and the game's name.")
    for member in game.members_at(request.mail.sender):
        text = (
            Paragraph("To choose a new password, reply to this mail with one line: SET PASSWORD, then the new one."),
            Paragraph("If you did not ask for this, do nothing."),
        )
        request.mailer.tell(game, member, "Choosing a New Password", text)
    request.say(f"If this address has a seat in '{game.name}', a second mail tells you how to choose a new password.")


@command("SIGNOFF", Who.ANYONE, "SIGNOFF", everyday=True)
def signoff(request: Request) -> None:
    """Ignore the rest of the mail."""
    request.commands -= 1  # it does nothing that the reply need account for
    request.unread.clear()
