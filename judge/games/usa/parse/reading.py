"""Reading a clean line, and telling an order from talk.

Taking an order for talk would play the turn without it. So a line that may be either is never passed over in silence:
it is refused, or it is `doubtful`, and then GO waits until the player has seen what became of it.
"""

from itertools import dropwhile, pairwise
from typing import NamedTuple

from judge.games.usa.parse import slips
from judge.games.usa.parse.clauses import Pair, whole
from judge.games.usa.parse.grammar import Word, cues_of, is_small, parse, phrases
from judge.games.usa.parse.lexer import Vocabulary, is_kind, is_subject
from judge.games.usa.parse.rewording import reworded
from judge.games.usa.parse.rewording.requests import delegated, requested
from judge.games.usa.parse.rewording.verbs import without_second_landing
from judge.games.usa.parse.splitting import is_message
from judge.games.usa.parse.statements import (
    MOVING,
    VERBS,
    Concede,
    Control,
    Label,
    Odds,
    Sentence,
    Statement,
    Unreadable,
)
from judge.games.usa.parse.wishes import cancel_in, wish_in
from judge.games.usa.rules.units import KINDS

LONGEST_LINE = 400  # characters
PRESS = "PRESS"  # the `verb` of talk that is meant for another player
_HOW_TO_CONCEDE = "Nothing was conceded. If you mean to give up the game, write CONCEDE on a line of its own."
_NO_CONDITIONS = (
    "Orders cannot have conditions. To see how the battles go before you regroup, write SPLIT; "
    "or give a second REGROUP line as a fallback (rule 13.4)."
)
_HEDGES = ("OBSTACLE", "CONDITION", "QUESTION", "REQUEST")


class ParsedLine(NamedTuple):
    """Statements; or a fault; or, with neither, talk."""

    statements: tuple[Statement, ...] = ()
    fault: str = ""
    verb: str = ""  # the entry of HELP for the word that the line begins with, or nearly
    text: str = ""
    cues: frozenset[str] = frozenset()  # the terminals of its words
    doubtful: bool = False  # as an order it may have been misread; as talk it may have been an order
    unknown: tuple[str, ...] = ()  # the words that were passed over
    guess: str = ""  # `text` with the one name that the fault suggests
    is_misspelt: bool = False  # and `guess` only puts a letter or two right
    choices: tuple[str, ...] = ()  # `text` with each territory that a state's name could mean


def read_line(vocabulary: Vocabulary, line: str, label: str = "", start: str = "line") -> ParsedLine:
    """`label` is the last one above the line, and `start` is a rule of the grammar."""
    words = vocabulary.words(line[:LONGEST_LINE])
    main = [word for word in words if not is_small(word)]
    cues = cues_of(words)
    blank = ParsedLine(verb=slips.entry_of_help(main[0], start) if main else "", text=line[:LONGEST_LINE], cues=cues)
    try:
        if said := main and _fixed(words, start):
            reading = blank._replace(statements=said)
        elif start == "line" and words:
            reading = _free(vocabulary, words, label, blank)
        else:
            reading = _unread(vocabulary, words, blank, start)
    except Unreadable as fault:
        return blank._replace(fault=str(fault)) if blank.verb or cues & VERBS or any(map(is_kind, words)) else blank
    if len(line) > LONGEST_LINE and (reading.statements or reading.fault):
        return blank._replace(fault=f"An order line can be at most {LONGEST_LINE} characters long.")
    return reading


def _fixed(words: list[Word], start: str) -> tuple[Statement, ...]:
    if words[0].is_a("ODDS") and words[-1].typed == "?":
        words = words[:-1]
    try:
        said = parse(words, start)
    except Unreadable:
        if words[0].is_a("_BREAK_OFF") and any(word.is_a("FROM") for word in words):  # from a battle, before it
            return ()
        raise
    if said == (Concede(True),) and words[1:]:
        raise Unreadable(_HOW_TO_CONCEDE)
    return () if said == (Control.GO,) and words[-1].is_a("AT", "TO", "WITH", "FIRST") else said


