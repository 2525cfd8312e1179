"""What the judge says of a game to those who might join it. None of it is the master's own text."""

from textwrap import fill

from judge.config.policy import Policy
from judge.core.document import Document, Heading, Item, Items, Paragraph, Strong, Tone, Verbatim
from judge.core.words import count
from judge.host.game import Game, Stage
from judge.host.letters.pace_text import describe_end, describe_schedule, describe_start

_PHONE_WIDTH = 38
_ADDRESSES_SHOW = (
    "Anyone who knows the game's name can ask for the players' addresses. SET KEY and a word shuts strangers out, and "
    "SET GUNBOAT hides who plays."
)


def _facts(game: Game) -> list[str]:
    start = describe_start(game) if game.stage is Stage.FORMING else "It is under way, and has a seat open."
    hidden = "Who plays which power is kept secret." * game.settings.gunboat
    return [fact for fact in (describe_schedule(game), start, describe_end(game), hidden) if fact]


def _what(game: Game) -> str:
    return f"a game of {game.rules.title} by mail for up to {count(len(game.seats), 'player')}"


def invitation(game: Game, asker: str) -> Document:
    return (
        Paragraph(f"{asker} invites you to '{game.name}', {_what(game)}."),
        Paragraph((Strong("Reply YES to take a seat."), " Reply NO to decline."), Tone.ACTION),
        Items(tuple(map(Item, _facts(game)))),
        Paragraph(
            "You play by answering the judge's mails, and need no account. To learn the game first, reply with "
            f"RULES {game.rules.variant}."
        ),
        Paragraph("If you do nothing, you will get no more mail about this game.", Tone.QUIET),
    )


def next_steps(game: Game, policy: Policy) -> Document:
    """For the master of a new game."""
    settings, rules = game.settings, game.rules
    steps = [  # each with whether it is still open
        *((line, note, True) for line, note in rules.advice().items()),
        ("SET SCHEDULE WEEKLY", "or DAILY, or TWICE A WEEK", settings.paces == rules.paces),
        ("SET START <date>", "to begin then, with those who have come", not settings.start_date),
        ("SET LAST YEAR <year>", "to end then, with scores", rules.years_left(game.state) and not settings.last_year),
        ("INVITE <addresses>", "each friend gets one mail, and takes a seat by replying YES", True),
        ("SET LIST", "to let strangers find the game", not settings.listed),
        ("DUMMY <powers>", "to give seats to the computer", rules.traits.strong_player),
        ("FORCE BEGIN", "when the players are in", rules.traits.open_table),
    ]
    power = game.powers[0]
    seat = f"{power.role.lower().replace(' ', '-')}@{game.name}" if game.rules.traits.open_table else f"?{game.name}"
    key = " and the key" * bool(game.settings.key)
    text = f"Join '{game.name}', {_what(game)}. {' '.join(_facts(game))}"
    how = f"To play, mail {policy.address} this line, with a password of your own{key}:"
    lines = "\n\n".join(
        fill(each, _PHONE_WIDTH, break_long_words=False, break_on_hyphens=False) for each in (text, how)
    )
    return (
        Heading("Next steps"),
        Paragraph("Reply with any of these, each on a line. HELP lists the rest."),
        Items(tuple(Item(Strong(line), note) for line, note, is_open in steps if is_open)),
        *([] if settings.key or settings.gunboat else [Paragraph(_ADDRESSES_SHOW)]),
        Heading("An announcement to paste"),
        Verbatim(f"{lines}\nSIGNON {seat} password"),
    )
