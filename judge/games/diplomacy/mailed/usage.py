"""HELP for the orders. The examples are those of the standard board, and of Invasions for its own winter."""

from judge.core.play import Usage
from judge.games.diplomacy.variant import Variant, Winter

ORDERS = (
    Usage(
        "HOLD", "<unit> H", "The unit stays where it is. So does a unit with no order.", ("A Par H", "All units hold")
    ),
    Usage(
        "MOVE",
        "<unit> - <province> [VIA CONVOY]",
        "The unit moves to a neighbour, or an army is convoyed. A fleet names the coast if it can reach two.",
        ("A Par - Bur", "Fleet Brest to Mid-Atlantic Ocean", "F MAO - Spa/nc", "A Pic - Bel via convoy"),
    ),
    Usage(
        "SUPPORT",
        "<unit> S <unit> [- <province>]",
        "The unit adds its strength to another's move, or to its defence, in a province that it could move to itself.",
        ("A Mar S A Par - Bur", "F Bre S A Pic"),
    ),
    Usage(
        "CONVOY",
        "<fleet> C <army> - <province>",
        "A fleet at sea carries an army. The army needs its own order to move, and each fleet in the chain this one.",
        ("F ENG C A Pic - Lon",),
    ),
    Usage(
        "RETREAT",
        "<unit> R <province>[, <province>...]",
        "A dislodged unit retreats. Sent with the moves, a ranked list is kept in case the unit is dislodged.",
        ("A Bur R Gas", "A Par retreats to Gas, Pic, disband"),
    ),
    Usage("DISBAND", "<unit> D", "A dislodged unit leaves the board. So does one with no order.", ("A Bur D",)),
    Usage(
        "BUILD",
        "BUILD <A|F> <centre>[, ...]",
        "In winter, a new unit. The first valid builds count, and a later mail's replace them. "
        "Sent with the autumn's moves, they are kept as a ranked list.",
        ("Build A Par", "Build F Bre, A Mar"),
    ),
    Usage(
        "REMOVE",
        "REMOVE <unit>[, ...]",
        "In winter, a unit that you have no centre for. Removals are listed and ranked as builds are.",
        ("Remove A Pic",),
    ),
    Usage("WAIVE", "WAIVE [<number>|ALL] [<power>]", "In winter, a build that you do not use.", ("Waive", "Waive all")),
    Usage(
        "PASS", "PASS", "In winter, leaves to the judge whatever you have not ordered, so that nobody waits.", ("Pass",)
    ),
    Usage(
        "PHASE",
        "PHASE <season> <year> [<kind>]",
        "The lines below it, down to the next PHASE, are for that phase, up to five game years ahead.",
        ("Phase Fall 1901 Movement\nA Bur - Bel", "Phase W1901A\nBuild A Par\nSet wait"),
    ),
    Usage(
        "IF",
        "IF [NOT] [<power>] [A|F] <province> [AND|OR ...] ... [ELSE IF ...] [ELSE] ... ENDIF",
        "The lines below it count if such a unit stands there when their phase opens.",
        ("Phase F1901M\nIf German A Bur or Pic\nA Par H\nElse\nA Par - Bur\nEndif",),
    ),
    Usage("CLEAR", "CLEAR", "Drops all that you have sent for later phases. This phase's orders stand.", ("Clear",)),
)

INVASIONS_ORDERS = (
    Usage(
        "BSC",
        "BSC <centre>[, <centre>...]",
        "In winter, where you may build next winter, best first. Sent with the autumn's moves, the list is kept.",
        ("BSC Belgica, Franconia",),
    ),
    Usage(
        "HSC", "HSC <centre>", "In winter, names a lasting home, when your flag or your size allows.", ("HSC Lutetia",)
    ),
    Usage("DESTROY", "DESTROY HSC <centre>", "In winter, gives up a home.", ("Destroy HSC Armorica",)),
    Usage("ISC", "ISC <centre>[, <centre>...]", "In winter, an Empire makes homes imperial centres.", ("ISC Belgica",)),
    Usage("ICC", "ICC <centre>", "In winter, an Empire makes an imperial centre its capital.", ("ICC Franconia",)),
    Usage(
        "IMPERIAL",
        "IMPERIAL ORDER <centre> | REPEAT IMPERIAL ORDER | RETIRE IMPERIAL ORDER",
        "In winter, an Empire announces the centre that it will take this year, or answers for having failed to.",
        ("Imperial Order Rome", "Repeat Imperial Order", "Retire Imperial Order"),
    ),
)

SETTINGS = (
    Usage(
        "PLAYERS",
        "SET PLAYERS <number>",
        "Before the start, shares the powers among fewer players.",
        ("Set players 4",),
        True,
    ),
    Usage("CENTERS", "SET CENTERS <number>", "The centres with which a power wins.", ("Set centers 20",), True),
)

EDIT = Usage(
    "EDIT",
    "EDIT <subject> [<power>] <unit|provinces>",
    "Changes the position, and tells everyone. Orders on file that become illegal are dropped, and their owners told. "
    "ADD, REMOVE and MOVE take a unit. OWNER takes centres, and a power or NEUTRAL.",
    ("Edit add France A Bur", "Edit remove F Bre", "Edit move A Par - Gas", "Edit owner France Bel, Spa"),
    master=True,
)

INVASIONS_EDIT = EDIT._replace(
    meaning=f"{EDIT.meaning} BSC, HSC, ISC, ICC, TARGET, FROZEN and HELD take a power, and provinces or NONE. "
    "FLAG, RAISES and SIZE (its centres last winter) take a power and a number. "
    "EMPIRE takes a power, and NO to undo it.",
    examples=(
        "Edit add Franks A Lutetia",
        "Edit remove A Belgica",
        "Edit move A Franconia - Neustria",
        "Edit owner Franks Lutetia, Armorica",
        "Edit BSC Franks Lutetia, Belgica",
        "Edit HSC Franks Franconia",
        "Edit flag Franks 2",
    ),
)


def usage_of(variant: Variant) -> tuple[Usage, ...]:
    if variant.winter is Winter.INVASIONS:
        return (*ORDERS, *INVASIONS_ORDERS, *SETTINGS, INVASIONS_EDIT)
    return (*ORDERS, *SETTINGS, EDIT)
