"""The one reply that each mail gets."""

import re
from collections.abc import Sequence
from dataclasses import replace

from judge.core.play import Line
from judge.core.words import join, paragraphs, wrap
from judge.host import listing, tokens
from judge.host.game import UNDER_WAY, Game, Member, Rank, Stage
from judge.host.post import Post
from judge.host.visit import Visit
from judge.mail.model import Incoming, Letter, Picture
from judge.mail.secrets import REPLY_TOKEN

_MOST_LINES_SHOWN = 60
_LONGEST_ECHO = 160
_REPLY_MARKS = re.compile(r"^(?:(?:re|aw|sv|antw)\s*:\s*|\[Error Flag\]\s*)+", re.IGNORECASE)


def answer_to(post: Post, mail: Incoming, subject: str, text: str) -> Letter:
    """A letter in the thread of `mail`. Tokens are dropped from it: this sender may not be the seat's."""
    references = [*mail.references[-8:], *filter(None, [mail.message_id])]
    threaded = tuple(reference for reference in references if not REPLY_TOKEN.search(reference))
    return replace(post.letter(mail.sender, subject, text), answers=True, references=threaded)


def send(visit: Visit, *, with_map: bool) -> None:
    answer, post = visit.answer, visit.post
    topic = _REPLY_MARKS.sub("", visit.hide(visit.mail.subject))[:_LONGEST_ECHO]
    topic = topic or (
        post.subject(visit.game, visit.game.label if visit.game.clock else "Forming")
        if visit.entered
        else "Your mail to the judge"
    )
    subject = f"Re: {'[Error Flag] ' if visit.flagged else ''}{topic}"
    letter = answer_to(post, visit.mail, subject, _text(visit))
    picture = answer.picture or (_orders_map(visit) if with_map else None)
    letter = replace(letter, picture=picture, attachments=tuple(answer.attachments))
    if not visit.entered:
        post.send(letter)
        return
    game, member = visit.game, visit.member
    seated = member in game.members
    on_record = visit.mail.sender in member.addresses
    post.send(post.for_seat(letter, game, member) if seated and on_record else letter, game)
    if not on_record:
        note = wrap(f"This is a copy of the reply to a mail that {visit.mail.sender} sent with your password.")
        for address in member.addresses:
            copy = replace(post.letter(address, subject, paragraphs(note, letter.text)), picture=letter.picture)
            post.send(post.for_seat(copy, game, member) if seated else copy, game)


def _text(visit: Visit) -> str:
    answer = visit.answer
    seated = visit.entered and visit.member in visit.game.members
    return paragraphs(
        f"Signed on as {visit.game.title_of(visit.member)} in '{visit.game.name}'." if seated else "",
        *map(wrap, visit.mail.remarks),
        _remarks(visit, "Not accepted:", answer.errors),
        _remarks(visit, "How your mail was read:", answer.readings),
        *answer.parts,
        *_advice(visit),
        *(_standing(visit) if seated else ()),
    )


def _remarks(visit: Visit, title: str, remarks: Sequence[tuple[Line, str]]) -> str:
    by_line: dict[Line, list[str]] = {}
    for line, remark in sorted(remarks, key=lambda each: each[0].number):
        by_line.setdefault(line, []).append(remark)
    lines = []
    for line, about in list(by_line.items())[:_MOST_LINES_SHOWN]:
        lines.append(f"  Line {line.number}: {visit.hide(line.text.strip())[:_LONGEST_ECHO]}")
        lines += [wrap(remark, "    ") for remark in dict.fromkeys(about)]
    if len(by_line) > _MOST_LINES_SHOWN:
        lines.append(f"  ...and {len(by_line) - _MOST_LINES_SHOWN} more lines.")
    return "\n".join([title, *lines]) if lines else ""


def _advice(visit: Visit) -> list[str]:
    """What to say of lines that did nothing."""
    advice = []
    if visit.answer.prose:
        # One word each: a mistyped sign-on is prose too, and has a password in it.
        prose = sorted(set(visit.answer.prose))
        shown = [f"{line.number}{_first_word(visit, line)}" for line in prose[:10]]
        shown += [f"{len(prose) - 10} more"] if len(prose) > 10 else []
        advice.append(f"Passed over, as neither order nor command: line {join(shown)}.")
    did_something = visit.commands > (1 if visit.entered and not visit.by_token else 0)
    still_owes = visit.entered and visit.game.stage is Stage.RUNNING and visit.member in visit.game.missing()
    if visit.mail.quoted and (still_owes or not (visit.ordered or did_something)):
        advice.append(
            "The quoted text or signature in your mail was not read: such text is never obeyed. If you typed orders "
            "inside the quote, send them again above it, on lines that do not begin with '>'."
        )
    if not visit.entered and tokens.latest(visit.mail.references):
        advice.append(
            "The mail that you answered does not sign you on: it went to another address, or the seat's player or "
            "password has changed since."
        )
    if not visit.entered and (visit.answer.prose or not visit.commands):
        advice.append(
            "You are not signed on, so no orders were taken. Begin your mail with SIGNON, the game's name and your "
            "password, on one line. Send HELP for the commands, or LIST for the games."
        )
    return list(map(wrap, advice))


def _first_word(visit: Visit, line: Line) -> str:
    words = visit.hide(line.text).split()
    return f" ({words[0][:20]} ...)" if len(words) > 1 else ""


def _standing(visit: Visit) -> list[str]:
    game, member = visit.game, visit.member
    parts: list[str] = []
    if game.stage in UNDER_WAY:
        if member.rank is Rank.PLAYER:
            parts = [
                *listing.seat_state(game, member, prompt=visit.stale or not visit.ordered),
                *_choices(game, member),
            ]
        elif visit.sees_all and not game.rules.traits.open_table:
            parts = [game.rules.on_file(game.state, p.roles) for p in game.players if p.roles & game.status.acting]
        if member.rank is not Rank.PLAYER:
            parts.append(listing.awaited_line(game, unmasked=visit.sees_all))
    elif game.stage is Stage.FORMING and member.rank is Rank.MASTER:
        parts = [listing.settings_lines(game), listing.roster(game, unmasked=visit.sees_all)]
    return [*parts, listing.deadline_lines(game, visit.post.now)]


def _choices(game: Game, player: Member) -> list[str]:
    doings = player.doings
    choices = [
        "You are still awaited, because of the mistakes above. Any mail without one will clear that."
        if doings.doubtful and player.roles & game.status.acting
        else "",
        "You have set WAIT, so the phase runs to its deadline." if doings.wait else "",
        f"You vote for a draw between {game.names(doings.draw)}." if doings.draw else "",
        f"You vote to concede to {game.names(frozenset({doings.concede}))}." if doings.concede else "",
        *(f"You are away from {game.when(span.start)} until {game.when(span.end)}." for span in player.absences),
    ]
    return ["\n".join(wrap(choice) for choice in choices if choice)]


def _orders_map(visit: Visit) -> Picture | None:
    if not (visit.entered and visit.ordered and visit.member.roles and visit.member.maps):
        return None
    game = visit.game
    scene = game.rules.scene(game.state, visit.member.roles) if game.stage is Stage.RUNNING else None
    return None if scene is None else Picture(game.edition, scene, optional=True)
