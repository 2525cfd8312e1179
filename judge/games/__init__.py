"""The games. Each is a package here that has a `FAMILY`, and one name in `FAMILIES`."""

from importlib import import_module
from pathlib import Path

from judge.core.catalogue import Catalogue
from judge.core.rules import Family

# Stored games name their family, so these names never change.
FAMILIES = ("diplomacy", "usa", "campaign")


def _load(name: str) -> Family:
    family: Family = import_module(f"{__name__}.{name}").FAMILY
    return family


def catalogue(folder: Path | None = None) -> Catalogue:
    """Every game, with the boards in the operator's folder. A family is imported when it is first needed."""
    return Catalogue(FAMILIES, _load, folder)
