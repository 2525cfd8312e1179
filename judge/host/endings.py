"""How a game ends, and its last mail."""

from typing import NamedTuple

from judge.core.document import Document, Grid, Heading, Map, Paragraph, Strong, Tone, preformatted
from judge.core.plain_text import as_text
from judge.core.play import Notice, Roles
from judge.host import public, scores, statements
from judge.host.game import Game, Result, Stage
from judge.host.letters import listing
from judge.host.letters.mailer import Mailer

_CHART_COLUMNS = 5  # beside the powers' names, on a phone


class Ending(NamedTuple):
    subject: str
    verdict: str
    result: Result = Result()


def win(game: Game, powers: Roles, verdict: str) -> Ending:
    return Ending(f"Victory: {game.names(powers)}", verdict, Result(powers, is_win=True))


def draw(game: Game, powers: Roles, verdict: str) -> Ending:
    return Ending(f"Draw Declared: {game.short_names(powers)}", verdict, Result(powers))


def by_vote(game: Game, powers: Roles) -> Ending:
    if len(powers) == 1:
        return win(game, powers, f"It was conceded to {game.names(powers)} in {game.label}.")
    return draw(game, powers, f"It was drawn in {game.label} between {game.names(powers)}.")


def by_play(game: Game) -> Ending | None:
    """The ending that the position has reached, if any."""
    winners = game.status.winners
    if winners:
        return win(game, winners, f"It is won by {game.names(winners)}.")
    if winners is not None:
        return Ending("Game Over", "It has been played to its end.")
    if is_past_last_year(game):
        return Ending("Game Over", f"Its last year, {game.settings.last_year}, has been played.")
    return None


def is_past_last_year(game: Game) -> bool:
    last = game.settings.last_year
    return last is not None and game.rules.years_left(game.state).start > last


def close(game: Game, mailer: Mailer, ending: Ending) -> tuple[Document, Document]:
    """End the game. Returns what its last mail says above the final map, and what it says lower down."""
    game.stage, game.ending, game.result = Stage.OVER, ending.verdict, ending.result
    news = (
        Paragraph((Strong(f"'{game.name}' is over."), f" {ending.verdict}{_first_place(game)}"), Tone.GOOD),
        *_ranking(game),
        *statements.begin_collecting(game, mailer),
    )
    seed = ""
    if game.seeds:
        seed = (
            f"The dice came from this seed. RECORD mails all that `judge verify` needs.\nSeed: {game.seeds[-1].value}"
        )
    return news, (*_centre_chart(game, mailer), Heading("The players"), listing.roster(game), *preformatted(seed))


def end(game: Game, mailer: Mailer, ending: Ending) -> None:
    """End the game between two turns, when there are no results to carry the news."""
    news, details = close(game, mailer, ending)
    scene = game.rules.scene(game.state, frozenset()) if game.started else None
    picture = () if scene is None else (Map(scene, f"The final map of '{game.name}'"),)
    notice = Notice(ending.subject, as_text(news + details), scene=scene)
    mailer.announce(game, notice, body=lambda _: (*news, *picture, *details))


def _first_place(game: Game) -> str:
    """For a game that ran out of years, whose verdict names nobody."""
    table = scores.table(game) if is_past_last_year(game) and game.result == Result() else None
    first = [names for place, names, *_ in table.rows if place == "1"] if table else []
    return f" {'Joint first' if len(first) > 1 else 'First'}: {'; '.join(first)}." if first else ""


def _ranking(game: Game) -> Document:
    table = scores.table(game) or (game.rules.standings(game.state) if game.started else None)
    return (Heading(table.title), scores.grid(game, table)) if table else ()


def _centre_chart(game: Game, mailer: Mailer) -> Document:
    rules = game.rules
    if not (rules.traits.votes and game.started):
        return ()
    years = list(public.holdings_by_period(mailer.db, game).items())
    if years and game.status.winners is None and years[-1][0] == str(rules.years_left(game.state).start):
        years.pop()  # its autumn was never played
    grids = []
    for first in range(0, len(years), _CHART_COLUMNS):
        run = years[first : first + _CHART_COLUMNS]
        rows = [(power.name, *(str(len(held.get(power.role, ()))) for _, held in run)) for power in game.powers]
        grids.append(Grid(("", *(year for year, _ in run)), tuple(row for row in rows if set(row[1:]) != {"0"})))
    return (Heading("Centres, year by year"), *grids)
