"""Commands that ask, and change nothing."""

import json
import re
from collections.abc import Iterable
from datetime import time, timedelta
from functools import partial
from itertools import chain
from typing import Any

from judge.core.document import Block, Document, Item, Items, Link, Paragraph, Shaped, Strong, preformatted
from judge.core.errors import JudgeError
from judge.core.lines import clean
from judge.core.names import Names
from judge.core.play import Table
from judge.core.words import count, tabulate, wrap
from judge.host import audit, public, turns
from judge.host.clock.dates import read_date
from judge.host.commands.parse import value
from judge.host.commands.table import NotACommand, Who, command
from judge.host.game import Game, Stage
from judge.host.letters import help, links, listing, mapping_tools
from judge.host.requests.request import Request
from judge.host.seats import seating
from judge.host.seats.powers import key
from judge.mail.model import Picture
from judge.store import games, history
from judge.store.history import Event, Kind, Turn

MOST_GAMES_LISTED = 300
MOST_GAMES_IN_FULL = 50
USUAL_HISTORY = timedelta(days=7)
USUAL_HISTORY_LINES = 1000
MOST_HISTORY_LINES = 20_000
MOST_HISTORY_CHARACTERS = 400_000
_LONGEST_PLAIN_RECORD = 300_000

for _option in ("from", "to", "lines", "exclstart", "exclend", "broad"):
    value(f"history_{_option}")(partial(lambda name, given=True: (name, given), _option))


def _game(request: Request, name: str | None) -> Game:
    """The game that a question is about, if the sender may ask."""
    if name is None:
        if not request.entered:
            raise JudgeError("Name the game, or sign on first.")
        return request.game
    game = request.require_game(name)
    if game.settings.key and not _is_own(request, game):
        raise JudgeError(f"'{game.name}' is private. Sign on to it first.")
    return game


def _is_own(request: Request, game: Game) -> bool:
    return request.entered is not None and request.game is game


def _details(request: Request, game: Game) -> Document:
    own = _is_own(request, game)
    unmasked = own and request.sees_all
    url = "" if game.settings.archive_secret and not own else links.pages_url(game, request.mailer.policy)
    deadline = listing.deadline_note(game, request.mailer.now, request.member if own else None)
    return (
        Paragraph(listing.progress(game)),
        *([deadline] if game.stage is Stage.RUNNING else []),
        *listing.awaited_note(game, unmasked=unmasked),
        listing.settings(game),
        listing.roster(game, unmasked=unmasked),
        *preformatted(seating.master_plays_note(game)),
        Shaped(listing.heading(game, request.mailer.policy)),
        *preformatted(game.rules.describe(game.state)),
        *([Link("Maps and results", url)] if url else []),
    )


@command("LIST [game or FULL]", Who.ANYONE, "LIST", "LIST demo", everyday=True)
def list_(request: Request, name: str | None) -> None:
    """The public games; or one game's deadline, settings, players, awaited powers and position."""
    full = (name or "").lower() == "full"
    if not full and (name or request.entered):
        request.add(*_details(request, _game(request, name)))
        return
    names, total = games.listed(request.db, MOST_GAMES_LISTED)
    lines: list[Item] = []
    details: list[Block] = []
    for game in filter(None, map(request.find_game, names)):
        private = f"'{game.name}' ({game.rules.title}) is private: joining needs a key." if game.settings.key else ""
        lines.append(Item(f"{private or listing.progress(game)} {game.settings.comment}".strip()))
        if full and not private and len(lines) <= MOST_GAMES_IN_FULL:
            details += _details(request, game)
    cut = f" These are the first {len(names)}, forming games ahead." * (total > len(names))
    request.add(Paragraph(f"This judge lists {count(total, 'game')}.{cut}"), Items(tuple(lines)), *details)


@command("SUMMARY [game]", Who.ANYONE, "SUMMARY demo", everyday=True)
def summary(request: Request, name: str | None) -> None:
    """The players, the replacements, and who held what year by year. Also STATUS."""
    game = _game(request, name)
    unmasked = _is_own(request, game) and request.sees_all
    request.add(Paragraph(listing.progress(game)), listing.roster(game, unmasked=unmasked))
    request.show(listing.departures(game, unmasked=unmasked), *map(tabulate, _holdings_tables(request, game)))


def _holdings_tables(request: Request, game: Game) -> list[Table]:
    rules, powers = game.rules, game.powers
    if standings := rules.standings(game.state):
        return [standings]
    by_period = public.holdings_by_period(request.db, game)
    if not by_period:
        return []
    what = rules.traits.holding
    counts = tuple((period, *(str(len(held.get(p.role, ()))) for p in powers)) for period, held in by_period.items())
    owners = [{each: p.letter for p in powers for each in held.get(p.role, ())} for held in by_period.values()]
    rows = [(each, "".join(owner.get(each, ".") for owner in owners)) for each in sorted(set().union(*owners))]
    return [
        Table(f"Number of {what}:", ("", *(power.letter for power in powers)), counts),
        Table(f"Owners of {what}, one letter for each row above:", ("", "Start onwards"), tuple(rows)),
    ]


