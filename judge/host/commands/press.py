"""Press: players writing to one another through the judge."""

import re
from itertools import pairwise
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Line, Notice, Power
from judge.core.words import join, paragraphs, wrap
from judge.host.commands.parse import entry_words
from judge.host.commands.table import Keyword, NotACommand, Who, command
from judge.host.game import Game, Member, Rank, Stage
from judge.host.letters import listing
from judge.host.requests.request import Request
from judge.host.seats.powers import THE_MASTER, THE_OBSERVERS, read_powers
from judge.store.history import Kind

END = r"end(press|broadcast)"
_NEARLY_END = re.compile(r"\W*end[ _-]*(of )?(press|broadcast)\W*", re.IGNORECASE)
_HEADER = re.compile(r"\s*(press|broadcast)\b", re.IGNORECASE)
_COLOUR = re.compile(r"\b(?:(white|unanonymous(?:ly)?)|gr[ae]y|anonymous(?:ly)?)\b", re.IGNORECASE)
_UNSUPPORTED = re.compile(r"\b(?<!no )(fake|from|quiet)\b", re.IGNORECASE)
_RECIPIENTS = re.compile(r"(?:(?P<but>to all (?:but|except) |-)|to\b:?|\+) ?(?P<listed>.+)", re.IGNORECASE)


class _Header(NamedTuple):
    to: list[Power] | None  # None: everyone
    colour: str | None


@command(
    "PRESS TO <powers> [WHITE/GREY]; BROADCAST [WHITE/GREY]",
    Who.ANYONE,
    "PRESS TO England, Germany\nShall we talk?\nENDPRESS",
    "PRESS TO ALL BUT Turkey, Observers\nTurkey is growing.\nENDPRESS",
    "BROADCAST\nGood luck, all.\nENDBROADCAST",
    keyword=Keyword.KEPT,
)
def press(request: Request, verb: str, options: str | None) -> None:
    """Once signed on, send the lines down to ENDPRESS to other players, or to everyone. None of those lines is obeyed.
    Name powers in full or by letter; M is the master and O the observers, whose mail anyone can read in HISTORY.
    White press is signed and grey press is not. Press to and from the master is always allowed."""
    if not request.entered:
        if options and not _RECIPIENTS.match(options) and not _COLOUR.match(options):
            raise NotACommand
        request.take_text(END)
        raise JudgeError("Press needs a sign-on above it. Nothing was sent, and its lines were not read.")
    lines, ended = request.take_text(END)
    try:
        if request.became and not request.sees_all:
            raise JudgeError("A master who also plays may send only orders for another seat.")
        header = _read_header(request.game, verb, options or "")
        signed = _check_allowed(request.game, request.actor, header)
        text = _text(request, lines, ended)
    except JudgeError as error:
        request.flagged = True
        skipped = f", and nothing down to line {lines[-1].number} was read as an order" if lines else ""
        raise JudgeError(f"{error} The press was not sent{skipped}.") from error
    if header.to is None:
        _broadcast(request, text, signed)
    else:
        _send_partial(request, header.to, text, signed)
    if request.became:
        request.announce("The Master Acts", f"The master has sent press for {request.game.title_of(request.became)}.")


def _read_header(game: Game, verb: str, options: str) -> _Header:
    if found := _UNSUPPORTED.search(options):
        raise JudgeError(f"The press option {found[1].upper()} is not supported by this judge.")
    colours = {"white" if found[1] else "grey" for found in _COLOUR.finditer(options)}
    if len(colours) > 1:
        raise JudgeError("Press is white or grey, not both.")
    colour = colours.pop() if colours else None
    rest = " ".join(re.sub(r"(?i)\bno fake( broadcast)?\b", "", _COLOUR.sub("", options)).split()).strip(" ,:")
    if (verb == "broadcast" and not rest) or re.fullmatch(r"(?i)(to |\+ ?)(all|everyone|everybody)", rest):
        return _Header(None, colour)
    recipients = _RECIPIENTS.fullmatch(rest)
    if not recipients:
        raise JudgeError("Say who it is for, as in PRESS TO and the powers, and put the text on the lines below.")
    everyone = [*game.powers, THE_MASTER, THE_OBSERVERS]
    listed = read_powers(recipients["listed"], everyone)
    if not recipients["but"]:
        return _Header(listed, colour)
    # Leaving out a power leaves out its player, whatever else that player holds.
    barred = {role for power in listed for seat in game.seats if power.role in seat for role in seat}
    barred |= {role for power in listed if (player := game.player_of(power.role)) for role in player.roles}
    return _Header([power for power in everyone if power not in listed and power.role not in barred], colour)


