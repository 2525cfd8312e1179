"""How a game ends and is scored, and what its players say afterwards."""

from judge.core.document import Paragraph, Quotation, Tone
from judge.core.errors import JudgeError
from judge.core.play import Roles
from judge.host import endings, scores, statements, votes
from judge.host.commands.settings import changed
from judge.host.commands.table import Keyword, Who, command
from judge.host.game import NOT_OVER, UNDER_WAY, Scoring, Stage
from judge.host.letters import listing
from judge.host.requests.request import Request
from judge.host.seats.powers import read_powers, read_seats

LONGEST_STATEMENT = 20_000


@command("SET LAST YEAR <year>; SET NO LAST YEAR", Who.MASTER, "SET LAST YEAR 1910", keyword=Keyword.SWITCH)
def set_last_year(request: Request, on: bool, year: int | None = None) -> None:
    """End the game, with scores, after that year's autumn retreats. For Diplomacy and Invasions."""
    game = request.game
    years = game.rules.years_left(game.state)
    if not years:
        raise JudgeError(f"{game.rules.title} has no last year to set.")
    if year is not None and year not in years:
        before = max(years.start, min(year - (year - years.start) % years.step, years[-2]))
        raise JudgeError(f"Name a year whose autumn is still to be played, such as {before} or {before + years.step}.")
    game.settings.last_year = year
    changed(request, f"The game ends after the autumn of {year}." if on else "The game has no last year.")


@command("SET SCORING SQUARES, CENTERS or DRAW", Who.MASTER, "SET SCORING CENTERS", keyword=Keyword.KEPT)
def set_scoring(request: Request, words: str) -> None:
    """How 100 points are shared if nobody wins outright: by the squares of the centre counts, as by default; by the
    counts; or equally among those in the draw. A player with several powers gets their sum."""
    game = request.game
    request.require(*NOT_OVER)
    if not game.rules.traits.votes:
        raise JudgeError(f"{game.rules.title} is not scored in points.")
    by_draw = "draw" in words or "dss" in words
    game.settings.scoring = Scoring.DRAW if by_draw else Scoring.CENTERS if "cent" in words else Scoring.SQUARES
    game.revision += 1
    changed(request, f"Scores are by {listing.SCORINGS[game.settings.scoring]}.")


def _check_declaring(request: Request, named: Roles) -> None:
    game = request.game
    request.require(*UNDER_WAY)
    request.require_this_phase()
    if out := named - votes.contenders(game):
        raise JudgeError(f"A power with no {game.rules.traits.holding} has no part in the result: {game.names(out)}.")


@command("DECLARE WIN <powers>", Who.MASTER, "DECLARE WIN Russia")
def declare_win(request: Request, names: tuple[str, ...]) -> None:
    """End the game as won by this power, or by these powers of one player. RESUME undoes it."""
    game = request.game
    winners = frozenset(power.role for power in read_seats(names, game.powers))
    _check_declaring(request, winners)
    if game.rules.traits.votes and not any(winners <= player.roles for player in game.players):
        raise JudgeError("Only one player can win. For several, write DECLARE DRAW.")
    verdict = f"The master declared it won by {game.names(winners)} in {game.label}."
    _declare(request, endings.win(game, winners, verdict))


@command("DECLARE DRAW [powers]", Who.MASTER, "DECLARE DRAW", "DECLARE DRAW England, France")
def declare_draw(request: Request, names: tuple[str, ...] | None) -> None:
    """End the game as a draw between these powers, or between all that have a centre. RESUME undoes it."""
    game = request.game
    sharing = frozenset(power.role for power in read_powers(names, game.powers)) if names else votes.contenders(game)
    _check_declaring(request, sharing)
    if len(sharing) < 2:
        raise JudgeError("A draw needs two powers or more. For one, write DECLARE WIN.")
    verdict = f"The master declared it drawn in {game.label} between {game.names(sharing)}."
    left_out = votes.contenders(game) - sharing
    _declare(request, endings.draw(game, sharing, verdict))
    if left_out and (table := scores.table(game)):
        request.say(f"The draw leaves out {game.names(left_out)}. {table.title}: {scores.in_words(table)}.")
        if game.settings.scoring is not Scoring.DRAW:
            warning = (
                "This scoring counts centres, whoever is in the draw. To share the points among those in the draw "
                "alone, send RESUME, SET SCORING DRAW and your DECLARE again, each on a line."
            )
            request.add(Paragraph(warning, Tone.ACTION))


def _declare(request: Request, ending: endings.Ending) -> None:
    endings.end(request.game, request.mailer, ending)
    request.say("Everyone has been told. RESUME undoes it.")


@command("EOG", Who.PLAYER, "EOG\nI should never have trusted Italy.\nENDPRESS", ends_at="END_PRESS")
def eog(request: Request, opening: str | None) -> None:
    """Give your end-of-game statement, down to ENDPRESS. Nobody sees it until all are published, a week after the
    game ends; until then a new one replaces it. Those who left the game can send theirs once it is over."""
    game = request.game
    lines, ended = request.take_text("END_PRESS")
    text = request.hide("\n".join([opening or "", *(line.text for line in lines)])).strip()
    try:
        _check_statement(request, text, ended)
    except JudgeError as error:
        raise JudgeError(f"{error} No statement was kept, and none of its lines was read as an order.") from error
    earlier = statements.keep(game, request.actor, text)
    if game.stage is not Stage.OVER:
        request.say("Your statement is kept unseen until a week after the game ends.")
    elif game.statements_due:
        request.say(f"All statements will be published on {game.when_for(request.actor, game.statements_due)}.")
    else:
        statements.publish(game, request.mailer)
        request.say("The week for statements has passed, so yours has been published by itself.")
    request.add(Paragraph(f"It is signed {statements.signature(game, request.actor)}, and reads:"), Quotation(text))
    if earlier and earlier != text:
        warning = "It replaces your earlier statement, which is below. To have both published, send them as one."
        request.add(Paragraph(warning, Tone.ACTION), Quotation(earlier))


def _check_statement(request: Request, text: str, ended: bool) -> None:
    if not request.game.started:
        raise JudgeError("The game has not started.")
    if request.stands_in and not request.actor.forum_name:
        raise JudgeError("A player who has an address writes their own statement.")
    if not text:
        raise JudgeError("There is no text below this line.")
    if len(text) > LONGEST_STATEMENT:
        raise JudgeError(f"A statement has at most {LONGEST_STATEMENT:,} characters.")
    # Any line but the first may be a signature or an order, and a late statement is published at once.
    if not ended and ("\n" in text or not request.game.statements_due):
        raise JudgeError("Where does the statement end? Put ENDPRESS below its last line, and above any signature.")
