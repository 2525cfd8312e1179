import pytest

from tools.write_primers import DOCS, PAGES, page


@pytest.mark.parametrize("name", PAGES)
def test_the_manuals_primer_is_the_one_that_rules_sends(name):
    assert (DOCS / name).read_text(encoding="utf-8") == page(*PAGES[name]), "run `make docs`"
