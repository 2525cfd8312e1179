"""Press: players writing to one another through the judge."""

import re
from itertools import accumulate, groupby
from typing import NamedTuple
from unicodedata import category

from judge.command_grammar import mark
from judge.core.document import Paragraph, Quotation, Tone
from judge.core.errors import JudgeError
from judge.core.names import power_names
from judge.core.play import Line, Outcome
from judge.core.words import ends_with_phone_number
from judge.host.commands.parse import parse, value
from judge.host.commands.table import Keyword, Who, command
from judge.host.game import UNDER_WAY, Game, Rank
from judge.host.press import sending
from judge.host.press.sending import Header
from judge.host.requests.request import ONLY_ORDERS, Request
from judge.host.seats import seating
from judge.host.seats.powers import THE_MASTER, THE_OBSERVERS, read_recipients
from judge.store import press as log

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
        if request.only_orders:
            raise JudgeError(ONLY_ORDERS)
        request.require_one_role()
        header = _read_header(request.game, verb, to, {*before, *(after or ()), *_colour_in(verb)})
        signed = sending.check_allowed(request.game, request.actor, header)
        _check_ending(request, lines, ended, one_line=bool(opening))
        text = _text(request, opening, lines)
        if not ended and (header.to is None or THE_OBSERVERS in header.to) and ends_with_phone_number(text):
            raise JudgeError(
                "Anyone can read this press, and it seems to end in your signature. Mark its end with ENDPRESS."
            )
        if header.to != [THE_MASTER]:
            _check_for_accidents(
                request, text, [] if ended else lines, anonymous=not signed or sending.is_masked(request)
            )
    except JudgeError as error:
        skipped = f", and nothing down to line {lines[-1].number} was read as an order" if lines else ""
        raise JudgeError(f"{error} The press was not sent{skipped}.") from error
    sending.send(request, header, text, signed=signed)
    if request.stands_in:
        request.announce("The Master Acts", f"The master has sent press for {request.game.title_of(request.actor)}.")


def opens_press(line: Line) -> bool:
    """Whether a line is a whole heading, which "Press on!" and "Broadcast news travels fast" are not."""
    calls = parse(line.text)
    arguments = calls[0].arguments if calls and calls[0].name == "press" else None
    return arguments is not None and (arguments[1] is not None or calls[0].keyword.startswith("broadcast"))


def _take_one_line(request: Request) -> tuple[list[Line], bool]:
    """Press that begins on its heading's line may be followed at once by the next."""
    following = next((line for line in request.unread if line.text.strip()), None)
    return ([], True) if following and opens_press(following) else request.take_text("END_PRESS")


def _read_header(game: Game, verb: str, to: _Recipients | None, colours: set[str]) -> Header:
    if len(colours) > 1:
        raise JudgeError("Press is white or grey, not both.")
    colour = colours.pop() if colours else None
    if to is None and not verb.startswith("broadcast"):
        raise JudgeError("Say who it is for, as in PRESS TO and the powers, and put the text on the lines below.")
    if to is None or (to.all_but and not to.names):
        return Header(None, colour)
    everyone = [*game.powers, THE_MASTER, THE_OBSERVERS]
    listed = read_recipients(to.names, everyone)
    if not to.all_but:
        return Header(listed, colour)
    if "GM" in map(str.upper, to.names) and any(power.letter == "G" for power in game.powers):
        raise JudgeError("Is GM the master, or the letters G and M? Write the names in full.")
    # Leaving out a power leaves out its player, whatever else that player holds.
    barred = {role for power in listed for seat in game.seats if power.role in seat for role in seat}
    barred |= {role for power in listed if (player := game.player_of(power.role)) for role in player.roles}
    return Header([power for power in everyone if power not in listed and power.role not in barred], colour)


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


def _colour_in(verb: str) -> list[str]:
    return ["grey"] if verb.startswith(("gr", "anonymous")) else []


def _check_for_accidents(request: Request, text: str, unended: list[Line], *, anonymous: bool) -> None:
    game, writer = request.game, request.actor
    marks = [*writer.addresses, *([writer.name] if " " in writer.name else [])] if anonymous else []
    if any(each.lower() in text.lower() for each in marks):
        raise JudgeError("This press is anonymous, but your name or address stands in it. Take that out.")
    paragraphs = [list(group) for written, group in groupby(unended, lambda line: bool(line.text.strip())) if written]
    if len(paragraphs) > 1 and game.stage in UNDER_WAY:
        verdicts = game.verdicts_on(writer.roles, paragraphs[-1])
        if verdicts and all(verdict.outcome is Outcome.ACCEPTED for verdict in verdicts):
            raise JudgeError(
                f"Your own orders begin at line {paragraphs[-1][0].number}. Put ENDPRESS above them, or below them if "
                "they are part of the press."
            )


def _is_heading_in(game: Game, line: Line) -> bool:
    if not opens_press(line):
        return False
    to = (parse(line.text)[0].arguments or ())[1]
    names = power_names([*game.powers, THE_MASTER, THE_OBSERVERS])
    return to is None or to.all_but or any(name.isupper() or names.find(name) for name in to.names[:1])


def _has_orders(request: Request, lines: list[Line]) -> bool:
    game, roles = request.game, request.actor.roles
    verdicts = game.verdicts_on(roles, lines) if game.stage in UNDER_WAY else ()
    commands = (call for line in lines for call in parse(line.text) if call.name.startswith("set_"))
    return any(commands) or any(
        each.outcome is not Outcome.PROSE or game.could_be_orders(roles, each.line) for each in verdicts
    )


def _text(request: Request, opening: str | None, lines: list[Line]) -> str:
    texts = [line.text for line in lines]
    if opening:  # as typed, which the grammar's copy is not
        typed = request.line.text.split(":")
        texts.insert(0, ":".join(typed[-opening.count(":") - 1 :]).strip())
    text = request.hide("\n".join(texts)).strip("\n")
    if not text.strip():
        raise JudgeError("There is no text below this line. Send it together with the heading.")
    return text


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
    """The name that your white press comes under, after your power, and that a campaign's public standings show. A
    gunboat game hides it. With no text, clear it."""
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
    seating.tell_rules(request.game)
    request.say(f"Your name in this game is {request.actor.name}." if name else "Your name is cleared.")
