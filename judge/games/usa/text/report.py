"""Laying out a turn's result (14), from `report_data`."""

from collections.abc import Iterator, Sequence

from judge.core.document import Block, Document, Heading, Item, Items, Paragraph, Strong, Tone
from judge.core.play import Json, Role
from judge.core.words import count, join
from judge.games.usa import report_data, storage
from judge.games.usa.colours import coloured
from judge.games.usa.rules.board import FACTIONS, USA, Board
from judge.games.usa.rules.options import Options
from judge.games.usa.rules.orders import ATTACK, DEFEND, Bid, Movement, Order, Place, Strike, Tower
from judge.games.usa.rules.position import Side, Stage
from judge.games.usa.rules.units import from_counts, spell
from judge.games.usa.state import State
from judge.games.usa.text import position_text

SOURCES = {
    report_data.DRAFT: "No block with GO came in time, so the draft on file was played (rule 15.1).",
    report_data.DEFAULTS: "No legal block came in time, so the judge played the defaults (rule 15.1).",
    report_data.NOTHING_TO_DO: "With no units and nothing to place, a power is not waited for.",
}


def subject(data: Json, state: State) -> str:
    position, turns = state.position, data["turns"]
    if position.stage is Stage.OVER:
        won = f"{'the USA has' if position.victor is Side.USA else 'the invaders have'} won"
        return f"Round {position.round}: {won}" if position.round else f"Setup: {won}"
    if not turns:
        return "Setup: USA is next"
    power, round = turns[0]["power"], turns[0]["round"]
    if round == 0:
        return "Setup: USA has set up, the invaders are next" if power == USA else "Setup is done: WEST is next"
    if position.stage is Stage.REGROUP:
        return f"Round {round}: {power} has fought, and regroups next"
    return f"Round {round}: {power} has moved, {position.mover} is next"


def whole(board: Board, data: Json) -> Document:
    state = storage.load(board, data["state"])
    title = Paragraph((Strong(f"{subject(data, state)}."), f" ({data['game']}.{data['number']:03})"))
    return (
        title if data["number"] else _opening(board, state),
        *position_text.headline(board, state),
        *_story(board, state.options, data),
        *position_text.position(board, state),
    )


def headlines(board: Board, data: Json) -> list[str]:
    taken = [(turn["power"], each) for turn in data["turns"] for each in turn["changes"] if each["change"] == "taken"]
    taken.sort(key=lambda each: each[1]["at"] not in board.cities)
    battles = [board.named(battle["at"]) for turn in data["turns"] for battle in turn["battles"]]
    return [
        *([f"There was fighting in {join(battles)}."] if battles else []),
        *(change(board, *each) for each in taken),
    ]


def recap(board: Board, data: Json) -> Document:
    """What happened, without the position that it led to."""
    return tuple(_story(board, storage.load(board, data["state"]).options, data))


def _opening(board: Board, state: State) -> Paragraph:
    figures = board.text_figures
    invaders = join(f"{FACTIONS[power]} ({power})" for power in state.options.invaders)
    return Paragraph(
        f"The USA is invaded by {invaders}. They win together if they control {figures.cities_to_conquer} of its "
        f"{len(board.cities)} cities when a USA turn ends; the USA wins by holding out for {figures.last_round} rounds."
    )


def _story(board: Board, options: Options, data: Json) -> Iterator[Block]:
    for turn in data["turns"]:
        yield from _turn(board, options, turn)
    if data["cards"]:
        yield Heading("The USA spends its tokens, with a twelve-sided die for each card", 2)
        yield Items(tuple(Item(card(board, drawn)) for drawn in data["cards"]))


def _turn(board: Board, options: Options, turn: Json) -> Iterator[Block]:
    power, source = turn["power"], SOURCES.get(turn["source"], "")
    if turn["round"] == 0:  # the position shows what was placed
        yield Paragraph((coloured(power), f" has set up. {source}".rstrip()))
        return
    yield Heading((f"Round {turn['round']}: ", coloured(power), "'s regroup" if turn["continued"] else "'s turn"))
    if source:
        yield Paragraph(source, Tone.QUIET)
    yield Items(tuple(_order(board, each) for each in turn["orders"]) or (Item("No orders."),))
    if turn["battles"]:
        yield Paragraph("Each die is shown as throw/value, and * marks a hit.", Tone.QUIET)
    for battle in turn["battles"]:
        yield Heading((f"{board.named(battle['at'])}, ", coloured(power), " attacks"), 2)
        yield Items(tuple(_battle(board, options, power, battle)))
    told = {battle["at"] for battle in turn["battles"]}
    changes = [
        Item(change(board, power, each), key=each.get("at", ""))
        for each in turn["changes"]
        if each["change"] != "taken" or each["at"] not in told or each["tower"] or each["truck"]
    ]
    if changes:
        yield from (Heading("Changes", 2), Items(tuple(changes)))


def _places(order: Order) -> Sequence[str]:
    if isinstance(order, Place | Bid | Tower):
        return [order.at]
    return order.path if isinstance(order, Movement) else order.targets if isinstance(order, Strike) else ()


