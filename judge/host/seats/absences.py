"""How long a player may hold a game up without the master's leave."""

from datetime import datetime, timedelta

from judge.host.game import Game, Member, Span

_LEAST_GAP = timedelta(days=7)  # so that a deadline can fall between two absences, whichever days the game skips
_REMEMBERED = timedelta(days=31) + _LEAST_GAP
_MOST_REMEMBERED = 20


def take(game: Game, player: Member, wanted: Span, now: datetime) -> str:
    """Count an absence against a seat, or say why it needs the master's leave."""
    days = game.settings.max_absence
    longest = timedelta(days=days, hours=1)  # the hour is daylight saving's
    if wanted.end - wanted.start > longest:
        return f"That is more than this game's {days} days"
    # The seat's earlier holders count too, or resigning and coming back would clear the record.
    holders = [player, *(left.member for left in game.departures if left.member.roles & player.roles)]
    taken = {
        span
        for holder in holders
        for span in (*holder.absences_taken, *holder.absences)
        if span.end > now - _REMEMBERED
    }
    run = _run_around(wanted, taken)
    if run.end - run.start > longest or len(taken) >= _MOST_REMEMBERED:
        return f"Absences less than a week apart count as one, and this seat's would pass this game's {days} days"
    player.absences_taken = sorted({*taken, wanted})
    return ""


def forget_unused(game: Game, player: Member, now: datetime) -> None:
    """A cancelled absence still counts if it has begun, or if the current deadline may have been put past it."""
    deadline = game.times.deadline if game.started else now
    player.absences_taken = [
        span for span in player.absences_taken if span in player.absences or span.start <= now or span.end <= deadline
    ]


def _run_around(wanted: Span, taken: set[Span]) -> Span:
    start, end = wanted
    for span in sorted(taken):
        if span.start < end + _LEAST_GAP:
            end = max(end, span.end)
    for span in sorted(taken, key=lambda span: span.end, reverse=True):
        if span.end > start - _LEAST_GAP:
            start = min(start, span.start)
    return Span(start, end)
