"""The master's edits of the history, which also carry in a campaign that was begun on paper."""

from dataclasses import replace
from typing import Any

from lark import Token

from judge.core.errors import JudgeError
from judge.core.words import join
from judge.games.campaign import history as rules
from judge.games.campaign.battles import Result, Side, capital
from judge.games.campaign.chronicle import state_of
from judge.games.campaign.consequences import consequences, modifier_changes
from judge.games.campaign.filing import Taken
from judge.games.campaign.history import History
from judge.games.campaign.parse import realm_called
from judge.games.campaign.realms import Realm
from judge.games.campaign.state import Authority, Campaign, Decision, Fought
from judge.games.campaign.theatres import Thrown, possible_battles

# Who wins over whom: the field of `History` that counts it, and the most that it can be.
_RUNS: dict[tuple[Realm, Realm | None], tuple[str, int]] = {
    (Realm.ENGLAND, Realm.SCOTLAND): ("run_in_scotland", rules.WINS_FOR_SCOTLAND),
    (Realm.ENGLAND, Realm.FRANCE): ("run_in_france", rules.WINS_FOR_FRANCE),
    (Realm.GERMANY, Realm.ITALY): ("run_in_italy", rules.WINS_FOR_ITALY),
    (Realm.RUSSIA, Realm.GOLDEN_HORDE): ("russian_run", rules.WINS_FOR_RUSSIA),
    (Realm.SERBIA, Realm.BULGARIA): ("serbian_run_over_bulgaria", rules.WINS_FOR_SERBIA),
    (Realm.SERBIA, Realm.BYZANTIUM): ("serbian_run_over_byzantium", rules.WINS_FOR_SERBIA),
    (Realm.OTTOMANS, Realm.SERBIA): ("wins_over_serbian_empire", rules.WINS_OVER_SERBIAN_EMPIRE - 1),
    (Realm.OTTOMANS, None): ("ottoman_victories", rules.BATTLES),
}
_FLAGS = {
    (Realm.SCOTLAND, "invaded"): "scots_have_invaded",
    (Realm.WALES, "in revolt"): "wales_in_revolt",
    (Realm.GERMANY, "in revolt"): "rebels_ascendant",
    (Realm.GERMAN_REBELS, "in revolt"): "rebels_ascendant",
    (Realm.POLAND_LITHUANIA, "united"): "union",
    (Realm.BYZANTIUM, "attacked"): "byzantium_attacked",
}
_CONQUERORS = {
    Realm.SCOTLAND: (Realm.ENGLAND,),
    Realm.FRANCE: (Realm.ENGLAND,),
    Realm.ITALY: (Realm.GERMANY,),
    Realm.RUSSIA: (Realm.GOLDEN_HORDE,),
    Realm.SERBIA: (Realm.OTTOMANS,),
    Realm.BULGARIA: (Realm.OTTOMANS, Realm.SERBIA),
    Realm.BYZANTIUM: (Realm.OTTOMANS, Realm.SERBIA),
}
_RESULTS = {"AND_WINS": Result.ATTACKER, "AND_LOSES": Result.DEFENDER, "AND_DRAWS": Result.DRAW}


def add_battle(campaign: Campaign, attacker: str, defender: str, ending: Token) -> Taken:
    """The next battle of the campaign, as it was fought before the judge took over."""
    history, number, result = campaign.history, len(campaign.fought) + 1, _RESULTS[ending.type]
    if campaign.open or number >= campaign.length:
        raise JudgeError("Battles can be added only before the campaign begins, and one must be left to fight.")
    pair, possible = (realm_called(attacker), realm_called(defender)), possible_battles(history)
    battle = next((each for each in possible if each[:2] == pair and not rules.is_undone(history, each)), None)
    if battle is None:
        raise JudgeError(
            f"As the history stands, the tables have no battle in which {pair[0].does('attack')} {pair[1].in_prose}."
        )
    new = rules.after(history, battle, result)
    fighters = {side: frozenset(battle.realm(side).roles) for side in Side}
    fought = Fought(
        number,
        Thrown(possible[battle], battle, ()),
        Decision(result, Authority.ENTERED),
        fighters,
        consequences(history, new),
    )
    entry = f"Battle {number} ({history.decade}s) is entered: {battle.title}; {battle.outcome(result)}."
    return Taken(
        replace(campaign, history=new, fought=(*campaign.fought, fought)), " ".join([entry, *fought.consequences])
    )


