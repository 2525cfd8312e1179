from random import Random

import pytest

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.parse.lexicon import lexicon_of
from judge.games.diplomacy.parse.names import Fit, Gazetteer, is_slip
from judge.games.diplomacy.parse.plain import plain_draft
from judge.games.diplomacy.parse.scanner import scan, unbracket
from judge.games.diplomacy.parse.sentences import sentences

VARIANTS = [open_variant("standard"), open_variant("invasions")]


def draft(variant, text):
    (said,), _ = sentences(unbracket(scan(lexicon_of(variant), text)), [])
    return said


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda each: each.name)
def test_every_spelling_of_every_province_is_read_in_every_part_of_an_order(variant):
    for code, province in variant.board.provinces.items():
        for name in (code, province.name, *province.aliases):
            for text in (f"A {name} S A {name} - {name}", f"{name} C {name}-{name}".lower(), f"BSC {name} {name}"):
                said, _ = sentences(unbracket(scan(lexicon_of(variant), text)), [])
                sites = [site for each in said for site in getattr(each, "sites", ())]
                assert [site.name.match.ranks[0] for site in sites] == [(code,)] * (2 if "BSC" in text else 3), text


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda each: each.name)
def test_every_coast_is_read_in_full_and_in_short(variant):
    for place in (place for place in variant.board.places if "/" in place):
        for name in (place, variant.board.name_of(place)):
            site = draft(variant, f"F {name} H").unit
            assert f"{site.name.match.ranks[0][0]}/{site.coast}" == place


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda each: each.name)
def test_every_beginning_of_a_name_leads_to_its_province(variant):
    for code, province in variant.board.provinces.items():
        for length in range(4, len(province.name)):
            start = province.name[:length]
            if start[-1].isalpha() and len(start.replace("-", " ").split()[-1]) > 2 and not start.endswith(" the"):
                assert code in draft(variant, f"F {start} H").unit.name.match.codes, start


@pytest.mark.parametrize(
    ("typed", "word", "slip"),
    [
        ("rhur", "ruhr", True),
        ("marsielle", "marseilles", True),
        ("rome", "ruhr", False),
        ("germania", "rumania", False),
    ],
)
def test_a_slip_is_a_few_letters(typed, word, slip):
    assert is_slip(typed, word) == slip


def test_a_whole_name_outranks_a_later_word_of_another():
    places = Gazetteer([("Novgorod", "NOV"), ("Nizni-Novgorod", "NIZ")], ())
    assert places.match(("novg",)) == (Fit.SHORT, (("NOV",), ("NIZ",)))
    assert places.match(("novgorod",)) == (Fit.EXACT, (("NOV",),))


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda each: each.name)
def test_the_shortcut_for_plain_orders_agrees_with_the_grammar(variant):
    random, places = Random(1), sorted(variant.board.places)
    for place in places:
        for form in ("F {} H", "A {}-{}", "A {} - {} VIA", "F {} S A {}", "F {} S F {} - {}", "F {} C A {}-{}"):
            text = form.format(place, *random.sample(places, 2))
            assert plain_draft(lexicon_of(variant), text) == draft(variant, text), text
