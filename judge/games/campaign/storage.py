"""A campaign as stored JSON. Format 1 had one open battle, under "engagement"."""

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.games.campaign.battles import Battle, Kind, Result, Side, Theatre
from judge.games.campaign.history import FIRST_DECADE, LAST_DECADE, History
from judge.games.campaign.realms import Realm
from judge.games.campaign.state import Authority, Campaign, Decision, Fought, OpenBattle
from judge.games.campaign.tables import Die
from judge.games.campaign.theatres import Thrown

FORMAT = 2


def dump(campaign: Campaign) -> Json:
    return {
        "format": FORMAT,
        "history": dump_history(campaign.history),
        "fought": [_dump_fought(fought) for fought in campaign.fought],
        "open": [_dump_open(battle) for battle in campaign.open],
        "players": [sorted(roles) for roles in campaign.players],
        "names": dict(sorted(campaign.names.items())),
        "champions": dict(sorted(campaign.stand_ins.items())),
        "battles_by_dice": campaign.battles_by_dice,
        "unreported_by_dice": campaign.unreported_by_dice,
        "at_once": campaign.at_once,
        "first_decade": campaign.first_decade,
        "last_decade": campaign.last_decade,
    }


def load(data: Json) -> Campaign:
    if data["format"] > FORMAT:
        raise JudgeError(f"This campaign was stored by a newer judge (format {data['format']}). Upgrade the judge.")
    battles = data["open"] if "open" in data else filter(None, [data["engagement"]])
    return Campaign(
        history=_load_history(data["history"]),
        fought=tuple(_load_fought(number, each) for number, each in enumerate(data["fought"], 1)),
        open=tuple(_load_open(number, each) for number, each in enumerate(battles, len(data["fought"]) + 1)),
        players=tuple(map(frozenset, data["players"])),
        names=data.get("names", {}),
        stand_ins=data["champions"],
        battles_by_dice=data["battles_by_dice"],
        unreported_by_dice=data["unreported_by_dice"],
        at_once=data.get("at_once", 1),
        first_decade=data.get("first_decade", FIRST_DECADE),
        last_decade=data.get("last_decade", LAST_DECADE),
    )


def without_reasons(data: Json) -> Json:
    """Why a side disputes a result is for the master alone."""
    return {**data, "open": [{**battle, "reasons": {}} for battle in data["open"]]} if "open" in data else data


def dump_history(history: History) -> Json:
    return {
        "battles": history.battles,
        "scots_have_invaded": history.scots_have_invaded,
        "run_in_scotland": history.run_in_scotland,
        "run_in_france": history.run_in_france,
        "wales_in_revolt": history.wales_in_revolt,
        "run_in_italy": history.run_in_italy,
        "rebels_ascendant": history.rebels_ascendant,
        "russian_run": history.russian_run,
        "union": history.union,
        "beaten_by_union": sorted(realm.value for realm in history.beaten_by_union),
        "balkan_defeats": history.balkan_defeats,
        "ottoman_victories": history.ottoman_victories,
        "serbian_run_over_bulgaria": history.serbian_run_over_bulgaria,
        "serbian_run_over_byzantium": history.serbian_run_over_byzantium,
        "wins_over_serbian_empire": history.wins_over_serbian_empire,
        "byzantium_attacked": history.byzantium_attacked,
        "ottoman_conquests": sorted(realm.value for realm in history.ottoman_conquests),
    }


def _load_history(data: Json) -> History:
    return History(
        battles=data["battles"],
        scots_have_invaded=data["scots_have_invaded"],
        run_in_scotland=data["run_in_scotland"],
        run_in_france=data["run_in_france"],
        wales_in_revolt=data["wales_in_revolt"],
        run_in_italy=data["run_in_italy"],
        rebels_ascendant=data["rebels_ascendant"],
        russian_run=data["russian_run"],
        union=data["union"],
        beaten_by_union=frozenset(map(Realm, data["beaten_by_union"])),
        balkan_defeats=data["balkan_defeats"],
        ottoman_victories=data["ottoman_victories"],
        serbian_run_over_bulgaria=data["serbian_run_over_bulgaria"],
        serbian_run_over_byzantium=data["serbian_run_over_byzantium"],
        wins_over_serbian_empire=data["wins_over_serbian_empire"],
        byzantium_attacked=data["byzantium_attacked"],
        ottoman_conquests=frozenset(map(Realm, data["ottoman_conquests"])),
    )


