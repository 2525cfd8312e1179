"""What a player is told in private: the call for orders, the orders on file, and the welcome."""

from collections.abc import Iterator, Sequence

from judge.core.play import Roles, Table
from judge.core.words import count, join, paragraphs, tabulate, wrap
from judge.games.usa.rules import checks, combat, movement, placing, routes, sequence
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.events import Done
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.orders import AutoPlace, AutoStrike, Block, Move, Order, Slot
from judge.games.usa.rules.position import Stage
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, KINDS, spell
from judge.games.usa.state import State
from judge.games.usa.text import position_text

CALL = "Your turn"  # opens a call for orders; `correspondent` looks for it


def default_orders(slot: Slot) -> tuple[Order, ...]:
    """What a missed deadline plays (15.1)."""
    return () if slot.continued else (AutoPlace(), AutoStrike())


def for_roles(board: Board, state: State, roles: Roles) -> str:
    if due := [slot for slot in state.open_slots() if slot.power in roles]:
        return paragraphs(*(for_slot(board, state, slot) for slot in due))
    if state.position.stage is Stage.OVER or not (powers := state.powers_of(roles)):
        return ""
    early = join((str(state.next_slot(power)) for power in powers), "or")
    return wrap(
        f"Nothing is due from you now. You may send orders early, in a block headed {early}; "
        f"change your standing orders, in a block headed STANDING {powers[0]}; or ask for ODDS."
    )


def for_slot(board: Board, state: State, slot: Slot) -> str:
    if state.is_ready(slot):
        return wrap(f"Your block {slot} is legal and on file, so nothing more is due from you.")
    turn = state.turn(board, slot.power)
    advice = _regroup_advice(turn) if slot.continued else _turn_advice(turn) if slot.round else _setup_advice(turn)
    fights = slot.round and not slot.continued
    ending = "without GO it is a draft, which the judge checks" + (" and answers with the odds." if fights else ".")
    return paragraphs(
        f"{CALL}: {position_text.task(slot)}.",
        _draft_note(board, state, slot),
        *advice,
        "" if slot.continued else _standing_advice(state, slot),
        wrap(f"This block is valid as it stands. Copy it into your reply and change what you like; {ending}"),
        "\n".join(_ready_block(board, state, slot).lines(slot)),
    )


def _draft_note(board: Board, state: State, slot: Slot) -> str:
    if (block := state.blocks.get(slot)) is None:
        return ""
    if found := checks.faults(board, state, slot, block.orders):
        faults = (wrap(fault, "  - ") for fault in checks.explained(block.orders, found))
        return "\n".join(["The block that you sent earlier is not legal now, and will not be played:", *faults])
    return wrap("Your draft, shown below, is legal. A mail with just GO plays it, and so does the deadline.")


def _standing_advice(state: State, slot: Slot) -> str:
    advice = ["LOSSES <types> says which of your units die first."]
    if state.options.rounds != 1:
        advice.append("RETREAT BELOW <n> or RETREAT AFTER <n> breaks off a battle.")
    if slot.power == USA and Flag.NO_REINFORCEMENTS not in state.options:
        decks = state.standing_of(USA).decks
        advice.append(f"DECKS chooses where your next turn's cards come from (now {decks}); GET MAP lists the cards.")
    return wrap(f"Standing orders last until you change them. {' '.join(advice)}")


def _ready_block(board: Board, state: State, slot: Slot) -> Block:
    """The player's own draft if it is legal; otherwise the defaults, written out so that they can be edited."""
    if draft := checks.legal_block(board, state, slot):
        return Block(draft.orders, True)
    turn = state.turn(board, slot.power)
    sequence.prepare(turn, default_orders(slot))
    return Block(tuple(event.order for event in turn.events if isinstance(event, Done)), True)


def _prices(board: Board) -> str:
    return ", ".join(f"{code} {kind.price}" for code, kind in board.kinds.items() if kind.price)


