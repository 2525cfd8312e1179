"""Opening a phase, with the orders that were sent ahead of it."""

from judge.core.play import Line, Notice, Outcome, Role, Roles, Step
from judge.core.words import paragraphs
from judge.games.diplomacy.filing import submit, with_waiting
from judge.games.diplomacy.parse.reading import Source
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.storage import Filed, State
from judge.games.diplomacy.text.layout import MARGIN, prose
from judge.games.diplomacy.text.phases import label, season
from judge.games.diplomacy.text.receipts import on_file


def open_phase(variant: Variant, state: State, position: Position) -> Step[State]:
    """Begin the position's phase, with no orders on file but those that were kept for it."""
    due = [each for each in state.kept if each.phase == position.phase and not position.winner]
    later = tuple(each for each in state.kept if each.phase > position.phase and not position.winner)
    state = with_waiting(
        variant, State(position, state.players, state.victory, Filed(variant.board), begun=True, kept=later)
    )
    notices, waits = [], dict[Role, bool]()
    senders = dict.fromkeys(each.roles for each in due)  # not the board's seats: the master can part and join those
    for seat in (roles for roles in senders if not any(roles < other for other in senders)):
        sent = [each for each in due if each.roles <= seat and each.roles & state.acting]
        remarks, flagged = [], False
        for kept in sent:
            lines = [Line(number, text) for number, text in enumerate(kept.lines, 1)]
            step = submit(variant, state, kept.roles, lines, Source.KEPT)
            state = step.state
            waits.update(step.waits)
            remarks += [f"{MARGIN}{each.line.text}\n{_indented(each.remark)}" for each in step.verdicts if each.remark]
            flagged |= not kept.subject and any(each.outcome is Outcome.REFUSED for each in step.verdicts)
        if sent:
            notices.append(_pending_notice(variant, state, seat, remarks, flagged))
    return Step(state, tuple(notices), waits=waits)


def _indented(remark: str) -> str:
    return prose(remark, f"{MARGIN}    ", f"{MARGIN}    ")


def _pending_notice(variant: Variant, state: State, roles: Roles, remarks: list[str], flagged: bool) -> Notice:
    phase = state.position.phase
    standing = "They are not complete, so please send the rest." if roles & state.waiting else "They are complete."
    opening = f"The orders that you sent ahead for {season(phase)} have been read. {standing}"
    if flagged:
        opening += " Some could not be used, as the notes below explain."
    text = paragraphs(prose(opening), "\n".join(remarks), on_file(variant, state, roles))
    return Notice(f"{label(phase)} Pending Orders", text, min(roles))
