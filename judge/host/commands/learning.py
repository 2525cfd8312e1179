"""Commands for someone who is new to a game."""

from collections.abc import Sequence

from judge.core.document import Paragraph
from judge.core.errors import JudgeError
from judge.core.lines import clean
from judge.core.names import fold, power_names
from judge.core.play import Level
from judge.core.words import join
from judge.host import practice as practice_games
from judge.host.clock.zones import read_own_zone
from judge.host.commands.table import NotACommand, Who, command
from judge.host.game import UNDER_WAY
from judge.host.requests.request import ONLY_ORDERS, Request
from judge.host.seats.levels import take_level

_LONGEST_NAME = 4  # words; a longer line is a sentence


def _words(text: str | None) -> str:
    words = clean(text or "").rstrip(".!?,; ").removesuffix("please").rstrip(", ")
    if len(words.split()) > _LONGEST_NAME:
        raise NotACommand
    return words


def _variant(request: Request, typed: str) -> str | None:
    wanted = fold(typed.lower().removeprefix("the ").removeprefix("calamitous "))
    variants = request.catalogue.variants()
    if wanted == "diplomacy":
        return variants[0]
    if named := next((variant for variant in variants if wanted == fold(variant)), None):
        return named
    # Its last word will do, as USA does for invasion-usa; but Austria is a power, and not france-austria.
    short = next((variant for variant in variants if wanted == variant.rpartition("-")[2]), None)
    if short and not any(_has(request, other, wanted) for other in variants if other != short):
        return short
    return request.catalogue.named(typed) if " " in typed else None


@command("RULES [game or variant]", Who.ANYONE, "RULES", "RULES invasions", everyday=True)
def rules(request: Request, text: str | None) -> None:
    """A game in one screen, for someone who has never played it, and then a worked example."""
    name, variants = _words(text), request.catalogue.variants()
    game = request.find_game(name) if name else request.game if request.entered else None
    if game and (not game.settings.key or (request.entered and request.game is game)):
        edition, taught = game.edition, game.rules
    elif variant := _variant(request, name) if name else variants[0]:
        family, taught = request.catalogue.open(variant)
        edition = request.editions.keep(family, taught.definition)
    elif " " in name:
        raise NotACommand
    else:
        raise JudgeError(f"The rules of which game? This judge runs {join(variants)}.")
    if not name and (others := [each for each in variants if each != taught.variant]):
        request.say(
            f"These are the rules of {taught.title}. For another game, put its name after RULES: {join(others, 'or')}."
        )
    request.add(*taught.primer(), edition=edition)
    if not taught.traits.open_table and not request.entered:
        request.say(f"To try it against the computer, reply with: PRACTICE {taught.variant}")


@command("RULE <number>", Who.MEMBER, "RULE 5.5", everyday=True)
def rule(request: Request, number: str) -> None:
    """The text of a rule that a refusal cites, in a game whose rules are numbered, as those of Invasion USA are."""
    numbered = request.game.rules.numbered_rules()
    if number in numbered:
        request.say(f"Rule {number}: {numbered[number]}")
    else:  # no mistake, which would leave the player awaited
        request.say(f"{request.game.rules.title} has no rule {number}. RULES teaches the game.")


@command("MOVES [province]", Who.MEMBER, "MOVES", "MOVES Burgundy", everyday=True)
def moves(request: Request, text: str | None) -> None:
    """What your units may do now. With a province: its neighbours, and a map around it."""
    place, game = _words(text), request.game
    request.require(*UNDER_WAY)
    seat = request.became or request.own_seat or request.member
    if not (place or seat.roles):
        raise JudgeError("You have no units in this game. Put a province after MOVES.")
    if request.only_orders:
        raise JudgeError(ONLY_ORDERS)
    request.add(*game.rules.moves(game.state, seat.roles, place) or (Paragraph("This game has no moves."),))


@command(
    "PRACTICE [power] [variant] [SIMPLE/STRONG]",
    Who.ANYONE,
    "PRACTICE",
    "PRACTICE Franks invasions STRONG",
    everyday=True,
)
def practice(request: Request, *words: str) -> None:
    """Start a private game against computer players. It needs no password and has no deadlines: each reply of yours
    is answered at once with the next phase. RESIGN ends it. The computers are simple unless you say STRONG."""
    typed, level = take_level([word.rstrip("?") for word in words if word.lower() != "please"], Level.SIMPLE)
    variant, named = _choose_variant(request, typed)
    family, chosen = request.catalogue.open(variant)
    powers = power_names(chosen.powers).find(named) if named else []
    if named and len(powers) != 1:
        is_alone = not (request.entered or any(line.text.strip() for line in request.unread))
        if not is_alone and (len(typed) > 2 or (len(typed) == 2 and len(named.split()) == 2)):
            raise NotACommand
        has_variant = len(named.split()) < len(typed)
        unknown = f"That is no variant or power here. {request.catalogue.did_you_mean(typed)}" * (not has_variant)
        raise JudgeError(
            f"{unknown}Which power of {chosen.title}? It has {join(power.name for power in chosen.powers)}. "
            f"The variants are {join(request.catalogue.variants())}."
        )
    unnamed = [] if typed else [each for each in request.catalogue.variants() if each != variant]
    others = [each for each in unnamed if not request.catalogue.open(each)[1].traits.open_table]
    practice_games.start(request, family, chosen, powers[0].role if powers else None, others, level)


def _choose_variant(request: Request, words: Sequence[str]) -> tuple[str, str]:
    """The variant that is named, or else the first that has the power that is; and the words for the power."""
    spans = [(start, start + size) for size in (4, 3, 2, 1) for start in range(len(words) - size + 1)]
    for start, end in spans if len(words) <= 2 * _LONGEST_NAME else ():
        if variant := _variant(request, " ".join(words[start:end])):
            return variant, " ".join([*words[:start], *words[end:]])
    named, variants = " ".join(words), request.catalogue.variants()
    if not named and request.entered:
        return (request.game.rules.variant if request.game.rules.variant in variants else variants[0]), ""
    return next((each for each in variants if named and _has(request, each, named)), variants[0]), named


def _has(request: Request, variant: str, power: str) -> bool:
    try:
        return bool(power_names(request.catalogue.open(variant)[1].powers).exact(power))
    except JudgeError:  # a broken board file affects only those who ask for it
        return False


@command("SET MY ZONE <zone>", Who.MEMBER, "SET MY ZONE America/New_York", "SET MY ZONE UTC+2", for_seat=True)
def set_my_zone(request: Request, typed: str) -> None:
    """Have deadlines told to you in your own time zone. A city follows summer time, and an offset does not."""
    member = request.actor
    if request.stands_in:
        raise JudgeError("Each player sets their own zone.")
    member.zone = request.member.zone = read_own_zone(typed)
    request.say(
        f"Times are told to you in your own zone, where it is now {request.game.when_for(member, request.arrived)}."
    )
