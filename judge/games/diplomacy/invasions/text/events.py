"""What the realms went through, in words."""

from judge.core.words import count
from judge.games.diplomacy.invasions.homes import CENTERS_PER_HOME
from judge.games.diplomacy.rules.results import Change, Event
from judge.games.diplomacy.text.wording import Wording

EVENTS = {
    Change.HOME_REGAINED: "{places} became a {theirs} home (HSC) again, and is no longer one for {other}",
    Change.TARGET_TAKEN: "{power} took {places} as the Imperial Order said, which brings the capital to {raises}",
    Change.TARGET_MISSED: "{power} failed to take {places}, and must repeat or retire the Imperial Order",
    Change.EMPIRE: "{power} reached {number} centres and became an Empire",
    Change.ROME: "{places} became the {theirs} capital (ICC), as it does for any Empire that owns it",
    Change.HOME_DESTROYED: "{power} gave up the {homes} in {places}",
    Change.HOME_NAMED: "{power} made {places} a home (HSC){loser}",
    Change.NO_HOME: "{power} had no build site that could become a home under the flag [H+{number}]",
    Change.FLAG_LAPSED: "the {theirs} flag [H+{number}] lapsed for want of centres, and gave no home",
    Change.ISC_MADE: "{power} declared {places} as {imperial}",
    Change.CAPITAL_NAMED: "{power} made {places} the capital (ICC)",
    Change.SITES: "{power} will have {sites} next winter",
    Change.FLAGGED: "{power} will carry the flag [H+{number}], which gives a home next winter at {enough} centres",
    Change.TARGET_ANNOUNCED: "{power} announced an Imperial Order on {places}",
    Change.TARGET_REPEATED: "{power} repeated the Imperial Order on {places}",
    Change.TARGET_RETIRED: "{power} retired the Imperial Order on {places}",
    Change.FROZEN: "for the coming year, the failed Imperial Order freezes the {theirs} units in {places}",
    Change.THAWED: "{power} regained the use of the frozen units in {places}",
}
DEFAULTS = {
    Change.HOME_DESTROYED: "no longer count {} among your homes",
    Change.HOME_NAMED: "make {} your new home",
    Change.SITES: "choose {} for your build sites",
    Change.TARGET_REPEATED: "repeat your order to take {}",
}


def event_words(words: Wording, event: Event) -> dict[str, object]:
    s = "s" * (len(event.provinces) > 1)
    return {
        "sites": f"{words.places(event.provinces)} as build site{s} (BSC)"
        if event.provinces
        else "no build site (BSC)",
        "homes": f"home{s} (HSC)",
        "imperial": "imperial centres (ISC)" if s else "an imperial centre (ISC)",
        "loser": f", and so {words.people(event.other)} lost it" if event.other else "",
        "enough": event.number * CENTERS_PER_HOME,
        "raises": count(event.number, "raise"),
    }
