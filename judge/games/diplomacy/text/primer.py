"""RULES: the game for someone who has never played, and then a worked year on the game's own board."""

from collections.abc import Iterator

from judge.core.document import Block, Document, Heading, Item, Items, Shaped, Strong, Verbatim
from judge.core.words import count
from judge.games.diplomacy.map.scenes import around
from judge.games.diplomacy.rules.orders import Support
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text import winter_prompt
from judge.games.diplomacy.text.blocks import paragraph
from judge.games.diplomacy.text.layout import MARGIN, prose
from judge.games.diplomacy.text.phases import season
from judge.games.diplomacy.text.wording import Wording
from judge.games.diplomacy.text.worked_year import Story, Year, has_build, worked_year

_RULES = {
    "Orders. ": "Each spring and fall you give every unit one secret order. All are carried out at once, with no dice.",
    "Moving. ": "A unit holds, or moves to a neighbouring province: armies by land, fleets by sea and along coasts.",
    "Meeting. ": "A province holds one unit, and all are equally strong. If equals want one place, nobody moves.",
    "Support. ": (
        "A unit can stay and add its strength to another, in a province that it could enter itself. The stronger "
        "side wins, and a beaten unit retreats. An attack on the supporter from elsewhere cuts its support."
    ),
    "Convoy. ": "Fleets at sea can carry an army from shore to shore.",
    "Centres. ": "A centre becomes yours if your unit is in it when a fall ends, and stays yours after it leaves.",
}
_TALK = "Nobody wins alone. Write to the others with PRESS, and agree on moves. No promise binds anyone."
_TALK_OF_TWO = "You can write to your rival with PRESS. No promise binds anyone."


def welcome(words: Wording) -> str:
    return prose(
        "All powers' orders are secret and take effect at once. You win a supply centre by having a unit in it when "
        f"a fall ends, and {words.variant.victory} centres win the game. New to it? The command RULES explains it."
    )


def primer(words: Wording) -> Document:
    variant = words.variant
    goal = (
        f"{len(variant.nations)} powers share a map on which {len(variant.board.centers)} provinces are supply "
        f"centres. The first to own {variant.victory} of them wins."
    )
    if years := variant.calendar.season_years:
        goal += f" The seasons are dated {years} years apart, and a year means one spring, fall and winter."
    rules = {**_RULES, **words.winter.rules(words), "Talk. ": _TALK_OF_TWO if len(variant.nations) == 2 else _TALK}
    year = worked_year(variant)
    return (
        Heading(f"{variant.title}: how to play"),
        paragraph(goal),
        Items(tuple(Item((Strong(name), rule)) for name, rule in rules.items())),
        *(_year(words, year) if year else ()),
        paragraph("Each phase's mail lists your own choices. HELP and any word of the game explains that word."),
        *_note(variant),
    )


def _note(variant: Variant) -> Document:
    note = variant.definition["board"].get("note")
    return (paragraph(note),) if note else ()


def _year(words: Wording, year: Year) -> Iterator[Block]:
    center, start, winter = words.place(year.center), year.spring.before, year.winter
    owner = start.owners.get(year.center)
    wish = (
        f"Say that you play {words.people(year.power)}, and want the {words.adjective(owner) if owner else 'neutral'}"
    )
    built = " The game opened with builds, and every power has made its own." * (not words.variant.start().units)
    yield Heading("A worked year")
    yield paragraph(f"{wish} centre {center}.{built}")
    yield around(words, start, year.center)
    spring, autumn = _story(words, year)
    for turn, told in ((year.spring, spring), (year.autumn, f"{autumn}, so {center} is yours.")):
        yield from (
            Heading(f"You order in {season(turn.before.phase)}", 2),
            _example(_given(words, turn, year.power)),
            paragraph(told),
        )

    size, units = winter.size(year.power), len(winter.units_of(year.power))
    holdings = f"With {count(size, 'centre')} and {count(units, 'unit')}, you"
    if not has_build(words.variant, year):
        yield paragraph(f"{holdings} have won." if winter.winner else f"{holdings} have no build to make this winter.")
        return
    choices = winter_prompt.WinterPrompt(words, winter, year.power)
    told = " ".join([f"{holdings} get {size - units} more.", *words.winter.first_winter(choices.silent.events)])
    yield from (Heading(f"You order in {season(winter.phase)}", 2), _example(choices.lines(())), paragraph(told))


def _story(words: Wording, year: Year) -> tuple[str, str]:
    """What comes of the spring's orders, and of the fall's."""
    center, gets_in = words.place(year.center), "it is two against one, and you get in. The fall ends"

    def ordered(power: str | None, turn: Turn) -> str:
        return f'{words.people(power)} ordered "{_given(words, turn, power)[0]}"' if power else ""

    match year.story:
        case Story.CONTEST:
            return (
                f"Unknown to you, {ordered(year.rival, year.spring)}. It is one against one, a standoff, so both stay "
                f"where they were. Your other move succeeds, and that unit is now next to {center}.",
                f"Your rival tries again, but now {gets_in}",
            )
        case Story.UNOPPOSED:
            return (
                "Nobody else goes there, so you get in. It is not yours yet, for this is only spring.",
                "Your unit is still there as the fall ends",
            )
        case Story.ASSAULT:
            helped = f"You asked for help, and {ordered(year.ally, year.autumn)}. " if year.ally else ""
            return (
                f"The defender of {center} does not move. It is one against one, so you stay where you were.",
                f"{helped}Now {gets_in}",
            )
        case Story.MARCH:
            left = f" Meanwhile {ordered(year.rival, year.spring)}, which leaves it empty." if year.rival else ""
            return f"Your unit is now next to {center}.{left}", "Nobody else goes there, so you get in. The fall ends"


def _given(words: Wording, turn: Turn, power: str) -> list[str]:
    orders = [each.order for each in turn.results if each.power == power and each.given]
    orders.sort(key=lambda order: isinstance(order, Support))
    return [words.spoken(turn.before, power, order) for order in orders]


def _example(lines: list[str]) -> Shaped:
    """In the margin, for these are not the reader's own orders."""
    return Shaped("\n".join(MARGIN + line for line in lines), (Verbatim("\n".join(lines)),))
