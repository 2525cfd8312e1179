"""What a game gives the host.

A game is an immutable state and functions over it. The state holds the position, the orders on file and the game's
own options. Rules read no clock and do no I/O beyond loading their own boards and grammars.

The host calls `new` at CREATE, `govern` for the master's lines, and `begin` when the seats are taken. Then, for each
phase, `submit` once for each mail and `advance` once at the end. A game subclasses `Rules` and inherits the
methods that have a body here.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from judge.core.play import Docket, Json, Level, Line, Pace, Power, Role, Roles, S, Status, Step, Table, Traits, Usage

if TYPE_CHECKING:  # `judge adjudicate` starts sooner without them
    from random import Random

    from judge.core.auditor import Auditor
    from judge.core.board_view import BoardView, OrderForm
    from judge.core.dice import Dice
    from judge.core.document import Briefing, Document

# A scripted player who sees only mail: given a subject and a text, it returns the lines of its answer, if any.
Correspondent: TypeAlias = Callable[[str, str], Sequence[str]]


class Rules(Protocol[S]):
    variant: str  # as CREATE names it
    title: str
    definition: Json  # all that `Family.restore` needs; stored with a game, which so keeps the board it began with
    powers: Sequence[Power]  # all that the options could bring into play
    paces: Mapping[str, Pace]  # the default for each kind of phase; SET MOVE, RETREAT and ADJUST name the keys
    reminders: Sequence[float] = (8,)  # in hours before the deadline
    traits: Traits
    usage: Sequence[Usage]

    # Forming

    def new(self) -> S: ...

    def seats(self, state: S) -> Sequence[Roles]: ...

    def reseat(self, state: S, taken: Sequence[Roles]) -> S:
        """Learn which roles each player holds. Called before `begin`, and after every later change."""
        return state

    def seat_computers(self, state: S, roles: Roles) -> S:
        """Learn which roles the judge plays itself. Called with `reseat`."""
        return state

    def name_players(self, state: S, names: Mapping[Roles, str]) -> S:
        """Learn the names by which the players may be called in public. Called with `reseat`."""
        return state

    def side(self, name: str) -> Roles:
        """The roles of the side that a sign-on names in place of a power, if it is one."""
        return frozenset()

    def begin(self, state: S, dice: Dice, docket: Docket) -> Step[S]:
        """Open the first phase. The first public notice becomes the body of the "Game Starting" mail."""

    # Playing

    def status(self, state: S) -> Status: ...

    def submit(self, state: S, roles: Roles, lines: Sequence[Line], *, stale: bool = False) -> Step[S]:
        """Take the order lines of one mail. There are no dice here, so nobody can fish for a throw.

        Notices to `roles` go into the reply. `stale` means that the mail was written during an earlier phase:
        refuse every order in it that does not name the phase it is for.
        """

    def submit_after_turn(self, state: S, roles: Roles, lines: Sequence[Line]) -> Step[S]:
        """`submit` for a reply to a mail of the phase just before, since a turn may leave part of a phase open."""
        return self.submit(state, roles, lines, stale=True)

    def could_be_orders(self, state: S, roles: Roles, line: str) -> bool:
        """Whether a line that `submit` passes over may yet be meant as what these roles must decide now."""
        return False

    def in_block(self, lines: Sequence[Line]) -> bool:
        """Whether these lines end inside a conditional or future block. SET WAIT then goes to `submit` too."""
        return False

    def may_be_for_later(self, state: S, lines: Sequence[Line]) -> bool:
        """Whether the last of these lines could tell of a later phase, and so must stay out of this one's receipts."""
        return self.in_block(lines) or self.in_block(lines[:-1])

    def years_left(self, state: S) -> range:
        """The years whose autumn retreats are still to come. Empty where a last year cannot be set."""
        return range(0)

    def sent_ahead(self, state: S) -> object:
        """What is on file for later phases, as a value that compares. An order key may not change it."""
        return None

    def in_text(self, lines: Sequence[Line]) -> bool:
        """Whether these lines end inside free text, where a sentence that begins like a command is not a try at one."""
        return False

    def govern(self, state: S, lines: Sequence[Line]) -> Step[S]:
        """Take the master's lines: the game's own settings, rulings, and edits of the position.

        Every change comes with a public notice. A line that is none of these is prose.
        """

    def advance(self, state: S, dice: Dice, docket: Docket) -> Step[S] | None:
        """End the phase, filling in for silence; the first public notice is its result. None: the master must rule."""

    def reopen(self, state: S) -> S:
        """After a rollback to `state`, make its orders changeable again."""
        return state

    def preview(self, state: S, roles: Roles, lines: Sequence[Line]) -> Step[S] | None:
        """Answer TRY in notices, from the public position and these lines alone. None if the game has no TRY."""
        return None

    # Telling

    def report(self, data: Json) -> Document:
        """A `Notice.report` laid out; as text, it is that notice's. Reports are stored, so this reads every form."""
        return ()

    def recap(self, data: Json) -> Document:
        """The same for a mail that also holds a later report, so that the position need not stand twice."""
        return self.report(data)

    def headlines(self, data: Json) -> Sequence[str]:
        """What matters most in that report, a sentence each and the weightiest first, for a forum's post."""
        return ()

    def brief(self, state: S, roles: Roles, reports: Sequence[Json]) -> Briefing | None:
        """These roles' own part of a phase's mail. It depends on nothing that another role keeps secret.

        `reports` are those of the turns since their last such mail, oldest first. There are none at the start, after
        a rollback, and for a player who has just come in. None: they get no mail now, and hear of this turn later.
        """
        from judge.core.document import Briefing

        return Briefing("send your orders" if roles & self.status(state).waiting else "")

    def moves(self, state: S, roles: Roles, place: str) -> Document:
        """Answer MOVES: what these roles may order now or, given a place as it was typed, what lies around it."""
        return ()

    def advice(self) -> Mapping[str, str]:
        """Commands to recommend to whoever creates a game of this variant, each with its reason."""
        return {}

    def primer(self) -> Document:
        """Answer RULES: the game in one screen for someone who has never played, and then a worked example."""
        return ()

    def numbered_rules(self) -> Mapping[str, str]:
        """The text of each rule that a refusal may cite, by its number, for RULE."""
        return {}

    def glossary(self) -> Mapping[str, str]:
        """The game's terms and what they mean, for HELP. Terms are in lower case."""
        return {}

    def hints(self, state: S, roles: Roles, reports: Sequence[Json]) -> Mapping[str, str]:
        """The rules that matter to these roles just now, each under a fixed name. A practice game tells each once."""
        return {}

    def welcome(self, state: S, roles: Roles) -> str:
        """Teach a new player the orders, by examples with their own units."""

    def prompt(self, state: S, roles: Roles) -> str:
        """What these roles can do now, for a player who comes in or back in the middle of a phase."""

    def on_file(self, state: S, roles: Roles) -> str:
        """These roles' orders in full, what is still missing, and warnings. Nothing of another role's."""

    def receipt(self, state: S, roles: Roles) -> Document:
        """`on_file` as a document."""
        from judge.core.document import preformatted

        return preformatted(self.on_file(state, roles))

    def describe(self, state: S) -> str:
        """The public position and the game's options."""

    def holdings(self, state: S) -> Mapping[Role, Sequence[str]]:
        """What each role has to its name, such as centres. Its count ranks the roles."""

    def standings(self, state: S) -> Table | None:
        """The players' ranking, where it is not that of the roles by their holdings."""
        return None

    def tables(self, state: S) -> Sequence[Table]:
        """Public tables for the archive."""
        return ()

    def gazetteer(self) -> Sequence[Table]:
        """The board's names and abbreviations, for GET MAP."""
        return ()

    def scene(self, state: S, roles: Roles) -> Json:
        """What `draw` needs for a map of the position with these roles' orders; with no roles, the public map."""
        return None

    def draw(self, scene: Json) -> str:
        """A scene as SVG. Scenes are stored, so this reads every form ever released."""
        raise LookupError(f"{self.title} has no map")

    def board_view(self, scene: Json) -> BoardView | None:
        """A public scene, for the archive's reader to browse."""
        return None

    def order_form(self, state: S) -> OrderForm | None:
        """The phase's legal orders, for tapping. None where orders are typed."""
        return None

    def colours(self) -> Mapping[Role, str]:
        """Each role's colour on the map, as "#rrggbb"."""
        return {}

    def phase_name(self, state: S) -> str:
        """The phase in words: "Spring 455"."""
        return self.status(state).phase

    def lead(self, state: S) -> str:
        """A sentence on who is ahead, and by how much. Empty if the counts of `holdings` tell it."""
        return ""

    def show(self, state: S) -> dict[str, Json]:
        """For `judge show`: "orders", and the keys of a position."""

    def filed_orders(self, state: S, role: Role) -> Sequence[str]:
        """One role's part of the "orders" of `show`."""
        return list(self.show(state)["orders"].get(role, ()))

    # Scripted players

    def play(self, state: S, roles: Roles, random: Random, level: Level = Level.SIMPLE) -> Sequence[str]:
        """The lines of a sensible legal mail for these roles, chosen without a look at anyone else's orders."""

    def share(self, state: S, roles: Roles) -> float:
        """How well these roles did, from 0 to 1: all for a win, or else their share of the squares of the holdings."""
        if winners := self.status(state).winners:
            return float(bool(roles & winners))
        squares = {role: len(held) ** 2 for role, held in self.holdings(state).items()}
        return sum(squares.get(role, 0) for role in roles) / (sum(squares.values()) or 1)

    def correspondent(self, roles: Roles, random: Random) -> Correspondent: ...

    def outcomes(self, state: S) -> Sequence[str]:
        """What `judge simulate` counts at the end of a game, such as "France wins"."""

    # Storing

    def auditor(self) -> Auditor[S] | None:
        """What `judge verify` needs of a game with dice."""
        return None

    def dump(self, state: S) -> Json: ...

    def load(self, data: Json) -> S:
        """Read every format ever released."""


class Family(Protocol):
    """A package of rules and its variants. `folder` is where the operator keeps board files, if anywhere."""

    def variants(self, folder: Path | None) -> Sequence[str]: ...

    def open(self, variant: str, folder: Path | None) -> Rules[Any]: ...

    def restore(self, definition: Json) -> Rules[Any]: ...

    def adjudicate(self, case: dict[str, Json]) -> list[Json] | None:
        """The positions for a case of `judge adjudicate`, or None if its board is not of this family."""
        return None
