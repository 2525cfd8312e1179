"""A game's record of dice and turns, and checking one. docs/dice.md says what a check proves."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from itertools import pairwise
from typing import Any, NamedTuple

from sqlite_utils import Database

from judge.core.catalogue import Catalogue
from judge.core.dice import SeededDice, Throw, commitment, derive_face
from judge.core.errors import JudgeError
from judge.core.play import Docket, Json, Step
from judge.core.rules import Rules
from judge.core.words import count
from judge.host.game import Game, Stage
from judge.store import history
from judge.store.editions import Editions
from judge.store.history import Kind

FORMAT = 2


class Findings(NamedTuple):
    faults: list[str]
    commitments: list[str]
    turns: int
    throws: int
    discarded: list[str]  # one line for each throw that a rollback took back
    edits: tuple[str, ...] = ()  # one line for each thing that a master changed
    caveats: tuple[str, ...] = ()  # what this record cannot show


def _digest(state: Json) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


def _describe(throw: Throw) -> str:
    return f"D{throw.sides} = {throw.face} ({throw.purpose})"


def _title(turn: Json) -> str:
    return f"Turn {turn['number']} ({turn['phase']})"


def list_throws(db: Database, game: Game) -> str:
    lines = []
    for turn in history.turns(db, game.name, discarded=True):
        if turn.throws:
            lines.append(f"Turn {turn.number}, {turn.label}{', discarded by a rollback' * turn.discarded}")
            lines += [f"  {_describe(throw)}" for throw in turn.throws]
    return "\n".join(lines or ["No dice have been thrown."]) + "\n"


class _Replay(NamedTuple):
    """A recorded turn, played again."""

    turn: Json
    before: Any
    dice: SeededDice
    step: Step[Any] | None
    edits: list[str]  # how `before` differs from what the turn before it left

    @property
    def has_todays_words(self) -> bool:
        text = next((notice.text for notice in self.step.notices if notice.to is None), "") if self.step else ""
        return bool(text) and text.strip() in self.turn["results"]


def _replay(rules: Rules[Any], record: Json) -> tuple[list[_Replay], Any]:
    """Every turn again, and the state that the turns which stand have left."""
    replays = []
    left = {-1: rules.new()}  # by the number of the turn
    last = left[-1]
    for place, turn in enumerate(record["turns"]):
        seed = next((each["seed"] for each in reversed(record["seeds"]) if each["first_turn"] <= place), "")
        number, before = turn["number"], rules.load(turn["before"])
        dice = SeededDice(seed, rules.status(before).phase if number else turn["phase"])
        step = (rules.advance if number else rules.begin)(before, dice, Docket(record["game"], number))
        replays.append(_Replay(turn, before, dice, step, _edits(rules, left.get(number - 1, before), before)))
        left[number] = step.state if step else before
        last = last if turn["discarded"] else left[number]
    return replays, last


def _edits(rules: Rules[Any], old_state: Any, new_state: Any) -> list[str]:
    auditor = rules.auditor()
    old, new = (auditor.facts(state) if auditor else {} for state in (old_state, new_state))
    return [
        f"{name}: was {old.get(name, 'nothing')}; became {new.get(name, 'nothing')}"
        for name in {**old, **new}
        if old.get(name) != new.get(name)
    ]


def record(db: Database, editions: Editions, game: Game) -> Json:
    if game.stage is not Stage.OVER:
        raise JudgeError(f"'{game.name}' is not over, and its record is closed until it is.")
    family, definition = editions.stored(game.edition)
    rules, events = game.rules, list(history.events(db, game.name))
    mailed = {event.turn: event.text for event in events if event.kind is Kind.RESULTS}
    auditor = rules.auditor()

    def published(dump: Json) -> Json:
        return auditor.published(dump) if auditor else dump

    data = {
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
                "before": published(turn.before),
                "after": _digest(published(turn.after)),
                "state": published(turn.after),
                "results": mailed[turn.id],
            }
            for turn in history.turns(db, game.name, discarded=True)
        ],
    }
    replays, last = _replay(rules, data)
    for replay in replays:
        replay.turn.update(
            orders=rules.show(replay.before)["orders"],
            stakes=replay.dice.stakes[1:],
            edits=replay.edits,
            release=version("judge") if replay.has_todays_words else None,
        )
    end = {"turns": game.turns_played, "phase": game.status.phase, "ending": game.ending}
    return {
        **data,
        "end": {**end, "state": published(rules.dump(game.state)), "edits": _edits(rules, last, game.state)},
    }


def _announced(events: list[history.Event], seed: str) -> str | None:
    """The seed's commitment, if the players were in fact sent it."""
    promised = commitment(seed)
    return promised if any(promised in e.text for e in events if e.kind is not Kind.BROADCAST) else None


def verify(record: Json, catalogue: Catalogue) -> Findings:
    try:
        if record["format"] > FORMAT:
            raise JudgeError("This record is from a newer judge. Upgrade the judge.")
        return _verify(catalogue.restore(record["family"], record["definition"]), record)
    except (LookupError, TypeError, ValueError, AttributeError, ImportError, ArithmeticError) as error:
        raise JudgeError(f"This is not a whole game record ({type(error).__name__}: {error}).") from error


