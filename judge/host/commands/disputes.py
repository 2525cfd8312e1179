"""What the judge got from a seat, and when."""

from collections.abc import Sequence

from judge.core.document import Document, Heading, Item, Items, Paragraph, Strong, Tone
from judge.core.errors import JudgeError
from judge.core.play import Roles
from judge.host import turns
from judge.host.commands.table import Who, command
from judge.host.game import Game
from judge.host.requests.request import Request
from judge.host.seats.powers import read_seats
from judge.store import receipts as stored
from judge.store.receipts import Receipt

_MOST_MAILS_SHOWN = 100
_BEFORE_A_PHASE = frozenset({"spring", "fall", "autumn", "winter", "round"})


@command("RECEIPTS [powers] [phase]", Who.MEMBER, "RECEIPTS France", "RECEIPTS France S1901M")
def receipts(request: Request, *words: str) -> None:
    """When each of a seat's mails arrived for a phase that has been played, by default the last, and which orders it
    filed or had refused. A player, or a master who plays, sees only their own."""
    game = request.game
    split = next((place for place, word in enumerate(words) if _begins_phase(word)), len(words))
    roles = _seats_asked(request, [word for word in words[:split] if word.lower() not in ("and", "the", "in", "for")])
    turn = turns.find_turn(game, request.mailer, " ".join(words[split:]) or None)
    found = stored.of_phase(request.db, game.name, turn.phase)
    request.say(f"{turn.label} was played on {game.when(turn.played)}.")
    for seat in (player.roles & roles for player in game.players if player.roles & roles):
        own = [each for each in found if seat & set(each.roles)]
        request.add(Heading(f"Mails of {game.names(seat)}"))
        if not own or len(own) > _MOST_MAILS_SHOWN:
            request.say(f"These are the last {_MOST_MAILS_SHOWN} of {len(own)}." if own else "None is on record.")
        for receipt in own[-_MOST_MAILS_SHOWN:]:
            request.add(*_lay_out(game, receipt))
    request.answer.is_complete = not request.orders


def _begins_phase(word: str) -> bool:
    return word.lower() in _BEFORE_A_PHASE or ("@" not in word and any(map(str.isdecimal, word)))


def _seats_asked(request: Request, names: Sequence[str]) -> Roles:
    game = request.game
    powers = [name for name in names if "@" not in name]
    own = (request.own_seat or request.member).roles
    allowed = frozenset(power.role for power in game.powers) if request.sees_all else own
    asked = frozenset(power.role for power in read_seats(powers, game.powers)) if powers else frozenset[str]()
    for address in (name.strip("<>,.").lower() for name in names if "@" in name):
        held = allowed & {role for member in game.members_at(address) for role in member.roles}
        if not held:  # the same words for another's address as for nobody's
            raise JudgeError("That address holds no seat whose receipts you may see. Name the power.")
        asked |= held
    asked = asked or allowed
    if not asked or asked - allowed:
        raise JudgeError("Only a master who does not play may see the receipts of another's seat.")
    return asked


def _lay_out(game: Game, receipt: Receipt) -> Document:
    items = (
        *(Item(f"Filed: {order}") for order in receipt.filed),
        *(Item(f"Refused: {line}", tone=Tone.BAD) for line in receipt.refused),
    )
    arrival = Paragraph((Strong(f"Arrived {game.when(receipt.arrived)}."), f" {receipt.note}".rstrip()))
    return (arrival, Items(items)) if items else (arrival,)
