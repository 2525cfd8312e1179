"""A campaign as stored JSON."""

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.games.campaign.battles import Battle, Kind, Result, Side, Theatre
from judge.games.campaign.history import History
from judge.games.campaign.realms import Realm
from judge.games.campaign.state import Authority, Campaign, Engagement, Fought
from judge.games.campaign.tables import Cast
from judge.games.campaign.theatres import Thrown

FORMAT = 1


def dump(campaign: Campaign) -> Json:
    return {
        "format": FORMAT,
        "history": _dump_history(campaign.history),
        "fought": [_dump_fought(fought) for fought in campaign.fought],
        "engagement": campaign.engagement and _dump_engagement(campaign.engagement),
        "players": [sorted(roles) for roles in campaign.players],
        "champions": dict(sorted(campaign.champions.items())),
        "battles_by_dice": campaign.battles_by_dice,
        "unreported_by_dice": campaign.unreported_by_dice,
    }


def load(data: Json) -> Campaign:
    if data["format"] != FORMAT:
        raise JudgeError(f"This campaign was stored by a newer judge (format {data['format']}). Upgrade the judge.")
    return Campaign(
        history=_load_history(data["history"]),
        fought=tuple(map(_load_fought, data["fought"])),
        engagement=data["engagement"] and _load_engagement(data["engagement"]),
        players=tuple(map(frozenset, data["players"])),
        champions=data["champions"],
        battles_by_dice=data["battles_by_dice"],
        unreported_by_dice=data["unreported_by_dice"],
    )


def _dump_history(history: History) -> Json:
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


def _dump_thrown(thrown: Thrown) -> Json:
    return {
        "theatre": thrown.theatre.value,
        "attacker": thrown.battle.attacker.value,
        "defender": thrown.battle.defender.value,
        "kind": thrown.battle.kind.value,
        "casts": [[cast.sides, cast.face, cast.modifier, cast.reading] for cast in thrown.casts],
    }


def _load_thrown(data: Json) -> Thrown:
    battle = Battle(Realm(data["attacker"]), Realm(data["defender"]), Kind(data["kind"]))
    casts = tuple(Cast(sides, face, modifier, reading) for sides, face, modifier, reading in data["casts"])
    return Thrown(Theatre(data["theatre"]), battle, casts)


def _dump_fought(fought: Fought) -> Json:
    return {
        **_dump_thrown(fought.thrown),
        "result": fought.result.value,
        "authority": fought.authority.value,
        "victors": sorted(fought.victors),
        "consequences": list(fought.consequences),
    }


def _load_fought(data: Json) -> Fought:
    return Fought(
        thrown=_load_thrown(data),
        result=Result(data["result"]),
        authority=Authority(data["authority"]),
        victors=frozenset(data["victors"]),
        consequences=tuple(data["consequences"]),
    )


def _dump_engagement(engagement: Engagement) -> Json:
    return {
        **_dump_thrown(engagement.thrown),
        "reports": {side.value: result.value for side, result in sorted(engagement.reports.items())},
        "objectors": sorted(side.value for side in engagement.objectors),
        "corrected": engagement.corrected,
        "champions": {side.value: role for side, role in sorted(engagement.champions.items())},
        "ruling": engagement.ruling and engagement.ruling.value,
        "by_dice": engagement.by_dice,
    }


def _load_engagement(data: Json) -> Engagement:
    return Engagement(
        thrown=_load_thrown(data),
        reports={Side(side): Result(result) for side, result in data["reports"].items()},
        objectors=frozenset(map(Side, data["objectors"])),
        corrected=data["corrected"],
        champions={Side(side): role for side, role in data["champions"].items()},
        ruling=data["ruling"] and Result(data["ruling"]),
        by_dice=data["by_dice"],
    )
