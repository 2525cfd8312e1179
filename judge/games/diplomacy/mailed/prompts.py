"""What a power has to decide now, what happens if it is silent, and a block of orders to edit and send back."""

from collections.abc import Iterator

from judge.core.play import Notice, Role
from judge.core.words import count, join, paragraphs
from judge.games.diplomacy import winter
from judge.games.diplomacy.board import FLEET, UNIT_WORDS
from judge.games.diplomacy.builds import Allowance, allowance
from judge.games.diplomacy.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from judge.games.diplomacy.invasions import homes
from judge.games.diplomacy.invasions.choices import Basis, Choice, choices
from judge.games.diplomacy.invasions.empires import frozen_zone
from judge.games.diplomacy.mailed.receipts import judges_choices
from judge.games.diplomacy.mailed.state import State
from judge.games.diplomacy.mailed.wording import Wording, label, listing, prose, season
from judge.games.diplomacy.orders import Piece
from judge.games.diplomacy.position import Position

INVITATION = "Here are orders that are valid as they stand. Edit them, and send them back:"

_ASKS = {
    Basis.SHRUNK: "You have too few centres for your HSCs, so you must give one up with DESTROY HSC",
    Basis.NINTH_HOME: "You have one HSC over the limit, so you must give one up with DESTROY HSC",
    Basis.MOVE: (
        "As you name a fourth HSC you may give up an older one with DESTROY HSC, "
        "which keeps the flag, leaves you no BSC, and lets you name any eligible centre next winter"
    ),
    Basis.FLAG: "Under your flag you must name one new HSC, a lasting home in which you can always build",
    Basis.HELD: "You may name up to {places} more with HSC, from the centres in which your units held all year",
    Basis.IMPERIAL: "You may raise up to {places} of your HSCs with ISC, which no other power can then make its own",
    Basis.WESTERN: "You may claim up to {places} of the western centres with ISC, which also makes them HSCs",
    Basis.CAPITAL: "You may name your capital with ICC, once and for all, and you need one for an Imperial Order",
    Basis.SITES: "You have {sites} to name, where you can build next winter, so list them best first",
}


def prompt_notices(words: Wording, state: State) -> list[Notice]:
    """The winter of Invasions has a mail of its own. Other prompts are added to the result."""
    position = state.position
    if position.winner or position.phase.kind == MOVEMENT:
        return []
    if position.realms and position.phase.kind == ADJUSTMENTS:
        return [
            Notice(
                f"{label(position.phase)} Winter Orders: {words.power(power)}", prompt(words, position, power), power
            )
            for power in sorted(set(position.owners.values()))
        ]
    subject = f"{label(position.phase)} {'Retreats' if position.phase.kind == RETREATS else 'Winter Orders'}"
    return [Notice(subject, prompt(words, position, power), power, postscript=True) for power in sorted(state.acting)]


def prompt(words: Wording, position: Position, power: Role) -> str:
    if position.winner:
        return ""
    if position.phase.kind == ADJUSTMENTS:
        told, block = _winter(words, position, power)
    else:
        told, block = (_movement if position.phase.kind == MOVEMENT else _retreats)(words, position, power)
    title = f"What {words.people(power)} can do in {season(position.phase)}"
    orders = paragraphs(INVITATION, "\n".join([f"{words.power(power)}:", *block])) if block else ""
    return paragraphs(title, *map(prose, told or ["You have nothing to decide, and are not waited for."]), orders)


def _movement(words: Wording, position: Position, power: Role) -> tuple[list[str], list[str]]:
    block = [f"{words.piece(unit)} HOLD" for unit in position.units_of(power) if not position.is_frozen(unit)]
    return ["Each unit may hold, move, support or convoy. One with no order holds."] * bool(block), block


def _retreats(words: Wording, position: Position, power: Role) -> tuple[list[str], list[str]]:
    told, block, taken = [], [], set[str]()
    for _, (unit, retreats) in sorted(position.dislodged.items()):
        if unit.power == power:
            told.append(
                f"Dislodged is {words.your(unit)}, which can disband or retreat to {words.places(retreats, 'or')}."
            )
            free = next((place for place in retreats if place[:3] not in taken), None)
            block.append(f"{words.piece(unit)} {f'-> {words.place(free)}' if free else 'DISBAND'}")
            taken.add((free or "")[:3])
    rule = "With no order a dislodged unit disbands, and units that retreat to the same province are destroyed."
    return [*told, rule] if told else [], block


