"""What a reader can subscribe to: a game's Atom feed, and its deadline as a calendar."""

import uuid
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import icalendar

from judge.archive.pages import render
from judge.archive.update_state import TurnSummary
from judge.host.public import PublicGame
from judge.store.history import Event, Kind

_ENTRIES = 30


class FeedEntry(NamedTuple):
    id: str
    link: str
    title: str
    event: Event


def _identity(game: PublicGame, url: str, what: str) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{url or game.name}#{what}")


def _updated(events: Sequence[Event]) -> datetime:
    return events[-1].time if events else datetime.fromtimestamp(0, UTC)


def atom(game: PublicGame, events: Sequence[Event], turns: Sequence[TurnSummary], url: str) -> str:
    by_id = {turn.id: turn for turn in turns}
    page = turns[0].page if turns else "index.html"
    entries = []
    for event in events:
        title = event.subject
        if event.kind is Kind.RESULTS and event.turn in by_id:
            turn = by_id[event.turn]
            page, title = turn.page, f"{turn.name}: results" if turn.number else "The game begins"
        anchor = "" if event.kind is Kind.RESULTS else f"#notice-{event.id}"
        identity = _identity(game, url, f"{event.id}/{event.time.timestamp()}")
        entries.append(FeedEntry(identity.urn, f"{url}{page}{anchor}", title, event))
    newest = entries[: -_ENTRIES - 1 : -1]
    return render(
        "feed.xml", game=game, url=url, id=_identity(game, url, "").urn, updated=_updated(events), entries=newest
    )


def calendar(game: PublicGame, events: Sequence[Event], revision: int, url: str) -> str:
    """One event for the present phase. When its deadline moves, so does the event."""
    found = icalendar.Calendar()
    found.add("prodid", "-//judge//archive//EN")
    found.add("version", "2.0")
    found.add("x-wr-calname", f"Deadlines of {game.name}")
    found.add_component(icalendar.Timezone.from_tzid("UTC"))  # a calendar must have a component (RFC 5545, 3.6)
    if game.deadline:
        event = icalendar.Event()
        event.add("uid", str(_identity(game, url, f"deadline/{game.phase}")))
        event.add("sequence", revision)
        event.add("dtstamp", _updated(events))
        event.add("dtstart", game.deadline.astimezone(UTC))
        event.add("summary", f"{game.name}: deadline for {game.phase_name}")
        event.add("transp", "TRANSPARENT")
        if url:
            event.add("url", f"{url}index.html")
        found.add_component(event)
    return str(found.to_ical().decode())
