"""What a battle is, and how it can end."""

from enum import StrEnum
from typing import NamedTuple

from judge.games.campaign.realms import Realm


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Theatre(StrEnum):
    HUNDRED_YEARS_WAR = "hundred-years-war"
    GERMAN_TURMOIL = "german-turmoil"
    HORDE = "horde"
    BALKANS = "balkans"

    @property
    def in_prose(self) -> str:
        return _THEATRE_NAMES[self]


_THEATRE_NAMES = {
    Theatre.HUNDRED_YEARS_WAR: "the Hundred Years' War",
    Theatre.GERMAN_TURMOIL: "German turmoil",
    Theatre.HORDE: "the Horde rides",
    Theatre.BALKANS: "the Balkan problem",
}


class Kind(StrEnum):
    ATTACK = "attack"
    INVASION = "invasion"
    REVOLT = "revolt"
    CIVIL_WAR = "civil-war"
    SIEGE = "siege"


class Side(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"

    @property
    def other(self) -> "Side":
        return Side.DEFENDER if self is Side.ATTACKER else Side.ATTACKER


class Result(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"
    DRAW = "draw"

    @property
    def winner(self) -> Side | None:
        return None if self is Result.DRAW else Side(self.value)


class Battle(NamedTuple):
    attacker: Realm
    defender: Realm
    kind: Kind = Kind.ATTACK

    def realm(self, side: Side) -> Realm:
        return self.attacker if side is Side.ATTACKER else self.defender

    def winner(self, result: Result) -> Realm | None:
        return self.realm(result.winner) if result.winner else None

    def loser(self, result: Result) -> Realm | None:
        return self.realm(result.winner.other) if result.winner else None

    def name(self, side: Side) -> str:
        """What tells this side from the other, even when a realm fights itself."""
        return f"the {side}" if self.attacker is self.defender else self.realm(side).in_prose

    def does(self, side: Side, verb: str) -> str:
        return f"the {side} {verb}s" if self.attacker is self.defender else self.realm(side).does(verb)

    def outcome(self, result: Result) -> str:
        """As in "England wins"; RESULT reads it back."""
        return self.does(result.winner, "win") if result.winner else "draw"

    @property
    def title(self) -> str:
        attacker, defender = self.attacker, self.defender.in_prose
        match self.kind:
            case Kind.ATTACK:
                return f"{attacker.does('attack')} {defender}"
            case Kind.INVASION:
                return f"{attacker.does('invade')} {defender}"
            case Kind.REVOLT:
                return f"{attacker.does('revolt')} against {defender}"
            case Kind.CIVIL_WAR:
                return f"civil war in {defender}"
            case Kind.SIEGE:
                return f"{attacker.does('besiege')} Constantinople"