def condition(campaign: Campaign, name: str, negation: Token | None, word: Token, conqueror: str | None) -> Taken:
    realm, history, state, holds = realm_called(name), campaign.history, word.lower(), negation is None
    if (realm, state) in _FLAGS and conqueror is None:
        return _edited(campaign, realm, _with(history, _FLAGS[realm, state], holds))
    if state not in ("conquered", "free") or realm not in _CONQUERORS:
        raise JudgeError(f"The history does not record that of {realm.in_prose}. HELP EDIT lists what it does.")
    history = _freed(history, realm)
    if holds == (state == "conquered"):
        rulers = [ruler for ruler in _CONQUERORS[realm] if conqueror is None or ruler is realm_called(conqueror)]
        if len(rulers) != 1:
            lines = (f'"EDIT {realm} conquered by {ruler.in_prose}"' for ruler in _CONQUERORS[realm])
            raise JudgeError(f"Send {join(lines, 'or')}.")
        history = _conquered(history, realm, rulers[0])
    return _edited(campaign, realm, history)


def _freed(history: History, realm: Realm) -> History:
    if realm is Realm.RUSSIA:
        return replace(history, russian_run=rules.WINS_FOR_RUSSIA)
    for ruler in _CONQUERORS[realm]:
        if (ruler, realm) in _RUNS:
            history = _with(history, _RUNS[ruler, realm][0], 0)
    return replace(history, ottoman_conquests=history.ottoman_conquests - {realm})


def _conquered(history: History, realm: Realm, ruler: Realm) -> History:
    if realm is Realm.RUSSIA:
        return replace(history, russian_run=0)
    if ruler is not Realm.OTTOMANS:
        return _with(history, *_RUNS[ruler, realm])
    with_it = {Realm.BULGARIA, *history.serbian_conquests} if realm is Realm.SERBIA else set()  # K3
    return replace(history, ottoman_conquests=history.ottoman_conquests | {realm} | with_it)


def run(campaign: Campaign, name: str, number: Token, beaten: str | None) -> Taken:
    realm, rival, history = realm_called(name), realm_called(beaten) if beaten else None, campaign.history
    if realm is Realm.POLAND_LITHUANIA and rival in rules.RIVALS_OF_THE_UNION:
        rivals = history.beaten_by_union | {rival} if int(number) else history.beaten_by_union - {rival}
        return _edited(campaign, realm, replace(history, union=True, beaten_by_union=rivals))
    if (realm, rival) not in _RUNS:
        raise JudgeError("The history does not count those wins. HELP EDIT lists the ones that it does.")
    field, most = _RUNS[realm, rival]
    if int(number) > most:
        raise JudgeError(f"That count runs from 0 to {most}.")
    return _edited(campaign, realm, _with(history, field, int(number)))


def balkan_defeats(campaign: Campaign, number: Token) -> Taken:
    history = replace(campaign.history, balkan_defeats=int(number))
    told = [f"The defeats of Byzantium and Bulgaria count {int(number)}.", *modifier_changes(campaign.history, history)]
    return Taken(replace(campaign, history=history), " ".join(["The history is edited.", *told]))


def remove_stories(campaign: Campaign, number: int, _: Token) -> Taken:
    changed = replace(
        campaign,
        fought=tuple(replace(each, stories={}) if each.number == number else each for each in campaign.fought),
        open=tuple(replace(each, stories={}) if each.number == number else each for each in campaign.open),
    )
    if changed == campaign:
        raise JudgeError(f"Battle {number} has no report.")
    return Taken(changed, f"The reports of battle {number} are taken out of the chronicle.")


def _with(history: History, field: str, value: Any) -> History:
    return replace(history, **{field: value})


def _edited(campaign: Campaign, realm: Realm, history: History) -> Taken:
    now = f"{capital(realm.in_prose)}: {state_of(realm, history) or 'as at the start'}."
    remark = " ".join(["The history is edited.", now, *modifier_changes(campaign.history, history)])
    return Taken(replace(campaign, history=history), remark)
