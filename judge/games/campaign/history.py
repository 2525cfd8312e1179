"""What earlier battles have changed: the "Results" under each of the campaign's tables."""

from dataclasses import dataclass, replace

from judge.games.campaign.battles import Battle, Kind, Result, Theatre
from judge.games.campaign.realms import Realm

FIRST_DECADE = 1300
LAST_DECADE = 1390
BATTLES_A_DECADE = 3
BATTLES = 30

WINS_FOR_SCOTLAND = 2
WINS_FOR_FRANCE = 3
WINS_FOR_ITALY = 2
WINS_FOR_RUSSIA = 2
WINS_FOR_SERBIA = 2
WINS_OVER_SERBIAN_EMPIRE = 2
RIVALS_OF_THE_UNION = (Realm.TEUTONIC_KNIGHTS, Realm.RUSSIA, Realm.HUNGARY, Realm.GOLDEN_HORDE)


def decade_of(number: int) -> int:
    """The decade of a battle, counted from 1 (G1)."""
    return FIRST_DECADE + (number - 1) // BATTLES_A_DECADE * 10


@dataclass(frozen=True, slots=True)
class History:
    """A run counts successive wins (G3). A run that has reached its goal is never touched again (G4)."""

    battles: int = 0

    scots_have_invaded: bool = False  # and won
    run_in_scotland: int = 0
    run_in_france: int = 0
    wales_in_revolt: bool = False

    run_in_italy: int = 0
    rebels_ascendant: bool = False

    russian_run: int = 0
    union: bool = False
    beaten_by_union: frozenset[Realm] = frozenset()

    balkan_defeats: int = 0  # of Byzantium and Bulgaria, less those that Byzantium has cancelled
    ottoman_victories: int = 0
    serbian_run_over_bulgaria: int = 0
    serbian_run_over_byzantium: int = 0
    wins_over_serbian_empire: int = 0
    byzantium_attacked: bool = False  # by the Ottomans
    ottoman_conquests: frozenset[Realm] = frozenset()

    @property
    def decade(self) -> int:
        """Of the next battle."""
        return decade_of(self.battles + 1)

    @property
    def scotland_conquered(self) -> bool:
        return self.run_in_scotland >= WINS_FOR_SCOTLAND

    @property
    def france_conquered(self) -> bool:
        return self.run_in_france >= WINS_FOR_FRANCE

    @property
    def italy_conquered(self) -> bool:
        return self.run_in_italy >= WINS_FOR_ITALY

    @property
    def russia_free(self) -> bool:
        return self.russian_run >= WINS_FOR_RUSSIA

    @property
    def union_preeminent(self) -> bool:
        return self.beaten_by_union.issuperset(RIVALS_OF_THE_UNION)

    @property
    def serbian_runs(self) -> dict[Realm, int]:
        return {Realm.BULGARIA: self.serbian_run_over_bulgaria, Realm.BYZANTIUM: self.serbian_run_over_byzantium}

    @property
    def serbian_conquests(self) -> frozenset[Realm]:
        """If there are any, Serbia is an empire (K2)."""
        return frozenset(realm for realm, run in self.serbian_runs.items() if run >= WINS_FOR_SERBIA)

    @property
    def constantinople_fallen(self) -> bool:
        return Realm.BYZANTIUM in self.ottoman_conquests - self.serbian_conquests

    @property
    def gone(self) -> frozenset[Realm]:
        return self.serbian_conquests | self.ottoman_conquests

    @property
    def rulers(self) -> dict[Realm, Realm]:
        """Each realm that is not its own master, and who is."""
        subjects = (
            (Realm.SCOTLAND, Realm.ENGLAND, self.scotland_conquered),
            (Realm.FRANCE, Realm.ENGLAND, self.france_conquered),
            (Realm.ITALY, Realm.GERMANY, self.italy_conquered),
            (Realm.RUSSIA, Realm.GOLDEN_HORDE, not self.russia_free),
            (Realm.POLAND, Realm.POLAND_LITHUANIA, self.union),
            (Realm.LITHUANIA, Realm.POLAND_LITHUANIA, self.union),
        )
        return {
            **{realm: ruler for realm, ruler, so in subjects if so},
            **dict.fromkeys(sorted(self.serbian_conquests), Realm.SERBIA),
            **dict.fromkeys(sorted(self.ottoman_conquests), Realm.OTTOMANS),
        }

    @property
    def modifiers(self) -> dict[Theatre, int]:
        """What is added to each theatre's D6 (Y1, T1, K1). The Horde has no modifier."""
        return {
            Theatre.HUNDRED_YEARS_WAR: 1 if self.scotland_conquered else -2 if self.scots_have_invaded else 0,
            Theatre.GERMAN_TURMOIL: (-1 if self.italy_conquered else 0) + (2 if self.rebels_ascendant else 0),
            Theatre.BALKANS: self.balkan_defeats + self.ottoman_victories,
        }


def after(history: History, battle: Battle, result: Result) -> History:
    if not is_undone(history, battle):
        for results in (_hundred_years_war, _german_turmoil, _horde, _balkan_score, _serbian_wars, _ottoman_wars):
            history = results(history, battle, result)
    return replace(history, battles=history.battles + 1)


