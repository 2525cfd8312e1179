"""Press: players writing to one another through the judge."""

import re
from itertools import accumulate
from typing import NamedTuple
from unicodedata import category

from judge.command_grammar import mark
from judge.core.document import Paragraph, Quotation, Tone
from judge.core.errors import JudgeError
from judge.core.names import power_names
from judge.core.play import Line, Notice, Outcome, Power
from judge.core.words import join, paragraphs
from judge.host.commands.parse import parse, value
from judge.host.commands.table import Keyword, Who, command
from judge.host.game import UNDER_WAY, Game, Member, Rank, Stage
from judge.host.letters import press as delivery
from judge.host.letters.mailer import copies
from judge.host.requests.request import Request
from judge.host.seats.powers import THE_MASTER, THE_OBSERVERS, read_recipients
from judge.store import press as log
from judge.store.history import Kind
from judge.store.outbox import Priority

_LOG_ENTRIES, _LOG_BYTES = 200, 100_000
_LONGEST_NAME = 40


class _Recipients(NamedTuple):
    names: tuple[str, ...]
    all_but: bool


value("to_all")(lambda: _Recipients((), all_but=True))
value("to_all_but")(lambda names: _Recipients(names, all_but=True))
value("to_powers")(lambda names: _Recipients(names, all_but=False))
value("white")(lambda: "white")
value("grey")(lambda: "grey")


@value("unsupported_option")
def _unsupported_option(option: str, *rest: str) -> None:
    raise JudgeError(f"The press option {option.upper()} is not supported by this judge.")


class _Header(NamedTuple):
    to: list[Power] | None  # None: everyone
    colour: str | None


@command(
    "PRESS TO <powers> [WHITE/GREY]; BROADCAST [WHITE/GREY]",
    Who.ANYONE,
    "PRESS TO England, Germany\nShall we talk?\nENDPRESS",
    "PRESS TO ALL BUT Turkey, Observers\nTurkey is growing.\nENDPRESS",
    "PRESS TO Italy: Thank you.",
    "BROADCAST\nGood luck, all.\nENDBROADCAST",
    keyword=Keyword.KEPT,
    ends_at="END_PRESS",
)
def press(
    request: Request,
    verb: str,
    before: tuple[str, ...],
    to: _Recipients | None,
    after: tuple[str, ...] | None,
    opening: str | None,
) -> None:
    """Once signed on, send the lines down to ENDPRESS to other players, or to everyone. None of those lines is obeyed.
    A short text may follow a colon. Name powers in full or by letter; M is the master and O the observers, whose mail
    anyone can read in HISTORY. White press is signed and grey press is not. Press to and from the master is always
    allowed."""
    if not request.entered:
        request.take_text("END_PRESS")
        raise JudgeError("Press needs a sign-on above it. Nothing was sent, and its lines were not read.")
    lines, ended = _take_one_line(request) if opening else request.take_text("END_PRESS")
    try:
        if request.stands_in and not request.sees_all:
            raise JudgeError("A master who also plays may send only orders for another seat.")
        request.require_one_role()
        header = _read_header(request.game, verb, to, {*before, *(after or ())})
        signed = _check_allowed(request.game, request.actor, header)
        _check_ending(request, lines, ended, one_line=bool(opening))
        text = _text(request, opening, lines)
    except JudgeError as error:
        skipped = f", and nothing down to line {lines[-1].number} was read as an order" if lines else ""
        raise JudgeError(f"{error} The press was not sent{skipped}.") from error
    if header.to is None:
        _broadcast(request, text, signed)
    else:
        _send_partial(request, header.to, text, signed)
    request.answer.receipts += 1
    if request.stands_in:
        request.announce("The Master Acts", f"The master has sent press for {request.game.title_of(request.actor)}.")


def _opens_press(line: Line) -> bool:
    """Whether a line is a whole heading, which "Press on!" and "Broadcast news travels fast" are not."""
    calls = parse(line.text)
    arguments = calls[0].arguments if calls and calls[0].name == "press" else None
    return arguments is not None and (arguments[1] is not None or calls[0].keyword.startswith("broadcast"))


def _take_one_line(request: Request) -> tuple[list[Line], bool]:
    """Press that begins on its heading's line may be followed at once by the next."""
    following = next((line for line in request.unread if line.text.strip()), None)
    return ([], True) if following and _opens_press(following) else request.take_text("END_PRESS")


