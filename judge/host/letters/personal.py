"""The mail that opens a phase: first what its reader must do and what befell them, then the world's report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from judge.core.document import (
    WHOLE_GAME,
    Briefing,
    Document,
    Heading,
    Map,
    Paragraph,
    Shaped,
    Strong,
    Tone,
    Verbatim,
    without_maps,
)
from judge.core.plain_text import as_text
from judge.core.play import MASTER, Json, Notice
from judge.core.words import paragraphs
from judge.host.game import Game, Member, Rank, Stage
from judge.host.letters import mapping_tools
from judge.host.letters.links import links
from judge.host.letters.mailer import Mailer, copies
from judge.host.seats import seating, standbys
from judge.store import history
from judge.store.history import Kind
from judge.store.outbox import Priority


@dataclass(frozen=True, slots=True)
class Opening:
    notice: Notice  # the rules' first public one
    turn: int | None  # its id in the history; None after a rollback
    news: Document = ()  # the host's own, for everyone, such as why the phase was played early
    details: Document = ()  # likewise, but lower down
    private: Mapping[Member, Document] = field(default_factory=dict)
    task: str = ""  # asked of every seat that acts, in place of what the rules ask


class _Part(NamedTuple):
    """One seat's own."""

    seat: Member
    briefing: Briefing
    earlier: Sequence[Json] = ()  # the reports of turns for which it got no mail


def publish(game: Game, mailer: Mailer, opening: Opening) -> None:
    """Mail each person one copy, and put the public part in the game's record and on its forums."""
    notice = opening.notice
    body = paragraphs(as_text(opening.news + opening.details), _with_deadline(game, notice.text))
    public = notice._replace(text=mapping_tools.headed(game, mailer.policy, body))
    mailer.publish(game, public, Kind.DEADLINE if opening.turn is None else Kind.RESULTS, opening.turn)
    if mailer.silent:
        return
    parts = {seat: _part(game, mailer, seat, opening) for seat in game.players}
    report = _report(game, notice)
    for copy in copies(game.members):
        part = _with_masters_task(game, copy.reader, parts[copy.seat] if copy.seat else None)
        if part or not copy.seat:  # a master who plays hears when the seat does
            subject = notice.subject + _subject_tail(game, part)
            own = (*_own_part(game, mailer, copy.reader, part, opening), *_earlier_reports(game, part))
            document = (*own, *_world(game, mailer, opening, report, copy.seat))
            mailer.send_copy(game, copy, subject, document, notice.scene, game.last_results, Priority.RESULTS)
    for seat, part in parts.items():
        if seat.forum_name and part and part.briefing.task:
            subject = game.label + _subject_tail(game, part)
            mailer.tell(game, seat, subject, _own_part(game, mailer, seat, part, opening), priority=Priority.RESULTS)


def catch_up(game: Game, mailer: Mailer, seat: Member, subject: str, news: Document) -> None:
    """Tell a player who comes in during a phase what its opening mail would have."""
    if not game.started:
        mailer.tell(game, seat, subject, news)
        return
    notice = Notice(subject, game.rules.describe(game.state), scene=game.rules.scene(game.state, frozenset()))
    opening = Opening(notice, None, news, private={seat: seating.welcome(game, seat)})
    part = _part(game, mailer, seat, opening)
    world = _world(game, mailer, opening, _report(game, notice), seat)
    document = (*_own_part(game, mailer, seat, part, opening), *world)
    subject += _subject_tail(game, part)
    for copy in copies([seat]):
        mailer.send_copy(game, copy, subject, document, notice.scene, game.last_results, Priority.RESULTS)


def _part(game: Game, mailer: Mailer, seat: Member, opening: Opening) -> _Part | None:
    """None if the seat gets no mail for this turn."""
    if not (seat.addresses or seat.forum_name):
        return None
    reports = []
    if opening.notice.report is not None and opening.turn is not None and game.turn > 1:
        reports = (
            history.last_reports(mailer.db, game.name, seat.untold + 1) if seat.untold else [opening.notice.report]
        )
    briefing = game.rules.brief(game.state, seat.roles, reports)
    if briefing is None and reports and game.stage is not Stage.OVER and seat not in opening.private:
        seat.untold += 1
        return None
    seat.untold = 0
    briefing = briefing or Briefing()
    if opening.task and seat.roles & game.status.acting:
        briefing = replace(briefing, task=opening.task)
    return _Part(seat, briefing, reports[:-1])