@command(
    "HISTORY [game] [FROM <date>] [TO <date>] [LINES <n>]",
    Who.ANYONE,
    "HISTORY demo",
    "HISTORY demo FROM Jan 1 LINES 5000",
    "HISTORY demo EXCLSTART S2999M",
    everyday=True,
)
def history_(request: Request, name: str | None, *given: tuple[str, Any]) -> None:
    """What an observer saw, by default in the last 7 days and up to 1000 lines. If there is more, you get the latest,
    and never part of a turn. EXCLSTART and a phase gives the results from before that phase instead, EXCLEND and a
    phase those after it too, and BROAD adds the notices."""
    game, options = _game(request, name), dict(given)
    played = {turn.id: turn for turn in history.turns(request.db, game.name)}
    every = [
        mapping_tools.rolled_back(event) if event.kind is Kind.RESULTS and event.turn not in played else event
        for event in history.events(request.db, game.name)
    ]
    by_phase = "exclstart" in options
    asked = _outside_phases(game, played, every, options) if by_phase else _between_dates(request, game, every, options)
    if not asked:
        request.say(f"Nothing happened in '{game.name}' in that time.")
        return
    needed = _last_season(game, played, every, asked)
    wanted = needed | {event.id for event in asked}
    mails = {event.id: mapping_tools.as_mail(game, request.mailer, event) for event in every if event.id in wanted}
    most = min(options.get("lines", MOST_HISTORY_LINES if by_phase else USUAL_HISTORY_LINES), MOST_HISTORY_LINES)
    shown = _latest(mails, needed, most)
    if len(shown) < len(mails):
        request.say(
            f"That is {_lines(shown)} lines of {_lines(mails.values())}, the latest. For the rest, ask with more LINES "
            "or with an earlier TO."
        )
    has_turns = needed and game.turn > 1  # the start alone has its own heading
    request.show(mapping_tools.history_heading(game, request.mailer.policy) if has_turns else "", *shown)


def _last_season(game: Game, played: dict[int, Turn], every: list[Event], asked: list[Event]) -> set[int]:
    """The ids of the last results asked for, and of those back to their moves, without which no map can be drawn."""
    last = max((event.id for event in asked if event.kind is Kind.RESULTS), default=0)
    results = [event for event in every if event.kind is Kind.RESULTS and event.id <= last]
    least = mapping_tools.TURNS_OF_A_WON_GAME if game.status.winners else 1
    needed = set()
    for event in reversed(results):
        needed.add(event.id)
        before = game.rules.load(played[event.turn or 0].before)
        if len(needed) >= least and game.rules.status(before).pace == "move":
            break
    return needed


def _latest(mails: dict[int, str], needed: set[int], most_lines: int) -> list[str]:
    """Those that are needed, and as many more of the latest as the limits allow."""
    kept = {number: mails[number] for number in needed}
    lines, size = _lines(kept.values()), sum(map(len, kept.values()))
    for number in sorted(mails.keys() - needed, reverse=True):
        lines, size = lines + _lines([mails[number]]), size + len(mails[number])
        if lines > most_lines or size > MOST_HISTORY_CHARACTERS:
            break
        kept[number] = mails[number]
    return [kept[number] for number in sorted(kept)]


def _lines(mails: Iterable[str]) -> int:
    return sum(mail.count("\n") + 2 for mail in mails)


def _between_dates(request: Request, game: Game, events: list[Event], options: dict[str, Any]) -> list[Event]:
    now = request.mailer.now
    end = read_date(options["to"], now, game.zone, time.max, past=True) if "to" in options else now
    start = (
        read_date(options["from"], now, game.zone, time.min, past=True) if "from" in options else end - USUAL_HISTORY
    )
    return [event for event in events if start <= event.time <= end]


def _outside_phases(game: Game, by_id: dict[int, Turn], events: list[Event], options: dict[str, Any]) -> list[Event]:
    """A phase that has not been played counts as the end of the game."""
    played = by_id.values()
    first, last = (
        next((t.number for t in played if turns.names_phase(options.get(word, "?"), t.phase, t.label)), game.turn)
        for word in ("exclstart", "exclend")
    )
    wanted = {turn.id for turn in played if not first <= turn.number <= last}
    return [e for e in events if (e.turn in wanted if e.kind is Kind.RESULTS else "broad" in options)]


@command("RESULTS [game] [turn]", Who.ANYONE, "RESULTS demo", "RESULTS demo S1901M", everyday=True)
def results(request: Request, *words: str) -> None:
    """One turn's results and map again: the last, or one named by its phase or number."""
    if len(words) > 4:
        raise NotACommand
    named = bool(words) and (request.find_game(words[0]) is not None or not request.entered)
    game = _game(request, words[0] if named else None)
    turn = turns.find_turn(game, request.mailer, " ".join(words[named:]) or None)
    event = next(e for e in history.events(request.db, game.name) if e.turn == turn.id and e.kind is Kind.RESULTS)
    request.show(event.text)
    request.attach_map(game, event.scene)


