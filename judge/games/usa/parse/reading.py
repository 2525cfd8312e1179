"""Reading a clean line, and telling a failed order from talk.

A failed order holds up its block, and talk around a block does not. Taking an order for talk would play the turn
without it, and taking talk for an order would only cost a mail, so a doubtful line is refused.
"""

import re
from collections.abc import Sequence
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from judge.core.names import is_slip, similar
from judge.core.words import join
from judge.games.usa.parse.grammar import Word, is_small, parse
from judge.games.usa.parse.lexer import Vocabulary, is_kind, is_name
from judge.games.usa.parse.rewording import is_owner, rewordings, with_origins, without_lead_in
from judge.games.usa.parse.statements import Cancel, Concede, Control, Journey, Label, Statement, Unreadable
from judge.games.usa.text.usage import USAGE

LONGEST_LINE = 400  # characters
_HOW_TO_CONCEDE = "Nothing was conceded. If you mean to give up the game, write CONCEDE on a line of its own."
_USAGE = {usage.name: usage for usage in USAGE}
# The entry of HELP for a line that begins with each terminal.
_VERBS = {
    "line": {
        **{f"_{name}": name for name, usage in _USAGE.items() if not usage.master},
        **{"SETUP": "TURN", "ATTACK": "MOVE", "RETURN": "REGROUP", "LAND": "REGROUP", "_FIRE": "STRIKE"},
        **{"_AUTO_PLACE": "AUTO", "_AUTO_STRIKE": "AUTO", "FORFEIT": "FORFEIT"},
    },
    "edit": dict.fromkeys(("_EDIT", "ADD", "REMOVE", "_CONTROL"), "EDIT"),
}
_KEYWORDS = [name for name, usage in _USAGE.items() if not usage.master and name != "GO"] + ["ATTACK", "EDIT"]
_SAY_NOTHING = ((), ("NUMBER",), ("LEAD_IN",), ("INTENT",), ("CANCEL",), ("_IF",), ("_HOME",))  # of a line's purpose
_ALSO_ENGLISH = frozenset({"la", "was", "sea", "car", "pit", "den", "sat", "sin", "sen"})
_COMPLIMENTS = frozenset({"nice", "good", "great", "love", "your"})  # "Nice strike on Dallas!"
_TALK = _COMPLIMENTS | {"hi", "hello", "hey", "dear", "thanks", "thank", "regards", "cheers", "sorry", "you", "that's"}


class Reading(NamedTuple):
    """Statements; or a fault; or, with neither, talk."""

    statements: tuple[Statement, ...] = ()
    fault: str = ""
    verb: str = ""  # the entry of HELP for the word that the line begins with, or nearly
    text: str = ""  # the words that the game knows. Any other could be a password.
    mentions: frozenset[str] = frozenset()  # of a doubtful sentence that could at most be about going to these places
    civil: bool = False  # a courtesy that names nothing, and so may stand inside a block
    guess: str = ""  # `text` with the one name that the fault suggests
    corrects: bool = False  # it began with something like "Sorry, make that"


def read_line(vocabulary: Vocabulary, line: str, label: str = "", start: str = "line") -> Reading:
    """`label` stands in front of a line with no verb, and `start` is a rule of the grammar."""
    words = vocabulary.words(line[:LONGEST_LINE])
    bare = without_lead_in(words)
    if corrects := start == "line" and bare != words and _is_order(vocabulary, bare, label):
        words = bare
    if words and words[0].is_a("_ODDS") and words[-1].typed == "?":
        words.pop()
    main = [word for word in words if not is_small(word) or _verb(word, start)]
    verb = _verb(main[0], start) if main else ""
    text = " ".join(word.typed if word.terminals else "?" for word in words).replace(" - ", "-")
    if start == "line" and (stay := _stay(vocabulary, words)):
        return Reading(stay, text=text)
    if start == "line" and (cancel := _cancel(words)):
        return Reading((cancel,), "", "DROP", text)
    try:
        statements = _statements(vocabulary, words, label, verb, start) if main else ()
    except Unreadable as fault:
        return Reading((), str(fault) if verb or _is_try(vocabulary, main, start) else "", verb, text)
    if len(line) > LONGEST_LINE and (statements or _is_try(vocabulary, main, start)):
        return Reading((), f"An order line can be at most {LONGEST_LINE} characters long.", verb, text)
    if statements or not main:
        return Reading(statements, "", verb, text, corrects=corrects)
    if verb == "CONCEDE" and main[0].typed.lower() != "surrender":
        return Reading((), _HOW_TO_CONCEDE, verb, text)
    if not verb and (meant := _misspelt_verb(vocabulary, words, start)):
        return Reading((), f"I do not know the word '{words[0].typed}'. Did you mean {meant}?", meant, text)
    if not _is_try(vocabulary, main, start):
        civil = not verb and not any(map(is_name, main)) and any(word.typed.lower() in _TALK for word in main)
        return Reading((), "", verb, text, civil=civil)
    if any(word.is_a("_ODDS") for word in words):  # a question, which is no part of a block
        verb = "ODDS"
    only_places = not verb and all(
        _verb(word, start) in ("", "MOVE", "TURN") and ("TERRITORY" in word.terminals or not _is_subject(word))
        for word in main
    )
    mentions = frozenset(word.value for word in main if only_places and _is_subject(word))
    diagnosis, guess = _diagnosis(vocabulary, words, verb)
    return Reading((), diagnosis, verb, text, mentions, guess=guess and filled_in(text, guess))


