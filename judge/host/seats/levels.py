"""Reading a computer player's level from among a command's words."""

from collections.abc import Sequence

from judge.core.errors import JudgeError
from judge.core.play import Level


def take_level(words: Sequence[str], default: Level) -> tuple[list[str], Level]:
    """The other words, and the level, wherever it stands."""
    levels = {level.value: level for level in Level}
    read = [(word, levels.get(word.strip("().!?").lower())) for word in words]
    named = {level for _, level in read if level}
    if len(named) > 1:
        raise JudgeError("Is that SIMPLE or STRONG? One line gives one level.")
    return [word for word, level in read if not level], named.pop() if named else default