def dump_thrown(thrown: Thrown) -> Json:
    return {
        "theatre": thrown.theatre.value,
        **_dump_battle(thrown.battle),
        "casts": [[die.sides, die.face, die.modifier, die.reading] for die in thrown.casts],
    }


def _load_thrown(data: Json) -> Thrown:
    casts = tuple(Die(sides, face, modifier, reading) for sides, face, modifier, reading in data["casts"])
    return Thrown(Theatre(data["theatre"]), _load_battle(data), casts)


def _dump_battle(battle: Battle) -> Json:
    return {"attacker": battle.attacker.value, "defender": battle.defender.value, "kind": battle.kind.value}


def _load_battle(data: Json) -> Battle:
    return Battle(Realm(data["attacker"]), Realm(data["defender"]), Kind(data["kind"]))


def _dump_decision(decision: Decision) -> Json:
    duel = [list(pair) for pair in decision.duel]
    return {"result": decision.result.value, "authority": decision.authority.value, "duel": duel}


def _load_decision(data: Json) -> Decision:
    duel = tuple((attack, defence) for attack, defence in data.get("duel", ()))
    return Decision(Result(data["result"]), Authority(data["authority"]), duel)


def _dump_fought(fought: Fought) -> Json:
    return {
        **dump_thrown(fought.thrown),
        **_dump_decision(fought.decision),
        "fighters": {side.value: sorted(fought.fighters[side]) for side in Side},
        "consequences": list(fought.consequences),
        "accounts": dict(sorted(fought.stories.items())),
    }


def _load_fought(number: int, data: Json) -> Fought:
    thrown, decision = _load_thrown(data), _load_decision(data)
    fighters = data.get("fighters") or {  # format 1 knows only who won
        side: data["victors"] if side is decision.result.winner else thrown.battle.realm(side).roles for side in Side
    }
    seats = {side: frozenset(fighters[side]) for side in Side}
    return Fought(number, thrown, decision, seats, tuple(data["consequences"]), data.get("accounts", {}))


def _dump_open(battle: OpenBattle) -> Json:
    return {
        **dump_thrown(battle.thrown),
        "reports": {side.value: result.value for side, result in sorted(battle.claims.items())},
        "objectors": sorted(side.value for side in battle.disputes),
        "reasons": {side.value: reason for side, reason in sorted(battle.disputes.items())},
        "corrected": battle.corrected,
        "champions": {side.value: role for side, role in sorted(battle.stand_ins.items())},
        "accounts": dict(sorted(battle.stories.items())),
        "ruling": battle.ruling and battle.ruling.value,
        "by_dice": battle.by_dice,
        "throw_again": battle.throw_again,
        "replaces": [_dump_battle(each) for each in battle.replaces],
        "announced": battle.announced,
        "closed": battle.closed and _dump_decision(battle.closed),
    }


def _load_open(number: int, data: Json) -> OpenBattle:
    return OpenBattle(
        number=number,
        thrown=_load_thrown(data),
        claims={Side(side): Result(result) for side, result in data["reports"].items()},
        disputes={Side(side): data.get("reasons", {}).get(side, "") for side in data["objectors"]},
        corrected=data["corrected"],
        stand_ins={Side(side): role for side, role in data["champions"].items()},
        stories=data.get("accounts", {}),
        ruling=data["ruling"] and Result(data["ruling"]),
        by_dice=data["by_dice"],
        throw_again=data.get("throw_again", False),
        replaces=tuple(map(_load_battle, data.get("replaces", ()))),
        announced=data.get("announced", False),
        closed=_load_decision(data["closed"]) if data.get("closed") else None,
    )