def _with_masters_task(game: Game, reader: Member, part: _Part | None) -> _Part | None:
    """Where the rules have something for the master to do, it comes after what the master's own seat must."""
    asked = reader.rank is Rank.MASTER and MASTER in game.status.acting
    masters = game.rules.brief(game.state, frozenset({MASTER}), ()) if asked else None
    if masters is None or part is None:
        return _Part(reader, masters) if masters else part
    own = part.briefing
    task = ", ".join(filter(None, [own.task, masters.task]))
    return part._replace(briefing=replace(own, task=task, todo=(own.todo if own.task else ()) + masters.todo))


def _subject_tail(game: Game, part: _Part | None) -> str:
    if part is None or game.stage is not Stage.RUNNING:
        return ""
    task = part.briefing.task
    return f" - {task} by {game.when_for(part.seat, game.times.deadline)}" if task else " - nothing to do"


def _own_part(game: Game, mailer: Mailer, reader: Member, part: _Part | None, opening: Opening) -> Document:
    seat, briefing, _ = part or _Part(reader, Briefing())
    if game.stage is Stage.OVER:
        return (*opening.news, *links(game, mailer.policy, seat), *briefing.news)
    return (
        _call_to_act(game, seat, briefing.task),
        *opening.news,
        *briefing.todo,
        *links(game, mailer.policy, seat),
        *opening.private.get(seat, ()),
        *briefing.news,
        *briefing.goal,
        *(briefing.board if reader.maps else without_maps(briefing.board)),
    )


def _call_to_act(game: Game, reader: Member, task: str) -> Paragraph:
    if game.stage is Stage.PAUSED:
        return Paragraph("The game is paused. Orders must wait until the master resumes it.", Tone.ACTION)
    who, deadline = game.title_of(reader), game.when_for(reader, game.times.deadline)
    if task:
        how = "" if reader.forum_name else " Reply to this mail to do so."
        return Paragraph((Strong(f"{who}: {task} by {deadline}."), how), Tone.ACTION)
    if reader.rank is Rank.MASTER and (advice := standbys.advice_on_open_seats(game)):
        return Paragraph(f"{advice} The next deadline is {deadline}.", Tone.ACTION)
    return Paragraph((Strong(f"{who}: you need do nothing now."), f" The next deadline is {deadline}."), Tone.GOOD)


def _earlier_reports(game: Game, part: _Part | None) -> Document:
    blocks = [block for report in part.earlier for block in game.rules.recap(report)] if part else []
    latest = Paragraph("The latest turn comes next.", Tone.QUIET)
    return (Heading("Since your last mail"), *blocks, latest) if blocks else ()


def _world(game: Game, mailer: Mailer, opening: Opening, report: Document, seat: Member | None) -> Document:
    """The text has the lines that mapping tools look for straight above and below the report."""
    notice = opening.notice
    text = mapping_tools.headed(game, mailer.policy, _with_deadline(game, notice.text), seat)
    picture = () if notice.scene is None else (Map(notice.scene, f"The whole map of '{game.name}'"),)
    return (*opening.details, WHOLE_GAME, *picture, Shaped(text, report))


def _report(game: Game, notice: Notice) -> Document:
    return (Verbatim(notice.text),) if notice.report is None else game.rules.report(notice.report)


def _with_deadline(game: Game, text: str) -> str:
    if game.stage is Stage.OVER:  # mapping tools need the report's "next phase" line, even after a last year
        return paragraphs(text, "No further phase will be played." * (game.status.winners is None))
    if game.stage is Stage.PAUSED:
        return paragraphs(text, "The game is paused.")
    # njudge has it straight under "The next phase will be", which stands alone.
    gap = "\n\n" if "\n" in text.rstrip().rpartition("\n\n")[2] else "\n"
    return f"{text.rstrip()}{gap}The deadline for orders will be {game.when(game.times.deadline)}."
