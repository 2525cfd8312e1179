"""What a game may need after any mail or tick, apart from its phases."""

from datetime import datetime

from judge.core.document import Paragraph, Tone
from judge.core.play import Line, Outcome
from judge.core.words import count
from judge.host import statements, turns, votes
from judge.host.clock import timing
from judge.host.game import Game, Stage
from judge.host.letters.mailer import Mailer
from judge.host.seats import seating, standbys


def run_due(game: Game, mailer: Mailer, read_until: datetime) -> None:
    start = game.settings.start_date
    if game.stage is Stage.FORMING and start and start <= read_until:
        _start_with_those_who_came(game, mailer)
    if game.statements_due and game.statements_due <= read_until:
        statements.publish(game, mailer)
    standbys.let_offers_lapse(game, read_until)


def follow_changes(game: Game, mailer: Mailer) -> None:
    standbys.offer_open_seats(game, mailer)
    if game.stage is Stage.RUNNING and not game.times.blocked_draw_told and (silent := votes.silent_blockers(game)):
        game.times.blocked_draw_told = True
        news = (
            f"The players of '{game.name}' who still write have agreed to end it. Only the silence of "
            f"{game.names(silent)} stands in the way. You can DECLARE the result, REPLACE them, or let play go on. The "
            "players have not been told."
        )
        for master in game.masters:
            if not game.plays(*master.addresses):
                mailer.tell(game, master, "Silent Seats Block a Draw", (Paragraph(news, Tone.ACTION),))


def _start_with_those_who_came(game: Game, mailer: Mailer) -> None:
    game.settings.start_date = None
    if any(not player.dummy for player in game.players) and _fill_table(game, mailer):
        turns.begin(game, mailer)
        timing.note_readiness(game, mailer.now)
        return
    news = (
        f"'{game.name}' was to start now, but cannot be played by {count(len(game.players), 'player')}. It is still "
        "forming, and the master can set another date."
    )
    mailer.announce_news(game, "Start Put Off", (Paragraph(news),))


def _fill_table(game: Game, mailer: Mailer) -> bool:
    if game.rules.traits.open_table or not seating.places_left(game):
        return True
    if game.settings.dummies_fill:
        for seat in seating.spare_seats(game):
            dummy = seating.new_dummy(game, mailer)
            seating.take_seat(game, mailer, dummy, seat, by=game.masters[0])
        return True
    step = game.rules.govern(game.state, [Line(0, f"SET PLAYERS {len(game.players)}")])
    if any(verdict.outcome is not Outcome.ACCEPTED for verdict in step.verdicts):
        return False
    game.state = step.state
    seating.refit(game)
    return True
