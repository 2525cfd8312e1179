"""The numbered rules that refusals cite, from the manual's page."""

import re
from functools import cache

from judge.resources import DOCS

_RULE = re.compile(r"^- \*\*(\d+\.\d+)\*\* (.*(?:\n  .*)*)", re.MULTILINE)
_MARKUP = re.compile(r"[`*]|\[|\]\([^)]*\)")


@cache
def numbered_rules() -> dict[str, str]:
    page = (DOCS / "invasion-usa-rules.md").read_text(encoding="utf-8")
    return {number: " ".join(_MARKUP.sub("", text).split()) for number, text in _RULE.findall(page)}