def _winter(words: Wording, position: Position, power: Role) -> tuple[list[str], list[str]]:
    variant = words.variant
    allowed = allowance(variant, position, power)
    asked = choices(variant, position, power)
    told = [_adjustments(words, position, power, allowed), *_flag(position, power)]
    told += [_choice(words, position, power, choice) for choice in asked]
    if any(choice.basis in (Basis.IMPERIAL, Basis.WESTERN) for choice in asked) and not position.realms[power].icc:
        told.append("An ISC that you make now can be named ICC in the same mail, and then you may announce a target.")
    defaults = judges_choices(words, winter.plan(variant, position, power, ()))
    deciding = allowed.builds or allowed.removals < len(allowed.removable) or any(each.is_open for each in asked)
    if not deciding:
        also = f" For you the judge will {defaults}." if defaults else ""
        return [*told, f"You have nothing to decide, and are not waited for.{also}"], []
    told.append(f"Should you stay silent, the judge will {defaults or 'change nothing'}.")

    block = [f"BUILD {words.piece(piece)}" for piece in _some_builds(words, position, power, allowed)]
    block += [f"REMOVE {words.piece(unit)}" for unit in allowed.removable[: allowed.removals]]
    block += [_default_line(words, choice) for choice in asked if choice.must]
    return told, block or ["PASS"]


def _adjustments(words: Wording, position: Position, power: Role, allowed: Allowance) -> str:
    raises = position.raises(power)
    centers = count(position.size(power), "centre") + (f" (counting {count(raises, 'raise')})" if raises else "")
    have = f"You have {centers} and {count(len(position.units_of(power)), 'unit')}"
    if allowed.due == 0:
        return f"{have}, so you neither build nor remove."
    if allowed.due < 0:
        stuck = ", as frozen units must stay" if allowed.removals < -allowed.due else ""
        pieces = join((words.piece(unit) for unit in allowed.removable), "or")
        choice = f" You can choose among {pieces}." if allowed.removals < len(allowed.removable) else ""
        return f"{have}, so you must remove {allowed.removals or 'none'}{stuck}.{choice}"
    if not allowed.builds:
        return f"{have}, but no vacant centre in which you may build."
    room = (
        f", but room to build only {allowed.builds}"
        if allowed.builds < allowed.due
        else f", so you may build {allowed.builds}"
    )
    limit = ""
    if allowed.outside_capital < allowed.builds:
        limit = f" Raises are for the ICC, so at most {allowed.outside_capital} may be built elsewhere."
    return f"{have}{room}. You can build in {join(_sites(words, allowed), 'or')}, or WAIVE a build.{limit}"


def _sites(words: Wording, allowed: Allowance) -> Iterator[str]:
    for code in sorted({piece.province for piece in allowed.sites}, key=words.place):
        here = [piece for piece in allowed.sites if piece.province == code]
        kinds = (UNIT_WORDS[piece.kind] + (f" {piece.place[4:].lower()}" if piece.place[3:] else "") for piece in here)
        yield f"{words.place(code)} ({join(kinds, 'or')})"


def _some_builds(words: Wording, position: Position, power: Role, allowed: Allowance) -> list[Piece]:
    """Armies, but fleets on islands; the capital first, which can always take one."""
    capital = position.realms[power].icc if position.realms else None
    first: dict[str, Piece] = {}
    for piece in allowed.sites:
        if piece.province not in first or (piece.kind == FLEET and piece.province in words.variant.board.waters):
            first[piece.province] = piece
    return sorted(first.values(), key=lambda piece: piece.province != capital)[: allowed.builds]


def _flag(position: Position, power: Role) -> Iterator[str]:
    realm = position.realms.get(power)
    if realm is None:
        return
    if realm.flag is None:
        yield "You carry no flag."
    elif not homes.flag_stands(realm, position.size(power)):
        yield f"Your flag [H+{realm.flag}] lapses, because it needs {realm.flag * homes.CENTERS_PER_HOME} centres."
    else:
        last = ", your last, under which no HSC can be moved" if homes.is_last_flag(realm) else ""
        yield f"You carry the flag [H+{realm.flag}]{last}."


def _choice(words: Wording, position: Position, power: Role, choice: Choice) -> str:
    if choice.basis is Basis.ANNOUNCE:
        return (
            "You may announce an IMPERIAL ORDER on any centre that you do not own. Owning it next winter earns your "
            "ICC a raise, and failing freezes your units near it for a year."
        )
    if choice.basis is Basis.FAILED:
        target, own = choice.options[0], {unit.province for unit in position.units_of(power)}
        near, wide = (
            words.places(frozen_zone(words.variant.board, target, retired) & own) for retired in (False, True)
        )
        return (
            f"Your Imperial Order on {words.place(target)} has failed. You must REPEAT IMPERIAL ORDER, which freezes "
            f"for a year your units next to it (now {near or 'none'}), or else you must RETIRE IMPERIAL ORDER, "
            f"which ends it and freezes those within two steps (now {wide or 'none'})."
        )
    ask = _ASKS[choice.basis].format(places=choice.places, sites=count(choice.places, "BSC"))
    options = words.places(choice.options, "or" if choice.places == 1 else "and")
    text = f"{ask}. Your {'choices are' if len(choice.options) > 1 else 'only choice is'} {options}."
    if choice.basis is Basis.SITES and position.realms[power].flag:
        text += " What you make an HSC this winter cannot be a BSC, and what you leave an ordinary centre can."
    return text


def _default_line(words: Wording, choice: Choice) -> str:
    if choice.basis is Basis.FAILED:
        return "REPEAT IMPERIAL ORDER"
    return listing(f"{choice.topic} ", [words.place(code) for code in choice.default], "    ")