@command("RECORD [game]", Who.ANYONE, "RECORD demo", everyday=True)
def record(request: Request, name: str | None) -> None:
    """Every throw of the dice so far. Once the game is over, also the file that `judge verify` checks."""
    game = _game(request, name)
    if not game.seeds:
        request.say(f"'{game.name}' has thrown no dice.")
        return
    request.answer.attachments.append((f"{game.name}-throws.txt", audit.list_throws(request.db, game)))
    request.say("The list of throws is attached.")
    if game.stage is Stage.OVER:
        text = json.dumps(audit.record(request.db, request.editions, game))
        file = f"{game.name}-record.json{'.gz' * (len(text) > _LONGEST_PLAIN_RECORD)}"
        request.answer.attachments.append((file, text))
        request.say(f"So is the game's record. Check it with: judge verify {file}")


@command("MAP [game]", Who.ANYONE, "MAP demo", everyday=True)
def map_(request: Request, name: str | None) -> None:
    """A map of the board as it stands."""
    game = _game(request, name)
    scene = game.rules.scene(game.state, frozenset())
    request.attach_map(game, scene)
    request.show(f"{game.rules.title} has no map." if scene is None else "", game.rules.describe(game.state))


@command("HELP [command, term or variant]", Who.ANYONE, "HELP", "HELP PRESS", "HELP standoff", everyday=True)
def help_(request: Request, topic: str | None) -> None:
    """List the commands, explain one or a term of the game, or show a variant's orders."""
    variants, topic = request.catalogue.variants(), topic and clean(topic).rstrip(".!?,; ")
    if topic and topic.lower() in variants:
        request.show(help.explain_orders(request.catalogue.open(topic)[1].usage))
        return
    if topic is None:
        request.add(*help.overview(variants, request.game.rules.usage if request.entered else ()))
        return
    if not (explanation := explain(request, topic)):
        if len(topic.split()) > 1:
            raise NotACommand
        raise JudgeError(
            "There is no help under that name. HELP alone lists the commands, and RULES explains the game."
        )
    request.add(*explanation)


def explain(request: Request, topic: str) -> Document:
    """What HELP has on a command or a term, if anything."""
    catalogue = request.catalogue
    rules = request.game.rules if request.entered else catalogue.open(catalogue.variants()[0])[1]
    text = help.about(topic, rules.usage)
    return (*_terms(request, topic, anywhere=not text), *preformatted(text))


def _terms(request: Request, topic: str, *, anywhere: bool) -> Document:
    """What a word means in the sender's game; failing that, if `anywhere`, in the first variant that has it."""
    word = re.sub(r"^(?:what(?: is|'s| are) |(?:with|on|about) )?(?:an? |the )?", "", topic.lower())
    variants = request.catalogue.variants()[: None if anywhere else int(not request.entered)]
    for rules in chain(
        [request.game.rules] if request.entered else [], (request.catalogue.open(v)[1] for v in variants)
    ):
        glossary = rules.glossary()
        terms = Names((term, term) for term in glossary)
        if found := terms.exact(word) or terms.exact(word.removesuffix("s")) or terms.exact(word.replace("ter", "tre")):
            return (
                Paragraph(
                    (Strong(f"{topic if word == topic.lower() else word} ({rules.title}): "), glossary[found[0]])
                ),
            )
    return ()


@command("GET <file>", Who.ANYONE, "GET deadlines", "GET map", everyday=True)
def get(request: Request, file: str) -> None:
    """The files of the older judges: info, index, syntax, deadlines, press, form, flist and package; info.variant for
    a variant's orders; map or map.variant for its board, with every name and abbreviation. Also SEND."""
    kind, _, variant = file.lower().partition(".")
    if kind == "map":
        _send_board(request, variant)
    elif kind == "info" and variant:
        help_(request, request.catalogue.open(variant)[1].variant)
    elif kind in ("info", "index", "flist", "help"):
        request.add(*help.overview(request.catalogue.variants(), ()), *preformatted(help.about("get", ())))
    elif kind == "package":
        request.show(*(help.explain(each.usage, each.meaning, each.examples) for each in help.listed()))
    elif kind in ("syntax", *help.TOPICS):
        help_(request, kind)
    else:
        raise JudgeError("This judge has no such file. HELP GET lists those that it has.")


def _send_board(request: Request, variant: str) -> None:
    if request.entered and not variant:
        edition, rules, state = request.game.edition, request.game.rules, request.game.state
    else:
        family, rules = request.catalogue.open(variant or request.catalogue.variants()[0])
        edition, state = request.editions.keep(family, rules.definition), rules.new()
    if (scene := rules.scene(state, frozenset())) is not None:
        request.answer.picture = Picture(edition, scene)
    request.show(wrap(key(rules.powers), "Power letters: "), *map(tabulate, rules.gazetteer()))