def _order(board: Board, data: Json) -> Item:
    order = storage.load_order(data["order"])
    places = _places(order)
    names = [board.territories[code].name for code in places if not board.territories[code].zone]
    if isinstance(order, Movement):
        names = [f"to {board.territories[places[-1]].name}"]
    moved = spell(from_counts(data.get("moved", {})))
    remarks = [*names, *["by default"] * data["automatic"]]
    if hindrance := data.get("hindrance", ""):
        remarks.append(f"only {moved} moved" if moved else "skipped")
    elif isinstance(order, Movement) and order.every:
        remarks.append(moved)
    words = f"{order} ({', '.join(remarks)})" if remarks else str(order)
    return Item(words, hindrance, Tone.BAD if hindrance else Tone.PLAIN, places[0] if places else "")


def _numbers(throws: Sequence[Json]) -> str:
    return f"throws {throws[0]['number']}-{throws[-1]['number']}" if throws[1:] else f"throw {throws[0]['number']}"


def _volley(volley: Json) -> Item:
    """One side's dice, on lines of their own."""
    shots = volley["shots"]
    dice = [f"{shot['by']} {shot['face']}/{shot['value']}{'*' * shot['hit']}" for shot in shots]
    sure = [f"total {volley['total']}, so {volley['sure']} sure"] if volley["total"] else []
    first, *others = volley["powers"]
    label = "".join(f"+{power}" for power in others) + (f" ({_numbers(shots)})" if shots else "")
    return Item((coloured(first), f"{label}: {count(volley['hits'], 'hit')}"), ", ".join(sure + dice))


def _modifiers(board: Board, options: Options, power: Role, battle: Json, round: Json) -> str:
    terrain, figures = board.territories[battle["at"]].terrain, board.text_figures
    modifiers = (
        ("city", terrain.city * figures.city_attack),
        ("mountain", terrain.mountain * figures.mountain_attack),
        ("combined arms", round["combined_arms"] * figures.combined_arms),
        ("AI bonus", options.bonus(power, ATTACK)),
    )
    attack = ", ".join(f"{name} {value:+}" for name, value in modifiers if value) or "no modifiers"
    bonus = max(options.bonus(defender, DEFEND) for defender in battle["defenders"])
    return f"Attack: {attack}." + f" Defence: AI bonus +{bonus}." * bool(bonus)


def _battle(board: Board, options: Options, power: Role, battle: Json) -> Iterator[Item]:
    if strike := battle["strike"]:
        yield _volley({"powers": [USA], "shots": [strike], "total": 0, "hits": int(strike["hit"])})
    for number, round in enumerate(battle["rounds"], 1):
        title = f"Round {number}. " * bool(battle["rounds"][1:])
        yield Item(title + _modifiers(board, options, power, battle, round), tone=Tone.QUIET)
        yield from map(_volley, (round["attack"], *round["defence"]))
    losses = "; ".join(f"{loser} {spell(from_counts(units))}" for loser, units in battle["lost"].items())
    ending = f"Lost: {losses or 'nothing'}."
    if battle["retreated"]:
        refuge = battle["retreated_to"]
        ending += f" {power} retreats to {board.named(refuge)}." if refuge else f" {power} breaks off."
    if battle["taken"]:
        ending += f" {power} takes {board.named(battle['at'])}."
        if battle["at"] in board.cities:
            ending += f" Invader cities: {battle['invader_cities']} of {board.text_figures.cities_to_conquer}."
    yield Item(Strong(ending), key=battle["at"])


def change(board: Board, power: Role, data: Json) -> str:
    place = board.named(data["at"]) if "at" in data else ""
    match data["change"]:
        case "taken":
            lost = " Its tower is destroyed." * data["tower"] + " Its truck is lost." * data["truck"]
            return f"{power} takes {'the city of ' * (data['at'] in board.cities)}{place} from {data['loser']}.{lost}"
        case "landed" if data["base"]:
            return f"The {data['type']} from {place} lands in {board.named(data['base'])}."
        case "landed":
            return f"The {data['type']} in {place} has no base in range, and is destroyed (rule 7.4)."
        case "liberated":
            return f"The USA earns a token for liberating {place}."
        case "truck":
            return f"{power} gets a truck in {place}, and may place units there."
    return f"{data['power']} banks {data['income']} PUs."


def card(board: Board, drawn: Json) -> str:
    if drawn["card"] is None:
        return "No card is left that could come up, so a token is lost (rule 4.3)."
    dealt = board.cards[drawn["card"]]
    *again, face = (str(throw["face"]) for throw in drawn["throws"])
    throws = f"Deck {dealt.deck} ({_numbers(drawn['throws'])}): "
    throws += "".join(f"{each} (thrown again), " for each in again) + face
    if drawn["void"]:
        return f"{throws}, {dealt.name}: void, as the USA does not hold the territory that it needs (rule 4.4)."
    truck = f" The truck in {board.named(dealt.destroys_truck or '')} is destroyed." if drawn["truck"] else ""
    return f"{throws}, {dealt.name}: {position_text.card_effect(dealt)}.{truck}"
