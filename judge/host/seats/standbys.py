"""Volunteers, to whom each open seat is offered in the order in which they came."""

from dataclasses import replace
from datetime import datetime, timedelta

from judge.core.document import Document, Map, Paragraph, Strong, Tone
from judge.core.play import Roles
from judge.host.game import UNDER_WAY, Game, Member, Standby, all_roles, new_secret
from judge.host.letters.mailer import Mailer
from judge.host.letters.pace_text import describe_schedule

_TIME_TO_ANSWER = timedelta(days=1)


def open_seats(game: Game) -> list[Roles]:
    if game.stage not in UNDER_WAY:
        return []
    return [player.roles for player in game.players if player.open and player.roles & game.status.alive]


def advice_on_open_seats(game: Game) -> str:
    """For the master. Empty if no seat is open."""
    roles = all_roles(open_seats(game))
    if not roles:
        return ""
    return (
        f"Open to takeover, and not shared out: {game.names(roles)}. REPLACE, a power and an address gives it to a "
        "newcomer or to one of the players. DUMMY and a power gives it to the judge's own player."
    )


def pass_over(game: Game, standby: Standby) -> None:
    """The seat goes to the next in line, and this volunteer keeps their place for another."""
    game.standbys[game.standbys.index(standby)] = Standby(standby.member, passed=standby.passed | standby.offered)


def let_offers_lapse(game: Game, read_until: datetime) -> None:
    for standby in game.standbys:
        if standby.until and standby.until <= read_until:
            pass_over(game, standby)


def offer_open_seats(game: Game, mailer: Mailer) -> None:
    if not game.standbys:
        return
    seats = open_seats(game)
    still_open = all_roles(seats)
    game.standbys = [
        each if each.offered in seats else Standby(each.member, passed=each.passed & still_open)
        for each in game.standbys
        if not _is_barred(game, each.member.addresses[0])
    ]
    for seat in seats:
        waiting = [each for each in game.standbys if not each.offered and not each.passed & seat]
        if waiting and not any(each.offered == seat for each in game.standbys):
            # With a new key, a YES to an earlier offer cannot take this seat.
            member = replace(waiting[0].member, secret=new_secret())
            until = mailer.now.replace(microsecond=0) + _TIME_TO_ANSWER
            game.standbys[game.standbys.index(waiting[0])] = Standby(member, seat, until, waiting[0].passed)
            mailer.ask(game, member, f"Will You Take Over {game.short_names(seat)}?", _offer(game, member, seat, until))


def _is_barred(game: Game, address: str) -> bool:
    return game.has_ejected(address) or game.has_living_seat(address)


def call_to_answer(game: Game, member: Member, seat: Roles, until: datetime) -> Paragraph:
    call = Strong(f"Reply YES by {game.when_for(member, until)} to take {game.names(seat)}.")
    return Paragraph((call, " Reply NO to let it pass. No other seat is on offer to you."), Tone.ACTION)


def _offer(game: Game, member: Member, seat: Roles, until: datetime) -> Document:
    scene = game.rules.scene(game.state, frozenset())
    return (
        Paragraph(f"The seat of {game.names(seat)} in '{game.name}' is open, and you are the next standby."),
        call_to_answer(game, member, seat, until),
        Paragraph(f"The game is {game.rules.title}, in {game.rules.phase_name(game.state)}. {describe_schedule(game)}"),
        *([] if scene is None else [Map(scene, f"The whole map of '{game.name}'")]),
    )
