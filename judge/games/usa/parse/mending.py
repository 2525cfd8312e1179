"""Mending a refused block with the lines of a later mail, and taking lines back (12.4).

Lines are compared by the territories and types of unit that they name, which works also for a line that could not be
read. Nothing that a player wrote is dropped on a guess: where a line could be meant two ways, it is refused.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from judge.core.names import similar
from judge.core.play import Line
from judge.core.words import join
from judge.games.usa.parse.blocks import Entry, TypedBlock
from judge.games.usa.parse.grammar import Word
from judge.games.usa.parse.lexer import Vocabulary, is_kind, is_name
from judge.games.usa.parse.meaning import KIND_TERMINALS
from judge.games.usa.parse.reading import Reading, read_line
from judge.games.usa.parse.statements import Buy, Cancel, Control, Journey, Label, Placing
from judge.games.usa.rules.orders import Illegal, Tower
from judge.games.usa.rules.units import KINDS
from judge.games.usa.state import KeptLine

_ALIKE = 0.75  # of two lines' texts


def keep(block: TypedBlock, refused: Sequence[Entry]) -> tuple[KeptLine, ...]:
    return tuple(
        KeptLine(entry.label, entry.reading.text, entry in refused, entry.reading.guess)
        for entry in block.order_lines()
    )


def mend(vocabulary: Vocabulary, block: TypedBlock, kept: Sequence[KeptLine]) -> bool:
    """Put the block's lines in the places of the refused ones that they are most like. False: it is a new block."""
    old = [(line, _reread(vocabulary, None, line.text, line.label, line.guess)) for line in kept]
    new, sound = block.order_lines(), {each for line, entry in old if not line.refused for each in entry.instructions}
    # A purchase is refused for want of a place, and is mended by further lines.
    buys = any(isinstance(entry.said, Buy) for entry in new)
    wrong = [entry for line, entry in old if line.refused and (buys or not isinstance(entry.said, Buy))]
    if block.saying(Control.DROP) and not block.heading:  # it speaks of the kept lines, so this is no new block
        for entry in [entry for entry in new if entry.instructions and sound.issuperset(entry.instructions)]:
            if any(set(_names(vocabulary, entry)) <= set(_names(vocabulary, line)) for line in wrong):
                entry.fault = "This is among your kept lines already, and counts once. If that is right, send GO."
            entry.reading, entry.remark = Reading((Label(entry.label),)), "It is among your kept lines already."
            new.remove(entry)
        sound = set()
    pairs = _pairs(vocabulary, new, [each for each in wrong if not any(_quotes(by, each) for by in block.cancels())])
    repeats = any(each in sound for entry in new for each in entry.instructions)
    amends = block.cancels() or (block.stays() and not new)
    unrelated = len(wrong) == len(old) and not (amends and old) and (block.heading or not pairs)
    if repeats or unrelated or (block.heading and (len(new) > len(wrong) or not (new or amends))):
        return False
    merged = [entry for _, entry in old]
    place = len(merged)
    unpaired = [entry for entry in new if entry not in pairs]
    for entry in new:
        if replaced := pairs.get(entry):
            place = merged.index(replaced)
            merged[place : place + 1] = lines = _mended(vocabulary, block, replaced, entry, unpaired)
            place += len(lines) - 1
        else:
            merged.insert(place := place + 1, entry)
    spoken_for = [*pairs.values(), *(each for each in wrong if any(_quotes(by, each) for by in block.cancels()))]
    dropped = [entry for entry in wrong if entry not in spoken_for] if block.saying(Control.DROP) else []
    others = [entry for entry in block.entries if entry not in new]
    block.entries = [entry for entry in merged if entry not in dropped] + others
    return True


def _pairs(vocabulary: Vocabulary, new: Sequence[Entry], wrong: Sequence[Entry]) -> dict[Entry, Entry]:
    """Each new line that mends a refused one, with that one. The likest are paired first."""
    names = {entry: set(_names(vocabulary, _as_guessed(vocabulary, entry))) for entry in (*new, *wrong) if wrong}
    scored = []
    for entry in new:
        has_its_line = any((names[entry] & names[old]) - set(KINDS) for old in wrong)
        for old in wrong:
            shared = names[entry] & names[old]
            alike = bool(similar(entry.reading.text.upper(), [old.reading.text.upper()], _ALIKE))
            same_sort = bool({*map(type, entry.instructions)} & {*map(type, old.instructions)})
            # A type of unit in common is too little, if the new line names a territory of another refused one.
            by_kind = shared and (same_sort or not old.instructions)
            related = shared - set(KINDS) or ((by_kind or not names[old]) and not has_its_line)
            if alike or (entry.instructions and (related or (same_sort and not set(KINDS) & names[old]))):
                scored.append(((alike, len(shared), -len(names[entry] ^ names[old])), entry, old))
    pairs: dict[Entry, Entry] = {}
    for _, entry, old in sorted(scored, key=lambda each: each[0], reverse=True):
        if entry not in pairs and old not in pairs.values():
            pairs[entry] = old
    return pairs


