"""Reading powers as commands name them: by name, by the beginning of a name, or by letters."""

import re
from collections.abc import Sequence

from judge.core.errors import JudgeError
from judge.core.names import power_names
from judge.core.play import MASTER, Power, Role
from judge.core.words import join

THE_MASTER = Power(MASTER, "Master", "M", ("GM", "Masters"))
THE_OBSERVERS = Power("OBSERVER", "Observers", "O")
_LONGEST_NAME = 4  # words


def key(powers: Sequence[Power]) -> str:
    return ", ".join(f"{power.letter} {power.name}" for power in powers)


def read_power(text: str, powers: Sequence[Power]) -> Power:
    names = power_names(powers)
    text = re.sub(r"^the ", "", text.strip(), flags=re.IGNORECASE)
    found = [power for power in powers if power.letter == text.upper()] or names.find(text)
    if len(found) == 1:
        return found[0]
    if near := found or names.suggest(text):
        raise JudgeError(f"Which power is that: {join((power.name for power in near), 'or')}?")
    raise JudgeError(f"This game has no such power. It has {key(powers)}.")


def read_powers(text: str, powers: Sequence[Power]) -> list[Power]:
    """Read "France, Russia" or "FR T". A word that reads both as a name and as letters is asked about."""
    names = power_names(powers)
    words = [word for word in re.split(r"[ ,;+&]+", text.strip(" .:")) if word.lower() not in ("", "and", "the")]
    found: list[Power] = []
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            run = words[:length]  # "GM" is too short to be taken on trust: it is also Germany and the master
            if all(len(word) > 2 for word in run) and (named := names.exact("".join(run))):
                break
        else:
            named = _read_short(words[0], powers)
        found += named
        words = words[length:]
    if not found:
        raise JudgeError(f"Name at least one power: {key(powers)}.")
    return list(dict.fromkeys(found))


def _read_short(word: str, powers: Sequence[Power]) -> list[Power]:
    by_letter = {power.letter: power for power in powers}
    lettered = [by_letter[letter] for letter in word.upper() if letter in by_letter]
    if len(lettered) < len(word) or len(set(lettered)) < len(lettered):
        return [read_power(word, powers)]
    if len(word) > 1:
        names = power_names(powers)
        # A capitalised word that is nearly a name is more likely a slip than a string of letters.
        named = names.suggest(word) if len(word) > 3 or word.istitle() else names.beginning(word)
        if named:
            raise JudgeError(
                f"'{word}' could be {join((power.name for power in named), 'or')}, or the letters of "
                f"{join(power.name for power in lettered)}. Write names in full, or put commas between letters."
            )
    return lettered


def read_preference(text: str, powers: Sequence[Power]) -> list[list[Role]]:
    """Read "E[FG]T" or "England, [France, Germany], Turkey": best first, brackets for ties."""
    if not re.fullmatch(r"[^][]*(?:\[[^][]+\][^][]*)*", text):
        raise JudgeError("The brackets do not match. Write it like E[FG]T.")
    ranks: list[list[Role]] = []
    for tied, untied in re.findall(r"\[([^]]+)\]|([^][]+)", text):
        if tied:
            ranks.append(_in_preference(tied, powers))
        elif untied.strip(" ,"):
            ranks += [[role] for role in _in_preference(untied, powers)]
    roles = [role for rank in ranks for role in rank]
    if len(set(roles)) < len(roles):
        raise JudgeError("That list names a power twice.")
    return ranks


def _in_preference(text: str, powers: Sequence[Power]) -> list[Role]:
    # A list in capitals is njudge's form, and a wrong reading here gives nothing away.
    letters = text.strip(" ,")
    if letters.isupper() and set(letters) <= {power.letter for power in powers} and not power_names(powers).exact(text):
        text = ",".join(letters)
    return [power.role for power in read_powers(text, powers)]
