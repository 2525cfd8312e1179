from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.core import svg


def test_attributes_are_spelled_as_svg_spells_them():
    written = svg.element("path", stroke_width=2.0, class_="a", fill=None, opacity=1 / 3)
    assert written == '<path stroke-width="2" class="a" opacity="0.33"/>'


def test_markup_in_words_stays_words():
    words = """</text><script a="b">&'"""
    title, text = ElementTree.fromstring(svg.document(9, 9, words, svg.text(words, (1, 2), id=words)))
    assert (title.text, text.text, text.get("id")) == (words, words, words)


@pytest.mark.slow
@settings(derandomize=True, max_examples=50)
@given(st.text(st.characters(max_codepoint=0x7F) | st.sampled_from("\ud800\uffff")))
def test_any_words_give_well_formed_xml(words):
    assert len(ElementTree.fromstring(svg.document(9, 9, words, svg.text(words, (1, 2))).encode())) == 2


def test_arrowhead_points_at_its_tip():
    assert svg.arrowhead((0, 0), (100, 0), 20) == "M100 0 80 -9 80 9z"


def test_going_towards_the_same_point_goes_nowhere():
    assert svg.towards((3, 4), (3, 4), 10) == (3, 4)
