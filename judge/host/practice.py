"""Practice games: one person against computer players. They have no master, no deadlines, and no mail but replies."""

from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom
from typing import Any

from judge.core.document import Briefing, Document, Heading, Items, Map, Paragraph, Shaped, Strong, Tone
from judge.core.errors import JudgeError
from judge.core.play import Doubt, Json, Level, Outcome, Role
from judge.core.rules import Rules
from judge.core.words import join
from judge.host import endings, turns
from judge.host.clock.timing import PRACTICE_IDLE
from judge.host.game import Game, Member, Rank, Settings, Stage, new_secret
from judge.host.requests.request import Request
from judge.host.seats import seating
from judge.host.storage import save_game
from judge.store import games, history
from judge.store.history import Kind

MOST_AT_ONCE = 3
_MOST_PHASES = 12  # played for one mail while the person has nothing to decide
_NOT_PLAYED = (
    "The phase has not been played yet, as your orders may not be what you meant. Look them over, and reply with any "
    "that you want to change. To play them as they are, send one of them again."
)


def start(
    request: Request, family: str, rules: Rules[Any], role: Role | None, others: Sequence[str], level: Level
) -> None:
    """`others`: the variants to mention, for someone who named none."""
    _check_allowed(request, rules)
    sender, mailer = request.mail.sender, request.mailer
    names = (f"practice{games.last_seat(request.db) + number}" for number in range(1, 1_000_000))
    name = next(each for each in names if not games.exists(request.db, each))
    # Nobody knows its key, so nobody else can watch it or ask about it.
    settings = Settings(mailer.policy.zone, dict(rules.paces), auto_process=False, practice=True)
    settings.key = request.passwords.hash(new_secret())
    game = Game(name, mailer.now, request.editions.keep(family, rules.definition), rules, rules.new(), settings)
    save_game(request.db, game)
    games.note_practice(request.db, name, sender)
    own = next((seat for seat in game.seats if role in seat), None) or SystemRandom().choice(game.seats)
    for seat in game.seats:
        player = seating.new_member(game, mailer, Rank.PLAYER, sender if seat == own else None)
        player.roles, player.dummy, player.level = seat, seat != own, level
        game.members.append(player)
    (person,) = game.members_at(sender)
    request.pass_over_orders()
    request.enter(game, person, by_token=True)  # no sign-on is among the mail's commands
    turns.begin(game, replace(mailer, silent=True))
    request.say(
        f"You play {game.names(own)} in a practice game of {rules.title}, against the computer. There is no deadline: "
        "reply with your orders, and the next phase comes straight back. RULES explains the game, and RESIGN ends "
        f"this one. Left alone for {PRACTICE_IDLE.days} days, it is cleared away."
    )
    if others:
        request.say(f"For another game, put its name after PRACTICE: {join(others, 'or')}.")
    if rules.traits.strong_player:
        (other,) = set(Level) - {level}
        request.say(f"Your opponents are {level} players. For {other} ones: PRACTICE {rules.variant} {other.upper()}")
    _show_phase(request, person, _play_on(request, person, first=False))


def _check_allowed(request: Request, rules: Rules[Any]) -> None:
    request.require_creator()
    if request.entered and (not request.by_token or request.commands > 1 or _has_orders(request)):
        raise JudgeError("PRACTICE starts another game, so it needs a mail of its own.")
    if rules.traits.open_table:
        raise JudgeError(f"{rules.title} is fought out on a table, so it has no practice game.")
    if games.count_practice(request.db, request.mail.sender) >= MOST_AT_ONCE:
        raise JudgeError(
            f"One address may have {MOST_AT_ONCE} practice games at once. To end one, answer its last mail with RESIGN."
        )


def _has_orders(request: Request) -> bool:
    verdicts = request.game.verdicts_on(request.member.roles, request.orders)
    return request.ordered or any(each.outcome is not Outcome.PROSE for each in verdicts)


def go_on(request: Request) -> None:
    """Play the phase that a mail has ordered, unless it had a mistake in it. A doubt holds it for one mail."""
    game, person = request.game, request.seat
    if not (person and request.filed and game.stage is Stage.RUNNING):
        return
    asked = f"doubt in turn {game.turn}"
    if asked not in person.hints and not game.rules.traits.throws_dice and _is_in_doubt(request, person):
        person.hints.append(asked)
        request.add(Paragraph(_NOT_PLAYED, Tone.ACTION))
        return
    if request.flagged or person.activity.wait:
        return
    if game.rules.traits.throws_dice and person in game.missing():  # a draft: dice cannot be taken back
        return
    _show_phase(request, person, _play_on(request, person, first=True))


def _is_in_doubt(request: Request, person: Member) -> bool:
    game, answer = request.game, request.answer
    return (
        any(isinstance(remark, Doubt) for _, remark in answer.interpretations)
        or bool(answer.prose and person in game.missing())  # it may have been the order that is missing
        or _warns(game.rules.receipt(game.state, person.roles))
    )


def _warns(receipt: Document) -> bool:
    return any(
        _warns(block.blocks) if isinstance(block, Shaped) else any(item.tone is Tone.ACTION for item in block.items)
        for block in receipt
        if isinstance(block, Shaped | Items)
    )


def _play_on(request: Request, person: Member, *, first: bool) -> list[Json]:
    """Play until the person has something to decide, and return the reports. `first`: they have just decided."""
    game, mailer, began = request.game, replace(request.mailer, silent=True), request.game.turn
    while game.stage is Stage.RUNNING and game.turn - began < _MOST_PHASES:
        if not person.roles & game.status.alive:
            endings.end(game, mailer, endings.Ending("Game Over", "You are out of the game."))
        elif (person.roles & game.status.acting and (game.turn > began or not first)) or not turns.play_phase(
            game, mailer
        ):
            break
    return history.last_reports(request.db, game.name, game.turn - began)


def _show_phase(request: Request, person: Member, reports: list[Json]) -> None:
    game, rules = request.game, request.game.rules
    briefing = rules.brief(game.state, person.roles, reports) or Briefing()
    if game.stage is Stage.OVER:
        request.add(Paragraph(f"The game is over. {game.ending} Reply with PRACTICE for another.", Tone.GOOD))
    else:
        request.add(Paragraph(Strong(f"{game.title_of(person)}: {briefing.task or 'nothing to do'}."), Tone.ACTION))
        request.add(*briefing.todo)
    for name, hint in rules.hints(game.state, person.roles, reports).items():
        if name not in person.hints:
            person.hints.append(name)
            request.add(Paragraph((Strong("Hint: "), hint), Tone.GOOD))
    goal = () if game.stage is Stage.OVER else briefing.goal
    request.add(*briefing.news, *goal, *briefing.board, Heading("The whole game"))
    events = history.events(request.db, game.name, from_turn=game.last_results or 0)
    last = next(event for event in events if event.kind is Kind.RESULTS)
    if last.scene is not None:
        request.add(Map(last.scene, "The whole map"))
        request.attach_map(game, last.scene)
    request.add(*(block for report in reports[:-1] for block in rules.recap(report)), *rules.report(last.report))
    request.answer.is_complete = True
