"""Most orders are typed in the fixed spelling, but for case and spaces. Those need no grammar."""

from judge.games.diplomacy.parse.drafts import Draft, Site, Verb
from judge.games.diplomacy.parse.lexicon import Lexicon
from judge.games.diplomacy.parse.scanner import Token
from judge.games.diplomacy.rules import orders
from judge.games.diplomacy.rules.orders import Convoy, Hold, Move, Support

_LONGEST = len("F STP/SC S F SPA/NC - BUL/EC")


def plain_draft(lexicon: Lexicon, text: str) -> Draft | None:
    """The draft that the grammar would make of a line such as "A Par-Bur". None for any other line."""
    if len(text) > _LONGEST:
        return None

    def site(place: str, kind: str = "") -> Site:
        return Site(Token("PLACE", place[:3], lexicon.places.match((place[:3].lower(),))), place[4:], kind)

    match orders.read(lexicon.board, " ".join(text.upper().replace("-", " - ").split()) or "-"):
        case (Move(unit, to, via),):
            return Draft(Verb.MOVE, site(unit.place, unit.kind), to=site(to), via=via)
        case (Hold(unit),):
            return Draft(Verb.HOLD, site(unit.place, unit.kind))
        case ((Support(unit, helped, aim) | Convoy(unit, helped, aim)) as order,):
            verb = Verb.SUPPORT if isinstance(order, Support) else Verb.CONVOY
            return Draft(verb, site(unit.place, unit.kind), site(helped.place, helped.kind), site(aim) if aim else None)
    return None