def is_undone(history: History, battle: Battle) -> bool:
    """G6: since this battle was thrown, one of its sides has ceased to exist, or its war has been won for good."""
    match battle:
        case Battle(Realm.ENGLAND, Realm.SCOTLAND, Kind.INVASION) | Battle(Realm.SCOTLAND, _, Kind.INVASION):
            return history.scotland_conquered
        case Battle(Realm.ENGLAND, Realm.FRANCE, Kind.INVASION):
            return history.france_conquered
        case Battle(Realm.GERMANY, Realm.ITALY, Kind.INVASION):
            return history.italy_conquered
        case Battle(Realm.RUSSIA, Realm.GOLDEN_HORDE, Kind.REVOLT):
            return history.russia_free
        case Battle(Realm.POLAND, Realm.LITHUANIA):
            return history.union
    return not history.gone.isdisjoint((battle.attacker, battle.defender))


def _run(so_far: int, won: bool) -> int:
    return so_far + 1 if won else 0


def _hundred_years_war(history: History, battle: Battle, result: Result) -> History:
    won = result is Result.ATTACKER
    match battle:
        case Battle(Realm.SCOTLAND, _, Kind.INVASION) if won:
            return replace(history, scots_have_invaded=True)
        case Battle(Realm.ENGLAND, Realm.SCOTLAND, Kind.INVASION):
            return replace(history, run_in_scotland=_run(history.run_in_scotland, won))
        case Battle(Realm.ENGLAND, Realm.FRANCE, Kind.INVASION):
            return replace(history, run_in_france=_run(history.run_in_france, won))
        case Battle(Realm.WALES, Realm.ENGLAND, Kind.REVOLT) if won:
            return replace(history, wales_in_revolt=True)
    if battle.loser(result) is Realm.WALES:  # Y2
        return replace(history, wales_in_revolt=False)
    return history


def _german_turmoil(history: History, battle: Battle, result: Result) -> History:
    won = result is Result.ATTACKER
    match battle:
        case Battle(Realm.GERMANY, Realm.ITALY, Kind.INVASION):
            return replace(history, run_in_italy=_run(history.run_in_italy, won))
        case Battle(Realm.GERMAN_REBELS, Realm.GERMANY, Kind.CIVIL_WAR) if result is not Result.DRAW:
            return replace(history, rebels_ascendant=won)
    return history


def _horde(history: History, battle: Battle, result: Result) -> History:
    won = result is Result.ATTACKER
    match battle:
        case Battle(Realm.RUSSIA, Realm.GOLDEN_HORDE, Kind.REVOLT):
            return replace(history, russian_run=_run(history.russian_run, won))
        case Battle(Realm.POLAND, Realm.LITHUANIA) if won:
            return replace(history, union=True)
        case Battle(Realm.POLAND_LITHUANIA, rival) if won:  # R2
            return replace(history, beaten_by_union=history.beaten_by_union | {rival})
    return history


def _balkan_score(history: History, battle: Battle, result: Result) -> History:
    """K1."""
    if battle.loser(result) in (Realm.BYZANTIUM, Realm.BULGARIA):
        history = replace(history, balkan_defeats=history.balkan_defeats + 1)
    if battle.winner(result) is Realm.BYZANTIUM:
        history = replace(history, balkan_defeats=max(0, history.balkan_defeats - 1))
    if battle.winner(result) is Realm.OTTOMANS:
        history = replace(history, ottoman_victories=history.ottoman_victories + 1)
    return history


def _serbian_wars(history: History, battle: Battle, result: Result) -> History:
    """K2: whoever attacked."""
    pair, won = {battle.attacker, battle.defender}, battle.winner(result) is Realm.SERBIA
    if pair == {Realm.SERBIA, Realm.BULGARIA}:
        return replace(history, serbian_run_over_bulgaria=_run(history.serbian_run_over_bulgaria, won))
    if pair == {Realm.SERBIA, Realm.BYZANTIUM}:
        return replace(history, serbian_run_over_byzantium=_run(history.serbian_run_over_byzantium, won))
    return history


def _ottoman_wars(history: History, battle: Battle, result: Result) -> History:
    won = result is Result.ATTACKER
    match battle:
        case Battle(Realm.OTTOMANS, Realm.BULGARIA) if won:
            return _conquer(history, Realm.BULGARIA)
        case Battle(Realm.OTTOMANS, Realm.SERBIA) if won:
            if history.serbian_conquests:  # K2
                history = replace(history, wins_over_serbian_empire=history.wins_over_serbian_empire + 1)
                if history.wins_over_serbian_empire < WINS_OVER_SERBIAN_EMPIRE:
                    return history
            return _conquer(history, Realm.SERBIA, Realm.BULGARIA, *history.serbian_conquests)  # K3
        case Battle(Realm.OTTOMANS, Realm.BYZANTIUM, Kind.SIEGE) if won:  # K4
            return _conquer(history, Realm.BYZANTIUM)
        case Battle(Realm.OTTOMANS, Realm.BYZANTIUM):
            return replace(history, byzantium_attacked=True)
    return history


def _conquer(history: History, *realms: Realm) -> History:
    return replace(history, ottoman_conquests=history.ottoman_conquests.union(realms))