def _setup_advice(turn: Turn) -> Iterator[str]:
    units, figures = spell(placing.stock(turn)), turn.figures
    if turn.power == USA:
        tower = ", and a tower in any city with TOWER <city>" if turn.position.hand.tower else ""
        yield wrap(f"Place {units}, exactly {figures.setup_per_city} units in every city{tower}.")
    else:
        some = f"any {most} of " if (most := placing.allowance(turn)) else ""
        rest = (
            "Five of the others join your pool"
            if most and turn.power in turn.position.pools
            else "Any that you leave out are lost"
        )
        yield wrap(f"Place {some}{units} in your zones, at most {figures.stack_limit} to a zone. {rest}.")
        yield _neighbourhood(turn, placing.landing_sites(turn))
    if turn.bid_left:
        where = "at most one to a territory" if turn.power == USA else "in your zones"
        yield wrap(
            f"You also have a bid of {turn.bid_left} PUs to spend with BID <units> <territory>, {where}. "
            f"Prices: {_prices(turn.board)}. What you do not spend now is lost."
        )
    yield "The line AUTO PLACE places whatever your other lines leave."


def _turn_advice(turn: Turn) -> Iterator[str]:
    steps = [
        _placing_advice(turn),
        _moving_advice(turn),
        _striking_advice(turn),
        "REGROUP <units> <path> moves units that made no combat move, after the battles. The judge lands any aircraft "
        "that you do not. Or write SPLIT, to see the battles first and regroup in a second mail.",
    ]
    yield "\n".join(wrap(step, f"{number}. ") for number, step in enumerate(filter(None, steps), 1))
    if battles := combat.battlefields(turn):
        yield wrap(f"Whatever you leave in {join(battles)} must attack there (rule 6.2).")
    sites = placing.landing_sites(turn) if placing.available(turn) else []
    yield _neighbourhood(turn, sorted({*turn.occupied(), *sites}))


def _placing_advice(turn: Turn) -> str:
    tower = " TOWER <city> places your new tower." if turn.position.hand.tower else ""
    if not placing.available(turn):
        return f"You have no units that can be placed this turn.{tower}"
    if placing.is_buying(turn):
        what = f"units for up to {turn.position.banks[turn.power]} PUs ({_prices(turn.board)})"
    elif turn.power == USA:
        what = spell(_usable_credits(turn))
    else:
        what = f"up to {placing.allowance(turn)} units of {spell(placing.stock(turn))}"
    if turn.power != USA:
        last = turn.position.round == turn.figures.last_reinforcement_round and not placing.has_won(turn)
        warning = " THIS IS THE LAST ROUND in which you can." if last else ""
        return f"PLACE <units> <territory> brings in {what}, in {' '.join(placing.landing_sites(turn))}.{warning}"
    behind = [code for code in turn.board.territories if turn.is_enemy_held(code)]
    behind = [code for code in behind if not placing.site_bar(turn, "inf", code)]
    where = "in territories that you control" + (f", or behind the lines in {' '.join(behind)}" if behind else "")
    most = count(placing.items_per_territory(turn), "new item")
    return f"PLACE <units> <territory> brings in {what}, {where}; at most {most} to a territory.{tower}"


def _usable_credits(turn: Turn) -> list[str]:
    stock = placing.stock(turn)
    return [kind for kind in KINDS for _ in range(stock.count(kind))[: placing.spare(turn, kind)]]


def _moving_advice(turn: Turn) -> str:
    reach = ", ".join(f"{code} {kind.combat_move}" for code, kind in turn.board.kinds.items() if code != "mil")
    advice = f"MOVE <units> <path> attacks or advances. Steps: {'mil 1, ' * (turn.power == USA)}{reach}."
    if Flag.TRANSPORT in turn.options:
        advice += " Add CARRY 1 inf for each mec or hel that takes a passenger."
    example = next(_possible_attacks(turn), None)
    return f"{advice} For example: {example}" if example else advice


