"""The one reply that each mail gets."""

import re
from collections.abc import Sequence
from dataclasses import replace

from judge.core.document import Block, Document, Heading, Item, Items, Paragraph, Shaped, Strong, Tone
from judge.core.play import Line
from judge.core.words import join, wrap
from judge.host.game import UNDER_WAY, Game, Member, Rank, Stage
from judge.host.letters import listing
from judge.host.letters.invitation import next_steps
from judge.host.letters.mailer import Body, Mailer, with_maps
from judge.host.requests import suggestions, vouched
from judge.host.requests.request import Request
from judge.host.seats import tokens
from judge.mail.model import Incoming, Letter, Picture
from judge.mail.secrets import REPLY_TOKEN

_MOST_LINES_SHOWN = 60
_LONGEST_ECHO = 160
_ONLY_TALK = "Nothing was done. HELP lists the commands. To see the orders on file, send a sign-on alone."
_REPLY_MARKS = re.compile(r"^(?:(?:re|aw|sv|antw)\s*:\s*|\[Error Flag\]\s*)+", re.IGNORECASE)


def answer_to(mailer: Mailer, mail: Incoming, subject: str, body: Body) -> Letter:
    """A letter in the thread of `mail`. Tokens are dropped from it: this sender may not be the seat's."""
    references = [*mail.references[-8:], *filter(None, [mail.message_id])]
    threaded = tuple(reference for reference in references if not REPLY_TOKEN.search(reference))
    return replace(mailer.letter(mail.sender, subject, body), answers=True, references=threaded)


def send(request: Request, *, hurried: bool = False) -> None:
    answer, mailer = request.answer, request.mailer
    topic = _REPLY_MARKS.sub("", request.hide(request.mail.subject))[:_LONGEST_ECHO]
    topic = topic or (
        mailer.subject(request.game, request.game.label if request.game.clock else "Forming")
        if request.entered
        else "Your mail to the judge"
    )
    subject = f"Re: {'[Error Flag] ' if request.flagged or _owes_and_filed_nothing(request) else ''}{topic}"
    letter = answer_to(mailer, request.mail, subject, _document(request))
    letter = with_maps(letter, answer.edition or (request.game.edition if request.entered else ""))
    picture = answer.picture or letter.picture or (_orders_map(request) if request.entered and not hurried else None)
    letter = replace(letter, picture=picture, attachments=tuple(answer.attachments))
    if not request.entered:
        # People answer the latest mail, so this one must take a YES as the invitation does.
        mailer.send(mailer.with_token(letter, *request.guest) if request.guest else letter)
        return
    game, member = request.game, request.member
    seated = member in game.members
    on_record = request.mail.sender in member.addresses
    own = mailer.for_seat(letter, game, member, answer.press_key) if seated and on_record else letter
    mailer.send(own.lightened() if hurried else own, game)
    if not on_record:
        note = Paragraph(f"This is a copy of the reply to a mail that {request.mail.sender} sent with your password.")
        for address in member.addresses:
            copy = replace(mailer.letter(address, subject, (note, *letter.document)), picture=letter.picture)
            mailer.quoting.send(mailer.for_seat(copy, game, member) if seated else copy, game)


def _document(request: Request) -> Document:
    answer = request.answer
    seated = request.entered and request.member in request.game.members
    who = f"Signed on as {request.game.title_of(request.member)} in '{request.game.name}'." if seated else ""
    return (
        *([Paragraph(who, Tone.QUIET)] if who else []),
        *map(Paragraph, request.mail.remarks),
        *_remarks(request, "Not accepted", answer.errors, Tone.BAD),
        *_passed_over(request),
        *_remarks(request, "How your mail was read", answer.interpretations, Tone.PLAIN),
        *answer.parts,
        *map(Paragraph, _advice(request)),
        *(_state_of_play(request) if seated and not (answer.is_complete or _only_sent_press(request)) else ()),
    )


def _only_sent_press(request: Request) -> bool:
    sent = request.answer.press_sent
    return bool(sent) and request.commands - sent <= (not request.by_token) and not request.ordered


def _remarks(request: Request, title: str, remarks: Sequence[tuple[Line, str]], tone: Tone) -> Document:
    by_line: dict[Line, list[str]] = {}
    for line, remark in sorted(remarks, key=lambda each: each[0].number):
        by_line.setdefault(line, []).append(remark)
    lines, items = [f"{title}:"], []
    for line, about in list(by_line.items())[:_MOST_LINES_SHOWN]:
        echo = f"Line {line.number}: {request.hide(line.text.strip())[:_LONGEST_ECHO]}"
        lines += [f"  {echo}", *(wrap(remark, "    ") for remark in dict.fromkeys(about))]
        items.append(Item(Strong(echo), " ".join(dict.fromkeys(about)), tone))
    if len(by_line) > _MOST_LINES_SHOWN:
        more = f"...and {len(by_line) - _MOST_LINES_SHOWN} more lines."
        lines.append(f"  {more}")
        items.append(Item(more))
    return (Shaped("\n".join(lines), (Heading(title, 2), Items(tuple(items)))),) if items else ()


