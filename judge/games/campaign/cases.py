"""Cases for `judge adjudicate`: each turn gives the dice for one battle, and its result."""

import json

from judge.core.dice import LoadedDice
from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.games.campaign.battles import Battle, Result
from judge.games.campaign.history import BATTLES, History, after
from judge.games.campaign.theatres import next_battle


def positions(case: dict[str, Json]) -> list[Json]:
    turns = case.get("turns")
    if not isinstance(turns, list):
        raise JudgeError('"turns" must be a list, with one entry for each battle.')
    if len(turns) > BATTLES:
        raise JudgeError(f"The century has {BATTLES} battles, and this case has {len(turns)} turns.")
    history = History()
    found = []
    for number, turn in enumerate(turns, 1):
        try:
            battle, result = _read(turn, history)
        except JudgeError as error:
            raise JudgeError(f"Turn {number}: {error}") from error
        decade, history = history.decade, after(history, battle, result)
        found.append(position(decade, battle, history))
    return found


def position(decade: int, battle: Battle | None, history: History) -> dict[str, Json]:
    return {
        "decade": decade,
        "attacker": battle and battle.attacker.value,
        "defender": battle and battle.defender.value,
        "modifiers": {theatre.value: modifier for theatre, modifier in history.modifiers.items()},
    }


def _read(turn: Json, history: History) -> tuple[Battle, Result]:
    if not isinstance(turn, dict):
        raise JudgeError('A turn looks like {"dice": [10, 1, 3], "result": "attacker"}.')
    faces, result = turn.get("dice"), str(turn.get("result")).strip().lower()
    if not isinstance(faces, list) or any(type(face) is not int for face in faces):
        raise JudgeError('"dice" must be a list of whole numbers.')
    if result not in list(Result):
        raise JudgeError(f'"result" must be "attacker", "defender" or "draw", not {json.dumps(turn.get("result"))}.')
    dice = LoadedDice(faces)
    battle = next_battle(history, dice).battle
    if dice.left:
        raise JudgeError(f"Too many dice: {battle.title} after {len(faces) - len(dice.left)} of the {len(faces)}.")
    return battle, Result(result)