def filled_in(text: str, name: str) -> str:
    """A reading's text, with the name in place of its first unknown words."""
    return re.sub(r"\?(?: \?)*", name, text, count=1)


def _is_order(vocabulary: Vocabulary, words: list[Word], label: str) -> bool:
    try:
        return any(map(_is_subject, words)) and bool(
            _statements(vocabulary, words, label, _verb(words[0], "line"), "line")
        )
    except Unreadable:
        return False


def _stay(vocabulary: Vocabulary, words: list[Word]) -> tuple[Statement, ...]:
    """ "Leave 1 inf in W2" takes nothing back."""
    bare = without_lead_in(words)
    try:
        return parse(vocabulary.words("keep") + bare[1:], "line") if bare and bare[0].typed.lower() == "leave" else ()
    except Unreadable:
        return ()


def _cancel(words: Sequence[Word]) -> Cancel | None:
    """Any line that names something after a word such as "cancel" or "don't"."""
    main = [word for word in without_lead_in(words) if not is_small(word)]
    if not (main and main[0].is_a("CANCEL", "DROP") and any(map(_is_subject, main))):
        return None
    if main[0].typed.lower() == "leave" and not any(word.is_a("_HOME") for word in main):
        return Cancel(plain=False)
    return Cancel(all(word.terminals and not word.is_a("CANCEL", "NO", "_IF", "_HOLD", "POWER") for word in main[1:]))


def _statements(vocabulary: Vocabulary, words: list[Word], label: str, verb: str, start: str) -> tuple[Statement, ...]:
    """What the words say as they stand, or failing that, reworded."""
    if any(map(is_owner, words)):  # as it stands, "Attack Portland with Seattle's tank" would be a path to Seattle
        words = with_origins(vocabulary, words)
    others = rewordings(vocabulary, words) if start == "line" and words[-1].typed != ":" else ()
    fault = None
    for wording in chain([words], others):
        try:
            if said := _as_worded(vocabulary, wording, label, verb or _verb(wording[0], start), start):
                return said
        except Unreadable as unreadable:
            fault = fault or unreadable
    if fault:
        raise fault
    return ()


def _as_worded(vocabulary: Vocabulary, words: list[Word], label: str, verb: str, start: str) -> tuple[Statement, ...]:
    titled = "_COLON" in words[-1].terminals
    if verb == "MOVE" and label == "REGROUP" and (said := parse(vocabulary.words(label) + words, start)):
        return said
    if not (said := parse(words, start)):
        said = () if verb or not label else parse(vocabulary.words(label) + words, start)
        if said and not any(map(_is_subject, words)):
            return ()
        if any(isinstance(each, Journey) and not each.party for each in said) and not titled:
            return ()
    if said == (Control.GO,) and not is_small(words[0]) and words[1:]:  # "Go on"
        return ()
    if said == (Concede(True),) and words[1:]:
        raise Unreadable(_HOW_TO_CONCEDE)
    if titled and said and isinstance(said[0], Journey) and not said[0].party:
        return (Label(" ".join([label] * (not verb) + [word.typed for word in words[:-1]])),)
    if titled and verb and not said and len(words) == 2:
        return (Label(words[0].typed),)
    return said


def _verb(word: Word, start: str) -> str:
    return next((_VERBS[start][each] for each in word.terminals if each in _VERBS[start]), "")


def _is_subject(word: Word) -> bool:
    """Whether it names a territory or a type of unit, and is not just English."""
    return is_name(word) and (word.typed.isupper() or word.typed.lower() not in _ALSO_ENGLISH)


