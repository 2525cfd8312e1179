"""Looking back: a decade's chronicle, the state of the realms, and how the century ended."""

from collections.abc import Sequence

from judge.core.play import Notice, Roles, Table
from judge.core.words import count, join, paragraphs, tabulate, wrap
from judge.games.campaign import history as rules
from judge.games.campaign.battles import Result, capital
from judge.games.campaign.consequences import MODIFIER_NAMES, signed
from judge.games.campaign.history import BATTLES_A_DECADE, History, decade_of
from judge.games.campaign.realms import POWERS, Realm, names
from judge.games.campaign.state import Campaign, Fought


def outcome(fought: Fought) -> str:
    return "A draw." if fought.result is Result.DRAW else f"{capital(fought.thrown.battle.verdict(fought.result))}."


def chronicle(campaign: Campaign) -> Notice:
    """Of the decade that has just ended."""
    last = campaign.history.battles
    title = f"Chronicle of the {decade_of(last)}s"
    battles = [
        wrap(
            " ".join([f"{capital(fought.thrown.battle.title)}.", outcome(fought), *fought.consequences]),
            f"{number:4}. ",
        )
        for number, fought in enumerate(campaign.fought[-BATTLES_A_DECADE:], last - BATTLES_A_DECADE + 1)
    ]
    text = paragraphs(title, "\n".join(battles), survey(campaign))
    if not campaign.is_over:
        return Notice(title, text)
    ending = "\n".join(wrap(sentence, "  ") for sentence in reckoning(campaign.history))
    return Notice(f"{title}, and of the century", paragraphs(text, "How the century ended", ending))


def survey(campaign: Campaign) -> str:
    """The running modifiers, the state of each realm, and each player's wins."""
    realms = _realms(campaign)
    states = [wrap(state, f"  {realm:18}{wins:>2}  ") for realm, wins, state in realms.rows]
    wins = [wrap(player, f"  {wins:>2}  ") for player, wins in _players(campaign).rows]
    return paragraphs(
        tabulate(_modifiers(campaign.history)),
        "The realms, with the battles that each has won",
        "\n".join(states),
        "The players' wins" if wins else "",
        "\n".join(wins),
    )


def tables(campaign: Campaign) -> Sequence[Table]:
    found = (_timeline(campaign), _realms(campaign), _modifiers(campaign.history), _players(campaign))
    return [table for table in found if table.rows]


def victories(campaign: Campaign) -> dict[str, list[str]]:
    """The battles that each realm has won, whoever fought them. The union's count for both its halves."""
    won: dict[str, list[str]] = {role: [] for role in POWERS}
    for number, fought in enumerate(campaign.fought, 1):
        if winner := fought.thrown.battle.winner(fought.result):
            for role in winner.roles:
                won[role].append(f"battle {number}")
    return won


def _timeline(campaign: Campaign) -> Table:
    rows = tuple(
        (f"{decade_of(number)}s", capital(fought.thrown.battle.title), outcome(fought), " ".join(fought.consequences))
        for number, fought in enumerate(campaign.fought, 1)
    )
    if campaign.engagement:
        rows += ((f"{campaign.history.decade}s", capital(campaign.engagement.battle.title), "Still to be fought.", ""),)
    return Table("The century", ("Decade", "Battle", "Result", "Consequences"), rows, timeline=True)


def _modifiers(history: History) -> Table:
    rows = tuple((MODIFIER_NAMES[theatre], signed(modifier)) for theatre, modifier in history.modifiers.items())
    return Table("Running modifiers", ("Table", "Added to its D6"), rows)


def _realms(campaign: Campaign) -> Table:
    won = victories(campaign)
    rows = tuple(
        (power.name, str(len(won[role])), condition(Realm(power.name), campaign.history))
        for role, power in POWERS.items()
    )
    return Table("The realms", ("Realm", "Wins", "State"), rows)


def _players(campaign: Campaign) -> Table:
    def wins(player: Roles) -> int:
        return sum(bool(fought.victors & player) for fought in campaign.fought)

    ranked = sorted(campaign.players, key=wins, reverse=True)
    return Table("The players", ("Player of", "Wins"), tuple((names(player), str(wins(player))) for player in ranked))


def condition(realm: Realm, history: History) -> str:
    if realm in history.serbian_conquests:
        return "ended by the Serbs" + (", and now Ottoman" if realm in history.ottoman_conquests else "")
    if realm in history.ottoman_conquests:
        return "conquered by the Ottomans"
    return "; ".join(state for state, holds in _conditions(realm, history) if holds) or "unchanged"


