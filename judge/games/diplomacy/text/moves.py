"""MOVES: every order that a seat's units can be given, or what lies around one province."""

from collections.abc import Iterator, Sequence

from judge.core.document import Block, Document, Heading, Item, Strong, Tone
from judge.core.errors import JudgeError
from judge.core.names import Names
from judge.core.play import Roles
from judge.core.words import join
from judge.games.diplomacy.map.scenes import around
from judge.games.diplomacy.rules.board import TERRAIN, UNIT_WORDS, Board
from judge.games.diplomacy.rules.calendar import MOVEMENT
from judge.games.diplomacy.rules.legal_orders import LegalOrders
from judge.games.diplomacy.rules.naming import a_unit
from judge.games.diplomacy.rules.orders import Convoy, Piece, Support
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.text.blocks import listed, paragraph
from judge.games.diplomacy.text.layout import sentence
from judge.games.diplomacy.text.njudge_lines import GAME_OVER
from judge.games.diplomacy.text.phases import season
from judge.games.diplomacy.text.prompts import ask, reach_item, star_key
from judge.games.diplomacy.text.wording import Wording

KIND_WORDS = {
    "land": "inland, for armies only",
    "coast": "on the coast, for armies and fleets",
    "river": "on a river, for armies and fleets",
    "sea": "a sea, for fleets only",
    "island": "a sea with islands, for fleets and armies",
    "ocean": "an ocean, which a fleet enters only with support",
    "impassable": "impassable",
}


def of_seat(words: Wording, position: Position, roles: Roles) -> Document:
    if position.winner:
        return (paragraph(f"{GAME_OVER}."),)
    if position.phase.kind != MOVEMENT:
        asked = ask(words, position, roles, {})
        return (*asked.todo, *asked.choices)
    legal = LegalOrders(words.variant, position)
    units = [unit for power in sorted(roles) for unit in position.units_of(power)]
    if not units:
        return (paragraph("You have no units. MOVES and the name of a province tells what lies around it."),)
    blocks: list[Block] = [Heading(f"What your units can do in {season(position.phase)}")]
    reaches = [reach_item(words, legal, unit) for unit in units]
    for unit, reach in zip(units, reaches, strict=True):
        blocks.append(listed([reach, *_help(words, legal, unit)]))
    return (*blocks, paragraph(f"Any unit can hold. {star_key(position, reaches)}".strip(), Tone.QUIET))


def _help(words: Wording, legal: LegalOrders, unit: Unit) -> Iterator[Item]:
    kinds: dict[str, Sequence[Support | Convoy]] = {"support": legal.supports(unit), "convoy": legal.convoys(unit)}
    for verb, orders in kinds.items():
        aims: dict[Piece, set[str]] = {}
        for order in orders:
            aims.setdefault(order.helped, set()).add(order.to.province if order.to else "")
        told = []
        for piece, places in sorted(aims.items(), key=lambda each: words.place(each[0].place)):
            ways = ["where it stands"] * ("" in places)
            ways += [f"to {words.places(places - {''}, 'or')}"] if places - {""} else []
            told.append(f"{words.other(legal.position, unit.power, piece)} {', or '.join(ways)}")
        if told:
            yield Item(f"It can {verb}:", f"{'; '.join(told)}.", Tone.QUIET, unit.province)


def of_province(words: Wording, position: Position, typed: str) -> Document:
    board = words.variant.board
    province = board.provinces[_find(board, typed)]
    facts = [f"{province.name}, or {province.code} for short, is {KIND_WORDS[province.kind]}"]
    if province.center:
        owner = position.owners.get(province.code)
        facts.append(f"it is a supply centre, {f'owned by {words.people(owner)}' if owner else 'still neutral'}")
    if unit := position.units.get(province.code):
        facts.append(f"it holds the {words.adjective(unit.power)} {UNIT_WORDS[unit.kind]}")
    items = [
        Item(
            Strong(f"{a_unit(kind).capitalize()} in {words.place(place)} can move to"),
            f"{join(sorted(_with_unit(words, position, to) for to in board.moves(kind, place)), 'or')}.",
        )
        for kind in TERRAIN
        for place in province.places(kind)
        if board.moves(kind, place)
    ]
    told = paragraph(" ".join(map(sentence, facts)))
    return Heading(province.name), told, listed(items), around(words, position, province.code)


def _with_unit(words: Wording, position: Position, place: Place) -> str:
    unit = position.units.get(place.province)
    return words.place(place) + (f" ({words.adjective(unit.power)} {UNIT_WORDS[unit.kind]})" if unit else "")


def _find(board: Board, typed: str) -> str:
    spellings = [
        (spelling, code) for code, each in board.provinces.items() for spelling in (code, each.name, *each.aliases)
    ]
    spellings += [(spelling, at.province) for at in sorted(board.places) for spelling in (at, board.name_of(at))]
    names = Names(spellings)
    kind, _, rest = typed.strip().partition(" ")
    if not names.exact(typed) and rest and kind.lower() in ("a", "f", "army", "fleet"):
        typed = rest
    if len(found := names.find(typed)) == 1:
        return found[0]
    near = join(map(board.name_of, names.suggest(typed)[:6]), "or")
    if found:
        raise JudgeError(f'"{typed}" could be {near}. Please say which.')
    raise JudgeError(f'No province is called "{typed}". {f"Did you mean {near}?" if near else "GET MAP lists them."}')
