"""Whether a line that is no order could still be a player's way of giving one, as "Gascony" is in a retreat phase."""

from judge.core.lines import clean
from judge.core.play import Roles
from judge.games.diplomacy.parse.lexer import fragments_of, lexicon_of
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, RETREATS
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Variant

# Terminals of the grammar
_OF_RETREATS = frozenset({"RETREAT", "DISBAND", "DESTROY", "REMOVE"})
_OF_WINTER = frozenset(
    {"BUILD", "REMOVE", "DISBAND", "DESTROY", "WAIVE", "WAIVE_ALL", "PASS", "ARMY", "FLEET"}
    | {"BSC", "HSC", "ISC", "ICC", "CAPITAL", "IMPERIAL_ORDER"}
)
_OF_MOVES = frozenset({"HOLD", "SUPPORT", "CONVOY", "ARMY", "FLEET"})
_SHORTEST_WORD = 3  # letters; "a" and "s" are no sign of an order
_TERSE = 3  # words beside the places
_TO_A_PERSON = frozenset({"you", "your", "yours", "me", "?"})


def could_be_orders(variant: Variant, position: Position, powers: Roles, line: str) -> bool:
    """Retreats and builds are few, so any word of them is enough. Of moves, players talk all the time."""
    fragments, lexicon = fragments_of(clean(line)), lexicon_of(variant)
    offers = [each for at in range(len(fragments)) for each in lexicon.offers(fragments, at) if len(each.tokens) == 1]
    tokens = [token for offer in offers for token in offer.tokens if len(token.text) >= _SHORTEST_WORD]
    places = {code for token in tokens if token.type == "PLACE" and token.is_sure_name for code in token.match.codes}
    words = {token.type for token in tokens}
    units = {unit.province for power in powers for unit in position.units_to_order(power)}
    near = frozenset[str]().union(*(variant.board.neighbours[province] for province in units))
    if position.phase.kind == ADJUSTMENTS:
        centres = {centre for power in powers for centre in position.centers_of(power)}
        own = centres | {unit.province for power in powers for unit in position.units_of(power)}
        return bool(words & _OF_WINTER or places & own)
    if position.phase.kind == RETREATS:
        return bool(words & _OF_RETREATS or places & (units | near))
    if any(places & variant.board.neighbours[province] for province in places & units):
        return True
    others = sum(map(str.isalnum, fragments)) - len(places)
    is_terse = others <= (_TERSE if places else _TERSE - 1) and _TO_A_PERSON.isdisjoint(map(str.lower, fragments))
    return is_terse and bool(words & _OF_MOVES or places & (units | near))
