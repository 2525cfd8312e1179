"""Following the demo's game: what to say of it as it goes, when to stop, and which mails to show."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlite_utils import Database

from judge.core.play import Json, Role, Status
from judge.core.words import WIDTH, count, join
from judge.demo.scripted_game import ScriptedGame
from judge.store import history
from judge.store.history import Turn

_FEWEST_PERIODS = 4
_MOST_PERIODS = 8
_SEVERAL = 3
_LINES_SHOWN = 80


class Narrator:
    def __init__(self, scripted: ScriptedGame, db: Database) -> None:
        self._game, self._rules, self._db = scripted, scripted.rules, db
        self._turns: list[Turn] = []
        self._states: list[Any] = []  # as each turn left the game
        self._periods = 0
        self.status: Status | None = None

    def catch_up(self) -> list[str]:
        """A line for each period that has ended since the last call."""
        news = []
        for turn in history.turns(self._db, self._game.name, from_id=self._turns[-1].id + 1 if self._turns else 0):
            state = self._rules.load(turn.after)
            before, self.status = self.status, self._rules.status(state)
            self._turns.append(turn)
            self._states.append(state)
            if before is None:
                news.append("The game has started.")
            elif before.period != self.status.period or self.is_over:
                self._periods += 1
                news.append(f"{before.period}: {self._leaders(self._rules.holdings(state))}")
        return news

    @property
    def phases(self) -> int:
        return max(0, len(self._turns) - 1)

    @property
    def is_over(self) -> bool:
        return self.status is not None and self.status.winners is not None

    def has_shown_enough(self) -> bool:
        if self.is_over or not self._rules.traits.votes:
            return self.is_over
        # A game that its players may have to end by a vote could go on for ever.
        return self._periods >= _MOST_PERIODS or (
            self._periods >= _FEWEST_PERIODS and len(self._grown()) >= _SEVERAL and self._new_homes() != []
        )

    def _names(self, roles: Sequence[Role]) -> list[str]:
        names = {power.role: power.name for power in self._rules.powers}
        return [names[role] for role in roles]

    def _leaders(self, holdings: Mapping[Role, Sequence[str]]) -> str:
        best = sorted(holdings, key=lambda role: (-len(holdings[role]), role))[:_SEVERAL]
        counts = (f"{name} {len(holdings[role])}" for name, role in zip(self._names(best), best, strict=True))
        return f"most {self._rules.traits.holding}: {', '.join(counts)}"

    def _grown(self) -> list[Role]:
        first, last = self._rules.holdings(self._states[0]), self._rules.holdings(self._states[-1])
        return sorted(role for role in last if len(last[role]) > len(first.get(role, ())))

    def _new_homes(self) -> list[Role] | None:
        """Who has named a home. None in a game whose homes are fixed: only Invasions has realms."""
        first: Json = self._rules.show(self._states[0]).get("realms")
        last: Json = self._rules.show(self._states[-1]).get("realms")
        return sorted(role for role in last if set(last[role]["hsc"]) - set(first[role]["hsc"])) if first else None

    def summary(self) -> str:
        played = f"{count(self.phases, 'phase')} played, in {count(self._game.mails, 'mail')}."
        if self.status and self.status.winners is not None:
            winners = join(self._names(sorted(self.status.winners)))
            return f"{played} {f'The game is won by {winners}.' if winners else 'The game is over.'}"
        homes = self._new_homes()
        named = f" Homes have been named by {join(self._names(homes))}." if homes else ""
        return f"{played} Powers that have grown: {len(self._grown())}.{named}"

    def mails(self) -> list[str]:
        """Two mails to the player who was asked most often: their last winter, if the game has any, and a late turn."""
        player = max(self._game.players, key=lambda each: len(each.answered))
        asked = [mail for mail in player.answered if not mail.subject.startswith("Re:")]
        winters = [status.label for status in map(self._rules.status, self._states) if status.pace == "adjust"]
        in_winter = [mail for mail in asked if any(f":: Deadline: {label}" in mail.text for label in winters)]
        shown = [mail for mail in asked if mail not in in_winter][-1:] + in_winter[-1:]
        return [_excerpt(player.address, mail.subject, mail.text) for mail in sorted(shown, key=asked.index)]


def _excerpt(recipient: str, subject: str, text: str) -> str:
    lines = text.rstrip().splitlines()
    if len(lines) > _LINES_SHOWN + 10:
        lines[_LINES_SHOWN:] = [f"[and {len(lines) - _LINES_SHOWN} more lines]"]
    return "\n".join(["-" * WIDTH, f"To: {recipient}", f"Subject: {subject}", "", *lines, "-" * WIDTH])
