"""Whether and where a game has web pages."""

import secrets

from judge.core.document import Paragraph
from judge.host.commands.settings import changed
from judge.host.commands.table import Keyword, Who, command
from judge.host.letters import links
from judge.host.requests.request import Request


@command("SET [NO] ARCHIVE", Who.MASTER, "SET ARCHIVE", keyword=Keyword.SWITCH)
def set_archive(request: Request, on: bool) -> None:
    """Put the game in the judge's web archive although it is unlisted or has a key, or keep a listed game out."""
    settings = request.game.settings
    settings.archive, settings.archive_secret = on, ""
    changed(request, f"The game is {'' if on else 'not '}in the web archive.")


@command("SET ARCHIVE SECRET", Who.MASTER, "SET ARCHIVE SECRET")
def set_secret_archive(request: Request) -> None:
    """Give the game its web pages, and its board to tap, at an unguessable address that only its own mails give.
    For a new address, send SET NO ARCHIVE first."""
    game, mailer = request.game, request.mailer
    is_new = not game.settings.archive_secret
    if is_new:
        game.settings.archive, game.settings.archive_secret = True, secrets.token_hex(12)
        changed(request, "The game has web pages at a secret address.")  # this notice reaches forums too
    url = links.pages_url(game, mailer.policy)
    if not url:
        folder = links.folder_of(game.name, game.settings.archive_secret)
        request.say(
            f"They are in the archive's folder {folder}. Mails can link to it once the operator sets archive_url."
        )
        return
    request.show(f"Its pages are at\n{url}")
    news = Paragraph(
        f"'{game.name}' has web pages. Anyone who has their address can read them, so keep it to the game."
    )
    for member in game.members if is_new else ():
        if member.addresses and member is not request.member:
            mailer.tell(game, member, "Web Pages", (news, *links.board_link(game, mailer.policy, member)))
