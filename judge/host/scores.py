"""A hundred points, shared among the powers of a game that has draws."""

from judge.core.document import Coloured, Document, Grid, Paragraph, Tone
from judge.core.play import Role, Roles, Table
from judge.host import votes
from judge.host.game import Game, Result, Scoring, Stage
from judge.host.letters import listing


def by_power(game: Game) -> dict[Role, float]:
    """The final scores, or those of a draw made now. Empty for a game that is not scored."""
    if not (game.rules.traits.votes and game.started):
        return {}
    result, centres = _result(game), _centres(game)
    if result.is_win or game.settings.scoring is Scoring.DRAW:
        sharing = result.powers or votes.contenders(game)
        weights = {role: int(role in sharing) for role in centres}
    else:
        exponent = 2 if game.settings.scoring is Scoring.SQUARES else 1
        weights = {role: held**exponent for role, held in centres.items()}
    total = sum(weights.values())
    return {role: 100 * weight / total if total else 100 / len(weights) for role, weight in weights.items()}


def _result(game: Game) -> Result:
    if game.stage is not Stage.OVER:
        return Result()
    if game.result is not None:
        return game.result
    powers = game.status.winners or votes.agreed_winners(game)  # a record of format 1 keeps the votes, not the result
    return Result(powers, is_win=len(powers) == 1)


def _centres(game: Game) -> dict[Role, int]:
    holdings = game.rules.holdings(game.state)
    return {power.role: len(holdings.get(power.role, ())) for power in game.powers}


def _ranking(game: Game) -> list[tuple[Roles, int, float]]:
    """Each player's powers, centres and score, best first. Anonymity hides that two seats have one player."""
    scores = by_power(game)
    if not scores:
        return []
    centres = _centres(game)
    seats = game.seats if listing.is_masked(game) else [player.roles for player in game.players]
    rows = [(seat, sum(map(centres.__getitem__, seat)), sum(scores[role] for role in sorted(seat))) for seat in seats]
    return sorted(rows, key=lambda row: (-round(row[2], 6), -row[1], game.names(row[0])))


def table(game: Game) -> Table | None:
    ranking = _ranking(game)
    marks = [(round(score, 6), centres) for _, centres, score in ranking]
    rows = tuple(
        (str(marks.index(mark) + 1), game.names(seat), str(centres), f"{score:.1f}")
        for mark, (seat, centres, score) in zip(marks, ranking, strict=True)
    )
    title = "Final scores" if game.stage is Stage.OVER else "Scores as they stand"
    head = ("", "Power", "Centres", "Score")
    return Table(f"{title}, by {listing.SCORINGS[game.settings.scoring]}", head, rows) if rows else None


def grid(game: Game, scores: Table) -> Grid:
    colours = game.rules.colours()
    names = {power.name: Coloured(power.name, colours[power.role]) for power in game.powers if power.role in colours}
    return Grid(scores.head, tuple(tuple(names.get(cell, cell) for cell in row) for row in scores.rows))


def in_words(scores: Table) -> str:
    return "; ".join(f"{names} {score}" for _, names, _, score in scores.rows if float(score))


def as_they_stand(game: Game) -> Document:
    """For results, where a table would be too much."""
    scores = table(game)
    if scores is None:
        return ()
    last = f" The last year is {game.settings.last_year}." if game.settings.last_year else ""
    return (Paragraph(f"{scores.title}: {in_words(scores)}.{last}", Tone.QUIET),)
