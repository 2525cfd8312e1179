"""A bare reply to press. Talk goes to the correspondents, and orders go on file. Of a mixture, the writer is asked."""

import secrets
from collections import deque
from collections.abc import Sequence

from judge.core.document import Paragraph, Quotation, Strong, Tone
from judge.core.errors import JudgeError
from judge.core.play import Line, numbered
from judge.core.words import join
from judge.host.commands.press import opens_press
from judge.host.game import HeldReply
from judge.host.press import sending, sorting
from judge.host.press.sending import Header
from judge.host.requests import vouched
from judge.host.requests.budget import Budget
from judge.host.requests.request import Request
from judge.host.seats import tokens
from judge.host.seats.powers import THE_MASTER, THE_OBSERVERS
from judge.store import press
from judge.store.press import Conversation

_ANSWERS = "SEND", "ORDERS", "CANCEL", "YES"
_LONGEST_HELD = 20_000  # characters


def take(request: Request, budget: Budget) -> None:
    """If a mail answers press, deal with it. Whatever is then left in `request.unread` is read as any mail is."""
    key = tokens.press_key(request.mail.references) if request.entered else ""
    key = key if "-" in key or not request.entered else _key_of_question(request) or key
    conversation = press.conversation(request.db, request.game.name, key.partition("-")[0]) if key else None
    lines = list(request.unread)
    written = [line for line in lines if line.text.strip()]
    if conversation is None or not written or _signs_on_elsewhere(request, written):
        return
    request.line = written[0]
    words = sorting.without_courtesies(lines)
    word = sorting.kind_of(words[0]) if "-" in key and len(words) == 1 else ""
    try:
        if word in _ANSWERS:
            _take_answer(request, budget, conversation, key, word)
        else:
            _take_reply(request, budget, conversation, key, lines)
    except JudgeError as error:
        _done(request)
        request.refuse(request.line, f"{error} Nothing was sent or filed.")


def _key_of_question(request: Request) -> str:
    """The very word that was asked for answers the question, whichever mail it replies to, or none."""
    held = request.member.held
    written = sorting.without_courtesies(list(request.unread)) if held else []
    word = written[0].text.strip(" .!").upper() if len(written) == 1 else ""
    return held.key if held and word in ("SEND", "ORDERS", "CANCEL") else ""


def _signs_on_elsewhere(request: Request, lines: Sequence[Line]) -> bool:
    """People answer any mail just to have the judge's address."""
    calls = (
        call for line in lines[:5] for call in vouched.calls_in(request, line.text) if call.secrets and call.arguments
    )
    names = [str(call.arguments[0]).lower() for call in calls if call.arguments and call.name != "set_password"]
    return any(not name.endswith(request.game.name) and (request.names_game(name) or "?" in name) for name in names)


def _take_reply(request: Request, budget: Budget, conversation: Conversation, key: str, lines: list[Line]) -> None:
    member, found = request.member, sorting.sort(request, lines)
    asked = member.held if member.held and member.held.key == key else None
    if (found.own or found.others) and not found.talk:
        member.held = None if asked else member.held
        if not any(opens_press(line) for line in found.own):
            request.say("Your reply was read as orders or commands, so none of it went to anyone else.")
        return
    if asked and asked.mixed:
        _ask_again(request, key)
        return
    header = _header(request, conversation)
    kept = [line.text for line in lines if line not in found.secret]
    if found.own:
        _hold(request, key, kept, mixed=True)
        _ask_which(request, header, found)
    elif "-" in key or header.to is None or _could_unmask(request, header):
        _hold(request, key, kept, mixed=False)  # what answers a question may have been meant for the judge
        _ask_to_confirm(request, header)
    else:
        _send(request, budget, header, kept)


def _check_writer(request: Request, conversation: Conversation) -> None:
    """A master who also plays gets the seat's press under the seat's own token, so only a broadcast leaves a doubt."""
    member = request.member
    if conversation.roles is None and request.either_role:
        raise JudgeError("Do you write as the master or as a player? Begin with BECOME, and then BROADCAST.")
    known = conversation.roles is None or sending.roles_of(member).intersection(conversation.roles)
    if not (known or member.id in conversation.unnamed):
        raise JudgeError("You no longer share that press. Begin with PRESS TO and the powers.")


