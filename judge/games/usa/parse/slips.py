"""Slips of the finger: the name or the order that an unknown word may have been meant for."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.core.names import is_slip, similar, slips
from judge.core.words import join
from judge.games.usa.parse.grammar import Word, spellings
from judge.games.usa.parse.lexer import Vocabulary, is_name
from judge.games.usa.parse.meaning import KIND_TERMINALS
from judge.games.usa.parse.statements import VERBS
from judge.games.usa.text.usage import USAGE

HEADINGS = ("TURN", "CONTINUE", "STANDING")
FIXED_FORMS = (*HEADINGS, "SETUP", "LOSSES", "DECKS", "RETREAT", "FORFEIT")
_USAGE = {usage.name: usage for usage in USAGE}
# The entry of HELP for a line that begins with each terminal.
_ENTRIES = {
    "line": {
        **{mark + name: name for name, usage in _USAGE.items() if not usage.master for mark in ("", "_")},
        **{"SETUP": "TURN", "ATTACK": "MOVE", "_AUTO_PLACE": "AUTO", "_AUTO_STRIKE": "AUTO", "_BREAK_OFF": "RETREAT"},
        **dict.fromkeys(("GO", "PASS", "DROP", "RETREAT"), ""),
    },
    "edit": dict.fromkeys(("_EDIT", "ADD", "REMOVE", "_CONTROL"), "EDIT"),
}
_KEYWORDS = [name for name, usage in _USAGE.items() if not usage.master and name != "GO"] + ["ATTACK", "EDIT"]


class Slip(NamedTuple):
    fault: str
    guess: str = ""  # the line with the name that was meant, if only one can be
    likely: bool = False  # to be a name, wherever it stood
    is_near: bool = False  # the name in `guess` is only a letter or two away
    choices: tuple[str, ...] = ()  # the line with each part of the state that it names, and with all


def entry_of_help(word: Word, start: str) -> str:
    return next(filter(None, map(_ENTRIES[start].get, word.terminals)), "")


def form_of(entry: str) -> str:
    return f"The form is {_USAGE[entry].syntax}" + ("." if _USAGE[entry].master else " (rule 13.1).")


def misspelt_verb(words: Sequence[Word], names_something: bool, verbs: Sequence[str] = _KEYWORDS) -> str:
    """The order that the first word is a slip for, in a line that looks like one."""
    first, rest = words[0], words[1:]
    plain = all(word.terminals for word in rest) and any(word.is_a("NUMBER", "POWER") for word in rest)
    if first.terminals or not (names_something or plain or first.typed.isupper()):
        return ""
    typed = first.typed.upper()
    return next((verb for verb in verbs if is_slip(typed, verb) and similar(typed, [verb], 0.7)), "")


def misspelt_name(vocabulary: Vocabulary, words: Sequence[Word], text: str, powers: bool = False) -> Slip | None:
    """The first unknown word that looks like a name, or stands where one is due."""
    for at, word in enumerate(words):
        if word.terminals:
            continue
        before, after = words[max(at - 1, 0) : at], words[at + 1 : at + 2]
        due = any(each.is_a("FROM", "TO", "VIA", "NUMBER", "AUTO") and not each.is_a("A") for each in before)
        due &= not any(map(is_name, after)) and not any(each.is_a("THE", "THEM", "OBSTACLE") for each in after)
        proper = (at > 0 and word.typed[0].isupper()) or not word.typed.replace("'", "").isalpha()
        names = [vocabulary.board.territories[each.value].name for each in after if each.is_a("TERRITORY")]
        if any(is_slip(word.typed.lower(), name.split()[0].lower()) for name in names):
            continue  # "northen Arizona", where the second word is enough
        near = _is_nearly_a_name(vocabulary, word.typed.lower())
        is_verb = not proper and any(each.is_a("THE", "A", "NUMBER", "ALL", "BOTH", "THEM") for each in after)
        if not (proper or powers or ((due or near) and not is_verb) or _parts_of(vocabulary, word.typed)):
            continue
        # The slip may be in one word of a longer name.
        run = [*(each for each in before if each.is_a("POWER")), word]
        run += [each for each in after if each.terminals == () or each.is_a("CITY")]
        if not (found := _guesses(vocabulary, "".join(each.typed for each in run))):
            run, found = [word], _guesses(vocabulary, word.typed)
        found = (vocabulary.powers.suggest(word.typed)[:1] if powers else []) or found
        start, end = run[0].end - len(run[0].typed), run[-1].end
        fault = f"I do not know the word '{text[start:end][:30]}'."
        if found and (proper or near or powers or _ends_a_phrase(after) or _parts_of(vocabulary, word.typed)):
            guess = "" if found[1:] else text[:start] + found[0].split()[0] + text[end:]
            return Slip(
                f"{fault} Did you mean {join(found, 'or')}?",
                guess,
                any(_is_nearly_a_name(vocabulary, each.typed.lower()) for each in words if not each.terminals),
                any(_is_nearly_a_name(vocabulary, each.typed.lower()) for each in run)
                and not _parts_of(vocabulary, word.typed),
                _with_each_part(vocabulary, [*before, word], text) or _with_each_part(vocabulary, [word], text),
            )
        if (due and proper) or powers or not word.typed.replace("'", "").isalpha():
            return Slip(f"{fault} GET MAP lists the territories, and a comment must begin with # (rule 13.1).")
    return None


def _ends_a_phrase(after: Sequence[Word]) -> bool:
    """Not so an unknown verb or adjective, as in "to make up for it"."""
    return all(
        is_name(each) or each.is_a(*VERBS, "TO", "FROM", "VIA", "AT", "WITH", "_AND", "_COMMA") for each in after
    )


def _parts_of(vocabulary: Vocabulary, state: str) -> list[str]:
    territories = vocabulary.board.territories
    return [code for code, each in territories.items() if _has_part(each.name.lower(), state.lower())]


def _has_part(name: str, part: str) -> bool:
    return part not in ("city", "zone") and (name.endswith(f" {part}") or name == f"{part} city")


def parts_named(vocabulary: Vocabulary, text: str) -> set[str]:
    """The territories of each state that the text names only as a whole."""
    return {code for word in vocabulary.words(text) if not word.terminals for code in _parts_of(vocabulary, word.typed)}


def _with_each_part(vocabulary: Vocabulary, name: Sequence[Word], text: str) -> tuple[str, ...]:
    start, end = name[0].end - len(name[0].typed), name[-1].end
    parts = _parts_of(vocabulary, text[start:end])
    return tuple(text[:start] + code + text[end:] for code in (*parts, *[" and ".join(parts)] * bool(parts[1:])))


def _is_nearly_a_name(vocabulary: Vocabulary, typed: str) -> bool:
    names = " ".join(
        [
            *(each.name for each in vocabulary.board.territories.values()),
            *(spelling for spelling, terminal in spellings() if terminal in KIND_TERMINALS),
        ]
    )
    return len(typed) > 4 and bool(slips(typed, names.lower().split(), 1 if len(typed) < 8 else 2))


def _guesses(vocabulary: Vocabulary, typed: str) -> list[str]:
    if len(typed) < 3 and typed.islower():
        return []
    if len(typed) > 2 and (kinds := vocabulary.kinds.suggest(typed)):
        return kinds[:1]
    territories, names = vocabulary.board.territories, vocabulary.territories
    places = (
        _parts_of(vocabulary, typed)[:5] or names.find(typed)[:3] or names.suggest(typed)[: 3 if len(typed) <= 4 else 1]
    )
    return similar(typed.upper(), _KEYWORDS, 0.75)[:1] + [f"{code} ({territories[code].name})" for code in places]
