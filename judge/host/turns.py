"""A game from phase to phase: its start, each adjudication, and rollback."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from judge.core import cpu
from judge.core.dice import SeededDice, commitment
from judge.core.document import Heading, Paragraph, preformatted
from judge.core.errors import JudgeError
from judge.core.names import fold
from judge.core.play import Docket, Notice, Step
from judge.core.words import join, wrap
from judge.host import endings, scores
from judge.host.clock import timing
from judge.host.computers import order_now, play_dummies
from judge.host.game import Game, PhaseActivity, Rank, Seed, Stage, new_secret
from judge.host.letters import listing, personal
from judge.host.letters.mailer import Mailer, addressees
from judge.host.letters.personal import Opening
from judge.host.seats import seating
from judge.store import history
from judge.store.history import Turn

MISSES_BEFORE_TAKEOVER = 2
START = "start"  # the phase under which turn 0 is filed


@cpu.excused
def begin(game: Game, mailer: Mailer) -> None:
    seating.draw_seats(game)
    if not game.rules.traits.open_table:
        game.members += [seating.empty_seat(game, mailer, seat) for seat in seating.free_seats(game)]
    seating.tell_rules(game)
    promise = _commit_to_seed(game)
    dice = _dice(game, START)
    step = game.rules.begin(game.state, dice, Docket(game.name, 0))
    turn = _record(
        game, mailer, Turn(0, START, START, mailer.now, tuple(dice.throws), game.rules.dump(game.state), None), step
    )
    game.stage = Stage.RUNNING
    _open_phase(game, mailer, step)
    opening = next(
        (notice for notice in step.notices if notice.to is None), Notice("", game.rules.describe(game.state))
    )
    notice = opening._replace(subject="Game Starting")
    details = (Heading("The players"), listing.roster(game), *preformatted(seating.master_plays_note(game), promise))
    welcomes = {player: seating.welcome(game, player) for player in game.players}
    news = (Paragraph(f"'{game.name}' has started."),)
    _publish(
        game, mailer, Opening(notice, turn, news, details, welcomes), [n for n in step.notices if n is not opening]
    )
    play_dummies(game, mailer)


@cpu.excused
def play_phase(game: Game, mailer: Mailer, remark: str = "") -> bool:
    """Adjudicate the phase with what is on file. False if the rules need the master's ruling first."""
    order_now(game, mailer)
    status, counts_misses, missing = game.status, game.pace.counts_misses, game.missing()
    dice = _dice(game, status.phase)
    step = game.rules.advance(game.state, dice, Docket(game.name, game.turn))
    if step is None:
        return False
    played = Turn(
        game.turn, status.phase, status.label, mailer.now, tuple(dice.throws), game.rules.dump(game.state), None
    )
    overdue = mailer.now >= game.times.deadline
    for player in game.players:
        if counts_misses and player.roles & status.acting:
            silent = player in missing and not player.activity.ordered
            player.misses = player.misses + overdue if silent else 0
    game.last_results = _record(game, mailer, played, step)
    game.turn += 1
    game.epoch += 1
    result = next(notice for notice in step.notices if notice.to is None)
    others = [notice for notice in step.notices if notice is not result]
    remarks = (Paragraph(remark),) if remark else ()
    if ending := endings.by_play(game):
        news, details = endings.close(game, mailer, ending)
        last = result._replace(subject=f"{result.subject} - {ending.subject}")
        _publish(game, mailer, Opening(last, game.last_results, news + remarks, details), others)
        return True
    _open_phase(game, mailer, step)
    _publish(game, mailer, Opening(result, game.last_results, remarks, scores.as_they_stand(game)), others)
    _open_silent_seats(game, mailer)
    play_dummies(game, mailer)
    return True


def reopen(game: Game, now: datetime) -> str:
    """Take a finished game up again. Its seed is public by now, so it needs another; the result says so."""
    game.stage, game.ending, game.result, game.statements_due = Stage.RUNNING, "", None, None
    for member in game.members:
        member.activity.draw = member.activity.concede = None
    timing.start_clock(game, now)
    return _commit_to_seed(game)


