"""Ways of saying "instead"."""

from judge.games.usa.parse.grammar import Word, cues_of, is_small
from judge.games.usa.parse.lexer import is_kind, is_name
from judge.games.usa.parse.statements import VERBS


def as_correction(words: list[Word]) -> list[Word]:
    """With "No, ...", "..., not Portland" and "replace ... with ..." put as "instead" would put them."""
    if "ALSO" in cues_of(words):  # "Also ..., and actually ..." changes no order
        words = [word for word in words if word.typed.lower() != "actually"]
    instead_of = Word(("INSTEAD_OF",), "instead of", "")
    if words[2:] and words[0].typed.lower() == "no" and words[1].typed.lower() in (",", "i", "we", "the", "my"):
        words = [words[0]._replace(terminals=("INSTEAD",)), *words[1 + words[1].is_a("_COMMA") :]]
    denial = next((at for at, word in enumerate(words) if at > 1 and word.typed.lower() == "not"), 0)
    denied = [word for word in words[denial + 1 :] if not (is_small(word) or word.is_a("FROM", "A"))]
    affirms = any(map(is_name, words[:denial])) and not words[denial - 1].is_a("BUT", "SMALL_WORD", *VERBS)
    only_names = all(
        is_name(word) or word.is_a("NUMBER", "_ZONE", "ALL", "BOTH", "THEM") or not word.terminals for word in denied
    )
    if affirms and only_names and any(word.terminals or word.typed[0].isupper() for word in denied[:1]):
        return [*words[: denial - words[denial - 1].is_a("_COMMA")], instead_of, *words[denial + 1 :]]
    at = next((at for at, word in enumerate(words) if word.typed.lower() in ("with", "for")), 0)
    if words[0].is_a("SWAP") and any(map(is_kind, words[:at])) and any(map(is_kind, words[at:])):
        return [*words[at + 1 :], instead_of, *words[1:at]]
    return words