def _free(vocabulary: Vocabulary, words: list[Word], label: str, blank: ParsedLine) -> ParsedLine:
    """A line that has none of the fixed forms."""
    if is_message(words):
        return blank._replace(verb=PRESS, doubtful=any(map(is_kind, words)))
    if request := requested(words):  # which may be meant for another player
        return _free(vocabulary, request, label, blank)._replace(doubtful=True)
    words = reworded(words)
    blank = blank._replace(cues=cues_of(words))
    cues, named = blank.cues, any(map(is_subject, words))
    if (
        "COMPLIMENT" in cues
        and not delegated(words)
        and not (words[0].is_a(*VERBS) or (cues & {"TO", "FROM"} and cues & {"NUMBER", "THE"}))
    ):
        return blank._replace(
            doubtful=named and bool(cues & VERBS) and "TALK" not in cues and not words[0].is_a("COMPLIMENT")
        )
    if blank.verb == "CONCEDE" and words[0].typed.lower() != "surrender":
        raise Unreadable(_HOW_TO_CONCEDE)
    if left_to_judge := delegated(words):
        return _sentence(vocabulary, left_to_judge, label, blank._replace(cues=cues_of(left_to_judge)))
    if cancel := cancel_in(words):
        return blank._replace(statements=(cancel,), verb="DROP", doubtful=not all(word.terminals for word in words))
    if meant := slips.misspelt_verb(words, named):
        return blank._replace(fault=f"I do not know the word '{words[0].typed}'. Did you mean {meant}?", verb=meant)
    if "ODDS" in cues and not any(word.typed.lower() == "unless" for word in words):
        return _question(words, blank)
    if wish := wish_in(words):
        unknown = tuple(word.typed for word in words if not word.terminals)
        return blank._replace(statements=wish, doubtful=bool(unknown), unknown=unknown)
    if blank.verb in slips.FIXED_FORMS and not cues & {"TO", "FROM", "BACK"}:
        return _unread(vocabulary, words, blank, "line")
    return _sentence(vocabulary, words, label, blank)


def _is_purpose(words: list[Word], at: int) -> bool:
    """Whether the order ends here, and "because ..." or "to fill the gap" follows."""
    infinitive = words[at].typed.lower() == "to" and any(
        word.is_a("PLACE", "GETS", "STAY", "ATTACK", "JOIN") for word in words[at + 1 : at + 2]
    )
    complete = any(word.is_a("TO") for word in words[:at]) and not cues_of(words[at:]) & {"TERRITORY", "_ZONE", "WITH"}
    return words[at].is_a("BECAUSE") or (infinitive and complete)


def _sentence(vocabulary: Vocabulary, words: list[Word], label: str, blank: ParsedLine) -> ParsedLine:
    words, choices = without_second_landing(words)
    # Neither a reason nor what an order stands in place of is part of it.
    end = next(
        (at for at, word in enumerate(words) if at and (word.is_a("INSTEAD_OF") or _is_purpose(words, at))), len(words)
    )
    found, strange = phrases(words[:end])
    bearings = [
        word for verb, word in pairwise(words) if verb.is_a(*VERBS) and word.is_a("POWER") and word.typed.islower()
    ]
    strange = [word for word in strange if word not in bearings]  # "heads south"
    groups, spots, cues = whole(found)
    above = phrases(vocabulary.words(label))[0]
    verbs = cues & (VERBS | {"REGROUP"})
    if words[-1].typed == ":" and not any(group.kinds not in ((), KINDS) for group in groups if spots):
        return blank._replace(statements=(Label(blank.text),))
    vague = all(group.words == {"UNITS"} for group in groups)  # "Place units"
    if verbs and vague and not (spots or strange or cues & {"AUTO", "GOES", "STAY", "HOME"}):
        return blank._replace(statements=(Label(blank.text),))
    if groups and not (spots or strange or cues - {"STRIKE"}) and all(each.words == {"LASER"} for each in groups):
        return blank._replace(statements=(Label("Strike"),))
    names = sum(map(is_subject, words)) + ("_ZONE" in blank.cues or "_ZONES" in blank.cues)
    obstacles = [word for word in strange if word.is_a(*_HEDGES)]
    obstacles += [word for word in words if word.is_a("QUESTION") or word.typed == "?"]
    obstacles += [word for word, after in pairwise(words[:end]) if word.typed.lower() == "your" and is_kind(after)]
    has_way = any(spot.role == "TO" for spot in spots) or len(spots) + sum(bool(group.homes) for group in groups) > 1
    opening = next((word for word in words if word.is_a("NARRATIVE", *VERBS) or is_subject(word)), words[0])
    if opening.is_a("NARRATIVE") and not is_small(opening) and not (obstacles or has_way):
        return blank._replace(doubtful=bool(names))  # "He left 2 bombers in Dallas"
    definite = any(group.number > 0 for group in groups) or any(spot.role in ("TO", "FROM") for spot in spots)
    if names:
        attempt = verbs or (len(strange) <= names and not obstacles) or (definite and not obstacles and spots)
        definite |= "INSTEAD_OF" in blank.cues
    else:
        attempt = verbs and (groups or "AUTO" in cues) and len(strange) < 2 and not (obstacles or "TALK" in blank.cues)
    slip = slips.misspelt_name(vocabulary, words[:end], blank.text)
    if slip and (slip.likely or (slip.guess and groups)) and (words[0].is_a(*VERBS) or (names and definite)):
        attempt = True
    asks = words[0].is_a("QUESTION") and words[-1].typed == "?" and not spots
    if asks or (
        obstacles and len(spots) < 2 and not (any(group.kinds for group in groups) or "STRIKE" in cues)
    ):  # "That should be enough for Portland"
        return blank._replace(doubtful=bool(names))
    exchanges = len(list(filter(is_kind, words))) > 1 and blank.cues & {"SWAP", "INSTEAD", "INSTEAD_OF"}
    if not (attempt or exchanges) or ("TALK" in blank.cues and not (verbs or definite)):
        return (
            _unread(vocabulary, words, blank, "line")
            if not names
            else blank._replace(doubtful=bool(groups or "INSTEAD" in cues))
        )
    if not (slip and slip.likely and groups) and _is_remark(words[:end], whole(found), bool(strange)):
        return blank._replace(doubtful=bool(strange))
    if words[0].is_a("CONDITION") and _only_stays(words):  # which units do unless they are moved
        return blank._replace(doubtful=True)
    if any(word.is_a("CONDITION") for word in words):
        raise Unreadable(_NO_CONDITIONS)
    if obstacles:
        raise Unreadable(
            f"'{obstacles[0].typed}' leaves it open what is ordered. Say just which units go where; "
            "or if this is a remark, put # before it (rule 13.1)."
        )
    if slip:
        return blank._replace(
            fault=slip.fault, guess=slip.guess, is_misspelt=slip.is_near and bool(slip.guess), choices=slip.choices
        )
    told = any(word.is_a(*VERBS) and word.typed.lower().endswith("ed") for word in words)  # perhaps of the past
    reason = words[end:] if words[end:] and not words[end].is_a("INSTEAD_OF") else []
    unknown = (*choices, *(word.typed for word in (*strange, *filter(is_subject, reason))))
    doubtful = bool(unknown) or told or end < len(words)
    return blank._replace(statements=(Sentence(found, above),), doubtful=doubtful, unknown=unknown)


