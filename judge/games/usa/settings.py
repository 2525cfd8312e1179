"""The master's SET lines for the options (10) and the number of players (12.1)."""

import re
from dataclasses import replace
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.names import Names, fold
from judge.core.play import Role
from judge.core.words import join
from judge.games.usa.parse.lexer import NUMBER_WORDS
from judge.games.usa.rules.board import NORTH, POWERS, TURN_ORDER, USA
from judge.games.usa.rules.options import SEATINGS, UNLIMITED, Flag, Options

MOST_BID = 999
MOST_ROUNDS = 99

_SYNONYMS = {
    "bid": ("bids",),
    "rounds": ("round", "battle rounds", "land battle rounds", "combat rounds"),
    "players": ("player",),
    "pu-buying": ("pu buy", "pus buying", "buying"),
    Flag.TRANSPORT: ("transports", "transport infantry"),
    Flag.NO_REINFORCEMENTS: ("reinforcements", "reinforcement"),
    Flag.NO_LASERS: ("lasers", "laser", "laser towers", "laser tower", "towers"),
    Flag.EXTRA_TOKEN: ("extra tokens",),
    Flag.KEEP_CREDITS: ("keep credit",),
    Flag.FREE_CARDS: ("free card",),
    Flag.NORTHERN: ("north", "northern invader", "northern invaders", "apocalypse"),
    Flag.FORWARD_ZONES: ("forward zone", "forward landing zones"),
    Flag.DATA_VALUES: ("data value",),
}
_NEGATIVE = (Flag.NO_REINFORCEMENTS, Flag.NO_LASERS)  # SET LASERS turns no-lasers off
_NAMES = Names(
    (spelling, name)
    for name in dict.fromkeys([*_SYNONYMS, *Flag])
    for spelling in (name.removeprefix("no-"), *_SYNONYMS.get(name, ()))
)
_POWERS = Names((name, power.role) for power in POWERS for name in (power.role, power.letter, *power.aliases))
_VERB = re.compile(r"[\s*]*(set|unset|enable|disable|options?)\b", re.IGNORECASE)
_WORD = re.compile(r"(?<![^\s=:])[-−–]\d+|\d+(?:[.,]\d+)?|[^\W\d_]+")
_NO = ("no", "not", "off", "false", "none", "unset", "disable")
_IDLE = ("set", "enable", "option", "options", "on", "yes", "true", "to", "for", "and", "of", "pus")
_ENDLESS = ("unlimited", "infinite", "nolimit")
_EVERY_INVADER = ("all", "invaders")


class _Setting(NamedTuple):
    name: str
    on: bool
    powers: list[Role]
    numbers: list[int]


def _read(line: str) -> _Setting:
    """The option's name may stand anywhere among its powers, numbers and noes."""
    words = [word.casefold() for word in _WORD.findall(re.sub(r"(?i)\bno\s+limit\b", "unlimited", line))][:12]
    spans = [(start, end) for start in range(len(words)) for end in range(start + 1, len(words) + 1)]
    found = [(name, noes, span) for span in spans for name, noes in _named(fold("".join(words[slice(*span)])))]
    if not found:
        raise _unknown([word for word in words if word.isalpha() and word not in _NO + _IDLE])
    # NORTH is a power as well as an option, so any other name comes first; then the longest.
    name, noes, (start, end) = max(found, key=lambda each: (each[0] != Flag.NORTHERN, each[2][1] - each[2][0]))
    powers: list[Role] = []
    numbers: list[int] = []
    for word in words[:start] + words[end:]:
        if word in _NO:
            noes += 1
        elif word in _ENDLESS:
            numbers.append(UNLIMITED)
        elif word in _EVERY_INVADER:
            powers += TURN_ORDER[:-1]
        elif re.fullmatch(r"\D?\d{1,9}", word):
            numbers.append(int(re.sub(r"\D", "-", word)))
        elif word in NUMBER_WORDS:
            numbers.append(NUMBER_WORDS.index(word) + 1)
        elif named := _POWERS.exact(word):
            powers += named
        elif word not in _IDLE:
            raise JudgeError(f"I do not know what '{word[:30]}' means here. Set one option to a line.")
    return _Setting(name, (noes + (name in _NEGATIVE)) % 2 == 0, powers, numbers)


def _named(folded: str) -> list[tuple[str, int]]:
    """The option that these letters name, and whether they begin with a NO, as in NOLASERS."""
    if names := _NAMES.exact(folded):
        return [(names[0], 0)]
    return [(name, 1) for name in _NAMES.exact(folded[2:])] if folded.startswith("no") else []


