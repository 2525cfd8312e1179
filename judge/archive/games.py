"""Bringing one game's folder up to date."""

import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from judge.archive import board, feeds, pages
from judge.archive.files import Folder
from judge.archive.update_state import GameLedger, Site, TurnSummary
from judge.core.rules import Rules
from judge.host.public import PublicGame, PublicTurn
from judge.store.history import Event, Kind

_TURNS_IN_FEED = 10


def write(game: PublicGame, rules: Rules[Any], folder: Folder, site: Site, revision: int, *, afresh: bool) -> None:
    old = GameLedger.read(folder)
    kept, turns = _still_kept(game, [] if afresh else old.turns)
    # The last kept turn is written again, for its link to the next and for the notices that have followed it.
    first = max(len(kept) - 1, 0)
    since = first - _TURNS_IN_FEED
    events = game.events_from(kept[since].id if since > 0 else 0)
    notices = _notices_by_turn(events)
    summaries = [*kept[:first], *(TurnSummary.of(turn, len(notices[turn.id])) for turn in turns)]

    scene = _version(game.scene, site)
    form = game.order_form()
    orders = form and board.orders_script(form)
    files = ["index.html", "rules.html", "feed.xml", "deadline.ics"]
    files += [*(["map.svg"] if scene else []), *([orders.name] if orders else [])]
    files += [turn.page for turn in summaries] + [turn.map for turn in summaries if turn.has_map]
    folder.create()
    folder.refuse_to_replace(sorted(set(files) - set(old.files)))
    if files != old.files:  # claim them first, so that none is forgotten if the process dies
        GameLedger(sorted({*old.files, *files}), kept).write(folder)

    game_pages = pages.GamePages(site, game, rules, summaries)
    for index, turn in enumerate(turns, first):
        if summaries[index].has_map and index >= len(kept):
            folder.write(summaries[index].map, rules.draw(turn.scene))
        picture = f"{summaries[index].map}?v={_version(turn.scene, site)}"
        folder.write(summaries[index].page, game_pages.turn(turn, index, picture, notices[turn.id]))
    if scene and (afresh or scene != old.scene):
        folder.write("map.svg", rules.draw(game.scene))
    if orders:
        folder.write(orders.name, orders.text)
    folder.write("feed.xml", feeds.atom(game, events, summaries, game_pages.url))
    folder.write("deadline.ics", feeds.calendar(game, events, revision, game_pages.url))
    folder.write("rules.html", game_pages.rules_page())
    latest = notices[turns[-1].id if turns else None]
    folder.write("index.html", game_pages.index(f"map.svg?v={scene}", orders.name if orders else "", latest))
    for name in sorted(set(old.files) - set(files)):
        folder.delete(name)
    GameLedger(files, summaries, scene).write(folder)


def _version(scene: object, site: Site) -> str:
    return "" if scene is None else board.digest(json.dumps([site.design, scene]))


def remove(folder: Folder) -> None:
    for name in GameLedger.read(folder).files:
        folder.delete(name)
    folder.abandon()


def _still_kept(game: PublicGame, written: Sequence[TurnSummary]) -> tuple[list[TurnSummary], list[PublicTurn]]:
    """The written turns that no rollback has taken back, and the game's turns from the last of them on."""
    pairs = zip(written, game.turn_ids, strict=False)
    kept = [summary for summary, _ in takewhile(lambda pair: pair[0].id == pair[1], pairs)]
    if kept:
        turns = game.turns_from(kept[-1].id)
        if turns[0].played.timestamp() == kept[-1].played:  # a restored database gives out the same ids again
            return kept, turns
    return [], game.turns_from(0)


def _notices_by_turn(events: Sequence[Event]) -> dict[int | None, list[Event]]:
    """What was announced after each turn's results. What came before the start is shown with the start."""
    notices: dict[int | None, list[Event]] = defaultdict(list)
    turn = next((event.turn for event in events if event.kind is Kind.RESULTS), None)
    for event in events:
        if event.kind is Kind.RESULTS:
            turn = event.turn
        else:
            notices[turn].append(event)
    return notices