def _only_stays(words: list[Word]) -> bool:
    """As in "If I take Dallas, keep the tanks there"."""
    cues = cues_of(list(dropwhile(lambda word: not word.is_a("_COMMA"), words)))
    return "STAY" in cues and not cues & {*MOVING, "TO", "FROM", "CONDITION"}


def _is_remark(words: list[Word], said: Pair, has_strange: bool) -> bool:
    """As in "Miami is overkill": it names too little for an order, and has none of an order's words."""
    places = len(said.codes) + sum(bool(group.homes) for group in said.groups)
    cues = cues_of(words)
    if "UNCHANGED" in cues and not places:
        return True
    main = next((word for word in words if not is_small(word)), words[0])
    is_command = (main.is_a(*VERBS) and not main.is_a("GOES")) or cues & {"TO", "FROM", "VIA", "STRIKE"}
    has_enough = places > 1 or (said.groups and (places or cues & (VERBS | {"AT", "ALSO", "THERE", "HOME", "BACK"})))
    return has_strange and not (is_command or has_enough or "INSTEAD" in cues)


def _unread(vocabulary: Vocabulary, words: list[Word], blank: ParsedLine, start: str) -> ParsedLine:
    """A failed try at a fixed form, or talk."""
    main = [word for word in words if not is_small(word)]
    if not blank.verb:
        meant = start == "edit" and words and slips.misspelt_verb(words, any(map(is_subject, words)), ("EDIT",))
        return (
            blank._replace(fault=f"I do not know the word '{words[0].typed}'. Did you mean {meant}?")
            if meant
            else blank
        )
    slip = slips.misspelt_name(vocabulary, words, blank.text, powers=blank.verb in (*slips.HEADINGS, "EDIT"))
    brief = blank.verb in ("STRIKE", "TOWER", "AUTO") and len(words) <= 3
    plain = all(word.terminals and not word.is_a("OBSTACLE") for word in main) and blank.verb in slips.FIXED_FORMS
    shouted = main[0].typed.isupper() or main[-1].typed.isdecimal()
    if not (brief or plain or shouted or any(map(is_subject, words)) or (slip and slip.guess and len(main) < 4)):
        return blank
    fault = slip.fault if slip else f"I cannot read this as an order. {slips.form_of(blank.verb)}"
    return blank._replace(fault=fault, guess=slip.guess if slip else "")


def _question(words: list[Word], blank: ParsedLine) -> ParsedLine:
    """Any line that asks for the odds: of the attack that it describes, of one battle, or of the draft."""
    found, strange = phrases([word for word in words if not word.is_a("ODDS", *_HEDGES)])
    groups, spots, _ = said = whole(found)
    if groups and spots:
        return blank._replace(statements=(Odds(attack=Sentence(("ATTACK", *found))),), verb="ODDS")
    if any(group.kinds not in ((), KINDS) for group in groups):
        return blank._replace(fault=f"I cannot read this question. {slips.form_of('ODDS')}", verb="ODDS")
    if "LOSSES" in blank.cues or len(strange) > 3:  # "Odds are that I lose"
        return blank._replace(verb="")
    at = said.codes[0] if len(said.codes) == 1 and not said.codes[0].isdecimal() else None
    return blank._replace(statements=(Odds(at=at, table="TABLE" in blank.cues),), verb="ODDS")
