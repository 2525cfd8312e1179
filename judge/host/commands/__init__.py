"""The mail commands, one module for each subject. Importing a module declares its commands."""

from judge.host.commands import asking, entry, forums, master, player, press, seats, settings, unsupported
from judge.host.commands.table import COMMANDS

__all__ = ["COMMANDS", "asking", "entry", "forums", "master", "player", "press", "seats", "settings", "unsupported"]
