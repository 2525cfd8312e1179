"""End-of-game statements. They are published together, so that none is written in answer to another."""

from datetime import datetime, timedelta

from judge.core.addresses import is_account
from judge.core.document import Document, Heading, Paragraph, Quotation, Tone
from judge.core.plain_text import as_text
from judge.core.play import Notice
from judge.host.game import Game, Member, Statement
from judge.host.letters.mailer import Mailer
from judge.store import spending
from judge.store.history import Kind

_COLLECTED_FOR = timedelta(days=7)


def begin_collecting(game: Game, mailer: Mailer) -> Document:
    """Ask those who left the game. Returns the same request for the last mail, which the others get."""
    if not game.started or game.settings.practice:
        return ()
    game.statements_due = due = mailer.now.replace(microsecond=0) + _COLLECTED_FOR
    request = Paragraph(
        "Players: how did it look from your side? Reply with the line EOG, your end-of-game statement below it, and "
        f"then ENDPRESS. All are published together on {game.when_for(game.masters[0], due)}.",
        Tone.ACTION,
    )
    news = Paragraph(f"'{game.name}', in which you played, is over. {game.ending}")
    for player in _past_players(game, mailer):
        mailer.tell(game, player, "Your End-of-Game Statement", (news, request))
    _remind_authors(game, mailer, due)
    return (request,)


def _remind_authors(game: Game, mailer: Mailer, due: datetime) -> None:
    """A statement that was written during play, or for an ending that was undone, may be long forgotten."""
    texts = {each.author: each.text for each in game.statements}
    for author in (*game.players, *(left.member for left in game.departures)):
        if text := texts.pop(author.id, ""):
            news = (
                f"'{game.name}' is over. You sent this statement earlier, and it will be published on "
                f"{game.when_for(author, due)}. To replace it, reply with the line EOG, the new text, and ENDPRESS."
            )
            mailer.tell(game, author, "Your Statement on File", (Paragraph(news, Tone.ACTION), Quotation(text)))


def _took_part(member: Member, mailer: Mailer) -> bool:
    """One who came by invitation has no password, but has written to the judge."""
    return bool(member.password) or any(
        is_account(address) or spending.has_written(mailer.db, address) for address in member.addresses
    )


def _past_players(game: Game, mailer: Mailer) -> list[Member]:
    """Once each, and not someone who was given a seat and never took it up."""
    left = [each.member for each in game.departures if each.member.roles and _took_part(each.member, mailer)]
    return list({each.holder: each for each in left if not any(map(game.members_at, each.addresses))}.values())


def signature(game: Game, author: Member) -> str:
    """Powers alone, which suits an anonymous game too."""
    left = next((each for each in game.departures if each.member is author), None)
    return game.names(author.roles) + (f", until {left.label}" if left else "")


def keep(game: Game, author: Member, text: str) -> str:
    """In place of the same author's earlier one, whose text is returned."""
    earlier = next((each.text for each in game.statements if each.author == author.id), "")
    others = [each for each in game.statements if each.author != author.id]
    game.statements = [*others, Statement(author.id, signature(game, author), text)]
    return earlier


def publish(game: Game, mailer: Mailer) -> None:
    written = sorted(game.statements, key=lambda each: each.signature)
    game.statements, game.statements_due = [], None
    if not written:
        return
    document = (
        Paragraph(f"The players of '{game.name}' look back."),
        *(block for each in written for block in (Heading(each.signature), Quotation(each.text))),
    )
    notice = Notice("End-of-Game Statements", as_text(document))
    mailer.announce(game, notice, Kind.BROADCAST, body=lambda _: document)
    for player in _past_players(game, mailer):
        mailer.quoting.tell(game, player, notice.subject, document)