def _verify(rules: Rules[Any], record: Json) -> Findings:
    seeds, turns = record["seeds"], record["turns"]
    faults = [
        f"Seed {number} is not the one that the judge committed to."
        for number, seed in enumerate(seeds, 1)
        if commitment(seed["seed"]) != seed["commitment"]
    ]
    replays, last = _replay(rules, record)
    faults += [*_check_beginning(record), *_check_sequence(turns), *_check_end(rules, record, last)]
    edits = []
    for replay in replays:
        found = [*_check_throws(replay, record["format"]), *_check_outcome(rules, replay, record["format"])]
        faults += [f"{_title(replay.turn)}: {fault}" for fault in found]
        edits += [f"Before turn {replay.turn['number']} ({replay.turn['phase']}), {edit}" for edit in replay.edits]
    if "end" in record:
        edits += [f"After the last turn, {edit}" for edit in _edits(rules, last, rules.load(record["end"]["state"]))]
    discarded = [
        f"{_title(turn)}: {_describe(Throw(*throw))}" for turn in turns if turn["discarded"] for throw in turn["throws"]
    ]
    promises, thrown = [commitment(seed["seed"]) for seed in seeds], sum(len(turn["throws"]) for turn in turns)
    caveats = tuple(_caveats(rules, record, replays, last))
    return Findings(faults, promises, len(turns), thrown, discarded, tuple(edits), caveats)


def _check_beginning(record: Json) -> Iterator[str]:
    turns = record["turns"]
    if not turns:
        yield "It has no turns: its beginning and its end are missing."
    elif turns[0]["number"]:
        yield f"Its beginning is missing: it starts at turn {turns[0]['number']}, and a game starts at turn 0."
    if any(turn["throws"] for turn in turns) and not any(seed["first_turn"] == 0 for seed in record["seeds"]):
        yield "The seed that the game began with is missing."


def _check_sequence(turns: list[Json]) -> Iterator[str]:
    """Each turn follows the one before it, or a rollback to its own number."""
    numbers = [turn["number"] for turn in turns]
    standing = [turn["number"] for turn in turns if not turn["discarded"]]
    skips = any(new > old + 1 for old, new in pairwise(numbers))
    if skips or standing != list(range(len(standing))):
        yield "The turns that stand are not numbered in order from the start."


def _check_end(rules: Rules[Any], record: Json, last: Any) -> Iterator[str]:
    turns, end = record["turns"], record.get("end")
    if not turns:
        return
    stop = f"Its end is missing: it stops after turn {turns[-1]['number']} ({turns[-1]['phase']})"
    if end is None:
        newer = record["format"] > 1 or any("state" in turn or turn["before"]["format"] > 1 for turn in turns)
        if newer or any(seed["first_turn"] > len(turns) for seed in record["seeds"]):
            yield f"{stop}, and does not say how the game ended."
        return
    final = rules.load(end["state"])
    if rules.status(last).phase != end["phase"] or rules.status(final).phase != end["phase"]:
        yield f"{stop}, and the game ended in {end['phase']}."
    elif len(turns) != end["turns"]:
        yield f"It has {count(len(turns), 'turn')}, and {end['turns']} were played."
    elif bool(_edits(rules, last, final)) != bool(end["edits"]):
        yield "Its last position is not the one that its turns and edits lead to."


def _is_todays(turn: Json) -> bool:
    return bool(turn.get("release") == version("judge"))


def _check_throws(replay: _Replay, form: int) -> Iterator[str]:
    turn, dice = replay.turn, replay.dice
    throws = [Throw(*throw) for throw in turn["throws"]]
    for number, throw in enumerate(throws, 1):
        if (face := derive_face(dice.seed, throw.context, throw.serial, throw.sides)) != throw.face:
            yield f"throw {number} shows {throw.face}, and the seed gives {face}."
    fields = None if _is_todays(turn) else -1  # the last, a throw's purpose, is wording
    if [throw[:fields] for throw in dice.throws] != [throw[:fields] for throw in throws]:
        yield "its orders call for other throws than those recorded."
    elif form > 1 and turn["stakes"] != dice.stakes[1:]:
        yield "its stakes are not those of its position and orders."


def _check_outcome(rules: Rules[Any], replay: _Replay, form: int) -> Iterator[str]:
    turn, step, auditor = replay.turn, replay.step, rules.auditor()
    if form > 1 and not _same_edits(turn, replay.edits):
        yield "it does not begin at the position that the turn before it, and the listed edits, lead to."
    if _is_todays(turn) and turn["orders"] != json.loads(json.dumps(rules.show(replay.before)["orders"])):
        yield "the orders listed are not those that were on file."
    if step is None or not _leads_to(rules, step.state, turn):
        yield "its orders and throws do not lead to the recorded position."
    elif not replay.has_todays_words and (
        not auditor.first_results_agree(step.state, replay.dice.throws, turn["results"])
        if auditor and turn["before"]["format"] == 1
        else _is_todays(turn)
    ):
        yield "its orders and throws do not give the results that were mailed."


def _same_edits(turn: Mapping[str, Json], found: list[str]) -> bool:
    return bool(turn["edits"] == found) if _is_todays(turn) else bool(turn["edits"]) == bool(found)


def _leads_to(rules: Rules[Any], state: Any, turn: Json) -> bool:
    auditor = rules.auditor()
    if auditor and "state" not in turn:
        return bool(_digest(auditor.first_dump(state, turn["before"], turn["results"])) == turn["after"])
    recorded = rules.load(turn["state"])
    view = auditor.facts if auditor and not _is_todays(turn) else rules.dump
    return view(recorded) == view(state) and _digest(turn["state"]) == turn["after"]


def _caveats(rules: Rules[Any], record: Json, replays: list[_Replay], last: Any) -> Iterator[str]:
    if "end" not in record and rules.status(last).winners is None:
        yield (
            f"Its end may be missing: it stops in {rules.status(last).phase}, and a record of release 1.0.0 does not "
            "say whether the master ended the game there. Compare it with your last mail, or ask for RECORD again."
        )
    unread = [each for each in replays if each.turn["before"]["format"] > 1 or not rules.auditor()]
    if reworded := sum(not each.has_todays_words for each in unread):
        yield f"The results of {count(reworded, 'turn')} are in another release's words, and their text was not read."
