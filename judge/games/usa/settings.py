"""What the master's SET lines do to the options (10) and the number of players (12.1)."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.errors import JudgeError
from judge.core.names import Names
from judge.core.play import Role
from judge.core.words import join
from judge.games.usa.parse.grammar import is_small, parse
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.parse.reading import LONGEST_LINE
from judge.games.usa.parse.statements import Setting
from judge.games.usa.rules.board import NORTH, TURN_ORDER, USA
from judge.games.usa.rules.options import SEATINGS, UNLIMITED, Flag, Options
from judge.games.usa.rules.orders import ATTACK, DEFEND

MOST_BID = 999
MOST_ROUNDS = 99
MOST_BONUS = 2


def is_setting(vocabulary: Vocabulary, line: str) -> bool:
    return any({"SET", "UNSET"} & set(word.terminals) for word in vocabulary.of_settings.words(line[:LONGEST_LINE])[:1])


def lacks_only_set(vocabulary: Vocabulary, line: str) -> bool:
    """As in "low luck" or "bid WEST 12". Passed over as talk, it would be missed until too late."""
    said = parse(vocabulary.of_settings.words(line[:LONGEST_LINE]), "setting")
    return not is_setting(vocabulary, line) and any(isinstance(each, Setting) and each.name for each in said)


def apply(vocabulary: Vocabulary, options: Options, line: str) -> tuple[Options, str]:
    """The options after one SET line, and a sentence that says what it did."""
    words = vocabulary.of_settings.words(line[:LONGEST_LINE])
    for setting in parse(words, "setting"):
        if isinstance(setting, Setting) and setting.name:
            return _SETTERS.get(setting.name, _set_flag)(options, setting)
    names = [*_SETTERS, *(flag.name for flag in Flag)]
    named = [word for word in words if any(each in names or f"NO_{each}" in names for each in word.terminals)]
    if named and (extra := [word for word in words if not word.terminals] + named[1:] + words[-1:]):
        raise JudgeError(f"I do not know what '{extra[0].typed[:30]}' means here. Set one option to a line.")
    typed = "".join(word.typed for word in words[1:] if not is_small(word) and "NUMBER" not in word.terminals)
    guesses = Names((name.removeprefix("NO_"), name.replace("_", " ")) for name in names).suggest(typed)
    advice = f"Did you mean {join(guesses, 'or')}?" if guesses else "HELP OPTIONS lists them."
    raise JudgeError(f"Invasion USA has no such option. {advice}")


def _set_flag(options: Options, setting: Setting) -> tuple[Options, str]:
    inverted = setting.name not in Flag.__members__  # SET LASERS turns no-lasers off
    flag, on = Flag[f"NO_{setting.name}" if inverted else setting.name], setting.on != inverted
    if setting.numbers or setting.powers or setting.roles:
        raise JudgeError(f"The option {flag} is either on or off, and takes no number or power.")
    options = replace(options, flags=options.flags | {flag} if on else options.flags - {flag})
    if Flag.NORTHERN not in options and options.players == max(SEATINGS):
        return replace(options, players=options.players - 1), f"The option {flag} is off, which leaves 4 players."
    return options, f"The option {flag} is {'on' if on else 'off'}."


def _north_note(options: Options, powers: Sequence[Role]) -> str:
    return " NORTH plays only with SET NORTHERN." if NORTH in powers and Flag.NORTHERN not in options else ""


def _set_bid(options: Options, setting: Setting) -> tuple[Options, str]:
    powers = setting.powers or (() if setting.on else TURN_ORDER)
    amounts = setting.numbers if setting.on else (0,)
    if not powers or len(amounts) != 1 or not 0 <= amounts[0] <= MOST_BID:
        raise JudgeError(f"Name a power and from 0 to {MOST_BID} PUs, as in SET BID WEST 12 (rule 10.1).")
    bids = {power: bid for power, bid in {**options.bids, **dict.fromkeys(powers, amounts[0])}.items() if bid}
    note = _north_note(options, powers) if amounts[0] else ""
    return replace(options, bids=bids), f"The bid for {join(powers)} is {amounts[0]} PUs.{note}"


def _set_rounds(options: Options, setting: Setting) -> tuple[Options, str]:
    numbers = setting.numbers if setting.on else (1,)
    if len(numbers) != 1 or not (numbers[0] == UNLIMITED or 1 <= numbers[0] <= MOST_ROUNDS):
        raise JudgeError(f"Give from 1 to {MOST_ROUNDS} rounds, or -1 for no limit, as in SET ROUNDS 3 (rule 10.3).")
    length = {UNLIMITED: "until one side is gone", 1: "one round"}.get(numbers[0], f"up to {numbers[0]} rounds")
    return replace(options, rounds=numbers[0]), f"A battle lasts {length}."


def _set_players(options: Options, setting: Setting) -> tuple[Options, str]:
    if len(setting.numbers) != 1 or setting.numbers[0] not in SEATINGS or not setting.on:
        raise JudgeError("Invasion USA is for 2 to 5 players, as in SET PLAYERS 2 (rule 12.1).")
    [players] = setting.numbers
    flags = options.flags | {Flag.NORTHERN} if players == max(SEATINGS) else options.flags
    note = " The fifth plays NORTH, so the option northern is on." if flags != options.flags else ""
    return replace(options, players=players, flags=flags), f"The game is for {players} players.{note}"


def _set_buyers(options: Options, setting: Setting) -> tuple[Options, str]:
    powers = setting.powers or (() if setting.on else TURN_ORDER[:-1])
    if not powers or USA in powers or setting.numbers:
        raise JudgeError("Name one or more invaders, or ALL, as in SET PU BUYING WEST (rule 10.9).")
    if setting.on:
        said = f"Reinforcements for {join(powers)} are bought with PUs.{_north_note(options, powers)}"
        return replace(options, buyers=options.buyers.union(powers)), said
    return replace(options, buyers=options.buyers.difference(powers)), f"The pools are back for {join(powers)}."


def _set_bonus(options: Options, setting: Setting) -> tuple[Options, str]:
    numbers = setting.numbers if setting.on else (0,)
    if len(numbers) != 1 or not 0 <= numbers[0] <= MOST_BONUS or setting.powers or (setting.on and not setting.roles):
        raise JudgeError(f"Name ATTACK or DEFENSE, and 0 to {MOST_BONUS}, as in SET AI BONUS ATTACK 1 (rule 10.12).")
    roles = setting.roles or (ATTACK, DEFEND)
    bonuses = {role: bonus for role, bonus in {**options.bonuses, **dict.fromkeys(roles, numbers[0])}.items() if bonus}
    when = join("attack" if role == ATTACK else "defence" for role in roles)
    return replace(options, bonuses=bonuses), f"The units of computer players get +{numbers[0]} in {when}."


_SETTERS = {
    "BIDS": _set_bid,
    "ROUNDS": _set_rounds,
    "PLAYERS": _set_players,
    "PU_BUYING": _set_buyers,
    "AI_BONUS": _set_bonus,
}
