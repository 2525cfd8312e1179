"""Reading powers as commands name them: by name, by the beginning of a name, or by letters."""

import re
from collections.abc import Callable, Sequence

from judge.core.errors import JudgeError
from judge.core.names import Names, power_names
from judge.core.play import MASTER, Power
from judge.core.words import join

THE_MASTER = Power(MASTER, "Master", "M", ("GM", "Masters"))
THE_OBSERVERS = Power("OBSERVER", "Observers", "O")
_LONGEST_NAME = 4  # words

# Letters that can be spoken as one or more syllables; of two letters, only those that are words or names.
_SPEAKABLE = re.compile(
    r"(?=...)(s?[bcdfgpt][hlrw]?|s[klmnqw]|[^aeiou])?[aeiouy]+([^aeiouy]{1,3}[aeiouy]+)*"
    r"([lmnr]?[^aeiouy]h?|[cfps][kt]|ght)?s?"
    r"|a[hlmnst]|[bhmw]e|[bm]y|[dgjlmnst]o|e[dm]|[dhv]i|i[dfnst]|[mp]a|o[fhknr]|u[ps]"
)

ReadWord = Callable[[str, Sequence[Power]], list[Power]]


def key(powers: Sequence[Power]) -> str:
    return ", ".join(f"{power.letter} {power.name}" for power in powers)


def read_power(text: str, powers: Sequence[Power]) -> Power:
    names = power_names(powers)
    found = [power for power in powers if power.letter == text.upper()] or names.find(text)
    if len(found) == 1:
        return found[0]
    if near := found or names.suggest(text):
        raise JudgeError(f"Which power is that: {join((power.name for power in near), 'or')}?")
    raise JudgeError(f"This game has no such power. It has {key(powers)}.")


def read_seats(words: Sequence[str], powers: Sequence[Power]) -> list[Power]:
    """For the master's changes of seat: "Fra" is France, and only letters in capitals can be a list."""
    if len(whole := power_names(powers).beginning("".join(words))) == 1 and min(map(len, words)) > 1:
        return whole
    return _read_list(words, powers, _name_first)


def read_powers(words: Sequence[str], powers: Sequence[Power]) -> list[Power]:
    """Read "France, Russia" or "FR T". A word that reads both as a name and as letters is asked about."""
    return _read_list(words, powers, _name_or_letters)


def read_recipients(words: Sequence[str], powers: Sequence[Power]) -> list[Power]:
    """The same, where a word may also be what a player is called: Cat is not C, A and T, nor Dan the Danes."""
    return _read_list(words, powers, _recipient)


def read_choices(words: Sequence[str], powers: Sequence[Power]) -> list[Power]:
    """For a preference list. Capitals are njudge's letters, and a wrong reading here gives nothing away."""
    return _read_list(words, powers, _letters_first)


def _read_list(words: Sequence[str], powers: Sequence[Power], read_word: ReadWord) -> list[Power]:
    names, words = power_names(powers), [word.rstrip(".!,") for word in words]
    found: list[Power] = []
    position = 0
    while position < len(words):
        for length in range(min(len(words) - position, _LONGEST_NAME), 0, -1):
            run = words[position : position + length]
            if all(len(word) > 2 for word in run) and (named := names.exact("".join(run))):
                break
        else:
            named = read_word(words[position], powers)
        found += named
        position += length
    if not found:
        raise JudgeError(f"Name at least one power: {key(powers)}.")
    return list(dict.fromkeys(found))


def _lettered(word: str, powers: Sequence[Power]) -> list[Power]:
    """Empty unless each letter is a different power's."""
    by_letter = {power.letter: power for power in powers}
    found = [by_letter[letter] for letter in dict.fromkeys(word.upper()) if letter in by_letter]
    return found if len(found) == len(word) else []


def _letters_first(word: str, powers: Sequence[Power]) -> list[Power]:
    return (word.isupper() and _lettered(word, powers)) or _name_or_letters(word, powers)


def _name_first(word: str, powers: Sequence[Power]) -> list[Power]:
    could_be_letters = word.isupper() and not power_names(powers).beginning(word)
    return (could_be_letters and _lettered(word, powers)) or [read_power(word, powers)]


def _name_or_letters(word: str, powers: Sequence[Power]) -> list[Power]:
    lettered, names = _lettered(word, powers), power_names(powers)
    # A capitalised word that is nearly a name is more likely a slip than a string of letters.
    named = names.suggest(word) if len(word) > 3 or word.istitle() else names.beginning(word)
    if len(lettered) > 1 and named:
        raise _either(word, join((power.name for power in named), "or"), lettered)
    return lettered or [read_power(word, powers)]


def _recipient(word: str, powers: Sequence[Power]) -> list[Power]:
    if word.upper() == "GM":
        return [THE_MASTER]
    found = _name_or_letters(word, powers)
    if len(found) > 1 and not word.isupper() and _SPEAKABLE.fullmatch(word.lower()):
        raise _either(word, "somebody's name", found)
    if len(found) == 1 and len(word) > 1 and not Names([(found[0].name, word)]).beginning(word):
        raise JudgeError(f"Is '{word}' somebody's name, or {found[0].name}? Write the power's name in full.")
    return found


def _either(word: str, name: str, lettered: Sequence[Power]) -> JudgeError:
    return JudgeError(
        f"'{word}' could be {name}, or the letters of {join(power.name for power in lettered)}. Which is it? Write "
        "powers' names in full, or put commas between letters."
    )