def _passed_over(request: Request) -> Document:
    """One word of each line: a mistyped sign-on is passed over too, and has a password in it."""
    prose = sorted(set(request.answer.prose))
    shown = [f"{line.number}{_first_word(request, line)}" for line in prose[:10]]
    shown += [f"{len(prose) - 10} more"] if len(prose) > 10 else []
    return (Paragraph(f"Passed over, as neither order nor command: line {join(shown)}."),) if prose else ()


def _advice(request: Request) -> list[str]:
    """What to say of lines that did nothing."""
    advice = suggestions.for_talk(request) if _did_nothing(request) else []
    if _owes_and_filed_nothing(request):
        advice.append(
            "Nothing was filed, and your orders are still awaited. Write out each one on a line of its own, at the "
            "top of your reply."
        )
    if request.mail.quoted and _did_nothing(request):
        advice.append(
            "The quoted text or signature in your mail was not read: such text is never obeyed. If you typed orders "
            "inside the quote, send them again above it, on lines that do not begin with '>'."
        )
    if request.guest:
        return advice
    if not request.entered and tokens.latest(request.mail.references):
        advice.append(
            "The mail that you answered does not sign you on: it went to another address, or the seat's player or "
            "password has changed since, or the invitation in it is no longer open."
        )
    if not request.entered and (request.answer.prose or not request.commands):
        by_mail = "Begin your mail with SIGNON, the game's name and your password, on one line."
        how = vouched.how_to_sign_on(request) if request.mail.vouched else by_mail
        advice.append(
            f"You are not signed on, so no orders were taken. {how} New here? Reply with RULES to learn a game, "
            "PRACTICE to try one against the computer, LIST for the games, or HELP for the commands."
        )
    return advice


def _did_nothing(request: Request) -> bool:
    return not request.ordered and request.commands <= (1 if request.entered and not request.by_token else 0)


def _owes_and_filed_nothing(request: Request) -> bool:
    """A sign-on alone asks what is on file, but any other mail that does nothing was probably meant as orders."""
    if not (request.entered and request.game.stage is Stage.RUNNING and _did_nothing(request)):
        return False
    return request.seat in request.game.awaited() and bool(request.by_token or request.mail.quoted)


def _first_word(request: Request, line: Line) -> str:
    words = request.hide(line.text).split()
    return f" ({words[0][:20]} ...)" if len(words) > 1 else ""


def _state_of_play(request: Request) -> Document:
    """The orders on file come with a mail that ordered, and with one that only signed on."""
    game, member, seat = request.game, request.member, request.seat
    asks = _did_nothing(request)
    blocks: list[Block] = []
    if game.stage in UNDER_WAY:
        if seat and (request.ordered or asks):
            blocks += listing.seat_state(game, seat, prompt=request.stale or asks)
        elif seat in game.missing():
            blocks.append(Paragraph("Your orders are still awaited."))
        elif not seat and request.sees_all and not game.rules.traits.open_table:
            is_bare = asks and not (request.answer.prose or request.answer.errors)
            blocks += [Paragraph(_ONLY_TALK)] if asks and not is_bare else []
            shown = [p for p in game.players if p.roles & game.status.acting and (p is request.became or is_bare)]
            blocks += [
                block
                for p in shown
                for block in (Heading(game.title_of(p), 2), *game.rules.receipt(game.state, p.roles))
            ]
        blocks += _choices(game, seat) if seat else ()
        if member.rank is not Rank.PLAYER:
            blocks += listing.awaited_note(game, unmasked=request.sees_all)
    elif game.stage is Stage.FORMING and member.rank is Rank.MASTER:
        blocks += next_steps(game, request.mailer.policy) if request.created else ()
        if unanswered := [each.holder for each in game.invited if not game.has_living_seat(each.holder)]:
            blocks += [Paragraph(f"Invited, and yet to answer: {join(unanswered)}.")] * request.sees_all
        blocks += [listing.settings(game), listing.roster(game, unmasked=request.sees_all)]
    return (*blocks, listing.deadline_note(game, request.mailer.now, seat or member))


def _still_awaited(game: Game, player: Member) -> str:
    has_orders = any(game.rules.filed_orders(game.state, role) for role in player.roles & game.status.acting)
    or_else = " If the orders on file are what you want, send any one of them again." * has_orders
    return f"You are still awaited, until you put right the mistake in your mail.{or_else}"


def _choices(game: Game, player: Member) -> Document:
    activity = player.activity
    choices = [
        _still_awaited(game, player) if activity.doubtful and player.roles & game.status.acting else "",
        "You have set WAIT, so the phase runs to its deadline." if activity.wait else "",
        f"You vote for a draw between {game.names(activity.draw)}." if activity.draw else "",
        f"You vote to concede to {game.names(frozenset({activity.concede}))}." if activity.concede else "",
        *(f"You are away from {game.when(span.start)} until {game.when(span.end)}." for span in player.absences),
    ]
    return tuple(Paragraph(choice) for choice in choices if choice)


def _orders_map(request: Request) -> Picture | None:
    seat = request.seat if request.entered and request.ordered else None
    if not (seat and seat.roles and request.member.maps):
        return None
    game = request.game
    scene = game.rules.scene(game.state, seat.roles) if game.stage is Stage.RUNNING else None
    return None if scene is None else Picture(game.edition, scene, optional=True)