def roll_back(game: Game, mailer: Mailer, turn: Turn) -> None:
    """Go back to just before a turn. Its orders are on file again, but each player must confirm them."""
    history.discard_turns(mailer.db, game.name, turn.number)
    game.state = game.rules.reopen(game.rules.load(turn.before))
    seating.tell_rules(game)
    game.turn = turn.number
    game.last_results = -turn.id  # a batch of its own: a turn is discarded only once
    game.epoch += 1
    promise = reopen(game, mailer.now) if game.stage is Stage.OVER else ""
    if game.times.deadline <= mailer.now:
        timing.start_clock(game, mailer.now)
    game.times.ready = None
    game.times.stalled = game.times.extended = game.times.reprieved = False
    for member in game.members:
        member.activity = PhaseActivity(doubtful=bool(member.addresses or member.forum_name))
        member.misses = 0
    news = (
        f"The master has rolled '{game.name}' back to {game.label}, turn {turn.number}. The orders given then are on "
        "file again; orders for later phases, edits and options given since then are undone."
    )
    how = Paragraph("Please confirm or change them. Unless more is asked below, a reply that says only OK will do.")
    on_file = {player: (how, *game.rules.receipt(game.state, player.roles)) for player in game.players}
    scene = game.rules.scene(game.state, frozenset())
    notice = Notice(f"Rollback to {game.label}", game.rules.describe(game.state), scene=scene)
    opening = Opening(notice, None, (Paragraph(news),), preformatted(promise), on_file, "confirm your orders")
    _publish(game, mailer, opening, [])
    play_dummies(game, mailer)


def names_phase(typed: str, *spellings: str) -> bool:
    """Whether `typed` is one of a phase's spellings, or spells one out as "Fall 1901 Movement" does."""
    words = re.findall(r"[a-z]+|\d+", typed.lower().replace("autumn", "fall"))
    if len(words) == 2 and words[0] == "winter":
        words.append("adjustments")
    elif len(words) == 2 and words[0] in ("spring", "fall", "s", "f"):
        words.append("movement")
    initials = "".join(word if word.isdecimal() else word[0] for word in words)
    return bool({fold(typed), initials} & set(map(fold, spellings)))


def find_turn(game: Game, mailer: Mailer, name: str | None) -> Turn:
    """A turn by its number or its phase; with no name, the last."""
    played = [turn for turn in history.turns(mailer.db, game.name) if turn.number]
    if not played:
        raise JudgeError("No phase has been played yet.")
    if name is None:
        return played[-1]
    for turn in played:
        if names_phase(name, turn.phase, turn.label) or (name.isdecimal() and int(name[:9]) == turn.number):
            return turn
    recent = join(f"{turn.number} ({turn.label})" for turn in played[-5:])
    raise JudgeError(f"No such turn has been played. The latest are {recent}.")


def _commit_to_seed(game: Game) -> str:
    if not game.rules.traits.throws_dice:
        return ""
    game.seeds.append(Seed(new_secret(), game.turns_played))
    promise = "Every throw will come from a seed that is fixed now and shown at the end. Keep this mail to check it."
    return f"{wrap(promise)}\nSHA-256 of the seed: {commitment(game.seeds[-1].value)}"


def _dice(game: Game, phase: str) -> SeededDice:
    return SeededDice(game.seeds[-1].value if game.seeds else "", phase)


def _record(game: Game, mailer: Mailer, turn: Turn, step: Step[Any]) -> int:
    game.state = step.state
    game.turns_played += 1
    return history.add_turn(mailer.db, game.name, turn._replace(after=game.rules.dump(step.state)))


def _open_phase(game: Game, mailer: Mailer, step: Step[Any]) -> None:
    for member in game.members:
        member.activity = PhaseActivity(wait=any(step.waits.get(role) for role in member.roles))
        member.absences = [span for span in member.absences if span.end > mailer.now]
    timing.start_clock(game, mailer.now)
    game.times.extended = game.times.reprieved = False


def _open_silent_seats(game: Game, mailer: Mailer) -> None:
    silent = [
        p for p in game.players if p.misses >= MISSES_BEFORE_TAKEOVER and not p.open and p.roles & game.status.alive
    ]
    for player in silent:
        player.open = True
    if silent:
        mailer.announce(game, listing.takeover_notice(game, silent, "has missed two deadlines running"))


def _publish(game: Game, mailer: Mailer, opening: Opening, others: Sequence[Notice]) -> None:
    """Mail a step. A postscript goes into its seat's copy."""
    private = dict(opening.private)
    rest = []
    for notice in others:
        seats = [reader for reader in addressees(game, notice) if notice.postscript and reader.rank is Rank.PLAYER]
        for seat in seats:
            private[seat] = (*private.get(seat, ()), *preformatted(notice.text))
        if not seats:
            rest.append(notice)
    game.last_results = opening.turn or game.last_results
    personal.publish(game, mailer, replace(opening, private=private))
    mailer.deliver(game, rest, turn=opening.turn)