def _is_misspelt_name(vocabulary: Vocabulary, word: Word) -> bool:
    names = (name.lower() for each in vocabulary.board.territories.values() for name in each.name.split())
    return not word.terminals and len(word.typed) > 4 and any(is_slip(word.typed.lower(), name) for name in names)


def _is_try(vocabulary: Vocabulary, words: Sequence[Word], start: str) -> bool:
    """Whether a line that fits no rule was meant as an order. Its small words have been left out."""
    subjects = sum(map(_is_subject, words))
    counts = sum(one.is_a("NUMBER") and is_kind(other) for one, other in pairwise(words))
    strangers = sum(word.terminals in _SAY_NOTHING for word in words) - counts
    verbs = [word for word in words if _verb(word, start)]
    if words and verbs[:1] == [words[0]]:
        brief = _verb(words[0], start) in ("STRIKE", "TOWER", "AUTO") and len(words) <= 3
        rest = any("_ALL" in word.terminals for word in words[1:2])
        plain = subjects or rest or brief or not strangers or words[0].typed.isupper() or words[-1].typed.isdecimal()
        return bool(plain) or any(_is_misspelt_name(vocabulary, word) for word in words)
    typed = {word.typed.lower() for word in words}
    if start != "line" or typed & (_COMPLIMENTS if (verbs or counts) and subjects else _TALK):
        return False
    places = sum("TERRITORY" in word.terminals for word in words if _is_subject(word))
    cancels = any(word.is_a("CANCEL", "_HOLD") for word in words)
    telling = verbs or counts or cancels or 0 < places < subjects or subjects >= strangers
    return bool(telling if subjects else verbs and not strangers)


def _misspelt_verb(vocabulary: Vocabulary, words: Sequence[Word], start: str) -> str:
    """The verb that the first word is a slip for, if the rest of the line then fits it."""
    typed = words[0].typed.upper()
    if typed.lower() in _TALK:
        return ""
    for verb in _KEYWORDS if not words[0].terminals and (words[1:] or words[0].typed.isupper()) else ():
        try:
            if is_slip(typed, verb) and parse([*vocabulary.words(verb), *words[1:]], start) not in (
                (),
                (Control.NOTHING,),
            ):
                return verb
        except Unreadable:
            return verb
    return ""


def _guesses(vocabulary: Vocabulary, typed: str) -> list[str]:
    """What a slip may have been meant for."""
    if len(typed) < 3 and typed.islower():
        return []
    if len(typed) > 2 and (kinds := vocabulary.kinds.suggest(typed)):
        return kinds[:1]
    places = (
        vocabulary.territories.find(typed)[:3] or vocabulary.territories.suggest(typed)[: 3 if len(typed) <= 4 else 1]
    )
    named = [f"{code} ({vocabulary.board.territories[code].name})" for code in places]
    return similar(typed.upper(), _KEYWORDS, 0.75)[:1] + named


def _diagnosis(vocabulary: Vocabulary, words: Sequence[Word], verb: str) -> tuple[str, str]:
    """What is wrong, and the name that was meant if only one can be."""
    if verb:
        form = f"The form is {_USAGE[verb].syntax}" + ("." if _USAGE[verb].master else " (rule 13.1).")
    else:
        form = "An order begins with a word such as PLACE, MOVE, ATTACK, STRIKE or REGROUP (rule 13.1)."
    unknown = [at for at, word in enumerate(words) if not word.terminals]
    at = unknown[0] if unknown else 0
    run = list(takewhile(lambda word: not word.terminals, words[at : at + 3]))
    if not unknown or not (verb or (at and _is_misspelt_name(vocabulary, run[-1]))):
        return f"I cannot read this as an order. {form} If it is a remark, put # before it.", ""
    # The slip may be in one word of a longer name.
    before = [word for word in words[at - 1 : at] if word.is_a("POWER")]
    after = [word for word in words[at + 1 : at + 2] if word.terminals in ((), ("CITY",))]
    found = _guesses(vocabulary, "".join(word.typed for word in (*before, words[at], *after)))
    typed = " ".join(word.typed for word in run[: 2 if found else 1])
    found = found or _guesses(vocabulary, words[at].typed)
    if verb and "<power>" in _USAGE[verb].syntax:
        found = vocabulary.powers.suggest(words[at].typed)[:1] or found
    if not found or len(unknown) > 2:
        return f"I do not know the word '{words[at].typed[:30]}'. A comment must begin with #. {form}", ""
    guess = "" if found[1:] else found[0].split()[0]
    return f"I do not know the word '{typed[:30]}'. Did you mean {join(found, 'or')}?", guess