def _header(request: Request, conversation: Conversation) -> Header:
    _check_writer(request, conversation)
    own = sending.roles_of(request.member)
    if conversation.roles is None:
        return Header(None, "grey" if conversation.grey and "grey" in request.game.settings.colours else None)
    powers = [power for power in (*request.game.powers, THE_MASTER, THE_OBSERVERS) if power.role in conversation.roles]
    if conversation.grey:  # all of it keeps one heading, so that none shows who wrote which
        return Header(powers, "grey", conversation.unnamed)
    return Header([power for power in powers if power.role not in own], "white")


def _could_unmask(request: Request, header: Header) -> bool:
    signed = sending.check_allowed(request.game, request.member, header)
    return not signed or (sending.is_masked(request) and header.to != [THE_MASTER])


def _hold(request: Request, key: str, lines: Sequence[str], *, mixed: bool) -> None:
    text = request.hide("\n".join(lines)).strip("\n")
    if len(text) > _LONGEST_HELD:
        raise JudgeError("This reply is too long to hold while I ask about it. Put PRESS TO and the powers above it.")
    if earlier := request.game.open_question(request.member):
        request.flagged = True  # it may have held orders, so the seat stays awaited
        news = "This takes the place of an earlier reply of yours, of which nothing was sent or filed:"
        request.add(Paragraph(news, Tone.ACTION), Quotation("\n".join(earlier.lines)))
    own_key = f"{key.partition('-')[0]}-{secrets.token_hex(4)}"
    request.member.held = HeldReply(own_key, tuple(text.split("\n")), mixed, request.game.epoch, request.stale)
    _done(request, own_key)


def _ask_which(request: Request, header: Header, found: sorting.Sorted) -> None:
    held, numbers = request.member.held, [str(line.number) for line in found.own[:5]]
    assert held
    request.add(
        Paragraph(Strong("Was this press, or orders? Nothing has been sent, and nothing has been filed."), Tone.ACTION),
        Paragraph(
            f"Line{'s' * (len(numbers) > 1)} {join(numbers)} could be your own orders or commands. Reply with one "
            f"word: SEND passes all of the text below to {sending.recipients(header.to, header.unnamed)}; ORDERS "
            "reads it as a mail to the judge, and sends nothing; CANCEL drops it. Until then you are awaited."
        ),
        Quotation("\n".join(held.lines)),
    )
    if found.secret:
        request.say(f"Line {found.secret[0].number} may hold a password, so it is left out, whatever you answer.")


def _ask_to_confirm(request: Request, header: Header) -> None:
    held = request.member.held
    assert held
    risk = "Check that no name or signature in it gives you away. " * _could_unmask(request, header)
    request.add(
        Paragraph(Strong("Your press has not been sent yet."), Tone.ACTION),
        Paragraph(
            f"{risk}Reply with the one word SEND to pass it to {sending.recipients(header.to, header.unnamed)}, or "
            "with CANCEL, or with the text as you want it."
        ),
        Quotation("\n".join(held.lines)),
    )


def _ask_again(request: Request, key: str) -> None:
    _done(request, key)
    request.say("Which do you mean? Nothing was sent or filed. Reply with only the word SEND, ORDERS or CANCEL.")


def _take_answer(request: Request, budget: Budget, conversation: Conversation, key: str, word: str) -> None:
    member, held = request.member, request.member.held
    if held is None or held.key != key:
        raise JudgeError("That question has been answered, or a later one has taken its place.")
    if word == "YES" and held.mixed:
        _ask_again(request, key)
        return
    if word == "ORDERS":
        request.stale = held.stale or held.epoch != request.game.epoch
        request.unread = deque(numbered(held.lines))
    elif word == "CANCEL":
        _done(request)
        request.say("Your reply is dropped. Nothing was sent or filed.")
    else:
        _send(request, budget, _header(request, conversation), held.lines)
    member.held = None


def _send(request: Request, budget: Budget, header: Header, lines: Sequence[str]) -> None:
    signed = sending.check_allowed(request.game, request.member, header)
    text = request.hide("\n".join(lines)).strip("\n")
    budget.charge(lambda: _done(request, sending.send(request, header, text, signed=signed)), "press")


def _done(request: Request, key: str = "") -> None:
    """Nothing else in the mail is to be read. A bare reply to our answer goes where `key` says."""
    request.unread.clear()
    request.commands += 1
    request.answer.is_complete, request.answer.press_key = True, key
