"""The host's lines for programs that draw maps from a judge's mail. docs/diplomacy-rules.md says what was tried."""

import re
from email.utils import format_datetime
from textwrap import indent

from judge.config.policy import Policy
from judge.core.plain_text import as_text
from judge.core.words import paragraphs
from judge.host.game import Game, Member
from judge.host.letters import listing
from judge.host.letters.mailer import Mailer
from judge.store.history import Event, Kind

TURNS_OF_A_WON_GAME = 3  # jDip fails on a history that has fewer

_STATUS = re.compile(r"^(?=Status of the \w+ phase for )", re.MULTILINE)
_LIKE_A_DATE_HEADER = re.compile(r"^(?=.{0,9}date:)", re.MULTILINE | re.IGNORECASE)  # as in "Update: ..."


def headed(game: Game, policy: Policy, text: str, reader: Member | None = None) -> str:
    """A report with its "::" lines, from which jDip reads on.

    jDip cannot import retreats or builds alone, so where a status follows the results, the lines go above that.
    """
    heading = listing.heading(game, policy)
    if status := _STATUS.search(text):
        return paragraphs(text[: status.start()].rstrip(), heading, text[status.start() :])
    # Under a code with a digit in it, jDip fails on a start. Without this line it reads the mail as a listing.
    is_start = text.startswith("Starting position for") and policy.code.isalpha()
    selected = f"You have been selected as {game.title_of(reader)} in '{game.name}'." if reader and is_start else ""
    return paragraphs(heading, selected, text)


def history_heading(game: Game, policy: Policy) -> str:
    """jDip overlooks a turn above the first "::", and may fail in its search for the words "following players"."""
    players = as_text((listing.roster(game),))
    return paragraphs(listing.heading(game, policy), "The game has the following players.", players)


def rolled_back(results: Event) -> Event:
    """A turn that no longer counts, as a notice. jDip plays whatever has "Results" in its subject."""
    return results._replace(kind=Kind.NOTICE, subject=f"{results.subject.replace(' Results', '')} (rolled back)")


def as_mail(game: Game, mailer: Mailer, event: Event) -> str:
    """An event under a Date and a Subject. All but results is indented, so that no tool takes it for orders."""
    date = format_datetime(event.time.astimezone(game.zone))
    text = event.text if event.kind is Kind.RESULTS else indent(event.text, "  ")
    text = _LIKE_A_DATE_HEADER.sub(" " * 10, text)
    return f"Date: {date}\nSubject: {mailer.subject(game, event.subject)}\n\n{text}"
