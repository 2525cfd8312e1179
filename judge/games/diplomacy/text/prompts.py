"""What a power has to decide now, what happens if it is silent, and a block of orders to edit and send back."""

from collections.abc import Iterator

from judge.core.play import Notice, Role
from judge.core.words import count, join, paragraphs
from judge.games.diplomacy.invasions import homes
from judge.games.diplomacy.invasions.choices import Basis, Choice, choices
from judge.games.diplomacy.invasions.empires import frozen_zone
from judge.games.diplomacy.rules import winter
from judge.games.diplomacy.rules.board import COAST_WORDS, FLEET, UNIT_WORDS
from judge.games.diplomacy.rules.builds import Allowance, allowance
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from judge.games.diplomacy.rules.orders import Piece
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change
from judge.games.diplomacy.storage import State
from judge.games.diplomacy.text.receipts import judges_choices
from judge.games.diplomacy.text.wording import Wording, label, listing, prose, quoted, season

INVITATION = "Here are orders that are valid as they stand. Edit them, and send them back:"

_IDLE = "You have nothing to decide, and are not waited for."
_ASKS = {
    Basis.SHRUNK: "You have too few centres for your HSCs, so you must give up {places} of them (DESTROY HSC)",
    Basis.NINTH_HOME: "You have one HSC over the limit, so you must give one up (DESTROY HSC)",
    Basis.MOVE: (
        "As you name a fourth HSC you may give up an older one (DESTROY HSC), "
        "which keeps the flag, leaves you no BSC, and lets you name any eligible centre next winter"
    ),
    Basis.FLAG: "Under your flag you must name one new HSC, a lasting home in which you can always build",
    Basis.HELD: "You may name up to {places} more with HSC, from the centres in which your units held all year",
    Basis.IMPERIAL: "You may raise up to {places} of your HSCs with ISC, which no other power can then make its own",
    Basis.WESTERN: "You may claim up to {places} of the western centres with ISC, which also makes them HSCs",
    Basis.CAPITAL: "You may name your capital with ICC, once and for all, and you need one for an Imperial Order",
    Basis.SITES: "You have {sites} to name, where you can build next winter, so list them best first",
}


_CAPITAL_AT_ONCE = "You can name a new ISC as your ICC in the same mail, and then announce an IMPERIAL ORDER as well."
_ANNOUNCE = (
    "You may announce an IMPERIAL ORDER on any centre that you do not own. Owning it next winter earns your "
    "ICC a raise, and failing freezes your units near it for a year."
)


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
    return paragraphs(title, *(told or [_IDLE]), orders)


def _movement(words: Wording, position: Position, power: Role) -> tuple[list[str], list[str]]:
    """No block here: sent back unedited, it would replace the moves on file."""
    free = any(not position.is_frozen(unit) for unit in position.units_of(power))
    return ["Each unit may hold, move, support or convoy. One with no order holds."] if free else [], []


def _with_list(text: str, items: list[str]) -> str:
    return f"{prose(text)}\n{quoted(items)}"


def _retreats(words: Wording, position: Position, power: Role) -> tuple[list[str], list[str]]:
    told, block, taken = [], [], set[str]()
    for _, (unit, retreats) in sorted(position.dislodged.items()):
        if unit.power == power:
            told.append(
                _with_list(
                    f"You must disband {words.your(unit)}, or take one of these retreats:", words.names(retreats)
                )
            )
            free = next((place for place in retreats if place[:3] not in taken), None)
            block.append(f"{words.piece(unit)} {f'-> {words.place(free)}' if free else 'DISBAND'}")
            taken.add((free or "")[:3])
    rule = "Should you stay silent, a dislodged unit disbands. Units that retreat to the same province are destroyed."
    return [*told, prose(rule)] if told else [], block


def _winter(words: Wording, position: Position, power: Role) -> tuple[list[str], list[str]]:
    variant = words.variant
    allowed = allowance(variant, position, power)
    asked = choices(variant, position, power)
    silent = winter.plan(variant, position, power, ())
    told = [_adjustments(words, position, power, allowed), _flag(position, power, silent)]
    told += [_choice(words, position, power, choice) for choice in asked]
    if any(choice.basis in (Basis.IMPERIAL, Basis.WESTERN) for choice in asked) and not position.realms[power].icc:
        told.append(prose(_CAPITAL_AT_ONCE))
    if not (allowed.builds or allowed.removals < len(allowed.removable) or any(each.is_open for each in asked)):
        told.append(_IDLE)
    told.append(prose(f"Should you stay silent, the judge will {judges_choices(words, silent) or 'change nothing'}."))

    block = [f"BUILD {words.piece(piece)}" for piece in _some_builds(words, position, power, allowed)]
    block += [f"REMOVE {words.piece(unit)}" for unit in allowed.removable[: allowed.removals]]
    block += [_default_line(words, choice) for choice in asked if choice.must]
    return told, block or ["PASS"]