def _unknown(words: list[str]) -> JudgeError:
    guesses = [name.upper().replace("-", " ") for name in _NAMES.suggest("".join(words))] if words else []
    advice = f"Did you mean {join(guesses, 'or')}?" if guesses else "HELP OPTIONS lists them."
    return JudgeError(f"Invasion USA has no such option. {advice}")


def is_setting(line: str) -> bool:
    return bool(_VERB.match(line))


def lacks_only_set(line: str) -> bool:
    """As in "low luck" or "bid WEST 12". Passed over as prose, it would be missed until too late."""
    try:
        apply(Options(), line)
    except JudgeError:
        return False
    return not is_setting(line)


def apply(options: Options, line: str) -> tuple[Options, str]:
    """The options after one SET line, and a sentence that says what it did."""
    setting = _read(line)
    match setting.name:
        case "bid":
            return _set_bid(options, setting)
        case "rounds":
            return _set_rounds(options, setting)
        case "players":
            return _set_players(options, setting)
        case "pu-buying":
            return _set_buyers(options, setting)
    flag = Flag(setting.name)
    if setting.numbers or setting.powers:
        raise JudgeError(f"The option {flag} is either on or off, and takes no number or power.")
    options = replace(options, flags=options.flags | {flag} if setting.on else options.flags - {flag})
    if Flag.NORTHERN not in options and options.players == max(SEATINGS):
        return replace(options, players=options.players - 1), f"The option {flag} is off, which leaves 4 players."
    return options, f"The option {flag} is {'on' if setting.on else 'off'}."


def _north_note(options: Options, powers: list[Role]) -> str:
    return " NORTH plays only with SET NORTHERN." if NORTH in powers and Flag.NORTHERN not in options else ""


def _set_bid(options: Options, setting: _Setting) -> tuple[Options, str]:
    powers = setting.powers or ([] if setting.on else list(TURN_ORDER))
    amounts = setting.numbers if setting.on else [0]
    if not powers or len(amounts) != 1 or not 0 <= amounts[0] <= MOST_BID:
        raise JudgeError(f"Name a power and from 0 to {MOST_BID} PUs, as in SET BID WEST 12 (rule 10.1).")
    bids = {power: bid for power, bid in {**options.bids, **dict.fromkeys(powers, amounts[0])}.items() if bid}
    note = _north_note(options, powers) if amounts[0] else ""
    return replace(options, bids=bids), f"The bid for {join(powers)} is {amounts[0]} PUs.{note}"


def _set_rounds(options: Options, setting: _Setting) -> tuple[Options, str]:
    numbers = setting.numbers if setting.on else [1]
    if len(numbers) != 1 or not (numbers[0] == UNLIMITED or 1 <= numbers[0] <= MOST_ROUNDS):
        raise JudgeError(f"Give from 1 to {MOST_ROUNDS} rounds, or -1 for no limit, as in SET ROUNDS 3 (rule 10.3).")
    length = {UNLIMITED: "until one side is gone", 1: "one round"}.get(numbers[0], f"up to {numbers[0]} rounds")
    return replace(options, rounds=numbers[0]), f"A battle lasts {length}."


def _set_players(options: Options, setting: _Setting) -> tuple[Options, str]:
    if len(setting.numbers) != 1 or setting.numbers[0] not in SEATINGS or not setting.on:
        raise JudgeError("Invasion USA is for 2 to 5 players, as in SET PLAYERS 2 (rule 12.1).")
    [players] = setting.numbers
    flags = options.flags | {Flag.NORTHERN} if players == max(SEATINGS) else options.flags
    note = " The fifth plays NORTH, so the option northern is on." if flags != options.flags else ""
    return replace(options, players=players, flags=flags), f"The game is for {players} players.{note}"


def _set_buyers(options: Options, setting: _Setting) -> tuple[Options, str]:
    powers = setting.powers or ([] if setting.on else list(TURN_ORDER[:-1]))
    if not powers or USA in powers or setting.numbers:
        raise JudgeError("Name one or more invaders, or ALL, as in SET PU BUYING WEST (rule 10.9).")
    if setting.on:
        said = f"Reinforcements for {join(powers)} are bought with PUs.{_north_note(options, powers)}"
        return replace(options, buyers=options.buyers.union(powers)), said
    return replace(options, buyers=options.buyers.difference(powers)), f"The pools are back for {join(powers)}."
