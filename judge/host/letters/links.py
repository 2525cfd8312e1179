"""A game's addresses in the archive, for its mails."""

from urllib.parse import quote, urlencode

from judge.config.policy import Policy
from judge.core.document import Document, Link
from judge.host.game import UNDER_WAY, Game, Member
from judge.host.seats import order_keys


def folder_of(name: str, secret: str) -> str:
    """Where in the archive a game's pages are."""
    return f"{name}-{secret}" if secret else name


def pages_url(game: Game, policy: Policy) -> str:
    """With its last slash. Empty if the game has no pages, or the judge does not know where they are served."""
    if not (policy.archive_url and game.settings.is_archived):
        return ""
    return f"{policy.archive_url}/{folder_of(game.name, game.settings.archive_secret)}/"


def links(game: Game, policy: Policy, reader: Member) -> Document:
    """To the board, and to the last turn's page. Only the fragment says who the reader is, and no server sees that."""
    url = pages_url(game, policy)
    if not url:
        return ()
    turn = Link("This turn on the web", f"{url}turn-{game.turn - 1}.html{_fragment(reader)}")
    return (*board_link(game, policy, reader), *([turn] if game.clock else []))


def board_link(game: Game, policy: Policy, reader: Member) -> Document:
    url = pages_url(game, policy)
    if not url:
        return ()
    board = f"{url}index.html?v={game.epoch}"  # an address that no cache has from an earlier phase
    acts = game.stage in UNDER_WAY and reader.roles & game.status.acting
    if acts and game.rules.traits.tapped_orders and not reader.forum_name:  # a forum name's mail goes to other people
        key = str(order_keys.issue(reader, game.epoch))
        return (Link("Or tap your orders on the board", board + _fragment(reader, key=key)),)
    return (Link("The game on the web", board + _fragment(reader)),)


def _fragment(reader: Member, **more: str) -> str:
    fields = {"seat": ",".join(sorted(reader.roles)), **more}
    return f"#{urlencode(fields, safe=',', quote_via=quote)}" if reader.roles else ""