def _conditions(realm: Realm, history: History) -> list[tuple[str, bool]]:
    """All that could be said of a realm that still stands, and whether it is so."""

    def run(wins: int, goal: int, aim: str) -> tuple[str, bool]:
        return f"{wins} of {goal} wins towards {aim}", 0 < wins < goal

    match realm:
        case Realm.ENGLAND:
            return [
                ("holds the French crown", history.france_conquered),
                ("holds Scotland", history.scotland_conquered),
                run(history.run_in_france, rules.WINS_FOR_FRANCE, "the French crown"),
                run(history.run_in_scotland, rules.WINS_FOR_SCOTLAND, "Scotland"),
            ]
        case Realm.SCOTLAND:
            return [
                ("conquered by England", history.scotland_conquered),
                ("has won an invasion", history.scots_have_invaded and not history.scotland_conquered),
            ]
        case Realm.WALES:
            return [("in revolt, and undefeated", history.wales_in_revolt)]
        case Realm.FRANCE:
            return [("under the King of England", history.france_conquered)]
        case Realm.GERMANY:
            return [
                ("holds Italy", history.italy_conquered),
                run(history.run_in_italy, rules.WINS_FOR_ITALY, "Italy"),
                ("shaken by rebels", history.rebels_ascendant),
            ]
        case Realm.GERMAN_REBELS:
            return [("have the upper hand", history.rebels_ascendant)]
        case Realm.ITALY:
            return [("conquered by Germany", history.italy_conquered)]
        case Realm.POLAND | Realm.LITHUANIA:
            rivals = f"which has beaten {len(history.beaten_by_union)} of its {len(rules.RIVALS_OF_THE_UNION)} rivals"
            return [(f"in the union, {'pre-eminent' if history.union_preeminent else rivals}", history.union)]
        case Realm.RUSSIA:
            return [
                ("free" if history.russia_free else "under the Horde", True),
                run(history.russian_run, rules.WINS_FOR_RUSSIA, "freedom"),
            ]
        case Realm.GOLDEN_HORDE:
            return [("has lost Russia" if history.russia_free else "holds Russia", True)]
        case Realm.BYZANTIUM:
            return [("Constantinople lies open to siege", history.byzantium_attacked)]
        case Realm.SERBIA:
            return [
                (f"an empire, with {join(sorted(history.serbian_conquests))}", bool(history.serbian_conquests)),
                *(run(n, rules.WINS_FOR_SERBIA, r) for r, n in history.serbian_runs.items() if r not in history.gone),
                (
                    f"{count(history.wins_over_serbian_empire, 'defeat')} by the Ottomans",
                    history.wins_over_serbian_empire > 0,
                ),
            ]
        case Realm.OTTOMANS:
            return [(f"hold {join(sorted(history.ottoman_conquests))}", bool(history.ottoman_conquests))]
    return [("beaten by Poland-Lithuania", realm in history.beaten_by_union)]


def reckoning(history: History) -> list[str]:
    """Who won the war, and what became of Scotland, Italy, Russia, Poland-Lithuania and the Balkans."""
    if history.union_preeminent:
        union = "Poland-Lithuania is the pre-eminent power of Eastern Europe."
    elif history.union:
        union = "Poland-Lithuania is united, but not pre-eminent."
    else:
        union = "Poland-Lithuania was never formed."
    balkans = (_fate(realm, history) for realm in (Realm.BYZANTIUM, Realm.BULGARIA, Realm.SERBIA))
    return [
        f"{'England' if history.france_conquered else 'France'} has won the Hundred Years' War.",  # Y3
        "Scotland was conquered by England." if history.scotland_conquered else "Scotland kept its freedom.",
        "Italy was conquered by Germany." if history.italy_conquered else "Italy kept its freedom.",
        "Russia is free of the Golden Horde." if history.russia_free else "Russia is still under the Golden Horde.",
        union,
        f"In the Balkans, {'; '.join(balkans)}.",
    ]


def _fate(realm: Realm, history: History) -> str:
    name = "the Serbian Empire" if realm is Realm.SERBIA and history.serbian_conquests else realm.value
    if realm in history.serbian_conquests:
        return f"{name} was ended by the Serbs"
    if realm is Realm.BYZANTIUM and history.constantinople_fallen:
        return "Constantinople fell to the Ottomans"
    return f"{name} fell to the Ottomans" if realm in history.gone else f"{name} still stands"


def outcomes(history: History) -> list[str]:
    """For `judge simulate` to count."""
    happened = {
        "England wins the Hundred Years' War": history.france_conquered,
        "France wins the Hundred Years' War": not history.france_conquered,
        "Scotland is conquered": history.scotland_conquered,
        "Wales ends the century in revolt": history.wales_in_revolt,
        "Italy is conquered": history.italy_conquered,
        "German rebels end the century on top": history.rebels_ascendant,
        "Russia is freed": history.russia_free,
        "Poland and Lithuania unite": history.union,
        "Poland-Lithuania is pre-eminent": history.union_preeminent,
        "The Serbian Empire is proclaimed": bool(history.serbian_conquests),
        "The Serbs end Bulgaria": Realm.BULGARIA in history.serbian_conquests,
        "The Serbs end Byzantium": Realm.BYZANTIUM in history.serbian_conquests,
        "The Ottomans conquer Bulgaria": Realm.BULGARIA in history.ottoman_conquests,
        "The Ottomans conquer Serbia": Realm.SERBIA in history.ottoman_conquests,
        "Constantinople falls": history.constantinople_fallen,
    }
    return [outcome for outcome, so in happened.items() if so]