def _possible_attacks(turn: Turn) -> Iterator[Move]:
    for code in turn.occupied():
        if land := tuple(kind for kind in movement.unmoved(turn, code) if kind not in AIRCRAFT):
            paths = routes.shortest_paths(turn, routes.Trip(land[0], 1), (code,))
            yield from (Move(land, path) for there, path in paths.items() if not turn.is_clear(there))


def _striking_advice(turn: Turn) -> str:
    if not (strikes := turn.position.hand.strikes):
        return ""
    targets = [code for code in sorted(turn.position.units) if not movement.strike_bar(turn, code)]
    if not targets:
        return "No invader is outside the zones, so your strikes have no target."
    return f"STRIKE <territory> aims your {count(strikes, 'strike')}, at most one at each of {' '.join(targets)}."


def _regroup_advice(turn: Turn) -> Iterator[str]:
    free = {code: [unit.kind for unit in movement.free_to_regroup(turn, code)] for code in turn.occupied()}
    yield wrap(
        "REGROUP <units> <path> moves the units listed below: land units through clear territory, and aircraft to "
        "a territory that you have held since the turn began. The judge lands any aircraft that you do not."
    )
    yield _neighbourhood(turn, [code for code in free if free[code]], free)
    if stranded := [code for code in free if set(free[code]) & set(AIRCRAFT) and not turn.is_base(code)]:
        yield wrap(f"Aircraft must leave {join(stranded)}.")


def _neighbourhood(turn: Turn, codes: Sequence[str], units: dict[str, list[str]] | None = None) -> str:
    def marked(code: str) -> str:
        return code + ("!" if turn.foes(code) else "*" if turn.is_enemy_held(code) else "")

    rows = tuple(
        (
            f"  {code}",
            spell(units[code] if units else turn.position.stack(code, turn.power)) or "-",
            " ".join(
                marked(there)
                for there in turn.board.territories[code].borders
                if not (turn.is_closed(there) or turn.is_foreign(there))
            ),
        )
        for code in codes
    )
    title = "Around you (! has enemy units; * is the enemy's, but empty):"
    return tabulate(Table(title, ("  From", "Your units", "Next to"), rows)) if rows else ""


def welcome(board: Board, state: State, roles: Roles) -> str:
    powers = state.powers_of(roles)
    power = powers[0] if powers else state.options.powers[0]
    home = board.zones[power][1] if power != USA else board.tower_order[0]
    target = next(code for code in board.territories[home].borders if not board.territories[code].zone)
    kinds = tuple(
        (f"  {code}", kind.name, *map(str, (kind.attack, kind.defence, kind.combat_move, kind.regroup_move)))
        for code, kind in board.kinds.items()
    )
    examples = (
        (f"  PLACE 1 inf {home}", "brings in a new unit"),
        (f"  MOVE 1 inf 1 arm {home}-{target}", "attacks or advances"),
        (f"  REGROUP 1 hel {target}-{home}", "moves after the battles"),
        *([("  STRIKE POR", "fires a laser")] if power == USA else []),
        ("  ODDS 2 arm VS 1 inf CITY", "asks for the chances of a battle"),
    )
    return paragraphs(
        wrap(
            "A turn takes one mail. When yours comes, the judge sends you a block of orders for you to edit and "
            "send back. Its first line names the turn, and its last line, GO, plays it. Leave GO "
            "out to have the block checked and see the odds first. Names of territories do as well as codes."
        ),
        tabulate(Table("", ("  For example", ""), examples)),
        wrap(
            "In a battle each unit throws a ten-sided die once, and kills on its value or less. Attackers get -1 "
            "into a city, -1 into a mountain, and +1 if they include two of foot, mobile and air. Only land units take "
            f"territory. At most {board.text_figures.stack_limit} of your units may stand in one, except to attack."
        ),
        tabulate(Table("", ("  Type", "", "Attack", "Defence", "Move", "Regroup"), kinds)),
    )
