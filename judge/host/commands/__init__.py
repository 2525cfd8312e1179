"""The mail commands: a module for each subject, with its syntax in grammar/commands/. Importing one declares them."""

import importlib

from judge import resources
from judge.host.commands.table import COMMANDS

for _file in sorted((resources.GRAMMAR / "commands").glob("*.lark")):
    importlib.import_module(f"{__name__}.{_file.stem}")

__all__ = ["COMMANDS"]
