import pytest

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.parse.lexer import lexicon_of
from judge.games.diplomacy.parse.line import read_line
from judge.games.diplomacy.parse.names import Fit, NameIndex

VARIANTS = [open_variant("standard"), open_variant("invasions")]


def draft(variant, text):
    (said,) = read_line(lexicon_of(variant), text).statements
    return said


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda each: each.name)
def test_every_spelling_of_every_province_is_read_in_every_part_of_an_order(variant):
    for code, province in variant.board.provinces.items():
        for name in (code, province.name, *province.aliases):
            for text in (f"A {name} S A {name} - {name}", f"{name} C {name}-{name}".lower(), f"BSC {name} {name}"):
                said = read_line(lexicon_of(variant), text).statements
                sites = [site for each in said for site in getattr(each, "places", ())]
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


def test_a_whole_name_outranks_a_later_word_of_another():
    places = NameIndex(open_variant("invasions").board)
    assert places.match(["novg"]) == (Fit.SHORT, (("NOV",), ("NIZ",)), ("NIZ",))
    assert places.match(["novgorod"]) == (Fit.EXACT, (("NOV",),), ())