def _mended(vocabulary: Vocabulary, block: TypedBlock, old: Entry, new: Entry, further: list[Entry]) -> list[Entry]:
    """What stands in the place of the old line. The mail's `further` lines may hold the rest of it."""
    again = _reread(vocabulary, new.line, new.reading.text, old.label)
    if again.instructions and new.label in ("MOVE", "PLACE"):
        new.reading, new.label, new.fault = again.reading, again.label, ""
    new.reading = new.reading._replace(corrects=False)
    lost = _left_out(vocabulary, old, [new, *further])
    if not lost or block.saying(Control.DROP) or block.heading:
        return [new]
    if rest := _other_placements(vocabulary, old, new, further):
        return [rest, new]
    guessed = _as_guessed(vocabulary, old)
    asked = set(_names(vocabulary, guessed)) - set(_names(vocabulary, old))
    told = {word.value for word in _words(vocabulary, new) if is_name(word) or word.is_a("NUMBER")}
    fits = asked and asked <= told <= {word.value for word in _words(vocabulary, guessed)}
    if fits and guessed.instructions and new.instructions and not further:  # only the misspelt part, sent again
        new.reading, new.label = guessed.reading, guessed.label
        return [new]
    reason = (
        f"This would replace all of your line '{old.reading.text}', and so leave out {join(lost)}. "
        "Send the whole line as it should be; or, if that is all of it, send this again with DROP below it"
    )
    new.reading, new.label = old.reading, old.label  # so that the old line is the one that is kept
    new.fault = f"{new.fault} {Illegal('12.4', reason)}".strip()
    return [new]


def _as_guessed(vocabulary: Vocabulary, entry: Entry) -> Entry:
    return _reread(vocabulary, None, entry.reading.guess, entry.label) if entry.reading.guess else entry


def _left_out(vocabulary: Vocabulary, old: Entry, mends: Sequence[Entry]) -> list[str]:
    """The names in the old line that the mends neither repeat nor put another in place of."""
    before = Counter(_names(vocabulary, old))
    after = Counter(name for entry in mends for name in _names(vocabulary, entry))
    lost, gained = list(before - after), list(after - before)
    named = {code: territory.name for code, territory in vocabulary.board.territories.items()}
    for word, following in pairwise(_words(vocabulary, old)):  # "San Francisco ?" is mended by San Francisco Valley
        if word.value in lost and word.value in named and not following.terminals:
            lost = [n for n in lost if n != word.value or not any(named[n] in named.get(each, "") for each in gained)]
    one_journey = len(old.instructions) == 1 and isinstance(old.said, Journey)
    if one_journey or sum(len(entry.instructions) for entry in mends) >= len(old.instructions) > 1:  # only ways differ
        lost = [name for name in lost if name in KINDS]
    if any(word.is_a("_ALL") for word in _words(vocabulary, mends[0])):
        lost = [name for name in lost if name not in KINDS or len(old.instructions) != 1]
    unknown = len(re.findall(r"\?(?: \?)*", old.reading.text))
    return lost if len(lost) > max(0, len(gained) - unknown) else []


def _other_placements(vocabulary: Vocabulary, old: Entry, new: Entry, further: list[Entry]) -> Entry | None:
    """The beginning or the end of a line of placements, if the mend is of just the remainder."""
    words = [word.typed for word in _words(vocabulary, old)]
    mended = {each.at for each in new.instructions if isinstance(each, Placing | Tower)}
    for cut in range(1, len(words)) if mended else ():
        for rest, remainder in ((words[:cut], words[cut:]), (["PLACE", *words[cut:]], words[:cut])):
            entry = _reread(vocabulary, None, " ".join(rest), old.label)
            sites = [each.at for each in entry.instructions if isinstance(each, Placing | Tower)]
            if sites and len(sites) == len(entry.instructions) and mended.isdisjoint(sites):
                part = _reread(vocabulary, None, " ".join(remainder), "")
                kinds = set(KINDS) & {*_names(vocabulary, part)} & {*_names(vocabulary, new)}
                if kinds and not _left_out(vocabulary, part, [new, *further]):
                    return entry
    return None


