"""Putting a line's words as the grammar's phrases would have them."""

from judge.games.usa.parse.grammar import Word
from judge.games.usa.parse.rewording import corrections, names, verbs


def reworded(words: list[Word]) -> list[Word]:
    for reword in (
        verbs.without_wait,
        verbs.with_plain_modals,
        verbs.without_turn_taking,
        verbs.without_idle_otherwise,
        verbs.with_second_base,
        verbs.with_time,
        verbs.with_peace_as_regroup,
        names.with_new_units,
        names.with_type_for_one,
        names.with_battle_as_origin,
        verbs.without_idle_then,
        names.without_articles,
        names.with_numbered_zones,
        names.with_zones_as_homes,
        names.with_plain_prepositions,
        corrections.as_correction,
        verbs.with_second_subject,
        names.with_exception,
        names.with_air_support,
        names.with_new_laser,
        verbs.without_survival,
        names.without_all_out,
    ):
        words = reword(words)
    return words