def _check_allowed(game: Game, sender: Member, header: _Header) -> bool:
    """Raise unless the game allows this press. Returns whether it is signed."""
    settings = game.settings
    if sender.rank is Rank.MASTER or header.to == [THE_MASTER]:
        return True
    if not sender.press:
        raise JudgeError("A monitor sends no press.")
    colours = settings.colours or (["white"] if game.stage is Stage.OVER else [])
    if not colours:
        raise JudgeError("This game allows no press, except to the master.")
    if header.to is not None and not settings.partial and game.stage is not Stage.OVER:
        raise JudgeError("This game allows only broadcasts, and press to the master.")
    if header.colour and header.colour not in colours:
        raise JudgeError(f"This game allows only {colours[0]} press.")
    return (header.colour or colours[0]) == "white"


def _passwords_in(request: Request, line: Line) -> list[str]:
    """The word after a game's name, if the line is a sign-on."""
    words = entry_words(line.text)[:3]
    return [
        after
        for word, after in pairwise(words)
        if request.find_game(word.rpartition("@")[2]) or request.find_game(word[1:])
    ]


def _text(request: Request, lines: list[Line], ended: bool) -> str:
    near = [line for line in lines if _NEARLY_END.fullmatch(line.text)]
    if near and (not ended or any(_HEADER.match(line.text) for line in lines)):
        # Sending it all could hand the orders below to a rival.
        raise JudgeError(f"Is line {near[0].number} the end of the press? If so, write it as the one word ENDPRESS.")
    request.known_passwords.update(word for line in lines for word in _passwords_in(request, line))
    text = request.hide("\n".join(line.text for line in lines)).strip("\n")
    if not text.strip():
        raise JudgeError("There is no text below this line.")
    return text


def _signature(request: Request, signed: bool) -> tuple[str, str]:
    """Who the press is from, for its first line and for its subject."""
    game, sender = request.game, request.actor
    if not signed:
        return "", ""
    masked = listing.is_masked(game) and sender.rank is not Rank.MASTER
    who = game.title_of(sender) if masked else f"{request.member.addresses[0]} as {game.title_of(sender)}"
    return f" from {who}", f" from {game.letters(sender.roles) or game.title_of(sender)[0]}"


def _broadcast(request: Request, text: str, signed: bool) -> None:
    by, letter = _signature(request, signed)
    notice = Notice(f"Broadcast{letter}", paragraphs(f"Broadcast message{by} in '{request.game.name}':", text))
    request.mailer.announce(request.game, notice, Kind.BROADCAST, but=request.member)
    request.show("Your broadcast went to everyone:", text)


def _send_partial(request: Request, to: list[Power], text: str, signed: bool) -> None:
    game = request.game
    readers = [member for member in game.members if member.press and _is_among(member, to)]
    if any(reader.forum_name for reader in readers) and any(game.plays(*clerk.addresses) for clerk in game.clerks):
        raise JudgeError("Press to a forum name would pass through another player's hands. Write on the forum instead.")
    if not any(reader.addresses or reader.forum_name for reader in readers):
        raise JudgeError("Nobody holds that seat, so the press was not sent.")
    if game.settings.master_reads_press:
        readers += [master for master in game.masters if master not in readers and not game.plays(*master.addresses)]
    names, letters = join(power.name for power in to), "".join(power.letter for power in to)

    def message(signed: bool) -> Notice:
        by, letter = _signature(request, signed)
        return Notice(f"Press{letter} to {letters}", paragraphs(f"Message{by} to {names} in '{game.name}':", text))

    # Whatever observers get is public, so it is in the game's record.
    if THE_OBSERVERS in to:
        request.mailer.record(game, message(signed), Kind.BROADCAST)
        request.say(
            "Observers get this press, so anyone can read it in HISTORY. To keep it from them, leave out O too."
        )
    how = wrap("To answer, reply with the line PRESS TO and the power, and your text below it.")
    for reader in readers:
        if reader is not request.member:
            notice = message(signed or (reader.rank is Rank.MASTER and not game.plays(*reader.addresses)))
            request.mailer.tell(game, reader, notice.subject, paragraphs(notice.text, how))
    request.show(wrap(f"Your {'' if signed else 'grey '}press went to {names}:"), text)


def _is_among(member: Member, to: list[Power]) -> bool:
    if member.rank is Rank.PLAYER:
        return any(power.role in member.roles for power in to)
    return (THE_MASTER if member.rank is Rank.MASTER else THE_OBSERVERS) in to