def take_back(vocabulary: Vocabulary, block: TypedBlock) -> None:
    """Remove the one line that each DROP names. Ask about any other line that may be meant to take one back."""
    for entry in (each for each in block.order_lines() if each.reading.corrects):  # "Make that 2 inf to Portland"
        places = set(_names(vocabulary, entry)) - set(KINDS)
        for line in (each for each in block.order_lines() if each is not entry):
            if type(line.said) is type(entry.said) and places & set(_names(vocabulary, line)):
                entry.fault = f"Is this in place of another line, or as well? {_how_to_drop(line)} For both, send GO."
    for entry in [each for each in block.entries if each.said is Control.NOTHING]:  # "Atlanta holds"
        places = set(_names(vocabulary, entry))
        for line in (line for line in block.order_lines() if line.line is None):
            if any(isinstance(each, Journey) and each.origin in places for each in line.instructions):
                entry.fault = _how_to_drop(line)
    for entry in (each for each in block.cancels() if not each.fault):
        names = set(_names(vocabulary, entry))
        places = names - set(KINDS)
        lines = {line: set(_names(vocabulary, line)) for line in block.order_lines()}
        fitting = [line for line in lines if names <= lines[line]]
        fitting = [line for line in fitting if line.reading.text.upper() in entry.reading.text.upper()] or fitting
        near = fitting or [line for line in lines if places & lines[line]]
        quoted = [line for line in lines if _quotes(entry, line)][:1]
        fitting = quoted or fitting
        plain = len(fitting) == 1 and entry.said == Cancel(plain=True)
        if quoted or (plain and _is_all_of(vocabulary, entry, fitting[0])):
            block.entries.remove(fitting[0])
            fitting[0].fault, fitting[0].remark = "", "Taken back."
            entry.remark = f"Your line '{fitting[0].reading.text}' is taken back."
        elif near:
            entry.fault = _how_to_drop(*near)
        else:
            entry.fault = str(Illegal("12.4", "None of your orders names that. If it is a remark, put # before it"))


def _quotes(cancel: Entry, line: Entry) -> bool:
    """Whether it is DROP and the very words of the line, known or not."""
    return cancel.reading.text.upper() == f"DROP {line.reading.text.upper()}"


def _is_all_of(vocabulary: Vocabulary, cancel: Entry, line: Entry) -> bool:
    """Whether no part of the line is left that the writer may still want."""
    if line.reading.text.upper() in cancel.reading.text.upper():
        return True
    names = set(_names(vocabulary, cancel))
    kinds, its_kinds = names & set(KINDS), set(KINDS) & set(_names(vocabulary, line))
    counts = {word.value for word in _words(vocabulary, cancel) if word.is_a("NUMBER")}
    its_counts = {word.value for word in _words(vocabulary, line) if word.is_a("NUMBER")}
    parts = [{each.origin, *each.steps} for each in line.instructions if isinstance(each, Journey)]
    one_part = len(line.instructions) <= 1 and len(getattr(line.said, "targets", "")) <= 1
    whole = one_part or (len(parts) == len(line.instructions) and all(names - kinds <= part for part in parts))
    return whole and kinds in (set(), its_kinds) and counts <= its_counts


def _how_to_drop(*lines: Entry) -> str:
    forms = join((f"'DROP {line.reading.text}'" for line in lines[:3]), "or")
    return str(Illegal("12.4", f"Nothing was taken back. To take back a whole line, send {forms}"))


def _words(vocabulary: Vocabulary, entry: Entry) -> list[Word]:
    return vocabulary.words(entry.reading.text)


def _names(vocabulary: Vocabulary, entry: Entry) -> tuple[str, ...]:
    """The territories and types of unit in a line."""
    return _names_in(vocabulary, entry.reading.text)


@lru_cache(maxsize=1024)  # each line is compared with every other
def _names_in(vocabulary: Vocabulary, text: str) -> tuple[str, ...]:
    return tuple(
        word.value if word.is_a("TERRITORY") else next(KIND_TERMINALS[t] for t in word.terminals if t in KIND_TERMINALS)
        for word in vocabulary.words(text)
        if word.is_a("TERRITORY") or is_kind(word)
    )


def _reread(vocabulary: Vocabulary, line: Line | None, text: str, label: str, guess: str = "") -> Entry:
    reading = read_line(vocabulary, text, label)
    unread = "" if reading.statements else "It is still to be mended, or left out with the line DROP."
    return Entry(line, reading._replace(verb="", text=text, guess=guess), label, unread)