def _read_header(game: Game, verb: str, to: _Recipients | None, colours: set[str]) -> _Header:
    if len(colours) > 1:
        raise JudgeError("Press is white or grey, not both.")
    colour = colours.pop() if colours else None
    if to is None and not verb.startswith("broadcast"):
        raise JudgeError("Say who it is for, as in PRESS TO and the powers, and put the text on the lines below.")
    if to is None or (to.all_but and not to.names):
        return _Header(None, colour)
    everyone = [*game.powers, THE_MASTER, THE_OBSERVERS]
    listed = read_recipients(to.names, everyone)
    if not to.all_but:
        return _Header(listed, colour)
    if "GM" in map(str.upper, to.names) and any(power.letter == "G" for power in game.powers):
        raise JudgeError("Is GM the master, or the letters G and M? Write the names in full.")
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
    if sender.rank is Rank.OBSERVER and not settings.observer_press:
        raise JudgeError("In this game observers may write only to the master.")
    colours = settings.colours or (["white"] if game.stage is Stage.OVER else [])
    if not colours:
        raise JudgeError("This game allows no press, except to the master.")
    if header.to is not None and not settings.partial and game.stage is not Stage.OVER:
        raise JudgeError("This game allows only broadcasts, and press to the master.")
    if header.colour and header.colour not in colours:
        raise JudgeError(f"This game allows only {colours[0]} press.")
    return (header.colour or colours[0]) == "white"


def _check_ending(request: Request, lines: list[Line], ended: bool, one_line: bool) -> None:
    """Press that runs on too far would hand the orders or the other press below it to a rival."""
    near = [line for line in lines if mark(line.text) == "NEARLY_END_PRESS"]
    headings = [line for line in lines if _is_heading_in(request.game, line)]
    if near and (headings or not ended):
        raise JudgeError(f"Is line {near[0].number} the end of the press? If so, write it as the one word ENDPRESS.")
    if headings:
        raise JudgeError(f"Does line {headings[0].number} begin new press? If so, put ENDPRESS above it.")
    if one_line and not ended and _has_orders(request, lines):
        raise JudgeError("Where does the press end? Put ENDPRESS below its last line.")


def _is_heading_in(game: Game, line: Line) -> bool:
    if not _opens_press(line):
        return False
    to = (parse(line.text)[0].arguments or ())[1]
    names = power_names([*game.powers, THE_MASTER, THE_OBSERVERS])
    return to is None or to.all_but or any(name.isupper() or names.find(name) for name in to.names[:1])


def _has_orders(request: Request, lines: list[Line]) -> bool:
    game, roles = request.game, request.actor.roles
    verdicts = game.rules.submit(game.state, roles, lines).verdicts if roles and game.stage in UNDER_WAY else ()
    commands = (call for line in lines for call in parse(line.text) if call.name.startswith("set_"))
    return any(commands) or any(verdict.outcome is not Outcome.PROSE for verdict in verdicts)


def _text(request: Request, opening: str | None, lines: list[Line]) -> str:
    texts = [line.text for line in lines]
    if opening:  # as typed, which the grammar's copy is not
        typed = request.line.text.split(":")
        texts.insert(0, ":".join(typed[-opening.count(":") - 1 :]).strip())
    text = request.hide("\n".join(texts)).strip("\n")
    if not text.strip():
        raise JudgeError("There is no text below this line.")
    return text


def _broadcast(request: Request, text: str, signed: bool) -> None:
    game, sender = request.game, request.actor
    letter = f" from {game.letters(sender.roles) or game.title_of(sender)[0]}" if signed else ""
    heading = f"Broadcast message{delivery.byline(request, signed)} in '{game.name}':"
    notice = Notice(f"Broadcast{letter}", paragraphs(heading, text))
    request.mailer.publish(game, notice, Kind.BROADCAST)
    for copy in copies([member for member in game.members if member.broadcasts and member.press]):
        if request.member not in (copy.reader, copy.seat):
            body = (Paragraph(heading), Quotation(text))
            delivery.send(request, copy.reader, copy.address, notice.subject, body, signed=signed)
    request.say(f"Your {'' if signed else 'grey '}broadcast went to everyone.")


