"""The campaign's tables, row for row. Each is drawn up from the history so far; change a row to change the game."""

from typing import NamedTuple

from judge.core.dice import Dice
from judge.games.campaign.battles import Battle, Kind, Theatre
from judge.games.campaign.history import RIVALS_OF_THE_UNION, History
from judge.games.campaign.realms import Realm
from judge.games.campaign.tables import DiceTable, Die, Row, battles_on, by_face, consult, d6, equal_chances

THEATRES = by_face(
    10,
    {
        "1-3": Theatre.HUNDRED_YEARS_WAR,
        "4-5": Theatre.GERMAN_TURMOIL,
        "6-8": Theatre.HORDE,
        "9-10": Theatre.BALKANS,
    },
)


def hundred_years_war(history: History) -> dict[str, Row]:
    flemish_revolt = Battle(Realm.LOW_COUNTRIES, Realm.FRANCE, Kind.REVOLT)
    early = history.decade < 1360  # Y3
    return {
        "1": Battle(Realm.ENGLAND, Realm.SCOTLAND, Kind.INVASION),
        "2": Battle(Realm.SCOTLAND, Realm.ENGLAND, Kind.REVOLT)
        if history.scotland_conquered
        else _attack_on_one_of(Realm.SCOTLAND, [Realm.ENGLAND, Realm.IRELAND], Kind.INVASION),
        "3": d6(
            "Ireland or Wales",
            {
                "1-4": Battle(Realm.ENGLAND, Realm.IRELAND),
                "5-6": Battle(Realm.WALES, Realm.ENGLAND, Kind.REVOLT),
            },
        ),
        "4-6": d6(
            "a French war",
            {
                "1": flemish_revolt
                if early
                else _attack_on_one_of(Realm.LOW_COUNTRIES, [Realm.FRANCE, Realm.BURGUNDY], Kind.REVOLT),
                "2": flemish_revolt if early else Battle(Realm.BURGUNDY, Realm.FRANCE, Kind.CIVIL_WAR),
                "3-6": _invasion_of_france(history),
            },
        ),
    }


def german_turmoil(history: History) -> dict[str, Row]:
    return {
        "1-2": _invasion_of_italy(history),
        "3-4": d6(
            "an external war",
            {
                "1-2": Battle(Realm.GERMANY, Realm.DENMARK),
                "3-4": Battle(Realm.GERMANY, Realm.HUNGARY),
                "5-6": Battle(Realm.TEUTONIC_KNIGHTS, Realm.POLAND_LITHUANIA)
                if history.union
                else _attack_on_one_of(Realm.TEUTONIC_KNIGHTS, [Realm.POLAND, Realm.LITHUANIA]),
            },
        ),
        "5-6": Battle(Realm.GERMAN_REBELS, Realm.GERMANY, Kind.CIVIL_WAR),
    }


def horde(history: History) -> dict[str, Row]:
    lithuania = Realm.POLAND_LITHUANIA if history.union else Realm.LITHUANIA  # R1
    return {
        "1-2": _russian_attack(lithuania)
        if history.russia_free
        else Battle(Realm.RUSSIA, Realm.GOLDEN_HORDE, Kind.REVOLT),
        "3": Battle(Realm.GOLDEN_HORDE, lithuania),
        "4": Battle(Realm.GOLDEN_HORDE, Realm.HUNGARY),
        "5-6": _attack_by_the_union(history) if history.union else Battle(Realm.POLAND, Realm.LITHUANIA),
    }


def balkans(history: History) -> dict[str, Row]:
    return {
        "1": _on_a_neighbour(history, Realm.BYZANTIUM, [Realm.BULGARIA, Realm.SERBIA, Realm.ACHAEA, Realm.OTTOMANS]),
        "2": _on_a_neighbour(history, Realm.BULGARIA, [Realm.SERBIA, Realm.WALLACHIA, Realm.BYZANTIUM, Realm.HUNGARY]),
        "3-4": _serbian_attack(history, {"1-2": Realm.BULGARIA, "3-6": Realm.BYZANTIUM}),
        "5-6": _ottoman_attack(history, {"1-2": Realm.BULGARIA, "3-5": Realm.SERBIA, "6": Realm.BYZANTIUM}),
    }


TABLES = {
    Theatre.HUNDRED_YEARS_WAR: hundred_years_war,
    Theatre.GERMAN_TURMOIL: german_turmoil,
    Theatre.HORDE: horde,
    Theatre.BALKANS: balkans,
}


