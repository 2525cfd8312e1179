"""Where the grammars, boards and example settings are, in a checkout and in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

GRAMMAR = _ROOT / "grammar"
DOCS = _ROOT / "docs"  # a wheel has only the pages that the judge quotes
CONF = _ROOT / "conf"
BOARDS = CONF / "boards"
