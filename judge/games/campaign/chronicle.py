"""Looking back: a decade's chronicle, the state of the realms, the standings, and how the campaign ended."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.core.document import Document, Grid, Heading, Item, Items, Paragraph, Quotation, Strong
from judge.core.play import MASTER, Role, Roles, Table
from judge.core.words import count, join
from judge.games.campaign import history as rules
from judge.games.campaign.battles import Result, Side, capital
from judge.games.campaign.consequences import MODIFIER_NAMES, signed
from judge.games.campaign.history import BATTLES_A_DECADE, History
from judge.games.campaign.map import coloured
from judge.games.campaign.realms import POWERS, Realm
from judge.games.campaign.state import Campaign, Fought

_MOST_REALMS_NAMED = 2


class Standing(NamedTuple):
    place: int
    player: Roles
    won: int
    drawn: int
    lost: int


def outcome(fought: Fought) -> str:
    result = fought.decision.result
    return "A draw." if result is Result.DRAW else f"{capital(fought.battle.outcome(result))}."


def _writer(role: Role) -> str:
    return "the game master" if role == MASTER else Realm(POWERS[role].name).in_prose


def stories(fought: Fought) -> Document:
    return tuple(
        block
        for role, text in sorted(fought.stories.items())
        for block in (Paragraph(f"As told by {_writer(role)}:"), Quotation(text))
    )


def of_decade(campaign: Campaign, told: Sequence[int]) -> Document:
    """Of the decade that has just ended. The consequences of the battles in `told` stand above it."""
    battles = (
        block
        for each in campaign.fought[-BATTLES_A_DECADE:]
        for block in (
            Paragraph(
                (
                    f"{each.number}. {capital(each.battle.title)}. ",
                    Strong(outcome(each)),
                    "".join(f" {sentence}" for sentence in each.consequences if each.number not in told),
                )
            ),
            *stories(each),
        )
    )
    end = (Heading("How the campaign ended"), Items(tuple(map(Item, ending(campaign.history)))))
    return (
        *(end if campaign.is_over else ()),
        Heading(f"Chronicle of the {campaign.decade_of(len(campaign.fought))}s"),
        *battles,
        *state_of_europe(campaign),
    )


def state_of_europe(campaign: Campaign) -> Document:
    history, players = campaign.latest, standings_table(campaign)
    realms = (Item((coloured(realm), f": {state}")) for realm, state in _states(history).items() if state)
    modifiers = _modifiers(history)
    return (
        *((Heading(players.title, 2), Grid(players.head, players.rows)) if players.rows else ()),
        Heading("The realms", 2),
        Items((*realms, Item("The others are as they began."))),
        Heading(modifiers.title, 2),
        Grid(modifiers.head, modifiers.rows),
    )


def standings(campaign: Campaign) -> list[Standing]:
    """By wins, and then by draws. A member who fought for both sides of a battle both won and lost it."""
    decided, scores = campaign.decided(), {}
    for player in campaign.players:
        winners = [
            (side, each.decision.result.winner) for each in decided for side in Side if each.fighters[side] & player
        ]
        won, drawn = sum(side is winner for side, winner in winners), sum(winner is None for _, winner in winners)
        scores[player] = won, drawn, len(winners) - won - drawn
    places = {player: 1 + sum(other[:2] > score[:2] for other in scores.values()) for player, score in scores.items()}
    return [Standing(places[player], player, *scores[player]) for player in sorted(places, key=places.__getitem__)]


def member_name(campaign: Campaign, player: Roles) -> str:
    realms = [power.name for role, power in POWERS.items() if role in player]
    if len(realms) > _MOST_REALMS_NAMED:
        realms = [realms[0], f"{len(realms) - 1} more"]
    name = campaign.names.get(min(player))
    return f"{name} ({join(realms)})" if name else join(realms)


def lead(campaign: Campaign) -> str:
    """Among the members. Empty until one of several has won a battle."""
    ranked = standings(campaign)
    if len(ranked) < 2 or not ranked[0].won:
        return ""
    first = [member_name(campaign, each.player) for each in ranked if each.place == 1]
    wins = count(ranked[0].won, "win")
    if len(first) > 1:
        return f"Level in first place, with {wins}: {'; '.join(first)}."
    who = first[0] if min(ranked[0].player) in campaign.names else f"The player of {first[0]}"
    return f"{who} {'came' if campaign.is_over else 'is'} first, with {wins} to {ranked[1].won}."


def tables(campaign: Campaign) -> Sequence[Table]:
    history, won = campaign.latest, victories(campaign)
    realms = tuple(
        (realm.value, str(len(won[realm.roles[0]])), state or "unchanged") for realm, state in _states(history).items()
    )
    reports = tuple(
        (f"{each.number}. {capital(each.battle.title)}", capital(_writer(role)), text)
        for each in campaign.decided()
        for role, text in sorted(each.stories.items())
    )
    outcomes = tuple((sentence,) for sentence in ending(campaign.history)) if campaign.is_over else ()
    found = (
        Table("How the campaign ended", ("",), outcomes),
        standings_table(campaign),
        _timeline(campaign),
        Table("Battle reports", ("Battle", "Told by", "Report"), reports),
        Table("The realms", ("Realm", "Wins", "State"), realms),
        _modifiers(history),
    )
    return [table for table in found if table.rows]


def victories(campaign: Campaign) -> dict[str, list[str]]:
    """The battles that each realm has won, whoever fought them. The union's count for both its halves."""
    won: dict[str, list[str]] = {role: [] for role in POWERS}
    for fought in campaign.decided():
        if winner := fought.battle.winner(fought.decision.result):
            for role in winner.roles:
                won[role].append(f"battle {fought.number}")
    return won