class Thrown(NamedTuple):
    theatre: Theatre
    battle: Battle
    casts: tuple[Die, ...]  # the dice that chose it


def next_battle(history: History, dice: Dice) -> Thrown:
    """Throw for the theatre, then on that theatre's own table (G2)."""
    face = dice.roll(len(THEATRES), "the theatre")
    theatre = THEATRES[face - 1]
    table = d6(theatre.in_prose, TABLES[theatre](history), history.modifiers.get(theatre, 0))
    battle, casts = consult(table, dice)
    return Thrown(theatre, battle, (Die(len(THEATRES), face, 0, theatre.in_prose), *casts))


def possible_battles(history: History) -> dict[Battle, Theatre]:
    """All that stand on the tables, whatever the modifiers."""
    rows = ((row, theatre) for theatre, table in TABLES.items() for row in table(history).values())
    return {battle: theatre for row, theatre in rows for battle in battles_on(row)}


def _attack_on_one_of(attacker: Realm, targets: list[Realm], kind: Kind = Kind.ATTACK) -> Row:
    return equal_chances(_takes_the_field(attacker), *(Battle(attacker, target, kind) for target in targets))


def _takes_the_field(attacker: Realm) -> str:
    return f"{attacker.does('take')} the field"


def _invasion_of_france(history: History) -> Battle:
    if history.wales_in_revolt:  # Y2
        return Battle(Realm.ENGLAND, Realm.WALES, Kind.INVASION)
    if history.france_conquered:
        return Battle(Realm.FRANCE, Realm.ENGLAND, Kind.REVOLT)
    return Battle(Realm.ENGLAND, Realm.FRANCE, Kind.INVASION)


def _invasion_of_italy(history: History) -> Row:
    if not history.italy_conquered:
        return Battle(Realm.GERMANY, Realm.ITALY, Kind.INVASION)
    return equal_chances(
        "war in Italy",
        Battle(Realm.ITALY, Realm.GERMANY, Kind.REVOLT),
        Battle(Realm.ITALY, Realm.ITALY, Kind.CIVIL_WAR),
    )


def _russian_attack(lithuania: Realm) -> Row:
    return equal_chances(
        _takes_the_field(Realm.RUSSIA),
        Battle(Realm.RUSSIA, Realm.GOLDEN_HORDE),
        Battle(Realm.RUSSIA, lithuania),
        Battle(Realm.RUSSIA, Realm.TEUTONIC_KNIGHTS),
        Battle(Realm.RUSSIA, Realm.RUSSIA, Kind.CIVIL_WAR),
    )


def _attack_by_the_union(history: History) -> Row:
    """R2."""
    unbeaten = [rival for rival in RIVALS_OF_THE_UNION if rival not in history.beaten_by_union]
    return _attack_on_one_of(Realm.POLAND_LITHUANIA, unbeaten or list(RIVALS_OF_THE_UNION))


def _on_a_neighbour(history: History, attacker: Realm, neighbours: list[Realm]) -> Row:
    """K5."""
    gone = history.gone
    return (
        None if attacker in gone else _attack_on_one_of(attacker, [realm for realm in neighbours if realm not in gone])
    )


def _serbian_attack(history: History, targets: dict[str, Realm]) -> DiceTable | None:
    """K5."""
    gone = history.gone
    if Realm.SERBIA in gone or gone.issuperset(targets.values()):
        return None
    rows = {faces: None if target in gone else Battle(Realm.SERBIA, target) for faces, target in targets.items()}
    return d6(_takes_the_field(Realm.SERBIA), rows)


def _ottoman_attack(history: History, targets: dict[str, Realm]) -> DiceTable:
    rows = {faces: _ottoman_battle(history, target) for faces, target in targets.items()}
    return d6(_takes_the_field(Realm.OTTOMANS), rows)


def _ottoman_battle(history: History, target: Realm) -> Battle | None:
    if target in history.serbian_conquests:  # K2
        target = Realm.SERBIA
    if Realm.SERBIA in history.gone and target in (Realm.SERBIA, Realm.BULGARIA):  # K3
        return Battle(Realm.OTTOMANS, Realm.HUNGARY)
    if target in history.gone:  # K5
        return None
    if target is Realm.BYZANTIUM and history.byzantium_attacked:  # K4
        return Battle(Realm.OTTOMANS, target, Kind.SIEGE)
    return Battle(Realm.OTTOMANS, target)