def _adjustments(words: Wording, position: Position, power: Role, allowed: Allowance) -> str:
    raises = position.raises(power)
    centers = count(position.size(power), "centre") + (f" (counting {count(raises, 'raise')})" if raises else "")
    have = f"You have {centers} and {count(len(position.units_of(power)), 'unit')}"
    if allowed.due == 0:
        return prose(f"{have}, so you neither build nor remove.")
    if allowed.due < 0 and not allowed.removals:
        return prose(f"{have}, but you remove none, because frozen units must stay.")
    if allowed.due < 0:
        stuck = " (frozen units must stay)" if allowed.removals < -allowed.due else ""
        pieces = sorted(words.piece(unit) for unit in allowed.removable)
        return _with_list(f"{have}, so you must remove {count(allowed.removals, 'unit')}{stuck}, from these:", pieces)
    if not allowed.builds:
        return prose(f"{have}, but no vacant centre in which you may build.")
    units = count(allowed.builds, "unit")
    text = (
        f"{have}, but room to build only {units}."
        if allowed.builds < allowed.due
        else f"{have}, so you may build {units}."
    )
    if allowed.outside_capital < allowed.builds:
        text += f" Raises are for the ICC, so at most {allowed.outside_capital} may be built elsewhere."
    return "\n".join([prose(f"{text} You can WAIVE a build, or use it here:"), *_sites(words, allowed)])


def _sites(words: Wording, allowed: Allowance) -> Iterator[str]:
    for code in sorted({piece.province for piece in allowed.sites}, key=words.place):
        here = [piece for piece in allowed.sites if piece.province == code]
        kinds = (UNIT_WORDS[kind] + (f" ({COAST_WORDS[place[4:]]})" if place[3:] else "") for kind, place in here)
        yield quoted([f"{words.place(code)}: {join(kinds, 'or')}"])


def _some_builds(words: Wording, position: Position, power: Role, allowed: Allowance) -> list[Piece]:
    """Armies, but fleets on islands; the capital first, which can always take one."""
    capital = position.realms[power].icc if position.realms else None
    first: dict[str, Piece] = {}
    for piece in allowed.sites:
        if piece.province not in first or (piece.kind == FLEET and piece.province in words.variant.board.waters):
            first[piece.province] = piece
    return sorted(first.values(), key=lambda piece: piece.province != capital)[: allowed.builds]


def _flag(position: Position, power: Role, silent: winter.Plan) -> str:
    realm = position.realms.get(power)
    if realm is None:
        return ""
    if realm.flag is None:
        text = "You carry no flag."
    elif not homes.flag_stands(realm, position.size(power)):
        text = f"Your flag [H+{realm.flag}] lapses, because it needs {realm.flag * homes.CENTERS_PER_HOME} centres."
    else:
        last = ", your last, under which no HSC can be moved" if homes.is_last_flag(realm) else ""
        text = f"You carry the flag [H+{realm.flag}]{last}."
    for event in silent.events:
        if event.change is Change.FLAGGED:
            enough = event.number * homes.CENTERS_PER_HOME
            text += (
                f" After this winter you will carry [H+{event.number}], so if you have {enough} centres next winter, "
                "one of your BSCs will then become an HSC."
            )
    return prose(text)


def _choice(words: Wording, position: Position, power: Role, choice: Choice) -> str:
    if choice.basis is Basis.ANNOUNCE:
        return prose(_ANNOUNCE)
    if choice.basis is Basis.FAILED:
        target, own = choice.options[0], {unit.province for unit in position.units_of(power)}
        near, wide = (words.names(frozen_zone(words.variant.board, target, retired) & own) for retired in (False, True))
        return paragraphs(
            prose(f"You failed to take {words.place(target)}, so you must repeat or retire that Imperial Order."),
            _with_list("Should you REPEAT IMPERIAL ORDER, your units next to it freeze for a year:", near or ["none"]),
            _with_list(
                "Should you RETIRE IMPERIAL ORDER, it ends, and those within two steps freeze:", wide or ["none"]
            ),
        )
    if choice.basis is Basis.SITES and not choice.is_open:
        return _with_list("Your BSCs, where you can build next winter, can only be these:", words.names(choice.options))
    ask = _ASKS[choice.basis].format(places=choice.places, sites=count(choice.places, "BSC"))
    if choice.basis is Basis.SITES and homes.flag_homes(words.variant, position, power):
        ask += ". Your new HSC cannot be one, so if you change it, this list changes too"
    return _with_list(f"{ask}. Your choices are:", words.names(choice.options))


def _default_line(words: Wording, choice: Choice) -> str:
    if choice.basis is Basis.FAILED:
        return "REPEAT IMPERIAL ORDER"
    return listing(f"{choice.topic} ", [words.place(code) for code in choice.default], "    ")
