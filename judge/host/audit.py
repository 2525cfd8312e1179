"""A game's record of dice and turns, and checking one. docs/dice.md says what a check proves."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlite_utils import Database

from judge.core.catalogue import Catalogue
from judge.core.dice import SeededDice, Throw, commitment, derive_face
from judge.core.errors import JudgeError
from judge.core.play import Docket, Json
from judge.core.rules import Rules
from judge.host.game import Game, Stage
from judge.store import history
from judge.store.editions import Editions
from judge.store.history import Kind

FORMAT = 1


class Findings(NamedTuple):
    faults: list[str]
    commitments: list[str]
    turns: int
    throws: int
    discarded: list[str]  # one line for each throw that a rollback took back


def _digest(state: Json) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


def _describe(throw: Throw) -> str:
    return f"D{throw.sides} = {throw.face} ({throw.purpose})"


def list_throws(db: Database, game: Game) -> str:
    lines = []
    for turn in history.turns(db, game.name, discarded=True):
        if turn.throws:
            lines.append(f"Turn {turn.number}, {turn.label}{', discarded by a rollback' * turn.discarded}")
            lines += [f"  {_describe(throw)}" for throw in turn.throws]
    return "\n".join(lines or ["No dice have been thrown."]) + "\n"


def record(db: Database, editions: Editions, game: Game) -> Json:
    if game.stage is not Stage.OVER:
        raise JudgeError(f"'{game.name}' is not over, and its record is closed until it is.")
    family, definition = editions.stored(game.edition)
    events = list(history.events(db, game.name))
    mailed = {event.turn: event.text for event in events if event.kind is Kind.RESULTS}
    return {
        "format": FORMAT,
        "game": game.name,
        "family": family,
        "definition": definition,
        "seeds": [
            {"seed": seed.value, "commitment": _announced(events, seed.value), "first_turn": seed.first_turn}
            for seed in game.seeds
        ],
        "turns": [
            {
                "number": turn.number,
                "phase": turn.phase,
                "discarded": turn.discarded,
                "throws": [list(throw) for throw in turn.throws],
                "before": turn.before,
                "after": _digest(turn.after),
                "results": mailed[turn.id],
            }
            for turn in history.turns(db, game.name, discarded=True)
        ],
    }


def _announced(events: list[history.Event], seed: str) -> str | None:
    """The seed's commitment, if the players were in fact sent it."""
    promised = commitment(seed)
    return promised if any(promised in e.text for e in events if e.kind is not Kind.BROADCAST) else None


def verify(record: Json, catalogue: Catalogue) -> Findings:
    try:
        if record["format"] > FORMAT:
            raise JudgeError("This record is from a newer judge. Upgrade the judge.")
        rules = catalogue.restore(record["family"], record["definition"])
        seeds, turns = record["seeds"], record["turns"]
        faults = [
            f"Seed {number} is not the one that the judge committed to."
            for number, seed in enumerate(seeds, 1)
            if commitment(seed["seed"]) != seed["commitment"]
        ]
        faults += _check_sequence(turns)
        for place, turn in enumerate(turns):
            seed = next((each["seed"] for each in reversed(seeds) if each["first_turn"] <= place), "")
            found = _check_turn(rules, Docket(record["game"], turn["number"]), seed, turn)
            faults += [f"Turn {turn['number']} ({turn['phase']}): {fault}" for fault in found]
        discarded = [
            f"Turn {turn['number']} ({turn['phase']}): {_describe(Throw(*throw))}"
            for turn in turns
            if turn["discarded"]
            for throw in turn["throws"]
        ]
        thrown = sum(len(turn["throws"]) for turn in turns)
        return Findings(faults, [commitment(seed["seed"]) for seed in seeds], len(turns), thrown, discarded)
    except (LookupError, TypeError, ValueError, AttributeError, ImportError, ArithmeticError) as error:
        raise JudgeError(f"This is not a whole game record ({type(error).__name__}: {error}).") from error


def _check_sequence(turns: list[Json]) -> Iterator[str]:
    standing = [turn["number"] for turn in turns if not turn["discarded"]]
    if standing != list(range(len(standing))):
        yield "The turns that stand are not numbered in order from the start."


def _check_turn(rules: Rules[Any], docket: Docket, seed: str, turn: Json) -> Iterator[str]:
    throws = [Throw(*throw) for throw in turn["throws"]]
    for number, throw in enumerate(throws, 1):
        if (face := derive_face(seed, throw.context, throw.serial, throw.sides)) != throw.face:
            yield f"throw {number} shows {throw.face}, and the seed gives {face}."
    before = rules.load(turn["before"])
    dice = SeededDice(seed, rules.status(before).phase if docket.number else turn["phase"])
    step = (rules.advance if docket.number else rules.begin)(before, dice, docket)
    if dice.throws != throws:
        yield "its orders call for other throws than those recorded."
    elif step is None or _digest(rules.dump(step.state)) != turn["after"]:
        yield "its orders and throws do not lead to the recorded position."
    elif docket.number and next(n.text for n in step.notices if n.to is None).strip() not in turn["results"]:
        yield "its orders and throws do not give the results that were mailed."