def _send_partial(request: Request, to: list[Power], text: str, signed: bool) -> None:
    game = request.game
    readers = [member for member in game.members if member.press and _is_among(member, to)]
    if any(reader.forum_name for reader in readers) and any(game.plays(*clerk.addresses) for clerk in game.clerks):
        raise JudgeError("Press to a forum name would pass through another player's hands. Write on the forum instead.")
    if not any(reader.addresses or reader.forum_name for reader in readers):
        raise JudgeError("Nobody holds that seat, so the press was not sent.")
    if game.settings.master_reads_press:
        readers += [master for master in game.masters if master not in readers and not game.plays(*master.addresses)]
    names = join(power.name for power in to)

    def heading(signed: bool) -> str:
        return f"Message{delivery.byline(request, signed)} to {names} in '{game.name}':"

    # Whatever observers get is public, so it is in the game's record.
    if THE_OBSERVERS in to:
        notice = Notice(delivery.subject(request, to, signed), paragraphs(heading(signed), text))
        request.mailer.record(game, notice, Kind.BROADCAST)
        request.say(
            "Observers get this press, so anyone can read it in HISTORY. To keep it from them, leave out O too."
        )
    how = Paragraph("To answer, reply with the line PRESS TO and the powers, and your text below it.", Tone.QUIET)
    for reader in (reader for reader in readers if reader is not request.member):
        named = signed or (reader.rank is Rank.MASTER and not game.plays(*reader.addresses))
        subject, body = delivery.subject(request, to, named), (Paragraph(heading(named)), Quotation(text), how)
        if reader.forum_name:
            request.mailer.tell(game, reader, subject, body, priority=Priority.PRESS)
        for address in () if reader.forum_name else reader.addresses:
            delivery.send(request, reader, address, subject, body, signed=named)
        log.add(request.db, game.name, log.Entry(reader.id, game.label, heading(named), text))
    sent = f"Your {'' if signed else 'grey '}press went to {names}"
    writer = request.member if request.stands_in else request.actor
    log.add(request.db, game.name, log.Entry(writer.id, game.label, f"{sent}:", text))
    request.say(f"{sent}.")


def _is_among(member: Member, to: list[Power]) -> bool:
    if member.rank is Rank.PLAYER:
        return any(power.role in member.roles for power in to)
    return (THE_MASTER if member.rank is Rank.MASTER else THE_OBSERVERS) in to


@command("PRESS LOG", Who.MEMBER, "PRESS LOG")
def press_log(request: Request) -> None:
    """The latest private press that you have sent and received in this game. Broadcasts are in HISTORY."""
    if request.stands_in:
        raise JudgeError("A seat's press is shown only to its own player.")
    request.require_one_role()
    entries = log.latest(request.db, request.actor.id, _LOG_ENTRIES + 1)
    sizes = accumulate(len(entry.text.encode()) for entry in entries[:_LOG_ENTRIES])
    shown = entries[: max(1, sum(size <= _LOG_BYTES for size in sizes))]
    if not entries:
        request.say("You have sent and received no private press in this game.")
    elif len(shown) < len(entries):
        request.say(f"These are the latest {len(shown)}. The earlier press does not fit in one mail.")
    for entry in reversed(shown):
        request.add(Paragraph(f"{entry.label}. {entry.heading}", Tone.QUIET), Quotation(entry.text))


@command("SET NAME <text>", Who.MEMBER, "SET NAME Ada Lovelace", "SET NAME")
def set_name(request: Request, text: str | None) -> None:
    """The name that your white press comes under, after your power. A gunboat game hides it. With no text, clear it."""
    if request.stands_in:
        raise JudgeError("Players choose their own names.")
    name = " ".join((text or "").split())
    if len(name) > _LONGEST_NAME or not all(
        each.isalnum() or category(each)[0] == "M" or each in " .'’-" for each in name
    ):
        raise JudgeError(f"A name has up to {_LONGEST_NAME} letters, digits, spaces, dots, hyphens and apostrophes.")
    others = [power.name for power in request.game.rules.powers if power.role not in request.actor.roles]
    others += ["judge", *(() if request.actor.rank is Rank.MASTER else ("master", "gamemaster", "GM"))]
    if posed := [other for other in others if re.search(rf"\b{re.escape(other)}\b", name, re.IGNORECASE)]:
        raise JudgeError(f"That name could be taken for '{posed[0]}'. Choose another.")
    for member in filter(None, (request.actor, request.own_seat if request.either_role else None)):
        member.name = request.hide(name)
    request.say(f"Your name in this game is {request.actor.name}." if name else "Your name is cleared.")
