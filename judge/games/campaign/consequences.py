"""What a result changes, in words. They are read off the history, so a battle's stakes cannot differ from the rules."""

from collections.abc import Iterator

from judge.core.words import count, join
from judge.games.campaign import history as rules
from judge.games.campaign.battles import Theatre
from judge.games.campaign.history import History
from judge.games.campaign.realms import Realm

MODIFIER_NAMES = {
    Theatre.HUNDRED_YEARS_WAR: "Hundred Years' War",
    Theatre.GERMAN_TURMOIL: "German turmoil",
    Theatre.BALKANS: "Balkan",
}


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def consequences(old: History, new: History) -> tuple[str, ...]:
    return (*_in_the_west(old, new), *_in_the_east(old, new), *_in_the_balkans(old, new), *modifier_changes(old, new))


def _run(old: int, new: int, goal: int, who: str, aim: str, attained: str) -> Iterator[str]:
    if old < new == goal:
        yield attained
    elif old < new:
        yield f"{who} needs {count(goal - new, 'more win')} running to {aim}."
    elif new < old:
        yield f"{who} must start again to {aim}."


def _in_the_west(old: History, new: History) -> Iterator[str]:
    yield from _run(
        old.run_in_scotland,
        new.run_in_scotland,
        rules.WINS_FOR_SCOTLAND,
        "England",
        "conquer Scotland",
        "Scotland is conquered.",
    )
    yield from _run(
        old.run_in_france,
        new.run_in_france,
        rules.WINS_FOR_FRANCE,
        "England",
        "take the French crown",
        "The King of England is crowned King of France, and England has won the Hundred Years' War.",
    )
    if new.wales_in_revolt > old.wales_in_revolt:
        yield "Wales is in arms: England must invade Wales instead of France until the Welsh are beaten."
    if new.wales_in_revolt < old.wales_in_revolt:
        yield "The Welsh revolt is over, and England can turn to France again."
    yield from _run(
        old.run_in_italy, new.run_in_italy, rules.WINS_FOR_ITALY, "Germany", "conquer Italy", "Italy is conquered."
    )
    if new.rebels_ascendant > old.rebels_ascendant:
        yield "The rebels have the upper hand in Germany."
    if new.rebels_ascendant < old.rebels_ascendant:
        yield "The Emperor is master of Germany again."


def _in_the_east(old: History, new: History) -> Iterator[str]:
    yield from _run(
        old.russian_run, new.russian_run, rules.WINS_FOR_RUSSIA, "Russia", "throw off the Horde", "Russia is free."
    )
    if new.union > old.union:
        yield "Poland and Lithuania unite, and fight as one from now on."
    if new.union_preeminent > old.union_preeminent:
        yield "Poland-Lithuania has beaten all four rivals, and is pre-eminent in Eastern Europe."
    elif new.beaten_by_union != old.beaten_by_union:
        left = (rival.in_prose for rival in rules.RIVALS_OF_THE_UNION if rival not in new.beaten_by_union)
        yield f"To be pre-eminent, Poland-Lithuania has still to beat {join(left)}."


def _in_the_balkans(old: History, new: History) -> Iterator[str]:
    empire = "the Serbian Empire grows" if old.serbian_conquests else "the Serbian Empire is proclaimed"
    for realm, run in new.serbian_runs.items():
        ended = f"{realm} ceases to exist, and {empire}."
        yield from _run(old.serbian_runs[realm], run, rules.WINS_FOR_SERBIA, "Serbia", f"conquer {realm}", ended)
    if new.byzantium_attacked > old.byzantium_attacked:
        yield "The next Ottoman attack on Byzantium will be a siege of Constantinople."
    fallen = [realm for realm in (Realm.SERBIA, Realm.BULGARIA, Realm.BYZANTIUM) if realm in new.ottoman_conquests]
    fallen = [realm for realm in fallen if realm not in old.ottoman_conquests]
    if fallen == [Realm.BYZANTIUM]:
        yield "Constantinople falls, and Byzantium is no more."
    elif fallen:
        yield f"The Ottomans conquer {join(fallen)}."
    elif new.wins_over_serbian_empire > old.wins_over_serbian_empire:
        left = rules.WINS_OVER_SERBIAN_EMPIRE - new.wins_over_serbian_empire
        yield f"The Ottomans need {count(left, 'more win')} to conquer the Serbian Empire."


def modifier_changes(old: History, new: History) -> Iterator[str]:
    for theatre, modifier in new.modifiers.items():
        if modifier != old.modifiers[theatre]:
            yield f"The {MODIFIER_NAMES[theatre]} modifier becomes {signed(modifier)}."