def standings_table(campaign: Campaign) -> Table:
    rows = tuple(
        (f"{place}. {member_name(campaign, player)}", str(won), str(drawn), str(lost))
        for place, player, won, drawn, lost in standings(campaign)
    )
    return Table("The standings", ("Member", "Won", "Drawn", "Lost"), rows)


def _timeline(campaign: Campaign) -> Table:
    endings = {each.number: (outcome(each), " ".join(each.consequences)) for each in campaign.decided()}
    battles = {each.number: each.battle for each in campaign.fought} | {
        each.number: each.battle for each in campaign.open
    }
    rows = tuple(
        (f"{campaign.decade_of(number)}s", capital(battle.title), *endings.get(number, ("Still to be fought.", "")))
        for number, battle in battles.items()
    )
    return Table("The century", ("Decade", "Battle", "Result", "Consequences"), rows, timeline=True)


def _modifiers(history: History) -> Table:
    rows = tuple((MODIFIER_NAMES[theatre], signed(modifier)) for theatre, modifier in history.modifiers.items())
    return Table("Running modifiers", ("Table", "Added to its D6"), rows)


def _states(history: History) -> dict[Realm, str]:
    return {Realm(power.name): state_of(Realm(power.name), history) for power in POWERS.values()}


def state_of(realm: Realm, history: History) -> str:
    """Nothing, if there is nothing to say."""
    if realm in history.serbian_conquests:
        return "ended by the Serbs" + (", and now Ottoman" if realm in history.ottoman_conquests else "")
    if realm in history.ottoman_conquests:
        return "conquered by the Ottomans"
    return "; ".join(state for state, holds in _conditions(realm, history) if holds)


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
        case Realm.POLAND | Realm.LITHUANIA | Realm.POLAND_LITHUANIA:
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
            return [
                (f"hold {join(sorted(history.ottoman_conquests))}", bool(history.ottoman_conquests)),
                (count(history.ottoman_victories, "victory", "victories"), history.ottoman_victories > 0),
            ]
    return [("beaten by Poland-Lithuania", realm in history.beaten_by_union)]


def ending(history: History) -> list[str]:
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
